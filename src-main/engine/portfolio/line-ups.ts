/**
 * Which algorithms race on bits, and with what part of the time. The shares, delays and quick tries of `builtin` were
 * tuned on the 380 tasks of the engine benchmark, and those for actions on the BIP and CSP# benchmarks. Only their
 * proportions matter, and no verdict depends on them.
 */
import type { Circuit } from '../../circuit/circuit.ts'
import { withoutDeadEnds } from '../../circuit/reduce/dead-ends.ts'
import { narrowInputs } from '../../circuit/reduce/input-ranges.ts'
import { hasLongWaits } from '../../circuit/reduce/leap.ts'
import { withUnreadStartsFixed } from '../../circuit/reduce/unread-starts.ts'
import { backward } from '../algorithms/backward.ts'
import { bmc, type QuickTry } from '../algorithms/bmc.ts'
import { actionSpace } from '../algorithms/explicit/action-space.ts'
import { bitSpace } from '../algorithms/explicit/bit-space.ts'
import { explicitSearch } from '../algorithms/explicit/search.ts'
import { kInduction } from '../algorithms/induction.ts'
import { guessOnBits } from '../algorithms/invariants/ladders.ts'
import { recall } from '../algorithms/invariants/recall.ts'
import { onMacroSteps } from '../algorithms/macro-steps/machine.ts'
import { controlPdr, untimedPdr } from '../algorithms/pdr/abstraction.ts'
import { pdr } from '../algorithms/pdr/pdr.ts'
import { timedPdr } from '../algorithms/pdr/timed.ts'
import { actionWalk } from '../algorithms/simulation/action-walker.ts'
import {
  aimedSimulation,
  guidedSimulation,
  holdingSimulation,
  leapingSimulation,
  testBench,
  waitingSimulation,
} from '../algorithms/simulation/bit-walker.ts'
import { symbolicSearch } from '../algorithms/symbolic-search.ts'
import type { Problem } from '../core/problem.ts'
import type { Resumable } from '../core/resumable.ts'
import { onBits, onLeaps } from '../solvers/sat/backends.ts'
import type { Entrant, Heat, LineUp, Plan } from './decide.ts'
import { invariantBehind } from './invariant.ts'

/** Most violations are a few cycles deep, where unrolling costs little, and most deep ones are a few waits. */
const SHALLOW: QuickTry = { frames: 8, workPerGate: 40 }
const FEW_WAITS: QuickTry = { frames: Infinity, workPerGate: 50 }
/** Delays are for a model of this size. Setting an algorithm up takes time in proportion to the model. */
const SMALL_MODEL_GATES = 1000
/** So few inputs, and no counters, mostly mean few states. */
const FEW_INPUTS = 8
/** Where timers are long, what goes cycle by cycle gets this part of its share, and what leaps starts sooner. */
const STEPWISE_PART = 0.5
/** The general algorithms see the choice of an action as just another input, so they get less of the time. */
const GENERAL_PART = 0.4
const GENERAL_DELAY_MS = 30

/** The look for dead ends takes the product of the two. */
const MOST_LATCHES_FOR_DEAD_ENDS = 40
const MOST_NODES_FOR_DEAD_ENDS = 2000

export const ENTRANTS = {
  simulation: { name: 'simulation', algorithm: guidedSimulation },
  testBench: { name: 'simulation', algorithm: testBench },
  holding: { name: 'leaping simulation', algorithm: holdingSimulation },
  leapingSimulation: { name: 'leaping simulation', algorithm: leapingSimulation },
  aimed: { name: 'aimed simulation', algorithm: aimedSimulation },
  waiting: { name: 'simulation', algorithm: waitingSimulation },
  bmc: { name: 'bmc', algorithm: bmc(onBits, SHALLOW) },
  leapingBmc: { name: 'leaping bmc', algorithm: bmc(onLeaps, FEW_WAITS) },
  induction: { name: 'k-induction', algorithm: kInduction(onBits, guessOnBits) },
  recall: { name: 'earlier invariants', algorithm: recall },
  pdr: { name: 'pdr', algorithm: pdr },
  timedPdr: { name: 'timed pdr', algorithm: timedPdr },
  untimedPdr: { name: 'pdr without timers', algorithm: untimedPdr },
  controlPdr: { name: 'pdr without arithmetic', algorithm: controlPdr },
  explicit: { name: 'explicit search', algorithm: explicitSearch(bitSpace) },
  backward: { name: 'backward reachability', algorithm: backward },
  macroSteps: { name: 'macro steps', algorithm: bmc(onMacroSteps) },
  actionSearch: { name: 'action search', algorithm: explicitSearch(actionSpace) },
  actionWalk: { name: 'random walk', algorithm: actionWalk },
  diagrams: { name: 'decision diagrams', algorithm: symbolicSearch },
} satisfies Record<string, Entrant>

type Timing = Required<Pick<Entrant, 'share' | 'delayMs'>> & Pick<Entrant, 'firstShare'>
type Timings = Partial<Record<keyof typeof ENTRANTS, Timing>>

function entrantsOf(timings: Timings): (Entrant & Timing)[] {
  return Object.entries(timings).map(([key, timing]) => ({ ...ENTRANTS[key as keyof Timings], ...timing }))
}

/** Cheap methods start first. */
function general({ model, counters, limits }: Problem): (Entrant & Timing)[] {
  const stepwise = hasLongWaits(counters) ? STEPWISE_PART : 1
  const isSmall = counters.length === 0 && model.inputs.length <= FEW_INPUTS
  const timed: Timings = {
    untimedPdr: { share: 8, delayMs: 1.5 },
    timedPdr: { share: 9, delayMs: 3 },
    pdr: { share: stepwise, delayMs: 4 },
    holding: { share: 2, delayMs: 6 * stepwise },
    leapingSimulation: { share: 0.4, delayMs: 6 * stepwise },
    leapingBmc: { firstShare: 8, share: 0.8 / stepwise, delayMs: 4 * stepwise },
  }
  const scale = Math.max(1, model.aig.size / SMALL_MODEL_GATES)
  return entrantsOf({
    simulation: { share: 0.4, delayMs: 0 },
    bmc: { firstShare: 6, share: 0.7 * stepwise, delayMs: 0 },
    ...(counters.length > 0 ? timed : { pdr: { share: 4, delayMs: 0 } }),
    ...(stepwise < 1 && counters.length > 1 && { waiting: { share: 8, delayMs: 12 } }),
    ...(limits.budget.learnt?.size && { recall: { share: 10, delayMs: 1 } }),
    aimed: { share: 5, delayMs: 2 },
    controlPdr: { share: 3, delayMs: 1 },
    induction: { share: stepwise, delayMs: 1 },
    explicit: isSmall ? { share: 2, delayMs: 0 } : { share: 0.7, delayMs: 2 },
    backward: { share: 0.1, delayMs: 100 },
  }).map((each) => ({ ...each, delayMs: each.delayMs * scale }))
}

/** What `builtin` races on bits. A model with several actions also gets the searches that know about them. */
export function everyAlgorithm(problem: Problem): Entrant[] {
  if (!problem.circuit.actions) return general(problem)
  const onActions = entrantsOf({
    macroSteps: { share: 3, delayMs: 0 },
    actionSearch: { share: 1.5, delayMs: 5 },
    actionWalk: { share: 0.4, delayMs: 60 },
    diagrams: { share: 1.5, delayMs: 25 },
  })
  const later = general(problem).map(({ share, firstShare = share, delayMs, ...entrant }) => ({
    ...entrant,
    share: share * GENERAL_PART,
    firstShare: firstShare * GENERAL_PART,
    delayMs: delayMs + GENERAL_DELAY_MS,
  }))
  return [...onActions, ...later]
}

export function* heatOnBits(cone: Circuit, lineUp: LineUp, partOfTime?: number): Resumable<Heat> {
  const isSmall =
    cone.latches.length <= MOST_LATCHES_FOR_DEAD_ENDS && cone.netlist.nodes.length <= MOST_NODES_FOR_DEAD_ENDS
  const { circuit: live, dead } =
    isSmall && !cone.actions ? withoutDeadEnds(cone) : { circuit: cone, dead: cone.netlist.false }
  const { circuit, exempt } = withUnreadStartsFixed(live)
  yield
  const leftOut = cone.netlist.or(dead, exempt)
  const invariantOf: Heat['invariantOf'] = (...proved) => {
    const { node, depth } = invariantBehind(...proved)
    return { node: cone.netlist.or(leftOut, node), depth }
  }
  return { circuit: narrowInputs(circuit), lineUp, backend: onBits, invariantOf, leftOut, partOfTime }
}

/** A plan of one race on bits. */
export const racing =
  (lineUp: LineUp): Plan =>
  (cone) => [heatOnBits(cone, lineUp)]
