/**
 * Work that is done off the host's thread: what workers can do, and the operations that string several such steps
 * together. A job is anything that parses or solves: a function of one argument, which may take a second,
 * `report(progress)`, and a `Stopwatch`. Its argument and result must survive structured cloning. `InputError` reaches the caller.
 */
import { EXPLAIN_JOBS } from '../explain/jobs.ts'
import { HARVEST_JOBS } from '../harvest/jobs.ts'
import { PROJECT_JOBS } from '../project/jobs.ts'
import type { ContextWith } from '../runner/context.ts'
import { SUITE_JOBS } from '../suite/jobs.ts'
import { TRUTH_JOBS } from '../truth/jobs.ts'
import type { RunRequest } from '../verifiers/run.ts'
import type { Stopwatch } from '../verifiers/stopwatch.ts'

/** Code that loads on first use would be charged to a worker's first run, so it is loaded beforehand. */
async function preloadTool(id: string): Promise<void> {
  const { findTool } = await import('../verifiers/catalogue.ts')
  // The run itself reports a tool that is not there.
  const tool = await findTool(id).catch(() => undefined)
  if (tool?.load) await Promise.all([import('../verifiers/external.ts'), tool.load()])
  // An external tool's verdict gets its warnings from the built-in engine.
  await Promise.all([import('../engine/portfolio/verify.ts'), import('../language/iec/front-end.ts')])
}

export const JOBS = {
  ...SUITE_JOBS,
  ...TRUTH_JOBS,
  ...HARVEST_JOBS,
  ...PROJECT_JOBS,
  ...EXPLAIN_JOBS,
  async run(tool?: string) {
    if (tool !== undefined) await preloadTool(tool)
    const { runTool } = await import('../verifiers/run-tool.ts')
    return (request: RunRequest, _report: unknown, stopwatch: Stopwatch) => runTool(request, stopwatch)
  },
  simulate: async () => (await import('./simulate.ts')).simulate,
  drawDiagrams: async () => (await import('./outline.ts')).drawDiagrams,
  listCode: async () => (await import('../language/iec/readers/listing.ts')).listingOf,
  followPower: async () => (await import('./outline.ts')).followPower,
  outlineProgram: async () => (await import('./outline.ts')).outlineProgram,
  witnessFiles: async () => (await import('./witness-files.ts')).witnessFiles,
  replayWitness: async () => (await import('./witness-files.ts')).replayWitness,
  translate: async () => (await import('./translate.ts')).translateTask,
  translateAll: async () => (await import('./translate.ts')).translateAll,
}

export type JobContext = ContextWith<typeof JOBS>
