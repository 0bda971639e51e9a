import { Model } from '../../circuit/reduce/model.ts'
import { explore } from '../algorithms/simulation.ts'
import { reachableRanges } from '../invariants/houdini.ts'
import { Pdr } from '../pdr/pdr.ts'
import { gaveUp, type Outcome, type Problem } from '../problem.ts'
import type { Resumable } from '../resumable.ts'
import { Explorer } from '../simulation/explorer.ts'
import { congruencesOf } from './congruence.ts'
import { bitsToCrossRanges, leapingCircuit } from '../../circuit/reduce/leap.ts'
import { Zones } from './zones.ts'

// These algorithms are for problems that have counters.

const SHALLOW_WORK_PER_GATE = 50

/** PDR on zones, where a frame may leap. It is exact, and learns how timers relate. */
function* zonePdr(problem: Problem): Resumable<Outcome> {
  const { circuit, liveLatches, counters, shapes, facts } = problem
  const congruences = yield* congruencesOf(problem.model, counters)
  const ranges = yield* reachableRanges(problem, counters)
  const { circuit: leaping, advances } = leapingCircuit(
    circuit,
    liveLatches,
    counters,
    bitsToCrossRanges(counters, ranges),
  )
  const model = new Model(leaping, shapes, { ranges })
  yield
  return yield* new Pdr(model, facts, new Zones(model, counters, { congruences, advances, ranges })).solve()
}

/** PDR with timers and counters abstracted to their thresholds; if that is too coarse, on zones. */
export function* timedPdr(problem: Problem): Resumable<Outcome> {
  const { model, counters, facts } = problem
  const abstract = yield* new Pdr(model, facts, new Zones(model, counters)).solve()
  return abstract.kind === 'proof' ? abstract : yield* zonePdr(problem)
}

function* leapWithin({ boundedLeaping }: Problem, work: number): Resumable<Outcome> {
  const outcome = (yield* boundedLeaping.until(Infinity, work)) ?? gaveUp('no early violation')
  // The fewest frames need not be the fewest cycles.
  return outcome.kind === 'violation' ? { ...outcome, shortest: false } : outcome
}

export function* leapingBmc(problem: Problem): Resumable<Outcome> {
  const outcome = yield* leapWithin(problem, Infinity)
  return outcome.kind === 'violation' ? outcome : gaveUp('no memory to unroll further')
}

/** Most deep violations are a few waits. */
export function* shallowLeapingBmc(problem: Problem): Resumable<Outcome> {
  return yield* leapWithin(problem, SHALLOW_WORK_PER_GATE * problem.leaping.aig.size)
}

/** The cheapest way to a violation behind timers: set the inputs, and wait. */
export function* holdingSimulation({ leaping }: Problem): Resumable<Outcome> {
  const run = yield* new Explorer(leaping).hold()
  return run ? { kind: 'violation', model: leaping, run } : gaveUp('no violation with the inputs held')
}

export function* leapingSimulation(problem: Problem): Resumable<Outcome> {
  return yield* explore(problem.leaping)
}
