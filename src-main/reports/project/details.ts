/** The words of a requirement's result that the command line and the files for a pipeline have in common. */
import { formatSpan } from '../../diagnostics/diagnostic.ts'
import { assumedLines, dependsOnLines, verdictRemark } from '../../program/assumed.ts'
import { storyText } from '../../program/story.ts'
import { isVacuous, type RequirementResult } from '../../project/report.ts'

/** The status, with what qualifies it. */
export function statusText(result: RequirementResult): string {
  const { status, verdict, reason, accepted } = result
  const remark = verdictRemark({ model: result.model, dependsOn: (result.story ?? result).dependsOn })
  if (status === 'inconclusive') return `inconclusive (${verdict})${reason ? `: ${reason}` : ''}`
  const words = status === 'accepted' ? 'violated' : isVacuous(result) ? 'passed, but vacuous' : status
  return `${words}${remark ? `, ${remark}` : ''}${accepted ? `, and accepted: ${accepted}` : ''}`
}

export function placeLines({ formula, reading, sentence, span, position, status }: RequirementResult): string[] {
  return [
    `Formula: ${formula}`,
    ...(reading === sentence ? [] : [`In words: ${reading}`]),
    ...(span ? [`Required at ${formatSpan(span)}`] : []),
    ...(position
      ? [`${status === 'violated' || status === 'accepted' ? 'See' : 'In the code at'} ${formatSpan(position)}`]
      : []),
  ]
}

function storyLines({ story }: RequirementResult): string[] {
  if (!story) return []
  const { parts, ending } = storyText(story)
  return [
    ...parts.flatMap(({ title, lines }) => [`${title}:`, ...lines.map(({ when, what }) => `  ${when}: ${what}`)]),
    ending,
  ]
}

/** All that a reader needs who has nothing but this. */
export function detailLines(result: RequirementResult): string[] {
  return [
    ...placeLines(result),
    ...storyLines(result),
    ...dependsOnLines({ model: result.model, dependsOn: (result.story ?? result).dependsOn }),
    ...result.warnings.map((warning) => `Warning: ${warning}`),
    ...assumedLines(result),
  ]
}
