import { spawn, type ChildProcess } from 'node:child_process'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Lap } from '../verifiers/stopwatch.ts'
import { NODE_ENVIRONMENT, nodeArguments } from './entry.ts'
import { postGuardian } from './guardian.ts'
import { identifyTree, MARK_VARIABLE, ProcessTree } from './process-tree.ts'
import type { Answer, Order, Progress } from './serve-jobs.ts'

/**
 * Lowering makes many objects that last, and a larger young generation copies them less often, which saves a tenth of
 * its time. It also holds up to 150 MB more garbage, which would pass a small limit on memory.
 */
const youngGeneration = (heapMb = Infinity): string => `--max-semi-space-size=${heapMb >= 2000 ? 64 : 16}`

export type Ending = Exclude<Answer, { type: 'progress' | 'lap' }> | { type: 'died'; how: string; output: string }

const OUTPUT_KEPT = 16_384

/** How long to wait for a dead worker's last words, as a tool that it started may hold the pipe open. */
const LAST_WORDS_MS = 100

/** The host's side of one worker. */
export class WorkerProcess {
  readonly heapMb: number | undefined
  readonly tree: ProcessTree
  /** The jobs whose code it has loaded. */
  readonly loaded = new Set<string>()
  /** What it held when its last job ended. */
  memoryMb = 0
  /** The last that the present job has told. */
  lap?: Lap
  readonly #child: ChildProcess
  readonly #confined: Promise<void>
  readonly #dismissGuardian: () => void
  #output = ''
  #death?: Ending
  #killed?: Promise<void>
  #listener?: (message: Answer | Ending) => void

  constructor(entry: string, heapMb: number | undefined, preloaded: string[]) {
    const mark = `scanbench-${process.pid}-${Math.random().toString(36).slice(2)}`
    const scratch = join(tmpdir(), mark)
    const heap = heapMb ? [`--max-old-space-size=${heapMb}`] : []
    this.heapMb = heapMb
    this.#child = spawn(
      process.execPath,
      [youngGeneration(heapMb), ...heap, ...nodeArguments(entry), 'serve', scratch, ...preloaded],
      {
        stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
        serialization: 'advanced',
        detached: process.platform !== 'win32',
        windowsHide: true,
        env: { ...process.env, ...NODE_ENVIRONMENT, [MARK_VARIABLE]: mark },
      },
    )
    this.#child.on('error', (error) => this.#died(error.message))
    if (this.#child.pid === undefined) throw new Error('The system refused to start a worker process')
    const identity = identifyTree(this.#child.pid, mark, scratch)
    this.tree = new ProcessTree(identity)
    this.#dismissGuardian = postGuardian(identity)
    this.#confined = this.tree.confine()
    this.#listen()
  }

  get isAlive(): boolean {
    return this.#child.connected && !this.#killed
  }

  async ask(order: Order, onProgress?: (progress: Progress) => void): Promise<Ending> {
    this.lap = undefined
    if (this.#death) return this.#death
    const ending = await new Promise<Ending>((resolve) => {
      this.#listener = (message) => {
        if (message.type === 'progress') onProgress?.(message.progress)
        else if (message.type === 'lap') this.lap = message.lap
        else resolve(message)
      }
      // If this fails the worker has died, which is reported with more to go by.
      this.#child.send(order, () => {})
    })
    await this.#confined
    return ending
  }

  kill(): Promise<void> {
    const hasEnded = (): boolean => this.#child.exitCode !== null || this.#child.signalCode !== null
    this.#killed ??= this.#confined.then(() => this.tree.kill(hasEnded())).finally(this.#dismissGuardian)
    return this.#killed
  }

  #listen(): void {
    const streams = [this.#child.stdout, this.#child.stderr]
    for (const stream of streams) {
      stream?.setEncoding('utf8').on('data', (text) => (this.#output = (this.#output + text).slice(-OUTPUT_KEPT)))
    }
    this.#child.on('message', (answer: Answer) => this.#listener?.(answer))
    this.#child.on('exit', (code, signal) => {
      const report = (): void => {
        clearTimeout(timer)
        for (const stream of streams) stream?.destroy()
        this.#died(signal ?? `exit code ${code}`)
      }
      const timer = setTimeout(report, LAST_WORDS_MS)
      this.#child.on('close', report)
    })
  }

  #died(how: string): void {
    this.#death ??= { type: 'died', how, output: this.#output }
    this.#listener?.(this.#death)
  }
}
