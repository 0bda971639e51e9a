/** Several experiments as one matrix. */
import { badInput } from '../diagnostics/diagnostic.ts'
import { selectRows, type MatrixTask, type ToolColumn, type VerdictMatrix } from './matrix.ts'

export interface Part {
  experiment: number
  matrix: VerdictMatrix
  /** For each task: equal for tasks that ask the same. */
  identities: string[]
}

interface Source {
  part: Part
  column: ToolColumn
}

function otherLimitsOf({ limits }: ToolColumn): string {
  return JSON.stringify([limits?.cpuSeconds, limits?.memoryMb, limits?.cores ?? 1])
}

/** A tool in one version under one set of limits, with each experiment that ran it. */
function configurations(parts: Part[]): Source[][] {
  const found = new Map<string, Source[]>()
  for (const part of parts) {
    for (const column of part.matrix.tools) {
      const key = JSON.stringify([column.id, column.version, column.limits?.timeoutSeconds, otherLimitsOf(column)])
      found.set(key, [...(found.get(key) ?? []), { part, column }])
    }
  }
  return [...found.values()]
}

/** A task that an experiment has twice stays two rows. A later experiment describes a task, unless it lacks its truth. */
function joinTasks(parts: Part[]): { tasks: MatrixTask[]; rowsOf: Map<Part, number[]> } {
  const tasks: MatrixTask[] = []
  const places = new Map<string, number>()
  const rowsOf = new Map<Part, number[]>()
  for (const part of parts) {
    const seen = new Map<string, number>()
    const rows = part.matrix.tasks.map((task, index) => {
      // The same text meant something else under an earlier model.
      const identity = `${part.identities[index]} ${task.earlierModel === 'runs'}`
      seen.set(identity, (seen.get(identity) ?? 0) + 1)
      const key = `${identity} ${seen.get(identity)}`
      if (!places.has(key)) places.set(key, tasks.push(task) - 1)
      const row = places.get(key)!
      const earlier = tasks[row]
      const isDisputed = task.truth && earlier.truth && task.truth !== earlier.truth
      tasks[row] = {
        ...(task.truth ? task : earlier),
        unfinished: task.unfinished ?? earlier.unfinished,
        contradicted: isDisputed ? true : (task.contradicted ?? earlier.contradicted),
      }
      return row
    })
    rowsOf.set(part, rows)
  }
  return { tasks, rowsOf }
}

/**
 * One configuration is one column, in which a later run replaces an earlier. Only the tasks that every column was given
 * are kept, so that no tool is scored on more, or easier, tasks than another.
 */
export function combine(parts: Part[]): { matrix: VerdictMatrix; notes: string[] } {
  const { tasks, rowsOf } = joinTasks(parts)
  const all = configurations(parts)
  const given = tasks.map(() => 0)
  let [replaced, differing] = [0, 0]
  const tools = all.map((sources): ToolColumn => {
    const [{ column: first }] = sources
    const empty = (): null[] => tasks.map(() => null)
    const { limits } = sources.at(-1)!.column
    const joined: ToolColumn = { ...first, limits, verdicts: empty(), seconds: empty(), costs: first.costs && empty() }
    for (const row of new Set(sources.flatMap(({ part }) => rowsOf.get(part)!))) given[row]++
    for (const { part, column } of sources) {
      for (const [index, row] of rowsOf.get(part)!.entries()) {
        const [verdict, earlier] = [column.verdicts[index], joined.verdicts[row]]
        if (verdict === null) continue
        if (earlier !== null) replaced++
        if (earlier !== null && earlier !== verdict) differing++
        joined.verdicts[row] = verdict
        joined.seconds[row] = column.seconds[index]
        if (joined.costs) joined.costs[row] = column.costs?.[index] ?? null
      }
    }
    const hasTwin = all.some((other) => other !== sources && other[0].column.id === first.id)
    return hasTwin ? { ...joined, id: `${first.id} #${sources[0].part.experiment}`, tool: first.id } : joined
  })
  const shared = [...tasks.keys()].filter((row) => given[row] === tools.length)
  if (shared.length === 0) {
    throw badInput('SCORE010', 'No task was given to every tool of these experiments', {
      help: 'Combine experiments on the same tasks, or with the same tools and limits.',
    })
  }
  const notes = [
    shared.length < tasks.length &&
      `Tasks left out, as not every tool was given them: ${tasks.length - shared.length} of ${tasks.length}.`,
    replaced > 0 &&
      `Runs replaced by a later experiment’s run of the same tool and limits: ${replaced}, of which ${differing} had another verdict.`,
    new Set(tools.map(({ limits }) => limits?.timeoutSeconds)).size > 1 &&
      'The tools ran under different time limits. PAR-2 and the line in plots use the largest.',
    new Set(tools.map(otherLimitsOf)).size > 1 && 'The tools ran under different limits on CPU time, memory or cores.',
  ]
  return { matrix: selectRows({ tasks, tools }, shared), notes: notes.filter((note) => note !== false) }
}
