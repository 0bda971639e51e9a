/** k-induction (Sheeran, Singh and Stålmarck), strengthened by the facts that it or others have proved. */
import { gaveUp, type Algorithm, type Outcome } from '../core/algorithm.ts'
import type { Peers } from '../core/peers.ts'
import type { Problem } from '../core/problem.ts'
import { unless, type Resumable } from '../core/resumable.ts'
import { solving, type Backend, type System } from '../solvers/solver.ts'
import { BoundedSearch } from './bmc.ts'
import { houdini, type Guessing } from './invariants/houdini.ts'

/** The depth that is tried before each further stage of invariants is generated. */
const SHALLOW = 1
/** Past this a proof is better left to PDR. */
const MAX_DEPTH = 200

/** The first depth at which the step case holds. */
function* inductiveDepth(system: System, { facts }: Peers, maxDepth: number): Resumable<number | undefined> {
  const step = system.unroll('anywhere')
  const known = facts.map((fact) => system.literalOf(fact))
  for (let depth = 0; depth <= maxDepth; depth++) {
    for (const fact of known) step.addClause([step.at(depth, fact)])
    const fails = yield* step.solveWithin(Infinity, [step.at(depth, system.bad)])
    if (!fails) return fails === false ? depth : undefined
    step.addClause([step.at(depth, system.proceeds)])
  }
  return undefined
}

function* induct(system: System, { limits }: Problem, peers: Peers, maxDepth: number): Resumable<Outcome | undefined> {
  let depth: number | undefined
  // New facts may well allow a short proof, which is cheaper to find and to check.
  for (let known = -1; depth === undefined && known < peers.facts.length;) {
    known = peers.facts.length
    depth = yield* unless(() => peers.facts.length > known, inductiveDepth(system, peers, maxDepth))
  }
  if (depth === undefined) return undefined
  const base = depth > peers.clear ? yield* new BoundedSearch(system, limits, peers).until(depth) : undefined
  return base ?? { kind: 'proof', proof: { model: system.model, depth: Math.max(1, depth), lemmas: () => [] } }
}

/** `patienceMs` is for the try before any guess. */
export function kInduction(backend: Backend, guessing?: Guessing, patienceMs = Infinity): Algorithm {
  return solving(backend, function* (system, problem, peers) {
    const early = (): Resumable<Outcome | undefined> => induct(system, problem, peers, SHALLOW)
    let outcome = guessing && (yield* unless((ms) => ms > patienceMs, early()))
    const stages = guessing && !outcome ? yield* guessing(problem) : []
    while (!outcome && stages.length > 0) {
      const known = peers.facts.length
      yield* houdini(system, peers, stages.shift()!())
      if (stages.length > 0 && peers.facts.length > known) outcome = yield* early()
    }
    return (
      outcome ??
      (yield* induct(system, problem, peers, MAX_DEPTH)) ??
      gaveUp(`not inductive at a depth of ${MAX_DEPTH}`)
    )
  })
}
