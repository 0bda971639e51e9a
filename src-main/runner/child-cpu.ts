import { cpuSecondsOfJob } from '../verifiers/job-object.ts'
import { lazilyBound } from '../verifiers/native.ts'
import { cgroupCpuSeconds, ownCgroup } from './cgroup.ts'
import { MARK_VARIABLE } from './process-tree.ts'
import { readProcProcess } from './processes.ts'

const RUSAGE_CHILDREN = -1
const RUSAGE_BYTES = 144

const getrusage = lazilyBound((koffi) =>
  koffi.sizeof('long') === 8 ? koffi.load(null).func('int getrusage(int, void *)') : undefined,
)

/** Of the children that have ended. `struct rusage` starts with the user's and the system's `timeval`. */
function awaitedCpuSeconds(): number | undefined {
  const usage = Buffer.alloc(RUSAGE_BYTES)
  if (getrusage()?.(RUSAGE_CHILDREN, usage) !== 0) return undefined
  const secondsAt = (offset: number): number =>
    Number(usage.readBigInt64LE(offset)) + usage.readInt32LE(offset + 8) / 1e6
  return secondsAt(0) + secondsAt(16)
}

function withoutOwn(readAll: () => number | undefined): () => number | undefined {
  return () => {
    // First, as this call also brings a cgroup's count of this thread up to date.
    const { user, system } = process.cpuUsage()
    const all = readAll()
    return all === undefined ? undefined : all - (user + system) / 1e6
  }
}

/** In a worker: reads the CPU time of its descendants. */
export function childCpuReader(): () => number | undefined {
  const mark = process.env[MARK_VARIABLE] ?? ''
  if (process.platform === 'win32') return withoutOwn(() => cpuSecondsOfJob(mark))
  if (process.platform !== 'linux' || process.env.SCANBENCH_CONTAINMENT === 'ps') return awaitedCpuSeconds
  const cgroup = ownCgroup()
  if (cgroup?.endsWith(`/${mark}`)) return withoutOwn(() => cgroupCpuSeconds(cgroup))
  return () => readProcProcess(process.pid)?.childCpuSeconds
}
