/** Sums of machine integers are hard on bits, where each carry counts, and easy for Z3's linear arithmetic. */
import type { Circuit } from '../../circuit/circuit.ts'
import type { Assignment } from '../../circuit/evaluate.ts'
import type { Leaf, Node } from '../../circuit/node.ts'
import { withoutStoredSums } from '../../circuit/reduce/stored-sums.ts'
import { overMachineIntegers, withUnboundedIntegers } from '../../circuit/reduce/unbounded-integers.ts'
import { bmc } from '../algorithms/bmc.ts'
import { kInduction } from '../algorithms/induction.ts'
import { guessStoredSums } from '../algorithms/invariants/stored-sums.ts'
import { guessOnWords } from '../algorithms/invariants/templates.ts'
import { spacer } from '../algorithms/spacer.ts'
import { gaveUp, runOnWords, type Outcome } from '../core/algorithm.ts'
import { Limits } from '../core/budget.ts'
import type { Confirms, Problem } from '../core/problem.ts'
import type { Resumable } from '../core/resumable.ts'
import type { Run } from '../core/run.ts'
import { onZ3 } from '../solvers/z3/backend.ts'
import { decide, outcomeOf, type Heat, type Entrant } from './decide.ts'
import { heatOnWords } from './words.ts'

/** The race on bits looks for violations meanwhile. Tuned on Kind 2's FMCAD08/Int32 models. */
const PROVERS: Entrant[] = [
  { name: 'smt k-induction', algorithm: kInduction(onZ3, guessOnWords), share: 4 },
  { name: 'spacer', algorithm: spacer, share: 2, delayMs: 400 },
]

/** A false guess at a stored sum is a violation that the race on bits does not know, and it may lie deep. */
const REFUTER: Entrant = { name: 'smt bmc', algorithm: bmc(onZ3), share: 0.7, delayMs: 50 }
const PART_FOR_STORED_SUMS = 0.6

function* decideUnbounded(
  circuit: Circuit,
  limits: Limits,
  confirms: Confirms,
  entrants = PROVERS,
): Resumable<Outcome> {
  const unbounded = withUnboundedIntegers(circuit)
  if (!unbounded) return gaveUp('the arithmetic is not linear')
  const narrow = (values: Assignment = new Map()): Assignment =>
    new Map([...values].map(([leaf, value]) => [unbounded.originals.get(leaf) ?? (leaf as Leaf), value]))
  const narrowed = (run: Run): Run => ({ ...run, initial: narrow(run.initial), frames: run.frames.map(narrow) })
  const heat = function* (cone: Circuit): Resumable<Heat> {
    yield
    return { ...heatOnWords(cone), lineUp: () => entrants }
  }
  const decision = yield* decide(
    unbounded.circuit,
    (cone) => [heat(cone)],
    limits,
    (run) => confirms(narrowed(run)),
  )
  return outcomeOf(decision, narrowed, (invariant) => overMachineIntegers(invariant, unbounded))
}

/** Undefined if no latch seems to store a sum, or if one turns out not to. */
function* decideWithoutStoredSums({ circuit, limits, confirms }: Problem): Resumable<Outcome | undefined> {
  const reduced = withoutStoredSums(circuit, yield* guessStoredSums(circuit))
  if (!reduced) return undefined
  const own = new Limits({ ...limits.budget, timeoutSeconds: PART_FOR_STORED_SUMS * limits.secondsLeft })
  const outcome = yield* decideUnbounded(reduced.circuit, own, () => true, [...PROVERS, REFUTER])
  if (outcome.kind !== 'proof')
    return outcome.kind === 'violation' && confirms(runOnWords(outcome)) ? outcome : undefined
  const { depth, lemmas } = outcome.proof
  const invariant = (): Node => reduced.invariantOf(circuit.netlist.all(lemmas()))
  return { kind: 'proof', proof: { depth: depth + 1, lemmas: () => [invariant()], isWhole: true } }
}

export function* linearArithmetic(problem: Problem): Resumable<Outcome> {
  const { circuit, limits, confirms } = problem
  if (!withUnboundedIntegers(circuit)) return gaveUp('the arithmetic is not linear')
  return (yield* decideWithoutStoredSums(problem)) ?? (yield* decideUnbounded(circuit, limits, confirms))
}
