import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import { ClauseStore, HEADER } from './clause-store.ts'

/** The partial assignment, in the order that it was made, and unit propagation. */
export class Trail {
  readonly clauses = new ClauseStore()
  variables = 0
  /** By literal: 1 true, -1 false, 0 open. */
  values = new Int8Array(0)
  levels = new Int32Array(0)
  /** The clause that implied each variable; 0 for a decision. */
  reasons = new Int32Array(0)
  literals = new Int32Array(0)
  size = 0
  /** Where each decision level starts. */
  readonly levelStarts: number[] = []
  /** A variable takes part in the search if its stamp is at least `scope`. */
  stamps = new Int32Array(0)
  scope = 0
  /** Not 0 for a variable that was eliminated: it is in no clause, and gets no value. */
  eliminated = new Int32Array(0)
  /** The clauses have no solution at all. */
  contradictory = false
  /** The literals propagated so far: a measure of work. */
  propagations = 0
  private propagated = 0
  private readonly open: Literal[] = []

  grow(capacity: number): void {
    const values = new Int8Array(2 * capacity)
    values.set(this.values)
    this.values = values
    this.levels = grown(this.levels, capacity)
    this.reasons = grown(this.reasons, capacity)
    this.literals = grown(this.literals, capacity)
    this.stamps = grown(this.stamps, capacity)
    this.eliminated = grown(this.eliminated, capacity)
    this.clauses.watches.grow(capacity)
  }

  assign(literal: Literal, reason: number): void {
    this.values[literal] = 1
    this.values[literal ^ 1] = -1
    this.levels[literal >> 1] = this.levelStarts.length
    this.reasons[literal >> 1] = reason
    this.literals[this.size++] = literal
  }

  /** Opens a level, which stays empty if the literal holds already. */
  decide(literal: Literal): void {
    this.levelStarts.push(this.size)
    if (this.values[literal] === 0) this.assign(literal, 0)
  }

  /** Takes back the levels above. */
  undo(level: number): void {
    const { values, literals, levelStarts, size } = this
    if (levelStarts.length <= level) return
    for (let index = levelStarts[level]; index < size; index++)
      values[literals[index]] = values[literals[index] ^ 1] = 0
    this.size = this.propagated = levelStarts[level]
    levelStarts.length = level
  }

  /** Without decisions: adds what is open of a clause. Returns it, or 0 if none had to be kept. */
  store(literals: Literal[], glue: number): number {
    const { values, open } = this
    let size = 0
    let satisfied = false
    // Setting each open literal false for the moment reveals repeats and tautologies.
    for (let index = 0; index < literals.length; index++) {
      const literal = literals[index]
      if (values[literal] > 0) satisfied = true
      if (values[literal] !== 0) continue
      open[size++] = literal
      values[literal] = -1
      values[literal ^ 1] = 1
    }
    for (let index = 0; index < size; index++) values[open[index]] = values[open[index] ^ 1] = 0
    if (satisfied) return 0
    if (size > 1) return this.clauses.add(open, glue, size)
    if (size === 1) this.assign(open[0], 0)
    if (size === 0 || this.propagate() !== 0) this.contradictory = true
    return 0
  }

  /** Without decisions: propagates, and takes what has a value out of the clauses. */
  settle(): void {
    if (this.propagate() !== 0) this.contradictory = true
    if (!this.contradictory) this.clauses.collect(this.values)
  }

  /** Returns a clause that is false, or 0. Under a decision, a literal that is out of scope counts as true. */
  propagate(): number {
    const { clauses, values, stamps, literals, levels, reasons } = this
    const { arena } = clauses
    const { bounds } = clauses.watches
    const level = this.levelStarts.length
    const scope = level === 0 ? 0 : this.scope
    let watches = clauses.watches.items
    let { size, propagated } = this
    let conflict = 0
    while (conflict === 0 && propagated < size) {
      const falsified = literals[propagated++] ^ 1
      let end = bounds[2 * falsified + 1]
      for (let read = bounds[2 * falsified]; read < end; read += 2) {
        let other = watches[read + 1]
        let value = values[other]
        if (value > 0 || (value === 0 && stamps[other >> 1] < scope)) continue
        let clause = watches[read]
        if (clause < 0) clause = -clause
        else {
          const first = clause + HEADER
          other = watches[read + 1] = arena[first] ^ arena[first + 1] ^ falsified
          value = values[other]
          if (value > 0 || (value === 0 && stamps[other >> 1] < scope)) continue
          const last = first + arena[clause]
          let at = first + 2
          while (at < last && values[arena[at]] < 0) at++
          if (at < last) {
            const replacement = arena[at]
            if (values[replacement] > 0) {
              watches[read + 1] = replacement
              continue
            }
            arena[first] = other
            arena[first + 1] = replacement
            arena[at] = falsified
            end -= 2
            watches[read] = watches[end]
            watches[read + 1] = watches[end + 1]
            read -= 2
            clauses.watches.push(replacement, clause, other)
            watches = clauses.watches.items
            continue
          }
        }
        if (value < 0) {
          conflict = clause
          break
        }
        values[other] = 1
        values[other ^ 1] = -1
        levels[other >> 1] = level
        reasons[other >> 1] = clause
        literals[size++] = other
      }
      bounds[2 * falsified + 1] = end
    }
    this.propagations += propagated - this.propagated
    this.size = size
    this.propagated = propagated
    return conflict
  }
}
