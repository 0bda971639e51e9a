/** What a reviewer must know before signing, each in a line that leads to its chapter. */
import { basename } from 'node:path'
import type { NamedOutput } from '../../explain/named-outputs.ts'
import { groupBy } from '../../io/group.ts'
import { count } from '../../io/text-table.ts'
import { inWords, withoutFolders } from '../../program/story.ts'
import type { RequirementResult } from '../../project/report.ts'
import type { Text } from './document.ts'
import type { Dossier } from './dossier.ts'
import { isConditional } from './requirements.ts'

const MOST_NAMED = 6

export const few = (names: string[]): string =>
  inWords(
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names,
  )

type Named = (result: RequirementResult) => string | string[] | false | undefined

/** Each gives the names that a result adds to a sentence, which has `…` in their place. */
const ON_RESULTS: [link: string, sentence: string, named: Named][] = [
  ['requirements', 'No second solver has re-checked ….', ({ id, evidence }) => evidence === 'claimed' && id],
  [
    'requirements',
    'The run shown for … needs a stand-in or an open point, so the real PLC may not have it.',
    (each) => isConditional(each) && each.id,
  ],
  ['assumed', 'It is assumed in every cycle: ….', ({ assumptions }) => assumptions],
  ['assumed', 'The plant is taken to behave as in ….', ({ model }) => model?.plant && basename(model.plant.file)],
  ['assumed', 'Nothing outside is taken to write ….', ({ settings }) => settings.fixed],
  [
    'assumed',
    'Operators, other tasks and restarts are left out for ….',
    ({ settings, top }) => settings.environment === 'closed' && top,
  ],
  [
    'assumed',
    'Other code was checked in place of ….',
    ({ settings }) => settings.replace?.flatMap(({ pou, text }) => (text === undefined ? [] : pou)),
  ],
  [
    'assumed',
    'The files give no cycle time, and the default bears on ….',
    ({ id, model }) => model?.timed && model.cycleTime.origin === 'default' && id,
  ],
  ['assumed', 'Stand-ins take the place of ….', ({ model }) => model?.standIns.map(withoutFolders)],
]

const MOST_WARNINGS = 3

/** The commonest warnings are spelt out: that the PLC can stop, say, bears on the whole signature. */
function warningLines(results: RequirementResult[]): Text[] {
  const all = results.flatMap(({ id, warnings }) => warnings.map((warning) => ({ id, warning })))
  const groups = [...groupBy(all, ({ warning }) => warning).values()].sort((a, b) => b.length - a.length)
  const idsOf = (group: typeof all): string => few([...new Set(group.map(({ id }) => id))])
  const rest = groups.slice(MOST_WARNINGS).flat()
  return [
    ...groups.slice(0, MOST_WARNINGS).map((group) => `Warning on ${idsOf(group)}: ${group[0].warning}.`),
    ...(rest.length > 0 ? [`There are other warnings on ${idsOf(rest)}.`] : []),
  ].map((text) => ({ text: `• ${text}`, link: 'requirements' }))
}

export function cautionsOf(
  { report, isPartial, skipped, outputs }: Dossier,
  unconstrained: (outputs: NamedOutput[]) => NamedOutput[],
): Text[] {
  const line = (link: string, sentence: string, names: string[]): Text[] =>
    names.length > 0 ? [{ text: `• ${sentence.replace('…', () => few([...new Set(names)]))}`, link }] : []
  // The globals of a large program would drown its real outputs.
  const counted = outputs.flatMap((top) =>
    top.outputs.filter(({ isGlobal }) => !isGlobal || top.outputs.every((each) => each.isGlobal)),
  )
  const loose = unconstrained(counted).map(({ name }) => name)
  return [
    ...(isPartial
      ? [{ text: "• Only some of the project's requirements were checked.", tone: 'bad', isStrong: true } as const]
      : []),
    ...warningLines(report.results),
    ...ON_RESULTS.flatMap(([link, sentence, named]) =>
      line(
        link,
        sentence,
        report.results.flatMap((each) => named(each) || []),
      ),
    ),
    ...line(
      'outputs',
      `No passed requirement constrains ${loose.length} of ${count(counted.length, 'output')}: ….`,
      loose,
    ),
    ...line(
      'sources',
      'Not read: ….',
      skipped.map(({ file }) => basename(file)),
    ),
  ]
}
