/** Opens the folder of a harvest: goes on with the one that is there, or starts one. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { badInput, InputError, isBlocking, type SourceFile } from '../diagnostics/diagnostic.ts'
import { fileNamer } from '../io/file-names.ts'
import { inFolder, removeEarlierOutputs, requireWritable, writeOutputs, type Writing } from '../io/outputs.ts'
import { removeFile } from '../io/write-file.ts'
import { EDITION } from '../store/editions.ts'
import { hashOf } from '../store/hash.ts'
import { setHash } from '../store/sources.ts'
import { Chance } from './chance.ts'
import { inLastingWorker, type HarvestContext } from './jobs.ts'
import { JOURNAL, readJournal, tasksIn, type Journal, type TopRecord } from './journal.ts'
import { copyOf, filesNaming, readCopy, type Source } from './source.ts'
import { filesOfTasks, textsOfJournal, textsOfTop } from './suite-texts.ts'

export interface Opening {
  out: string
  seed: number
  count?: number
  /** Default: the name of the folder, file or library. */
  project?: string
  /** A licence file, in place of those beside the sources. */
  licence?: string
}

const NO_LICENCE = 'none was found beside the sources. Ask their authors before you publish this suite.'

const licenceOf = ({ licences }: Source): string =>
  licences.length > 0 ? `see ${licences.map(({ name }) => name).join(', ')}` : NO_LICENCE

const IMPORT_SECONDS = 600

type Listed = Pick<TopRecord, 'name' | 'status' | 'remark'>

async function listTops({ sources, top }: Source, context: HarvestContext): Promise<Listed[]> {
  if (top !== undefined) return [{ name: top, status: 'new' }]
  const { pous, diagnostics } = await inLastingWorker(context, 'loadLibrary', sources, {
    timeoutSeconds: IMPORT_SECONDS,
  })
  if (pous.every(({ status }) => status !== 'ok')) {
    const faults = [...diagnostics, ...pous.flatMap((pou) => pou.diagnostics)].filter(isBlocking)
    if (faults.length > 0) throw new InputError(faults)
    throw badInput('HARV003', 'There is no POU to harvest', { file: sources[0].path })
  }
  return pous.map(({ name, status, diagnostics }) =>
    status === 'ok'
      ? { name, status: 'new' }
      : { name, status: 'spent', remark: diagnostics.find(isBlocking)?.message },
  )
}

async function start(
  source: Source,
  { out, seed, count, project = source.name }: Opening,
  { fingerprint, replaced }: { fingerprint: string; replaced?: Journal },
  writing: Writing,
  context: HarvestContext,
): Promise<Journal> {
  const copy = copyOf(source, out)
  requireWritable([...copy, ...inFolder(out, [{ name: JOURNAL }, { name: 'README.md' }])], writing)
  const listed = await listTops(source, context)
  if (existsSync(out)) removeEarlierOutputs(out, writing)
  // Also where they were edited, or the folder was moved: their truths would pass for those of the new sources.
  for (const file of replaced ? filesOfTasks(replaced) : [])
    if (existsSync(join(out, file))) removeFile(join(out, file))
  writeOutputs(copy, writing)
  const stemOf = fileNamer()
  const journal: Journal = {
    format: 1,
    fingerprint,
    project,
    seed,
    count: count ?? null,
    provenance: `harvested by ScanBench ${manifest.version} with seed ${seed}, from sources with the hash ${setHash(source.sources)}`,
    licence: licenceOf(source),
    files: await filesNaming(source, out),
    isComplete: false,
    plan: [],
    tops: new Chance(seed, 'tops').shuffled(listed).map((top) => ({
      ...top,
      stem: stemOf(top.name),
      dropped: { vacuous: 0, duplicate: 0, constant: 0 },
      mutants: [],
      tasks: [],
    })),
  }
  writeOutputs(inFolder(out, textsOfJournal(journal)), writing)
  return journal
}

/** Why the harvest that is there cannot be taken further, if so. */
function misfit(journal: Journal, { out, count }: Opening, fingerprint: string): string | undefined {
  if (journal.fingerprint !== fingerprint)
    return 'of other sources, or with another seed, top, project name or settings'
  const planned = journal.plan.reduce((sum, { wanted }) => sum + wanted, tasksIn(journal).length)
  if (count !== undefined && count < planned) return `with more than ${count} tasks`
  const lost = [...journal.files, ...filesOfTasks(journal)].find((file) => !existsSync(join(out, file)))
  return lost && `that has lost ${lost}`
}

interface Begun {
  journal: Journal
  sources: SourceFile[]
}

/** The copy is written again, as the evidence so far is about that text. A licence may be given late. */
async function goOn(earlier: Journal, source: Source, opening: Opening, writing: Writing): Promise<Begun> {
  const { out, count = null } = opening
  const takesLicence = opening.licence !== undefined || earlier.licence === NO_LICENCE
  const journal = { ...earlier, count, isComplete: false, licence: takesLicence ? licenceOf(source) : earlier.licence }
  writeOutputs(copyOf(takesLicence ? source : { ...source, licences: [] }, out), writing)
  const sources = await readCopy(out, journal.files)
  if (journal.licence !== earlier.licence) {
    const texts = journal.tops.flatMap((top) => textsOfTop(journal, top, sources, source.settings))
    writeOutputs(inFolder(out, [...texts, ...textsOfJournal(journal)]), writing)
  }
  return { journal, sources }
}

export async function begin(
  source: Source,
  opening: Opening,
  writing: Writing,
  context: HarvestContext,
): Promise<Begun> {
  const { out, seed, project = source.name } = opening
  const fingerprint = hashOf([setHash(source.sources), source.top, source.settings, seed, project, EDITION])
  const earlier = await readJournal(out).catch((error: unknown) => {
    if (!writing.force) throw error
    return undefined
  })
  const objection = earlier && misfit(earlier, opening, fingerprint)
  if (objection && !writing.force && tasksIn(earlier).length > 0) {
    const help = 'Choose another folder, or start afresh with --force.'
    throw badInput('HARV002', `This folder holds a harvest ${objection}`, { file: out, help })
  }
  if (earlier && !objection && tasksIn(earlier).length > 0) return goOn(earlier, source, opening, writing)
  const journal = await start(source, opening, { fingerprint, replaced: earlier }, writing, context)
  return { journal, sources: await readCopy(out, journal.files) }
}
