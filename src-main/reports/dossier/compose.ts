/** Puts a dossier's facts into the order in which a reviewer reads them. */
import { basename } from 'node:path'
import type { NamedOutput } from '../../explain/named-outputs.ts'
import { count } from '../../io/text-table.ts'
import type { Matrix } from '../../project/project.ts'
import type { RequirementResult } from '../../project/report.ts'
import { assumptionBlocks, groupsOf } from './assumptions.ts'
import { cautionsOf, few } from './cautions.ts'
import { code, facts, paragraph, type Block, type Cell, type Document } from './document.ts'
import type { Dossier } from './dossier.ts'
import { markText, requirementBlocks, shortEvidence } from './requirements.ts'
import { headlineOf, markOf } from './wording.ts'

const WORST_FIRST = ['violated', 'inconclusive', 'accepted', 'vacuous', 'passed']
/** What fits across a page. */
const MOST_EFFECTS = 6

const chapter = (text: string, id: string, startsPage = false): Block => ({
  kind: 'heading',
  level: 2,
  text,
  id,
  startsPage,
})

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
  private unconstrained(outputs: NamedOutput[]): NamedOutput[] {
    return outputs.filter(({ by }) => !by.some((id) => markOf(this.byId.get(id)).word === 'passed'))
  }

  private summary(): Block[] {
    const { report, madeAt, version, fingerprint, files } = this.dossier
    const cautions = cautionsOf(this.dossier, (outputs) => this.unconstrained(outputs))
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
      const loose = this.unconstrained(each.outputs)
      const unnamed = (noun: string, all: NamedOutput[]): Block[] => {
        const names = all.filter(({ by }) => by.length === 0).map(({ name }) => name)
        if (names.length === 0) return all.length > 0 ? [paragraph(`Some requirement names each ${noun}.`)] : []
        const title = `No requirement names ${names.length} of its ${count(all.length, noun)}:`
        return [paragraph(title, { isStrong: true }), paragraph(names.join(', '), { isCode: true })]
      }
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
        ...(each.outputs.length === 0 ? [paragraph('It declares no outputs, and writes no globals.')] : []),
        ...unnamed(
          'output',
          each.outputs.filter(({ isGlobal }) => !isGlobal),
        ),
        ...unnamed(
          'written global',
          each.outputs.filter(({ isGlobal }) => isGlobal),
        ),
        ...(rows.length > 0 ? [{ kind: 'table', header: ['Output', 'Named by'], rows, widths: [1, 2] } as Block] : []),
      ]
    }
    return [
      chapter('Outputs that no requirement constrains', 'outputs'),
      paragraph(
        'An output counts as constrained if a requirement that has passed names it. That need not say all that it should do. "reachable" and "no runtime errors" constrain none.',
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
