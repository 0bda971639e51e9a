import type * as syntax from '../language/iec/syntax/tree.ts'
import { FormulaText, isNegation, isTemporal, type Formula } from './formula.ts'
import { parseFormula } from './parse.ts'

/** The requirements of Ukegbu and Mehrpouyan's table 1, and liveness. */
export const PROPERTY_KINDS = ['invariance', 'reachability', 'safety', 'security', 'liveness'] as const

export type PropertyKind = (typeof PROPERTY_KINDS)[number]

/** Whether the term, taken with this sign, promises that something happens. */
function promises(term: syntax.Expression, sign: boolean): boolean {
  if (isNegation(term)) return promises(term.operand, !sign)
  if (term.kind === 'temporal') {
    const isPromise = term.operator !== 'X' && sign === (term.operator === 'F' || term.operator === 'U')
    return isPromise || term.operands.some((operand) => promises(operand, sign))
  }
  if (term.kind !== 'binary') return false
  if (term.operator === '->') return promises(term.left, !sign) || promises(term.right, sign)
  const signs = term.operator === 'AND' || term.operator === 'OR' ? [sign] : [true, false]
  return signs.some((each) => promises(term.left, each) || promises(term.right, each))
}

/** The tag that a formula gets unless its author gives another. */
export function kindOf(property: string): PropertyKind {
  const formula = parseFormula(new FormulaText(property))
  switch (formula.form) {
    case 'always':
    case 'assert':
      return 'invariance'
    case 'reachable':
      return 'reachability'
    case 'variable':
    case 'no runtime errors':
      return 'security'
    case 'ltl':
    case 'ctl':
      if (formula.term.kind === 'temporal' && formula.term.quantifier === 'E') return 'reachability'
      return promises(formula.term, true) ? 'liveness' : 'safety'
    default:
      return 'safety'
  }
}

function atEndsOfCycle(term: syntax.Expression, source: FormulaText): string {
  const text = source.slice(term)
  if (!isTemporal(term)) return term.kind === 'binary' && !/^\([^()]*\)$/.test(text) ? `(${text})` : text
  if (isNegation(term)) return `NOT ${atEndsOfCycle(term.operand, source)}`
  if (term.kind === 'binary')
    return `(${atEndsOfCycle(term.left, source)} ${term.operator} ${atEndsOfCycle(term.right, source)})`
  if (term.kind !== 'temporal') return text
  const [a, b] = term.operands.map((operand) => atEndsOfCycle(operand, source))
  const forms = {
    G: `G(EoC -> ${a})`,
    F: `F(EoC AND ${a})`,
    X: `X(NOT EoC U (EoC AND ${a}))`,
    U: `((EoC -> ${a}) U (EoC AND ${b}))`,
    W: `((EoC -> ${a}) W (EoC AND ${b}))`,
    R: `((EoC AND ${a}) R (EoC -> ${b}))`,
  }
  return forms[term.operator]
}

function eocFormOf(formula: Formula, source: FormulaText): string | undefined {
  const show = (term: syntax.Expression): string => atEndsOfCycle(term, source)
  switch (formula.form) {
    case 'always':
      return `G(EoC -> ${show(formula.term)})`
    case 'never':
      return `G(EoC -> NOT ${show(formula.term)})`
    case 'reachable':
      return `NOT G(EoC -> NOT ${show(formula.term)})`
    case 'whenever':
      if (formula.isHeld)
        return `G(EoC AND H[<= ${source.slice(formula.limit)}](EoC -> ${show(formula.trigger)}) -> ${show(formula.response)})`
      return `G(EoC AND ${show(formula.trigger)} -> F[<= ${source.slice(formula.limit)}](EoC AND ${show(formula.response)}))`
    case 'ltl': {
      const { term } = formula
      const skipsSteps = term.kind === 'temporal' && term.operator !== 'X'
      return skipsSteps ? show(term) : `NOT EoC U (EoC AND ${show(term)})`
    }
    case 'ctl':
    case 'deadlock free':
      return undefined
    default:
      // These are checked where they stand, in mid-cycle.
      return `${formula.form === 'variable' && formula.check === 'used' ? 'NOT ' : ''}G(NOT call(reach_error()))`
  }
}

/**
 * The formula as LTL over single statements, where `EoC` marks an end of cycle (Ukegbu and Mehrpouyan, section 3.2).
 * Properties of component models have none.
 */
export function eocForm(property: string): string | undefined {
  const source = new FormulaText(property)
  return eocFormOf(parseFormula(source), source)
}
