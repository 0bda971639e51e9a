/** Random inputs seldom hit a narrow window, such as a position within 5 of its target. A solver finds them at once. */
import type { Literal } from '../../../circuit/aig/aig.ts'
import type { Circuit } from '../../../circuit/circuit.ts'
import { nodesOf } from '../../../circuit/cone.ts'
import type { Node } from '../../../circuit/node.ts'
import type { Model } from '../../../circuit/reduce/model.ts'
import type { Resumable } from '../../core/resumable.ts'
import { bitsOf } from '../../core/run.ts'
import { AigSolver } from '../../solvers/sat/aig-solver.ts'

/** In propagations, for each gate. Chosen by hand. */
const WORK_FOR_EACH_GATE = 10

const MOST_WAYS = 2000

/** For each constant that a latch can be given, the conditions on the way to it: the transitions of a state machine. */
function waysIn({ netlist, latches }: Circuit): Node[] {
  const ways = new Set<Node>()
  const pending = latches.map(({ next }): [Node, Node] => [next, netlist.true])
  for (const [node, guard] of pending) {
    if (node.kind === 'constant') ways.add(guard)
    if (node.kind !== 'apply' || node.operator !== 'ite' || pending.length > latches.length + 4 * MOST_WAYS) continue
    const [condition, then, otherwise] = node.operands
    pending.push([then, netlist.and(guard, condition)], [otherwise, netlist.and(guard, netlist.not(condition))])
  }
  return [...ways].slice(0, MOST_WAYS)
}

export class Aim {
  /** The circuit's conditions, as opposed to the gates inside its arithmetic. */
  readonly conditions: Set<number>
  /** Those of them that are no gates of the model itself. */
  readonly ways: Literal[]
  private readonly solver: AigSolver

  /** `own` is the model's circuit before anything was added to it. */
  constructor(
    private readonly model: Model,
    own = model.circuit,
  ) {
    const tests = nodesOf(own).filter(({ type, kind, length }) => type.kind === 'bool' && kind === 'apply' && !length)
    this.ways = waysIn(own).map((node) => model.blaster.literalOf(node))
    this.conditions = new Set(
      [...this.ways, ...tests.map((node) => model.blaster.literalOf(node))].map((each) => each >> 1),
    )
    this.solver = new AigSolver(model.aig)
  }

  /** Inputs with which a step from the state is a violation, or proceeds and makes one of the goals true. */
  *inputsFor(state: Uint8Array, goals: Literal[]): Resumable<Uint8Array | undefined> {
    const { model, solver } = this
    const { aig, latches, bad, proceeds } = model
    const assumed = [aig.or(bad, proceeds), ...latches.map(({ literal }, at) => literal ^ (1 - state[at]))]
    const found = yield* solver.solveWithin(WORK_FOR_EACH_GATE * aig.size, assumed, [bad, ...goals])
    return found ? bitsOf(model.inputs, (literal) => solver.value(literal)) : undefined
  }
}
