/**
 * An abstraction of a circuit in which most latches, and the operators that cost many gates, may have any value. A run
 * that only the abstraction has shows which of them must be exact after all.
 */
import { sameValue, type Value } from '../../program/types.ts'
import type { Circuit } from '../circuit.ts'
import { nodesOf } from '../cone.ts'
import { CircuitSimulator, type Frame } from '../evaluate.ts'
import { gatesOf } from '../gates.ts'
import type { Node } from '../node.ts'
import type { CircuitRun } from '../witness.ts'
import { withFree, type Freed } from './free-nodes.ts'

/** An operator with more gates starts out free. Chosen by hand: more than a sum of 64 bits has. */
const COSTLY_GATES = 1000

/** The operands without which the node might have another value in this frame. */
function reasonsFor(node: Node, { valueOf }: Frame): Node[] {
  const { operands } = node
  if (node.kind !== 'apply') return operands
  if (node.operator === 'ite') return [operands[0], operands[valueOf(operands[0]) ? 1 : 2]]
  if (node.type.kind !== 'bool' || (node.operator !== 'and' && node.operator !== 'or')) return operands
  const decisive = operands.find((each) => valueOf(each) === (node.operator === 'or'))
  return decisive ? [decisive] : operands
}

function framesOf(circuit: Circuit, { initial, frames }: CircuitRun): Frame[] {
  const simulator = new CircuitSimulator(circuit, initial)
  return frames.map((inputs) => simulator.step(inputs))
}

export class Localisation {
  private readonly free: Set<Node>

  constructor(private readonly whole: Circuit) {
    const candidates = nodesOf(whole).filter(({ length }) => length === undefined)
    this.free = new Set(candidates.filter((node) => node.kind === 'latch' || gatesOf(node) > COSTLY_GATES))
  }

  /** Nothing once all is exact. */
  abstraction(): Freed | undefined {
    return withFree(this.whole, (node) => this.free.has(node))
  }

  /** Makes exact all that the abstraction's logic reads of this kind. */
  widen({ circuit, originals }: Freed, isWanted: (node: Node) => boolean = () => true): boolean {
    return this.makeExact(circuit.inputs.flatMap(({ node }) => originals.get(node) ?? []).filter(isWanted))
  }

  /** Makes exact the free nodes that the run needs, and that have other values in the whole circuit. */
  refine({ circuit, originals }: Freed, run: CircuitRun): boolean {
    const [abstract, real] = [framesOf(circuit, run), framesOf(this.whole, run)]
    const nextOf = new Map<Node, Node>(circuit.latches.map(({ node, next }) => [node, next]))
    const wrong = new Set<Node>()
    let roots = [circuit.bad]
    for (let at = abstract.length - 1; at >= 0; at--) {
      const needed = new Set(roots)
      roots = [circuit.proceeds]
      for (const node of needed) {
        for (const reason of reasonsFor(node, abstract[at])) needed.add(reason)
        if (nextOf.has(node)) roots.push(nextOf.get(node)!)
        const original = originals.get(node)
        if (original && !sameValue(abstract[at].valueOf(node) as Value, real[at].valueOf(original) as Value))
          wrong.add(original)
      }
    }
    // Control comes first: it is cheap, and often makes the arithmetic beside the point.
    const cheap = [...wrong].filter(({ type, kind }) => kind === 'latch' && type.kind !== 'float')
    return this.makeExact(cheap.length > 0 ? cheap : [...wrong])
  }

  private makeExact(nodes: Node[]): boolean {
    return nodes.filter((node) => this.free.delete(node)).length > 0
  }
}
