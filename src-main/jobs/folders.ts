/** What the window must know of the disk, since a project lives in its own folder and not in the workspace. */
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { isClutter, isProjectFile, PROJECT_FILE } from '../io/file-names.ts'
import { resourcePath, userFolder } from '../io/locations.ts'
import { writeOutputs } from '../io/outputs.ts'
import { accessing } from '../io/read-file.ts'
import { snapshotOf } from '../io/watch.ts'
import { isWorthReading } from '../language/formats.ts'
import { sourcesOf } from '../project/plan.ts'
import { loadProject } from '../project/read-project.ts'

export interface Folder {
  path: string
  parent?: string
  folders: { name: string; path: string; hasProject: boolean }[]
  /** The paths of its project files. */
  projects: string[]
  /** The names of the files that may be a matrix. */
  tables: string[]
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

/** For a file, its folder. */
export async function listFolder(given = '.'): Promise<Folder> {
  // Windows' "Copy as path" adds the quotes.
  const named = resolve(given.trim().replace(/^"(.*)"$/, '$1'))
  const path = (await accessing(named, (each) => stat(each))).isDirectory() ? named : dirname(named)
  const names = (await accessing(path, (each) => readdir(each)))
    .filter((name) => !isClutter(name))
    .sort((a, b) => a.localeCompare(b))
  return {
    path,
    parent: dirname(path) === path ? undefined : dirname(path),
    folders: names
      .filter((name) => isFolder(join(path, name)))
      .map((name) => ({ name, path: join(path, name), hasProject: existsSync(join(path, name, PROJECT_FILE)) })),
    projects: names.filter(isProjectFile).map((name) => join(path, name)),
    tables: names.filter((name) => /\.(?:xlsx|csv)$/i.test(name)),
  }
}

const hashOfFiles = (paths: string[], faults: Diagnostic[]): string =>
  createHash('sha256')
    .update(JSON.stringify([[...snapshotOf(paths, isWorthReading)].sort(), faults]))
    .digest('hex')

/** A `.plcproj` lists files anywhere. Finding them means reading them, so that is done only after a change. */
let latest = { stamp: '', sources: [] as string[] }

/** Changes with the project file, with each file that it names, and with each that those list. */
export async function stampOf(path: string): Promise<string> {
  try {
    const project = await loadProject({ path })
    const stamp = hashOfFiles(project.inputs, project.warnings)
    const sources = stamp === latest.stamp ? latest.sources : (await sourcesOf(project)).map((each) => each.path)
    latest = { stamp, sources }
    return stamp + hashOfFiles(sources, [])
  } catch (error) {
    if (error instanceof InputError) return hashOfFiles([path], error.diagnostics)
    throw error
  }
}

const EXAMPLE = 'filling-station'

/** A copy that the user may change. What is there already stays. Gives its project file. */
export function copyOfExample(): string {
  const [from, to] = [resourcePath('examples', EXAMPLE), join(userFolder(), 'examples', EXAMPLE)]
  const missing = readdirSync(from).filter((name) => !existsSync(join(to, name)))
  writeOutputs(
    missing.map((name) => ({ path: join(to, name), content: readFileSync(join(from, name)) })),
    { command: 'example' },
  )
  return join(to, PROJECT_FILE)
}
