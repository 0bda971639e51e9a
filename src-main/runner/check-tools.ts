/** Runs each tool on a few tasks with known answers, to find a broken install. */
import { findTool, listTools } from '../verifiers/catalogue.ts'
import { discover } from '../verifiers/discover.ts'
import { fingerprintOf } from '../verifiers/fingerprint.ts'
import { diagnose, knownTasksFor, type Diagnosis, type KnownRun } from '../verifiers/install-check.ts'
import type { Tool } from '../verifiers/verifier.ts'
import { mapWithProgress, type Context } from './context.ts'

/** It holds while the tool has this fingerprint. */
type Checked = Diagnosis & { tool: string; version: string | null; fingerprint: string; runs: KnownRun[] }

async function checkTool(tool: Tool, timeoutSeconds: number, context: Context): Promise<Checked> {
  const { installed, version, advice } = await discover(tool)
  const { fingerprint } = await fingerprintOf(tool)
  if (!installed) return { tool: tool.id, version, fingerprint, status: 'missing', problem: advice, runs: [] }
  const runs: KnownRun[] = []
  for (const { task, expected } of knownTasksFor(tool)) {
    const { verdict, reason, spurious, seconds } = await context.run({ task, tool: tool.id, timeoutSeconds })
    runs.push({ property: task.property, expected, verdict, reason, spurious, seconds })
  }
  return { tool: tool.id, version, fingerprint, ...diagnose(tool, runs), runs }
}

/** The engine's single algorithms have no install of their own, and some would use up their time on a proof. */
const hasOwnInstall = ({ id, executables }: Tool): boolean => id === 'builtin' || executables.length > 0

/** Default: every tool that is installed. */
export async function checkTools(
  { tools: names, timeoutSeconds }: { tools: string[]; timeoutSeconds: number },
  context: Context,
): Promise<{ tools: Checked[] }> {
  const isAll = names.length === 0 || names.includes('all')
  const tools = isAll ? (await listTools()).filter(hasOwnInstall) : await Promise.all(names.map(findTool))
  const checked = await mapWithProgress(context, { label: 'Checking tools' }, tools, (tool) =>
    checkTool(tool, timeoutSeconds, context),
  )
  return { tools: checked.filter(({ status }) => !isAll || status !== 'missing') }
}
