/** Bounded variable elimination with subsumption (Eén and Biere, "Effective Preprocessing in SAT"). */
import type { Literal } from '../../../circuit/aig/aig.ts'
import { GIVEN, GLUE, HEADER, REMOVED } from './clause-store.ts'
import { findDefinition, type Side } from './definitions.ts'
import type { EliminatedClauses } from './eliminated.ts'
import { Occurrences } from './occurrences.ts'
import type { Trail } from './trail.ts'

/** Chosen by hand, on formulas of bounded model checking. */
const MAX_OCCURRENCES = 60
const MAX_RESOLVENT_SIZE = 24
const MAX_PASSES = 3
/** So many steps take about as long as a propagation. */
const STEPS_FOR_EACH_PROPAGATION = 16
const STEPS_BETWEEN_PAUSES = 50_000

class Elimination {
  private readonly occurrences: Occurrences
  private readonly frozen: Uint8Array
  private readonly marks: Uint8Array
  private readonly positive: Side = { literal: 0, clauses: [], defining: 0 }
  private readonly negative: Side = { literal: 0, clauses: [], defining: 0 }
  private readonly resolvent: Literal[] = []

  constructor(
    private readonly trail: Trail,
    private readonly saved: EliminatedClauses,
    frozen: Iterable<number>,
  ) {
    this.occurrences = new Occurrences(trail)
    this.marks = new Uint8Array(2 * trail.variables)
    this.frozen = new Uint8Array(trail.variables)
    for (const variable of frozen) this.frozen[variable] = 1
  }

  *run(): Generator<void> {
    const { trail, occurrences } = this
    const { end } = trail.clauses
    for (let clause = 1; clause < end;) {
      clause = this.connectFrom(clause, end)
      yield this.pay()
    }
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const candidates = this.candidates()
      for (let index = 0; index < candidates.length && !trail.contradictory;) {
        while (index < candidates.length && !trail.contradictory && occurrences.steps < STEPS_BETWEEN_PAUSES)
          this.tryToEliminate(candidates[index++])
        yield this.pay()
      }
    }
  }

  /** Counts the steps as the solver's work. */
  private pay(): void {
    this.trail.propagations += Math.ceil(this.occurrences.steps / STEPS_FOR_EACH_PROPAGATION)
    this.occurrences.steps = 0
  }

  /** Returns where to go on. A clause that reaches out of the scope keeps its variables, as a query may ignore it. */
  private connectFrom(start: number, end: number): number {
    const { stamps, scope } = this.trail
    const { arena } = this.trail.clauses
    let clause = start
    for (; clause < end && this.occurrences.steps < STEPS_BETWEEN_PAUSES; clause += HEADER + arena[clause]) {
      if (arena[clause + GLUE] !== GIVEN) continue
      this.occurrences.connect(clause)
      const last = clause + HEADER + arena[clause]
      let at = clause + HEADER
      while (at < last && stamps[arena[at] >> 1] >= scope) at++
      if (at < last) for (at = clause + HEADER; at < last; at++) this.frozen[arena[at] >> 1] = 1
    }
    return clause
  }

  /** The variables whose clauses have changed, those with the fewest first. */
  private candidates(): Int32Array {
    const { counts, touched } = this.occurrences
    const buckets = Array.from({ length: MAX_OCCURRENCES + 1 }, (): number[] => [])
    for (let variable = 0; variable < touched.length; variable++) {
      const count = counts[2 * variable] + counts[2 * variable + 1]
      if (touched[variable] && !this.frozen[variable] && count > 0 && count <= MAX_OCCURRENCES)
        buckets[count].push(variable)
    }
    return Int32Array.from(([] as number[]).concat(...buckets))
  }

  private tryToEliminate(variable: number): void {
    const { occurrences, positive, negative } = this
    occurrences.touched[variable] = 0
    const count = occurrences.counts[2 * variable] + occurrences.counts[2 * variable + 1]
    if (count === 0 || count > MAX_OCCURRENCES) return
    occurrences.gather((positive.literal = 2 * variable), positive.clauses)
    occurrences.gather((negative.literal = 2 * variable + 1), negative.clauses)
    const isGate = findDefinition(this.trail.clauses.arena, this.marks, positive, negative)
    if (!this.resolve(isGate, count, false)) return
    this.resolve(isGate, Infinity, true)
    this.discard(positive)
    this.discard(negative)
    occurrences.simplify()
  }

  /**
   * Whether there are at most so many resolvents, all short. For a gate, those between its definition and its other
   * clauses imply the rest.
   */
  private resolve(isGate: boolean, most: number, adds: boolean): boolean {
    const { positive, negative, marks, resolvent, occurrences } = this
    const { arena } = this.trail.clauses
    let left = most
    for (let index = 0; index < positive.clauses.length && left >= 0; index++) {
      const clause = positive.clauses[index]
      let own = 0
      for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++)
        if (arena[at] !== positive.literal) marks[(resolvent[own++] = arena[at])] = 1
      const from = isGate && index < positive.defining ? negative.defining : 0
      const to = isGate && index >= positive.defining ? negative.defining : negative.clauses.length
      for (let partner = from; partner < to && left >= 0; partner++) {
        const other = negative.clauses[partner]
        const end = other + HEADER + arena[other]
        let size = own
        let at = other + HEADER
        for (; at < end && marks[arena[at] ^ 1] === 0; at++)
          if (marks[arena[at]] === 0 && arena[at] !== negative.literal) resolvent[size++] = arena[at]
        occurrences.steps += arena[other]
        if (at < end) continue
        left = size > MAX_RESOLVENT_SIZE ? -1 : left - 1
        if (adds) occurrences.add(resolvent, size)
      }
      while (own > 0) marks[resolvent[--own]] = 0
    }
    return left >= 0
  }

  private discard({ literal, clauses }: Side): void {
    const { arena } = this.trail.clauses
    for (const clause of clauses) {
      this.saved.save(literal, arena, clause + HEADER, arena[clause])
      this.occurrences.remove(clause)
    }
  }
}

function removeLearntWithEliminated({ clauses: { arena, end }, eliminated }: Trail): void {
  for (let clause = 1; clause < end; clause += HEADER + arena[clause]) {
    if (arena[clause + GLUE] <= GIVEN) continue
    for (let at = clause + HEADER, last = at + arena[clause]; at < last; at++)
      if (eliminated[arena[at] >> 1] !== 0) arena[clause + GLUE] = REMOVED
  }
}

/**
 * One round, on a settled trail whose scope will never shrink. It may be abandoned at any pause. `frozen` variables
 * stay.
 */
export function* eliminate(trail: Trail, saved: EliminatedClauses, frozen: Iterable<number>): Generator<void> {
  try {
    yield* new Elimination(trail, saved, frozen).run()
  } finally {
    removeLearntWithEliminated(trail)
    // The new units are yet to be propagated over the watches, so the clauses keep them.
    trail.clauses.collect(new Int8Array(trail.values.length))
    if (trail.propagate() !== 0) trail.contradictory = true
  }
}
