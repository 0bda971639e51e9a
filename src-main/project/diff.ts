/** What a change did: compares two versions of a program, top by top. */
import { badInput, type SourceFile } from '../diagnostics/diagnostic.ts'
import { readSources } from '../language/read-sources.ts'
import type { Settings } from '../program/task.ts'
import { mapWithProgress } from '../runner/context.ts'
import { withReplacementsRead } from '../suite/replacements.ts'
import { mergeSettings } from '../suite/setting-texts.ts'
import { sectionsWith } from './asked.ts'
import { projectAmong } from './find.ts'
import { DEFAULT_TIMEOUT_SECONDS } from './check-project.ts'
import type { Comparison } from './compare.ts'
import type { ProjectContext } from './jobs.ts'
import { sourcesOf, withoutModels } from './plan.ts'
import type { Project, Section } from './project.ts'
import { loadProject } from './read-project.ts'

export type Version = { files: string[] } | { sources: SourceFile[] } | { library: number }

export interface DiffRequest {
  old: Version
  new: Version
  /** A project file whose tops, settings and assumptions hold for both. Default: each version's own, or else the other's. */
  project?: string
  top?: string
  settings: Settings
  assumptions: string[]
  outputs?: string[]
  /** For each top. */
  timeoutSeconds?: number
}

export interface Diff {
  status: Comparison['status']
  tops: Comparison[]
}

async function inLibrary(library: number, context: ProjectContext): Promise<SourceFile[]> {
  const [{ listGroups }, { readSourceSet }] = await Promise.all([
    import('../store/pous.ts'),
    import('../store/sources.ts'),
  ])
  const workspace = await context.workspace()
  const groups = await listGroups(workspace, library)
  if (groups.length !== 1) throw badInput('PROJ008', 'This library is not the files of one program')
  return readSourceSet(workspace, groups[0])
}

async function read(version: Version, context: ProjectContext): Promise<{ sources: SourceFile[]; project?: Project }> {
  if ('sources' in version) return version
  if ('library' in version) return { sources: await inLibrary(version.library, context) }
  const path = projectAmong(version)
  if (path === undefined) return { sources: await readSources(version.files) }
  const project = await loadProject({ path })
  return { sources: await sourcesOf(project), project }
}

async function compareAll(request: DiffRequest, context: ProjectContext): Promise<Comparison[]> {
  const [before, after] = [await read(request.old, context), await read(request.new, context)]
  const shared = request.project === undefined ? undefined : await loadProject({ path: request.project })
  const project = shared ?? after.project ?? before.project
  const bare: Section = { assumptions: [], settings: {}, requirements: [], matrices: [] }
  const sections = sectionsWith(request.top, project?.sections ?? [bare])
  const timeoutSeconds = request.timeoutSeconds ?? project?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS
  return mapWithProgress(context, { label: 'Comparing' }, sections, async (section) => {
    const { top } = section
    const earlier =
      shared || project === before.project ? undefined : before.project?.sections.find((each) => each.top === top)
    const [old, changed] = await Promise.all(
      [[before, earlier ?? section] as const, [after, section] as const].map(async ([{ sources }, { settings }]) => ({
        sources: withoutModels(sources, project?.models ?? []),
        top,
        settings: await withReplacementsRead(mergeSettings(settings, request.settings)),
      })),
    )
    const assumptions = [...section.assumptions, ...request.assumptions]
    return context.jobs.compareVersions({ old, new: changed, assumptions, outputs: request.outputs, timeoutSeconds })
  })
}

export async function diffVersions(request: DiffRequest, context: ProjectContext): Promise<Diff> {
  const tops = await compareAll(request, context)
  const has = (status: Diff['status']): boolean => tops.some((top) => top.status === status)
  return { status: has('different') ? 'different' : has('unknown') ? 'unknown' : 'equivalent', tops }
}
