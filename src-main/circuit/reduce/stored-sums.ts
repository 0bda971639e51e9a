/**
 * A latch that only stores a sum of other latches, such as last cycle's total, can be replaced by that sum. A test for
 * equality then has the same terms on both sides, and they cancel however each of them wraps. The replacement is a
 * guess, so the new circuit is also bad wherever a step would break it.
 */
import { zeroOf } from '../../program/types.ts'
import type { Circuit, Latch } from '../circuit.ts'
import { nodesOf, nodesUnder, substituted } from '../cone.ts'
import { operatorOf, type Node } from '../node.ts'

export interface StoredSum {
  latch: Node
  /** Over other latches. */
  sum: Node
}

/** Their results depend only on the remainders of their operands. */
const MODULAR = new Set(['add', 'sub', 'neg', 'mul', 'ite', 'eq'])

/**
 * The machine integers that are added, stored and tested for equality, and never ordered, divided or widened, unless by
 * way of the nodes in `except`.
 */
export function modularLatches(circuit: Circuit, except = new Set<Node>()): Node[] {
  const nextOf = new Map<Node, Node>(circuit.latches.map(({ node, next }) => [node, next]))
  const ordered = new Set(
    nodesOf(circuit).flatMap((node) => (MODULAR.has(operatorOf(node) ?? '') ? [] : node.operands)),
  )
  for (const node of ordered)
    if (node.type.kind === 'int' && !except.has(node))
      for (const source of nextOf.has(node) ? [nextOf.get(node)!] : node.operands) ordered.add(source)
  return [...nextOf.keys()].filter(
    (node) => node.type.kind === 'int' && node.length === undefined && !ordered.has(node),
  )
}

/** False in the initial states and true in all later ones, if the circuit has such a flag. */
function startedOf({ netlist, latches }: Circuit): Node | undefined {
  const isMark = ({ node, initial, next }: Latch): boolean =>
    node.type.kind === 'bool' && next.kind === 'constant' && initial !== undefined && initial !== next
  const mark = latches.find(isMark)
  return mark && netlist.equal(mark.node, mark.next)
}

export interface WithoutStoredSums {
  circuit: Circuit
  /** From an invariant of the new circuit, one of the old. It is inductive over one frame more. */
  invariantOf: (invariant: Node) => Node
}

/** Nothing if no guess is left: each must hold initially, unless a flag sets the first step apart. */
export function withoutStoredSums(circuit: Circuit, guesses: StoredSum[]): WithoutStoredSums | undefined {
  const { netlist, latches } = circuit
  const started = startedOf(circuit) ?? netlist.true
  const initials = new Map(latches.flatMap(({ node, initial }): [Node, Node][] => (initial ? [[node, initial]] : [])))
  const holds = ({ latch, sum }: StoredSum): Node => netlist.or(netlist.not(started), netlist.equal(latch, sum))
  const guessed = new Set(guesses.map(({ latch }) => latch))
  const sums = guesses
    .filter(({ sum }) => nodesUnder([sum]).every((node) => !guessed.has(node)))
    .filter((guess) => substituted(netlist, holds(guess), initials) === netlist.true)
  if (sums.length === 0) return undefined
  const all = netlist.all(sums.map(holds))
  const kept = substituted(netlist, all, new Map(latches.map(({ node, next }) => [node, next])))
  const replacements = new Map(sums.map(({ latch, sum }) => [latch, netlist.ite(started, sum, latch)]))
  const replaced = (node: Node): Node => substituted(netlist, node, replacements)
  const zero = ({ type }: Node): Node => netlist.constant(type, zeroOf(type))
  const unused = new Map(sums.map(({ latch }) => [latch, netlist.ite(started, zero(latch), latch)]))
  return {
    circuit: {
      ...circuit,
      latches: latches.map((latch) => ({
        ...latch,
        next: replacements.has(latch.node) ? zero(latch.node) : replaced(latch.next),
      })),
      bad: replaced(netlist.or(circuit.bad, netlist.and(circuit.proceeds, netlist.not(kept)))),
      proceeds: replaced(netlist.and(circuit.proceeds, kept)),
      cutoff: replaced(circuit.cutoff),
    },
    invariantOf: (invariant) => netlist.and(all, substituted(netlist, invariant, unused)),
  }
}
