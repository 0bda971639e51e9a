/** The words for a project's results, which the dossier and the window share. It needs nothing of Node. */
import type { Span } from '../../diagnostics/diagnostic.ts'
import { count } from '../../io/text-table.ts'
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
    const { length } = marks.filter((each) => each.word === word)
    return length > 0 ? { word, length, predicate: length === 1 ? one : many } : []
  })
  const tone = marks.find(({ word }) => word === parts[0]?.word)?.tone ?? 'muted'
  if (parts.length === 1)
    return {
      text: `${total === 1 ? 'The one requirement' : total === 2 ? 'Both requirements' : `All ${total} requirements`} ${parts[0].predicate}.`,
      tone,
    }
  return {
    text: `Of ${total} requirements, ${inWords(parts.map(({ length, predicate }) => `${length} ${predicate}`))}.`,
    tone,
  }
}

export function evidenceText({ evidence, verdict, tool, method, reason, bound, cycles }: RequirementResult): string {
  const finder = `${tool === 'builtin' ? 'the built-in verifier' : tool}${method ? ` (${method})` : ''}`
  if (evidence === 'proved') return `A proof from ${finder}, whose invariant a second solver, Z3, has re-checked.`
  if (evidence === 'replayed')
    return `A run of ${count(cycles ?? 0, 'cycle')} from ${finder}, which the simulator has replayed.`
  if (evidence === 'claimed') return `The word of ${finder}. No second solver has re-checked it.`
  const searched = bound ? ` No run of up to ${count(bound, 'cycle')} decides it.` : ''
  const why = reason ? `: ${reason.replace(/\.$/, '')}` : ''
  return `None, so it may or may not hold. The verdict of ${finder} is "${verdict}"${why}.${searched}`
}

/** As an engineer would look for it. */
export function placeText({ file, line, element }: Span): string {
  return element
    ? `${element.pou}, ${element.unit ?? 'network'} ${element.network}`
    : `${file.split(/[\\/]/).at(-1)}, line ${line}`
}
