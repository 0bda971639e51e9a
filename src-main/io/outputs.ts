/**
 * The one writer of the files that a command makes for its user. It never replaces an input or a workspace. A file
 * that the user did not name, it replaces only if forced, or if it is the same command's earlier output.
 */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import { isEarlierOutput, rememberOutput } from './earlier-outputs.ts'
import { inputsSoFar } from './inputs.ts'
import { hasWorkspaceMark } from './workspace-mark.ts'
import { isStream, realPath, removeFile, requireAccess, writeWhole, writingTo, type NewFile } from './write-file.ts'

export interface Output extends NewFile {
  /** `named`: the user gave this very path. `edited`: an input that the user asked to have changed. */
  consent?: 'named' | 'edited'
}

/** An output whose content is still to be made. */
type Planned = Omit<Output, 'content'> & Partial<Output>

export interface Writing {
  command: string
  force?: boolean
  /** Given with a default name. Each workspace has an experiment 1, so there the same command means the same workspace. */
  workspace?: string
}

const authorOf = ({ command, workspace }: Writing): string =>
  workspace === undefined ? command : `${command} ${realPath(workspace)}`

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false

/** Or one of the files that SQLite keeps beside it. */
function isWorkspace(path: string): boolean {
  return [path, path.replace(/-(?:wal|shm|journal)$/, '')].some((each) => isFile(each) && hasWorkspaceMark(each))
}

function losesNothing({ path, content }: Planned, author: string): boolean {
  const isSame = content !== undefined && readFileSync(path).equals(Buffer.from(content))
  return isSame || isEarlierOutput(path, author)
}

/** Why these outputs may not be written, if so. What `--force` cannot overrule comes first. */
export function objectionTo(outputs: Planned[], writing: Writing): InputError | undefined {
  const inputs = new Set(inputsSoFar().map(realPath))
  const taken = new Set<string>()
  const inTheWay: string[] = []
  for (const output of outputs) {
    const { path: file, consent } = output
    const objection = writingTo(file, () => {
      requireAccess(file)
      if (isStream(file)) return undefined
      const real = realPath(file)
      const help = 'Choose another name for the output.'
      if (taken.has(real)) return badInput('IO004', 'Two of the outputs would have this name', { file, help })
      taken.add(real)
      if (isWorkspace(real)) return badInput('IO002', 'The output would replace this workspace', { file, help })
      if (!isFile(real) || consent === 'edited') return undefined
      if (inputs.has(real)) return badInput('IO002', 'The output would replace this input', { file, help })
      if (!consent && !writing.force && !losesNothing(output, authorOf(writing))) inTheWay.push(file)
      return undefined
    })
    if (objection) return objection
  }
  if (inTheWay.length === 0) return undefined
  const others = inTheWay.length > 1 ? `, and ${inTheWay.length - 1} more` : ''
  return badInput(
    'IO003',
    `The output would replace this file${others}, which ${writing.command} did not leave there`,
    {
      file: inTheWay[0],
      help: 'Nothing was written. Choose another --out, or add --force.',
    },
  )
}

/** A command that takes long asks before it starts. */
export function requireWritable(outputs: Planned[], writing: Writing): void {
  const objection = objectionTo(outputs, writing)
  if (objection) throw objection
}

/** All of them or none. Gives their paths. */
export function writeOutputs(outputs: Output[], writing: Writing): string[] {
  requireWritable(outputs, writing)
  writeWhole(outputs)
  for (const output of outputs) if (!output.consent) rememberOutput(output, authorOf(writing))
  return outputs.map(({ path }) => path)
}

/**
 * For files that make sense only as one set. What the same command left in the folder before goes, unless it has been
 * edited, is an input now, or has a name that `isOfSet` rules out.
 */
export function writeSet(
  folder: string,
  files: { name: string; content: NewFile['content'] }[],
  writing: Writing,
  isOfSet: (name: string) => boolean = () => true,
): string[] {
  const written = writeOutputs(inFolder(folder, files), writing)
  const kept = new Set([...written, ...inputsSoFar()].map(realPath))
  const present = writingTo(folder, () => (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []))
  for (const { name } of present.filter((entry) => entry.isFile() && isOfSet(entry.name))) {
    const path = join(folder, name)
    if (!kept.has(realPath(path)) && isEarlierOutput(path, authorOf(writing))) removeFile(path)
  }
  return written
}

/** Clears a folder, at any depth, of what the same command left there and nobody has edited. Gives their paths. */
export function removeEarlierOutputs(
  folder: string,
  writing: Writing,
  isOfSet: (path: string) => boolean = () => true,
): string[] {
  const inputs = new Set(inputsSoFar().map(realPath))
  const present = writingTo(folder, () => readdirSync(folder, { recursive: true, withFileTypes: true }))
  const earlier = present
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => isOfSet(path) && !inputs.has(realPath(path)) && isEarlierOutput(path, authorOf(writing)))
  for (const path of earlier) removeFile(path)
  return earlier
}

/** The user names the folder, but none of the files in it. */
export function inFolder<File extends { name: string }>(folder: string, files: File[]): (File & { path: string })[] {
  return files.map((file) => ({ ...file, path: join(folder, file.name) }))
}

/** The arguments of an operation that writes. */
export interface OutRequest {
  out?: string
  force?: boolean
}

/** For a command whose `out` has a default. */
export function writingOf(command: string, { out, force }: OutRequest, workspace: string): Writing {
  return { command, force, workspace: out === undefined ? workspace : undefined }
}
