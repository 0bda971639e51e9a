import type { Literal } from '../../../circuit/aig/aig.ts'
import { GIVEN, GLUE, HEADER, REMOVED } from './clause-store.ts'
import { LiteralLists } from './literal-lists.ts'
import type { Trail } from './trail.ts'

/** A clause whose rarest variable is in more than this many is not tried for subsumption. Chosen by hand. */
const MAX_SUBSUMPTION_CANDIDATES = 200

/**
 * The given clauses by each of their literals, kept free of units and of subsumed clauses as they change. The watches
 * are out of date meanwhile.
 */
export class Occurrences {
  /** The list entries and literals that were looked at. */
  steps = 0
  /** By literal, in how many clauses it is. */
  readonly counts: Int32Array
  /** By variable: whether its clauses have changed. */
  readonly touched: Uint8Array
  /** Pairs of a clause and its signature, which has a bit for each variable. Removed clauses linger. */
  private readonly lists = new LiteralLists()
  private readonly marks: Uint8Array
  /** The clauses that may subsume others. */
  private readonly pending: number[] = []
  private readonly shortened: Literal[] = []
  private readonly found: number[] = []
  private propagated: number

  /** The trail must be settled. `connect` follows. */
  constructor(private readonly trail: Trail) {
    const { arena, end } = trail.clauses
    this.counts = new Int32Array(2 * trail.variables)
    this.marks = new Uint8Array(2 * trail.variables)
    this.touched = new Uint8Array(trail.variables)
    this.propagated = trail.size
    for (let clause = 1; clause < end; clause += HEADER + arena[clause]) {
      if (arena[clause + GLUE] !== GIVEN) continue
      for (let at = clause + HEADER, last = at + arena[clause]; at < last; at++) this.counts[arena[at]]++
    }
    this.lists.grow(trail.variables)
    this.lists.layOut(this.counts)
    this.counts.fill(0)
  }

  connect(clause: number): void {
    const { arena } = this.trail.clauses
    const signature = this.signatureOf(clause)
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      this.lists.push(arena[at], clause, signature)
      this.counts[arena[at]]++
      this.touched[arena[at] >> 1] = 1
    }
    this.steps += arena[clause]
  }

  /** Fills `clauses` with those that have the literal. */
  gather(literal: Literal, clauses: number[]): number[] {
    const { arena } = this.trail.clauses
    const { items, bounds } = this.lists
    const end = bounds[2 * literal + 1]
    let write = bounds[2 * literal]
    let count = 0
    this.steps += end - write
    for (let read = write; read < end; read += 2) {
      if (arena[items[read] + GLUE] === REMOVED) continue
      clauses[count++] = items[write++] = items[read]
      items[write++] = items[read + 1]
    }
    bounds[2 * literal + 1] = write
    while (clauses.length > count) clauses.pop()
    return clauses
  }

  /** The first `size` of the literals. `simplify` must follow. */
  add(literals: Literal[], size: number): void {
    const { trail } = this
    if (size > 1) {
      const clause = trail.clauses.append(literals, GIVEN, size)
      this.connect(clause)
      this.pending.push(clause)
    } else if (trail.values[literals[0]] < 0) trail.contradictory = true
    else if (trail.values[literals[0]] === 0) trail.assign(literals[0], 0)
  }

  remove(clause: number): void {
    const { arena } = this.trail.clauses
    arena[clause + GLUE] = REMOVED
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      this.counts[arena[at]]--
      this.touched[arena[at] >> 1] = 1
    }
  }

  /** Uses the new units and clauses on the others. */
  simplify(): void {
    const { trail, pending, found } = this
    while (!trail.contradictory) {
      if (this.propagated < trail.size) {
        const unit = trail.literals[this.propagated++]
        for (const clause of this.gather(unit, found)) this.remove(clause)
        for (const clause of this.gather(unit ^ 1, found)) this.strengthen(clause, unit ^ 1)
      } else if (pending.length > 0) this.subsumeWith(pending.pop()!)
      else return
    }
  }

  /** Removes the clauses that it subsumes, and shortens those that it would but for one sign. */
  subsumeWith(clause: number): void {
    const { counts, marks, lists } = this
    const { clauses } = this.trail
    let { arena } = clauses
    if (arena[clause + GLUE] === REMOVED) return
    const size = arena[clause]
    const [start, end] = [clause + HEADER, clause + HEADER + size]
    let rarest = arena[start]
    for (let at = start + 1; at < end; at++)
      if (counts[arena[at]] + counts[arena[at] ^ 1] < counts[rarest] + counts[rarest ^ 1]) rarest = arena[at]
    if (counts[rarest] + counts[rarest ^ 1] > MAX_SUBSUMPTION_CANDIDATES) return
    const signature = this.signatureOf(clause)
    for (let at = start; at < end; at++) marks[arena[at]] = 1
    for (let literal = rarest & ~1; literal <= (rarest | 1); literal++) {
      // By offset, since a shortened clause is a new one, which may move the list.
      const length = lists.bounds[2 * literal + 1] - lists.bounds[2 * literal]
      this.steps += length >> 1
      for (let offset = 0; offset < length; offset += 2) {
        const entry = lists.bounds[2 * literal] + offset
        if ((signature & ~lists.items[entry + 1]) !== 0) continue
        const other = lists.items[entry]
        if (other === clause || arena[other + GLUE] === REMOVED) continue
        let shared = 0
        let opposite = -1
        for (let at = other + HEADER, last = at + arena[other]; at < last; at++) {
          shared += marks[arena[at]]
          if (marks[arena[at] ^ 1] !== 0) opposite = arena[at]
        }
        this.steps += arena[other]
        if (shared === size) this.remove(other)
        else if (shared === size - 1 && opposite >= 0) this.strengthen(other, opposite)
        arena = clauses.arena
      }
    }
    for (let at = start; at < end; at++) marks[arena[at]] = 0
  }

  private strengthen(clause: number, dropped: Literal): void {
    const { arena } = this.trail.clauses
    let size = 0
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++)
      if (arena[at] !== dropped) this.shortened[size++] = arena[at]
    this.remove(clause)
    this.add(this.shortened, size)
  }

  private signatureOf(clause: number): number {
    const { arena } = this.trail.clauses
    let signature = 0
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) signature |= 1 << ((arena[at] >> 1) & 31)
    return signature
  }
}
