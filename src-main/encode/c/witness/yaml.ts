// Version 2 of the format: a sequence of waypoints in YAML.
import { randomUUID } from 'node:crypto'
import { stringify } from 'yaml'
import { z } from 'zod'
import manifest from '../../../../package.json' with { type: 'json' }
import type { SourceFile } from '../../../diagnostics/diagnostic.ts'
import { checkShape } from '../../../io/shape.ts'
import { readYaml } from '../../../io/yaml.ts'
import type { Query } from '../../../program/query.ts'
import type { Witness } from '../../../program/witness.ts'
import { PROPERTY_FILE } from '../../formats.ts'
import type { CEncoding } from '../encode.ts'
import { notAViolationWitness, type Claims } from './claims.ts'
import { creationTime, hashOfProgram, resultIs, visitsOf, type Visit } from './visits.ts'

const ERROR_CALL = 'reach_error();'

/** A segment for each cycle and each free value. `encoding` is that of `query`, saved as `fileName`. */
export function yamlWitness(query: Query, witness: Witness, encoding: CEncoding, fileName: string): string {
  const lines = encoding.text.split('\n')
  const segment = (type: string, line: number, offset: number, constraint?: object): string => {
    const location = { file_name: fileName, line, column: offset + 1 }
    // JSON is YAML too, and much quicker to write half a million times.
    return `    - segment:\n        - waypoint: ${JSON.stringify({ type, action: 'follow', constraint, location })}`
  }
  // A call is located by its closing parenthesis, and a statement by its first character.
  const segmentOf = ({ line, drawn }: Visit): string =>
    drawn
      ? segment('function_return', line, lines[line - 1].lastIndexOf(')'), {
          value: resultIs(drawn),
          format: 'acsl_expression',
        })
      : segment('assumption', line, lines[line - 1].search(/\S/), { value: '1', format: 'c_expression' })
  const target = lines.findIndex((line) => line.includes(ERROR_CALL))
  const metadata = {
    format_version: '2.0',
    uuid: randomUUID(),
    creation_time: creationTime(),
    producer: { name: 'ScanBench', version: manifest.version },
    task: {
      input_files: [fileName],
      input_file_hashes: { [fileName]: hashOfProgram(encoding) },
      specification: PROPERTY_FILE.content.trim(),
      data_model: 'LP64',
      language: 'C',
    },
  }
  // Quoted, or a reader of YAML 1.1 would take the time for a date.
  const style = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', lineWidth: 0 } as const
  return [
    `${stringify([{ entry_type: 'violation_sequence', metadata }], style)}  content:`,
    ...visitsOf(query, witness, encoding).map(segmentOf),
    segment('target', target + 1, lines[target].indexOf(ERROR_CALL)),
    '',
  ].join('\n')
}

const waypoint = z.object({
  type: z.string(),
  action: z.string(),
  constraint: z.object({ value: z.coerce.string() }).nullish(),
  location: z.object({ line: z.coerce.number() }),
})

const sequence = z.object({
  metadata: z.object({ task: z.object({ input_file_hashes: z.record(z.string(), z.coerce.string()) }) }).optional(),
  content: z.array(z.object({ segment: z.array(z.object({ waypoint })) })),
})

export function yamlClaims(source: SourceFile): Claims {
  const document = readYaml(source)
  const entries: ({ entry_type?: unknown } | null)[] = Array.isArray(document.value) ? document.value : []
  const index = entries.findIndex((entry) => entry?.entry_type === 'violation_sequence')
  if (index < 0) throw notAViolationWitness(source, 'it has no entry of the type violation_sequence')
  const { metadata, content } = checkShape(sequence, entries[index], ({ path, demand }) =>
    document.errorAt([index, ...path], 'TOOL041', `The witness's ${String(path.at(-1))} ${demand}`),
  )
  const claims = content
    .flatMap(({ segment }) => segment.map((each) => each.waypoint))
    .filter(({ type, action }) => action === 'follow' && (type === 'assumption' || type === 'function_return'))
    .map(({ type, location, constraint }) => ({
      line: location.line,
      condition: constraint?.value ?? '',
      isBefore: type === 'assumption',
    }))
  return { claims, hashes: Object.values(metadata?.task.input_file_hashes ?? {}) }
}
