import { STORY_SECONDS, type Story } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import { asTestFormula } from '../../program/unit-test.ts'
import type { Limits, RunResult } from '../../store/records.ts'
import type { ExplainContext } from '../jobs.ts'

/** The two searches stop by themselves long before. This is for a single replay that takes very long. */
const LIMITS = { timeoutSeconds: 60 }
/** For each search, of the run's own limit: who gives a check little time wants no long wait for its story. */
const SHARE_OF_LIMIT = 0.1
const LEAST_SECONDS = 1

/** The story of a run's trace, if it has one. A verdict is worth more than its story, so a failure here costs only that. */
export async function storyFor(
  task: Task,
  { trace, spurious }: { trace?: RunResult['trace'] | null; spurious?: boolean },
  context: ExplainContext,
  { timeoutSeconds = Infinity }: Partial<Limits> = {},
): Promise<Story | undefined> {
  if (!trace?.length || spurious !== false || asTestFormula(task.property)) return undefined
  const seconds = Math.min(STORY_SECONDS, Math.max(LEAST_SECONDS, timeoutSeconds * SHARE_OF_LIMIT))
  const story = await context.jobs.story({ task, trace, seconds }, LIMITS).catch(() => context.signal.throwIfAborted())
  return story ?? undefined
}
