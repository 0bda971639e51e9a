// What the YAML and the CSV form of a suite have in common.
import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { distance } from 'fastest-levenshtein'
import { badInput, type Diagnostic, type InputError, type SourceFile, type Span } from '../diagnostics/diagnostic.ts'
import { readTextFile } from '../io/read-file.ts'
import { checkShape } from '../io/shape.ts'
import { readYaml } from '../io/yaml.ts'
import { readSources } from '../language/read-sources.ts'
import { evidence } from '../program/schemas.ts'
import type { Settings } from '../program/task.ts'
import type { Modules, Truth } from '../store/records.ts'
import { readBoolean, SETTING_TEXTS } from './setting-texts.ts'

/** A value and where it stands. */
export interface Field {
  text: string
  span: Span
  sourceLine?: string
}

export function faultAt({ span, sourceLine }: Field, message: string, help?: string): InputError {
  return badInput('SUITE001', message, { span, sourceLine, help })
}

/** `cycleTime`, `cycle-time` and `Cycle time` are one key. */
export const plainKey = (key: string): string => key.toLowerCase().replace(/[\s_-]+/g, '')

export const SETTING_KEYS = SETTING_TEXTS.map(({ key }) => plainKey(key))

/** A misspelt key would silently change the task, so it is refused. Any other is somebody's note. */
export function warnOfUnknownKey(key: Field, known: string[]): Diagnostic {
  const plain = plainKey(key.text)
  const near = known.find((each) => distance(plain, each) <= (each.length > 5 ? 2 : 1))
  if (near) throw faultAt(key, `Unknown key "${key.text}"`, `Did you mean "${near}"?`)
  return { code: 'SUITE002', severity: 'warning', message: `"${key.text}" is ignored`, span: key.span }
}

export function readSettings(field: (key: string, isList?: boolean) => Field | undefined): Settings {
  const settings: Settings = {}
  for (const { key, read, accepts, repeats } of SETTING_TEXTS) {
    const given = field(plainKey(key), repeats)
    if (!given) continue
    const setting = read(given.text)
    if (!setting) throw faultAt(given, `${key} cannot be "${given.text}"`, `It must be ${accepts}.`)
    for (const each of [...(setting.replace ?? []), setting.plant])
      if (each?.file) each.file = existingPath({ ...given, text: each.file })
    Object.assign(settings, setting)
  }
  return settings
}

export function readModules(field: Field | undefined): Modules | undefined {
  if (!field) return undefined
  const modules = /^(single|multi)/.exec(field.text.toLowerCase())?.[1]
  if (!modules) throw faultAt(field, `modules cannot be "${field.text}"`, 'Write single or multi.')
  return modules as Modules
}

/** A path in a suite is relative to the file that it stands in, and may have been written on Windows. */
export function pathOf({ text, span }: Field): string {
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(span.file), path))
  return existsSync(beside(text)) ? beside(text) : beside(text.replaceAll('\\', '/'))
}

export function existingPath(field: Field): string {
  const path = pathOf(field)
  if (existsSync(path)) return path
  throw faultAt(field, `There is no file ${path}`, 'A path is relative to the file that it stands in.')
}

const NO_TRUTH = /^(?:unknown|none|null|n\/?a|[?–—-])$/i

export async function readTruth(expected: Field | undefined, file: Field | undefined): Promise<Truth | undefined> {
  if (!expected || NO_TRUTH.test(expected.text)) {
    if (file) throw faultAt(file, 'Evidence needs an expected verdict')
    return undefined
  }
  const words: Record<string, boolean> = { safe: true, holds: true, unsafe: false, violated: false }
  const holds = readBoolean(expected.text) ?? words[expected.text.toLowerCase()]
  if (typeof holds !== 'boolean') {
    throw faultAt(expected, `The expected verdict cannot be "${expected.text}"`, 'Write true, false or unknown.')
  }
  return { verdict: holds ? 'true' : 'false', evidence: 'stated', ...(file && (await readEvidence(file))) }
}

async function readEvidence(field: Field): Promise<Pick<Truth, 'trace' | 'certificate' | 'tool'>> {
  const source = await readTextFile(existingPath(field))
  const fault = (cause: string): Error =>
    badInput('SUITE003', `This is not an evidence file: ${cause}`, { file: source.path })
  const found = checkShape(evidence, parseJson(source), ({ sentence }) => fault(sentence))
  if (!found.trace && !found.certificate) throw fault('it has no trace and no certificate')
  return found
}

/** The YAML reader is far slower, but tells the place of a fault. */
function parseJson(source: SourceFile): unknown {
  try {
    return JSON.parse(source.text)
  } catch {
    return readYaml(source).value
  }
}

/** Reads each list of files once, so that programs on the same files share them. */
export class SourceCache {
  readonly #lists = new Map<string, Promise<SourceFile[]>>()

  read(paths: string[]): Promise<SourceFile[]> {
    const key = paths.join('\0')
    if (!this.#lists.has(key)) this.#lists.set(key, readSources(paths))
    return this.#lists.get(key)!
  }
}
