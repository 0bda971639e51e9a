/** Experiments, which go on in the background of a session. */
import { queueConflictsOf } from '../cooperate/review-queue.ts'
import { runToolOrTeam } from '../cooperate/run.ts'
import { badInput } from '../diagnostics/diagnostic.ts'
import { claim, conduct } from '../runner/conduct.ts'
import type { RunNews } from '../runner/events.ts'
import { changed } from '../runner/context.ts'
import { failureOf } from '../runner/failure.ts'
import { installedTools } from '../runner/installed-tools.ts'
import { executeLocally } from '../runner/local.ts'
import { jobsFor, thisMachine } from '../runner/machine.ts'
import type { Execute } from '../runner/plan.ts'
import { changeExperiment, createExperiment, readExperiment } from '../store/experiments.ts'
import type { ExperimentRecord, Limits } from '../store/records.ts'
import { finalCells, markForRetry } from '../store/runs.ts'
import { teamOf } from '../verifiers/teams.ts'
import { publishedDefinitions } from '../verifiers/user-tools/published.ts'
import type { JobContext } from './jobs.ts'

export interface StartOptions {
  experiment: number
  jobs?: number
  batchSize?: number
  sbatchOptions: string[]
  /** Runs the inconclusive again, under these limits. */
  retryWith?: Partial<Limits>
}

interface CreateRequest extends Pick<ExperimentRecord, 'limits' | 'reuse' | 'executor'> {
  name?: string
  tasks: number[]
  tools: string[]
  jobs?: number
  replicates?: number
}

/** No tool is pinned to its cores, so it is held to what they can do in the time. */
const cpuTimeOfCores = ({ cores, timeoutSeconds }: Limits): number | undefined => cores && cores * timeoutSeconds

const withCpuLimit = (limits: Limits): Limits =>
  limits.cores ? { ...limits, cpuSeconds: limits.cpuSeconds ?? cpuTimeOfCores(limits) } : limits

/** A CPU limit that followed from the cores and the time follows from the new ones. */
export function overridden(old: Limits, given: Partial<Limits>): Limits {
  const { cpuSeconds, ...others } = old
  const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined))
  return withCpuLimit({ ...(cpuSeconds === cpuTimeOfCores(old) ? others : old), ...changes })
}

export async function newExperiment(args: CreateRequest, context: JobContext): Promise<ExperimentRecord> {
  const tools = await installedTools(args.tools)
  const workspace = await context.workspace()
  const experiment = await createExperiment(workspace, {
    ...args,
    tools,
    fingerprints: new Map(tools.filter((tool) => !tool.isPinnedDown).map((tool) => [tool.id, tool.fingerprint])),
    definitions: await publishedDefinitions(tools.map(({ id }) => id)),
    name: args.name ?? `${args.tasks.length} × ${tools.map((tool) => tool.id).join(', ')}`,
    limits: withCpuLimit(args.limits),
    jobs: args.jobs ?? jobsFor(args.limits.cores),
    machine: thisMachine(),
  })
  changed(context, 'experiments')
  return readExperiment(workspace, experiment)
}

async function executorOf(
  { executor }: ExperimentRecord,
  options: StartOptions,
  context: JobContext,
): Promise<Execute> {
  if (executor !== 'slurm') return executeLocally(context.pool, runToolOrTeam)
  const { executeOnSlurm } = await import('../runner/slurm/client.ts')
  return executeOnSlurm({ ...options, workspacePath: context.workspacePath })
}

/** With no new limit, the time is doubled. */
function limitsForRetry(old: Limits, given: Partial<Limits>): Limits {
  if (Object.values(given).some((value) => value !== undefined)) return overridden(old, given)
  return { ...old, timeoutSeconds: old.timeoutSeconds * 2, cpuSeconds: old.cpuSeconds && old.cpuSeconds * 2 }
}

/** Starts or resumes it and returns at once. `run` and `experiment` events follow. */
export async function startExperiment(options: StartOptions, context: JobContext): Promise<ExperimentRecord> {
  const { experiment, jobs, retryWith } = options
  const workspace = await context.workspace()
  const before = await readExperiment(workspace, experiment)
  const execute = await executorOf(before, options, context)
  const claimed = await claim(workspace, experiment, async (inner) => {
    if (retryWith) await markForRetry(inner, experiment)
    // With nothing to run again, no run will have had the new limits.
    const isRetry = retryWith && (await finalCells(inner, experiment)).size < before.tasks * before.tools.length
    const retryLimits = isRetry ? limitsForRetry(before.retryLimits ?? before.limits, retryWith) : undefined
    const fitting = retryLimits && retryWith?.cores ? Math.min(before.jobs, jobsFor(retryWith.cores)) : undefined
    await changeExperiment(inner, experiment, { jobs: jobs ?? fitting, retryLimits })
  })
  const onRun = (news: RunNews): void => context.emit({ type: 'run', ...news })
  const onReuse = (): void => changed(context, 'experiments', 'tasks')
  context.emit({ type: 'experiment', experiment, status: 'running' })
  context.background.start(experiment, async (signal) => {
    try {
      const status = await conduct(workspace, claimed, { execute, signal, onRun, onReuse })
      // The conflicts within a team enter the queue by themselves, those of a cancelled experiment too.
      if (status !== 'interrupted' && before.tools.some(({ id }) => teamOf(id)))
        await queueConflictsOf(experiment, context.under(new AbortController().signal))
      context.emit({ type: 'experiment', experiment, status })
    } catch (error) {
      context.emit({ type: 'experiment', experiment, status: 'interrupted', error: failureOf(error).message })
      throw error
    }
  })
  return claimed.experiment
}

/** Returns when it has ended. Cancelling the call cancels it. */
export async function runExperiment(args: StartOptions, context: JobContext): Promise<ExperimentRecord> {
  const { signal, background } = context
  await startExperiment(args, context)
  const ended = background.wait(args.experiment)
  const cancel = (): void => void background.cancel(args.experiment)
  if (signal.aborted) cancel()
  signal.addEventListener('abort', cancel)
  await ended.finally(() => signal.removeEventListener('abort', cancel))
  return readExperiment(await context.workspace(), args.experiment)
}

/** Returns when its processes are gone. Runs that have ended are kept. */
export async function cancelExperiment(
  { experiment }: { experiment: number },
  context: JobContext,
): Promise<ExperimentRecord> {
  await context.background.cancel(experiment)
  const record = await readExperiment(await context.workspace(), experiment)
  if (record.status !== 'running') return record
  throw badInput('EXP001', `Another process is running experiment ${experiment}`, { help: 'Cancel it there.' })
}
