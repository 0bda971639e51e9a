import { expect, test } from 'vitest'
import { compareVersions } from '../../src-main/project/compare.ts'

const program = (
  body,
  more = '',
) => `FUNCTION_BLOCK Drive VAR_INPUT On : BOOL; END_VAR VAR_OUTPUT Ok : BOOL; END_VAR Ok := On; END_FUNCTION_BLOCK
PROGRAM Top VAR_INPUT a, b, Other : BOOL; END_VAR VAR_OUTPUT x, y : BOOL; ${more} END_VAR VAR n : INT; d : Drive; END_VAR
${body}
END_PROGRAM`

function compare(before, after, { settings = {}, ...rest } = {}) {
  const side = (text) => ({ sources: [{ path: 'top.st', text }], top: 'Top', settings })
  return compareVersions({ old: side(before), new: side(after), assumptions: [], timeoutSeconds: 50, ...rest })
}

const counting = (limit) => program(`IF a AND n < 9 THEN n := n + 1; END_IF; x := n >= ${limit}; y := b OR Other;`)

test('a rewrite is proved the same', async () => {
  const found = await compare(program('x := NOT (a AND b); y := a;'), program('y := a; x := NOT a OR NOT b;'))
  expect(found).toMatchObject({ status: 'equivalent', differences: [] })
  expect(found.same.toSorted()).toEqual(['x', 'y'])
})

test('a change shows in the shortest run, with only the inputs that it needs', async () => {
  expect(await compare(counting(3), counting(4))).toMatchObject({
    status: 'different',
    differences: [{ cycles: 3, isShortest: true, inputs: ['a'], outputs: [{ name: 'x', old: true, new: false }] }],
    same: ['y'],
  })
})

test.each([
  ['x := a; y := b;', 'x := a OR b; y := b;'],
  ['x := a OR b; y := b;', 'x := a; y := b;'],
])('an input that only one of %s and %s needs keeps its name', async (before, after) => {
  const { differences } = await compare(program(before), program(after))
  expect(differences).toMatchObject([{ inputs: ['b'], trace: [{ a: false, b: true }] }])
})

test('each output that differs is found', async () => {
  const { differences } = await compare(counting(3), counting(4).replace('b OR', 'b AND'))
  expect(differences.map(({ cycles, outputs }) => [cycles, outputs[0].name])).toEqual([
    [1, 'y'],
    [3, 'x'],
  ])
})

test('assumptions and chosen outputs narrow it, but not to nothing', async () => {
  const status = async (rest) => (await compare(counting(3), counting(4), rest)).status
  expect(await status({ assumptions: ['NOT a'] })).toBe('equivalent')
  expect(await status({ outputs: ['y', 'N'] })).toBe('equivalent')
  expect(await status({ assumptions: ['a', 'NOT a'] })).toBe('unknown')
  await expect(status({ outputs: ['z'] })).rejects.toThrow('no variable named z')
})

test('an output that is gone rules out a proof, and a new one does not', async () => {
  const [fewer, more] = [program('x := a;'), program('x := a; z := b;', 'z : BOOL;')]
  expect(await compare(fewer, more)).toMatchObject({ status: 'equivalent', added: ['z'] })
  expect(await compare(more, fewer)).toMatchObject({ status: 'unknown', removed: ['z'] })
})

test('an edit that only moves statements is no less a change', async () => {
  expect(await compare(program('x := a; y := x;'), program('y := x; x := a;'))).toMatchObject({
    differences: [{ outputs: [{ name: 'y' }] }],
    same: ['x'],
  })
})

test('a stop of one version is a difference', async () => {
  const { differences } = await compare(program('x := a;'), program('x := a; n := 1 / BOOL_TO_INT(b);'))
  expect(differences).toMatchObject([{ stops: 'new', cycles: 1 }])
})

test('a stand-in never yields a proof of what it bears on, and hides no difference', async () => {
  const settings = { replace: [{ pou: 'Drive' }] }
  const driving = (input, rest = '') => program(`d(On := ${input}); x := d.Ok ${rest}; y := a;`)
  const status = async (after, outputs) => (await compare(driving('a'), after, { settings, outputs })).status
  expect(await status(driving('b'))).toBe('unknown')
  expect(await status(driving('b'), ['x'])).toBe('unknown')
  expect(await status(driving('b'), ['y'])).toBe('equivalent')
  expect(await status(driving('a'))).toBe('equivalent')
  expect((await compare(driving('a'), driving('a', 'AND b'), { settings })).differences).toMatchObject([
    { dependsOn: ['Drive'] },
  ])
})

test('the outputs that no stand-in bears on are proved all the same', async () => {
  const driving = (input) => program(`d(On := ${input}); x := d.Ok; y := ${input} OR a OR b;`)
  expect(await compare(driving('a'), driving('b'), { settings: { replace: [{ pou: 'Drive' }] } })).toMatchObject({
    status: 'unknown',
    same: ['y'],
    provisional: ['x'],
  })
})

test.each([
  ['equivalent', 'x := Ask(1, a); Tell(3);', '(* why *)\nx := Ask( 1, a );\n\nTell(3); // so'],
  ['unknown', 'x := Ask(1, a); Tell(3);', 'x := Ask(1, a); Tell(4);'],
  ['unknown', "x := a; Tell('on');", "x := a; Tell('ON');"],
  ['unknown', 'x := a; Tell(3); Tell(4);', 'x := a; Tell(4); Tell(3);'],
  ['unknown', 'x := a; n := 1; Tell(n + 1);', 'x := a; n := 2; Tell(n + 1);'],
])('with absent code, it is %s: %j and %j', async (status, before, after) => {
  expect(await compare(program(before), program(after))).toMatchObject({ status })
})

test('a variable at another address is not the same to the plant', async () => {
  const wired = (input, output) => `PROGRAM Top
VAR Go AT %IX0.${input} : BOOL; Stop AT %IX1.0 : BOOL; Up AT %QX0.${output} : BOOL; Lamp AT %QX1.0 : BOOL; END_VAR
Up := Go; Lamp := Stop;
END_PROGRAM`
  const open = { status: 'unknown', same: ['Lamp'], provisional: ['Up'] }
  expect(await compare(wired(0, 0), wired(0, 1))).toMatchObject({
    ...open,
    proviso: expect.stringContaining('Up (%QX0.0, now %QX0.1)'),
  })
  expect(await compare(wired(0, 0), wired(1, 0))).toMatchObject({
    ...open,
    proviso: expect.stringContaining('Go (%IX0.0, now %IX0.1)'),
  })
})

test('a write outside its variable rules out a proof', async () => {
  const straying = (index) =>
    program(`x := a; t[${index}] := 1; n := n + 1;`).replace('n : INT;', 'n : INT; t : ARRAY[0..3] OF INT;')
  expect(await compare(straying('0'), straying('n'), { settings: { dialect: 'codesys' } })).toMatchObject({
    status: 'unknown',
  })
})
