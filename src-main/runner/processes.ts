import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { workingSetOf, type JobObject } from '../verifiers/job-object.ts'

export interface ProcessInfo {
  pid: number
  parent: number
  group: number
  /** False for a zombie. */
  alive: boolean
  /** Includes the children that it has waited for, where the system tells. */
  cpuSeconds: number
  /** Those children's part of it. */
  childCpuSeconds?: number
  memoryMb: number
  /** The most that it has held, where the system tells. */
  peakMb?: number
  /** It has not yet started a program of its own, and shows its parent's memory. */
  isCopy?: boolean
  /** In clock ticks since boot. 0 where the system does not tell. */
  startedAt: number
}

/** USER_HZ is 100 on every Linux port that Node supports. */
const TICKS_PER_SECOND = 100
const PF_FORKNOEXEC = 0x40

/** Empty if it cannot be read: a process may end at any moment. */
export function readKernelFile(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}

export function listProcPids(): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0)
}

/** The fields are those of proc_pid_stat(5), counted from the one after the command's name. */
export function readProcProcess(pid: number): ProcessInfo | undefined {
  const stat = readKernelFile(`/proc/${pid}/stat`)
  if (!stat) return undefined
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  const status = readKernelFile(`/proc/${pid}/status`)
  const megabytes = (pattern: RegExp): number => Number(pattern.exec(status)?.[1] ?? 0) / 1024
  const secondsIn = (from: number): number =>
    fields.slice(from, 15).reduce((ticks, field) => ticks + Number(field), 0) / TICKS_PER_SECOND
  return {
    pid,
    parent: Number(fields[1]),
    // The session, which a child leaves less often than the process group.
    group: Number(fields[3]),
    alive: fields[0] !== 'Z' && fields[0] !== 'X',
    cpuSeconds: secondsIn(11),
    childCpuSeconds: secondsIn(13),
    memoryMb: megabytes(/^VmRSS:\s*(\d+)/m),
    peakMb: megabytes(/^VmHWM:\s*(\d+)/m),
    isCopy: (Number(fields[6]) & PF_FORKNOEXEC) !== 0,
    startedAt: Number(fields[19]),
  }
}

/** `[[days-]hours:]minutes:seconds` */
function secondsOf(clock: string): number {
  const units = [1, 60, 3600, 86400]
  const parts = clock.split(/[-:]/).toReversed()
  return parts.reduce((seconds, part, index) => seconds + Number(part) * units[index], 0)
}

/** For systems without /proc, such as macOS. Empty if `ps` fails. */
export function listPsProcesses(): ProcessInfo[] {
  const columns = ['pid', 'ppid', 'pgid', 'state', 'time', 'rss'].flatMap((column) => ['-o', `${column}=`])
  const { status, stdout } = spawnSync('ps', ['-A', ...columns], { encoding: 'utf8', maxBuffer: 1 << 26 })
  if (status !== 0) return []
  return stdout
    .trim()
    .split('\n')
    .map((line) => {
      const [pid, parent, group, state, time, residentKb] = line.trim().split(/\s+/)
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        alive: !state.startsWith('Z'),
        cpuSeconds: secondsOf(time),
        memoryMb: Number(residentKb) / 1024,
        startedAt: 0,
      }
    })
}

let isPsKnownToWork = false

export const hasPs = (): boolean => (isPsKnownToWork ||= listPsProcesses().length > 0)

/** The job counts their CPU time as a whole, and has no need of their parents. */
export function listJobProcesses(job: JobObject): ProcessInfo[] {
  const unknown = { parent: 0, group: 0, cpuSeconds: 0, startedAt: 0 }
  return job.pids().map((pid) => ({ pid, alive: true, ...unknown, ...workingSetOf(pid) }))
}
