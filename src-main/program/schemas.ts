/** The shapes of verdicts, settings and evidence, as they come in from files and calls. */
import { z } from 'zod'
import { text } from '../io/shape.ts'
import type { Features } from './features.ts'
import { DIALECT_NAMES, MOST_MEMORY_BOUND, type Settings } from './task.ts'
import type { Trace } from './trace.ts'
import { VERDICTS } from './verdict.ts'

export const verdict = z.enum(VERDICTS)
export const conclusive = z.enum(['true', 'false'])

const milliseconds = z.int().positive().max(0x7fffffff)

export const settings = z.strictObject({
  dialect: z.enum(DIALECT_NAMES).optional(),
  environment: z.enum(['open', 'closed']).optional(),
  free: z.array(text).optional(),
  fixed: z.array(text).optional(),
  replace: z
    .array(
      z.strictObject({
        pou: text,
        line: z.int().positive().optional(),
        file: text.optional(),
        text: z.string().optional(),
      }),
    )
    .optional(),
  plant: z.strictObject({ file: text, text: z.string().optional() }).optional(),
  define: z.array(text).optional(),
  application: text.optional(),
  cycleTime: z
    .strictObject({ min: milliseconds, max: milliseconds })
    .refine(({ min, max }) => min <= max, 'must have the shorter time first')
    .optional(),
  integers: z.enum(['bitvector', 'modulo', 'mathematical']).optional(),
  arrays: z.enum(['enumerated', 'dynamic']).optional(),
  fallingEdgeAtStart: z.boolean().optional(),
  intermediateWidth: z.enum(['operands', 'native']).optional(),
  memoryBound: z.int().positive().max(MOST_MEMORY_BOUND).optional(),
  fairness: z.enum(['none', 'weak']).optional(),
}) satisfies z.ZodType<Settings>

export const features = z.strictObject({
  statements: z.int().nonnegative(),
  stateBits: z.int().nonnegative(),
  floats: z.boolean(),
  arrays: z.boolean(),
  timers: z.boolean(),
  loops: z.boolean(),
  standIns: z.boolean(),
  depth: z.int().positive().optional(),
}) satisfies z.ZodType<Features>

export const outsideWrites = z.array(
  z.object({ name: z.string(), value: z.union([z.boolean(), z.number(), z.string()]), line: z.int().optional() }),
)

export const trace = z
  .array(z.looseObject({ $cycle: z.int().positive(), $writes: outsideWrites.optional() }))
  .transform((rows) => rows as Trace)

export const evidence = z.object({
  trace: trace.optional(),
  certificate: z.looseObject({ kind: z.string() }).optional(),
  tool: z.string().optional(),
})
