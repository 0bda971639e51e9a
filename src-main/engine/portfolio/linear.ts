/** Sums of machine integers are hard on bits, where each carry counts, and easy for Z3's linear arithmetic. */
import { substituted } from '../../circuit/cone.ts'
import type { Assignment } from '../../circuit/evaluate.ts'
import type { Leaf, Node } from '../../circuit/node.ts'
import { withUnboundedIntegers, type Unbounded } from '../../circuit/reduce/unbounded-integers.ts'
import { INTEGER } from '../../program/types.ts'
import { kInduction } from '../algorithms/induction.ts'
import { guessOnWords } from '../algorithms/invariants/templates.ts'
import { spacer } from '../algorithms/spacer.ts'
import { gaveUp, type Outcome } from '../core/algorithm.ts'
import type { Problem } from '../core/problem.ts'
import type { Resumable } from '../core/resumable.ts'
import type { Run } from '../core/run.ts'
import { onZ3 } from '../solvers/z3/backend.ts'
import { decide, outcomeOf, type Heat, type Entrant } from './decide.ts'
import { heatOnWords } from './words.ts'

/** The race on bits looks for violations meanwhile. Tuned on Kind 2's FMCAD08/Int32 models. */
const PROVERS: Entrant[] = [
  { name: 'smt k-induction', algorithm: kInduction(onZ3, guessOnWords), share: 4 },
  { name: 'spacer', algorithm: spacer, share: 2, delayMs: 150 },
]

function overMachineIntegers(invariant: Node, { circuit: { netlist }, originals }: Unbounded): Node {
  const machines = [...originals].map(([leaf, original]): [Node, Node] => [leaf, netlist.convert(original, INTEGER)])
  return substituted(netlist, invariant, new Map(machines))
}

export function* linearArithmetic({ circuit, limits, confirms }: Problem): Resumable<Outcome> {
  const unbounded = withUnboundedIntegers(circuit)
  if (!unbounded) return gaveUp('the arithmetic is not linear')
  const narrow = (values: Assignment = new Map()): Assignment =>
    new Map([...values].map(([leaf, value]) => [unbounded.originals.get(leaf) ?? (leaf as Leaf), value]))
  const narrowed = (run: Run): Run => ({ ...run, initial: narrow(run.initial), frames: run.frames.map(narrow) })
  const heat = function* (cone: typeof circuit): Resumable<Heat> {
    yield
    return { ...heatOnWords(cone), lineUp: () => PROVERS }
  }
  const decision = yield* decide(
    unbounded.circuit,
    (cone) => [heat(cone)],
    limits,
    (run) => confirms(narrowed(run)),
  )
  return outcomeOf(decision, narrowed, (invariant) => overMachineIntegers(invariant, unbounded))
}
