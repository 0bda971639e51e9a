/** What an adapter in `adapters/` must tell of its verifier: how to call it, and how to read its answer. */
import type { Format } from '../encode/formats.ts'
import type { Query } from '../program/query.ts'
import type { Settings, Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import type { Finding } from '../program/verdict.ts'

/**
 * An adapter builds arguments and reads output, nothing more. It reports what the tool claims. Output that it does
 * not recognise is an `error`; `unknown` is for a tool that says that it gave up. An encoder's `unsupported` error
 * may pass through it, and becomes that verdict.
 */
export type Verifier = (job: Job) => Promise<Finding>

/** One run of an external tool on a query. */
export interface Job extends Scratch {
  /** For a tool that reads the program's own text. */
  task: Task
  /** Already sliced to what the property and the run-time errors depend on. */
  query: Query
  settings: Settings
  /** Another tool's counterexample, for a validator. */
  witness?: Trace
}

/** A folder that is removed after the run, with the tool's executables and limits. */
export interface Scratch {
  folder: string
  memoryMb?: number
  secondsLeft(): number
  /** Names are relative to the scratch folder, in which every command runs. */
  write(name: string, content: string | Uint8Array): Promise<void>
  /** Brings a file from elsewhere, under its own name and with its permissions. */
  copy(path: string): Promise<void>
  read(name: string): Promise<string | undefined>
  /** Where one of the tool's executables is, for another that starts it. */
  pathOf(executable: string): string
  /**
   * Runs one of the tool's executables, by name, or a `./file` that an earlier command built. It is killed with its
   * children after `seconds`, or when the job's time is up.
   */
  run(executable: string, args: string[], seconds?: number): Promise<Output>
  /** For work that only recovers or replays a trace, which is not the tool's time even if it runs the tool. */
  replaying<Result>(work: () => Result): Result
}

export interface Output {
  /** Standard output and standard error together, without trailing blanks. */
  lines: string[]
  /** Whether the middle of a flood was dropped. */
  truncated: boolean
  exitCode?: number
  signal?: string
  timedOut: boolean
}

export interface Executable {
  /** Its key in the user's `programs.json`, and what is looked for on PATH. */
  name: string
  /** Other names that it has on PATH, in order of preference. */
  otherNames?: string[]
  /** Default: `--version`. */
  versionArgs?: string[]
  /** Its first group is the version. Default: the first dotted number. */
  versionPattern?: RegExp
}

/** A verifier in one configuration. Plain data, but for `load` and `loadForC`. */
export interface Tool {
  /** Starts with the family, unless the tool is built on it under a name of its own, as PeSCo is on CPAchecker. */
  id: string
  family: string
  description: string
  /** False for a configuration that is unsound by design, in either direction. */
  sound: boolean
  /** False for a test generator. */
  givesVerdict: boolean
  /** Whether the adapter has been run against the real tool, and not only against its documented output. */
  runForReal: boolean
  /** For an external tool, the versions that it was run against. */
  versionsRun?: string[]
  /** The one side of a question that its method can decide on a scan loop. */
  findsOnly?: 'proofs' | 'violations'
  /** For an external tool whose adapter also uses reductions of the built-in engine, and so may share its faults. */
  sharesEngine?: boolean
  /** What it reads. Absent for a built-in tool, and for one that reads the PLC program itself. */
  format?: Format
  /** How to get it. */
  install?: string
  /** All are needed, and the first gives the version. Empty for a built-in tool. */
  executables: Executable[]
  /** Absent for a built-in tool. */
  load?: () => Promise<Verifier>
  /** Present if it runs SV-COMP's C tasks. */
  loadForC?: () => Promise<CVerifier>
  /** What a user's own tool runs and matches, which is a part of its fingerprint. */
  definition?: { command: string[] }
}

const OUT_OF_MEMORY =
  /out of memory|bad_alloc|cannot allocate memory|OutOfMemoryError|Out_of_memory|insufficient memory/i

/** The finding for output that holds no verdict. */
export function noVerdict({ lines, exitCode, signal, timedOut }: Output): Finding {
  if (timedOut || signal === 'SIGXCPU') return { kind: 'timeout', reason: 'The time limit was reached' }
  const memory = lines.find((line) => OUT_OF_MEMORY.test(line))
  if (memory) return { kind: 'out-of-memory', reason: memory.trim().slice(0, 200) }
  const end = signal ? `was ended by ${signal}` : `exited with ${exitCode ?? 'a failure to start'}`
  const last = lines.findLast((line) => /error/i.test(line)) ?? lines.findLast((line) => line !== '')
  return { kind: 'error', reason: `The tool ${end} and gave no verdict${last ? `: ${last.trim().slice(0, 200)}` : ''}` }
}

export const DATA_MODELS = ['ILP32', 'LP64'] as const

export type DataModel = (typeof DATA_MODELS)[number]

/** A C program, ours or a user's, with the question whether `main` can lead to a call of one function. */
export interface CInput {
  /** Names in the scratch folder, where the files are already written. */
  file: string
  propertyFile: string
  text: string
  errorFunction: string
  dataModel: DataModel
}

/** An adapter that needs nothing but C, and so runs SV-COMP's tasks as well as our translations. */
export type CVerifier = (job: Scratch, input: CInput) => Promise<Finding>
