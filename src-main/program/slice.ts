import { isConstant } from './build.ts'
import type { Program, Variable } from './program.ts'
import { coneOf, coneOfQuery, mattersTo, type Cone } from './influence.ts'
import type { Query } from './query.ts'
import { rewriteProgram, statementsOf } from './walk.ts'

function within({ program, stopViolates, inverted, unprovable }: Query, cone: Cone): Query {
  const sliced = rewriteProgram(program, (statement, original) => (cone.statements.has(original) ? statement : []))
  const variables = program.variables.filter((variable) => cone.variables.has(variable))
  const elapsed = variables.find((variable) => variable === program.elapsed)
  return {
    program: { ...sliced, variables, elapsed, terminated: undefined, definitions: [], properties: [] },
    stopViolates,
    inverted,
    unprovable,
  }
}

const slices = new WeakMap<Query, Query>()

/** The same question about a smaller program. A witness for it is one for the whole program too. */
export function sliceQuery(query: Query): Query {
  if (!query.ctl && !slices.has(query)) slices.set(query, within(query, coneOfQuery(query)))
  return slices.get(query) ?? query
}

/** The program with only what can affect the variables, an assertion or a run-time error. */
export function partFor(program: Program, variables: Set<Variable>, countsErrors = true): Program {
  const cone = coneOf(statementsOf(program), [], mattersTo({ countsErrors }), { variables })
  const readings = program.readings?.filter(({ variable }) => cone.variables.has(variable))
  const isKept = (each: Variable): boolean =>
    cone.variables.has(each) || each === program.elapsed || each === program.restart
  return {
    ...rewriteProgram(program, (statement, original) => (cone.statements.has(original) ? statement : [])),
    variables: program.variables.filter(isKept),
    readings,
    aliases: program.aliases?.filter(({ target }) => isKept(target.variable)),
    oversize: undefined,
    omitted: undefined,
  }
}

/** Below this share of the slice's statements, leaving the stops out is worth a search of its own. Chosen by hand. */
const WORTHWHILE_SHARE = 0.5

/**
 * A slice without the code that matters only because it may stop the PLC, if that is much smaller. A stop only ends a
 * run, so a proof about it holds for the whole program. A witness may not replay.
 */
export function withoutStops(query: Query): Query | undefined {
  if (!isConstant(query.stopViolates, false)) return undefined
  const cone = coneOfQuery(query, false)
  return cone.statements.size < WORTHWHILE_SHARE * coneOfQuery(query).statements.size ? within(query, cone) : undefined
}
