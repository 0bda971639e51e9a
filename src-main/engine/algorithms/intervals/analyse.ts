/** Abstract interpretation with intervals. It proves soundly, and reports each alarm as a violation, true or not. */
import { stopsThePlc, type Statement, type Variable } from '../../../program/program.ts'
import type { Query } from '../../../program/query.ts'
import { initialValue, sizeOf } from '../../../program/variables.ts'
import type { Finding } from '../../../program/verdict.ts'
import { expressionsOfAll, forEachExpression, statementsOf } from '../../../program/walk.ts'
import { Exhausted, Limits, type Budget } from '../../core/budget.ts'
import { Box } from './box.ts'
import { intervalOf, joinBoxes, restrict, withValue } from './evaluate.ts'
import { contains, freeInterval, fullInterval, join, pointInterval, type Bound, type Interval } from './interval.ts'

/** Chosen by hand: enough for flags and small state machines to settle. */
const ROUNDS_BEFORE_WIDENING = 4
/** A counter climbs one threshold in each round, and a large program has hundreds. */
const ROUNDS_WITH_THRESHOLDS = 40
const STEPS_BETWEEN_CHECKS = 1024

function startInterval(variable: Variable): Interval {
  if (variable.storage === 'input' || variable.initial === 'arbitrary') return freeInterval(variable)
  const length = variable.initial ? sizeOf(variable) : 1
  return Array.from({ length }, (_, offset) => pointInterval(initialValue(variable, offset))).reduce(join)
}

/** Widening stops at these constants of the code before it gives up. They are sorted. */
function thresholdsIn(statements: Statement[]): Bound[] {
  const roots = expressionsOfAll(statements)
  const constants = new Set<Bound>()
  forEachExpression(roots, (each) => {
    if (each.kind === 'constant' && (typeof each.value === 'bigint' || Number.isFinite(each.value)))
      constants.add(each.value as Bound)
  })
  return [...constants].sort((a, b) => (a < b ? -1 : Number(a > b)))
}

function widen({ type }: Variable, old: Interval, next: Interval, thresholds: Bound[]): Interval {
  const full = fullInterval(type)
  // A threshold is a bound only where it is a value of the type.
  const fits = (each: Bound): boolean =>
    type.kind === 'float'
      ? typeof each === 'number' && (type.bits === 64 || Math.fround(each) === each)
      : typeof each === 'bigint' && full.low <= each && each <= full.high
  const low = next.low < old.low ? thresholds.findLast((each) => each <= next.low && fits(each)) : old.low
  const high = next.high > old.high ? thresholds.find((each) => next.high <= each && fits(each)) : old.high
  return { low: low ?? full.low, high: high ?? full.high, nan: old.nan || next.nan }
}

class Alarm extends Error {}

class Analysis {
  private readonly thresholds = new Map<Statement[], Bound[]>()
  private readonly jumps = new Map<string, Box | undefined>()
  private steps = 0

  constructor(
    private readonly query: Query,
    private readonly limits: Limits,
    /** If given, an assertion that may fail is noted here, and raises no alarm. */
    private readonly doubtful?: Set<Statement>,
  ) {}

  /** Throws at the first alarm, or limit. */
  run(): void {
    const { program } = this.query
    const { variables, actions, startOfCycle, endOfCycle } = program
    const start = Box.of(variables, startInterval, () => this.pause())
    this.fixpoint(start, statementsOf(program), (box) => {
      const ends = actions.map(({ guard, body }) => this.all(body, this.all(startOfCycle, restrict(guard, true, box))))
      const end = this.all(endOfCycle, ends.reduce(joinBoxes, undefined))
      return end && start.combined(end, (fresh, kept, { storage }) => (storage === 'state' ? kept : fresh))
    })
  }

  private pause(): void {
    if (++this.steps % STEPS_BETWEEN_CHECKS === 0) this.limits.enforce()
  }

  /** A box that holds `start` and is closed under `step`, which runs `code`. */
  private fixpoint(start: Box, code: Statement[], step: (box: Box) => Box | undefined): Box {
    const thresholds = (): Bound[] =>
      this.thresholds.get(code) ?? this.thresholds.set(code, thresholdsIn(code)).get(code)!
    for (let round = 0, box = start; ; round++) {
      const grown = box.combined(step(box) ?? box, (old, next, variable) => {
        if (round < ROUNDS_BEFORE_WIDENING || contains(old, next)) return join(old, next)
        return widen(variable, old, next, round < ROUNDS_WITH_THRESHOLDS ? thresholds() : [])
      })
      if (grown === box) return box
      box = grown
    }
  }

  private all(statements: Statement[], start: Box | undefined): Box | undefined {
    return statements.reduce((box, statement) => box && this.one(statement, box), start)
  }

  private stop(box: Box | undefined): void {
    if (restrict(this.query.stopViolates, true, box)) throw new Alarm()
  }

  private one(statement: Statement, box: Box): Box | undefined {
    this.pause()
    switch (statement.kind) {
      case 'assign':
        return withValue(box, statement.target, intervalOf(statement.value, box))
      case 'choose':
        return withValue(box, statement.target, freeInterval(statement.target.variable))
      case 'if': {
        const then = this.all(statement.then, restrict(statement.condition, true, box))
        return joinBoxes(then, this.all(statement.otherwise, restrict(statement.condition, false, box)))
      }
      case 'while': {
        const pass = (each: Box): Box | undefined => this.all(statement.body, restrict(statement.condition, true, each))
        const widened = this.fixpoint(box, statement.body, pass)
        // One more pass takes back what widening has added beyond the loop's own test.
        const head = joinBoxes(box, pass(widened))
        // Intervals cannot show that a loop ends.
        if (statement.bound === undefined) this.stop(restrict(statement.condition, true, head))
        return restrict(statement.condition, false, head)
      }
      case 'block': {
        this.jumps.delete(statement.label)
        const end = this.all(statement.body, box)
        return joinBoxes(end, this.jumps.get(statement.label))
      }
      case 'leave':
        this.jumps.set(statement.label, joinBoxes(this.jumps.get(statement.label), box))
        return undefined
      case 'check':
        if (!stopsThePlc(statement)) return box
        this.stop(restrict(statement.condition, false, box))
        return restrict(statement.condition, true, box)
      case 'assert':
        if (restrict(statement.condition, false, box) && !this.doubtful?.add(statement)) throw new Alarm()
        return restrict(statement.condition, true, box)
      case 'assume':
        return restrict(statement.condition, true, box)
    }
  }
}

/** The assertions that intervals cannot prove. Nothing if a stop may be a violation, or if there is no time to tell. */
export function doubtfulAssertions(query: Query, budget: Budget): Set<Statement> | undefined {
  const doubtful = new Set<Statement>()
  try {
    new Analysis(query, new Limits(budget), doubtful).run()
    return doubtful
  } catch (error) {
    if (error instanceof Alarm || error instanceof Exhausted) return undefined
    throw error
  }
}

export function analyseIntervals(query: Query, budget: Budget): Finding {
  if (query.ctl) return { kind: 'unsupported', reason: 'intervals cannot decide branching CTL' }
  try {
    new Analysis(query, new Limits(budget)).run()
    return { kind: 'safe', method: 'intervals' }
  } catch (error) {
    if (error instanceof Alarm) return { kind: 'violation', method: 'interval alarm' }
    if (error instanceof Exhausted) return error.exhaustion
    throw error
  }
}
