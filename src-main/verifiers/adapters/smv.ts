import type { Circuit } from '../../circuit/circuit.ts'
import { hasArrays, nodesOf } from '../../circuit/cone.ts'
import { unsupported } from '../../diagnostics/diagnostic.ts'
import { encodeSmv } from '../../encode/smv.ts'
import { refuseUnbounded, representationOf } from '../../encode/system.ts'
import { isFinite } from '../../program/types.ts'
import type { Finding } from '../../program/verdict.ts'
import { BOUND_REACHED, GAVE_UP, readOutput, SAFE, VIOLATION } from '../patterns.ts'
import type { Job, Verifier } from '../verifier.ts'
import { withOneProperty, witnessOfStates } from './named-streams.ts'
import { solveUnrolled } from './unrolling.ts'

const BASES: Record<string, string> = { b: '0b', o: '0o', d: '', h: '0x' }

/** A word is written like `-0sd16_5`, and a rational like `f'1/3`. */
function plainValue(text: string): string {
  const [, sign, base, digits] = /^(-?)0[us]?([bodh])\d*_([\da-f]+)$/i.exec(text) ?? []
  return digits ? `${sign}${BigInt(BASES[base.toLowerCase()] + digits)}` : text.replace("f'", '')
}

/** Each state of a trace lists only the values that have changed. */
function statesIn(lines: string[]): Map<string, string>[] {
  const states: Map<string, string>[] = []
  for (const line of lines) {
    if (/^\s*-> State: \d+\.\d+ <-$/.test(line)) states.push(new Map(states.at(-1)))
    const [, name, value] = /^\s*((?:in|v)_\w*) = (.+)$/.exec(line) ?? []
    if (name) states.at(-1)?.set(name, plainValue(value))
  }
  return states
}

async function check(
  job: Job,
  circuit: Circuit,
  [executable, ...options]: string[],
  commands: string[],
): Promise<Finding> {
  await job.write('model.smv', encodeSmv(circuit, job.settings))
  // Without the first command, a fault would leave the tool at its prompt.
  await job.write('commands', ['set on_failure_script_quits', ...commands, 'quit', ''].join('\n'))
  const output = await job.run(executable, [...options, '-source', 'commands', 'model.smv'])
  const finding = readOutput(output, [
    { line: /^-- invariant .* is true$/, finding: SAFE },
    { line: /^-- invariant .* is false$/, finding: VIOLATION },
    { line: /^-- invariant .* is unknown$/, finding: GAVE_UP },
    { line: /^-- no (?:proof or )?counterexample found with bound/, exit: [0], finding: BOUND_REACHED },
  ])
  if (finding.kind !== 'violation' || output.truncated) return finding
  return { ...finding, witness: witnessOfStates(circuit, statesIn(output.lines)) }
}

export const nusmv: Verifier = (job) =>
  solveUnrolled(job, (circuit) => {
    refuseUnbounded(circuit, job.settings, 'NuSMV')
    if (hasArrays(circuit)) throw unsupported('ENC002', 'NuSMV needs --arrays enumerated')
    return check(job, withOneProperty(circuit), ['NuSMV', '-dynamic'], ['go', 'check_invar'])
  })

export const nuxmv: Verifier = (job) =>
  solveUnrolled(job, (circuit) => {
    const hasWords = representationOf(circuit, job.settings) === 'bitvector'
    const isBoolean = hasWords && !hasArrays(circuit) && nodesOf(circuit).every(({ type }) => isFinite(type))
    const commands = isBoolean
      ? ['read_model', 'flatten_hierarchy', 'encode_variables', 'build_boolean_model', 'check_invar_ic3']
      : ['go_msat', 'check_invar_ic3 -i']
    return check(job, withOneProperty(circuit), ['nuXmv'], commands)
  })
