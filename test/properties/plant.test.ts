import { expect, test } from 'vitest'
import { assumedLines } from '../../src-main/program/assumed.ts'
import { plantWarnings } from '../../src-main/project/plant-checks.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'

const PROGRAM = `TYPE Mode : (Off, Run); END_TYPE
PROGRAM Top
VAR_INPUT Go, IsOpen : BOOL; Bits : WORD; Row : ARRAY[1..3] OF BOOL; Level : INT; END_VAR
VAR_OUTPUT Coil : BOOL; Now : Mode; END_VAR
VAR Own : INT := 1; END_VAR
Coil := Go;
IF Go THEN Now := Run; ELSE Now := Off; END_IF;
END_PROGRAM`

const plant = (body, variables = '') => `PROGRAM Plant ${variables}\n${body}\nEND_PROGRAM`

const taskOf = (text, property, assumptions = [], program = PROGRAM) => ({
  sources: [{ path: 'top.st', text: program }],
  settings: { plant: { file: 'plant.st', text } },
  property,
  assumptions,
})

const check = (...args) => runTool({ task: taskOf(...args), tool: 'builtin', timeoutSeconds: 30 })

// The plant sees the coil one cycle of 10 ms after the program sets it, so its timer ends 40 ms after that.
const VALVE = plant(
  'T(IN := Coil, PT := T#30ms); IsOpen := Coil AND (IsOpen OR Early OR T.Q);',
  'VAR_INPUT Early : BOOL; END_VAR VAR T : TON; END_VAR',
)

test.each([
  ['the latest opening', VALVE, 'whenever Coil for T#40ms then IsOpen', 'true'],
  ['one cycle less', VALVE, 'whenever Coil for T#30ms then IsOpen', 'false'],
  ['a free choice', VALVE, 'reachable IsOpen AND NOT Plant.T.Q', 'true'],
  ['it reads what the last cycle left', plant('IsOpen := Coil;'), 'always IsOpen = prev(Coil)', 'true'],
  ['it reads a free input of this cycle', plant('IsOpen := NOT Go;'), 'always IsOpen <> Go', 'true'],
  [
    'a value stays until it is assigned',
    plant('IF Coil THEN IsOpen := TRUE; END_IF;'),
    'always prev(IsOpen) -> IsOpen',
    'true',
  ],
  ['an enum', plant('IsOpen := Now = Mode#Run;'), 'always IsOpen = prev(Go)', 'true'],
  ['a bit', plant('Bits.3 := Coil;'), 'always Bits.3 = prev(Coil)', 'true'],
  ['the other bits stay free', plant('Bits.3 := Bits > 9;'), 'never Bits.4', 'false'],
  ['an element', plant('Row[2] := Row[1];'), 'always Row[2] = Row[1]', 'true'],
  ['the other elements stay free', plant('Row[2] := Row[1];'), 'never Row[3]', 'false'],
  ['a loop', plant('FOR i := 1 TO 3 DO Row[i] := Go; END_FOR;', 'VAR i : INT; END_VAR'), 'always Row[3] = Go', 'true'],
  ['an error hides no run', plant('IsOpen := 8 / Level > 0;'), 'always Level <> 0', 'false'],
])('%s', async (_what, text, property, verdict) => {
  expect(await check(text, property)).toMatchObject({ verdict })
})

test('it sees what the code left in a variable that is also free', async () => {
  const program =
    'PROGRAM Top VAR_INPUT IsOpen : BOOL; END_VAR VAR_IN_OUT Coil : BOOL; END_VAR Coil := FALSE; END_PROGRAM'
  expect(await check(plant('IsOpen := Coil;'), 'never IsOpen', [], program)).toMatchObject({ verdict: 'true' })
})

test('it is listed, and what it drives is not free', async () => {
  const result = await check(VALVE, 'always Go -> Coil')
  expect(result.model.free).not.toContain('IsOpen')
  expect(assumedLines(result)).toContain(
    'Assumed of the plant: plant.st drives IsOpen, with the free choices Plant.Early',
  )
})

test('it is checked for vacuity', async () => {
  const stuck = plant('IsOpen := FALSE;')
  expect(await check(stuck, 'never Coil', ['IsOpen'])).toMatchObject({ verdict: 'unknown', reason: 'vacuous' })
  expect((await check(stuck, 'always IsOpen -> Coil')).warnings).toEqual([
    'The result is vacuous: the trigger IsOpen can never fire',
  ])
  const warnings = (text) => plantWarnings({ task: taskOf(text, 'always TRUE'), timeoutSeconds: 30 })
  expect(await warnings(stuck)).toEqual(['The plant model never turns IsOpen on'])
  expect(await warnings(VALVE)).toEqual([])
  expect(await warnings(plant('IsOpen := 8 / Level > 0;'))).toEqual([
    'The plant model can fail in line 2, and then drives nothing',
  ])
})

test.each([
  [plant('Coil := TRUE;'), /plant.st:2:1.*drives only what is free, and Coil is not/],
  [plant('IsOpn := TRUE;'), /Did you mean IsOpen/],
  [plant('IsOpen := TRUE;', 'VAR IsOpen : BOOL; END_VAR'), /drives no input/],
  [plant('WHILE Go DO IsOpen := TRUE; END_WHILE;'), /must be sure to end/],
  ['FUNCTION_BLOCK Plant END_FUNCTION_BLOCK', /one PROGRAM/],
])('a faulty one is refused: %#', async (text, message) => {
  await expect(check(text, 'always TRUE')).rejects.toThrow(message)
})
