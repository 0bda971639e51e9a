import { count } from '../io/text-table.ts'
import type { VerdictMatrix } from '../scoring/matrix.ts'
import type { Limits, Machine } from '../store/records.ts'

export function limitsText({ timeoutSeconds, cpuSeconds, memoryMb, cores, repetitions }: Limits): string {
  const parts = [
    `${timeoutSeconds} s of wall time`,
    cpuSeconds && `${cpuSeconds} s of CPU time`,
    memoryMb && `${memoryMb} MiB`,
    cores && count(cores, 'core'),
    repetitions && count(repetitions, 'repetition'),
  ]
  return parts.filter(Boolean).join(', ')
}

/** Without its name. */
export function machineText({ processor, cores, memoryMb, system }: Machine): string {
  return `${processor}, ${count(cores, 'core')}, ${Math.round(memoryMb / 1024)} GiB, ${system}`
}

/** As far as the results tell. */
export function setupSentences({ tools }: VerdictMatrix, machines: Machine[] = []): string {
  const sentence = (title: string, texts: string[]): string[] =>
    texts.length > 0 ? [`${title}: ${[...new Set(texts)].join('; or ')}.`] : []
  const limits = tools.flatMap((tool) => (tool.limits ? [limitsText(tool.limits)] : []))
  return [...sentence('Limits of a run', limits), ...sentence('Machine', machines.map(machineText))].join(' ')
}
