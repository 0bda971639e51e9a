import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Containment } from '../store/records.ts'
import { killWithChildren, removeScratch, sendKill } from '../verifiers/clear-away.ts'
import { JobObject } from '../verifiers/job-object.ts'
import { cgroupCpuSeconds, cgroupPath, cgroupPids, enterNewCgroup, killCgroup, removeCgroup } from './cgroup.ts'
import {
  hasPs,
  listJobProcesses,
  listProcPids,
  listPsProcesses,
  readKernelFile,
  readProcProcess,
  type ProcessInfo,
} from './processes.ts'

/** Every process that a worker starts inherits this variable, which gives away one that has left its parent. */
export const MARK_VARIABLE = 'SCANBENCH_WORKER'

/** Enough for another process to find a tree and clear it away. */
export interface TreeIdentity {
  /** Leads a session of its own. */
  root: number
  mark: string
  startedAt: number
  cgroup?: string
  /** Its folder for temporary files. */
  scratch: string
}

export interface Sample {
  /** Since the root started. Undefined where the system does not tell. */
  cpuSeconds?: number
  memoryMb: number
  pids: number[]
  /** All but the root, and a copy of it that is about to become a tool. */
  descendants: ProcessInfo[]
}

const KILL_PATIENCE_MS = 5000

function fallbackContainment(): Containment {
  const forced = process.env.SCANBENCH_CONTAINMENT
  if (process.platform === 'win32' || forced === 'none') return 'none'
  if (existsSync('/proc/self/stat') && forced !== 'ps') return 'proc'
  return hasPs() ? 'ps' : 'none'
}

export function identifyTree(root: number, mark: string, scratch: string): TreeIdentity {
  const wantsCgroup = process.platform === 'linux' && (process.env.SCANBENCH_CONTAINMENT ?? 'cgroup') === 'cgroup'
  const startedAt = readProcProcess(root)?.startedAt ?? 0
  return { root, mark, scratch, startedAt, cgroup: wantsCgroup ? cgroupPath(mark) : undefined }
}

/** A worker and everything that it starts. */
export class ProcessTree {
  containment = fallbackContainment()
  readonly #identity: TreeIdentity
  #members = new Set<number>()
  #strangers = new Set<number>()
  #job?: JobObject
  /** `ps` forgets a process that has ended, so what each was last seen to have used is kept. */
  #seenCpu = new Map<number, number>()
  #endedCpu = 0

  constructor(identity: TreeIdentity) {
    this.#identity = identity
    if (identity.cgroup && existsSync(identity.cgroup)) this.containment = 'cgroup'
  }

  /** Call it before the root starts a tool. */
  async confine(): Promise<void> {
    const { cgroup, root, mark } = this.#identity
    if (process.env.SCANBENCH_CONTAINMENT !== 'none') this.#job = JobObject.around(root, mark)
    if (this.#job) this.containment = 'job'
    if (cgroup && (await enterNewCgroup(cgroup, root))) this.containment = 'cgroup'
  }

  sample(): Sample {
    const processes = this.#find()
    const { root } = this.#identity
    return {
      cpuSeconds: this.#cpuSeconds(processes),
      memoryMb: total(processes, 'memoryMb'),
      pids: processes.filter(({ alive }) => alive).map(({ pid }) => pid),
      descendants: processes.filter(({ pid, parent, isCopy }) => pid !== root && !(parent === root && isCopy)),
    }
  }

  /** Resolves when every process and temporary file is gone, or cannot be made to go. Never rejects. */
  async kill(hasRootEnded = false): Promise<void> {
    const { root, scratch } = this.#identity
    // The number of a process that has ended may be another's by now.
    if (this.containment === 'none' && !hasRootEnded) killWithChildren(root)
    await this.#job?.end()
    const cgroup = this.#cgroup()
    // A process may fork between being found and being killed, so look again until there is none.
    for (const deadline = Date.now() + KILL_PATIENCE_MS; Date.now() < deadline; await sleep(1)) {
      const { pids } = this.sample()
      if (pids.length === 0 && (!cgroup || removeCgroup(cgroup))) break
      if (cgroup) killCgroup(cgroup)
      if (pids.includes(root)) sendKill(-root)
      pids.forEach(sendKill)
    }
    await removeScratch(scratch)
  }

  #cpuSeconds(processes: ProcessInfo[]): number | undefined {
    const cgroup = this.#cgroup()
    if (cgroup) return cgroupCpuSeconds(cgroup)
    if (this.containment === 'proc') return total(processes, 'cpuSeconds')
    if (this.containment !== 'ps') return this.#job?.cpuSeconds()
    const before = this.#seenCpu
    this.#seenCpu = new Map(processes.map(({ pid, cpuSeconds }) => [pid, Math.max(cpuSeconds, before.get(pid) ?? 0)]))
    for (const [pid, seconds] of before) if (!this.#seenCpu.has(pid)) this.#endedCpu += seconds
    return [...this.#seenCpu.values()].reduce((sum, seconds) => sum + seconds, this.#endedCpu)
  }

  #cgroup(): string | undefined {
    return this.containment === 'cgroup' ? this.#identity.cgroup : undefined
  }

  #find(): ProcessInfo[] {
    if (this.containment === 'none') return []
    if (this.#job) return listJobProcesses(this.#job)
    if (this.containment === 'ps') return this.#adopt(listPsProcesses())
    const cgroup = this.#cgroup()
    if (cgroup) return readAll(cgroupPids(cgroup))
    const pids = listProcPids()
    const found = this.#adopt(readAll(pids.filter((pid) => !this.#strangers.has(pid))))
    this.#strangers = new Set(pids.filter((pid) => !this.#members.has(pid)))
    return found
  }

  /** The candidates that belong to the tree. One that was seen in it stays in it when its parent ends. */
  #adopt(candidates: ProcessInfo[]): ProcessInfo[] {
    const members = this.#members
    for (const each of candidates) {
      if (!members.has(each.pid) && (each.group === this.#identity.root || this.#isMarked(each))) members.add(each.pid)
    }
    for (let before = -1; before !== members.size;) {
      before = members.size
      for (const { pid, parent } of candidates) if (members.has(parent)) members.add(pid)
    }
    const found = candidates.filter(({ pid }) => members.has(pid))
    this.#members = new Set(found.map(({ pid }) => pid))
    return found
  }

  #isMarked({ pid, startedAt }: ProcessInfo): boolean {
    if (this.containment !== 'proc' || startedAt < this.#identity.startedAt) return false
    return readKernelFile(`/proc/${pid}/environ`).includes(`${MARK_VARIABLE}=${this.#identity.mark}\0`)
  }
}

const total = (processes: ProcessInfo[], field: 'cpuSeconds' | 'memoryMb'): number =>
  processes.reduce((sum, each) => sum + each[field], 0)

function readAll(pids: Iterable<number>): ProcessInfo[] {
  return [...pids].flatMap((pid) => readProcProcess(pid) ?? [])
}
