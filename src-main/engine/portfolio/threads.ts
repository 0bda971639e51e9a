/** Gives `builtin` the further cores of a run. Threads share no memory, so each builds the circuit for itself. */
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads'
import { threadEntry } from '../../io/locations.ts'
import type { Query } from '../../program/query.ts'
import { sliceQuery } from '../../program/slice.ts'
import type { Finding } from '../../program/verdict.ts'
import { MB_WITH_Z3, type Budget, type Exhaustion } from '../core/budget.ts'
import type { Seat } from '../core/seats.ts'

/** Most queries are decided before a thread would have started. Chosen by hand. */
const ALONE_MS = 120
const MS_BETWEEN_POLLS = 5

/** A thread that takes longer to stop is in work that cannot pause. */
const MS_TO_STOP = 200

/** A thread that the limit on memory has no room for would end a run that could do without it. */
export const threadsFor = ({ cores = 1, memoryMb = Infinity }: Budget): number =>
  Math.max(1, Math.min(cores, Math.floor(memoryMb / MB_WITH_Z3)))

export const STATES = { idle: 0, working: 1, stopping: 2 }

/** Between the first seat and one thread. */
export interface Line {
  port: MessagePort
  /** Its one element is of `STATES`. */
  state: Int32Array
}

export interface Order {
  id: number
  query: Query
  budget: Budget
  index: number
  count: number
}

/** From a thread, about an order: how it has ended, or else that its race has begun. */
export interface News {
  id: number
  finding?: Finding
}

interface Thread extends Line {
  worker: Worker
  isRacing?: boolean
}

/** Those of earlier runs. A new one takes long to load the engine, and longer to run it at full speed. */
const spare = new Set<Thread>()
let orders = 0

const isIdle = ({ state }: Thread): boolean => Atomics.load(state, 0) === STATES.idle

function dismiss(thread: Thread): void {
  spare.delete(thread)
  thread.port.close()
  void thread.worker.terminate()
}

function idleThread(): Thread {
  for (const thread of spare) if (!isIdle(thread)) dismiss(thread)
  for (const thread of spare) {
    spare.delete(thread)
    return Object.assign(thread, { isRacing: false })
  }
  const { port1, port2 } = new MessageChannel()
  const workerData: Line = { port: port2, state: new Int32Array(new SharedArrayBuffer(4)) }
  const worker = new Worker(threadEntry('engine/portfolio/thread'), { execArgv: [], workerData, transferList: [port2] })
  // The first seat has the whole line-up, so it can do without a thread that fails.
  worker.on('error', () => {}).unref()
  return { worker, port: port1, state: workerData.state }
}

/** The first seat, which starts the others. */
export class Threads implements Seat {
  readonly index = 0
  /** A proof or a violation from another thread. */
  answer?: Finding
  private readonly started = performance.now()
  private readonly id = ++orders
  private polled = 0
  private threads?: Thread[]

  constructor(
    private readonly query: Query,
    private readonly budget: Budget,
    private readonly cores: number,
  ) {}

  count(): number {
    return this.threads?.every(({ isRacing }) => isRacing) ? this.threads.length + 1 : 1
  }

  poll(): (Exhaustion & { kind: 'timeout' }) | undefined {
    const now = performance.now()
    if (!this.answer && now - this.started >= ALONE_MS && now - this.polled >= MS_BETWEEN_POLLS) {
      this.polled = now
      for (const thread of (this.threads ??= this.start(now))) {
        const news: News | undefined = receiveMessageOnPort(thread.port)?.message
        if (news?.id !== this.id) continue
        const { finding } = news
        thread.isRacing = !finding
        if (finding?.kind === 'safe' || finding?.kind === 'violation') this.answer ??= finding
      }
    }
    return this.answer && { kind: 'timeout', reason: 'another thread has the answer' }
  }

  /** The threads stop in the background. */
  stop(): void {
    for (const thread of this.threads?.splice(0) ?? []) {
      Atomics.compareExchange(thread.state, 0, STATES.working, STATES.stopping)
      spare.add(thread)
      setTimeout(() => spare.has(thread) && !isIdle(thread) && dismiss(thread), MS_TO_STOP).unref()
    }
  }

  private start(now: number): Thread[] {
    const { cores } = this
    const query = this.query.program.kind === 'plc' ? sliceQuery(this.query) : this.query
    const { memoryMb, certify, anyTrace } = this.budget
    const timeoutSeconds = this.budget.timeoutSeconds - (now - this.started) / 1000
    const budget = { timeoutSeconds, memoryMb, certify, anyTrace }
    const threads = Array.from({ length: cores - 1 }, idleThread)
    try {
      for (const [at, { state, port }] of threads.entries()) {
        Atomics.store(state, 0, STATES.working)
        port.postMessage({ id: this.id, query, budget, index: at + 1, count: cores } satisfies Order)
      }
      return threads
    } catch (error) {
      // A long chain of operators is too deep to copy, and the first seat can do without the others.
      if (!(error instanceof RangeError)) throw error
      threads.forEach(dismiss)
      return []
    }
  }
}
