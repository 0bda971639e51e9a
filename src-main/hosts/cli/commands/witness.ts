import type { Command, OptionValues } from 'commander'
import { badInput } from '../../../diagnostics/diagnostic.ts'
import type { Cli } from '../cli.ts'
import { addLimitOptions, addTaskOptions, forceOption, limitsOf, taskArguments } from '../options.ts'
import { traceText, variablesOf } from '../trace-text.ts'

async function read(files: string[], options: OptionValues, cli: Cli): Promise<void> {
  const result = await cli.call('fleet.readWitness', { ...taskArguments(files, options), witness: options.read })
  const { trace, cycles } = result
  cli.print(result, () =>
    trace
      ? `The simulator confirms the witness, in cycle ${cycles}.\n\n${traceText(trace, variablesOf(trace))}`
      : 'The simulator does not confirm the witness. That shows nothing about the property.',
  )
  if (!trace) process.exitCode = 3
}

export function define(command: Command, cli: Cli): void {
  addLimitOptions(addTaskOptions(command))
    .option('--out <folder>', 'where to write the witness and the C task that it refers to')
    .option('--read <file>', "replay another tool's witness instead, in GraphML or YAML")
    .option('--tool <id>', 'the tool that looks for the counterexample (default: builtin)')
    .addOption(forceOption())
    .action(async (files: string[], options: OptionValues) => {
      const { tool, out, force } = options
      if ((out === undefined) === (options.read === undefined)) {
        throw badInput('TOOL043', 'Give either --out FOLDER or --read FILE')
      }
      if (out === undefined) return read(files, options, cli)
      const args = { ...taskArguments(files, options), tool, limits: limitsOf(options), out, force }
      const result = await cli.call('fleet.writeWitness', args)
      const { verdict, reason } = result
      const without = `No witness: the verdict is ${verdict}${reason ? ` (${reason})` : ''}, with no trace`
      cli.print(result, () => result.files.map((file) => `Wrote ${file}`).join('\n') || without)
      if (result.files.length === 0) process.exitCode = 3
    })
}
