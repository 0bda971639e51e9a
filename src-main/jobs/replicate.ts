/** Runs an experiment again, such as a bundle's, and tells how the two differ. */
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import { loadChanges } from '../reports/load.ts'
import { limitsText, machineText } from '../reports/setup-text.ts'
import { installedTools } from '../runner/installed-tools.ts'
import { jobsFor } from '../runner/machine.ts'
import type { Change } from '../scoring/changes.ts'
import type { Measure } from '../scoring/measures.ts'
import { readDefinitions, readExperiment } from '../store/experiments.ts'
import { readMatrix } from '../store/matrix.ts'
import type { ExperimentRecord, Limits } from '../store/records.ts'
import { readTranslators } from '../store/runs.ts'
import { experimentTasks } from '../store/tasks.ts'
import { requireSelected } from '../suite/narrow-suites.ts'
import type { Selection } from '../suite/selection.ts'
import { listTools } from '../verifiers/catalogue.ts'
import { membersOf } from '../verifiers/teams.ts'
import { newExperiment, overridden } from './experiments.ts'
import type { JobContext } from './jobs.ts'

export interface ReplicationPlan {
  /** `obstacle` says why a tool cannot run here. */
  tools: { id: string; version: string; installed?: string; obstacle?: string }[]
  /** Those that came with it and that the user has not added. They are text to show, and nothing reads them as tools. */
  definitions: { id: string; text: string }[]
}

export async function planReplication(
  { experiment }: { experiment: number },
  context: JobContext,
): Promise<ReplicationPlan> {
  const workspace = await context.workspace()
  const { tools, limits } = await readExperiment(workspace, experiment)
  if (limits.timeoutSeconds === 0)
    throw badInput('EXP007', `Experiment ${experiment} was imported from a table, and has no programs to run`)
  const known = new Set((await listTools()).map(({ id }) => id))
  const definitions = Object.entries(await readDefinitions(workspace, experiment))
    .filter(([id]) => !known.has(id))
    .map(([id, text]) => ({ id, text }))
  const examine = async ({ id, version }: ExperimentRecord['tools'][0]): Promise<ReplicationPlan['tools'][0]> => {
    // By exact id: a name such as `all`, or a family's, would let a bundle choose among the user's tools.
    const unknown = membersOf(id).find((member) => !known.has(member))
    if (unknown !== undefined) {
      const isDefined = definitions.some((each) => each.id === unknown)
      return {
        id,
        version,
        obstacle: isDefined
          ? `You have not added the definition of ${unknown}`
          : `There is no tool named ${unknown} here`,
      }
    }
    try {
      return { id, version, installed: (await installedTools([id]))[0].version }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return { id, version, obstacle: error.diagnostics[0].help ?? error.diagnostics[0].message }
    }
  }
  return { tools: await Promise.all(tools.map(examine)), definitions }
}

interface ReplicateRequest extends Pick<ExperimentRecord, 'executor'> {
  experiment: number
  name?: string
  /** Default: those of its own that can run here. */
  tools?: string[]
  /** Override its latest. */
  limits: Partial<Limits>
  jobs?: number
  selection?: Selection
}

/** Makes the experiment, which reuses no run, and does not start it. */
export async function newReplication(args: ReplicateRequest, context: JobContext): Promise<ExperimentRecord> {
  const { experiment: replicates, selection = {}, executor } = args
  const workspace = await context.workspace()
  const original = await readExperiment(workspace, replicates)
  const plan = await planReplication(args, context)
  const tools = args.tools ?? plan.tools.filter(({ obstacle }) => !obstacle).map(({ id }) => id)
  if (tools.length === 0) {
    const help = plan.tools.map(({ id, obstacle }) => `${id}: ${obstacle}`).join('\n')
    throw badInput('EXP002', `No tool of experiment ${replicates} can run here`, { help })
  }
  const { repetitions, ...limits } = overridden(original.retryLimits ?? original.limits, args.limits)
  return newExperiment(
    {
      name: args.name ?? `${original.name}, again`,
      tasks: requireSelected(await experimentTasks(workspace, replicates), selection).map(({ id }) => id),
      tools,
      limits: repetitions && repetitions > 1 ? { ...limits, repetitions } : limits,
      jobs: args.jobs ?? Math.max(1, Math.min(original.jobs, jobsFor(limits.cores))),
      reuse: false,
      executor,
      replicates,
    },
    context,
  )
}

export interface Differences {
  original: number
  /** How the two were set up differently, a sentence each. */
  setup: string[]
  /** The runs that both have. */
  compared: number
  /** The original's runs on the same tasks that were not made again. */
  notRepeated: number
  changes: Change[]
  measure?: Measure
}

async function setupDifferences(
  before: ExperimentRecord,
  after: ExperimentRecord,
  context: JobContext,
): Promise<string[]> {
  const workspace = await context.workspace()
  const describe = async ({
    id,
    limits,
    retryLimits,
    jobs,
    machine,
    tools,
  }: ExperimentRecord): Promise<Map<string, string>> =>
    new Map([
      ...tools.map((tool) => [`Tool ${tool.id}`, tool.version || 'no version'] as const),
      ['ScanBench', (await readTranslators(workspace, id)).join(', ') || 'no run'],
      ['Limits', limitsText(retryLimits ?? limits)],
      ['Runs at a time', String(jobs)],
      ['Machine', machineText(machine)],
    ])
  const [old, now] = [await describe(before), await describe(after)]
  const [oldDefinitions, definitions] = [
    await readDefinitions(workspace, before.id),
    await readDefinitions(workspace, after.id),
  ]
  const withoutComments = (text: string): string => text.replace(/^#.*\n/gm, '')
  return [
    ...[...new Set([...old.keys(), ...now.keys()])]
      .filter((key) => old.get(key) !== now.get(key))
      .map((key) => `${key}: ${old.get(key) ?? 'not run'} then, ${now.get(key) ?? 'not run'} now.`),
    ...Object.entries(definitions)
      .filter(
        ([id, text]) =>
          Object.hasOwn(oldDefinitions, id) && withoutComments(oldDefinitions[id]) !== withoutComments(text),
      )
      .map(([id]) => `Tool ${id}: your definition is not the original one.`),
    ...(after.tasks < before.tasks ? [`Tasks: ${after.tasks} of the ${before.tasks} were chosen.`] : []),
    ...(before.earlierModel > 0
      ? [`Tasks that meant something else under the original's earlier model: ${before.earlierModel}.`]
      : []),
  ]
}

export async function differencesOf(
  { experiment, measure }: { experiment: number; measure?: Measure },
  context: JobContext,
): Promise<Differences> {
  const workspace = await context.workspace()
  const later = await readMatrix(workspace, experiment)
  const original = later.experiment.replicates
  if (original === null) throw badInput('EXP007', `Experiment ${experiment} replicates no other`)
  const earlier = await readMatrix(workspace, original)
  const rows = new Map(later.rows.map((row) => [row.id, row]))
  const columns = earlier.experiment.tools.map(({ id }) => later.experiment.tools.findIndex((tool) => tool.id === id))
  const again = earlier.rows.flatMap(({ id, verdicts }) =>
    rows.has(id) ? columns.filter((_, at) => verdicts[at]).map((column) => rows.get(id)!.verdicts[column]) : [],
  )
  const compared = again.filter(Boolean).length
  const found = await loadChanges({ before: original, after: experiment, measure }, context)
  const setup = await setupDifferences(earlier.experiment, later.experiment, context)
  return {
    original,
    setup,
    compared,
    notRepeated: again.length - compared,
    changes: found.changes,
    measure: found.measure,
  }
}
