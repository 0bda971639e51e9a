/** Reads a cause-and-effect matrix: causes down and effects across, or the reverse, and a requirement in each marked cell. */
import { badInput, InputError, lineSpan, type Span } from '../diagnostics/diagnostic.ts'
import { readGrids, type CsvRow, type TableFile } from '../io/csv.ts'
import { FormulaText } from '../properties/formula.ts'
import { parseAssumption } from '../properties/parse.ts'
import { delayOf } from '../properties/patterns.ts'
import { asOperand } from '../properties/spelling.ts'
import type { Matrix, MatrixLine, Requirement } from './project.ts'

const CAUSE_HEAD = /^causes?(?:\s*[/\\]\s*effects?)?$/i
const EFFECT_HEAD = /^effects?$/i
/** What the column of the rows' conditions may be headed, the likeliest first. */
const CONDITION_HEADS = [/^(?:condition|expression|formula)$/i, /^(?:tag|signal|variable)$/i, CAUSE_HEAD, EFFECT_HEAD]
const ID_HEAD = /^(?:id|no\.?|nr\.?|#|ref\.?)$/i
const NOTES_HEAD = /^(?:notes?|comments?|remarks?|sil|pl|rev\.?|revision)$/i

const AT_ONCE = /^(?:x|×|✓|✔|✗|✘|•|●|1|true|yes)$/i
const NO_MARK = /^(?:|[-–—.0]|false|no)$/i

const delayIn = (mark: string): string | undefined => delayOf(mark.replace(/^x\b|[()]/gi, ''))

type Line = MatrixLine & { id: string }
type Asked = Pick<Requirement, 'id' | 'sentence' | 'formula' | 'span'>

/** As a spreadsheet names it, such as `D7`. */
function addressOf(line: number, column: number): string {
  const letters = (index: number): string =>
    index < 0 ? '' : letters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26))
  return `${letters(column)}${line}`
}

function headerIn(rows: CsvRow[]): { at: number; column: number } | undefined {
  for (const head of CONDITION_HEADS) {
    // A title such as "Causes" has no effects beside it.
    const columnIn = ({ cells }: CsvRow): number =>
      cells.findIndex((cell, column) => head.test(cell) && cells.slice(column + 1).some(Boolean))
    const at = rows.findIndex((row) => columnIn(row) >= 0)
    if (at >= 0) return { at, column: columnIn(rows[at]) }
  }
  return undefined
}

class SheetReader {
  private readonly header: CsvRow
  private readonly above?: CsvRow
  private readonly body: CsvRow[]
  /** What the rows are, and what the columns are. */
  private readonly roles: ['cause', 'effect'] | ['effect', 'cause']

  constructor(
    private readonly place: Pick<Matrix, 'file' | 'sheet'>,
    private readonly rows: CsvRow[],
    at: number,
    private readonly conditions: number,
  ) {
    this.header = rows[at]
    this.above = rows[at - 1]?.line === this.header.line - 1 ? rows[at - 1] : undefined
    this.body = rows.slice(at + 1)
    const isHeaded = (head: RegExp): boolean =>
      this.header.cells.slice(0, conditions + 1).some((cell) => head.test(cell))
    this.roles = isHeaded(EFFECT_HEAD) && !isHeaded(CAUSE_HEAD) ? ['effect', 'cause'] : ['cause', 'effect']
  }

  read(): { matrix: Matrix; asked: Asked[] } {
    const width = this.rows.reduce((most, { cells }) => Math.max(most, cells.length), 0)
    const isMarked = ({ cells }: CsvRow, column: number): boolean => !NO_MARK.test(cells[column] ?? '')
    const columns = Array.from({ length: width }, (_, column) => column).filter(
      (column) => column > this.conditions && !this.isNotes(column) && this.body.some((row) => isMarked(row, column)),
    )
    const marked = this.body.filter((row) => columns.some((column) => isMarked(row, column)))
    if (marked.length === 0)
      throw this.fault(this.header, this.conditions, 'No cell is marked', 'Put an X where a cause has an effect.')
    const causeFirst = <Part>(ofRow: Part, ofColumn: Part): Part[] =>
      this.roles[0] === 'cause' ? [ofRow, ofColumn] : [ofColumn, ofRow]
    const across = this.across(columns)
    const [causes, effects] = causeFirst(
      marked.map((row) => this.down(row)),
      across,
    )
    const found = marked.flatMap((row, rowIndex) =>
      columns.flatMap((column, columnIndex) => {
        if (!isMarked(row, column)) return []
        const [cause, effect] = causeFirst(rowIndex, columnIndex)
        const id = `${causes[cause].id}/${effects[effect].id}`
        const cell = { id, cause, effect, mark: row.cells[column], row: row.line - 1, column }
        return { cell, asked: { id, ...this.requirement(row, column, causes[cause], effects[effect]) } }
      }),
    )
    const grid = Array.from({ length: this.rows.at(-1)!.line }, (): string[] => [])
    for (const { line, cells } of this.rows) grid[line - 1] = cells
    const lines = (all: Line[]): MatrixLine[] => all.map(({ name, condition }) => ({ name, condition }))
    return {
      matrix: {
        ...this.place,
        causes: lines(causes),
        effects: lines(effects),
        cells: found.map(({ cell }) => cell),
        grid,
      },
      asked: found.map(({ asked }) => asked),
    }
  }

  /** `Rev` may as well be a motor's reverse. A 1 is taken for a mark only where another column has one. */
  private isNotes(column: number): boolean {
    const isHeaded = (at: number): boolean => NOTES_HEAD.test(this.header.cells[at] || (this.above?.cells[at] ?? ''))
    if (!isHeaded(column)) return false
    const usesOnes = this.body.some(({ cells }) =>
      cells.some((cell, at) => cell === '1' && at > this.conditions && !isHeaded(at)),
    )
    const isMark = (cell: string): boolean =>
      /^\d+$/.test(cell) ? cell === '1' && usesOnes : AT_ONCE.test(cell) || delayIn(cell) !== undefined
    return !this.body.every(({ cells }) => NO_MARK.test(cells[column] ?? '') || isMark(cells[column]))
  }

  /** The row above names the columns if it names each, and is else a title. */
  private across(columns: number[]): Line[] {
    const names = columns.map((column) => this.above?.cells[column]?.replace(/\s+/g, ' '))
    const areNames = names.every(Boolean) && new Set(names).size === names.length
    return columns.map((column, index) => {
      const condition = this.condition(this.header, column, this.roles[1])
      const name = areNames ? names[index]! : condition
      return { id: name, name, condition }
    })
  }

  private down(row: CsvRow): Line {
    const condition = this.condition(row, this.conditions, this.roles[0])
    const idColumn = this.header.cells.slice(0, this.conditions).findIndex((cell) => ID_HEAD.test(cell))
    const words = row.cells.slice(0, this.conditions).filter((cell, column) => cell && column !== idColumn)
    const name = words.join(', ').replace(/\s+/g, ' ') || condition
    return { id: row.cells[idColumn] || name, name, condition }
  }

  private condition(row: CsvRow, column: number, what: 'cause' | 'effect'): string {
    const text = (row.cells[column] ?? '').replace(/\s+/g, ' ').replace(/[“”„]/g, '"')
    const help = `Write the ${what} in the program's names, as in NOT GuardClosed or Level > 90.`
    if (text === '') throw this.fault(row, column, `This ${what} has marks, but no condition`, help)
    try {
      parseAssumption(new FormulaText(text, 'assumption'))
      return text
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      throw this.fault(row, column, `"${text}" is no condition: ${error.diagnostics[0].message}`, help)
    }
  }

  private requirement(row: CsvRow, column: number, cause: MatrixLine, effect: MatrixLine): Omit<Asked, 'id'> {
    const mark = row.cells[column]
    const [a, b] = [cause, effect].map(({ condition }) => asOperand(condition))
    const delay = delayIn(mark)
    if (!delay && !AT_ONCE.test(mark)) {
      const help = 'Write X for the same cycle, or a delay such as 2s or 3 cycles. Head a column of remarks "Notes".'
      throw this.fault(row, column, `"${mark}" is no mark`, help)
    }
    const hasWords = [cause, effect].some(({ name, condition }) => name !== condition)
    const after = delay ? `, after ${delay.replace('T#', '')} at the latest` : ''
    return {
      sentence: hasWords ? `${cause.name}: ${effect.name}${after}.` : undefined,
      formula: delay ? `whenever ${a} for ${delay} then ${b}` : `always ${a} -> ${b}`,
      span: this.spanAt(row, column),
    }
  }

  /** A column of the table counts as a column of its line. */
  private spanAt({ line }: CsvRow, column: number): Span {
    return lineSpan(this.place.file, line, column + 1)
  }

  private fault(row: CsvRow, column: number, message: string, help: string): InputError {
    const sheet = this.place.sheet ? ` of ${this.place.sheet}` : ''
    return badInput('PROJ003', `Cell ${addressOf(row.line, column)}${sheet}: ${message}`, {
      span: this.spanAt(row, column),
      help,
    })
  }
}

/** One for each sheet that has the header. */
export function readMatrices(table: TableFile): { matrix: Matrix; asked: Asked[] }[] {
  const file = table.path
  const noHeader = (what: string): InputError =>
    badInput('PROJ003', `${what} has no column headed "Condition", with the effects to its right`, {
      file,
      help: 'The header is such as: id, Cause, Condition, NOT Pump, NOT Heater. Hide a sheet that is no matrix.',
    })
  const matrices = readGrids(table).flatMap(({ sheet, rows }) => {
    const header = headerIn(rows)
    if (header) return new SheetReader({ file, sheet }, rows, header.at, header.column).read()
    // A cover sheet is left out, but not one whose marks would then go unchecked.
    if (sheet && rows.some(({ cells }) => cells.some((cell) => /^x$/i.test(cell)))) throw noHeader(`The sheet ${sheet}`)
    return []
  })
  if (matrices.length === 0) throw noHeader('It')
  return matrices
}
