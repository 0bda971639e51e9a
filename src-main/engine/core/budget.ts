import type { Learnt } from './learnt.ts'
import type { Seat } from './seats.ts'

export interface Budget {
  timeoutSeconds: number
  /** The most resident memory that the process may use. */
  memoryMb?: number
  /** For `builtin`. Default: 1. */
  cores?: number
  seat?: Seat
  /** Whether a proof must come with a certificate, even if that takes longer. */
  certify?: boolean
  /** What `builtin` may start from, and adds to. */
  learnt?: Learnt
  /** Whether any violation will do, so that no time goes into shortening it. */
  anyTrace?: boolean
  /** Is told of the work that is done for an external tool too, and so is not the engine's own time. */
  stopwatch?: { during<Result>(phase: 'translation' | 'replay', work: () => Result): Result }
}

/** What one thread takes on a small task, once it has started Z3. */
export const MB_WITH_Z3 = 250

const DEFAULT_MEMORY_MB = 4096
const MS_BETWEEN_MEMORY_CHECKS = 25
/** Reading the resident size is slow, so it waits until this much growth could have reached the limit. */
const MOST_MB_PER_MS = 10

export type Exhaustion = { kind: 'timeout' | 'out-of-memory'; reason: string }

/** Ends work that cannot pause. */
export class Exhausted extends Error {
  constructor(readonly exhaustion: Exhaustion) {
    super(exhaustion.reason)
  }
}

/** A budget from the moment that work starts on it. */
export class Limits {
  readonly memoryMb: number
  private readonly deadline: number
  private nextMemoryCheck: number
  private overMemory?: Exhaustion

  constructor(readonly budget: Budget) {
    this.memoryMb = budget.memoryMb ?? DEFAULT_MEMORY_MB
    this.nextMemoryCheck = budget.memoryMb === undefined ? performance.now() + MS_BETWEEN_MEMORY_CHECKS : 0
    this.deadline = performance.now() + 1000 * budget.timeoutSeconds
  }

  /** For what grows until it is stopped, beside others that need memory too. */
  bytesFor(partOfMemory: number): number {
    return partOfMemory * this.memoryMb * 2 ** 20
  }

  apart<Result>(phase: 'translation' | 'replay', work: () => Result): Result {
    return this.budget.stopwatch ? this.budget.stopwatch.during(phase, work) : work()
  }

  get secondsLeft(): number {
    return (this.deadline - performance.now()) / 1000
  }

  enforce(): void {
    const exhaustion = this.exhaustion()
    if (exhaustion) throw new Exhausted(exhaustion)
  }

  exhaustion(): Exhaustion | undefined {
    const answered = this.budget.seat?.poll?.()
    if (answered) return answered
    const now = performance.now()
    if (now >= this.deadline)
      return { kind: 'timeout', reason: `no answer in ${Number(this.budget.timeoutSeconds.toPrecision(2))} s` }
    if (this.overMemory || now < this.nextMemoryCheck) return this.overMemory
    const freeMb = this.memoryMb - process.memoryUsage.rss() / 2 ** 20
    this.nextMemoryCheck = now + Math.max(MS_BETWEEN_MEMORY_CHECKS, freeMb / MOST_MB_PER_MS)
    if (freeMb < 0) this.overMemory = { kind: 'out-of-memory', reason: `more than ${this.memoryMb} MB needed` }
    return this.overMemory
  }
}
