/** Gives `builtin` the further cores of a run. Threads share no memory, so each builds the circuit for itself. */
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads'
import { threadEntry } from '../../io/locations.ts'
import type { Query } from '../../program/query.ts'
import { sliceQuery } from '../../program/slice.ts'
import type { Finding } from '../../program/verdict.ts'
import type { Budget, Exhaustion } from '../core/budget.ts'
import type { Seat } from '../core/seats.ts'

/** Most queries are decided before a thread would have started. Chosen by hand. */
const ALONE_MS = 120
const MS_BETWEEN_POLLS = 5

export interface Order {
  query: Query
  budget: Budget
  index: number
  count: number
  port: MessagePort
}

/** From a thread: that its race has begun, or how it has ended. */
export type News = 'ready' | Finding

/** The first seat, which starts the others. */
export class Threads implements Seat {
  readonly index = 0
  /** A proof or a violation from another thread. */
  answer?: Finding
  private readonly started = performance.now()
  private polled = 0
  private threads?: { worker: Worker; port: MessagePort; isAtWork: boolean }[]

  constructor(
    private readonly query: Query,
    private readonly budget: Budget,
    private readonly cores: number,
  ) {}

  count(): number {
    return this.threads?.every(({ isAtWork }) => isAtWork) ? this.cores : 1
  }

  poll(): (Exhaustion & { kind: 'timeout' }) | undefined {
    const now = performance.now()
    if (!this.answer && now - this.started >= ALONE_MS && now - this.polled >= MS_BETWEEN_POLLS) {
      this.polled = now
      for (const thread of (this.threads ??= this.start(now))) {
        const news: News | undefined = receiveMessageOnPort(thread.port)?.message
        if (news) thread.isAtWork = news === 'ready'
        if (typeof news === 'object' && (news.kind === 'safe' || news.kind === 'violation')) this.answer ??= news
      }
    }
    return this.answer && { kind: 'timeout', reason: 'another thread has the answer' }
  }

  /** The threads end in the background. */
  stop(): void {
    for (const { worker, port } of this.threads ?? []) {
      port.close()
      void worker.terminate()
    }
  }

  private start(now: number): NonNullable<Threads['threads']> {
    const { cores } = this
    const query = this.query.program.kind === 'plc' ? sliceQuery(this.query) : this.query
    const { memoryMb, certify, anyTrace } = this.budget
    const timeoutSeconds = this.budget.timeoutSeconds - (now - this.started) / 1000
    const entry = threadEntry('engine/portfolio/thread')
    return Array.from({ length: cores - 1 }, (_, at) => {
      const { port1, port2 } = new MessageChannel()
      const budget = { timeoutSeconds, memoryMb, certify, anyTrace }
      const workerData: Order = { query, budget, index: at + 1, count: cores, port: port2 }
      const worker = new Worker(entry, { execArgv: [], workerData, transferList: [port2] })
      // This seat has the whole line-up, so it can do without a thread that fails.
      worker.on('error', () => {}).unref()
      return { worker, port: port1, isAtWork: false }
    })
  }
}
