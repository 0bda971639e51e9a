import { statSync } from 'node:fs'
import type { Command, OptionValues } from 'commander'
import { badInput } from '../../../diagnostics/diagnostic.ts'
import { FORMATS } from '../../../encode/formats.ts'
import { count } from '../../../io/text-table.ts'
import type { Cli } from '../cli.ts'
import { addTaskOptions, forceOption, settingsOf, taskArguments } from '../options.ts'

/** A folder of task files, with nothing that picks one property. */
async function isWholeSuite(files: string[], options: OptionValues): Promise<boolean> {
  const picks = ['top', 'property', 'properties', 'security', 'assume'].some((key) => options[key])
  if (picks || files.length > 1 || !statSync(files[0], { throwIfNoEntry: false })?.isDirectory()) return false
  return (await import('../../../suite/read-suite.ts')).listsTasks(files[0])
}

async function translateSuite(path: string, options: OptionValues, cli: Cli): Promise<void> {
  const { to: format, out, force, slice } = options
  if (out === undefined) throw badInput('API003', 'A suite gives many files', { help: 'Name a folder with --out.' })
  const result = await cli.call('program.translateSuite', {
    path,
    format,
    out,
    force,
    slice,
    settings: settingsOf(options),
  })
  const { models, unsupported, removed, table } = result
  const left = unsupported > 0 ? ` The format cannot express ${count(unsupported, 'task')}.` : ''
  const gone = removed > 0 ? ` Removed ${count(removed, 'model')} of an earlier export.` : ''
  cli.print(result, () => `Wrote ${count(models, 'model')} to ${out}.${left}${gone} Each task is listed in ${table}`)
}

export function define(command: Command, cli: Cli): void {
  addTaskOptions(command)
    .requiredOption('--to <format>', FORMATS.join(', '))
    .option(
      '--out <file>',
      'where to write it, with any companion files beside it (default: standard output); a folder for a suite',
    )
    .option('--slice', 'leave out what the property does not depend on, as for a run')
    .addOption(forceOption())
    .action(async (files: string[], options: OptionValues) => {
      if (await isWholeSuite(files, options)) return translateSuite(files[0], options, cli)
      const { to: format, out, force, slice } = options
      const args = { ...taskArguments(files, options), format, out, force, slice }
      const result = await cli.call('program.translate', args)
      cli.print(result, () => result.text?.trimEnd() ?? result.files.map((file) => `Wrote ${file}`).join('\n'))
      if (result.inverted) cli.note('note: a violation of this model means that the property holds, and the reverse')
      if (result.unprovable)
        cli.note(`warning: a proof of this model does not decide the property: ${result.unprovable}`)
    })
}
