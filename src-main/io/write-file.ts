/** Writes files whole or not at all. It asks nothing about what they replace: users' files go through `outputs.ts`. */
import { randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import { causeOf, FILE_FAULTS } from './file-faults.ts'

export interface NewFile {
  path: string
  content: string | Uint8Array
}

/** Turns a failure of the file system into bad input that names the file and the cause. */
export function writingTo<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (error instanceof InputError) throw error
    throw badInput('IO001', `It cannot be written. ${causeOf(error as Error)}`, { file: path })
  }
}

/** With every link followed, also if the file is still to be made. */
export function realPath(path: string): string {
  const whole = resolve(path)
  if (fs.existsSync(whole)) return fs.realpathSync.native(whole)
  return dirname(whole) === whole ? whole : join(realPath(dirname(whole)), basename(whole))
}

/** A device or a pipe is written to, not replaced. So is standard output, even if it leads to a file. */
export function isStream(path: string): boolean {
  const status = fs.statSync(path, { throwIfNoEntry: false })
  return /^\/dev\/(?:std|fd\/)/.test(path) || (status !== undefined && !status.isFile() && !status.isDirectory())
}

/** Throws what can be foreseen. */
export function requireAccess(path: string): void {
  const status = fs.statSync(path, { throwIfNoEntry: false })
  if (status?.isDirectory()) throw badInput('IO001', FILE_FAULTS.EISDIR, { file: path })
  let nearest = resolve(path)
  while (!fs.existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest)
  if (!status && !fs.statSync(nearest).isDirectory()) throw badInput('IO001', FILE_FAULTS.ENOTDIR, { file: path })
  fs.accessSync(nearest, fs.constants.W_OK)
}

function withOpen(path: string, flags: string, work: (descriptor: number) => void): void {
  const descriptor = fs.openSync(path, flags)
  try {
    work(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** Puts the content on the disk under another name, with the permissions of the file that it will replace. */
function stage(partial: string, target: string, content: NewFile['content']): void {
  const mode = fs.statSync(target, { throwIfNoEntry: false })?.mode
  withOpen(partial, 'wx', (descriptor) => {
    if (mode !== undefined && mode !== fs.fstatSync(descriptor).mode) fs.fchmodSync(descriptor, mode)
    fs.writeFileSync(descriptor, content)
    fs.fsyncSync(descriptor)
  })
}

function syncFolder(folder: string): void {
  try {
    withOpen(folder, 'r', fs.fsyncSync)
  } catch {
    // Windows and some network drives cannot. After a power cut the old file may be back, but whole.
  }
}

function ifPossible(clearAway: () => void): void {
  try {
    clearAway()
  } catch {
    // A virus scanner may hold a new file. That must not hide why the writing failed.
  }
}

/** Creates their folders. No file takes its place before all are on the disk, so a full disk changes nothing. */
export function writeWhole(files: NewFile[]): void {
  const staged: { path: string; target: string; partial: string }[] = []
  const newFolders: string[] = []
  try {
    for (const { path, content } of files) {
      writingTo(path, () => {
        requireAccess(path)
        if (isStream(path)) return fs.appendFileSync(path, content)
        const target = realPath(path)
        const made = fs.mkdirSync(dirname(target), { recursive: true })
        if (made) newFolders.push(made)
        const partial = join(dirname(target), `.scanbench-${randomUUID()}.partial`)
        staged.push({ path, target, partial })
        stage(partial, target, content)
      })
    }
    for (const { path, target, partial } of staged) writingTo(path, () => fs.renameSync(partial, target))
  } catch (error) {
    for (const { partial } of staged) ifPossible(() => fs.rmSync(partial, { force: true }))
    for (const folder of newFolders) ifPossible(() => removeIfEmpty(folder))
    throw error
  }
  for (const folder of new Set(staged.map(({ target }) => dirname(target)))) syncFolder(folder)
}

export function removeFile(path: string): void {
  writingTo(path, () => fs.rmSync(path))
}

function removeIfEmpty(folder: string): void {
  if (!fs.existsSync(folder)) return
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true })
  if (entries.every((entry) => entry.isDirectory())) fs.rmSync(folder, { recursive: true })
}
