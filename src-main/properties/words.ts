/** Reads a formula back in plain words. What has no words is quoted as it is written, so that nothing is lost. */
import { isPath, templateOf } from '../language/iec/syntax/paths.ts'
import type { Expression } from '../language/iec/syntax/tree.ts'
import { FAULT_KINDS, FormulaText, isNegation, isTemporal, type Formula, type VariableCheck } from './formula.ts'
import { parseAssumption, parseFormula } from './parse.ts'

/** What stands between "is" and the other side. */
export const RELATION_WORDS = {
  '=': '',
  '<>': 'not ',
  '<': 'below ',
  '<=': 'at most ',
  '>': 'above ',
  '>=': 'at least ',
}

const JOINTS: Record<string, string | undefined> = { AND: 'and', AND_THEN: 'and', OR: 'or', OR_ELSE: 'or' }

const VARIABLE_WORDS: Record<VariableCheck, (name: string) => string> = {
  'not overwritten': (name) => `The program never writes ${name}`,
  'written once': (name) => `No cycle writes ${name} twice`,
  'set before read': (name) => `The program never reads ${name} before it has written it`,
  used: (name) => `The program can use ${name}`,
}

const jointOf = (term: Expression): string | undefined => (term.kind === 'binary' ? JOINTS[term.operator] : undefined)

function operandsJoinedBy(joint: string, term: Expression): Expression[] {
  if (term.kind !== 'binary' || jointOf(term) !== joint) return [term]
  return [term.left, term.right].flatMap((each) => operandsJoinedBy(joint, each))
}

/** The `e` of `prev(e)`. */
function earlierOf(term: Expression): Expression | undefined {
  if (term.kind !== 'call' || templateOf(term.callee)?.toLowerCase() !== 'prev') return undefined
  const [only, more] = term.arguments
  return only?.kind === 'input' && !more ? only.value : undefined
}

class Reader {
  constructor(private readonly source: FormulaText) {}

  /** A clause that can follow "if". */
  clause(term: Expression, is = 'is'): string {
    const joint = jointOf(term)
    if (joint)
      return (
        this.edge(term, is) ??
        operandsJoinedBy(joint, term)
          .map((each) => this.part(each, is))
          .join(` ${joint} `)
      )
    if (term.kind === 'temporal') return this.temporal(term)
    if (term.kind === 'binary') return this.binary(term, is)
    const earlier = earlierOf(term)
    if (earlier) return `${this.part(earlier, 'was')} a cycle before`
    if (!isNegation(term)) return isPath(term) ? `${this.value(term)} ${is} on` : `${this.value(term)} holds`
    if (isPath(term.operand)) return `${this.value(term.operand)} ${is} off`
    const before = earlierOf(term.operand)
    if (before && isPath(before)) return `${this.value(before)} was off a cycle before`
    return `it ${is} not so that (${this.clause(term.operand, is)})`
  }

  /** Within a longer clause. Brackets keep the grouping, which "and" and "or" alone would lose. */
  part(term: Expression, is = 'is'): string {
    const isSimple = term.kind === 'binary' ? term.operator in RELATION_WORDS || this.edge(term, is) : !isTemporal(term)
    return isSimple ? this.clause(term, is) : `(${this.clause(term, is)})`
  }

  /** A number of cycles, or a time. */
  limit(term: Expression): string {
    const text = this.value(term)
    if (term.kind !== 'literal') return text
    if (term.value.kind === 'integer') return `${text} ${term.value.value === 1n ? 'cycle' : 'cycles'}`
    return text
      .replace(/^\w+#/, '')
      .replace(/(\d)([a-z]+)_?/gi, (_, digit, unit) => `${digit} ${unit.toLowerCase()} `)
      .trim()
  }

  private value(term: Expression): string {
    const earlier = earlierOf(term)
    return earlier && isPath(earlier) ? `the last cycle's ${this.value(earlier)}` : this.source.slice(term)
  }

  private binary(term: Expression & { kind: 'binary' }, is: string): string {
    const { operator, left, right } = term
    if (operator in RELATION_WORDS)
      return `${this.value(left)} ${is} ${RELATION_WORDS[operator as keyof typeof RELATION_WORDS]}${this.value(right)}`
    const inner = (side: Expression): string => (jointOf(side) ? this.clause(side, is) : this.part(side, is))
    if (operator === '->') return `if ${inner(left)}, then ${inner(right)}`
    if (operator === '<->') return `${this.part(left, is)} exactly if ${this.part(right, is)}`
    if (operator === 'XOR') return `either ${this.part(left, is)} or ${this.part(right, is)}, but not both`
    return `${this.value(term)} holds`
  }

  /** `a AND NOT prev(a)` and its like. */
  private edge(term: Expression, is: string): string | undefined {
    if (term.kind !== 'binary' || jointOf(term) !== 'and') return undefined
    const [now, before] =
      [
        [term.left, term.right],
        [term.right, term.left],
      ]
        .map((pair) => pair.map((each) => ({ isOff: isNegation(each), name: isNegation(each) ? each.operand : each })))
        .find(([{ name }]) => isPath(name)) ?? []
    const earlier = before && earlierOf(before.name)
    if (!earlier || now.isOff === before.isOff || this.value(earlier) !== this.value(now.name)) return undefined
    return `${this.value(earlier)} ${is === 'is' ? 'turns' : 'turned'} ${now.isOff ? 'off' : 'on'}`
  }

  private temporal({ operator, quantifier, operands }: Expression & { kind: 'temporal' }): string {
    const [a, b] = operands.map((each) => this.part(each))
    const words = {
      G: `from then on ${a}`,
      F: `sooner or later ${a}`,
      X: `in the next cycle ${a}`,
      U: `${a} until ${b}, which must come`,
      W: `${a} until ${b}, which need not come`,
      R: `${b} up to and including the first cycle in which ${a}`,
    }
    return `${quantifier ? `on ${quantifier === 'A' ? 'every' : 'some'} run, ` : ''}${words[operator]}`
  }
}

function errorsInWords({ place, faults }: Formula & { form: 'no runtime errors' }): string {
  if (place) return `Line ${place.line} of ${place.file} never has a run-time error`
  const [kind] = Object.entries(FAULT_KINDS).find(([, each]) => each === faults) ?? ['run-time error']
  return `No ${kind} can occur`
}

function sentenceOf(formula: Formula, source: FormulaText): string {
  const reader = new Reader(source)
  switch (formula.form) {
    case 'always':
      return `In every cycle: ${reader.clause(formula.term)}`
    case 'never':
      return `It never happens that ${reader.clause(formula.term)}`
    case 'reachable':
      return `It can happen that ${reader.clause(formula.term)}`
    case 'whenever': {
      const [trigger, response] = [reader.part(formula.trigger), reader.part(formula.response)]
      const limit = reader.limit(formula.limit)
      return formula.isHeld
        ? `Whenever ${trigger} for ${limit} or longer, ${response}`
        : `Whenever ${trigger}, ${response} within ${limit}`
    }
    case 'ltl':
    case 'ctl': {
      const { term } = formula
      const isAlways = term.kind === 'temporal' && term.operator === 'G' && term.quantifier !== 'E'
      return isAlways ? `In every cycle: ${reader.clause(term.operands[0])}` : `At the start: ${reader.clause(term)}`
    }
    case 'no runtime errors':
      return errorsInWords(formula)
    case 'deadlock free':
      return 'The model never deadlocks'
    case 'assert':
      return `The assertion ${formula.id} holds`
    case 'test':
      return `The ${source.text.trim().replace(/^test/i, 'unit test')} passes`
    case 'variable':
      return VARIABLE_WORDS[formula.check](formula.name)
  }
}

/** Throws `InputError` for a formula that does not parse. */
export function formulaInWords(formula: string): string {
  const source = new FormulaText(formula)
  return `${sentenceOf(parseFormula(source), source)}.`
}

export function assumptionInWords(assumption: string): string {
  const source = new FormulaText(assumption, 'assumption')
  return `In every cycle: ${new Reader(source).clause(parseAssumption(source))}.`
}

/** An expression, for a blank in a sentence. */
export function blankInWords(text: string, kind: 'condition' | 'value' | 'delay'): string {
  const source = new FormulaText(text)
  const [reader, term] = [new Reader(source), parseAssumption(source)]
  return kind === 'condition' ? reader.part(term) : kind === 'delay' ? reader.limit(term) : text
}
