/**
 * Turns any PLC program into a suite. Properties are proposed from its code and from simulation, chosen before a
 * verifier sees them, and then certified. This file leads the rounds, and saves each top as it is done.
 */
import { availableParallelism } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { badInput } from '../diagnostics/diagnostic.ts'
import { fileNamer } from '../io/file-names.ts'
import { inFolder, writeOutputs } from '../io/outputs.ts'
import { mapInParallel } from '../io/parallel.ts'
import type { Settings } from '../program/task.ts'
import { begin, type Opening } from './begin.ts'
import type { HarvestContext } from './jobs.ts'
import { readJournal, tasksIn, type Journal, type TopRecord } from './journal.ts'
import { readLicence } from './licences.ts'
import { nextRound } from './plan.ts'
import { causeOf, reap, retry, type Reaped, type Reaping } from './reap.ts'
import { CAVEAT, tallyOf, type Dropped, type HarvestedTask, type Tally } from './records.ts'
import { sourceOf, type Subject } from './source.ts'
import { textsOfJournal, textsOfTop } from './suite-texts.ts'

export interface HarvestRequest extends Opening {
  subject: Subject
  settings: Settings
  /** For each search and each re-check. */
  timeoutSeconds: number
  jobs?: number
  force?: boolean
}

export interface Harvest extends Pick<Journal, 'project' | 'seed' | 'count' | 'provenance' | 'licence' | 'isComplete'> {
  out: string
  caveat: string
  tasks: HarvestedTask[]
  tally: Tally
  dropped: Dropped
  /** The tops that gave no task, or whose properties cannot be true. */
  remarks: { top: string; tasks: number; remark: string }[]
}

function summaryOf(out: string, journal: Journal): Harvest {
  const { project, seed, count, provenance, licence, isComplete, tops } = journal
  const sum = (reason: keyof Dropped): number => tops.reduce((total, { dropped }) => total + dropped[reason], 0)
  return {
    out: resolve(out),
    ...{ project, seed, count, provenance, licence, isComplete },
    caveat: CAVEAT,
    tasks: tasksIn(journal),
    tally: tallyOf(tasksIn(journal)),
    dropped: { vacuous: sum('vacuous'), duplicate: sum('duplicate'), constant: sum('constant') },
    remarks: tops.flatMap(({ name, tasks, remark }) => (remark ? [{ top: name, tasks: tasks.length, remark }] : [])),
  }
}

/** Beside the workspace, for whoever has no working folder. */
export async function usualFolder({ name }: { name: string }, { workspacePath }: HarvestContext): Promise<string> {
  return join(dirname(resolve(workspacePath)), 'harvests', fileNamer()(name))
}

/** What the folder holds so far, if it holds a harvest. */
export async function readHarvest({ out }: { out: string }): Promise<Harvest | null> {
  const journal = await readJournal(out)
  return journal ? summaryOf(out, journal) : null
}

export async function harvest(request: HarvestRequest, context: HarvestContext): Promise<Harvest> {
  const { out, seed, timeoutSeconds, licence, force, jobs = availableParallelism() } = request
  const writing = { command: 'harvest', force }
  const source = await sourceOf(request.subject, request, context)
  if (licence !== undefined) source.licences = [await readLicence(licence)]
  const { settings } = source
  const { journal, sources } = await begin(source, request, writing, context)

  const underWay = new Map<string, number>()
  const showProgress = (): void => {
    const saved = tasksIn(journal).length
    const total = journal.count ?? journal.plan.reduce((sum, { wanted }) => sum + wanted, saved)
    const done = [...underWay.values()].reduce((sum, each) => sum + each, saved)
    context.emit({ type: 'progress', label: 'Harvesting', done, total })
  }
  const reapingWith = (onSettled: Reaping['onSettled']): Reaping => ({
    sources,
    settings,
    seed,
    timeoutSeconds,
    onSettled,
  })
  const save = ({ top, evidence }: Reaped): void => {
    journal.tops = journal.tops.map((each) => (each.name === top.name ? top : each))
    const texts = [...evidence, ...textsOfTop(journal, top, sources, settings), ...textsOfJournal(journal)]
    writeOutputs(inFolder(out, texts), writing)
  }

  const isWorthRetrying = (top: TopRecord): boolean =>
    timeoutSeconds > (top.timeoutSeconds ?? Infinity) && top.tasks.some(({ expected }) => !expected)
  const retried = journal.tops.filter(isWorthRetrying)
  let done = 0
  await mapInParallel(retried, jobs, async (top) => {
    context.emit({ type: 'progress', label: 'Trying the undecided again', done: done++, total: retried.length })
    save(
      await retry(
        top,
        reapingWith(() => {}),
        context,
      ),
    )
  })

  const harvestTop = async (step: Journal['plan'][number]): Promise<void> => {
    const place = journal.tops.findIndex(({ name }) => name === step.top)
    const earlier = journal.tops[place]
    const reaping = reapingWith((tasks) => (underWay.set(step.top, tasks), showProgress()))
    const reaped = await reap(earlier, { ...step, place }, reaping, context).catch((error: unknown): Reaped => {
      if (source.top !== undefined) throw error
      return { top: { ...earlier, status: 'spent', remark: causeOf(error) }, evidence: [] }
    })
    journal.plan = journal.plan.filter((each) => each !== step)
    underWay.delete(step.top)
    save(reaped)
    showProgress()
  }
  if (journal.plan.length === 0) journal.plan = nextRound(journal)
  for (; journal.plan.length > 0; journal.plan = nextRound(journal)) {
    showProgress()
    await mapInParallel(journal.plan, jobs, harvestTop)
  }
  journal.isComplete = true
  writeOutputs(inFolder(out, textsOfJournal(journal)), writing)
  const result = summaryOf(out, journal)
  if (result.tasks.length > 0) return result
  const reasons = result.remarks.slice(0, 5).map(({ top, remark }) => `${top}: ${remark}`)
  throw badInput('HARV003', `No POU gave a task. ${reasons.join('; ')}`)
}
