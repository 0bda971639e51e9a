import { describe, expect, test } from 'vitest'
import { replay } from '../../src-main/program/replay.ts'
import { witnessOf } from '../../src-main/program/trace-witness.ts'
import { programOf } from '../../src-main/properties/prepare.ts'
import { programFrom, queryFrom } from '../properties/support.ts'
import { randomProgram, randomWitness } from '../support/random-program.ts'

const step = (inputs = {}, repeat = 1) => ({ inputs: new Map(Object.entries(inputs)), repeat })

describe('a run ends', () => {
  test.each([
    ['at a division by zero', 'x := 1 / x;', 'division-by-zero'],
    ['in a loop that changes nothing', 'WHILE x = 0 DO ; END_WHILE;', 'endless-loop'],
    ['in a loop whose counter wraps', 'WHILE x <> 1 DO x := x + 2; END_WHILE;', 'endless-loop'],
  ])('%s', async (_rule, code, fault) => {
    const { end, trace } = replay(await programFrom(`VAR x : INT; END_VAR ${code}`), { steps: [step({}, 3)] })
    expect([end, trace.length, trace[0].$stop]).toEqual(['stopped', 1, fault])
  })

  test.each([[5n], [1000n], [true]])('when a witness gives an input the impossible value %s', async (value) => {
    const query = await queryFrom('VAR_INPUT x : SINT(0..1); END_VAR ;', 'always x <= 1')
    expect(replay(query, { steps: [step({ x: value })] }).end).toBe('blocked')
  })
})

test.each([
  ['ends', 'i < 200000', 'completed'],
  ['never ends', 'i >= 0', 'stopped'],
])('a long loop that writes into a large array and %s is told from the other kind', async (_, condition, end) => {
  const program = await programFrom(`VAR a : ARRAY[0..99999] OF BYTE; i : DINT; END_VAR
    WHILE ${condition} DO a[99999] := 1; i := (i + 1) MOD 200001; END_WHILE;`)
  expect(replay(program, { steps: [step()] }, { trace: false }).end).toBe(end)
})

test('a long trace leaves out the wait, and still replays', async () => {
  const query = await queryFrom('VAR_INPUT a : BOOL; END_VAR VAR t : TON; END_VAR t(IN := a, PT := T#5m);', 'never t.Q')
  const first = replay(query, { steps: [step({ a: false }, 2), step({ a: true }, 30_001)] })
  expect(first).toMatchObject({ end: 'violation', cycles: 30_003 })
  expect(first.trace.length).toBeLessThan(10)
  expect(first.trace.at(-1)).toMatchObject({ $cycle: 30_003, 't.ET': 300_000, 't.Q': true })
  expect(replay(query, witnessOf(query.program, first.trace)).trace).toEqual(first.trace)
})

test('a trace keeps the sampled value of an input that the cycle overwrote', async () => {
  const program = await programFrom('VAR_IN_OUT x : INT; END_VAR VAR y : INT; END_VAR y := x; x := 0;')
  const { trace } = replay(program, { steps: [step({ x: 7n })] })
  expect(trace[0]).toMatchObject({ x: 0, y: 7, $choices: { inputs: { x: 7 } } })
  expect(replay(program, witnessOf(program, trace)).trace).toEqual(trace)
})

test('any trace replays to itself after JSON', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const program = await programOf(randomProgram(seed, { floats: true }))
    const { trace } = replay(program, randomWitness(program, seed, 6))
    expect(replay(program, witnessOf(program, JSON.parse(JSON.stringify(trace)))).trace).toEqual(trace)
  }
})
