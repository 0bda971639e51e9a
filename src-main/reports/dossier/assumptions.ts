/** The dossier's part on all that was assumed, freed, fixed and stood in for. */
import { basename } from 'node:path'
import { assumedLines } from '../../program/assumed.ts'
import { withoutFolders } from '../../program/story.ts'
import type { RequirementResult } from '../../project/report.ts'
import { code, facts, paragraph, type Block } from './document.ts'
import { assumptionTexts } from './requirements.ts'

/** Requirements with one top, one model and the same settings. */
export interface Group {
  results: RequirementResult[]
  /** The assumptions that they all have. */
  shared: string[]
}

export function groupsOf(results: RequirementResult[]): Group[] {
  const groups = new Map<string, RequirementResult[]>()
  for (const result of results) {
    const key = JSON.stringify([result.top, { ...result.model, timed: undefined }, result.settings])
    if (!groups.get(key)?.push(result)) groups.set(key, [result])
  }
  return [...groups.values()].map((own) => ({
    results: own,
    shared: (own[0].assumptions ?? []).filter((each) => own.every(({ assumptions }) => assumptions?.includes(each))),
  }))
}

function listed(title: string, meaning: string, names: string[]): Block[] {
  return [
    { kind: 'heading', level: 4, text: `${title} (${names.length})` },
    ...(names.length > 0
      ? [paragraph(meaning, { tone: 'muted' }), paragraph(names.join(', '), { isCode: true })]
      : [paragraph('None.')]),
  ]
}

function quoted(title: string, meaning: string, text = ''): Block[] {
  return [{ kind: 'heading', level: 4, text: title }, paragraph(meaning), { kind: 'listing', text: text.trimEnd() }]
}

export function assumptionBlocks({ results, shared }: Group, isOnly: boolean): Block[] {
  const [{ top = 'The program', model, settings, freeVariables }] = results
  const {
    plant,
    replace = [],
    free = [],
    fixed = [],
    environment,
    dialect: _dialect,
    cycleTime: _cycleTime,
    ...others
  } = settings
  const own = results.filter(({ assumptions = [] }) => assumptions.length > shared.length).map(({ id }) => id)
  const [surroundings] = assumedLines({ model })
  const reasons = [...new Set(model?.free.map((name) => model.reasons[name]))]
  return [
    { kind: 'heading', level: 3, text: top },
    facts([
      ['Applies to', !isOnly && results.map(({ id }) => id).join(', ')],
      ['Model', surroundings?.replace('Assumed: ', '')],
      ['Assumptions', shared.length > 0 ? shared.flatMap(assumptionTexts) : own.length === 0 && 'None.'],
      ['Own assumptions', own.length > 0 && `${own.join(', ')}: see each.`],
      [
        'Environment',
        environment === 'closed' && {
          text: 'Closed: operators, other tasks and restarts are left out.',
          tone: 'warning',
        },
      ],
      ['Freed by hand', free.length > 0 && code(free.join(', '))],
      [
        'Fixed by hand',
        fixed.length > 0 && [
          code(fixed.join(', ')),
          { text: 'Nothing outside is taken to write these, whatever the files allow.', tone: 'warning' },
        ],
      ],
      [
        'Other settings',
        Object.entries(others).flatMap(([key, value]) =>
          value === undefined ? [] : code(`${key}: ${[value].flat().join(', ')}`),
        ),
      ],
      ['Free', !model && code(freeVariables.join(', '))],
    ]),
    ...(model
      ? [
          { kind: 'heading', level: 4, text: `Free variables (${model.free.length})` } as const,
          paragraph(model.free.length > 0 ? 'Each may have any value at the start of every cycle.' : 'None.', {
            tone: 'muted',
          }),
          ...reasons.flatMap((reason) => [
            paragraph(`Each of these ${reason ?? 'is free'}:`),
            paragraph(model.free.filter((name) => model.reasons[name] === reason).join(', '), { isCode: true }),
          ]),
          ...listed(
            'Fixed variables',
            'The code reads these and nothing writes them, so each keeps its initial value. If it is changed on the PLC, the results may not hold.',
            model.fixed,
          ),
          ...listed(
            'Stand-ins',
            'This code is absent, or has no exact model. It may give any value to all that it can reach, so what has passed holds whatever it does.',
            model.standIns.map(withoutFolders),
          ),
        ]
      : []),
    ...(plant && model?.plant
      ? quoted(
          `Plant model: ${basename(plant.file)}`,
          `It drives ${model.plant.drives.join(', ')}. The results hold only as far as the real plant behaves like this.`,
          plant.text,
        )
      : []),
    ...replace.flatMap(({ pou, file = '', text }) =>
      text === undefined
        ? []
        : quoted(`In place of ${pou}: ${basename(file)}`, `This was checked, and the real ${pou} was not.`, text),
    ),
  ]
}
