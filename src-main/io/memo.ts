/** A folder of small JSON files, each named by a hash of all that it depends on. Losing one only costs time. */
import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { packageRoot, runsFromSource } from './locations.ts'

let codeHash: string | undefined

/** What another build of ScanBench has found may be what this one mends. */
function hashOfCode(): string {
  const folder = join(packageRoot(), runsFromSource ? 'src-main' : 'out/main')
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(?:[cm]?js|ts)$/.test(name),
  )
  return names
    .sort()
    .reduce((hash, name) => hash.update(readFileSync(join(folder, name))), createHash('sha256'))
    .digest('hex')
}

export class Memo {
  constructor(private readonly folder: string) {}

  /** Nothing if the entry is absent or damaged. */
  get(key: string): unknown {
    try {
      const entry = JSON.parse(readFileSync(this.pathOf(key), 'utf8'))
      return entry.key === key ? entry.value : undefined
    } catch {
      return undefined
    }
  }

  set(key: string, value: unknown): void {
    const path = this.pathOf(key)
    const draft = `${path}.${randomUUID()}`
    try {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(draft, JSON.stringify({ key, value }))
      renameSync(draft, path)
    } catch {
      // The work is done again next time.
    }
  }

  private pathOf(key: string): string {
    codeHash ??= hashOfCode()
    return join(this.folder, `${createHash('sha256').update(codeHash).update(key).digest('hex')}.json`)
  }
}
