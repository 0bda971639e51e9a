import { totalmem } from 'node:os'
import type { Finding } from '../../program/verdict.ts'
import { bitsOf } from '../c-tasks/input.ts'
import type { CValidator } from '../c-tasks/translation.ts'
import { GAVE_UP, readOutput, SAFE, TIMED_OUT, VIOLATION, wholeSeconds } from '../patterns.ts'
import { noVerdict, type CInput, type CVerifier, type Output, type Scratch } from '../verifier.ts'

/** The rest is for the JVM itself and the native solvers. */
const HEAP_SHARE = 0.7

/** After any of these, BenchExec does not count a verdict either. */
const FAULT = /^Error: |Exception:|Exception in thread|java\.lang\.\w+Error|SIGSEGV|insufficient memory|bad_alloc/

function readCpachecker(output: Output): Finding {
  if (output.lines.some((line) => FAULT.test(line))) return noVerdict(output)
  return readOutput(output, [
    { line: /^Verification result: TRUE\b/, finding: SAFE },
    { line: /^Verification result: FALSE\b/, finding: VIOLATION },
    { line: /time limit .* has elapsed/, finding: TIMED_OUT },
    { line: /^Verification result: UNKNOWN\b/, finding: GAVE_UP },
  ])
}

const heapOf = ({ memoryMb = totalmem() / 2 ** 20 }: Scratch): string => `${Math.floor(memoryMb * HEAP_SHARE)}M`

/** Options have one dash, which is all that versions before 2.4 read, and which later ones still accept. */
function argumentsFor(job: Scratch, input: CInput): string[] {
  return [
    // Its launcher refuses `-benchmark` without a heap size.
    ...['-heap', heapOf(job)],
    ...['-benchmark', '-timelimit', `${wholeSeconds(job)}s`, '-spec', input.propertyFile, `-${bitsOf(input)}`],
    ...(/^\s*#\s*(?:include|define|if)/m.test(input.text) ? ['-preprocess'] : []),
    input.file,
  ]
}

function configured(executable: string, configuration: string): CVerifier {
  return async (job, input) => readCpachecker(await job.run(executable, [configuration, ...argumentsFor(job, input)]))
}

export const cpachecker = configured('cpachecker', '-default')
export const cpaSeq = configured('cpa-seq', '-svcomp21')

export const pesco: CVerifier = async (job, { propertyFile, dataModel, file }) => {
  // Its heap is 1,000 MB unless it is told.
  const args = [
    '--memory',
    heapOf(job),
    '--timelimit',
    String(wholeSeconds(job)),
    '--spec',
    propertyFile,
    '--data_model',
    dataModel,
    file,
  ]
  return readCpachecker(await job.run('pesco', args))
}

export function validatorIn(executable: string): CValidator {
  const file = 'witness.graphml'
  return {
    file,
    async confirms(job, input, seconds) {
      const args = ['-witnessValidation', '-witness', file, ...argumentsFor(job, input)]
      return readCpachecker(await job.run(executable, args, seconds)).kind === 'violation'
    },
  }
}
