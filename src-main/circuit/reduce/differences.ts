/**
 * Two counts that run freely and are only compared by their difference, such as the head and the tail of a queue, both
 * wrap while that difference stays small. So a latch for the difference takes the place of one of them.
 */
import type { Circuit, Latch } from '../circuit.ts'
import { nodesOf, nodesUnder, substituted } from '../cone.ts'
import { operatorOf, type Node } from '../node.ts'
import { modularLatches } from './stored-sums.ts'

export interface WithDifferences {
  /** It has the same runs. */
  circuit: Circuit
  /** From an invariant of the new circuit, one of the old. */
  invariantOf: (invariant: Node) => Node
}

/** By each subtraction of two latches with initial values, before a step or after it, those two. */
function subtractionsIn(circuit: Circuit): Map<Node, Latch[]> {
  const counts = circuit.latches.filter(({ node, initial }) => node.type.kind === 'int' && initial)
  const before = new Map<Node, Latch>(counts.map((latch) => [latch.node, latch]))
  const after = new Map<Node, Latch>(counts.map((latch) => [latch.next, latch]))
  const subtractions = new Map<Node, Latch[]>()
  for (const node of nodesOf(circuit).filter((each) => operatorOf(each) === 'sub')) {
    const latchOf = [before, after].find((latches) => node.operands.every((operand) => latches.has(operand)))
    if (latchOf)
      subtractions.set(
        node,
        node.operands.map((operand) => latchOf.get(operand)!),
      )
  }
  return subtractions
}

export function withDifferences(circuit: Circuit): WithDifferences {
  const { netlist } = circuit
  const subtractions = subtractionsIn(circuit)
  const free = new Set(modularLatches(circuit, new Set(subtractions.keys())))
  const bases = new Set<Node>()
  const replacements = new Map<Node, Node>()
  const meanings = new Map<Node, Node>()
  const added: Latch[] = []
  // A difference that steers nothing is not kept small either.
  const steering = new Set(nodesUnder(circuit.latches.map(({ next }) => next)))
  for (const [, pair] of [...subtractions].filter(([node]) => steering.has(node))) {
    const [count, base] = bases.has(pair[0].node) ? pair.toReversed() : pair
    if (count === base || bases.has(count.node) || !free.has(count.node) || !free.has(base.node)) continue
    const minus = (part: (latch: Latch) => Node): Node => netlist.apply('sub', [part(count), part(base)])
    const node = netlist.leaf('latch', `${count.node.name}$difference`, count.node.type)
    added.push({ node, initial: minus(({ initial }) => initial!), next: minus(({ next }) => next) })
    meanings.set(
      node,
      minus((latch) => latch.node),
    )
    replacements.set(count.node, netlist.apply('add', [base.node, node]))
    free.delete(count.node)
    bases.add(base.node)
  }
  const replaced = (node: Node): Node => substituted(netlist, node, replacements)
  const latches = [...circuit.latches.filter(({ node }) => !replacements.has(node)), ...added]
  return {
    circuit: {
      ...circuit,
      latches: latches.map((latch) => ({ ...latch, next: replaced(latch.next) })),
      bad: replaced(circuit.bad),
      proceeds: replaced(circuit.proceeds),
      cutoff: replaced(circuit.cutoff),
    },
    invariantOf: (invariant) => substituted(netlist, invariant, meanings),
  }
}
