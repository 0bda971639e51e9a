import type { Story } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import { asTestFormula } from '../../program/unit-test.ts'
import type { RunResult } from '../../store/records.ts'
import type { ExplainContext } from '../jobs.ts'

/** The two searches stop by themselves long before. This is for a single replay that takes very long. */
const LIMITS = { timeoutSeconds: 60 }

/** The story of a run's trace, if it has one. A verdict is worth more than its story, so a failure here costs only that. */
export async function storyFor(
  task: Task,
  { trace, spurious }: { trace?: RunResult['trace'] | null; spurious?: boolean },
  context: ExplainContext,
): Promise<Story | undefined> {
  if (!trace?.length || spurious !== false || asTestFormula(task.property)) return undefined
  const story = await context.jobs.story({ task, trace }, LIMITS).catch(() => context.signal.throwIfAborted())
  return story ?? undefined
}
