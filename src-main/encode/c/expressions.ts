import type { Operator } from '../../program/operators.ts'
import type { Apply, Expression, Variable } from '../../program/program.ts'
import { intType, rangeOf, type FloatType, type IntType, type Type } from '../../program/types.ts'
import { foldExpression } from '../../program/walk.ts'
import { atom, binary, operand, prefixed, type Code } from '../infix.ts'
import { cTypeOf, literal, storedBits } from './types.ts'
import { call, isWide, wideOperation } from './wide.ts'

export const SYMBOLS: Partial<Record<Operator, string>> = {
  and: '&',
  or: '|',
  xor: '^',
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  rem: '%',
  shl: '<<',
  shr: '>>',
  eq: '==',
  lt: '<',
  le: '<=',
}

const ZERO = atom(0)

const cast = (type: Type, code: Code): Code => atom(`(${cTypeOf(type).name})${operand(code)}`)

function conditional(condition: Code, then: Code, otherwise: Code): Code {
  return { text: `${operand(condition)} ? ${operand(then)} : ${operand(otherwise)}`, operator: '?' }
}

/** Wraps any C integer into the type. */
function fit(type: IntType, code: Code): Code {
  if (type.bits === storedBits(type)) return cast(type, code)
  const pattern = intType(storedBits(type), false)
  const low = binary(cast(pattern, code), '&', literal(pattern, (1n << BigInt(type.bits)) - 1n))
  const sign = literal(pattern, 1n << BigInt(type.bits - 1))
  return cast(type, type.signed ? binary(binary(low, '^', sign), '-', sign) : low)
}

/** Signed overflow is undefined, so the operation is done in a type where it cannot happen or is defined. */
function arithmetic(type: IntType, symbol: string, a: Code, b: Code): Code {
  const bits = storedBits(type)
  if (bits === 16 && !type.signed && symbol === '*') return fit(type, binary(cast(intType(32, false), a), symbol, b))
  if (bits < 32) return fit(type, binary(a, symbol, b))
  if (!type.signed) return type.bits === bits ? binary(a, symbol, b) : fit(type, binary(a, symbol, b))
  if (bits === 32) return fit(type, binary(cast(intType(64, true), a), symbol, b))
  const unsigned = intType(bits, false)
  return fit(type, binary(cast(unsigned, a), symbol, cast(unsigned, b)))
}

/** Whether C's own division is defined for this divisor, whatever the dividend. */
export function isPlainDivisor(divisor: Expression): boolean {
  return divisor.kind === 'constant' && divisor.value !== 0n && divisor.value !== -1n
}

function division({ operator, operands }: Apply, type: IntType, a: Code, b: Code): Code {
  const plain = binary(a, SYMBOLS[operator]!, b)
  if (isPlainDivisor(operands[1])) return plain
  const byMinusOne = operator === 'div' ? arithmetic(type, '-', ZERO, a) : ZERO
  const nonZero = type.signed ? conditional(binary(b, '==', atom(-1)), byMinusOne, plain) : plain
  return conditional(binary(b, '==', ZERO), ZERO, nonZero)
}

function shift({ operator, operands }: Apply, type: IntType, a: Code, b: Code): Code {
  const pattern = type.signed ? fit(intType(type.bits, false), a) : a
  const wide = storedBits(type) < 32 ? cast(intType(32, false), pattern) : pattern
  const shifted = fit(type, binary(wide, SYMBOLS[operator]!, b))
  if (operands[1].kind === 'constant') {
    const amount = operands[1].value as bigint
    return amount >= 0n && amount < type.bits ? shifted : literal(type, 0n)
  }
  const below = binary(b, '<', atom(type.bits))
  return conditional(type.signed ? binary(binary(b, '>=', ZERO), '&&', below) : below, shifted, ZERO)
}

function integerOperation(expression: Apply, type: IntType, a: Code, b: Code): Code {
  const { operator } = expression
  if (operator === 'not') return fit(type, prefixed('~', a))
  if (operator === 'neg') return arithmetic(type, '-', ZERO, a)
  if (operator === 'div' || operator === 'rem') return division(expression, type, a, b)
  if (operator === 'shl' || operator === 'shr') return shift(expression, type, a, b)
  if (operator === 'and' || operator === 'or' || operator === 'xor') return binary(a, SYMBOLS[operator]!, b)
  return arithmetic(type, SYMBOLS[operator]!, a, b)
}

/** Adding a number so large that the sum has no fraction leaves the rounding to the hardware. */
function round(type: FloatType, a: Code): Code {
  const large = literal(type, type.bits === 32 ? 2 ** 23 : 2 ** 52)
  const ofPositive = (x: Code): Code => binary(binary(x, '+', large), '-', large)
  const isSmall = (x: Code): Code => binary(binary(x, '>', ZERO), '&&', binary(x, '<', large))
  const negated = prefixed('-', a)
  return conditional(isSmall(a), ofPositive(a), conditional(isSmall(negated), prefixed('-', ofPositive(negated)), a))
}

function floatOperation(operator: Operator, type: FloatType, a: Code, b: Code): Code {
  if (operator === 'neg') return prefixed('-', a)
  if (operator === 'round') return round(type, a)
  if (operator === 'sqrt') return atom(`${type.bits === 32 ? 'sqrtf' : 'sqrt'}(${a.text})`)
  if (operator !== 'abs') return binary(a, SYMBOLS[operator]!, b)
  return conditional(binary(a, '==', ZERO), literal(type, 0), conditional(binary(a, '<', ZERO), prefixed('-', a), a))
}

/** A cast of a float that does not fit is undefined. */
function truncation(from: FloatType, to: IntType, a: Code): Code {
  const { low, high } = rangeOf(to)
  const nearest = (value: bigint): number => (from.bits === 32 ? Math.fround(Number(value)) : Number(value))
  const exact = BigInt(nearest(low - 1n)) === low - 1n
  const above = binary(a, exact ? '>' : '>=', literal(from, nearest(exact ? low - 1n : low)))
  const fits = binary(above, '&&', binary(a, '<', literal(from, nearest(high + 1n))))
  return isWide(to)
    ? conditional(fits, call('wide_of_float', a), literal(to, 0n))
    : conditional(fits, cast(to, a), ZERO)
}

function conversionOfWide(from: IntType, to: Type, a: Code): Code {
  if (to.kind === 'int') return isWide(to) ? a : fit(to, call('wide_low', a))
  if (to.kind === 'bool') return prefixed('!', call('wide_is_zero', a))
  return call(`${cTypeOf(to).name}_of_${from.signed ? 'signed_' : ''}wide`, a)
}

function conversion(from: Type, to: Type, a: Code): Code {
  if (isWide(from)) return conversionOfWide(from as IntType, to, a)
  if (to.kind === 'bool') return binary(a, '!=', ZERO)
  if (to.kind !== 'int') return cast(to, a)
  if (from.kind === 'float') return truncation(from, to, a)
  return isWide(to) ? call(from.kind === 'int' && from.signed ? 'wide_of_signed' : 'wide_of_unsigned', a) : fit(to, a)
}

function reinterpretation(from: Type, to: Type, a: Code): Code {
  return from.kind === 'float'
    ? cast(to, atom(`bits_of_${cTypeOf(from).name}(${a.text})`))
    : atom(`${cTypeOf(to).name}_of_bits(${a.text})`)
}

export function repeatsOperands({ operator, type, operands }: Apply): boolean {
  if (isWide(operands[0].type)) return false
  if (operator === 'div' || operator === 'rem') return type.kind === 'int' && !isPlainDivisor(operands[1])
  if (operator === 'shl' || operator === 'shr') return operands[1].kind !== 'constant'
  if (operator === 'convert') return type.kind === 'int' && operands[0].type.kind === 'float'
  return operator === 'abs' || operator === 'round'
}

/** C with no undefined behaviour, for any values of the variables. Floats follow Annex F, which is IEEE 754. */
export function cExpression(expression: Expression, nameOf: (variable: Variable) => string): Code {
  return foldExpression<Code>(expression, (each, codeOf) => fromOperands(each, nameOf, codeOf))
}

function fromOperands(
  expression: Expression,
  nameOf: (variable: Variable) => string,
  codeOf: (operand: Expression) => Code,
): Code {
  if (expression.kind === 'constant') return literal(expression.type, expression.value)
  if (expression.kind === 'read') {
    const { variable, offset } = expression
    if (!offset) return atom(nameOf(variable))
    const index = codeOf(offset)
    return atom(`${nameOf(variable)}[${(isWide(offset.type) ? call('wide_low', index) : index).text}]`)
  }
  const { operator, operands, type } = expression
  const [first] = operands
  if (operator === 'not' && first.kind === 'apply' && first.operator === 'eq' && !isWide(first.operands[0].type)) {
    return binary(codeOf(first.operands[0]), '!=', codeOf(first.operands[1]))
  }
  const codes = operands.map(codeOf)
  const [a, b, c] = codes
  if (operator === 'ite') return conditional(a, b, c)
  if (operator === 'convert') return conversion(first.type, type, a)
  if (operator === 'reinterpret') return reinterpretation(first.type, type, a)
  if (isWide(first.type)) return wideOperation(operator, first.type as IntType, codes)
  if (type.kind === 'int') return integerOperation(expression, type, a, b)
  if (type.kind === 'float') return floatOperation(operator, type, a, b)
  if (operator === 'not') return prefixed('!', a)
  if (operator === 'xor') return binary(a, '!=', b)
  return binary(a, operator === 'and' ? '&&' : operator === 'or' ? '||' : SYMBOLS[operator]!, b)
}
