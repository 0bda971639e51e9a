import { FALSE, negate } from '../../circuit/aig/aig.ts'
import type { Model } from '../../circuit/reduce/model.ts'
import type { Limits } from '../budget.ts'
import type { Outcome, Problem } from '../problem.ts'
import type { Resumable } from '../resumable.ts'
import { Unrolling } from '../unrolling.ts'

/** Unrolling stops before it crowds out the other algorithms. */
const PART_OF_MEMORY = 1 / 5
const SHALLOW_CYCLES = 8
const SHALLOW_WORK_PER_GATE = 40

/** Bounded model checking, one frame at a time, so that a violation is a shortest one. Several callers may drive it. */
export class BoundedSearch {
  /** No run of up to this many frames is a violation. */
  clear = 0
  private readonly unrolling: Unrolling
  private readonly steps = this.search()
  private outcome: Outcome | undefined

  constructor(
    private readonly model: Model,
    private readonly limits: Limits,
  ) {
    this.unrolling = new Unrolling(model, 'initial')
  }

  /** Grows with the time spent, but does not depend on the machine. */
  get work(): number {
    return this.unrolling.solver.work + this.clear * this.model.aig.size
  }

  /** Undefined if runs of up to `depth` frames are clear, or once `work` has reached `maxWork`. */
  *until(depth: number, maxWork = Infinity): Resumable<Outcome | undefined> {
    while (this.clear < depth && !this.outcome && this.work < maxWork) {
      const step = this.steps.next()
      if (step.done) this.outcome = step.value
      yield
    }
    return this.clear < depth ? this.outcome : undefined
  }

  private *search(): Resumable<Outcome> {
    const { model, unrolling } = this
    const { solver } = unrolling
    const maxBytes = PART_OF_MEMORY * this.limits.memoryMb * 2 ** 20
    while (unrolling.bytes < maxBytes) {
      const bad = unrolling.at(this.clear, model.bad)
      if (bad !== FALSE && (yield* solver.solve([bad]))) {
        return { kind: 'violation', model, run: unrolling.run(this.clear + 1), shortest: true }
      }
      solver.addHint([negate(bad)])
      solver.addClause([unrolling.at(this.clear, model.proceeds)])
      this.clear++
      yield
    }
    return { kind: 'unknown', reason: `no violation in ${this.clear} cycles, and no memory to unroll further` }
  }
}

/** Most violations are a few cycles deep, where unrolling costs little. */
export function* shallowBmc({ bounded, model }: Problem): Resumable<Outcome> {
  const work = SHALLOW_WORK_PER_GATE * model.aig.size
  return (yield* bounded.until(SHALLOW_CYCLES, work)) ?? { kind: 'unknown', reason: 'no early violation' }
}

export function* bmc(problem: Problem): Resumable<Outcome> {
  return (yield* problem.bounded.until(Infinity))!
}
