/** Proves again what earlier proofs have learnt, and tells the peers. That is far quicker than to find it. */
import { gaveUp, type Algorithm } from '../../core/algorithm.ts'
import { systemOf } from '../../solvers/sat/backends.ts'
import { houdini } from './houdini.ts'
import { plausible } from './ladders.ts'

export const recall: Algorithm = function* (problem, peers) {
  const { circuit, model, limits } = problem
  const latches = circuit.latches.filter(({ node }) => model.tracks(node))
  const guesses = limits.budget.learnt?.about({ ...circuit, latches }) ?? []
  const ladders = guesses.map((guess) => [guess])
  yield* houdini(systemOf(model), peers, plausible(problem, ladders))
  return gaveUp('what earlier proofs have learnt is not enough')
}
