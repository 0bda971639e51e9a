import { basename } from 'node:path'
import type { Diagnostic, SourceFile } from '../diagnostics/diagnostic.ts'
import { isTaskFile } from '../io/file-names.ts'
import { readTextFile } from '../io/read-file.ts'
import { checkShape } from '../io/shape.ts'
import type { Features } from '../program/features.ts'
import { features } from '../program/schemas.ts'
import type { Settings } from '../program/task.ts'
import { isYamlOfProperties, readPropertyFile } from '../properties/property-file.ts'
import { rootOf, type Entry } from './entry.ts'
import {
  existingPath,
  faultAt,
  readModules,
  readSettings,
  readTruth,
  SETTING_KEYS,
  type SourceCache,
} from './fields.ts'
import { mergeSettings } from './setting-texts.ts'
import type { Suite, SuiteProperty } from './suite.ts'

const SHARED_KEYS = ['name', 'kind', 'assume', 'settings', 'description', ...SETTING_KEYS]
const ORIGIN_KEYS = ['project', 'program', 'provenance', 'licence']
export const PROGRAM_KEYS = ['files', 'patch', 'top', 'properties', 'modules', ...ORIGIN_KEYS, ...SHARED_KEYS]
export const PROPERTY_KEYS = ['formula', 'expected', 'evidence', 'features', 'position', ...SHARED_KEYS]

/** What changes the meaning of a formula. */
const MEANING_KEYS = ['assume', 'settings', ...SETTING_KEYS]

export interface PropertyFile {
  top?: string
  /** Those for the whole program. Each property has them too. */
  settings: Settings
  properties: SuiteProperty[]
  warnings: Diagnostic[]
}

export interface Inherited {
  assumptions: string[]
  settings: Settings
  kind?: string
}

export function inherit(outer: Inherited, entries: Map<string, Entry>, warnings: Diagnostic[]): Inherited {
  const nested = entries.get('settings')?.mapping(SETTING_KEYS, warnings)
  const assumptions = entries.get('assume')?.items() ?? []
  const own = readSettings((key, isList) => {
    const entry = entries.get(key) ?? nested?.get(key)
    return isList ? entry?.joined() : entry?.field()
  })
  return {
    assumptions: [...outer.assumptions, ...assumptions.map((entry) => entry.field().text)],
    settings: mergeSettings(outer.settings, own),
    kind: entries.get('kind')?.field().text ?? outer.kind,
  }
}

function readFeatures(entry: Entry | undefined): Partial<Features> | undefined {
  const fault = (sentence: string): Error => faultAt(entry!.at(), `These are no features: ${sentence}`)
  return entry && checkShape(features.partial(), entry.value, ({ sentence }) => fault(sentence))
}

async function readProperty(entry: Entry, outer: Inherited, warnings: Diagnostic[]): Promise<SuiteProperty> {
  const entries =
    typeof entry.value === 'string' ? new Map([['formula', entry]]) : entry.mapping(PROPERTY_KEYS, warnings)
  const formula = entries.get('formula')?.field()
  if (!formula) throw faultAt(entry.at(), 'This property has no formula')
  return {
    ...inherit(outer, entries, warnings),
    name: entries.get('name')?.field().text ?? formula.text,
    formula: formula.text,
    span: formula.span,
    features: readFeatures(entries.get('features')),
    truth: await readTruth(entries.get('expected')?.field(), entries.get('evidence')?.field()),
  }
}

/** A file of properties in any of its forms, with the assumptions and settings that it gives them. */
export async function readListed(source: SourceFile, outer: Inherited): Promise<PropertyFile> {
  const declared = await readPropertyFile(source)
  const warnings: Diagnostic[] = []
  const root = isYamlOfProperties(source) ? rootOf(source) : undefined
  const entries = root?.picked(['top', 'properties', ...MEANING_KEYS]) ?? new Map<string, Entry>()
  const shared = inherit(outer, entries, warnings)
  const items = (entries.get('properties') ?? root)?.items() ?? []
  const properties = declared.map((property, index) => ({
    ...inherit(shared, items[index]?.picked(MEANING_KEYS) ?? new Map(), warnings),
    ...property,
  }))
  return { top: entries.get('top')?.field().text, settings: shared.settings, properties, warnings }
}

/** For `--properties`: a file of properties, or all of a task file but its programs. */
export async function readTaskProperties(source: SourceFile): Promise<PropertyFile> {
  const nothing = { assumptions: [], settings: {} }
  if (!isTaskFile(source.path)) return readListed(source, nothing)
  const warnings: Diagnostic[] = []
  const entries = rootOf(source).mapping(PROGRAM_KEYS, warnings)
  const shared = inherit(nothing, entries, warnings)
  const listed = entries.get('properties')
  const properties = listed ? await readProperties(listed, shared, warnings) : []
  return { top: entries.get('top')?.field().text, settings: shared.settings, properties, warnings }
}

export const namesPropertyFile = (value: unknown): boolean =>
  typeof value === 'string' && /\.(?:ya?ml|txt|props?)$/i.test(value)

async function readProperties(entry: Entry, outer: Inherited, warnings: Diagnostic[]): Promise<SuiteProperty[]> {
  if (namesPropertyFile(entry.value)) {
    return (await readListed(await readTextFile(existingPath(entry.field())), outer)).properties
  }
  const properties: SuiteProperty[] = []
  for (const item of entry.items()) properties.push(await readProperty(item, outer, warnings))
  return properties
}

export async function readTaskFile(source: SourceFile, cache: SourceCache): Promise<Suite> {
  const root = rootOf(source)
  const warnings: Diagnostic[] = []
  const entries = root.mapping(PROGRAM_KEYS, warnings)
  const files = entries.get('files')?.items() ?? []
  if (files.length === 0)
    throw faultAt(root.at(), 'The task file names no files', 'Add a line like "files: [main.st]".')
  const inherited = inherit({ assumptions: [], settings: {} }, entries, warnings)
  const properties = entries.get('properties')
  const sources = await cache.read(files.map((entry) => existingPath(entry.field())))
  const patch = entries.get('patch')?.field()
  const program = {
    name: entries.get('name')?.field().text ?? basename(source.path).replace(/(?:\.task)?\.ya?ml$/i, ''),
    file: source.path,
    sources: patch ? await (await import('./patch.ts')).patched(sources, patch) : sources,
    top: entries.get('top')?.field().text,
    modules: readModules(entries.get('modules')?.field()),
    project: entries.get('project')?.field().text,
    program: entries.get('program')?.field().text,
    assumptions: inherited.assumptions,
    settings: inherited.settings,
    properties: properties ? await readProperties(properties, inherited, warnings) : [],
  }
  return { programs: [program], warnings }
}
