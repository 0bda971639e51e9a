/** Texts and long arrays are most of many a circuit, and few proofs depend on what they hold. */
import { read } from './build.ts'
import type { Expression, Statement, Variable } from './program.ts'
import type { Query } from './query.ts'
import { sliceQuery } from './slice.ts'
import { expressionRewriter, mapExpressions } from './substitute.ts'
import { sizeOf } from './variables.ts'
import {
  expressionsOf,
  forEachExpression,
  forEachStatement,
  rewriteProgram,
  statementsOf,
  variablesRead,
} from './walk.ts'

/** A shorter array costs little more than its index. Chosen by hand. */
const LONG = 32

/** The long arrays that are reached by a computed index. */
function bulkOf({ program, stopViolates }: Query): Set<Variable> {
  const roots: Expression[] = []
  forEachStatement(statementsOf(program), (each) =>
    roots.push(...expressionsOf(each), ...('target' in each ? [each.target] : [])),
  )
  const bulk = new Set<Variable>()
  forEachExpression(roots, (each) => {
    if (each.kind === 'read' && each.offset && each.offset.kind !== 'constant' && sizeOf(each.variable) > LONG)
      bulk.add(each.variable)
  })
  for (const variable of variablesRead([stopViolates, ...program.actions.map(({ guard }) => guard)]))
    bulk.delete(variable)
  return bulk
}

/** The slice in which each read of such an array gives any value. A proof about it holds for the query. Nothing if it has none. */
export function withoutBulk(query: Query): Query | undefined {
  const bulk = bulkOf(query)
  if (bulk.size === 0) return undefined
  const variables = [...query.program.variables]
  const draw = (target: Variable, site = target.name): Statement => ({
    kind: 'choose',
    target: read(target),
    site,
    generated: true,
  })
  const program = rewriteProgram(query.program, (statement) => {
    if ('target' in statement && bulk.has(statement.target.variable)) return []
    const values: Variable[] = []
    const rewrite = expressionRewriter((each) => {
      if (each.kind !== 'read' || !bulk.has(each.variable)) return each
      values.push({ name: `$element${variables.length}`, type: each.type, storage: 'temp', generated: true })
      variables.push(values.at(-1)!)
      return read(values.at(-1)!)
    })
    const rewritten = mapExpressions(statement, rewrite)
    if (values.length === 0) return statement
    const before = values.map((each) => draw(each))
    if (rewritten.kind !== 'while') return [...before, rewritten]
    return [
      ...before,
      { ...rewritten, body: [...rewritten.body, ...values.map((each) => draw(each, `${each.name}.again`))] },
    ]
  })
  return sliceQuery({ ...query, program: { ...program, variables } })
}
