/** What an editor shows of a project before any requirement is checked. */
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import { projectOf, type ProjectArguments } from './asked.ts'
import type { UsableNames } from './findings.ts'
import type { ProjectContext } from './jobs.ts'
import { sourcesOf, surveyProject, withFilesRead } from './plan.ts'
import type { Matrix } from './project.ts'
import type { RequirementResult, TopSummary } from './report.ts'

type Shown = 'id' | 'sentence' | 'reading' | 'formula' | 'top' | 'each' | 'span' | 'model' | 'assumptions'

export interface ProjectOutline {
  /** One for each instance and each cell. `diagnostics` says why it cannot be checked. */
  requirements: (Pick<RequirementResult, Shown> & { diagnostics: Diagnostic[] })[]
  tops: TopSummary[]
  matrices: Matrix[]
  notes: Diagnostic[]
}

export async function outlineProject(args: ProjectArguments, context: ProjectContext): Promise<ProjectOutline> {
  const project = await projectOf(args)
  const { requirements, tops, notes } = await surveyProject(project, context)
  return {
    requirements: requirements.map(
      ({ name, reading, sentence = reading, formula, top, each, span, model, assumptions, diagnostics }) => ({
        id: name,
        sentence,
        reading,
        formula,
        top,
        each,
        span,
        model,
        assumptions,
        diagnostics,
      }),
    ),
    tops,
    matrices: project.sections.flatMap(({ matrices }) => matrices),
    notes,
  }
}

/** Those of `top`, or else of the first. */
export async function namesInProject(
  { each, ...args }: ProjectArguments & { each?: string },
  context: ProjectContext,
): Promise<UsableNames> {
  const project = await projectOf(args)
  const { top, settings } = await withFilesRead(project.sections[0])
  return context.jobs.usableNames({ sources: await sourcesOf(project), top, settings, each })
}
