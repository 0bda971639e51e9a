import type { Assumed } from '../program/assumed.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import type { Certificate, Verdict } from '../program/verdict.ts'

/** One tool on one task. Plain data: the host sends it to a worker, or writes it to a file for a cluster. */
export interface RunRequest {
  task: Task
  tool: string
  /** The tool should give up by itself at these; the runner kills it if it does not. */
  timeoutSeconds: number
  memoryMb?: number
  cores?: number
  /** Another tool's counterexample, for a validator that can use one. */
  witness?: Trace
  /** Whether a proof should come with a certificate, even if that takes longer. */
  certify?: boolean
  /** Whether `builtin` may use what earlier runs on this top have learnt. Then its time is not comparable. */
  learns?: boolean
}

/** What the tool said. The runner adds time and memory. */
export interface RunOutcome extends Assumed {
  verdict: Verdict
  /** Why it is inconclusive. */
  reason?: string
  /** The algorithm that decided. */
  method?: string
  /** The cycles that a bounded tool examined. */
  bound?: number
  trace?: Trace
  /** The trace's true length. */
  cycles?: number
  /** Set with a counterexample: whether the simulator failed to reproduce it. */
  spurious?: boolean
  certificate?: Certificate
  warnings: string[]
  freeVariables: string[]
  /** Each command that ran, as an argument list. */
  commands: string[][]
  /** Capped in size. */
  log: string
}
