// What the workspace holds, as the plain data that queries return and the window shows. Times are ISO 8601.
import type { LibraryPou } from '../language/library.ts'
import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts'
import type { Assumed } from '../program/assumed.ts'
import type { Features } from '../program/features.ts'
import type { SecondOpinion } from '../program/second-opinion.ts'
import type { Settings } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import type { Certificate, Conclusive, Verdict } from '../program/verdict.ts'
import type { Costs, Measured } from '../scoring/measures.ts'

export interface LibraryRecord {
  id: number
  name: string
  /** Where it came from. An import from there that names no library updates it. */
  origin: string
  importedAt: string
  files: number
  pous: number
  tasks: number
}

export interface FileRecord {
  id: number
  /** Relative to the library, as spans name it. */
  path: string
  /** Counts from 1 for each path. */
  version: number
  current: boolean
  /** By itself, so that it stays when the library's folder is imported again. */
  added: boolean
}

/** The version of a file that a task is about. */
export interface SourceVersion extends Pick<FileRecord, 'path' | 'version'> {
  /** The version that the library has now. Null if the file has left it. */
  current: number | null
}

export interface Pou extends Pick<LibraryPou, 'standIns' | 'approximated'> {
  name: string
  kind: string
  file: string
  language: string
  status: 'ok' | 'unsupported' | 'error'
  diagnostics: Diagnostic[]
  span?: Span
  calls: string[]
}

export interface PouRecord extends Pou {
  id: number
  library: number
  /** The set of files that it was checked with. */
  sourceSet: number
}

/** Strongest first. */
export const EVIDENCE = ['replayed', 'proved', 'agreed', 'imported', 'stated'] as const

/** A truth reads as `earlier-model` once its task means something else than when it was found. */
export type Evidence = (typeof EVIDENCE)[number] | 'earlier-model'

export interface Truth extends Pick<Assumed, 'model' | 'dependsOn'> {
  verdict: Conclusive
  evidence: Evidence
  /** The tool that found it. */
  tool?: string
  note?: string
  trace?: Trace
  certificate?: Certificate
  /** On its trace. */
  secondOpinion?: SecondOpinion
  /** Stored with `model` as the task's remarks. */
  warnings?: string[]
  /** Of the model that it was found under. Default: today's. */
  edition?: number
}

export interface TruthRecord extends Truth {
  id: number
  task: number
  recordedAt: string
  edition: number
  /** With `earlier-model`: what the evidence was under that model. */
  formerly?: Evidence
  /**
   * `contradicting` is evidence against the current truth, which waits for a person's decision. `renewed` was the last
   * truth of an earlier model, and still scores that model's experiments.
   */
  standing: 'current' | 'former' | 'contradicting' | 'renewed'
}

/** What runs and certification have said of a task besides the verdict. */
export interface Remarks {
  /** The model, in one line. */
  assumed?: string
  warnings?: string[]
}

export type Modules = 'single' | 'multi'

/** A task without its sources. Changing the formula, the settings or a file makes a new task and retires this one. */
export interface TaskSummary extends Remarks {
  id: number
  library: number
  /** The program's name, such as the stem of its task file. */
  name: string
  /** The property's name. */
  property: string
  formula: string
  assumptions: string[]
  kind: string | null
  modules: Modules | null
  /** The current ground truth. */
  expected: Conclusive | null
  evidence: Evidence | null
  truthTool: string | null
  contradicted: boolean
  /** For a mutant: the task that it was made from. */
  parent: number | null
  /** The same for all tasks on one program and on its mutants. */
  program: string
  /** Where its suite says that the program comes from. */
  project: string | null
  /** Null unless it came from a suite. */
  features: Features | null
  /** Whether its library's files have changed since. */
  superseded: boolean
}

export interface TaskRecord extends TaskSummary {
  hash: string
  sourceSet: number
  top: string | null
  settings: Settings
  retired: boolean
  declared: boolean
  /** Why it does not compile. */
  fault: string | null
  mutation: Mutation | null
}

export interface Mutation {
  operator: string
  /** A unified diff of the source. */
  diff: string
}

export interface ToolVersion {
  id: string
  version: string
  family: string
}

export const MOST_REPETITIONS = 100
export const MOST_CORES = 256

/** For one run's whole process tree. */
export interface Limits {
  timeoutSeconds: number
  cpuSeconds?: number
  memoryMb?: number
  /** For each run. Default: 1 in an experiment, and in a check all that the other runs leave. */
  cores?: number
  /** How often an experiment makes each run. Default: once. */
  repetitions?: number
}

export interface Machine {
  host: string
  system: string
  processor: string
  cores: number
  memoryMb: number
  node: string
}

/** `interrupted`: the process that ran it is gone. Any but a running experiment can be resumed. */
export type ExperimentStatus = 'ready' | 'running' | 'finished' | 'cancelled' | 'interrupted'

/** The runs of an `imported` experiment were made elsewhere. It cannot be resumed. */
export type Executor = 'local' | 'slurm' | 'imported'

export interface ExperimentRecord {
  id: number
  name: string
  createdAt: string
  status: ExperimentStatus
  tools: ToolVersion[]
  /** Those that it began with. Each run has its own stored with it. */
  limits: Limits
  /** Those of the latest retry, which all runs since have had. */
  retryLimits: Limits | null
  /** Runs at a time. */
  jobs: number
  /** Whether an earlier run of the same task, tool version and limits stands in for a new one. */
  reuse: boolean
  executor: Executor
  machine: Machine
  /** The experiment that it runs again. */
  replicates: number | null
  tasks: number
  /** Runs that have ended, of `tasks` × `tools`. */
  done: number
  /** Those of `done` that were taken from an earlier experiment. */
  reused: number
  /** Of the model that its runs were made under. */
  edition: number
  /** The tasks that it has runs on and that have meant something else since. */
  earlierModel: number
}

/** How a run's processes were found, measured and killed. */
export type Containment = 'cgroup' | 'proc' | 'ps' | 'job' | 'none'

export interface Usage extends Measured {
  containment?: Containment
}

export interface Repeat extends Measured {
  verdict: Verdict
}

/** A tool's answer with what it cost. */
export interface RunResult extends Usage, Assumed {
  verdict: Verdict
  reason?: string
  method?: string
  bound?: number
  trace?: Trace
  cycles?: number
  spurious?: boolean
  certificate?: Certificate
  warnings: string[]
  freeVariables: string[]
  commands: string[][]
  log: string
  /** The node that ran it, on a cluster. */
  machine?: Machine
  /** Each repetition, this one too, if there were several. */
  repeats?: Repeat[]
}

/** A place in a matrix. */
export interface Cell {
  experiment: number
  task: number
  tool: string
}

export interface RunRecord extends RunResult, Cell {
  toolVersion: string
  /** The version of ScanBench that translated the task. */
  translator: string
  /** Of the model. */
  edition: number
  /** Whether its task has meant something else since. */
  earlierModel: boolean
  limits: Limits
  /** Copied from an earlier experiment. */
  reused: boolean
  endedAt: string
  /** The inconclusive attempts before a retry, oldest first. */
  earlier: { verdict: Verdict; seconds: number; limits: Limits }[]
}

/**
 * The arrays follow `experiment.tools`, with null for a run that has not ended. `expected` is the truth that scores the
 * runs, which is never one that was found under another model than theirs.
 */
export interface MatrixRow extends TaskSummary {
  /** Whether the task has meant something else since the runs. */
  earlierModel: boolean
  verdicts: (Verdict | null)[]
  /** The whole run's wall time. */
  seconds: (number | null)[]
  /** Only if they were asked for. */
  costs?: (Costs | null)[]
  /** The teams that split, and whose entry in `verdicts` is this decision of the review. */
  decided?: Record<string, Conclusive>
}

export interface Matrix {
  experiment: ExperimentRecord
  rows: MatrixRow[]
}

export interface ReviewStep {
  tool: string
  verdict: Verdict
  seconds?: number
  trace?: Trace
  /** Only where no stored run holds it. */
  log?: string
}

export interface ReviewDecision {
  verdict: Conclusive
  by: 'replay' | 'proof' | 'person'
  reason: string
  decidedAt: string
}

/** A conflict between tools on a task. */
export interface ReviewRecord {
  id: number
  task: number
  /** Where it first arose. */
  experiment: number | null
  steps: ReviewStep[]
  openedAt: string
  decision: ReviewDecision | null
}
