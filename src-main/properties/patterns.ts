/** Sentences with blanks, from which a requirement is built in the program's own names. */
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import { readDuration } from '../language/iec/syntax/literals.ts'
import { FormulaText } from './formula.ts'
import { parseAssumption } from './parse.ts'
import { asOperand } from './spelling.ts'
import { blankInWords, formulaInWords } from './words.ts'

/** A `condition` is a BOOL or any Boolean expression, a `value` any other, and a `delay` a time or a number of cycles. */
export type BlankKind = 'condition' | 'value' | 'delay'

export interface Pattern {
  id: string
  /** With `{name}` for each blank. */
  sentence: string
  formula: string
  blanks: { name: string; kind: BlankKind }[]
}

const KINDS: Record<string, BlankKind | undefined> = { delay: 'delay', value: 'value', low: 'value', high: 'value' }

const BLANK = /\{(\w+)\}/g

function pattern(id: string, sentence: string, formula: string): Pattern {
  const names = new Set([...sentence.matchAll(BLANK)].map(([, name]) => name))
  return { id, sentence, formula, blanks: [...names].map((name) => ({ name, kind: KINDS[name] ?? 'condition' })) }
}

export const PATTERNS: Pattern[] = [
  pattern('interlock', 'While {cause}, {effect}.', 'always {cause} -> {effect}'),
  pattern('exclusion', 'It never happens that {first} while {second}.', 'never {first} AND {second}'),
  pattern('permissive', '{effect} only while {permit}.', 'always {effect} -> {permit}'),
  pattern(
    'start',
    'It becomes so that {effect} only while {permit}.',
    'always {effect} AND NOT prev({effect}) -> {permit}',
  ),
  pattern('response', 'Whenever {cause}, {effect} within {delay}.', 'whenever {cause} then {effect} within {delay}'),
  pattern('delayed', 'Whenever {cause} for {delay} or longer, {effect}.', 'whenever {cause} for {delay} then {effect}'),
  pattern('latch', 'Once {state}, that stays so until {reset}.', 'always prev({state}) AND NOT {reset} -> {state}'),
  pattern('pulse', 'It never lasts for two cycles that {state}.', 'never {state} AND prev({state})'),
  pattern('range', '{value} stays between {low} and {high}.', 'always {value} >= {low} AND {value} <= {high}'),
  pattern('eventually', 'Whenever {cause}, sooner or later {effect}.', 'ltl G({cause} -> F {effect})'),
  pattern('possible', 'It can happen that {state}.', 'reachable {state}'),
  pattern('always', 'In every cycle, {state}.', 'always {state}'),
  pattern('errors', 'No run-time error can occur.', 'no runtime errors'),
]

/** The limit of `whenever`, from such as `2s`, `1,5 min`, `T#1m30s` or `3 cycles`. A bare number has no unit. */
export function delayOf(written: string): string | undefined {
  const text = written
    .replace(/\s/g, '')
    .replace(/^t(?:ime)?#/i, '')
    .replace(',', '.')
  const cycles = /^(\d{1,9})(?:cycles?|scans?)$/i.exec(text)?.[1]
  if (cycles) return `${cycles} ${Number(cycles) === 1 ? 'cycle' : 'cycles'}`
  const time = text.replace(/min$/i, 'm').replace(/sec$/i, 's')
  return /^\d.*[a-z]$/i.test(time) && readDuration(time) !== undefined ? `T#${time}` : undefined
}

function filled(name: string, kind: BlankKind, text = ''): { formula: string; words: string } {
  const fault = (message: string): InputError => badInput('PROJ009', `The ${name} ${message}`)
  if (text.trim() === '') throw fault('is empty')
  if (kind === 'delay') {
    const delay = delayOf(text)
    if (!delay) throw fault('must be a time such as 2s, or a number of cycles such as "3 cycles"')
    return { formula: delay, words: delay.startsWith('T#') ? blankInWords(delay, kind) : delay }
  }
  try {
    parseAssumption(new FormulaText(text))
  } catch (error) {
    throw error instanceof InputError ? fault(`is no expression: ${error.diagnostics[0].message}`) : error
  }
  return { formula: asOperand(text), words: blankInWords(text.trim(), kind) }
}

/** `sentence` is the pattern's. `reading` is the formula's own, by which its author can check it. */
export function buildRequirement(
  id: string,
  values: Record<string, string>,
): Record<'formula' | 'sentence' | 'reading', string> {
  const found = PATTERNS.find((each) => each.id === id)
  if (!found)
    throw badInput('PROJ009', `There is no pattern "${id}"`, {
      help: `There are: ${PATTERNS.map((each) => each.id).join(', ')}`,
    })
  const blanks = new Map(found.blanks.map(({ name, kind }) => [name, filled(name, kind, values[name])]))
  const formula = found.formula.replace(BLANK, (_, name) => blanks.get(name)!.formula)
  const sentence = found.sentence.replace(BLANK, (_, name) => blanks.get(name)!.words)
  return { formula, sentence, reading: formulaInWords(formula) }
}
