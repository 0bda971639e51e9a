/** Checks a project for people: each trace gets its story, and a dossier and TcUnit tests are written if asked for. */
import { badInput, InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { storyFor } from '../explain/story/told.ts'
import type { ExportedTest } from '../explain/tcunit/export.ts'
import { extensionOf } from '../io/file-names.ts'
import { withFilesNoted } from '../io/inputs.ts'
import { inFolder, requireWritable, writeOutputs } from '../io/outputs.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { checkProject, type CheckedProject, type CheckOptions } from '../project/check-project.ts'
import type { Project } from '../project/project.ts'
import { mapWithProgress } from '../runner/context.ts'
import type { DossierFormat } from './dossier.ts'
import type { JobContext } from './jobs.ts'

export interface HandOver {
  /** A file that ends in `.html` or `.pdf`. */
  dossier?: string
  /** A folder. */
  tcunit?: string
  force?: boolean
}

export interface HandedOver extends CheckedProject {
  written: string[]
}

const RUNNING_A_TEST = 30

export function testOf(name: string, task: Task, trace: Trace, context: JobContext): Promise<ExportedTest> {
  return context.jobs.tcunitTest({ name, task, trace, timeoutSeconds: RUNNING_A_TEST })
}

async function checkAndTell(project: Project, options: CheckOptions, context: JobContext): Promise<CheckedProject> {
  const checked = await checkProject(project, options, context)
  const traced = checked.report.results.flatMap((result, at) =>
    result.trace ? { result, task: checked.tasks[at] } : [],
  )
  await mapWithProgress(
    context,
    { label: 'Shortening traces', jobs: options.jobs },
    traced,
    async ({ result, task }) => {
      result.story = await storyFor(task, result, context, options.limits)
    },
  )
  return checked
}

function dossierFormatOf(path: string): DossierFormat {
  const ending = extensionOf(path)
  if (/^\.(?:html?|pdf)$/.test(ending)) return ending === '.pdf' ? 'pdf' : 'html'
  throw badInput('API003', 'A dossier is written as .html or .pdf', { file: path })
}

/** A dossier vouches for its evidence, so none is taken from an earlier check. */
export function checkForDossier(
  project: Project,
  options: CheckOptions,
  format: DossierFormat,
  context: JobContext,
): Promise<CheckedProject & { content: string | Uint8Array }> {
  return context.pool.keepingWorkers(async () => {
    const began = new Date()
    const [checked, read] = await withFilesNoted(() =>
      checkAndTell(project, { ...options, certify: true, reuse: false }, context),
    )
    const { dossierOf } = await import('./dossier.ts')
    return {
      ...checked,
      content: await dossierOf(
        checked,
        {
          format,
          began,
          paths: [...project.inputs, ...read],
          isPartial: options.only !== undefined || project.isPart === true,
        },
        context,
      ),
    }
  })
}

/** What became of each test goes into the report's notes. */
async function testsOf({ report, tasks }: CheckedProject, context: JobContext): Promise<ExportedTest['files']> {
  const violated = report.results.flatMap((result, at) =>
    result.trace && result.verdict === 'false' ? { ...result, task: tasks[at] } : [],
  )
  const tests = await mapWithProgress(context, { label: 'Writing tests' }, violated, async ({ id, task, trace }) => {
    const note = (severity: Diagnostic['severity'], text: string): unknown =>
      report.notes.push({ code: 'EXPL004', severity, message: `${id}: ${text}` })
    try {
      const { files, fails, remark } = await testOf(id, task, trace!, context)
      note(fails ? 'note' : 'warning', `${files[0].name} is its test. ${remark}`)
      return files
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      note('warning', error.diagnostics[0].message)
      return []
    }
  })
  return tests.flat()
}

export function checkAndHandOver(
  project: Project,
  options: CheckOptions & HandOver,
  context: JobContext,
): Promise<HandedOver> {
  const { dossier, tcunit, force } = options
  const writing = { command: 'check', force }
  const named =
    dossier === undefined ? undefined : { path: dossier, format: dossierFormatOf(dossier), consent: 'named' as const }
  if (named) requireWritable([named], writing)
  return context.pool.keepingWorkers(async () => {
    const { content, ...checked } = named
      ? await checkForDossier(project, options, named.format, context)
      : { ...(await checkAndTell(project, options, context)), content: '' }
    const tests = tcunit === undefined ? [] : inFolder(tcunit, await testsOf(checked, context))
    return { ...checked, written: writeOutputs([...(named ? [{ ...named, content }] : []), ...tests], writing) }
  })
}
