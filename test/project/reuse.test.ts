import { expect, test } from 'vitest'
import { reuseKeyOf } from '../../src-main/project/reuse-key.ts'
import { prepareTask } from '../../src-main/properties/prepare.ts'

const PROGRAM = `FUNCTION Twice : INT VAR_INPUT x : INT; END_VAR Twice := 2 * x; END_FUNCTION
PROGRAM Top
VAR_INPUT Stop, Go : BOOL; i : INT; END_VAR
VAR_OUTPUT Motor, Lamp : BOOL; n : INT; END_VAR
VAR Limit : INT := 5; Zero : REAL := 0.0; T : TON; a : ARRAY[0..3] OF INT; END_VAR
n := 1;
Lamp := Go;
T(IN := Go, PT := T#1s);
Motor := T.Q AND NOT Stop AND Twice(i) < Limit AND Zero < 1.0;
END_PROGRAM`

async function keyOf(text, rest = {}) {
  const task = {
    sources: [{ path: 'top.st', text }],
    top: 'Top',
    property: 'always Stop -> NOT Motor',
    assumptions: [],
    ...rest,
    settings: { dialect: 'codesys', ...rest.settings },
  }
  return reuseKeyOf(await prepareTask(task), task)
}

const edited = (before, after) => {
  expect(PROGRAM).toContain(before)
  return keyOf(PROGRAM.replace(before, after))
}

test.each([
  ['a comment that moves every line', 'FUNCTION Twice', '(* new *)\n\nFUNCTION Twice'],
  ['other logic', 'Lamp := Go', 'Lamp := NOT Go'],
  ['a call that renumbers the temporaries', 'n := 1', 'n := Twice(n)'],
])('%s changes nothing', async (_what, before, after) => {
  expect(await edited(before, after)).toBe(await keyOf(PROGRAM))
})

test.each([
  ['the logic', 'NOT Stop', 'Stop'],
  ['a callee', '2 * x', '3 * x'],
  ['an initial value', ':= 5', ':= 6'],
  ['a type', 'Limit : INT', 'Limit : SINT'],
  ['a preset', 'T#1s', 'T#2s'],
  ['a later write', 'END_PROGRAM', 'IF Lamp THEN Motor := TRUE; END_IF; END_PROGRAM'],
  ['an early return', 'n := 1;', 'IF Lamp THEN RETURN; END_IF;'],
  ['an endless loop in other logic', 'n := 1;', 'WHILE Lamp DO n := 1; END_WHILE;'],
  ['a stray write in other logic', 'n := 1', 'a[i] := 1'],
  ['a restart', 'n : INT; END_VAR', 'END_VAR VAR RETAIN n : INT; END_VAR'],
  ['another program that writes', 'END_PROGRAM', 'END_PROGRAM PROGRAM Other Top.Limit := 9; END_PROGRAM'],
])('%s does', async (_what, before, after) => {
  expect(await edited(before, after)).not.toBe(await keyOf(PROGRAM))
})

test('so does an error in other logic, on a PLC that stops at it', async () => {
  const standard = { settings: { dialect: 'standard' } }
  expect(await keyOf(PROGRAM.replace('n := 1', 'n := 1 / i'), standard)).not.toBe(await keyOf(PROGRAM, standard))
})

test('so does all that is asked or assumed', async () => {
  const plant = (value) => ({ settings: { plant: { file: 'p.st', text: `PROGRAM P Stop := ${value}; END_PROGRAM` } } })
  const variants = [
    {},
    { property: 'reachable Stop -> NOT Motor' },
    { assumptions: ['Go'] },
    { settings: { cycleTime: { min: 20, max: 20 } } },
    { settings: { free: ['Limit'] } },
    { settings: { replace: [{ pou: 'Twice' }] } },
    plant('Go'),
    plant('NOT Go'),
  ]
  const keys = new Set()
  for (const each of variants) keys.add(await keyOf(PROGRAM, each))
  expect(keys.size).toBe(variants.length)
})
