import type { Circuit, Latch } from '../circuit.ts'
import { nodesOf, substituted } from '../cone.ts'
import type { Node } from '../node.ts'

const MAX_WORK = 4_000_000

type Known = Map<Node, boolean | undefined>

function valueOf(node: Node, known: Known): boolean | undefined {
  if (node.kind === 'constant') return node.value as boolean
  if (node.kind !== 'apply') return known.get(node)
  const [a, b, c] = node.operands.map((operand) => known.get(operand))
  if (node.operator === 'not') return a === undefined ? undefined : !a
  if (node.operator === 'ite') return a === undefined ? (b === c ? b : undefined) : a ? b : c
  if (node.operator !== 'and' && node.operator !== 'or') return undefined
  const absorbing = node.operator === 'or'
  return a === absorbing || b === absorbing ? absorbing : a === b ? a : undefined
}

/** A condition on the state, and the node that has its value after the step. */
type Flag = Pick<Latch, 'next'> & { node: Node }

/** The comparisons of numbers that never change once the settled flags have their values. */
function fixedComparisons({ netlist, latches }: Circuit, nodes: Node[], settled: [Node, boolean][]): Flag[] {
  const values = new Map(settled.map(([node, value]) => [node, value ? netlist.true : netlist.false]))
  const isFixed = ({ node, next }: Latch): boolean =>
    next === node || (values.has(next.operands[0]) && substituted(netlist, next, values) === node)
  const images = new Map<Node, Node>(latches.filter(isFixed).map(({ node, next }) => [next, node]))
  const flags: Flag[] = []
  for (const next of images.size > 0 ? nodes : []) {
    if (next.kind !== 'apply' || images.has(next) || next.operands[0].type.kind === 'bool') continue
    if (!next.operands.every((operand) => operand.kind === 'constant' || images.has(operand))) continue
    const node = netlist.rebuild(
      next,
      next.operands.map((operand) => images.get(operand) ?? operand),
    )
    if (node.type.kind === 'bool') flags.push({ node, next })
    else images.set(next, node)
  }
  return flags
}

/**
 * A model may state its assumptions as a flag, "they have held so far", or as a condition on its parameters, under
 * which alone the property is asked. Finds such flags by three-valued simulation. `dead` holds in states that stay dead and are never bad; the circuit
 * does not proceed into them.
 */
export function withoutDeadEnds(circuit: Circuit): { circuit: Circuit; dead: Node } {
  const { netlist, bad } = circuit
  const all = nodesOf(circuit)
  const nodes = all.filter(({ type }) => type.kind === 'bool')
  const flags: Flag[] = circuit.latches.filter(({ node }) => node.type.kind === 'bool')
  const literal = (node: Node, value: boolean): Node => (value ? node : netlist.not(node))
  // Such as the mark of the first step.
  const settled = flags.flatMap(({ node, next }): [Node, boolean][] =>
    next.kind === 'constant' ? [[node, next.value === true]] : [],
  )
  const fixed = fixedComparisons(circuit, all, settled)
  const traps = [...flags, ...fixed].slice(0, MAX_WORK / (2 * nodes.length)).flatMap(({ node, next }) =>
    [false, true].flatMap((value) => {
      const known: Known = new Map([...settled, [node.kind === 'latch' ? node : next, value]])
      for (const each of nodes) if (!known.has(each)) known.set(each, valueOf(each, known))
      return known.get(bad) === false && known.get(next) === value ? [{ node, next, value }] : []
    }),
  )
  const entered = netlist.any(traps.map(({ next, value }) => literal(next, value)))
  return {
    circuit: { ...circuit, proceeds: netlist.and(circuit.proceeds, netlist.not(entered)) },
    dead: netlist.and(
      netlist.all(settled.map(([node, value]) => literal(node, value))),
      netlist.any(traps.map(({ node, value }) => literal(node, value))),
    ),
  }
}
