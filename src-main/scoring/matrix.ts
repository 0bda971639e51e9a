import type { Features } from '../program/features.ts'
import { isConclusive, type Conclusive, type Verdict } from '../program/verdict.ts'
import type { Costs, Measure } from './measures.ts'

export interface MatrixTask {
  /** Unique in the matrix. */
  id: string
  name: string
  /** The formula's text; empty where an imported table gives none. */
  property: string
  /** A task with no known truth is shown but counts nowhere. */
  truth: Conclusive | null
  /** The tool whose answer became the truth, which `trios` leaves out. */
  truthTool?: string
  /** The property's kind, such as `invariance`. */
  kind?: string
  modules?: 'single' | 'multi'
  /** Shared by a program's tasks and its mutants: statistics and cross-validation keep them together. */
  program?: string
  project?: string
  /** Which of the two they keep together. Default: `program`. */
  unit?: 'program' | 'project'
  features?: Features
  assumptions?: string[]
  /** The model of a PLC program, in one line. */
  assumed?: string
  warnings?: string[]
  /**
   * What was made when the task meant something else. Such `runs` are scored by a truth of their own model, which is
   * not certified. Such a `truth` does not score newer runs.
   */
  earlierModel?: 'runs' | 'truth'
  /** Evidence stands against its truth, which scores all the same until a person corrects it. */
  contradicted?: true
  /** The files in its library have changed since. */
  superseded?: true
  /** Its experiment stopped, or is still running, before every tool had run on it. */
  unfinished?: true
  /** What the review decided, for each team that split on it. The team's own verdict, which is scored, is `unknown`. */
  decided?: Record<string, Conclusive>
}

export function decisionFor({ decided }: Pick<MatrixTask, 'decided'>, tool: string): Conclusive | undefined {
  return decided && Object.hasOwn(decided, tool) ? decided[tool] : undefined
}

/** What a table has in place of a run that an unfinished experiment lacks. */
export const NOT_RUN = 'not run'

export interface MatrixTool {
  id: string
  family: string
  version?: string
  /** Its own id, where `id` also names an experiment. */
  tool?: string
  /** Those of its latest runs. */
  limits?: { timeoutSeconds: number; cpuSeconds?: number; memoryMb?: number; cores?: number; repetitions?: number }
  /** What its times, and any memory, are. Absent where imported results do not say. */
  measure?: Measure
}

/** One tool's runs, in the order of the matrix's tasks; `null` where there is no run, or no time. */
export interface ToolColumn extends MatrixTool {
  verdicts: (Verdict | null)[]
  seconds: (number | null)[]
  /** If the measure is one of memory. */
  megabytes?: (number | null)[]
  /** All that was measured, of runs that ScanBench made. */
  costs?: (Costs | null)[]
}

/** Plain data, stored by column so that 10,000 tasks by 20 tools are cheap to send and to scan. */
export interface VerdictMatrix {
  tasks: MatrixTask[]
  tools: ToolColumn[]
}

export interface MatrixRun {
  task: string
  tool: string
  verdict: Verdict | null
  seconds?: number | null
}

/** `unscored` is a conclusive verdict on a task with no known truth. */
export type Outcome = 'tp' | 'fp' | 'tn' | 'fn' | 'inconclusive' | 'unscored' | 'not-run'

/** A reported violation is the positive. */
export function outcomeOf(verdict: Verdict | null, truth: Conclusive | null): Outcome {
  if (verdict === null) return 'not-run'
  if (!isConclusive(verdict)) return 'inconclusive'
  if (truth === null) return 'unscored'
  if (verdict === 'false') return truth === 'false' ? 'tp' : 'fp'
  return truth === 'true' ? 'tn' : 'fn'
}

/** As scores count a cell. A run that finished results lack is inconclusive, so that no tool gains by skipping tasks. */
export function countedOutcome(verdict: Verdict | null, { truth, unfinished }: MatrixTask): Outcome {
  return verdict === null && !unfinished ? 'inconclusive' : outcomeOf(verdict, truth)
}

/** Tools are named in any letter case. */
export const isSameTool = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export const TEAM_MODES = ['cooperate', 'portfolio', 'vote'] as const

export const isTeam = (id: string): boolean => TEAM_MODES.some((mode) => id.startsWith(`${mode}:`))

export function decides(verdict: Verdict | null): verdict is Conclusive {
  return verdict === 'true' || verdict === 'false'
}

const DERIVED_TOOLS: [prefix: RegExp, family: string][] = [
  [/^(cpa|pesco)/, 'cpachecker'],
  [/^yogar/, 'cbmc'],
  [/^fusebmc/, 'esbmc'],
  [/^(nuxmv|nusmv)/, 'nusmv'],
  [/^frama/, 'eva'],
]

/** For tools known only by name, as in an imported table: `ESBMC-incr` is `esbmc`, `PeSCo` is `cpachecker`. */
export function familyOf(toolName: string): string {
  const name = toolName.trim().toLowerCase()
  const derived = DERIVED_TOOLS.find(([prefix]) => prefix.test(name))
  if (derived) return derived[1]
  // `Tool A` and `tool-2` are placeholders, not configurations of one tool.
  return /^(tool|verifier|checker)[-_ .]/.test(name) ? name : name.split(/[-_ .:(]/)[0] || name
}

/** Runs name tasks and tools by id. Of two runs for one cell, the later counts. */
export function buildMatrix(tasks: MatrixTask[], tools: MatrixTool[], runs: Iterable<MatrixRun>): VerdictMatrix {
  const rows = new Map(tasks.map(({ id }, row) => [id, row]))
  const columns = tools.map((tool): ToolColumn => ({
    ...tool,
    verdicts: tasks.map(() => null),
    seconds: tasks.map(() => null),
  }))
  const columnsById = new Map(columns.map((column) => [column.id, column]))
  for (const { task, tool, verdict, seconds } of runs) {
    const row = rows.get(task)
    const column = columnsById.get(tool)
    if (row === undefined || !column) continue
    column.verdicts[row] = verdict
    column.seconds[row] = seconds ?? null
  }
  return { tasks, tools: columns }
}

export function selectRows({ tasks, tools }: VerdictMatrix, rows: number[]): VerdictMatrix {
  return {
    tasks: rows.map((row) => tasks[row]),
    tools: tools.map((tool) => ({
      ...tool,
      verdicts: rows.map((row) => tool.verdicts[row]),
      seconds: rows.map((row) => tool.seconds[row]),
      ...(tool.megabytes && { megabytes: rows.map((row) => tool.megabytes![row]) }),
      ...(tool.costs && { costs: rows.map((row) => tool.costs![row]) }),
    })),
  }
}

/** In the order of `ids`. */
export function selectTools({ tasks, tools }: VerdictMatrix, ids: string[]): VerdictMatrix {
  return { tasks, tools: ids.flatMap((id) => tools.filter((tool) => tool.id === id)) }
}
