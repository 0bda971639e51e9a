import { existsSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { Option, type Command, type OptionValues } from 'commander'
import { badInput } from '../../../diagnostics/diagnostic.ts'
import { isTaskFile, PROJECT_FILE } from '../../../io/file-names.ts'
import { count, textTable } from '../../../io/text-table.ts'
import type { Assumed } from '../../../program/assumed.ts'
import type { Settings } from '../../../program/task.ts'
import { VACUOUS, type Verdict } from '../../../program/verdict.ts'
import { requireRoomForBench } from '../../../reports/bench-output.ts'
import { scoreTable } from '../../../reports/tables/score-tables.ts'
import { toText } from '../../../reports/tables/text.ts'
import { installedTools } from '../../../runner/installed-tools.ts'
import { outcomeOf } from '../../../scoring/matrix.ts'
import { measureSentence } from '../../../scoring/measured.ts'
import { hashOf } from '../../../store/hash.ts'
import type { Matrix, MatrixRow } from '../../../store/records.ts'
import type { RunRemarks } from '../../../store/runs.ts'
import { mergeSettings } from '../../../suite/setting-texts.ts'
import { addAssumedOption, assumedByTasks, paragraphs } from '../assumed-text.ts'
import type { Cli } from '../cli.ts'
import {
  addLimitOptions,
  addSettingOptions,
  collect,
  collectNames,
  forceOption,
  limitsOf,
  settingsOf,
  wholeNumber,
} from '../options.ts'
import { bundleAmong, createReplication, differenceLines, isReplicated } from '../replication.ts'
import { measureOption } from '../results-options.ts'
import { addSelectionOptions, selectionOf } from '../selection-options.ts'

const ROWS_SHOWN = 20

interface ListedRun
  extends
    Pick<MatrixRow, 'property' | 'formula' | 'kind' | 'expected' | 'evidence' | 'earlierModel'>,
    Partial<Pick<RunRemarks, 'reason' | 'warnings' | 'phases' | 'repeats'>>,
    Assumed {
  task: string
  taskId: number
  tool: string
  verdict: Verdict
  seconds: number | null
}

function runsOf({ experiment, rows }: Matrix, remarks: RunRemarks[]): ListedRun[] {
  const byCell = new Map(remarks.map((each) => [`${each.task} ${each.tool}`, each]))
  return rows.flatMap(({ id, name, property, formula, kind, expected, evidence, assumptions, earlierModel, ...row }) =>
    experiment.tools.flatMap(({ id: tool }, column) => {
      const [verdict, seconds] = [row.verdicts[column], row.seconds[column]]
      if (verdict === null) return []
      const { reason, warnings, model, dependsOn, phases, repeats } = byCell.get(`${id} ${tool}`) ?? {}
      const said = { reason, warnings, model, assumptions, dependsOn, earlierModel, phases, repeats }
      return [{ task: name, property, tool, verdict, expected, seconds, taskId: id, formula, kind, evidence, ...said }]
    }),
  )
}

/** What qualifies a `true`, and each vacuous task. */
function caveats(runs: ListedRun[]): string[] {
  const lines = runs
    .filter(({ verdict, reason }) => verdict === 'true' || reason === VACUOUS)
    .flatMap(({ task, property, warnings = [] }) => warnings.map((warning) => `${task}, ${property}: ${warning}`))
  const distinct = [...new Set(lines)]
  const rest = distinct.length > ROWS_SHOWN ? [`... and ${distinct.length - ROWS_SHOWN} more, which --json has`] : []
  return [...distinct.slice(0, ROWS_SHOWN).map((line) => `warning: ${line}`), ...rest]
}

function tableOf(title: string, runs: ListedRun[]): string[] {
  if (runs.length === 0) return []
  const rows = runs.slice(0, ROWS_SHOWN).map((run) => [run.tool, run.verdict, run.expected, run.task, run.property])
  const rest = runs.length > rows.length ? `\n... and ${runs.length - rows.length} more` : ''
  return [`${title}:\n${textTable(['tool', 'said', 'truth', 'task', 'property'], rows)}${rest}`]
}

/** Where a trace replays against a truth that is only stated, the program is at fault, and the tool is not. */
async function realViolations(experiment: number, runs: ListedRun[], cli: Cli): Promise<ListedRun[]> {
  const doubted = runs.filter(
    ({ verdict, expected, evidence }) => verdict === 'false' && expected === 'true' && evidence === 'stated',
  )
  const real: ListedRun[] = []
  for (const run of doubted) {
    if (await cli.call('experiment.holdAgainstTruth', { experiment, task: run.taskId, tool: run.tool })) real.push(run)
  }
  return real
}

function answerLines(runs: ListedRun[], real: ListedRun[], paths: string[]): string[][] {
  const wrong = runs.filter((run) => ['fp', 'fn'].includes(outcomeOf(run.verdict, run.expected)) && !real.includes(run))
  const unscored = new Set(
    runs.filter(({ verdict, expected }) => verdict === 'false' && expected === null).map(({ taskId }) => taskId),
  )
  const path = paths.length === 1 && isTaskFile(paths[0]) ? paths[0] : 'FILE'
  const advice = `bench scores tools, and exits with 0 whatever they find. To check a program of your own, run: scanbench check ${path}`
  const meaning =
    'The simulator has replayed each trace, so the program does not do what was expected. The scores count these as false positives until the expected verdict is corrected.'
  return [
    tableOf(count(wrong.length, 'wrong answer'), wrong),
    real.length > 0 ? [...tableOf(count(real.length, 'real violation'), real), meaning] : [],
    [
      ...(unscored.size > 0
        ? [`A tool reports a violation of ${count(unscored.size, 'task')} with no known answer.`]
        : []),
      ...(real.length + unscored.size > 0 ? [advice] : []),
    ],
  ]
}

async function createExperiment(paths: string[], options: OptionValues, cli: Cli): Promise<number> {
  if (paths.length === 0 && existsSync(PROJECT_FILE))
    cli.note(`This scores tools on the bundled suite. To check this folder's ${PROJECT_FILE}, run: scanbench check`)
  const bundle = await bundleAmong(paths, options)
  if (bundle && options.out) requireRoomForBench(options.out, options.force)
  if (bundle) return createReplication(bundle, options, cli)
  // Before the suite is stored, so that a wrong name leaves the workspace as it was.
  const tools = (await installedTools(options.tool ?? ['builtin'])).map(({ id }) => id)
  const { keepGoing, security, jobs, reuse, executor } = options
  const { tasks, warnings } = await cli.call('library.addSuite', {
    paths,
    settings: settingsOf(options),
    keepGoing,
    security,
    selection: selectionOf(options),
  })
  cli.warn(warnings)
  if (options.out) requireRoomForBench(options.out, options.force)
  const suite = paths.map((path) => basename(resolve(path))).join(', ') || 'Bundled suite'
  const name = options.name ?? `${suite} × ${tools.join(', ')}`
  return (await cli.call('experiment.create', { name, tasks, tools, limits: limitsOf(options), jobs, reuse, executor }))
    .id
}

/** A resumed experiment keeps its tasks, settings, tools and limits. The same command line with `--resume` added is fine. */
async function requireUnchanged(experiment: number, options: OptionValues, cli: Cli): Promise<void> {
  const { tools, limits, retryLimits, executor } = await cli.call('experiment.get', { experiment })
  const asked = options.tool ? (await installedTools(options.tool)).map(({ id }) => id) : tools.map(({ id }) => id)
  const fault = (what: string, help: string): Error =>
    badInput('EXP005', `Experiment ${experiment} has ${what}`, { help })
  if (
    asked.sort().join() !==
    tools
      .map(({ id }) => id)
      .sort()
      .join()
  ) {
    throw fault('other tools', 'Start a new experiment. It reuses the runs that are the same.')
  }
  if (options.executor && options.executor !== executor) throw fault('another executor', 'Start a new experiment.')
  const settings = settingsOf(options)
  const lacksThem = (task: { settings: Settings }): boolean =>
    hashOf(mergeSettings(task.settings, settings)) !== hashOf(mergeSettings(task.settings, {}))
  if (Object.keys(settings).length > 0 && (await cli.call('experiment.tasks', { experiment })).some(lacksThem)) {
    throw fault('other settings', 'Start a new experiment.')
  }
  const differs = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && value !== Reflect.get(retryLimits ?? limits, key)
  if (options.resume && Object.entries(limitsOf(options)).some(differs)) {
    throw fault('other limits', `Use --retry ${experiment} to run the inconclusive again under new limits.`)
  }
}

async function bench(paths: string[], options: OptionValues, cli: Cli): Promise<void> {
  const earlier: number | undefined = options.resume ?? options.retry
  if (options.out === '') throw badInput('API002', '--out must not be empty')
  if (earlier && options.out) requireRoomForBench(options.out, options.force)
  if (earlier) await requireUnchanged(earlier, options, cli)
  if (earlier && (paths.length > 0 || selectionOf(options)))
    cli.note(`Experiment ${earlier} keeps the tasks that it has. No path is read again.`)
  const experiment = earlier ?? (await createExperiment(paths, options, cli))
  cli.note(`Experiment ${experiment}. If it is interrupted, go on with: scanbench bench --resume ${experiment}`)
  const { status, done, reused, replicates } = await cli.call('experiment.run', {
    experiment,
    jobs: options.jobs,
    batchSize: options.batchSize,
    sbatchOptions: options.sbatch,
    retryWith: options.retry ? limitsOf(options) : undefined,
  })
  if (status !== 'finished') {
    cli.note(`Experiment ${experiment} keeps its ${count(done, 'finished run')}.`)
    cli.signal.throwIfAborted()
  }
  const matrix = await cli.call('experiment.matrix', { experiment })
  const runs = runsOf(matrix, await cli.call('experiment.runRemarks', { experiment }))
  const real = await realViolations(experiment, runs, cli)
  const { measure } = options
  const { tools, notes } = await cli.call('report.scores', { experiment, measure })
  const { folder, files } = await cli.call('experiment.writeFiles', {
    experiment,
    measure,
    out: options.out,
    force: options.force,
  })
  const reuse = `${reused} of ${count(done, 'run')} ${reused === 1 ? 'was' : 'were'} reused from earlier experiments. --no-reuse runs everything.`
  const isKept = replicates !== null && (await cli.call('experiment.list', {})).some(({ id }) => id === replicates)
  const differences = isKept ? await cli.call('experiment.differences', { experiment, measure }) : undefined
  if (differences && !isReplicated(differences, options)) process.exitCode = 1
  cli.print({ experiment, runs, tools, reused, files, differences }, () => {
    const assumed = assumedByTasks(
      runs.map((run) => ({ ...run, name: run.task })),
      options,
    )
    return paragraphs(
      [toText(scoreTable(tools)), measureSentence(tools[0].measure)],
      [...(reused > 0 ? [reuse] : []), ...notes],
      ...answerLines(runs, real, paths),
      caveats(runs),
      assumed,
      differences ? differenceLines(differences) : [],
      [`Tables and charts are in ${folder}`],
    )
  })
}

export function define(command: Command, cli: Cli): void {
  command
    .argument(
      '[paths...]',
      'folders of *.task.yml files, task files, tables (CSV or XLSX) or programs; or a bundle, to run it again (default: the bundled suite)',
    )
    .option('--tool <id>', 'a verifier, or all that are installed; may repeat (default: builtin)', collectNames)
  addSelectionOptions(addAssumedOption(addSettingOptions(addLimitOptions(command))))
    .option('--out <folder>', 'for tables and charts (default: scanbench-results/experiment-ID)')
    .addOption(forceOption())
    .option('--repeat <count>', 'make each run this often, to see how its time spreads', wholeNumber)
    .addOption(measureOption())
    .option('--name <name>', "the experiment's name")
    .option('--resume <id>', 'make the runs that an experiment still lacks', wholeNumber)
    .addOption(
      new Option('--retry <id>', 'run the inconclusive again under new limits (default: twice the time)')
        .argParser(wholeNumber)
        .conflicts('resume'),
    )
    .option('--security', "add each program's generated security checks")
    .option('--no-reuse', 'run everything, even where an equal run is stored')
    .option('--keep-going', 'record a task that does not compile as an error, instead of refusing the suite')
    .addOption(new Option('--executor <name>', 'where to run (default: local)').choices(['local', 'slurm']))
    .option('--batch-size <number>', 'Slurm: runs in each job of the array', wholeNumber)
    .option('--sbatch <option>', 'Slurm: one more option, as in --sbatch=--partition=long; may repeat', collect)
    .action((paths: string[], options: OptionValues) => bench(paths, options, cli))
}
