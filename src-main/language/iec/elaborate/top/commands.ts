/** A command is a variable that only an operator can give a purpose: the code reads it, and at most clears it. */
import { apply, constant, isConstant } from '../../../../program/build.ts'
import type { Assign, Choose, Constant, Expression, Read, Statement, Variable } from '../../../../program/program.ts'
import { sameValue, zeroOf, type Value } from '../../../../program/types.ts'
import { elementName, sizeOf } from '../../../../program/variables.ts'
import { nestedBodies } from '../../../../program/walk.ts'
import type { InstanceType } from '../model/model.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import { blankOf, initialOf } from '../values/places.ts'

/** A global, a data block's member or a PROGRAM's variable, but no parameter and nothing inside an instance. */
function mayBeCommand(cell: Cell): boolean {
  const { generated, persists, initialised, constant } = cell.traits
  if (generated || persists || constant) return false
  if (cell.traits.commandable !== undefined) return cell.traits.commandable
  const member = ancestry(cell).find(({ parent }) => parent?.type.kind === 'instance')
  // The variables of a Siemens instance data block are members of a data block.
  const isInDataBlock = cell.traits.role === 'global' && member?.field?.scope.catalogue.dialect.name === 'siemens'
  if (isInDataBlock) return member.field!.section === 'local' && !member.field!.declaration.initial
  // Every tag of Logix has a stored value, and a program's input that nothing connects is a tag.
  if (member?.field?.scope.catalogue.dialect.name === 'logix')
    return (member.parent!.type as InstanceType).block.kind === 'program'
  if (!member) return cell.traits.shared === true || (cell.traits.address !== undefined && !initialised)
  return (
    (member.parent!.type as InstanceType).block.kind === 'program' && member.field?.section !== 'input' && !initialised
  )
}

export const isExposed = ({ traits }: Cell): boolean => traits.isOpen === true && !traits.preset && !traits.generated

/** Whether it can depend on which code reads the cell that it is free. */
export const isFreedByReading = (cell: Cell): boolean =>
  cell.traits.shared === true || cell.traits.address !== undefined || isExposed(cell) || mayBeCommand(cell)

type Guard = [condition: Expression, needed: boolean]

/** An element of an array, or a bit of a number. */
export interface CommandPart {
  name: string
  target: Read
  bit?: number
}

/** `a[3]`, or `x.3` as it is lowered. */
export function partRead(expression: Expression): CommandPart | undefined {
  if (expression.kind === 'read') {
    const { variable, offset } = expression
    return offset?.kind === 'constant'
      ? { name: elementName(variable, Number(offset.value)), target: expression }
      : undefined
  }
  if (expression.kind !== 'apply' || expression.operator !== 'and' || !isConstant(expression.operands[1], 1n))
    return undefined
  const [lowest] = expression.operands
  const [target, by] =
    lowest.kind === 'apply' && lowest.operator === 'shr' ? lowest.operands : [lowest, constant(lowest.type, 0n)]
  if (target.kind !== 'read' || by.kind !== 'constant') return undefined
  const word = target.offset ? partRead(target)?.name : target.variable.name
  return word === undefined ? undefined : { name: `${word}.${by.value}`, target, bit: Number(by.value) }
}

export class Commands {
  private readonly writes = new Map<Variable, (Assign | Choose)[]>()
  /** The conditions on the way to each write, with the values that they have there. */
  private readonly guards = new Map<Statement, Guard[]>()

  /** `parameterOf` gives the value of a variable that is known to keep it. */
  constructor(
    body: Statement[],
    private readonly read: Set<Variable>,

    private readonly parameterOf: (variable: Variable) => Value | undefined,
  ) {
    this.gather(body, [])
  }

  private gather(statements: Statement[], guards: Guard[]): void {
    for (const statement of statements) {
      if (statement.kind === 'block' && statement.isShared) {
        // It has several callers, so none of their conditions is certain.
        if (this.guards.size < this.guards.set(statement, []).size) this.gather(statement.body, [])
        continue
      }
      if (statement.kind === 'assign' || statement.kind === 'choose') {
        const { variable } = statement.target
        if (!this.writes.has(variable)) this.writes.set(variable, [])
        this.writes.get(variable)!.push(statement)
        this.guards.set(statement, guards)
      }
      nestedBodies(statement).forEach((body, branch) =>
        this.gather(body, statement.kind === 'if' ? [...guards, [statement.condition, branch === 0]] : guards),
      )
    }
  }

  /**
   * The elements, or the bits, that are commands in a variable which is none as a whole, as in a word of orders and
   * statuses. In an exposed variable, so is each one that the code leaves alone, whatever it starts with.
   */
  partsOf(cell: Cell, reads: Expression[]): CommandPart[] {
    const variable = cell.variable!
    const writes = this.writes.get(variable) ?? []
    if (!(mayBeCommand(cell) || isExposed(cell)) || cell.traits.text || writes.length === 0) return []
    const rest = zeroOf(variable.type)
    const parts = reads.flatMap((each) => partRead(each) ?? []).filter(({ target }) => target.variable === variable)
    return [...new Map(parts.map((part) => [part.name, part])).values()].filter(({ target, bit }) => {
      const offset = Number((target.offset as Constant | undefined)?.value ?? 0)
      const initial = initialOf(cell, offset)
      const known = new Map<Variable | Expression, Value | undefined>()
      const mayHit = (write: Assign | Choose): boolean =>
        write.target.offset?.kind !== 'constant' || Number(write.target.offset.value) === offset
      const keeps = (write: Assign | Choose): boolean =>
        write.kind === 'assign' &&
        (bit === undefined
          ? this.valueOf(write.value, known) === rest
          : this.isClear(write.value, bit, { target, bit }, known))
      const spares = (write: Assign | Choose): boolean =>
        write.kind === 'assign' && bit !== undefined && this.isKept(write.value, { target, bit }, known)
      if (isExposed(cell) && writes.filter(mayHit).every(spares)) return true
      return (
        mayBeCommand(cell) &&
        (bit === undefined ? sameValue(initial, rest) : (((initial as bigint) >> BigInt(bit)) & 1n) === 0n) &&
        writes.filter(mayHit).every(keeps)
      )
    })
  }

  /** Whether the value has the part's own bit in its place, as it has when another bit is written. */
  private isKept(
    value: Expression,
    part: Required<Omit<CommandPart, 'name'>>,
    known: Map<Variable | Expression, Value | undefined>,
  ): boolean {
    if (value.kind !== 'apply') return value.kind === 'read' && this.isClear(value, part.bit, part, known)
    const [a, b] = value.operands
    const isMasked =
      b?.kind === 'constant' && typeof b.value === 'bigint' && ((b.value >> BigInt(part.bit)) & 1n) === 1n
    const isNeutral =
      value.operator === 'or' ? this.isClear(b, part.bit, part, known) : value.operator === 'and' && isMasked
    return isNeutral && this.isKept(a, part, known)
  }

  /** Whether a bit of the value is 0 while that of the part is. */
  private isClear(
    value: Expression,
    bit: number,
    part: Omit<CommandPart, 'name'>,
    known: Map<Variable | Expression, Value | undefined>,
  ): boolean {
    if (value.type.kind === 'bool') return bit > 0 || this.valueOf(value, known) === false
    if (value.kind === 'constant') return typeof value.value === 'bigint' && ((value.value >> BigInt(bit)) & 1n) === 0n
    if (value.kind === 'read')
      return (
        value.variable === part.target.variable &&
        bit === part.bit &&
        partRead(value)?.name === partRead(part.target)?.name
      )
    const [a, b] = value.operands
    const clear = (operand: Expression, at = bit): boolean => this.isClear(operand, at, part, known)
    if (value.operator === 'and') return clear(a) || clear(b)
    if (value.operator === 'or') return clear(a) && clear(b)
    if (value.operator === 'shl' && b.kind === 'constant')
      return bit < Number(b.value) || clear(a, bit - Number(b.value))
    return (
      value.operator === 'convert' &&
      (a.type.kind === 'bool' || (a.type.kind === 'int' && bit < a.type.bits)) &&
      clear(a)
    )
  }

  includes(cell: Cell): boolean {
    const variable = cell.variable!
    if (!this.read.has(variable) || !mayBeCommand(cell)) return false
    const rest = (cell.type.initial as Value | undefined) ?? blankOf(cell)
    for (let offset = 0; offset < sizeOf(variable); offset++)
      if (!sameValue(initialOf(cell, offset), rest)) return false
    return this.keeps(variable, rest, new Map())
  }

  /** Whether no write changes it while it has the value, as `x := x AND y` does not change FALSE. */
  private keeps(variable: Variable, value: Value, known: Map<Variable | Expression, Value | undefined>): boolean {
    known.set(variable, value)
    return (this.writes.get(variable) ?? []).every((write) => {
      const written = write.kind === 'assign' ? this.valueOf(write.value, known) : undefined
      if (written === undefined) return false
      // A clamp such as `IF x > 100 THEN x := 100` is a MIN, and never starts it off.
      const clamps = ([condition, needed]: Guard): boolean =>
        condition.kind === 'apply' &&
        (condition.operator === 'lt' || condition.operator === 'le') &&
        condition.operands.some((each) => this.valueOf(each, known) === written) &&
        this.valueOf(condition, known) === !needed
      return sameValue(written, value) || this.guards.get(write)!.some(clamps)
    })
  }

  private valueOf(expression: Expression, known: Map<Variable | Expression, Value | undefined>): Value | undefined {
    if (expression.kind === 'constant') return expression.value
    const key = expression.kind === 'read' ? expression.variable : expression
    if (!known.has(key)) {
      known.set(key, undefined)
      known.set(
        key,
        expression.kind === 'read'
          ? this.held(expression.variable, known)
          : folded(
              expression,
              expression.operands.map((each) => this.valueOf(each, known)),
            ),
      )
    }
    return known.get(key)
  }

  /** A temporary, such as a wire or the copy of a VAR_IN_OUT, has the value first written if no other write changes it. */
  private held(variable: Variable, known: Map<Variable | Expression, Value | undefined>): Value | undefined {
    const [write] = this.writes.get(variable) ?? []
    if (!write) return this.parameterOf(variable)
    const first = variable.storage === 'temp' && write.kind === 'assign' ? this.valueOf(write.value, known) : undefined
    return first !== undefined && this.keeps(variable, first, known) ? first : undefined
  }
}

function folded(
  { operator, operands, type }: Expression & { kind: 'apply' },
  values: (Value | undefined)[],
): Value | undefined {
  const [a, b, c] = values
  if (operator === 'ite') return a === undefined ? (b === c ? b : undefined) : a ? b : c
  if ((operator === 'and' || operator === 'mul') && values.some((each) => each === false || each === 0n))
    return zeroOf(type)
  if (values.includes(undefined)) return undefined
  return (
    apply(
      operator,
      operands.map((each, at) => constant(each.type, values[at]!)),
      type,
    ) as Expression & { kind: 'constant' }
  ).value
}
