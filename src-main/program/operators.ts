import {
  addRationals,
  compareRationals,
  divideRationals,
  floorRational,
  multiplyRationals,
  negateRational,
  rational,
  type Rational,
} from './rational.ts'
import { inRange, rangeOf, typeKey, wrap, type FloatType, type IntType, type Type, type Value } from './types.ts'

/** Operands have the result's type unless stated. Every operator is total, and this file is its definition. */
export type Operator =
  /** Logical on bool, bitwise on int. */
  | 'not' | 'and' | 'or' | 'xor'
  /** An int wraps. */
  | 'neg' | 'add' | 'sub' | 'mul'
  /** Whole numbers truncate toward zero. Dividing by zero gives 0, except for floats. */
  | 'div'
  /** Whole numbers only. Takes the dividend's sign; `x rem 0` is 0. */
  | 'rem'
  /** The amount has the same int type and is read as unsigned. Both fill with zeros; the width or more gives 0. */
  | 'shl' | 'shr'
  /** Two operands of one type give a bool. `lt` and `le` take numbers only. Floats compare as in IEEE 754. */
  | 'eq' | 'lt' | 'le'
  /** Condition, then the value if it holds, then the value if not. */
  | 'ite'
  /**
   * To the result's type. Bool gives 0 or 1; to bool is `<> 0`; to int wraps; to float rounds; rational to integer
   * floors; float to int truncates, and gives 0 out of range or for NaN. Floats and unbounded types do not mix.
   */
  | 'convert'
  /** Floats only. `round` goes to the nearest whole number, ties to even. */
  | 'abs' | 'sqrt' | 'round'
  /** The same bits, between a float and an int of its width. Every NaN gives the bits of the quiet NaN. */
  | 'reinterpret' // prettier-ignore

export type Implementation = (a: Value, b: Value, c: Value) => Value

type Table<T> = Partial<Record<Operator, (a: T, b: T) => Value>>

const logic: Table<boolean> = {
  not: (a) => !a,
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  xor: (a, b) => a !== b,
  eq: (a, b) => a === b,
}

const integers: Table<bigint> = {
  neg: (a) => -a,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => (b === 0n ? 0n : a / b),
  rem: (a, b) => (b === 0n ? 0n : a % b),
  eq: (a, b) => a === b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
}

const rationals: Table<Rational> = {
  neg: negateRational,
  add: addRationals,
  sub: (a, b) => addRationals(a, negateRational(b)),
  mul: multiplyRationals,
  div: divideRationals,
  eq: (a, b) => compareRationals(a, b) === 0n,
  lt: (a, b) => compareRationals(a, b) < 0n,
  le: (a, b) => compareRationals(a, b) <= 0n,
}

function machineIntegers(type: IntType): Table<bigint> {
  const { bits } = type
  const fit = type.signed ? BigInt.asIntN : BigInt.asUintN
  const shiftsOut = (amount: bigint): boolean => BigInt.asUintN(bits, amount) >= BigInt(bits)
  return {
    ...integers,
    not: (a) => fit(bits, ~a),
    and: (a, b) => a & b,
    or: (a, b) => a | b,
    xor: (a, b) => a ^ b,
    neg: (a) => fit(bits, -a),
    add: (a, b) => fit(bits, a + b),
    sub: (a, b) => fit(bits, a - b),
    mul: (a, b) => fit(bits, a * b),
    div: (a, b) => (b === 0n ? 0n : fit(bits, a / b)),
    shl: (a, b) => (shiftsOut(b) ? 0n : fit(bits, a << BigInt.asUintN(bits, b))),
    shr: (a, b) => (shiftsOut(b) ? 0n : fit(bits, BigInt.asUintN(bits, a) >> BigInt.asUintN(bits, b))),
  }
}

function roundToEven(value: number): number {
  const rounded = Math.round(value)
  return Math.abs(value % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded
}

function floats(type: FloatType): Table<number> {
  // A double has enough digits that rounding twice is exact for these operations.
  const fit = type.bits === 32 ? Math.fround : (value: number): number => value
  return {
    neg: (a) => -a,
    add: (a, b) => fit(a + b),
    sub: (a, b) => fit(a - b),
    mul: (a, b) => fit(a * b),
    div: (a, b) => fit(a / b),
    abs: Math.abs,
    sqrt: (a) => fit(Math.sqrt(a)),
    round: roundToEven,
    eq: (a, b) => a === b,
    lt: (a, b) => a < b,
    le: (a, b) => a <= b,
  }
}

/** Going through a double would round twice, so the dropped bits are kept as one sticky bit. */
function wholeToSingle(value: bigint): number {
  const magnitude = value < 0n ? -value : value
  const dropped = BigInt(Math.max(0, magnitude.toString(2).length - 53))
  const sticky = magnitude % (1n << dropped) === 0n ? 0n : 1n
  const rounded = Math.fround(Number(((magnitude >> dropped) | sticky) << dropped))
  return value < 0n ? -rounded : rounded
}

function convertWhole(to: Type): (value: bigint) => Value {
  switch (to.kind) {
    case 'bool':
      return (value) => value !== 0n
    case 'int':
      return (value) => wrap(value, to)
    case 'integer':
      return (value) => value
    case 'rational':
      return (value) => rational(value)
    case 'float':
      return to.bits === 32 ? wholeToSingle : Number
  }
}

function convertFloat(to: Type): ((value: number) => Value) | undefined {
  if (to.kind === 'bool') return (value) => value !== 0
  if (to.kind === 'float') return to.bits === 32 ? Math.fround : (value) => value
  if (to.kind !== 'int') return undefined
  const range = rangeOf(to)
  return (value) => {
    const whole = Number.isFinite(value) ? BigInt(Math.trunc(value)) : 0n
    return inRange(whole, range) ? whole : 0n
  }
}

function conversion(from: Type, to: Type): ((value: never) => Value) | undefined {
  if (from.kind === 'float') return convertFloat(to)
  const fromWhole = convertWhole(to)
  if (from.kind === 'bool') return (value: boolean) => fromWhole(value ? 1n : 0n)
  if (from.kind !== 'rational') return fromWhole
  if (to.kind === 'rational') return (value: Rational) => value
  if (to.kind === 'bool') return (value: Rational) => value.numerator !== 0n
  return to.kind === 'float' ? undefined : (value: Rational) => fromWhole(floorRational(value))
}

const scratch = new DataView(new ArrayBuffer(8))

function reinterpretation(from: Type, to: Type): ((value: never) => Value) | undefined {
  if (from.kind === 'float' && to.kind === 'int' && from.bits === to.bits) {
    return (value: number) => {
      if (Number.isNaN(value)) return to.bits === 32 ? 0x7fc00000n : 0x7ff8000000000000n
      if (to.bits === 32) scratch.setFloat32(0, value)
      else scratch.setFloat64(0, value)
      return wrap(to.bits === 32 ? BigInt(scratch.getUint32(0)) : scratch.getBigUint64(0), to)
    }
  }
  if (from.kind !== 'int' || to.kind !== 'float' || from.bits !== to.bits) return undefined
  return (value: bigint) => {
    scratch.setBigUint64(0, BigInt.asUintN(64, value))
    return to.bits === 32 ? scratch.getFloat32(4) : scratch.getFloat64(0)
  }
}

const tables = new Map<string | number, Table<never>>([
  ['bool', logic],
  ['integer', integers],
  ['rational', rationals],
])

function tableFor(type: Type): Table<never> {
  const key = type.kind === 'int' ? (type.signed ? -type.bits : type.bits) : typeKey(type)
  if (!tables.has(key)) tables.set(key, type.kind === 'int' ? machineIntegers(type) : floats(type as FloatType))
  return tables.get(key)!
}

const ifThenElse: Implementation = (condition, then, otherwise) => (condition ? then : otherwise)

/** Throws for an operator that the types do not have, which is a front end's fault. */
export function implementationOf(operator: Operator, firstOperand: Type, result: Type): Implementation {
  if (operator === 'ite') return ifThenElse
  const found =
    operator === 'convert'
      ? conversion(firstOperand, result)
      : operator === 'reinterpret'
        ? reinterpretation(firstOperand, result)
        : tableFor(firstOperand)[operator]
  if (!found) throw new Error(`No operator ${operator} from ${typeKey(firstOperand)} to ${typeKey(result)}`)
  return found as unknown as Implementation
}
