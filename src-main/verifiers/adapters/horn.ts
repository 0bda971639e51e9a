// Solvers of Horn clauses. Their refutations hold states and no inputs, so these two give a verdict alone.
import type { Circuit } from '../../circuit/circuit.ts'
import { hasArrays, nodesOf } from '../../circuit/cone.ts'
import { unsupported } from '../../diagnostics/diagnostic.ts'
import type { Representation } from '../../encode/smt/printer.ts'
import { SmtSystem } from '../../encode/smt/scripts.ts'
import { refuseKinds, representationOf } from '../../encode/system.ts'
import type { Finding } from '../../program/verdict.ts'
import { GAVE_UP, readOutput, SAFE, VIOLATION } from '../patterns.ts'
import { noVerdict, type Job, type Verifier } from '../verifier.ts'
import { solveUnrolled } from './unrolling.ts'

/** Whether its machine integers can be written in linear arithmetic. */
export function isLinear(circuit: Circuit): boolean {
  return nodesOf(circuit).every((node) => {
    if (node.kind !== 'apply' || node.type.kind !== 'int') return true
    const [a, b] = node.operands.map(({ kind }) => kind === 'constant')
    if (node.operator === 'mul' || node.operator === 'and') return a || b
    return ['div', 'rem', 'shl', 'shr'].includes(node.operator) ? b : node.operator !== 'or' && node.operator !== 'xor'
  })
}

/** `sat` means safe. Golem goes on without a clause that it cannot read, so an answer after an error is void. */
async function solve(
  job: Job,
  circuit: Circuit,
  integers: Representation,
  [name, ...options]: string[],
): Promise<Finding> {
  await job.write('model.smt2', new SmtSystem(circuit, integers).horn())
  const output = await job.run(name, [...options, 'model.smt2'])
  if (output.lines.some((line) => line.startsWith('(error'))) return noVerdict(output)
  return readOutput(output, [
    { line: /^sat$/, finding: SAFE },
    { line: /^unsat$/, finding: VIOLATION },
    { line: /^unknown$/, finding: GAVE_UP },
  ])
}

/** It warns that arrays over bit-vectors "are not fully supported", and answers all the same. */
export const eldarica: Verifier = (job) =>
  solveUnrolled(job, (circuit) => {
    refuseKinds(circuit, 'Eldarica', ['float', 'rational'])
    const isOpen = !job.settings.integers && isLinear(circuit)
    const integers = isOpen ? 'modulo' : representationOf(circuit, job.settings)
    if (integers === 'bitvector' && hasArrays(circuit))
      throw unsupported('ENC002', 'Eldarica needs --arrays enumerated')
    return solve(job, circuit, integers, ['eld', '-hsmt'])
  })

export const golem: Verifier = (job) =>
  solveUnrolled(job, (circuit) => {
    refuseKinds(circuit, 'Golem', ['float', 'rational'])
    if (hasArrays(circuit)) throw unsupported('ENC002', 'Golem needs --arrays enumerated')
    if (job.settings.integers === 'bitvector' || !isLinear(circuit) || multipliesUnbounded(circuit)) {
      throw unsupported('ENC002', 'Golem has only linear arithmetic, and no bit-vectors')
    }
    return solve(job, circuit, 'modulo', ['golem', '--logic', 'QF_LIA', '--engine', 'spacer'])
  })

function multipliesUnbounded(circuit: Circuit): boolean {
  return nodesOf(circuit).some((node) => {
    if (node.kind !== 'apply' || node.type.kind !== 'integer') return false
    const [a, b] = node.operands.map(({ kind }) => kind === 'constant')
    return node.operator === 'mul' ? !a && !b : /div|rem|mod/i.test(node.operator) && !b
  })
}
