/** How a test that stands outside the top names the top's variables, and writes their values. */
import { chooseView } from '../../language/iec/choose-view.ts'
import { keyOf } from '../../language/iec/elaborate/model/data-types.ts'
import type { Block, Field } from '../../language/iec/elaborate/model/model.ts'
import { projectOf } from '../../language/iec/replace.ts'
import type { Program, Variable } from '../../program/program.ts'
import type { Task } from '../../program/task.ts'
import { temporalOf } from '../../program/temporal.ts'
import type { TraceValue } from '../../program/trace.ts'
import { typeName, type Type } from '../../program/types.ts'
import { unsupported, type InputError } from '../../diagnostics/diagnostic.ts'
import { quoter } from '../source-text.ts'

export const noTest = (why: string): InputError => unsupported('EXPL004', `There is no TcUnit test for it: ${why}`)

const INSTANCE = 'sbUnit'
const PROTECTED = new Set(
  'BOOL BYTE WORD DWORD LWORD SINT INT DINT LINT USINT UINT UDINT ULINT REAL LREAL TIME DATE'.split(' '),
)
const WHOLE: Record<number, string> = { 8: 'SINT', 16: 'INT', 32: 'DINT', 64: 'LINT' }

export function stringLiteral(text: string): string {
  const code = (character: string): string => `$${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`
  return `'${text.replace(/[$']/g, '$$$&').replace(/[^ -~]/gu, (each) => (each <= '\xff' ? code(each) : '?'))}'`
}

export function literalOf({ type, text }: Pick<Variable, 'type' | 'text'>, value: TraceValue): string {
  if (text) return stringLiteral(String(value))
  if (typeof value === 'boolean') return String(value).toUpperCase()
  const shown = String(value)
  if (type.kind === 'float') {
    if (!Number.isFinite(Number(value))) throw noTest(`it needs the value ${shown}, which has no literal`)
    return shown.replace(/^(-?\d+)(?=e|$)/, '$1.0').toUpperCase()
  }
  const member = type.kind === 'int' && type.members?.find(({ name }) => name === value)
  if (member) return /^[\w.]+$/.test(typeName(type)) ? `${typeName(type)}.${member.name}` : String(member.value)
  const temporal = temporalOf(type)
  return temporal?.kind === 'duration' ? `${temporal.prefix}${shown}${temporal.tick === 1n ? 'NS' : 'MS'}` : shown
}

function protectedWriterOf({ type, text }: Variable): string | undefined {
  if (text) return type.kind === 'int' && type.bits === 8 ? 'STRING' : 'WSTRING'
  if (PROTECTED.has(typeName(type))) return typeName(type)
  return type.kind === 'int' && type.members ? (type.signed ? '' : 'U') + WHOLE[type.bits] : undefined
}

export class Spelling {
  /** The test's own variables, each as `name : TYPE`. */
  readonly declarations: string[] = []
  /** Runs the top once. */
  readonly call: string
  private readonly fields: Map<string, Field>
  /** By the field's key: the test's variables that it passes to the top. */
  private readonly passed = new Map<string, string>()

  constructor(
    readonly block: Block,
    quote: ReturnType<typeof quoter>,
  ) {
    const { kind, name, declaration } = block
    this.fields = kind === 'function' ? block.body.scope().locals : block.fields()
    const parts = [...this.fields].flatMap(([key, field]) => {
      const isPassed =
        field.section === 'in-out' || (kind === 'function' && ['input', 'output'].includes(field.section))
      if (!isPassed || key === block.body.result) return []
      this.passed.set(key, this.declare(field.name, quote(field.declaration.type.span)))
      return `${field.name} ${field.section === 'output' ? '=>' : ':='} ${this.passed.get(key)}`
    })
    if (kind === 'function-block') this.declarations.unshift(`${INSTANCE} : ${name}`)
    const result =
      kind === 'function' && declaration.returnType && this.declare('Result', quote(declaration.returnType.span))
    if (result) this.passed.set(keyOf(declaration.name.text), result)
    this.call = `${result ? `${result} := ` : ''}${this.owner}(${parts.join(', ')});`
  }

  private get owner(): string {
    return this.block.kind === 'function-block' ? INSTANCE : this.block.name
  }

  /** Gives the name of a new variable of the test. */
  declare(name: string, type: string | Type): string {
    const own = `sb${name.replace(/^_+/, '')}_${this.declarations.length + 1}`.replace(/_+/g, '_')
    const isEnum = typeof type !== 'string' && type.kind === 'int' && type.members
    this.declarations.push(`${own} : ${typeof type === 'string' ? type : isEnum ? 'LINT' : typeName(type)}`)
    return own
  }

  /** `name` is as a trace shows it. */
  pathOf(name: string): string {
    const [, first, rest] = /^([^.[]*)(.*)$/.exec(name)!
    if (!/^[A-Za-z_]\w*$/.test(first)) throw noTest(`TwinCAT has no name for ${name}`)
    const key = keyOf(first)
    if (this.passed.has(key)) return this.passed.get(key)! + rest
    if (this.isOwn(key)) return `${this.owner}.${name}`
    if (key === 'GLOBAL') return rest
    const { catalogue } = this.block.scope
    const global = catalogue.globals.find(({ field }) => keyOf(field.name) === key)
    return global && !global.unqualified ? global.fullName + rest : name
  }

  /** TwinCAT lets other code assign only to a POU's inputs. The rest is written through its address. */
  assignment(name: string, variable: Variable, value: TraceValue): string {
    const [path, key] = [this.pathOf(name), keyOf(/^[^.[]*/.exec(name)![0])]
    const isBit = /\.\d+$/.test(name)
    const literal = literalOf(variable, value)
    const isOpen = this.passed.has(key) || (this.isOwn(key) && this.fields.get(key)!.section === 'input')
    const writer = isOpen || isBit || !path.includes('.') ? undefined : protectedWriterOf(variable)
    return writer ? `WRITE_PROTECTED_${writer}(Ptr := ADR(${path}), Value := ${literal});` : `${path} := ${literal};`
  }

  private isOwn(key: string): boolean {
    return this.block.kind !== 'function' && this.fields.has(key) && this.fields.get(key)!.section !== 'external'
  }
}

export async function spellingFor(task: Task, { name, model }: Program): Promise<Spelling> {
  if (model?.dialect !== 'codesys' && model?.dialect !== 'standard')
    throw noTest(`TcUnit runs on TwinCAT, and the program's dialect is ${model?.dialect}`)
  const { view } = chooseView(await projectOf(task), task)
  const block = view.catalogueAt().blocks.find((each) => keyOf(each.name) === keyOf(name))
  if (!block) throw noTest(`a test can call a POU, and ${name} is none`)
  return new Spelling(block, quoter(task.sources))
}
