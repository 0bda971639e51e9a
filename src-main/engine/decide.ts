import type { Circuit } from '../circuit/circuit.ts'
import { coneOfInfluence } from '../circuit/cone.ts'
import { narrowInputs } from '../circuit/reduce/input-ranges.ts'
import type { Inconclusive } from '../program/verdict.ts'
import type { Limits } from './budget.ts'
import { invariantBehind, type Invariant } from './certificate/assemble.ts'
import type { Strategy } from './entrant.ts'
import { Problem, type Outcome } from './problem.ts'
import { finish, race } from './race.ts'
import type { Resumable } from './resumable.ts'
import { lengthOf, runOf, type Run } from './run.ts'
import { shrink } from './simulation/shrink.ts'

export type Decision =
  | { kind: 'violation'; method: string; run: Run }
  /** `bound` as in a `Finding`. `invariant` comes with a proof if the budget says `certify`. */
  | { kind: 'safe'; method: string; bound?: number; invariant?: Invariant }
  | { kind: Inconclusive; reason: string; bound?: number }

/** For BMC to look for a shorter violation than the one at hand: the shorter that is, the likelier it succeeds. */
const shorteningWork = (cycles: number): number => (cycles <= 16 ? 300_000 : cycles <= 32 ? 100_000 : 20_000)
/** Leaps can find violations that would take too long to replay. */
const MAX_CYCLES = 50_000_000

function* shortened({ bounded, limits }: Problem, found: Outcome & { kind: 'violation' }): Resumable<Run> {
  const { model } = found
  if (found.shortest || limits.budget.anyTrace) return runOf(model, found.run)
  const run = runOf(model, yield* shrink(model, found.run))
  const shorter = yield* bounded.until(lengthOf(run) - 1, bounded.work + shorteningWork(lengthOf(run)))
  return shorter?.kind === 'violation' ? runOf(shorter.model, shorter.run) : run
}

function runRace(problem: Problem, strategy: Strategy, confirms: (run: Run) => boolean): Decision {
  const { limits } = problem
  const results = race(
    strategy(problem).map((entrant) => ({ ...entrant, steps: entrant.algorithm(problem) })),
    limits,
  )
  const reasons = new Set<string>()
  for (;;) {
    const next = results.next()
    if (next.done) {
      const end = next.value ?? { kind: 'unknown', reason: [...reasons].join('; ') }
      return { ...end, bound: problem.bounded.clear || undefined }
    }
    const { name: method, result } = next.value
    if (result.kind === 'bounded') return { kind: 'safe', method, bound: result.bound }
    if (result.kind === 'proof') {
      return {
        kind: 'safe',
        method,
        invariant: limits.budget.certify ? invariantBehind(problem, result.proof) : undefined,
      }
    }
    if (result.kind === 'unknown') {
      reasons.add(result.reason)
      continue
    }
    const run = finish(shortened(problem, result), limits) ?? runOf(result.model, result.run)
    if (lengthOf(run) > MAX_CYCLES) reasons.add(`a violation after ${lengthOf(run)} cycles is too long to replay`)
    else if (confirms(run)) return { kind: 'violation', method, run }
    else if (result.model === problem.model)
      return { kind: 'error', reason: `the trace that ${method} found does not replay` }
    else reasons.add('a trace with leaps did not replay')
  }
}

/**
 * Races algorithms on whether a circuit of finite types can reach `bad`; its `cutoff` is the caller's business.
 * A violation is returned only if `confirms` accepts it.
 */
export function decide(
  circuit: Circuit,
  strategy: Strategy,
  limits: Limits,
  confirms: (run: Run) => boolean,
): Decision {
  try {
    return (
      limits.exhaustion() ?? runRace(new Problem(narrowInputs(coneOfInfluence(circuit)), limits), strategy, confirms)
    )
  } catch (error) {
    const isAllocation =
      error instanceof RangeError && /allocation failed|array length|past the limit|maximum size/i.test(error.message)
    if (isAllocation) return { kind: 'out-of-memory', reason: error.message }
    throw error
  }
}
