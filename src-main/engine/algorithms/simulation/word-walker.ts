import type { Circuit, Input, Latch } from '../../../circuit/circuit.ts'
import { nodesOf } from '../../../circuit/cone.ts'
import type { Assignment } from '../../../circuit/evaluate.ts'
import type { Node } from '../../../circuit/node.ts'
import { rational } from '../../../program/rational.ts'
import { inRange, rangeOf, sameType, type Value } from '../../../program/types.ts'
import { violationOnWords, type Violation } from '../../core/algorithm.ts'
import { Random } from '../../core/random.ts'
import type { Resumable } from '../../core/resumable.ts'
import { Gates, isHuge } from '../../solvers/simulators/gates.ts'
import { simulation, type Walker } from './simulate.ts'

/** Inputs that the assumptions refuse are drawn again this often. */
const ATTEMPTS_FOR_EACH_STEP = 24
/** Enough states to refute most false guesses before Z3 is asked. */
const MAX_SAMPLES = 400
const SAMPLED_LENGTHS = [8, 8, 32, 8, 8, 32, 256]
const SAMPLED_ROUNDS = 8
const MOST_FRAMES_TO_SHRINK = 2000
/** Longer runs are for simulation on bits, which can leap. */
const SHORT_RUN = 128
/** In percent, chosen by hand for variety: how often a run sets a flag, and how often it changes an input. */
const BIASES = [0, 10, 50, 50, 90, 100]
const RESTLESSNESS = [2, 30, 100, 100]
/** In percent, likewise: a constant of the circuit, a tiny number, any value of a small range, no end of a range. */
const ODDS = { constant: 30, tiny: 70, anywhere: 50, inside: 95 }

/** Seeded random runs of a circuit without whole arrays, with exact numbers. */
class WordWalker extends Random implements Walker {
  readonly shortest = 8
  /** Some of the states that were reached after a step. */
  readonly samples: Assignment[] = []

  private readonly gates: Gates
  private readonly constants: (Node & { kind: 'constant' })[]

  private steps = 0

  constructor(
    private readonly circuit: Circuit,
    readonly longest = 2 ** 17,
  ) {
    super()
    this.gates = new Gates(circuit)
    this.constants = nodesOf(circuit).filter((node) => node.kind === 'constant')
  }

  *walk(length: number): Resumable<Violation | undefined> {
    const { circuit } = this
    const { values } = this.gates
    const { inputs, latches } = circuit
    // Each run has its own habits.
    const biases = inputs.map(() => this.pick(BIASES))
    const restlessness = this.pick(RESTLESSNESS)
    const initial: Assignment = new Map()
    for (const latch of latches) {
      values[latch.node.id] = latch.initial ? values[latch.initial.id] : this.draw(latch, 50)
      if (!latch.initial) initial.set(latch.node, values[latch.node.id])
    }
    const frames: Assignment[] = []
    for (let failures = 0; frames.length < length && failures < ATTEMPTS_FOR_EACH_STEP;) {
      yield
      inputs.forEach((input, index) => {
        if (failures > 0) values[input.node.id] = this.draw(input, this.pick(BIASES.slice(0, 3)))
        else if (frames.length === 0 || this.chance(restlessness))
          values[input.node.id] = this.draw(input, biases[index])
      })
      this.gates.evaluate()
      failures = values[circuit.bad.id] || values[circuit.proceeds.id] ? 0 : failures + 1
      if (failures > 0) continue
      frames.push(new Map(inputs.map(({ node }) => [node, values[node.id]])))
      if (values[circuit.bad.id]) return violationOnWords({ initial, frames: yield* this.shrunk(initial, frames) })
      const state = latches.map(({ next }) => values[next.id])
      if (state.some(isHuge)) break
      latches.forEach(({ node }, index) => (values[node.id] = state[index]))
      // Reservoir sampling.
      const place = this.steps++ < MAX_SAMPLES ? this.samples.length : this.between(0, this.steps)
      if (place < MAX_SAMPLES) this.samples[place] = new Map(latches.map(({ node }, index) => [node, state[index]]))
    }
    return undefined
  }

  /** Without the stretches that the violation does not need, as far as a few replays show. */
  private *shrunk(initial: Assignment, found: Assignment[]): Resumable<Assignment[]> {
    let [frames, work] = [found, 0]
    for (let size = frames.length >> 1; size > 0; size >>= 1) {
      for (let at = 0; at + size < frames.length && (work += frames.length) < MOST_FRAMES_TO_SHRINK;) {
        yield
        const shorter = this.violatingPart(initial, frames.toSpliced(at, size))
        if (shorter) frames = shorter
        else at += size
      }
    }
    return frames
  }

  private violatingPart(initial: Assignment, frames: Assignment[]): Assignment[] | undefined {
    const { latches, bad, proceeds } = this.circuit
    const { values } = this.gates
    let state = latches.map((latch) => (latch.initial ? values[latch.initial.id] : (initial.get(latch.node) as Value)))
    for (const [at, frame] of frames.entries()) {
      latches.forEach(({ node }, index) => (values[node.id] = state[index]))
      for (const [node, value] of frame) values[node.id] = value as Value
      this.gates.evaluate()
      if (values[bad.id]) return frames.slice(0, at + 1)
      state = latches.map(({ next }) => values[next.id])
      if (!values[proceeds.id] || state.some(isHuge)) break
    }
    return undefined
  }

  /** Small numbers, and those at the circuit's own constants. */
  private draw({ node: { type }, domain }: Input | Latch, percentSet: number): Value {
    if (type.kind === 'bool') return this.chance(percentSet)
    const known = this.constants.length > 0 && this.chance(ODDS.constant) ? this.pick(this.constants) : undefined
    const near = known && sameType(known.type, type) ? known.value : undefined
    const small = this.chance(ODDS.tiny) ? this.between(-1, 6) : this.between(-200, 200)
    if (type.kind === 'float') return near ?? small / this.pick([1, 1, 4])
    if (type.kind === 'rational') return near ?? rational(BigInt(small), this.pick([1n, 1n, 4n]))
    const whole = near === undefined ? BigInt(small) : (near as bigint) + BigInt(this.between(-1, 1))
    const range = domain ?? (type.kind === 'int' ? rangeOf(type) : undefined)
    if (!range) return whole
    if (range.high - range.low < 1n << 16n && this.chance(ODDS.anywhere))
      return range.low + BigInt(this.between(0, Number(range.high - range.low)))
    return inRange(whole, range) && this.chance(ODDS.inside) ? whole : this.pick([range.low, range.high])
  }

  private between(low: number, high: number): number {
    return low + this.below(high - low + 1)
  }

  private chance(percent: number): boolean {
    return this.between(0, 99) < percent
  }
}

export const wordSimulation = simulation(function* ({ circuit }) {
  yield
  return new WordWalker(circuit)
})

/** A float operator is one step here, and thousands of gates on bits. */
export const shortWordSimulation = simulation(function* ({ circuit }) {
  yield
  return new WordWalker(circuit, SHORT_RUN)
})

/** Some of the states that are reached after a step. */
export function* sampleStates(
  circuit: Circuit,
  lengths = SAMPLED_LENGTHS,
  rounds = SAMPLED_ROUNDS,
): Resumable<Assignment[]> {
  const walker = new WordWalker(circuit)
  for (let round = 0; round < rounds; round++) for (const length of lengths) yield* walker.walk(length)
  return walker.samples
}
