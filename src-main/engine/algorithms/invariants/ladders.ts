/** Guesses about a model's bits: ladders of candidates, of which only the strongest rung is tried at a time. */
import { TRUE } from '../../../circuit/aig/aig.ts'
import type { Node } from '../../../circuit/node.ts'
import type { Shape } from '../../../circuit/reduce/shapes.ts'
import { rangeOf, type IntType, type Range } from '../../../program/types.ts'
import type { Peers } from '../../core/peers.ts'
import type { Problem } from '../../core/problem.ts'
import type { Resumable } from '../../core/resumable.ts'
import { systemOf } from '../../solvers/sat/backends.ts'
import { linearCandidates, rangeCandidates, simpleCandidates, type Ladder } from './candidates.ts'
import { houdini, type Guesses, type Guessing } from './houdini.ts'
import { Samples } from './samples.ts'

/** A query gets about a second, and more on a large model. */
const WORK_FOR_EACH_QUERY = 3_000_000
const WORK_FOR_EACH_GATE = 200

/** Without the rungs that the samples or an initial state refute. */
export function plausible({ model }: Problem, candidates: Ladder[], samples?: Samples): Guesses {
  const literalOf = (node: Node): number => model.blaster.literalOf(node)
  const nodes = candidates
    .flat()
    .filter((node) => literalOf(node) !== TRUE && model.initially(literalOf(node)) === TRUE)
  const signatures = samples?.signatures(nodes.map(literalOf))
  const holding = new Set(nodes.filter((_, index) => signatures?.[index].every((lanes) => lanes === -1) ?? true))
  const ladders = candidates
    .map((ladder) => ladder.filter((node) => holding.has(node)))
    .filter(({ length }) => length > 0)
  return {
    work: WORK_FOR_EACH_QUERY + WORK_FOR_EACH_GATE * model.aig.size,
    current: () => ladders.flatMap(([rung]) => (rung ? { fact: rung, goal: rung } : [])),
    weaken(state) {
      for (const ladder of ladders) if (ladder.length > 0 && !state(ladder[0])) ladder.shift()
    },
  }
}

/** Ranges, state sets, equalities and implications; then linear relations. */
export const guessOnBits: Guessing = function* (problem) {
  const samples = yield* Samples.of(problem.model)
  return [simpleCandidates, linearCandidates].map(
    (candidates) => () => plausible(problem, candidates(problem, samples), samples),
  )
}

/** Proves what it can about the values that these latches reach. The peers are told too. */
export function* reachableRanges(problem: Problem, peers: Peers, shapes: Shape[]): Resumable<Map<Node, Range>> {
  const tracked = shapes.filter(({ latch }) => problem.model.tracks(latch.node))
  yield* houdini(systemOf(problem.model), peers, plausible(problem, rangeCandidates(problem, tracked)))
  const ranges = new Map<Node, Range>(
    tracked.map(({ latch: { node } }) => [node, { ...rangeOf(node.type as IntType) }]),
  )
  for (const fact of peers.facts) {
    if (fact.kind !== 'apply' || fact.operator !== 'le') continue
    const [a, b] = fact.operands
    const [above, below] = [ranges.get(b), ranges.get(a)]
    if (above && a.kind === 'constant' && (a.value as bigint) > above.low) above.low = a.value as bigint
    if (below && b.kind === 'constant' && (b.value as bigint) < below.high) below.high = b.value as bigint
  }
  return ranges
}
