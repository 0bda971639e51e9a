// cvc5 solves no Horn clauses, so it is the solver of a k-induction.
import { SmtSystem } from '../../encode/smt/scripts.ts'
import { representationOf } from '../../encode/system.ts'
import type { Finding } from '../../program/verdict.ts'
import { noVerdict, type Job, type Output, type Verifier } from '../verifier.ts'
import { solveUnrolled } from './unrolling.ts'

const DEEPEST = 4096
/** The step keeps its states distinct, pair by pair, which soon costs more than it finds. */
const DEEPEST_STEP = 32

async function ask(job: Job, script: string): Promise<Output> {
  await job.write('model.smt2', script)
  // Without the option it refuses to store into an array of constants.
  return job.run('cvc5', ['--arrays-exp', 'model.smt2'])
}

/** Only the first line counts: after `unsat`, asking for values is an error. */
const answerOf = ({ lines, timedOut, signal }: Output): string | undefined =>
  timedOut || signal ? undefined : lines[0]

async function solve(job: Job, system: SmtSystem): Promise<Finding> {
  for (let cycles = 1; cycles <= DEEPEST; cycles *= 2) {
    const base = await ask(job, system.bounded(cycles, true))
    const answer = answerOf(base)
    if (answer === 'sat') return { kind: 'violation', method: 'bmc', witness: system.witnessOf(base.lines.join('\n')) }
    if (answer === 'unknown') return { kind: 'unknown', reason: 'cvc5 gave up' }
    if (answer !== 'unsat') return noVerdict(base)
    for (const direction of cycles <= DEEPEST_STEP ? (['backward', 'forward'] as const) : []) {
      const step = await ask(job, system.inductionStep(cycles, direction))
      if (answerOf(step) === 'unsat') return { kind: 'safe', method: 'k-induction' }
    }
  }
  return { kind: 'unknown', reason: `No violation in ${DEEPEST} cycles`, bound: DEEPEST }
}

export const cvc5: Verifier = (job) =>
  solveUnrolled(job, (circuit) => solve(job, new SmtSystem(circuit, representationOf(circuit, job.settings))))
