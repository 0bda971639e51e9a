/**
 * Simulates a program in short bursts of random inputs. A burst goes on from a state in which something happened for the
 * first time, so that it gets deep into sequences. The effort is counted in statements, not seconds, so a seed repeats.
 */
import { apply, assign, constant, not, read, TRUE, when } from '../program/build.ts'
import { mayStop } from '../program/influence.ts'
import type { Program, Statement, Variable } from '../program/program.ts'
import { Simulator, type Ending } from '../program/simulator.ts'
import { partFor } from '../program/slice.ts'
import { BOOL, DINT, sameValue, type Value } from '../program/types.ts'
import { defaultValue } from '../program/variables.ts'
import { rewriteProgram, someStatement, statementsOf, unrolledSize } from '../program/walk.ts'
import type { Step } from '../program/witness.ts'
import type { Chance } from './chance.ts'
import { Samples, type Row } from './samples.ts'
import { Stimulus } from './stimulus.ts'
import { hazardPlace, isBoolean, isResult, statesOf, type Signal, type Survey } from './survey.ts'

/** Statements and values handled for one program: about a fifth of a second. */
const WORK = 2_500_000
const LEAST_CYCLES = 400
const MOST_CYCLES = 4000
const BURST_CYCLES = 12
/** How often a burst follows the last one, starts at cycle 1 if it does not, and begins with the inputs as they were. */
const GOING_ON = 0.5
const STARTING_AFRESH = 0.25
const KEEPING_INPUTS = 0.7
/** After a burst, inputs are held for up to so many cycles. Such waits get at most half of all. */
const WAITS = [8, 20, 120]
const MOST_LEAPS = 4
/** Deeper violations are left to the verifier, since each trace is replayed without leaps. */
const DEEPEST_CYCLE = 7000
/** A cycle whose loops run more often is given up. */
const MOST_ITERATIONS = 3000n
const WORK_OF_ITERATION = 10

interface Probed {
  program: Program
  iterations: Variable
  flags: Map<string, { ran: Variable; failed: Variable }>
}

/** The part that the signals need, with flags on the hazards and a count of iterations. */
function probed(whole: Program, signals: Signal[], { hazards }: Survey): Probed {
  const temp = (name: string, type: Variable['type'] = BOOL): Variable => ({ name, type, storage: 'temp' })
  const iterations = temp('$iterations', DINT)
  const flags = new Map(hazards.map(({ place }, at) => [place, { ran: temp(`$ran${at}`), failed: temp(`$bad${at}`) }]))
  const counting: Statement[] = [
    assign(iterations, apply('add', [read(iterations), constant(DINT, 1n)])),
    { kind: 'assume', condition: apply('lt', [read(iterations), constant(DINT, MOST_ITERATIONS)]) },
  ]
  const part = partFor(whole, new Set(signals.map(({ variable }) => variable)))
  const program = rewriteProgram(part, (statement) => {
    if (statement.kind === 'assert') return []
    if (statement.kind === 'while') return { ...statement, body: [...counting, ...statement.body] }
    if (statement.kind !== 'check') return statement
    const flag = flags.get(hazardPlace(statement) ?? '')
    if (!flag) return statement
    return [assign(flag.ran, TRUE), when(not(statement.condition), [assign(flag.failed, TRUE)]), statement]
  })
  const added = [iterations, ...[...flags.values()].flatMap(({ ran, failed }) => [ran, failed])]
  return { program: { ...program, variables: [...part.variables, ...added] }, iterations, flags }
}

function sameChoices(a: Row['choices'], b: Row['choices']): boolean {
  if (!a || a.size !== b?.size) return false
  return [...a].every(([site, values]) => {
    const others = b.get(site)
    return others?.length === values.length && values.every((value, at) => sameValue(value, others[at]))
  })
}

const numberOf = ({ bit }: Signal, value: Value): number =>
  Number(bit === undefined ? value : ((value as bigint) >> BigInt(bit)) & 1n)

class Explorer {
  readonly samples = new Samples()
  readonly #probed: Probed
  readonly #stimulus: Stimulus
  readonly #simulator: Simulator
  readonly #watched: { signal: Signal; slot: number; values: number[]; seen?: Set<number> }[]
  /** Slots of the memory. */
  readonly #state: number[]
  readonly #stopwatches: number[]
  readonly #mayFail: boolean
  readonly #workOfCycle: number
  /** The start, and the states in which a signal first had some value. */
  readonly #landmarks: { row?: Row; memory: Value[]; visits: number }[]
  #draws = new Map<string, { values: Value[]; matter: boolean }>()
  #row?: Row
  #initial?: Row['initial']
  #cycles = 0
  #waited = 0
  #work = 0

  constructor(
    whole: Program,
    signals: Signal[],
    survey: Survey,
    private readonly chance: Chance,
  ) {
    this.#probed = probed(whole, signals, survey)
    const { program } = this.#probed
    this.#stimulus = new Stimulus(program, survey, chance)
    this.#simulator = new Simulator(program, {
      choose: (statement) => {
        const value = this.#stimulus.draw(statement)
        const matter = !sameValue(value, defaultValue(statement.target.variable))
        if (!this.#draws.get(statement.site)?.values.push(value))
          this.#draws.set(statement.site, { values: [value], matter })
        return value
      },
    })
    const { memory } = this.#simulator
    this.#watched = signals.map((signal) => {
      const values: number[] = []
      this.samples.values.set(signal.name, values)
      const isControl = signal.variable.storage === 'state' && (isBoolean(signal) || statesOf(signal).length > 0)
      const seen = isControl || isResult(signal) ? new Set<number>() : undefined
      const slot = memory.slotOf(signal.variable, signal.offset)
      this.samples.starts.set(signal.name, numberOf(signal, memory.values[slot]))
      return { signal, slot, values, seen }
    })
    const body = statementsOf(program)
    const state = program.variables.filter(({ storage }) => storage === 'state')
    this.#state = memory.slotsOf(state)
    this.#stopwatches = memory.slotsOf(state.filter(({ stopwatch }) => stopwatch))
    this.#mayFail = someStatement(body, (each) => each.kind === 'assume' || mayStop(each))
    this.#workOfCycle = unrolledSize(body) / 2 + signals.length + memory.values.length / 4
    this.#landmarks = [{ memory: this.#simulator.snapshot(), visits: 0 }]
  }

  get #isSpent(): boolean {
    return this.#cycles >= MOST_CYCLES || (this.#work >= WORK && this.#cycles >= LEAST_CYCLES) || this.#work > 10 * WORK
  }

  run(): Samples {
    while (!this.#isSpent) this.#burst()
    return this.samples
  }

  #burst(): void {
    const { chance } = this
    if (!this.#row || !chance.happens(GOING_ON)) this.#goBack()
    this.#stimulus.beginBurst()
    let step: Step | undefined = this.#row && chance.happens(KEEPING_INPUTS) ? { inputs: this.#row.inputs } : undefined
    for (let left = 1 + chance.below(BURST_CYCLES); left > 0; left--) {
      const next = this.#stimulus.next(step)
      step = this.#cycle(next) === 'failed' ? undefined : next
    }
    if (step && 2 * this.#waited <= this.#cycles) this.#wait(step)
  }

  /** To the start, or to the less visited of two landmarks. */
  #goBack(): void {
    const [a, b] = [this.chance.pick(this.#landmarks), this.chance.pick(this.#landmarks)]
    const start = this.chance.happens(STARTING_AFRESH) ? this.#landmarks[0] : a.visits <= b.visits ? a : b
    start.visits++
    this.#simulator.restore(start.memory)
    this.#row = start.row
    this.#initial = start.row ? start.row.initial : this.#answerReadings()
  }

  #answerReadings(): Row['initial'] {
    const { memory, program } = this.#simulator
    const answered = (program.readings ?? []).filter(() => this.chance.happens(0.5))
    for (const { variable } of answered) memory.values[memory.slotOf(variable)] = true
    return new Map(answered.map(({ variable }) => [variable.name, true]))
  }

  /** Holds the inputs. Where only time goes by, it leaps to the cycle in which something else happens. */
  #wait(step: Step): void {
    const { values } = this.#simulator.memory
    let leaps = 1 + this.chance.below(MOST_LEAPS)
    for (let left = this.chance.pick(WAITS); left > 0 && !this.#isSpent; left--) {
      const before = this.#simulator.snapshot()
      this.#waited++
      if (this.#cycle(step) === 'failed') return
      if (this.#state.every((slot) => values[slot] === before[slot])) return
      if (!this.#hasOnlyAged(before, 1, step)) continue
      if (leaps-- === 0 || !this.#leap(step)) return
    }
  }

  #elapsedIn({ inputs }: Step): bigint {
    const { elapsed } = this.#simulator.program
    return elapsed ? ((inputs.get(elapsed.name) ?? defaultValue(elapsed)) as bigint) : 0n
  }

  #hasOnlyAged(before: Value[], cycles: number, step: Step): boolean {
    const { values } = this.#simulator.memory
    const time = BigInt(cycles) * this.#elapsedIn(step)
    return this.#state.every((slot) => {
      const [then, now] = [before[slot], values[slot]]
      return then === now || (typeof then === 'bigint' && then + time === now)
    })
  }

  /**
   * Sets the stopwatches forward as far as changes nothing else, by bisection. A condition that holds for only a moment
   * may be leapt over, so a sample is only a guess. Every trace is replayed cycle by cycle.
   */
  #leap(step: Step): boolean {
    const simulator = this.#simulator
    const { values } = simulator.memory
    const start = simulator.snapshot()
    const running = this.#stopwatches.filter((slot) => (values[slot] as bigint) >= 0n)
    const setForward = (cycles: number): void => {
      simulator.restore(start)
      for (const slot of running) values[slot] = (start[slot] as bigint) + BigInt(cycles - 1) * this.#elapsedIn(step)
    }
    const isQuietFor = (cycles: number): boolean => {
      setForward(cycles)
      return this.#step(step) === 'completed' && this.#hasOnlyAged(start, cycles, step)
    }
    let [quiet, eventful] = [0, DEEPEST_CYCLE - this.#row!.cycle]
    const isInReach = running.length > 0 && eventful > 1 && !isQuietFor(eventful)
    while (isInReach && eventful - quiet > 1) {
      const middle = Math.min(Math.floor((quiet + eventful) / 2), 8 * (quiet + 1))
      if (isQuietFor(middle)) quiet = middle
      else eventful = middle
    }
    if (quiet === 0) simulator.restore(start)
    else {
      setForward(quiet)
      this.#cycle(step, quiet)
    }
    return isInReach
  }

  #step(step: Step): Ending['kind'] {
    if (this.#draws.size > 0) this.#draws = new Map()
    const { kind } = this.#simulator.step(step)
    this.#cycles++
    this.#work += this.#workOfCycle + WORK_OF_ITERATION * Number(this.#simulator.get(this.#probed.iterations))
    return kind
  }

  /** A cycle that does not reach its end is taken back. */
  #cycle(step: Step, cycles = 1): 'failed' | 'completed' {
    const simulator = this.#simulator
    const before = this.#mayFail ? simulator.snapshot() : undefined
    const kind = this.#step(step)
    const parent = this.#row
    const drawn = [...this.#draws].flatMap(([site, { values, matter }]) => (matter ? [[site, values] as const] : []))
    const fresh = drawn.length > 0 ? new Map(drawn) : undefined
    const choices = sameChoices(fresh, parent?.choices) ? parent!.choices : fresh
    const cycle = (parent?.cycle ?? 0) + cycles
    const row: Row = { parent, index: -1, cycle, inputs: step.inputs, choices, initial: this.#initial }
    this.#noteHazards(row)
    this.samples.hasStops ||= kind === 'stopped'
    if (kind === 'completed') this.#record(row)
    else if (before) simulator.restore(before)
    return kind === 'completed' ? kind : 'failed'
  }

  #noteHazards(row: Row): void {
    const { hazards } = this.samples
    for (const [place, { ran, failed }] of this.#probed.flags) {
      if (!this.#simulator.get(ran)) continue
      const known = hazards.get(place)
      hazards.set(place, this.#simulator.get(failed) && row.cycle < (known?.cycle ?? Infinity) ? row : known)
    }
  }

  #record(row: Row): void {
    const memory = this.#simulator.memory.values
    row.index = this.samples.rows.push(row) - 1
    this.#row = row
    let isNew = false
    for (const { signal, slot, values, seen } of this.#watched) {
      const { variable, bit, labels, assigned } = signal
      const isSampled = variable.role === 'input' && variable.storage === 'input' && bit === undefined
      const held = (isSampled ? row.inputs.get(signal.name) : undefined) ?? memory[slot]
      const value = numberOf(signal, held)
      values.push(value)
      const isNotable = value === 0 || value === 1 || labels.has(value) || assigned.has(value)
      if (seen && isNotable && seen.size < seen.add(value).size) isNew = true
    }
    if (isNew) this.#landmarks.push({ row, memory: this.#simulator.snapshot(), visits: 0 })
  }
}

/** `signals` are of `program`, which may be a mutant of the one that was surveyed. */
export function explore(program: Program, signals: Signal[], survey: Survey, chance: Chance): Samples {
  return new Explorer(program, signals, survey, chance).run()
}
