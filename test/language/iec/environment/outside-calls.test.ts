import { describe, expect, test } from 'vitest'
import { configuration, every, program, verdict } from './programs.ts'

const block = (name, text) => ` FUNCTION_BLOCK ${name} ${text} END_FUNCTION_BLOCK\n`
const routine = (name, text) => ` FUNCTION ${name} : INT ${text} END_FUNCTION\n`
const init = (body, more = '') => `METHOD FB_init : BOOL VAR_INPUT a, b : BOOL; ${more} END_VAR ${body} END_METHOD`
const exit = 'METHOD FB_exit : BOOL VAR_INPUT copying : BOOL; END_VAR Count(); END_METHOD'
const decide = (text, property, top = 'Main') => verdict(text, property, { top, dialect: 'codesys' })

const COUNT = ' VAR_GLOBAL g : INT; END_VAR' + routine('Count', 'g := g + 1;')
const HEIR = block('Base', 'METHOD Run ; END_METHOD') + block('B EXTENDS Base', 'METHOD Run Count(); END_METHOD')
const RUNS = routine('F', 'VAR_IN_OUT b : Base; END_VAR b.Run();')
const CALLBACK =
  'INTERFACE I METHOD Run END_METHOD END_INTERFACE' + block('B IMPLEMENTS I', 'METHOD Run Count(); END_METHOD')

describe('other code runs a routine that the top calls too', () => {
  test.each([
    ['a default', routine('F', 'VAR_INPUT n : INT := Count(); END_VAR ;'), '', 'F();', 'F(1);'],
    [
      "a method's default",
      block('B', 'METHOD M VAR_INPUT n : INT := Count(); END_VAR END_METHOD'),
      'b : B;',
      'b.M();',
      'b.M(1);',
    ],
    [
      'a default address',
      routine('F', 'VAR_INPUT p : POINTER TO INT := ADR(g); END_VAR p^ := 7;'),
      'y : INT;',
      'F();',
      'F(ADR(y));',
    ],
    [
      "the VAR_TEMP of a method's block",
      block('B', 'VAR_TEMP t : INT := Count(); END_VAR METHOD M END_METHOD'),
      'b : B;',
      'b.M();',
      'b.M();',
    ],
    ['the end of an input', block('B', exit) + routine('F', 'VAR_INPUT b : B; END_VAR ;'), '', 'F();', 'F();'],
    ['an override behind a VAR_IN_OUT', HEIR + RUNS, 'b : B;', 'F(b);', 'b.Run();'],
    ['absent code that is given an instance', CALLBACK, 'b : B; m : Missing;', 'm(to := b);', 'b.Run();'],
    [
      'absent code that is given an interface',
      CALLBACK,
      'b : B; i : I; m : Missing;',
      'i := b; m.to := i; m();',
      'b.Run();',
    ],
    [
      'an absent base',
      block('B EXTENDS Missing', 'METHOD Run Count(); END_METHOD SUPER^();'),
      'b : B;',
      'b();',
      'b.Run();',
    ],
    [
      '__DELETE',
      block('Base', '') + block('B EXTENDS Base', exit),
      'b : B; p : POINTER TO Base;',
      'p := __NEW(B); __DELETE(p);',
      'b();',
    ],
  ])('through %s', async (_route, others, variables, call, own) => {
    const main = program(
      `x : INT; off : BOOL := FALSE; ${variables}`,
      `x := g; g := 0; IF off THEN Count(); ${own} END_IF;`,
    )
    const text = (body) => COUNT + others + main + program(variables, body, 'Other')
    expect([await decide(text(call), 'always x = 0'), await decide(text(''), 'always x = 0')]).toEqual([
      'false',
      'true',
    ])
  })

  test.each([
    ["a member's initial value", block('B', 'VAR t : INT := Count(); END_VAR')],
    ['that of a VAR_INST', block('B', 'METHOD M VAR_INST t : INT := Count(); END_VAR END_METHOD')],
    [
      "a member's arguments",
      block('A', `VAR n : INT; END_VAR ${init('n := k;', 'k : INT;')}`) + block('B', 'VAR t : A(Count()); END_VAR'),
    ],
    ["FB_init's default", block('B', `VAR n : INT; END_VAR ${init('n := k;', 'k : INT := Count();')}`)],
    [
      "a member's property",
      block('A', 'PROPERTY V : INT SET Count(); END_SET END_PROPERTY') + block('B', 'VAR a : A := (V := 1); END_VAR'),
    ],
  ])('by declaring an instance, through %s', async (_route, others) => {
    const text = (variables) =>
      COUNT + others + program('b : B; x : INT;', 'b(); x := g; g := 1;') + program(variables, '', 'Other')
    expect([await decide(text('b : B;'), 'always x = 1'), await decide(text(''), 'always x = 1')]).toEqual([
      'false',
      'true',
    ])
  })

  test('between two reads, if a faster task has made the call', async () => {
    const text =
      COUNT +
      HEIR +
      RUNS +
      'VAR_GLOBAL h : B; END_VAR' +
      program('x : INT;', 'h.Run(); g := 0; x := g;') +
      program('', 'F(h);', 'Other')
    const tasks = (priority) =>
      configuration({ M: every(20, 5), O: every(10, priority) }, ['m WITH M : Main', 'o WITH O : Other'])
    expect([await decide(text + tasks(1), 'always x = 0'), await decide(text + tasks(9), 'always x = 0')]).toEqual([
      'false',
      'true',
    ])
  })
})

test("other code's call of FB_init may reset all of an instance", async () => {
  const text =
    block('B', `VAR n : INT; END_VAR ${init('')} METHOD Set n := 1; END_METHOD METHOD Idle END_METHOD`) +
    'VAR_GLOBAL shared : B; END_VAR' +
    program('x : INT := 1; ran : BOOL;', 'IF ran THEN x := shared.n; ELSE shared.Set(); END_IF; ran := TRUE;')
  const after = (call) => decide(text + program('', call, 'Other'), 'always x = 1')
  expect([await after('shared.FB_init(TRUE, FALSE);'), await after('shared.Idle();')]).toEqual(['false', 'true'])
})

test.each([
  ['Clear(THIS^);', 'false'],
  [';', 'true'],
])('a method of the top with the code %s', async (body, expected) => {
  const text =
    routine('Clear', 'VAR_IN_OUT o : Base; END_VAR o.x := 0;') +
    block('Base', 'VAR_INPUT END_VAR VAR x : INT := 1; END_VAR') +
    block('B EXTENDS Base', `METHOD M ${body} END_METHOD x := x;`)
  expect(await decide(text, 'always x = 1', 'B')).toBe(expected)
})

test.each([
  ['nowhere', '', '', '', 'true'],
  ['in a function', routine('F', 'VAR b : B; END_VAR b(k := 3);'), '', 'F();', 'false'],
  ['in an input', routine('F', 'VAR_INPUT b : B; END_VAR b(k := 3);'), '', 'F(a);', 'false'],
  ['in a VAR_INST', block('C', 'METHOD M VAR_INST b : B; END_VAR b(k := 3); END_METHOD'), 'c : C;', 'c.M();', 'false'],
  ['in a VAR_STAT', block('C', 'VAR_STAT b : B; END_VAR b(k := 3);'), 'c : C;', 'c();', 'false'],
  ['on the heap', '', 'p : POINTER TO B;', 'IF p = 0 THEN p := __NEW(B); END_IF; p^(k := 3);', 'false'],
])('a second instance of the top %s', async (_where, others, variables, body, expected) => {
  const top = block(
    'B',
    'VAR_INPUT k : INT; END_VAR VAR same : BOOL; last : INT; END_VAR same := g = last; g := k; last := k;',
  )
  const text = `VAR_GLOBAL g : INT; END_VAR ${top} ${others}` + program(`a : B; ${variables}`, `a(); ${body}`)
  expect(await decide(text, 'always same', 'B')).toBe(expected)
})

describe('an instance keeps what it is given, and other code calls it', () => {
  const KEEPS = block('K', 'VAR_IN_OUT io : INT; END_VAR METHOD M io := 7; END_METHOD')
  const NOTES =
    routine('Note', 'VAR_IN_OUT io : INT; END_VAR p := ADR(io);') +
    routine('Pass', 'VAR_IN_OUT io : INT; END_VAR Note(io);')
  const SHARED = 'VAR_GLOBAL m : Missing; k : K; b : B; p : POINTER TO INT; END_VAR' + COUNT + CALLBACK + KEEPS + NOTES

  test.each([
    ['absent code', 'm(io := g);', 'm();'],
    ['a VAR_IN_OUT', 'k(io := g);', 'k.M();'],
    ['a callback', 'm(to := b);', 'm();'],
    ['the address of a VAR_IN_OUT', 'Pass(g);', 'p^ := 7;'],
  ])('in a faster task: %s', async (_what, gives, call) => {
    const tasks = configuration({ M: every(20, 5), O: every(10, 1) }, ['m WITH M : Main', 'o WITH O : Other'])
    const text = (body) =>
      SHARED + program('x : INT;', 'g := 0; x := g;') + program('', gives, 'Third') + program('', body, 'Other') + tasks
    expect([await decide(text(call), 'always x = 0'), await decide(text(''), 'always x = 0')]).toEqual([
      'false',
      'true',
    ])
  })

  test.each([
    ['a variable', 'm(io := g);'],
    ['an instance', 'm(to := b);'],
  ])('after the top has given absent code %s', async (_what, gives) => {
    const main = program('x : INT; b : B;', `x := g; ${gives} b.Run(); g := 0;`)
    const text = (body) => 'VAR_GLOBAL m : Missing; END_VAR' + COUNT + CALLBACK + main + program('', body, 'Other')
    expect([await decide(text('m();'), 'always x = 0'), await decide(text(''), 'always x = 0')]).toEqual([
      'false',
      'true',
    ])
  })
})

describe("a top block's variable", () => {
  const A = block('A', 'VAR_OUTPUT x : INT := 1; END_VAR')
  const top = (more = '', body = '') => A + block('B EXTENDS A', `${more} IF x = 1 THEN x := 1; END_IF; ${body}`)
  const HEIR = block('D EXTENDS B', 'SUPER^();')
  const OWNER = block('O', 'VAR b : B; END_VAR METHOD Clear MEMSET(THIS, 0, SIZEOF(THIS^)); END_METHOD b();')
  const SPOILS = routine('F', 'VAR_IN_OUT a : A; END_VAR a.x := 7;')

  test.each([
    ['by nothing', top() + HEIR + program('b : B; d : D;', 'b(); d();'), 'true'],
    ['in an heir', top() + HEIR + program('d : D;', 'd(); d.x := 7;'), 'false'],
    ["through an heir's address", top() + HEIR + program('d : D;', 'd(); MEMSET(ADR(d), 0, SIZEOF(d));'), 'false'],
    ["through its owner's THIS", top() + OWNER, 'false'],
    ['through a VAR_IN_OUT', top() + SPOILS + program('b : B;', 'b(); F(b);'), 'false'],
    [
      'through an ANY',
      top() + routine('F', 'VAR_INPUT a : ANY; END_VAR a.pValue^ := 0;') + program('b : B;', 'b(); F(b);'),
      'false',
    ],
    [
      'by its action on an heir',
      top('', 'ACTION Act: x := 7; END_ACTION') + HEIR + program('d : D;', 'd(); d.Act();'),
      'false',
    ],
    ['by absent code', top() + program('b : B;', 'b(); Missing(b);'), 'false'],
    ["by a local instance's declaration", top() + routine('F', 'VAR b : B := (x := 3); END_VAR b();'), 'false'],
    ['by a method whose name starts with FB_', top('METHOD FB_Reset x := 7; END_METHOD'), 'false'],
    ["under its instance's name", top('', 'Main.b.x := 7;') + program('b : B;', 'b();'), 'false'],
    [
      'as its own VAR_IN_OUT',
      top('VAR_IN_OUT io : INT; END_VAR', 'x := 1; io := 7;') + program('b : B;', 'b(io := b.x);'),
      'false',
    ],
    [
      'by a method that its own calls reach',
      top('METHOD M x := 7; END_METHOD', 'x := 1; F();') + routine('F', 'b.M();') + 'VAR_GLOBAL b : B; END_VAR',
      'false',
    ],
  ])('is written %s', async (_how, text, expected) => {
    expect(await decide(text, 'always x = 1', 'B')).toBe(expected)
  })

  test("is reset by its owner's call of FB_init", async () => {
    const latch = block('B', `VAR_INPUT s : BOOL; END_VAR VAR q : BOOL; END_VAR ${init('')} q := q OR s;`)
    expect(await decide(latch + program('b : B;', 'b(); b.FB_init(TRUE, FALSE);'), 'always prev(q) -> q', 'B')).toBe(
      'false',
    )
  })
})

describe('an override in the files may run in place of a method', () => {
  const RUN = (body) => `METHOD PROTECTED Run : INT ${body} END_METHOD`
  const own = (method, body) => COUNT + block('B', `VAR x : INT; END_VAR ${RUN(method)} ${body}`)
  const given =
    block('A', 'METHOD Run : INT Run := 1; END_METHOD') +
    block('B', 'VAR_IN_OUT a : A; END_VAR VAR x : INT; END_VAR x := a.Run();')

  test.each([
    ['of the top, with another result', own('Run := 1;', 'x := Run();'), 'B', RUN('Run := 7;')],
    ['of the top, and do nothing', own('x := 1;', 'Run();'), 'B', RUN(';')],
    ['of the top, and call a function', own(';', 'g := 1; Run(); x := g;'), 'B', RUN('Count();')],
    ['of a VAR_IN_OUT', given, 'A', 'METHOD Run : INT Run := 7; END_METHOD'],
  ])('%s', async (_what, text, base, override) => {
    const withHeir = (methods) => decide(text + block(`D EXTENDS ${base}`, methods), 'always x = 1', 'B')
    expect([await withHeir(override), await withHeir('')]).toEqual(['false', 'true'])
  })
})

test.each([
  ['a function', routine('B', 'VAR_OUTPUT x : INT; END_VAR g := 1; x := g; g := 2;'), 'B();'],
  [
    'one instance',
    block('B', 'VAR x, k : INT; END_VAR k := 1; x := k; k := 2;') + 'VAR_GLOBAL one : B; END_VAR',
    'one();',
  ],
])('%s that two tasks call can interrupt itself', async (_what, top, call) => {
  const text = 'VAR_GLOBAL g : INT; END_VAR' + top + program('', call) + program('', call, 'Other')
  const tasks = (priority) =>
    configuration({ M: every(20, 5), O: every(10, priority) }, ['m WITH M : Main', 'o WITH O : Other'])
  const after = (priority) => decide(text + tasks(priority), 'always x = 1', 'B')
  expect([await after(1), await after(5)]).toEqual(['false', 'true'])
})
