import type { Mode } from './decisions.ts'

/** In conflicts, or in work. Those without a source were chosen by hand, on formulas of bounded model checking. */
export const PACE = {
  /** A query is brief until it has taken this much work. PDR's seldom do. */
  briefWork: 30_000,
  /** Glucose's schedule for dropping learnt clauses. */
  firstReduction: 2000,
  reductionGrowth: 300,
  /** The length of the first focused mode, as in CaDiCaL. */
  firstMode: 1000,
  /** The unit of the Luby sequence for restarts in the stable mode. */
  stableRestart: 256,
  firstProbing: 200,
  /** Counted in one query, since elimination costs learnt clauses that the next ones could use. */
  firstElimination: 2000,
  /** The work that must come before it, for each number that the clauses take. */
  eliminationWork: 1,
  /** What each may spend, as a part of the work of long queries. */
  parts: { vivification: 0.15, probing: 0.25 },
}

export type Pace = typeof PACE

/** It restarts when recent glue exceeds the average by CaDiCaL's margin. The rest was chosen by hand. */
const RESTART_MARGIN = 1.1
const MIN_RESTART_INTERVAL = { brief: 30, focused: 10 }
const RECENT_WINDOW = 32
const AVERAGE_WINDOW = 4096

interface Effort {
  work: number
  conflicts: number
}

/** The nth of 1, 1, 2, 1, 1, 2, 4, …, from 1. */
function luby(n: number): number {
  const half = 1 << (31 - Math.clz32(n))
  return n === 2 * half - 1 ? half : luby(n - half + 1)
}

/** When the search restarts, changes its mode, and simplifies. A question that is answered with yes counts as done. */
export class Schedule {
  mode: Mode = 'brief'
  private conflicts = 0
  /** The solver's work when this query began, and at its last conflict. */
  private queryStart = 0
  private seenWork = 0
  /** The search in all queries past their brief start. The other efforts here are earlier values of it. */
  private readonly long: Effort = { work: 0, conflicts: 0 }

  private restartedAt = 0
  private stableRestarts = 1
  private recentGlue = 0
  private averageGlue = 0

  private longMode: Mode = 'focused'
  private modeStart: Effort = { work: 0, conflicts: 0 }
  private focusedModes = 0
  private focusedWork = 0

  private reductions = 0
  private reducedAt = 0
  private probings = 0
  private probedAt = 0
  private eliminations = 0
  private readonly eliminatedAt: Effort = { work: 0, conflicts: 0 }
  private readonly paidFor = { vivification: 0, probing: 0 }

  constructor(private readonly pace: Pace) {}

  /** A query that was not quick is mostly followed by another, as in bounded model checking, so the mode stays. */
  startQuery(work: number): void {
    if (work - this.queryStart < this.pace.briefWork / 4) this.mode = 'brief'
    this.queryStart = this.seenWork = work
    this.restartedAt = this.conflicts
    this.postponeElimination()
  }

  noteConflict(glue: number, work: number): void {
    this.conflicts++
    this.recentGlue += (glue - this.recentGlue) / RECENT_WINDOW
    this.averageGlue += (glue - this.averageGlue) / Math.min(this.conflicts, AVERAGE_WINDOW)
    if (this.mode !== 'brief') {
      this.long.conflicts++
      this.long.work += work - this.seenWork
    }
    this.seenWork = work
  }

  /** After work that was not the search's. */
  skipTo(work: number): void {
    this.seenWork = work
  }

  changesMode(): boolean {
    const { long, modeStart, pace } = this
    const work = long.work - modeStart.work
    if (this.mode === 'brief') {
      if (this.seenWork - this.queryStart < pace.briefWork) return false
    } else if (this.mode === 'focused') {
      if (long.conflicts - modeStart.conflicts < pace.firstMode * (this.focusedModes + 1) ** 2) return false
      this.focusedModes++
      this.focusedWork = work
      this.begin('stable')
    } else if (work < this.focusedWork) return false
    else this.begin('focused')
    this.mode = this.longMode
    return true
  }

  restarts(): boolean {
    const since = this.conflicts - this.restartedAt
    if (this.mode === 'stable') {
      if (since < this.pace.stableRestart * luby(this.stableRestarts)) return false
      this.stableRestarts++
    } else if (since < MIN_RESTART_INTERVAL[this.mode] || this.recentGlue < RESTART_MARGIN * this.averageGlue)
      return false
    this.restartedAt = this.conflicts
    return true
  }

  reduces(): boolean {
    const { firstReduction, reductionGrowth } = this.pace
    if (this.conflicts - this.reducedAt < firstReduction + reductionGrowth * this.reductions) return false
    this.reducedAt = this.conflicts
    this.reductions++
    return true
  }

  probes(): boolean {
    if (this.long.conflicts - this.probedAt < this.pace.firstProbing * (this.probings + 1)) return false
    this.probedAt = this.long.conflicts
    this.probings++
    return true
  }

  /** `size` is that of the clauses, which is what a round costs. */
  eliminates(size: number): boolean {
    const { long, eliminatedAt, pace } = this
    const round = this.eliminations + 1
    if (long.conflicts - eliminatedAt.conflicts < pace.firstElimination * round) return false
    if (long.work - eliminatedAt.work < pace.eliminationWork * size * round) return false
    this.eliminations++
    this.postponeElimination()
    return true
  }

  /** What it has earned since its last round. */
  takeWork(technique: keyof Pace['parts']): number {
    const work = this.pace.parts[technique] * (this.long.work - this.paidFor[technique])
    this.paidFor[technique] = this.long.work
    return work
  }

  private begin(mode: Mode): void {
    this.longMode = mode
    this.modeStart = { ...this.long }
    this.stableRestarts = 1
  }

  private postponeElimination(): void {
    this.eliminatedAt.work = this.long.work
    this.eliminatedAt.conflicts = this.long.conflicts
  }
}
