import type { Command, OptionValues } from 'commander'
import { assumedLines, assumedLists, type Assumed } from '../../program/assumed.ts'

export function addAssumedOption(command: Command): Command {
  return command.option('--show-model', 'list the free variables with their reasons, and the fixed ones')
}

/** Each list of lines that has any, with an empty line between. */
export function paragraphs(...lists: string[][]): string {
  return lists.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')
}

/** What all these results assume, each line once. */
export function assumedText(results: Assumed[], { showModel }: OptionValues): string[] {
  const lines = results.flatMap((result) => [...assumedLines(result), ...(showModel ? assumedLists(result) : [])])
  return [...new Set(lines)]
}

/** For results of many programs, which would have a line each: one line of totals, unless the lists are asked for. */
export function assumedByTasks(results: (Assumed & { name: string })[], options: OptionValues): string[] {
  const byName = new Map<string, Assumed[]>()
  for (const result of results) byName.set(result.name, [...(byName.get(result.name) ?? []), result])
  if (byName.size === 1) return assumedText(results, options)
  if (options.showModel) {
    return [...byName].flatMap(([name, own]) => assumedText(own, options).map((line) => `${name}: ${line}`))
  }
  const models = results.flatMap(({ model }) => model ?? [])
  const span = (numbers: number[]): string => {
    const [least, most] = [Math.min, Math.max].map((pick) => numbers.reduce((a, b) => pick(a, b)))
    return least === most ? `${least}` : `${least} to ${most}`
  }
  const having = (test: (result: Assumed) => unknown): number =>
    [...byName.values()].filter((own) => own.some(test)).length
  const facts = models.length > 0 && [
    `dialect ${[...new Set(models.map(({ dialect }) => dialect))].join(' or ')}`,
    `cycle time ${span(models.flatMap(({ cycleTime }) => [cycleTime.min, cycleTime.max]))} ms (the default in ${having(({ model }) => model?.cycleTime.origin === 'default')})`,
    `${span(models.map(({ free }) => free.length))} variables free and ${span(models.map(({ fixed }) => fixed.length))} fixed`,
    `warm restarts in ${having(({ model }) => model?.restarts)}`,
  ]
  const assuming = having(({ assumptions, model }) => assumptions?.length || model?.plant)
  if (!facts && assuming === 0) return []
  return [
    `Assumed for ${byName.size} programs: ${[...(facts || []), `assumptions in ${assuming}`].join(', ')}. --show-model lists each.`,
  ]
}
