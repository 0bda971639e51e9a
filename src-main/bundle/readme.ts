import manifestOfPackage from '../../package.json' with { type: 'json' }
import { count } from '../io/text-table.ts'
import { oneLine } from '../reports/charts/labels.ts'
import { limitsText, machineText } from '../reports/setup-text.ts'
import { escapeMarkdown } from '../reports/tables/text.ts'
import { definitionFile, type Manifest } from './format.ts'

const text = (given: string): string => escapeMarkdown(oneLine(given))
const commands = (...lines: string[]): string => ['```sh', ...lines, '```'].join('\n')

/** As a POSIX shell takes it. */
const quoted = (word: string): string =>
  /^[\w+:.-]+$/.test(word) ? word : `'${oneLine(word).replaceAll("'", `'\\''`)}'`

function benchOptions({ tools, limits, retryLimits, jobs }: Manifest): string {
  const { timeoutSeconds: timeout, cpuSeconds, memoryMb: memory, cores, repetitions: repeat } = retryLimits ?? limits
  const options = Object.entries({ timeout, 'cpu-time': cpuSeconds, memory, cores, repeat, jobs })
  return [
    ...tools.map(({ id }) => `--tool ${quoted(id)}`),
    ...options.flatMap(([name, value]) => (value ? [`--${name} ${value}`] : [])),
  ].join(' ')
}

function replicating(manifest: Manifest): string[] {
  const { definitions = [], limits, retryLimits, machine } = manifest
  const ownTools = [
    '## Tools that ScanBench does not ship',
    'A definition is a command that runs with your rights. ScanBench runs none of these until you have added it. Read each first, and install the program that it names.',
    commands(
      'unzip BUNDLE.zip -d bundle',
      ...definitions.flatMap((id) =>
        ['cat', 'scanbench tools add'].map((command) => `${command} bundle/${definitionFile(id)}`),
      ),
    ),
  ]
  return [
    `Limits of a run: ${limitsText(limits)}.${retryLimits ? ` Inconclusive runs were retried with ${limitsText(retryLimits)}.` : ''} Runs at a time: ${manifest.jobs}. Machine: ${text(machineText(machine))}.`,
    ...(definitions.length > 0 ? ownTools : []),
    '## Run it again',
    'The second command repeats every run and lists each difference. The third does so for 20 of the tasks.',
    commands('scanbench tools --advice', 'scanbench bench BUNDLE.zip', 'scanbench bench BUNDLE.zip --sample 20'),
    '## Use the tasks as a suite',
    '`certify --recheck` checks the evidence for each ground truth.',
    commands(
      'unzip -o BUNDLE.zip -d bundle',
      'scanbench certify bundle/tasks --recheck',
      `scanbench bench bundle/tasks ${benchOptions(manifest)}`,
    ),
  ]
}

export function readmeOf(manifest: Manifest): string {
  const { name, tasks, tools, createdAt, status, limits } = manifest
  const paragraphs = [
    `# ${text(name)}`,
    `A replication bundle of ScanBench ${manifestOfPackage.version}: ${count(tools.length, 'tool')} on ${count(tasks.length, 'task')}, begun on ${text(createdAt.slice(0, 10))}${status === 'finished' ? '' : ', and not finished'}. Write this zip's name for \`BUNDLE.zip\`.`,
    [
      '| tool | version |',
      '| --- | --- |',
      ...tools.map(({ id, version }) => `| ${text(id)} | ${text(version)} |`),
    ].join('\n'),
    ...(limits.timeoutSeconds > 0
      ? replicating(manifest)
      : ['These results were imported from a table. They have no programs, and cannot be run again.']),
    '## Read the results without running anything',
    commands(
      'scanbench bundle import BUNDLE.zip --workspace bundle.db',
      'scanbench report 1 --workspace bundle.db --out report',
    ),
    '## Contents',
    [
      '- `bundle.json`: the tasks, truths, tools, limits and machine',
      "- `runs/N.json`: the Nth tool's runs, with times, logs and command lines",
      '- `sources/`: the programs, which stay under their own licences',
      '- `tasks/`: the task files and their evidence; they may link `projects/` and `replacements/`',
      '- `tools/`: any definitions of tools',
    ].join('\n'),
  ]
  return `${paragraphs.join('\n\n')}\n`
}
