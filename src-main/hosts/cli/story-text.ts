import { count, indent, textTable } from '../../io/text-table.ts'
import { durationText, storyText, valueText, type Story } from '../../program/story.ts'

/** A column for each moment, and `...` for the cycles between. */
function tableOf({ moments, signals }: Story): string {
  const line = (name: string, cell: (at: number) => string): string[] => [
    name,
    ...moments.flatMap(({ cycle }, at) => [...(at > 0 && moments[at - 1].cycle < cycle - 1 ? ['...'] : []), cell(at)]),
  ]
  const isTimed = moments.some(({ milliseconds }) => milliseconds)
  return textTable(
    line('cycle', (at) => String(moments[at].cycle)),
    [
      ...(isTimed ? [line('time', (at) => durationText(moments[at].milliseconds!))] : []),
      ...signals.map(({ name, values }) => line(name, (at) => valueText(values[at]))),
    ],
  )
}

export function storyLines(story: Story): string[] {
  const { parts, ending } = storyText(story)
  const width = Math.max(...parts.flatMap(({ lines }) => lines.map(({ when }) => when.length)))
  const table = [`Trace of ${count(story.moments.at(-1)!.cycle, 'cycle')}:`, indent(tableOf(story))]
  return [
    ...parts.flatMap(({ title, lines }) => [
      `${title}:`,
      ...lines.map(({ when, what }) => `  ${when.padEnd(width)}  ${what}`),
    ]),
    ending,
    ...(story.signals.length > 0 ? table : []),
  ]
}
