import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

/** The folder with package.json, whether this code runs from src-main/ or from the bundle in out/. */
export function packageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url))
  while (!existsSync(join(folder, 'resources')) || !existsSync(join(folder, 'package.json'))) {
    if (dirname(folder) === folder) throw new Error('The resources folder of ScanBench is missing')
    folder = dirname(folder)
  }
  return folder
}

export const runsFromSource = import.meta.url.endsWith('.ts')

/** What makes Node read TypeScript, where this code is not bundled. */
export function loaderArguments(): string[] {
  return ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href]
}

/** The file and the options that start a thread, from its path in src-main/. The bundle has it under its last name. */
export function threadArguments(path: string): [file: string, execArgv: string[]] {
  if (runsFromSource) return [join(packageRoot(), 'src-main', `${path}.ts`), loaderArguments()]
  return [join(dirname(fileURLToPath(import.meta.url)), `${basename(path)}.js`), []]
}

export function resourcePath(...parts: string[]): string {
  return join(packageRoot(), 'resources', ...parts)
}

/** Where this user's own files go. It may not exist yet. */
export function userFolder(): string {
  const { SCANBENCH_HOME, APPDATA, XDG_DATA_HOME } = process.env
  if (SCANBENCH_HOME) return SCANBENCH_HOME
  if (process.platform === 'win32') return join(APPDATA ?? homedir(), 'ScanBench')
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'ScanBench')
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'scanbench')
}

export function defaultWorkspace(): string {
  return process.env.SCANBENCH_WORKSPACE || join(userFolder(), 'workspace.db')
}
