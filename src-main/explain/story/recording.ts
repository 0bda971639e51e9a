/** Plays a script once, and keeps each change of each variable and each act of the environment. */
import { TRUE } from '../../program/build.ts'
import { showColumn, type Column } from '../../program/columns.ts'
import { OutsideWrites } from '../../program/outside-writes.ts'
import { isEnvironments, type Choose, type Program, type Statement } from '../../program/program.ts'
import type { StoryEvent } from '../../program/story.ts'
import type { TraceValue } from '../../program/trace.ts'
import type { Value } from '../../program/types.ts'
import { showValue } from '../../program/values.ts'
import { elementName, isInternal } from '../../program/variables.ts'
import { Player, type Played } from './script.ts'
import type { ShortestRun } from './shortest-run.ts'

export class Timeline {
  readonly changes: { cycle: number; value: TraceValue }[] = []

  constructor(
    readonly column: Column,
    readonly start: TraceValue,
  ) {}

  record(cycle: number, value: TraceValue): void {
    if (value !== (this.changes.at(-1)?.value ?? this.start)) this.changes.push({ cycle, value })
  }

  at(cycle: number): TraceValue {
    return this.changes.findLast((each) => each.cycle <= cycle)?.value ?? this.start
  }
}

export interface Recording extends Played {
  timelines: Timeline[]
  /** Writes, restarts and draws. */
  acts: StoryEvent[]
  /** By the cycle, from 1: the milliseconds since the first. */
  times: number[]
  loopsFrom?: number
}

/** An input is recorded as it was sampled, which is how a property reads it. */
export const isSampled = ({ variable }: Column): boolean => variable.storage === 'input' && !variable.outside

/** Whether a plant model drives it, or a bit of it. */
export function isDriven({ name, original }: Column, { model }: Program): boolean {
  const own = original?.name ?? name
  return model?.plant?.drives.some((each) => each === own || each.replace(/\.\d+$/, '') === own) ?? false
}

export function record({ player: { query, initial }, script }: ShortestRun, columns: Column[]): Recording {
  const { program, inLoop } = query
  const outside = new OutsideWrites(program)
  const needed = new Set(script.flatMap(({ choices }) => [...choices.keys()]))
  const acts: StoryEvent[] = []
  let draws: Omit<StoryEvent, 'cycle'>[] = []
  const onDrawn = (statement: Choose): void => {
    outside.onDrawn(statement, simulator)
    const { site, standIn, target } = statement
    if (!needed.has(site) || isEnvironments(statement)) return
    const at = target.offset ? Number(simulator.evaluate(target.offset)) : 0
    const name = isInternal(target.variable) ? 'a result' : elementName(target.variable, at)
    draws.push({ kind: 'stand-in', name, standIn, value: showValue(target.type, simulator.get(target.variable, at)) })
  }
  // A plant model and overlapping addresses have had their say on the inputs by then.
  const sampling: Statement = { kind: 'assume', condition: TRUE }
  const marked = { ...program, startOfCycle: [...program.startOfCycle, sampling] }
  const observerOf = (statement: Statement): (() => void) | undefined =>
    statement === sampling ? () => keep(atStart) : undefined
  const player = new Player({ ...query, program: marked }, initial, { onDrawn, observerOf })
  const { simulator } = player
  const timelines = columns.map((column) => {
    const start = (at: number): Value => simulator.get(column.variable, at)
    return new Timeline(column, showColumn(column, start))
  })
  const times = [0]
  let loopsFrom: number | undefined
  const atStart = timelines.filter(({ column }) => isSampled(column))
  const atEnd = timelines.filter(({ column }) => !isSampled(column))
  const keep = (some: Timeline[]): void => {
    for (const each of some)
      each.record(
        simulator.cycle,
        showColumn(each.column, (at) => simulator.get(each.column.variable, at)),
      )
  }
  const played = player.play(script, (step, cycle) => {
    const { inputs } = step
    times.push(cycle === 1 ? 0 : times[cycle - 1] + Number(inputs.get(program.elapsed?.name ?? '') ?? 0))
    if (cycle > 1 && inputs.get(program.restart?.name ?? ''))
      acts.push({ kind: 'restart', cycle, name: '', value: true })
    for (const write of outside.after(step, simulator)) acts.push({ kind: 'write', cycle, ...write })
    // Of the draws in a loop, the last one stays.
    for (const draw of new Map(draws.map((each) => [`${each.name} ${each.standIn}`, each])).values())
      acts.push({ ...draw, cycle })
    draws = []
    if (inLoop && program.variables.includes(inLoop) && simulator.get(inLoop)) loopsFrom ??= cycle
    keep(atEnd)
  })
  return { ...played, timelines, acts, times, loopsFrom }
}
