// The checkers of BTOR2. They answer in the words of the hardware model checking competition.
import type { Circuit } from '../../circuit/circuit.ts'
import { hasArrays } from '../../circuit/cone.ts'
import { encodeBtor2 } from '../../encode/btor2.ts'
import type { Witness } from '../../program/witness.ts'
import { BOUND_REACHED, readOutput, SAFE, VIOLATION, type Rule } from '../patterns.ts'
import type { Verifier } from '../verifier.ts'
import { withOneProperty, witnessOfStates } from './named-streams.ts'
import { solveUnrolled } from './unrolling.ts'

/** Both stop at a small depth unless they are given one. */
const DEEPEST = '1000000'

/** A frame is `#0`, with the states that have no initial value, or `@k`, with the inputs. A line is `index bits name@k`. */
function witnessIn(lines: string[], circuit: Circuit): Witness | undefined {
  const free = [...circuit.inputs, ...circuit.latches.filter(({ initial }) => !initial)]
  if (!lines.includes('.') || free.some(({ node }) => node.length !== undefined)) return undefined
  const states = lines.filter((line) => /^@\d+$/.test(line)).map(() => new Map<string, string>())
  for (const line of lines) {
    const [, bits, name, frame] = /^\d+ ([01]+) (\w+)[@#](\d+)$/.exec(line) ?? []
    if (name) states[Number(frame)]?.set(name, String(BigInt(`0b${bits}`)))
  }
  return witnessOfStates(circuit, states)
}

function checker(executable: string, optionsFor: (circuit: Circuit) => string[], rules: Rule[]): Verifier {
  return (job) =>
    solveUnrolled(job, async (unrolled) => {
      const circuit = withOneProperty(unrolled)
      await job.write('model.btor2', encodeBtor2(circuit, job.settings))
      const output = await job.run(executable, [...optionsFor(circuit), 'model.btor2'])
      const finding = readOutput(output, rules)
      if (finding.kind !== 'violation' || output.truncated) return finding
      return { ...finding, witness: witnessIn(output.lines, circuit) }
    })
}

export const btormc = checker('btormc', () => ['--kind', '--simple-path', '-kmax', DEEPEST], [
  { line: /^unsat$/, finding: { kind: 'safe', method: 'k-induction' } },
  { line: /^sat$/, exit: [0], finding: VIOLATION },
])

/** Its IC3 takes no arrays. A proof exits with 1. */
export const pono = checker(
  'pono',
  (circuit) => ['-e', hasArrays(circuit) ? 'ind' : 'mbic3', '-k', DEEPEST, '--witness'],
  [
    { line: /^unsat$/, exit: [1], finding: SAFE },
    { line: /^sat$/, exit: [0], finding: VIOLATION },
    { line: /^unknown$/, finding: BOUND_REACHED },
  ],
)
