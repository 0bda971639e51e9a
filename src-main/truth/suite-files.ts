/** Writes truths and their evidence into suites on disk. */
import { basename, dirname, join, relative, sep } from 'node:path'
import { parseDocument, stringify } from 'yaml'
import type { SourceFile } from '../diagnostics/diagnostic.ts'
import { fileNamer } from '../io/file-names.ts'
import { writeOutputs, type Output } from '../io/outputs.ts'
import { readTextFile } from '../io/read-file.ts'
import { isPlcProject } from '../language/iec/readers/project/build.ts'
import { showsStudio } from '../language/iec/readers/studio/files.ts'
import type { Task } from '../program/task.ts'
import { taskHash } from '../store/hash.ts'
import type { TaskRecord } from '../store/records.ts'
import { listTasks, loadTask } from '../store/tasks.ts'
import { currentTruth } from '../store/truths.ts'
import type { Workspace } from '../store/workspace.ts'
import { rootOf } from '../suite/library/paths.ts'
import { propertyEntries } from '../suite/property-entries.ts'
import { readSuite } from '../suite/read-suite.ts'
import { settingsAsWritten } from '../suite/setting-texts.ts'
import { isCertified } from './certify-tasks.ts'
import { evidenceText } from './evidence-text.ts'

/** The trace columns of a task's free variables. */
export type FreeColumns = (task: Task) => Promise<string[]>

/** The file, and the fields that link it from a task file. Nothing if the task has no truth that can be trusted. */
async function evidenceOf(
  workspace: Workspace,
  record: TaskRecord,
  [folder, path]: [string, string],
  freeColumns: FreeColumns,
): Promise<{ output: Output; fields: { expected: boolean; evidence: string } } | undefined> {
  const truth = await currentTruth(workspace, record.id)
  if (!truth || record.contradicted || !isCertified(truth.evidence)) return undefined
  const free = truth.trace ? await freeColumns(await loadTask(workspace, record)) : []
  return {
    output: { path: join(folder, path), content: evidenceText(truth, new Set(free)) },
    fields: { expected: truth.verdict === 'true', evidence: path },
  }
}

export interface WrittenEvidence {
  /** The task files that link evidence. */
  files: string[]
  /** The certified tasks that no task file has an entry for. */
  unsaved: Pick<TaskRecord, 'name' | 'property'>[]
}

/** Links each certified truth from its `*.task.yml`. Comments stay, and so does a contradicted `expected`. */
export async function writeIntoSuite(
  workspace: Workspace,
  { library, path, force }: { library: number; path: string; force?: boolean },
  freeColumns: FreeColumns,
): Promise<WrittenEvidence> {
  const records = (await listTasks(workspace, library)).filter(({ mutation }) => !mutation)
  const unsaved = new Set(records.filter(({ evidence, contradicted }) => isCertified(evidence) && !contradicted))
  const programName = fileNamer()
  const files: string[] = []
  const outputs: Output[] = []
  const { programs } = await readSuite(path)
  for (const { name, file, sources, top, properties } of programs.filter((each) => /\.ya?ml$/i.test(each.file))) {
    const document = parseDocument((await readTextFile(file)).text)
    const entries = propertyEntries(document)
    if (entries.length !== properties.length) continue
    const [folder, propertyName] = [programName(name), fileNamer()]
    const before = outputs.length
    for (const [index, { name: label, formula, assumptions, settings, truth }] of properties.entries()) {
      // Two properties may share a name, or a formula under other assumptions.
      const hash = taskHash({ sources, top, property: formula, assumptions, settings })
      const record = [...unsaved].find((each) => each.name === name && each.hash === hash)
      const place: [string, string] = [dirname(file), `evidence/${folder}/${propertyName(label)}.json`]
      const found = record && (await evidenceOf(workspace, record, place, freeColumns))
      if (!found) continue
      const { output, fields } = found
      const entry = entries[index]()
      const isLinked = join(dirname(file), String(entry.get('evidence')).replaceAll('\\', '/')) === output.path
      outputs.push({ ...output, consent: isLinked ? 'edited' : undefined })
      if (!truth) entry.set('expected', fields.expected)
      entry.set('evidence', fields.evidence)
      unsaved.delete(record)
    }
    if (outputs.length === before) continue
    const content = document.toString({ lineWidth: 0, flowCollectionPadding: false })
    outputs.push({ path: file, content, consent: 'edited' })
    files.push(file)
  }
  writeOutputs(outputs, { command: 'certify', force })
  return { files, unsaved: [...unsaved].map(({ name, property }) => ({ name, property })) }
}

/** Side by side, unless a project ties the files to their folders. */
function placesOf(sources: SourceFile[]): string[] {
  if (sources.some((source) => isPlcProject(source) || showsStudio(source))) {
    const root = rootOf([], sources)
    return sources.map(({ path }) => relative(root, path).replaceAll(sep, '/').replace(/[\\:]/g, '_'))
  }
  const sourceName = fileNamer()
  return sources.map(({ path }) =>
    path.replace(/^(?:.*[\\/])?(.*?)(\.\w+)?$/, (_, stem, extension = '') => sourceName(stem) + extension),
  )
}

/** A folder for each mutant: its sources, its diff, a task file and the evidence. */
export async function writeMutants(
  workspace: Workspace,
  mutants: TaskRecord[][],
  { out, force }: { out: string; force?: boolean },
  freeColumns: FreeColumns,
): Promise<void> {
  const mutantName = fileNamer()
  const outputs: Output[] = []
  for (const records of mutants) {
    const [{ name, modules, mutation }] = records
    const folder = join(out, mutantName(name))
    const { sources, top, settings } = await loadTask(workspace, records[0])
    const propertyName = fileNamer()
    const files = placesOf(sources)
    outputs.push(...sources.map(({ text }, index) => ({ path: join(folder, files[index]), content: text })))
    for (const { file, text } of [...(settings.replace ?? []), settings.plant ?? []].flat())
      if (file && text !== undefined) outputs.push({ path: join(folder, basename(file)), content: text })
    const properties = []
    for (const record of records) {
      const { property, formula, kind, assumptions } = record
      const found = await evidenceOf(
        workspace,
        record,
        [folder, `evidence/${propertyName(property)}.json`],
        freeColumns,
      )
      if (found) outputs.push(found.output)
      properties.push({
        name: property,
        formula,
        kind,
        assume: assumptions.length > 0 ? assumptions : undefined,
        ...found?.fields,
      })
    }
    const taskFile = stringify(
      { name, files, top, modules, ...settingsAsWritten(settings), properties },
      { lineWidth: 0 },
    )
    outputs.push(
      { path: join(folder, 'mutant.diff'), content: mutation!.diff },
      { path: join(folder, 'mutant.task.yml'), content: taskFile },
    )
  }
  writeOutputs(outputs, { command: 'mutate', force })
}
