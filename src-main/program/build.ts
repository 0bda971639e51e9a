import type { Span } from '../diagnostics/diagnostic.ts'
import { implementationOf, type Operator } from './operators.ts'
import type { Assign, Constant, Expression, If, Read, Statement, Variable } from './program.ts'
import { BOOL, DINT, intType, sameType, typeKey, type Type, type Value } from './types.ts'

export function constant(type: Type, value: Value): Constant {
  return { kind: 'constant', type, value }
}

export const TRUE: Constant = constant(BOOL, true)
export const FALSE: Constant = constant(BOOL, false)

export function isConstant(expression: Expression, value: Value): boolean {
  return expression.kind === 'constant' && expression.value === value
}

export function read(variable: Variable, offset?: Expression | number): Read {
  if ((variable.dimensions === undefined) !== (offset === undefined)) {
    throw new Error(`${variable.name} is read with an offset exactly if it is an array`)
  }
  if (offset === undefined) return { kind: 'read', type: variable.type, variable }
  const at = typeof offset === 'number' ? constant(DINT, BigInt(offset)) : offset
  return { kind: 'read', type: variable.type, variable, offset: at }
}

/** Spelt out, since a spread of objects with several shapes is slow, and every expression of a source comes here. */
export function withSpan(expression: Expression, span: Span): Expression {
  const { type } = expression
  if (expression.kind === 'constant') return { kind: 'constant', type, value: expression.value, span }
  if (expression.kind === 'apply')
    return { kind: 'apply', type, operator: expression.operator, operands: expression.operands, span }
  const { variable, offset } = expression
  return offset ? { kind: 'read', type, variable, offset, span } : { kind: 'read', type, variable, span }
}

/** The result's type. Throws if the operands do not fit, which is a front end's fault. */
export function resultType(operator: Operator, operands: { type: Type }[]): Type {
  const { type } = operands[operands.length - 1]
  const fits = operands.length === 1 || sameType(operands[operands.length - 2].type, type)
  if (!fits || (operator === 'ite' && operands[0].type.kind !== 'bool')) {
    throw new Error(`Ill-typed ${operator}(${operands.map(({ type }) => typeKey(type)).join(', ')})`)
  }
  return operator === 'eq' || operator === 'lt' || operator === 'le' ? BOOL : operands[operator === 'ite' ? 1 : 0].type
}

/** Folds constants. Only `convert` and `reinterpret` need `type`. */
export function apply(operator: Operator, operands: Expression[], type = resultType(operator, operands)): Expression {
  const implementation = implementationOf(operator, operands[0].type, type)
  if (!operands.every((operand) => operand.kind === 'constant')) return { kind: 'apply', type, operator, operands }
  const [a, b, c] = operands.map(({ value }) => value)
  return constant(type, implementation(a, b, c))
}

export function convert(value: Expression, type: Type): Expression {
  return sameType(value.type, type) ? value : apply('convert', [value], type)
}

export function not(operand: Expression): Expression {
  return apply('not', [operand])
}

/** Balanced, so that a long list does not make a deep tree. */
function join(operator: 'and' | 'or', operands: Expression[]): Expression {
  if (operands.length === 1) return operands[0]
  const middle = Math.ceil(operands.length / 2)
  return apply(operator, [join(operator, operands.slice(0, middle)), join(operator, operands.slice(middle))])
}

export function and(...operands: Expression[]): Expression {
  if (operands.some((operand) => isConstant(operand, false))) return FALSE
  const open = operands.filter((operand) => !isConstant(operand, true))
  return open.length === 0 ? TRUE : join('and', open)
}

export function or(...operands: Expression[]): Expression {
  if (operands.some((operand) => isConstant(operand, true))) return TRUE
  const open = operands.filter((operand) => !isConstant(operand, false))
  return open.length === 0 ? FALSE : join('or', open)
}

export function implies(premise: Expression, conclusion: Expression): Expression {
  return or(not(premise), conclusion)
}

export function equal(a: Expression, b: Expression): Expression {
  return apply('eq', [a, b])
}

/** Floats compare by their bits, since 0 equals -0 and NaN does not equal itself. */
export function identical(a: Expression, b: Expression): Expression {
  if (a.type.kind !== 'float') return equal(a, b)
  const bits = intType(a.type.bits, false)
  return equal(apply('reinterpret', [a], bits), apply('reinterpret', [b], bits))
}

export function ite(condition: Expression, then: Expression, otherwise: Expression): Expression {
  if (condition.kind === 'constant') return condition.value ? then : otherwise
  return apply('ite', [condition, then, otherwise])
}

export function assign(target: Read | Variable, value: Expression): Assign {
  const place = 'kind' in target ? target : read(target)
  if (!sameType(place.type, value.type)) {
    throw new Error(`Ill-typed assignment of ${typeKey(value.type)} to ${place.variable.name}`)
  }
  return { kind: 'assign', target: place, value }
}

export function when(condition: Expression, then: Statement[], otherwise: Statement[] = []): If {
  return { kind: 'if', condition, then, otherwise }
}

export function generated(statements: Statement[]): Statement[] {
  return statements.map((statement) => ({ ...statement, generated: true }))
}
