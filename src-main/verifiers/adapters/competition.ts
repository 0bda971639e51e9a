// Tools that are run through the scripts of their competition entries, as BenchExec's tool-info modules run them.
import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Finding } from '../../program/verdict.ts'
import { unsupported } from '../../diagnostics/diagnostic.ts'
import { bitsOf, requireAssertion } from '../c-tasks/input.ts'
import { BOUND_REACHED, GAVE_UP, readOutput, SAFE, TIMED_OUT, VIOLATION, wholeSeconds, type Rule } from '../patterns.ts'
import type { CVerifier } from '../verifier.ts'

export const symbiotic: CVerifier = async (job, input) => {
  const args = ['--sv-comp', `--prp=${input.propertyFile}`, `--${bitsOf(input)}`, `--timeout=${wholeSeconds(job)}`]
  return readOutput(await job.run('symbiotic', [...args, input.file]), [
    { line: /^RESULT: true$/, finding: SAFE },
    { line: /^RESULT: false(?:\(unreach-call\))?$/, finding: VIOLATION },
    { line: /^RESULT: timeout/, finding: TIMED_OUT },
    { line: /^RESULT: (?:unknown|done)\b/, finding: GAVE_UP },
  ])
}

/** It takes Test-Comp's coverage goals in place of a property. */
export const fusebmc: CVerifier = async (job, input) => {
  const goal = 'coverage-error-call.prp'
  await job.write(goal, `COVER( init(main()), FQL(COVER EDGES(@CALL(${input.errorFunction}))) )\n`)
  const args = ['-s', 'incr', '-p', join(job.folder, goal), '--arch', bitsOf(input), join(job.folder, input.file)]
  return readOutput(await job.run('fusebmc.py', args), [
    { line: /\bDONE\b/, finding: { kind: 'unknown', reason: 'FuSeBMC generates tests, and gives no verdict' } },
  ])
}

export const brick: CVerifier = async (job, input) => {
  requireAssertion(input, 'BRICK')
  return readOutput(await job.run('brick', [`--${bitsOf(input)}`, input.file]), [
    { line: /^VERIFICATION BOUNDED TRUE$/, finding: BOUND_REACHED },
    { line: /^VERIFICATION UNKNOWN$/, finding: GAVE_UP },
    { line: /^VERIFICATION SUCCESSFUL$/, finding: SAFE },
    { line: /^VERIFICATION FAILED$/, finding: VIOLATION },
  ])
}

export const divine: CVerifier = async (job, input) => {
  const output = await job.run('divine-svc', [
    job.pathOf('divine'),
    input.propertyFile,
    `--${bitsOf(input)}`,
    input.file,
  ])
  // The report above the last line may have a `result:` of its own.
  const results = output.lines.filter((line, index) => !line.includes('result:') || index === output.lines.length - 1)
  return readOutput({ ...output, lines: results }, [
    { line: /^result: true$/, finding: SAFE },
    { line: /^result: false$/, exit: [0], finding: VIOLATION },
    { line: /^result: /, exit: [0], finding: GAVE_UP },
  ])
}

export const theta: CVerifier = async (job, { file, propertyFile, dataModel }) => {
  const memory = job.memoryMb ? ['--memlimit', String(job.memoryMb * 2 ** 20)] : []
  const args = [file, '--property', propertyFile, '--architecture', dataModel, ...memory]
  return readOutput(await job.run('theta-start.sh', args), [
    { exit: [200], finding: { kind: 'out-of-memory', reason: 'Theta ran out of memory' } },
    { exit: [201], finding: TIMED_OUT },
    { exit: [209], finding: { kind: 'unsupported', reason: 'Theta does not support a part of the program' } },
    { line: /\bSafetyResult Unknown\b/, finding: GAVE_UP },
    { line: /\bSafetyResult Safe\b/, finding: SAFE },
    { line: /\bSafetyResult Unsafe\b/, finding: VIOLATION },
  ])
}

/** Its witness would go beside the script. */
export const automizer: CVerifier = async (job, input) => {
  const args = ['--spec', input.propertyFile, '--file', input.file, '--architecture', `${bitsOf(input)}bit`]
  return readOutput(await job.run('Ultimate.py', [...args, '--witness-dir', job.folder]), [
    { line: /^TRUE$/, finding: SAFE },
    { line: /^FALSE$/, finding: VIOLATION },
    { line: /^UNKNOWN\b/, finding: GAVE_UP },
  ])
}

/** The binary, with the options that its competition script gives it. That script runs only in its own folder. */
export const twoLs: CVerifier = async (job, input) => {
  requireAssertion(input, '2LS')
  const options = ['--heap', '--arrays', '--values-refine', '--k-induction', '--competition-mode']
  return readOutput(await job.run('2ls', [`--${bitsOf(input)}`, ...options, input.file]), [
    { line: /^VERIFICATION SUCCESSFUL$/, finding: SAFE },
    { line: /^VERIFICATION FAILED$/, exit: [10], finding: VIOLATION },
    { line: /^VERIFICATION INCONCLUSIVE$/, finding: GAVE_UP },
  ])
}

/** Both cut loops off without a word, so their success is no proof. `success` says what it is taken for. */
const boundedRules = (success: Finding): Rule[] => [
  { line: /\bFAILED\b/, finding: VIOLATION },
  { line: /\bSUCCESSFUL\b/, exit: [0], finding: success },
  { line: /\bUNKNOWN\b/, finding: GAVE_UP },
]

const BOUNDED_SUCCESS: Finding = { kind: 'safe', method: 'bmc without unwinding assertions' }

function yogarTaking(success: Finding): CVerifier {
  return async (job, input) => {
    requireAssertion(input, 'Yogar-CBMC')
    return readOutput(await job.run('yogar-cbmc', ['--no-unwinding-assertions', input.file]), boundedRules(success))
  }
}

function deagleTaking(success: Finding): CVerifier {
  return async (job, input) => {
    requireAssertion(input, 'Deagle')
    // The script drops the data model, and starts `./deagle_exe`.
    if (input.dataModel !== 'LP64') throw unsupported('TOOL031', `Deagle cannot be told of ${input.dataModel}`)
    const binary = join(dirname(realpathSync(job.pathOf('deagle'))), 'deagle_exe')
    if (existsSync(binary)) await job.copy(binary)
    const output = await job.run('deagle', [input.propertyFile, input.file, `--${bitsOf(input)}`])
    return readOutput(output, boundedRules(success))
  }
}

export const yogar = yogarTaking(BOUND_REACHED)
export const yogarBounded = yogarTaking(BOUNDED_SUCCESS)
export const deagle = deagleTaking(BOUND_REACHED)
export const deagleBounded = deagleTaking(BOUNDED_SUCCESS)
