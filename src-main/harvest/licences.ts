/** Finds the licence files of what is harvested. */
import { existsSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { extensionOf } from '../io/file-names.ts'
import { readBytes } from '../io/read-file.ts'
import { zipEntries } from '../io/zip.ts'
import { commonFolder, isFolder } from '../suite/library/paths.ts'

export interface Licence {
  /** In the suite's folder. */
  name: string
  content: Uint8Array
}

const LICENCE = /^(?:(?:un)?licen[cs]e|copying|copyright|notice)(?:[-.][\w.-]*)?$/i
const MOST_BYTES = 2 ** 20

/** Some projects state their licence in their README, and the suite has one of its own. */
export async function readLicence(path: string): Promise<Licence> {
  return { name: basename(path).replace(/^(?=readme\.md$)/i, 'LICENSE-'), content: await readBytes(path) }
}

/** Those in the folder, or else in the nearest one above it that is in the same repository. */
async function licencesAt(folder: string): Promise<Licence[]> {
  const above = [folder]
  while (!existsSync(join(above.at(-1)!, '.git')) && dirname(above.at(-1)!) !== above.at(-1))
    above.push(dirname(above.at(-1)!))
  for (const each of existsSync(join(above.at(-1)!, '.git')) ? above : [folder]) {
    const entries = await readdir(each, { withFileTypes: true }).catch(() => [])
    const names = entries.filter((entry) => entry.isFile() && LICENCE.test(entry.name)).map(({ name }) => name)
    if (names.length > 0) return Promise.all(names.sort().map((name) => readLicence(join(each, name))))
  }
  return []
}

/** Those at its top, or in the one folder that holds all else, as in a repository's download. */
async function licencesInZip(path: string): Promise<Licence[]> {
  const entries = (await zipEntries(await readBytes(path)))
    .map((entry) => ({ ...entry, name: entry.name.replaceAll('\\', '/') }))
    .filter(({ name }) => !name.startsWith('__MACOSX/'))
  const first = entries.at(0)?.name.match(/^[^/]*\//)?.[0] ?? ''
  const top = entries.every(({ name }) => name.startsWith(first)) ? first : ''
  const found = entries
    .filter(({ name, size }) => size <= MOST_BYTES && LICENCE.test(name.slice(top.length)))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
  return Promise.all(found.map(async ({ name, read }) => ({ name: name.slice(top.length), content: await read() })))
}

/** A zip's own come before those of the place where it lies. */
export async function licencesOf(paths: string[]): Promise<Licence[]> {
  const isZip = paths.length === 1 && extensionOf(paths[0]) === '.zip' && !isFolder(paths[0])
  // The reader of the sources reports a damaged zip.
  const own = isZip ? await licencesInZip(paths[0]).catch(() => []) : []
  return own.length > 0 ? own : licencesAt(commonFolder(paths.map((path) => (isFolder(path) ? join(path, '*') : path))))
}

/** A library's origin is its kind and a colon, and then the paths that were imported, one in each line. */
export async function licencesOfOrigin(origin: string | null): Promise<Licence[]> {
  const lines = (origin ?? '').replace(/^(?:files|suite):/, '').split('\n')
  const paths = lines.filter((path) => resolve(path) === path && existsSync(path))
  return paths.length > 0 ? licencesOf(paths) : []
}
