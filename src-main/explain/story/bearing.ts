/** Which variables bear on a violation. Each is put to the test: the run is played again without its part in it. */
import { aliasColumnsOf, columnsOf, type Column } from '../../program/columns.ts'
import { coneOf } from '../../program/influence.ts'
import type { Expression, Program, Statement, Variable } from '../../program/program.ts'
import { expressionsOf, forEachStatement, rewriteProgram, statementsOf, variablesRead } from '../../program/walk.ts'
import { readProperty } from '../../properties/compile.ts'
import { Names } from '../../properties/names.ts'
import { termsOf } from '../../properties/spelling.ts'
import { pathsIn } from '../../project/instances.ts'
import { Player, type Stretch } from './script.ts'
import type { ShortestRun } from './shortest-run.ts'

/** A story with more of either kind is no longer short. */
const MOST_STEADY = 8
const MOST_INNER = 8

const plain = (name: string): string => name.replace(/[\s"#]|%X(?=\d+$)/gi, '').toUpperCase()

/** Those that the property names, as it spells them, or else those that the failing statement reads. */
export function namedColumns(program: Program, property: string, failing?: Statement): Column[] {
  const { formula, source } = readProperty(program, property)
  const terms = termsOf(formula)
  const columns = [...columnsOf(program), ...aliasColumnsOf(program)]
  const names = new Names(program)
  const scalarOf = (variable: Variable): Column[] =>
    columns.filter((each) => each.variable === variable && !each.original && (!variable.dimensions || variable.text))
  const named = pathsIn(terms).flatMap((path) => {
    const root = names.rootOf(path)
    if (!root || !('variable' in root)) return []
    const written = plain(source.slice(path).replace(/^\(+|\)+$/g, ''))
    const own = columns.filter(({ variable }) => variable === root.variable)
    const spelt = own.find(({ name }) => written === plain(name) || written.endsWith(`.${plain(name)}`))
    if (spelt || path.kind !== 'slice' || path.bits !== 1) return spelt ?? scalarOf(root.variable)
    const word = own.find(({ name, bit }) => bit === undefined && written.endsWith(`${plain(name)}.${path.index}`))
    return word ? { ...word, name: `${word.name}.${path.index}`, bit: path.index } : []
  })
  const read = terms.length === 0 && failing ? [...variablesRead(expressionsOf(failing))].flatMap(scalarOf) : []
  return [...new Map([...named, ...read].map((each) => [each.name, each])).values()]
}

/** Code that can only end the run has no part in an assertion's failing, unless the run has to steer round that. */
export function mayBear({ player: { query, elements }, script, ending }: ShortestRun): Set<Variable> {
  if (ending.kind !== 'violation') return new Set(query.program.variables)
  const set = script.flatMap(({ sets }) => [...sets.keys()].map((name) => elements.get(name)!.variable))
  const { variables } = coneOf(statementsOf(query.program), [], () => false, { ignoresAssumptions: true })
  return new Set([...variables, ...set])
}

/** The BOOL inputs that never change, and would prevent the violation if they did, at the start or at the end. */
export function steadyInputs({ player, script }: ShortestRun, candidates: Column[], hasTime: () => boolean): Column[] {
  const found: Column[] = []
  const last = script.at(-1)!
  for (const column of candidates) {
    if (found.length === MOST_STEADY || !hasTime()) break
    const { name, rest } = player.elements.get(column.name)!
    const flipped = (sets: Stretch['sets']): Stretch['sets'] => new Map(sets).set(name, !rest)
    const tries = [
      script.map((each) => ({ ...each, sets: flipped(each.sets) })),
      [...script.with(-1, { ...last, cycles: last.cycles - 1 }), { ...last, cycles: 1, sets: flipped(last.sets) }],
    ]
    if (tries.some((each) => player.play(each).end === 'completed')) found.push(column)
  }
  return found
}

/** Of the variables that change, those without whose changing there is no violation. The first candidates go first. */
export function innerVariables(
  { player, script }: ShortestRun,
  candidates: Variable[],
  hasTime: () => boolean,
): Variable[] {
  const { query, initial } = player
  const found: Variable[] = []
  const search = (group: Variable[]): void => {
    if (group.length === 0 || found.length === MOST_INNER || !hasTime()) return
    const frozen = new Set(group)
    const program = rewriteProgram(query.program, (each) =>
      each.kind === 'assign' && frozen.has(each.target.variable) ? [] : each,
    )
    const { end } = new Player({ ...query, program }, initial).play(script)
    if (group.length === 1) return void (end === 'completed' && found.push(group[0]))
    // With several frozen, the property may fail for another reason, so small groups are always taken apart.
    if (end === 'violation' && group.length > 2 * MOST_INNER) return
    for (const half of [group.slice(0, group.length >> 1), group.slice(group.length >> 1)]) search(half)
  }
  // A loop whose counter is frozen would never end.
  const inLoops = loopVariables(query.program)
  for (const variable of candidates.slice(0, 2 * MOST_INNER)) if (!inLoops.has(variable)) search([variable])
  search(candidates.slice(2 * MOST_INNER).filter((each) => !inLoops.has(each)))
  return found
}

function loopVariables(program: Program): Set<Variable> {
  const conditions: Expression[] = []
  forEachStatement(statementsOf(program), (each) => each.kind === 'while' && conditions.push(each.condition))
  return variablesRead(conditions)
}
