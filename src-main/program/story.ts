/** A counterexample for people: what had to happen, and what came of it. It needs nothing of Node, so the window imports it too. */
import type { TraceValue } from './trace.ts'

export interface Moment {
  cycle: number
  /** Since the first cycle. Absent where no clock bears on the property. */
  milliseconds?: number
}

export interface StoryEvent extends Moment {
  /** `effect` is the program's doing, and all else the environment's. */
  kind: 'input' | 'plant' | 'write' | 'stand-in' | 'restart' | 'effect'
  name: string
  value: TraceValue
  /** Of a write inside the cycle, which is 0 at its end. */
  line?: number
  standIn?: string
  /** Set if it stands for many of its kind. `value` is then the last. */
  repeats?: { count: number; until: number }
}

export interface Signal {
  name: string
  /** A `cause` had to change, a `steady` input had to stay, and an `inner` variable passed the causes on. */
  role: 'cause' | 'steady' | 'inner' | 'named'
  /** Whether the property names it. */
  isNamed: boolean
  /** Before the first cycle. */
  start?: TraceValue
  /** One for each of the story's moments. */
  values: TraceValue[]
  /** The moments before which it changed, in cycles that are left out. */
  restless: number[]
}

export interface Story {
  /** The cycles worth showing, with the first and the last. */
  moments: Moment[]
  signals: Signal[]
  /** In the order of their cycles. */
  events: StoryEvent[]
  /** What is so in the last cycle, as the start of a sentence. */
  ending: string
  /** Liveness: the cycles from this one on repeat for ever. */
  loopsFrom?: number
  /** False if the time ran out first, so that some causes may not be needed. */
  isMinimal: boolean
  /** As in `Assumed`, for this run. */
  dependsOn: string[]
}

export function valueText(value: TraceValue): string {
  return typeof value === 'boolean' ? String(value).toUpperCase() : value === '' ? "''" : String(value)
}

const UNITS = [
  [3_600_000, 'h'],
  [60_000, 'min'],
] as const

export function durationText(milliseconds: number): string {
  if (milliseconds < 1000) return `${milliseconds} ms`
  const [size, unit] = UNITS.find(([size]) => milliseconds >= 2 * size) ?? []
  if (!size) return `${milliseconds / 1000} s`
  const rest = milliseconds % size
  return `${(milliseconds - rest) / size} ${unit}${rest > 0 ? ` ${durationText(rest)}` : ''}`
}

export function momentText({ cycle, milliseconds }: Moment): string {
  return `cycle ${cycle}${milliseconds ? ` (${durationText(milliseconds)})` : ''}`
}

export function inWords(items: string[], conjunction = 'and'): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}` : items.join('')
}

/** A stand-in for a statement is named by its place. */
export const withoutFolders = (text: string): string => text.replace(/(?<=the code at ).*[\\/]/, '')

/** What follows the names, for one of them and for several. */
function predicateOf({ kind, value, line, standIn, repeats }: StoryEvent): [string, string] {
  const shown = valueText(value)
  const often = repeats && `${repeats.count} times up to cycle ${repeats.until}, the last time to ${shown}`
  if (kind === 'input' || kind === 'effect' || kind === 'plant') {
    const [verb, rest] = often ? ['change', often] : ['become', shown]
    const by = kind === 'plant' ? ' (plant model)' : ''
    return [`${verb}s ${rest}${by}`, `${verb} ${rest}${by}`]
  }
  const when = line === undefined ? '' : line === 0 ? ' at the end of the cycle' : ` before line ${line}`
  const by = `${kind === 'write' ? 'from outside' : standIn ? `by the stand-in for ${withoutFolders(standIn)}` : 'by a free choice'}${when}`
  const rest = often ? `set ${by} ${often}` : `set to ${shown} ${by}`
  return [`is ${rest}`, `are ${rest}`]
}

/** Events of one cycle, with those that read alike in one clause. */
function sentenceOf(events: StoryEvent[]): string {
  const clauses = new Map<string, { names: string[]; plural: string }>()
  for (const event of events.filter(({ kind }) => kind !== 'restart')) {
    const [singular, plural] = predicateOf(event)
    if (!clauses.get(singular)?.names.push(event.name)) clauses.set(singular, { names: [event.name], plural })
  }
  const restart = events.find(({ kind }) => kind === 'restart')
  const again = restart?.repeats ? `, ${restart.repeats.count} times up to cycle ${restart.repeats.until}` : ''
  return [
    ...(restart ? [`the PLC restarts warm${again}`] : []),
    ...[...clauses].map(([singular, { names, plural }]) => `${inWords(names)} ${names.length > 1 ? plural : singular}`),
  ].join('; ')
}

export interface StoryLine {
  when: string
  what: string
}

function linesOf(events: StoryEvent[]): StoryLine[] {
  return [...new Set(events.map(({ cycle }) => cycle))].map((cycle) => {
    const own = events.filter((event) => event.cycle === cycle)
    return { when: momentText(own[0]), what: sentenceOf(own) }
  })
}

export interface StoryText {
  /** The causes come first. */
  parts: { title: string; lines: StoryLine[] }[]
  ending: string
}

export function storyText({ events, signals, moments, ending, loopsFrom, isMinimal }: Story): StoryText {
  const steady = signals.filter(({ role }) => role === 'steady')
  const staying = [...new Set(steady.map(({ values }) => values[0]))].map((value) => {
    const names = steady.filter(({ values }) => values[0] === value).map(({ name }) => name)
    return `${inWords(names)} ${names.length > 1 ? 'stay' : 'stays'} ${valueText(value)}`
  })
  const changes = linesOf(events.filter(({ kind }) => kind !== 'effect'))
  const causes = [
    ...(changes.length > 0 ? changes : [{ when: 'from the start', what: 'no input has to change' }]),
    ...(staying.length > 0 ? [{ when: 'throughout', what: staying.join('; ') }] : []),
  ]
  const state = signals
    .filter(({ isNamed }) => isNamed)
    .map(({ name, values }) => `${name} is ${valueText(values.at(-1)!)}`)
  const loop = loopsFrom === undefined ? '' : ` The cycles from ${loopsFrom} on repeat for ever.`
  return {
    parts: [
      { title: isMinimal ? 'What has to happen' : 'What happens, of which not all may be needed', lines: causes },
      { title: 'What the program does', lines: linesOf(events.filter(({ kind }) => kind === 'effect')) },
    ].filter(({ lines }) => lines.length > 0),
    ending: `${ending} in ${momentText(moments.at(-1)!)}${state.length > 0 ? `: ${inWords(state)}` : ''}.${loop}`,
  }
}

/** The most that each of the searches for a story takes. */
export const STORY_SECONDS = 5
