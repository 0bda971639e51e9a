import type { Apply, Expression, Variable } from '../../program/program.ts'
import { rangeOf, type IntType, type Type, type Value } from '../../program/types.ts'
import { foldExpression } from '../../program/walk.ts'
import { isPlainDivisor, SYMBOLS } from '../c/expressions.ts'
import { atom, binary, operand, prefixed, type Code } from '../infix.ts'

// Promela computes in C's `int`. A 32-bit unsigned value is held as the `int` with the same bits.

const ZERO = atom(0)
const ONE = atom(1)

export const hasPromelaType = (type: Type): boolean => type.kind === 'bool' || (type.kind === 'int' && type.bits <= 32)

export function promelaType(type: Type): string {
  if (type.kind !== 'int') return 'bool'
  const { low, high } = rangeOf(type)
  return low === 0n && high < 2 ** 8 ? 'byte' : high < 2 ** 15 ? 'short' : 'int'
}

export function literal(value: Value): Code {
  const held = BigInt.asIntN(32, BigInt(value as bigint | boolean))
  return atom(held === -(2n ** 31n) ? '(-2147483647 - 1)' : held < 0n ? `(${held})` : held)
}

const either = (condition: Code, then: Code, otherwise: Code): Code =>
  atom(`(${operand(condition)} -> ${operand(then)} : ${operand(otherwise)})`)

const lowBits = (bits: number, code: Code): Code => binary(code, '&', literal((1n << BigInt(bits)) - 1n))

/** Wraps any `int` into the type. */
export function fit({ bits, signed }: IntType, code: Code): Code {
  if (bits === 32) return code
  const sign = literal(1n << BigInt(bits - 1))
  return signed ? binary(binary(lowBits(bits, code), '^', sign), '-', sign) : lowBits(bits, code)
}

const isPattern = (type: Type): boolean => type.kind === 'int' && type.bits === 32 && !type.signed

export function compareUnsigned(a: Code, symbol: string, b: Code): Code {
  const flipped = (code: Code): Code => binary(code, '^', literal(2n ** 31n))
  return binary(flipped(a), symbol, flipped(b))
}

const halved = (a: Code): Code => lowBits(31, binary(a, '>>', ONE))

/** Unsigned division from signed division (Warren, Hacker's Delight, 9-3). */
function unsignedQuotient(a: Code, b: Code): Code {
  const estimate = either(binary(b, '<', ZERO), ZERO, binary(binary(halved(a), '/', b), '*', atom(2)))
  return binary(estimate, '+', compareUnsigned(binary(a, '-', binary(estimate, '*', b)), '>=', b))
}

function division({ operator, operands }: Apply, type: IntType, a: Code, b: Code): Code {
  const unlessZero = (code: Code): Code => either(binary(b, '==', ZERO), ZERO, code)
  if (isPattern(type)) {
    const quotient = unsignedQuotient(a, b)
    return unlessZero(operator === 'div' ? quotient : binary(a, '-', binary(quotient, '*', b)))
  }
  const plain = binary(a, SYMBOLS[operator]!, b)
  if (isPlainDivisor(operands[1])) return plain
  const byMinusOne = operator === 'div' ? fit(type, binary(ZERO, '-', a)) : ZERO
  return unlessZero(type.signed ? either(binary(b, '==', literal(-1n)), byMinusOne, plain) : plain)
}

function shift({ operator }: Apply, type: IntType, a: Code, b: Code): Code {
  const right =
    type.bits < 32
      ? binary(lowBits(type.bits, a), '>>', b)
      : either(binary(b, '==', ZERO), a, binary(halved(a), '>>', binary(b, '-', ONE)))
  const isSmall = binary(binary(b, '>=', ZERO), '&&', binary(b, '<', atom(type.bits)))
  return either(isSmall, fit(type, operator === 'shl' ? binary(a, '<<', b) : right), ZERO)
}

function integerOperation(expression: Apply, type: IntType, a: Code, b: Code): Code {
  const { operator } = expression
  if (operator === 'convert') return fit(type, a)
  if (operator === 'not') return fit(type, prefixed('~', a))
  if (operator === 'neg') return fit(type, binary(ZERO, '-', a))
  if (operator === 'div' || operator === 'rem') return division(expression, type, a, b)
  if (operator === 'shl' || operator === 'shr') return shift(expression, type, a, b)
  const plain = binary(a, SYMBOLS[operator]!, b)
  return operator === 'and' || operator === 'or' || operator === 'xor' ? plain : fit(type, plain)
}

export const repeatsOperands = ({ operator }: Apply): boolean => ['div', 'rem', 'shl', 'shr'].includes(operator)

export function promelaExpression(expression: Expression, nameOf: (variable: Variable) => string): Code {
  return foldExpression<Code>(expression, (each, codeOf) => fromOperands(each, nameOf, codeOf))
}

function fromOperands(
  expression: Expression,
  nameOf: (variable: Variable) => string,
  codeOf: (operand: Expression) => Code,
): Code {
  if (expression.kind === 'constant') return literal(expression.value)
  if (expression.kind === 'read') {
    const { variable, offset } = expression
    return atom(offset ? `${nameOf(variable)}[${codeOf(offset).text}]` : nameOf(variable))
  }
  const { operator, operands, type } = expression
  const [a, b, c] = operands.map(codeOf)
  if (operator === 'ite') return either(a, b, c)
  if (type.kind === 'int') return integerOperation(expression, type, a, b)
  if (operator === 'convert') return binary(a, '!=', ZERO)
  if (operator === 'not') return prefixed('!', a)
  if (operator === 'xor') return binary(a, '!=', b)
  if (operator !== 'eq' && isPattern(operands[0].type)) return compareUnsigned(a, SYMBOLS[operator]!, b)
  return binary(a, operator === 'and' ? '&&' : operator === 'or' ? '||' : SYMBOLS[operator]!, b)
}
