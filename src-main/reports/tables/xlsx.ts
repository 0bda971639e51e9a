import writeExcelFile from 'write-excel-file/node'
import { oneLine } from '../charts/labels.ts'
import type { DataValue, Table } from './table.ts'

const LONGEST_CELL = 32_767
const LONGEST_SHEET_NAME = 31

/** `_x0041_` is the format's escape for `A`, so a name that looks like it has its underscore escaped. */
export function cellText(text: string): string {
  return oneLine(text.slice(0, LONGEST_CELL)).replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_')
}

export function widthOf(values: DataValue[]): number {
  const lengths = values.map((value) => (typeof value === 'string' ? value.length : 6))
  return Math.min(50, 2 + lengths.reduce((a, b) => Math.max(a, b), 4))
}

/** A sheet for each table. Text cells have the type of text, so none is run as a formula. */
export function toXlsx(tables: Table[]): Promise<Uint8Array> {
  const sheets = tables.map(({ name, data: { header, rows } }) => ({
    sheet: name.slice(0, LONGEST_SHEET_NAME),
    stickyRowsCount: 1,
    columns: header.map((title, index) => ({ width: widthOf([title, ...rows.map((row) => row[index])]) })),
    data: [
      header.map((title) => ({ value: cellText(title), type: String, fontWeight: 'bold' as const })),
      ...rows.map((row) => row.map((value) => (typeof value === 'string' ? cellText(value) : value))),
    ],
  }))
  return writeExcelFile(sheets).toBuffer()
}
