/** What each built-in tool races, and on which solver. */
import type { Circuit } from '../../circuit/circuit.ts'
import { isCostly, nodesOf } from '../../circuit/cone.ts'
import { gatesOfAll } from '../../circuit/gates.ts'
import type { Node } from '../../circuit/node.ts'
import { isFinite } from '../../program/types.ts'
import { boundedBmc } from '../algorithms/bmc.ts'
import { temporalInduction, type Techniques } from '../algorithms/macro-steps/temporal-induction.ts'
import { shortWordSimulation } from '../algorithms/simulation/word-walker.ts'
import type { Outcome } from '../core/algorithm.ts'
import { MB_WITH_Z3 } from '../core/budget.ts'
import type { Problem } from '../core/problem.ts'
import { awaited, type Resumable } from '../core/resumable.ts'
import { onBits } from '../solvers/sat/backends.ts'
import { onAges } from './ages.ts'
import type { Entrant, Heat, LineUp, Plan } from './decide.ts'
import { BOUNDED_CYCLES, type SearchId } from './descriptions.ts'
import { invariantBehind } from './invariant.ts'
import { ENTRANTS, everyAlgorithm, heatOnBits, racing } from './line-ups.ts'
import { refinementOf } from './refinement.ts'

/** Of the time, where the arithmetic is costly in gates. Z3 gets the rest, as it seldom decides what bits do not. */
const PART_FOR_BITS = 0.8

/** Most tasks never need this code, so it is loaded when one does. */
function* onWords(cone: Circuit): Resumable<Heat> {
  return (yield* awaited(import('./words.ts'))).heatOnWords(cone)
}

/** All chosen by hand. With fewer gates, bits cost less than any abstraction saves. */
const MANY_GATES = 20_000
/** With more, the race on all of the bits would not even start in a minute. */
const MOST_GATES = 20_000_000
/** Refinement first runs alone, for about as long as it would take to set up the race on all of the bits. */
const SECONDS_FOR_EACH_GATE = 4e-6
const PART_FOR_REFINEMENT = 0.3
const REFINEMENT_SHARE = 4
const AGES_SHARE = 30
const ON_VALUES: Entrant = { name: 'simulation', algorithm: shortWordSimulation, share: 4 }
/** Z3 is slow to start, and slow on a large circuit. */
const MOST_LINEAR_NODES = 3000
const WITH_SUMS = { share: 20, delayMs: 15 }
const WITH_COUNTERS = { share: 3, delayMs: 60 }

function* linear(problem: Problem): Resumable<Outcome> {
  return yield* (yield* awaited(import('./linear.ts'))).linearArithmetic(problem)
}

/** Counters have algorithms of their own, so it gets most of the time only if variables are added to each other. */
function onSums(nodes: Node[]): Entrant[] {
  const isSum = (node: Node): boolean =>
    node.kind === 'apply' && node.type.kind === 'int' && (node.operator === 'add' || node.operator === 'sub')
  const sums = nodes.length <= MOST_LINEAR_NODES ? nodes.filter(isSum) : []
  const isVariable = ({ kind }: Node): boolean => kind !== 'constant'
  const timing = sums.some(({ operands }) => operands.every(isVariable)) ? WITH_SUMS : WITH_COUNTERS
  return sums.length > 0 ? [{ name: 'linear arithmetic', algorithm: linear, ...timing }] : []
}

const onMachineNumbers: LineUp = (problem) => [
  ...everyAlgorithm(problem),
  ...(problem.circuit.actions || problem.limits.memoryMb < MB_WITH_Z3 ? [] : onSums(nodesOf(problem.circuit))),
]

function* shared(heat: Resumable<Heat>): Resumable<Heat> {
  return { ...(yield* heat), isShared: true }
}

function* alone(
  circuit: Circuit,
  entrants: Entrant[],
  mostSeconds: number,
  partOfTime = PART_FOR_REFINEMENT,
): Resumable<Heat> {
  yield
  const lineUp = (): Entrant[] => entrants
  return {
    circuit,
    lineUp,
    backend: onBits,
    invariantOf: invariantBehind,
    partOfTime,
    mostSeconds,
    isForFirstSeat: partOfTime < 1,
  }
}

/** Its violation is taken as it is, since to look for a shorter one would need all of the bits. */
const withoutBits = (entrant: Entrant): Entrant => ({
  ...entrant,
  *algorithm(problem, peers) {
    const outcome = yield* entrant.algorithm(problem, peers)
    return outcome.kind === 'violation' ? { ...outcome, isShortened: true } : outcome
  },
})

/** Bits for machine numbers, Z3 for unbounded ones, and both in turn for costly arithmetic. */
const builtin: Plan = (cone) => {
  const nodes = nodesOf(cone)
  if (!nodes.every(({ type }) => isFinite(type))) return [shared(onWords(cone))]
  const gates = gatesOfAll(nodes)
  const refinement: Entrant[] =
    gates >= MANY_GATES && !cone.actions
      ? [{ name: 'refinement', algorithm: refinementOf(cone, racing(everyAlgorithm)), share: REFINEMENT_SHARE }]
      : []
  const hasCostly = nodes.some(isCostly)
  const onValues = hasCostly && !cone.actions ? [ON_VALUES] : []
  if (gates > MOST_GATES && refinement.length > 0)
    return [alone(cone, [...onValues.map(withoutBits), ...refinement], Infinity, 1)]
  const ages = onAges(cone, racing(onMachineNumbers)).map((entrant) => ({ ...entrant, share: AGES_SHARE }))
  const lineUp: LineUp = (problem) => [...onMachineNumbers(problem), ...onValues, ...refinement, ...ages]
  return [
    ...refinement.map((entrant) => alone(cone, [...onValues.map(withoutBits), entrant], gates * SECONDS_FOR_EACH_GATE)),
    ...(hasCostly ? [heatOnBits(cone, lineUp, PART_FOR_BITS), onWords(cone)] : [heatOnBits(cone, lineUp)]).map(shared),
  ]
}

const only = (...entrants: Entrant[]): Plan => racing(() => entrants)

function vcs(techniques: Techniques): Plan {
  const name = techniques.macroSteps ? 'macro-step induction' : 'temporal induction'
  return only({ name, algorithm: (problem) => temporalInduction(problem, techniques) })
}

export const PLANS: Record<SearchId, Plan> = {
  builtin,
  'builtin-smt': (cone) => [onWords(cone)],
  'builtin-bounded': only({ name: 'bmc', algorithm: boundedBmc(onBits, BOUNDED_CYCLES) }),
  'builtin-simulation': only(ENTRANTS.testBench),
  'builtin-guided': racing(({ counters }) => [
    ENTRANTS.simulation,
    ...(counters.length > 0 ? [ENTRANTS.leapingSimulation] : []),
  ]),
  'builtin-explicit': only(ENTRANTS.explicit),
  'builtin-bmc': only(ENTRANTS.bmc),
  'builtin-kind': only(ENTRANTS.bmc, ENTRANTS.induction),
  'builtin-pdr': only(ENTRANTS.pdr),
  'builtin-backward': only(ENTRANTS.backward),
  'builtin-timed': racing(({ counters }) =>
    counters.length > 0 ? [{ ...ENTRANTS.timedPdr, share: 2 }, ENTRANTS.leapingBmc] : [ENTRANTS.pdr],
  ),
  'builtin-std': vcs({}),
  'builtin-mco': vcs({ macroSteps: true }),
  'builtin-mco-plus': vcs({ macroSteps: true, incremental: true }),
  'builtin-mco-plus-plus': vcs({ macroSteps: true, incremental: true, transitionsFirst: true }),
  'builtin-std-incremental': vcs({ incremental: true }),
  'builtin-std-transitions': vcs({ transitionsFirst: true }),
}
