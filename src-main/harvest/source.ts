/** What is harvested, with its licence, and its copy in the suite's folder. */
import { basename, join, parse, resolve, sep } from 'node:path'
import { badInput, type SourceFile } from '../diagnostics/diagnostic.ts'
import { dismissInput } from '../io/inputs.ts'
import { inFolder, type Output } from '../io/outputs.ts'
import { realPath } from '../io/write-file.ts'
import { languageOfFile } from '../language/languages.ts'
import { gatherSources, readSources } from '../language/read-sources.ts'
import { isRead } from '../language/unread.ts'
import type { Settings } from '../program/task.ts'
import { readLibrary } from '../store/libraries.ts'
import { listGroups } from '../store/pous.ts'
import { readSourceSet, setHash } from '../store/sources.ts'
import { sourceOfPou } from '../suite/edit-properties.ts'
import { isFolder, libraryName, relativeTo, rootOf } from '../suite/library/paths.ts'
import { withReplacementsRead } from '../suite/replacements.ts'
import type { HarvestContext } from './jobs.ts'
import { licencesOf, licencesOfOrigin, type Licence } from './licences.ts'

export const SOURCES = 'sources'

export type Subject = { files: string[]; top?: string } | { library: number; top?: string } | { pou: number }

export interface Source {
  name: string
  /** With paths relative to their root. */
  sources: SourceFile[]
  top?: string
  settings: Settings
  licences: Licence[]
}

/** Models and C files beside them are left out. */
function plcFilesIn(sources: SourceFile[]): SourceFile[] {
  const files = sources.filter((source) => languageOfFile(source).extensions.length === 0)
  if (files.some(isRead) || files.length === sources.length) return files
  const other = sources.find((source) => !files.includes(source))!
  const message = `Only PLC programs can be harvested, and this is ${languageOfFile(other).name}`
  throw badInput('HARV001', message, { file: other.path })
}

async function inFiles(files: string[], out: string): Promise<Omit<Source, 'top' | 'settings'>> {
  const all = await readSources(files)
  // The suite may lie inside the project, and is no part of it.
  const copy = realPath(join(out, SOURCES)) + sep
  const isCopy = ({ path }: SourceFile): boolean =>
    realPath(path).startsWith(copy) && !files.some((file) => (realPath(file) + sep).startsWith(copy))
  for (const { path } of all.filter(isCopy)) dismissInput(path)
  const sources = plcFilesIn(all.filter((source) => !isCopy(source)))
  if (sources.length === 0) throw badInput('HARV003', 'It holds nothing but an earlier harvest', { file: files[0] })
  return {
    name: files.length === 1 && !isFolder(files[0]) ? parse(files[0]).name : libraryName(files),
    sources: relativeTo(rootOf(files, sources), sources),
    licences: await licencesOf(files),
  }
}

async function inLibrary(library: number, context: HarvestContext): Promise<Omit<Source, 'top' | 'settings'>> {
  const workspace = await context.workspace()
  const { name, origin } = await readLibrary(workspace, library)
  const groups = await listGroups(workspace, library)
  if (groups.length !== 1)
    throw badInput('HARV003', `${name} is a suite of separate programs`, { help: 'Harvest one of its POUs.' })
  return {
    name,
    sources: plcFilesIn(await readSourceSet(workspace, groups[0])),
    licences: await licencesOfOrigin(origin),
  }
}

export async function sourceOf(
  subject: Subject,
  { out, settings }: { out: string; settings: Settings },
  context: HarvestContext,
): Promise<Source> {
  const common = { settings: await withReplacementsRead(settings) }
  if ('files' in subject) return { ...(await inFiles(subject.files, out)), top: subject.top, ...common }
  if ('library' in subject) return { ...(await inLibrary(subject.library, context)), top: subject.top, ...common }
  const { sources, top, pou } = await sourceOfPou(context, subject.pou)
  const { name, origin } = await readLibrary(await context.workspace(), pou.library)
  return { name, sources: plcFilesIn(sources), top, licences: await licencesOfOrigin(origin), ...common }
}

export function copyOf({ sources, settings, licences }: Source, out: string): Output[] {
  const replacements = [...(settings.replace ?? []), settings.plant ?? []].flat().filter(({ file }) => file)
  return [
    ...sources.map(({ path, text }) => ({ path: join(out, SOURCES, path), content: text })),
    ...replacements.map(({ file, text }) => ({ path: join(out, basename(file!)), content: text! })),
    ...inFolder(out, licences),
  ]
}

/** The copy as a task file's reader will find it, so that the evidence is about that. */
export async function readCopy(out: string, files: string[]): Promise<SourceFile[]> {
  const sources = await gatherSources(files.map((file) => join(out, file)))
  for (const { path } of sources) dismissInput(path)
  return relativeTo(resolve(out, SOURCES), sources)
}

/** The folder, unless reading it gives other files, as it does if one has an ending that only its naming excuses. */
export async function filesNaming({ sources }: Source, out: string): Promise<string[]> {
  const sorted = (files: SourceFile[]): SourceFile[] => files.toSorted((a, b) => (a.path < b.path ? -1 : 1))
  const found = await readCopy(out, [SOURCES]).catch(() => [])
  return setHash(sorted(found)) === setHash(sorted(sources))
    ? [SOURCES]
    : sources.map(({ path }) => `${SOURCES}/${path}`)
}
