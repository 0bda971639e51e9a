/** Guesses about a circuit's words: the strongest facts of each form that hold in the states seen so far. */
import type { Circuit } from '../../../circuit/circuit.ts'
import { initialStates, nodesOf } from '../../../circuit/cone.ts'
import type { Assignment } from '../../../circuit/evaluate.ts'
import { operatorOf, type Node } from '../../../circuit/node.ts'
import { implementationOf } from '../../../program/operators.ts'
import { INTEGER, isFinite, sameType, zeroOf, type Type, type Value } from '../../../program/types.ts'
import { finish } from '../../core/resumable.ts'
import { valuationOf, type Valuation } from '../../solvers/solver.ts'
import { sampleStates } from '../simulation/word-walker.ts'
import type { Guessing } from './houdini.ts'
import { bounds, equations, guarded, implications, type Summary } from './summaries.ts'

/** Guesses grow with the square of these, and Z3 checks each. Tuned on the Lustre benchmark. */
const MAX_THRESHOLDS = 24
const MAX_RELATED = 40
const MAX_PAIRED = 14
const MAX_ATOMS = 160
const MAX_GUARDS = 16
const FOLLOWED_LENGTHS = [2, 2, 4, 8, 24]

/** The circuit's comparisons that speak of one state alone: of the one before a step, or of the one after it. */
function stateComparisons({ netlist, latches }: Circuit, nodes: Node[]): Node[] {
  const seeds = [
    latches.map(({ node }): [Node, Node] => [node, node]),
    latches.map(({ node, next }): [Node, Node] => [next, node]),
  ]
  return seeds.flatMap((seed) => {
    const images = new Map(seed)
    for (const node of nodes) {
      const operands = node.operands.map((operand) => images.get(operand)!)
      if (node.kind === 'constant') images.set(node, node)
      else if (!images.has(node) && !('name' in node) && operands.every(Boolean))
        images.set(node, netlist.rebuild(node, operands))
    }
    return [...images.values()].filter(
      ({ type, operands }) => type.kind === 'bool' && operands.some((each) => each.type.kind !== 'bool'),
    )
  })
}

/** Zero, and the circuit's constants with their neighbours; ascending. */
function thresholdsOf(type: Type, nodes: Node[], { netlist }: Circuit): Value[] {
  const less = implementationOf('lt', type, type) as (a: Value, b: Value) => Value
  const constants = [netlist.constant(type, zeroOf(type)), ...nodes].filter(
    (node) => node.kind === 'constant' && sameType(node.type, type),
  )
  const one =
    type.kind === 'integer' || type.kind === 'int' ? netlist.convert(netlist.constant(INTEGER, 1n), type) : undefined
  const neighbours = one
    ? constants.flatMap((each) => [netlist.apply('add', [each, one]), netlist.apply('sub', [each, one])])
    : []
  return [...new Set([...constants, ...neighbours.slice(0, MAX_THRESHOLDS)])]
    .slice(0, 3 * MAX_THRESHOLDS)
    .map((node) => (node as Node & { kind: 'constant' }).value)
    .filter((value) => !Number.isNaN(value))
    .sort((a, b) => (less(a, b) ? -1 : 1))
}

/** The latches whose next value can be the result of a sum or a difference. */
function movingLatches({ latches }: Circuit, nodes: Node[]): Set<Node> {
  const sums = new Set<Node>()
  for (const node of nodes) {
    const operator = operatorOf(node)
    if (
      operator === 'add' ||
      operator === 'sub' ||
      (operator === 'ite' && node.operands.some((each) => sums.has(each)))
    )
      sums.add(node)
  }
  return new Set(latches.filter(({ next }) => sums.has(next)).map(({ node }) => node))
}

function stagesOf(circuit: Circuit): (() => Summary)[] {
  const { netlist } = circuit
  const nodes = nodesOf(circuit)
  const leaves: Node[] = circuit.latches.map(({ node }) => node)
  const flags = leaves.filter(({ type }) => type.kind === 'bool')
  const numbers = leaves.filter(({ type }) => type.kind !== 'bool')
  const families = numbers
    .filter((number, index) => numbers.findIndex(({ type }) => sameType(type, number.type)) === index)
    .map(({ type }) => ({
      type,
      members: numbers.filter((each) => sameType(each.type, type)),
      thresholds: thresholdsOf(type, nodes, circuit),
    }))
  const unbounded = families.filter(({ type }) => !isFinite(type))
  const comparisons = [...new Set(stateComparisons(circuit, nodes))]

  const ranges = (): Summary[] =>
    families.flatMap(({ members, thresholds }) => members.map((each) => bounds(netlist, each, thresholds)))
  const linear = (): Summary[] => unbounded.map(({ members }) => equations(netlist, members.slice(0, MAX_RELATED)))
  const differences = (): Summary[] =>
    unbounded.flatMap(({ members, thresholds }) =>
      members
        .slice(0, MAX_PAIRED)
        .flatMap((a, index) =>
          members.slice(0, index).map((b) => bounds(netlist, netlist.apply('sub', [a, b]), thresholds)),
        ),
    )
  // Where amounts only pass between variables or get lost, their total bounds each, so that none can wrap.
  const moving = movingLatches(circuit, nodes)
  const totals = (): Summary[] =>
    unbounded.flatMap(({ members, thresholds }) => {
      const parts = members.filter((each) => moving.has(each))
      if (parts.length < 2 || members.length > MAX_PAIRED) return []
      const total = parts.reduce((sum, part) => netlist.apply('add', [sum, part]))
      const gaps = members.filter((each) => !moving.has(each)).map((limit) => netlist.apply('sub', [total, limit]))
      return [total, ...gaps].map((term) => bounds(netlist, term, thresholds))
    })
  const clauses = (atoms: Node[]): Summary => implications(netlist, atoms.slice(0, MAX_ATOMS))
  const always = (summaries: Summary[]): Summary => guarded(netlist, netlist.true, summaries)
  const guards = [...flags, ...comparisons].slice(0, MAX_GUARDS).flatMap((guard) => [guard, netlist.not(guard)])
  return [
    () => always([...ranges(), ...linear(), ...totals(), clauses(flags)]),
    () => always([...ranges(), ...linear(), ...totals(), ...differences(), clauses([...flags, ...comparisons])]),
    () =>
      always(
        guards.map((guard) =>
          guarded(netlist, guard, [
            ...ranges(),
            ...linear(),
            ...(numbers.length <= MAX_PAIRED / 2 ? differences() : []),
          ]),
        ),
      ),
  ]
}

/** An inductive guess that holds in the state holds in these too, and they cost far less than a query each. */
function statesAfter(circuit: Circuit, state: Valuation): Assignment[] {
  const { netlist } = circuit
  const latches = circuit.latches.map((latch) => ({
    ...latch,
    initial: netlist.constant(latch.node.type, state(latch.node)),
  }))
  return finish(sampleStates({ ...circuit, latches }, FOLLOWED_LENGTHS, 1))!
}

/** Starts from what holds in sampled states. Initial states are exempt, as a first step is often special. */
export const guessOnWords: Guessing = function* ({ circuit }) {
  const { netlist } = circuit
  const samples = yield* sampleStates(circuit)
  return stagesOf(circuit).map((stage) => () => {
    const summary = stage()
    for (const sample of samples) summary.add(valuationOf(sample))
    return {
      work: Infinity,
      weaken(state) {
        summary.add(state)
        for (const later of statesAfter(circuit, state)) summary.add(valuationOf(later))
      },
      current() {
        const goal = netlist.all(summary.facts())
        return [{ goal, fact: netlist.or(initialStates(circuit), goal) }]
      },
    }
  })
}
