/**
 * Whether two versions are the same code, but for comments and layout. They then give each stand-in the same inputs in
 * the same order, which their lowered programs cannot show: those hold only what a stand-in gives back.
 */
import { win32 } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { groupBy } from '../io/group.ts'
import { readProject, type ReadFile } from '../language/iec/project.ts'
import { standInKindOf } from '../program/program.ts'
import type { ProgramSource } from '../program/task.ts'
import { hashOf, programHash } from '../store/hash.ts'

/** The readers of other formats leave out operands that have no effect on the model. */
const KEPT_WHOLE = /\.(?:st|scl|tcpou|tcgvl|tcdut)$/i

/** They hold paths, and follow from project files, whose texts are compared. */
const PLACING = new Set(['unit', 'applications'])

const isSpan = (node: object): boolean => 'file' in node && 'line' in node && 'column' in node

/** Its tree without positions. With `hasGaps`, the file says more than the tree does. */
function treeOf({ declarations, diagnostics, dialect }: ReadFile): { tree: unknown; hasGaps: boolean } {
  let hasGaps = declarations.length === 0
  const copies = new Map<object, Record<string, unknown>>()
  const copyOf = (node: unknown): unknown => {
    if (typeof node !== 'object' || node === null) return node
    if (isSpan(node)) return undefined
    if (Symbol.iterator in node) return Array.from(node as Iterable<unknown>, copyOf)
    if (copies.has(node)) return copies.get(node)
    const { kind, code, severity, name } = node as Record<string, unknown>
    hasGaps ||= kind === 'unsupported' || kind === 'stand-in' || severity !== undefined
    if (severity !== undefined) return code
    const copy: Record<string, unknown> = {}
    copies.set(node, copy)
    for (const [key, value] of Object.entries(node)) if (!PLACING.has(key)) copy[key] = copyOf(value)
    if (kind === 'stand-in') copy.name = standInKindOf(name as string)
    return copy
  }
  return { tree: copyOf([declarations, diagnostics, dialect]), hasGaps }
}

/** A plant model or a replacement counts by its text, wherever it lies. */
const settingsHash = ({ settings: { plant, replace, ...rest } }: ProgramSource): string =>
  hashOf([rest, plant?.text, replace?.map(({ file: _file, ...each }) => each)])

const nameOf = ({ path }: { path: string }): string => win32.basename(path)

export async function areSameCode(a: ProgramSource, b: ProgramSource): Promise<boolean> {
  if (settingsHash(a) !== settingsHash(b)) return false
  if (programHash(a) === programHash(b)) return true
  const others = ({ sources, top }: ProgramSource): string =>
    programHash({ sources: sources.filter(({ path }) => !KEPT_WHOLE.test(path)), top })
  if (others(a) !== others(b) || a.sources.length !== b.sources.length) return false

  const { files: before } = await readProject(a.sources, a.settings)
  const { files: after } = await readProject(b.sources, b.settings)
  // A lone file may be compared with a copy of another name.
  const keyOf = ({ source }: ReadFile): string => (before.length === 1 ? '' : nameOf(source))
  const partners = groupBy(after, keyOf)
  return (
    before.length === after.length &&
    before.every((file) => {
      const other = partners.get(keyOf(file))?.shift()
      if (!other) return false
      const [left, right] = [treeOf(file), treeOf(other)]
      const isWhole = file.source.text === other.source.text || !(left.hasGaps || right.hasGaps)
      return isWhole && isDeepStrictEqual(left.tree, right.tree)
    })
  )
}
