/** Writes the expressions of a requirement as ST that TwinCAT compiles. */
import { indicesOf, isPath, templateOf } from '../../language/iec/syntax/paths.ts'
import type * as syntax from '../../language/iec/syntax/tree.ts'
import type { Program, Variable } from '../../program/program.ts'
import { BOOL, LREAL, type Type } from '../../program/types.ts'
import { showValue } from '../../program/values.ts'
import { elementName } from '../../program/variables.ts'
import { statementsOf, variablesWritten } from '../../program/walk.ts'
import type { FormulaText } from '../../properties/formula.ts'
import { Names } from '../../properties/names.ts'
import { literalOf, noTest, type Spelling } from './spelling.ts'

interface Term {
  text: string
  /** Absent for a literal and for a function's result. */
  type?: Type
}

const LINT: Type = { kind: 'int', bits: 64, signed: true, name: 'LINT' }
const ARITHMETIC = new Set(['+', '-', '*', '/', 'MOD'])
const LOGIC = new Set(['AND', 'OR', 'XOR'])

const isNumber = (type: Type): boolean =>
  type.kind === 'bool' || (type.kind === 'int' && type.meaning !== 'time' && type.meaning !== 'date')

export class TermWriter {
  /** Keeps the inputs that the top overwrites, since a requirement reads them as they were sampled. */
  readonly samples: string[] = []
  /** Keeps what each `prev` reads. It runs before the inputs of the next cycle are set. */
  readonly updates: string[] = []
  private readonly names: Names
  private readonly written: Set<Variable>

  constructor(
    program: Program,
    private readonly spelling: Spelling,
  ) {
    this.names = new Names(program)
    this.written = variablesWritten(statementsOf(program))
  }

  text(term: syntax.Expression, source: FormulaText): string {
    return this.term(term, source).text
  }

  private term(term: syntax.Expression, source: FormulaText): Term {
    if (term.kind === 'literal') return { text: source.slice(term).replace(/^0x/i, '16#') }
    if (isPath(term)) return this.path(term, source)
    if (term.kind === 'binary') return this.binary(term, source)
    if (term.kind === 'unary') {
      const { text, type } = this.term(term.operand, source)
      return { text: `(${term.operator} ${text})`, type }
    }
    if (term.kind !== 'call') throw noTest(`${source.slice(term)} has no form in Structured Text`)
    const given = term.arguments.flatMap((each) =>
      each.kind === 'input' ? { ...each, ...this.term(each.value, source) } : [],
    )
    const callee = templateOf(term.callee)!
    if (callee.toLowerCase() !== 'prev')
      return {
        text: `${callee}(${given.map(({ name, text }) => (name ? `${name.text} := ${text}` : text)).join(', ')})`,
      }
    const [{ text, type = LREAL }] = given
    const kept = this.spelling.declare('Before', type)
    this.updates.unshift(`${kept} := ${text};`)
    return { text: kept, type }
  }

  private binary({ operator, left, right }: syntax.Expression & { kind: 'binary' }, source: FormulaText): Term {
    const [a, b] = [left, right].map((each) => this.term(each, source))
    if (operator === '->') return { text: `(NOT ${a.text} OR ${b.text})`, type: BOOL }
    if (operator === '**') return { text: `EXPT(${a.text}, ${b.text})`, type: LREAL }
    if (!ARITHMETIC.has(operator)) {
      const type = LOGIC.has(operator) ? (a.type ?? b.type ?? BOOL) : BOOL
      return { text: `(${a.text} ${operator === '<->' ? '=' : operator} ${b.text})`, type }
    }
    // A requirement's arithmetic does not wrap, and counts a BOOL as 0 or 1.
    const wide = ({ text, type }: Term): string => (type && type !== LINT && isNumber(type) ? `TO_LINT(${text})` : text)
    const other = [a.type, b.type].find((type) => type && !isNumber(type))
    return { text: `(${wide(a)} ${operator} ${wide(b)})`, type: other ?? LINT }
  }

  private path(path: syntax.Expression, source: FormulaText): Term {
    const named = this.names.find(templateOf(path) ?? '')
    if (!named && path.kind === 'slice' && path.bits === 1)
      return { text: `${this.text(path.target, source)}.${path.index}`, type: BOOL }
    if (!named) throw noTest(`${source.slice(path)} has no form in Structured Text`)
    if ('value' in named) {
      const { value } = named
      if (value.kind !== 'constant') throw noTest(`${source.slice(path)} is no variable of the PLC`)
      return { text: literalOf(value, showValue(value.type, value.value)), type: value.type }
    }
    const { variable, offset, bit } = named
    const indices = indicesOf(path).map((each) => this.text(each, source))
    const element = offset?.kind === 'constant' ? elementName(variable, Number(offset.value)) : variable.name
    const name = (variable.text ? element.replace(/\[\*\]$|,\*(?=\]$)/, '') : element).replaceAll('*', () =>
      indices.shift()!,
    )
    const text = this.spelling.pathOf(name) + (bit === undefined ? '' : `.${bit}`)
    const type = bit === undefined ? variable.type : BOOL
    if (variable.text) return { text }
    if (variable.storage !== 'input' || variable.outside || !this.written.has(variable)) return { text, type }
    const sample = this.spelling.declare('Sampled', type)
    this.samples.push(`${sample} := ${text};`)
    return { text: sample, type }
  }
}
