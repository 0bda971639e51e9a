/** Ending processes and removing their files. None of this ever fails a run. */
import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'

const TASKKILL_MS = 5000

export function sendKill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL')
  } catch {
    // It has ended already.
  }
}

/** Linux only. */
function childrenOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' '))
      .filter((child) => child !== '')
      .map(Number)
  } catch {
    return []
  }
}

/** The process itself for certain, and its descendants as far as the system tells their parents. */
export function killWithChildren(pid: number): void {
  if (process.platform === 'win32') {
    // By its full path, since Windows would look in the current folder first.
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    spawnSync(taskkill, ['/pid', String(pid), '/T', '/F'], { stdio: 'ignore', windowsHide: true, timeout: TASKKILL_MS })
    return sendKill(pid)
  }
  const children = childrenOf(pid)
  sendKill(pid)
  children.forEach(killWithChildren)
}

/** On Windows a dying process or a virus scanner may hold a file. What stays is in the system's temporary folder. */
export function removeScratch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3, retryDelay: 20 }).catch(() => {})
}
