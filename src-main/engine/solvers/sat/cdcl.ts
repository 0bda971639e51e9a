/** The SAT core: incremental conflict-driven clause learning, under a budget of work. */
import type { Literal } from '../../../circuit/aig/aig.ts'
import { GIVEN } from './clause-store.ts'
import { ConflictAnalysis } from './conflict-analysis.ts'
import { Decisions, NO_LITERAL } from './decisions.ts'
import { EliminatedClauses } from './eliminated.ts'
import { eliminate } from './elimination.ts'
import { Probing } from './probing.ts'
import { PACE, Schedule, type Pace } from './schedule.ts'
import { QueryScope } from './scope.ts'
import { Trail } from './trail.ts'
import { vivify } from './vivification.ts'

export type Answer = 'sat' | 'unsat' | 'paused'

/** An incremental CDCL solver. Literals are numbered as in an AIG, but over its own variables. */
export class Cdcl {
  private readonly trail = new Trail()
  private readonly scope = new QueryScope(this.trail)
  private readonly decisions = new Decisions(this.trail, this.scope)
  private readonly analysis = new ConflictAnalysis(this.trail, this.decisions)
  private readonly eliminated = new EliminatedClauses(this.trail)
  private readonly probing = new Probing(this.trail)
  private readonly schedule: Schedule
  /** A round of inprocessing that has paused. */
  private simplifying: Generator<void> | undefined
  /** The variables that a query had to restore. The next may well need them too, so they stay. */
  private readonly frozen = new Set<number>()

  private isAsking = false
  private assumptions: Literal[] = []
  private core = new Set<Literal>()
  /** Assumed while a temporary clause is in force, so that every clause learnt from that contains its negation. */
  private guard = NO_LITERAL
  private temporary: Literal[] | undefined
  /** The clauses with the guard. Undefined once they have moved: then the guard ends with the query, by being false. */
  private temporaries: number[] | undefined = []

  constructor(pace: Pace = PACE) {
    this.schedule = new Schedule(pace)
  }

  /** Literals propagated so far, or as long spent simplifying: a measure that does not depend on the machine. */
  get work(): number {
    return this.trail.propagations
  }

  get variables(): number {
    return this.trail.variables
  }

  /** Returns the positive literal. A gate names its operands, and is then described by `define`. */
  newVariable(operands: Literal[] = []): Literal {
    const { trail } = this
    this.stopSimplifying()
    if (trail.variables === trail.levels.length) {
      const capacity = Math.max(256, 2 * trail.variables)
      for (const part of [trail, this.decisions, this.analysis, this.scope]) part.grow(capacity)
    }
    this.scope.declare(trail.variables, operands)
    return 2 * trail.variables++
  }

  /** Adds a constraint. */
  addClause(literals: Literal[]): void {
    this.define(literals)
    this.scope.addForGood(literals)
  }

  /** Adds a clause that holds whenever each gate has the value that its operands give it. */
  define(literals: Literal[]): void {
    this.endQuery()
    this.restore(literals, false)
    this.trail.store(literals, GIVEN)
  }

  /** Decisions make these literals true, in this order, before any other variable is decided. */
  decideFirst(literals: Literal[]): void {
    this.decisions.preferred = literals
  }

  /** `temporary` is a clause for this query only. After `budget` more work the answer is `paused`; see `resume`. */
  solve(assumptions: Literal[], temporary?: Literal[], budget = Infinity): Answer {
    const { trail, scope, schedule } = this
    this.endQuery()
    if (trail.clauses.isFragmented) trail.settle()
    this.restore(assumptions, true)
    this.restore(this.decisions.preferred, true)
    this.assumptions = assumptions
    if (temporary) {
      this.restore(temporary, true)
      if (this.guard === NO_LITERAL || trail.values[this.guard] !== 0) this.guard = this.newVariable()
      this.assumptions = [this.guard, ...assumptions]
      this.temporary = temporary
      const clause = trail.store([this.guard ^ 1, ...temporary], GIVEN)
      if (clause !== 0) this.temporaries!.push(clause)
    }
    scope.startQuery()
    scope.add(this.assumptions)
    if (temporary) scope.add(temporary)
    schedule.startQuery(this.work)
    this.decisions.enter(schedule.mode)
    this.isAsking = true
    return this.resume(budget)
  }

  /** Goes on with a query that was paused. */
  resume(budget = Infinity): Answer {
    const { trail, assumptions } = this
    const limit = trail.propagations + budget
    let hasLearnt = false
    while (!trail.contradictory) {
      if (this.simplifying) {
        if (this.simplifying.next().done) this.simplifying = undefined
        else if (trail.propagations > limit) return 'paused'
        continue
      }
      const conflict = trail.propagate()
      if (conflict !== 0) {
        this.learnFrom(conflict)
        hasLearnt = true
        continue
      }
      if (hasLearnt) {
        hasLearnt = false
        this.keepSchedule()
        continue
      }
      if (trail.propagations > limit) return 'paused'
      const level = trail.levelStarts.length
      const decision = level < assumptions.length ? assumptions[level] : this.decisions.pick()
      if (decision === NO_LITERAL) return 'sat'
      if (trail.values[decision] < 0) {
        this.core = this.analysis.assumptionsBehind(decision)
        return 'unsat'
      }
      trail.decide(decision)
    }
    this.core = new Set()
    return 'unsat'
  }

  /** After `sat`, and until the next clause or query. Undefined for a variable that the query cannot depend on. */
  value(literal: Literal): boolean | undefined {
    const value = this.trail.values[literal]
    if (value !== 0) return value > 0
    return this.trail.eliminated[literal >> 1] === 0 ? undefined : this.eliminated.value(literal)
  }

  /** After `unsat`: whether the assumption is among those that together cannot hold. */
  failed(assumption: Literal): boolean {
    return this.core.has(assumption)
  }

  private endQuery(): void {
    if (!this.isAsking) return
    this.isAsking = false
    this.stopSimplifying()
    this.decisions.enter('brief')
    this.decisions.backtrack(0)
    this.eliminated.forgetSolution()
    this.temporary = undefined
    if (!this.temporaries) this.trail.store([this.guard ^ 1], GIVEN)
    this.temporaries ??= []
    while (this.temporaries.length > 0) this.trail.clauses.remove(this.temporaries.pop()!)
  }

  private stopSimplifying(): void {
    this.simplifying?.return(undefined)
    this.simplifying = undefined
  }

  private restore(literals: Literal[], freezes: boolean): void {
    const { trail } = this
    for (let index = 0; index < literals.length; index++) {
      const variable = literals[index] >> 1
      if (trail.eliminated[variable] === 0) continue
      this.eliminated.restore(variable)
      if (freezes) this.frozen.add(variable)
    }
  }

  private learnFrom(conflict: number): void {
    const { trail, analysis } = this
    if (trail.levelStarts.length === 0) {
      trail.contradictory = true
      return
    }
    this.decisions.backtrack(analysis.analyse(conflict))
    const { learnt, glue } = analysis
    const clause = learnt.length > 1 ? trail.clauses.add(learnt, glue) : 0
    if (clause !== 0 && this.temporary && learnt.includes(this.guard ^ 1)) this.temporaries?.push(clause)
    trail.assign(learnt[0], clause)
    this.schedule.noteConflict(glue, trail.propagations)
  }

  private keepSchedule(): void {
    const { schedule, decisions } = this
    if (schedule.changesMode()) {
      decisions.enter(schedule.mode)
      decisions.backtrack(this.assumptions.length)
    } else if (schedule.restarts()) decisions.restart(this.assumptions.length)
    if (schedule.reduces()) this.simplifying = this.simplify(this.reduction())
    else if (schedule.eliminates(this.trail.clauses.end)) this.simplifying = this.simplify(this.elimination())
    else if (schedule.probes()) this.simplifying = this.simplify(this.probing.round(schedule.takeWork('probing')))
  }

  private *simplify(round: Generator<void>): Generator<void> {
    this.decisions.enter(this.schedule.mode)
    this.decisions.backtrack(0)
    if (this.temporary) this.temporaries = undefined
    yield* round
    this.schedule.skipTo(this.work)
  }

  private *reduction(): Generator<void> {
    const { trail } = this
    trail.clauses.forget()
    trail.settle()
    const work = this.schedule.takeWork('vivification')
    if (work > 0 && !trail.contradictory) yield* vivify(trail, this.analysis, work)
  }

  private *elimination(): Generator<void> {
    const asked = [...this.assumptions, ...(this.temporary ?? []), ...this.decisions.preferred]
    this.trail.settle()
    if (this.trail.contradictory) return
    this.scope.keep()
    yield* eliminate(this.trail, this.eliminated, [...this.frozen, ...asked.map((literal) => literal >> 1)])
  }
}
