import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { badInput } from '../diagnostics/diagnostic.ts'
import { userFolder } from '../io/locations.ts'
import { decodeLeniently } from '../io/text.ts'
import type { Executable, Tool } from './verifier.ts'

export interface Installation {
  installed: boolean
  /** Null when the tool is missing or does not tell. */
  version: string | null
  path?: string
  /** For a missing tool: what is missing, where it was looked for and how to get it. */
  advice?: string
}

const VERSION_SECONDS = 30

export const pathsFile = (): string => join(userFolder(), 'programs.json')

/** Only the user's own folder names executables: a workspace or a suite may be somebody else's. */
export function configuredPaths(): Map<string, string> {
  const file = pathsFile()
  if (!existsSync(file)) return new Map()
  const help = 'Write it like this: { "cbmc": "/opt/cbmc/bin/cbmc" }'
  let content: unknown
  try {
    content = JSON.parse(decodeLeniently(readFileSync(file)).trim() || '{}')
  } catch (error) {
    throw badInput('TOOL002', `Cannot read the list of paths: ${(error as Error).message}`, { file, help })
  }
  if (typeof content !== 'object' || content === null || Array.isArray(content)) {
    throw badInput('TOOL002', 'The list of paths is not a JSON object', { file, help })
  }
  for (const [name, path] of Object.entries(content)) {
    if (typeof path === 'string' && isAbsolute(path)) continue
    throw badInput('TOOL002', `The path of '${name}' is not an absolute path`, { file, help })
  }
  return new Map(Object.entries(content))
}

export function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** A relative entry would run whatever lies in the current folder, which may be a downloaded suite. */
function searchPath(): string[] {
  // Windows allows quotes around an entry.
  const folders = (process.env.PATH ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'))
  return folders.filter((folder) => isAbsolute(folder))
}

function findExecutable({ name, otherNames = [] }: Executable): string | undefined {
  const given = isAbsolute(name) ? name : configuredPaths().get(name)
  if (given !== undefined) return isRunnable(given) ? given : undefined
  const endings = process.platform === 'win32' ? ['.exe', '.bat', '.cmd', ''] : ['']
  return [name, ...otherNames]
    .flatMap((each) => searchPath().flatMap((folder) => endings.map((ending) => join(folder, each + ending))))
    .find(isRunnable)
}

function adviceFor({ name }: Executable, { install }: Tool): string {
  const given = isAbsolute(name) ? name : configuredPaths().get(name)
  const cause = given
    ? `${given} is not an executable file.`
    : `${name} is not on PATH (searched ${searchPath().join(', ') || 'no folder'}).`
  const get = install ? ` To install it: ${install}.` : ''
  return `${cause}${get} To use a copy elsewhere, run "scanbench tools path ${name} PATH", which writes ${pathsFile()}.`
}

/** Where each of the tool's executables is, by name. Starts no process. */
export function locate(tool: Tool): { paths: Map<string, string> } | { advice: string } {
  const paths = new Map<string, string>()
  for (const executable of tool.executables) {
    const path = findExecutable(executable)
    if (path === undefined) return { advice: adviceFor(executable, tool) }
    paths.set(executable.name, path)
  }
  return { paths }
}

async function askVersion(path: string, executable: Executable): Promise<string | null> {
  const { versionArgs = ['--version'], versionPattern = /(\d+(?:\.\d+)+[\w.+-]*)/ } = executable
  const { launch } = await import('./launch.ts')
  const { lines } = await launch(path, versionArgs, { folder: tmpdir(), seconds: VERSION_SECONDS })
  return versionPattern.exec(lines.join('\n'))?.[1]?.replace(/\s+/g, ' ') ?? null
}

const versions = new Map<string, Promise<string | null>>()

/** Whether the tool is installed, and its version, which is asked again only when the file changes. */
export async function discover(tool: Tool): Promise<Installation> {
  if (tool.executables.length === 0) return { installed: true, version: manifest.version }
  const found = locate(tool)
  if ('advice' in found) return { installed: false, version: null, advice: found.advice }
  const [main] = tool.executables
  const path = found.paths.get(main.name)!
  const key = JSON.stringify([path, statSync(path).mtimeMs, main.versionArgs])
  if (!versions.has(key)) versions.set(key, askVersion(path, main))
  return { installed: true, version: await versions.get(key)!, path }
}
