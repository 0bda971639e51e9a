/** Explains the counterexamples of tasks, finding them first where none is given. */
import { availableParallelism } from 'node:os'
import { InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { mapInParallel } from '../io/parallel.ts'
import { assumedOf, type Assumed } from '../program/assumed.ts'
import type { Notations } from '../program/notations.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import type { Verdict } from '../program/verdict.ts'
import { projectOf } from '../project/asked.ts'
import { projectAmong } from '../project/find.ts'
import type { ProjectContext } from '../project/jobs.ts'
import { chosen, planProject } from '../project/plan.ts'
import { installedTools } from '../runner/installed-tools.ts'
import { translatorVersion } from '../runner/machine.ts'
import { explainedOnce } from '../store/explanations.ts'
import { hashOf } from '../store/hash.ts'
import type { Limits } from '../store/records.ts'
import { listTasks, loadTask, readTask } from '../store/tasks.ts'
import { tasksOf, type NamedTask, type TaskFiles } from '../suite/read-tasks.ts'
import type { ExplainRequest, Explanation } from './explain.ts'
import type { ExplainContext } from './jobs.ts'

interface ExplainOptions extends Pick<ExplainRequest, 'weights'> {
  limits: Limits
  repairs: boolean
}

type Explained = { tool: string; verdict: Verdict; reason?: string; warnings: string[] } & Assumed &
  (Explanation | typeof NOTHING)

const NOTHING = { cause: null, suspects: [], trace: null, cycles: null, inputs: [], repairs: [] }

/** The search for repairs stops after this long, or at the run's own limit. */
const REPAIR_SECONDS = 10

function explainTrace(
  request: Omit<ExplainRequest, 'timeoutSeconds'>,
  given: Limits,
  context: ExplainContext,
): Promise<Explanation> {
  const timeoutSeconds = Math.min(given.timeoutSeconds, REPAIR_SECONDS)
  return context.jobs.explain(
    { ...request, timeoutSeconds },
    { ...given, timeoutSeconds: given.timeoutSeconds + 2 * REPAIR_SECONDS },
  )
}

async function findAndExplain(
  tool: string,
  request: Omit<ExplainRequest, 'timeoutSeconds' | 'trace'>,
  given: Limits,
  context: ExplainContext,
): Promise<Explained> {
  const result = await context.run({ task: request.task, tool, ...given })
  const { verdict, trace: found, spurious, reason, warnings } = result
  const about = { tool, verdict, warnings, ...assumedOf(result) }
  if (found && !spurious) {
    try {
      return { ...about, reason, ...(await explainTrace({ ...request, trace: found }, given, context)) }
    } catch (error) {
      // One trace that cannot be explained does not take the other results with it.
      if (!(error instanceof InputError)) throw error
      return { ...about, reason: error.diagnostics[0].message, ...NOTHING }
    }
  }
  return {
    ...about,
    reason: spurious ? 'Its counterexample is spurious' : (reason ?? 'There is no trace to explain'),
    ...NOTHING,
  }
}

/** `all` has the tasks that were not chosen too. */
async function tasksOfProject(
  args: TaskFiles & { only?: string[] },
  context: ProjectContext,
): Promise<Awaited<ReturnType<typeof tasksOf>> & { all: NamedTask[] }> {
  const { requirements, notes, tops } = await planProject(await projectOf(args), context)
  const notations = Object.assign({}, ...tops.map((top) => top.notations))
  return { tasks: chosen(requirements, args.only), all: requirements, notes, notations }
}

/** Takes its tasks as `check` does. A repair keeps all the other properties that are asked. */
export async function explainFiles(
  args: TaskFiles & ExplainOptions & { tools: string[]; only?: string[] },
  context: ProjectContext & ExplainContext,
): Promise<{
  results: (Explained & { property: string; name: string })[]
  notes: Diagnostic[]
  notations?: Notations
}> {
  const tools = await installedTools(args.tools)
  const isProject = args.only !== undefined || projectAmong(args) !== undefined
  const {
    tasks,
    notes,
    notations,
    all = tasks,
  } = isProject ? await tasksOfProject(args, context) : { ...(await tasksOf(args, context)), all: undefined }
  const keptBy = ({ top, settings }: Task): ExplainRequest['keep'] =>
    all
      .filter(({ task }) => !isProject || (task.top === top && hashOf(task.settings) === hashOf(settings)))
      .map(({ task: { property, assumptions } }) => ({ property, assumptions }))
  const runs = tasks.flatMap((named) => tools.map((tool) => ({ ...named, tool: tool.id })))
  const results = await mapInParallel(runs, availableParallelism(), async ({ name, task, tool }) => ({
    property: task.property,
    name,
    ...(await findAndExplain(
      tool,
      { task, keep: args.repairs ? keptBy(task) : undefined, weights: args.weights },
      args.limits,
      context,
    )),
  }))
  return { results, notes, notations }
}

/** A stored task, with any tool's trace or else the one that `builtin` finds. A repair keeps its program's other tasks. */
export async function explainStored(
  args: ExplainOptions & { task: number; trace?: Trace },
  context: ExplainContext,
): Promise<Explanation | Explained> {
  const workspace = await context.workspace()
  const record = await readTask(workspace, args.task)
  const siblings = (await listTasks(workspace, record.library)).filter(
    (each) => each.sourceSet === record.sourceSet && each.top === record.top,
  )
  const keep = args.repairs
    ? siblings.map(({ formula, assumptions }) => ({ property: formula, assumptions }))
    : undefined
  const request = { task: await loadTask(workspace, record), keep, weights: args.weights }
  const { trace, limits } = args
  if (!trace) return findAndExplain('builtin', request, limits, context)
  const asked = { task: record.id, request: [trace, keep, args.weights, limits, translatorVersion()] }
  return explainedOnce(workspace, asked, () => explainTrace({ ...request, trace }, limits, context))
}
