import type { Circuit } from '../../circuit/circuit.ts'
import { nodesOf } from '../../circuit/cone.ts'
import type { Representation } from '../../encode/smt/printer.ts'
import { SmtSystem } from '../../encode/smt/scripts.ts'
import { refuseKinds, representationOf } from '../../encode/system.ts'
import type { Finding } from '../../program/verdict.ts'
import type { Witness } from '../../program/witness.ts'
import { noVerdict, type Job, type Output, type Verifier } from '../verifier.ts'
import { isLinear } from './horn.ts'
import { solveUnrolled } from './unrolling.ts'

const DEEPEST_TRACE = 4096

/** For Horn clauses `sat` means safe. Z3 goes on after a faulty command, so an answer after an error is void. */
export function readSpacer(output: Output): Finding {
  const { lines } = output
  if (lines.some((line) => line.startsWith('(error'))) return noVerdict(output)
  if (lines.includes('sat')) return { kind: 'safe', method: 'spacer' }
  if (lines.includes('unsat')) return { kind: 'violation', method: 'spacer' }
  if (lines.includes('unknown')) return { kind: 'unknown', reason: 'Spacer gave up' }
  return noVerdict({ ...output, timedOut: output.timedOut || lines.includes('timeout') })
}

/** Spacer's refutation holds states and no inputs, so a bounded query finds those. */
async function findWitness(job: Job, system: SmtSystem): Promise<Witness | undefined> {
  for (let cycles = 4; cycles <= DEEPEST_TRACE; cycles *= 2) {
    await job.write('trace.smt2', system.bounded(cycles, true))
    const { lines } = await job.run('z3', ['trace.smt2'])
    if (!lines.includes('unsat')) return system.witnessOf(lines.join('\n'))
  }
  return undefined
}

/** Where the arithmetic is linear, either form can be far the faster. Each gets a short turn and then a long one. */
function representationsFor(circuit: Circuit, job: Job): Representation[] {
  const usual = representationOf(circuit, job.settings)
  const isOpen =
    !job.settings.integers && usual === 'bitvector' && nodesOf(circuit).some(({ type }) => type.kind === 'int')
  return isOpen && isLinear(circuit) ? ['modulo', 'bitvector', 'modulo', 'bitvector'] : [usual]
}

async function solve(job: Job, circuit: Circuit, [integers, ...others]: Representation[]): Promise<Finding> {
  const system = new SmtSystem(circuit, integers)
  await job.write('model.smt2', system.horn())
  const seconds = job.secondsLeft() / 2 ** others.length
  const finding = readSpacer(await job.run('z3', ['fp.engine=spacer', 'model.smt2'], seconds))
  if (finding.kind === 'violation') return { ...finding, witness: await job.replaying(() => findWitness(job, system)) }
  return finding.kind === 'safe' || others.length === 0 ? finding : solve(job, circuit, others)
}

export const spacer: Verifier = (job) =>
  solveUnrolled(job, (circuit) => {
    refuseKinds(circuit, 'Spacer', ['float'])
    return solve(job, circuit, representationsFor(circuit, job))
  })
