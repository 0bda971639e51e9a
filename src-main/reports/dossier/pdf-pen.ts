/** Sets text and draws figures on the pages of a PDF, in the fonts that come with the product. */
import PDFDocument from 'pdfkit'
import { oneLine } from '../charts/labels.ts'
import { packageFile } from '../figures/font.ts'
import { FIGURE_FONT, INKS, WASHES, type Figure, type Tone } from './figure.ts'

const FONTS = { plain: 'DejaVuSansCondensed', strong: 'DejaVuSansCondensed-Bold', code: 'DejaVuSansMono' }

export interface Style {
  font: keyof typeof FONTS
  size: number
  tone?: Tone
}

/** What pdfkit keeps of the current font. It has no public way to ask for a glyph. */
interface WithFont {
  _font: { font: { hasGlyphForCodePoint(codePoint: number): boolean } }
}

const SHARE_BEFORE = { start: 0, middle: 0.5, end: 1 }

export class Pen {
  readonly pdf: PDFKit.PDFDocument
  /** Whether some character had to be written as its code. */
  lacksGlyphs = false

  constructor(title: string) {
    const pathOf = (name: string): string => packageFile(`dejavu-fonts-ttf/ttf/${name}.ttf`)
    const info = { Title: oneLine(title), Creator: 'ScanBench' }
    this.pdf = new PDFDocument({
      size: 'A4',
      margin: 0,
      bufferPages: true,
      font: pathOf(FONTS.plain),
      info,
      lang: 'en',
      displayTitle: true,
    })
    for (const [font, name] of Object.entries(FONTS)) this.pdf.registerFont(font, pathOf(name))
  }

  /** Breaks at spaces, then after the marks inside a long name, and else anywhere. */
  lines(text: string, style: Style, width: number): string[] {
    const printable = this.printable(text, style)
    const fits = (line: string): boolean => this.pdf.widthOfString(line.trimEnd()) <= width
    const pieces = (printable.match(/\s*\S+\s*/g) ?? [''])
      .flatMap((word) => (fits(word) ? word : word.split(/(?<=[./\\_,-])|(?=\[)/)))
      .flatMap((part) => (fits(part) ? part : [...part]))
    const lines = ['']
    for (const piece of pieces) {
      if (lines.at(-1) !== '' && !fits(lines.at(-1) + piece)) lines.push('')
      lines[lines.length - 1] += piece
    }
    return lines.map((line) => line.trimEnd())
  }

  /** Gives its width. */
  write(text: string, style: Style, x: number, baseline: number, anchor: keyof typeof SHARE_BEFORE = 'start'): number {
    const printable = this.printable(text, style)
    const width = this.pdf.widthOfString(printable)
    this.pdf.fillColor(INKS[style.tone ?? 'plain'])
    this.pdf.text(printable, x - width * SHARE_BEFORE[anchor], baseline, { lineBreak: false, baseline: 'alphabetic' })
    return width
  }

  rule(x: number, y: number, width: number, tone: Tone, thickness = 0.4): void {
    this.pdf
      .moveTo(x, y)
      .lineTo(x + width, y)
      .lineWidth(thickness)
      .stroke(INKS[tone])
  }

  draw({ strokes, labels }: Figure, x: number, y: number, scale: number): void {
    const { pdf } = this
    pdf.save().translate(x, y).scale(scale)
    for (const { d, at = [0, 0], tone, fill } of strokes) {
      pdf.save().translate(at[0], at[1]).path(d)
      if (fill) pdf.fill((fill === 'wash' ? WASHES : INKS)[tone])
      else pdf.lineWidth(tone === 'faint' ? 0.5 : 1.3).stroke(INKS[tone])
      pdf.restore()
    }
    for (const { text, tone, ...place } of labels)
      this.write(text, { font: 'code', size: FIGURE_FONT, tone }, place.x, place.y, place.anchor)
    pdf.restore()
  }

  /** Takes up the style. Two names that differ must not both become a row of empty boxes. */
  private printable(text: string, { font, size }: Style): string {
    this.pdf.font(font).fontSize(size)
    const glyphs = (this.pdf as unknown as WithFont)._font.font
    return oneLine(text).replace(/[^ -~]/gu, (character) => {
      const point = character.codePointAt(0)!
      if (glyphs.hasGlyphForCodePoint(point)) return character
      this.lacksGlyphs = true
      return `‹${point.toString(16).toUpperCase()}›`
    })
  }
}
