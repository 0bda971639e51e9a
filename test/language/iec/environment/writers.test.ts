import { describe, expect, test } from 'vitest'
import { simulate } from '../../../../src-main/jobs/simulate.ts'
import { programOf } from '../../../../src-main/properties/prepare.ts'
import { mutantsOf } from '../../../../src-main/truth/mutation/mutate.ts'
import { check, configuration, every, program, taskOf, verdict } from './programs.ts'

const G = 'VAR_GLOBAL g : BOOL := TRUE; END_VAR\n'
/** `seen` can be FALSE only if another clears g. */
const WATCH = G + program('seen : BOOL;', 'seen := g; g := TRUE;')
const valve = (method) =>
  `FUNCTION_BLOCK Valve VAR_OUTPUT open : BOOL; END_VAR VAR armed, other : BOOL; END_VAR ${method} open := armed; END_FUNCTION_BLOCK\n`
const COUNT = `VAR_GLOBAL total : INT; END_VAR FUNCTION_BLOCK Once VAR done : BOOL; END_VAR IF NOT done THEN total := total + 1; END_IF; done := TRUE; END_FUNCTION_BLOCK\n`
const ENUM = 'TYPE Order : (Halt, Go); END_TYPE\n'
const IS_MEMBER = 'always e = Halt OR e = Go'

// Each row has a program on which the property fails, and a twin on which it holds.
test.each([
  [
    'another program',
    'Main',
    'always seen',
    WATCH + program('', 'g := FALSE;', 'Other'),
    WATCH + program('x : BOOL;', 'x := g;', 'Other'),
  ],
  [
    'a function that assigns its VAR_IN_OUT CONSTANT',
    'Main',
    'always seen',
    `${WATCH} FUNCTION F : BOOL VAR_IN_OUT CONSTANT b : BOOL; END_VAR b := FALSE; END_FUNCTION ${program('', 'F(g);', 'Other')}`,
    `${WATCH} FUNCTION F : BOOL VAR_IN_OUT CONSTANT b : BOOL; END_VAR F := b; END_FUNCTION ${program('', 'F(g);', 'Other')}`,
  ],
  [
    'a pointer',
    'Main',
    'always seen',
    WATCH + 'VAR_GLOBAL p : POINTER TO BOOL := ADR(g); END_VAR' + program('', 'p^ := FALSE;', 'Other'),
    WATCH + 'VAR_GLOBAL h : BOOL; p : POINTER TO BOOL := ADR(h); END_VAR' + program('', 'p^ := FALSE;', 'Other'),
  ],
  [
    'code with no model',
    'Main',
    'always n = 1',
    program('n : INT := 1;', '') + program('p : POINTER TO INT;', 'Main.n := p^;', 'Other'),
    program('n : INT := 1; m : INT;', '') + program('p : POINTER TO INT;', 'Main.m := p^;', 'Other'),
  ],
  [
    'a connection',
    'Main',
    'always seen',
    ...['(q => g)', ''].map(
      (wiring) =>
        WATCH +
        'PROGRAM Other VAR_OUTPUT q : BOOL; END_VAR END_PROGRAM ' +
        configuration({ T: every(10, 1) }, ['a WITH T : Main', `b WITH T : Other${wiring}`]),
    ),
  ],
  [
    'another instance of a program',
    'Main',
    'always total <= 1',
    ...[['a', 'b'], ['a']].map(
      (names) =>
        COUNT +
        program('o : Once;', 'o();') +
        configuration(
          { T: every(10, 1) },
          names.map((name) => `${name} WITH T : Main`),
        ),
    ),
  ],
  [
    'another instance of a block',
    'Once',
    'always total <= 1',
    COUNT + program('o : ARRAY[1..2] OF Once;', 'o[1](); o[2]();'),
    COUNT + program('o : Once;', 'o();'),
  ],
  [
    'a public method',
    'Valve',
    'never open',
    valve('METHOD Arm armed := TRUE; END_METHOD'),
    valve('METHOD Arm other := TRUE; END_METHOD'),
  ],
  [
    'a method that is not private',
    'Valve',
    'never open',
    ...['PUBLIC', 'PRIVATE'].map((access) => valve(`METHOD ${access} Arm armed := TRUE; END_METHOD`)),
  ],
  [
    'a private method behind a public one',
    'Valve',
    'never open',
    ...['Arm();', ''].map((call) => valve(`METHOD PRIVATE Arm armed := TRUE; END_METHOD METHOD Go ${call} END_METHOD`)),
  ],
  [
    'a write into an instance',
    'Valve',
    'never open',
    ...['armed', 'other'].map((name) => valve('') + program('v : Valve;', `v.${name} := TRUE; v();`)),
  ],
  [
    'a remote call',
    'Main',
    'never v.open',
    ...["{attribute 'TcRpcEnable'}", ''].map(
      (mark) => valve(`${mark} METHOD Arm armed := TRUE; END_METHOD`) + program('v : Valve;', 'v();'),
    ),
  ],
  [
    'an attribute',
    'Main',
    'always n = 5',
    ...["{attribute 'OPC.UA.DA' := '1'}", ''].map((mark) => program(`${mark} n : INT := 5;`, '')),
  ],
  [
    'an access path',
    'Main',
    'always seen',
    ...['READ_WRITE', 'READ_ONLY'].map(
      (way) =>
        WATCH + configuration({ T: every(10, 1) }, ['a WITH T : Main'], `VAR_ACCESS X : g : BOOL ${way}; END_VAR`),
    ),
  ],
  [
    'an access path into a program',
    'Main',
    'always n = 5',
    ...['n', 'm'].map(
      (name) =>
        program('n, m : INT := 5;', '') +
        configuration(
          { T: every(10, 1) },
          ['a WITH T : Main'],
          `VAR_ACCESS X : Res.a.${name} : INT READ_WRITE; END_VAR`,
        ),
    ),
  ],
  [
    'memory that no code sets',
    'Main',
    'always n = 5',
    ...['', 'IF n = 7 THEN n := 5; END_IF;'].map((body) => program('n AT %MW10 : INT := 5;', body)),
  ],
  [
    'an overlapping address',
    'Main',
    'always seen',
    ...[0, 9].map(
      (byte) =>
        program('b AT %MX0.0 : BOOL := TRUE; seen : BOOL;', 'seen := b; b := TRUE;') +
        program('', `%MB${byte} := 0;`, 'Other'),
    ),
  ],
  [
    'a bus',
    'Main',
    IS_MEMBER,
    ENUM + program('e AT %I* : Order;', ''),
    ENUM + 'PROGRAM Main VAR_INPUT e : Order; END_VAR END_PROGRAM',
  ],
  [
    'a copy from a bus',
    'Main',
    IS_MEMBER,
    ...['bus', 'Go'].map(
      (value) =>
        ENUM +
        'VAR_GLOBAL e : Order; END_VAR' +
        program('x : Order;', 'x := e;') +
        program('bus AT %I* : Order;', `e := ${value};`, 'Other'),
    ),
  ],
  [
    'another task of an instance',
    'Main',
    'never v.open',
    ...['(v WITH F)', ''].map(
      (part) =>
        valve('') +
        program('v : Valve;', '') +
        configuration({ T: every(10, 5), F: every(2, 1) }, [`a WITH T : Main${part}`]),
    ),
  ],
])('%s', async (_writer, top, property, failing, holding) => {
  expect(await verdict(failing, property, { top })).toBe('false')
  expect(await verdict(holding, property, { top })).toBe('true')
})

const START = 'IF start THEN motor := TRUE; END_IF;'

describe('commands', () => {
  test.each([
    ['only read', 'start : BOOL;', '', 'false'],
    ['cleared', 'start : BOOL;', 'start := FALSE;', 'false'],
    ['held until done', 'start : BOOL;', 'start := start AND NOT motor;', 'false'],
    ['cleared by a selection', 'start : BOOL;', 'start := SEL(motor, start, FALSE);', 'false'],
    ['a parameter', 'start : BOOL := FALSE;', '', 'true'],
    ['set by the code', 'start : BOOL;', 'IF motor THEN start := TRUE; END_IF;', 'true'],
  ])('%s', async (_case, declaration, more, expected) => {
    expect(await verdict(program(`motor : BOOL; ${declaration}`, START + more), 'never motor')).toBe(expected)
  })

  test('a global that the code clears, and a member of a struct', async () => {
    expect(
      await verdict(
        'VAR_GLOBAL start : BOOL; END_VAR' + program('motor : BOOL;', `${START} start := FALSE;`),
        'never motor',
      ),
    ).toBe('false')
    expect(
      await verdict(
        'TYPE Hmi : STRUCT start : BOOL; END_STRUCT END_TYPE ' + program('h : Hmi; motor : BOOL;', 'motor := h.start;'),
        'never motor',
      ),
    ).toBe('false')
  })

  test('not a first-scan flag, an input that nobody wires, a local of a block, or what only an assertion reads', async () => {
    expect(
      await verdict(
        program('first : BOOL := TRUE; n : INT;', 'IF first THEN n := n + 1; END_IF; first := FALSE;'),
        'always n = 1',
      ),
    ).toBe('true')
    expect(await verdict(program('r : R_TRIG;', 'r();'), 'never r.Q')).toBe('true')
    expect(await verdict(valve(''), 'never open')).toBe('true')
    expect(await verdict(program('x : BOOL;', '//#ASSERT NOT x : idle\n'), 'idle')).toBe('true')
  })
})

const PANEL = program('start, motor : BOOL; limit : INT := 5; n : INT;', `${START} start := FALSE; n := limit;`)

test('the user decides for single variables, the longer name first', async () => {
  expect(await verdict(PANEL, 'never motor', { fixed: ['st*'] })).toBe('true')
  expect(await verdict(PANEL, 'never motor', { environment: 'closed' })).toBe('true')
  expect(await verdict(PANEL, 'always n = 5', { free: ['LIMIT'] })).toBe('false')
  expect(await verdict(PANEL, 'always n = 5', { free: ['*'], fixed: ['limit'] })).toBe('true')
  await expect(check(PANEL, 'never motor', { free: ['limt'] })).rejects.toThrow(
    /--free limt names no variable[^]*Did you mean limit/,
  )
})

test('the model says what is free and why, and a trace shows the write', async () => {
  const { model, trace } = await check(PANEL, 'never motor')
  expect(model).toMatchObject({
    free: ['start'],
    fixed: ['limit'],
    reasons: { start: expect.stringContaining('command') },
  })
  expect(trace).toMatchObject([{ start: false, motor: true, $writes: [{ name: 'start', value: true }] }])
})

test('a simulation leaves a variable alone unless the table has it', async () => {
  const text =
    'FUNCTION_BLOCK Count VAR n : INT; END_VAR METHOD Clear n := 0; END_METHOD n := n + 1; END_FUNCTION_BLOCK'
  const counts = async (more) => (await simulate({ ...taskOf(text), cycles: 3, ...more })).trace.map(({ n }) => n)
  expect(await counts({})).toEqual([1, 2, 3])
  expect(await counts({ table: { path: 'in.csv', text: 'n\n10\n20\n30\n' } })).toEqual([11, 21, 31])
})

test("a mutant keeps its parent's environment", async () => {
  const source = taskOf(
    program('start, armed, motor : BOOL;', 'IF start THEN armed := TRUE; END_IF; motor := armed; start := FALSE;'),
  )
  const mutants = await mutantsOf({ source, count: 100, seed: 1 })
  for (const mutant of mutants) expect((await programOf(mutant)).model.free, mutant.diff).toEqual(['start'])
  expect(mutants.map(({ settings }) => settings)).toEqual(
    expect.arrayContaining([{ fixed: ['armed'] }, { free: ['start'] }]),
  )
})

describe('a warm restart', () => {
  const machine = (
    section,
  ) => `PROGRAM Main VAR_INPUT go : BOOL; END_VAR ${section} run : BOOL; END_VAR VAR started, surprise : BOOL; t : TON; END_VAR
    IF go THEN run := TRUE; started := TRUE; END_IF; surprise := run AND NOT started; t(IN := TRUE, PT := T#30ms); END_PROGRAM`

  test('keeps only what is retained, and shows in the trace', async () => {
    const { trace } = await check(machine('VAR RETAIN'), 'never surprise')
    expect(trace.map(({ $restart }) => $restart)).toEqual([undefined, true])
    expect(await verdict(machine('VAR'), 'never surprise')).toBe('true')
  })

  test.each([
    ['VAR RETAIN', 'false', true],
    ['VAR', 'true', false],
  ])('of a program whose only state is in %s', async (section, expected, restarts) => {
    const text = `PROGRAM Main VAR_INPUT go : BOOL; END_VAR ${section} done : BOOL; END_VAR done := done OR go; END_PROGRAM`
    expect(await check(text, 'ltl (NOT done) W go')).toMatchObject({ verdict: expected, model: { restarts } })
  })

  test('may keep an instance in CODESYS whose retained variable never changes', async () => {
    const text = `FUNCTION_BLOCK Latch VAR RETAIN most : INT := 5; END_VAR VAR_INPUT s : BOOL; END_VAR VAR q : BOOL; END_VAR q := q OR s; END_FUNCTION_BLOCK
      PROGRAM Main VAR_INPUT go : BOOL; END_VAR VAR l : Latch; seen : BOOL; END_VAR l(s := go); seen := seen OR go; END_PROGRAM`
    const decide = (dialect) => verdict(text, 'always l.q -> seen', { dialect })
    expect([await decide('codesys'), await decide('standard')]).toEqual(['false', 'true'])
  })

  test.each([
    'always prev(run) -> run',
    'always prev(started) -> started',
    'always run AND NOT prev(run) -> go',
    'whenever TRUE then t.Q within 3',
    'ltl G F t.Q',
  ])('begins the monitor of %s afresh', async (property) => {
    expect(await verdict(machine('VAR RETAIN'), property)).toBe('true')
  })
})

describe('a block as the top, in the files that use it', () => {
  const block = (variables, body) =>
    `FUNCTION_BLOCK B VAR seen : BOOL; k : INT := 1; END_VAR ${variables} ${body} END_FUNCTION_BLOCK `
  const SEES = block('METHOD PROTECTED Set k := 7; END_METHOD', 'seen := k = 7;')
  const PAIR =
    'VAR_GLOBAL g, h : BOOL; END_VAR ' + block('VAR_IN_OUT x, y : BOOL; END_VAR', 'x := FALSE; y := TRUE; seen := x;')
  const TIMED = block(
    'VAR t : TON; END_VAR',
    't(IN := TRUE, PT := T#100ms); IF NOT t.Q THEN k := k + 1; END_IF; seen := t.Q AND k <> 11 OR k > 11;',
  )
  const RUN = configuration({ T: every(10, 5) }, ['a WITH T : Main'])
  const both = (texts, build) => texts.map(build)

  test.each([
    [
      "an instance's initial value",
      ...both(['k := 7', 'seen := FALSE'], (value) => SEES + program(`b1 : B := (${value});`, 'b1();')),
    ],
    [
      'a block that extends it',
      ...both(['Set();', ''], (call) => `${SEES} FUNCTION_BLOCK D EXTENDS B ${call} SUPER^(); END_FUNCTION_BLOCK`),
    ],
    [
      'the address of an instance',
      ...both(
        ['b1', 'n'],
        (name) => SEES + program('b1 : B; n : INT; p : POINTER TO INT;', `p := ADR(${name}); p^ := 7;`),
      ),
    ],
    [
      'two in-outs for one variable',
      ...both(['g', 'h'], (second) => PAIR + program('b1 : B;', `b1(x := g, y := ${second});`)),
    ],
    [
      'an in-out that a faster task writes',
      ...both(
        ['g', 'n'],
        (name) =>
          PAIR +
          program('b1 : B;', 'b1(x := g, y := h);') +
          program('n : BOOL;', `${name} := TRUE;`, 'Other') +
          configuration({ T: every(10, 5), F: every(1, 1) }, ['a WITH T : Main', 'o WITH F : Other']),
      ),
    ],
    [
      'a call that may be skipped',
      ...both(['IF go THEN b1(); END_IF;', 'b1();'], (call) => TIMED + program('b1 : B; go : BOOL;', call) + RUN),
    ],
    [
      'two calls in a cycle',
      ...both(['b1', 'b2'], (second) => TIMED + program('b1, b2 : B;', `b1(); ${second}();`) + RUN),
    ],
    [
      'a retained instance',
      ...both(
        ['RETAIN', ''],
        (mark) =>
          'VAR_GLOBAL started : BOOL; END_VAR ' +
          block('', 'seen := k = 2 AND NOT started; k := 2; started := TRUE;') +
          `PROGRAM Main VAR ${mark} b1 : B; END_VAR b1(); END_PROGRAM`,
      ),
    ],
  ])('%s', async (_use, failing, holding) => {
    expect(await verdict(failing, 'never seen', { top: 'B' })).toBe('false')
    expect(await verdict(holding, 'never seen', { top: 'B' })).toBe('true')
  })
})

test.each([
  ['a bit beside a status', 'w : WORD;', 'm := w.0; w.8 := m;', 'm := w.0; w.0 := w.8 AND m;', 'w.0'],
  [
    'an element beside a status',
    'a : ARRAY[0..1] OF BOOL;',
    'm := a[0]; a[1] := NOT m;',
    'm := a[0]; a[0] := m; a[1] := TRUE;',
    'a[0]',
  ],
  [
    'a clamped setpoint',
    'n : INT;',
    'IF n > 100 THEN n := 100; END_IF; m := n > 50;',
    'IF n < 10 THEN n := 10; END_IF; m := n > 50;',
    'n',
  ],
])('%s is a command', async (_case, variables, commanded, set, name) => {
  const { trace, model } = await check(program(`m : BOOL; ${variables}`, commanded), 'never m')
  expect([model.free, trace.at(-1).$writes[0].name]).toEqual([[name], name])
  expect((await check(program(`m : BOOL; ${variables}`, set), 'never m')).model.free).not.toContain(name)
})

test('a static variable of a Siemens instance data block can be a command', async () => {
  const text = (
    initial,
  ) => `FUNCTION_BLOCK "F" VAR start : Bool ${initial}; m : Bool; END_VAR BEGIN #m := #start; #start := FALSE; END_FUNCTION_BLOCK
    DATA_BLOCK "I" "F" BEGIN END_DATA_BLOCK ORGANIZATION_BLOCK "Main" BEGIN "I"(); END_ORGANIZATION_BLOCK`
  const decide = (initial) => verdict(text(initial), 'never I.m', { top: 'Main', path: 'main.scl' })
  expect([await decide(''), await decide(':= FALSE')]).toEqual(['false', 'true'])
})

test('in CODESYS one retained variable may keep its whole instance', async () => {
  const text =
    'FUNCTION_BLOCK F VAR RETAIN r : BOOL; END_VAR VAR s : BOOL; END_VAR r := TRUE; s := TRUE; END_FUNCTION_BLOCK' +
    program('f1 : F; started, bad : BOOL;', 'bad := f1.s AND NOT started; f1(); started := TRUE;')
  expect([await verdict(text, 'never bad', { dialect: 'codesys' }), await verdict(text, 'never bad')]).toEqual([
    'false',
    'true',
  ])
})
