/** Reads a program's files, has a worker simulate or translate it, and writes the result. It needs no workspace. */
import { basename, dirname } from 'node:path'
import { badInput } from '../diagnostics/diagnostic.ts'
import { inFolder, writeOutputs, type OutRequest } from '../io/outputs.ts'
import { readTextFile } from '../io/read-file.ts'
import { readTableFile } from '../io/table-file.ts'
import { isStream, writingTo } from '../io/write-file.ts'
import { readSources } from '../language/read-sources.ts'
import type { Limits, RunResult } from '../store/records.ts'
import { onlyTaskOf, type TaskFiles } from '../suite/read-tasks.ts'
import { findTool } from '../verifiers/catalogue.ts'
import type { JobContext } from './jobs.ts'
import { withReplacementsRead } from '../suite/replacements.ts'

type Simulated = ReturnType<JobContext['jobs']['simulate']>

export async function simulateFiles(
  {
    files,
    top,
    settings,
    inputs,
    cycles,
  }: Pick<TaskFiles, 'files' | 'top' | 'settings'> & { inputs?: string; cycles?: number },
  context: JobContext,
): Promise<Awaited<Simulated>> {
  if (inputs === undefined && cycles === undefined) {
    throw badInput('SIM003', 'Say what to simulate', { help: 'Give --inputs FILE.csv or --cycles N.' })
  }
  const sources = await readSources(files)
  const table = inputs === undefined ? undefined : await readTableFile(inputs)
  return context.jobs.simulate({ sources, top, settings: await withReplacementsRead(settings), table, cycles })
}

interface Translated extends Pick<Awaited<ReturnType<JobContext['jobs']['translate']>>, 'inverted' | 'unprovable'> {
  files: string[]
  text?: string
}

export async function translateFiles(
  { format, out, force, slice, ...args }: TaskFiles & OutRequest & { format: string; slice: boolean },
  context: JobContext,
): Promise<Translated> {
  const task = await onlyTaskOf('A model', args, context)
  const request = { task, format: format.toLowerCase(), slice, fileName: out && basename(out) }
  const { content, companions, inverted, unprovable } = await context.jobs.translate(request)
  if (out === undefined) {
    if (typeof content === 'string') return { files: [], text: content, inverted, unprovable }
    throw badInput('API003', `The format ${format} is binary`, { help: 'Name a file with --out.' })
  }
  // Nothing goes beside a device or a pipe.
  const beside = writingTo(out, () => isStream(out)) ? [] : inFolder(dirname(out), companions)
  const outputs = [{ path: out, content, consent: 'named' as const }, ...beside]
  return { files: writeOutputs(outputs, { command: 'translate', force }), inverted, unprovable }
}

export async function replayWitnessFile(
  args: TaskFiles & { witness: string },
  context: JobContext,
): ReturnType<JobContext['jobs']['replayWitness']> {
  const task = await onlyTaskOf('A witness', args, context)
  return context.jobs.replayWitness({ task, source: await readTextFile(args.witness) })
}

export async function writeWitnessFiles(
  args: TaskFiles & OutRequest & { tool: string; limits: Limits; out: string },
  context: JobContext,
): Promise<Pick<RunResult, 'verdict' | 'reason'> & { files: string[] }> {
  const tool = (await findTool(args.tool)).id
  const task = await onlyTaskOf('A witness', args, context)
  const { verdict, reason, trace } = await context.run({ task, tool, ...args.limits })
  const files = trace ? await context.jobs.witnessFiles({ task, trace }) : []
  const outputs = inFolder(args.out, files).map(({ path, text }) => ({ path, content: text }))
  return { verdict, reason, files: writeOutputs(outputs, { command: 'witness', force: args.force }) }
}
