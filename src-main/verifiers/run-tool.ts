import { InputError } from '../diagnostics/diagnostic.ts'
import { inFirstCycle } from '../engine/algorithms/simulation/program-walker.ts'
import { Learnt } from '../engine/core/learnt.ts'
import { builtinTools } from '../engine/portfolio/tools.ts'
import { isRead } from '../language/unread.ts'
import type { Query } from '../program/query.ts'
import { replay } from '../program/replay.ts'
import { witnessOf } from '../program/trace-witness.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { freeVariables } from '../program/variables.ts'
import { verdictOf, type Finding } from '../program/verdict.ts'
import { assumedBy } from '../properties/assumed-by.ts'
import { prepareTask, programOf } from '../properties/prepare.ts'
import { findTool } from './catalogue.ts'
import { hasNothingToCheck, objectionTo, type Subject } from './objections.ts'
import { needsOf } from './open-points.ts'
import type { RunOutcome, RunRequest } from './run.ts'
import { Stopwatch } from './stopwatch.ts'
import { warningsFor, type Effort } from './warnings.ts'

/** The share of the time limit that is kept for reporting, so that the runner need not kill the worker. */
const RESERVE = 0.02
/** The share for vacuity before the tool runs. If that does not settle it, it gets all that the tool leaves. */
const FIRST_LOOK = 0.05

function traceOf(finding: Finding, query: Query): Pick<RunOutcome, 'trace' | 'cycles' | 'spurious'> {
  if (finding.kind !== 'violation' || !finding.witness) return {}
  if (finding.replayed) return { ...finding.replayed, spurious: false }
  const { end, trace, cycles } = replay(query, finding.witness)
  // A replay that gave up on a long loop shows nothing either way.
  return { trace, cycles, spurious: end === 'limit' ? undefined : end !== 'violation' }
}

async function outcomeOf(
  finding: Finding,
  subject: Subject,
  effort: Effort,
  stopwatch: Stopwatch,
): Promise<Omit<RunOutcome, 'commands' | 'log'>> {
  const { query, task } = subject
  const shown = stopwatch.during('replay', () => traceOf(finding, query))
  const witness = finding.kind === 'violation' && shown.spurious === false ? finding.witness : undefined
  const outcome = {
    verdict: verdictOf(finding, query),
    reason: 'reason' in finding ? finding.reason : finding.kind === 'safe' ? query.unprovable : undefined,
    method: 'method' in finding ? finding.method : undefined,
    bound: 'bound' in finding ? finding.bound : undefined,
    ...shown,
    ...assumedBy(query, task.assumptions),
    // What is reachable is so however the open points turn out.
    dependsOn: witness && !query.inverted ? needsOf(query, witness, effort.secondsLeft) : [],
    freeVariables: freeVariables(query.program).map(({ name }) => name),
  }
  const objection = await objectionTo(finding.kind === 'violation' ? { ...finding, witness } : finding, subject, effort)
  if (objection) {
    const { reason, detail } = objection
    return { ...outcome, verdict: 'unknown', reason, warnings: detail ? [detail] : [] }
  }
  const spurious = shown.spurious ? ['The counterexample is spurious: the simulator does not reproduce it.'] : []
  return {
    ...outcome,
    certificate: 'certificate' in finding ? finding.certificate : undefined,
    warnings: [...spurious, ...(await warningsFor(finding, subject, effort))],
  }
}

/** Another tool's counterexample settles the task if it replays. */
function replayed({ witness: trace }: RunRequest, query: Query): Finding | undefined {
  if (!trace) return undefined
  try {
    const witness = witnessOf(query.program, trace)
    const { end } = replay(query, witness, { trace: false })
    return end === 'violation' ? { kind: 'violation', method: 'witness replay', witness } : undefined
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** What holds in the first cycle of a large program is found long before its circuit is built. */
function atOnce(tool: string, query: Query): Finding | undefined {
  const finding = tool === 'builtin' && query.inverted && query.program.kind === 'plc' ? inFirstCycle(query) : undefined
  return finding && ({ ...finding, method: 'simulation' } as Finding)
}

let latest: { top: string; learnt: Learnt } | undefined

/** A changed program of the same name keeps it, since most of its invariants are likely to hold still. */
function learntAbout(top: string): Learnt {
  if (latest?.top !== top) latest = { top, learnt: new Learnt() }
  return latest.learnt
}

async function run(request: RunRequest, stopwatch: Stopwatch): Promise<RunOutcome> {
  const deadline = performance.now() + request.timeoutSeconds * (1 - RESERVE) * 1000
  const secondsLeft = (): number => Math.max(0, deadline - performance.now()) / 1000
  const tool = await findTool(request.tool)
  if (request.task.sources.some((source) => /\.[ci]$/i.test(source.path) && isRead(source))) {
    return (await import('./c-tasks/c-task.ts')).runCTask(tool, request, secondsLeft, stopwatch)
  }
  const { task, timeoutSeconds, memoryMb, cores, certify } = request
  const builtin = builtinTools.find(({ id }) => id === tool.id)
  if (builtin && asTestFormula(task.property) && task.assumptions.length === 0) {
    const { runTest } = await import('./unit-tests/run-test.ts')
    return stopwatch.during('tool', () => runTest(task, secondsLeft))
  }
  const query = await prepareTask(task)
  const subject = { program: await programOf(task), task, query }
  const conclude = (finding: Finding, onlyVacuity?: boolean): ReturnType<typeof outcomeOf> =>
    stopwatch.during('checks', () =>
      outcomeOf(finding, subject, { timeoutSeconds, memoryMb, cores, secondsLeft, onlyVacuity }, stopwatch),
    )

  const early = builtin && stopwatch.during('tool', () => replayed(request, query) ?? atOnce(tool.id, query))
  if (early) return { ...(await conclude(early)), commands: [], log: '' }

  // Asked first, since a tool that only searches would use up its time and say nothing.
  const firstLook = { memoryMb, secondsLeft: () => secondsLeft() * FIRST_LOOK }
  if (await stopwatch.during('checks', () => hasNothingToCheck(subject, firstLook))) {
    return { ...(await conclude({ kind: 'safe' })), commands: [], log: '' }
  }

  if (builtin) {
    const learnt = request.learns ? learntAbout(query.program.name) : undefined
    const finding = await stopwatch.during('tool', () =>
      builtin.solve(query, { timeoutSeconds: secondsLeft(), memoryMb, cores, certify, learnt, stopwatch }),
    )
    return { ...(await conclude(finding)), commands: [], log: '' }
  }

  const { runExternal } = await import('./external.ts')
  const { finding, commands, log } = await runExternal(tool, query, request, secondsLeft, stopwatch)
  return { ...(await conclude(finding, true)), commands, log }
}

/** Runs one tool on one task. Valid input with no model is the verdict `unsupported`; bad input throws `InputError`. */
export async function runTool(request: RunRequest, stopwatch = new Stopwatch()): Promise<RunOutcome> {
  try {
    return await run(request, stopwatch)
  } catch (error) {
    if (!(error instanceof InputError && error.isUnsupported)) throw error
    return { verdict: 'unsupported', reason: error.message, warnings: [], freeVariables: [], commands: [], log: '' }
  }
}
