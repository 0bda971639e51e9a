/** `harvest.json`: what a harvest was asked, and what it has so far. It is written with each top, so a harvest resumes. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { badInput } from '../diagnostics/diagnostic.ts'
import { dismissInput } from '../io/inputs.ts'
import { readTextFile } from '../io/read-file.ts'
import { checkShape } from '../io/shape.ts'
import { conclusive, features, settings } from '../program/schemas.ts'
import { HARVEST_KINDS, ORIGINS, type HarvestedTask } from './records.ts'

export const JOURNAL = 'harvest.json'

/** It becomes a part of a path, so it must be nothing more. */
const stem = z.string().regex(/^[\p{L}\p{N}_~-]+$/u)

const task = z.object({
  top: z.string(),
  name: stem,
  formula: z.string(),
  kind: z.enum(HARVEST_KINDS),
  origin: z.enum(ORIGINS),
  sentence: z.string(),
  position: z.object({ file: z.string(), line: z.int() }),
  mutant: stem.nullable(),
  guess: conclusive,
  expected: conclusive.nullable(),
  evidence: z.enum(['replayed', 'proved']).nullable(),
  shortfall: z.string().optional(),
  features: features.nullable(),
}) satisfies z.ZodType<HarvestedTask>

const span = z.object({ file: z.string(), line: z.int(), column: z.int(), endLine: z.int(), endColumn: z.int() })

const mutant = z.object({
  name: stem,
  operator: z.string(),
  edit: z.object({ span, replacement: z.string() }),
  settings,
})

const top = z.object({
  name: z.string(),
  stem,
  /** `lopsided` may have more, but only of kinds that have had their share. `spent` has no more. */
  status: z.enum(['new', 'begun', 'lopsided', 'spent']),
  remark: z.string().optional(),
  /** The least limit under which its undecided tasks were last tried. */
  timeoutSeconds: z.number().optional(),
  dropped: z.object({ vacuous: z.int(), duplicate: z.int(), constant: z.int() }),
  mutants: z.array(mutant),
  tasks: z.array(task),
})

const journal = z.object({
  format: z.literal(1),
  /** Of the sources, the top, the settings and the seed. */
  fingerprint: z.string(),
  project: z.string(),
  seed: z.int(),
  count: z.int().nullable(),
  provenance: z.string(),
  licence: z.string(),
  /** What the task files name, relative to the folder. */
  files: z.array(z.string()),
  isComplete: z.boolean(),
  /** The round that is under way: how many more tasks each top is still to be asked for. */
  plan: z.array(z.object({ top: z.string(), wanted: z.int().positive(), isAnyKind: z.boolean() })),
  tops: z.array(top),
})

export type Journal = z.output<typeof journal>
export type TopRecord = z.output<typeof top>
export type MutantRecord = z.output<typeof mutant>

export const tasksIn = ({ tops }: Journal): HarvestedTask[] => tops.flatMap(({ tasks }) => tasks)

export async function readJournal(folder: string): Promise<Journal | undefined> {
  const file = join(folder, JOURNAL)
  if (!existsSync(file)) return undefined
  const { text } = await readTextFile(file)
  dismissInput(file)
  const fault = (cause: string): Error =>
    badInput('HARV002', `This is not the record of a harvest: ${cause}`, {
      file,
      help: 'Choose another folder, or start afresh with --force.',
    })
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch {
    throw fault('it is no JSON')
  }
  return checkShape(journal, data, ({ sentence }) => fault(sentence))
}
