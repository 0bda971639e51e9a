/** Numbers whose integer arithmetic is exact: each result gets a type so wide that nothing can overflow. */
import { apply, constant, convert, ite } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import type { Rational } from '../../../../program/rational.ts'
import {
  hull,
  INTEGER,
  LREAL,
  RATIONAL,
  rangeOf,
  sameType,
  typeHolding,
  type Range,
  type Type,
} from '../../../../program/types.ts'

export interface Quantity {
  value: Expression
  /** Known bounds of an `int`, tighter than its type's. */
  range?: Range
  /** An untyped real literal, which takes the other quantity's type. */
  decimal?: Rational
}

export function whole(value: bigint): Quantity {
  return { value: constant(typeHolding({ low: value, high: value }), value) }
}

function boundsOf({ value, range }: Quantity): Range {
  if (value.kind === 'constant') return hull([BigInt(value.value as bigint | boolean)])
  return range ?? (value.type.kind === 'int' ? rangeOf(value.type) : { low: 0n, high: 1n })
}

const endsOf = (quantity: Quantity): bigint[] => Object.values(boundsOf(quantity))

function isCount({ value }: Quantity): boolean {
  return value.type.kind !== 'float' && value.type.kind !== 'rational'
}

function commonType(quantities: Quantity[], results: bigint[]): Type {
  const typed = quantities.filter(({ decimal }) => !decimal)
  const types = typed.map(({ value }) => value.type)
  const has = (kind: Type['kind']): boolean => types.some((type) => type.kind === kind)
  const hasDecimal = typed.length < quantities.length
  if (has('rational') || (hasDecimal && has('integer'))) return RATIONAL
  if (has('integer')) return INTEGER
  if (!has('float')) return hasDecimal ? LREAL : typeHolding(hull([...quantities.flatMap(endsOf), ...results]))
  const fitsSingle = (quantity: Quantity): boolean =>
    quantity.value.type.kind === 'float'
      ? quantity.value.type.bits === 32
      : endsOf(quantity).every((end) => end * end <= 1n << 48n)
  return typed.every(fitsSingle) ? types.find(({ kind }) => kind === 'float')! : LREAL
}

/** Whether the quantities can meet in one type: floats and unbounded numbers cannot. */
export function canMix(quantities: Quantity[]): boolean {
  const kinds = new Set(quantities.filter(({ decimal }) => !decimal).map(({ value }) => value.type.kind))
  return !kinds.has('float') || !(kinds.has('integer') || kinds.has('rational'))
}

/** The quantities in one type that holds them all, and `results` too. A BOOL counts as 0 or 1. */
function unify(quantities: Quantity[], results: bigint[] = []): Expression[] {
  const type = commonType(quantities, results)
  return quantities.map(({ value, decimal }) =>
    decimal && type.kind === 'rational' ? constant(type, decimal) : convert(value, type),
  )
}

type Operation = 'add' | 'sub' | 'mul' | 'div' | 'rem'

function extremes(operator: Operation, left: Quantity, right: Quantity): bigint[] {
  const [a, b] = [endsOf(left), endsOf(right)]
  // Neither a quotient nor a remainder is larger than the dividend.
  if (operator === 'div' || operator === 'rem')
    return [...a, 0n, ...([...a, ...b].some((end) => end < 0n) ? a.map((end) => -end) : [])]
  return a.flatMap((x) => b.map((y) => (operator === 'add' ? x + y : operator === 'sub' ? x - y : x * y)))
}

export function calculate(operator: Operation, left: Quantity, right: Quantity): Quantity {
  const isMachine = [left, right].every(({ value }) => value.type.kind === 'int' || value.type.kind === 'bool')
  const results = isMachine ? extremes(operator, left, right) : []
  const quantities = unify([left, right], results)
  return {
    value: apply(operator, quantities),
    range: isMachine ? hull(results) : undefined,
  }
}

export function negated(quantity: Quantity): Quantity {
  if (isCount(quantity)) return calculate('sub', whole(0n), quantity)
  return { value: apply('neg', [quantity.value]) }
}

export function related(operator: 'eq' | 'lt' | 'le', left: Quantity, right: Quantity): Expression {
  const isPlain = sameType(left.value.type, right.value.type) && (operator === 'eq' || left.value.type.kind !== 'bool')
  return apply(operator, isPlain ? [left.value, right.value] : unify([left, right]))
}

export function select(condition: Expression, then: Quantity, otherwise: Quantity): Quantity {
  const [a, b] = sameType(then.value.type, otherwise.value.type)
    ? [then.value, otherwise.value]
    : unify([then, otherwise])
  return {
    value: ite(condition, a, b),
    range: a.type.kind === 'int' ? hull([then, otherwise].flatMap(endsOf)) : undefined,
  }
}
