/** What the right answers cost. */
import type { VerdictMatrix } from './matrix.ts'
import { costOf } from './measured.ts'
import { timeOf, type Measure } from './measures.ts'
import { scoreTools } from './score.ts'
import { largest, median, total } from './statistics.ts'
import { decidedAlone, singleTools, withVirtualBest } from './virtual-best.ts'

/** Over the tasks with a known truth. Times and memory are those of the right answers. */
export interface Performance {
  tool: string
  right: number
  wrong: number
  /** The tasks that no other single tool gets right. Null for a team, and where there is no other. */
  alone: number | null
  totalSeconds: number | null
  medianSeconds: number | null
  par2: number | null
  medianMb: number | null
  largestMb: number | null
  /** Of repeated runs: the median of (slowest − fastest) / median. */
  spread: number | null
  /** The runs whose repetitions did not all give one verdict. Null if none was repeated. */
  unsteady: number | null
}

export const memoryWith = (measure?: Measure): Measure => (measure?.startsWith('total') ? 'total-memory' : 'memory')

export function spreadOf(values: number[] = []): number | null {
  const middle = median(values)
  return values.length > 1 && middle ? (Math.max(...values) - Math.min(...values)) / middle : null
}

/** For each tool, and last for the virtual best. */
export function performanceOf(matrix: VerdictMatrix): Performance[] {
  const { tasks, tools } = withVirtualBest(matrix)
  const scores = scoreTools({ tasks, tools })
  const alone = decidedAlone(matrix).filter(({ row }) => tasks[row].truth !== null)
  const rivals = singleTools(matrix.tools)
  const scored = [...tasks.keys()].filter((row) => tasks[row].truth !== null)
  return tools.map((column, index): Performance => {
    const { id, verdicts, seconds, costs, measure, limits } = column
    const right = scored.filter((row) => verdicts[row] === tasks[row].truth)
    const known = (valueAt: (row: number) => number | null): number[] => right.flatMap((row) => valueAt(row) ?? [])
    const times = known((row) => seconds[row])
    const memory = known((row) => costOf(costs?.[row], memoryWith(measure)))
    const isRival = rivals.length > 1 && rivals.includes(column)
    const isRepeated = limits?.repetitions || costs?.some((each) => (each?.total?.length ?? 0) > 1 || each?.dissenting)
    return {
      tool: id,
      right: right.length,
      wrong: scores[index].fp + scores[index].fn,
      alone: isRival ? alone.filter(({ tool }) => tool === column).length : null,
      totalSeconds: total(times),
      medianSeconds: median(times),
      par2: scores[index].par2,
      medianMb: median(memory),
      largestMb: largest(memory),
      spread: median(known((row) => spreadOf(measure && costs?.[row]?.[timeOf(measure)]))),
      unsteady: isRepeated ? scored.filter((row) => costs?.[row]?.dissenting).length : null,
    }
  })
}
