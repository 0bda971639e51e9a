/** Finds the outputs that the same statements give their values in two versions. It needs no solver. */
import { createHash } from 'node:crypto'
import { FALSE, identical, read } from '../program/build.ts'
import type { Expression, Program, Statement, Variable } from '../program/program.ts'
import { isInternal } from '../program/variables.ts'
import {
  expressionsOf,
  forEachStatement,
  nestedBodies,
  operandsOf,
  statementsOf,
  variablesRead,
} from '../program/walk.ts'
import type { Means } from '../verifiers/prover.ts'
import { reuseKeyOf } from './reuse-key.ts'

export function variablesNamed({ variables }: Program, names: string[]): Variable[] {
  const byName = new Map(variables.map((each) => [each.name, each]))
  return names.map((name) => byName.get(name)!)
}

export const anyElementOf = (variable: Variable): Expression => read(variable, variable.dimensions && 0)

/** Each statement's own text, without its nested statements and with all made-up names alike. */
function textsOf(program: Program): Map<Statement, string> {
  const known = new Map<Expression, string>()
  const textOf = (each: Expression): string => {
    if (!known.has(each)) {
      const head =
        each.kind === 'read'
          ? isInternal(each.variable)
            ? ''
            : each.variable.name
          : each.kind === 'apply'
            ? each.operator
            : String(each.value)
      const text = `${head}(${operandsOf(each).map(textOf)})`
      known.set(each, text.length > 100 ? createHash('md5').update(text).digest('hex') : text)
    }
    return known.get(each)!
  }
  const texts = new Map<Statement, string>()
  forEachStatement(statementsOf(program), (each) => {
    texts.set(
      each,
      [each.kind, ...('target' in each ? [each.target] : []).map(textOf), ...expressionsOf(each).map(textOf)].join(),
    )
  })
  return texts
}

/** The names of the variables that these statements can reach. */
function reachedFrom(program: Program, edited: Set<Statement>): string[] {
  const reached = new Set<Variable>()
  const reads = new Map<Statement, Variable[]>()
  const visit = (statements: Statement[], isInside: boolean): void => {
    for (const each of statements) {
      if (!reads.has(each)) reads.set(each, [...variablesRead(expressionsOf(each))])
      const isReached = isInside || edited.has(each) || reads.get(each)!.some((variable) => reached.has(variable))
      if (isReached && 'target' in each) reached.add(each.target.variable)
      for (const body of nestedBodies(each)) visit(body, isReached)
    }
  }
  for (let before = -1; before < reached.size;) {
    before = reached.size
    visit(statementsOf(program), false)
  }
  return [...reached].map(({ name }) => name)
}

/** Only a guess, which saves comparisons: it misses an edit that just moves statements, or changes a jump. */
function likelyChanged(pair: [Program, Program]): Set<string> {
  const texts = pair.map(textsOf)
  const surplus = new Map<string, number>()
  texts.forEach((own, side) => own.forEach((text) => surplus.set(text, (surplus.get(text) ?? 0) + (side ? 1 : -1))))
  const editedIn = (side: number): Set<Statement> =>
    new Set(
      [...texts[side]].flatMap(([statement, text]) => (surplus.get(text)! * (side ? 1 : -1) > 0 ? statement : [])),
    )
  return new Set(pair.flatMap((program, side) => reachedFrom(program, editedIn(side))))
}

/** The names of the groups that pass. One that fails is split while there is time. */
export function namesPassing(
  first: string[][],
  passes: (group: string[]) => boolean,
  { secondsLeft }: Means,
): string[] {
  const [groups, passed] = [[...first], new Array<string[]>()]
  for (const [index, group] of groups.entries()) {
    if (index > 0 && secondsLeft() <= 0) break
    const half = group.length >> 1
    if (passes(group)) passed.push(group)
    else if (half > 0) groups.push(group.slice(0, half), group.slice(half))
  }
  return passed.flat()
}

/** Their whole cones are equal, with all that can stop the PLC. */
export function unchangedOf(pair: [Program, Program], names: string[], means: Means): string[] {
  const keyOf = (program: Program, group: string[]): string | undefined => {
    const reads = variablesNamed(program, group)
      .map(anyElementOf)
      .map((value): Statement => ({ kind: 'assert', id: '', condition: identical(value, value) }))
    const query = {
      program: { ...program, endOfCycle: [...program.endOfCycle, ...reads] },
      stopViolates: FALSE,
      inverted: false,
    }
    return reuseKeyOf(query, { property: '', assumptions: [], settings: {} })
  }
  const isSame = (group: string[]): boolean => keyOf(pair[0], group) === keyOf(pair[1], group)
  if (!isSame([])) return []
  const changed = likelyChanged(pair)
  const groups = [false, true].map((isChanged) => names.filter((name) => changed.has(name) === isChanged))
  return namesPassing(groups, isSame, means)
}
