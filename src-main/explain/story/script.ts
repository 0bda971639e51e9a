/**
 * A run as what the environment does in it. A witness gives every free value in every cycle. A script gives only the
 * changes, so that leaving one out means that nothing happens: an input stays as it is, and memory is left to the code.
 */
import type { Program, Variable } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import { Simulator, type Ending, type SimulatorOptions } from '../../program/simulator.ts'
import { inRange, sameValue, type Value } from '../../program/types.ts'
import { defaultValue, elementNames, initialValue } from '../../program/variables.ts'
import type { Step, Witness } from '../../program/witness.ts'

export interface Stretch {
  cycles: number
  /** By element name. An input keeps its value from here on. A write or a restart is made in each of these cycles. */
  sets: Map<string, Value>
  /** Drawn in each of these cycles. */
  choices: Map<string, Value[]>
}

export type Script = Stretch[]

export interface FreeElement {
  name: string
  variable: Variable
  offset: number
  /** Its value while nothing has happened. */
  rest: Value
  /** Whether a value lasts until the next one is set. */
  isHeld: boolean
}

export interface Played {
  /** `violation` also for a stop that the query counts as one. */
  end: Ending['kind']
  ending: Ending
  cycles: number
}

/** The cycle time of a story, where the model allows many. */
const USUAL_CYCLE_MS = 10n

function restOf(variable: Variable, offset: number, { elapsed }: Program): Value {
  const { domain } = variable
  const wanted = variable === elapsed ? USUAL_CYCLE_MS : initialValue(variable, offset)
  if (!domain || typeof wanted !== 'bigint' || inRange(wanted, domain)) return wanted
  return wanted < domain.low ? domain.low : domain.high
}

function sameEntries<T>(a: Map<string, T>, b: Map<string, T>, same: (a: T, b: T) => boolean): boolean {
  return a.size === b.size && [...a].every(([name, value]) => b.has(name) && same(value, b.get(name)!))
}

const sameDraws = (a: Value[], b: Value[]): boolean =>
  a.length === b.length && a.every((each, at) => sameValue(each, b[at]))

/** Plays scripts on one simulator, so that the program is compiled once. */
export class Player {
  readonly simulator: Simulator
  readonly elements: Map<string, FreeElement>
  private readonly start: Value[]
  private readonly outside: (FreeElement & { slot: number })[]

  constructor(
    readonly query: Query,
    readonly initial: Witness['initial'],
    options: Omit<SimulatorOptions, 'initial'> = {},
  ) {
    const { program } = query
    this.simulator = new Simulator(program, { ...options, initial })
    const elements = program.variables
      .filter(({ storage }) => storage === 'input')
      .flatMap((variable) =>
        elementNames(variable).map((name, offset) => ({
          name,
          variable,
          offset,
          rest: restOf(variable, offset, program),
          isHeld: !variable.outside && variable !== program.restart,
          slot: this.simulator.memory.slotOf(variable, offset),
        })),
      )
    this.elements = new Map(elements.map((each) => [each.name, each]))
    this.outside = elements.filter(({ variable }) => variable.outside)
    for (const { slot, rest } of elements) this.simulator.memory.values[slot] = rest
    this.start = this.simulator.snapshot()
  }

  /** `onCycle` is called after each cycle that is not blocked. Equal steps in a row are the same object. */
  play(script: Script, onCycle?: (step: Step, cycle: number) => void): Played {
    const { simulator, elements, query } = this
    const { values } = simulator.memory
    simulator.restore(this.start)
    const held = new Map([...elements.values()].map(({ name, rest }) => [name, rest]))
    let cycle = 0
    for (const { cycles, sets, choices } of script) {
      for (const [name, value] of sets) if (elements.get(name)?.isHeld) held.set(name, value)
      const left = this.outside.filter(({ name }) => !sets.has(name))
      let step: Step | undefined
      for (let count = 0; count < cycles; count++) {
        if (!step || left.some(({ name, slot }) => step!.inputs.get(name) !== values[slot])) {
          step = { inputs: new Map(held), choices }
          for (const [name, value] of sets) step.inputs.set(name, value)
          for (const { name, slot } of left) step.inputs.set(name, values[slot])
        }
        const ending = simulator.step(step)
        cycle++
        if (ending.kind !== 'blocked') onCycle?.(step, cycle)
        if (ending.kind === 'completed') continue
        const stopViolates = ending.kind === 'stopped' && simulator.evaluate(query.stopViolates)
        return { end: stopViolates ? 'violation' : ending.kind, ending, cycles: cycle }
      }
    }
    return { end: 'completed', ending: { kind: 'completed' }, cycles: cycle }
  }

  /** The script that plays as this witness does. */
  scriptOf({ steps }: Witness): Script {
    return this.tidied(
      steps.map(({ inputs, choices = new Map(), repeat = 1 }) => {
        const given = [...this.elements.values()].map(({ name, variable }): [string, Value] => [
          name,
          inputs.get(name) ?? defaultValue(variable),
        ])
        return { cycles: repeat, sets: new Map(given), choices }
      }),
    )
  }

  witnessOf(script: Script): Witness {
    const steps: Required<Pick<Step, 'inputs' | 'repeat'>>[] = []
    this.play(script, (step) => {
      if (steps.at(-1)?.inputs === step.inputs) steps.at(-1)!.repeat++
      else steps.push({ ...step, repeat: 1 })
    })
    return { initial: this.initial, steps }
  }

  /** The same run, up to a cycle, with no set that changes nothing and no two stretches that could be one. */
  tidied(script: Script, lastCycle = Infinity): Script {
    const held = new Map<string, Value>()
    const tidy: Script = []
    let [left, lastWrites] = [lastCycle, new Map<string, Value>()]
    for (const stretch of script) {
      const [sets, writes] = [new Map<string, Value>(), new Map<string, Value>()]
      for (const [name, value] of stretch.sets) {
        const { isHeld, rest, variable } = this.elements.get(name)!
        if (!variable.outside && sameValue(value, held.get(name) ?? rest)) continue
        sets.set(name, value)
        ;(isHeld ? held : writes).set(name, value)
      }
      const cycles = Math.min(stretch.cycles, left)
      if (cycles === 0) break
      left -= cycles
      const last = tidy.at(-1)
      const goesOn =
        last &&
        sets.size === writes.size &&
        sameEntries(writes, lastWrites, sameValue) &&
        sameEntries(stretch.choices, last.choices, sameDraws)
      if (goesOn) last.cycles += cycles
      else tidy.push({ cycles, sets, choices: stretch.choices })
      lastWrites = writes
    }
    return tidy
  }
}
