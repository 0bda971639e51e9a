import { inlined } from './inline-steps.ts'
import { Memory, type WatchedReads } from './memory.ts'
import {
  stopsThePlc,
  type Choose,
  type Expression,
  type Fault,
  type Program,
  type Statement,
  type Variable,
  type While,
} from './program.ts'
import { inRange, rangeOf, sameValue, type Value } from './types.ts'
import { defaultValue, elementNames } from './variables.ts'
import { variablesWritten } from './walk.ts'
import type { Step } from './witness.ts'

/** How a step ended. After any but `completed` the run is over. */
export type Ending =
  | { kind: 'completed' }
  /** An `assert` failed. */
  | { kind: 'violation'; statement: Statement }
  | { kind: 'stopped'; fault: Fault; statement: Statement }
  /** The step is not one of the program's: an assumption fails, the action is disabled or a value is not allowed. */
  | { kind: 'blocked'; reason: string; statement?: Statement }
  /** A loop neither ended nor repeated a state within `MAX_ITERATIONS`. */
  | { kind: 'limit'; statement: Statement }

export interface SimulatorOptions {
  /** By element name, for variables whose initial value is arbitrary. */
  initial?: Map<string, Value>
  /** Called before each statement runs, and before each test of a loop's condition. */
  observe?: (statement: Statement, simulator: Simulator) => void
  /** As `observe`, but asked once for each statement. It gives what to call, if anything. */
  observerOf?: (statement: Statement) => (() => void) | undefined
  reads?: WatchedReads
  /** Called after each `choose`. */
  onDrawn?: (statement: Choose, simulator: Simulator) => void
  /** Draws for a `choose` that the step has no value for. Default: the variable's default value. */
  choose?: (statement: Choose) => Value | undefined
}

/** Loop iterations in one step. */
export const MAX_ITERATIONS = 20_000_000
const ITERATIONS_BEFORE_WATCHING = 64
/** A run this long is likely to go on for long enough to repay generating code. */
export const STEPS_BEFORE_INLINING = 2000

const COMPLETED: Ending = { kind: 'completed' }

/** Gives nothing to carry on, the label of a block to leave, or the step's end. */
type Run = () => undefined | string | Ending

interface FreeSlot {
  variable: Variable
  name: string
  slot: number
}

/** The reference for the scan-cycle semantics; see `Program`. */
export class Simulator {
  readonly program: Program
  readonly memory: Memory
  /** The steps begun so far. */
  cycle = 0

  private readonly options: SimulatorOptions
  private readonly inputs: FreeSlot[]
  private readonly temps: { slots: number[]; values: Value[] }
  private startOfCycle: Run
  private endOfCycle: Run
  private readonly bodies: Run[] = []
  private readonly shared = new Map<Statement, Run>()
  private readonly badStart?: Ending
  private readonly draws = new Map<string, number>()
  private current?: { step: Step; values: Value[]; refusal?: Ending }
  private inlines = false
  private iterations = 0
  private valuesDrawn = 0

  constructor(program: Program, options: SimulatorOptions = {}) {
    this.program = program
    this.options = options
    this.memory = new Memory(program.variables, options.reads)
    this.inputs = this.slotsWhere(({ storage }) => storage === 'input')
    const slots = this.memory.slotsOf(program.variables.filter(({ storage }) => storage === 'temp'))
    this.temps = { slots, values: slots.map((slot) => this.memory.values[slot]) }
    for (const { variable, name, slot } of this.slotsWhere(({ initial }) => initial === 'arbitrary')) {
      const value = options.initial?.get(name) ?? defaultValue(variable)
      this.badStart ??= refusal(variable, name, value)
      this.memory.values[slot] = value
    }
    this.startOfCycle = this.compileAll(program.startOfCycle)
    this.endOfCycle = this.compileAll(program.endOfCycle)
  }

  get(variable: Variable, offset = 0): Value {
    return this.memory.values[this.memory.slotOf(variable, offset)]
  }

  evaluate(expression: Expression): Value {
    return this.memory.compile(expression)()
  }

  enabledActions(): number[] {
    return this.program.actions.flatMap(({ guard }, index) => (this.evaluate(guard) ? [index] : []))
  }

  snapshot(): Value[] {
    return this.memory.values.slice()
  }

  restore(snapshot: Value[]): void {
    snapshot.forEach((value, slot) => (this.memory.values[slot] = value))
  }

  /** Runs one cycle, whatever the step's `repeat`. A step must not be changed once it has been run. */
  step(step: Step): Ending {
    if (
      ++this.cycle === STEPS_BEFORE_INLINING &&
      !this.options.observe &&
      !this.options.observerOf &&
      this.shared.size === 0
    ) {
      this.inlines = true
      this.startOfCycle = this.compileAll(this.program.startOfCycle)
      this.endOfCycle = this.compileAll(this.program.endOfCycle)
      this.bodies.length = 0
    }
    const refused = this.sample(step) ?? this.badStart
    if (refused) return refused
    const index = step.action ?? 0
    const action = this.program.actions[index]
    if (!action || !this.evaluate(action.guard)) {
      return { kind: 'blocked', reason: `the action ${action?.label ?? index} is not enabled` }
    }
    this.iterations = 0
    if (this.draws.size > 0) this.draws.clear()
    const body = (this.bodies[index] ??= this.compileAll(action.body))
    const ending = this.startOfCycle() ?? body() ?? this.endOfCycle() ?? COMPLETED
    if (typeof ending === 'string') throw new Error(`No block has the label ${ending}`)
    return ending
  }

  private slotsWhere(test: (variable: Variable) => boolean): FreeSlot[] {
    const found: FreeSlot[] = []
    for (const variable of this.program.variables.filter(test)) {
      let slot = this.memory.slotOf(variable)
      for (const name of elementNames(variable)) found.push({ variable, name, slot: slot++ })
    }
    return found
  }

  private sample(step: Step): Ending | undefined {
    const { inputs, temps } = this
    if (this.current?.step !== step) {
      const values = inputs.map(({ variable, name }) => step.inputs.get(name) ?? defaultValue(variable))
      const refused = inputs.map(({ variable, name }, index) => refusal(variable, name, values[index])).find(Boolean)
      this.current = { step, values, refusal: refused }
    }
    const { values } = this.memory
    for (let index = 0; index < inputs.length; index++) values[inputs[index].slot] = this.current.values[index]
    for (let index = 0; index < temps.slots.length; index++) values[temps.slots[index]] = temps.values[index]
    return this.current.refusal
  }

  private compileAll(statements: Statement[]): Run {
    const whole = this.inlines && inlined(statements, this.memory, (statement) => this.compile(statement))
    if (whole) return whole
    const runs = statements.map((statement) => this.compileObserved(statement))
    if (runs.length === 1) return runs[0]
    return () => {
      for (let index = 0; index < runs.length; index++) {
        const signal = runs[index]()
        if (signal !== undefined) return signal
      }
      return undefined
    }
  }

  private compileObserved(statement: Statement): Run {
    const run = this.compile(statement)
    const observe = statement.kind !== 'while' && this.observerOf(statement)
    if (!observe) return run
    return () => {
      observe()
      return run()
    }
  }

  private observerOf(statement: Statement): (() => void) | undefined {
    const { observe, observerOf } = this.options
    return observe ? () => observe(statement, this) : observerOf?.(statement)
  }

  private compile(statement: Statement): Run {
    const { memory } = this
    switch (statement.kind) {
      case 'assign': {
        const { values } = memory
        const value = memory.compile(statement.value)
        const address = memory.address(statement.target)
        if (statement.target.offset) return () => void (values[address()] = value())
        const slot = address()
        return () => void (values[slot] = value())
      }
      case 'choose':
        return this.compileChoose(statement)
      case 'if': {
        const condition = memory.compile(statement.condition)
        // Most branches of a large program are never taken in a short run.
        let then: Run | undefined, otherwise: Run | undefined
        if (statement.otherwise.length === 0)
          return () => (condition() ? (then ??= this.compileAll(statement.then))() : undefined)
        return () =>
          condition()
            ? (then ??= this.compileAll(statement.then))()
            : (otherwise ??= this.compileAll(statement.otherwise))()
      }
      case 'while':
        return this.compileWhile(statement)
      case 'block': {
        const body = this.shared.get(statement) ?? this.compileAll(statement.body)
        if (statement.isShared) this.shared.set(statement, body)
        return () => {
          const signal = body()
          return signal === statement.label ? undefined : signal
        }
      }
      case 'leave':
        return () => statement.label
      case 'assume':
        return this.endUnless(statement.condition, { kind: 'blocked', reason: 'an assumption fails', statement })
      case 'assert':
        return this.endUnless(statement.condition, { kind: 'violation', statement })
      case 'check':
        if (statement.fault === 'past-bound')
          return this.endUnless(statement.condition, {
            kind: 'blocked',
            reason: 'it goes past the bound on recursion or on __NEW',
            statement,
          })
        if (!stopsThePlc(statement)) return () => undefined
        return this.endUnless(statement.condition, { kind: 'stopped', fault: statement.fault, statement })
    }
  }

  private endUnless(expression: Expression, ending: Ending): Run {
    const condition = this.memory.compile(expression)
    return () => (condition() ? undefined : ending)
  }

  private compileChoose(statement: Choose): Run {
    const { site, target } = statement
    const address = this.memory.address(target)
    return () => {
      const draw = this.draws.get(site) ?? 0
      this.draws.set(site, draw + 1)
      const given = this.current?.step.choices?.get(site)?.[draw] ?? this.options.choose?.(statement)
      if (given !== undefined) this.valuesDrawn++
      const value = given ?? defaultValue(target.variable)
      this.memory.values[address()] = value
      this.options.onDrawn?.(statement, this)
      return refusal(target.variable, site, value)
    }
  }

  private compileWhile(statement: While): Run {
    const condition = this.memory.compile(statement.condition)
    const body = this.compileAll(statement.body)
    const observe = this.observerOf(statement)
    return () => {
      let repeatsState: (() => boolean) | undefined
      for (let iteration = 1; ; iteration++) {
        observe?.()
        if (!condition()) return undefined
        const signal = body()
        if (signal !== undefined) return signal
        if (++this.iterations > MAX_ITERATIONS) return { kind: 'limit', statement }
        if (statement.bound !== undefined || iteration < ITERATIONS_BEFORE_WATCHING) continue
        repeatsState ??= this.watchForRepeat(statement)
        if (repeatsState()) return { kind: 'stopped', fault: 'endless-loop', statement }
      }
    }
  }

  /** Brent's cycle detection on what the loop writes. */
  private watchForRepeat({ body }: While): () => boolean {
    const { values } = this.memory
    const slots = this.memory.slotsOf(variablesWritten(body))
    let saved: Value[] = []
    let savedDraws = -1
    let calls = 0
    // What differed last, such as a counter, mostly differs again. That spares each pass a look at whole arrays.
    let differing = -1
    const differs = (at: number): boolean => !sameValue(values[slots[at]], saved[at])
    return () => {
      const same =
        savedDraws === this.valuesDrawn &&
        (differing < 0 || !differs(differing)) &&
        (differing = slots.findIndex((_, at) => differs(at))) < 0
      calls++
      if ((calls & (calls - 1)) === 0) {
        saved = slots.map((slot) => values[slot])
        savedDraws = this.valuesDrawn
      }
      return same
    }
  }
}

const JS_TYPES = { bool: 'boolean', int: 'bigint', integer: 'bigint', float: 'number', rational: 'object' }

/** A witness comes from outside, so one that holds an impossible value must not replay. */
function refusal({ type, domain }: Variable, name: string, value: Value): Ending | undefined {
  const range = domain ?? (type.kind === 'int' ? rangeOf(type) : undefined)
  const allowed =
    typeof value === JS_TYPES[type.kind] &&
    (typeof value !== 'bigint' || !range || inRange(value, range)) &&
    (typeof value !== 'number' || type.kind !== 'float' || type.bits === 64 || Object.is(Math.fround(value), value))
  return allowed ? undefined : { kind: 'blocked', reason: `${name} cannot be ${String(value)}` }
}
