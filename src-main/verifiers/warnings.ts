import type { Finding } from '../program/verdict.ts'
import { sideQueries } from '../properties/side-queries.ts'
import type { Subject } from './objections.ts'
import { ask, type Means } from './prover.ts'

const SHARE_OF_LIMIT = 0.1
const MOST_SECONDS = 3

export interface Effort extends Pick<Means, 'secondsLeft' | 'memoryMb' | 'cores'> {
  timeoutSeconds: number
  /** Leaves out the question of stops, where the time for it would be charged to an external tool. */
  onlyVacuity?: boolean
}

/** What limits the worth of a proof. A question that is not settled in its time gives no warning. */
export async function warningsFor(
  { kind }: Pick<Finding, 'kind'>,
  { program, task }: Subject,
  { timeoutSeconds, memoryMb, secondsLeft, onlyVacuity }: Effort,
): Promise<string[]> {
  if (kind !== 'safe') return []
  const deadline = performance.now() + 1000 * Math.min(timeoutSeconds * SHARE_OF_LIMIT, MOST_SECONDS, secondsLeft() / 2)
  const questions = sideQueries(program, task).filter(({ warnsIf }) => !onlyVacuity || warnsIf === 'safe')
  const warnings: string[] = []
  for (const [index, question] of questions.entries()) {
    const share = (): number => (deadline - performance.now()) / 1000 / (questions.length - index)
    const answer = await ask(program, question, { secondsLeft: share, memoryMb })
    if (answer.kind === question.warnsIf) warnings.push(question.message)
  }
  return warnings
}
