import type { Command, OptionValues } from 'commander'
import { count, indent } from '../../../io/text-table.ts'
import { inWords, valueText } from '../../../program/story.ts'
import type { Change, Comparison } from '../../../project/compare.ts'
import { nameOn, SIDES } from '../../../truth/equivalence/product.ts'
import { addAssumedOption, assumedText, paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import { addSettingOptions, collect, seconds, settingsOf } from '../options.ts'
import { traceText, withDurations } from '../trace-text.ts'

const EXIT_CODES = { equivalent: 0, different: 1, unknown: 3 }

const NAMES_SHOWN = 10

const some = (names: string[]): string =>
  names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '')

function changeText(
  { outputs, stops, cycles, isShortest, inputs, dependsOn, trace }: Change,
  { notations }: Comparison,
): string {
  const shown = outputs.slice(0, NAMES_SHOWN)
  const when = `in cycle ${cycles}${cycles === 1 ? '' : isShortest ? ', and in no shorter run' : ', and perhaps in a shorter run'}`
  const title = stops
    ? `A run-time error stops only the ${stops} version ${when}.`
    : `${some(outputs.map(({ name }) => name))} ${outputs.length > 1 ? 'differ' : 'differs'} ${when}.`
  const sided = Object.fromEntries(
    Object.entries(notations).flatMap(([name, each]) => SIDES.map((side) => [nameOn(side, name), each])),
  )
  const rows = [...inputs, ...shown.flatMap(({ name }) => SIDES.map((side) => nameOn(side, name)))].filter(
    (name) => name in trace[0],
  )
  const lines = [
    ...(shown.length === 1
      ? [`The old version gives ${valueText(shown[0].old)}, and the new ${valueText(shown[0].new)}.`]
      : []),
    ...(dependsOn.length > 0 ? [`This run needs the stand-in for ${inWords(dependsOn)}.`] : []),
    inputs.length > 0 ? 'Inputs that are not shown are FALSE or 0.' : 'All inputs are FALSE or 0.',
    traceText(withDurations(trace, { ...notations, ...sided }), rows),
  ]
  return `${title}\n${indent(lines.join('\n'))}`
}

function describe(comparison: Comparison): string[][] {
  const { top, status, differences, same, proviso, undecided, reason, added, removed, retyped } = comparison
  const outputs = (names: string[]): string => `${count(names.length, 'output')}: ${some(names)}`
  const line = (label: string, names: string[]): string[] => (names.length > 0 ? [`${label} ${outputs(names)}`] : [])
  const titles = {
    equivalent: 'gives the same outputs in both versions, in every cycle and for all inputs',
    different: 'gives other outputs in the new version',
    unknown: 'is not shown to be the same in both versions, nor to differ',
  }
  return [
    [`${status}: ${top} ${titles[status]}.`],
    ...differences.map((change) => [indent(changeText(change, comparison))]),
    [
      ...line(proviso ? 'The same with a proviso,' : 'Proved the same,', same),
      ...(proviso ? [`The proviso: ${proviso}`] : []),
      ...line('Not decided,', undecided),
      ...(reason ? [`The reason: ${reason}`] : []),
      ...line('Only in the new version,', added),
      ...line('Only in the old version,', removed),
      ...line('Of another type now,', retyped),
    ].map(indent),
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
