import type { Circuit, Input } from '../circuit.ts'
import { coneOfInfluence, nodesOf } from '../cone.ts'
import type { Node } from '../node.ts'

export interface Freed {
  circuit: Circuit
  /** By each new input, the node that it stands for. */
  originals: Map<Node, Node>
}

/** Lets each chosen node have any value, which only adds runs. Undefined if none is chosen. */
export function withFree(circuit: Circuit, isChosen: (node: Node) => boolean): Freed | undefined {
  const { netlist } = circuit
  const results: Input[] = []
  const originals = new Map<Node, Node>()
  const changed = new Map<Node, Node>()
  const imageOf = (node: Node): Node => changed.get(node) ?? node
  for (const node of nodesOf(circuit)) {
    if (isChosen(node)) {
      results.push({ node: netlist.leaf('input', `$result${node.id}`, node.type) })
      changed.set(node, results.at(-1)!.node)
      originals.set(results.at(-1)!.node, node)
    } else if (!('name' in node) && node.operands.some((operand) => changed.has(operand))) {
      changed.set(node, netlist.rebuild(node, node.operands.map(imageOf)))
    }
  }
  if (results.length === 0) return undefined
  const freed = coneOfInfluence({
    ...circuit,
    inputs: [...circuit.inputs, ...results],
    latches: circuit.latches.map((latch) => ({ ...latch, next: imageOf(latch.next) })),
    bad: imageOf(circuit.bad),
    proceeds: imageOf(circuit.proceeds),
    cutoff: imageOf(circuit.cutoff),
    actions: undefined,
  })
  return { circuit: freed, originals }
}
