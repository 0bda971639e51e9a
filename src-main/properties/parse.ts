/** The forms of a property. The expressions inside them are read by the parser of ST. */
import { isBlocking, unsupported } from '../diagnostics/diagnostic.ts'
import { wholeFile } from '../io/fragment.ts'
import { parseAll } from '../language/iec/syntax/parse.ts'
import { expression } from '../language/iec/syntax/parser/expressions.ts'
import type { Parser } from '../language/iec/syntax/parser/parser.ts'
import type { Expression } from '../language/iec/syntax/tree.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { FAULT_KINDS, VARIABLE_CHECKS, type Formula, type FormulaText } from './formula.ts'

const FORMS =
  'always e, never e, reachable e, whenever a then b within N, whenever a for N then b, no runtime errors, ltl …, ctl …, deadlock free'

/** The words of a form are not reserved, and may have any letter case. */
function acceptWord(parser: Parser, word: string): boolean {
  const isThere = parser.token.kind === 'word' && parser.token.text.toLowerCase() === word
  if (isThere) parser.advance()
  return isThere
}

function parseWhole<T>(source: FormulaText, rule: (parser: Parser) => T): T {
  const [read, diagnostics] = parseAll(wholeFile(source), { requirement: true, foreignNames: true }, rule)
  if (diagnostics.some(isBlocking)) throw source.quoting({ diagnostics: diagnostics.filter(isBlocking) })
  return read!
}

/** The forms whose argument is a name or a place, not an expression. */
function parseWordForm(text: string): Formula | undefined {
  const errors = /^no +run-?time +errors(?: +at +(.+):(\d+))?$/i.exec(text)
  if (errors)
    return { form: 'no runtime errors', place: errors[1] ? { file: errors[1], line: Number(errors[2]) } : undefined }
  const faults = Object.entries(FAULT_KINDS).find(
    ([words]) => text.toLowerCase().replace(/ +/g, ' ') === `no ${words}`,
  )?.[1]
  if (faults) return { form: 'no runtime errors', faults }
  if (asTestFormula(text)) return { form: 'test' }
  if (/^deadlock[ -]*free$/i.test(text)) return { form: 'deadlock free' }
  const [, words, rest] = new RegExp(`^(assert|${VARIABLE_CHECKS.join('|')}) +(.+)$`, 'i').exec(text) ?? []
  if (!words) return undefined
  const check = VARIABLE_CHECKS.find((each) => each === words.toLowerCase())
  return check ? { form: 'variable', check, name: rest } : { form: 'assert', id: rest }
}

export function parseFormula(source: FormulaText): Formula {
  const wordForm = parseWordForm(source.text.replace(/\s/g, ' ').trim())
  if (wordForm) return wordForm
  if (/^\s*no\s+overflow\s*$/i.test(source.text)) {
    const help = 'State the bound itself, as in: always a + b <= 32767'
    throw source.quoting(
      unsupported('PR018', 'Overflow wraps, and is not a run-time error', { span: source.span, help }),
    )
  }
  return parseWhole(source, (parser): Formula => {
    const after = (word: string): Expression => (acceptWord(parser, word) ? expression(parser) : parser.fail(word))
    for (const form of ['always', 'never', 'reachable', 'ltl', 'ctl'] as const) {
      if (!acceptWord(parser, form)) continue
      if (form === 'ltl' || form === 'ctl') parser.spelling.logic = form
      return { form, term: expression(parser) }
    }
    if (!acceptWord(parser, 'whenever'))
      throw source.error('PR005', 'A property starts with its form', undefined, `The forms are: ${FORMS}`)
    const limit = (word: string): Expression => {
      const amount = after(word)
      if (!acceptWord(parser, 'cycles')) acceptWord(parser, 'cycle')
      return amount
    }
    const trigger = expression(parser)
    if (parser.token.text.toLowerCase() === 'for')
      return { form: 'whenever', trigger, limit: limit('for'), response: after('then'), isHeld: true }
    return { form: 'whenever', trigger, response: after('then'), limit: limit('within') }
  })
}

export function parseAssumption(source: FormulaText): Expression {
  return parseWhole(source, (parser) => {
    if (/^\s*always\s/i.test(source.text)) parser.advance()
    return expression(parser)
  })
}
