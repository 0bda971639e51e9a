/**
 * The memory of a run in which some values are only known to lie in an interval. Where a branch is undecided, one way
 * is parked while the other goes on. A journal of old values then lets the two be joined at the cost of what differs.
 */
import { Memory } from '../../../program/memory.ts'
import { implementationOf } from '../../../program/operators.ts'
import type { Apply, Expression, Read, Variable } from '../../../program/program.ts'
import type { Type } from '../../../program/types.ts'
import { sizeOf } from '../../../program/variables.ts'
import { alongChain } from '../../../program/walk.ts'
import { applyToIntervals } from './arithmetic.ts'
import { join, pointInterval, type Interval } from './interval.ts'

/** A PLC has no rationals, so an object is an interval. */
export type Known = boolean | bigint | number | Interval

const asInterval = (value: Known): Interval => (typeof value === 'object' ? value : pointInterval(value))

export const joined = (a: Known, b: Known): Known => (Object.is(a, b) ? a : join(asInterval(a), asInterval(b)))

/** An interval of floats stays one, since it does not tell 0 from -0. */
function simplified(interval: Interval, { kind }: Type): Known {
  if (interval.low !== interval.high || kind === 'float') return interval
  return kind === 'bool' ? interval.low === 1n : interval.low
}

export class ForkingMemory {
  readonly values: Known[]
  private readonly layout: Memory
  private readonly compiled = new Map<Expression, () => Known>()
  private slots: number[] = []
  private olds: Known[] = []
  /** By where each way goes on: the length of the journal when it was parked. */
  private readonly parked = new Map<unknown, number[]>()

  constructor(variables: Variable[]) {
    this.layout = new Memory(variables)
    this.values = this.layout.values as Known[]
  }

  slotOf(variable: Variable, offset = 0): number {
    return this.layout.slotOf(variable, offset)
  }

  set(slot: number, value: Known): void {
    const old = this.values[slot]
    if (Object.is(old, value)) return
    if (this.parked.size > 0) {
      this.slots.push(slot)
      this.olds.push(old)
    }
    this.values[slot] = value
  }

  /** Keeps the present state for `resume`. */
  park(place: unknown): void {
    if (!this.parked.get(place)?.push(this.slots.length)) this.parked.set(place, [this.slots.length])
  }

  isParked(place: unknown): boolean {
    return this.parked.has(place)
  }

  /** The state becomes the join of those parked for the place, and with `keepsPresent` of the present one. */
  resume(place: unknown, keepsPresent: boolean): void {
    const times = this.parked.get(place)!
    const found = new Map<number, { value: Known; covers: number }>()
    for (let at = times[0], passed = 0; at < this.slots.length; at++) {
      while (times[passed] <= at) passed++
      const known = found.get(this.slots[at])
      // Only the first write after a way was parked has that way's value as its old one.
      if (known?.covers !== passed)
        found.set(this.slots[at], { value: known ? joined(known.value, this.olds[at]) : this.olds[at], covers: passed })
    }
    this.parked.delete(place)
    if (this.parked.size === 0) [this.slots, this.olds] = [[], []]
    for (const [slot, { value, covers }] of found)
      this.set(slot, keepsPresent || covers < times.length ? joined(value, this.values[slot]) : value)
  }

  /** An element that may not be the one which is written keeps its old values too. */
  writer(target: Read): (value: Known) => void {
    const base = this.slotOf(target.variable)
    if (!target.offset) return (value) => this.set(base, value)
    const offset = this.compile(target.offset)
    const size = sizeOf(target.variable)
    return (value) => {
      const [first, last] = extentOf(offset(), size)
      if (first === last) return this.set(base + first, value)
      for (let slot = base + first; slot <= base + last; slot++) this.set(slot, joined(this.values[slot], value))
    }
  }

  compile(expression: Expression): () => Known {
    if (expression.kind !== 'apply') return this.compileAfresh(expression)
    return this.compiled.get(expression) ?? alongChain(expression, this.compiled, (each) => this.compileAfresh(each))
  }

  private compileAfresh(expression: Expression): () => Known {
    if (expression.kind === 'constant') return () => expression.value as Known
    return expression.kind === 'read' ? this.reader(expression) : this.operation(expression)
  }

  private reader({ variable, offset }: Read): () => Known {
    const { values } = this
    const base = this.slotOf(variable)
    if (!offset) return () => values[base]
    const [index, size] = [this.compile(offset), sizeOf(variable)]
    return () => {
      const [first, last] = extentOf(index(), size)
      let all = values[base + first]
      for (let slot = base + first + 1; slot <= base + last; slot++) all = joined(all, values[slot])
      return all
    }
  }

  private operation(expression: Apply): () => Known {
    const { operator, operands, type } = expression
    const [a, b, c] = operands.map((operand) => this.compile(operand))
    if (operator === 'ite')
      return () => {
        const holds = a()
        return holds === true ? b() : holds === false ? c() : joined(b(), c())
      }
    const exact = implementationOf(operator, operands[0].type, type) as (a: Known, b?: Known) => Known
    const rough = (...given: Known[]): Known => simplified(applyToIntervals(expression, given.map(asInterval)), type)
    const decisive = type.kind === 'bool' && (operator === 'and' || operator === 'or') ? operator === 'or' : undefined
    return () => {
      const first = a()
      if (first === decisive) return first
      if (!b) return typeof first === 'object' ? rough(first) : exact(first)
      const second = b()
      return typeof first === 'object' || typeof second === 'object' ? rough(first, second) : exact(first, second)
    }
  }
}

/** Checks keep an offset inside its array, so a part that is outside stands for no run. */
function extentOf(offset: Known, size: number): [number, number] {
  const [low, high] = typeof offset === 'object' ? [offset.low, offset.high] : [offset, offset]
  return [Math.max(0, Math.min(size - 1, Number(low))), Math.max(0, Math.min(size - 1, Number(high)))]
}
