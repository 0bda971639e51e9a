import { inRange, least, most, rangeOf, type IntType, type Range } from '../../program/types.ts'
import type { Circuit } from '../circuit.ts'
import { nodesUnder } from '../cone.ts'
import type { Node } from '../node.ts'

type Ranges = Map<Node, Range>

const NONE: Ranges = new Map()

const meet = (a: Range, b: Range): Range => ({ low: most([a.low, b.low]), high: least([a.high, b.high]) })

/** The input that the node is, perhaps in a type that holds all its values. */
function inputOf(node: Node): Node | undefined {
  if (node.type.kind !== 'int') return undefined
  if (node.kind === 'input') return node
  const inner = node.kind === 'apply' && node.operator === 'convert' ? inputOf(node.operands[0]) : undefined
  const holds = (bound: bigint): boolean => inRange(bound, rangeOf(node.type as IntType))
  return inner && Object.values(rangeOf(inner.type as IntType)).every(holds) ? inner : undefined
}

function ofComparison({ operator, operands }: Node & { kind: 'apply' }, holds: boolean): Ranges {
  if (operator === 'eq' && !holds) return NONE
  const [a, b] = holds ? operands : operands.toReversed()
  const [input, limit] = a.kind === 'constant' ? [inputOf(b), a] : [inputOf(a), b]
  if (!input || limit.kind !== 'constant') return NONE
  const value = limit.value as bigint
  const all = rangeOf(input.type as IntType)
  const gap = (operator === 'lt') === holds ? 1n : 0n
  const below = limit === b ? { ...all, high: value - gap } : { ...all, low: value + gap }
  return new Map([[input, meet(all, operator === 'eq' ? { low: value, high: value } : below)]])
}

function both(a: Ranges, b: Ranges): Ranges {
  if (a.size === 0 || b.size === 0 || a === b) return a.size === 0 ? b : a
  return new Map([...a, ...[...b].map(([input, range]): [Node, Range] => [input, meet(range, a.get(input) ?? range)])])
}

function either(a: Ranges, b: Ranges): Ranges {
  if (a === b || a.size === 0) return a
  const joined: Ranges = new Map()
  for (const [input, { low, high }] of a) {
    const other = b.get(input)
    if (other) joined.set(input, { low: least([low, other.low]), high: most([high, other.high]) })
  }
  return joined
}

/** What follows if a condition fails, and if it holds. */
type Implied = [Ranges, Ranges]

const NOTHING: Implied = [NONE, NONE]

function impliedBy(node: Node & { kind: 'apply' }, [a, b, c]: Implied[]): Implied {
  switch (node.operator) {
    case 'not':
      return [a[1], a[0]]
    case 'and':
      return [either(a[0], b[0]), both(a[1], b[1])]
    case 'or':
      return [both(a[0], b[0]), either(a[1], b[1])]
    case 'ite':
      return [either(both(a[1], b[0]), both(a[0], c[0])), either(both(a[1], b[1]), both(a[0], c[1]))]
    case 'eq':
    case 'lt':
    case 'le':
      return [ofComparison(node, false), ofComparison(node, true)]
    default:
      return NOTHING
  }
}

/**
 * Narrows each input's domain to the values with which a frame can count at all, so that an assumption such as
 * `preset = T#5s` makes a constant.
 */
export function narrowInputs<Subject extends Circuit>(circuit: Subject): Subject {
  if (circuit.inputs.every(({ node }) => node.type.kind !== 'int')) return circuit
  const counts = circuit.netlist.or(circuit.bad, circuit.proceeds, circuit.cutoff)
  const implied = new Map<Node, Implied>()
  for (const node of nodesUnder([counts])) {
    if (node.kind !== 'apply' || node.type.kind !== 'bool') continue
    const found = impliedBy(
      node,
      node.operands.map((operand) => implied.get(operand) ?? NOTHING),
    )
    if (found.some(({ size }) => size > 0)) implied.set(node, found)
  }
  const inputs = circuit.inputs.map((input) => {
    const range = implied.get(counts)?.[1].get(input.node)
    const domain = range && meet(range, input.domain ?? range)
    return domain && domain.low <= domain.high ? { ...input, domain } : input
  })
  return { ...circuit, inputs }
}
