import { aliasColumnsOf, columnsOf, showColumn, type Column } from './columns.ts'
import { OutsideWrites } from './outside-writes.ts'
import type { Program } from './program.ts'
import type { Query } from './query.ts'
import { Simulator, type Ending, type SimulatorOptions } from './simulator.ts'
import type { Trace, TraceRow } from './trace.ts'
import { StepCodec } from './trace-witness.ts'
import { sameValue, type Value } from './types.ts'
import { sizeOf } from './variables.ts'
import { cyclesOf, type Step, type Witness } from './witness.ts'

export interface Replay {
  /** `violation` also for a stop that the query counts as one. */
  end: Ending['kind']
  /** The last step's own ending, with the statement at which it happened. */
  ending: Ending
  /** The steps run, the last included. */
  cycles: number
  trace: Trace
}

export interface ReplayOptions extends Pick<SimulatorOptions, 'observe'> {
  /** `false` skips building the trace; `full` never leaves a cycle out. */
  trace?: false | 'full'
  /** Shows only these cycles and variables, and no `$writes`, which is far cheaper for a long run. */
  only?: { cycles: Set<number>; names: Set<string> }
}

/** A longer trace leaves out stretches in which only timers and counters move. */
export const MAX_FULL_TRACE = 10_000

/** In a trace that would hold more values, the large arrays are only in the first row and the last. */
const MOST_VALUES = 2_000_000
const LARGE_ARRAY = 64

/** Inputs stay, as a replay needs them. */
const isBulky = ({ variable, length }: Column): boolean =>
  variable.storage !== 'input' && variable.role !== 'output' && sizeOf(variable) / length > LARGE_ARRAY

function sameStep(a: Step, b: Step): boolean {
  if (a === b) return true
  if ((a.action ?? 0) !== (b.action ?? 0) || a.choices?.size || b.choices?.size) return false
  if (a.inputs.size !== b.inputs.size) return false
  return [...a.inputs].every(([name, value]) => b.inputs.has(name) && sameValue(value, b.inputs.get(name)!))
}

/** Tells after each cycle whether other variables moved than in the cycle before, or any Boolean did. */
function watchMovement(values: Value[]): () => boolean {
  const before = values.slice()
  const moved = new Uint8Array(values.length)
  return () => {
    let news = false
    for (let slot = 0; slot < values.length; slot++) {
      const moves = values[slot] !== before[slot] && !sameValue(values[slot], before[slot]) ? 1 : 0
      if (moves === 0 && moved[slot] === 0) continue
      news ||= moves !== moved[slot] || typeof values[slot] === 'boolean'
      moved[slot] = moves
      before[slot] = values[slot]
    }
    return news
  }
}

/** Gives the row of the present cycle. Most values are those of the row before, which is far quicker to copy than to build. */
function rowsOf(columns: Column[], simulator: Simulator): () => TraceRow {
  const { values } = simulator.memory
  const slots = columns.map(({ variable, offset }) => simulator.memory.slotOf(variable, offset))
  const shown: (Value | undefined)[] = []
  const latest: TraceRow = { $cycle: 0, ...Object.fromEntries(columns.map(({ name }) => [name, 0])) }
  return () => {
    latest.$cycle = simulator.cycle
    columns.forEach((column, index) => {
      if (column.length === 1 && Object.is(shown[index], values[slots[index]])) return
      shown[index] = values[slots[index]]
      latest[column.name] = showColumn(column, (at) => simulator.get(column.variable, at))
    })
    return { ...latest }
  }
}

function recorder(
  simulator: Simulator,
  witness: Witness,
  { inLoop }: Partial<Query>,
  { trace: extent, only }: ReplayOptions,
  outside: OutsideWrites | undefined,
): { trace: Trace; record: (step: Step, ending: Ending) => void } {
  const { program } = simulator
  const columns = [...columnsOf(program), ...aliasColumnsOf(program)].filter(
    ({ name }) => only?.names.has(name) ?? true,
  )
  const codec = new StepCodec(program)
  const total = cyclesOf(witness)
  const mayShorten = extent !== 'full' && !only
  const hasNews = mayShorten && total > MAX_FULL_TRACE ? watchMovement(simulator.memory.values) : undefined
  const isTooLarge = mayShorten && columns.length * Math.min(total, MAX_FULL_TRACE) > MOST_VALUES
  const fullRow = rowsOf(columns, simulator)
  const usualRow = isTooLarge
    ? rowsOf(
        columns.filter((column) => !isBulky(column)),
        simulator,
      )
    : fullRow
  const trace: Trace = []
  let previous: Step | undefined
  let looping = false

  const record = (step: Step, ending: Ending): void => {
    if (only && !only.cycles.has(simulator.cycle) && ending.kind === 'completed') return
    const writes = outside?.after(step, simulator) ?? []
    const startsLoop = !looping && inLoop !== undefined && simulator.get(inLoop) === true
    const isLast = simulator.cycle === total || ending.kind !== 'completed'
    const isQuiet = hasNews && (trace.length >= MAX_FULL_TRACE || !hasNews())
    const isRepeat = isQuiet && previous && sameStep(previous, step)
    previous = step
    if (isRepeat && !isLast && !startsLoop) return

    const row = (isLast || trace.length === 0 ? fullRow : usualRow)()
    codec.write(row, step, trace.length === 0 ? witness.initial : undefined)
    const data = program.actions[step.action ?? 0].values?.map((each) => String(simulator.evaluate(each)))
    if (data) row.$action = row.$action!.replace(/\*/g, () => data.shift()!)
    if (writes.length > 0) row.$writes = writes
    if (ending.kind === 'stopped') row.$stop = ending.fault
    if (startsLoop) row.$loop = looping = true
    trace.push(row)
  }
  return { trace, record }
}

/** Runs a witness on the simulator, up to the first step that does not reach its EoC. */
export function replay(subject: Query | Program, witness: Witness, options: ReplayOptions = {}): Replay {
  const query: Partial<Query> & { program: Program } = 'program' in subject ? subject : { program: subject }
  const outside = options.trace === false || options.only ? undefined : new OutsideWrites(query.program)
  const simulator = new Simulator(query.program, {
    initial: witness.initial,
    observe: options.observe,
    onDrawn: outside?.onDrawn,
  })
  const recording = options.trace === false ? undefined : recorder(simulator, witness, query, options, outside)
  let ending: Ending = { kind: 'completed' }
  for (const step of witness.steps) {
    for (let left = step.repeat ?? 1; left > 0 && ending.kind === 'completed'; left--) {
      ending = simulator.step(step)
      if (ending.kind !== 'blocked') recording?.record(step, ending)
    }
  }
  const stopViolates = ending.kind === 'stopped' && query.stopViolates && simulator.evaluate(query.stopViolates)
  return {
    end: stopViolates ? 'violation' : ending.kind,
    ending,
    cycles: simulator.cycle,
    trace: recording?.trace ?? [],
  }
}
