/** Notices that files have changed. It looks at intervals, which also works on network drives and in containers. */
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { globSync } from 'tinyglobby'

const INTERVAL_MS = 400

export type Snapshot = Map<string, string>

/** The size and time of each of these files, and of those in these folders that `counts`. */
export function snapshotOf(paths: string[], counts: (path: string) => boolean): Snapshot {
  const statusOf = (path: string): ReturnType<typeof statSync> => {
    try {
      return statSync(path)
    } catch {
      return undefined
    }
  }
  const inside = (cwd: string): string[] =>
    globSync('**', { cwd, absolute: true, ignore: ['**/node_modules'] }).map((path) => resolve(path))
  const files = paths.flatMap((path) => (statusOf(path)?.isDirectory() ? inside(path).filter(counts) : resolve(path)))
  return new Map(
    files.map((file) => {
      const status = statusOf(file)
      return [file, `${status?.size} ${status?.mtimeMs} ${status?.ctimeMs}`]
    }),
  )
}

/** Waits until they differ from `before`, and then until they hold still: an IDE saves many files at once. */
export async function nextChange(look: () => Snapshot, before: Snapshot, signal: AbortSignal): Promise<void> {
  for (let last = before; ;) {
    await sleep(INTERVAL_MS, undefined, { signal }).catch(() => signal.throwIfAborted())
    const now = look()
    if (!isDeepStrictEqual(now, before) && isDeepStrictEqual(now, last)) return
    last = now
  }
}
