import { expect, test } from 'vitest'
import { buildRequirement, PATTERNS } from '../../src-main/properties/patterns.ts'
import { asOperand, nameInFormula } from '../../src-main/properties/spelling.ts'
import { formulaInWords } from '../../src-main/properties/words.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'

test.each([
  ['always NOT Guard -> NOT Motor', 'In every cycle: if Guard is off, then Motor is off.'],
  ['never A AND (B OR C)', 'It never happens that A is on and (B is on or C is on).'],
  ['never A AND B OR C', 'It never happens that (A is on and B is on) or C is on.'],
  ['always NOT (A AND B)', 'In every cycle: it is not so that (A is on and B is on).'],
  ['always A AND NOT prev(A) -> Level <= 9', 'In every cycle: if A turns on, then Level is at most 9.'],
  ['reachable prev(A) AND NOT A', 'It can happen that A turns off.'],
  ['reachable A AND NOT prev(B)', 'It can happen that A is on and B was off a cycle before.'],
  ['always (w AND 3) <> 0', 'In every cycle: (w AND 3) is not 0.'],
  ['whenever A then B within T#1m30s', 'Whenever A is on, B is on within 1 m 30 s.'],
  ['whenever A for 1 then B', 'Whenever A is on for 1 cycle or longer, B is on.'],
  ['ltl G(A -> F B)', 'In every cycle: if A is on, then (sooner or later B is on).'],
  ['no division by zero', 'No division by zero can occur.'],
])('%s', (formula, words) => {
  expect(formulaInWords(formula)).toBe(words)
})

test.each([
  ['a OR b', '(a OR b)'],
  ['(a OR b)', '(a OR b)'],
  ['(a) OR (b)', '((a) OR (b))'],
  ['NOT a', 'NOT a'],
])('%s as an operand', (text, operand) => {
  expect(asOperand(text)).toBe(operand)
})

test.each([
  ['Tank 1.level', '"Tank 1".level'],
  ['Clock_0.5Hz', '"Clock_0.5Hz"'],
  ['a[1,2].w.3', 'a[1,2].w.3'],
])('the name %s', (name, written) => {
  expect(nameInFormula(name)).toBe(written)
})

test('a blank keeps its grouping', () => {
  expect(buildRequirement('exclusion', { first: 'A OR B', second: 'NOT C' })).toMatchObject({
    formula: 'never (A OR B) AND NOT C',
    sentence: 'It never happens that (A is on or B is on) while C is off.',
  })
  expect(() => buildRequirement('response', { cause: 'A', effect: 'B', delay: '2' })).toThrow(
    'The delay must be a time',
  )
  expect(() => buildRequirement('interlock', { cause: 'A) OR (B', effect: 'B' })).toThrow('The cause is no expression')
})

const TIMER = `PROGRAM P VAR_INPUT In : BOOL; END_VAR VAR_OUTPUT Q, Pulse : BOOL; n : INT; END_VAR VAR T : TON; END_VAR
Pulse := Q; T(IN := In, PT := T#25ms); Q := T.Q; Pulse := Q AND NOT Pulse; n := BOOL_TO_INT(Q); END_PROGRAM`

const verdictOf = async (property, settings = {}) => {
  const task = { sources: [{ path: 'p.st', text: TIMER }], settings, property, assumptions: [] }
  return (await runTool({ task, tool: 'builtin', timeoutSeconds: 30 })).verdict
}

// At 10 ms a cycle, the timer answers three cycles after its input.
test.each([
  ['whenever In for T#25ms then Q', 'true'],
  ['whenever In for T#20ms then Q', 'false'],
  ['whenever In for 3 cycles then Q', 'true'],
  ['whenever In for 2 cycles then Q', 'false'],
  ['whenever In for 40 cycles then Q', 'true'],
  ['whenever In for 3 cycles then Pulse', 'false'],
  ['whenever In for 0 then Q', 'false'],
])('%s is %s', async (property, verdict) => {
  expect(await verdictOf(property)).toBe(verdict)
})

test('a timer meets its own delay at any cycle time', async () => {
  expect(await verdictOf('whenever In for T#25ms then Q', { cycleTime: { min: 5, max: 12 } })).toBe('true')
})

test('each pattern means what it says of the timer', async () => {
  const values = {
    cause: 'Q',
    effect: 'In',
    first: 'Q',
    second: 'NOT In',
    permit: 'Q',
    delay: '10 ms',
    state: 'Q',
    reset: 'NOT In',
    value: 'n',
    low: '0',
    high: '1',
  }
  const violated = []
  for (const { id } of PATTERNS)
    if ((await verdictOf(buildRequirement(id, values).formula)) !== 'true') violated.push(id)
  expect(violated).toEqual(['permissive', 'start', 'pulse', 'always'])
})
