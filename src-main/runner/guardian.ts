import { spawn } from 'node:child_process'
import { NODE_ENVIRONMENT, nodeArguments, workerEntry } from './entry.ts'
import type { TreeIdentity } from './process-tree.ts'

/** Waits for a line. If the pipe closes without one the host has died, and the arguments run. */
const WAIT_FOR_HOST = 'read dismissed || exec "$@"'

/**
 * Sees to it that a tree dies with this process, even by SIGKILL. A busy worker cannot notice that itself.
 * The guardian is a sleeping shell, which costs next to nothing until it is needed. Returns what dismisses it.
 */
export function postGuardian(identity: TreeIdentity): () => void {
  // On Windows the tree's job object does the same.
  if (process.platform === 'win32') return () => {}
  const reaper = [process.execPath, ...nodeArguments(workerEntry()), 'reap', JSON.stringify(identity)]
  const guardian = spawn('/bin/sh', ['-c', WAIT_FOR_HOST, 'scanbench-guardian', ...reaper], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    env: { ...process.env, ...NODE_ENVIRONMENT },
  })
  // Runs go on without a guardian.
  guardian.on('error', () => {})
  guardian.stdin.on('error', () => {})
  return () => guardian.stdin.end('\n')
}
