import type { Expression, Variable } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import { inRange, rangeOf, type Value } from '../../program/types.ts'
import { alongChain, expressionsOf, forEachStatement, operandsOf, statementsOf } from '../../program/walk.ts'
import { beforeWidening } from './narrow-inputs.ts'
import { valueSets } from './value-sets.ts'

interface Uses {
  /** Whether anything but a comparison with a constant looks at the value. */
  computed: boolean
  thresholds: Set<Value>
  copiedTo: Set<Variable>
}

function usesOf({ program, stopViolates }: Query): Map<Variable, Uses> {
  const uses = new Map<Variable, Uses>(
    program.variables.map((variable) => [variable, { computed: false, thresholds: new Set(), copiedTo: new Set() }]),
  )
  const sets = valueSets(program)
  const constantsOf = (expression: Expression): Iterable<Value> | undefined => {
    const plain = beforeWidening(expression)
    return plain.kind === 'constant' ? [plain.value] : plain.kind === 'read' ? sets.get(plain.variable) : undefined
  }

  const known = new Map<Expression, Set<Uses>>()
  /** The variables whose value the expression may pass on unchanged. Notes every other use on the way. */
  const passedOn = (expression: Expression): Set<Uses> =>
    known.get(expression) ?? alongChain(expression, known, (each) => new Set(inspect(beforeWidening(each))))
  const compute = (expression: Expression): void => passedOn(expression).forEach((each) => (each.computed = true))

  const inspect = (expression: Expression): Uses[] => {
    const operands = operandsOf(expression)
    const operator = expression.kind === 'apply' ? expression.operator : undefined
    if (operator === 'ite') {
      compute(operands[0])
      return [...passedOn(operands[1]), ...passedOn(operands[2])]
    }
    const isComparison = operator === 'eq' || operator === 'lt' || operator === 'le'
    operands.forEach((operand, side) => {
      const constants = isComparison ? constantsOf(operands[1 - side]) : undefined
      if (!constants) return compute(operand)
      for (const { thresholds } of passedOn(operand)) for (const constant of constants) thresholds.add(constant)
    })
    return expression.kind === 'read' ? [uses.get(expression.variable)!] : []
  }

  for (const root of [stopViolates, ...program.actions.map(({ guard }) => guard)]) compute(root)
  forEachStatement(statementsOf(program), (statement) => {
    if (statement.kind !== 'assign') return expressionsOf(statement).forEach(compute)
    operandsOf(statement.target).forEach(compute)
    for (const { copiedTo } of passedOn(statement.value)) copiedTo.add(statement.target.variable)
  })
  return uses
}

/**
 * For each integer that is only copied and compared with constants, such as an analogue input with a few limits: one
 * value from each stretch that those comparisons cannot tell apart. Trying only these loses no behaviour.
 */
export function representativeValues(query: Query): Map<Variable, bigint[]> {
  const uses = usesOf(query)
  const found = new Map<Variable, bigint[]>()
  for (const variable of query.program.variables) {
    if (variable.type.kind !== 'int' || variable.storage !== 'input') continue
    const holders = new Set([variable])
    for (const holder of holders) for (const copy of uses.get(holder)!.copiedTo) holders.add(copy)
    const all = [...holders].map((holder) => uses.get(holder)!)
    if (all.some(({ computed }) => computed)) continue
    const range = variable.domain ?? rangeOf(variable.type)
    const thresholds = all.flatMap((each) => [...each.thresholds] as bigint[]).filter((each) => inRange(each, range))
    const starts = [range.low, ...thresholds.flatMap((threshold) => [threshold, threshold + 1n])]
    found.set(
      variable,
      [...new Set(starts)].filter((value) => inRange(value, range)),
    )
  }
  return found
}
