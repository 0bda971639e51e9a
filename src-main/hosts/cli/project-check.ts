/** `check` for a project, and for any program whose results go to a pipeline. */
import { resolve, sep } from 'node:path'
import { Option, type Command, type OptionValues } from 'commander'
import { InputError } from '../../diagnostics/diagnostic.ts'
import { groupBy } from '../../io/group.ts'
import { count, indent } from '../../io/text-table.ts'
import { nextChange, snapshotOf, type Snapshot } from '../../io/watch.ts'
import { verdictRemark } from '../../program/assumed.ts'
import { countsInWords, isVacuous, type ProjectReport, type RequirementResult } from '../../project/report.ts'
import { placeLines, statusText } from '../../reports/project/details.ts'
import { assumedText, paragraphs } from './assumed-text.ts'
import type { Cli } from './cli.ts'
import { collect, forceOption, limitsOf, taskArguments } from './options.ts'

/** The lines that follow a verdict, such as its trace. */
type Details = (result: RequirementResult, report: ProjectReport) => string[]

const OPTIONS = [
  new Option('--only <id>', 'check only this requirement; may repeat').argParser(collect),
  new Option('--junit <file>', 'also write the results as JUnit XML'),
  new Option('--sarif <file>', 'also write them as SARIF'),
  new Option('--marked-matrix <file>', 'also write the matrix with each cell marked, as .xlsx or .csv'),
  new Option('--dossier <file>', 'also write the report for a reviewer, as .html or .pdf'),
  new Option('--tcunit <folder>', 'also write each counterexample as a TcUnit test'),
  new Option('--certify', 'have Z3 re-check each proof'),
  new Option('--cache <folder>', 'where earlier verdicts are kept (default: in your data folder)'),
  new Option('--no-reuse', 'check everything, even what no change can affect'),
  new Option('--watch', 'check again whenever a file changes'),
]

export function addProjectOptions(command: Command): Command {
  for (const option of OPTIONS) command.addOption(option.helpGroup('Projects and pipelines:'))
  return command.addOption(forceOption())
}

export const hasProjectOptions = (command: Command): boolean =>
  OPTIONS.some((option) => command.getOptionValueSource(option.attributeName()) === 'cli')

function exitCodeOf({ counts }: ProjectReport): number {
  return counts.violated > 0 ? 1 : counts.inconclusive > 0 ? 3 : 0
}

const LABELS = { passed: 'passed', violated: 'VIOLATED', accepted: 'accepted', inconclusive: 'INCONCLUSIVE' }

const labelOf = (result: RequirementResult): string => (isVacuous(result) ? 'VACUOUS' : LABELS[result.status])

const WIDEST_ID = 28

function overview(results: RequirementResult[]): string[] {
  const widest = (texts: string[], most = Infinity): number =>
    texts.reduce((width, { length }) => (length <= most ? Math.max(width, length) : width), 0)
  const labelWidth = widest(results.map(labelOf))
  const idWidth = widest(
    results.flatMap(({ id, formula }) => (id === formula ? [] : id)),
    WIDEST_ID,
  )
  return results.flatMap((result) => {
    const { id, sentence, status, warnings } = result
    const remark = status === 'passed' && verdictRemark(result)
    const line = `${labelOf(result).padEnd(labelWidth)}  ${id.padEnd(idWidth)}  ${sentence.replace(/\s+/g, ' ')}${remark ? `  (${remark})` : ''}`
    return [
      line,
      ...(status === 'passed' ? warnings : []).map((warning) => `${' '.repeat(labelWidth)}  warning: ${warning}`),
    ]
  })
}

const IDS_SHOWN = 6

/** Each line once, with the requirements that it is about unless it is about all. */
function assumptionsOf(results: RequirementResult[], options: OptionValues): string[] {
  const lines = results.flatMap((result) => assumedText([result], options).map((line) => ({ line, id: result.id })))
  return [...groupBy(lines, ({ line }) => line)].map(([line, own]) => {
    const ids = own
      .slice(0, IDS_SHOWN)
      .map(({ id }) => id)
      .join(', ')
    return own.length === results.length
      ? line
      : `${line} (for ${ids}${own.length > IDS_SHOWN ? ` and ${own.length - IDS_SHOWN} more` : ''})`
  })
}

function reportText(report: ProjectReport & { written: string[] }, options: OptionValues, details: Details): string {
  const { results, counts, written } = report
  const tops = [...groupBy(results, ({ top }) => top)].flatMap(([top, own]) => {
    const told = own.filter(({ status }) => options.log || status === 'violated' || status === 'inconclusive')
    const accepted = own.filter(({ status }) => status === 'accepted')
    return [
      [`${report.name}${top ? `, top ${top}` : ''}`, ...overview(own).map(indent)],
      ...told.map((each) => [
        `${each.id} is ${statusText(each)}`,
        ...[...placeLines(each), ...details(each, report)].map(indent),
      ]),
      accepted.map((each) => `${each.id} is ${statusText(each)}`),
      assumptionsOf(own, options),
    ]
  })
  const [vacuous, reused] = [results.filter(isVacuous).length, results.filter((each) => each.reused).length]
  const summary = [
    `${count(results.length, 'requirement')}: ${countsInWords(counts)}.`,
    ...(vacuous > 0 ? [`Of those that passed, ${count(vacuous, 'is', 'are')} vacuous.`] : []),
    ...(reused > 0 ? [`No change could affect ${reused} of them.`] : []),
  ]
  return paragraphs(...tops, [summary.join(' '), ...written.map((file) => `Wrote ${file}`)])
}

const WARNINGS_SHOWN = 3

/** A large program has the same warnings at every check, which would bury the verdicts. */
function warn({ notes, sources }: ProjectReport, options: OptionValues, cli: Cli): void {
  const warnings = notes.filter(({ severity, code }) => severity === 'warning' || code === 'EXPL004')
  const files = new Set(sources)
  const held = options.log ? [] : warnings.filter(({ span }) => span && files.has(span.file)).slice(WARNINGS_SHOWN)
  cli.warn(warnings.filter((each) => !held.includes(each)))
  if (held.length > 0) cli.note(`The sources have ${count(held.length, 'more warning')}, which --log shows.`)
}

async function checkOnce(files: string[], options: OptionValues, cli: Cli, details: Details): Promise<ProjectReport> {
  const { only, tool: tools, jobs, certify, reuse, cache, junit, sarif, markedMatrix, dossier, tcunit, force } = options
  const report = await cli.call('project.check', {
    ...taskArguments(files, options),
    ...{
      only,
      tools,
      limits: limitsOf(options),
      jobs,
      certify,
      reuse,
      cache,
      junit,
      sarif,
      markedMatrix,
      dossier,
      tcunit,
      force,
    },
  })
  warn(report, options, cli)
  cli.print(report, () => reportText(report, options, details))
  return report
}

/** Bad input is said and waited out, since a file is often saved half done. It ends at Ctrl+C. */
async function watch(files: string[], options: OptionValues, cli: Cli, details: Details): Promise<void> {
  const [{ projectOf }, { isWorthReading }] = await Promise.all([
    import('../../project/asked.ts'),
    import('../../language/formats.ts'),
  ])
  const written = [options.junit, options.sarif, options.markedMatrix, options.dossier].flatMap((path) =>
    path ? resolve(path) : [],
  )
  const folders = [options.cache, options.tcunit].flatMap((path) => (path ? resolve(path) + sep : []))
  const counts = (path: string): boolean =>
    !written.includes(path) &&
    !folders.some((folder) => path.startsWith(folder)) &&
    (isWorthReading(path) || /\.ya?ml$/i.test(path))
  let [inputs, sources]: string[][] = [files.length > 0 ? files : ['.'], []]
  const look = (): Snapshot => snapshotOf([...inputs, ...sources], counts)
  for (;;) {
    let before = look()
    try {
      inputs = (await projectOf(taskArguments(files, options))).inputs
      // Before the check, so that a change during it is not missed.
      before = look()
      sources = (await checkOnce(files, options, cli, details)).sources
    } catch (error) {
      if (!(error instanceof InputError) || error.diagnostics[0].code === 'PROJ001') throw error
      if (cli.json) cli.printJson({ error: { kind: 'input', message: error.message, diagnostics: error.diagnostics } })
      cli.note(error.message)
      // A faulty matrix keeps the project file from saying what it names.
      sources = [...new Set([...sources, ...error.diagnostics.flatMap(({ span, file }) => span?.file ?? file ?? [])])]
    }
    cli.note(`\n${new Date().toLocaleTimeString()}  Watching for changes. Ctrl+C ends it.\n`)
    await nextChange(look, new Map([...look(), ...before]), cli.signal)
  }
}

export async function checkProject(files: string[], options: OptionValues, cli: Cli, details: Details): Promise<void> {
  if (options.watch) return watch(files, options, cli, details)
  process.exitCode = exitCodeOf(await checkOnce(files, options, cli, details))
}
