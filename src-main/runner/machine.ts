import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { availableParallelism, cpus, hostname, release, totalmem, type } from 'node:os'
import { dirname, join } from 'node:path'
import { TRANSLATOR_VERSION } from '../encode/version.ts'
import { runsFromSource } from '../io/locations.ts'
import type { Limits, Machine } from '../store/records.ts'
import { workerEntry } from './entry.ts'

export function thisMachine(): Machine {
  return {
    host: hostname(),
    system: `${type()} ${release()} ${process.arch}`,
    processor: cpus()[0]?.model.trim() ?? '',
    cores: availableParallelism(),
    memoryMb: Math.round(totalmem() / 2 ** 20),
    node: process.versions.node,
  }
}

function hashOfOurCode(): string {
  const folder = join(dirname(workerEntry()), runsFromSource ? '..' : '.')
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.[jt]s$/.test(name))
  const hash = createHash('sha256')
  for (const name of files.sort()) hash.update(readFileSync(join(folder, name)))
  return hash.digest('hex').slice(0, 8)
}

let translator: string | undefined

/** Includes a hash of the code, so that a run made before a fix is never reused after it. */
export function translatorVersion(): string {
  return (translator ??= `${TRANSLATOR_VERSION}+${hashOfOurCode()}`)
}

/** As many runs at a time as fit on this machine. */
export const jobsFor = (cores = 1): number => Math.max(1, Math.floor(availableParallelism() / cores))

/** Each further thread builds its own circuit, and there are only so many algorithms to divide. */
const MOST_USEFUL_CORES = 4

/** Divides this machine among the runs of a check, where no time is compared with another. */
export function divided(limits: Limits, runs: number, jobs = jobsFor(limits.cores)): { limits: Limits; jobs: number } {
  const spare = Math.min(MOST_USEFUL_CORES, jobsFor(Math.max(1, Math.min(runs, jobs))))
  return { limits: { ...limits, cores: limits.cores ?? spare }, jobs }
}
