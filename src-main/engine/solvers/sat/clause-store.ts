import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import { LiteralLists } from './literal-lists.ts'

/** A clause is an index into the arena: its size, its glue, its flags, then its literals. */
export const GLUE = 1
export const FLAGS = 2
export const HEADER = 3
/** The glue of a clause that was given, not learnt, and of one that is gone. */
export const GIVEN = 0
export const REMOVED = -1
/** Flags: it took part in a conflict lately; it has been through vivification. */
export const USED = 1
export const VIVIFIED = 2
/** CaDiCaL's tiers: a learnt clause is kept for good up to the first glue, and while it is used up to the second. */
const CORE_GLUE = 2
export const USEFUL_GLUE = 6
/** Less waste than this is not worth moving the clauses. */
const MIN_WASTE = 10_000

/** Clauses and their two watched literals, all in flat arrays. */
export class ClauseStore {
  arena = new Int32Array(1024)
  /** Starts at 1, so that 0 is no clause. */
  end = 1
  /** Pairs of a clause and another of its literals. The clause is negated if it has just those two literals. */
  readonly watches = new LiteralLists()
  private wasted = 0

  get isFragmented(): boolean {
    return this.wasted > MIN_WASTE && 2 * this.wasted > this.end
  }

  /** Watches the first two literals. */
  add(literals: ArrayLike<Literal>, glue: number, size = literals.length): number {
    const clause = this.append(literals, glue, size)
    this.attach(clause)
    return clause
  }

  /** The clause has no watches until the next `collect`. May replace `arena`. */
  append(literals: ArrayLike<Literal>, glue: number, size = literals.length): number {
    const clause = this.end
    this.end += HEADER + size
    if (this.end > this.arena.length) this.arena = grown(this.arena, 2 * this.end)
    const { arena } = this
    arena[clause] = size
    arena[clause + GLUE] = glue
    arena[clause + FLAGS] = USED
    for (let index = 0; index < size; index++) arena[clause + HEADER + index] = literals[index]
    return clause
  }

  literalsOf(clause: number): Int32Array {
    return this.arena.subarray(clause + HEADER, clause + HEADER + this.arena[clause])
  }

  remove(clause: number): void {
    this.unwatch(this.arena[clause + HEADER], clause)
    this.unwatch(this.arena[clause + HEADER + 1], clause)
    this.arena[clause + GLUE] = REMOVED
    this.wasted += HEADER + this.arena[clause]
  }

  /**
   * Drops the clauses that are removed or satisfied, and the false literals. It moves the rest, so `values` must be an
   * assignment without decisions that leaves each of them two open literals.
   */
  collect(values: Int8Array): void {
    const { arena, end } = this
    const counts = new Int32Array(values.length)
    let moved = 1
    for (let clause = 1, next: number; clause < end; clause = next) {
      next = clause + HEADER + arena[clause]
      let needed = arena[clause + GLUE] !== REMOVED
      for (let at = clause + HEADER; needed && at < next; at++) needed = values[arena[at]] <= 0
      if (!needed) continue
      arena[moved + GLUE] = arena[clause + GLUE]
      arena[moved + FLAGS] = arena[clause + FLAGS]
      let size = 0
      for (let at = clause + HEADER; at < next; at++)
        if (values[arena[at]] === 0) arena[moved + HEADER + size++] = arena[at]
      arena[moved] = size
      counts[arena[moved + HEADER]]++
      counts[arena[moved + HEADER + 1]]++
      moved += HEADER + size
    }
    this.end = moved
    this.wasted = 0
    this.watches.layOut(counts)
    // Propagation meets the clauses of two literals first, which are the cheapest and the best reasons.
    for (let clause = 1; clause < moved; clause += HEADER + arena[clause]) if (arena[clause] === 2) this.attach(clause)
    for (let clause = 1; clause < moved; clause += HEADER + arena[clause]) if (arena[clause] > 2) this.attach(clause)
  }

  /** Marks the less useful half of the learnt clauses as removed. `collect` must follow. */
  forget(): void {
    const { arena } = this
    const candidates: number[] = []
    for (let clause = 1; clause < this.end; clause += HEADER + arena[clause]) {
      const glue = arena[clause + GLUE]
      if (glue > CORE_GLUE && !(glue <= USEFUL_GLUE && arena[clause + FLAGS] & USED)) candidates.push(clause)
      arena[clause + FLAGS] &= ~USED
    }
    candidates.sort((a, b) => arena[b + GLUE] - arena[a + GLUE] || arena[b] - arena[a])
    for (const clause of candidates.slice(0, candidates.length >> 1)) arena[clause + GLUE] = REMOVED
  }

  private attach(clause: number): void {
    const first = this.arena[clause + HEADER]
    const second = this.arena[clause + HEADER + 1]
    const tagged = this.arena[clause] === 2 ? -clause : clause
    this.watches.push(first, tagged, second)
    this.watches.push(second, tagged, first)
  }

  private unwatch(literal: Literal, clause: number): void {
    const { items, bounds } = this.watches
    const last = (bounds[2 * literal + 1] -= 2)
    let at = last
    while (Math.abs(items[at]) !== clause) at -= 2
    items[at] = items[last]
    items[at + 1] = items[last + 1]
  }
}
