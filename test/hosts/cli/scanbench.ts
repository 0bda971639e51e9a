import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { nodeArguments } from '../../../src-main/runner/entry.ts'
import { projectRoot } from '../../support/needs.ts'

const BUILT = [join(projectRoot, 'bin/scanbench.js')]
const CURRENT = process.env.BUILD_IS_CURRENT ? BUILT : nodeArguments(join(projectRoot, 'src-main/hosts/cli/main.ts'))

/** Starts the command in `folder`, with the workspace `w.db` there. */
function start(command: string[], folder: string, args: string[], env = {}) {
  const child = spawn(process.execPath, [...command, ...args], {
    cwd: folder,
    env: { ...process.env, SCANBENCH_WORKSPACE: join(folder, 'w.db'), SCANBENCH_DEBUG: '', ...env },
  })
  let [stdout, stderr] = ['', '']
  child.stdout.on('data', (chunk) => (stdout += chunk))
  child.stderr.on('data', (chunk) => (stderr += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, stdout, stderr }))
  return { child, ended }
}

export const scanbench = (folder: string, args: string[], env = {}) => start(CURRENT, folder, args, env).ended

/** Needs `npm run build`. */
export const startBuilt = (folder: string, args: string[], env = {}) => start(BUILT, folder, args, env)
