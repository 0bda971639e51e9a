import type { Command, OptionValues } from 'commander'
import type { ResultOf } from '../../../api/table.ts'
import { formatSpan } from '../../../diagnostics/diagnostic.ts'
import { count, indent } from '../../../io/text-table.ts'
import { verdictRemark, dependsOnLines } from '../../../program/assumed.ts'
import type { Notations } from '../../../program/notations.ts'
import type { Verdict } from '../../../program/verdict.ts'
import { projectAmong } from '../../../project/find.ts'
import { addAssumedOption, assumedText, paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import { addLimitOptions, addTaskOptions, collectNames, limitsOf, taskArguments } from '../options.ts'
import { addProjectOptions, checkProject, hasProjectOptions } from '../project-check.ts'
import { storyLines } from '../story-text.ts'
import { changes, traceText, variablesOf, withDurations } from '../trace-text.ts'

type Result = ResultOf<'program.check'>['results'][number]

const ROWS_SHOWN = 25

export function exitCodeOf(verdicts: Verdict[]): number {
  if (verdicts.includes('false')) return 1
  return verdicts.every((verdict) => verdict === 'true') ? 0 : 3
}

/** Without a story, what the property names, outside writes and the inputs come first. Those that change, and the top's others, follow while there is room. */
function counterexample({ trace, story, property, freeVariables, cycles }: Result): string[] {
  if (story) return storyLines(story)
  if (!trace?.length) return []
  const words = new Set(property.toUpperCase().match(/[\p{L}\p{N}_.[\],]+/gu))
  const all = variablesOf(trace)
  const named = all.filter((name) => words.has(name.toUpperCase()))
  const isFree = (name: string): boolean => freeVariables.includes(name.replace(/(?<=[[,])-?\d+/g, '*'))
  const others = [
    ...trace.flatMap(({ $writes = [] }) => $writes.map(({ name }) => name)),
    ...all.filter(isFree),
    ...all.filter((name) => changes(trace, name)),
    ...all.filter((name) => !name.includes('.')),
  ]
  const chosen = new Set([...new Set([...named, ...others])].slice(0, Math.max(ROWS_SHOWN, named.length)))
  const shown = all.filter((name) => chosen.has(name))
  const rest = shown.length < all.length ? ` (--json has all ${all.length} variables)` : ''
  return [`Trace of ${count(cycles ?? trace.length, 'cycle')}${rest}:`, indent(traceText(trace, shown))]
}

function asShown(result: Result, notations?: Notations): Result {
  const { story, trace } = result
  return { ...result, dependsOn: (story ?? result).dependsOn, trace: trace && withDurations(trace, notations) }
}

function detailsOf(result: Result, showsLog: boolean): string[] {
  const { warnings, commands, log } = result
  return [
    ...warnings.map((warning) => `warning: ${warning}`),
    ...dependsOnLines(result),
    ...counterexample(result),
    ...(showsLog ? [...commands.map((command) => `$ ${command.join(' ')}`), log] : []),
  ]
}

function describe(result: Result, showsLog: boolean): string {
  const { name, property, span, eocForm, tool, verdict, seconds, method, bound, reason } = result
  const facts = [
    tool,
    method,
    bound === undefined ? '' : `up to cycle ${bound}`,
    verdictRemark(result),
    `${seconds.toFixed(2)} s`,
  ]
  const details = [
    ...(span ? [`at ${formatSpan(span)}`] : []),
    ...(showsLog && eocForm ? [`over statements: ${eocForm}`] : []),
    ...(reason ? [reason] : []),
    ...detailsOf(result, showsLog),
  ]
  const title = `${verdict}: ${name === property ? '' : `${name}: `}${property}  (${facts.filter(Boolean).join(', ')})`
  return [title, ...details.filter(Boolean).map(indent)].join('\n')
}

export function define(command: Command, cli: Cli): void {
  addProjectOptions(addAssumedOption(addLimitOptions(addTaskOptions(command, true))))
    .option('--tool <id>', 'a verifier, or all; may repeat (default: builtin)', collectNames)
    .option('--log', "also print each formula's EoC form, and each tool's commands and output")
    .addHelpText('after', '\nExit code: 0 all true, 1 some false, 2 bad input, 3 otherwise.')
    .action(async (files: string[], options: OptionValues) => {
      if (projectAmong(taskArguments(files, options)) !== undefined || hasProjectOptions(command)) {
        return checkProject(files, options, cli, (result, { tops }) =>
          detailsOf(asShown(result, tops.find(({ top }) => top === result.top)?.notations), options.log),
        )
      }
      const args = {
        ...taskArguments(files, options),
        tools: options.tool,
        limits: limitsOf(options),
        jobs: options.jobs,
      }
      const { results, notes, notations } = await cli.call('program.check', args)
      cli.warn(notes.filter(({ severity }) => severity === 'warning'))
      cli.print({ results, notes }, () => {
        const free = [...new Set(results.flatMap(({ model, freeVariables }) => (model ? [] : freeVariables)))]
        const inputs = free.length > 0 ? [`Free in every cycle: ${free.join(', ')}`] : []
        const verdicts = results.map((result) => describe(asShown(result, notations), options.log))
        return paragraphs(verdicts, [...assumedText(results, options), ...inputs])
      })
      process.exitCode = exitCodeOf(results.map(({ verdict }) => verdict))
    })
}
