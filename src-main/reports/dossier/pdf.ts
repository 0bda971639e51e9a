/** Lays a document out on A4 pages. Lengths are in points. */
import { buffer } from 'node:stream/consumers'
import { textsOf, type Block, type Cell, type Document, type TableBlock, type Text } from './document.ts'
import { INKS, WASHES } from './figure.ts'
import { Pen, type Style } from './pdf-pen.ts'

const PAGE = { left: 54, width: 487, top: 52, bottom: 786, footer: 812 }
const [BODY, CODE, LEADING] = [9, 7.8, 12.4]
const CELL = { above: 2.5, below: 3, between: 8 }
const POINTS_PER_PIXEL = 0.75
/** `room` is what must be left on the page, so that none stands alone at its foot. */
const HEADINGS = {
  1: { size: 21, above: 0, room: 0 },
  2: { size: 13.5, above: 20, room: 130 },
  3: { size: 10.5, above: 15, room: 110 },
  4: { size: 9, above: 8, room: 56 },
}
/** A table that is no higher stays on one page with its heading. */
const KEPT_WHOLE = 300
const LACKS_GLYPHS =
  'A character that the font lacks stands as its Unicode number, such as ‹4E2D›. The HTML dossier shows it.'

interface Line {
  text: string
  style: Style
  link?: string
}

const styleOf = ({ isCode, isStrong, tone }: Omit<Text, 'text'>): Style =>
  isCode ? { font: 'code', size: CODE, tone } : { font: isStrong ? 'strong' : 'plain', size: BODY, tone }

const depthOf = (cells: Line[][]): number => Math.max(...cells.map(({ length }) => length))
const heightOf = (cells: Line[][]): number => depthOf(cells) * LEADING + CELL.above + CELL.below

class Layout {
  private y = PAGE.top
  private chapter?: PDFKit.PDFOutline

  constructor(private readonly pen: Pen) {}

  add(block: Block, next?: Block): void {
    switch (block.kind) {
      case 'heading':
        return this.heading(block, next?.kind === 'table' ? this.heightOf(next) : 0)
      case 'paragraph':
        this.flow(this.linesOf(block, PAGE.width))
        return void (this.y += 3)
      case 'banner':
        return this.banner(block)
      case 'listing':
        return this.listing(block.text)
      case 'figure':
        return this.figure(block)
      case 'signatures':
        return this.signatures(block.labels)
      case 'table':
        return this.table(block)
    }
  }

  /** Gives whether it took a new page. */
  private need(height: number): boolean {
    if (this.y + height <= PAGE.bottom || this.y === PAGE.top) return false
    this.pen.pdf.addPage()
    this.y = PAGE.top
    return true
  }

  private linesOf(cell: Cell, width: number, base: Omit<Text, 'text'> = {}): Line[] {
    return textsOf(cell).flatMap((each) => {
      const style = styleOf({ ...base, ...each })
      return this.pen.lines(each.text, style, width).map((text) => ({ text, style, link: each.link }))
    })
  }

  private put({ text, style, link }: Line, x: number): void {
    const width = this.pen.write(text, style, x, this.y + BODY)
    if (link && text) this.pen.pdf.goTo(x, this.y, width, LEADING, link)
  }

  private flow(lines: Line[]): void {
    for (const line of lines) {
      this.need(LEADING)
      this.put(line, PAGE.left)
      this.y += LEADING
    }
  }

  private heading({ level, text, id, startsPage }: Block & { kind: 'heading' }, following: number): void {
    const { pen } = this
    const { size, above, room } = HEADINGS[level]
    const style: Style = { font: 'strong', size }
    const lines = pen.lines(text, style, PAGE.width)
    // A page that is nearly empty is not left so.
    const isPageUsed = this.y > PAGE.top + (PAGE.bottom - PAGE.top) / 3
    this.need(
      startsPage && isPageUsed
        ? Infinity
        : Math.max(room, following < KEPT_WHOLE ? following + above + 2 * size : 0) + (lines.length - 1) * size,
    )
    if (this.y > PAGE.top) this.y += above
    if (id) pen.pdf.addNamedDestination(id, 'XYZ', PAGE.left, this.y, null)
    if (level === 2) this.chapter = pen.pdf.outline.addItem(text)
    if (level === 3) this.chapter?.addItem(text)
    for (const line of lines) {
      this.need(1.3 * size)
      pen.write(line, style, PAGE.left, this.y + size)
      this.y += 1.3 * size
    }
    if (level === 2) pen.rule(PAGE.left, (this.y += 1), PAGE.width, 'plain', 1)
    this.y += level > 2 ? 2 : 6
  }

  private banner({ text, tone }: Block & { kind: 'banner' }): void {
    const style: Style = { font: 'strong', size: 11.5, tone }
    const lines = this.pen.lines(text, style, PAGE.width - 26)
    const height = 15 * lines.length + 16
    this.need(height)
    this.pen.pdf.rect(PAGE.left, this.y, PAGE.width, height).fill(WASHES[tone])
    this.pen.pdf.rect(PAGE.left, this.y, 3, height).fill(INKS[tone])
    lines.forEach((line, at) => this.pen.write(line, style, PAGE.left + 13, this.y + 19.5 + 15 * at))
    this.y += height + 8
  }

  private listing(text: string): void {
    const style = styleOf({ isCode: true })
    for (const line of text
      .replaceAll('\t', '    ')
      .split('\n')
      .flatMap((each) => this.pen.lines(each, style, PAGE.width - 12))) {
      this.need(LEADING)
      this.pen.pdf.rect(PAGE.left, this.y, PAGE.width, LEADING).fill(WASHES.plain)
      this.put({ text: line, style }, PAGE.left + 6)
      this.y += LEADING - 1.5
    }
    this.y += 8
  }

  private figure({ figure, caption }: Block & { kind: 'figure' }): void {
    const lines = this.linesOf({ text: caption, tone: 'muted' }, PAGE.width)
    const below = LEADING * lines.length + 10
    const scale = Math.min(
      POINTS_PER_PIXEL,
      PAGE.width / figure.width,
      (PAGE.bottom - PAGE.top - below) / figure.height,
    )
    this.need(figure.height * scale + below)
    this.pen.draw(figure, PAGE.left, this.y + 4, scale)
    this.y += figure.height * scale + 8
    this.flow(lines)
  }

  private signatures(labels: string[]): void {
    const width = (PAGE.width + 20) / labels.length
    this.need(50)
    this.y += 32
    labels.forEach((text, at) => {
      this.pen.rule(PAGE.left + at * width, this.y - 1, width - 20, 'plain')
      this.put({ text, style: styleOf({ tone: 'muted' }) }, PAGE.left + at * width)
    })
    this.y += LEADING
  }

  private set({ header, rows, widths: shares }: TableBlock): { lefts: number[]; head?: Line[][]; body: Line[][][] } {
    const total = shares.reduce((sum, each) => sum + each)
    const widths = shares.map((each) => ((PAGE.width + CELL.between) * each) / total)
    const set = (row: Cell[], base: (column: number) => Omit<Text, 'text'>): Line[][] =>
      row.map((cell, column) => this.linesOf(cell, widths[column] - CELL.between, base(column)))
    return {
      lefts: widths.map((_, at) => widths.slice(0, at).reduce((sum, each) => sum + each, PAGE.left)),
      head: header && set(header, () => ({ isStrong: true })),
      body: rows.map((row) => set(row, (column) => (!header && column === 0 ? { tone: 'muted' } : {}))),
    }
  }

  private heightOf(table: TableBlock): number {
    const { head, body } = this.set(table)
    return body.reduce((sum, cells) => sum + heightOf(cells), head ? heightOf(head) : 0)
  }

  private table(table: TableBlock): void {
    const { lefts, head, body } = this.set(table)
    const print = (cells: Line[][]): void => {
      this.y += CELL.above
      for (let at = 0; at < depthOf(cells); at++) {
        this.need(LEADING)
        cells.forEach((lines, column) => lines[at] && this.put(lines[at], lefts[column]))
        this.y += LEADING
      }
      this.pen.rule(PAGE.left, (this.y += CELL.below), PAGE.width, cells === head ? 'plain' : 'faint')
    }
    body.forEach((cells, index) => {
      const isOnNewPage = this.need(heightOf(cells) + (head && index === 0 ? heightOf(head) : 0))
      if (head && (index === 0 || isOnNewPage)) print(head)
      print(cells)
    })
    this.y += 6
  }
}

export function documentToPdf({ title, footer, blocks }: Document): Promise<Uint8Array> {
  const pen = new Pen(title)
  const layout = new Layout(pen)
  blocks.forEach((block, at) => layout.add(block, blocks[at + 1]))
  if (pen.lacksGlyphs) layout.add({ kind: 'paragraph', text: LACKS_GLYPHS, tone: 'warning' })
  const { count } = pen.pdf.bufferedPageRange()
  const style: Style = { font: 'plain', size: 7.5, tone: 'muted' }
  for (let page = 0; page < count; page++) {
    pen.pdf.switchToPage(page)
    pen
      .lines(footer, style, PAGE.width - 70)
      .slice(-2)
      .forEach((line, at) => pen.write(line, style, PAGE.left, PAGE.footer + 10 * at))
    pen.write(`Page ${page + 1} of ${count}`, style, PAGE.left + PAGE.width, PAGE.footer, 'end')
  }
  pen.pdf.end()
  return buffer(pen.pdf)
}
