/** Writes names and conditions so that they can stand in a formula. */
import { InputError } from '../diagnostics/diagnostic.ts'
import type { Expression } from '../language/iec/syntax/tree.ts'
import { FormulaText, type Formula } from './formula.ts'
import { parseAssumption } from './parse.ts'

function parsed(text: string): Expression | undefined {
  try {
    return parseAssumption(new FormulaText(text, 'assumption'))
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

function isPlainName(text: string): boolean {
  const term = parsed(text)
  return term?.kind === 'name' && term.name === text
}

/** A variable's name, with quotes around each part that is no identifier, as in `"Tank 1".level`. */
export function nameInFormula(name: string): string {
  if (name.startsWith('%')) return name
  return name.replace(/\[[^\]]*\]|[^.[^]+(?:\.\d+[^\d.[^][^.[^]*)*/g, (part, at) =>
    part.startsWith('[') || (at > 0 && /^\d+$/.test(part)) || isPlainName(part) ? part : `"${part}"`,
  )
}

/** With brackets, unless it is one operand anyway. */
export function asOperand(condition: string): string {
  const text = condition.trim()
  const term = parsed(text)
  if (term?.kind !== 'binary') return text
  return term.span.column === 1 && term.left.span.column > 1 ? text : `(${text})`
}

/** The expressions of a formula. */
export function termsOf(formula: Formula): Expression[] {
  if (formula.form === 'whenever') return [formula.trigger, formula.response, formula.limit]
  return 'term' in formula ? [formula.term] : []
}
