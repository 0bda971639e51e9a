/** Checks a project's requirements. It needs no workspace. */
import { join } from 'node:path'
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import { groupBy } from '../io/group.ts'
import { userFolder } from '../io/locations.ts'
import { Memo } from '../io/memo.ts'
import type { Task } from '../program/task.ts'
import { mapWithProgress } from '../runner/context.ts'
import { divided } from '../runner/machine.ts'
import type { Limits } from '../store/records.ts'
import { toolIds } from '../suite/check.ts'
import { decide, type Decision, type Effort } from './decide.ts'
import type { ProjectContext } from './jobs.ts'
import { chosen, planProject, type Planned } from './plan.ts'
import type { Acceptance, Project } from './project.ts'
import { countsOf, type ProjectReport, type RequirementResult, type Status } from './report.ts'

export const DEFAULT_TIMEOUT_SECONDS = 60

export interface CheckOptions {
  /** The ids of the requirements to check. That of one with `each` stands for all its instances. */
  only?: string[]
  tools?: string[]
  limits?: Partial<Limits>
  jobs?: number
  /** Has Z3 re-check each proof, which makes its evidence `proved`. */
  certify?: boolean
  /** Default: yes. */
  reuse?: boolean
  /** The folder of earlier verdicts. */
  cache?: string
}

export interface CheckedProject {
  report: ProjectReport
  /** The task of each result, in their order. */
  tasks: Task[]
}

const IN_STAND_IN = 'The error is that of a stand-in, for code with no exact model. The real code may have none.'

function statusOf({ verdict, evidence }: Decision, acceptance?: Acceptance): Status {
  if (!evidence) return 'inconclusive'
  return verdict === 'true' ? 'passed' : acceptance ? 'accepted' : 'violated'
}

async function resultOf(
  requirement: Planned,
  effort: Effort,
  project: Project,
  context: ProjectContext,
): Promise<RequirementResult> {
  const {
    task,
    name: id,
    formula,
    reading,
    sentence = reading,
    top,
    each,
    span,
    kind,
    eocForm,
    named,
    settings,
    model,
  } = requirement
  const decision = await decide(requirement, effort, context)
  const { trace = null, cycles = null, verdict } = decision
  const acceptance = project.accepted.find((accepted) => accepted.id === id)
  const status = statusOf(decision, acceptance)
  const { position, isInStandIn } = trace && verdict === 'false' ? await context.jobs.failureOf({ task, trace }) : {}
  return {
    ...{ id, name: id, sentence, reading, formula, property: formula, top, each, status },
    // A run that was killed says nothing of its model.
    ...{ model, assumptions: task.assumptions, dependsOn: [] },
    ...decision,
    ...{ trace, cycles, span, kind, eocForm, named, settings },
    position: position ?? requirement.position,
    warnings: [...decision.warnings, ...(isInStandIn ? [IN_STAND_IN] : [])],
    accepted: status === 'accepted' ? acceptance!.reason : undefined,
  }
}

/** The most time for the questions about one plant model. One that is not settled by then gives no warning. */
const PLANT_SECONDS = 10

/** They go with each `true` that rests on that model. */
async function addPlantWarnings(
  requirements: Planned[],
  results: RequirementResult[],
  limit: number,
  context: ProjectContext,
): Promise<void> {
  const resting = requirements
    .map(({ task }, index) => ({ task, result: results[index] }))
    .filter(({ result }) => result.status === 'passed' && result.model?.plant)
  for (const group of groupBy(resting, ({ task }) =>
    JSON.stringify([task.top, task.settings, task.assumptions]),
  ).values()) {
    const warnings = await context.jobs.plantWarnings({
      task: group[0].task,
      timeoutSeconds: Math.min(limit, PLANT_SECONDS),
    })
    for (const { result } of group) result.warnings = [...result.warnings, ...warnings]
  }
}

/** One that stayed would hide the next violation. */
function spentAcceptances({ accepted }: Project, results: RequirementResult[]): Diagnostic[] {
  return accepted
    .filter(({ id }) => results.some((each) => each.id === id && each.status === 'passed'))
    .map(({ id, span }) => ({
      code: 'PROJ006',
      severity: 'warning',
      message: `${id} holds, so there is no violation to accept`,
      help: 'Remove the entry, or it will hide the next one.',
      span,
    }))
}

async function checkAll(project: Project, options: CheckOptions, context: ProjectContext): Promise<CheckedProject> {
  const { only, limits, jobs, certify = false, reuse = true, cache = join(userFolder(), 'verdicts') } = options
  const tools = await toolIds(options.tools ?? ['builtin'])
  const timeoutSeconds = limits?.timeoutSeconds ?? project.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS
  const effort = {
    tools,
    limits: { ...limits, timeoutSeconds },
    certify,
    reuse,
    memo: new Memo(cache),
  }
  const plan = await planProject(project, context)
  const requirements = chosen(plan.requirements, only)
  const machine = divided(effort.limits, requirements.length, jobs)
  const results = await mapWithProgress(context, { label: 'Checking', jobs: machine.jobs }, requirements, (each) =>
    resultOf(each, { ...effort, limits: machine.limits }, project, context),
  )
  await addPlantWarnings(requirements, results, timeoutSeconds, context)
  const report = {
    name: project.name,
    description: project.description,
    file: project.file,
    results,
    counts: countsOf(results),
    tops: plan.tops,
    matrices: project.sections.flatMap(({ matrices }) => matrices),
    sources: plan.sources.map(({ path }) => path),
    notes: [...plan.notes, ...spentAcceptances(project, results)],
  }
  return { report, tasks: requirements.map(({ task }) => task) }
}

export function checkProject(
  project: Project,
  options: CheckOptions,
  context: ProjectContext,
): Promise<CheckedProject> {
  return context.pool.keepingWorkers(() => checkAll(project, options, context))
}
