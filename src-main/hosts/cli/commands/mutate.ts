import { Option, type Command, type OptionValues } from 'commander'
import type { ResultOf } from '../../../api/table.ts'
import { formatSpan } from '../../../diagnostics/diagnostic.ts'
import { count, indent, textTable } from '../../../io/text-table.ts'
import type { Difference } from '../../../truth/equivalence/equivalence.ts'
import { MUTATION_OPERATORS } from '../../../truth/mutation/edit.ts'
import type { Cli } from '../cli.ts'
import { forceOption, seedNumber, wholeNumber } from '../options.ts'
import { addStoredTaskOptions, storedTasks } from '../stored-tasks.ts'

type Result = ResultOf<'mutation.create'>

const STATUSES = ['caught', 'equivalent', 'missed', 'undecided']

function effectOf(difference: Difference | undefined): string {
  if (!difference) return 'It is not decided whether its outputs can differ.'
  const { cycles, outputs, stops } = difference
  const effect = stops
    ? `only ${stops === 'new' ? 'the mutant' : 'the program'} stops with a run-time error`
    : outputs.map((output) => `${output.name} is ${output.new} instead of ${output.old}`).join(', ')
  return `In cycle ${cycles} of some run, ${effect}.`
}

function summary({ mutants, tasks }: Result): string {
  const missed = mutants
    .filter(({ status }) => status === 'missed')
    .map(({ name, operator, span, diff, difference }) => {
      const changed = diff.split('\n').filter((line) => /^[+-](?![+-]{2} )/.test(line))
      return `No property catches ${name} (${operator}) at ${formatSpan(span)}\n${indent([...changed, effectOf(difference)].join('\n'))}`
    })
  const rows = MUTATION_OPERATORS.map((operator) => [
    operator,
    ...STATUSES.map((status) => mutants.filter((each) => each.operator === operator && each.status === status).length),
  ])
  const total = `${count(mutants.length, 'mutant')} with ${count(tasks.length, 'task')} are in the workspace.`
  return [...missed, textTable(['operator', ...STATUSES], rows), total].join('\n\n')
}

export function define(command: Command, cli: Cli): void {
  addStoredTaskOptions(command)
    .option('--count <number>', 'mutants of each program (default: 10)', wholeNumber)
    .option('--seed <number>', 'picks the mutants (default: 1)', seedNumber)
    .addOption(new Option('--operator <names...>', 'only these kinds of fault').choices(MUTATION_OPERATORS))
    .option('--out <folder>', 'also write the mutants as a suite, with diffs and evidence')
    .addOption(forceOption())
    .action(async (paths: string[], options: OptionValues) => {
      const { tasks } = await storedTasks(paths, options, cli)
      const { count: each, seed, operator: operators, timeout: timeoutSeconds, jobs, out, force } = options
      const result = await cli.call('mutation.create', {
        tasks,
        count: each,
        seed,
        operators,
        timeoutSeconds,
        jobs,
        out,
        force,
      })
      cli.print(result, () => summary(result))
    })
}
