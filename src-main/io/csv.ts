import { CsvError, parse } from 'csv-parse/sync'
import { badInput, InputError, lineSpan, type SourceFile } from '../diagnostics/diagnostic.ts'

export interface CsvRow {
  /** Trimmed. A row of the table has as many as the header. */
  cells: string[]
  line: number
}

/** One sheet of a workbook, as CSV with commas. */
export interface Sheet {
  name: string
  text: string
}

/** A CSV file, or a workbook with the text of its first sheet. */
export interface TableFile extends SourceFile {
  sheets?: Sheet[]
}

export interface CsvTable {
  /** The text that the rows' lines refer to. */
  source: SourceFile
  header: CsvRow
  rows: CsvRow[]
  /** With any other than a comma, numbers may have a decimal comma. */
  delimiter: string
}

/** Says whether a row is the header, which is how title rows above it are told apart. */
type HeaderTest = (cells: string[]) => boolean

const DELIMITERS = [',', ';', '\t', '|']
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*(?=\n)/i
const SNIFFED_ROWS = 200

const extentOf = ({ cells }: CsvRow): number => cells.findLastIndex((cell) => cell !== '') + 1

/** With `isGrid`, rows are numbered as in a spreadsheet, where a cell with a line break is still in one row. */
function readRows({ path, text }: SourceFile, delimiter: string, count?: number, isGrid = false): CsvRow[] {
  const rows: CsvRow[] = []
  let line = 1
  const keep = (record: string[], { lines }: { lines: number }): null => {
    const cells = record.map((cell) =>
      cell
        .replace(/[\u200b\ufeff]/g, '')
        .replace(/[\u00a0\u202f]/g, ' ')
        .trim(),
    )
    if (cells.some(Boolean)) rows.push({ cells, line })
    line = (isGrid ? line : lines) + 1
    return null
  }
  try {
    parse(text, {
      delimiter,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      to_line: count,
      on_record: keep,
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'is never closed' : 'is followed by more text in its cell'
    throw badInput('CSV001', `A quotation in this row ${cause}`, {
      span: lineSpan(path, line),
      help: 'Put quotes around the whole cell, and double each quote inside it.',
    })
  }
  return rows
}

/** The commonest value and how often it occurs; the larger value wins a tie. */
function commonest(values: number[]): { value: number; count: number } {
  const counts = new Map<number, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  const [value, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0]
  return { value, count }
}

/** The delimiter that splits most rows into the same number of cells. */
function sniffDelimiter(source: SourceFile): string {
  const agreement = (delimiter: string): number => {
    try {
      const widths = readRows(source, delimiter, SNIFFED_ROWS).map(({ cells }) => cells.length)
      return commonest(widths.filter((width) => width > 1)).count
    } catch (error) {
      if (error instanceof InputError) return source.text.includes(delimiter) ? 0.5 : 0
      throw error
    }
  }
  const scores = DELIMITERS.map(agreement)
  return DELIMITERS[scores.indexOf(Math.max(...scores))]
}

/** A title fills fewer columns than the table below it. */
function firstFullRow(rows: CsvRow[]): number {
  const width = commonest(rows.map(extentOf)).value
  const index = rows.findIndex((row) => extentOf(row) >= width && row.cells.filter(Boolean).length * 2 >= width)
  return Math.max(0, index)
}

/** The one sheet that has such a header, or of several the one that is named `usual`. With none, the first. */
function chooseSheet({ path, text, sheets = [] }: TableFile, isHeader?: HeaderTest, usual?: string): SourceFile {
  const fitting = sheets.filter(({ text }) =>
    readRows({ path, text }, ',', SNIFFED_ROWS).some(({ cells }) => isHeader?.(cells)),
  )
  const named = fitting.find(({ name }) => name.toLowerCase() === usual)
  if (!named && fitting.length > 1) {
    throw badInput('CSV005', `Several sheets hold such a table: ${fitting.map(({ name }) => name).join(', ')}`, {
      file: path,
      help: 'Hide the others, or save the one that you mean as a file of its own.',
    })
  }
  return { path, text: (named ?? fitting.at(0))?.text ?? text }
}

function readAll(source: SourceFile, isSheet: boolean, isGrid = false): { all: CsvRow[]; delimiter: string } {
  const stated = SEPARATOR_LINE.exec(source.text)
  const body = { path: source.path, text: source.text.slice(stated?.[0].length ?? 0) }
  const delimiter = isSheet ? ',' : (stated?.[1] ?? sniffDelimiter(body))
  return { all: readRows(body, delimiter, undefined, isGrid), delimiter }
}

/** The rows that hold anything, of a CSV file or of each sheet, for a table that has more than one header. */
export function readGrids({ path, text, sheets }: TableFile): { sheet?: string; rows: CsvRow[] }[] {
  if (!sheets) return [{ rows: readAll({ path, text }, false, true).all }]
  return sheets.map(({ name, text }) => ({ sheet: name, rows: readAll({ path, text }, true, true).all }))
}

/**
 * Reads a table as spreadsheets and people save it: any common delimiter, a `sep=` line, title rows, blank rows and
 * empty columns at the end. If no row passes `isHeader`, the likeliest row is taken, so that the caller can say what
 * it lacks.
 */
export function readCsv(file: TableFile, isHeader?: HeaderTest, usualSheet?: string): CsvTable {
  const source = chooseSheet(file, isHeader, usualSheet)
  const { all, delimiter } = readAll(source, file.sheets !== undefined)
  if (all.length === 0) throw badInput('CSV002', 'The table is empty', { file: source.path })

  const recognised = isHeader ? all.findIndex(({ cells }) => isHeader(cells)) : -1
  const headerIndex = recognised >= 0 ? recognised : firstFullRow(all)
  const width = extentOf(all[headerIndex])
  const [header, ...rows] = all.slice(headerIndex).map((row) => {
    if (extentOf(row) > width) {
      throw badInput('CSV003', `This row has ${extentOf(row)} cells, but the header has ${width}`, {
        span: lineSpan(source.path, row.line),
        help: `Name every column, and put quotes around a cell that holds ${JSON.stringify(delimiter)}.`,
      })
    }
    return { line: row.line, cells: Array.from({ length: width }, (_, column) => row.cells[column] ?? '') }
  })
  return { source, header, rows, delimiter }
}
