import type { Variable } from '../../../program/program.ts'
import { rangeOf, type Type, type Value } from '../../../program/types.ts'

/** A whole number as a `bigint`. A float, or an infinity, as a `number`. */
export type Bound = bigint | number

/** A BOOL is 0 or 1. Rationals are not tracked: they are always `ANYTHING`. */
export interface Interval {
  low: Bound
  high: Bound
  /** Of a float: it may also be NaN. */
  nan?: boolean
}

export const ANYTHING: Interval = { low: -Infinity, high: Infinity }
export const ANY_FLOAT: Interval = { ...ANYTHING, nan: true }
const EITHER: Interval = { low: 0n, high: 1n }

export const isTracked = ({ kind }: Type): boolean => kind !== 'rational'

export function fullInterval(type: Type): Interval {
  if (type.kind === 'int') return rangeOf(type)
  return type.kind === 'bool' ? EITHER : type.kind === 'float' ? ANY_FLOAT : ANYTHING
}

export const freeInterval = ({ domain, type }: Variable): Interval => domain ?? fullInterval(type)

export function pointInterval(value: Value): Interval {
  if (typeof value === 'object') return ANYTHING
  if (typeof value === 'number') return Number.isNaN(value) ? ANY_FLOAT : { low: value, high: value }
  return { low: BigInt(value), high: BigInt(value) }
}

export function contains(outer: Interval, inner: Interval): boolean {
  return outer.low <= inner.low && inner.high <= outer.high && (outer.nan === true || !inner.nan)
}

/** Gives `a` itself if that holds both. */
export function join(a: Interval, b: Interval): Interval {
  if (contains(a, b)) return a
  return { low: a.low < b.low ? a.low : b.low, high: a.high > b.high ? a.high : b.high, nan: a.nan || b.nan }
}

/** NaN alone has no interval, so `a` stands for it. */
export function meet(a: Interval, b: Interval): Interval | undefined {
  const met = { low: a.low > b.low ? a.low : b.low, high: a.high < b.high ? a.high : b.high, nan: a.nan && b.nan }
  return met.low <= met.high ? met : met.nan ? a : undefined
}

export function shift(bound: Bound, by: bigint): Bound {
  return typeof bound === 'bigint' ? bound + by : bound
}
