import { InputError } from '../../diagnostics/diagnostic.ts'
import { encodeC } from '../../encode/c/encode.ts'
import { graphmlWitness } from '../../encode/c/witness/graphml.ts'
import { yamlWitness } from '../../encode/c/witness/yaml.ts'
import { witnessOf } from '../../program/trace-witness.ts'
import type { Witness } from '../../program/witness.ts'
import { prepareTask } from '../../properties/prepare.ts'
import type { CInput, CVerifier, Job, Verifier } from '../verifier.ts'
import { writeCInput } from './input.ts'

const WRITERS = { 'witness.graphml': graphmlWitness, 'witness.yml': yamlWitness }
const SHARE_FOR_VALIDATION = 0.5

export interface CValidator {
  /** Its ending is the format that the tool reads. */
  file: keyof typeof WRITERS
  /** Whether the tool reaches the error along the witness. */
  confirms(job: Job, input: CInput, seconds: number): Promise<boolean>
}

async function writeWitness(
  job: Job,
  input: CInput,
  encoding: ReturnType<typeof encodeC>,
  { file }: CValidator,
): Promise<Witness | undefined> {
  if (!job.witness) return undefined
  try {
    // The trace may name what the slice has dropped.
    const witness = witnessOf((await prepareTask(job.task)).program, job.witness)
    await job.write(file, WRITERS[file](job.query, witness, encoding, input.file))
    return witness
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** A witness that is not confirmed shows nothing about other runs, so the tool then verifies the whole program. */
export function onTranslation(verify: CVerifier, validator?: CValidator): Verifier {
  return async (job) => {
    const encoding = encodeC(job.query, job.settings)
    const program = { file: 'model.c', text: encoding.text, errorFunction: 'reach_error', dataModel: 'LP64' } as const
    const input = await writeCInput(job, program)
    const witness = validator && (await writeWitness(job, input, encoding, validator))
    if (witness && (await validator.confirms(job, input, job.secondsLeft() * SHARE_FOR_VALIDATION))) {
      return { kind: 'violation', method: 'witness validation', witness }
    }
    return verify(job, input)
  }
}
