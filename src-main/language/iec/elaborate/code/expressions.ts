import { badInput, InputError, type Span } from '../../../../diagnostics/diagnostic.ts'
import { and, apply, assign, constant, equal, FALSE, not, or, when, withSpan } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import { parseRational } from '../../../../program/rational.ts'
import { inRange, rangeOf, wrap, type IntType } from '../../../../program/types.ts'
import type * as syntax from '../../syntax/tree.ts'
import { power } from '../functions/numeric.ts'
import { choose } from '../functions/selection.ts'
import { BOOL, elementaryType, inDialect, LDT, S5TIME, SECOND, TIME } from '../model/elementary.ts'
import { isProblem, problem } from '../model/errors.ts'
import type { DataType, ScalarType } from '../model/model.ts'
import { isReference, pointerOf, pointerTo, PVOID } from '../model/pointer-types.ts'
import { asAddress, pointerArithmetic } from '../pointers/arithmetic.ts'
import { asPointer } from '../pointers/queries.ts'
import { described, followed, isGeneric, referenceTo } from '../pointers/references.ts'
import { addressOf } from '../pointers/views.ts'
import { typedOperands } from '../stand-ins/operands.ts'
import { anyValue, isAbsent, seenIn } from '../values/absent.ts'
import { arithmetic, compare, complement, logic, negate } from '../values/arithmetic.ts'
import { coerce, condition } from '../values/conversions.ts'
import { collect, emit, emitGenerated, isShown, rulesOf, warn, type Frame } from '../values/frame.ts'
import { inOrder } from '../values/in-order.ts'
import { logicOperands } from '../values/lazy.ts'
import { scalar, typeOf, type Arithmetic, type Comparison, type Operand, type Scalar } from '../values/operand.ts'
import { noteInstances, targetOf, temporary } from '../values/places.ts'
import { whole } from '../values/quantities.ts'
import { answer, type Question } from '../values/readings.ts'
import { readSlice } from '../values/slices.ts'
import { evaluate } from '../values/walk.ts'
import { assignForValue } from './assignments.ts'
import { callForValue } from './calls.ts'
import { withNamedBit } from './named-bits.ts'
import { designate, placeOrValue, valueOf } from './names.ts'
import { withAbsolute } from '../siemens/spelling.ts'
import { variantComparison } from '../siemens/variants.ts'

type Binary = syntax.Expression & { kind: 'binary' }

function temporalLiteral(frame: Frame, literal: syntax.LiteralValue & { kind: 'temporal' }, span: Span): Scalar {
  const { dialect, isStandard } = frame.scope.catalogue
  // A requirement is exact, and some dialects' DT has fractions of a second.
  const isFine = frame.requirement && literal.type === 'DT' && literal.nanoseconds % SECOND !== 0n
  const written = isFine ? LDT : literal.isS5 ? S5TIME : (elementaryType(literal.type) as ScalarType)
  // A negative time stops a stopwatch, which is signed in every dialect.
  const isStop = literal.nanoseconds < 0n && (isStandard || frame.statement?.generated || !frame.routine)
  const type = isStop ? written : inDialect(written, dialect)
  const machine = type.machine as IntType
  const ticks = literal.nanoseconds / type.tick!
  if (frame.requirement && !inRange(ticks, rangeOf(machine))) {
    const { value } = whole(ticks)
    return scalar({ ...type, machine: value.type }, value, span)
  }
  if (!inRange(ticks, rangeOf(machine))) {
    const fitsUnsigned = type === TIME && inRange(ticks, rangeOf({ ...machine, signed: false }))
    const help = fitsUnsigned
      ? 'A signed TIME ends after 24 days. For an unsigned one, use --dialect codesys'
      : undefined
    throw problem('literalOutOfRange', `This does not fit in ${type.name}`, span, help)
  }
  if (ticks * type.tick! !== literal.nanoseconds && rulesOf(frame).time === 'wide')
    throw problem('noModel', `matiec keeps the last digits of this, and ${type.name} has no room for them here`, span)
  if (ticks * type.tick! !== literal.nanoseconds)
    warn(frame, 'lossyConversion', `${type.name} drops the last digits of this`, span)
  return scalar(type, constant(machine, wrap(ticks, machine)), span)
}

function literal(frame: Frame, value: syntax.LiteralValue, span: Span): Operand {
  if (value.kind === 'temporal') return temporalLiteral(frame, value, span)
  if (value.kind === 'boolean') return scalar(BOOL, constant(BOOL.machine, value.value), span)
  const untyped: Operand =
    value.kind === 'integer'
      ? { kind: 'integer', value: value.value, span }
      : value.kind === 'real'
        ? {
            kind: 'real',
            single: Math.fround(value.value),
            double: value.value,
            exact: frame.requirement && parseRational(value.text),
            span,
          }
        : { kind: 'text', value: value.value, wide: value.wide || value.type?.startsWith('W') === true, span }
  const type = value.type === undefined ? undefined : elementaryType(value.type)
  return type?.kind === 'scalar' ? scalar(type, coerce(frame, untyped, type), span) : untyped
}

/** The right operand is evaluated only if the left one does not decide. */
function shortCircuit(frame: Frame, { operator, right, span }: Binary, left: Operand): Scalar {
  const written = coerce(frame, left, BOOL)
  const first = operator === '->' ? not(written) : written
  const { requirement } = frame
  if (requirement) {
    const before = requirement.conditions.length
    const second = condition(frame, right)
    const isDefined = and(...requirement.conditions.splice(before))
    const isSkipped =
      operator === 'AND_THEN' ? not(first) : operator === 'OR_ELSE' || requirement.skipsConsequent ? first : FALSE
    requirement.conditions.push(or(isSkipped, isDefined))
    return scalar(BOOL, (operator === 'AND_THEN' ? and : or)(first, second), span)
  }
  let second!: Expression
  const effects = collect(frame, () => (second = condition(frame, right)))
  if (effects.length === 0) return scalar(BOOL, apply(operator === 'AND_THEN' ? 'and' : 'or', [first, second]), span)
  const result = targetOf(frame, temporary(frame, BOOL, 'condition'))
  emit(frame, assign(result, first))
  const undecided = when(operator === 'AND_THEN' ? result : not(result), [...effects, assign(result, second)])
  if (effects.every(({ generated }) => generated)) emitGenerated(frame, undecided)
  else emit(frame, undecided)
  return scalar(BOOL, result, span)
}

const XOR_BESIDE_OR: Question = {
  name: 'xor-beside-or',
  ifTrue: 'a OR b XOR c is read as (a OR b) XOR c',
  ifFalse: 'a OR b XOR c is read as a OR (b XOR c)',
}

/** `a OR b XOR c`, in both groupings. */
function orBeforeXor(frame: Frame, { right, span }: Binary, left: Operand, hint?: DataType): Operand {
  const terms: syntax.Expression[] = []
  let rest = right
  for (; rest.kind === 'binary' && rest.operator === 'XOR' && rest.ungrouped; rest = rest.left)
    terms.unshift(rest.right)
  const steps = [rest, ...terms].map((term) => (): Operand => evaluate(frame, term, hint))
  const [a, b, ...others] = inOrder<Operand[]>(frame, [() => left, ...steps])
  const xor = (first: Operand): Operand => others.reduce((x, y) => logic(frame, 'XOR', x, y, span, hint), first)
  const isFlat = answer(frame, rulesOf(frame).operators.xorBesideOr, XOR_BESIDE_OR)
  return choose(
    { frame, span, hint },
    isFlat,
    xor(logic(frame, 'OR', a, b, span, hint)),
    logic(frame, 'OR', a, xor(b), span, hint),
  )
}

/** `-a ** b` as `-(a ** b)`. */
function signOutside(power: Binary): syntax.Expression {
  const signed = (power.left.kind === 'binary' ? signOutside(power.left) : power.left) as syntax.Expression & {
    kind: 'unary'
  }
  return { ...signed, operand: { ...power, left: signed.operand, ungrouped: false }, span: power.span }
}

function isSignedPower(frame: Frame, { operator, ungrouped }: Binary): boolean {
  return operator === '**' && ungrouped === true && rulesOf(frame).operators.powerBeforeSign
}

const COMPARISONS = new Set<syntax.BinaryOperator>(['=', '<>', '<', '<=', '>', '>='])

/** The statements from `start` on belong to the left operand. */
function combine(frame: Frame, expression: Binary, left: Operand, start: number, hint?: DataType): Operand {
  const { operator, right, span } = expression
  if (operator === '->' || operator === 'AND_THEN' || operator === 'OR_ELSE')
    return shortCircuit(frame, expression, left)
  if (operator === '<->') return scalar(BOOL, equal(coerce(frame, left, BOOL), condition(frame, right)), span)
  if (expression.logical)
    return scalar(BOOL, (operator === 'AND' ? and : or)(coerce(frame, left, BOOL), condition(frame, right)), span)
  // The left operand's type tells an ambiguous enum member apart, and gives `NOT 16#F0` its width.
  const rightHint = typeOf(left) ?? (COMPARISONS.has(operator) ? undefined : hint)
  const ofVariant = COMPARISONS.has(operator) && variantComparison(frame, expression, left)
  if (ofVariant) return ofVariant
  const evaluateRight = (): Operand => evaluate(frame, right, rightHint)
  const { xorBesideOr, shortCircuits } = rulesOf(frame).operators
  if (operator === 'OR' && expression.ungrouped && xorBesideOr) return orBeforeXor(frame, expression, left, rightHint)
  const maySkip =
    shortCircuits && (operator === 'AND' || operator === 'OR') && left.kind === 'scalar' && left.type.family === 'bool'
  const written = maySkip
    ? logicOperands(frame, operator, left, evaluateRight)
    : inOrder<Operand[]>(frame, [() => left, evaluateRight], start)
  const operands = written.some(isAbsent) ? typedOperands(frame, operator, written, span, hint) : written
  if (!Array.isArray(operands)) return operands
  const [a, b] = operands
  if (operator === 'AND' || operator === 'OR' || operator === 'XOR') return logic(frame, operator, a, b, span, hint)
  if (
    COMPARISONS.has(operator) &&
    [a, b].some((each) => pointerOf(typeOf(each))) &&
    [a, b].some(({ kind }) => kind === 'aggregate')
  )
    return compare(frame, operator as Comparison, asPointer(frame, a), asPointer(frame, b), span)
  if (operator === '**') return power(frame, a, b, span, hint)
  if (COMPARISONS.has(operator)) return compare(frame, operator as Comparison, a, b, span)
  const moved = frame.requirement?.lookUp ? undefined : pointerArithmetic(frame, operator, a, b, span)
  return moved ?? arithmetic(frame, operator as Arithmetic, a, b, span, hint)
}

function leftmost(frame: Frame, { left, right }: Binary, hint?: DataType): Operand {
  const typeOfRight = (): DataType | undefined => {
    let type: DataType | undefined
    const aside = { ...frame, requirement: frame.requirement && { ...frame.requirement, conditions: [] } }
    collect(frame, () => (type = typeOf(evaluate(frame.requirement ? aside : frame, right))))
    return type
  }
  // The other operand's type gives `NOT 16#F0` its width, and tells an ambiguous enum member apart.
  const needsWidth = left.kind === 'unary' && left.operator === 'NOT' && left.operand.kind === 'literal'
  try {
    return evaluate(frame, left, (needsWidth && typeOfRight()) || hint)
  } catch (error) {
    if (left.kind !== 'name' || !isProblem(error, 'duplicate')) throw error
    return evaluate(frame, left, typeOfRight())
  }
}

/** `a + b + c` nests to the left, as deep as it is long, so that side is walked without recursion. */
function binary(frame: Frame, outermost: Binary, outerHint?: DataType): Operand {
  const chain: { expression: Binary; hint?: DataType }[] = []
  let hint = outerHint
  for (
    let expression: syntax.Expression = outermost;
    expression.kind === 'binary' && !isSignedPower(frame, expression);
    expression = expression.left
  ) {
    chain.push({ expression, hint })
    if (COMPARISONS.has(expression.operator)) hint = undefined
  }
  const start = frame.lowering.statements.length
  return chain.reduceRight(
    (left, link) => located(frame, combine(frame, link.expression, left, start, link.hint), link.expression.span),
    leftmost(frame, chain.at(-1)!.expression, hint),
  )
}

/** `p^` gives the address that `p` has, whatever its type. */
function referenceFor(frame: Frame, type: ScalarType, source: syntax.Expression): Operand {
  if (source.kind === 'dereference')
    return scalar(type, asAddress(frame, seenIn(frame, evaluate(frame, source.target), PVOID)), source.span)
  return referenceTo(frame, type, placeOrValue(frame, source, type.pointer!.target()), source.span)
}

function evaluateBare(frame: Frame, expression: syntax.Expression, hint?: DataType): Operand {
  const { span } = expression
  if (isGeneric(hint)) return described(frame, hint, placeOrValue(frame, expression), span)
  if (hint?.kind === 'scalar' && isReference(hint)) return referenceFor(frame, hint, expression)
  if (expression.kind === 'this' && expression.isPointer && frame.self && hint?.kind !== 'instance') {
    if (!frame.lowering.inlines) noteInstances(frame, frame.self.type)
    return scalar(pointerTo(frame.self.type), addressOf(frame, frame.self), span)
  }
  switch (expression.kind) {
    case 'literal':
      return literal(frame, expression.value, span)
    case 'binary':
      return isSignedPower(frame, expression)
        ? evaluate(frame, signOutside(expression), hint)
        : binary(frame, expression, hint)
    case 'unary': {
      const given = evaluate(frame, expression.operand, hint)
      const isTruth =
        expression.logical || (expression.operator === 'NOT' && hint?.kind === 'scalar' && hint.family === 'bool')
      const operand = isTruth ? seenIn(frame, given, BOOL) : given
      if (isAbsent(operand)) return anyValue(frame, operand.place.type.name, span)
      if (expression.logical) return scalar(BOOL, not(coerce(frame, operand, BOOL)), span)
      if (expression.operator === 'NOT') return complement(frame, operand, span, hint)
      return expression.operator === '-' ? negate(frame, operand, span) : operand
    }
    case 'slice':
      return frame.requirement?.lookUp?.(frame, expression) ?? readSlice(frame, expression)
    case 'temporal':
      throw badInput('PR006', `The temporal operator ${expression.operator} cannot stand inside a value`, { span })
    case 'assignment':
      return assignForValue(frame, expression)
    case 'call':
      return followed(frame, callForValue(frame, expression, hint))
    case 'type':
      throw problem('badAccess', 'This is a type, and no value', span)
    case 'unsupported':
      throw new InputError([expression.diagnostic])
    default:
      return valueOf(frame, designate(frame, expression, hint), span)
  }
}

function located(frame: Frame, operand: Operand, span: Span): Operand {
  if (operand.kind !== 'scalar') return operand
  const { kind, type, value, register } = operand
  return { kind, type, value: isShown(frame) ? withSpan(value, span) : value, register, span }
}

export function lowerExpression(frame: Frame, expression: syntax.Expression, hint?: DataType): Operand {
  return located(
    frame,
    evaluateBare(frame, withNamedBit(frame, withAbsolute(frame, expression)), hint),
    expression.span,
  )
}
