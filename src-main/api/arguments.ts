// The schemas that several operations share.
import { z } from 'zod'
import type { SourceFile } from '../diagnostics/diagnostic.ts'
import { id, text } from '../io/shape.ts'
import { settings } from '../program/schemas.ts'
import { MOST_CORES, MOST_REPETITIONS } from '../store/records.ts'
import type { TaskFiles } from '../suite/read-tasks.ts'
import { FEATURE_FORMS, readFeature, STRATA, type Selection } from '../suite/selection.ts'

export const limits = z.object({
  timeoutSeconds: z.number().positive().default(60),
  cpuSeconds: z.number().positive().optional(),
  memoryMb: z.int().positive().optional(),
  cores: z.int().positive().max(MOST_CORES).optional(),
})

export const experimentLimits = limits.extend({ repetitions: z.int().positive().max(MOST_REPETITIONS).optional() })

export const sourceFile = z.object({ path: z.string(), text: z.string() }) satisfies z.ZodType<SourceFile>

/** A program in files, as `check` takes it. */
export const programFiles = z.object({
  files: z.array(z.string()).min(1),
  top: text.optional(),
  settings: settings.default({}),
})

/** With the properties to ask of it.  */
export const taskFiles = programFiles.extend({
  properties: z.array(z.string()).default([]),
  propertyFile: z.string().optional(),

  security: z.boolean().default(false),
  assumptions: z.array(z.string()).default([]),
}) satisfies z.ZodType<TaskFiles>

/** A path is taken as it is, with any spaces at its ends. */
export const outPath = z.string().min(1)

/** For every operation that writes: it may replace files that the caller did not name. */
export const force = z.boolean().default(false)

export const cell = z.object({ experiment: id, task: id, tool: text })

export const jobs = z.int().positive().max(1024)
export const mutantCount = z.int().positive().max(10_000)

export const selection = z.object({
  names: z.array(z.string()).min(1).optional(),
  kinds: z.array(text).min(1).optional(),
  features: z
    .array(text.refine(readFeature, `must be ${FEATURE_FORMS}`))
    .min(1)
    .optional(),
  sample: z.int().positive().optional(),
  seed: z.int().optional(),
  evenlyBy: z.enum(STRATA).optional(),
}) satisfies z.ZodType<Selection>
