// Windows' way to hold a process with all that it starts. Unlike a walk over parents, it misses no orphan.
// Constants and layouts are those of winnt.h and psapi.h.
import { setTimeout as sleep } from 'node:timers/promises'
import { lazilyBound } from './native.ts'

const PROCESS_TERMINATE = 0x1
const PROCESS_VM_READ = 0x10
const PROCESS_SET_QUOTA = 0x100
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
const JOB_OBJECT_QUERY = 0x4
const JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x400
const JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000

const BASIC_ACCOUNTING = { kind: 1, bytes: 48, userTime: 0, kernelTime: 8 }
const MOST_PROCESSES = 4096
const PROCESS_ID_LIST = { kind: 3, bytes: 8 + 8 * MOST_PROCESSES, count: 4, first: 8 }
const EXTENDED_LIMITS = { kind: 9, bytes: 144, flags: 16 }
const MEMORY_COUNTERS = { bytes: 72, peakWorkingSet: 8, workingSet: 16 }
const TICKS_PER_SECOND = 1e7
const PATIENCE_MS = 5000

const system = lazilyBound((koffi) => {
  if (process.platform !== 'win32' || koffi.sizeof('void *') !== 8) return undefined
  const kernel = koffi.load('kernel32.dll')
  return {
    create: kernel.func('void *CreateJobObjectW(void *, str16)'),
    open: kernel.func('void *OpenJobObjectW(uint32, int, str16)'),
    set: kernel.func('int SetInformationJobObject(void *, int, void *, uint32)'),
    query: kernel.func('int QueryInformationJobObject(void *, int, void *, uint32, void *)'),
    assign: kernel.func('int AssignProcessToJobObject(void *, void *)'),
    terminate: kernel.func('int TerminateJobObject(void *, uint32)'),
    openProcess: kernel.func('void *OpenProcess(uint32, int, uint32)'),
    memory: kernel.func('int K32GetProcessMemoryInfo(void *, void *, uint32)'),
    close: kernel.func('int CloseHandle(void *)'),
  }
})

function using<Result>(handle: unknown, work: (handle: unknown) => Result): Result | undefined {
  if (!handle) return undefined
  try {
    return work(handle)
  } finally {
    system()!.close(handle)
  }
}

/** All zero if the system refuses. */
function query(job: unknown, { kind, bytes }: { kind: number; bytes: number }): Buffer {
  const answer = Buffer.alloc(bytes)
  if (job) system()!.query(job, kind, answer, bytes, null)
  return answer
}

function cpuSecondsOf(job: unknown): number | undefined {
  const answer = query(job, BASIC_ACCOUNTING)
  const ticks = answer.readBigInt64LE(BASIC_ACCOUNTING.userTime) + answer.readBigInt64LE(BASIC_ACCOUNTING.kernelTime)
  // Starting Node takes longer than a tick of the clock, so 0 means that the system keeps no count, as Wine does not.
  return ticks > 0n ? Number(ticks) / TICKS_PER_SECOND : undefined
}

/** Loads the library, which takes some milliseconds. */
export const hasJobObjects = (): boolean => process.platform === 'win32' && system() !== undefined

/** For a process inside the job, which must not keep it open. */
export function cpuSecondsOfJob(name: string): number | undefined {
  return using(system()?.open(JOB_OBJECT_QUERY, 0, name), cpuSecondsOf)
}

export function workingSetOf(pid: number): { memoryMb: number; peakMb: number } {
  const { openProcess, memory } = system()!
  const counters = Buffer.alloc(MEMORY_COUNTERS.bytes)
  using(openProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, 0, pid), (handle) =>
    memory(handle, counters, counters.length),
  )
  const megabytes = (offset: number): number => Number(counters.readBigUInt64LE(offset)) / 2 ** 20
  return { memoryMb: megabytes(MEMORY_COUNTERS.workingSet), peakMb: megabytes(MEMORY_COUNTERS.peakWorkingSet) }
}

/** Its processes die when it is closed, as it is when this process ends in any way. */
export class JobObject {
  #handle: unknown

  private constructor(handle: unknown) {
    this.#handle = handle
  }

  /** What the process has started already stays outside. Undefined on other systems, and if Windows refuses. */
  static around(pid: number, name?: string): JobObject | undefined {
    if (!hasJobObjects()) return undefined
    const { create, set, openProcess, assign, close } = system()!
    const handle: unknown = create(null, name ?? null)
    if (!handle) return undefined
    const limits = Buffer.alloc(EXTENDED_LIMITS.bytes)
    // The second keeps a crashed tool from waiting behind a dialog.
    const flags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
    limits.writeUInt32LE(flags, EXTENDED_LIMITS.flags)
    const isInside =
      set(handle, EXTENDED_LIMITS.kind, limits, limits.length) &&
      using(openProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, 0, pid), (process) => assign(handle, process))
    if (isInside) return new JobObject(handle)
    close(handle)
    return undefined
  }

  pids(): number[] {
    const list = query(this.#handle, PROCESS_ID_LIST)
    const length = Math.min(list.readUInt32LE(PROCESS_ID_LIST.count), MOST_PROCESSES)
    return Array.from({ length }, (_, at) => Number(list.readBigUInt64LE(PROCESS_ID_LIST.first + 8 * at)))
  }

  /** Counts the processes that have ended too. */
  cpuSeconds(): number | undefined {
    return cpuSecondsOf(this.#handle)
  }

  /** Resolves when its processes are gone, and have let go of their files. */
  async end(): Promise<void> {
    const handle = this.#handle
    if (!handle) return
    system()!.terminate(handle, 1)
    for (const deadline = Date.now() + PATIENCE_MS; this.pids().length > 0 && Date.now() < deadline;) await sleep(1)
    if (this.#handle) system()!.close(handle)
    this.#handle = undefined
  }
}
