import type { ContextWith } from '../runner/context.ts'
import type { SUITE_JOBS } from '../suite/jobs.ts'

export const HARVEST_JOBS = {
  propose: async () => (await import('./propose.ts')).propose,
  async settle() {
    // Z3 would otherwise start within the time limit of the first proof.
    await (await import('../engine/solvers/z3/session.ts')).loadZ3()
    return (await import('./settle.ts')).settle
  },
}

type Jobs = typeof HARVEST_JOBS & typeof SUITE_JOBS
type Job<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>

export type HarvestContext = ContextWith<Jobs>

const MEMORY_MB = 3000
/** For a worker that does not keep to its own limits, on top of what its searches may take. */
const BACKSTOP_SECONDS = 90

/** As `context.jobs`, but a worker stays although it has grown: it holds the parsed project, and Z3. */
export function inLastingWorker<Name extends keyof Jobs>(
  { pool, signal }: HarvestContext,
  job: Name,
  args: Parameters<Job<Name>>[0],
  { timeoutSeconds, onStep }: { timeoutSeconds: number; onStep?: (done: number) => void },
): Promise<Awaited<ReturnType<Job<Name>>>> {
  return pool.work(job, args, {
    signal,
    limits: { timeoutSeconds: BACKSTOP_SECONDS + timeoutSeconds, memoryMb: MEMORY_MB },
    isBackstop: true,
    retirementMb: MEMORY_MB / 2,
    onProgress: ({ done }) => onStep?.(done),
  })
}
