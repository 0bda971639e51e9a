// A replication bundle is a zip: `bundle.json`, `runs/N.json` for the Nth tool, `sources/HASH/NAME`, `tools/ID.yml`,
// and for people `README.md` and `tasks/`. It is only ever data: the command lines in its runs are a record, and a
// tool's definition is text that the user may read and add.
import { z } from 'zod'
import type { Assumed } from '../program/assumed.ts'
import { conclusive, evidence, features, settings, verdict } from '../program/schemas.ts'
import { DIALECT_NAMES } from '../program/task.ts'
import { PHASES } from '../scoring/measures.ts'
import { EDITION } from '../store/editions.ts'
import { EVIDENCE, MOST_CORES, MOST_REPETITIONS } from '../store/records.ts'

export const BUNDLE_VERSION = 2
export const MANIFEST = 'bundle.json'
export const runsFile = (tool: number): string => `runs/${tool + 1}.json`
export const definitionFile = (id: string): string => `tools/${id}.yml`

const NEWER = 'shows that a newer version of ScanBench made it'

/** Of the model. Format 1 has none, and was made under the first. */
const edition = z.int().positive().max(EDITION, NEWER).optional()

const sentences = z.array(z.string())
const index = z.int().nonnegative()
const limits = z.object({
  timeoutSeconds: z.number(),
  cpuSeconds: z.number().optional(),
  memoryMb: z.number().optional(),
  cores: z.int().positive().max(MOST_CORES).optional(),
  repetitions: z.int().positive().max(MOST_REPETITIONS).optional(),
})

const times = z.object({ seconds: z.number(), cpuSeconds: z.number().optional() })
const usage = times.extend({
  peakMemoryMb: z.number().optional(),
  toolMemoryMb: z.number().optional(),
  phases: z.record(z.enum(PHASES), times).optional(),
})

const machine = z.object({
  host: z.string(),
  system: z.string(),
  processor: z.string(),
  cores: z.number(),
  memoryMb: z.number(),
  node: z.string(),
})

const model = z.object({
  dialect: z.enum(DIALECT_NAMES),
  cycleTime: z.object({
    min: z.number(),
    max: z.number(),
    origin: z.enum(['task', 'calls', 'free-running', 'setting', 'default']),
  }),
  free: sentences,
  reasons: z.record(z.string(), z.string()),
  fixed: sentences,
  restarts: z.boolean(),
  standIns: sentences,
  timed: z.boolean().optional(),
}) satisfies z.ZodType<Assumed['model']>

const traceValue = z.union([z.boolean(), z.number(), z.string()])

const secondOpinion = z.discriminatedUnion('status', [
  z.object({ status: z.literal('agreed'), cycles: index, variables: index }),
  z.object({ status: z.literal('differed'), cycle: index, variable: z.string(), ours: traceValue, matiec: traceValue }),
  z.object({ status: z.literal('not-replayed'), reason: z.string() }),
])

const truth = evidence.extend({
  secondOpinion: secondOpinion.optional(),
  verdict: conclusive,
  evidence: z.enum(EVIDENCE),
  note: z.string().optional(),
  dependsOn: sentences.optional(),
  warnings: sentences.optional(),
  edition,
})

const task = z.object({
  name: z.string(),
  property: z.string(),
  formula: z.string(),
  sourceSet: index,
  top: z.string().nullable(),
  assumptions: z.array(z.string()),
  settings,
  kind: z.string().nullable(),
  modules: z.enum(['single', 'multi']).nullable(),
  program: z.string(),
  project: z.string().nullish(),
  features: features.nullish(),
  mutation: z.object({ operator: z.string(), diff: z.string() }).nullable(),
  /** The truth that scores the runs first, then the one that has renewed it, then any evidence against that. */
  truths: z.array(truth),
})

export const manifest = z.object({
  version: z.literal([1, BUNDLE_VERSION], NEWER),
  edition,
  name: z.string(),
  createdAt: z.string(),
  /** Format 1 has none. */
  status: z.enum(['finished', 'cancelled', 'interrupted']).optional(),
  limits,
  retryLimits: limits.nullish(),
  jobs: z.int(),
  machine,
  tools: z.array(z.object({ id: z.string(), version: z.string(), family: z.string() })),
  /** The ids of the tools, or members of teams, that have a file in `tools/`. */
  definitions: z.array(z.string().regex(/^[a-z0-9][a-z0-9._-]{0,39}$/)).optional(),
  /** `entry` is the file's name in the zip. */
  sourceSets: z.array(z.array(z.object({ path: z.string(), entry: z.string() }))),
  tasks: z.array(task),
})

const teamStep = evidence.pick({ trace: true }).extend({ tool: z.string(), verdict, seconds: z.number().optional() })

export const runs = z.array(
  evidence.omit({ tool: true }).extend({
    task: index,
    verdict,
    ...usage.shape,
    seconds: z.number().nullable(),
    repeats: z.array(usage.extend({ verdict })).min(1).optional(),
    containment: z.enum(['cgroup', 'proc', 'ps', 'job', 'none']).optional(),
    machine: machine.optional(),
    reason: z.string().optional(),
    method: z.string().optional(),
    bound: z.number().optional(),
    cycles: z.number().optional(),
    spurious: z.boolean().optional(),
    review: z.boolean().optional(),
    steps: z.array(teamStep).optional(),
    warnings: z.array(z.string()),
    freeVariables: z.array(z.string()),
    commands: z.array(z.array(z.string())),
    log: z.string(),
    model: model.optional(),
    dependsOn: sentences.optional(),
    translator: z.string(),
    edition,
    limits,
    endedAt: z.string(),
    reused: z.boolean().optional(),
  }),
)

export type Manifest = z.output<typeof manifest>
export type BundledRuns = z.output<typeof runs>
