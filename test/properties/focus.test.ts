import { describe, expect, test } from 'vitest'
import { openProgram } from '../../src-main/language/load.ts'
import { forEachStatement, statementsOf } from '../../src-main/program/walk.ts'
import { focusOf } from '../../src-main/properties/focus.ts'
import { programOf } from '../../src-main/properties/prepare.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'
import { randomProgram } from '../support/random-program.ts'

const members = Array.from({ length: 160 }, (_, at) => `m${at} : ARRAY[1..16] OF BOOL;`).join(' ')

/** A call of `Bulk` comes to over 5,000 statements, so the calls after the first may be left out. */
const BULK = `TYPE Wide : STRUCT ${members} END_STRUCT; END_TYPE
FUNCTION_BLOCK Bulk VAR a, b : Wide; END_VAR a := b; b := a; END_FUNCTION_BLOCK`

const large = (others, variables, body) => `${BULK} ${others}
PROGRAM Main VAR_INPUT go : BOOL; d : INT; END_VAR VAR first, second : Bulk; ${variables} END_VAR
first(); second(); ${body}
END_PROGRAM`

const taskOf = (text, property, dialect = 'codesys') => ({
  sources: [{ path: 'main.st', text }],
  top: 'Main',
  settings: { dialect },
  property,
  assumptions: [],
})

/** Before it is cut to the property's cone. */
const loweredFor = async (task) => (await openProgram(task))(focusOf(task))

const verdictOf = async (task) => (await runTool({ task, tool: 'builtin', timeoutSeconds: 30 })).verdict

test('logging that a property does not need is never inlined', async () => {
  // Each level calls the one below ten times, so the whole has a million calls of CONCAT.
  const levels = Array.from(
    { length: 6 },
    (_, at) => `FUNCTION Log${at + 1} : STRING VAR_INPUT s : STRING; END_VAR
      ${`Log${at + 1} := Log${at}(s);`.repeat(10)} END_FUNCTION`,
  )
  const logs = `FUNCTION Log0 : STRING VAR_INPUT s : STRING; END_VAR Log0 := CONCAT(s, '!'); END_FUNCTION ${levels.join(' ')}`
  const text = large(
    logs,
    'line : STRING; t : TON; q : BOOL;',
    `line := Log6('x'); t(IN := go, PT := T#20ms); q := t.Q;`,
  )
  const called = new Set()
  forEachStatement(
    statementsOf(await programOf(taskOf(text, 'always q -> go'))),
    ({ call }) => call && called.add(call.pou),
  )
  expect([...called]).toEqual(['TON'])
  expect(await verdictOf(taskOf(text, 'always q -> go'))).toBe('true')
  expect(await verdictOf(taskOf(text, 'never q'))).toBe('false')
})

const KEEPS = 'FUNCTION_BLOCK Keeps VAR_IN_OUT n : INT; END_VAR'
const SEVEN = `VAR_GLOBAL g : INT; END_VAR
FUNCTION_BLOCK Seven METHOD FB_init : BOOL VAR_INPUT a, b : BOOL; END_VAR g := 7; END_METHOD END_FUNCTION_BLOCK`

describe('a call whose result the property does not read still counts if it', () => {
  test.each([
    [
      'writes a global',
      'VAR_GLOBAL g : INT; END_VAR FUNCTION Inner : INT g := 7; END_FUNCTION FUNCTION F : INT Inner(); END_FUNCTION',
      'x : INT;',
      'g := 0; F(); x := g;',
      'always x = 0',
      'false',
    ],
    [
      'stops the PLC',
      'FUNCTION F : INT VAR_INPUT n : INT; END_VAR F := 1 / n; END_FUNCTION',
      'x : INT;',
      'x := F(d);',
      'reachable d = 0',
      'false',
      'standard',
    ],
    [
      'can write outside its array',
      'FUNCTION_BLOCK B VAR_INPUT n : INT; END_VAR VAR a : ARRAY[0..3] OF INT; END_VAR a[n] := 1; END_FUNCTION_BLOCK',
      'b : B; x : INT := 1;',
      'b(n := d);',
      'always x = 1',
      'unknown',
    ],
    [
      'has an error that the PLC survives',
      'FUNCTION F : REAL VAR_INPUT n : REAL; END_VAR F := 1.0 / n; END_FUNCTION',
      'x : REAL;',
      'x := F(d);',
      'no runtime errors',
      'false',
    ],
    [
      'keeps a loop from ending',
      'FUNCTION F : INT VAR_IN_OUT n : INT; END_VAR n := 0; END_FUNCTION',
      'i : INT;',
      'FOR i := 1 TO 3 DO F(i); END_FOR;',
      'no endless loop',
      'false',
    ],
    [
      'is the only reader of a command',
      'VAR_GLOBAL order : BOOL; END_VAR FUNCTION F : BOOL F := order; END_FUNCTION',
      'x : BOOL;',
      'x := F(); IF go THEN order := FALSE; END_IF;',
      'never order',
      'false',
    ],
    [
      'raises an exception',
      'FUNCTION F : REAL VAR_INPUT n : REAL; END_VAR F := 1.0 / n; END_FUNCTION',
      'x : REAL; caught : BOOL;',
      '__TRY x := F(d); __CATCH caught := TRUE; __ENDTRY',
      'never caught',
      'false',
    ],
    [
      'runs an override through a VAR_IN_OUT',
      `VAR_GLOBAL g : INT; END_VAR FUNCTION_BLOCK Base METHOD Run END_METHOD END_FUNCTION_BLOCK
       FUNCTION_BLOCK Heir EXTENDS Base METHOD Run g := 7; END_METHOD END_FUNCTION_BLOCK
       FUNCTION F : INT VAR_IN_OUT b : Base; END_VAR b.Run(); END_FUNCTION`,
      'h : Heir; x : INT;',
      'g := 0; F(h); x := g;',
      'always x = 0',
      'false',
    ],
    [
      'is an action that writes the VAR_IN_OUT of an earlier call',
      `${KEEPS} ; ACTION Act: n := 7; END_ACTION END_FUNCTION_BLOCK`,
      'k : Keeps; x : INT;',
      'k(n := x); k.Act();',
      'always x = 0',
      'false',
    ],
    [
      "calls a method that writes one through the base's body",
      `${KEEPS} n := 7; END_FUNCTION_BLOCK FUNCTION_BLOCK Heir EXTENDS Keeps METHOD Run SUPER^(); END_METHOD END_FUNCTION_BLOCK
       VAR_GLOBAL h : Heir; END_VAR FUNCTION F : INT h.Run(); END_FUNCTION`,
      'x : INT;',
      'h(n := x); F();',
      'always x = 0',
      'false',
    ],
    [
      'writes before the start of an ARRAY[*]',
      'FUNCTION F : INT VAR_IN_OUT a : ARRAY[*] OF INT; END_VAR a[1] := 7; END_FUNCTION',
      'v : ARRAY[2..3] OF INT; x : INT := 1;',
      'F(v);',
      'always x = 1',
      'unknown',
    ],
    [
      'reads past the end of a shorter string',
      'FUNCTION F : INT VAR_IN_OUT CONSTANT s : STRING; END_VAR F := s[40]; END_FUNCTION',
      's : STRING(5);',
      'F(s);',
      'no runtime errors',
      'false',
    ],
    [
      'sets up an input that it is not given',
      `${SEVEN} FUNCTION F : INT VAR_INPUT s : Seven; END_VAR ; END_FUNCTION`,
      'x : INT;',
      'g := 0; F(); x := g;',
      'always x = 0',
      'false',
    ],
    [
      "sets up its block's VAR_TEMP",
      `${SEVEN} FUNCTION_BLOCK B VAR_TEMP s : Seven; END_VAR METHOD Run ; END_METHOD END_FUNCTION_BLOCK`,
      'b : B; x : INT;',
      'g := 0; b.Run(); x := g;',
      'always x = 0',
      'false',
    ],
    [
      'resets its counter under another name',
      'FUNCTION F : INT VAR_IN_OUT a, b : INT; END_VAR FOR a := 1 TO 3 DO b := 0; END_FOR; END_FUNCTION',
      'x : INT;',
      'F(x, x);',
      'no endless loop',
      'false',
    ],
    [
      'has the only state that a restart loses',
      'FUNCTION F : BOOL VAR_INPUT a : BOOL; END_VAR F := a; END_FUNCTION',
      'END_VAR VAR RETAIN done : BOOL;',
      'IF F(go) THEN done := TRUE; END_IF;',
      'ltl (NOT done) W go',
      'false',
    ],
  ])('%s', async (_what, others, variables, body, property, expected, dialect = undefined) => {
    expect(await verdictOf(taskOf(large(others, variables, body), property, dialect))).toBe(expected)
  })

  test('is where its task can pause', async () => {
    const tasks = `VAR_GLOBAL h : INT; END_VAR FUNCTION F : INT F := h; END_FUNCTION PROGRAM Other h := 1; END_PROGRAM
      CONFIGURATION Cfg RESOURCE R ON PLC TASK Fast(INTERVAL := T#10ms, PRIORITY := 1); TASK Slow(INTERVAL := T#20ms, PRIORITY := 5);
      PROGRAM m WITH Slow : Main; PROGRAM o WITH Fast : Other; END_RESOURCE END_CONFIGURATION`
    const text = large(tasks, 'x, y : BOOL;', 'x := go; F(); y := go;')
    expect(await verdictOf({ ...taskOf(text, 'always m.x = m.y'), top: 'Cfg' })).toBe('false')
  })

  test.each([
    ['b.Look();', 'Main.b.n := 7;', 'false'],
    ['b();', 'z := Main.b.n;', 'false'],
    ['b();', 'Main.b.Look();', 'false'],
    ['b.n := 7;', 'Main.b.Look();', 'false'],
    ['Set(k);', 'z := Main.k;', 'false'],
    ['g := 7;', 'Set(g);', 'false'],
    ['b();', 'z := Main.k;', 'true'],
  ])('meets another task in a variable: %s and %s', async (own, other, expected) => {
    const tasks = `VAR_GLOBAL g : INT; END_VAR FUNCTION Set : INT VAR_IN_OUT n : INT; END_VAR n := 7; END_FUNCTION
      FUNCTION_BLOCK B VAR_INPUT n : INT; END_VAR n := 1; METHOD Look : INT Look := n; END_METHOD END_FUNCTION_BLOCK
      PROGRAM Other VAR z : INT; third : Bulk; END_VAR third(); ${other} END_PROGRAM
      CONFIGURATION Cfg RESOURCE R ON PLC TASK Fast(INTERVAL := T#10ms, PRIORITY := 1); TASK Slow(INTERVAL := T#20ms, PRIORITY := 5);
      PROGRAM m WITH Slow : Main; PROGRAM o WITH Fast : Other; END_RESOURCE END_CONFIGURATION`
    const text = large(tasks, 'x, y : BOOL; b : B; k : INT;', `x := go; ${own} y := go;`)
    expect(await verdictOf({ ...taskOf(text, 'always m.x = m.y'), top: 'Cfg' })).toBe(expected)
  })

  test('has the only state that a restart keeps', async () => {
    const restarts = async (section) => {
      const counter = `VAR_GLOBAL ${section} n : INT; END_VAR FUNCTION F : INT n := n + 1; END_FUNCTION`
      return (await programOf(taskOf(large(counter, 'x : BOOL;', 'x := go; F();'), 'never x'))).model.restarts
    }
    expect([await restarts('RETAIN'), await restarts('')]).toEqual([true, false])
  })

  test('writes the copy of a VAR_IN_OUT', async () => {
    const others = `VAR_GLOBAL g : INT; END_VAR FUNCTION Set : INT VAR_IN_OUT n : INT; END_VAR n := 7; END_FUNCTION
      FUNCTION_BLOCK B VAR_IN_OUT a, b : INT; END_VAR VAR r : INT; END_VAR r := Set(b); END_FUNCTION_BLOCK`
    const text = large(others, 'x : INT; i : B;', 'x := 0; i(a := x, b := x);')
    expect(await verdictOf(taskOf(text, 'always x = 7', 'beremiz'))).toBe('true')
  })
})

describe('a method on an instance that the property depends on', () => {
  const withLook = (look, use = '') =>
    large(
      `FUNCTION Set : INT VAR_IN_OUT n : INT; END_VAR n := 7; END_FUNCTION
       FUNCTION Force : INT VAR_IN_OUT CONSTANT p : Pair; END_VAR p.n := 7; END_FUNCTION
       FUNCTION PassOn : INT VAR_IN_OUT CONSTANT n : INT; END_VAR Set(n); END_FUNCTION
       TYPE Pair : STRUCT n : INT; END_STRUCT; END_TYPE
       FUNCTION_BLOCK Inner VAR_INPUT n : INT; END_VAR
         METHOD Get : INT Get := n; END_METHOD METHOD Put n := 7; END_METHOD END_FUNCTION_BLOCK
       FUNCTION_BLOCK Outer VAR own : INT; pair : Pair; all : ARRAY[1..2] OF INT; part : Inner; parts : ARRAY[1..2] OF Inner; END_VAR
         METHOD Sum : INT Sum := own + pair.n + all[2] + part.Get() + parts[2].Get(); END_METHOD
         METHOD Change own := 7; END_METHOD
         METHOD Give VAR_OUTPUT n : INT; END_VAR n := 7; END_METHOD
         ACTION Act: own := 7; END_ACTION
         METHOD Look : INT ${look} END_METHOD END_FUNCTION_BLOCK`,
      'o : Outer; x, y : INT;',
      `y := o.Look(); x := o.Sum() ${use};`,
    )

  test('is not inlined if it only reads, and its result is not needed', async () => {
    const task = taskOf(withLook('Look := own + part.Get() + 7;'), 'always x = 0')
    const called = []
    forEachStatement(statementsOf(await loweredFor(task)), ({ call }) => call && called.push(call.pou))
    expect(called).toContain('Outer.Sum')
    expect(called).not.toContain('Outer.Look')
    expect(await verdictOf(task)).toBe('true')
    expect(await verdictOf(taskOf(withLook('Look := own + 7;', '+ y'), 'always x = 0'))).toBe('false')
  })

  test.each([
    'own := 7;',
    'THIS^.own := 7;',
    'own.2 := TRUE;',
    'pair.n := 7;',
    'all[2] := 7;',
    'FOR own := 1 TO 3 DO ; END_FOR;',
    'Set(own);',
    'Set(pair.n);',
    'Force(pair);',
    'PassOn(own);',
    'Change();',
    'Act();',
    'Give(n => own);',
    'part.n := 7;',
    'part(n := 7);',
    'part.Put();',
    'parts[2].Put();',
    'Look := part.Get(); part.Put();',
  ])('counts if it does %s', async (look) => {
    expect(await verdictOf(taskOf(withLook(look), 'always x = 0'))).toBe('false')
  })
})

test('a misspelt name is still an error that names the right one', async () => {
  const text = large('', 'valve : BOOL;', 'valve := go;')
  await expect(verdictOf(taskOf(text, 'never valev'))).rejects.toThrow(/Did you mean valve/)
})

test('random programs get the same verdicts with the bulk as without it', async () => {
  const seen = new Set()
  for (let seed = 1; seed <= 4; seed++) {
    for (const task of randomProgram(seed, { small: true, dialect: seed % 2 ? 'codesys' : undefined }).tasks) {
      const [{ path, text }] = task.sources
      const start = text.lastIndexOf('END_VAR') + 'END_VAR'.length
      const padded = `${text.slice(0, start)} VAR bulk1, bulk2 : Bulk; END_VAR bulk1(); bulk2(); ${text.slice(start)} ${BULK}`
      const verdict = await verdictOf(task)
      seen.add(verdict)
      expect(await verdictOf({ ...task, sources: [{ path, text: padded }] }), `${seed}: ${task.property}`).toBe(verdict)
    }
  }
  expect([...seen]).toEqual(expect.arrayContaining(['true', 'false']))
})

test('properties that are checked together share a lowering, and each gets only its own part of it', async () => {
  const text = large(
    '',
    'on, off : TON; p, q : BOOL;',
    'on(IN := go, PT := T#20ms); p := on.Q; off(IN := NOT go, PT := T#20ms); q := off.Q;',
  )
  const together = ['always p -> go', 'always q -> go']
  const tasks = together.map((property) => ({ ...taskOf(text, property), together }))
  const [first, second] = [await programOf(tasks[0]), await programOf(tasks[1])]
  const named = ({ variables }, name) => variables.find((each) => each.name === name)
  expect(named(first, 'go')).toBe(named(second, 'go'))
  expect([named(first, 'q'), named(second, 'p')]).toEqual([undefined, undefined])
  expect([await verdictOf(tasks[0]), await verdictOf(tasks[1])]).toEqual(['true', 'false'])
})
