/** Who appears in a story, and in which role. */
import type { Column } from '../../program/columns.ts'
import type { Variable } from '../../program/program.ts'
import type { Signal } from '../../program/story.ts'
import { variablesWritten } from '../../program/walk.ts'
import { innerVariables, steadyInputs } from './bearing.ts'
import { isDriven, isSampled, type Recording, type Timeline } from './recording.ts'
import type { ShortestRun } from './shortest-run.ts'

const MOST_ELEMENTS = 4
/** Of a standard block, only the results mean something to its user. */
const BLOCK_RESULT = /\.(Q[1UD]?|CV)$/i

/** A word is told by the names of its bits, where all that change have one. */
function byAliases(word: Timeline, timelines: Timeline[]): Timeline[] {
  const aliases = timelines.filter(
    ({ column, changes }) => column.original?.name === word.column.name && changes.length > 0,
  )
  const whole = aliases.find(({ column }) => column.bit === undefined)
  if (whole || aliases.length === 0) return [whole ?? word]
  const bits = new Map(aliases.map((each) => [1n << BigInt(each.column.bit!), each]))
  const known = [...bits.keys()].reduce((all, mask) => all | mask)
  const moved = word.changes.reduce((all, { value }) => all | (BigInt(value) ^ BigInt(word.start)), 0n)
  return (moved & ~known) === 0n ? [...bits.values()] : [word]
}

/** The timelines to show, the causes first, and the effects in the order in which the program gets to them. */
export function castOf(
  run: ShortestRun,
  { timelines, acts }: Recording,
  named: Column[],
  hasTime: () => boolean,
): Map<Timeline, Signal['role']> {
  const { elements, query } = run.player
  const order = new Map([...variablesWritten(query.program.actions[0].body)].map((variable, at) => [variable, at]))
  const placeOf = ({ column }: Timeline): number => order.get(column.variable) ?? -1
  const set = new Set(run.script.flatMap(({ sets }) => [...sets.keys()].map((name) => elements.get(name)!.variable)))
  const actOn = ({ column }: Timeline): number | undefined => acts.find(({ name }) => name === column.name)?.cycle
  const isNamed = ({ column }: Timeline): boolean => named.some(({ name }) => name === column.name)
  const isChosen = ({ column }: Timeline): boolean =>
    !isDriven(column, query.program) &&
    (isSampled(column) || (column.variable.storage === 'input' && !order.has(column.variable)))
  const moves = ({ changes }: Timeline): boolean => changes.length > 0

  const own = timelines.filter(({ column }) => !column.original && column.bit === undefined)
  const causes = [
    ...own
      .filter((each) => actOn(each) ?? (moves(each) && isSampled(each.column) && set.has(each.column.variable)))
      .flatMap((each) => (actOn(each) || isNamed(each) ? each : byAliases(each, timelines))),
    ...timelines.filter((each) => isNamed(each) && isChosen(each) && moves(each)),
  ]
  const others = own.filter((each) => !causes.includes(each) && !isNamed(each))

  // What is nearest to the violation is tried first.
  const changing = others
    .filter(
      (each) =>
        moves(each) && !isChosen(each) && (!each.column.variable.generated || BLOCK_RESULT.test(each.column.name)),
    )
    .sort((a, b) => b.changes.at(-1)!.cycle - a.changes.at(-1)!.cycle || placeOf(b) - placeOf(a))
  const elementsOf = (variable: Variable): Timeline[] =>
    changing.filter(({ column }) => column.variable === variable).slice(0, MOST_ELEMENTS)
  const inner = innerVariables(run, [...new Set(changing.map(({ column }) => column.variable))], hasTime)
    .flatMap(elementsOf)
    .flatMap((each) => byAliases(each, timelines))
  const idle = others.filter((each) => isChosen(each) && !moves(each) && typeof each.start === 'boolean')
  const steady = steadyInputs(
    run,
    idle.map(({ column }) => column),
    hasTime,
  )

  const startOf = (each: Timeline): number => actOn(each) ?? each.changes[0].cycle
  const roles: [Signal['role'], Timeline[]][] = [
    ['cause', causes.sort((a, b) => startOf(a) - startOf(b))],
    ['steady', timelines.filter((each) => isChosen(each) && (isNamed(each) || steady.includes(each.column)))],
    [
      'inner',
      inner.filter((each) => !isNamed(each)).sort((a, b) => startOf(a) - startOf(b) || placeOf(a) - placeOf(b)),
    ],
    ['named', timelines.filter(isNamed)],
  ]
  const cast = new Map<Timeline, Signal['role']>()
  for (const [role, some] of roles) for (const each of some) if (!cast.has(each)) cast.set(each, role)
  return cast
}
