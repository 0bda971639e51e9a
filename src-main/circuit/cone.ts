import { grown } from './aig/aig.ts'
import type { Circuit } from './circuit.ts'
import type { Netlist } from './netlist.ts'
import type { Node } from './node.ts'

/** By id, the last walk that met each node. A set of millions of nodes is ten times slower. */
let visits = new Int32Array(0)
let walks = 0

function closure(roots: Node[], follow: (node: Node) => Node[]): Node[] {
  const walk = ++walks
  const reached: Node[] = []
  const meet = (node: Node): void => {
    if (node.id >= visits.length) visits = grown(visits, 2 * node.id + 1)
    if (visits[node.id] !== walk) reached.push(node)
    visits[node.id] = walk
  }
  roots.forEach(meet)
  for (const node of reached) for (const next of follow(node)) meet(next)
  return reached
}

/** The nodes that the roots depend on within one frame, operands first. */
export function nodesUnder(roots: Node[]): Node[] {
  return closure(roots, ({ operands }) => operands).sort((a, b) => a.id - b.id)
}

/** The node with other nodes in place of some leaves. */
export function substituted(netlist: Netlist, root: Node, replacements: Map<Node, Node>): Node {
  const images = new Map(replacements)
  for (const node of nodesUnder([root])) {
    if (images.has(node)) continue
    images.set(
      node,
      'name' in node
        ? node
        : netlist.rebuild(
            node,
            node.operands.map((each) => images.get(each)!),
          ),
    )
  }
  return images.get(root)!
}

/** Every node that a circuit uses, operands first. */
export function nodesOf({ inputs, latches, bad, proceeds, cutoff }: Circuit): Node[] {
  return nodesUnder([
    bad,
    proceeds,
    cutoff,
    ...inputs.map(({ node }) => node),
    ...latches.flatMap(({ node, next, initial }) => (initial ? [node, next, initial] : [node, next])),
  ])
}

/**
 * Drops the latches and inputs that cannot affect a violation or the nodes in `keep`. Whatever can end a run is in
 * `proceeds` or `cutoff`, so error conditions stay.
 */
export function coneOfInfluence<Subject extends Circuit>(circuit: Subject, keep: Node[] = []): Subject {
  const nextOf = new Map<Node, Node>(circuit.latches.map(({ node, next }) => [node, next]))
  const actionNodes = circuit.actions
    ? [circuit.actions.selector, ...circuit.actions.list.map(({ enabled }) => enabled)]
    : []
  const roots = [circuit.bad, circuit.proceeds, circuit.cutoff, ...actionNodes, ...keep]
  const nodes = closure(roots, (node) => (node.kind === 'latch' ? [nextOf.get(node)!] : node.operands))
  const cone = new Set(nodes.filter((node) => 'name' in node))
  return {
    ...circuit,
    inputs: circuit.inputs.filter(({ node }) => cone.has(node)),
    latches: circuit.latches.filter(({ node }) => cone.has(node)),
  }
}

/** Holds in the initial states and in no others. */
export function initialStates({ netlist, latches }: Circuit): Node {
  return netlist.all(
    latches.map(({ node, initial, domain }) =>
      initial ? netlist.identical(node, initial) : domain ? netlist.within(node, domain) : netlist.true,
    ),
  )
}

const FLOAT_ARITHMETIC = ['add', 'sub', 'mul', 'div', 'sqrt', 'round']

/** Whether the node takes thousands of gates. */
export function isCostly(node: Node): boolean {
  if (node.kind !== 'apply') return false
  if (node.type.kind === 'float') return FLOAT_ARITHMETIC.includes(node.operator)
  return ['mul', 'div', 'rem'].includes(node.operator) && node.operands.every(({ kind }) => kind !== 'constant')
}

export const hasArrays = (circuit: Circuit): boolean => nodesOf(circuit).some(({ length }) => length !== undefined)
