import { z } from 'zod'
import type { Circuit } from '../../circuit/circuit.ts'
import { encodeLustre } from '../../encode/lustre.ts'
import type { Finding } from '../../program/verdict.ts'
import { TIMED_OUT, wholeSeconds } from '../patterns.ts'
import { noVerdict, type Output, type Verifier } from '../verifier.ts'
import { withOneProperty, witnessOfStates } from './named-streams.ts'
import { solveUnrolled } from './unrolling.ts'

// After schemas/kind2-output.json in Kind 2's source, with every number as a string.
const stream = z.object({ name: z.string(), instantValues: z.array(z.tuple([z.string(), z.unknown()])) })
const fraction = z.object({ num: z.string(), den: z.string() })
const result = z.object({
  objectType: z.literal('property'),
  name: z.literal('no_violation'),
  answer: z.object({ value: z.enum(['valid', 'falsifiable', 'unknown']), source: z.string().optional() }),
  runtime: z.object({ timeout: z.boolean() }).optional(),
  counterExample: z.array(z.object({ streams: z.array(stream).default([]) })).default([]),
})

/** `JSON.parse` would round the value of a 64-bit input. */
function objectsIn(lines: string[]): unknown[] {
  const text = lines
    .slice(
      Math.max(
        0,
        lines.findIndex((line) => /^\[\s*(?:\{.*)?$/.test(line)),
      ),
    )
    .join('\n')
  const quoted = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) => (token[0] === '"' ? token : `"${token}"`))
  try {
    return z.array(z.unknown()).parse(JSON.parse(quoted))
  } catch {
    return []
  }
}

function statesOf(streams: z.output<typeof stream>[]): Map<string, string>[] {
  const states: Map<string, string>[] = []
  for (const { name, instantValues } of streams) {
    instantValues.forEach(([, value], instant) => {
      const ratio = fraction.safeParse(value).data
      states[instant] ??= new Map()
      states[instant].set(name, ratio ? `${ratio.num}/${ratio.den}` : String(value))
    })
  }
  return states
}

/** The exit codes changed their meaning in version 1.9, so only the JSON is read. */
function readKind2(output: Output, circuit: Circuit): Finding {
  const results = objectsIn(output.lines).flatMap((object) => result.safeParse(object).data ?? [])
  const last = results.at(-1)
  // At its limit it may end with no word on the property.
  if (!last && output.lines.some((line) => line.includes('"Wallclock timeout."'))) return TIMED_OUT
  if (!last || output.timedOut || output.signal) return noVerdict(output)
  const { answer, runtime, counterExample } = last
  if (answer.value === 'valid') return { kind: 'safe', method: answer.source }
  if (answer.value === 'unknown') return runtime?.timeout ? TIMED_OUT : { kind: 'unknown', reason: 'Kind 2 gave up' }
  const witness = witnessOfStates(circuit, statesOf(counterExample.at(0)?.streams ?? []))
  return { kind: 'violation', method: answer.source, witness }
}

export const kind2: Verifier = (job) =>
  solveUnrolled(job, async (unrolled) => {
    const circuit = withOneProperty(unrolled)
    await job.write('model.lus', encodeLustre(circuit, job.settings))
    const args = ['-json', '--timeout', String(wholeSeconds(job)), '--smt_solver', 'Z3', '--z3_bin', job.pathOf('z3')]
    return readKind2(await job.run('kind2', [...args, 'model.lus']), circuit)
  })
