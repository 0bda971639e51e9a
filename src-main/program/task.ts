import type { SourceFile } from '../diagnostics/diagnostic.ts'

export const DIALECT_NAMES = ['standard', 'codesys', 'codesys2', 'siemens', 'beremiz', 'br', 'logix'] as const

export type DialectName = (typeof DIALECT_NAMES)[number]

/** A stand-in, or the user's own ST, in place of a POU. */
export interface Replacement {
  pou: string
  /** Only the statements that start in this line are replaced. */
  line?: number
  /** The user's ST, and the name of its file. A call that gives only `file` has it read. */
  file?: string
  text?: string
}

/** With more, one pool of bytes would be past the limit on elements. */
export const MOST_MEMORY_BOUND = 512

/** Choices that change a program's meaning or its translation. Absent means the default. */
export interface Settings {
  /** Default: the one that the files show. */
  dialect?: DialectName
  /** `closed` lets only inputs and globals change between cycles. Default: `open`. */
  environment?: 'open' | 'closed'
  /** Names of variables, with `*`, that the environment can write. */
  free?: string[]
  /** Names of variables, with `*`, that it cannot. */
  fixed?: string[]
  replace?: Replacement[]
  /** ST that runs between cycles and drives inputs. A call that gives only `file` has it read. */
  plant?: { file: string; text?: string }
  /** For `{IF}` pragmas, besides the project's own: `NAME` or `NAME=text`. */
  define?: string[]
  /** Where the files hold the programs of several PLCs. Default: the one that has the top. */
  application?: string
  /** Milliseconds. Default: that of the PLC task which reaches the top, else 10. */
  cycleTime?: { min: number; max: number }
  /** `modulo` means the same as `bitvector` but is encoded with unbounded integers. Default: the language's own. */
  integers?: 'bitvector' | 'modulo' | 'mathematical'
  /** Whether encoders give each element a variable (the default) or use the target's arrays. */
  arrays?: 'enumerated' | 'dynamic'
  /** Whether F_TRIG fires if CLK is FALSE at its first call, as in the standard. Default: as in the dialect. */
  fallingEdgeAtStart?: boolean
  /** Integer operations work at their operands' common width, or at 32 bits or more. Default: as in the dialect. */
  intermediateWidth?: 'operands' | 'native'
  /** The most objects of one type that `__NEW` can have allocated at a time. Default: 8. */
  memoryBound?: number
  /** LTL on component models: consider only weakly fair runs. */
  fairness?: 'none' | 'weak'
}

/**
 * Asks for a program that is only simulated. It shares blocks between calls, which no other back end takes. It may leave
 * out what few runs need, and a run shows if it needed that.
 */
export interface Simulation {
  /** Puts a stand-in for the other tests that write plain globals which this one uses. */
  isAlone: boolean
  /** Leaves out the tests that only keep another suite running past the first cycle. */
  isBrief: boolean
  /** A pointer finds only the likelier of its targets, and is `invalid-pointer` at the others. */
  isLean: boolean
  /** No task runs any other program. */
  isOnlyTask?: boolean
  /** The most calls of one routine inside each other. */
  recursions: number
}

/** What one property asks of a program, so that a front end can leave out what cannot matter. */
export interface Focus {
  /** The words of the property and its assumptions, among which are the names of their variables. */
  words: string[]
  /** Whether a run-time error matters even if the PLC goes on. */
  countsErrors: boolean
}

/** Enough to build a program. Plain data, so that it can be hashed, stored and sent to a worker. */
export interface ProgramSource {
  sources: SourceFile[]
  top?: string
  /** The formula of the unit test that the program is to run. A task has it as its property instead. */
  test?: string
  simulation?: Simulation
  /** The properties and assumptions of one check. If the program is large, one lowering serves them all. */
  together?: string[]
  settings: Settings
}

export interface Task extends ProgramSource {
  /** The formula's text. */
  property: string
  assumptions: string[]
}

/** As `ProgramSource.together`. Nothing for one property. */
export function textsOfAll(properties: { formula: string; assumptions: string[] }[]): string[] | undefined {
  if (properties.length < 2) return undefined
  return [...new Set(properties.flatMap(({ formula, assumptions }) => [formula, ...assumptions]))]
}
