/** The cause-and-effect matrices as they came, with the outcome in each marked cell. */
import writeExcelFile from 'write-excel-file/node'
import { parse } from 'node:path'
import { fileNamer } from '../../io/file-names.ts'
import { assumedLines } from '../../program/assumed.ts'
import type { Matrix } from '../../project/project.ts'
import { isVacuous, type ProjectReport, type RequirementResult } from '../../project/report.ts'
import { csvOf } from '../tables/csv.ts'
import { cellText, widthOf } from '../tables/xlsx.ts'
import { statusText } from './details.ts'

/** Only a plain pass is green. The word says the same as the colour. */
const COLOURS = {
  passed: '#C6EFCE',
  'passed, but vacuous': '#FFEB9C',
  VIOLATED: '#FFC7CE',
  'violated, accepted': '#FCE4D6',
  INCONCLUSIVE: '#FFEB9C',
  'not checked': '#D9D9D9',
}

type Outcome = keyof typeof COLOURS

function outcomeOf(result: RequirementResult | undefined): Outcome {
  if (!result) return 'not checked'
  if (isVacuous(result)) return 'passed, but vacuous'
  return (
    { passed: 'passed', violated: 'VIOLATED', accepted: 'violated, accepted', inconclusive: 'INCONCLUSIVE' } as const
  )[result.status]
}

type Marked = { text: string; outcome?: Outcome }[][]

function marked({ grid, cells }: Matrix, results: Map<string, RequirementResult>): Marked {
  const rows: Marked = grid.map((row) => row.map((text) => ({ text })))
  for (const { id, mark, row, column } of cells) {
    const outcome = outcomeOf(results.get(id))
    rows[row][column] = { text: `${mark}: ${outcome}`, outcome }
  }
  return rows
}

const byId = ({ results }: ProjectReport): Map<string, RequirementResult> =>
  new Map(results.map((each) => [each.id, each]))

/** Several matrices stand one below the other. */
export function markedCsv(report: ProjectReport): string {
  const rows = report.matrices.flatMap((matrix, index) => [...(index > 0 ? [[]] : []), ...marked(matrix, byId(report))])
  return csvOf(rows.map((row) => row.map(({ text }) => text)))
}

function detailsOf({ matrices }: ProjectReport, results: Map<string, RequirementResult>): Marked {
  const rows = matrices.flatMap(({ cells }) => cells).flatMap(({ id }) => results.get(id) ?? [])
  return [
    ['Cell', 'Outcome', 'Formula', 'In words', 'Warnings', 'Assumptions'].map((text) => ({ text })),
    ...rows.map((each) => [
      { text: each.id },
      { text: statusText(each), outcome: outcomeOf(each) },
      ...[each.formula, each.reading, each.warnings.join('; '), assumedLines(each).join('; ')].map((text) => ({
        text,
      })),
    ]),
  ]
}

/** With room for the number that keeps two names apart, within Excel's 31. */
const LONGEST_NAME = 27

/** A sheet for each matrix, and one that says what each cell was taken to mean. */
export function markedXlsx(report: ProjectReport): Promise<Uint8Array> {
  const [results, unique] = [byId(report), fileNamer()]
  const named = report.matrices.map((matrix) => ({
    name: matrix.sheet ?? parse(matrix.file).name,
    rows: marked(matrix, results),
  }))
  const sheets = [...named, { name: 'Details', rows: detailsOf(report, results) }].map(({ name, rows }) => {
    const columns = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, column) => column)
    return {
      sheet: unique(name.slice(0, LONGEST_NAME)),
      columns: columns.map((column) => ({ width: widthOf(rows.map((row) => row[column]?.text ?? '')) })),
      data: rows.map((row) =>
        columns.map((column) => {
          const { text, outcome } = row[column] ?? {}
          return text ? { value: cellText(text), type: String, backgroundColor: outcome && COLOURS[outcome] } : null
        }),
      ),
    }
  })
  return writeExcelFile(sheets).toBuffer()
}
