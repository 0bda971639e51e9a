import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll } from 'vitest'
import { Session } from '../../src-main/api/session.ts'
import { WorkerPool } from '../../src-main/runner/pool.ts'
import { removeScratch } from '../../src-main/verifiers/clear-away.ts'

export const LATCH = `PROGRAM Latch
VAR_INPUT Start, Stop : BOOL; END_VAR
VAR_OUTPUT Motor : BOOL; Count : INT; END_VAR
Motor := (Start OR Motor) AND NOT Stop;
IF Motor THEN Count := Count + 1; END_IF;
END_PROGRAM
`

export const LATCH_TASKS = `files: [latch.st]
properties:
  - { name: stop_wins, formula: "always Stop -> NOT Motor", expected: true }
  - { name: few, formula: "always Count < 3", expected: false }
`

/** Call it at the top of a test file. Gives a function that makes a folder of files, which is removed at the end. */
export function useFolders() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'scanbench-test-')))
  beforeAll(() => void (process.env.SCANBENCH_HOME = join(root, 'home')))
  afterAll(() => removeScratch(root))
  return (files: Record<string, string | Uint8Array> = {}) => {
    const folder = mkdtempSync(join(root, 'f-'))
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true })
      writeFileSync(join(folder, name), content)
    }
    return folder
  }
}

/** Gives sessions on new workspaces. They share their workers, which are slow to start from source. */
export function useSessions(newFolder: () => string) {
  const pool = new WorkerPool()
  const sessions: Session[] = []
  afterAll(async () => {
    for (const session of sessions) await session.close()
  })
  return (workspace = join(newFolder(), 'workspace.db')) => {
    sessions.push(new Session({ workspace, pool }))
    return sessions.at(-1)!
  }
}
