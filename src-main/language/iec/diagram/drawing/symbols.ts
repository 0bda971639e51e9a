// How IEC 61131-3 draws each element of a graphical body, in the element's own coordinates.
import type { DiagramElement, Modifiers } from './drawing.ts'

export interface Lettering {
  x: number
  y: number
  text: string
  anchor: 'start' | 'middle' | 'end'
}

export interface Shape {
  /** Outlined, on the page's ground. */
  box?: string
  /** Outlined only. */
  lines?: string
  solid?: string
  texts: Lettering[]
}

const LINE_HEIGHT = 14
const CHARACTER = 6.6

const rectangle = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`
const ring = (x: number, y: number): string => `M${x - 3} ${y}a3 3 0 1 0 6 0a3 3 0 1 0 -6 0`
const centred = (x: number, y: number, text: string): Lettering => ({ x, y, text, anchor: 'middle' })
const from = (x: number, y: number, text: string): Lettering => ({ x, y, text, anchor: 'start' })

function letterOf({ negated, edge, storage }: Modifiers): string {
  if (edge) return edge === 'rising' ? 'P' : 'N'
  if (storage) return storage === 'set' ? 'S' : 'R'
  return negated ? '/' : ''
}

/** As many lines as the box holds. */
function paragraph({ label, width, height }: DiagramElement): Lettering[] {
  const room = Math.max(8, Math.floor((width - 10) / CHARACTER))
  const lines = label
    .split('\n')
    .flatMap((line) => line.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, 'g')) ?? [])
  return lines
    .slice(0, Math.max(1, Math.floor(height / LINE_HEIGHT)))
    .map((line, index) => from(5, 13 + index * LINE_HEIGHT, line))
}

function block({ x, y, width, height, label, instance, pins }: DiagramElement): Shape {
  const texts = [centred(width / 2, 14, label), ...(instance ? [centred(width / 2, -5, instance)] : [])]
  let lines = ''
  for (const pin of pins) {
    const [isInput, level] = [pin.side === 'input', pin.y - y]
    const name = pin.edge ? `${pin.edge === 'rising' ? '>' : '<'}${pin.name}` : pin.name
    texts.push({ x: isInput ? 4 : width - 4, y: level + 4, text: name, anchor: isInput ? 'start' : 'end' })
    lines += `M${pin.x - x} ${level}H${isInput ? 0 : width}${pin.negated ? ring(isInput ? -3 : width + 3, level) : ''}`
  }
  return { box: rectangle(0, 0, width, height), lines, texts }
}

export function shapeOf(element: DiagramElement): Shape {
  const { kind, width, height, label } = element
  const [middle, level] = [width / 2, height / 2]
  const box = rectangle(0, 0, width, height)
  const inside = [centred(middle, level + 4, element.negated ? `NOT ${label}` : label)]
  const above = [centred(middle, -5, label), centred(middle, level + 4, letterOf(element))]
  const beside = label.split('\n').map((line, index) => from(width + 6, level + 4 + index * LINE_HEIGHT, line))

  switch (kind) {
    case 'junction':
      return { texts: [] }
    case 'block':
      return block(element)
    case 'contact':
      return { lines: `M0 ${level}H${middle - 6}m0 -8v16M${width} ${level}H${middle + 6}m0 -8v16`, texts: above }
    case 'coil':
      return {
        lines: `M0 ${level}H${middle - 9}m4 -8q-8 8 0 16M${width} ${level}H${middle + 9}m-4 -8q8 8 0 16`,
        texts: above,
      }
    case 'leftPowerRail':
      return { solid: rectangle(width - 3, 0, 3, height), texts: [] }
    case 'rightPowerRail':
      return { solid: rectangle(0, 0, 3, height), texts: [] }
    case 'step':
      return { box, lines: element.initial ? rectangle(3, 3, width - 6, height - 6) : undefined, texts: inside }
    case 'transition':
      return { solid: rectangle(0, level - 1.5, width, 3), lines: `M${middle} 0V${height}`, texts: beside }
    case 'jumpStep':
      return { solid: `M${middle - 6} 0h12l-6 11z`, texts: beside }
    case 'selectionDivergence':
    case 'selectionConvergence':
      return { lines: `M0 ${level}H${width}`, texts: [] }
    case 'simultaneousDivergence':
    case 'simultaneousConvergence':
      return { lines: `M0 ${level - 2}H${width}M0 ${level + 2}H${width}`, texts: [] }
    case 'comment':
    case 'actionBlock':
      return { box, texts: paragraph(element) }
    case 'connector':
    case 'continuation':
    case 'jump':
    case 'return':
      return {
        box: `M0 0H${width - 6}L${width} ${level}L${width - 6} ${height}H0z`,
        texts: label ? inside : [centred(middle, level + 4, 'RETURN')],
      }
    case 'label':
      return { texts: [from(0, level + 4, `${label}:`)] }
    case 'inVariable':
    case 'outVariable':
    case 'inOutVariable':
      return { box, texts: inside }
  }
}
