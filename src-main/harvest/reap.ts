/** Gets more tasks from one top, or tries its undecided ones again. */
import { InputError, type SourceFile } from '../diagnostics/diagnostic.ts'
import { groupBy } from '../io/group.ts'
import type { ProgramSource } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { applyEdit } from '../truth/mutation/edit.ts'
import { inLastingWorker, type HarvestContext } from './jobs.ts'
import type { TopRecord } from './journal.ts'
import { undecided, type HarvestedTask, type Settled } from './records.ts'
import { evidenceFileOf, type Text } from './suite-texts.ts'

export interface Reaping extends Omit<ProgramSource, 'top'> {
  seed: number
  timeoutSeconds: number
  /** Told how many of this call's tasks are settled. */
  onSettled(tasks: number): void
}

export interface Reaped {
  top: TopRecord
  evidence: Text[]
}

/** A search, the re-check of its proof, and a side question. */
const SEARCHES_OF_A_TASK = 3
/** Each mutant has the whole project parsed again, here and wherever the suite is read. */
const CHARACTERS_FOR_MUTANTS = 400_000
const TASKS_OF_A_MUTANT = 6

/** In a large project, only every few tops get one. */
function mutantsFor(sources: SourceFile[], wanted: number, place: number): number {
  const affordable = CHARACTERS_FOR_MUTANTS / sources.reduce((sum, { text }) => sum + text.length, 0)
  if (affordable < 1) return Number(place % Math.ceil(1 / affordable) === 0)
  return Math.min(Math.floor(affordable), Math.ceil(wanted / TASKS_OF_A_MUTANT))
}

/** Of a job that failed. One top or task that meets a fault of ours does not end a long harvest. */
export function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.diagnostics[0].message
  if ((error as Error).name === 'AbortError') throw error
  return `internal error: ${(error as Error).message.split('\n')[0]}`
}

/** A task that passes a worker's limits must not take the others with it. */
async function settleApart(
  source: ProgramSource,
  tasks: { formula: string; trace?: Trace }[],
  timeoutSeconds: number,
  onStep: (done: number) => void,
  context: HarvestContext,
): Promise<Settled[]> {
  if (tasks.length === 0) return []
  let done = 0
  try {
    return await inLastingWorker(
      context,
      'settle',
      { source, tasks, timeoutSeconds },
      {
        timeoutSeconds: tasks.length * SEARCHES_OF_A_TASK * timeoutSeconds,
        onStep: (step) => onStep((done = step)),
      },
    )
  } catch (error) {
    const failed = undecided(causeOf(error))
    done = Math.min(done, tasks.length - 1)
    const others = await settleApart(source, tasks.toSpliced(done, 1), timeoutSeconds, onStep, context)
    return others.toSpliced(done, 0, failed)
  }
}

async function settled(
  top: TopRecord,
  open: Map<HarvestedTask, Trace | undefined>,
  { sources, settings, timeoutSeconds, onSettled }: Reaping,
  context: HarvestContext,
): Promise<Reaped> {
  const renewed = new Map<HarvestedTask, HarvestedTask>()
  const evidence: Text[] = []
  for (const [name, tasks] of groupBy(open.keys(), ({ mutant }) => mutant)) {
    const mutant = top.mutants.find((each) => each.name === name)
    const source = mutant
      ? { sources: applyEdit(sources, mutant.edit), settings: mutant.settings, top: top.name }
      : { sources, settings, top: top.name }
    const asked = tasks.map((task) => ({ formula: task.formula, trace: open.get(task) }))
    const results = await settleApart(source, asked, timeoutSeconds, (done) => onSettled(renewed.size + done), context)
    results.forEach(({ file, depth, shortfall, ...truth }, index) => {
      const task = tasks[index]
      renewed.set(task, { ...task, ...truth, shortfall, features: task.features && { ...task.features, depth } })
      if (file) evidence.push({ name: evidenceFileOf(top, task), content: file })
    })
  }
  return { top: { ...top, tasks: top.tasks.map((task) => renewed.get(task) ?? task) }, evidence }
}

export async function retry(top: TopRecord, reaping: Reaping, context: HarvestContext): Promise<Reaped> {
  const open = new Map(top.tasks.filter(({ expected }) => !expected).map((task) => [task, undefined]))
  return settled({ ...top, timeoutSeconds: reaping.timeoutSeconds }, open, reaping, context)
}

/** `place` is that of the top among all. Throws `InputError` for one that has no model. */
export async function reap(
  earlier: TopRecord,
  { wanted, isAnyKind, place }: { wanted: number; isAnyKind: boolean; place: number },
  reaping: Reaping,
  context: HarvestContext,
): Promise<Reaped> {
  const { sources, settings, seed, timeoutSeconds } = reaping
  const { proposals, mutants, dropped, remark } = await inLastingWorker(
    context,
    'propose',
    {
      source: { sources, settings, top: earlier.name },
      seed,
      earlier: earlier.tasks,
      wanted,
      isAnyKind,
      mutants: mutantsFor(sources, wanted, place),
      timeoutSeconds,
    },
    // Constant propagation on a large program can take as long as a search.
    { timeoutSeconds: wanted * timeoutSeconds },
  )
  const tasks = [...earlier.tasks]
  const open = new Map<HarvestedTask, Trace | undefined>()
  for (const { trace, ...proposal } of proposals) {
    const name = `${proposal.kind}-${tasks.filter(({ kind }) => kind === proposal.kind).length + 1}`
    const task = { top: earlier.name, name, ...proposal, expected: null, evidence: null }
    tasks.push(task)
    open.set(task, trace)
  }
  const top: TopRecord = {
    ...earlier,
    status: proposals.length === wanted ? 'begun' : isAnyKind || tasks.length === 0 ? 'spent' : 'lopsided',
    remark: remark ?? (tasks.length === 0 ? 'simulation showed nothing to state about it' : undefined),
    timeoutSeconds: Math.min(earlier.timeoutSeconds ?? Infinity, timeoutSeconds),
    dropped,
    mutants: [
      ...earlier.mutants,
      ...mutants.map(({ name, settings, edit: { operator, span, replacement } }) => ({
        name,
        operator,
        edit: { span, replacement },
        settings,
      })),
    ],
    tasks,
  }
  return settled(top, open, reaping, context)
}
