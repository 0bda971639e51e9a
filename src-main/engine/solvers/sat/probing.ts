import { GIVEN } from './clause-store.ts'
import type { Trail } from './trail.ts'

/** Fixing a hundredth of the variables doubles a round's work. Chosen by hand. */
const REWARD = 100
const WORK_BETWEEN_PAUSES = 2000

/**
 * Finds the literals that propagation alone refutes. It takes them in the order of their making, so a gate's operands
 * come first, and what is constant in one frame is known in the next.
 */
export class Probing {
  /** Where the last round stopped. */
  private next = 0

  constructor(private readonly trail: Trail) {}

  /** Without decisions. Work that fixes variables earns more. It may be abandoned at any pause. */
  *round(work: number): Generator<void> {
    const { trail } = this
    const { values, stamps, eliminated, literals } = trail
    const count = 2 * trail.variables
    // What a probe implied without a conflict cannot fail either, until more is known.
    const implied = new Uint8Array(count)
    let limit = trail.propagations + work
    let pausedAt = trail.propagations
    for (let left = count; left > 0 && trail.propagations < limit && !trail.contradictory; left--) {
      const probe = this.next
      this.next = (probe + 1) % count
      if (values[probe] !== 0 || implied[probe] || stamps[probe >> 1] < trail.scope || eliminated[probe >> 1]) continue
      const fixed = trail.size
      trail.decide(probe)
      const fails = trail.propagate() !== 0
      if (!fails) for (let index = fixed; index < trail.size; index++) implied[literals[index]] = 1
      trail.undo(0)
      if (fails) {
        trail.store([probe ^ 1], GIVEN)
        limit += (REWARD * work * (trail.size - fixed)) / trail.variables
      }
      if (trail.propagations - pausedAt < WORK_BETWEEN_PAUSES) continue
      pausedAt = trail.propagations
      yield
    }
  }
}
