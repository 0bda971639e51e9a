import type { Expression } from './tree.ts'

const PATH_KINDS = new Set<Expression['kind']>([
  'name',
  'enum-value',
  'address',
  'member',
  'slice',
  'index',
  'dereference',
  'this',
  'super',
])

/** Whether it names something, as opposed to computing a value. */
export const isPath = ({ kind }: Expression): boolean => PATH_KINDS.has(kind)

/** What a path starts with. */
export const rootOfPath = (path: Expression): Expression =>
  isPath(path) && 'target' in path ? rootOfPath(path.target) : path

/** The indices along a path, from the left. */
export function indicesOf(path: Expression): Expression[] {
  if (!('target' in path)) return []
  return [...indicesOf(path.target), ...(path.kind === 'index' ? path.indices : [])]
}

/** A path with a `*` for each index, as the first form names its variables. Nothing if it starts with a value. */
export function templateOf(path: Expression): string | undefined {
  if (path.kind === 'name') return path.name
  if (path.kind === 'enum-value') return `${path.type.parts.join('.')}#${path.name}`
  if (path.kind === 'address') return path.address.text
  if (path.kind === 'this' || path.kind === 'super') return path.kind
  const start = 'target' in path && templateOf(path.target)
  if (!start) return undefined
  if (path.kind === 'member') return `${start}.${path.member.text}`
  if (path.kind === 'dereference') return `${start}^`
  if (path.kind === 'index') return `${start}[${path.indices.map(() => '*')}]`
  return path.kind === 'slice' && path.bits === 1 ? `${start}.${path.index}` : undefined
}

/** The expressions that it is computed from. */
export function subexpressionsOf(expression: Expression): Expression[] {
  if (expression.kind === 'binary') return [expression.left, expression.right]
  if (expression.kind === 'unary') return [expression.operand]
  if (expression.kind === 'temporal') return expression.operands
  if (expression.kind === 'call')
    return expression.arguments.map((each) => ('value' in each ? each.value : each.target))
  if (templateOf(expression) !== undefined) return indicesOf(expression)
  return 'target' in expression ? [expression.target, ...(expression.kind === 'index' ? expression.indices : [])] : []
}
