/** A line drawing as plain data, which a page, a PDF and the window each draw in their own colours. */
export type Tone = 'plain' | 'muted' | 'faint' | 'accent' | 'good' | 'warning' | 'bad'

export interface Stroke {
  /** An SVG path, from the point `at`. */
  d: string
  at?: [number, number]
  tone: Tone
  /** `wash` fills it with a pale shade of the tone, and draws no outline. */
  fill?: 'solid' | 'wash'
}

/** In a monospaced font of `FIGURE_FONT` pixels. `y` is its baseline. */
export interface Label {
  x: number
  y: number
  text: string
  anchor: 'start' | 'middle' | 'end'
  tone: Tone
}

export interface Figure {
  width: number
  height: number
  /** For those who cannot see it. */
  title: string
  strokes: Stroke[]
  labels: Label[]
}

export const FIGURE_FONT = 11
export const CHARACTER_WIDTH = 0.603 * FIGURE_FONT

export const box = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`

export const INKS: Record<Tone, string> = {
  plain: '#1b1f27',
  muted: '#586170',
  faint: '#c3c9d3',
  accent: '#2557c7',
  good: '#17703f',
  warning: '#8f5200',
  bad: '#b3212b',
}

export const WASHES: Record<Tone, string> = {
  plain: '#f6f7f9',
  muted: '#eef0f4',
  faint: '#f6f7f9',
  accent: '#e6edfc',
  good: '#e7f5ec',
  warning: '#fdf0d9',
  bad: '#fde8e9',
}
