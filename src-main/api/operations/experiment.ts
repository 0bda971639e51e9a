import { z } from 'zod'
import { id, text } from '../../io/shape.ts'
import { cancelExperiment, newExperiment, runExperiment, startExperiment } from '../../jobs/experiments.ts'
import { differencesOf, newReplication, planReplication } from '../../jobs/replicate.ts'
import { writeBenchOutput } from '../../reports/bench-output.ts'
import { changed } from '../../runner/context.ts'
import { MEASURES } from '../../scoring/measures.ts'
import { changeExperiment, listExperiments, readExperiment } from '../../store/experiments.ts'
import { readMatrix, readVerdictMatrix } from '../../store/matrix.ts'
import { readRun, readRunRemarks } from '../../store/runs.ts'
import { experimentTasks } from '../../store/tasks.ts'
import { cell, experimentLimits, force, jobs, outPath, selection } from '../arguments.ts'
import { discard } from '../../store/trash.ts'
import { operation } from '../operation.ts'

const one = z.object({ experiment: id })
const measuredOne = one.extend({ measure: z.enum(MEASURES).optional() })

/** Given anew each time: a workspace may be somebody else's, so it never holds a part of a command. */
const startOptions = one.extend({
  jobs: jobs.optional(),
  batchSize: z.int().positive().optional(),
  sbatchOptions: z.array(z.string()).default([]),
})

const longerLimits = experimentLimits.extend({ timeoutSeconds: z.number().positive().optional() })

export const list = operation(z.object({}), async (_args, context) => listExperiments(await context.workspace()))

export const get = operation(one, async ({ experiment }, context) =>
  readExperiment(await context.workspace(), experiment),
)

export const create = operation(
  z.object({
    name: text.optional(),
    tasks: z.array(id).min(1),
    tools: z.array(text).min(1),
    limits: experimentLimits.prefault({}),
    jobs: jobs.optional(),
    reuse: z.boolean().default(true),
    executor: z.enum(['local', 'slurm']).default('local'),
  }),
  newExperiment,
)

/** Which of its tools can run here, and the definitions that came with it and are not added. */
const plan = operation(one, planReplication)

export { plan as planReplication }

/** As `create`, with the tasks, tools and limits of another experiment. */
export const replicate = operation(
  one.extend({
    name: text.optional(),
    tools: z.array(text).min(1).optional(),
    limits: longerLimits.default({}),
    jobs: jobs.optional(),
    selection: selection.optional(),
    executor: z.enum(['local', 'slurm']).default('local'),
  }),
  newReplication,
)

/** Between a replication and its original. */
export const differences = operation(measuredOne, differencesOf)

export const start = operation(startOptions, startExperiment)

/** As `start`, and runs the inconclusive again under new limits. */
export const retry = operation(startOptions.extend({ limits: longerLimits.default({}) }), (args, context) =>
  startExperiment({ ...args, retryWith: args.limits }, context),
)

export const run = operation(startOptions.extend({ retryWith: longerLimits.optional() }), runExperiment)

export const cancel = operation(one, cancelExperiment)

export const rename = operation(one.extend({ name: text }), async ({ experiment, name }, context) => {
  await changeExperiment(await context.workspace(), experiment, { name })
  changed(context, 'experiments')
})

export const remove = operation(one, async ({ experiment }, context) => {
  await context.background.cancel(experiment)
  await discard(await context.workspace(), { kind: 'experiment', id: experiment })
  changed(context, 'experiments')
})

export const tasks = operation(one, async ({ experiment }, context) =>
  experimentTasks(await context.workspace(), experiment),
)

export const matrix = operation(one, async ({ experiment }, context) =>
  readMatrix(await context.workspace(), experiment),
)

/** The matrix as scoring and charts take it. */
export const verdicts = operation(measuredOne, async ({ experiment, measure }, context) =>
  readVerdictMatrix(await context.workspace(), experiment, measure),
)

/** The verdict matrix and the scores as LaTeX and CSV, and the chart as SVG. */
export const writeFiles = operation(measuredOne.extend({ out: outPath.optional(), force }), async (args, context) =>
  writeBenchOutput(
    await readVerdictMatrix(await context.workspace(), args.experiment, args.measure),
    args,
    context.workspacePath,
  ),
)

export const runDetails = operation(cell, async (args, context) => readRun(await context.workspace(), args))

/** Puts a run's replayed trace on record against a stated truth, so that every report says so. Gives whether it is one. */
export const holdAgainstTruth = operation(cell, async (args, context) =>
  (await import('../../truth/contradict.ts')).holdAgainstTruth(await context.workspace(), args),
)

/** For each run: its reason, warnings, model and the readings that its trace needs. */
export const runRemarks = operation(one, async ({ experiment }, context) =>
  readRunRemarks(await context.workspace(), experiment),
)
