import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import { FLAGS, HEADER, USED } from './clause-store.ts'
import type { Decisions } from './decisions.ts'
import type { Trail } from './trail.ts'

const IMPLIED = 1
const NEEDED = 2
/** Chosen by hand, to keep the recursion shallow. */
const MAX_MINIMISE_DEPTH = 100

/** Learns first-UIP clauses from conflicts, and finds the assumptions behind a failure. */
export class ConflictAnalysis {
  /** The last clause learnt: the literal that it asserts, then one of the highest level among the rest. */
  readonly learnt: Literal[] = []
  glue = 0
  private marks = new Int32Array(0)
  private marked = new Int32Array(0)
  private markedCount = 0
  /** By level: the last conflict whose clause had a literal of it. */
  private levelSeen = new Int32Array(0)
  private conflicts = 0

  constructor(
    private readonly trail: Trail,
    private readonly decisions: Decisions,
  ) {}

  grow(capacity: number): void {
    this.marks = grown(this.marks, capacity)
    this.marked = new Int32Array(capacity)
  }

  /** Returns the level to jump back to. */
  analyse(conflict: number): number {
    const { learnt, marks, trail } = this
    const { levels, literals, reasons } = trail
    const { arena } = trail.clauses
    const level = trail.levelStarts.length
    learnt.length = 1
    let open = 0
    let index = trail.size
    let clause = conflict
    do {
      arena[clause + FLAGS] |= USED
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
        const variable = arena[at] >> 1
        if (marks[variable] !== 0 || levels[variable] === 0) continue
        this.mark(variable, IMPLIED)
        if (levels[variable] === level) open++
        else learnt.push(arena[at])
      }
      do index--
      while (marks[literals[index] >> 1] === 0)
      clause = reasons[literals[index] >> 1]
    } while (--open > 0)
    learnt[0] = literals[index] ^ 1
    this.decisions.bump(this.marked, this.markedCount)
    this.measureGlue()
    this.minimise()
    this.unmark()
    return this.placeSecondWatch()
  }

  /** The decisions that made `failed` false, and `failed` itself. */
  assumptionsBehind(failed: Literal): Set<Literal> {
    return this.decisionsBehind([failed]).add(failed)
  }

  /** The decisions that made these literals false. */
  decisionsBehind(literals: Iterable<Literal>): Set<Literal> {
    const { marks } = this
    const { levels, reasons } = this.trail
    const { arena } = this.trail.clauses
    const core = new Set<Literal>()
    const pending = [...literals].filter((literal) => levels[literal >> 1] > 0)
    for (const literal of pending) this.mark(literal >> 1, IMPLIED)
    while (pending.length > 0) {
      const falsified = pending.pop()!
      const clause = reasons[falsified >> 1]
      if (clause === 0) core.add(falsified ^ 1)
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
        if (marks[arena[at] >> 1] !== 0 || levels[arena[at] >> 1] === 0) continue
        this.mark(arena[at] >> 1, IMPLIED)
        pending.push(arena[at])
      }
    }
    this.unmark()
    return core
  }

  private mark(variable: number, mark: number): void {
    this.marks[variable] = mark
    this.marked[this.markedCount++] = variable
  }

  private unmark(): void {
    while (this.markedCount > 0) this.marks[this.marked[--this.markedCount]] = 0
  }

  private measureGlue(): void {
    const { levels, levelStarts } = this.trail
    if (levelStarts.length >= this.levelSeen.length) this.levelSeen = new Int32Array(2 * levelStarts.length + 1)
    this.conflicts++
    this.glue = 0
    for (const literal of this.learnt) {
      if (this.levelSeen[levels[literal >> 1]] !== this.conflicts) this.glue++
      this.levelSeen[levels[literal >> 1]] = this.conflicts
    }
  }

  private minimise(): void {
    const { learnt } = this
    let kept = 1
    for (let index = 1; index < learnt.length; index++) {
      if (!this.followsFromRest(learnt[index] >> 1, 0)) learnt[kept++] = learnt[index]
    }
    learnt.length = kept
  }

  private followsFromRest(variable: number, depth: number): boolean {
    const { levels, reasons } = this.trail
    const { arena } = this.trail.clauses
    const clause = reasons[variable]
    if (clause === 0 || depth > MAX_MINIMISE_DEPTH || this.levelSeen[levels[variable]] !== this.conflicts) return false
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) {
      const cause = arena[at] >> 1
      if (cause === variable || levels[cause] === 0) continue
      if (this.marks[cause] === 0) this.mark(cause, this.followsFromRest(cause, depth + 1) ? IMPLIED : NEEDED)
      if (this.marks[cause] === NEEDED) return false
    }
    return true
  }

  private placeSecondWatch(): number {
    const { learnt } = this
    const { levels } = this.trail
    if (learnt.length === 1) return 0
    let highest = 1
    for (let index = 2; index < learnt.length; index++) {
      if (levels[learnt[index] >> 1] > levels[learnt[highest] >> 1]) highest = index
    }
    const literal = learnt[highest]
    learnt[highest] = learnt[1]
    learnt[1] = literal
    return levels[literal >> 1]
  }
}
