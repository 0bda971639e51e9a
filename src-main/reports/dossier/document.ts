/** A document as a list of blocks, so that its page and its PDF cannot say different things. */
import type { Figure, Tone } from './figure.ts'

export interface Text {
  text: string
  tone?: Tone
  isCode?: boolean
  isStrong?: boolean
  /** The `id` of a heading. */
  link?: string
}

/** A cell's texts stand below each other. */
export type Cell = string | Text | Text[]

export interface TableBlock {
  kind: 'table'
  /** Without it, each row starts with its label. */
  header?: string[]
  rows: Cell[][]
  /** The shares of the width. */
  widths: number[]
}

export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3 | 4; text: string; id?: string; startsPage?: boolean }
  | ({ kind: 'paragraph' } & Text)
  | { kind: 'banner'; text: string; tone: Tone }
  | { kind: 'listing'; text: string }
  | { kind: 'figure'; figure: Figure; caption: string }
  | { kind: 'signatures'; labels: string[] }
  | TableBlock

export interface Document {
  title: string
  /** On every page. */
  footer: string
  blocks: Block[]
}

export const textsOf = (cell: Cell): Text[] => (typeof cell === 'string' ? [{ text: cell }] : [cell].flat())

export const paragraph = (text: string, more: Omit<Text, 'text'> = {}): Block => ({ kind: 'paragraph', text, ...more })
export const code = (text: string): Text => ({ text, isCode: true })

/** Rows whose value is empty are left out. */
export function facts(rows: [string, Cell | false | undefined][]): Block {
  const given = rows.flatMap(([label, value]) => (value && textsOf(value).length > 0 ? [[label, value]] : []))
  return { kind: 'table', rows: given, widths: [1, 4.6] }
}
