/** Tells a counterexample as a story: the shortest run that it leads to, and only the variables that bear on that. */
import { formatSpan } from '../../diagnostics/diagnostic.ts'
import { aliasColumnsOf, columnsOf, type Column } from '../../program/columns.ts'
import { coneOfQuery } from '../../program/influence.ts'
import { inPlcNotation, notationsOf } from '../../program/notations.ts'
import type { Program } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import type { Ending } from '../../program/simulator.ts'
import type { Moment, Signal, Story, StoryEvent } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import type { Trace, TraceValue } from '../../program/trace.ts'
import { isInternal } from '../../program/variables.ts'
import { readProperty } from '../../properties/compile.ts'
import { prepareTask, programOf } from '../../properties/prepare.ts'
import { innerVariables, namedColumns, steadyInputs } from './bearing.ts'
import { isDriven, isSampled, record, type Recording, type Timeline } from './recording.ts'
import { hasStories, shortestRun, type ShortestRun } from './shortest-run.ts'

export interface StoryRequest {
  task: Task
  /** Any tool's counterexample. */
  trace: Trace
  /** For each of the two searches: for the shortest run, and for the variables that bear on it. */
  seconds?: number
}

export const STORY_SECONDS = 5
/** More events of one variable than this are told as one. The steps of a counter say less than those of a state. */
const MOST_TOLD_SINGLY = { number: 4, other: 8 }
const MOST_ELEMENTS = 4
const MOST_MOMENTS = 12
/** Of a standard block, only the results mean something to its user. */
const BLOCK_RESULT = /\.(Q[1UD]?|CV)$/i

function endingOf({ inverted }: Query, ending: Ending, form: string): string {
  const span = 'statement' in ending ? ending.statement?.span : undefined
  const place = span && form !== 'assert' && !span.file.startsWith('<') ? ` at ${formatSpan(span)}` : ''
  if (ending.kind === 'stopped') return `The PLC stops (${ending.fault.replaceAll('-', ' ')})${place}`
  if (inverted) return 'The state is reached'
  if (form === 'whenever') return 'The response has not come, and its time is up,'
  return form === 'no runtime errors' ? `A run-time error occurs${place}` : `The requirement fails${place}`
}

/** A word is told by the names of its bits, where all that change have one. */
function byAliases(word: Timeline, timelines: Timeline[]): Timeline[] {
  const aliases = timelines.filter(
    ({ column, changes }) => column.original?.name === word.column.name && changes.length > 0,
  )
  const whole = aliases.find(({ column }) => column.bit === undefined)
  if (whole || aliases.length === 0) return [whole ?? word]
  const bits = new Map(aliases.map((each) => [1n << BigInt(each.column.bit!), each]))
  const known = [...bits.keys()].reduce((all, mask) => all | mask)
  const moved = word.changes.reduce((all, { value }) => all | (BigInt(value) ^ BigInt(word.start)), 0n)
  return (moved & ~known) === 0n ? [...bits.values()] : [word]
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

/** The timelines to show, each with its role, the causes first. */
function castOf(
  run: ShortestRun,
  { timelines, acts }: Recording,
  named: Column[],
  hasTime: () => boolean,
): Map<Timeline, Signal['role']> {
  const own = timelines.filter(({ column }) => !column.original && column.bit === undefined)
  const isNamed = ({ column }: Timeline): boolean => named.some(({ name }) => name === column.name)
  const { elements, query } = run.player
  const isChosen = (column: Column): boolean => isSampled(column) && !isDriven(column, query.program)
  const set = new Set(run.script.flatMap(({ sets }) => [...sets.keys()].map((name) => elements.get(name)!.variable)))
  const acted = new Set(acts.map(({ name }) => name))
  const firstAct = ({ column, changes }: Timeline): number =>
    acts.find(({ name }) => name === column.name)?.cycle ?? changes[0].cycle
  const causes = own
    .filter(
      ({ column, changes }) =>
        acted.has(column.name) || (changes.length > 0 && isSampled(column) && set.has(column.variable)),
    )
    .flatMap((each) => (acted.has(each.column.name) || isNamed(each) ? each : byAliases(each, timelines)))
  const namedInputs = timelines.filter((each) => isNamed(each) && isChosen(each.column))
  const moving = new Set([...causes, ...namedInputs.filter(({ changes }) => changes.length > 0)])

  const idle = own.filter(
    (each) =>
      each.column.variable.storage === 'input' &&
      typeof each.start === 'boolean' &&
      each.changes.length === 0 &&
      !moving.has(each) &&
      !isNamed(each),
  )
  const changing = own
    .filter((each) => each.changes.length > 0 && !isChosen(each.column) && !moving.has(each) && !isNamed(each))
    .filter(({ column }) => !column.variable.generated || BLOCK_RESULT.test(column.name))
    .sort((a, b) => b.changes.at(-1)!.cycle - a.changes.at(-1)!.cycle)
  const inner = innerVariables(run, [...new Set(changing.map(({ column }) => column.variable))], hasTime)
  const steady = steadyInputs(
    run,
    idle.filter(({ column }) => isChosen(column)).map(({ column }) => column),
    hasTime,
  )

  const cast = new Map<Timeline, Signal['role']>()
  const add = (role: Signal['role'], some: Timeline[]): void =>
    some.forEach((each) => cast.has(each) || cast.set(each, role))
  add(
    'cause',
    [...moving].sort((a, b) => firstAct(a) - firstAct(b)),
  )
  add('steady', [...namedInputs, ...idle.filter(({ column }) => steady.includes(column))])
  const elementsOf = (variable: unknown): Timeline[] =>
    changing.filter(({ column }) => column.variable === variable).slice(0, MOST_ELEMENTS)
  const passing = inner.flatMap(elementsOf).flatMap((each) => byAliases(each, timelines))
  add(
    'inner',
    passing.filter((each) => !isNamed(each)).sort((a, b) => a.changes[0].cycle - b.changes[0].cycle),
  )
  add('named', timelines.filter(isNamed))
  return cast
}

function notationIn(program: Program): (name: string, value: TraceValue) => TraceValue {
  const notations = notationsOf(program)
  return (name, value) => inPlcNotation([{ $cycle: 1, [name]: value }], notations)[0][name] as TraceValue
}

export function storyOf(run: ShortestRun, program: Program, property: string, seconds: number): Story {
  const { query } = run.player
  const { ending } = run.player.play(run.script)
  const inSlice = new Set(query.program.variables)
  const named = namedColumns(program, property, 'statement' in ending ? ending.statement : undefined)
  const columns = [...columnsOf(query.program), ...aliasColumnsOf(program), ...named].filter(
    ({ variable }) => inSlice.has(variable) && !isInternal(variable),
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
    return {
      name,
      role,
      isNamed: named.some((each) => each.name === name),
      start: shown(name, timeline.start),
      values: moments.map((cycle) => shown(name, timeline.at(cycle))),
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
