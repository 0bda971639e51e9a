/** The timing diagram of a story. Each moment has a column, and a narrow band stands for the cycles that are left out. */
import { durationText, valueText, type Signal, type Story } from '../../program/story.ts'
import { box, CHARACTER_WIDTH, type Figure, type Label, type Stroke, type Tone } from './figure.ts'

const [LANE, SWING, GAP, LEAD_IN] = [24, 13, 16, 12]
const [LONGEST_NAME, LONGEST_VALUE] = [44, 14]

const TONES: Record<Signal['role'], Tone> = { cause: 'accent', steady: 'muted', inner: 'plain', named: 'plain' }

function fitted(text: string, room: number): string {
  const half = Math.floor((room - 1) / 2)
  return text.length <= room ? text : `${text.slice(0, half)}…${text.slice(text.length - (room - 1 - half))}`
}

/** The stretches with one value, as indices of moments. `to` is the last. */
function stretchesOf({ values, restless }: Signal): { from: number; to: number }[] {
  const starts = [...values.keys()].filter((at) => at === 0 || values[at] !== values[at - 1] || restless.includes(at))
  return starts.map((from, index) => ({ from, to: (starts[index + 1] ?? values.length) - 1 }))
}

/** `isViolation` shades the last cycle as a fault. */
export function timingFigure({ moments, signals }: Pick<Story, 'moments' | 'signals'>, isViolation = true): Figure {
  const isTimed = moments.some(({ milliseconds }) => milliseconds)
  const times = moments.map(({ milliseconds = 0 }) => (isTimed ? durationText(milliseconds) : ''))
  const texts = signals.flatMap(({ values }) => values.filter((each) => typeof each !== 'boolean').map(valueText))
  const longest = Math.max(
    7,
    ...times.map(({ length }) => length),
    ...texts.map(({ length }) => Math.min(length, LONGEST_VALUE)),
  )
  const step = Math.ceil(longest * CHARACTER_WIDTH) + 12
  const names = signals.map(({ name }) => fitted(name, LONGEST_NAME))
  const isAfterGap = (at: number): boolean => at > 0 && moments[at - 1].cycle < moments[at].cycle - 1
  let width = Math.ceil(Math.max(6, ...names.map(({ length }) => length)) * CHARACTER_WIDTH) + 10 + LEAD_IN
  const lefts = moments.map((_, at) => (width += step + (isAfterGap(at) ? GAP : 0)) - step)
  const top = isTimed ? 36 : 22
  const height = top + LANE * signals.length + 2

  const strokes: Stroke[] = [
    { d: box(lefts.at(-1)!, 0, step, height), tone: isViolation ? 'bad' : 'good', fill: 'wash' },
  ]
  const labels: Label[] = []
  const write = (x: number, y: number, text: string, tone: Tone, anchor: Label['anchor'] = 'middle'): unknown =>
    text && labels.push({ x, y, text, tone, anchor })
  write(0, 14, 'cycle', 'muted', 'start')
  write(0, 28, isTimed ? 'time' : '', 'muted', 'start')
  moments.forEach(({ cycle }, at) => {
    write(lefts[at] + step / 2, 14, String(cycle), 'muted')
    write(lefts[at] + step / 2, 28, times[at], 'muted')
    strokes.push({ d: `M${lefts[at]} ${top - 2}V${height}`, tone: 'faint' })
    if (!isAfterGap(at)) return
    strokes.push({ d: box(lefts[at] - GAP, top - 2, GAP, height - top + 2), tone: 'muted', fill: 'wash' })
    write(lefts[at] - GAP / 2, 14, '…', 'muted')
  })

  signals.forEach((signal, index) => {
    const { start, values, role, restless } = signal
    const high = top + LANE * index + (LANE - SWING) / 2
    const [low, tone] = [high + SWING, TONES[role]]
    write(0, low - 2, names[index], tone, 'start')
    let d = typeof start === 'boolean' ? `M${lefts[0] - LEAD_IN} ${start ? high : low}h${LEAD_IN}` : ''
    for (const { from, to } of stretchesOf(signal)) {
      const value = values[from]
      const [left, right] = [
        lefts[from],
        to + 1 === values.length || restless.includes(to + 1) ? lefts[to] + step : lefts[to + 1],
      ]
      if (restless.includes(from)) d += `M${left - GAP} ${high}L${left} ${low}M${left - GAP} ${low}L${left} ${high}`
      if (typeof value === 'boolean') {
        d += `${d === '' || restless.includes(from) ? 'M' : 'L'}${left} ${value ? high : low}H${right}`
        if (value)
          strokes.push({
            d: box(left, high, right - left, SWING),
            tone: role === 'cause' ? 'accent' : 'muted',
            fill: 'wash',
          })
        continue
      }
      const middle = high + SWING / 2
      d += `M${left} ${middle}L${left + 3} ${high - 1}H${right - 3}L${right} ${middle}L${right - 3} ${low + 1}H${left + 3}Z`
      write(
        (left + right) / 2,
        low - 2.5,
        fitted(valueText(value), Math.floor((right - left - 8) / CHARACTER_WIDTH)),
        tone,
      )
    }
    strokes.push({ d, tone })
  })
  return { width: width + 1, height, title: `Timing diagram of ${names.join(', ')}`, strokes, labels }
}
