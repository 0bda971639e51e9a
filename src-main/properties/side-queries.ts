/** The questions that a verdict raises besides its own. They are put to the program, without the property's monitor. */
import type * as syntax from '../language/iec/syntax/tree.ts'
import { FALSE, isConstant, TRUE } from '../program/build.ts'
import { type Check, type Expression, type Program, type Statement } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import type { Task } from '../program/task.ts'
import {
  forEachStatement,
  rewriteProgram,
  someStatement,
  statementsOf,
  variablesRead,
  variablesWritten,
} from '../program/walk.ts'
import { compileFormula, compileQuery, readProperty } from './compile.ts'
import { isTemporal, type Formula } from './formula.ts'
import { mayStop } from '../program/influence.ts'

export type Asked = Pick<Task, 'property' | 'assumptions' | 'settings'>

export interface Question {
  query: () => Query
  /** Present if the answer is the same for each property of the program; equal where the question is. */
  key?: string
}

/** A question whose answer the reader of a proof should know. */
export interface SideQuery extends Question {
  /** The finding that calls for the warning. It is `safe` for each kind of vacuity. */
  warnsIf: 'violation' | 'safe'
  message: string
}

export function isStrayWrite(statement: Statement): statement is Check & { fault: 'stray-write' } {
  return statement.kind === 'check' && statement.fault === 'stray-write'
}

function triggerOf(formula: Formula): syntax.Expression | undefined {
  if (formula.form === 'whenever') return formula.trigger
  if (formula.form !== 'always' && formula.form !== 'ltl' && formula.form !== 'ctl') return undefined
  const { term } = formula
  const body = term.kind === 'temporal' && term.operator === 'G' ? term.operands[0] : term
  return body.kind === 'binary' && body.operator === '->' && !isTemporal(body.left) ? body.left : undefined
}

function question(
  program: Program,
  formula: string,
  { assumptions, settings }: Asked,
  topic = formula,
  adapt = (query: Query): Query => query,
): Question {
  return {
    query: () => adapt(compileQuery(program, formula, assumptions, settings)),
    key: JSON.stringify([topic, assumptions, settings]),
  }
}

function isRestricted(program: Program, { assumptions }: Asked): boolean {
  return assumptions.length > 0 || someStatement(statementsOf(program), ({ kind }) => kind === 'assume')
}

const coversAllErrors = (formula: Formula): boolean =>
  formula.form === 'no runtime errors' && !formula.place && !formula.faults

/** A violation is a run that completes a cycle. There is no question if nothing can keep a run from it. */
export function anyCycle(program: Program, task: Asked): Question | undefined {
  const isPlain =
    program.actions.some(({ guard }) => isConstant(guard, true)) &&
    !isRestricted(program, task) &&
    !someStatement(statementsOf(program), mayStop)
  return isPlain ? undefined : question(program, 'reachable TRUE', task)
}

/** A violation is a run that no assumption ends. There is no question if inputs that were allowed once always are. */
export function anyEndlessRun(program: Program, task: Asked): Question | undefined {
  if (!isRestricted(program, task)) return undefined
  const statements = statementsOf(compileQuery(program, 'always TRUE', task.assumptions, task.settings).program)
  const conditions: Expression[] = []
  forEachStatement(
    statements,
    (statement) => void (statement.kind === 'assume' && conditions.push(statement.condition)),
  )
  const written = variablesWritten(statements)
  const isOnInputs =
    statements.filter(({ kind }) => kind === 'assume').length === conditions.length &&
    [...variablesRead(conditions)].every((variable) => variable.storage === 'input' && !written.has(variable))
  // A run that the PLC itself ends is one of its runs. A monitor of `F` counts such a stop as a violation.
  return isOnInputs ? undefined : question(program, 'ltl F FALSE', task)
}

/** A violation is a write outside its variable. There is no question if the property itself rules that out. */
export function anyStrayWrite(program: Program, task: Asked): Question | undefined {
  if (!someStatement(statementsOf(program), isStrayWrite)) return undefined
  if (coversAllErrors(readProperty(program, task.property).formula)) return undefined
  return question(program, 'always TRUE', task, 'stray write', (query) => ({
    ...query,
    program: rewriteProgram(query.program, (each) =>
      isStrayWrite(each) ? { kind: 'assert', condition: each.condition, id: '$stray', span: each.span } : each,
    ),
  }))
}

const isPastBound = (statement: Statement): statement is Check =>
  statement.kind === 'check' && statement.fault === 'past-bound'

/** A violation is a run that the bound on recursion or on the heap cuts off. */
export function anyRunPastBound(program: Program, task: Asked): Question | undefined {
  if (!someStatement(statementsOf(program), isPastBound)) return undefined
  return question(program, 'always TRUE', task, 'past bound', (query) => ({
    ...query,
    program: rewriteProgram(query.program, (each) =>
      isPastBound(each) ? { kind: 'assert', condition: each.condition, id: '$bound', span: each.span } : each,
    ),
  }))
}

/** Those that lead to a warning, the most telling first. */
export function sideQueries(program: Program, task: Asked): SideQuery[] {
  const { property, assumptions, settings } = task
  const { formula, source } = readProperty(program, property)
  const queries: SideQuery[] = []
  const warnIfNone = (message: string, asked: Question): number => queries.push({ ...asked, warnsIf: 'safe', message })

  const trigger = triggerOf(formula)
  if (formula.form === 'whenever' && formula.isHeld) {
    const { trigger, limit, response } = formula
    const never: syntax.Expression = { kind: 'literal', value: { kind: 'boolean', value: false }, span: response.span }
    warnIfNone(`The result is vacuous: the trigger ${source.slice(trigger)} never lasts for ${source.slice(limit)}`, {
      query: () => compileFormula(program, { ...formula, response: never }, source, assumptions, settings),
    })
  } else if (trigger) {
    warnIfNone(`The result is vacuous: the trigger ${source.slice(trigger)} can never fire`, {
      query: () => compileFormula(program, { form: 'reachable', term: trigger }, source, assumptions, settings),
    })
  }
  if (formula.form === 'assert') {
    const failing = (): Program =>
      rewriteProgram(program, (each) => (each.kind === 'assert' ? { ...each, condition: FALSE } : each))
    warnIfNone('The result is vacuous: no run reaches the assertion', {
      query: () => compileQuery(failing(), property, assumptions, settings),
    })
  }
  const endlessRun = (assumptions.length > 0 || settings.plant) && anyEndlessRun(program, task)
  if (endlessRun)
    warnIfNone('The assumptions end every run after some cycles, and nothing later is checked', endlessRun)
  if (!coversAllErrors(formula) && someStatement(statementsOf(program), mayStop)) {
    queries.push({
      ...question(program, 'always TRUE', task, 'stop', (query) => ({ ...query, stopViolates: TRUE })),
      warnsIf: 'violation',
      message: 'A run-time error can stop the PLC, and nothing after a stop is checked. See: no runtime errors',
    })
  }
  return queries
}
