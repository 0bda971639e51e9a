/** Gives one requirement its verdict: from an earlier check if nothing that can affect it has changed, else from the tools. */
import { z } from 'zod'
import type { Memo } from '../io/memo.ts'
import { trace as traceShape } from '../program/schemas.ts'
import type { Trace } from '../program/trace.ts'
import { isConclusive } from '../program/verdict.ts'
import type { Limits, RunResult } from '../store/records.ts'
import { findTool } from '../verifiers/catalogue.ts'
import type { ProjectContext } from './jobs.ts'
import type { Planned } from './plan.ts'
import type { Evidence } from './report.ts'

export interface Effort {
  /** Tried in turn, until one decides. */
  tools: string[]
  limits: Limits
  /** Has Z3 re-check each proof. */
  certify: boolean
  memo?: Memo
  /** Without it the memo is only written. */
  reuse: boolean
}

export interface Decision extends RunResult {
  tool: string
  evidence?: Evidence
  reused: boolean
}

/** A proof is taken as it is. A trace is only a hint, which must replay on the program as it is now. */
const remembered = z.union([
  z.object({ trace: traceShape }),
  z.object({
    verdict: z.enum(['true', 'false']),
    evidence: z.enum(['proved', 'claimed']),
    method: z.string().optional(),
    warnings: z.array(z.string()),
    freeVariables: z.array(z.string()),
  }),
])

const withheld = (result: RunResult, reason: string): RunResult => ({
  ...result,
  verdict: 'unknown',
  reason,
  trace: undefined,
  cycles: undefined,
})

/** A benchmark scores what a tool says. A requirement gets only what is established. */
async function established(
  result: RunResult,
  { task }: Planned,
  tool: string,
  { certify, limits }: Effort,
  context: ProjectContext,
): Promise<RunResult & Pick<Decision, 'evidence'>> {
  const { verdict, spurious, trace, bound, certificate } = result
  if (!isConclusive(verdict)) return result
  if (spurious) return withheld(result, `the trace that ${tool} gave does not replay`)
  if (trace && spurious === false) return { ...result, evidence: 'replayed' }
  if (!(await findTool(tool)).sound)
    return withheld(
      result,
      bound === undefined ? `${tool} gives no proof` : `${tool} has looked at only ${bound} cycles`,
    )
  if (!certify || !certificate) return { ...result, evidence: 'claimed' }
  const request = { task, given: { certificate, tool }, tools: [], timeoutSeconds: limits.timeoutSeconds }
  const { truth, rejected, shortfall } = await context.jobs.certify(request)
  if (rejected) return withheld(result, `the proof of ${tool} fails its re-check: ${rejected}`)
  if (truth?.evidence === 'proved') return { ...result, evidence: 'proved' }
  return { ...result, evidence: 'claimed', warnings: [...result.warnings, `The proof is not re-checked: ${shortfall}`] }
}

async function decideAnew(
  requirement: Planned,
  effort: Effort,
  context: ProjectContext,
  witness?: Trace,
): Promise<Decision> {
  const { tools, limits, certify } = effort
  let decision!: Decision
  for (const tool of tools) {
    const result = await context.run({ task: requirement.task, tool, ...limits, certify, witness, learns: true })
    const { certificate: _certificate, ...rest } = await established(result, requirement, tool, effort, context)
    const seconds = (decision?.seconds ?? 0) + result.seconds
    decision = { ...rest, tool, seconds, reused: witness !== undefined && result.method === 'witness replay' }
    if (decision.evidence) break
  }
  return decision
}

export async function decide(requirement: Planned, effort: Effort, context: ProjectContext): Promise<Decision> {
  const { memo, reuse, certify, tools } = effort
  const { reuseKey, model, assumptions } = requirement
  // Another tool may have been changed since, with nothing to show for it.
  const key = tools[0] === 'builtin' ? reuseKey : undefined
  const earlier = key && reuse ? remembered.safeParse(memo?.get(key)).data : undefined
  if (earlier && 'verdict' in earlier && (!certify || earlier.evidence === 'proved'))
    return {
      ...earlier,
      tool: 'builtin',
      model,
      assumptions,
      dependsOn: [],
      seconds: 0,
      commands: [],
      log: '',
      reused: true,
    }

  const decision = await decideAnew(
    requirement,
    effort,
    context,
    earlier && 'trace' in earlier ? earlier.trace : undefined,
  )
  const { verdict, evidence, method, warnings, freeVariables, trace, tool, reused } = decision
  if (key && evidence && tool === 'builtin' && !reused)
    memo?.set(key, trace ? { trace } : { verdict, evidence, method, warnings, freeVariables })
  return decision
}
