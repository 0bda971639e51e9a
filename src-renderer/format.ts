import type { ExperimentRecord, Limits } from '../src-main/store/records.ts'

const DASH = '–'

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`
}

export function formatSeconds(seconds: number | null | undefined): string {
  if (seconds === null || seconds === undefined) return DASH
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`
  if (seconds < 100) return `${seconds.toFixed(1)} s`
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`
}

export const formatMemory = (megabytes: number): string => `${Math.round(megabytes)} MiB`

export function formatDate(date: string | number): string {
  return new Date(date).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}

export function formatLimits({ timeoutSeconds, cpuSeconds, memoryMb, cores, repetitions }: Limits): string {
  // Imported results come without any.
  if (timeoutSeconds === 0) return DASH

  return [
    `${timeoutSeconds} s`,
    cpuSeconds && `${cpuSeconds} s CPU`,
    memoryMb && `${memoryMb} MB`,
    cores && `${cores} ${cores === 1 ? 'core' : 'cores'}`,
    repetitions && `${repetitions} repetitions`,
  ]
    .filter(Boolean)
    .join(', ')
}

export function formatLimitsOf({ limits, retryLimits }: ExperimentRecord): string {
  return retryLimits ? `${formatLimits(limits)}; retried with ${formatLimits(retryLimits)}` : formatLimits(limits)
}

/** A list that is typed with commas, which an index may have too. Undefined if it is empty. */
export function namesOf(list: string): string[] | undefined {
  const names = list.match(/(?:"[^"]*"|\[[^\]]*\]|[^\s,;])+/g)
  return names ? [...names] : undefined
}
