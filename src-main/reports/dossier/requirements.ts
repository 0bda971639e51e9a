/** The dossier's part on each requirement. */
import { InputError } from '../../diagnostics/diagnostic.ts'
import { allDependsOnLines, verdictRemark } from '../../program/assumed.ts'
import { storyText, withoutFolders } from '../../program/story.ts'
import type { RequirementResult } from '../../project/report.ts'
import { assumptionInWords } from '../../properties/words.ts'
import { code, facts, paragraph, type Block, type Text } from './document.ts'
import type { Suspects } from './dossier.ts'
import { timingFigure } from './timing.ts'
import { evidenceText, markOf, placeText } from './wording.ts'

export function markText(result: RequirementResult | undefined): Text {
  const { sign, word, tone } = markOf(result)
  return { text: `${sign} ${word}`, tone, isStrong: true }
}

/** Whether its run needs a stand-in or an open point, and so may not be one of the real PLC. */
export const isConditional = (result: RequirementResult): boolean =>
  ((result.story ?? result).dependsOn ?? []).length > 0

export function shortEvidence(result: RequirementResult): Text {
  const { evidence, verdict } = result
  if (evidence === 'claimed') return { text: 'not re-checked', tone: 'warning' }
  if (evidence === 'replayed')
    return isConditional(result) ? { text: 'run replayed, with a proviso', tone: 'warning' } : { text: 'run replayed' }
  return { text: evidence === 'proved' ? 'proof re-checked' : `none (${verdict})` }
}

export function assumptionTexts(assumption: string): Text[] {
  try {
    return [{ text: assumptionInWords(assumption) }, code(assumption)]
  } catch (error) {
    if (error instanceof InputError) return [code(assumption)]
    throw error
  }
}

function storyBlocks({ story, status, trace, model }: RequirementResult): Block[] {
  if (!story)
    return trace
      ? [paragraph('Its run has no story. "scanbench check --json" gives the trace.', { tone: 'muted' })]
      : []
  const { parts, ending } = storyText(story)
  const isViolation = status !== 'passed'
  const hasGaps = story.moments.length < story.moments.at(-1)!.cycle
  const caption = [
    'Blue signals had to change.',
    `The shaded cycle is the one in which ${isViolation ? 'the requirement fails' : 'the state is reached'}.`,
    ...(hasGaps ? ['A grey band stands for cycles that are left out.'] : []),
    ...(story.signals.some(({ restless }) => restless.length > 0)
      ? ['A cross in it marks a signal that changes there.']
      : []),
  ].join(' ')
  return [
    ...parts.flatMap(({ title, lines }): Block[] => [
      { kind: 'heading', level: 4, text: title },
      facts(lines.map(({ when, what }) => [when, what])),
    ]),
    paragraph(ending, { isStrong: true }),
    ...allDependsOnLines({ model, dependsOn: story.dependsOn }).map((line) =>
      paragraph(withoutFolders(line), { tone: 'warning' }),
    ),
    ...(story.signals.length > 0
      ? [{ kind: 'figure', figure: timingFigure(story, isViolation), caption } as const]
      : []),
  ]
}

function suspectBlocks({ lines, figures, shortfall }: Suspects): Block[] {
  const heading: Block = { kind: 'heading', level: 4, text: 'Where to look, the likeliest first' }
  if (lines.length === 0) return [heading, paragraph(shortfall ?? 'No statement of the program is involved.')]
  const rows = lines.map(({ span, instance, text }) => [placeText(span) + (instance && `, in ${instance}`), code(text)])
  return [
    heading,
    { kind: 'table', rows, widths: [1, 2.3] },
    ...figures.map((figure): Block => ({
      kind: 'figure',
      figure,
      caption: `${figure.title}. The suspects are shaded.`,
    })),
  ]
}

/** `shared` are the assumptions that the dossier lists for all. */
export function requirementBlocks(
  result: RequirementResult,
  anchor: string,
  shared: string[],
  suspects?: Suspects,
): Block[] {
  const {
    id,
    sentence,
    reading,
    formula,
    top,
    each,
    span,
    accepted,
    warnings,
    assumptions = [],
    model,
    status,
    evidence,
  } = result
  const remark = verdictRemark({ model })
  return [
    {
      kind: 'heading',
      level: 3,
      text: id === sentence || id === formula ? sentence : `${id} · ${sentence}`,
      id: anchor,
    },
    facts([
      ['Result', [markText(result), ...(remark ? [{ text: `This is ${remark}.`, tone: 'warning' } as const] : [])]],
      ['Accepted because', accepted],
      ['Formula', code(formula)],
      ['It reads', reading !== sentence && reading],
      [
        'About',
        [top, each && `the instance ${each.instance} of ${each.block}`, span && `written in ${placeText(span)}`]
          .filter(Boolean)
          .join('; '),
      ],
      ['Also assumed', assumptions.filter((own) => !shared.includes(own)).flatMap(assumptionTexts)],
      ['Evidence', { text: evidenceText(result), tone: !evidence || evidence === 'claimed' ? 'warning' : undefined }],
      ['Reason', status !== 'inconclusive' && result.reason],
      ['Warnings', warnings.map((text) => ({ text, tone: 'warning' }))],
    ]),
    ...storyBlocks(result),
    ...(suspects ? suspectBlocks(suspects) : []),
  ]
}
