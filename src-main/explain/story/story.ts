/** Tells a counterexample as a story: the shortest run that it leads to, and only the variables that bear on that. */
import { formatSpan } from '../../diagnostics/diagnostic.ts'
import { aliasColumnsOf, columnsOf, type Column } from '../../program/columns.ts'
import { coneOfQuery } from '../../program/influence.ts'
import { inPlcNotation, notationsOf } from '../../program/notations.ts'
import type { Program } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import type { Ending } from '../../program/simulator.ts'
import { STORY_SECONDS, type Moment, type Signal, type Story, type StoryEvent } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import type { Trace, TraceValue } from '../../program/trace.ts'
import { isInternal } from '../../program/variables.ts'
import { readProperty } from '../../properties/compile.ts'
import { prepareTask, programOf } from '../../properties/prepare.ts'
import { mayBear, namedColumns } from './bearing.ts'
import { castOf } from './cast.ts'
import { isDriven, isSampled, record } from './recording.ts'
import { hasStories, shortestRun, type ShortestRun } from './shortest-run.ts'

export interface StoryRequest {
  task: Task
  /** Any tool's counterexample. */
  trace: Trace
  /** For each of the two searches: for the shortest run, and for the variables that bear on it. */
  seconds?: number
}

/** More events of one variable than this are told as one. The steps of a counter say less than those of a state. */
const MOST_TOLD_SINGLY = { number: 4, other: 8 }
const MOST_MOMENTS = 12

function endingOf({ inverted }: Query, ending: Ending, form: string): string {
  const span = 'statement' in ending ? ending.statement?.span : undefined
  const place = span && form !== 'assert' && !span.file.startsWith('<') ? ` at ${formatSpan(span)}` : ''
  if (ending.kind === 'stopped') return `The PLC stops (${ending.fault.replaceAll('-', ' ')})${place}`
  if (inverted) return 'The state is reached'
  if (form === 'whenever') return 'The response has not come, and its time is up,'
  return form === 'no runtime errors' ? `A run-time error occurs${place}` : `The requirement fails${place}`
}

function gathered(events: StoryEvent[]): StoryEvent[] {
  const groups = new Map<string, StoryEvent[]>()
  for (const event of events) {
    const key = `${event.kind} ${event.name}`
    if (!groups.get(key)?.push(event)) groups.set(key, [event])
  }
  return [...groups.values()]
    .flatMap((own) => {
      const { cycle: until, value } = own.at(-1)!
      return own.length > MOST_TOLD_SINGLY[typeof value === 'number' ? 'number' : 'other']
        ? { ...own[0], value, repeats: { count: own.length, until } }
        : own
    })
    .sort((a, b) => a.cycle - b.cycle)
}

function momentsOf(events: StoryEvent[], last: number): number[] {
  if (last <= MOST_MOMENTS / 2) return Array.from({ length: last }, (_, at) => at + 1)
  const cycles = events.flatMap(({ cycle, repeats }) => (repeats ? [cycle, cycle + 1, repeats.until] : cycle))
  const all = [...new Set([1, ...cycles, last - 1, last])].filter((each) => each <= last).sort((a, b) => a - b)
  return all.length > MOST_MOMENTS ? all.toSpliced(MOST_MOMENTS / 2, all.length - MOST_MOMENTS) : all
}

function notationIn(program: Program): (name: string, value: TraceValue) => TraceValue {
  const notations = notationsOf(program)
  return (name, value) => inPlcNotation([{ $cycle: 1, [name]: value }], notations)[0][name] as TraceValue
}

export function storyOf(run: ShortestRun, program: Program, property: string, seconds: number): Story {
  const { query } = run.player
  const { ending } = run
  const bearing = mayBear(run)
  const named = namedColumns(program, property, 'statement' in ending ? ending.statement : undefined)
  const columns = [...columnsOf(query.program), ...aliasColumnsOf(program), ...named].filter(
    ({ variable }) => bearing.has(variable) && !isInternal(variable),
  )
  const recording = record(run, [...new Map(columns.map((each) => [each.name, each])).values()])
  const deadline = performance.now() + seconds * 1000
  const cast = castOf(run, recording, named, () => performance.now() < deadline)

  const { acts, times, cycles, loopsFrom } = recording
  const { elapsed } = query.program
  const isTimed = elapsed !== undefined && coneOfQuery(query, false).variables.has(elapsed)
  const momentAt = (cycle: number): Moment => ({ cycle, ...(isTimed && { milliseconds: times[cycle] }) })
  const shown = notationIn(program)
  const kindOf = (column: Column): StoryEvent['kind'] =>
    isDriven(column, program) ? 'plant' : isSampled(column) ? 'input' : 'effect'
  const actsAt = new Set(acts.map(({ cycle, name, value }) => `${cycle} ${name} ${value}`))
  const changes = [...cast.keys()].flatMap(({ column, changes }) =>
    changes
      .filter(({ cycle, value }) => !actsAt.has(`${cycle} ${column.name} ${value}`))
      .map((change): StoryEvent => ({ kind: kindOf(column), name: column.name, ...change })),
  )
  const events = gathered([...changes, ...acts]).map((event) => ({
    ...event,
    ...momentAt(event.cycle),
    value: shown(event.name, event.value),
  }))
  const moments = momentsOf(events, cycles)
  const signals = [...cast].map(([timeline, role]): Signal => {
    const { name } = timeline.column
    const movesBefore = (at: number): boolean =>
      at > 0 && timeline.changes.some(({ cycle }) => moments[at - 1] < cycle && cycle < moments[at])
    const isNamed = named.some((each) => each.name === name)
    // A command that the code takes back in the same cycle would never be seen. A requirement reads what is left.
    const actedAt = (cycle: number): TraceValue | undefined =>
      isNamed ? undefined : acts.findLast((act) => act.name === name && act.cycle === cycle)?.value
    return {
      name,
      role,
      isNamed,
      start: shown(name, timeline.start),
      values: moments.map((cycle) => shown(name, actedAt(cycle) ?? timeline.at(cycle))),
      restless: [...moments.keys()].filter(movesBefore),
    }
  })
  return {
    moments: moments.map(momentAt),
    signals,
    events,
    ending: endingOf(query, ending, readProperty(program, property).formula.form),
    loopsFrom,
    isMinimal: run.isMinimal,
    dependsOn: run.dependsOn,
  }
}

/** Null for a unit test, and for a model that is no PLC program. */
export async function tellStory({ task, trace, seconds = STORY_SECONDS }: StoryRequest): Promise<Story | null> {
  const query = await prepareTask(task)
  if (!hasStories(query)) return null
  return storyOf(shortestRun(query, trace, seconds), await programOf(task), task.property, seconds)
}
