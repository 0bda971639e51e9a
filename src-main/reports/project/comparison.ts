/** The words and the picture for what a change did. It needs nothing of Node, so the window imports it too. */
import { count, firstNames } from '../../io/text-table.ts'
import { inPlcNotation, type Notations } from '../../program/notations.ts'
import type { Signal } from '../../program/story.ts'
import type { TraceValue } from '../../program/trace.ts'
import type { Change, Comparison } from '../../project/compare.ts'
import { nameOn, SIDES } from '../../truth/equivalence/product.ts'
import type { Figure } from '../dossier/figure.ts'
import { timingFigure } from '../dossier/timing.ts'

const NAMES_SHOWN = 10
const MOST_MOMENTS = 12

const TITLES = {
  equivalent: 'gives the same outputs in both versions, in every cycle and for all inputs',
  different: 'gives other outputs in the new version',
  unknown: 'is not shown to be the same in both versions, nor to differ',
}

const some = (names: string[]): string => firstNames(names, NAMES_SHOWN)

export const comparisonTitle = ({ top, status }: Comparison): string => `${top} ${TITLES[status]}.`

export function changeTitle({ outputs, stops, cycles, isShortest }: Change): string {
  const when = `in cycle ${cycles}${cycles === 1 ? '' : isShortest ? ', and in no shorter run' : ', and perhaps in a shorter run'}`
  return stops
    ? `A run-time error stops only the ${stops} version ${when}.`
    : `${some(outputs.map(({ name }) => name))} ${outputs.length > 1 ? 'differ' : 'differs'} ${when}.`
}

/** Each a label, and what follows its colon. */
export function comparisonLists(comparison: Comparison): string[][] {
  const { same, provisional, proviso, undecided, reason, added, removed, retyped } = comparison
  const list = (label: string, names: string[]): string[] => [`${label}, ${count(names.length, 'output')}`, some(names)]
  return [
    list('Proved the same', same),
    list('The same with a proviso', provisional),
    ['The proviso', proviso ?? ''],
    list('Not decided', undecided),
    ['The reason', reason ?? ''],
    list('Only in the new version', added),
    list('Only in the old version', removed),
    list('Of another type now', retyped),
  ].filter(([, text]) => text !== '')
}

/** The inputs, then each output in both versions. */
export function changeRows({ inputs, outputs, trace }: Change): string[] {
  const sided = outputs.slice(0, NAMES_SHOWN).flatMap(({ name }) => SIDES.map((side) => nameOn(side, name)))
  return [...inputs, ...sided].filter((name) => name in trace[0])
}

export function forBothSides(notations: Notations): Notations {
  const sided = Object.entries(notations).flatMap(([name, each]) => SIDES.map((side) => [nameOn(side, name), each]))
  return { ...notations, ...Object.fromEntries(sided) }
}

export function changeFigure(change: Change, notations: Notations): Figure {
  const names = changeRows(change)
  const trace = inPlcNotation(change.trace, forBothSides(notations))
  const changesAt = (name: string, at: number): boolean => at > 0 && trace[at][name] !== trace[at - 1][name]
  const all = [...trace.keys()].filter(
    (at) => at === 0 || at >= trace.length - 2 || names.some((name) => changesAt(name, at)),
  )
  const shown = all.length > MOST_MOMENTS ? all.toSpliced(MOST_MOMENTS / 2, all.length - MOST_MOMENTS) : all
  const signals = names.map((name): Signal => ({
    name,
    role: change.inputs.includes(name) ? 'cause' : 'named',
    isNamed: false,
    values: shown.map((at) => trace[at][name] as TraceValue),
    restless: [...shown.keys()].filter((column) =>
      all.some((at) => shown[column - 1] < at && at < shown[column] && changesAt(name, at)),
    ),
  }))
  return timingFigure({ moments: shown.map((at) => ({ cycle: trace[at].$cycle })), signals })
}
