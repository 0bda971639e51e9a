/** What a proof about two models leaves open about the two PLCs, and for which outputs. */
import { groupBy } from '../io/group.ts'
import { coneOf, type Cone } from '../program/influence.ts'
import { standInKindOf, type Program } from '../program/program.ts'
import { statementsOf } from '../program/walk.ts'
import type { Means } from '../verifiers/prover.ts'
import { anyElementOf, namesPassing, variablesNamed } from './unchanged.ts'

type Pair = [Program, Program]

function addressesIn({ definitions }: Program): Map<string, string> {
  const located = definitions.flatMap(({ name, value }) =>
    name.startsWith('%') && value.kind === 'read' ? { address: name, name: value.variable.name } : [],
  )
  return new Map([...groupBy(located, ({ name }) => name)].map(([name, [{ address }]]) => [name, address]))
}

/** Variables are paired by name, but the plant is wired to addresses. Gives the words for each that has another one now. */
export function movedIn(pair: Pair): Map<string, string> {
  const [before, after] = pair.map(addressesIn)
  const kept = new Set(pair[1].variables.map(({ name }) => name))
  const plain = (address?: string): string | undefined => address?.replace(/^(%[IQM])X/, '$1')
  const moved = pair[0].variables.filter(
    ({ name }) => kept.has(name) && plain(before.get(name)) !== plain(after.get(name)),
  )
  return new Map(
    moved.map(({ name }) => [name, `${name} (${before.get(name) ?? 'none'}, now ${after.get(name) ?? 'none'})`]),
  )
}

const conesOf = (pair: Pair, names: string[]): Cone[] =>
  pair.map((program) => coneOf(statementsOf(program), variablesNamed(program, names).map(anyElementOf)))

const drawingIn = ({ statements }: Cone): string[] =>
  [...statements].flatMap((each) => (each.kind === 'choose' && each.standIn) || [])

export interface Provisos {
  provisos: string[]
  /** The outputs that none of them bears on. */
  unaffected: string[]
}

/** A call of a stand-in is an effect like an output, unless `isChosen`: only some outputs are asked about. */
export function provisosOf(
  pair: Pair,
  names: string[],
  { moved, isChosen }: { moved: Map<string, string>; isChosen: boolean },
  means: Means,
): Provisos {
  const standIns = (cones: Cone[]): string[] => cones.flatMap(drawingIn)
  const rewired = (cones: Cone[]): string[] =>
    cones.flatMap(({ variables }) => [...variables].flatMap(({ name }) => moved.get(name) ?? []))
  const all = conesOf(pair, names)
  const called = isChosen ? standIns(all) : pair.flatMap(({ model }) => model!.standIns)
  const listed = (words: string, items: string[]): string[] =>
    items.length > 0 ? [`${words}: ${[...new Set(items)].join(', ')}`] : []
  const provisos = [
    ...listed('the wiring is changed along with these addresses', rewired(all)),
    ...listed(
      'what the two give to these stand-ins is not compared, and each is taken to act alike in both',
      called.map(standInKindOf),
    ),
  ]
  const isUnaffected = (group: string[]): boolean => {
    const cones = conesOf(pair, group)
    return standIns(cones).length + rewired(cones).length === 0
  }
  if (provisos.length === 0) return { provisos, unaffected: names }
  return { provisos, unaffected: isUnaffected([]) ? namesPassing([names], isUnaffected, means) : [] }
}
