import type { DiagnosticCode } from '../diagnostics/codes.ts'
import { badInput, InputError, lineSpan, withSourceLines, type Span } from '../diagnostics/diagnostic.ts'
import { subexpressionsOf } from '../language/iec/syntax/paths.ts'
import type { Expression } from '../language/iec/syntax/tree.ts'
import type { Fault } from '../program/program.ts'

/** The checks of a single variable, by the words that start their formulas. */
export const VARIABLE_CHECKS = ['not overwritten', 'written once', 'set before read', 'used'] as const
export type VariableCheck = (typeof VARIABLE_CHECKS)[number]

/** The kinds of run-time error that can be asked about alone, by the words that follow `no`. */
export const FAULT_KINDS = {
  'division by zero': ['division-by-zero'],
  'index out of range': ['index-out-of-range', 'stray-write'],
  'invalid pointer': ['invalid-pointer'],
  'endless loop': ['endless-loop'],
} satisfies Record<string, Fault[]>

export type Formula =
  | { form: 'always' | 'never' | 'reachable' | 'ltl' | 'ctl'; term: Expression }
  /** With `isHeld`, the response is due wherever the trigger has held without a break for the limit. */
  | { form: 'whenever'; trigger: Expression; response: Expression; limit: Expression; isHeld?: boolean }
  /** With `line`, only errors in that line of a file with that base name count. With `faults`, only those do. */
  | { form: 'no runtime errors'; place?: { file: string; line: number }; faults?: Fault[] }
  | { form: 'deadlock free' }
  | { form: 'assert'; id: string }
  | { form: 'test' }
  | { form: 'variable'; check: VariableCheck; name: string }

export function isTemporal(term: Expression): boolean {
  return term.kind === 'temporal' || subexpressionsOf(term).some(isTemporal)
}

export const isNegation = (term: Expression): term is Expression & { kind: 'unary' } =>
  term.kind === 'unary' && term.operator === 'NOT'

/** A property's or an assumption's text, which diagnostics point into. */
export class FormulaText {
  readonly path: string
  readonly text: string
  readonly span: Span
  private readonly lines: string[]

  constructor(text: string, label: 'property' | 'assumption' = 'property') {
    this.path = `<${label}>`
    this.text = text.replace(/\r\n?/g, '\n')
    this.lines = this.text.split('\n')
    this.span = lineSpan(this.path, 1, 1, this.lines[0].length)
  }

  /** As written, on one line. */
  slice({ span }: Expression): string {
    const lines = this.lines.slice(span.line - 1, span.endLine)
    lines.push(lines.pop()!.slice(0, span.endColumn - 1))
    return lines.join(' ').slice(span.column - 1)
  }

  error(code: DiagnosticCode, message: string, at?: Expression, help?: string): InputError {
    return this.quoting(badInput(code, message, { span: at?.span ?? this.span, help }))
  }

  /** The same faults, each with the line of the formula that it points into. */
  quoting({ diagnostics }: Pick<InputError, 'diagnostics'>): InputError {
    return new InputError(withSourceLines(diagnostics, [this]))
  }
}
