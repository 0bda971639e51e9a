import type { Operator } from '../program/operators.ts'
import type { Type, Value } from '../program/types.ts'

interface NodeBase {
  /** Unique in its netlist, and greater than its operands'. */
  id: number
  type: Type
  /** Set when the value is an array of `type`, which happens only with `dynamic` arrays. */
  length?: number
  operands: Node[]
}

export interface Leaf extends NodeBase {
  kind: 'input' | 'latch'
  /** Unique in the circuit: an element name, or one with a `$`. */
  name: string
}

export type Node =
  | Leaf
  | (NodeBase & { kind: 'constant'; value: Value })
  /** Of the operators only `ite` takes arrays. */
  | (NodeBase & { kind: 'apply'; operator: Operator })
  /** `array(elements…)`, `select(array, offset)`, `store(array, offset, value)`. Offsets are 32-bit signed, or integers. */
  | (NodeBase & { kind: 'array' | 'select' | 'store' })

export const operatorOf = (node: Node): Operator | undefined => (node.kind === 'apply' ? node.operator : undefined)
