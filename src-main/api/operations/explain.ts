import { z } from 'zod'
import { explainFiles, explainStored } from '../../explain/explain-tasks.ts'
import { id, text } from '../../io/shape.ts'
import { trace } from '../../program/schemas.ts'
import { loadTaskById } from '../../store/tasks.ts'
import { limits, taskFiles } from '../arguments.ts'
import { operation } from '../operation.ts'

const weight = z.number().nonnegative()

const options = {
  limits: limits.prefault({}),
  weights: z
    .strictObject({ transforming: weight, minimal: weight, iteration: weight.max(1), repair: weight })
    .partial()
    .optional(),
  repairs: z.boolean().default(true),
}

export const files = operation(
  taskFiles.extend({
    ...options,
    files: z.array(z.string()).default([]),
    only: z.array(text).min(1).optional(),
    tools: z.array(text).min(1).default(['builtin']),
  }),
  explainFiles,
)

export const task = operation(z.object({ ...options, task: id, trace: trace.optional() }), explainStored)

/** Null for a task that has none. */
export const story = operation(z.object({ task: id, trace }), async (args, context) =>
  context.jobs.story({ task: await loadTaskById(await context.workspace(), args.task), trace: args.trace }),
)
