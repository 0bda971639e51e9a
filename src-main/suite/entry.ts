/** The values of a task file or a project file, each with its place. */
import type { Diagnostic, SourceFile } from '../diagnostics/diagnostic.ts'
import { readYaml, type YamlDocument, type YamlPath } from '../io/yaml.ts'
import { faultAt, plainKey, warnOfUnknownKey, type Field } from './fields.ts'

const SYNONYMS = new Map([
  ['file', 'files'],
  ['assumptions', 'assume'],
  ['assumption', 'assume'],
  ['property', 'formula'],
  ['license', 'licence'],
  ['expectedverdict', 'expected'],
])

export const keyOf = (written: string): string => SYNONYMS.get(plainKey(written)) ?? plainKey(written)

/** A value in a YAML document, which knows its place. */
export class Entry {
  constructor(
    readonly document: YamlDocument,
    readonly lines: string[],
    readonly path: YamlPath,
    readonly value: unknown,
  ) {}

  /** For a message about it. */
  at(text = ''): Field {
    const span = this.document.spanOf(this.path)
    return { text, span, sourceLine: this.lines[span.line - 1] }
  }

  field(): Field {
    if (typeof this.value === 'object') throw faultAt(this.at(), 'Plain text is needed here', 'Put quotes around it.')
    return this.at(String(this.value).trim())
  }

  /** The items of a list as one text. */
  joined(): Field | undefined {
    const texts = this.items().map((item) => item.field().text)
    return texts.length > 0 ? this.at(texts.join(', ')) : undefined
  }

  /** One value counts as a list of one. */
  items(): Entry[] {
    if (!Array.isArray(this.value)) return [this]
    return this.value.flatMap((item, index) => (item === null ? [] : [this.#child(index, item)]))
  }

  /** Only these keys, of a mapping that may have another tool's as well. */
  picked(known: string[]): Map<string, Entry> {
    if (typeof this.value !== 'object' || this.value === null || Array.isArray(this.value)) return new Map()
    const kept = Object.entries(this.value).filter(([written]) => known.includes(keyOf(written)))
    return new Entry(this.document, this.lines, this.path, Object.fromEntries(kept)).mapping(known, [])
  }

  /** Keys with no value are left out. */
  mapping(known: string[], warnings: Diagnostic[]): Map<string, Entry> {
    if (typeof this.value !== 'object' || this.value === null || Array.isArray(this.value)) {
      throw faultAt(this.at(), `Keys such as "${known[0]}:" are needed here`)
    }
    const entries = new Map<string, Entry>()
    for (const [written, value] of Object.entries(this.value)) {
      const entry = this.#child(written, value)
      const key = keyOf(written)
      if (entries.has(key)) throw faultAt(entry.at(), `"${key}" is given twice`)
      if (!known.includes(key)) warnings.push(warnOfUnknownKey(entry.at(written), known))
      else if (value !== null && value !== '') entries.set(key, entry)
    }
    return entries
  }

  #child(key: PropertyKey, value: unknown): Entry {
    return new Entry(this.document, this.lines, [...this.path, key], value)
  }
}

export function rootOf(source: SourceFile): Entry {
  const document = readYaml(source)
  return new Entry(document, source.text.split('\n'), [], document.value)
}
