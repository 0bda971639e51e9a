import { implementationOf } from './operators.ts'
import type { Apply, Expression, Read, Variable } from './program.ts'
import { sameValue, type Value } from './types.ts'
import { initialValue, sizeOf } from './variables.ts'
import { alongChain } from './walk.ts'

type Thunk = () => Value

/** Scalar variables, and what is called whenever one of them is read. */
export interface WatchedReads {
  watched: Set<Variable>
  onRead: (variable: Variable) => void
  /** Leaves out a read that only picks between two equal values, or that the other side of AND or OR makes needless. */
  ifItMatters?: boolean
}

/** The values of a program's variables, one slot for each element, and expressions compiled to read them. */
export class Memory {
  readonly values: Value[] = []
  private readonly bases = new Map<Variable, number>()
  private readonly compiled = new WeakMap<Expression, Thunk>()

  constructor(
    variables: Variable[],
    private readonly reads?: WatchedReads,
  ) {
    for (const variable of variables) {
      this.bases.set(variable, this.values.length)
      const size = sizeOf(variable)
      const usual = Array.isArray(variable.initial) ? undefined : initialValue(variable)
      for (let offset = 0; offset < size; offset++) this.values.push(usual ?? initialValue(variable, offset))
    }
  }

  slotOf(variable: Variable, offset = 0): number {
    const base = this.bases.get(variable)
    if (base === undefined) throw new Error(`${variable.name} is not a variable of this program`)
    return base + offset
  }

  slotsOf(variables: Iterable<Variable>): number[] {
    const slots: number[] = []
    for (const variable of variables)
      for (let slot = this.slotOf(variable), left = sizeOf(variable); left > 0; left--) slots.push(slot++)
    return slots
  }

  address({ variable, offset }: Read): () => number {
    const base = this.slotOf(variable)
    if (!offset) return () => base
    const size = sizeOf(variable)
    const index = this.compile(offset)
    return () => {
      const at = Number(index())
      // Only a guard or an observer can look outside the array: statements check first.
      return at >= 0 && at < size ? base + at : base
    }
  }

  compile(expression: Expression): Thunk {
    return this.compiled.get(expression) ?? alongChain(expression, this.compiled, (each) => this.compileAfresh(each))
  }

  /** Whether it reads watched variables, and no others. */
  isWatched(expression: Expression): boolean {
    if (expression.kind === 'apply') return expression.operands.every((each) => this.isWatched(each))
    return expression.kind === 'read' && this.reads?.watched.has(expression.variable) === true
  }

  private compileAfresh(expression: Expression): Thunk {
    if (expression.kind === 'apply') return this.compileApply(expression)
    if (expression.kind === 'constant') {
      const { value } = expression
      return () => value
    }
    const { values } = this
    if (!expression.offset) {
      const { variable } = expression
      const slot = this.slotOf(variable)
      if (this.reads?.watched.has(variable)) return () => (this.reads!.onRead(variable), values[slot])
      return () => values[slot]
    }
    const address = this.address(expression)
    return () => values[address()]
  }

  private compileApply({ operator, operands, type }: Apply): Thunk {
    const [a, b, c] = operands.map((operand) => this.compile(operand))
    if (this.reads?.ifItMatters && this.isWatched(operands[0])) {
      if (operator === 'ite')
        return () => {
          const yes = b()
          const no = c()
          return sameValue(yes, no) || a() ? yes : no
        }
      if (type.kind === 'bool' && operator === 'and') return () => b() && a()
      if (type.kind === 'bool' && operator === 'or') return () => b() || a()
    }
    // Expressions have no side effects, so skipping an operand cannot be seen.
    if (operator === 'ite') return () => (a() ? b() : c())
    if (type.kind === 'bool') {
      if (operator === 'and') return () => a() && b()
      if (operator === 'or') return () => a() || b()
      if (operator === 'not') return () => !a()
    }
    const run = implementationOf(operator, operands[0].type, type) as (...operands: Value[]) => Value
    return b ? () => run(a(), b()) : () => run(a())
  }
}
