import type { Command, OptionValues } from 'commander'
import type { ResultOf } from '../../../api/table.ts'
import { indent, textTable } from '../../../io/text-table.ts'
import type { Cli } from '../cli.ts'
import { seedNumber, wholeNumber } from '../options.ts'

type Ranking = ResultOf<'ranking.rank'>
type Ranked = Ranking['tools'][number]

const percent = (rate: number | null): string => (rate === null ? '-' : `${(rate * 100).toFixed(1)}%`)

function measuredText({ tool, measured }: Ranked): string {
  const texts = measured.map((each) => {
    return `${each.tool === tool ? '' : `${each.tool} `}${percent(each.fpr)} / ${percent(each.fnr)}${each.imported ? ' (imported)' : ''}`
  })
  return texts.join('; ')
}

function standings({ tools, criteria, notes }: Ranking): string {
  const isMeasured = tools.some(({ measured }) => measured.length > 0)
  const header = ['rank', 'tool', 'score', 'range', 'same', ...criteria.map((_, index) => String(index + 1))]
  const rows = tools.map((ranked) => {
    const { best, worst, same } = ranked.stability
    const points = criteria.map(({ id }) => (ranked.facts[id].value === null ? '?' : ranked.criteria[id]))
    const stability = [best === worst ? String(best) : `${best}-${worst}`, `${Math.round(same * 100)}%`]
    return [ranked.rank, ranked.tool, ranked.score, ...stability, ...points, measuredText(ranked)]
  })
  const key = criteria.map(({ id, weight, description }, index) => [index + 1, id, weight, description])
  return [
    textTable([...header, isMeasured ? 'measured FPR / FNR' : ''], rows),
    textTable(['column', 'criterion', 'weight', 'meaning'], key),
    notes.join('\n'),
  ].join('\n\n')
}

function sources({ tools }: Ranking): string {
  const blocks = tools.map(({ name, facts }) => {
    const lines = Object.entries(facts).map(([id, { value, note, source }]) =>
      value === null ? `${id}: unknown` : `${id}: ${value ? 'yes' : 'no'}. ${note} (${source})`,
    )
    return `${name}\n${indent(lines.join('\n'))}`
  })
  return blocks.join('\n\n')
}

export function define(command: Command, cli: Cli): void {
  command
    .option('--weights <file>', 'YAML, JSON, CSV or XLSX; a criterion that it leaves out keeps its default weight')
    .option('--experiment <id>', "where the measured rates come from (default: each tool's latest)", wholeNumber)
    .option('--seed <number>', 'for the changes of the weights that test stability', seedNumber)
    .option('--sources', 'list every fact with its source')
    .action(async ({ weights, experiment, seed, ...options }: OptionValues) => {
      const ranking = await cli.call('ranking.rank', { weightsFile: weights, experiment, seed })
      cli.print(ranking, () => (options.sources ? sources(ranking) : standings(ranking)))
    })
}
