/** Sums of machine integers are hard on bits, where each carry counts, and easy for Z3's linear arithmetic. */
import type { Circuit } from '../../circuit/circuit.ts'
import type { Assignment } from '../../circuit/evaluate.ts'
import type { Leaf, Node } from '../../circuit/node.ts'
import { withDifferences } from '../../circuit/reduce/differences.ts'
import { withoutStoredSums } from '../../circuit/reduce/stored-sums.ts'
import { overMachineIntegers, withUnboundedIntegers } from '../../circuit/reduce/unbounded-integers.ts'
import { bmc } from '../algorithms/bmc.ts'
import { kInduction } from '../algorithms/induction.ts'
import { guessStoredSums } from '../algorithms/invariants/stored-sums.ts'
import { guessOnWords } from '../algorithms/invariants/templates.ts'
import { wordSimulation } from '../algorithms/simulation/word-walker.ts'
import { spacer } from '../algorithms/spacer.ts'
import { gaveUp, runOnWords, type Outcome } from '../core/algorithm.ts'
import { Limits } from '../core/budget.ts'
import type { Confirms, Problem } from '../core/problem.ts'
import type { Resumable } from '../core/resumable.ts'
import type { Run } from '../core/run.ts'
import { onZ3 } from '../solvers/z3/backend.ts'
import { decide, outcomeOf, type Heat, type Entrant } from './decide.ts'
import { heatOnWords } from './words.ts'

/** Without bounds on the numbers, a query can take long over the ways in which they wrap. */
const UNAIDED_INDUCTION_MS = 250

/** The race on bits looks for violations meanwhile, though seldom with small numbers. Tuned on Kind 2's FMCAD08/Int32. */
const ENTRANTS: Entrant[] = [
  { name: 'smt k-induction', algorithm: kInduction(onZ3, guessOnWords, UNAIDED_INDUCTION_MS), share: 4 },
  { name: 'spacer', algorithm: spacer, share: 1, delayMs: 400 },
  { name: 'simulation', algorithm: wordSimulation, share: 0.4, delayMs: 50 },
]

/** A false guess at a stored sum is a violation that the race on bits does not know, and it may lie deep. */
const REFUTER: Entrant = { name: 'smt bmc', algorithm: bmc(onZ3), share: 0.4, delayMs: 100 }
const PART_FOR_STORED_SUMS = 0.8

function* decideUnbounded(
  circuit: Circuit,
  limits: Limits,
  confirms: Confirms,
  entrants = ENTRANTS,
): Resumable<Outcome> {
  const unbounded = withUnboundedIntegers(circuit)!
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

/** Its proof for another circuit, on which that needs `extra` more frames. */
function translated(outcome: Outcome, { netlist }: Circuit, invariantOf: (node: Node) => Node, extra = 0): Outcome {
  if (outcome.kind !== 'proof') return outcome
  const { depth, lemmas } = outcome.proof
  return {
    kind: 'proof',
    proof: { depth: depth + extra, lemmas: () => [invariantOf(netlist.all(lemmas()))], isWhole: true },
  }
}

/** Undefined if no latch seems to store a sum, or if one turns out not to. */
function* decideWithoutStoredSums(
  circuit: Circuit,
  limits: Limits,
  confirms: Confirms,
): Resumable<Outcome | undefined> {
  const reduced = withoutStoredSums(circuit, yield* guessStoredSums(circuit))
  if (!reduced) return undefined
  const own = new Limits({ ...limits.budget, timeoutSeconds: PART_FOR_STORED_SUMS * limits.secondsLeft })
  const outcome = yield* decideUnbounded(reduced.circuit, own, () => true, [...ENTRANTS, REFUTER])
  const counts = outcome.kind === 'proof' || (outcome.kind === 'violation' && confirms(runOnWords(outcome)))
  return counts ? translated(outcome, circuit, reduced.invariantOf, 1) : undefined
}

export function* linearArithmetic({ circuit: original, limits, confirms }: Problem): Resumable<Outcome> {
  if (!withUnboundedIntegers(original)) return gaveUp('the arithmetic is not linear')
  const { circuit, invariantOf } = withDifferences(original)
  const outcome =
    (yield* decideWithoutStoredSums(circuit, limits, confirms)) ?? (yield* decideUnbounded(circuit, limits, confirms))
  return translated(outcome, circuit, invariantOf)
}
