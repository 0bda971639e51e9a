/** The workspace: one SQLite file with all libraries, tasks, truths and runs. */
import { existsSync, mkdirSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import type Sqlite from 'better-sqlite3'
import { Kysely, sql } from 'kysely'
import type { DiagnosticCode } from '../diagnostics/codes.ts'
import { badInput, type InputError } from '../diagnostics/diagnostic.ts'
import { APPLICATION_ID, hasWorkspaceMark } from '../io/workspace-mark.ts'
import { causeOf, dialectFor } from './driver.ts'
import { initial } from './migrations/001-initial.ts'
import { editions } from './migrations/002-editions.ts'
import { retries } from './migrations/003-retries.ts'
import { unfinishedBundles } from './migrations/004-unfinished-bundles.ts'
import { oneReviewPerTask } from './migrations/005-one-review-per-task.ts'
import { explanations } from './migrations/006-explanations.ts'
import { namedLibraries } from './migrations/007-named-libraries.ts'
import { toolFingerprints } from './migrations/008-tool-fingerprints.ts'
import { taskFeatures } from './migrations/009-task-features.ts'
import { costs } from './migrations/010-costs.ts'
import type { Schema } from './schema.ts'

export type Workspace = Kysely<Schema>

/** Only ever appended to. A file's `user_version` counts those that it has had. */
const MIGRATIONS: (string | ((database: Sqlite.Database) => void))[] = [
  initial,
  editions,
  retries,
  unfinishedBundles,
  oneReviewPerTask,
  explanations,
  namedLibraries,
  toolFingerprints,
  taskFeatures,
  costs,
]

/** Checking reads the whole file. In a larger one, damage is reported by the query that meets it. */
const LARGEST_CHECKED_BYTES = 32 * 1024 * 1024

const BUSY_TIMEOUT_MS = 30_000

function loadSqlite(): typeof Sqlite {
  // Version 13 needs no rebuild for Electron, but crashes on a Node older than N-API 10.
  return createRequire(import.meta.url)(Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'sqlite-node20')
}

function refusal(code: DiagnosticCode, message: string, file: string): InputError {
  return badInput(code, message, { file, help: 'The file is unchanged. Pick another workspace with --workspace.' })
}

function requireOurs(path: string): void {
  if (!existsSync(path)) return
  const status = statSync(path)
  if (!status.isFile()) throw refusal('WS001', 'A workspace is a file, and this is not', path)
  if (status.size > 0 && !hasWorkspaceMark(path)) throw refusal('WS001', 'This file is not a ScanBench workspace', path)
}

function migrate(database: Sqlite.Database, path: string): void {
  const version = (): number => database.pragma('user_version', { simple: true }) as number
  if (version() > MIGRATIONS.length) throw refusal('WS002', 'A newer version of ScanBench made this workspace', path)
  if (statSync(path).size <= LARGEST_CHECKED_BYTES && database.pragma('quick_check(1)', { simple: true }) !== 'ok') {
    throw refusal('WS003', 'The workspace is damaged', path)
  }
  if (version() === MIGRATIONS.length) return
  const upgrade = database.transaction(() => {
    for (const migration of MIGRATIONS.slice(version())) {
      if (typeof migration === 'string') database.exec(migration)
      else migration(database)
    }
    database.pragma(`application_id = ${APPLICATION_ID}`)
    database.pragma(`user_version = ${MIGRATIONS.length}`)
  })
  upgrade.immediate()
}

function openDatabase(path: string): Sqlite.Database {
  let database: Sqlite.Database | undefined
  try {
    database = new (loadSqlite())(resolve(path), { timeout: BUSY_TIMEOUT_MS })
    migrate(database, path)
    database.pragma('journal_mode = WAL')
    // A commit waits for the disk, so that it survives a power cut. On macOS, only fullfsync reaches the disk.
    database.pragma('synchronous = FULL')
    database.pragma('fullfsync = ON')
    database.pragma('foreign_keys = ON')
    return database
  } catch (error) {
    database?.close()
    const { code = '', message } = error as NodeJS.ErrnoException
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) throw refusal('WS003', `The workspace is damaged: ${message}`, path)
    throw code.startsWith('SQLITE_')
      ? refusal('WS004', `The workspace cannot be opened. ${causeOf(error) ?? message}`, path)
      : error
  }
}

/** Creates the file if there is none. Refuses one that is foreign, newer or damaged, and leaves it as it is. */
export function openWorkspace(path: string): Workspace {
  requireOurs(path)
  mkdirSync(dirname(resolve(path)), { recursive: true })
  const database = openDatabase(path)

  class Opened extends Kysely<Schema> {
    /** Kysely closes only a file that it has queried, and Windows keeps an open one locked. */
    override async destroy(): Promise<void> {
      await super.destroy()
      database.close()
    }
  }
  return new Opened({ dialect: dialectFor(database, path) })
}

/** All or nothing. Inside, use only the workspace that `work` is given: the outer one waits for it. */
export function atomically<Result>(
  workspace: Workspace,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  return workspace.isTransaction ? work(workspace) : workspace.transaction().execute(work)
}

/**
 * As `atomically`, for what a machine can make again. The commit does not wait for the disk: it survives the death of
 * the process, and a power cut only once a later commit has waited.
 */
export function withoutWaiting<Result>(
  workspace: Workspace,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  return workspace.connection().execute(async (held) => {
    await sql`pragma synchronous = NORMAL`.execute(held)
    try {
      return await atomically(held, work)
    } finally {
      await sql`pragma synchronous = FULL`.execute(held)
    }
  })
}

/** Pieces that stay below SQLite's limit on a statement's parameters. */
export function inChunks<Item>(items: readonly Item[]): Item[][] {
  const size = 500
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size))
}

export function notFound(what: string, id: number | string): InputError {
  return badInput('WS005', `The workspace has no ${what} ${id}`)
}

export const now = (): string => new Date().toISOString()
