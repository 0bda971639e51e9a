/**
 * The one interface of the engine's algorithms. An algorithm is a generator function that takes a problem, pauses now
 * and then, and ends with an outcome. A new one is a file in `algorithms/` and an entry in `portfolio/line-ups.ts`.
 */
import type { Node } from '../../circuit/node.ts'
import type { Model } from '../../circuit/reduce/model.ts'
import type { CircuitRun } from '../../circuit/witness.ts'
import type { Peers } from './peers.ts'
import type { Problem } from './problem.ts'
import type { Resumable } from './resumable.ts'
import { runOf, type BitRun, type Run } from './run.ts'

/** With the facts told and the model's reductions, the lemmas make `bad` unreachable by induction of this depth. */
export interface Proof {
  /** Absent if the proof is on words. */
  model?: Model
  depth: number
  lemmas(): Node[]
  /** The lemmas need neither facts nor reductions. */
  isWhole?: boolean
}

/** A run of a model's bits, or else of the circuit's words. */
export type Violation = { kind: 'violation'; shortest?: boolean; isShortened?: boolean } & (
  { model: Model; run: BitRun } | { model?: undefined; run: Run }
)

export type Outcome =
  | Violation
  | { kind: 'proof'; proof: Proof }
  /** Nothing was found in runs of up to `bound` cycles, and the algorithm is one that stops there. */
  | { kind: 'bounded'; bound: number }
  | { kind: 'unknown'; reason: string }

export type Algorithm = (problem: Problem, peers: Peers) => Resumable<Outcome>

export function gaveUp(reason: string): Outcome {
  return { kind: 'unknown', reason }
}

export function violationOnWords(run: CircuitRun): Violation {
  return { kind: 'violation', run: { ...run, repeats: run.frames.map(() => 1) } }
}

export function runOnWords(violation: Violation): Run {
  return violation.model ? runOf(violation.model, violation.run) : violation.run
}
