import type { Command, OptionValues } from 'commander'
import { indent } from '../../../io/text-table.ts'
import { inWords, valueText } from '../../../program/story.ts'
import type { Change, Comparison } from '../../../project/compare.ts'
import {
  changeRows,
  changeTitle,
  comparisonLists,
  comparisonTitle,
  forBothSides,
} from '../../../reports/project/comparison.ts'
import { addAssumedOption, assumedText, paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import { addSettingOptions, collect, seconds, settingsOf } from '../options.ts'
import { traceText, withDurations } from '../trace-text.ts'

const EXIT_CODES = { equivalent: 0, different: 1, unknown: 3 }

function changeText(change: Change, { notations }: Comparison): string {
  const { outputs, inputs, dependsOn, trace } = change
  const lines = [
    ...(outputs.length === 1
      ? [`The old version gives ${valueText(outputs[0].old)}, and the new ${valueText(outputs[0].new)}.`]
      : []),
    ...(dependsOn.length > 0 ? [`This run needs the stand-in for ${inWords(dependsOn)}.`] : []),
    inputs.length > 0 ? 'Inputs that are not shown are FALSE or 0.' : 'All inputs are FALSE or 0.',
    traceText(withDurations(trace, forBothSides(notations)), changeRows(change)),
  ]
  return `${changeTitle(change)}\n${indent(lines.join('\n'))}`
}

function describe(comparison: Comparison): string[][] {
  return [
    [`${comparison.status}: ${comparisonTitle(comparison)}`],
    ...comparison.differences.map((change) => [indent(changeText(change, comparison))]),
    comparisonLists(comparison).map((list) => indent(list.join(': '))),
  ]
}

export function define(command: Command, cli: Cli): void {
  command
    .argument('<old>', 'the earlier version: a file, a folder, a zip or a project file')
    .argument('<new>', 'the later version')
    .option('--top <name>', "the POU to run (default: the project file's, or the one that nothing calls)")
    .option('--project <file>', 'a project file whose tops, settings and assumptions hold for both')
    .option('--output <name>', 'compare only this variable, with * for any text; may repeat', collect)
    .option('--assume <expression>', 'compare only the runs on which it holds; may repeat', collect)
    .option('--timeout <seconds>', 'for each top (default: 60)', seconds)
  addAssumedOption(addSettingOptions(command))
    .addHelpText('after', '\nExit code: 0 the same outputs, 1 other outputs, 2 bad input, 3 not decided.')
    .action(async (before: string, after: string, options: OptionValues) => {
      const { top, project, output: outputs, assume: assumptions, timeout: timeoutSeconds } = options
      const versions = { old: { files: [before] }, new: { files: [after] } }
      const diff = await cli.call('project.diff', {
        ...versions,
        top,
        project,
        outputs,
        assumptions,
        timeoutSeconds,
        settings: settingsOf(options),
      })
      cli.print(diff, () =>
        paragraphs(...diff.tops.flatMap((each) => [...describe(each), assumedText([each], options)])),
      )
      process.exitCode = EXIT_CODES[diff.status]
    })
}
