/** Runs an experiment as job arrays on a Slurm cluster. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { rmdir } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { badInput, type InputError } from '../../diagnostics/diagnostic.ts'
import { hashOf } from '../../store/hash.ts'
import { readSourceSet } from '../../store/sources.ts'
import { removeScratch } from '../../verifiers/clear-away.ts'
import { GRACE_SECONDS } from '../meter.ts'
import { LEAVING, type Execute, type Plan, type PlannedRun } from '../plan.ts'
import { cancel, isQueued, submit } from './commands.ts'
import { batchFile, publishJson, readJson, resultName, resultsFolder, sourcesFile } from './folder.ts'
import type { BatchedResult, BatchedRun } from './folder.ts'

export interface SlurmOptions {
  /** The nodes must see its folder under the same path. */
  workspacePath: string
  batchSize?: number
  sbatchOptions: string[]
}

/** Slurm's default MaxArraySize is 1001. */
const LARGEST_ARRAY = 1000
const LARGEST_DEFAULT_BATCH = 50
const BATCH_SECONDS = 3600
/** For starting a worker and writing a result. */
const SLACK_SECONDS = 15
const QUEUE_FAILURES_TOLERATED = 5

/** With the edition, so that results which an earlier release left on the cluster are not collected. */
const keyOf = ({ cell, provenance }: PlannedRun): string => hashOf([cell, provenance.limits, provenance.edition])

class SlurmClient {
  readonly #plan: Plan
  readonly #options: SlurmOptions
  readonly #name: string
  readonly #folder: string
  /** By the name of the result's file. */
  readonly #pending: Map<string, PlannedRun>

  constructor(plan: Plan, options: SlurmOptions) {
    this.#plan = plan
    this.#options = options
    this.#name = `scanbench-${plan.experiment.id}-${hashOf(plan.experiment.createdAt).slice(0, 8)}`
    this.#folder = join(`${resolve(options.workspacePath)}.slurm`, this.#name)
    this.#pending = new Map(plan.runs.map((run) => [resultName(keyOf(run)), run]))
  }

  /** Keeps no state of its own: the queue and the result files tell a restarted client all that it needs. */
  async run(): Promise<void> {
    const { signal } = this.#plan
    mkdirSync(resultsFolder(this.#folder), { recursive: true })
    try {
      if (await isQueued(this.#name)) await this.#awaitJobs()
      await this.#collect()
      while (this.#pending.size > 0) {
        signal.throwIfAborted()
        const before = this.#pending.size
        const submission = await this.#submit()
        await this.#awaitJobs()
        if (this.#pending.size === before) throw nothingCameBack(submission)
      }
    } catch (error) {
      if (signal.aborted && signal.reason !== LEAVING) {
        await cancel(this.#name)
        await this.#collect()
      }
      throw error
    }
    await removeScratch(this.#folder)
    // Fails while another experiment has its folder there.
    await rmdir(dirname(this.#folder)).catch(() => {})
  }

  async #submit(): Promise<string> {
    const runs = [...this.#pending.values()]
    const { timeoutSeconds, repetitions = 1 } = runs[0].provenance.limits
    const runSeconds = repetitions * (timeoutSeconds + GRACE_SECONDS + SLACK_SECONDS)
    const wanted = this.#options.batchSize ?? Math.min(Math.floor(BATCH_SECONDS / runSeconds), LARGEST_DEFAULT_BATCH)
    const size = Math.min(runs.length, Math.max(wanted, Math.ceil(runs.length / LARGEST_ARRAY)))
    const batches = Math.ceil(runs.length / size)
    const submission = mkdtempSync(join(this.#folder, 'submission-'))
    for (const sourceSet of new Set(runs.map(({ task }) => task.sourceSet))) {
      publishJson(sourcesFile(submission, sourceSet), await readSourceSet(this.#plan.workspace, sourceSet))
    }
    for (let index = 0; index < batches; index++) {
      publishJson(batchFile(submission, index), runs.slice(index * size, (index + 1) * size).map(batched))
    }
    const minutes = Math.ceil((size * runSeconds) / 60) + 1
    await submit({ name: this.#name, submission, batches, minutes, options: this.#options.sbatchOptions })
    return submission
  }

  /** Asks ever less often, as a cluster's controller is shared. */
  async #awaitJobs(): Promise<void> {
    const start = performance.now()
    let failures = 0
    for (let queued = true; queued && this.#pending.size > 0;) {
      const interval = Math.min(Math.max((performance.now() - start) / 20, 250), 30_000)
      await sleep(interval, undefined, { signal: this.#plan.signal })
      try {
        queued = await isQueued(this.#name)
        failures = 0
      } catch (error) {
        if (++failures > QUEUE_FAILURES_TOLERATED) throw error
      }
      await this.#collect()
    }
  }

  async #collect(): Promise<void> {
    const folder = resultsFolder(this.#folder)
    for (const name of readdirSync(folder)) {
      const run = this.#pending.get(name)
      if (!run) continue
      const { result, provenance } = readJson<BatchedResult>(join(folder, name))
      await this.#plan.finish(run.cell, result, provenance)
      this.#pending.delete(name)
    }
  }
}

function batched(run: PlannedRun): BatchedRun {
  const { top, settings, formula, assumptions, sourceSet } = run.task
  const task = { top: top ?? undefined, settings, property: formula, assumptions }
  return { key: keyOf(run), tool: run.cell.tool, task, sourceSet, provenance: run.provenance }
}

function nothingCameBack(submission: string): InputError {
  const log = join(submission, 'batch-0.log')
  const tail = existsSync(log) ? readFileSync(log, 'utf8').trim().slice(-1000) : ''
  return badInput('SLURM003', `The cluster's jobs ended without a result${tail ? `:\n${tail}` : ''}`, {
    file: submission,
    help: "The nodes must see Node, ScanBench and the workspace's folder under the same paths as this machine.",
  })
}

export function executeOnSlurm(options: SlurmOptions): Execute {
  return (plan) => new SlurmClient(plan, options).run()
}
