/** A loop that may run very long cannot be unrolled, and many a proof needs no more of it than its last pass. */
import { isConstant, not, when } from './build.ts'
import { copyOf, elementsOf } from './elements.ts'
import { MOST_UNCERTAIN_BOUND, type Statement, type Variable } from './program.ts'
import type { Query } from './query.ts'
import { sliceQuery } from './slice.ts'
import { rewriteProgram, variablesWritten } from './walk.ts'

/**
 * The slice in which such a loop makes one pass, from any values of what it writes. Each real pass starts from some such
 * values, so a proof about it holds for the query. Nothing if a loop that never ends would violate the query.
 */
export function withLastPasses(query: Query): Query | undefined {
  if (!isConstant(query.stopViolates, false)) return undefined
  const variables = [...query.program.variables]
  // A draw keeps to the domain of its variable, which an assignment need not.
  const scrambled = (variable: Variable): Statement[] => {
    const { type, dimensions } = variable
    const any: Variable = { name: `$pass${variables.length}`, type, dimensions, storage: 'temp', generated: true }
    variables.push(any)
    const draws = elementsOf(any).map((target, at): Statement => ({
      kind: 'choose',
      target,
      site: `${any.name}.${at}`,
    }))
    return [...draws, ...copyOf(any, variable)]
  }
  const program = rewriteProgram(query.program, (each, original) => {
    if (each.kind !== 'while' || (each.bound ?? Infinity) <= MOST_UNCERTAIN_BOUND) return each
    const { condition, body } = each
    return when(condition, [
      ...[...variablesWritten([original])].flatMap(scrambled),
      { kind: 'assume', condition },
      ...body,
      { kind: 'assume', condition: not(condition) },
    ])
  })
  return sliceQuery({ ...query, program: { ...program, variables } })
}
