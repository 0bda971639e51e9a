import type { Circuit, Latch } from '../../circuit/circuit.ts'
import { bitsToCrossThresholds, leapingCircuit } from '../../circuit/reduce/leap.ts'
import { Model } from '../../circuit/reduce/model.ts'
import { shapesOf, type Shape } from '../../circuit/reduce/shapes.ts'
import type { Limits } from './budget.ts'
import type { Run } from './run.ts'

/** Whether a run replays as a violation. A guess need not be a run of the circuit at all, so it is tried without a trace. */
export type Confirms = (run: Run, isGuess?: boolean) => boolean

/** Whether a circuit can reach `bad`. Its other forms follow from the circuit alone, and are made on first use. */
export class Problem {
  #shapes?: Shape[]
  #model?: Model
  #leaping?: Model

  constructor(
    readonly circuit: Circuit,
    readonly limits: Limits,
    readonly confirms: Confirms,
  ) {}

  get shapes(): Shape[] {
    return (this.#shapes ??= shapesOf(this.circuit))
  }

  /** The circuit as bits. Its types must be finite. */
  get model(): Model {
    return (this.#model ??= new Model(this.circuit, this.shapes))
  }

  /** The word-level latches that still matter after the reduction. */
  get liveLatches(): Latch[] {
    const words = new Set(this.model.latches.map(({ word }) => word))
    const merged = new Set(this.model.merges.flatMap(({ latch, by }) => (by && words.has(by.word) ? [latch.word] : [])))
    return this.circuit.latches.filter((latch) => words.has(latch) || merged.has(latch))
  }

  /** The timers and counters among them. */
  get counters(): Shape[] {
    const live = new Set(this.liveLatches)
    return this.shapes.filter(({ strides, latch }) => strides.length > 0 && live.has(latch))
  }

  /** The model whose frames may stand for many cycles. There must be counters. */
  get leaping(): Model {
    if (this.#leaping) return this.#leaping
    const { circuit, liveLatches, counters, shapes } = this
    return (this.#leaping = new Model(
      leapingCircuit(circuit, liveLatches, counters, bitsToCrossThresholds(counters)).circuit,
      shapes,
    ))
  }
}
