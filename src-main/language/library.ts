import type { Diagnostic, SourceFile, Span } from '../diagnostics/diagnostic.ts'
import type { DeclaredProperty, Program } from '../program/program.ts'
import type { Focus, ProgramSource } from '../program/task.ts'
import type { Skipped } from './unread.ts'

/** `ok` means that the POU and all that it calls can be simulated and verified. */
export type PouStatus = 'ok' | 'unsupported' | 'error'

export interface Approximation {
  file: string
  line: number
  reason: string
  span: Span
}

export interface LibraryPou {
  /** With its namespace: what `top` accepts. */
  name: string
  /** `program`, `function-block` or `function` in IEC 61131-3; other languages have their own. */
  kind: string
  file: string
  language: string
  status: PouStatus
  diagnostics: Diagnostic[]
  span: Span
  /** The POUs of the library that it calls, instantiates or extends. */
  calls: string[]
  /** The absent names that it reaches, and the vendors' blocks that have no exact model. */
  standIns?: string[]
  /** The places in its own code, or in that of its callees, with no exact model. */
  approximated?: Approximation[]
}

export interface Library {
  pous: LibraryPou[]
  /** Faults that belong to no POU. */
  diagnostics: Diagnostic[]
  /** The files that may hold PLC code, and were not read. */
  skipped?: Skipped[]
}

/** Without a focus, it gives the whole program. */
export type Lowerer = (focus?: Focus) => Program

/** What the module of an input language exports. */
export interface FrontEnd {
  loadLibrary(sources: SourceFile[]): Library | Promise<Library>
  loadProgram(source: ProgramSource): Program | Promise<Program>
  /** Reads the files once, for programs with several focuses. */
  openProgram?(source: ProgramSource): Promise<Lowerer>
  /** Unit tests, each of which has a program of its own. */
  listTests?(source: ProgramSource): Promise<DeclaredProperty[]>
}

export function statusOf(diagnostics: Diagnostic[]): PouStatus {
  if (diagnostics.some(({ severity }) => severity === 'error')) return 'error'
  return diagnostics.some(({ severity }) => severity === 'unsupported') ? 'unsupported' : 'ok'
}
