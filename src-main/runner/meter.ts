import { badInput } from '../diagnostics/diagnostic.ts'
import type { Limits, Usage } from '../store/records.ts'
import type { ProcessTree, Sample } from './process-tree.ts'

export type Exceeded = 'wall time' | 'CPU time' | 'memory'

/** A tool that keeps to its time limit gets this long to hand in its log. */
export const GRACE_SECONDS = 0.5

const SHORTEST_INTERVAL_MS = 10
const LONGEST_INTERVAL_MS = 100

/** A process with less was seen only while it was being loaded. */
const LEAST_TOOL_MB = 1

const round = (value: number, digits: number): number => Number(value.toFixed(digits))

function refuse(limit: Exceeded, option: string): never {
  throw badInput('RUN002', `This system does not tell a run's ${limit}, so a limit on it cannot be enforced`, {
    help: `Leave out ${option}. The limit on wall time works everywhere.`,
  })
}

/** Measures a process tree during one job, and tells when it passes a limit. */
export class Meter {
  readonly #tree: ProcessTree
  readonly #limits: Partial<Limits>
  readonly #first: Sample
  readonly #start = performance.now()
  #last: Sample
  #cpuSeconds = 0
  #peakMb = 0
  #toolPeakMb = 0
  #timer?: NodeJS.Timeout

  constructor(tree: ProcessTree, limits: Partial<Limits>) {
    this.#tree = tree
    this.#limits = limits
    this.#first = this.#last = tree.sample()
  }

  /** Refuses a limit that it would never see passed. */
  requireEnforceable(): void {
    const { cpuSeconds, memoryMb } = this.#limits
    if (cpuSeconds !== undefined && this.#first.cpuSeconds === undefined) refuse('CPU time', '--cpu-time and --cores')
    if (memoryMb !== undefined && this.#tree.containment === 'none') refuse('memory', '--memory')
  }

  get memoryMb(): number {
    return this.#last.memoryMb
  }

  get leftProcesses(): boolean {
    return this.#last.pids.some((pid) => !this.#first.pids.includes(pid))
  }

  /** Samples often at first, so that a short run's memory is seen too. */
  watch(onExceeded: (limit: Exceeded) => void): void {
    const interval = Math.min(Math.max(this.#seconds() * 100, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS)
    // setImmediate lets an answer that came in time be read first, if the host has been busy.
    this.#timer = setTimeout(setImmediate, interval, () => {
      if (!this.#timer) return
      this.#sample()
      const limit = this.exceeded()
      if (limit) onExceeded(limit)
      else this.watch(onExceeded)
    })
  }

  /** `told` is the CPU time by the worker's own count, which includes children too brief for `ps` to see. */
  stop(seconds = this.#seconds(), told = 0): Usage {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#sample()
    const { containment } = this.#tree
    if (containment === 'ps') this.#cpuSeconds = Math.max(this.#cpuSeconds, told)
    const measured = {
      ...(this.#first.cpuSeconds !== undefined && { cpuSeconds: round(this.#cpuSeconds, 3) }),
      peakMemoryMb: round(this.#peakMb, 1),
      ...(this.#toolPeakMb >= LEAST_TOOL_MB && { toolMemoryMb: round(this.#toolPeakMb, 1) }),
    }
    return { seconds: round(seconds, 4), containment, ...(containment === 'none' ? {} : measured) }
  }

  exceeded(seconds = this.#seconds()): Exceeded | undefined {
    const { timeoutSeconds = Infinity, cpuSeconds = Infinity, memoryMb = Infinity } = this.#limits
    if (this.#peakMb > memoryMb) return 'memory'
    if (this.#cpuSeconds > cpuSeconds) return 'CPU time'
    return seconds > timeoutSeconds + GRACE_SECONDS ? 'wall time' : undefined
  }

  #seconds(): number {
    return (performance.now() - this.#start) / 1000
  }

  #sample(): void {
    this.#last = this.#tree.sample()
    // Without a cgroup the sum falls when an orphan ends.
    this.#cpuSeconds = Math.max(this.#cpuSeconds, (this.#last.cpuSeconds ?? 0) - (this.#first.cpuSeconds ?? 0))
    this.#peakMb = Math.max(this.#peakMb, this.#last.memoryMb)
    const started = this.#last.descendants.filter(({ pid }) => !this.#first.pids.includes(pid))
    const together = started.reduce((sum, { memoryMb }) => sum + memoryMb, 0)
    this.#toolPeakMb = Math.max(this.#toolPeakMb, together, ...started.map(({ peakMb = 0 }) => peakMb))
  }
}
