import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { and, apply, assign, convert, ite, not, TRUE, when } from '../../../../program/build.ts'
import type { Expression, Statement, Variable } from '../../../../program/program.ts'
import { inRange } from '../../../../program/types.ts'
import { expressionsOf, forEachStatement, variablesRead, variablesWritten } from '../../../../program/walk.ts'
import type * as syntax from '../../syntax/tree.ts'
import { isWhole } from '../model/data-types.ts'
import { LINT } from '../model/elementary.ts'
import { problem } from '../model/errors.ts'
import type { ScalarType } from '../model/model.ts'
import { viewToWrite } from '../values/absent.ts'
import { arithmetic, compare } from '../values/arithmetic.ts'
import { plain } from '../values/common-type.ts'
import { coerce, condition, valuesOf, wholeNumber } from '../values/conversions.ts'
import {
  append,
  collect,
  collectRepeated,
  emit,
  emitGenerated,
  emitLabelled,
  emitOnlyIf,
  leave,
  newLabel,
  rulesOf,
  visibleSpan,
  type Frame,
  type Label,
} from '../values/frame.ts'
import { inOrder } from '../values/in-order.ts'
import { ancestry } from '../values/memory.ts'
import { scalar, type Operand, type Place, type Scalar } from '../values/operand.ts'
import { emitCheck, freezePlace, scramble, targetOf, temporary, valueAt, withinRange, write } from '../values/places.ts'
import { answer, type Question } from '../values/readings.ts'
import { settled } from '../values/registers.ts'
import { attempt, evaluate, lowered } from '../values/walk.ts'
import { writesAny } from '../values/writes-any.ts'
import { writablePlace } from './assignments.ts'
import { conditionOrAny, orStandIn } from './stand-in-statements.ts'

type Kind<K> = syntax.Statement & { kind: K }

function loopBody(frame: Frame, statements: syntax.Statement[], exit: Label): Statement[] {
  const outer = frame.loop
  const next = newLabel(frame, 'continue')
  frame.loop = { exit, next }
  const body = collectRepeated(frame, () => emitLabelled(frame, next, lowered(frame, statements)))
  frame.loop = outer
  return body
}

function emitLoop(frame: Frame, exit: Label, loop: Statement & { kind: 'while' }): void {
  emitLabelled(
    frame,
    exit,
    collect(frame, () => emit(frame, loop)),
  )
}

/** A condition, and the calls and checks that it needs each time. */
function repeatedTest(frame: Frame, source: syntax.Expression): { preparation: Statement[]; holds: Expression } {
  let holds: Expression = TRUE
  const preparation = collectRepeated(
    frame,
    () => (holds = attempt(frame, () => conditionOrAny(frame, [source], () => condition(frame, source))) ?? TRUE),
  )
  return { preparation, holds }
}

function exitIf(frame: Frame, holds: Expression, exit: Label, { span }: syntax.Expression): Statement[] {
  return collect(frame, () => emit(frame, { ...when(holds, [{ ...leave(exit), generated: true }]), span }))
}

export function lowerWhile(frame: Frame, statement: Kind<'while'>): void {
  const exit = newLabel(frame, 'loop')
  const { preparation, holds } = repeatedTest(frame, statement.condition)
  const body = loopBody(frame, statement.body, exit)
  if (preparation.length === 0) return emitLoop(frame, exit, { kind: 'while', condition: holds, body })
  const test = exitIf(frame, not(holds), exit, statement.condition)
  emitLoop(frame, exit, { kind: 'while', condition: TRUE, body: [...preparation, ...test, ...body] })
}

export function lowerRepeat(frame: Frame, statement: Kind<'repeat'>): void {
  const exit = newLabel(frame, 'loop')
  const body = loopBody(frame, statement.body, exit)
  const { preparation, holds } = repeatedTest(frame, statement.until)
  const test = exitIf(frame, holds, exit, statement.until)
  emitLoop(frame, exit, { kind: 'while', condition: TRUE, body: [...body, ...preparation, ...test] })
}

function constantOf({ value }: Scalar): bigint | undefined {
  return value.kind === 'constant' ? (value.value as bigint) : undefined
}

/** The most iterations, if the counter cannot wrap past the end. An unknown start is taken at its worst. */
function iterationBound(counter: ScalarType, from: Scalar, to: Scalar, step: Scalar): number | undefined {
  const [last, stride] = [constantOf(to), constantOf(step)]
  const values = valuesOf(counter)
  if (last === undefined || !stride) return undefined
  const first = constantOf(from)
  const count =
    ((last - (first ?? (stride > 0n ? values.low : values.high))) * (stride > 0n ? 1n : -1n) + abs(stride)) /
    abs(stride)
  if (count <= 0n) return 0
  const final = first === undefined ? last + stride : first + count * stride
  return inRange(final, values) && count <= BigInt(Number.MAX_SAFE_INTEGER) ? Number(count) : undefined
}

function abs(value: bigint): bigint {
  return value < 0n ? -value : value
}

const REREADS: Question = {
  name: 'rereads-for-limits',
  ifTrue: 'FOR evaluates its end and its step in each pass',
  ifFalse: 'FOR evaluates its end and its step once',
}

const LOOKS_AHEAD: Question = {
  name: 'for-looks-ahead',
  ifTrue: 'FOR tests the next value of its counter, as newer versions of matiec do',
  ifFalse: 'FOR tests its counter after each step',
}

/** The end or the step of a FOR loop, and what brings it up to date. */
interface Limit {
  current: Scalar
  refresh: Statement[]
}

/** `changes` tells whether a pass writes one of the variables. */
function limitOf(frame: Frame, first: Scalar, again: () => Scalar, changes: (variables: Variable[]) => boolean): Limit {
  const { rereadsForLimits } = rulesOf(frame)
  const inputs = variablesRead([first.value])
  let next = first
  const effects = rereadsForLimits ? collectRepeated(frame, () => (next = again())) : []
  forEachStatement(effects, (each) => variablesRead(expressionsOf(each)).forEach((variable) => inputs.add(variable)))
  const hasEffects = [...variablesWritten(effects)].some(({ storage }) => storage !== 'temp')
  if (!hasEffects && !changes([...inputs])) return { current: first, refresh: [] }
  const place = temporary(frame, plain(first.type), 'limit')
  const keep = ({ value }: Scalar): void => emitGenerated(frame, assign(targetOf(frame, place), value))
  keep(first)
  const reread = (): void =>
    emitOnlyIf(frame, answer(frame, rereadsForLimits, REREADS), [...effects, ...collect(frame, () => keep(next))])
  return {
    current: scalar(plain(first.type), targetOf(frame, place), first.span),
    refresh: rereadsForLimits ? collect(frame, reread) : [],
  }
}

function anyNumber(frame: Frame, type: ScalarType, span: Span): Operand {
  const place = temporary(frame, plain(type), 'any')
  scramble(frame, place)
  return scalar(plain(type), targetOf(frame, place), span)
}

/** A check does not know what a VAR_IN_OUT stands for. */
function mayHaveAnotherName({ lowering, scope }: Frame, { cell }: Place): boolean {
  if (lowering.inlines) return false
  const fields = [...(scope.locals?.values() ?? []), ...(scope.block?.fields().values() ?? [])]
  const inOuts = fields.filter(({ section, declaration }) => section === 'in-out' && !declaration.constant)
  const { declared, traits } = ancestry(cell).at(-1)!
  return inOuts.some(({ declaration }) => traits.storage !== 'temp' || declaration === declared)
}

/** The counter wraps like any integer. */
export function lowerFor(frame: Frame, statement: Kind<'for'>): void {
  const { span } = statement
  const exit = newLabel(frame, 'loop')
  const valueOf = (source: syntax.Expression | undefined, type: ScalarType): Operand =>
    source
      ? orStandIn(
          frame,
          { reads: [source] },
          () => evaluate(frame, source, type),
          (inner) => anyNumber(inner, type, span),
        )
      : { kind: 'integer', value: 1n, span }
  const counted = (operand: Operand, type: ScalarType): Scalar => settled(frame, wholeNumber(frame, operand, type))
  const header = attempt(frame, () => {
    const variable = freezePlace(frame, writablePlace(frame, statement.variable))
    const place = variable.type.kind === 'absent' ? viewToWrite(frame, variable, LINT) : variable
    const { type } = place
    if (type.kind !== 'scalar' || !(isWhole(type) || type.family === 'enum')) {
      throw problem('typeMismatch', `A FOR loop counts with an integer, not with ${type.name}`, statement.variable.span)
    }
    const steps = [statement.from, statement.to, statement.step].map((source) => () => valueOf(source, type))
    const [from, to, step] = inOrder(frame, steps)
    const start = scalar(type, coerce(frame, from, type), from.span)
    const { indirect, overlaid } = place.cell.traits
    const shadow = indirect || overlaid ? temporary(frame, type, 'counter') : undefined
    return {
      place,
      shadow,
      counter: targetOf(frame, shadow ?? place),
      type,
      start,
      to: counted(to, type),
      step: counted(step, type),
    }
  })
  const { lowering } = frame
  const calls = lowering.calls.length
  const body = loopBody(frame, statement.body, exit)
  const hasCalls = lowering.calls.slice(calls).some(({ self }) => !self.isStandard)
  if (!header) return
  const { place, shadow, counter, type, start } = header
  // A counter that has no variable of its own is read and written at each step.
  const stepping = (advance: () => void): void => {
    if (shadow) emitGenerated(frame, assign(counter, valueAt(frame, place)))
    advance()
    if (shadow) write(frame, place, counter)
  }
  const pass = [...body, ...collect(frame, () => stepping(() => {}))]
  const changes = (variables: Variable[]): boolean => variables.includes(counter.variable) || writesAny(pass, variables)
  const [end, stride] = (['to', 'step'] as const).map((part) =>
    limitOf(frame, header[part], () => counted(valueOf(statement[part], type), type), changes),
  )
  const [to, step] = [end.current, stride.current]
  write(frame, place, start.value)
  stepping(() => {})

  const current = scalar(plain(type), counter, statement.variable.span)
  const isUpward = compare(frame, '>=', step, { kind: 'integer', value: 0n, span }, span).value
  const isWithin = (value: Operand): Expression =>
    ite(isUpward, compare(frame, '<=', value, to, span).value, compare(frame, '>=', value, to, span).value)
  const { forLooksAhead } = rulesOf(frame)
  const lookAhead = (): void => {
    if (!forLooksAhead) return
    const hasRoom = isWithin(arithmetic(frame, '+', current, step, span))
    emitGenerated(frame, when(and(answer(frame, forLooksAhead, LOOKS_AHEAD), not(hasRoom)), [leave(exit)]))
  }
  const bound = writesAny(pass, [counter.variable]) ? undefined : iterationBound(type, start, to, step)
  if (bound !== undefined && (hasCalls || mayHaveAnotherName(frame, place))) lowering.counters.push(counter.variable)
  const statements = collect(frame, () => {
    if (type.subrange) emitCheck(frame, 'outside-subrange', withinRange(counter, type.subrange))
    append(frame, [...body, ...stride.refresh, ...(forLooksAhead ? end.refresh : [])])
    lookAhead()
    stepping(() => emitGenerated(frame, assign(counter, apply('add', [counter, convert(step.value, counter.type)]))))
    if (!forLooksAhead) append(frame, end.refresh)
  })
  const test = { ...isWithin(current), span: visibleSpan(frame, to.span) }
  const loop = collect(frame, () => {
    lookAhead()
    emit(frame, { kind: 'while', condition: test, body: statements, ...(bound !== undefined && { bound }) })
  })
  emitLabelled(frame, exit, loop)
}
