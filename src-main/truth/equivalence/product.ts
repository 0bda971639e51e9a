/** Runs two PLC programs side by side on the same inputs, as one program whose assertion fails where they differ. */
import { and, assign, equal, generated, identical, implies, not, read, TRUE, FALSE, when } from '../../program/build.ts'
import { copyOf, elementsOf } from '../../program/elements.ts'
import {
  stopsThePlc,
  type Expression,
  type Program,
  type Read,
  type Statement,
  type Variable,
} from '../../program/program.ts'
import { expressionRewriter, mapExpressions } from '../../program/substitute.ts'
import { BOOL, sameType, sameValue } from '../../program/types.ts'
import { initialValue, isInternal } from '../../program/variables.ts'
import { rewriteStatements, statementsOf, variablesWritten } from '../../program/walk.ts'

export const SIDES = ['old', 'new'] as const

export type SideName = (typeof SIDES)[number]

/** How the product, and so its traces, name a variable of one side. The inputs that both have keep their names. */
export const nameOn = (side: SideName, name: string): string => `${side}:${name}`

/** The ids of the product's assertions. */
export const SAME = { outputs: '$outputs', stops: '$stops', runs: '$runs' }

/** The variable of each side that is set when a run-time error stops it. */
export const STOPPED = '$stopped'

/** How the names start of the inputs that stand for a draw which both sides make alike. */
export const SHARED_DRAW = '$draw.'

/** With `observed`, only the variables of these names are compared. */
export type Compared = Program & { observed?: Set<string> }

export type Twins = [Variable, Variable][]

interface Side {
  own: Map<Variable, Variable>
  variables: Variable[]
  /** Fill its copies of what it shares, before either side has run. */
  copies: Statement[]
  startOfCycle: Statement[]
  body: Statement
  endOfCycle: Statement[]
  stopped: Variable
  /** One of its assumptions has failed in this cycle. */
  excluded: Variable
}

const isOutput = ({ role }: Variable): boolean => role === 'output' || role === 'in-out' || role === 'global'

/** Outputs, in-outs and globals. A program with none shows itself through all the variables that it declares. */
export function observedOf({ variables, observed }: Compared): Variable[] {
  if (observed) return variables.filter(({ name }) => observed.has(name))
  const declared = variables.filter((each) => !isInternal(each) && !each.generated)
  const outputs = declared.filter(isOutput)
  return outputs.length > 0 ? outputs : declared.filter(({ storage }) => storage === 'state')
}

const shapeOf = ({ dimensions, domain }: Variable): string =>
  [...(dimensions ?? []), domain].map((range) => range && `${range.low}..${range.high}`).join()

export const isAlike = (a: Variable, b: Variable): boolean => sameType(a.type, b.type) && shapeOf(a) === shapeOf(b)

/** What the world gives a program, by a name that means the same in both: internal names are only numbered. */
function givenTo({ variables, elapsed, restart, readings = [] }: Program): Map<string, Variable> {
  const inputs = variables.filter(
    (each) =>
      each.storage === 'input' &&
      (!isInternal(each) || each === elapsed || each === restart || each.name.startsWith(SHARED_DRAW)),
  )
  return new Map([
    ...inputs.map((input) => [input.name, input] as const),
    ...readings.map(({ ifTrue, variable }) => [`whether ${ifTrue}`, variable] as const),
  ])
}

const byName = (variables: Variable[]): Map<string, Variable> => new Map(variables.map((each) => [each.name, each]))

function pairsOf(before: Map<string, Variable>, after: Map<string, Variable>): [Variable, Variable][] {
  return [...before].flatMap(([name, variable]) => (after.has(name) ? [[variable, after.get(name)!]] : []))
}

/** Why the two cannot be run side by side, if that is so. */
export function mismatchOf(before: Program, after: Program): string | undefined {
  if (before.kind !== 'plc' || after.kind !== 'plc') return 'only PLC programs can be compared'
  const [a, b] = [before, after].map((program) => byName(observedOf(program)))
  const lone = [...a.keys(), ...b.keys()].find((name) => !a.has(name) || !b.has(name))
  if (lone) return `only one of them has ${lone} as an output`
  if (a.size === 0) return 'they have no outputs'
  const [changed] =
    [...pairsOf(givenTo(before), givenTo(after)), ...pairsOf(a, b)].find((pair) => !isAlike(...pair)) ?? []
  if (changed)
    return changed === before.elapsed ? 'their cycle times differ' : `they declare ${changed.name} differently`
  return undefined
}

/** `shared` has the product's variable for each one that both are given, and `twins` for each that starts as the other's. */
function sideOf(
  side: SideName,
  program: Program,
  shared: Map<Variable, Variable>,
  twins = new Map<Variable, Variable>(),
): Side {
  const written = variablesWritten(statementsOf(program))
  const own = new Map(shared)
  const [variables, copies]: [Variable[], Statement[]] = [[], []]
  for (const variable of program.variables) {
    if (shared.has(variable) && !written.has(variable)) continue
    const given = shared.get(variable) ?? twins.get(variable)
    // A side that overwrites an input does so on a copy, which the other does not see.
    const renamed: Variable = {
      ...variable,
      name: nameOn(side, variable.name),
      ...(given && { storage: 'temp', outside: undefined, stopwatch: undefined, initial: undefined }),
    }
    if (given) copies.push(...copyOf(given, renamed))
    own.set(variable, renamed)
    variables.push(renamed)
  }
  const [stopped, excluded] = [STOPPED, '$excluded'].map((name): Variable => ({
    name: nameOn(side, name),
    type: BOOL,
    storage: 'temp',
    generated: true,
  }))
  const label = nameOn(side, '$cycle')
  const rename = expressionRewriter((each) =>
    each.kind === 'read' ? { ...each, variable: own.get(each.variable)! } : each,
  )
  const moved = (original: Statement): Statement | Statement[] => {
    const statement = mapExpressions(original, rename, (target) => rename(target) as Read)
    if (statement.kind === 'assert') return []
    if (statement.kind === 'choose') return { ...statement, site: `${statement.site}$${side}` }
    if (statement.kind === 'leave') return { ...statement, label: nameOn(side, statement.label) }
    // A stop leaves all calls at once, which no block that is marked as a call allows.
    if (statement.kind === 'block') return { ...statement, label: nameOn(side, statement.label), call: undefined }
    return statement
  }
  // What ends the run of one side must not hide what the other does in that cycle.
  const endingAlone = (statement: Statement): Statement => {
    const isStop = statement.kind === 'check' && stopsThePlc(statement)
    if (!isStop && statement.kind !== 'assume') return statement
    return when(not(statement.condition), [assign(isStop ? stopped : excluded, TRUE), { kind: 'leave', label }])
  }
  const excluding = (statement: Statement): Statement =>
    statement.kind === 'assume' ? when(not(statement.condition), [assign(excluded, TRUE)]) : statement
  const [start, body, end] = [program.startOfCycle, program.actions[0].body, program.endOfCycle].map((statements) =>
    rewriteStatements(statements, moved),
  )
  return {
    own,
    variables: [...variables, stopped, excluded],
    copies,
    startOfCycle: rewriteStatements(start, excluding),
    body: { kind: 'block', label, body: rewriteStatements(body, endingAlone) },
    endOfCycle: generated(rewriteStatements(end, excluding)),
    stopped,
    excluded,
  }
}

/** Memory that no declaration initialises holds the same in both at first. */
function sameStart(before: Program, after: Program, [left, right]: Side[], first: Variable): Statement[] {
  const [a, b] = [before, after].map(({ variables }) =>
    byName(variables.filter((each) => each.initial === 'arbitrary' && !isInternal(each))),
  )
  const copies = pairsOf(a, b)
    .filter((pair) => isAlike(...pair))
    .flatMap(([x, y]) => copyOf(left.own.get(x)!, right.own.get(y)!))
  return copies.length > 0 ? [when(read(first), [...copies, assign(first, FALSE)])] : []
}

function startAlike(a: Variable, b: Variable): boolean {
  if (a.initial === 'arbitrary' || b.initial === 'arbitrary') return false
  return elementsOf(a).every((_, at) => sameValue(initialValue(a, at), initialValue(b, at)))
}

/** The state variables that have one name, type and initial value in both. */
export function twinsOf(before: Program, after: Program): Twins {
  const [a, b] = [before, after].map(({ variables }) => byName(variables.filter(({ storage }) => storage === 'state')))
  return pairsOf(a, b).filter((pair) => isAlike(...pair) && startAlike(...pair))
}

/**
 * For two programs with no `mismatchOf`. Its assertions are those of `SAME`, and each side draws its own choices.
 *
 * The `twins` must stay equal too: each has a further assertion, whose id is its name. By induction both sides can then
 * start each cycle from the same values of them, so the code that they have in common becomes one circuit.
 */
export function productOf(before: Program, after: Program, twins: Twins = []): Program {
  const given = pairsOf(givenTo(before), givenTo(after))
  const left = sideOf('old', before, new Map(given.map(([a]) => [a, a])))
  const right = sideOf(
    'new',
    after,
    new Map(given.map(([a, b]) => [b, a])),
    new Map(twins.map(([a, b]) => [b, left.own.get(a)!])),
  )
  const first: Variable = { name: '$start', type: BOOL, storage: 'state', initial: [true], generated: true }
  const isSame = ([a, b]: [Variable, Variable]): Expression => {
    const others = elementsOf(right.own.get(b)!)
    return and(...elementsOf(left.own.get(a)!).map((element, at) => identical(element, others[at])))
  }
  const outputs = pairsOf(byName(observedOf(before)), byName(observedOf(after))).map(isSame)
  const goesOn = and(not(read(left.stopped)), not(read(left.excluded)))
  const comparison: Statement[] = [
    { kind: 'assert', id: SAME.runs, condition: equal(read(left.excluded), read(right.excluded)) },
    { kind: 'assert', id: SAME.stops, condition: equal(read(left.stopped), read(right.stopped)) },
    { kind: 'assert', id: SAME.outputs, condition: implies(goesOn, and(...outputs)) },
    { kind: 'assume', condition: goesOn },
    ...twins.map((pair): Statement => ({ kind: 'assert', id: pair[0].name, condition: isSame(pair) })),
  ]
  return {
    name: before.name,
    kind: 'plc',
    variables: [...given.map(([a]) => a), ...left.variables, ...right.variables, first],
    startOfCycle: generated([
      ...sameStart(before, after, [left, right], first),
      ...left.copies,
      ...right.copies,
      ...left.startOfCycle,
      ...right.startOfCycle,
    ]),
    actions: [{ ...before.actions[0], body: [left.body, right.body] }],
    endOfCycle: [...left.endOfCycle, ...right.endOfCycle, ...generated(comparison)],
    elapsed: before.elapsed,
    definitions: [],
    properties: [],
    notes: [],
  }
}
