/**
 * A hash of all that can affect a verdict: the part of the lowered program that the property, an assumption, a stop of
 * the PLC, a stray write or a bound can depend on. Positions are left out, and so are the numbers in made-up names.
 */
import { createHash } from 'node:crypto'
import { coneOf, mayStop } from '../program/influence.ts'
import { isEnvironments, standInKindOf, type Expression, type Statement, type Variable } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import { isInternal } from '../program/variables.ts'
import { statementsOf } from '../program/walk.ts'
import type { Asked } from '../properties/side-queries.ts'

/** These can withhold a verdict about variables that they do not touch: see verifiers/objections.ts. */
const canWithhold = (statement: Statement): boolean =>
  mayStop(statement) || (statement.kind === 'check' && ['stray-write', 'past-bound'].includes(statement.fault))

/** Tells apart what JSON does not: 0 from -0, NaN from null, 1n from 1. */
const exactly = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' || typeof value === 'number'
    ? `${typeof value} ${Object.is(value, -0) ? '-0' : value}`
    : value

/** Nothing for a query whose answer may rest on more than its statements. */
export function reuseKeyOf(query: Query, { property, assumptions, settings }: Asked): string | undefined {
  const { program, stopViolates, inverted, unprovable, inLoop, ctl } = query
  if (ctl || program.kind !== 'plc') return undefined
  const cone = coneOf(statementsOf(program), [stopViolates, ...program.actions.map(({ guard }) => guard)], canWithhold)
  const hash = createHash('sha256')
  const put = (...parts: unknown[]): void => void hash.update(`${JSON.stringify(parts, exactly)}\n`)

  const numbers = new Map<Variable | Expression | string, number>()
  const numbered = (key: Variable | Expression | string, describe: () => unknown[]): number => {
    if (!numbers.has(key)) {
      put(...describe())
      numbers.set(key, numbers.size)
    }
    return numbers.get(key)!
  }
  const readings = new Map(program.readings?.map(({ variable, ifTrue }) => [variable, ifTrue]))
  const variable = (each: Variable): number =>
    numbered(each, () => {
      const { name, span: _span, ...rest } = each
      const roles = [program.elapsed, program.restart, inLoop].map((special) => special === each)
      return ['variable', isInternal(each) ? '' : name, rest, roles, readings.get(each)]
    })
  const expression = (each: Expression): number =>
    numbered(each, () => {
      if (each.kind === 'constant') return [each.kind, each.type, each.value]
      if (each.kind === 'apply') return [each.operator, each.type, each.operands.map(expression)]
      return [each.kind, each.type, variable(each.variable), each.offset && expression(each.offset)]
    })
  const label = (name: string): number => numbered(name, () => ['label'])

  // Every field counts unless it is named here, so that a new one cannot be missed.
  const field = (statement: Statement, key: string, value: unknown): unknown => {
    if (key === 'span') return undefined
    if (key === 'label') return label(value as string)
    if (key === 'site') return statement.kind === 'choose' && isEnvironments(statement)
    if (key === 'standIn') return value && standInKindOf(value as string)
    if (['then', 'otherwise', 'body'].includes(key)) return body(value as Statement[])
    return ['target', 'value', 'condition'].includes(key) ? expression(value as Expression) : value
  }
  const body = (statements: Statement[]): void => {
    put('begin')
    for (const statement of statements.filter((each) => cone.statements.has(each)))
      put(Object.entries(statement).map(([key, value]) => [key, field(statement, key, value)]))
    put('end')
  }

  body(program.startOfCycle)
  for (const action of program.actions) {
    put(expression(action.guard))
    body(action.body)
  }
  body(program.endOfCycle)
  const { integers, arrays, fairness } = settings
  put(expression(stopViolates), inverted, unprovable, property, assumptions, integers, arrays, fairness)
  return hash.digest('hex')
}
