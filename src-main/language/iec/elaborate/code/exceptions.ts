/**
 * `__TRY`: https://infosys.beckhoff.com/content/1033/tc3_plc_intro/2529187211.html. The body is lowered as any other,
 * and then each place that can raise an exception gets a way out. No `leave` crosses a call, so a flag carries it on.
 */
import { and, assign, constant, convert, FALSE, ite, not, or, TRUE, when } from '../../../../program/build.ts'
import { stopsThePlc, type Expression, type Read, type Statement } from '../../../../program/program.ts'
import { expressionsOf, forEachExpression, forEachStatement } from '../../../../program/walk.ts'
import type * as syntax from '../../syntax/tree.ts'
import { BOOL, UDINT } from '../model/elementary.ts'
import { isLateBlock } from '../values/absent.ts'
import { isNonZero } from '../values/faults.ts'
import { append, collect, emit, emitGenerated, emitLabelled, newLabel, type Frame } from '../values/frame.ts'
import { scalar } from '../values/operand.ts'
import { scramble, targetOf, temporary } from '../values/places.ts'
import { reading, type Question } from '../values/readings.ts'
import { lowered } from '../values/walk.ts'
import { assignTo } from './assignments.ts'
import { anyBool } from './declared-values.ts'

const UNKNOWN_EXCEPTION = 0xffff_ffffn

const GOES_UNNOTICED: Question = {
  name: 'error-raises-nothing',
  ifTrue: 'a run-time error inside __TRY may raise no exception',
  ifFalse: 'each run-time error inside __TRY raises an exception',
}

const RAISES_MORE: Question = {
  name: 'other-exceptions',
  ifTrue: 'real arithmetic, a stray index or code that is not known may raise an exception inside __TRY',
  ifFalse: 'only a run-time error raises an exception inside __TRY',
}

const SKIPS_FINALLY: Question = {
  name: 'jump-skips-finally',
  ifTrue: 'a jump out of __TRY skips its __FINALLY',
  ifFalse: 'a jump out of __TRY runs its __FINALLY',
}

/** Whether it may raise an exception for which the model has no check. */
function isRisky(statement: Statement): boolean {
  if (statement.kind === 'check') return ['index-out-of-range', 'stray-write', 'in-stand-in'].includes(statement.fault)
  let isFound = false
  forEachExpression(expressionsOf(statement), (each) => {
    isFound ||= each.kind === 'apply' && each.operands.some(({ type }) => type.kind === 'float')
  })
  return isFound
}

/** The statements, which set `raised` and leave `exit` at an exception. */
function withWaysOut(frame: Frame, statements: Statement[], raised: Read, exit: string): Statement[] {
  const generated = (statement: Statement): Statement => ({ ...statement, generated: true })
  const out: Statement = { kind: 'leave', label: exit }
  const raiseIf = (condition: () => Expression): Statement[] =>
    collect(frame, () => emitGenerated(frame, when(condition(), [assign(raised, TRUE), out])))
  return statements.flatMap((each): Statement[] => {
    const inner = (body: Statement[], label = exit): Statement[] => withWaysOut(frame, body, raised, label)
    const anywhere = (): Statement[] => raiseIf(() => and(reading(frame, RAISES_MORE), anyBool(frame)))
    // Unknown code may have written some of its results by then.
    if (each.kind === 'choose' || isLateBlock(each)) return [each, ...anywhere()]
    if (each.kind === 'block' && each.call)
      return [{ ...each, isShared: false, body: inner(each.body, each.label) }, generated(when(raised, [out]))]
    const perhaps = isRisky(each)
      ? raiseIf(() =>
          and(each.kind === 'check' ? not(each.condition) : TRUE, reading(frame, RAISES_MORE), anyBool(frame)),
        )
      : []
    if (each.kind === 'if') return [...perhaps, { ...each, then: inner(each.then), otherwise: inner(each.otherwise) }]
    if (each.kind === 'block') return [{ ...each, body: inner(each.body) }]
    if (each.kind === 'while')
      return [
        ...perhaps,
        {
          ...each,
          body: [...inner(each.body), ...(isRisky(each) ? anywhere() : [])],
        },
      ]
    if (each.kind !== 'check' || isRisky(each) || each.fault === 'outside-subrange') return [...perhaps, each]
    const isNoticed = (): Expression =>
      stopsThePlc(each) ? TRUE : or(not(reading(frame, GOES_UNNOTICED)), anyBool(frame))
    return [...raiseIf(() => and(not(each.condition), isNoticed())), each]
  })
}

/** RETURN, EXIT and jumps. */
function withEnding(frame: Frame, statements: Statement[], ending: syntax.Statement[]): Statement[] {
  if (ending.length === 0) return statements
  const own = new Set<string>()
  forEachStatement(statements, (each) => each.kind === 'block' && own.add(each.label))
  const rewrite = (body: Statement[]): Statement[] =>
    body.flatMap((each): Statement[] => {
      if (each.kind === 'if') return [{ ...each, then: rewrite(each.then), otherwise: rewrite(each.otherwise) }]
      if (each.kind === 'while' || (each.kind === 'block' && !each.call && !isLateBlock(each)))
        return [{ ...each, body: rewrite(each.body) }]
      if (each.kind !== 'leave' || own.has(each.label)) return [each]
      return [{ ...when(not(reading(frame, SKIPS_FINALLY)), lowered(frame, ending)), generated: true }, each]
    })
  return rewrite(statements)
}

/** The code of an exception is any but `RTSEXCPT_NOEXCEPTION`. */
function giveCode(frame: Frame, exception: syntax.Expression): void {
  assignTo(frame, exception, (hint) => {
    const type = hint?.kind === 'scalar' ? hint : UDINT
    const code = temporary(frame, type, 'exception')
    scramble(frame, code)
    const value = targetOf(frame, code)
    return scalar(
      type,
      ite(isNonZero(value), value, convert(constant(UDINT.machine, UNKNOWN_EXCEPTION), value.type)),
      exception.span,
    )
  })
}

export function lowerTry(frame: Frame, { body, exception, handler, ending }: syntax.Statement & { kind: 'try' }): void {
  frame.lowering.catches = true
  const raised = targetOf(frame, temporary(frame, BOOL, 'raised'))
  const end = newLabel(frame, 'try')
  end.used = true
  const guarded = collect(frame, () => {
    emitGenerated(frame, assign(raised, FALSE))
    emitLabelled(frame, end, withWaysOut(frame, lowered(frame, body), raised, end.name))
    const coded = collect(frame, () => exception && giveCode(frame, exception))
    emit(frame, when(raised, [...coded, ...lowered(frame, handler)]))
  })
  append(frame, withEnding(frame, guarded, ending))
  append(frame, lowered(frame, ending))
}
