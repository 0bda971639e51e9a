import { describe, expect, test } from 'vitest'
import { runTool } from '../../src-main/verifiers/run-tool.ts'
import { lacks } from '../support/needs.ts'
import { compareTools, randomTask } from './agreement.ts'

const source = (body) => `PROGRAM P
VAR_INPUT Run : BOOL; END_VAR
VAR_OUTPUT Lamp : BOOL; END_VAR
VAR Delay : TON; n : USINT; END_VAR
${body}
END_PROGRAM`
const lampAfter = (preset) => `Delay(IN := Run, PT := ${preset}); Lamp := Delay.Q;`

function run(body, property, tool = 'abc-timed') {
  const task = { sources: [{ path: 'p.st', text: source(body) }], property, assumptions: [], settings: {} }
  return runTool({ task, tool, timeoutSeconds: 20 })
}

describe.skipIf(lacks('berkeley-abc'))('abc-timed', () => {
  test('proves with free timers what does not depend on the preset', async () => {
    expect(await run(lampAfter('T#1h'), 'always Lamp -> Run')).toMatchObject({
      verdict: 'true',
      method: 'pdr with free timers',
    })
  })

  test('leaps to a violation behind five minutes, with a trace that replays', async () => {
    const outcome = await run(lampAfter('T#5m'), 'never Lamp')
    expect(outcome).toMatchObject({ verdict: 'false', method: 'leaping bmc', spurious: false })
    expect(outcome.cycles).toBeGreaterThan(30_000)
  })

  test('a violation that only free timers allow is no verdict', async () => {
    const body = 'IF Run AND n < 5 THEN n := n + 1; END_IF;'
    expect((await run(body, 'always n <= 5')).verdict).toBe('true')
    expect(await run(body, 'always n <= 4')).toMatchObject({ verdict: 'false', spurious: false })
  })

  test('a deadline is decided to the cycle', async () => {
    const within = async (deadline) =>
      (await run(lampAfter('T#100ms'), `whenever Run then (Lamp OR NOT Run) within ${deadline}`)).verdict
    expect([await within('T#90ms'), await within('T#100ms')]).toEqual(['false', 'true'])
  })

  test('agrees with the built-in engine on random programs', async () => {
    let decided = 0
    for (let seed = 0; seed < 20; seed++) {
      const { faults, decidedBy } = await compareTools(await randomTask(seed), ['builtin', 'abc-timed'], 3)
      expect(faults).toEqual([])
      if (decidedBy.length === 2) decided++
    }
    expect(decided).toBeGreaterThan(10)
  })
})

test.skipIf(lacks('berkeley-abc'))('abc-bmc proves a circuit whose states it has exhausted', async () => {
  const body = 'Lamp := Run AND NOT Lamp; IF Lamp THEN n := 1; ELSE n := 0; END_IF;'
  expect((await run(body, 'always Lamp -> n = 1', 'abc-bmc')).verdict).toBe('true')
})
