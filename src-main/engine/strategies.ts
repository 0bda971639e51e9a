import { backward } from './algorithms/backward.ts'
import { bmc, shallowBmc } from './algorithms/bmc.ts'
import { controlPdr, untimedPdr } from './algorithms/data-abstraction.ts'
import { induction } from './algorithms/induction.ts'
import { guidedSimulation, randomSimulation } from './algorithms/simulation.ts'
import { COMPONENT_STRATEGIES, withComponentSearches } from './components/strategies.ts'
import { entrant, type Entrant, type Strategy } from './entrant.ts'
import { explicitSearch } from './explicit/search.ts'
import { pdr } from './pdr/pdr.ts'
import type { Outcome, Problem } from './problem.ts'
import type { Resumable } from './resumable.ts'
import { holdingSimulation, leapingBmc, leapingSimulation, shallowLeapingBmc, timedPdr } from './time/algorithms.ts'
import { hasLongWaits } from '../circuit/reduce/leap.ts'
import { BOUNDED_CYCLES, type ToolId } from './tools.ts'

const SMALL_MODEL_GATES = 1000
const FEW_INPUTS = 8

function* boundedOnly(problem: Problem): Resumable<Outcome> {
  return (yield* problem.bounded.until(BOUNDED_CYCLES)) ?? { kind: 'bounded', bound: BOUNDED_CYCLES }
}

/** Cheap methods start first. Where timers are long, those that go cycle by cycle get less of the time. */
function portfolio({ model, counters }: Problem): Entrant[] {
  const stepwise = hasLongWaits(counters) ? 0.5 : 1
  const provers =
    counters.length === 0
      ? [entrant('pdr', pdr, 4)]
      : [
          entrant('pdr without timers', untimedPdr, 8, 1.5),
          entrant('timed pdr', timedPdr, 5, 3),
          entrant('pdr', pdr, stepwise, 4),
          entrant('leaping simulation', holdingSimulation, 2, 6 * stepwise),
          entrant('leaping simulation', leapingSimulation, 0.4, 6 * stepwise),
          entrant('leaping bmc', shallowLeapingBmc, 8, 4 * stepwise),
          entrant('leaping bmc', leapingBmc, 0.8 / stepwise, 6 * stepwise),
        ]
  // Few inputs and no counters mostly mean few states.
  const isSmall = counters.length === 0 && model.inputs.length <= FEW_INPUTS
  // Setting an algorithm up takes time in proportion to the model.
  const scale = Math.max(1, model.aig.size / SMALL_MODEL_GATES)
  return [
    entrant('simulation', guidedSimulation, 0.4),
    entrant('bmc', shallowBmc, 6),
    ...provers,
    entrant('pdr without arithmetic', controlPdr, 3, 1),
    entrant('bmc', bmc, 0.7 * stepwise, 1),
    entrant('k-induction', induction, stepwise, 1),
    entrant('explicit search', explicitSearch, isSmall ? 2 : 0.7, isSmall ? 0 : 2),
    entrant('backward reachability', backward, 0.1, 100),
  ].map((each) => ({ ...each, delayMs: each.delayMs * scale }))
}

/** The algorithms that each tool races. */
export const STRATEGIES: Record<Exclude<ToolId, 'builtin-smt'>, Strategy> = {
  builtin: (problem) => withComponentSearches(problem, portfolio(problem)),
  ...COMPONENT_STRATEGIES,
  'builtin-bounded': () => [entrant('bmc', boundedOnly)],
  'builtin-simulation': () => [entrant('simulation', randomSimulation)],
  'builtin-guided': ({ counters }) => [
    entrant('simulation', guidedSimulation),
    ...(counters.length > 0 ? [entrant('leaping simulation', leapingSimulation)] : []),
  ],
  'builtin-explicit': () => [entrant('explicit search', explicitSearch)],
  'builtin-bmc': () => [entrant('bmc', bmc)],
  'builtin-kind': () => [entrant('bmc', bmc), entrant('k-induction', induction)],
  'builtin-pdr': () => [entrant('pdr', pdr)],
  'builtin-backward': () => [entrant('backward reachability', backward)],
  'builtin-timed': ({ counters }) =>
    counters.length > 0
      ? [entrant('timed pdr', timedPdr, 2), entrant('leaping bmc', leapingBmc)]
      : [entrant('pdr', pdr)],
}
