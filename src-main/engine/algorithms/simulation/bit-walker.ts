/** Simulation on a model's bits, 32 runs at a time. */
import { bitsToCrossThresholds } from '../../../circuit/reduce/leap.ts'
import type { Model } from '../../../circuit/reduce/model.ts'
import { gaveUp, type Outcome } from '../../core/algorithm.ts'
import type { Problem } from '../../core/problem.ts'
import type { Resumable } from '../../core/resumable.ts'
import { ALL_LANES, laneOf, Lanes, lowestLane } from '../../solvers/simulators/lanes.ts'
import { Stimulus } from '../../solvers/simulators/stimulus.ts'
import { Aim } from './aim.ts'
import { Explorer } from './explorer.ts'
import { simulation, type Walker } from './simulate.ts'

/** 8 times 32 lanes are the 256 runs that `builtin-simulation` promises. */
const BENCH_EPISODES = 8
const BENCH_CYCLES = 1000
/** Every episode but one in this many goes on from a state that covered something new. */
const RESTART_ODDS = 5
/** Each tries 32 settings of the inputs. */
const WAITS = 3

function* guidedWalker(model: Model): Resumable<Walker> {
  const explorer = new Explorer(model)
  yield
  return {
    shortest: 16,
    longest: 2 ** 14,
    *walk(length, episode) {
      const run = (yield* explorer.wander(length, episode % RESTART_ODDS !== 0)) ?? (yield* explorer.pump())
      return run && { kind: 'violation', model, run }
    },
  }
}

export const guidedSimulation = simulation(({ model }) => guidedWalker(model))

export const leapingSimulation = simulation(({ leaping }) => guidedWalker(leaping))

/** Guided simulation in which a solver picks the inputs at which chance would take too long. */
export const aimedSimulation = simulation(function* (problem) {
  const model = problem.counters.length > 0 ? problem.leaping : problem.model
  const aim = new Aim(model, problem.circuit)
  const explorer = new Explorer(model, aim.ways)
  yield
  return {
    shortest: 8,
    longest: 64,
    *walk(length) {
      const run = (yield* explorer.wander(length, true)) ?? (yield* explorer.advance(aim))
      return run && { kind: 'violation', model, run }
    },
  }
})

/** Beside a blinker, a leap ends at each change. Plain cycles with the inputs held are then quicker. */
export function* waitingSimulation({ model, counters }: Problem): Resumable<Outcome> {
  const lanes = new Lanes(model)
  const stimulus = new Stimulus(model, lanes)
  const cycles = 2 ** (bitsToCrossThresholds(counters) + 1)
  for (let round = 0; round < WAITS; round++) {
    stimulus.reset()
    const start = lanes.state.slice()
    let alive = ALL_LANES
    for (let cycle = 1; alive !== 0 && cycle <= cycles; cycle++) {
      lanes.evaluate()
      const bad = alive & lanes.get(model.bad)
      if (bad !== 0) {
        const [initial, inputs] = [start, lanes.inputs].map((values) => laneOf(values, lowestLane(bad)))
        return {
          kind: 'violation',
          model,
          run: { initial, frames: new Array<Uint8Array>(cycle).fill(inputs) },
          isShortened: true,
        }
      }
      alive &= lanes.get(model.proceeds)
      lanes.advance(alive)
      if (lanes.isDue) yield
    }
  }
  return gaveUp('no violation in a long wait')
}

/** The cheapest way to a violation behind timers: set the inputs, and wait. */
export function* holdingSimulation(problem: Problem): Resumable<Outcome> {
  // Not in the parameters, which are read before its turn has come.
  const { leaping } = problem
  const run = yield* new Explorer(leaping).hold()
  return run ? { kind: 'violation', model: leaping, run } : gaveUp('no violation with the inputs held')
}

/** A fixed number of random runs from the initial state, as a test bench would make. */
export function* testBench({ model }: Problem): Resumable<Outcome> {
  const explorer = new Explorer(model)
  for (let episode = 0; episode < BENCH_EPISODES; episode++) {
    const run = yield* explorer.wander(BENCH_CYCLES, false)
    if (run) return { kind: 'violation', model, run }
  }
  return { kind: 'bounded', bound: BENCH_CYCLES }
}
