/**
 * `TIME() - start` is a difference of two large numbers that both wrap. This keeps the age of each such stamp in its
 * place, which is a counter like a timer's, and the clock itself mostly drops out.
 */
import { BOOL, type IntType } from '../../program/types.ts'
import type { Circuit, Input, Latch } from '../circuit.ts'
import { coneOfInfluence, nodesOf } from '../cone.ts'
import { operatorOf, type Node } from '../node.ts'

export interface Aged {
  /** It has the runs of the original, and more: each age may start with any value. */
  circuit: Circuit
  /** What each new latch means after the first frame, in terms of the original's. */
  meanings: Map<Node, Node>
  /** What it takes to hold of the original after the first frame. */
  facts: Node
}

const bitsOf = ({ type }: Node): number | undefined => (type.kind === 'int' ? type.bits : undefined)

/** The nodes that may be one of these latches, plus something else. */
function instantsOf(nodes: Node[], latches: Node[]): Set<Node> {
  const instants = new Set(latches)
  for (const node of nodes) {
    const [a, b, c] = node.operands.map((each) => instants.has(each))
    const isInstant = {
      ite: b || c,
      add: a !== b,
      sub: a && !b,
      convert: a && bitsOf(node) === bitsOf(node.operands[0]),
    }[String(operatorOf(node))]
    if (isInstant) instants.add(node)
  }
  return instants
}

const isDifferenceOf = (instants: Set<Node>, node: Node): boolean =>
  operatorOf(node) === 'sub' && node.operands.every((each) => instants.has(each))

/** A latch that is added to, with those that copy it and are taken from it. */
function clockIn({ latches }: Circuit, nodes: Node[]): { clock: Latch; stamps: Latch[] } | undefined {
  const isSpan = (node: Node): boolean =>
    operatorOf(node) === 'sub' && node.operands.every(({ kind }) => kind !== 'constant')
  if (!nodes.some(isSpan)) return undefined
  for (const clock of latches.filter(({ node }) => node.type.kind === 'int' && node.name.startsWith('$clock'))) {
    const now = instantsOf(nodes, [clock.node])
    const stamps = latches.filter((each) => each !== clock && each.node.length === undefined && now.has(each.next))
    const instants = instantsOf(nodes, [clock.node, ...stamps.map(({ node }) => node)])
    if (stamps.length > 0 && nodes.some((node) => isDifferenceOf(instants, node))) return { clock, stamps }
  }
  return undefined
}

/** Nothing if the circuit takes no stamp from the clock. */
export function withAges(circuit: Circuit): Aged | undefined {
  const { netlist } = circuit
  const nodes = nodesOf(circuit)
  const { clock, stamps } = clockIn(circuit, nodes) ?? {}
  if (!clock || !stamps) return undefined
  const type = stamps[0].node.type as IntType
  const now = netlist.convert(clock.node, type)
  const zero = netlist.constant(type, 0n)
  const instants = instantsOf(nodes, [clock.node, ...stamps.map(({ node }) => node)])
  const isFirst = netlist.leaf('latch', '$first.ages', BOOL)
  const ages = stamps.map(({ node }) => ({
    stamp: node,
    age: netlist.leaf('latch', `${node.name}$age`, type),
    start: netlist.leaf('input', `${node.name}$age.start`, type),
  }))

  const known = new Map<string, Node>()
  const minus = (a: Node, b: Node): Node => {
    if (a === b) return zero
    if (operatorOf(b) === 'neg') return netlist.apply('add', [a, b.operands[0]])
    if (operatorOf(b) !== 'ite') return netlist.apply('sub', [a, b])
    const [condition, then, otherwise] = b.operands
    const key = `${a.id} ${b.id}`
    if (!known.has(key)) known.set(key, netlist.ite(condition, minus(a, then), minus(a, otherwise)))
    return known.get(key)!
  }
  const images = new Map<Node, Node>()
  /** Of an instant: how far it is ahead of the clock. */
  const leads = new Map<Node, Node>([[clock.node, zero]])
  for (const { stamp, age, start } of ages) {
    const current = netlist.ite(isFirst, start, age)
    leads.set(stamp, netlist.apply('neg', [current]))
    images.set(stamp, netlist.convert(netlist.apply('sub', [now, current]), stamp.type))
  }
  const imageOf = (node: Node): Node => images.get(node) ?? node
  const plain = (node: Node): Node => {
    const [atFirst, later] = (pairs.get(node) ?? [imageOf(node), imageOf(node)]).map((each) =>
      netlist.convert(each, type),
    )
    return netlist.ite(isFirst, atFirst, later)
  }
  const leadOf = (node: Node): Node => leads.get(node) ?? netlist.apply('sub', [plain(node), now])
  // The time since the cycle before is such a latch. Its few values must show, for an age to pass for a counter.
  const settled = circuit.latches.filter(
    ({ initial, next }) => initial?.kind === 'constant' && next.kind === 'constant',
  )
  const pairs = new Map<Node, Node[]>(settled.map(({ node, initial, next }) => [node, [initial!, next]]))
  for (const node of nodes) {
    if (node.kind === 'constant') pairs.set(node, [node, node])
    else if (!('name' in node) && node.operands.every((each) => pairs.has(each)))
      pairs.set(
        node,
        [0, 1].map((at) =>
          netlist.rebuild(
            node,
            node.operands.map((each) => pairs.get(each)![at]),
          ),
        ),
      )
    const pair = pairs.get(node)
    if (pair) images.set(node, netlist.ite(isFirst, pair[0], pair[1]))
    if (pair || 'name' in node) continue
    const [a, b, c] = node.operands
    const operator = operatorOf(node)
    const isDifference = isDifferenceOf(instants, node)
    images.set(
      node,
      isDifference
        ? netlist.convert(minus(leadOf(a), leadOf(b)), node.type)
        : netlist.rebuild(node, node.operands.map(imageOf)),
    )
    if (!instants.has(node)) continue
    if (operator === 'ite') leads.set(node, netlist.ite(imageOf(a), leadOf(b), leadOf(c)))
    else if (operator === 'convert') leads.set(node, leadOf(a))
    else if (operator === 'sub') leads.set(node, netlist.apply('sub', [leadOf(a), plain(b)]))
    else leads.set(node, netlist.apply('add', instants.has(a) ? [leadOf(a), plain(b)] : [leadOf(b), plain(a)]))
  }

  const latches: Latch[] = [
    ...circuit.latches.filter((each) => !stamps.includes(each)).map((each) => ({ ...each, next: imageOf(each.next) })),
    ...ages.map(({ age }, at) => ({
      node: age,
      initial: zero,
      next: minus(leadOf(clock.next), leadOf(stamps[at].next)),
    })),
    { node: isFirst, initial: netlist.true, next: netlist.false },
  ]
  const inputs: Input[] = [...circuit.inputs, ...ages.map(({ start }) => ({ node: start }))]
  const [bad, proceeds, cutoff] = [circuit.bad, circuit.proceeds, circuit.cutoff].map(imageOf)
  return {
    circuit: coneOfInfluence({ ...circuit, inputs, latches, bad, proceeds, cutoff }),
    facts: netlist.all(settled.map(({ node, next }) => netlist.identical(node, next))),
    meanings: new Map([
      [isFirst, netlist.false],
      ...ages.map(({ stamp, age }): [Node, Node] => [age, netlist.apply('sub', [now, netlist.convert(stamp, type)])]),
    ]),
  }
}
