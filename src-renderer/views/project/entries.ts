// Where a requirement stands in the project file's YAML, so that an edit changes that entry and nothing else.
import type { Span } from '../../../src-main/diagnostics/diagnostic.ts'
import type { OpenProject } from '../../../src-main/project/edit.ts'
import type { Requirement } from '../../../src-main/project/project.ts'

export type YamlPath = (string | number)[]

export interface Entry {
  path: YamlPath
  section: number
  requirement: Requirement
}

const LISTS = ['requirements', 'properties']

function field(mapping: unknown, key: string): unknown {
  return Object.entries(mapping ?? {}).find(([name]) => name.toLowerCase() === key)?.[1]
}

/** The root is the first section if it has a top or requirements of its own. */
function sectionIn({ content, project }: OpenProject, section: number): { path: YamlPath; mapping: unknown } {
  const tops = [field(content, 'tops') ?? []].flat()
  const at = section - (project!.sections.length - tops.length)
  return at < 0 ? { path: [], mapping: content } : { path: ['tops', at], mapping: tops[at] }
}

/** The list that a new requirement joins. One that names a file of properties cannot take it. */
export function listOf(opened: OpenProject, section: number): YamlPath {
  const { path, mapping } = sectionIn(opened, section)
  const isList = (key: string): boolean => Array.isArray(field(mapping, key))
  return [...path, LISTS.find(isList) ?? LISTS.find((key) => !field(mapping, key)) ?? LISTS[0]]
}

/** Nothing for a cell of a matrix, or for a requirement from another file. */
export function entryAt(opened: OpenProject, span: Span | undefined): Entry | undefined {
  if (span?.file !== opened.file) return undefined
  for (const [section, { requirements }] of opened.project?.sections.entries() ?? []) {
    const own = requirements.filter((each) => each.span?.file === opened.file)
    const at = own.findIndex((each) => each.span!.line === span.line && each.span!.column === span.column)
    const { path, mapping } = sectionIn(opened, section)
    const lists = LISTS.map((key) => ({ key, items: field(mapping, key) }))
    const paths = lists.flatMap(({ key, items }) =>
      Array.isArray(items) ? items.map((_, index) => [...path, key, index]) : [],
    )
    if (at >= 0 && paths.length === own.length) return { path: paths[at], section, requirement: own[at] }
  }
  return undefined
}

export function nextId({ project }: OpenProject): string {
  const ids = project?.sections.flatMap(({ requirements }) => requirements.map(({ id }) => id)) ?? []
  return `R${1 + Math.max(0, ...ids.map((id) => Number(/^R(\d{1,9})$/.exec(id)?.[1] ?? 0)))}`
}

/** Those of a requirement and of its instances, the last first, so that removing one moves no other. */
export function acceptancesOf({ project }: OpenProject, id: string): YamlPath[] {
  const paths = project?.accepted.flatMap((each, at) =>
    each.id === id || each.id.startsWith(`${id}[`) ? [['accepted', at]] : [],
  )
  return paths?.toReversed() ?? []
}
