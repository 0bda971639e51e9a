/** Checks a project, and writes the files for a pipeline and the marked matrix. */
import { parse } from 'node:path'
import { badInput } from '../diagnostics/diagnostic.ts'
import { extensionOf } from '../io/file-names.ts'
import { requireWritable, writeOutputs } from '../io/outputs.ts'
import { projectOf, type ProjectArguments } from '../project/asked.ts'
import type { CheckOptions } from '../project/check-project.ts'
import type { Project } from '../project/project.ts'
import type { ProjectReport } from '../project/report.ts'
import { checkAndHandOver, type HandOver } from './hand-over.ts'
import type { JobContext } from './jobs.ts'

const FORMATS = {
  junit: {
    ending: 'junit.xml',
    render: async (report) => (await import('../reports/project/junit.ts')).toJunit(report),
  },
  sarif: { ending: 'sarif', render: async (report) => (await import('../reports/project/sarif.ts')).toSarif(report) },
  xlsx: {
    ending: 'marked.xlsx',
    render: async (report) => (await import('../reports/project/marked-matrix.ts')).markedXlsx(report),
  },
  csv: {
    ending: 'marked.csv',
    render: async (report) => (await import('../reports/project/marked-matrix.ts')).markedCsv(report),
  },
} satisfies Record<string, { ending: string; render(report: ProjectReport): Promise<string | Uint8Array> }>

export type ProjectFormat = keyof typeof FORMATS

export type ProjectRequest = ProjectArguments & CheckOptions

/** The paths to write. */
export interface ProjectOutputs extends HandOver {
  junit?: string
  sarif?: string
  markedMatrix?: string
}

function matrixFormatOf(path: string): ProjectFormat {
  const format = extensionOf(path).slice(1)
  if (format === 'xlsx' || format === 'csv') return format
  throw badInput('API003', 'A marked matrix is written as .xlsx or as .csv', { file: path })
}

function requireMatrix({ sections, file }: Project, formats: ProjectFormat[]): void {
  if (
    formats.some((format) => format === 'xlsx' || format === 'csv') &&
    sections.every(({ matrices }) => matrices.length === 0)
  )
    throw badInput('API008', 'There is no matrix to mark', {
      file,
      help: 'Name one in the project file, as in "matrix: interlocks.xlsx".',
    })
}

export async function checkProjectFiles(
  request: ProjectRequest & ProjectOutputs,
  context: JobContext,
): Promise<ProjectReport & { written: string[] }> {
  const { junit, sarif, markedMatrix } = request
  const asked: [string | undefined, ProjectFormat | undefined][] = [
    [junit, 'junit'],
    [sarif, 'sarif'],
    [markedMatrix, undefined],
  ]
  const planned = asked.flatMap(([path, format]) =>
    path ? { path, format: format ?? matrixFormatOf(path), consent: 'named' as const } : [],
  )
  const project = await projectOf(request)
  requireMatrix(
    project,
    planned.map(({ format }) => format),
  )
  const writing = { command: 'check' }
  requireWritable(planned, writing)
  const { report, written } = await checkAndHandOver(project, request, context)
  const outputs = await Promise.all(
    planned.map(async (each) => ({ ...each, content: await FORMATS[each.format].render(report) })),
  )
  return { ...report, written: [...writeOutputs(outputs, writing), ...written] }
}

/** One such file, for a host that saves it itself. */
export async function exportProject(
  request: ProjectRequest & { format: ProjectFormat },
  context: JobContext,
): Promise<{ fileName: string; base64: string }> {
  const project = await projectOf(request)
  requireMatrix(project, [request.format])
  const { report } = await checkAndHandOver(project, request, context)
  const { ending, render } = FORMATS[request.format]
  return {
    fileName: `${parse(project.file ?? 'scanbench').name}.${ending}`,
    base64: Buffer.from(await render(report)).toString('base64'),
  }
}
