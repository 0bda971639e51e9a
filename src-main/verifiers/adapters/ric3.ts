import { encodeAiger, type AigerEncoding } from '../../encode/aiger.ts'
import type { Witness } from '../../program/witness.ts'
import { GAVE_UP, readOutput, SAFE, VIOLATION } from '../patterns.ts'
import type { Verifier } from '../verifier.ts'
import { withOneProperty } from './named-streams.ts'
import { solveUnrolled } from './unrolling.ts'

/** AIGER's witness: `b0`, the latches' initial values, a line of inputs for each frame, and a dot. */
function witnessIn(lines: string[], { inputCount, witnessOf }: AigerEncoding): Witness | undefined {
  const start = lines.indexOf('b0')
  const frames = lines.slice(start + 2, Math.max(0, lines.indexOf('.', start)))
  if (start < 0 || frames.length === 0 || frames.some(({ length }) => length !== inputCount)) return undefined
  return witnessOf(frames.map((frame) => [...frame].map((bit) => bit === '1')))
}

/** One thread of IC3, not the portfolio of 16. After release 1.5.2 the command line gained subcommands. */
export const ric3: Verifier = async (job) => {
  const help = await job.replaying(() => job.run('ric3', ['--help']))
  const hasCheck = help.lines.some((line) => /^\s+check\s/.test(line))
  const args = hasCheck ? ['check', '--cex', 'model.aig', 'ic3'] : ['-e', 'ic3', '--witness', 'model.aig']
  return solveUnrolled(job, async (circuit) => {
    const encoding = encodeAiger(withOneProperty(circuit), job.settings)
    await job.write('model.aig', encoding.bytes)
    const output = await job.run('ric3', args)
    const finding = readOutput(output, [
      { line: /^(?:RESULT: )?UNSAT$/, exit: [0, 20], finding: SAFE },
      { line: /^(?:RESULT: )?SAT$/, finding: VIOLATION },
      { line: /^(?:RESULT: )?UNKNOWN$/, finding: GAVE_UP },
    ])
    if (finding.kind !== 'violation' || output.truncated) return finding
    return { ...finding, witness: witnessIn(output.lines, encoding) }
  })
}
