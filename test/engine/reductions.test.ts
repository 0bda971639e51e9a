import { setTimeout } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { coneOfInfluence } from '../../src-main/circuit/cone.ts'
import { CircuitSimulator } from '../../src-main/circuit/evaluate.ts'
import { withAges } from '../../src-main/circuit/reduce/ages.ts'
import { withUnboundedIntegers } from '../../src-main/circuit/reduce/unbounded-integers.ts'
import { inFirstCycle } from '../../src-main/engine/algorithms/simulation/program-walker.ts'
import { Limits } from '../../src-main/engine/core/budget.ts'
import { finishWaiting } from '../../src-main/engine/core/resumable.ts'
import { weightsFor } from '../../src-main/engine/core/seats.ts'
import { decide } from '../../src-main/engine/portfolio/decide.ts'
import { ENTRANTS, everyAlgorithm, racing } from '../../src-main/engine/portfolio/line-ups.ts'
import { refinementOf } from '../../src-main/engine/portfolio/refinement.ts'
import { Threads, threadsFor } from '../../src-main/engine/portfolio/threads.ts'
import { certificateOf } from '../../src-main/engine/core/certificate.ts'
import { witnessOf } from '../../src-main/engine/core/run.ts'
import { replay } from '../../src-main/program/replay.ts'
import { wrap } from '../../src-main/program/types.ts'
import { prepareTask } from '../../src-main/properties/prepare.ts'
import { seeded } from '../support/random.ts'
import { certifies, cyclesTo, queryOf, solve } from './programs.ts'

const main = (inputs, variables, body) =>
  `PROGRAM Main VAR_INPUT ${inputs} END_VAR VAR ${variables} END_VAR ${body} END_PROGRAM`

async function race(query, lineUpOf) {
  const circuit = buildCircuit(query, { unroll: 8 })
  const confirms = (run) => replay(query, witnessOf(circuit, run), { trace: false }).end === 'violation'
  const plan = (cone) => racing(() => lineUpOf(cone))(cone)
  return finishWaiting(decide(circuit, plan, new Limits({ timeoutSeconds: 20, certify: true }), confirms))
}

const refining = (cone) => [{ name: 'refinement', algorithm: refinementOf(cone, racing(everyAlgorithm)) }]

describe('refinement', () => {
  const filter = Array.from({ length: 12 }, () => 'level := level * gain + x / (gain + 2.0);').join(' ')
  const text = main(
    'x, gain : LREAL; start, stop : BOOL;',
    'level : LREAL; running, pump : BOOL;',
    `${filter} running := (running OR start) AND NOT stop; pump := running AND level < 80.0;`,
  )

  test('proves an interlock without the arithmetic beside it, and the whole circuit accepts the proof', async () => {
    const query = await queryOf(text, 'always stop -> NOT pump')
    const { kind, invariant } = await race(query, refining)
    expect(kind).toBe('safe')
    expect(certifies(query, certificateOf(invariant.node, invariant.depth, 8))).toBe(true)
  })

  test('makes the one operator exact that a violation needs', async () => {
    const sum = text.replace('END_PROGRAM', 'IF x + 1.0 = 3.5 THEN pump := TRUE; END_IF; END_PROGRAM')
    const query = await queryOf(sum, 'always stop -> NOT pump')
    const { kind, run } = await race(query, refining)
    expect(kind).toBe('violation')
    expect([...run.frames.at(-1)].find(([{ name }]) => name === 'x')[1]).toBeCloseTo(2.5)
  })
})

test('aimed simulation passes six locks that each open for one number in 65,536', async () => {
  const locks = [1, 2, 3, 4, 5, 6].map(
    (at) => `${at - 1}: IF code * 7 + step = ${1000 * at} THEN step := ${at}; END_IF;`,
  )
  const query = await queryOf(
    main('code : INT;', 'step : INT;', `CASE step OF ${locks.join(' ')} END_CASE;`),
    'never step = 6',
  )
  expect((await race(query, () => [ENTRANTS.aimed])).kind).toBe('violation')
})

function randomFrames(circuit, seed, count) {
  const { int, pick } = seeded(seed)
  const valueOf = ({ type }, domain) => {
    if (type.kind === 'bool') return int(0, 3) > 0
    return domain?.low ?? wrap(BigInt(pick([int(0, 12), int(-128, 127), 127, -128])), type)
  }
  return Array.from(
    { length: count },
    () => new Map(circuit.inputs.map(({ node, domain }) => [node, valueOf(node, domain)])),
  )
}

test('with unbounded integers, sums wrap as they do on the machine', async () => {
  const text = main(
    'x : SINT; u : USINT; go : BOOL;',
    'a, b : SINT; c : USINT; w : INT;',
    `IF go THEN a := a + b + x - 100; ELSE a := -a * 3; END_IF; b := b - a / 7 + a MOD 5;
     c := c * 40 + u - SINT_TO_USINT(a); w := SINT_TO_INT(a + b) + USINT_TO_INT(c);`,
  )
  const circuit = coneOfInfluence(buildCircuit(await queryOf(text, 'always w < 200 OR go')))
  const { circuit: unbounded, originals } = withUnboundedIntegers(circuit)
  const [machine, whole] = [circuit, unbounded].map((each) => new CircuitSimulator(each))
  const violations = randomFrames(circuit, 1, 300).map((frame) => {
    const inputs = unbounded.inputs.map(({ node }) => [node, frame.get(originals.get(node) ?? node)] as const)
    const [expected, found] = [machine.step(frame), whole.step(new Map(inputs))]
    expect(unbounded.latches.map(({ next }) => found.valueOf(next))).toEqual(
      circuit.latches.map(({ next }) => expected.valueOf(next)),
    )
    expect(found.bad).toBe(expected.bad)
    return expected.bad
  })
  expect(violations).toContain(true)
})

test('ages give the same run as stamps, also when the clock wraps', async () => {
  const text = main(
    'go : BOOL;',
    'start, spent : TIME; running : BOOL;',
    'IF go AND NOT running THEN start := TIME(); END_IF; running := go; spent := TIME() - start;',
  )
  const query = await queryOf(text, 'always spent < T#30ms', { settings: { dialect: 'codesys' } })
  const circuit = coneOfInfluence(buildCircuit(query))
  const { circuit: aged } = withAges(circuit)
  expect(aged.latches.map(({ node }) => node.name)).not.toContain('$clock')
  const clock = circuit.latches.find(({ node }) => node.name === '$clock').node
  const start = aged.inputs.find(({ node }) => node.name.endsWith('.start')).node
  for (const now of [0n, 2n ** 31n - 45n, -45n]) {
    const [stamps, ages] = [new CircuitSimulator(circuit, new Map([[clock, now]])), new CircuitSimulator(aged)]
    const frames = randomFrames(circuit, 2, 40)
    const expected = frames.map((frame) => stamps.step(frame).bad)
    expect(frames.map((frame) => ages.step(new Map([...frame, [start, wrap(now, start.type)]])).bad)).toEqual(expected)
    expect(new Set(expected).size).toBe(2)
  }
})

test('a value that the first step of a dataflow model does not read is fixed, and one that it reads is not', async () => {
  const taskOf = (body) => ({
    sources: [
      { path: 'm.lus', text: `node top(i : bool) returns (OK : bool); var x : bool; let ${body} --%PROPERTY OK; tel` },
    ],
    settings: {},
    property: 'always OK',
    assumptions: [],
  })
  const unread = await prepareTask(taskOf('x = true -> pre x; OK = x;'))
  const proof = await solve('builtin', unread, { certify: true })
  expect(certifies(unread, proof.certificate)).toBe(true)
  const read = await prepareTask(taskOf('x = i; OK = not (pre x) -> true;'))
  expect(cyclesTo(read, await solve('builtin', read))).toBe(1)
})

test('seats divide the algorithms evenly, and each algorithm has one', () => {
  const seats = [0, 1].map((index) => weightsFor([8, 1, 9, 2], index, 2).map((weight) => weight === 1))
  expect(seats).toEqual([
    [false, true, true, false],
    [true, false, false, true],
  ])
})

test('with two cores the verdicts are the same, and a violation replays', async () => {
  // Factoring takes long enough for a second thread to start. 1,000,003 is prime.
  const text = main('a, b : UINT;', 'p : UDINT;', 'p := UINT_TO_UDINT(a) * UINT_TO_UDINT(b);')
  const composite = await queryOf(text, `never p = ${65_521 * 60_013}`)
  expect(cyclesTo(composite, await solve('builtin', composite, { cores: 2 }))).toBe(1)
  expect((await solve('builtin', await queryOf(text, 'never p = 1000003'), { cores: 2 })).kind).toBe('safe')
})

test('a limit on memory caps the threads', () => {
  const counts = [100, 499, 500, 4000, undefined].map((memoryMb) =>
    threadsFor({ timeoutSeconds: 1, cores: 4, memoryMb }),
  )
  expect(counts).toEqual([1, 1, 2, 4, 4])
})

describe('a formula with nearly as many operators in a row as it may have', () => {
  const text = main('a : BOOL;', 'n : INT;', 'IF a THEN n := n + 1; END_IF;')
  const never = `never ${Array.from({ length: 1990 }, (_, at) => `n = ${at + 1}`).join(' OR ')}`

  test('is replayed and simulated', async () => {
    const query = await queryOf(text, never)
    expect(cyclesTo(query, await solve('builtin', query))).toBe(1)
    expect(inFirstCycle(await queryOf(text, never.replace('never', 'reachable n = 0 OR')))?.kind).toBe('violation')
  })

  test('is too deep to give to a thread, so the first seat goes on alone', async () => {
    const threads = new Threads(await queryOf(text, never), { timeoutSeconds: 50 }, 2)
    onTestFinished(() => threads.stop())
    await setTimeout(150)
    expect([threads.poll(), threads.count()]).toEqual([undefined, 1])
  })
})

test('a further thread answers by itself, and never with what it found for the run before', async () => {
  const start = async (property) => {
    const query = await queryOf(main('a : BOOL;', 'q : BOOL;', 'q := a;'), property)
    const threads = new Threads(query, { timeoutSeconds: 50 }, 2)
    onTestFinished(() => threads.stop())
    return threads
  }
  const answerOf = async (threads) => {
    await expect.poll(() => threads.poll(), { timeout: 50_000 }).toBeDefined()
    threads.stop()
    return threads.answer.kind
  }
  expect(await answerOf(await start('never q'))).toBe('violation')
  // This run ends without having read its thread's proof.
  const unread = await start('always q = a')
  await setTimeout(150)
  unread.poll()
  await setTimeout(150)
  unread.stop()
  expect(await answerOf(await start('never q'))).toBe('violation')
})
