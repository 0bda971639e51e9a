import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'

/** Makes files or folders, starts a process, opens a workspace, or is about paths and ports. */
const USES_SYSTEM = /from '(?:node:(?:os|child_process|http|net)|execa|[./]*src-main\/(?:store|runner|hosts)\/.*)'/

/** Whether a test, or a helper that it imports, asks more of the operating system than reading its fixtures. */
export function touchesSystem(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file) || !existsSync(file)) return false
  seen.add(file)
  const text = readFileSync(file, 'utf8')
  const helpers = [...text.matchAll(/from '(\.[^']*)'/g)]
    .map(([, path]) => path)
    .filter((path) => !path.includes('/src-'))
  return USES_SYSTEM.test(text) || helpers.some((path) => touchesSystem(resolve(dirname(file), path), seen))
}
