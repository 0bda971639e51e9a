/** From a project to its tasks. Every requirement is compiled here, so that bad input is found before any is checked. */
import { resolve } from 'node:path'
import { closest } from 'fastest-levenshtein'
import { badInput, formatSpan, type Diagnostic, type SourceFile, type Span } from '../diagnostics/diagnostic.ts'
import { readSources } from '../language/read-sources.ts'
import type { Task } from '../program/task.ts'
import { distinct, noProperties, requireValid } from '../suite/read-tasks.ts'
import { withReplacementsRead } from '../suite/replacements.ts'
import type { ProjectContext } from './jobs.ts'
import { isTaskFile } from '../io/file-names.ts'
import type { Project, Section } from './project.ts'
import type { TopSummary } from './report.ts'
import type { Surveyed } from './survey.ts'

export interface Planned extends Surveyed {
  top?: string
  task: Task
}

export interface Plan {
  sources: SourceFile[]
  requirements: Planned[]
  tops: TopSummary[]
  notes: Diagnostic[]
}

/** A plant model or a replacement may lie among the sources, and is no part of the PLC's program. */
export function withoutModels(sources: SourceFile[], files: string[]): SourceFile[] {
  const models = new Set(files.map((file) => resolve(file)))
  const kept = sources.filter(({ path }) => !models.has(resolve(path)))
  return kept.length > 0 ? kept : sources
}

export async function sourcesOf({ files, patch, models }: Project): Promise<SourceFile[]> {
  const sources = withoutModels(await readSources(files), models)
  return patch ? (await import('../suite/patch.ts')).patched(sources, patch) : sources
}

export async function withFilesRead(section: Section): Promise<Section> {
  const settings = await withReplacementsRead(section.settings)
  const requirements = section.requirements.map(async (each) => ({
    ...each,
    settings: await withReplacementsRead(each.settings),
  }))
  return { ...section, settings, requirements: await Promise.all(requirements) }
}

/** Reports and acceptances go by the id. Where the author has given none, or need not keep them apart, they get numbers. */
function settleIds(requirements: Planned[], { file, sections }: Project): void {
  const chosen = new Set(
    sections.flatMap((section) => section.requirements).flatMap(({ id, formula }) => (id === formula ? [] : id)),
  )
  const seen = new Map<string, Planned>()
  for (const requirement of requirements) {
    const { name, span, each } = requirement
    const first = seen.get(name)
    if (first && file && !isTaskFile(file) && chosen.has(each?.id ?? name)) {
      const help = first.span && `The other is at ${formatSpan(first.span)}.`
      throw badInput('PROJ002', `Two requirements have the id ${each?.id ?? name}`, { span, help })
    }
    for (let number = 2; seen.has(requirement.name); number++) requirement.name = `${name} (${number})`
    seen.set(requirement.name, requirement)
  }
}

export function unknownId(id: string, requirements: Planned[], span?: Span): Error {
  const instances = requirements.filter(({ each }) => each?.id === id)
  const help =
    instances.length > 0
      ? `Name one instance, such as ${instances[0].name}.`
      : `Did you mean ${closest(
          id,
          requirements.map(({ name }) => name),
        )}?`
  return badInput('PROJ002', `No requirement has the id ${id}`, { span, help })
}

/** The faults of single requirements are left in their diagnostics. */
export async function surveyProject(project: Project, context: ProjectContext): Promise<Plan> {
  const sources = await sourcesOf(project)
  const surveys = await Promise.all(
    project.sections.map(async (section) => context.jobs.surveyTop({ sources, section: await withFilesRead(section) })),
  )
  const requirements = surveys.flatMap(({ top, requirements, together }, index) =>
    requirements.map((each): Planned => {
      const { settings, assumptions, formula: property } = each
      return {
        ...each,
        top,
        task: { sources, top: project.sections[index].top, together, settings, assumptions, property },
      }
    }),
  )
  settleIds(requirements, project)
  return {
    sources,
    requirements,
    tops: surveys.map(({ top, outputs, notations }) => ({ top, outputs, notations })),
    notes: distinct([...project.warnings, ...surveys.flatMap(({ notes }) => notes)]),
  }
}

export async function planProject(project: Project, context: ProjectContext): Promise<Plan> {
  const plan = await surveyProject(project, context)
  const { requirements } = plan
  requireValid(requirements)
  if (requirements.length === 0) {
    const help = project.file ? 'List one under "requirements:", or name a matrix.' : 'Give one with --property.'
    throw noProperties(project.file ?? project.files[0], help)
  }
  const stray = project.accepted.find(({ id }) => !requirements.some(({ name }) => name === id))
  if (stray && !project.isPart) throw unknownId(stray.id, requirements, stray.span)
  return plan
}

/** The id of a requirement with `each` stands for all its instances. */
export function chosen(requirements: Planned[], only?: string[]): Planned[] {
  if (!only) return requirements
  const isNamed = (id: string, { name, each }: Planned): boolean => name === id || each?.id === id
  const stray = only.find((id) => !requirements.some((each) => isNamed(id, each)))
  if (stray !== undefined) throw unknownId(stray, requirements)
  return requirements.filter((each) => only.some((id) => isNamed(id, each)))
}
