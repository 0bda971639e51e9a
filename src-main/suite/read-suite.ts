import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, join, parse, relative, resolve } from 'node:path'
import { glob } from 'tinyglobby'
import { badInput, InputError, type Diagnostic, type SourceFile } from '../diagnostics/diagnostic.ts'
import { extensionOf, isProjectFile, PROJECT_FILE } from '../io/file-names.ts'
import { accessing, readTextFile } from '../io/read-file.ts'
import { isTableName, readTableFile } from '../io/table-file.ts'
import { listTests } from '../language/load.ts'
import { readSources } from '../language/read-sources.ts'
import { isRead } from '../language/unread.ts'
import { benchmarkFilesIn, isBenchmarkFile, readBenchmarkFile } from './benchmark-file.ts'
import { cTaskFilesIn, isCTaskFile, readCTaskFile } from './c-task-file.ts'
import { SourceCache } from './fields.ts'
import type { Suite, SuiteProgram } from './suite.ts'
import { readTaskFile } from './task-file.ts'
import { readTaskTable } from './task-table.ts'
import { withReplacementsRead } from './replacements.ts'

function plainProgram(file: string, sources: SourceFile[]): SuiteProgram {
  return { name: parse(file).name, file, sources, assumptions: [], settings: {}, properties: [] }
}

/** Reports the faults of all files together. */
async function readTaskFiles(paths: string[]): Promise<Suite> {
  const cache = new SourceCache()
  const suites: Suite[] = []
  const faults: Diagnostic[] = []
  for (const path of paths) {
    try {
      const source = await readTextFile(path)
      const read = isBenchmarkFile(source) ? readBenchmarkFile : isCTaskFile(source) ? readCTaskFile : readTaskFile
      suites.push(await read(source, cache))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      faults.push(...error.diagnostics)
    }
  }
  if (faults.length > 0) throw new InputError(faults)
  return { programs: suites.flatMap(({ programs }) => programs), warnings: suites.flatMap(({ warnings }) => warnings) }
}

function taskFilesIn(folder: string): Promise<string[]> {
  const ignore = ['**/node_modules', '**/__MACOSX']
  return glob('**/*.task.{yml,yaml}', { cwd: folder, caseSensitiveMatch: false, ignore })
}

const isFolder = async (path: string): Promise<boolean> => (await accessing(path, (file) => stat(file))).isDirectory()

export const isTaskList = (name: string): boolean =>
  /(?:\.task|(?:^|[\\/])benchmark)\.ya?ml$/i.test(name) || isTableName(name)

/** As opposed to programs alone. */
export async function listsTasks(path: string): Promise<boolean> {
  return (await isFolder(path)) ? (await definitionsIn(path)).length > 0 : isTaskList(path)
}

/** Our task files, or else ESBMC-PLC's benchmarks, or else SV-COMP's tasks. */
async function definitionsIn(folder: string): Promise<string[]> {
  const ours = await taskFilesIn(folder)
  if (ours.length > 0) return ours
  const benchmarks = await benchmarkFilesIn(folder)
  return benchmarks.length > 0 ? benchmarks : cTaskFilesIn(folder)
}

/** Scored as a suite, a fault of the user's program would count against the tool that finds it. */
function noSuite(file: string): InputError {
  const help = `To check your requirements, run: scanbench check ${file}`
  return badInput('PROJ010', 'This is a project file, and no suite of tasks with known answers', { file, help })
}

async function readFolder(folder: string): Promise<Suite> {
  const taskFiles = await definitionsIn(folder)
  if (taskFiles.length > 0) return readTaskFiles(taskFiles.sort().map((name) => join(folder, name)))
  if (existsSync(join(folder, PROJECT_FILE))) throw noSuite(join(folder, PROJECT_FILE))
  const sources = await readSources([folder]).catch((error: unknown) => {
    if (!(error instanceof InputError) || error.diagnostics[0].file !== folder) throw error
    throw badInput('SUITE004', 'This folder holds no *.task.yml files and no programs', { file: folder })
  })
  // A project with unit tests is one program.
  if ((await listTests({ sources, settings: {} })).length > 0)
    return { programs: [plainProgram(resolve(folder), sources)], warnings: [] }
  return { programs: sources.filter(isRead).map((source) => plainProgram(source.path, [source])), warnings: [] }
}

async function readAny(path: string): Promise<Suite> {
  if (await isFolder(path)) return readFolder(path)
  if (isProjectFile(path)) throw noSuite(path)
  const extension = extensionOf(path)
  if (['.yml', '.yaml'].includes(extension)) return readTaskFiles([path])
  if (isTableName(path)) return readTaskTable(await readTableFile(path), new SourceCache())
  return { programs: [plainProgram(path, await readSources([path]))], warnings: [] }
}

/** Programs of one name are told apart by their folders, or else by their first source files. */
function withDistinctNames(programs: SuiteProgram[], path: string): SuiteProgram[] {
  const counts = new Map<string, number>()
  for (const { name } of programs) counts.set(name, (counts.get(name) ?? 0) + 1)
  return programs.map((program) => {
    if (counts.get(program.name) === 1) return program
    const folder = program.file === path ? '' : parse(relative(path, program.file)).dir.replaceAll('\\', '/')
    return { ...program, name: `${folder || basename(program.sources[0].path)}/${program.name}` }
  })
}

/** A folder of task files, one task file, a CSV table, or programs that declare their own properties. */
export async function readSuite(path: string): Promise<Suite> {
  const { programs, warnings } = await readAny(path)
  for (const each of programs.flatMap((program) => [program, ...program.properties]))
    each.settings = await withReplacementsRead(each.settings)
  return { programs: withDistinctNames(programs, path), warnings }
}
