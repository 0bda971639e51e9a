/**
 * Follows one run on intervals. The environment does as in the witness, and all that is open about the PLC, such as what
 * a stand-in gives, has every value at once. It costs what the run executes, however large the program is.
 */
import {
  isEnvironments,
  stopsThePlc,
  type Expression,
  type If,
  type Program,
  type Statement,
  type Variable,
  type While,
} from '../../../program/program.ts'
import type { Value } from '../../../program/types.ts'
import { defaultValue, elementNames, initialValue, sizeOf } from '../../../program/variables.ts'
import type { Step, Witness } from '../../../program/witness.ts'
import { Exhausted, Limits, type Budget } from '../../core/budget.ts'
import { ForkingMemory, type Known } from './forking-memory.ts'
import { freeInterval } from './interval.ts'

/** Of a loop with no bound. Intervals cannot show that one ends whose test stays undecided. */
const MOST_ITERATIONS = 100_000
const ITERATIONS_BETWEEN_CHECKS = 1024

/** The way has failed an assertion. */
const ARRIVED = Symbol('arrived')

/** Gives nothing to carry on, or the label of a block to leave. */
type Signal = undefined | string | typeof ARRIVED
type Run = () => Signal

/** Some way may not get there. */
class Alarm extends Error {}

class Ways {
  private readonly memory: ForkingMemory
  private readonly shared = new Map<Statement, Run>()
  private step!: Step
  private iterations = 0

  constructor(
    private readonly program: Program,
    private readonly limits: Limits,
  ) {
    this.memory = new ForkingMemory(program.variables)
  }

  arrive({ steps, initial }: Witness): boolean {
    const { variables, actions, startOfCycle, endOfCycle, readings = [] } = this.program
    const cycle = this.all([...startOfCycle, ...actions[0].body, ...endOfCycle])
    for (const variable of variables) if (variable.initial === 'arbitrary') this.fill(variable, initial ?? new Map())
    for (const { variable } of readings) this.memory.set(this.memory.slotOf(variable), freeInterval(variable))
    const fresh = variables.filter(({ storage }) => storage !== 'state')
    for (const step of steps) {
      this.step = step
      for (let left = step.repeat ?? 1; left > 0; left--) {
        this.limits.enforce()
        for (const variable of fresh) this.fill(variable, variable.storage === 'input' ? step.inputs : undefined)
        if (cycle() === ARRIVED) return true
      }
    }
    return false
  }

  /** Without `given`, the variable gets its initial values. */
  private fill(variable: Variable, given?: Map<string, Value>): void {
    const base = this.memory.slotOf(variable)
    for (let offset = sizeOf(variable) - 1; offset >= 0; offset--) {
      const value = given
        ? (given.get(elementNames(variable)[offset]) ?? defaultValue(variable))
        : initialValue(variable, offset)
      this.memory.set(base + offset, value as Known)
    }
  }

  /** Most branches of a large program are never taken, so they are compiled on first use. */
  private all(statements: Statement[]): Run {
    let runs: Run[] | undefined
    return () => {
      for (const run of (runs ??= statements.map((each) => this.one(each)))) {
        const signal = run()
        if (signal !== undefined) return signal
      }
      return undefined
    }
  }

  /** Where the ways that are parked for a place meet the present one, which has ended with the signal. */
  private meet(place: unknown, signal: Signal): Signal {
    if (!this.memory.isParked(place)) return signal
    if (typeof signal === 'string') this.memory.park(signal)
    this.memory.resume(place, signal === undefined)
    return undefined
  }

  private branch({ condition, then, otherwise }: If): Run {
    const [test, first, second] = [this.memory.compile(condition), this.all(then), this.all(otherwise)]
    return () => {
      const holds = test()
      if (typeof holds === 'boolean') return holds ? first() : second()
      this.memory.park(second)
      const signal = first()
      if (signal !== ARRIVED) this.memory.park(signal ?? first)
      this.memory.resume(second, false)
      return this.meet(first, second())
    }
  }

  private loop({ condition, body, bound }: While): Run {
    const [test, pass] = [this.memory.compile(condition), this.all(body)]
    return () => {
      for (let count = 0; ; count++) {
        const holds = test()
        if (holds === false || count === bound) return this.meet(pass, undefined)
        if (holds !== true) this.memory.park(pass)
        if (bound === undefined && count === MOST_ITERATIONS) throw new Alarm()
        if (++this.iterations % ITERATIONS_BETWEEN_CHECKS === 0) this.limits.enforce()
        const signal = pass()
        if (signal !== undefined) return this.meet(pass, signal)
      }
    }
  }

  private required(condition: Expression): Run {
    const test = this.memory.compile(condition)
    return () => {
      if (test() !== true) throw new Alarm()
      return undefined
    }
  }

  private one(statement: Statement): Run {
    const { memory } = this
    switch (statement.kind) {
      case 'assign': {
        const [write, value] = [memory.writer(statement.target), memory.compile(statement.value)]
        return () => void write(value())
      }
      case 'choose': {
        const { site, target } = statement
        const [write, any] = [memory.writer(target), freeInterval(target.variable)]
        if (!isEnvironments(statement)) return () => void write(any)
        return () => void write((this.step.choices?.get(site)?.[0] ?? defaultValue(target.variable)) as Known)
      }
      case 'if':
        return this.branch(statement)
      case 'while':
        return this.loop(statement)
      case 'block': {
        const { label } = statement
        const body = this.shared.get(statement) ?? this.all(statement.body)
        if (statement.isShared) this.shared.set(statement, body)
        return () => {
          const signal = body()
          return this.meet(label, signal === label ? undefined : signal)
        }
      }
      case 'leave':
        return () => statement.label
      case 'assert': {
        const test = memory.compile(statement.condition)
        return () => (test() === false ? ARRIVED : undefined)
      }
      case 'check':
        if (!stopsThePlc(statement) && statement.fault !== 'stray-write') return () => undefined
        return this.required(statement.condition)
      case 'assume':
        return this.required(statement.condition)
    }
  }
}

/** Whether a PLC program is sure to fail an assertion on the witness, with no stop and no stray write before. */
export function violatesEveryWay(program: Program, witness: Witness, budget: Budget): boolean {
  try {
    return new Ways(program, new Limits(budget)).arrive(witness)
  } catch (error) {
    if (error instanceof Alarm || error instanceof Exhausted) return false
    throw error
  }
}
