/** Values for the inputs of a program that runs in the simulator. */
import type { Expression, Program, Variable } from '../../../program/program.ts'
import { inRange, rangeOf, type Value } from '../../../program/types.ts'
import { defaultValue, elementNames, initialValue } from '../../../program/variables.ts'
import { expressionsOfAll, forEachExpression, forEachStatement, statementsOf } from '../../../program/walk.ts'
import { Random } from '../../core/random.ts'

export type Inputs = Map<string, Value>

/** The number as a value of the variable, or its default if it cannot hold that. */
function valueOf(variable: Variable, number: number | bigint): Value {
  const { type, domain } = variable
  if (type.kind === 'bool') return Number(number) % 2 === 1
  if (type.kind === 'float') return type.bits === 32 ? Math.fround(Number(number)) : Number(number)
  const whole = typeof number === 'bigint' ? number : BigInt(Math.trunc(number))
  const range = domain ?? (type.kind === 'int' ? rangeOf(type) : undefined)
  return type.kind !== 'rational' && (!range || inRange(whole, range)) ? whole : defaultValue(variable)
}

function restingValue(variable: Variable, offset: number): Value {
  const value = initialValue(variable, offset)
  return variable.domain && !inRange(value as bigint, variable.domain) ? defaultValue(variable) : value
}

function withoutConversion(expression: Expression): Expression {
  return expression.kind === 'apply' && expression.operator === 'convert'
    ? withoutConversion(expression.operands[0])
    : expression
}

/** Calls `visit` for each comparison with a finite number, with the variable on its other side if there is one. */
function forEachCompared(roots: Expression[], visit: (number: number | bigint, variable?: Variable) => void): void {
  forEachExpression(roots, (expression) => {
    if (expression.kind !== 'apply' || !['eq', 'le', 'lt'].includes(expression.operator)) return
    const operands = expression.operands.map(withoutConversion)
    const value = operands.find((each) => each.kind === 'constant')?.value
    if (typeof value === 'bigint' || Number.isFinite(value))
      visit(value as number | bigint, operands.find((each) => each.kind === 'read')?.variable)
  })
}

export class ProgramInputs {
  private readonly elements: { variable: Variable; offset: number; name: string }[]
  /** What assumptions compare inputs with, such as a preset. Chance would not hit it. */
  private readonly presets = new Map<Variable, Value>()
  private compared?: Map<Variable | undefined, (number | bigint)[]>

  constructor(
    private readonly program: Program,
    readonly random = new Random(),
  ) {
    this.elements = program.variables
      .filter(({ storage }) => storage === 'input')
      .flatMap((variable) => elementNames(variable).map((name, offset) => ({ variable, offset, name })))
    const assumed: Expression[] = []
    forEachStatement(statementsOf(program), (each) => void (each.kind === 'assume' && assumed.push(each.condition)))
    forEachCompared(assumed, (number, variable) => {
      if (variable && typeof number === 'bigint') this.presets.set(variable, valueOf(variable, number))
    })
  }

  /** Each input as it is declared, or else with the number that `next` gives. */
  all(hasPresets: boolean, next?: () => number): Inputs {
    const own = (variable: Variable, offset: number): Value =>
      next ? valueOf(variable, next()) : restingValue(variable, offset)
    return new Map(
      this.elements.map(({ variable, offset, name }) => [
        name,
        (hasPresets ? this.presets.get(variable) : undefined) ?? own(variable, offset),
      ]),
    )
  }

  /** About one input in `rarity` gets another value. */
  changed(inputs: Inputs, rarity: number): Inputs {
    const next = new Map(inputs)
    for (const { variable, name } of this.elements)
      if (this.random.below(rarity) === 0) next.set(name, this.any(variable))
    return next
  }

  /** A small number, or one at or beside a number that the code compares with. */
  any(variable: Variable): Value {
    const { random } = this
    if (variable.type.kind === 'bool') return random.below(2) === 1
    const compared = (this.compared ??= this.findCompared())
    const numbers = (random.below(2) === 0 && compared.get(variable)) || compared.get(undefined)
    if (!numbers || random.below(4) === 0) return valueOf(variable, random.below(12) - 2)
    const [number, by] = [random.pick(numbers), random.below(3) - 1]
    return valueOf(variable, typeof number === 'bigint' ? number + BigInt(by) : number + by)
  }

  private findCompared(): Map<Variable | undefined, (number | bigint)[]> {
    const roots = expressionsOfAll(statementsOf(this.program))
    const found = new Map<Variable | undefined, Set<number | bigint>>()
    forEachCompared(roots, (number, variable) => {
      for (const key of [variable, undefined])
        found.set(key, (found.get(key) ?? new Set<number | bigint>()).add(number))
    })
    return new Map([...found].map(([key, numbers]) => [key, [...numbers]]))
  }
}
