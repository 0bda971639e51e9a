/**
 * The portfolio: it races the algorithms of a line-up on a circuit, carries their messages, and turns the first outcome
 * that holds up into a decision.
 */
import type { Circuit } from '../../circuit/circuit.ts'
import { coneOfInfluence } from '../../circuit/cone.ts'
import type { Node } from '../../circuit/node.ts'
import type { Inconclusive } from '../../program/verdict.ts'
import { boundedBmc } from '../algorithms/bmc.ts'
import { shrink } from '../algorithms/simulation/shrink.ts'
import { gaveUp, runOnWords, type Algorithm, type Outcome, type Proof, type Violation } from '../core/algorithm.ts'
import { Limits } from '../core/budget.ts'
import { Peers } from '../core/peers.ts'
import { Problem, type Confirms } from '../core/problem.ts'
import { unless, type Resumable } from '../core/resumable.ts'
import { lengthOf, runOf, type Run } from '../core/run.ts'
import { isFurther } from '../core/seats.ts'
import type { Backend } from '../solvers/solver.ts'
import type { Invariant } from './invariant.ts'
import { race, type Runner } from './race.ts'

export type Decision =
  | { kind: 'violation'; method: string; run: Run }
  /** `bound` as in a `Finding`. `invariant` comes with a proof if the budget says `certify`. */
  | { kind: 'safe'; method: string; bound?: number; invariant?: Invariant }
  | { kind: Inconclusive; reason: string; bound?: number }

export interface Entrant extends Partial<Pick<Runner<Outcome>, 'share' | 'delayMs'>> {
  /** Reported as the method. */
  name: string
  algorithm: Algorithm
  /** Its share until it tells that it has settled. */
  firstShare?: number
  /** It retires once a violation is known to exist. */
  provesOnly?: boolean
}

export type LineUp = (problem: Problem) => Entrant[]

/** One race, on bits or on words. */
export interface Heat {
  /** As reduced for this race. */
  circuit: Circuit
  lineUp: LineUp
  /** For the search for a shorter violation. */
  backend: Backend
  invariantOf(problem: Problem, facts: Node[], proof: Proof): Invariant
  /** The states that the reduction of `circuit` left out, of which a whole proof on it says nothing. */
  leftOut?: Node
  /** Of the time that is left. Default: all. */
  partOfTime?: number
  mostSeconds?: number
  /** Whether the threads of a run divide its line-up. That of a race inside an algorithm is not. */
  isShared?: boolean
  /** Whether further threads leave it to the first, and set up the next meanwhile. */
  isForFirstSeat?: boolean
}

/** Takes a cone of influence. Each heat is set up only if those before it have decided nothing. */
export type Plan = (cone: Circuit) => Resumable<Heat>[]

/**
 * For BMC to look for a shorter violation than one of so many cycles: the shorter that is, the likelier it succeeds.
 * Tuned on the engine benchmark, where more made `builtin` slower than ABC's BMC.
 */
const SHORTENING = [
  { cycles: 16, work: 300_000 },
  { cycles: 32, work: 100_000 },
  { cycles: Infinity, work: 20_000 },
]
/** Leaps can find violations that would take minutes to replay. */
const MAX_CYCLES = 50_000_000
/** A quicker proof is found again sooner than it is recalled. Chosen by hand. */
const MS_WORTH_LEARNING = 30

/** For an algorithm that has had another circuit decided, and can translate its runs and invariants. */
export function outcomeOf(
  decision: Decision,
  runOf = (run: Run): Run => run,
  invariantOf = (node: Node): Node => node,
): Outcome {
  if (decision.kind === 'violation') return { kind: 'violation', run: runOf(decision.run), isShortened: true }
  if (decision.kind !== 'safe') return gaveUp(decision.reason)
  const { invariant } = decision
  return {
    kind: 'proof',
    proof: { depth: invariant?.depth ?? 1, lemmas: () => [invariantOf(invariant!.node)], isWhole: true },
  }
}

function* shortened({ backend }: Heat, problem: Problem, heard: Peers, found: Violation): Resumable<Run> {
  if (found.shortest || found.isShortened || problem.limits.budget.anyTrace) return runOnWords(found)
  const run = found.model ? runOf(found.model, yield* shrink(found.model, found.run)) : found.run
  const length = lengthOf(run)
  if (length <= heard.clear + 1) return run
  const { work } = SHORTENING.find(({ cycles }) => length <= cycles)!
  const shorter = yield* boundedBmc(backend, length - 1, work)(problem, heard)
  return shorter.kind === 'violation' ? runOnWords(shorter) : run
}

/** `heard` listens to all that the entrants tell each other. */
function runnersOf(entrants: Entrant[], problem: Problem, heard: Peers): Runner<Outcome>[] {
  const everyone = [heard]
  const runners = entrants.map(({ name, algorithm, share = 1, firstShare = share, delayMs = 0 }) => {
    const peers = new Peers((message) => {
      for (const other of everyone) if (other !== peers) other.hear(message)
      if (message.kind === 'settled') runner.share = share
      if (message.kind === 'refuted')
        entrants.forEach(({ provesOnly }, index) => provesOnly && (runners[index].share = 0))
    })
    everyone.push(peers)
    const runner: Runner<Outcome> = {
      name,
      steps: algorithm(problem, peers),
      share: firstShare,
      usualShare: share,
      delayMs,
    }
    return runner
  })
  return runners
}

function* runHeat(heat: Heat, problem: Problem): Resumable<Decision> {
  const { limits } = problem
  const heard = new Peers()
  const reasons = new Set<string>()
  const started = performance.now()
  function* judge(method: string, outcome: Outcome): Resumable<Decision | undefined> {
    if (outcome.kind === 'bounded') return { kind: 'safe', method, bound: outcome.bound }
    if (outcome.kind === 'unknown') return void reasons.add(outcome.reason)
    if (outcome.kind === 'proof') {
      const { proof } = outcome
      if (performance.now() - started >= MS_WORTH_LEARNING && (limits.budget.certify || !proof.isWhole))
        limits.budget.learnt?.add([...heard.facts, ...proof.lemmas()])
      if (!limits.budget.certify) return { kind: 'safe', method }
      if (!proof.isWhole) return { kind: 'safe', method, invariant: heat.invariantOf(problem, heard.facts, proof) }
      const { netlist } = problem.circuit
      const node = netlist.or(heat.leftOut ?? netlist.false, netlist.all(proof.lemmas()))
      return { kind: 'safe', method, invariant: { node, depth: proof.depth } }
    }
    const run =
      (yield* unless(() => limits.exhaustion(), shortened(heat, problem, heard, outcome))) ?? runOnWords(outcome)
    if (lengthOf(run) > MAX_CYCLES)
      return void reasons.add(`a violation after ${lengthOf(run)} cycles is too long to replay`)
    if (problem.confirms(run)) return { kind: 'violation', method, run }
    if (outcome.model && outcome.model !== problem.model) return void reasons.add('a trace with leaps did not replay')
    return { kind: 'error', reason: `the trace that ${method} found does not replay` }
  }
  const end = yield* race(
    runnersOf(heat.lineUp(problem), problem, heard),
    limits,
    judge,
    heat.isShared ? limits.budget.seat : undefined,
  )
  if (end && 'method' in end) return end
  return { ...(end ?? { kind: 'unknown', reason: [...reasons].join('; ') }), bound: heard.clear || undefined }
}

/**
 * Decides whether a circuit can reach `bad`; its `cutoff` is the caller's business. A violation is returned only if
 * `confirms` accepts it.
 */
export function* decide(circuit: Circuit, plan: Plan, limits: Limits, confirms: Confirms): Resumable<Decision> {
  let last: Decision & { kind: Inconclusive } = { kind: 'unknown', reason: 'there is nothing to try' }
  try {
    for (const setUp of limits.exhaustion() ? [] : plan(coneOfInfluence(circuit))) {
      const heat = yield* setUp
      if (heat.isForFirstSeat && isFurther(limits.budget.seat)) continue
      const own = heat.partOfTime
        ? new Limits({
            ...limits.budget,
            timeoutSeconds: Math.min(heat.partOfTime * limits.secondsLeft, heat.mostSeconds ?? Infinity),
          })
        : limits
      const decision = yield* runHeat(heat, new Problem(heat.circuit, own, confirms))
      if (decision.kind !== 'timeout' && decision.kind !== 'unknown') return decision
      last = { ...decision, bound: Math.max(decision.bound ?? 0, last.bound ?? 0) || undefined }
    }
    return { ...last, ...limits.exhaustion() }
  } catch (error) {
    const isAllocation =
      error instanceof RangeError && /allocation failed|array length|past the limit|maximum size/i.test(error.message)
    if (isAllocation) return { kind: 'out-of-memory', reason: error.message }
    throw error
  }
}
