/** The words for a project's results, which the dossier and the window share. It needs nothing of Node. */
import type { Span } from '../../diagnostics/diagnostic.ts'
import { inWords } from '../../program/story.ts'
import { isVacuous, type RequirementResult } from '../../project/report.ts'
import type { Tone } from './figure.ts'

export interface Mark {
  /** So that it can be told without colour. */
  sign: string
  word: string
  tone: Tone
}

type Judged = Pick<RequirementResult, 'status' | 'warnings'>

/** Only a requirement that is passed, and says something, is green. */
export function markOf(result: Judged | undefined): Mark {
  if (result && isVacuous(result)) return { sign: '○', word: 'vacuous', tone: 'warning' }
  switch (result?.status) {
    case 'passed':
      return { sign: '✓', word: 'passed', tone: 'good' }
    case 'violated':
      return { sign: '✗', word: 'violated', tone: 'bad' }
    case 'accepted':
      return { sign: '!', word: 'accepted', tone: 'warning' }
    case 'inconclusive':
      return { sign: '?', word: 'inconclusive', tone: 'warning' }
    case undefined:
      return { sign: '–', word: 'not checked', tone: 'muted' }
  }
}

const PREDICATES: Record<string, [string, string]> = {
  violated: ['is violated', 'are violated'],
  inconclusive: ['is inconclusive', 'are inconclusive'],
  accepted: ['has an accepted violation', 'have an accepted violation'],
  vacuous: ['holds only vacuously', 'hold only vacuously'],
  passed: ['has passed', 'have passed'],
}

/** One sentence on all the results, the worst first. */
export function headlineOf(results: Judged[]): { text: string; tone: Tone } {
  const marks = results.map(markOf)
  const total = marks.length
  const parts = Object.entries(PREDICATES).flatMap(([word, [one, many]]) => {
    const count = marks.filter((each) => each.word === word).length
    return count > 0 ? { word, count, predicate: count === 1 ? one : many } : []
  })
  const tone = marks.find(({ word }) => word === parts[0]?.word)?.tone ?? 'muted'
  if (parts.length === 1)
    return { text: `${total === 1 ? 'The one requirement' : `All ${total} requirements`} ${parts[0].predicate}.`, tone }
  return {
    text: `Of ${total} requirements, ${inWords(parts.map(({ count, predicate }) => `${count} ${predicate}`))}.`,
    tone,
  }
}

/** As an engineer would look for it. */
export function placeText({ file, line, element }: Span): string {
  return element
    ? `${element.pou}, ${element.unit ?? 'network'} ${element.network}`
    : `${file.split(/[\\/]/).at(-1)}, line ${line}`
}
