import type { Rational } from './rational.ts'

export interface BoolType {
  kind: 'bool'
}

/** Two's complement of any width. The optional fields affect only how values are named and shown. */
export interface IntType {
  kind: 'int'
  bits: number
  signed: boolean
  /** As the source spells it: `INT`, `WORD`, `TIME`, an enum's name. */
  name?: string
  /** `bits` is a bit string, `time` counts milliseconds. Absent for a plain number. */
  meaning?: 'bits' | 'time' | 'date' | 'character'
  /** Present for an enum. */
  members?: { name: string; value: bigint }[]
}

/** Unbounded. */
export interface IntegerType {
  kind: 'integer'
}

/** Exact and unbounded. */
export interface RationalType {
  kind: 'rational'
}

/** IEEE 754, rounding to nearest, ties to even. */
export interface FloatType {
  kind: 'float'
  bits: 32 | 64
}

/** Every type is scalar: front ends flatten structs and instances into variables. */
export type Type = BoolType | IntType | IntegerType | RationalType | FloatType

/** `boolean` for bool, `bigint` for int and integer, `number` for float. */
export type Value = boolean | bigint | number | Rational

/** Both ends included. */
export interface Range {
  low: bigint
  high: bigint
}

export const BOOL: BoolType = { kind: 'bool' }
export const INTEGER: IntegerType = { kind: 'integer' }
export const RATIONAL: RationalType = { kind: 'rational' }
export const REAL: FloatType = { kind: 'float', bits: 32 }
export const LREAL: FloatType = { kind: 'float', bits: 64 }
export const DINT: IntType = { kind: 'int', bits: 32, signed: true, name: 'DINT' }
export const TIME: IntType = { kind: 'int', bits: 32, signed: true, name: 'TIME', meaning: 'time' }

export function intType(bits: number, signed: boolean): IntType {
  return { kind: 'int', bits, signed }
}

export const least = (values: bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b))
export const most = (values: bigint[]): bigint => values.reduce((a, b) => (a > b ? a : b))
export const hull = (values: bigint[]): Range => ({ low: least(values), high: most(values) })

const ranges: Range[] = []

/** Callers share the result, so it is frozen. */
export function rangeOf({ bits, signed }: IntType): Readonly<Range> {
  const key = signed ? 2 * bits + 1 : 2 * bits
  if (ranges[key]) return ranges[key]
  const size = 1n << BigInt(bits)
  return (ranges[key] = Object.freeze(
    signed ? { low: -(size / 2n), high: size / 2n - 1n } : { low: 0n, high: size - 1n },
  ))
}

export function inRange(value: bigint, { low, high }: Range): boolean {
  return low <= value && value <= high
}

/** The narrowest type of 8, 16, 32, 64, ... bits that holds the range. */
export function typeHolding({ low, high }: Range): IntType {
  for (let bits = 8; ; bits *= 2) {
    const type = intType(bits, low < 0n)
    if (inRange(low, rangeOf(type)) && inRange(high, rangeOf(type))) return type
  }
}

export function wrap(value: bigint, { bits, signed }: IntType): bigint {
  return signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)
}

/** Equal for types that have the same values and operations, whatever their names. */
export function typeKey(type: Type): string {
  if (type.kind === 'int') return `${type.signed ? 's' : 'u'}${type.bits}`
  return type.kind === 'float' ? `f${type.bits}` : type.kind
}

export function sameType(a: Type, b: Type): boolean {
  if (a.kind === 'int' && b.kind === 'int') return a.bits === b.bits && a.signed === b.signed
  if (a.kind === 'float' && b.kind === 'float') return a.bits === b.bits
  return a.kind === b.kind
}

export function isFinite(type: Type): boolean {
  return type.kind !== 'integer' && type.kind !== 'rational'
}

export function typeName(type: Type): string {
  if (type.kind === 'int') return type.name ?? `${type.bits}-bit integer`
  if (type.kind === 'float') return type.bits === 32 ? 'REAL' : 'LREAL'
  return type.kind === 'bool' ? 'BOOL' : type.kind
}

export function zeroOf(type: Type): Value {
  if (type.kind === 'bool') return false
  if (type.kind === 'float') return 0
  return type.kind === 'rational' ? { numerator: 0n, denominator: 1n } : 0n
}

/** Identity, not the `eq` operator: NaN is itself, and 0 is not -0. */
export function sameValue(a: Value, b: Value): boolean {
  if (typeof a === 'object' && typeof b === 'object')
    return a.numerator === b.numerator && a.denominator === b.denominator
  return Object.is(a, b)
}
