/** Answers the side questions of a verdict, with the built-in engine, whichever tool gave the verdict. */
import { InputError } from '../diagnostics/diagnostic.ts'
import type { Budget } from '../engine/core/budget.ts'
import { builtinTools } from '../engine/portfolio/tools.ts'
import type { Program } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import type { Certificate, Finding } from '../program/verdict.ts'
import type { Question } from '../properties/side-queries.ts'

export interface Means {
  secondsLeft(): number
  memoryMb?: number
  cores?: number
  /** If present, a proof counts only once this has accepted its certificate. */
  accepts?(query: Query, certificate: Certificate): Promise<boolean>
}

/** The time runs from now. */
export function meansOf({ timeoutSeconds, memoryMb }: Budget): Means {
  const deadline = performance.now() + timeoutSeconds * 1000
  return { memoryMb, secondsLeft: () => (deadline - performance.now()) / 1000 }
}

/** By `Question.key`. A worker gets the same program again for each property. */
const settled = new WeakMap<Program, Map<string, Finding>>()

export async function solve(query: Query, { secondsLeft, memoryMb, cores, accepts }: Means): Promise<Finding> {
  const timeoutSeconds = secondsLeft()
  if (timeoutSeconds <= 0) return { kind: 'timeout', reason: 'no time was left' }
  const builtin = builtinTools.find(({ id }) => id === 'builtin')!
  const finding = await builtin.solve(query, {
    timeoutSeconds,
    memoryMb,
    cores,
    anyTrace: true,
    certify: accepts !== undefined,
  })
  if (finding.kind !== 'safe' || !accepts) return finding
  const isAccepted = finding.certificate && (await accepts(query, finding.certificate))
  return isAccepted ? finding : { kind: 'unknown', reason: 'its proof could not be checked' }
}

/** `shortcut` may settle it without the engine. */
export async function ask(
  program: Program,
  { query, key }: Question,
  means: Means,
  shortcut?: (query: Query) => Finding | undefined,
): Promise<Finding> {
  const known = settled.get(program) ?? new Map<string, Finding>()
  const earlier = key === undefined ? undefined : known.get(key)
  if (earlier && !(means.accepts && earlier.kind === 'safe' && !earlier.certificate)) return earlier
  try {
    const asked = query()
    const finding = shortcut?.(asked) ?? (await solve(asked, means))
    if (key !== undefined && (finding.kind === 'safe' || finding.kind === 'violation')) {
      settled.set(program, known.set(key, finding))
    }
    return finding
  } catch (error) {
    if (error instanceof InputError && error.isUnsupported) return { kind: 'unsupported', reason: error.message }
    throw error
  }
}
