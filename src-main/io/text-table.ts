export type TableCell = string | number | null | undefined

/** Aligned columns. The `numeric` ones, by default those that hold numbers, are aligned to the right. */
export function textTable(
  header: string[],
  rows: TableCell[][],
  numeric = header.map((_, column) => rows.some((row) => typeof row[column] === 'number')),
): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => String(cell ?? '').replace(/\s+/g, ' ')))
  const widths = header.map((_, column) => lines.reduce((width, line) => Math.max(width, line[column].length), 0))
  const pad = (cell: string, column: number): string =>
    numeric[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column])
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n')
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ')
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`
}

/** The first names, and how many more there are. */
export function firstNames(names: string[], shown: number): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '')
}
