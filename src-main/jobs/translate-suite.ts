/** Writes a whole suite in a verifier's language: a folder for each program, and a table of the truths. */
import { dirname, join, relative } from 'node:path'
import { EXTENSIONS } from '../encode/formats.ts'
import { fileNamer } from '../io/file-names.ts'
import { inFolder, removeEarlierOutputs, requireWritable, writeOutputs, type Writing } from '../io/outputs.ts'
import { realPath } from '../io/write-file.ts'
import type { Settings } from '../program/task.ts'
import { csvOf } from '../reports/tables/csv.ts'
import { mapWithProgress } from '../runner/context.ts'
import { readSuite } from '../suite/read-suite.ts'
import { withReplacementsRead } from '../suite/replacements.ts'
import { mergeSettings } from '../suite/setting-texts.ts'
import type { SuiteProgram } from '../suite/suite.ts'
import type { JobContext } from './jobs.ts'
import { requireFormat } from './translate.ts'

interface SuiteRequest {
  path: string
  format: string
  out: string
  /** Override the suite's own. */
  settings: Settings
  slice: boolean
  force: boolean
}

const TABLE = 'expected.csv'
const HEADER = ['file', 'project', 'program', 'property', 'kind', 'formula', 'truth', 'model', 'remark']

type Row = [file: string, ...rest: string[]]

/** A script or BenchExec takes every model in the folders, so none may stay that the table no longer lists. */
function removeStale(out: string, extension: string, written: string[], writing: Writing): number {
  const kept = new Set(written.map(realPath))
  const isStale = (path: string): boolean => !kept.has(realPath(path))
  const isModel = (path: string): boolean => path.endsWith(extension) && relative(out, dirname(dirname(path))) === ''
  const stemOf = (path: string): string => path.replace(/\.[^./\\]*$/, '')
  const stems = new Set(removeEarlierOutputs(out, writing, (path) => isModel(path) && isStale(path)).map(stemOf))
  if (stems.size > 0) removeEarlierOutputs(out, writing, (path) => stems.has(stemOf(path)) && isStale(path))
  return stems.size
}

export async function translateSuite(
  { path, format: given, out, settings, slice, force }: SuiteRequest,
  context: JobContext,
): Promise<{ models: number; unsupported: number; removed: number; table: string }> {
  const format = given.toLowerCase()
  requireFormat(format)
  const writing = { command: 'translate', force }
  const overrides = await withReplacementsRead(settings)
  const { programs } = await readSuite(path)
  requireWritable(inFolder(out, [{ name: TABLE }]), writing)
  const folderOf = fileNamer()
  const folders = new Map(programs.map((program) => [program, folderOf(program.name)]))

  const written: string[] = []
  const translateProgram = async (program: SuiteProgram): Promise<Row[]> => {
    const { sources, top, project = '' } = program
    const properties =
      program.properties.length > 0
        ? program.properties
        : (await context.jobs.inspect({ ...program, properties: [] })).properties.map((each) => ({
            ...each,
            truth: undefined,
          }))
    const stemOf = fileNamer()
    const tasks = properties.map(({ name, formula, assumptions, settings, truth }) => ({
      property: formula,
      assumptions,
      settings: mergeSettings(settings, overrides),
      fileName: stemOf(name) + EXTENSIONS[format],
      // A truth is about the task as the suite has it.
      truth: Object.keys(overrides).length === 0 ? truth?.verdict : undefined,
    }))
    const models = await context.jobs.translateAll({ sources, top, tasks, format, slice })
    const files = new Map<string, string | Uint8Array>()
    const rows = models.map((model, index): Row => {
      const { name, kind = '', formula } = properties[index]
      const { fileName, truth = 'unknown' } = tasks[index]
      const about = [project, program.name, name, kind, formula, truth]
      if (typeof model === 'string') return ['', ...about, '', `unsupported: ${model}`]
      for (const each of [{ name: fileName, content: model.content }, ...model.companions])
        files.set(each.name, each.content)
      const verdict = model.isSafe === undefined ? 'unknown' : model.isSafe ? 'safe' : 'unsafe'
      const remark = model.unprovable ? `a proof of the model does not decide the property: ${model.unprovable}` : ''
      return [`${folders.get(program)}/${fileName}`, ...about, verdict, remark]
    })
    const outputs = [...files].map(([name, content]) => ({ path: join(out, folders.get(program)!, name), content }))
    for (const path of writeOutputs(outputs, writing)) written.push(path)
    return rows
  }
  const rows = (await mapWithProgress(context, { label: 'Translating' }, programs, translateProgram)).flat()
  const [table] = writeOutputs(inFolder(out, [{ name: TABLE, content: csvOf([HEADER, ...rows]) }]), writing)
  const models = rows.filter(([file]) => file).length
  const removed = removeStale(out, EXTENSIONS[format], written, writing)
  return { models, unsupported: rows.length - models, removed, table }
}
