/** Runs jobs in worker processes, under limits on time and memory. */
import { availableParallelism } from 'node:os'
import pLimit from 'p-limit'
import { badInput } from '../diagnostics/diagnostic.ts'
import { PHASES, type Phases } from '../scoring/measures.ts'
import type { Limits, Usage } from '../store/records.ts'
import type { Lap } from '../verifiers/stopwatch.ts'
import { workerEntry } from './entry.ts'
import { errorOf } from './failure.ts'
import { Meter, type Exceeded } from './meter.ts'
import type { Progress } from './serve-jobs.ts'
import { WorkerProcess, type Ending } from './worker-process.ts'

export interface JobOptions {
  signal?: AbortSignal
  limits?: Limits
  /** The limits are a safeguard of ours, and not the user's: they apply as far as the system allows. */
  isBackstop?: boolean
  /** Tells the job's loader what else to load before measuring starts. */
  variant?: string
  onProgress?: (progress: Progress) => void
  /** For work that is not measured, and that reuses what the worker has loaded. Default: `RETIREMENT_MB`. */
  retirementMb?: number
}

export interface Execution {
  ending: Ending | { type: 'exceeded'; limit: Exceeded }
  usage: Usage
}

/** A worker that has grown past this is replaced, so that one run's garbage is not charged to the next. */
const RETIREMENT_MB = 300
const KEEPING_MB = 2048

/** Below this, Node may not start. The limit on the whole tree applies all the same. */
const SMALLEST_HEAP_MB = 128

const HEAP_EXHAUSTED = /heap out of memory|Fatal (process|JavaScript) (out of memory|OOM|invalid size)/i

/** Warm worker processes. One that passes a limit, is cancelled or leaves a process behind is killed and replaced. */
export class WorkerPool {
  readonly #entry: string
  readonly #workers = new Set<WorkerProcess>()
  readonly #idle: WorkerProcess[] = []
  readonly #gate = pLimit(Math.max(2, availableParallelism()))
  #closed = false
  #keeping = 0

  constructor(entry = workerEntry()) {
    this.#entry = entry
  }

  /** Starts a worker now, to boot and load these jobs (`job` or `job variant`) while the host does something else. */
  warm(jobs: string[]): void {
    this.#idle.push(this.#start(undefined, jobs))
  }

  /** Meanwhile large workers stay, since each would take seconds to compile a whole project again. */
  async keepingWorkers<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#keeping++
    try {
      return await work()
    } finally {
      const large = --this.#keeping === 0 ? this.#idle.filter(({ memoryMb }) => memoryMb >= RETIREMENT_MB) : []
      for (const worker of large) this.#idle.splice(this.#idle.indexOf(worker), 1)
      await Promise.all(large.map((worker) => this.#retire(worker)))
    }
  }

  /** A job's value, or its error thrown here. Waits for a free core. */
  async work<Result>(job: string, args: unknown, options: JobOptions = {}): Promise<Result> {
    const { ending } = await this.#gate(() => this.execute(job, args, options))
    if (ending.type === 'value') return ending.value as Result
    if (ending.type === 'failure') throw errorOf(ending.failure)
    if (ending.type === 'exceeded') throw badInput('RUN001', `This input passes the limit on ${ending.limit}`)
    throw new Error(`A worker died (${ending.how})\n${ending.output}`)
  }

  /** Starts at once. Throws only if it is cancelled, the job cannot be loaded or a limit cannot be enforced. */
  async execute(job: string, args: unknown, options: JobOptions = {}): Promise<Execution> {
    this.#throwIfCancelled(options)
    const worker = this.#take(options.limits?.memoryMb)
    const cancel = (): void => void worker.kill()
    options.signal?.addEventListener('abort', cancel)
    let fit = false
    try {
      await this.#load(worker, job, options)
      const meter = new Meter(worker.tree, options.limits ?? {})
      if (!options.isBackstop) meter.requireEnforceable()
      const execution = await measure(meter, worker.ask({ type: 'do', job, args }, options.onProgress))
      this.#throwIfCancelled(options)
      execution.usage.phases ??= phasesWhenKilled(execution.usage, worker.lap)
      worker.memoryMb = meter.memoryMb
      fit =
        'seconds' in execution.ending &&
        !meter.leftProcesses &&
        worker.memoryMb < (options.retirementMb ?? (this.#keeping > 0 ? KEEPING_MB : RETIREMENT_MB))
      return execution
    } finally {
      options.signal?.removeEventListener('abort', cancel)
      if (fit) this.#idle.push(worker)
      else await this.#retire(worker)
    }
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#workers].map((worker) => this.#retire(worker)))
  }

  #throwIfCancelled({ signal }: JobOptions): void {
    if (this.#closed || signal?.aborted) throw new DOMException('Cancelled', 'AbortError')
  }

  /** Apart from the job itself, so that it is not measured. */
  async #load(worker: WorkerProcess, job: string, options: JobOptions): Promise<void> {
    const { variant } = options
    if (worker.loaded.has(`${job} ${variant}`)) return
    const ending = await worker.ask({ type: 'load', job, variant })
    this.#throwIfCancelled(options)
    if (ending.type === 'failure') throw errorOf(ending.failure)
    if (ending.type === 'died') throw new Error(`A worker did not start (${ending.how})\n${ending.output}`)
    worker.loaded.add(`${job} ${variant}`)
  }

  #take(memoryMb: number | undefined): WorkerProcess {
    const heapMb = heapFor(memoryMb)
    for (let index = this.#idle.length - 1; index >= 0; index--) {
      if (this.#idle[index].heapMb !== heapMb) continue
      const [worker] = this.#idle.splice(index, 1)
      if (worker.isAlive && worker.memoryMb <= (memoryMb ?? Infinity) / 2) return worker
      void this.#retire(worker)
    }
    if (this.#idle.length > availableParallelism()) void this.#retire(this.#idle.splice(0, 1)[0])
    return this.#start(heapMb)
  }

  #start(heapMb: number | undefined, jobs: string[] = []): WorkerProcess {
    const worker = new WorkerProcess(this.#entry, heapMb, jobs)
    this.#workers.add(worker)
    return worker
  }

  async #retire(worker: WorkerProcess): Promise<void> {
    await worker.kill()
    this.#workers.delete(worker)
  }
}

function heapFor(memoryMb: number | undefined): number | undefined {
  return memoryMb === undefined ? undefined : Math.max(memoryMb, SMALLEST_HEAP_MB)
}

/** The rest of the time went to the phase that the worker was in. */
function phasesWhenKilled(usage: Usage, lap?: Lap): Phases {
  const before = (phase: keyof Phases, key: 'seconds' | 'cpuSeconds'): number => lap?.phases[phase][key] ?? 0
  const spent = (phase: keyof Phases, key: 'seconds' | 'cpuSeconds'): number | undefined => {
    const total = usage[key]
    if (total === undefined) return undefined
    const rest = PHASES.reduce((left, each) => left - before(each, key), total)
    return Number((before(phase, key) + (phase === (lap?.current ?? 'translation') ? Math.max(0, rest) : 0)).toFixed(5))
  }
  return Object.fromEntries(
    PHASES.map((phase) => [phase, { seconds: spent(phase, 'seconds'), cpuSeconds: spent(phase, 'cpuSeconds') }]),
  ) as Phases
}

const cpuSecondsIn = (phases: Phases): number => PHASES.reduce((sum, each) => sum + (phases[each].cpuSeconds ?? 0), 0)

async function measure(meter: Meter, answer: Promise<Ending>): Promise<Execution> {
  const passed = new Promise<Exceeded>((resolve) => meter.watch(resolve))
  const first = await Promise.race([answer, passed]).catch((error: unknown) => {
    meter.stop()
    throw error
  })
  if (typeof first === 'string') return { ending: { type: 'exceeded', limit: first }, usage: meter.stop() }
  const usage = first.type === 'died' ? meter.stop() : meter.stop(first.seconds, cpuSecondsIn(first.phases))
  if (first.type !== 'died') usage.phases = first.phases
  const limit = first.type === 'died' && HEAP_EXHAUSTED.test(first.output) ? 'memory' : meter.exceeded(usage.seconds)
  return { ending: limit ? { type: 'exceeded', limit } : first, usage }
}
