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

/** What starts a thread, from its path in src-main/. The bundle has it under its last name. */
export function threadEntry(path: string): URL {
  if (!runsFromSource) return pathToFileURL(join(dirname(fileURLToPath(import.meta.url)), `${basename(path)}.js`))
  // `--import tsx` leaves threads out.
  const urls = [import.meta.resolve('tsx/esm/api'), pathToFileURL(join(packageRoot(), 'src-main', `${path}.ts`)).href]
  const [loader, file] = urls.map((url) => JSON.stringify(url))
  const code = `import { register } from ${loader}; register(); await import(${file})`
  return new URL(`data:text/javascript,${encodeURIComponent(code)}`)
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
