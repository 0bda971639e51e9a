/** Puts a dossier's facts into the order in which a reviewer reads them. */
import { basename } from 'node:path'
import { count } from '../../io/text-table.ts'
import { inWords } from '../../program/story.ts'
import type { Matrix } from '../../project/project.ts'
import type { RequirementResult } from '../../project/report.ts'
import { assumptionBlocks, groupsOf } from './assumptions.ts'
import { code, facts, paragraph, type Block, type Cell, type Document, type Text } from './document.ts'
import type { Dossier } from './dossier.ts'
import { markText, requirementBlocks, shortEvidence } from './requirements.ts'
import { headlineOf, markOf } from './wording.ts'

const WORST_FIRST = ['violated', 'inconclusive', 'accepted', 'vacuous', 'passed']
/** What fits across a page. */
const MOST_EFFECTS = 6
const MOST_NAMED = 6

const chapter = (text: string, id: string, startsPage = false): Block => ({
  kind: 'heading',
  level: 2,
  text,
  id,
  startsPage,
})
const few = (names: string[]): string =>
  inWords(
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names,
  )

class Composer {
  private readonly results: RequirementResult[]
  private readonly byId: Map<string, RequirementResult>

  constructor(private readonly dossier: Dossier) {
    const rank = (result: RequirementResult): number => WORST_FIRST.indexOf(markOf(result).word)
    this.results = dossier.report.results.toSorted((a, b) => rank(a) - rank(b))
    this.byId = new Map(this.results.map((each) => [each.id, each]))
  }

  blocks(): Block[] {
    const { report, suspects } = this.dossier
    const groups = groupsOf(report.results)
    const sharedBy = (result: RequirementResult): string[] =>
      groups.find(({ results }) => results.includes(result))!.shared
    return [
      ...this.summary(),
      ...(report.matrices.length > 0
        ? [chapter('Cause and effect', 'matrices', true), ...report.matrices.flatMap((each) => this.matrix(each))]
        : []),
      chapter('Each requirement', 'requirements', true),
      ...this.results.flatMap((each) =>
        requirementBlocks(each, this.anchorOf(each), sharedBy(each), suspects.get(each.id)),
      ),
      chapter('What is assumed', 'assumed', true),
      paragraph(
        'Every result is about a model of the program and of its surroundings. This is all that the model takes for granted.',
      ),
      ...groups.flatMap((group) => assumptionBlocks(group, groups.length === 1)),
      ...this.outputs(),
      ...this.sources(),
      ...LEGEND,
    ]
  }

  private anchorOf(result: RequirementResult): string {
    return `requirement-${this.results.indexOf(result) + 1}`
  }

  /** Those that no requirement names which has passed and says something. */
  private unconstrained({ outputs }: Dossier['outputs'][number]): typeof outputs {
    return outputs.filter(({ by }) => !by.some((id) => markOf(this.byId.get(id)).word === 'passed'))
  }

  private cautions(): Text[] {
    const { isPartial, skipped, outputs } = this.dossier
    const all = <Item>(of: (result: RequirementResult) => Item[] | undefined): Item[] => [
      ...new Set(this.results.flatMap((each) => of(each) ?? [])),
    ]
    const loose = outputs.flatMap((each) => this.unconstrained(each))
    const total = outputs.flatMap((each) => each.outputs).length
    const line = (link: string, names: string[], text: (list: string) => string): Text[] =>
      names.length > 0 ? [{ text: text(few(names)), link }] : []
    const assumptions = all(({ assumptions }) => assumptions)
    return [
      ...(isPartial
        ? [{ text: "Only some of the project's requirements were checked.", tone: 'bad', isStrong: true } as const]
        : []),
      ...line(
        'requirements',
        all(({ id, evidence }) => (evidence === 'claimed' ? [id] : [])),
        (list) => `No second solver has re-checked ${list}.`,
      ),
      ...line(
        'requirements',
        all(({ id, warnings }) => (warnings.length > 0 ? [id] : [])),
        (list) => `There are warnings on ${list}.`,
      ),
      ...line(
        'assumed',
        assumptions,
        () => `The results rest on ${count(assumptions.length, 'assumption')} about the inputs.`,
      ),
      ...line(
        'assumed',
        all(({ model }) => model?.plant && [basename(model.plant.file)]),
        (list) => `The plant is taken to behave as in ${list}.`,
      ),
      ...line(
        'assumed',
        all(({ settings }) => settings.fixed),
        (list) => `Nothing outside is taken to write ${list}.`,
      ),
      ...line(
        'assumed',
        all(({ settings, top }) => (settings.environment === 'closed' ? [top ?? 'the program'] : [])),
        (list) => `Operators, other tasks and restarts are left out for ${list}.`,
      ),
      ...line(
        'assumed',
        all(({ settings }) => settings.replace?.flatMap(({ pou, text }) => (text === undefined ? [] : pou))),
        (list) => `Other code was checked in place of ${list}.`,
      ),
      ...line(
        'assumed',
        all(({ id, model }) => (model?.timed && model.cycleTime.origin === 'default' ? [id] : [])),
        (list) => `The files give no cycle time, and the default bears on ${list}.`,
      ),
      ...line(
        'assumed',
        all(({ model }) => model?.standIns),
        (list) => `Stand-ins take the place of ${list}.`,
      ),
      ...line(
        'outputs',
        loose.map(({ name }) => name),
        (list) => `No passed requirement constrains ${loose.length} of ${count(total, 'output')}: ${list}.`,
      ),
      ...line(
        'sources',
        skipped.map(({ file }) => basename(file)),
        (list) => `Not read: ${list}.`,
      ),
    ]
  }

  private summary(): Block[] {
    const { report, madeAt, version, fingerprint, files } = this.dossier
    const cautions = this.cautions()
    const rows = this.results.map((each): Cell[] => [
      { text: each.id === each.formula ? '' : each.id, link: this.anchorOf(each) },
      { text: each.sentence, link: each.id === each.formula ? this.anchorOf(each) : undefined },
      markText(each),
      shortEvidence(each),
    ])
    return [
      paragraph('Verification dossier', { tone: 'muted' }),
      { kind: 'heading', level: 1, text: report.name },
      ...(report.description ? [paragraph(report.description)] : []),
      { kind: 'banner', ...headlineOf(this.results) },
      facts([
        ['Checked', `${madeAt.toISOString().slice(0, 16).replace('T', ' ')} UTC, with ScanBench ${version}`],
        [
          'Program',
          `${few([...new Set(report.tops.flatMap(({ top }) => top ?? []))])}, from ${count(files.length, 'file')}`,
        ],
        ['Fingerprint', { ...code(fingerprint), link: 'sources' }],
        ['Before you sign', cautions],
      ]),
      { kind: 'signatures', labels: ['Reviewed by', 'Date', 'Signature'] },
      chapter('Summary', 'summary'),
      { kind: 'table', header: ['Id', 'Requirement', 'Result', 'Evidence'], rows, widths: [2.1, 5, 1.8, 1.9] },
    ]
  }

  private matrix({ file, sheet, causes, effects, cells }: Matrix): Block[] {
    const cellAt = (cause: number, effect: number): Cell => {
      const cell = cells.find((each) => each.cause === cause && each.effect === effect)
      const result = cell && this.byId.get(cell.id)
      const delay = cell && /\d\s*[a-z]/i.test(cell.mark) ? [{ text: cell.mark, tone: 'muted' } as const] : []
      return cell ? [{ ...markText(result), link: result && this.anchorOf(result) }, ...delay] : ''
    }
    const tables: Block[] = []
    for (let from = 0; from < effects.length; from += MOST_EFFECTS) {
      const shown = [...effects.keys()].slice(from, from + MOST_EFFECTS)
      tables.push({
        kind: 'table',
        header: ['Cause', ...shown.map((at) => effects[at].name)],
        rows: causes.map(({ name, condition }, cause) => [
          name === condition ? code(condition) : [{ text: name }, code(condition)],
          ...shown.map((effect) => cellAt(cause, effect)),
        ]),
        widths: [1.7, ...shown.map(() => 1)],
      })
    }
    return [{ kind: 'heading', level: 4, text: basename(file) + (sheet ? `, ${sheet}` : '') }, ...tables]
  }

  private outputs(): Block[] {
    const ofTop = (each: Dossier['outputs'][number]): Block[] => {
      const loose = this.unconstrained(each)
      const unnamed = loose.filter(({ by }) => by.length === 0)
      const named = each.outputs.filter(({ by }) => by.length > 0)
      const rows = named.map((output): Cell[] => [
        code(output.name),
        {
          text: output.by
            .map((id) => [id, markOf(this.byId.get(id)).word])
            .map(([id, word]) => (word === 'passed' ? id : `${id} (${word})`))
            .join(', '),
          tone: loose.includes(output) ? 'warning' : undefined,
        },
      ])
      return [
        { kind: 'heading', level: 3, text: each.top ?? 'The program' },
        paragraph(
          each.outputs.length === 0
            ? 'It declares no outputs, and writes no globals.'
            : unnamed.length > 0
              ? `No requirement names ${unnamed.length} of its ${count(each.outputs.length, 'output')}:`
              : 'Some requirement names each of its outputs.',
          { isStrong: unnamed.length > 0 },
        ),
        ...(unnamed.length > 0 ? [paragraph(unnamed.map(({ name }) => name).join(', '), { isCode: true })] : []),
        ...(rows.length > 0 ? [{ kind: 'table', header: ['Output', 'Named by'], rows, widths: [1, 2] } as Block] : []),
      ]
    }
    return [
      chapter('Outputs that no requirement constrains', 'outputs'),
      paragraph(
        'An output counts as constrained if a requirement that has passed names it. That need not say all that it should do. "reachable" and "no runtime errors" constrain none. The globals that the program writes count as outputs.',
      ),
      ...this.dossier.outputs.flatMap(ofTop),
    ]
  }

  private sources(): Block[] {
    const { files, skipped } = this.dossier
    return [
      chapter('Sources', 'sources'),
      paragraph(
        'Each file that was read, as it is on disk. The fingerprint is the SHA-256 of what sha256sum prints for them.',
      ),
      {
        kind: 'table',
        header: ['File', 'SHA-256'],
        rows: files.map(({ path, sha256 }) => [path, code(sha256)]),
        widths: [1, 1.75],
      },
      ...(skipped.length > 0
        ? [
            {
              kind: 'table',
              header: ['Not read', 'Why'],
              rows: skipped.map(({ file, reason }) => [file, reason]),
              widths: [1, 1.75],
            } as Block,
          ]
        : []),
    ]
  }
}

const LEGEND: Block[] = [
  chapter('How to read the results', 'legend'),
  facts([
    ['✓ passed', 'It holds in every run of the model, of any length. For "reachable", a run gets there.'],
    ['✗ violated', 'A run of the model breaks it. For "reachable", no run gets there.'],
    ['! accepted', 'It is violated, and the project file gives a reason to live with that.'],
    ['? inconclusive', 'It was neither proved nor refuted. It has not passed.'],
    ['○ vacuous', 'It holds only because its condition never occurs, so it says nothing.'],
    [
      'Evidence',
      'Each proof and each run was checked again for this dossier, unless it says otherwise. Both checks use the same model of the program, so neither covers the compiler, the hardware or the wiring.',
    ],
  ]),
]

export function composeDossier(dossier: Dossier): Document {
  const { report, fingerprint } = dossier
  return {
    title: `Verification dossier: ${report.name}`,
    footer: `${report.name} · fingerprint ${fingerprint.slice(0, 16)}`,
    blocks: new Composer(dossier).blocks(),
  }
}
