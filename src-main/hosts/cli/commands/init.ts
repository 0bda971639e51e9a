import type { Command, OptionValues } from 'commander'
import { count } from '../../../io/text-table.ts'
import { assumedLines } from '../../../program/assumed.ts'
import { PROJECT_FILE } from '../../../io/file-names.ts'
import { paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import { addProgramOptions, forceOption, programArguments } from '../options.ts'

export function define(command: Command, cli: Cli): void {
  addProgramOptions(command)
    .option('--out <file>', `the project file, or its folder (default: ${PROJECT_FILE})`)
    .addOption(forceOption())
    .action(async (files: string[], options: OptionValues) => {
      const result = await cli.call('project.init', {
        ...programArguments(files, options),
        out: options.out,
        force: options.force,
      })
      const { file, top, pous, otherTops, inputs, outputs, notes } = result
      cli.warn(notes)
      const others =
        otherTops.length > 0 ? ` The file names ${count(otherTops.length, 'other POU')} that could be a top.` : ''
      cli.print(result, () =>
        paragraphs(
          [
            `Found ${count(pous, 'POU')}. The top is ${top}, with ${count(inputs.length, 'input')} and ${count(outputs.length, 'output')}.${others}`,
            ...assumedLines(result),
          ],
          [
            `Wrote ${file}. Add your requirements to it, and run: scanbench check${file === PROJECT_FILE ? '' : ` ${file}`}`,
          ],
        ),
      )
    })
}
