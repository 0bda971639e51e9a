/** What the check of a project gives. It is plain data and needs nothing of Node, so the window imports it too. */
import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts'
import type { Notations } from '../program/notations.ts'
import type { Settings } from '../program/task.ts'
import type { CheckResult } from '../suite/check.ts'
import type { Matrix } from './project.ts'

export const STATUSES = ['passed', 'violated', 'accepted', 'inconclusive'] as const

/** Only the verdict `true` is `passed`. An `accepted` one is violated, and the project file gives a reason. */
export type Status = (typeof STATUSES)[number]

/** `replayed`: the simulator ran the trace. `proved`: Z3 re-checked the invariant. `claimed`: only the tool says so. */
export type Evidence = 'replayed' | 'proved' | 'claimed'

/** Its `name` is its id, its `property` its formula, and its `span` the place where the requirement is written. */
export interface RequirementResult extends CheckResult {
  id: string
  /** The author's words, or else the reading. */
  sentence: string
  /** The formula, read back in plain words. */
  reading: string
  formula: string
  top?: string
  /** For a requirement on every instance of a block: that requirement's id, and this instance. */
  each?: { id: string; block: string; instance: string }
  status: Status
  /** Absent if it is inconclusive. */
  evidence?: Evidence
  /** The reason that the project file gives for its violation. */
  accepted?: string
  /** In the code: where the run fails, or the last write to what the formula names. */
  position?: Span
  /** The names of the variables in the formula. */
  named: string[]
  settings: Settings
  /** Nothing that can affect it has changed since an earlier check. */
  reused: boolean
}

export interface TopSummary {
  top?: string
  /** The top's outputs, and the globals that it writes. */
  outputs: string[]
  notations?: Notations
}

export interface ProjectReport {
  name: string
  description?: string
  /** The project file. */
  file?: string
  results: RequirementResult[]
  counts: Record<Status, number>
  tops: TopSummary[]
  /** Each cell has the id of its result. */
  matrices: Matrix[]
  /** The files of the program that were read. */
  sources: string[]
  notes: Diagnostic[]
}

export function countsOf(results: Pick<RequirementResult, 'status'>[]): Record<Status, number> {
  const entries = STATUSES.map((status) => [status, results.filter((each) => each.status === status).length])
  return Object.fromEntries(entries)
}

/** "5 passed, 1 violated" */
export function countsInWords(counts: Record<Status, number>): string {
  return STATUSES.flatMap((status) => (counts[status] > 0 ? `${counts[status]} ${status}` : [])).join(', ')
}

/** A `true` that says nothing, as its trigger never fires. */
export const isVacuous = ({ status, warnings }: Pick<RequirementResult, 'status' | 'warnings'>): boolean =>
  status === 'passed' && warnings.some((warning) => warning.startsWith('The result is vacuous'))
