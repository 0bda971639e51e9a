/** Opens and saves a project file for an editor. An edit leaves the user's comments, order and line ends as they are. */
import { createHash } from 'node:crypto'
import { isCollection, isMap, isScalar, isSeq, parseDocument, type Document } from 'yaml'
import { badInput, InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { writeOutputs } from '../io/outputs.ts'
import { readBytes } from '../io/read-file.ts'
import { decodeText } from '../io/text.ts'
import { readYaml } from '../io/yaml.ts'
import { keyOf } from '../suite/entry.ts'
import type { Project } from './project.ts'
import { projectFileAt, readProject } from './read-project.ts'

/** Sets the value at a path such as `['requirements', 2, 'formula']`, or without one removes it. `-` appends to a list. */
export interface Edit {
  path: (string | number)[]
  value?: unknown
}

export interface OpenProject {
  file: string
  text: string
  /** Changes with the file. `save` takes it. */
  revision: string
  /** The YAML as plain data, to which the paths of edits refer. Absent if it does not parse. */
  content?: unknown
  /** Absent if it has faults. */
  project?: Project
  diagnostics: Diagnostic[]
}

const revisionOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex')

/** The key as the user has spelt it, such as `cycle-time` for `cycleTime`. */
function spelt(parent: unknown, key: string | number): string | number {
  if (isSeq(parent) && key === '-') return parent.items.length
  const pair = isMap(parent) ? parent.items.find((each) => keyOf(String(each.key)) === keyOf(String(key))) : undefined
  return pair ? String(pair.key) : key
}

/** A bare formula becomes a mapping when it gets a field, and one value a list when it gets a second. */
function asCollection(document: Document, node: unknown, key: string | number, name: unknown): unknown {
  const wantsList = key === '-' || typeof key === 'number'
  if (wantsList ? isSeq(node) : isCollection(node)) return node
  const isEmpty = node === undefined || node === null || (isScalar(node) && node.value === null)
  const made = document.createNode(
    wantsList ? (isEmpty ? [] : [node]) : isEmpty ? {} : { [name === 'tops' ? 'top' : 'formula']: node },
  )
  if (isScalar(node)) {
    const commentBefore = [node.commentBefore, isEmpty && node.comment].filter(Boolean).join('\n') || undefined
    Object.assign(made, { commentBefore, spaceBefore: node.spaceBefore })
    Object.assign(node, { commentBefore: undefined, spaceBefore: false })
  }
  return made
}

/** Changes only what differs, so that the comments on the rest stay. */
function updated(document: Document, node: unknown, value: unknown): unknown {
  if (isScalar(node) && (typeof value !== 'object' || value === null))
    return node.value === value
      ? node
      : Object.assign(node, { value, source: undefined, format: undefined, minFractionDigits: undefined })
  if (isMap(node) && typeof value === 'object' && value !== null && !Array.isArray(value)) {
    const entries = Object.entries(value).filter(([, each]) => each !== undefined)
    node.items = node.items.filter((pair) => entries.some(([key]) => spelt(node, key) === String(pair.key)))
    for (const [key, each] of entries)
      node.set(spelt(node, key), updated(document, node.get(spelt(node, key), true), each))
    return node
  }
  if (isSeq(node) && Array.isArray(value)) {
    const spare = [...node.items]
    node.items = value.map((each) => {
      const at = spare.findIndex((item) => JSON.stringify(item) === JSON.stringify(each))
      return at < 0 ? document.createNode(each) : spare.splice(at, 1)[0]
    })
    return node
  }
  const { comment, commentBefore, spaceBefore } =
    isScalar(node) || isCollection(node) ? node : ({} as Record<string, undefined>)
  return Object.assign(document.createNode(value), { comment, commentBefore, spaceBefore })
}

function edited(document: Document, node: unknown, { path: [key, ...path], value }: Edit, names: unknown[]): unknown {
  if (key === undefined) return updated(document, node, value)
  if (value === undefined && !isCollection(node)) return node
  const parent = asCollection(document, node, key, names.at(-2))
  const own = spelt(parent, key)
  if (!isCollection(parent) || (isSeq(parent) && (typeof own !== 'number' || own > parent.items.length)))
    throw badInput('API002', `The project file has no ${[...names, key].join('.')}`)
  if (value === undefined && (path.length === 0 || !parent.has(own))) parent.delete(own)
  else {
    // `[]` was written in brackets only because it was empty.
    if (parent.items.length === 0) parent.flow = false
    parent.set(own, edited(document, parent.get(own, true), { path, value }, [...names, key]))
  }
  return parent
}

export function withEdits(text: string, edits: Edit[], file = 'scanbench.yml'): string {
  if (edits.length === 0) return text
  readYaml({ path: file, text })
  const document: Document = parseDocument(text.replaceAll('\u00a0', ' '))
  for (const edit of edits) document.contents = edited(document, document.contents, edit, []) as Document['contents']
  return document.toString({ lineWidth: 0, flowCollectionPadding: false })
}

/** A file with faults opens too, so that they can be mended. */
export async function openProject({ path }: { path?: string }): Promise<OpenProject> {
  const file = projectFileAt(path)
  const bytes = await readBytes(file)
  const source = { path: file, text: decodeText(bytes, file) }
  const opened: OpenProject = { file, text: source.text, revision: revisionOf(bytes), diagnostics: [] }
  try {
    opened.content = readYaml(source).value
    opened.project = await readProject(source)
    return { ...opened, diagnostics: opened.project.warnings }
  } catch (error) {
    if (error instanceof InputError) return { ...opened, diagnostics: error.diagnostics }
    throw error
  }
}

/** Writes `text`, or the file as it is, with the edits made. It refuses if the file is no longer that `revision`. */
export async function saveProject(request: {
  path?: string
  revision: string
  text?: string
  edits: Edit[]
}): Promise<OpenProject> {
  const file = projectFileAt(request.path)
  const bytes = await readBytes(file)
  if (revisionOf(bytes) !== request.revision)
    throw badInput('PROJ007', 'The file has been changed since it was opened', {
      file,
      help: 'Nothing was written. Open it again.',
    })
  const text = withEdits(request.text?.replace(/\r\n?/g, '\n') ?? decodeText(bytes, file), request.edits, file)
  const before = Buffer.from(bytes).toString('utf8')
  const content =
    (before.startsWith('\ufeff') ? '\ufeff' : '') + (before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)
  writeOutputs([{ path: file, content, consent: 'edited' }], { command: 'project' })
  return openProject({ path: file })
}
