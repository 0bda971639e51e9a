import { describe, expect, test } from 'vitest'
import { configuration, every, program, verdict } from './programs.ts'

const block = (name, text) => ` FUNCTION_BLOCK ${name} ${text} END_FUNCTION_BLOCK\n`
const routine = (name, text) => ` FUNCTION ${name} : INT ${text} END_FUNCTION\n`
const init = (body, more = '') => `METHOD FB_init : BOOL VAR_INPUT a, b : BOOL; ${more} END_VAR ${body} END_METHOD`
const exit = 'METHOD FB_exit : BOOL VAR_INPUT copying : BOOL; END_VAR Count(); END_METHOD'
const decide = (text, property, top = 'Main') => verdict(text, property, { top, dialect: 'codesys' })

const COUNT = 'VAR_GLOBAL g : INT; END_VAR' + routine('Count', 'g := g + 1;')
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
