import { InvalidArgumentError, type Command, type OptionValues } from 'commander'
import type { ResultOf } from '../../../api/table.ts'
import { formatSpan } from '../../../diagnostics/diagnostic.ts'
import { count, indent, textTable } from '../../../io/text-table.ts'
import { verdictRemark, dependsOnLines } from '../../../program/assumed.ts'
import type { Notations } from '../../../program/notations.ts'
import { addAssumedOption, assumedText, paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import { addLimitOptions, addTaskOptions, collect, collectNames, limitsOf, taskArguments } from '../options.ts'
import { traceText, withDurations } from '../trace-text.ts'
import { exitCodeOf } from './check.ts'

const SUSPECTS_SHOWN = 8

const CAUSES = {
  internal: 'The cause is internal: any inputs that take this path violate the property.',
  inputs: 'The cause is in the inputs: others could take the same path without harm.',
}

function weight(text: string, before: Record<string, number> = {}): Record<string, number> {
  const [, name, value] = /^(\w+)=(\d*\.?\d+)$/.exec(text) ?? []
  if (!name) throw new InvalidArgumentError('It must be like minimal=2.')
  return { ...before, [name]: Number(value) }
}

function describe(result: ResultOf<'explain.files'>['results'][number], notations?: Notations): string {
  const facts = [result.tool, verdictRemark(result)].filter(Boolean).join(', ')
  const remarks = [
    ...(result.reason && result.verdict !== 'true' ? [result.reason] : []),
    ...result.warnings.map((warning) => `warning: ${warning}`),
    ...dependsOnLines(result),
  ]
  const title = [`${result.verdict}: ${result.property}  (${facts})`, ...remarks.map(indent)].join('\n')
  if (!result.trace) return title
  const { cause, suspects, trace, cycles, inputs, repairs } = result
  const rows = suspects
    .slice(0, SUSPECTS_SHOWN)
    .map(({ score, span, instance, text }) => [
      Number(score.toFixed(1)),
      formatSpan(span) + (instance ? ` in ${instance}` : ''),
      text,
    ])
  const table =
    inputs.length > 0
      ? `:\n${indent(
          traceText(
            withDurations(trace, notations),
            inputs.map(({ name }) => name),
          ),
        )}`
      : '.'
  const parts = [
    CAUSES[cause],
    rows.length > 0 ? textTable(['score', 'suspect', ''], rows) : 'No statement of the program is involved.',
    `Shrunk to ${count(cycles, 'cycle')}, in which ${count(inputs.length, 'input matters', 'inputs matter')}${table}`,
    ...repairs.map(
      ({ diff }) => `With this edit the property verifies, and so do the others that held:\n${indent(diff.trimEnd())}`,
    ),
  ]
  return `${title}\n${indent(parts.join('\n\n'))}`
}

export function define(command: Command, cli: Cli): void {
  addAssumedOption(addLimitOptions(addTaskOptions(command, true)))
    .option('--only <id>', 'of a project file: only this requirement; may repeat', collect)
    .option('--tool <id>', 'whose counterexample to explain; may repeat (default: builtin)', collectNames)
    .option('--weight <name=value>', 'of the score: transforming, minimal, iteration or repair; may repeat', weight)
    .option('--no-repairs', 'do not look for edits that repair the program')
    .addHelpText('after', '\nExit code: 0 all true, 1 some false, 2 bad input, 3 otherwise.')
    .action(async (files: string[], options: OptionValues) => {
      const { tool: tools, weight: weights, repairs } = options
      const { notations, ...result } = await cli.call('explain.files', {
        ...taskArguments(files, options),
        only: options.only,
        tools,
        weights,
        repairs,
        limits: limitsOf(options),
      })
      cli.warn(result.notes.filter(({ severity }) => severity === 'warning'))
      cli.print(result, () =>
        paragraphs(...result.results.map((each) => [describe(each, notations)]), assumedText(result.results, options)),
      )
      process.exitCode = exitCodeOf(result.results.map(({ verdict }) => verdict))
    })
}
