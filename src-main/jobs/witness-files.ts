import { badInput, type SourceFile } from '../diagnostics/diagnostic.ts'
import { encodeC } from '../encode/c/encode.ts'
import { witnessOfClaims } from '../encode/c/witness/claims.ts'
import { graphmlClaims, graphmlWitness } from '../encode/c/witness/graphml.ts'
import { hashOfProgram } from '../encode/c/witness/visits.ts'
import { yamlClaims, yamlWitness } from '../encode/c/witness/yaml.ts'
import { translate } from '../encode/formats.ts'
import { replay } from '../program/replay.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { witnessOf } from '../program/trace-witness.ts'
import { prepareTask } from '../properties/prepare.ts'

const MODEL = 'model.c'
/** A witness need not tell of the cycles after its last free value. */
const MOST_UNTOLD_CYCLES = 100_000

/** An SV-COMP violation witness in both formats, with the C task that it is about. */
export async function witnessFiles({
  task,
  trace,
}: {
  task: Task
  trace: Trace
}): Promise<{ name: string; text: string }[]> {
  const query = await prepareTask(task)
  const { companions } = await translate(query, 'c', task.settings)
  const witness = witnessOf(query.program, trace)
  if (replay(query, witness, { trace: false }).end !== 'violation') {
    throw badInput('TOOL040', 'The simulator does not reproduce this trace, so it is no witness')
  }
  const encoding = encodeC(query, task.settings)
  return [
    { name: 'witness.graphml', text: graphmlWitness(query, witness, encoding, MODEL) },
    { name: 'witness.yml', text: yamlWitness(query, witness, encoding, MODEL) },
    { name: MODEL, text: encoding.text },
    ...companions(MODEL).map(({ name, content }) => ({ name, text: content })),
  ]
}

/** Runs a tool's witness about the task's C on the simulator. There is a trace only if that ends in a violation. */
export async function replayWitness({
  task,
  source,
}: {
  task: Task
  source: SourceFile
}): Promise<{ confirmed: boolean; cycles?: number; trace?: Trace }> {
  const { claims, hashes } = (source.text.trimStart().startsWith('<') ? graphmlClaims : yamlClaims)(source)
  const query = await prepareTask(task)
  // For what it refuses.
  await translate(query, 'c', task.settings)
  const encoding = encodeC(query, task.settings)
  const stated = hashes.filter((hash) => /^[\da-f]{64}$/i.test(hash)).map((hash) => hash.toLowerCase())
  if (stated.length > 0 && !stated.includes(hashOfProgram(encoding))) {
    const help = 'Give the files, property and settings from which "scanbench translate --to c" made it.'
    throw badInput('TOOL042', 'The witness is about another C program', { file: source.path, help })
  }
  const witness = witnessOfClaims(claims, encoding)
  witness.steps.push({ inputs: new Map(), repeat: MOST_UNTOLD_CYCLES })
  if (replay(query, witness, { trace: false }).end !== 'violation') return { confirmed: false }
  const { cycles, trace } = replay(query, witness)
  return { confirmed: true, cycles, trace }
}
