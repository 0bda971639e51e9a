/** One rung or network of a diagram, with its suspects shaded. */
import type { Diagram } from '../../language/iec/diagram/drawing/drawing.ts'
import { shapeOf } from '../../language/iec/diagram/drawing/symbols.ts'
import { box, CHARACTER_WIDTH, type Figure, type Label, type Stroke } from './figure.ts'

const MARGIN = 8
const SHARE_BEFORE = { start: 0, middle: 0.5, end: 1 }
/** A larger one would be too small to read on a page. */
const LARGEST = { width: 1500, height: 900 }

/** `marked` are `localId`s, and the first says which network it is. */
export function networkFigure(diagram: Diagram, marked: string[], title: string): Figure | undefined {
  const network = diagram.elements.find(({ localId }) => localId === marked[0])?.network
  const elements = diagram.elements.filter((each) => each.network === network && each.kind !== 'comment')
  if (elements.length === 0) return undefined
  const ids = new Set(elements.map(({ localId }) => localId))
  const wires = diagram.wires.filter(({ from }) => ids.has(from))
  const strokes: Stroke[] = wires.map(({ points }) => ({
    d: `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`,
    tone: 'plain',
  }))
  const labels: Label[] = []
  for (const element of elements) {
    const { x, y, width, height, localId, operands = [] } = element
    const { box: outline, lines, solid, texts } = shapeOf(element)
    const at: Stroke['at'] = [x, y]
    if (marked.includes(localId))
      strokes.unshift({ d: box(-4, -4, width + 8, height + 8), at, tone: 'bad', fill: 'wash' })
    for (const d of [outline, lines]) if (d) strokes.push({ d, at, tone: 'plain' })
    if (solid) strokes.push({ d: solid, at, tone: 'plain', fill: 'solid' })
    const below = operands.map((text, line) => ({ x: 6, y: 29 + 15 * line, text, anchor: 'start' as const }))
    const tone = marked.includes(localId) ? 'bad' : 'plain'
    for (const each of [...texts, ...below]) if (each.text) labels.push({ ...each, x: x + each.x, y: y + each.y, tone })
  }

  const corners = [
    ...wires.flatMap(({ points }) => points),
    ...elements.flatMap(({ x, y, width, height }) => [
      { x, y },
      { x: x + width, y: y + height },
    ]),
    ...labels.flatMap(({ x, y, text, anchor }) => {
      const width = text.length * CHARACTER_WIDTH
      const left = x - width * SHARE_BEFORE[anchor]
      return [
        { x: left, y: y - 10 },
        { x: left + width, y },
      ]
    }),
  ]
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN]
  const [width, height] = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top]
  if (width > LARGEST.width || height > LARGEST.height) return undefined
  return {
    width,
    height,
    title,
    strokes: strokes.map(({ at: [x, y] = [0, 0], ...rest }) => ({ ...rest, at: [x - left, y - top] })),
    labels: labels.map((each) => ({ ...each, x: each.x - left, y: each.y - top })),
  }
}
