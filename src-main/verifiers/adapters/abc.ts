import type { Circuit } from '../../circuit/circuit.ts'
import { encodeAiger, type AigerEncoding } from '../../encode/aiger.ts'
import type { Finding } from '../../program/verdict.ts'
import type { Witness } from '../../program/witness.ts'
import { noVerdict, type Job, type Output, type Verifier } from '../verifier.ts'
import { solveUnrolled } from './unrolling.ts'

const BMC_FRAMES = 1000

// -nc blocks counterexamples to generalisation, and -t abstracts from latches until they are needed.
export const PDR_SCRIPT = 'scorr; dc2; pdr -nct'
export const BDD_SCRIPT = 'orpos; scorr; reach -F 1000000 -B 10000000'

/** Frames count from 0, but `reach` calls the first one -1. */
const ASSERTED = /was asserted in frame (-?\d+)/
/** `bmc3` says the last after 2^n frames on n latches, which no shortest run exceeds. */
const PROVED =
  /^(Property proved|Networks are equivalent|UNSATISFIABLE|The miter is proved unreachable|Explored all reachable states after completing)/m

/** ABC exits with 0 whatever happened, even if it could not read the file. */
export function readAbc(output: Output): Finding {
  const text = output.lines.join('\n')
  if (ASSERTED.test(text)) return { kind: 'violation' }
  if (PROVED.test(text)) return { kind: 'safe' }
  const frames = /^(?:No output asserted|Verified only for states reachable) in (\d+) frames/m.exec(text)
  if (frames) return { kind: 'unknown', reason: `No violation in ${frames[1]} cycles`, bound: Number(frames[1]) }
  if (/^Property UNDECIDED|BDD nodes exceeded the limit/m.test(text) && !output.timedOut)
    return { kind: 'unknown', reason: 'ABC gave up' }
  return noVerdict(output)
}

/** `write_cex -a` writes the latches' initial values, and then a line of inputs for each frame. */
function witnessOf(
  cex: string | undefined,
  { inputCount, witnessOf }: AigerEncoding,
  output: Output,
): Witness | undefined {
  const frames = Math.max(1, Number(ASSERTED.exec(output.lines.join('\n'))![1]) + 1)
  const bits = cex?.replace(/#.*/g, '').replace(/[^01]/g, '')
  if (bits === undefined || bits.length < frames * inputCount) return undefined
  const values = [...bits.slice(bits.length - frames * inputCount)].map((bit) => bit === '1')
  return witnessOf(Array.from({ length: frames }, (_, at) => values.slice(at * inputCount, (at + 1) * inputCount)))
}

/** One call of ABC. A violation may also be a run that a loop's unrolling cuts off. */
export async function solveWithAbc(
  job: Job,
  circuit: Circuit,
  method: string,
  script: string,
  seconds?: number,
): Promise<Finding> {
  const encoding = encodeAiger(circuit, job.settings)
  await job.write('model.aig', encoding.bytes)
  await job.write('model.cex', '')
  const run = (commands: string): Promise<Output> =>
    job.run('berkeley-abc', ['-s', '-c', `read model.aig; ${commands}; write_cex -a model.cex`], seconds)
  let output = await run(script)
  // `reach` refuses a circuit that simplifies to one with no state, which is a single SAT query for `pdr`.
  if (output.lines.some((line) => line.includes('has no latches'))) output = await run('scorr; pdr')
  // In Yosys' build, `pdr` gives no verdict on an output that simplifying has made constant.
  if (
    output.lines.some((line) => line.startsWith('All outputs solved or timed out')) &&
    readAbc(output).kind === 'unknown'
  ) {
    output = await run('scorr; dc2; orpos; dprove')
  }
  const finding = readAbc(output)
  if (finding.kind === 'safe') return { ...finding, method }
  if (finding.kind !== 'violation') return finding
  return { ...finding, method, witness: witnessOf(await job.read('model.cex'), encoding, output) }
}

function abc(method: string, script: (job: Job) => string): Verifier {
  return (job) => solveUnrolled(job, (circuit) => solveWithAbc(job, circuit, method, script(job)))
}

export const abcPdr: Verifier = abc('pdr', () => PDR_SCRIPT)

export const abcBdd: Verifier = abc('bdd', () => BDD_SCRIPT)

export const abcBmc: Verifier = abc(
  'bmc',
  (job) => `bmc3 -F ${BMC_FRAMES} -T ${Math.max(1, Math.floor(job.secondsLeft() * 0.9))}`,
)
