/** The files of a harvested suite, apart from its sources and evidence. */
import { createPatch } from 'diff'
import { stringify } from 'yaml'
import type { SourceFile } from '../diagnostics/diagnostic.ts'
import { groupBy } from '../io/group.ts'
import type { Settings } from '../program/task.ts'
import { settingsAsWritten } from '../suite/setting-texts.ts'
import { applyEdit } from '../truth/mutation/edit.ts'
import { JOURNAL, tasksIn, type Journal, type MutantRecord, type TopRecord } from './journal.ts'
import { CAVEAT, tallyOf, type HarvestedTask } from './records.ts'
import { SOURCES } from './source.ts'

export interface Text {
  name: string
  content: string
}

const stemOf = ({ stem }: TopRecord, mutant: string | null): string => (mutant ? `${stem}~${mutant}` : stem)

const taskFileOf = (top: TopRecord, mutant: string | null): string => `${stemOf(top, mutant)}.task.yml`

export const evidenceFileOf = (top: TopRecord, { name, mutant }: HarvestedTask): string =>
  `evidence/${stemOf(top, mutant)}/${name}.json`

const patchFileOf = (top: TopRecord, { name }: MutantRecord): string => `mutants/${stemOf(top, name)}.diff`

/** The task files, patches and evidence of all its tasks. */
export function filesOfTasks({ tops }: Journal): string[] {
  const files = tops.flatMap((top) => [
    ...top.tasks.map(({ mutant }) => taskFileOf(top, mutant)),
    ...top.mutants.map((mutant) => patchFileOf(top, mutant)),
    ...top.tasks.filter(({ expected }) => expected).map((task) => evidenceFileOf(top, task)),
  ])
  return [...new Set(files)]
}

function patchText(sources: SourceFile[], { edit }: MutantRecord): string {
  const [before, after] = [sources, applyEdit(sources, edit)].map(
    (files) => files.find(({ path }) => path === edit.span.file)!.text,
  )
  const diff = createPatch(`${SOURCES}/${edit.span.file}`, before, after, undefined, undefined, { context: 2 })
  return diff.slice(diff.indexOf('\n--- ') + 1)
}

function entryOf(top: TopRecord, task: HarvestedTask): Record<string, unknown> {
  const { name, formula, kind, sentence, position, expected, features } = task
  return {
    name,
    formula,
    kind,
    description: sentence,
    position: `${SOURCES}/${position.file}:${position.line}`,
    expected: expected ? expected === 'true' : 'unknown',
    evidence: expected ? evidenceFileOf(top, task) : undefined,
    features: features ?? undefined,
  }
}

/** A task file for the top and one for each of its mutants, with its patch. */
export function textsOfTop(journal: Journal, top: TopRecord, sources: SourceFile[], settings: Settings): Text[] {
  const { project, provenance, licence, files } = journal
  return [...groupBy(top.tasks, (task) => task.mutant)].flatMap(([name, tasks]) => {
    const mutant = top.mutants.find((each) => each.name === name)
    const document = {
      name: `${project}/${top.name}${mutant ? `~${mutant.name}` : ''}`,
      description: mutant ? `A mutant (${mutant.operator}), asked what held before the change.` : CAVEAT,
      project,
      program: top.name,
      provenance,
      licence,
      files,
      patch: mutant && patchFileOf(top, mutant),
      top: top.name,
      ...settingsAsWritten(mutant?.settings ?? settings),
      properties: tasks.map((task) => entryOf(top, task)),
    }
    return [
      { name: taskFileOf(top, name), content: stringify(document, { lineWidth: 0, aliasDuplicateObjects: false }) },
      ...(mutant ? [{ name: patchFileOf(top, mutant), content: patchText(sources, mutant) }] : []),
    ]
  })
}

function readme(journal: Journal): string {
  const { tasks, truths, kinds } = tallyOf(tasksIn(journal))
  const lines = [
    '# A harvested suite',
    '',
    `${CAVEAT} A \`false\` is no fault of the program: many properties are near misses, or are about a mutant.`,
    'Tasks were chosen by simulation, before any verifier saw them. Those that none decided are here too, with no truth.',
    '',
    `- Provenance: ${journal.provenance}`,
    `- Licence of \`${SOURCES}/\`, and so of the tasks: ${journal.licence}`,
    `- Tasks: ${tasks}, of which ${truths.true} are true, ${truths.false} false and ${truths.undecided} undecided`,
    `- Kinds: ${Object.entries(kinds)
      .map(([kind, number]) => `${number} ${kind}`)
      .join(', ')}`,
    ...(journal.isComplete ? [] : ['- The harvest was interrupted. The same command goes on with it.']),
    '',
    '```sh',
    'scanbench certify . --recheck                 # checks all the evidence again',
    'scanbench bench . --tool all',
    'scanbench translate . --to c --out ../sv-comp # or aiger, or btor2',
    '```',
  ]
  return `${lines.join('\n')}\n`
}

export function textsOfJournal(journal: Journal): Text[] {
  return [
    { name: 'README.md', content: readme(journal) },
    { name: JOURNAL, content: `${JSON.stringify(journal)}\n` },
  ]
}
