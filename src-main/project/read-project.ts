/** Reads a project file, or a task file, which is a project file with no more than one top. */
import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { badInput, InputError, type Diagnostic, type SourceFile } from '../diagnostics/diagnostic.ts'
import { readTextFile } from '../io/read-file.ts'
import { readTableFile } from '../io/table-file.ts'
import { readDuration } from '../language/iec/syntax/literals.ts'
import { rootOf, type Entry } from '../suite/entry.ts'
import { existingPath, faultAt, SETTING_KEYS } from '../suite/fields.ts'
import { readBoolean } from '../suite/setting-texts.ts'
import {
  inherit,
  namesPropertyFile,
  PROGRAM_KEYS,
  PROPERTY_KEYS,
  readListed,
  type Inherited,
} from '../suite/task-file.ts'
import { readMatrices } from './matrix.ts'
import { isTaskFile, PROJECT_FILE } from '../io/file-names.ts'
import { modelFilesOf, type Acceptance, type Project, type Requirement, type Section } from './project.ts'

const TOP_KEYS = ['top', 'requirements', 'properties', 'matrix', 'security', 'assume', 'settings', ...SETTING_KEYS]
const ROOT_KEYS = [...TOP_KEYS, ...PROGRAM_KEYS, 'tops', 'accepted', 'timeout']
const REQUIREMENT_KEYS = ['id', 'sentence', 'each', ...PROPERTY_KEYS]

type Entries = Map<string, Entry>

/** YAML would make 1.1 of the id 1.10. */
function asWritten(entry: Entry | undefined): string | undefined {
  if (!entry) return undefined
  const { text, span, sourceLine } = entry.field()
  const written = sourceLine?.slice(span.column - 1, span.endColumn - 1)
  return typeof entry.value === 'number' && Number(written) === entry.value ? written : text
}

function readTimeout(entry: Entry | undefined): number | undefined {
  if (!entry) return undefined
  const field = entry.field()
  const text = field.text.replace(/\s|^t#/gi, '').replace(/min$/i, 'm')
  const seconds = Number(text) || Number(readDuration(text) ?? 0n) / 1e9
  if (seconds > 0 && seconds < 1e9) return seconds
  throw faultAt(field, `timeout cannot be "${field.text}"`, 'It must be seconds above 0, or a time such as 5min.')
}

function readSwitch(entry: Entry | undefined): boolean | undefined {
  const value = entry && readBoolean(entry.field().text)
  if (entry && value === undefined) throw faultAt(entry.at(), 'Write yes or no here')
  return value
}

class ProjectReader {
  readonly inputs: string[] = []
  readonly warnings: Diagnostic[] = []

  path(entry: Entry): string {
    this.inputs.push(existingPath(entry.field()))
    return this.inputs.at(-1)!
  }

  async section(entries: Entries, inherited: Inherited): Promise<Section> {
    const { assumptions, settings } = inherited
    const requirements: Requirement[] = []
    for (const list of [entries.get('requirements'), entries.get('properties')])
      if (list) requirements.push(...(await this.requirements(list, inherited)))
    const matrices = []
    for (const entry of entries.get('matrix')?.items() ?? []) {
      for (const { matrix, asked } of readMatrices(await readTableFile(this.path(entry)))) {
        matrices.push(matrix)
        requirements.push(...asked.map((each) => ({ ...each, assumptions, settings })))
      }
    }
    const security = readSwitch(entries.get('security'))
    return { top: asWritten(entries.get('top')), assumptions, settings, requirements, matrices, security }
  }

  acceptance(entry: Entry): Acceptance {
    const entries = entry.mapping(['id', 'reason'], this.warnings)
    const [id, reason] = [asWritten(entries.get('id')), asWritten(entries.get('reason'))]
    if (id && reason) return { id, reason, span: entry.at().span }
    const help = 'Write it as: - { id: R3, reason: Only in manual mode }'
    throw faultAt(entry.at(), `An accepted violation needs ${id ? 'a reason' : "its requirement's id"}`, help)
  }

  private async requirements(list: Entry, outer: Inherited): Promise<Requirement[]> {
    if (!namesPropertyFile(list.value)) return list.items().map((item) => this.requirement(item, outer))
    const { properties, warnings } = await readListed(await readTextFile(this.path(list)), outer)
    this.warnings.push(...warnings)
    return properties.map(({ name, formula, assumptions, settings, span }) => ({
      id: name,
      formula,
      assumptions,
      settings,
      span,
    }))
  }

  private requirement(entry: Entry, outer: Inherited): Requirement {
    const entries: Entries =
      typeof entry.value === 'string' ? new Map([['formula', entry]]) : entry.mapping(REQUIREMENT_KEYS, this.warnings)
    const formula = entries.get('formula')?.field()
    if (!formula) throw faultAt(entry.at(), 'This requirement has no formula', 'A sentence alone cannot be checked.')
    const { assumptions, settings } = inherit(outer, entries, this.warnings)
    return {
      id: asWritten(entries.get('id') ?? entries.get('name')) ?? formula.text,
      sentence: asWritten(entries.get('sentence') ?? entries.get('description')),
      formula: formula.text,
      each: asWritten(entries.get('each')),
      assumptions,
      settings,
      span: formula.span,
    }
  }
}

/** What names variables belongs to one top. */
function forOtherTops({ settings: { free: _free, fixed: _fixed, plant: _plant, ...settings } }: Inherited): Inherited {
  return { assumptions: [], settings }
}

/** Reads the matrices and lists of properties that it names, but no sources. */
export async function readProject(source: SourceFile): Promise<Project> {
  const reader = new ProjectReader()
  const { warnings } = reader
  const root = rootOf(source)
  const entries: Entries = root.value === null ? new Map() : root.mapping(ROOT_KEYS, warnings)
  const files = (entries.get('files')?.items() ?? []).map((entry) => reader.path(entry))
  if (files.length === 0) throw faultAt(root.at(), 'It names no files', 'Add a line like "files: [src]".')

  const inherited = inherit({ assumptions: [], settings: {} }, entries, warnings)
  const others = entries.get('tops')?.items() ?? []
  const isTop =
    others.length === 0 || ['top', 'requirements', 'properties', 'matrix', 'security'].some((key) => entries.has(key))
  const sections = isTop ? [await reader.section(entries, inherited)] : []
  for (const entry of others) {
    const own = typeof entry.value === 'string' ? new Map([['top', entry]]) : entry.mapping(TOP_KEYS, warnings)
    if (!own.has('top')) throw faultAt(entry.at(), 'This entry names no top', 'Add a line like "top: MAIN".')
    sections.push(await reader.section(own, inherit(isTop ? forOtherTops(inherited) : inherited, own, warnings)))
  }
  const accepted = (entries.get('accepted')?.items() ?? []).map((entry) => reader.acceptance(entry))

  // A task file may hold somebody's notes. Here a key that is ignored may be a requirement that is never checked.
  if (warnings.length > 0 && !isTaskFile(source.path)) {
    const help = 'A project file has no such key. Put a note behind #.'
    throw new InputError(
      warnings.map((each) => ({
        ...each,
        severity: 'error',
        message: each.message.replace('is ignored', 'means nothing here'),
        help,
      })),
    )
  }
  const patch = entries.get('patch')
  const models = [...sections, ...sections.flatMap(({ requirements }) => requirements)].flatMap(({ settings }) =>
    modelFilesOf(settings),
  )
  const stem = basename(source.path).replace(/\.?(?:task|scanbench)?\.ya?ml$/i, '')
  return {
    file: source.path,
    name: asWritten(entries.get('name')) ?? (stem || basename(dirname(resolve(source.path)))),
    description: asWritten(entries.get('description')),
    files,
    models,
    patch: patch?.field(),
    sections,
    accepted,
    timeoutSeconds: readTimeout(entries.get('timeout')),
    inputs: [...new Set([source.path, ...reader.inputs, ...models, ...(patch ? [reader.path(patch)] : [])])],
    warnings,
  }
}

/** The path itself, or the project file in that folder. */
export function projectFileAt(path = '.'): string {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory()
  const file = (isFolder ? [PROJECT_FILE, 'scanbench.yaml'].map((name) => join(path, name)) : [path]).find(existsSync)
  if (file) return file
  throw badInput('PROJ001', isFolder ? `There is no ${PROJECT_FILE} in this folder` : 'There is no such file', {
    file: resolve(path),
    help: '"scanbench init PATH" writes a first one. "scanbench check FILE..." checks a program without one.',
  })
}

/** `text` stands in for the file's, as while it is being edited. */
export async function loadProject({ path, text }: { path?: string; text?: string }): Promise<Project> {
  const saved = await readTextFile(projectFileAt(path))
  return readProject({ path: saved.path, text: text?.replace(/\r\n?/g, '\n') ?? saved.text })
}
