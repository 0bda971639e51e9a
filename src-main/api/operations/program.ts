// Operations on files, which need no workspace.
import { z } from 'zod'
import { storyFor } from '../../explain/story/told.ts'
import { text } from '../../io/shape.ts'
import { simulateFiles, translateFiles } from '../../jobs/on-files.ts'
import { settings } from '../../program/schemas.ts'
import { checkFiles } from '../../suite/check.ts'
import { force, limits, outPath, programFiles, taskFiles } from '../arguments.ts'
import { operation } from '../operation.ts'

export const check = operation(
  taskFiles.extend({
    tools: z.array(text).min(1).default(['builtin']),
    limits: limits.prefault({}),
    jobs: z.int().positive().optional(),
  }),
  (args, context) => checkFiles({ ...args, tell: (task, run) => storyFor(task, run, context, args.limits) }, context),
)

export const simulate = operation(
  programFiles.extend({ inputs: z.string().optional(), cycles: z.int().positive().optional() }),
  simulateFiles,
)

/** Writes the model to `out` with its companion files, or else returns its text. */
export const translate = operation(
  taskFiles.extend({ format: text, out: outPath.optional(), force, slice: z.boolean().default(false) }),
  translateFiles,
)

/** Writes a model for each task of a suite, and a table of their truths. */
export const translateSuite = operation(
  z.object({
    path: outPath,
    format: text,
    out: outPath,
    settings: settings.default({}),
    force,
    slice: z.boolean().default(false),
  }),
  async (args, context) => (await import('../../jobs/translate-suite.ts')).translateSuite(args, context),
)
