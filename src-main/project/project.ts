/**
 * An engineer's project: `scanbench.yml` beside the sources, with its requirements and all that they assume. This
 * folder reads, writes and checks one. These are the types of what is read.
 */
import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts'
import type { Settings } from '../program/task.ts'
import type { Field } from '../suite/fields.ts'

export const modelFilesOf = ({ replace = [], plant }: Settings): string[] =>
  [...replace, plant].flatMap((each) => each?.file ?? [])

export interface Requirement {
  id: string
  /** The author's words. */
  sentence?: string
  formula: string
  /** It holds for every instance of this block, and names the block's variables. */
  each?: string
  /** With those of its top. */
  assumptions: string[]
  settings: Settings
  /** Where it is written. */
  span?: Span
}

export interface MatrixLine {
  name: string
  condition: string
}

export interface MatrixCell {
  /** Of its requirement. */
  id: string
  /** Indices into `causes` and `effects`. */
  cause: number
  effect: number
  /** As it is written, such as `X` or `2s`. */
  mark: string
  /** Its place in `grid`. */
  row: number
  column: number
}

/** A cause-and-effect matrix. */
export interface Matrix {
  file: string
  sheet?: string
  causes: MatrixLine[]
  effects: MatrixLine[]
  cells: MatrixCell[]
  /** The whole sheet as text. Row 0 is its line 1. */
  grid: string[][]
}

/** One top with what is asked of it. */
export interface Section {
  top?: string
  assumptions: string[]
  settings: Settings
  /** With those of its matrices. None means those that the sources declare. */
  requirements: Requirement[]
  matrices: Matrix[]
  /** Adds the generated security checks. */
  security?: boolean
}

/** A known violation. */
export interface Acceptance {
  id: string
  reason: string
  span?: Span
}

export interface Project {
  /** Absent if it comes from the arguments of a command. */
  file?: string
  name: string
  description?: string
  files: string[]
  /** The files of its plant models and replacements. */
  models: string[]
  patch?: Field
  sections: Section[]
  accepted: Acceptance[]
  /** Some of the file's tops or requirements are left out. */
  isPart?: boolean
  /** For each requirement. */
  timeoutSeconds?: number
  /** Every file or folder that it was read from or names. */
  inputs: string[]
  warnings: Diagnostic[]
}
