import type { Finding } from '../../program/verdict.ts'
import { bitsOf, requireAssertion } from '../c-tasks/input.ts'
import type { CValidator } from '../c-tasks/translation.ts'
import { BOUND_REACHED, GAVE_UP, readOutput, SAFE, TIMED_OUT, VIOLATION, type Rule } from '../patterns.ts'
import type { CInput, CVerifier, Scratch } from '../verifier.ts'

const UNWINDING = 20

/** They are no part of the property. `--no-standard-checks` says the same, but older versions lack it. */
export const NO_OWN_CHECKS = ['--no-bounds-check', '--no-pointer-check', '--no-div-by-zero-check', '--no-align-check']

export const INDUCTION = ['--k-induction', '--unlimited-k-steps']

// Exit codes can't decide: UNKNOWN shares 0 with success, and a timeout 1 with failure.
export const RULES: Rule[] = [
  { line: /\bTimed out$/, finding: TIMED_OUT },
  { line: /^VERIFICATION UNKNOWN$/, finding: GAVE_UP },
  { line: /^VERIFICATION SUCCESSFUL$/, finding: SAFE },
  { line: /^\s*(?:recursion unwinding assertion|unwinding assertion loop)/, finding: BOUND_REACHED },
  { line: /^VERIFICATION FAILED$/, finding: VIOLATION },
]

/** Its own flags for time and memory abort on Windows, so the limits are left to the runner. */
async function run(job: Scratch, input: CInput, strategy: string[], seconds?: number): Promise<Finding> {
  requireAssertion(input, 'ESBMC')
  const args = [input.file, `--${bitsOf(input)}`, ...NO_OWN_CHECKS, '--force-malloc-success', ...strategy]
  return readOutput(await job.run('esbmc', args, seconds), RULES)
}

/** ESBMC reports one failure, so an unwinding assertion could hide a violation. Those come in a second run. */
export const esbmc: CVerifier = async (job, input) => {
  const unwind = ['--unwind', String(UNWINDING + 1)]
  const bounded = await run(job, input, [...unwind, '--no-unwinding-assertions'])
  if (bounded.kind !== 'safe') return bounded
  const complete = await run(job, input, unwind)
  // The first run has ruled out any other failure.
  return complete.kind === 'violation' ? { ...BOUND_REACHED } : complete
}

export const esbmcIncremental: CVerifier = (job, input) => run(job, input, ['--incremental-bmc', '--unlimited-k-steps'])

export const esbmcInduction: CVerifier = (job, input) => run(job, input, INDUCTION)

export const validator: CValidator = {
  file: 'witness.yml',
  async confirms(job, input, seconds) {
    const args = [...INDUCTION, '--validate-violation-witness', '--witness', this.file]
    return (await run(job, input, args, seconds)).kind === 'violation'
  },
}
