/** Lets a plant model's PROGRAM use the names of the program: each variable that it names gets a local, its link. */
import { badInput, type Span } from '../../diagnostics/diagnostic.ts'
import { SIGNED, typeWithMachine, UNSIGNED } from '../../language/iec/elaborate/model/elementary.ts'
import { indicesOf, isPath, rootOfPath, templateOf } from '../../language/iec/syntax/paths.ts'
import type * as syntax from '../../language/iec/syntax/tree.ts'
import type { Constant, Program, Variable } from '../../program/program.ts'
import { sameType, typeName, type Type } from '../../program/types.ts'
import { extentOf } from '../../program/variables.ts'
import { Names } from '../names.ts'

/** One mention of a variable. Without `offset` it may be any element, and without `bit` it is the whole value. */
export interface Use {
  offset?: number
  bit?: number
  isWrite: boolean
  span: Span
}

export interface Link {
  /** Of the local. */
  name: string
  target: Variable
  uses: Use[]
}

const integer = (value: bigint, span: Span, type?: string): syntax.Expression => ({
  kind: 'literal',
  value: { kind: 'integer', value, type },
  span,
})

/** An enum counts as its number, since the plant does not see the program's types. */
function typeNameOf(type: Type): string | undefined {
  if (type.kind !== 'int') return typeName(type)
  const named = type.members ? undefined : typeWithMachine(type)
  return (named ?? (type.signed ? SIGNED : UNSIGNED).find(({ machine }) => sameType(machine, type)))?.name
}

function literalOf({ type, value }: Constant, span: Span): syntax.Expression {
  if (typeof value === 'boolean') return { kind: 'literal', value: { kind: 'boolean', value }, span }
  if (typeof value === 'number')
    return { kind: 'literal', value: { kind: 'real', value, text: String(value), type: typeNameOf(type) }, span }
  if (type.kind !== 'int' || type.meaning !== 'time') return integer(value as bigint, span, typeNameOf(type))
  return {
    kind: 'literal',
    value: { kind: 'temporal', type: 'TIME', nanoseconds: (value as bigint) * 1_000_000n },
    span,
  }
}

function constantIndex(index: syntax.Expression): bigint | undefined {
  if (index.kind === 'literal' && index.value.kind === 'integer') return index.value.value
  const negated = index.kind === 'unary' && index.operator === '-' ? constantIndex(index.operand) : undefined
  return negated === undefined ? undefined : -negated
}

function offsetOf({ dimensions = [] }: Variable, indices: syntax.Expression[]): number | undefined {
  const values = indices.map(constantIndex)
  if (values.includes(undefined)) return undefined
  return dimensions.reduce((offset, range, at) => offset * extentOf(range) + Number(values[at]! - range.low), 0)
}

function indicesAt({ dimensions = [] }: Variable, offset: number, span: Span): syntax.Expression[] {
  return dimensions.map((range, at) => {
    const stride = dimensions.slice(at + 1).reduce((size, inner) => size * extentOf(inner), 1)
    return integer(range.low + BigInt(Math.floor(offset / stride) % extentOf(range)), span)
  })
}

/** The fields of the syntax tree that hold what is written. */
const isTarget = (node: { kind?: unknown }, key: string): boolean =>
  key === 'variable' ||
  (key === 'target' && ['assign', 'set', 'reset', 'output', 'assignment'].includes(node.kind as string))

export class Linker {
  readonly links = new Map<Variable, Link>()
  private readonly names: Names

  /** `own` has the names that the plant's file declares, in upper case. They hide the program's. */
  constructor(
    private readonly program: Program,
    private readonly own: Set<string>,
  ) {
    this.names = new Names(program)
  }

  linked(pou: syntax.PouDeclaration): syntax.PouDeclaration {
    const body = this.inside(pou.body)
    return {
      ...pou,
      body,
      variables: [...pou.variables, ...[...this.links.values()].map((link) => this.declarationOf(link))],
    }
  }

  private inside<Node>(node: Node): Node {
    if (Array.isArray(node)) return node.map((each) => this.rewritten(each, false)) as Node
    if (typeof node !== 'object' || node === null) return node
    const entries = Object.entries(node).map(([key, value]) => [
      key,
      ['span', 'callee', 'diagnostic'].includes(key) ? value : this.rewritten(value, isTarget(node, key)),
    ])
    return Object.fromEntries(entries)
  }

  private rewritten(node: unknown, isWrite: boolean): unknown {
    const path = node as syntax.Expression
    if (typeof node !== 'object' || node === null || !isPath(path)) return this.inside(node)
    const root = rootOfPath(path)
    const first = root.kind === 'enum-value' ? root.type.parts[0] : templateOf(root)
    return first === undefined || this.own.has(first.toUpperCase())
      ? this.withIndices(path)
      : this.foreign(path, isWrite)
  }

  private withIndices(path: syntax.Expression): syntax.Expression {
    if (!isPath(path)) return this.inside(path)
    if (!('target' in path)) return path
    return {
      ...path,
      target: this.withIndices(path.target),
      ...(path.kind === 'index' && { indices: this.inside(path.indices) }),
    }
  }

  private foreign(path: syntax.Expression, isWrite: boolean, bit?: number): syntax.Expression {
    const { span } = path
    const template = templateOf(path) ?? ''
    const named = this.names.find(template)
    if (!named && path.kind === 'slice' && path.bits === 1) return this.foreign(path.target, isWrite, path.index)
    if (!named) {
      const message = `Neither the plant model nor ${this.program.name} has a variable named ${template || 'so'}`
      throw badInput('PROJ005', message, { span, help: this.names.advise(template) })
    }
    if ('value' in named) {
      if (named.value.kind === 'constant' && bit === undefined) return literalOf(named.value, span)
      throw badInput('PROJ005', `A plant model cannot use ${template}`, { span })
    }
    const { variable: target } = named
    if (target.text || target.holdsAddress || !typeNameOf(target.type))
      throw badInput('PROJ005', `A plant model cannot use ${template}: it takes no strings and no addresses`, { span })
    const indices =
      named.offset?.kind === 'constant'
        ? indicesAt(target, Number(named.offset.value), span)
        : this.inside(indicesOf(path))
    const link = this.links.get(target) ?? { name: target.name.replace(/\[[*,]+\]/g, '()'), target, uses: [] }
    this.links.set(target, link)
    const index = named.bit ?? bit
    link.uses.push({ offset: offsetOf(target, indices), bit: index, isWrite, span })

    const whole: syntax.Expression = { kind: 'name', name: link.name, span }
    const element: syntax.Expression = indices.length > 0 ? { kind: 'index', target: whole, indices, span } : whole
    return index === undefined ? element : { kind: 'slice', target: element, bits: 1, index, span }
  }

  private declarationOf({ name, target, uses: [{ span }] }: Link): syntax.VariableDeclaration {
    if (this.own.has(name.toUpperCase()))
      throw badInput('PROJ005', `The plant model declares ${name}, and also names the program's`, {
        span,
        help: 'Rename its own.',
      })
    const element: syntax.TypeSyntax = { kind: 'named', name: { parts: [typeNameOf(target.type)!], span }, span }
    const dimensions = target.dimensions?.map(({ low, high }) => ({
      low: integer(low, span),
      high: integer(high, span),
      span,
    }))
    return {
      name: { text: name, span },
      section: 'local',
      type: dimensions ? { kind: 'array', dimensions, element, span } : element,
      span,
    }
  }
}
