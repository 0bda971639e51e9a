// Where every process but the host starts: `serve SCRATCH JOB...`, `reap TREE` or `batch FOLDER`.
import { setFlagsFromString } from 'node:v8'
import { JOBS } from '../jobs/jobs.ts'
import { serveJobs } from '../runner/serve-jobs.ts'

// Much code here is warm and little is hot, so the compiler lags behind. With less inlining a run takes a fifth less time.
setFlagsFromString('--max-inlined-bytecode-size=100')
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200')

const [role, argument, ...preloaded] = process.argv.slice(2)

async function reap(): Promise<void> {
  const { ProcessTree } = await import('../runner/process-tree.ts')
  await new ProcessTree(JSON.parse(argument)).kill()
}

async function batch(): Promise<void> {
  const { runBatch } = await import('../runner/slurm/batch.ts')
  const { runToolOrTeam } = await import('../cooperate/run.ts')
  await runBatch(argument, Number(process.env.SLURM_ARRAY_TASK_ID), runToolOrTeam)
}

if (role === 'reap') void reap()
else if (role === 'batch') void batch()
else serveJobs(JOBS, argument, preloaded)
