import type { Circuit } from '../../../circuit/circuit.ts'
import { isCostly, nodesOf } from '../../../circuit/cone.ts'
import type { Node } from '../../../circuit/node.ts'
import { withFree } from '../../../circuit/reduce/free-nodes.ts'
import { Model } from '../../../circuit/reduce/model.ts'
import type { Shape } from '../../../circuit/reduce/shapes.ts'
import { gaveUp, type Outcome } from '../../core/algorithm.ts'
import type { Problem } from '../../core/problem.ts'
import type { Resumable } from '../../core/resumable.ts'
import { Pdr } from './pdr.ts'
import { BITS, type Vocabulary } from './vocabulary.ts'
import { Zones } from './zones.ts'

/** A violation of the abstraction says nothing, and neither do the others' facts say anything of its runs. */
function* proveWithFree(
  { circuit, shapes }: Problem,
  what: string,
  isFree: (node: Node) => boolean,
  vocabularyOf: (model: Model) => Vocabulary,
): Resumable<Outcome> {
  const abstract = withFree(circuit, isFree)?.circuit
  if (!abstract) return gaveUp(`no ${what} to leave out`)
  const model = new Model(abstract, shapes)
  yield
  const outcome = yield* new Pdr(model, { facts: [] }, vocabularyOf(model)).solve()
  return outcome.kind === 'proof' ? outcome : gaveUp(`no proof without ${what}`)
}

/** PDR without floating-point arithmetic, products and quotients, on which few safety properties depend. */
export function controlPdr(problem: Problem): Resumable<Outcome> {
  return proveWithFree(problem, 'arithmetic', isCostly, (model) => new Zones(model, problem.counters))
}

/** The nodes that turn a counter's value into a Boolean. */
function testsOf(circuit: Circuit, counters: Shape[]): Set<Node> {
  const counting = new Set<Node>(counters.map(({ latch }) => latch.node))
  const tests = new Set<Node>()
  for (const node of nodesOf(circuit)) {
    if (!node.operands.some((operand) => counting.has(operand))) continue
    ;(node.type.kind === 'bool' && node.length === undefined ? tests : counting).add(node)
  }
  return tests
}

/** PDR in which a timer may have run out or not in any cycle. With the timers goes most of the circuit. */
export function* untimedPdr(problem: Problem): Resumable<Outcome> {
  const tests = testsOf(problem.circuit, problem.counters)
  return yield* proveWithFree(
    problem,
    'timers',
    (node) => tests.has(node),
    () => BITS,
  )
}
