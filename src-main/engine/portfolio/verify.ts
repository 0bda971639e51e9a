/** From a query to a finding: builds the circuit, unrolls its loops as far as runs need, and replays each violation. */
import { buildCircuit } from '../../circuit/build-circuit.ts'
import type { Circuit } from '../../circuit/circuit.ts'
import { coneOfInfluence, nodesOf } from '../../circuit/cone.ts'
import { gatesOfAll } from '../../circuit/gates.ts'
import { InputError } from '../../diagnostics/diagnostic.ts'
import { withoutBulk } from '../../program/bulk.ts'
import { withLastPasses } from '../../program/long-loops.ts'
import type { Query } from '../../program/query.ts'
import { replay, type Replay } from '../../program/replay.ts'
import type { Finding } from '../../program/verdict.ts'
import type { Witness } from '../../program/witness.ts'
import { Exhausted, Limits, type Budget } from '../core/budget.ts'
import { certificateOf } from '../core/certificate.ts'
import { finishWaiting } from '../core/resumable.ts'
import { isFurther } from '../core/seats.ts'
import { witnessOf, type Run } from '../core/run.ts'
import { beforeUnrolling, isBulky, isHeavy, simulatedAgain, withoutProved } from './before-unrolling.ts'
import { decide } from './decide.ts'
import type { SearchId } from './descriptions.ts'
import { PLANS } from './plans.ts'
import { Threads, threadsFor } from './threads.ts'
import { sliceQuery, withoutStops } from '../../program/slice.ts'

/** How often loops without a bound are unrolled. The next is tried when a run goes past the one before. */
const UNROLLINGS = [8, 32, 128, 512, 2048]

/** A run reached the cutoff, and in the simulator it ended like this. */
type CutOff = { kind: 'cut off'; end: Replay['end'] }

/** `circuit` is that of `sliced`, a part of `query`. */
async function attempt(
  [query, sliced]: [Query, Query],
  circuit: Circuit,
  unroll: number,
  tool: SearchId,
  limits: Limits,
  isExact = true,
): Promise<Finding | CutOff> {
  const { netlist, bad, cutoff } = circuit
  let last: Replay & { witness: Witness }
  const confirms = (run: Run, isGuess?: boolean): boolean => {
    const witness = witnessOf(circuit, run)
    if (isGuess) return replay(sliced, witness, { trace: false }).end === 'violation'
    const mayMiss = cutoff !== netlist.false || !isExact
    // A run that is no violation needs neither a trace nor the rest of the program.
    const tried =
      mayMiss && query.program.kind === 'plc' ? replay(sliceQuery(query), witness, { trace: false }) : undefined
    const isMiss = tried && tried.end !== 'violation'
    last = { ...(isMiss ? tried : limits.apart('replay', () => replay(query, witness))), witness }
    return last.end === 'violation' || mayMiss
  }
  const decision = await finishWaiting(
    decide({ ...circuit, bad: netlist.or(bad, cutoff) }, PLANS[tool], limits, confirms),
  )
  if (decision.kind === 'violation') {
    const { end, witness, trace, cycles } = last!
    const found = { kind: 'violation', method: decision.method, witness, replayed: { trace, cycles } } as const
    return end === 'violation' ? found : { kind: 'cut off', end }
  }
  if (decision.kind !== 'safe') return decision
  const { invariant, ...finding } = decision
  return invariant ? { ...finding, certificate: certificateOf(invariant.node, invariant.depth, unroll) } : finding
}

/** The circuit of a large program can take longer than the whole limit. */
function buildWithin(query: Query, unroll: number, limits: Limits): Circuit {
  return limits.apart('translation', () => buildCircuit(query, { unroll, pause: () => limits.enforce() }))
}

/** For each abstraction of the program, of the time that is left. Chosen by hand. */
const PART_FOR_ABSTRACTION = 0.5
const PART_FOR_CERTIFICATE = 0.7
const PART_BEFORE_UNROLLING_FURTHER = 0.25
/** Arbitrary elements can keep much from folding, and then the abstraction is larger than the program. */
const MOST_GATES_WITHOUT_BULK = 5_000_000

/** Decides it on a program that has more runs and less code, if that is enough. */
async function searchAbstraction(
  query: Query,
  abstract: Query,
  limits: Limits,
  part = 1,
  mostGates = Infinity,
): Promise<Finding | undefined> {
  const [unroll] = UNROLLINGS
  const own = new Limits({ ...limits.budget, certify: false, timeoutSeconds: part * limits.secondsLeft })
  try {
    const circuit = buildWithin(abstract, unroll, own)
    if (mostGates < Infinity && gatesOfAll(nodesOf(coneOfInfluence(circuit))) > mostGates) return undefined
    const finding = await attempt([query, abstract], circuit, unroll, 'builtin', own, false)
    return finding.kind === 'safe' || finding.kind === 'violation' ? finding : undefined
  } catch (error) {
    if (error instanceof Exhausted || error instanceof InputError) return undefined
    throw error
  }
}

/** A loop that outruns the first unrolling often outruns them all, and each is several times as large. */
async function despiteLoops(
  [query, sliced]: [Query, Query],
  circuit: Circuit,
  limits: Limits,
): Promise<Finding | undefined> {
  const timeoutSeconds = PART_BEFORE_UNROLLING_FURTHER * limits.secondsLeft
  const own = new Limits({ ...limits.budget, certify: false, timeoutSeconds })
  const within = await attempt([query, sliced], withoutLongRuns(circuit), UNROLLINGS[0], 'builtin', own).catch(
    inconclusive,
  )
  if (within.kind === 'violation') return within
  return limits.budget.certify ? undefined : onLastPasses([query, sliced], limits, PART_BEFORE_UNROLLING_FURTHER)
}

async function onLastPasses(
  [query, sliced]: [Query, Query],
  limits: Limits,
  part?: number,
): Promise<Finding | undefined> {
  const abstract = withLastPasses(sliced)
  return abstract && searchAbstraction(query, abstract, limits, part)
}

const withoutLongRuns = (circuit: Circuit): Circuit => ({ ...circuit, cutoff: circuit.netlist.false })

/** What costs less than the circuit of the whole slice, the cheapest first. */
async function shortcuts(query: Query, sliced: Query, limits: Limits): Promise<Finding | undefined> {
  const smaller = withoutStops(sliced)
  const isLight = smaller && !isHeavy(smaller)
  const onSmaller = async (): Promise<Finding | undefined> => smaller && searchAbstraction(query, smaller, limits)
  const onLeaner = async (): Promise<Finding | undefined> => {
    const leaner = !isLight && isBulky(sliced) ? withoutBulk(smaller ?? sliced) : undefined
    return leaner && searchAbstraction(query, leaner, limits, PART_FOR_ABSTRACTION, MOST_GATES_WITHOUT_BULK)
  }
  const first = isLight ? await onSmaller() : undefined
  const { seat } = limits.budget
  return (
    first ??
    (isFurther(seat) ? undefined : beforeUnrolling(query, sliced, limits)) ??
    (await onLeaner()) ??
    (seat ? undefined : simulatedAgain(query, sliced, limits)) ??
    (isLight ? undefined : onSmaller())
  )
}

/** A certificate must hold for the circuit that its checker builds, so a shortcut gives none. */
async function search(query: Query, tool: SearchId, limits: Limits): Promise<Finding> {
  const sliced = query.program.kind === 'plc' ? limits.apart('translation', () => sliceQuery(query)) : query
  const { certify } = limits.budget
  if (tool !== 'builtin' || query.program.kind !== 'plc' || (certify && !isBulky(sliced)))
    return searchCircuit(query, sliced, tool, limits)
  const plain = new Limits({ ...limits.budget, certify: false, timeoutSeconds: limits.secondsLeft })
  // The first seat is at the intervals meanwhile.
  const found = isFurther(plain.budget.seat) && simulatedAgain(query, sliced, plain)
  if (found) return found
  const open = withoutProved(sliced, plain) ?? sliced
  const early = await shortcuts(query, open, plain)
  if (!certify) return early ?? searchCircuit(query, open, tool, limits)
  if (early?.kind !== 'safe') return early ?? searchCircuit(query, sliced, tool, limits)
  // A proof without a certificate is better than none, and leaves time for what a verdict must still ask.
  const own = new Limits({ ...limits.budget, timeoutSeconds: PART_FOR_CERTIFICATE * limits.secondsLeft })
  const certified = await searchCircuit(query, sliced, tool, own).catch(inconclusive)
  return certified.kind === 'safe' || certified.kind === 'violation' ? certified : early
}

function inconclusive(error: unknown): Finding {
  if (error instanceof Exhausted) return error.exhaustion
  if (error instanceof InputError && error.isUnsupported)
    return { kind: 'unsupported', reason: error.diagnostics[0].message }
  throw error
}

async function searchCircuit(query: Query, sliced: Query, tool: SearchId, limits: Limits): Promise<Finding> {
  const isPortfolio = tool === 'builtin' && query.program.kind === 'plc'
  let last: { circuit: Circuit; unroll: number } | undefined
  for (const unroll of UNROLLINGS) {
    try {
      last = { circuit: buildWithin(sliced, unroll, limits), unroll }
    } catch (error) {
      if (last && error instanceof InputError) break
      throw error
    }
    const finding = await attempt([query, sliced], last.circuit, unroll, tool, limits)
    if (finding.kind !== 'cut off') return finding
    const early = isPortfolio && unroll === UNROLLINGS[0] && (await despiteLoops([query, sliced], last.circuit, limits))
    if (early) return early
    // Unrolling further does not help with a loop that never ends.
    if (finding.end === 'stopped' && unroll > UNROLLINGS[0]) break
  }
  const { circuit, unroll } = last!
  const finding = await attempt([query, sliced], withoutLongRuns(circuit), unroll, tool, limits)
  if (finding.kind !== 'safe' && finding.kind !== 'cut off') return finding
  const uncertified = isPortfolio && limits.budget.certify ? await onLastPasses([query, sliced], limits) : undefined
  return (
    uncertified ?? { kind: 'unknown', reason: `a loop can run more than ${unroll} times, and no violation needs fewer` }
  )
}

/** Decides a query with one of the built-in tools. */
export async function verify(query: Query, tool: SearchId, budget: Budget): Promise<Finding> {
  const cores = threadsFor(budget)
  if (cores === 1 || tool !== 'builtin' || query.ctl) return onThisThread(query, tool, budget)
  const seat = new Threads(query, budget, cores)
  const own = await onThisThread(query, tool, { ...budget, seat }).finally(() => seat.stop())
  const { answer = own } = own.kind === 'safe' || own.kind === 'violation' ? {} : seat
  if (answer.kind !== 'violation' || answer.replayed) return answer
  const { end, trace, cycles } = new Limits(budget).apart('replay', () => replay(query, answer.witness!))
  if (end === 'violation') return { ...answer, replayed: { trace, cycles } }
  return { kind: 'error', reason: `the trace that ${answer.method} found does not replay` }
}

async function onThisThread(query: Query, tool: SearchId, budget: Budget): Promise<Finding> {
  const limits = new Limits(budget)
  try {
    if (!query.ctl) return await search(query, tool, limits)

    if (tool !== 'builtin' && tool !== 'builtin-explicit')
      return { kind: 'unsupported', reason: `${tool} cannot check this CTL formula` }
    const { decideCtl } = await import('./ctl.ts')
    return await decideCtl(query, limits, tool === 'builtin' ? undefined : ['explicit CTL'])
  } catch (error) {
    return inconclusive(error)
  }
}
