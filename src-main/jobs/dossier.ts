/** Gathers the facts of a project's dossier, and writes them as a page or a PDF. */
import { createHash } from 'node:crypto'
import { stat } from 'node:fs/promises'
import { dirname, relative, resolve, sep } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import type { ListedSuspect } from '../explain/explain.ts'
import { accessing, readBytes } from '../io/read-file.ts'
import { looksLikeXml } from '../io/text.ts'
import { skippedIn } from '../language/unread.ts'
import type { Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import type { CheckedProject } from '../project/check-project.ts'
import { composeDossier } from '../reports/dossier/compose.ts'
import type { Dossier, Suspects } from '../reports/dossier/dossier.ts'
import type { Figure } from '../reports/dossier/figure.ts'
import { documentToHtml } from '../reports/dossier/html.ts'
import { networkFigure } from '../reports/dossier/network.ts'
import { placeText } from '../reports/dossier/wording.ts'
import { mapWithProgress } from '../runner/context.ts'
import { translatorVersion } from '../runner/machine.ts'
import type { JobContext } from './jobs.ts'

export type DossierFormat = 'html' | 'pdf'

const MOST_SUSPECTS = 4
const LONGEST_LINE = 200
const MOST_NETWORKS = 2
const LOCALISING = { timeoutSeconds: 60 }

async function networksOf(lines: ListedSuspect[], { sources }: Task, context: JobContext): Promise<Figure[]> {
  const drawn = lines.filter(({ span }) => span.element)
  const figures: Figure[] = []
  for (const place of [...new Set(drawn.map(({ span }) => placeText(span)))].slice(0, MOST_NETWORKS)) {
    const own = drawn.filter(({ span }) => placeText(span) === place)
    const { file, element } = own[0].span
    const source = sources.find(({ path }) => path === file)
    const diagram = source && (await context.jobs.drawDiagrams({ source })).find(({ pou }) => pou === element!.pou)
    const marked = own.flatMap(({ span, focus }) => [span, focus].flatMap((each) => each?.element?.localId ?? []))
    const figure = diagram && networkFigure(diagram, marked, place)
    if (figure) figures.push(figure)
  }
  return figures
}

/** A condition or a label says little without the rest of its line. Markup is left out. */
function wholeLineOf({ span, text }: ListedSuspect, { sources }: Task): string {
  const source = sources.find(({ path }) => path === span.file)?.text ?? ''
  const line = source
    .split('\n', span.line)
    .at(-1)!
    .replace(/^.*<!\[CDATA\[|\]\]>.*$/g, '')
    .replace(/\s+/g, ' ')
    .trim()
  const isCode =
    !span.element &&
    line.includes(text) &&
    line.length <= LONGEST_LINE &&
    !(looksLikeXml(source) && /<\/|\/>|&\w+;/.test(line))
  return isCode ? line : text
}

export async function suspectsOf(task: Task, trace: Trace, context: JobContext): Promise<Suspects> {
  try {
    const { suspects } = await context.jobs.explain({ task, trace, ...LOCALISING }, LOCALISING)
    const keyOf = ({ span }: ListedSuspect): string => `${span.file} ${span.element?.localId ?? span.line}`
    const best = suspects
      .filter((each, at) => suspects.findIndex((other) => keyOf(other) === keyOf(each)) === at)
      .slice(0, MOST_SUSPECTS)
    const lines = best.map((each) => ({ span: each.span, instance: each.instance, text: wholeLineOf(each, task) }))
    return { lines, figures: await networksOf(best, task, context) }
  } catch (error) {
    context.signal.throwIfAborted()
    const why = error instanceof InputError ? error.diagnostics[0].message : (error as Error).message
    return { lines: [], figures: [], shortfall: `The search for suspect lines did not finish: ${why}` }
  }
}

const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex')

/** A hash must be that of the bytes that were checked. */
async function hashesOf(paths: string[], shown: (path: string) => string, since: Date): Promise<Dossier['files']> {
  const files: Dossier['files'] = []
  for (const file of new Set(paths.map((path) => resolve(path)))) {
    if (!(await accessing(file, (path) => stat(path))).isFile()) continue
    const bytes = await readBytes(file)
    const { mtime } = await stat(file)
    if (since < mtime && mtime <= new Date())
      throw badInput('EXPL005', 'It was changed during the check, so there is no dossier', {
        file,
        help: 'Check again.',
      })
    files.push({ path: shown(file), sha256: sha256(bytes) })
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1))
}

function outputsOf({ report, tasks }: CheckedProject, context: JobContext): Promise<Dossier['outputs']> {
  const all = report.results.map(({ id, top, verdict }, index) => ({ id, top, verdict, task: tasks[index] }))
  const tops = [...new Map(report.tops.map((each) => [each.top, each])).values()]
  return Promise.all(
    tops.map(async ({ top, outputs }) => {
      const requirements = all.filter((each) => each.top === top && each.verdict !== 'unsupported')
      return { top, outputs: await context.jobs.namedOutputs({ requirements, outputs }) }
    }),
  )
}

/** The project was checked from `began` on, and `paths` are the files and folders that it was read from. */
export async function dossierOf(
  checked: CheckedProject,
  { format, began, paths, isPartial }: { format: DossierFormat; began: Date; paths: string[]; isPartial: boolean },
  context: JobContext,
): Promise<string | Uint8Array> {
  const { report, tasks } = checked
  const folder = resolve(dirname(report.file ?? '.'))
  const shown = (path: string): string => relative(folder, path).replaceAll(sep, '/')
  const files = await hashesOf(paths, shown, began)
  const violated = report.results.flatMap(({ id, trace, verdict }, index) =>
    trace && verdict === 'false' ? { id, trace, task: tasks[index] } : [],
  )
  const suspects = await mapWithProgress(
    context,
    { label: 'Looking for suspect lines' },
    violated,
    async ({ id, task, trace }) => [id, await suspectsOf(task, trace, context)] as const,
  )
  const document = composeDossier({
    report,
    madeAt: began,
    version: `${manifest.version} (build ${translatorVersion()})`,
    isPartial,
    files,
    fingerprint: sha256(files.map((each) => `${each.sha256}  ${each.path}\n`).join('')),
    skipped: skippedIn(tasks[0].sources).map((each) => ({ ...each, file: shown(each.file) })),
    suspects: new Map(suspects),
    outputs: await outputsOf(checked, context),
  })
  return format === 'html'
    ? documentToHtml(document)
    : (await import('../reports/dossier/pdf.ts')).documentToPdf(document)
}
