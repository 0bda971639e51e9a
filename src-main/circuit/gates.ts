/** What a circuit will cost as bits, before it is made into them. */
import type { Type } from '../program/types.ts'
import type { Node } from './node.ts'

const bitsOf = (type: Type): number => ('bits' in type ? type.bits : 1)

/** Rough counts of AND gates, for each bit of the operands or for each pair of bits. */
const FOR_EACH_BIT = 5
const FOR_EACH_BIT_OF_A_FLOAT = 80
const FOR_EACH_PAIR = 5

export function gatesOf(node: Node): number {
  if (node.kind !== 'apply') return 0
  const { operator, operands, type } = node
  const bits = Math.max(bitsOf(type), bitsOf(operands.at(-1)!.type))
  const isByConstant = operands.some(({ kind }) => kind === 'constant')
  if (operator === 'div' || operator === 'rem' || operator === 'sqrt' || (operator === 'mul' && !isByConstant))
    return FOR_EACH_PAIR * bits * bits
  const hasFloat = type.kind === 'float' || operands[0].type.kind === 'float'
  if (hasFloat && ['add', 'sub', 'mul', 'round', 'convert'].includes(operator)) return FOR_EACH_BIT_OF_A_FLOAT * bits
  return operator === 'convert' || operator === 'not' ? 0 : bits === 1 ? 1 : FOR_EACH_BIT * bits
}

export const gatesOfAll = (nodes: Node[]): number => nodes.reduce((sum, node) => sum + gatesOf(node), 0)
