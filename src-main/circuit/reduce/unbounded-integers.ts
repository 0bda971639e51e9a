/**
 * The same circuit with unbounded integers in place of machine ones, for a solver of linear arithmetic. It is exact: a
 * sum stays unwrapped for as long as only its remainder matters, and wraps where it is compared or stored.
 */
import { INTEGER, intType, least, most, rangeOf, type IntType, type Range } from '../../program/types.ts'
import type { Circuit, Input, Latch } from '../circuit.ts'
import { nodesOf, nodesUnder, substituted } from '../cone.ts'
import type { Netlist } from '../netlist.ts'
import { operatorOf, type Leaf, type Node } from '../node.ts'
import { magnitude } from './strides.ts'

/** A number that can wrap more often than this is no longer worth a case for each time. */
const MOST_WRAPS = 8n

/** It differs from the machine's number by a multiple of 2 to the power of its bits. */
interface Sum extends Range {
  term: Node
}

class NotLinear extends Error {}

class Translation {
  /** By the new leaf. */
  readonly originals = new Map<Node, Leaf>()
  private readonly sums = new Map<Node, Sum>()
  private readonly truths = new Map<Node, Node>()

  constructor(private readonly netlist: Netlist) {}

  /** Operands come first. */
  add(node: Node): void {
    if (node.length !== undefined || (node.type.kind !== 'bool' && node.type.kind !== 'int')) throw new NotLinear()
    if (node.type.kind === 'int') this.sums.set(node, this.sumOf(node))
    else this.truths.set(node, this.truthOf(node))
  }

  /** With the machine's very value. */
  of(node: Node): Node {
    return this.truths.get(node) ?? this.exact(node).term
  }

  private number(value: bigint): Node {
    return this.netlist.constant(INTEGER, value)
  }

  private exact(node: Node): Sum {
    const { netlist } = this
    const sum = this.sums.get(node)!
    const range = rangeOf(node.type as IntType)
    const size = range.high - range.low + 1n
    const [below, above] = [range.low - sum.low, sum.high - range.high].map((by) =>
      by > 0n ? (by + size - 1n) / size : 0n,
    )
    if (below + above === 0n) return sum
    if (below + above > MOST_WRAPS) {
      // The dividend is made positive, since a remainder has its sign.
      const raised = netlist.apply('add', [sum.term, this.number(below * size - range.low)])
      const rest = netlist.apply('rem', [raised, this.number(size)])
      const term = netlist.ite(
        netlist.within(sum.term, range),
        sum.term,
        netlist.apply('add', [rest, this.number(range.low)]),
      )
      return { term, ...range }
    }
    let { term } = sum
    const moved = (by: bigint): Node => netlist.apply('add', [sum.term, this.number(by)])
    for (let count = 0n; count < above; count++)
      term = netlist.ite(
        netlist.apply('lt', [this.number(range.high + count * size), sum.term]),
        moved(-(count + 1n) * size),
        term,
      )
    for (let count = 0n; count < below; count++)
      term = netlist.ite(
        netlist.apply('lt', [sum.term, this.number(range.low - count * size)]),
        moved((count + 1n) * size),
        term,
      )
    return { term, ...range }
  }

  private truthOf(node: Node): Node {
    if (node.kind !== 'apply') return node
    const operands = node.operands.map((each) => this.of(each))
    const truth = this.netlist.apply(node.operator, operands, node.type)
    if (node.operator !== 'eq' || node.operands[0].type.kind !== 'int') return truth
    // Equal sums wrap alike. Saying so spares the solver a case for each way to wrap.
    const [a, b] = node.operands.map((each) => this.sums.get(each)!.term)
    return this.netlist.or(this.netlist.equal(a, b), truth)
  }

  private sumOf(node: Node): Sum {
    const { netlist } = this
    if (node.kind === 'constant')
      return { term: this.number(node.value as bigint), low: node.value as bigint, high: node.value as bigint }
    if ('name' in node) {
      const term = netlist.leaf(node.kind, `${node.name}$unbounded`, INTEGER)
      this.originals.set(term, node)
      return { term, ...rangeOf(node.type as IntType) }
    }
    if (node.kind !== 'apply') throw new NotLinear()
    const [a, b, c] = node.operands.map((each) => this.sums.get(each)!)
    const [first] = node.operands
    const applied = (...ends: bigint[]): Sum => ({
      term: netlist.apply(node.operator, b ? [a.term, b.term] : [a.term]),
      low: least(ends),
      high: most(ends),
    })
    switch (node.operator) {
      case 'ite':
        return {
          term: netlist.ite(this.of(first), b.term, c.term),
          low: least([b.low, c.low]),
          high: most([b.high, c.high]),
        }
      case 'neg':
        return applied(-a.low, -a.high)
      case 'add':
        return applied(a.low + b.low, a.high + b.high)
      case 'sub':
        return applied(a.low - b.high, a.high - b.low)
      case 'mul':
        if (a.low !== a.high && b.low !== b.high) throw new NotLinear()
        return applied(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high)
      case 'div':
      case 'rem': {
        const [dividend, divisor] = node.operands.map((each) => this.exact(each))
        if (divisor.low !== divisor.high || divisor.low <= 0n) throw new NotLinear()
        return {
          term: netlist.apply(node.operator, [dividend.term, divisor.term]),
          low: least([dividend.low, 0n]),
          high: most([dividend.high, 0n]),
        }
      }
      case 'convert':
        if (first.type.kind === 'bool') return { term: netlist.convert(this.of(first), INTEGER), low: 0n, high: 1n }
        return (node.type as IntType).bits <= (first.type as IntType).bits ? a : this.exact(first)
      default:
        throw new NotLinear()
    }
  }
}

export interface Unbounded {
  circuit: Circuit
  /** By each new leaf, the machine integer that it stands for. */
  originals: Map<Node, Leaf>
}

/** Nothing if the circuit has floats, bit operations or products of two variables. Both share one netlist. */
export function withUnboundedIntegers(circuit: Circuit): Unbounded | undefined {
  const { netlist, inputs, latches, bad, proceeds } = circuit
  const translation = new Translation(netlist)
  try {
    for (const node of nodesOf(circuit)) translation.add(node)
    const leafOf = ({ node, domain }: Input | Latch): Input => ({
      node: translation.of(node) as Leaf,
      domain: domain ?? (node.type.kind === 'int' ? rangeOf(node.type) : undefined),
    })
    const { originals } = translation
    const fits = netlist.all([...originals].map(([leaf, { type }]) => netlist.within(leaf, rangeOf(type as IntType))))
    return {
      originals,
      circuit: {
        name: circuit.name,
        netlist,
        inputs: inputs.map(leafOf),
        latches: latches.map((latch) => ({
          ...(latch.initial
            ? { node: translation.of(latch.node) as Leaf, initial: translation.of(latch.initial) }
            : leafOf(latch)),
          origin: undefined,
          next: translation.of(latch.next),
        })),
        bad: netlist.and(fits, translation.of(bad)),
        proceeds: netlist.and(fits, translation.of(proceeds)),
        cutoff: netlist.false,
      },
    }
  } catch (error) {
    if (error instanceof NotLinear) return undefined
    throw error
  }
}

/** No integer among the nodes is larger. Undefined if one comes from an operator that this does not know. */
function largestAmong(nodes: Node[], originals: Map<Node, Leaf>): bigint | undefined {
  const sizes = new Map<Node, bigint>()
  for (const node of nodes.filter(({ type }) => type.kind !== 'bool')) {
    const operands = node.operands.map((operand) => sizes.get(operand) ?? 1n)
    const operator = operatorOf(node) ?? ''
    if (node.type.kind !== 'integer') return undefined
    if (node.kind === 'constant') sizes.set(node, magnitude(node.value as bigint))
    else if (originals.has(node)) sizes.set(node, 1n << BigInt((originals.get(node)!.type as IntType).bits))
    else if (operator === 'mul') sizes.set(node, operands[0] * operands[1])
    else if (operator === 'add' || operator === 'sub') sizes.set(node, operands[0] + operands[1])
    else if (['ite', 'neg', 'div', 'rem', 'convert'].includes(operator)) sizes.set(node, most(operands))
    else return undefined
  }
  return most([0n, ...sizes.values()])
}

/** A condition on the new latches as one on the old. It counts in words too wide to wrap, so it can be checked on bits. */
export function overMachineIntegers(condition: Node, { circuit: { netlist }, originals }: Unbounded): Node {
  const nodes = nodesUnder([condition])
  const largest = largestAmong(nodes, originals)
  const type = largest === undefined ? INTEGER : intType(largest.toString(2).length + 1, true)
  const images = new Map(
    [...originals].map(([leaf, original]): [Node, Node] => [leaf, netlist.convert(original, type)]),
  )
  if (largest === undefined) return substituted(netlist, condition, images)
  for (const node of nodes) {
    const own = node.type.kind === 'bool' ? node.type : type
    const operands = node.operands.map((operand) => images.get(operand)!)
    if (node.kind === 'constant') images.set(node, netlist.constant(own, node.value))
    else if (node.kind === 'apply') images.set(node, netlist.apply(node.operator, operands, own))
    else if (!images.has(node)) images.set(node, node)
  }
  return images.get(condition)!
}
