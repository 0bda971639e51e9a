import { describe, expect, test } from 'vitest'
import { loadLibrary } from '../../../../src-main/language/load.ts'
import { verdictRemark } from '../../../../src-main/program/assumed.ts'
import { runTool } from '../../../../src-main/verifiers/run-tool.ts'
import { check, taskOf, verdict } from '../environment/programs.ts'

const block = (variables, body, head = '') => `FUNCTION_BLOCK Top ${head}
  VAR_INPUT a, b : BOOL; n : INT; END_VAR VAR_OUTPUT q, r : BOOL; y, z : INT; END_VAR VAR ${variables} END_VAR
  ${body} END_FUNCTION_BLOCK\n`
const top = { top: 'Top' }
const pouOf = async (text) => (await loadLibrary([{ path: 'main.st', text }])).pous.find(({ name }) => name === 'Top')
const run = (text, property, options = top) =>
  runTool({ task: taskOf(text, property, options), tool: 'builtin', timeoutSeconds: 20 })

// Each row has something that the absent code can bring about, and something that it cannot.
test.each([
  ['an output', 'd : Drive;', 'd(Run := a); q := d.Done AND b;', 'q -> a', 'q -> b AND d.Done'],
  ['an output with =>', 'd : Drive;', 'd(Done => r); q := r AND b;', 'NOT q', 'q -> r'],
  ['an input', 'd : Drive;', 'd(Run := a AND b);', 'd.Run = a', 'd.Run -> a'],
  [
    'a second call',
    'd : Drive;',
    'd(); q := d.Done; r := d.Done; d(); y := BOOL_TO_INT(d.Done);',
    'q = (y = 1)',
    'q = r',
  ],
  ['a method', 'd : Drive;', 'q := d.Done; d.Halt(); r := d.Done AND a;', 'r -> q', 'r -> a'],
  ['a method to the right', 'd : Drive;', 'q := d.Done AND d.Halt(); r := d.Done; y := 1;', 'q -> r', 'y = 1'],
  ['a value between cycles', 'd : Drive;', 'r := q; q := d.Done; y := y;', 'r -> q', 'y = 0'],
  ['a function', '', 'y := LIMIT(0, Scale(n), 100);', 'y < 100', 'y >= 0 AND y <= 100'],
  ['two calls of one function', '', 'q := Poll(1); r := Poll(1) AND a;', 'r -> q', 'r -> a'],
  ['a possible in-out', 'k, m : INT := 3;', 'Work(k); y := k; z := m;', 'y = 3', 'z = 3'],
  [
    'a parameter that takes a literal',
    'k, m : INT := 3;',
    'Work(u := 1); Work(u := m, v := k); y := k; z := m;',
    'y = 3',
    'z = 3',
  ],
  [
    'an in-out that is kept',
    'd : Drive; k, m : INT;',
    'd(Buffer := k); k := 1; m := 1; d.Flush(); y := k; z := m;',
    'y = 1',
    'z = 1',
  ],
  [
    'a number that may be a real',
    'd : Drive;',
    'q := d.Speed > 1 AND d.Speed < 2; r := d.Speed > 5 AND d.Speed < 4;',
    'NOT q',
    'NOT r',
  ],
  ['a number that may be wide', 'd : Drive;', 'q := d.Count > n AND n = 32767; r := q AND a;', 'NOT q', 'r -> a'],
  ['a number with a type', 'd : Drive;', 'y := d.Count; q := d.Count > 5;', 'NOT q', 'q = (y > 5)'],
  ['a struct', 's : Settings;', 's.Mode := n; y := s.Mode; Load(s); z := s.Mode;', 'z = n', 'y = n'],
  ['a copy', 's, t : Settings;', 't.On := FALSE; t := s; q := t.On; r := q;', 'NOT q', 'r = q'],
  ['an array in it', 's : Settings;', 'q := s.Bits[1] AND NOT s.Bits[2]; r := q AND a;', 'NOT q', 'r -> a'],
  [
    'an array of instances',
    'd : ARRAY[1..2] OF Drive;',
    'q := d[1].Done; d[2](); r := d[1].Done;',
    'q = d[2].Done',
    'q = r',
  ],
  ['an enum', 'm : Mode;', 'CASE m OF Mode.Run: y := 1; Mode.Stop: y := 2; END_CASE', 'y <> 2', 'y <= 2'],
  ['a string', 'd : Drive;', "q := d.Name = 'ab'; r := d.Name = 'ac';", 'NOT q', 'NOT (q AND r)'],
  ['a bit', 'd : Drive;', 'q := d.Status.3; r := d.Status.3;', 'NOT q', 'q = r'],
  [
    'an absent global',
    'd : Drive;',
    'q := Lib.Ready; r := Lib.Ready; d(); y := BOOL_TO_INT(Lib.Ready);',
    'q = (y = 1)',
    'q = r',
  ],
  ['an absent bound', 'd : Drive; t : ARRAY[1..Lib.Size] OF INT;', 't[1] := 5; y := t[1]; z := 5;', 'y = 5', 'z = 5'],
  ['an absent initial value', 'd : Drive; k : INT := Lib.Size;', 'y := k; z := k;', 'y = 0', 'y = z'],
])('%s', async (_name, variables, body, fails, holds) => {
  expect(await verdict(block(variables, body), `always ${fails}`, top)).toBe('false')
  expect(await verdict(block(variables, body), `always ${holds}`, top)).toBe('true')
})

describe('an absent base', () => {
  const text = block(
    'k : INT;',
    'SUPER^(); q := Healthy AND a; y := k; z := 0;\nMETHOD OnFault k := 1; END_METHOD',
    'EXTENDS Device',
  )
  test('has members, and can call the methods of its heir', async () => {
    expect(await verdict(text, 'always q -> Healthy AND a', top)).toBe('true')
    expect(await verdict(text, 'never q', top)).toBe('false')
    expect(await verdict(text, 'always y = 0', top)).toBe('false')
    expect(await verdict(text, 'always z = 0', top)).toBe('true')
  })

  test('takes the parameters that its heir does not have', async () => {
    const heir =
      'FUNCTION_BLOCK Heir EXTENDS Device VAR_INPUT i : BOOL; END_VAR VAR_OUTPUT o : BOOL; END_VAR SUPER^(); o := i; END_FUNCTION_BLOCK'
    const user = block('h : Heir;', 'h(i := a, Enable := b, Ready => r); q := h.o;') + heir
    expect(await verdict(user, 'always q = a', top)).toBe('true')
    expect(await verdict(user, 'never r', top)).toBe('false')
  })
})

test('absent code can run an instance that it is given', async () => {
  const text = `VAR_GLOBAL g, h : INT; END_VAR FUNCTION_BLOCK Worker g := 1; END_FUNCTION_BLOCK
    ${block('w : Worker;', 'g := 0; h := 0; Schedule(w); y := g; z := h;')}`
  expect(await verdict(text, 'always y = 0', top)).toBe('false')
  expect(await verdict(text, 'always z = 0', top)).toBe('true')
})

test('a global stays the environment’s although absent code may write it', async () => {
  const text = `VAR_GLOBAL g : BOOL; END_VAR ${block('', 'IF FALSE THEN Work(g); END_IF q := g;')}`
  expect(await verdict(text, 'never q', top)).toBe('false')
})

test('a trace names the stand-in that it needs, and no other', async () => {
  const text = block('d : Drive; l : Logger;', 'd(); l(); q := d.Done; r := l.Busy OR a;')
  const result = await run(text, 'never q')
  expect(result).toMatchObject({ verdict: 'false', dependsOn: ['Drive'], model: { standIns: ['Drive', 'Logger'] } })
  expect(verdictRemark(result)).toBe('with the stand-in for Drive')
  expect((await run(text, 'never a')).dependsOn).toEqual([])
})

test('what only a stand-in can bring about is not known to be reachable', async () => {
  const text = block('d : Drive;', 'd(); q := d.Done; r := d.Done OR a;')
  expect(await run(text, 'reachable q')).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('Drive') })
  expect((await run(text, 'reachable r')).verdict).toBe('true')
})

test('an absent divisor may be zero', async () => {
  expect(await verdict(block('d : Drive;', 'y := n / d.Count;'), 'no runtime errors', top)).toBe('false')
  expect(await verdict(block('d : Drive;', 'y := d.Count / 2;'), 'no runtime errors', top)).toBe('true')
})

test.each([
  ['a variable', 'start : BOOL;', 'q := strat;', 'ST301'],
  ['a variable beside an absent block', 'start : BOOL; d : Drive;', 'q := strat;', 'ST301'],
  ['an unrelated variable', '', 'q := pressure;', 'ST301'],
  ['a type', 't : TONN;', '', 'ST302'],
  ['a function', '', 'y := LIMT(0, n, 9);', 'ST302'],
  ['a member', 't : TON;', 'q := t.Done;', 'ST313'],
])('a misspelling of %s is an error', async (_name, variables, body, code) => {
  expect(await pouOf(block(variables, body))).toMatchObject({ status: 'error', diagnostics: [{ code }] })
})

test('a POU lists the absent names that it reaches through its callees', async () => {
  const inner = 'FUNCTION_BLOCK Inner VAR d : Drive; END_VAR Report(1); END_FUNCTION_BLOCK'
  expect(await pouOf(block('i : Inner;', 'i();') + inner)).toMatchObject({
    status: 'ok',
    standIns: ['Drive', 'Report'],
    approximated: [],
  })
})

describe('a statement with no exact model', () => {
  const text = block('s : STRING; k : INT;', "k := 1; s := '温度';\nq := s = 'x'; y := k;")
  test('is listed with its line', async () => {
    expect(await pouOf(text)).toMatchObject({ status: 'ok', approximated: [{ file: 'main.st', line: 3 }] })
  })

  test('can change only its target', async () => {
    expect(await run(text, 'never q')).toMatchObject({ verdict: 'false', dependsOn: ['the code at main.st:3'] })
    expect((await check(text, 'always y = 1', top)).verdict).toBe('true')
  })
})

test('__ANY gives any value, in the name of its POU', async () => {
  const text = block('', '__ANY(q, r); IF q THEN r := FALSE; END_IF')
  expect(await run(text, 'never r')).toMatchObject({ verdict: 'false', dependsOn: ['Top'] })
  expect(await verdict(text, 'never q AND r', top)).toBe('true')
})

describe('absent code reaches what it was given on another way', () => {
  const SINK =
    'FUNCTION_BLOCK Sink VAR_OUTPUT k : INT; END_VAR METHOD Put k := 2; END_METHOD k := 1; END_FUNCTION_BLOCK'
  const options = { top: 'Top', dialect: 'codesys' }

  test.each([
    ['an address in its initial value', 'd : Drive := (Buffer := ADR(k));', '', 'd();'],
    ['a variable in its initial value', 'd : Drive := (Axis := k);', '', 'd();'],
    ['a copy of an absent struct', 'u, v : Setup; d : Drive;', 'u.Buffer := ADR(k); v := u;', 'd(Setup := v);'],
    ['an interface of it', 'd : Drive; i : IDrive;', 'd(Buffer := ADR(k)); i := d;', 'i.Run();'],
    ['what its method returns', 'd : Drive; i : IDrive;', 'd(Buffer := ADR(k)); i := d.Port();', 'i.Run();'],
  ])('%s', async (_, variables, before, call) => {
    const text = block(`k, m : INT; ${variables}`, `${before} k := 1; m := 1; ${call} y := k; z := m;`)
    expect(await verdict(text, 'always y = 1', options)).toBe('false')
    expect(await verdict(text, 'always z = 1', options)).toBe('true')
  })

  test('an instance of ours that is assigned to its member', async () => {
    const text = (link) => block('s : Sink; d : Drive;', `${link} s(); d(); y := s.k;`) + SINK
    expect(await verdict(text('d.Listener := s;'), 'always y = 1', options)).toBe('false')
    expect(await verdict(text(''), 'always y = 1', options)).toBe('true')
  })

  test('such an instance may have absent parts itself', async () => {
    const text = block('s : Sink; d : Drive;', 'd.Listener := s; s(); d(); y := s.k; z := 1;')
    const sink = SINK.replace('k : INT;', 'k : INT; log : Logger;').replace('k := 1;', 'k := 1; log.Level := 1;')
    expect(await verdict(text + sink, 'always y = 1', options)).toBe('false')
    expect(await verdict(text + sink, 'always z = 1', options)).toBe('true')
  })

  test.each([
    ['its declaration', 'd : Drive := (Buffer := ADR(g)); END_VAR', 'false'],
    ['another program', 'd : Drive; END_VAR PROGRAM Setup d.Buffer := ADR(g); END_PROGRAM', 'false'],
    ['nothing', 'd : Drive; END_VAR', 'true'],
  ])('a global instance that gets an address from %s', async (_, rest, expected) => {
    const text = `${block('', 'g := 1; d(); y := g;')} VAR_GLOBAL g : INT; ${rest}`
    expect(await verdict(text, 'always y = 1', options)).toBe(expected)
  })
})

test.each(['VAR', 'VAR CONSTANT'])('text in another code page is any as the initial value of a %s', async (section) => {
  const text = block(`END_VAR ${section} s : STRING := '停止';`, "q := s = ''; r := TRUE;")
  expect(await pouOf(text)).toMatchObject({ status: 'ok', approximated: [expect.anything()] })
  expect(await verdict(text, 'always r', top)).toBe('true')
  for (const property of ['always q', 'never q']) expect(await verdict(text, property, top)).toBe('false')
})

test('a trace replays where an absent value is free, and is renewed before start-up code too', async () => {
  const text = `FUNCTION_BLOCK Ready VAR on : BOOL; END_VAR
    METHOD FB_init : BOOL VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR on := TRUE; END_METHOD END_FUNCTION_BLOCK
    ${block('ready : Ready; d : Drive;', 'q := d.Done AND d.Enabled;')}`
  const outcome = await run(text, 'never q', { ...top, free: ['d.Done', 'd.Enabled'] })
  expect(outcome).toMatchObject({ verdict: 'false', spurious: false })
})
