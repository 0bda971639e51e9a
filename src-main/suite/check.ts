/** Runs tools on the properties of a program in files. It needs no workspace. */
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import type { Notations } from '../program/notations.ts'
import type { Story } from '../program/story.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { mapWithProgress } from '../runner/context.ts'
import { divided } from '../runner/machine.ts'
import type { Limits, RunResult } from '../store/records.ts'
import { findTool } from '../verifiers/catalogue.ts'
import type { SuiteContext } from './jobs.ts'
import { tasksOf, type NamedTask, type TaskFiles } from './read-tasks.ts'

/** A built-in tool needs no search, which keeps the usual `check` quick to start. */
export async function toolIds(names: string[]): Promise<string[]> {
  const named = names.includes('all') ? [] : await Promise.all(names.map(findTool))
  if (named.length > 0 && named.every(({ executables }) => executables.length === 0)) return named.map(({ id }) => id)
  const { installedTools } = await import('../runner/installed-tools.ts')
  return (await installedTools(names)).map(({ id }) => id)
}

interface CheckRequest extends TaskFiles {
  tools: string[]
  limits: Limits
  jobs?: number
  /** Tells the story of a run's trace. */
  tell?: (task: Task, run: RunResult) => Promise<Story | undefined>
}

export interface CheckResult extends Omit<NamedTask, 'task' | 'model'>, Omit<RunResult, 'cycles' | 'trace'> {
  property: string
  tool: string
  cycles: number | null
  trace: Trace | null
  story?: Story
}

interface Checked {
  results: CheckResult[]
  notes: Diagnostic[]
  notations?: Notations
}

export function checkFiles(request: CheckRequest, context: SuiteContext): Promise<Checked> {
  return context.pool.keepingWorkers(() => checkAll(request, context))
}

async function checkAll(request: CheckRequest, context: SuiteContext): Promise<Checked> {
  const tools = await toolIds(request.tools)
  const { tasks, notes, notations } = await tasksOf(request, context)
  const runs = tasks.flatMap((task) => tools.map((tool) => ({ ...task, tool })))
  const { limits, jobs } = divided(request.limits, runs.length, request.jobs)
  const results = await mapWithProgress(
    context,
    { label: 'Checking', jobs },
    runs,
    async ({ task, tool, ...about }) => {
      const run = await context.run({ task, tool, ...limits, learns: tools.length === 1 && tasks.length > 1 })
      const {
        verdict,
        seconds,
        cycles = null,
        trace = null,
        ...rest
      } = { ...run, story: await request.tell?.(task, run) }
      // A run that was killed says nothing of its model.
      const assumed = { assumptions: task.assumptions, dependsOn: [] }
      return { property: task.property, tool, verdict, seconds, cycles, trace, ...about, ...assumed, ...rest }
    },
  )
  return { results, notes, notations }
}
