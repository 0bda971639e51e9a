/** Each operator on intervals. */
import { implementationOf } from '../../../program/operators.ts'
import type { Apply } from '../../../program/program.ts'
import {
  ANY_FLOAT,
  ANYTHING,
  contains,
  fullInterval,
  isTracked,
  join,
  meet,
  pointInterval,
  shift,
  type Bound,
  type Interval,
} from './interval.ts'

const sum = (a: Bound, b: Bound): Bound => (typeof a === 'number' ? a : typeof b === 'number' ? b : a + b)
const truth = (mustHold: boolean, mayHold: boolean): Interval => ({ low: mustHold ? 1n : 0n, high: mayHold ? 1n : 0n })

function product(a: Interval, b: Interval): Interval {
  const ends = [a.low, a.high, b.low, b.high]
  if (!ends.every((end) => typeof end === 'bigint')) return ANYTHING
  return [0, 1].flatMap((x) => [2, 3].map((y) => pointInterval(ends[x] * ends[y]))).reduce(join)
}

/** Ignores wrapping. */
function exactResult({ operator, type }: Apply, [a, b]: Interval[]): Interval {
  switch (operator) {
    case 'eq':
      return truth(false, meet(a, b) !== undefined)
    case 'lt':
      return truth(a.high < b.low, a.low < b.high)
    case 'le':
      return truth(a.high <= b.low, a.low <= b.high)
    case 'and':
      if (type.kind === 'bool') return truth(false, a.high > 0 && b.high > 0)
      if (a.low >= 0 && b.low >= 0) return { low: 0n, high: a.high < b.high ? a.high : b.high }
      return a.low >= 0 || b.low >= 0 ? { low: 0n, high: (a.low >= 0 ? a : b).high } : ANYTHING
    case 'shr':
      if (a.low < 0) return ANYTHING
      return b.low === b.high && b.low >= 0 && b.low < 128
        ? { low: (a.low as bigint) >> (b.low as bigint), high: (a.high as bigint) >> (b.low as bigint) }
        : { low: 0n, high: a.high }
    case 'or':
      return type.kind === 'bool' ? truth(a.low > 0 || b.low > 0, true) : ANYTHING
    case 'neg':
      return { low: -a.high, high: -a.low }
    case 'add':
      return { low: sum(a.low, b.low), high: sum(a.high, b.high) }
    case 'sub':
      return { low: sum(a.low, -b.high), high: sum(a.high, -b.low) }
    case 'mul':
      return product(a, b)
    case 'div':
      if (b.low > 0 && [a.low, a.high, b.low, b.high].every((end) => typeof end === 'bigint'))
        return [a.low, a.high]
          .flatMap((x) => [b.low, b.high].map((y) => pointInterval((x as bigint) / (y as bigint))))
          .reduce(join)
      return [a, pointInterval(0n), b.low < 0 ? { low: -a.high, high: -a.low } : a].reduce(join)
    case 'rem': {
      const most = shift(b.high > -b.low ? b.high : -b.low, -1n)
      return meet(join(a, pointInterval(0n)), { low: -most, high: most }) ?? pointInterval(0n)
    }
    case 'convert':
      return type.kind === 'bool' ? truth(a.low > 0 || a.high < 0, true) : a
    default:
      return ANYTHING
  }
}

const isBounded = ({ low, high }: Interval): boolean => low > -Infinity && high < Infinity
const holdsZero = ({ low, high }: Interval): boolean => low <= 0 && high >= 0

/** Rounding keeps the order of numbers, so an operator that is monotonic has its extremes at the corners. */
function atCorners({ operator, operands, type }: Apply, [a, b = a]: Interval[]): Interval {
  const operate = implementationOf(operator, operands[0].type, type)
  const corners = [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => pointInterval(operate(x, y, y))))
  const result = corners.reduce(join)
  return a.nan || b.nan ? { ...result, nan: true } : result
}

function onFloats(expression: Apply, intervals: Interval[]): Interval {
  const { operator, operands, type } = expression
  const [a, b = a] = intervals
  const full = fullInterval(type)
  switch (operator) {
    case 'eq':
    case 'lt':
    case 'le': {
      const outcome = exactResult(expression, intervals)
      return a.nan || b.nan ? { ...outcome, low: 0n } : outcome
    }
    case 'neg':
    case 'round':
    case 'add':
    case 'sub':
      return atCorners(expression, intervals)
    // Zero times an infinity is NaN, and need not lie at a corner.
    case 'mul':
      return isBounded(a) && isBounded(b) ? atCorners(expression, intervals) : ANY_FLOAT
    case 'div':
      return holdsZero(b) ? ANY_FLOAT : atCorners(expression, intervals)
    case 'abs':
      return holdsZero(a) ? join(atCorners(expression, intervals), pointInterval(0)) : atCorners(expression, intervals)
    case 'sqrt':
      return atCorners(expression, intervals)
    case 'convert':
      if (type.kind === 'float')
        return operands[0].type.kind === 'bool' ? { low: 0, high: 1 } : atCorners(expression, [a])
      return type.kind === 'int' && !a.nan && contains(full, a) ? atCorners(expression, [a]) : full
    default:
      return full
  }
}

/** For any operator but `ite`. */
export function applyToIntervals(expression: Apply, operands: Interval[]): Interval {
  const { operator, type } = expression
  const from = expression.operands[0].type
  const full = fullInterval(type)
  if (!isTracked(from) || !isTracked(type)) return full
  if (from.kind === 'float' || type.kind === 'float') return onFloats(expression, operands)
  if (operands.every(({ low, high }) => low === high)) {
    const [a, b, c] = operands.map(({ low }) => (from.kind === 'bool' ? low === 1n : low))
    return pointInterval(implementationOf(operator, from, type)(a, b, c))
  }
  const exact = exactResult(expression, operands)
  return contains(full, exact) ? exact : full
}
