import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import { RecencyQueue } from './recency-queue.ts'
import type { QueryScope } from './scope.ts'
import type { Trail } from './trail.ts'
import { VariableOrder } from './variable-order.ts'

export const NO_LITERAL = -1

/**
 * A query starts `brief`, which costs only as much as its scope. One that goes on alternates between CaDiCaL's modes:
 * `focused` on the latest conflicts, which finds refutations, and `stable`, which finds solutions.
 */
export type Mode = 'brief' | 'focused' | 'stable'

/** Which literal to decide next, and the undoing of decisions. */
export class Decisions {
  /** Made true, in this order, before any other variable is decided. */
  preferred: Literal[] = []
  private mode: Mode = 'brief'
  private readonly order = new VariableOrder()
  private readonly queue = new RecencyQueue()
  /** The variables from this one on are not in `queue` yet. Most solvers never need it. */
  private queued = 0
  /** The sign that each variable had last. */
  private phases = new Int32Array(0)
  /** Its sign plus one in the longest assignment without a conflict, which the stable mode steers back to. */
  private targets = new Int32Array(0)
  private targetSize = 0
  /** Whether the order of the mode holds the open variables of this query. Many queries fail before they need it. */
  private ordered = false
  /** The trail's size once all of them have values, which spares emptying `order`. Infinite if unknown. */
  private fullSize = Infinity

  constructor(
    private readonly trail: Trail,
    private readonly scope: QueryScope,
  ) {}

  grow(capacity: number): void {
    this.phases = grown(this.phases, capacity).fill(1, this.phases.length)
    this.order.grow(capacity)
  }

  /** Also after the scope has changed, or variables were eliminated or restored. */
  enter(mode: Mode): void {
    this.mode = mode
    this.ordered = false
    this.fullSize = Infinity
    this.targetSize = 0
    if (mode === 'brief') return
    if (this.targets.length < this.phases.length) {
      this.targets = grown(this.targets, this.phases.length)
      this.queue.grow(this.phases.length)
    }
    // As in CaDiCaL, a long query tries true first: a true conjunction implies much, and so meets conflicts sooner.
    this.phases.fill(0, this.queued, this.trail.variables)
    for (; this.queued < this.trail.variables; this.queued++) this.queue.push(this.queued)
  }

  /** The variables of a conflict, before the jump back from it. */
  bump(variables: Int32Array, count: number): void {
    if (this.mode === 'focused') return this.queue.bump(variables, count)
    for (let index = 0; index < count; index++) this.order.bump(variables[index])
    this.order.decay()
    if (this.mode === 'stable') this.updateTargets()
  }

  backtrack(level: number): void {
    const { trail, phases, order, queue } = this
    if (trail.levelStarts.length <= level) return
    const { literals, size } = trail
    const start = trail.levelStarts[level]
    for (let index = start; index < size; index++) phases[literals[index] >> 1] = literals[index] & 1
    if (this.ordered && this.mode === 'focused')
      for (let index = start; index < size; index++) queue.reopen(literals[index] >> 1)
    else if (this.ordered) for (let index = size - 1; index >= start; index--) order.insert(literals[index] >> 1)
    trail.undo(level)
    // Without a decision, variables that are out of scope may get values too.
    if (level === 0) this.fullSize = Infinity
  }

  /** Keeps the levels above `least` that the next decisions would only make again. */
  restart(least: number): void {
    const { levelStarts, literals } = this.trail
    let level = least
    if (this.mode === 'focused' && this.ordered && this.preferred.length === 0) {
      const { times } = this.queue
      const next = this.mostRecent()
      while (next >= 0 && level < levelStarts.length && times[literals[levelStarts[level]] >> 1] > times[next]) level++
    }
    this.backtrack(level)
  }

  pick(): Literal {
    const { values, stamps, scope } = this.trail
    for (const literal of this.preferred) if (values[literal] === 0 && stamps[literal >> 1] >= scope) return literal
    const variable = this.mode === 'focused' ? this.mostRecent() : this.mostActive()
    if (variable < 0) return NO_LITERAL
    const target = this.mode === 'stable' ? this.targets[variable] : 0
    return 2 * variable + (target === 0 ? this.phases[variable] : target - 1)
  }

  private mostRecent(): number {
    const { queue } = this
    const { values, stamps, scope, eliminated } = this.trail
    if (!this.ordered) queue.rewind()
    this.ordered = true
    const { older } = queue
    let variable = queue.cursor
    while (variable >= 0 && (values[2 * variable] !== 0 || stamps[variable] < scope || eliminated[variable] !== 0))
      variable = older[variable]
    return (queue.cursor = variable)
  }

  private mostActive(): number {
    const { order, trail } = this
    const { values, eliminated } = trail
    if (!this.ordered) {
      order.clear()
      const { variables, size } = this.scope
      let open = 0
      for (let index = size - 1; index >= 0; index--) {
        if (values[2 * variables[index]] !== 0 || eliminated[variables[index]] !== 0) continue
        order.insert(variables[index])
        open++
      }
      this.ordered = true
      this.fullSize = trail.size + open
    }
    if (trail.size === this.fullSize) return -1
    let variable = order.pop()
    while (variable >= 0 && values[2 * variable] !== 0) variable = order.pop()
    return variable
  }

  private updateTargets(): void {
    const { literals, levelStarts } = this.trail
    const size = levelStarts[levelStarts.length - 1]
    if (size <= this.targetSize) return
    this.targetSize = size
    for (let index = levelStarts[0]; index < size; index++)
      this.targets[literals[index] >> 1] = 1 + (literals[index] & 1)
  }
}
