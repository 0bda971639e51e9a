import { badInput, type InputError } from '../diagnostics/diagnostic.ts'
import { columnsOf, readColumn, type Column } from './columns.ts'
import type { Program, Variable } from './program.ts'
import type { Trace, TraceChoices, TraceRow, TraceValue } from './trace.ts'
import { sameValue, type Value } from './types.ts'
import { readValue, showValue } from './values.ts'
import { defaultValue, elementNames } from './variables.ts'
import { forEachStatement, statementsOf } from './walk.ts'
import type { Step, Witness } from './witness.ts'

function elementsOf(variables: Variable[]): Map<string, Variable> {
  const elements = new Map<string, Variable>()
  for (const variable of variables) for (const name of elementNames(variable)) elements.set(name, variable)
  return elements
}

function misfit(row: TraceRow, problem: string): InputError {
  return badInput('TR001', `cycle ${row.$cycle} of the trace does not fit the program: ${problem}`)
}

/** Keeps what is free in a step inside the step's trace row, and gets it back. */
export class StepCodec {
  private readonly program: Program
  private readonly inputColumns: Column[]
  private readonly inputs: Map<string, Variable>
  private readonly arbitrary: Map<string, Variable>
  private readonly sites = new Map<string, Variable>()
  private latest?: { row: TraceRow; step: Step; hidden: TraceChoices['inputs'] }

  constructor(program: Program) {
    this.program = program
    this.inputColumns = columnsOf(program).filter(({ variable }) => variable.storage === 'input')
    this.inputs = elementsOf(program.variables.filter(({ storage }) => storage === 'input'))
    this.arbitrary = elementsOf(program.variables.filter(({ initial }) => initial === 'arbitrary'))
    forEachStatement(statementsOf(program), (statement) => {
      if (statement.kind === 'choose') this.sites.set(statement.site, statement.target.variable)
    })
  }

  /** Adds to a row that already shows its variables. */
  write(row: TraceRow, step: Step, initial?: Map<string, Value>): void {
    const { actions, elapsed, kind } = this.program
    const choices: TraceChoices = {}
    if (kind === 'components' || actions.length > 1) {
      choices.action = step.action ?? 0
      row.$action = actions[choices.action]?.label
    }
    if (elapsed) row.$elapsed = Number(step.inputs.get(elapsed.name) ?? defaultValue(elapsed))

    if (row.$cycle > 1 && this.program.restart && step.inputs.get(this.program.restart.name)) row.$restart = true

    const inputs = this.hiddenInputs(row, step)
    if (inputs) choices.inputs = inputs
    for (const [site, values] of step.choices ?? []) {
      const variable = this.sites.get(site)
      if (variable) (choices.sites ??= {})[site] = values.map((value) => showValue(variable.type, value))
    }
    for (const [name, value] of initial ?? []) {
      const variable = this.arbitrary.get(name)
      if (variable) (choices.initial ??= {})[name] = showValue(variable.type, value)
    }
    if (Object.keys(choices).length > 0) row.$choices = choices
  }

  read(row: TraceRow): Step {
    const { inputs = {}, sites = {}, action } = row.$choices ?? {}
    const choices = Object.entries(sites).map(([site, values]): [string, Value[]] => [
      site,
      values.map((shown) => this.value(row, this.sites, site, shown)),
    ])
    return {
      inputs: new Map([...this.shownInputs(row), ...this.values(row, this.inputs, inputs)]),
      action,
      choices: new Map(choices),
    }
  }

  readInitial(row: TraceRow): Map<string, Value> {
    return new Map(this.values(row, this.arbitrary, row.$choices?.initial ?? {}))
  }

  /** The inputs that were sampled with other values than the row shows. In a wait, they are those of the row before. */
  private hiddenInputs(row: TraceRow, step: Step): TraceChoices['inputs'] {
    const { latest } = this
    const isSame =
      latest?.step === step &&
      latest.row.$restart === row.$restart &&
      this.inputColumns.every(({ name }) => Object.is(latest.row[name], row[name]))
    if (isSame) return latest.hidden && { ...latest.hidden }
    const shown = this.shownInputs(row)
    let hidden: TraceChoices['inputs']
    for (const [name, variable] of this.inputs) {
      const sampled = step.inputs.get(name) ?? defaultValue(variable)
      if (sameValue(sampled, shown.get(name) ?? defaultValue(variable))) continue
      ;(hidden ??= {})[name] = showValue(variable.type, sampled)
    }
    this.latest = { row, step, hidden }
    return hidden
  }

  private shownInputs(row: TraceRow): Map<string, Value> {
    const inputs = new Map<string, Value>()
    for (const column of this.inputColumns) {
      if (!Object.hasOwn(row, column.name)) continue
      const elements = readColumn(column, row[column.name] as TraceValue)
      if (!elements) throw misfit(row, `${column.name} cannot be ${String(row[column.name])}`)
      for (const [name, value] of elements) inputs.set(name, value)
    }
    const { elapsed, restart } = this.program
    if (restart && row.$restart) inputs.set(restart.name, true)
    if (elapsed && row.$elapsed !== undefined) {
      inputs.set(elapsed.name, this.value(row, this.inputs, elapsed.name, row.$elapsed))
    }
    return inputs
  }

  private values(row: TraceRow, known: Map<string, Variable>, shown: Record<string, TraceValue>): [string, Value][] {
    // Another property's monitor may have had inputs of its own.
    return Object.entries(shown)
      .filter(([name]) => known.has(name) || !name.includes('$'))
      .map(([name, each]) => [name, this.value(row, known, name, each)])
  }

  private value(row: TraceRow, known: Map<string, Variable>, name: string, shown: TraceValue): Value {
    const variable = known.get(name)
    if (!variable) throw misfit(row, `nothing free is named ${name}`)
    const value = readValue(variable.type, shown)
    if (value === undefined) throw misfit(row, `${name} cannot be ${String(shown)}`)
    return value
  }
}

/** Throws an `InputError` for a trace that does not fit the program. */
export function witnessOf(program: Program, trace: Trace): Witness {
  const codec = new StepCodec(program)
  const steps = trace.map((row, index) => {
    const repeat = index + 1 < trace.length ? trace[index + 1].$cycle - row.$cycle : 1
    if (!Number.isSafeInteger(repeat) || repeat < 1) throw misfit(row, 'the next row has no later $cycle')
    return { ...codec.read(row), repeat }
  })
  return { initial: trace.length > 0 ? codec.readInitial(trace[0]) : undefined, steps }
}
