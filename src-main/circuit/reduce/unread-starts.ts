import { inRange, zeroOf } from '../../program/types.ts'
import type { Circuit } from '../circuit.ts'
import { initialStates, nodesOf, nodesUnder } from '../cone.ts'
import type { Node } from '../node.ts'

/**
 * Gives a value to each latch that may start with any, but that the first frame does not read, as `pre x` behind `->`.
 * An invariant of the result holds of the original too, except in the states that are `exempt`.
 */
export function withUnreadStartsFixed(circuit: Circuit): { circuit: Circuit; exempt: Node } {
  const { netlist, latches } = circuit
  const unchanged = { circuit, exempt: netlist.false }
  if (latches.every(({ initial, node, next }) => initial || next === node)) return unchanged
  const atStart = new Map<Node, Node>(latches.flatMap(({ node, initial }) => (initial ? [[node, initial]] : [])))
  const imageOf = (node: Node): Node => atStart.get(node) ?? node
  for (const node of nodesOf(circuit))
    if (!('name' in node) && node.operands.some((each) => atStart.has(each)))
      atStart.set(node, netlist.rebuild(node, node.operands.map(imageOf)))
  const roots = [circuit.bad, circuit.proceeds, circuit.cutoff, ...latches.map(({ next }) => next)]
  const read = new Set(nodesUnder(roots.map(imageOf)))
  const fixed = latches.map((latch) => {
    const { node, initial, domain } = latch
    if (initial || read.has(node) || node.length !== undefined) return latch
    const value = domain && !inRange(0n, domain) ? domain.low : zeroOf(node.type)
    return { ...latch, domain: undefined, initial: netlist.constant(node.type, value) }
  })
  if (fixed.every((latch, at) => latch === latches[at])) return unchanged
  return { circuit: { ...circuit, latches: fixed }, exempt: initialStates(circuit) }
}
