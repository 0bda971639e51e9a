/** Looks for a violation by running the program itself, which needs no loop unrolled and no array spelt out. */
import type { Query } from '../../../program/query.ts'
import { Simulator, type Ending } from '../../../program/simulator.ts'
import { sameValue, type Value } from '../../../program/types.ts'
import type { Finding } from '../../../program/verdict.ts'
import type { Step, Witness } from '../../../program/witness.ts'
import type { Limits } from '../../core/budget.ts'
import type { Random } from '../../core/random.ts'
import { ProgramInputs, type Inputs } from './program-inputs.ts'

/** Enough for an assumption on three Booleans, and still less work than building a circuit. */
const FIRST_CYCLE_TRIES = 24

/** Runs take these in turn: their cycles, and one in how many inputs changes in each. Chosen by hand. */
const LENGTHS = [1, 4, 16, 2, 8, 64]
const RARITIES = [2, 8, 1, 32, 4]

/** As declared, all 0, all 1, and then small and random. */
function firstInputs(inputs: ProgramInputs, attempt: number, hasPresets: boolean): Inputs {
  if (attempt === 0) return inputs.all(hasPresets)
  return inputs.all(hasPresets, () => (attempt < 3 ? attempt - 1 : inputs.random.below(10)))
}

export function inFirstCycle({ program }: Query): Finding | undefined {
  const simulator = new Simulator(program)
  const start = simulator.snapshot()
  const actions = simulator.enabledActions()
  const inputs = new ProgramInputs(program)
  for (let attempt = 0; attempt < FIRST_CYCLE_TRIES && actions.length > 0; attempt++) {
    const hasPresets = attempt < FIRST_CYCLE_TRIES / 2
    const step = { inputs: firstInputs(inputs, attempt, hasPresets), action: actions[attempt % actions.length] }
    const { kind } = simulator.step(step)
    if (kind === 'violation') return { kind, witness: { steps: [step] } }
    if (kind === 'limit') break
    simulator.restore(start)
  }
  return undefined
}

class Walker {
  private readonly inputs: ProgramInputs
  private readonly simulator: Simulator
  private readonly start: Value[]
  /** Where the draws of the running step go, if they are to be random. */
  private drawn?: Step['choices']

  constructor(
    private readonly query: Query,
    private readonly limits: Limits,
    random?: Random,
  ) {
    const { program } = query
    this.inputs = new ProgramInputs(program, random)
    this.simulator = new Simulator(program, {
      choose: ({ site, target }) => {
        const value = this.drawn && this.inputs.any(target.variable)
        if (this.drawn && !this.drawn.get(site)?.push(value!)) this.drawn.set(site, [value!])
        return value
      },
    })
    this.start = this.simulator.snapshot()
  }

  search(): Step[] | undefined {
    for (let run = 0; !this.limits.exhaustion(); run++) {
      // The plainest inputs are held first.
      const isPlain = run < 3
      const length = isPlain ? 8 : LENGTHS[run % LENGTHS.length]
      const steps: Step[] = []
      let inputs = firstInputs(this.inputs, isPlain ? run : run % 4, run % 8 < 6)
      this.simulator.restore(this.start)
      while (steps.length < length && !this.limits.exhaustion()) {
        if (!isPlain) inputs = this.inputs.changed(inputs, RARITIES[run % RARITIES.length])
        this.drawn = !isPlain && run % 7 < 2 ? new Map() : undefined
        const ending = this.step({ inputs })
        steps.push({ inputs, choices: this.drawn })
        this.drawn = undefined
        if (ending === 'violation') return steps
        if (ending === 'limit') return undefined
        if (ending !== 'completed') break
      }
    }
    return undefined
  }

  /** Takes out the cycles and the draws that the violation does not need, and puts such inputs at rest. */
  shrink(found: Step[], limits: Limits): Step[] {
    let steps = found
    const accept = (other: Step[]): boolean => {
      const shorter = limits.exhaustion() ? undefined : this.violatingPart(other)
      steps = shorter ?? steps
      return shorter !== undefined
    }
    accept(steps.map(({ inputs }) => ({ inputs })))
    for (let size = steps.length >> 1; size > 0; size >>= 1)
      for (let at = 0; at + size < steps.length;) if (!accept(steps.toSpliced(at, size))) at += size

    const resting = this.inputs.all(true)
    const rest = (names: string[]): void => {
      const atRest = names.map((name): [string, Value] => [name, resting.get(name)!])
      if (accept(steps.map((step) => ({ ...step, inputs: new Map([...step.inputs, ...atRest]) })))) return
      const half = names.length >> 1
      if (half > 0 && !limits.exhaustion()) for (const part of [names.slice(0, half), names.slice(half)]) rest(part)
    }
    rest(
      [...resting.keys()].filter((name) =>
        steps.some(({ inputs }) => !sameValue(inputs.get(name)!, resting.get(name)!)),
      ),
    )
    return steps
  }

  private violatingPart(steps: Step[]): Step[] | undefined {
    this.simulator.restore(this.start)
    for (const [index, step] of steps.entries()) {
      const ending = this.step(step)
      if (ending !== 'completed') return ending === 'violation' ? steps.slice(0, index + 1) : undefined
    }
    return undefined
  }

  private step(step: Step): Ending['kind'] {
    const { kind } = this.simulator.step(step)
    return kind === 'stopped' && this.simulator.evaluate(this.query.stopViolates) ? 'violation' : kind
  }
}

/** For a program with one action. It searches within `search`, and tidies what it finds within the limits that follow. */
export function walkProgram(query: Query, search: Limits, tidying: () => Limits, random?: Random): Witness | undefined {
  const walker = new Walker(query, search, random)
  const steps = walker.search()
  return steps && { steps: walker.shrink(steps, tidying()) }
}
