import { columnsOfVariable, showColumn, type Column } from './columns.ts'
import { SITES, type Choose, type Program } from './program.ts'
import type { Simulator } from './simulator.ts'
import type { OutsideWrite, TraceValue } from './trace.ts'
import { showValue } from './values.ts'
import { defaultValue, elementName, initialValue, isInternal } from './variables.ts'
import type { Step } from './witness.ts'
import { expressionsOfAll, statementsOf, variablesRead, variablesWritten } from './walk.ts'

const NONE: OutsideWrite[] = []

/** Follows a run, and tells for each cycle what the environment wrote besides the inputs. */
export class OutsideWrites {
  private readonly columns: Column[]
  /** As the cycle before left them. */
  private values: TraceValue[]
  private within: OutsideWrite[] = []

  constructor(program: Program) {
    // A controller has thousands of tags that the top never looks at.
    const outside = program.variables.filter((variable) => variable.outside && !isInternal(variable))
    const code = outside.length > 0 ? statementsOf(program) : []
    const [written, read] = [variablesWritten(code), variablesRead(expressionsOfAll(code))]
    this.columns = outside.filter((each) => written.has(each) || read.has(each)).flatMap(columnsOfVariable)
    this.values = this.columns.map((column) => showColumn(column, (at) => initialValue(column.variable, at)))
  }

  readonly onDrawn = ({ site, target: { variable, offset }, span }: Choose, simulator: Simulator): void => {
    if (site.startsWith(SITES.parts)) {
      // A site inside the cycle has a number after the part's name.
      const [name, number] = site.slice(SITES.parts.length).split('$')
      const value = showValue(variable.type, simulator.get(variable))
      this.within.push({ name, value, ...(number && { line: span?.line ?? 0 }) })
    }
    if (!site.startsWith(SITES.writes) || isInternal(variable)) return
    const at = offset ? Number(simulator.evaluate(offset)) : 0
    this.within.push({
      name: elementName(variable, at),
      value: showValue(variable.type, simulator.get(variable, at)),
      line: span?.line ?? 0,
    })
  }

  /** To be called after each step. */
  after(step: Step, simulator: Simulator): OutsideWrite[] {
    if (this.columns.length === 0 && this.within.length === 0) return NONE
    const writes = this.columns.flatMap((column, index) => {
      const { name, variable } = column
      const value = showColumn(column, (at) => step.inputs.get(elementName(variable, at)) ?? defaultValue(variable))
      return value === this.values[index] ? [] : [{ name, value }]
    })
    this.values = this.columns.map((column) => showColumn(column, (at) => simulator.get(column.variable, at)))
    return [...writes, ...this.within.splice(0)]
  }
}
