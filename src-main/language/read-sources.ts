import { readdir, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { badInput, InputError, type SourceFile } from '../diagnostics/diagnostic.ts'
import { limits, pastLimit } from '../diagnostics/limits.ts'
import { extensionOf, isClutter, isProjectFile, isTaskFile } from '../io/file-names.ts'
import { dismissInput } from '../io/inputs.ts'
import { accessing, readBytes } from '../io/read-file.ts'
import { decodeLeniently, decodeText } from '../io/text.ts'
import { BINARY, foreignFile, mayBeForeign } from './foreign-formats.ts'
import { withAddedLibraries } from './added-libraries.ts'
import { hasKnownEnding, hasSourceExtension, isWorthReading, sourceFound, unlessEncrypted } from './formats.ts'
import { isBuildOutput, showsStudio } from './iec/readers/studio/files.ts'
import { languageOfFile } from './languages.ts'
import { isWorkbook, tagWorkbook } from './tag-workbooks.ts'
import { faultsIfNoneRead, isRead } from './unread.ts'

function nothingToImport(path: string): InputError {
  return badInput('FILE005', 'It holds no program files', {
    file: path,
    help: 'ScanBench reads .st, .il, .scl, .exp, PLCopen .xml, TwinCAT .TcPOU, .lus, .bip and .csp files, among others.',
  })
}

async function unzip(path: string, bytes: Uint8Array): Promise<SourceFile[]> {
  const { sourcesInZip } = await import('./zip-sources.ts')
  return sourcesInZip(path, bytes)
}

/** Puts notes in place of what the projects among the files do not build. */
async function built(given: SourceFile[]): Promise<SourceFile[]> {
  const isStudio = given.length > 1 && given.some(showsStudio)
  const sources = isStudio ? (await import('./iec/readers/studio/build.ts')).studioSources(given) : given
  if (!sources.some(({ path }) => extensionOf(path) === '.plcproj')) return sources
  const { builtSources } = await import('./iec/readers/project/build.ts')
  return builtSources(sources, (source) => !languageOfFile(source).isModel)
}

/** A file in a folder. One that is not text is kept, so that it gets a diagnostic of its own and stops no other. */
async function sourcesFound(path: string, bytes: Uint8Array): Promise<SourceFile[]> {
  return extensionOf(path) === '.zip' ? unzip(path, bytes) : sourceFound(path, bytes)
}

/** The sources in the bytes of a file that the user has named: the file itself, or the programs in a zip. */
export async function sourcesFromBytes(path: string, bytes: Uint8Array): Promise<SourceFile[]> {
  if (isWorkbook(path)) {
    const tables = await tagWorkbook(path, bytes)
    if (tables.length === 0) throw nothingToImport(path)
    return tables
  }
  if (extensionOf(path) !== '.zip') {
    const note = foreignFile(path, bytes) ?? unlessEncrypted({ path, text: decodeLeniently(bytes) })
    return [isRead(note) ? { path, text: decodeText(bytes, path) } : note]
  }
  const sources = await built(await unzip(path, bytes))
  if (sources.length === 0) throw nothingToImport(path)
  return sources
}

async function bytesOf(path: string): Promise<Uint8Array> {
  const isTooLarge = mayBeForeign(path) && (await accessing(path, (file) => stat(file))).size > limits.fileBytes
  return isTooLarge ? BINARY : readBytes(path)
}

/** What one path on the command line holds. */
class SourceCollector {
  /** By the real path of each file, so that one that is reached twice is read once. */
  readonly files = new Map<string, SourceFile[]>()

  constructor(private readonly total: { size: number; files: number }) {}

  async addNamed(path: string): Promise<void> {
    if ((await accessing(path, (file) => stat(file))).isDirectory()) {
      await this.addFolder(path, new Set())
      for (const source of this.sources())
        if (extensionOf(source.path) === '.plcproj' && isRead(source)) await this.addListed(source, false)
      if (this.sources().some(showsStudio)) await this.addStudioParts(path)
      if (this.sources().length === 0) throw nothingToImport(path)
    } else if (isProjectFile(path) || isTaskFile(path)) {
      const help = 'Name the files that it lists. "check", "explain" and "diff" take the file itself.'
      throw badInput('PROJ010', "This lists a program's files, and is not one of them", { file: path, help })
    } else if (extensionOf(path) === '.apj') {
      await readBytes(path)
      await this.addNamed(dirname(path))
    } else if (extensionOf(path) === '.plcproj') {
      const [project] = await sourcesFromBytes(path, await readBytes(path))
      if (!isRead(project)) return this.addNamed(dirname(path))
      await this.addListed(project, true)
      if (this.files.size === 0) throw badInput('FILE005', 'The project lists no program files', { file: path })
      await this.keep(path, [project])
    } else {
      await this.keep(path, await sourcesFromBytes(path, await bytesOf(path)))
    }
  }

  sources(): SourceFile[] {
    return [...this.files.values()].flat()
  }

  /** A project may list files outside its folder. */
  private async addListed(project: SourceFile, mustExist: boolean): Promise<void> {
    const { findListed, readPlcProject } = await import('./iec/readers/project/plcproj.ts')
    for (const { path: listed, isBuilt, span } of readPlcProject(project).files) {
      if (!isBuilt || !hasSourceExtension(listed)) continue
      const path = await findListed(project.path, listed)
      if (path) await this.addFile(path)
      else if (mustExist && extensionOf(listed) !== '.tcvis')
        throw badInput('FILE006', `The project lists ${listed}, which does not exist`, { span })
    }
  }

  /** A part of a B&R project runs among the rest: its `Logical` and `Physical`, and what their lists refer to. */
  private async addStudioParts(named: string): Promise<void> {
    const { findListed } = await import('./iec/readers/project/plcproj.ts')
    const { referencesIn } = await import('./iec/readers/studio/containers.ts')
    const entered = new Set<string>()
    const folders = resolve(named).split(sep)
    const depth = folders.length - folders.findLastIndex((name) => /^(?:Logical|Physical)$/i.test(name))
    const project = join(named, '../'.repeat(depth), 'project')
    const isInside = depth <= folders.length
    const isNameless = this.sources().some((each) => showsStudio(each) && /^\.\.?$/.test(basename(dirname(each.path))))
    // It is read again by a path that shows its place, and its name.
    if (isInside || isNameless) this.files.clear()
    for (const name of isInside ? ['Logical', 'Physical'] : []) {
      const folder = await findListed(project, name)
      if (folder) await this.addFolder(folder, entered)
    }
    if (isInside || isNameless) await this.addFolder(join(named, '..', folders.at(-1)!), entered)
    for (const sources of this.files.values()) {
      for (const [list, listed] of sources.flatMap(referencesIn)) {
        const path = await findListed(list, listed)
        if (path && /\.(?:pkg|prg|lby)$/i.test(path)) await this.addFolder(dirname(path), entered)
        else if (path && hasSourceExtension(path)) await this.addFile(path)
      }
    }
  }

  private async addFolder(folder: string, entered: Set<string>): Promise<void> {
    const real = await accessing(folder, (path) => realpath(path))
    if (entered.has(real)) return
    entered.add(real)
    const names = (await accessing(folder, (path) => readdir(path))).sort()
    const isStudio = names.some((name) => extensionOf(name) === '.apj')
    for (const name of names) {
      if (isClutter(name) || (isStudio && isBuildOutput(name))) continue
      const path = join(folder, name)
      const isFolder = (await stat(path).catch(() => undefined))?.isDirectory()
      if (isFolder) await this.addFolder(path, entered)
      else if (isWorthReading(path)) await this.addFile(path)
    }
  }

  private async addFile(path: string): Promise<void> {
    // A log or a database, the workspace for one, may be far larger than any program.
    const mayBeData = extensionOf(path) === '.db' || !hasKnownEnding(path)
    if (mayBeData && (await accessing(path, (file) => stat(file))).size > limits.fileBytes) return
    const sources = await sourcesFound(path, await bytesOf(path))
    if (sources.length === 0) dismissInput(path)
    await this.keep(path, sources)
  }

  private async keep(path: string, sources: SourceFile[]): Promise<void> {
    const real = await realpath(path).catch(() => path)
    if (this.files.has(real)) return
    this.files.set(real, sources)
    for (const source of sources) {
      this.total.size += source.text.length
      if (this.total.size > limits.totalBytes) throw pastLimit('totalBytes', { file: source.path })
      if (++this.total.files > limits.files) throw pastLimit('files', { file: source.path })
    }
  }
}

/** As `readSources`, but the result may be nothing but notes of files that were not read. */
export async function gatherSources(paths: string[]): Promise<SourceFile[]> {
  const total = { size: 0, files: 0 }
  const files = new Map<string, SourceFile>()
  for (const path of paths) {
    const collector = new SourceCollector(total)
    await collector.addNamed(path)
    const keys = new Map(
      [...collector.files].flatMap(([real, inside]) =>
        inside.map((each, at) => [each.path, `${real}\0${at}`] as const),
      ),
    )
    // Each path for itself, so that a project leaves out no file that the user has named.
    for (const source of await built(collector.sources())) {
      const key = keys.get(source.path) ?? source.path
      if (!files.has(key) || !isRead(files.get(key)!)) files.set(key, source)
    }
  }
  if (paths.length > 0 && files.size === 0) throw nothingToImport(paths[0])
  return withAddedLibraries([...files.values()])
}

/** Reads files, folders, zips and projects. A file that is reached twice is read once. */
export async function readSources(paths: string[]): Promise<SourceFile[]> {
  const sources = await gatherSources(paths)
  const faults = faultsIfNoneRead(sources)
  if (faults.length > 0) throw new InputError(faults)
  return sources
}
