import { name } from '../../syntax/build.ts'
import type { VariableDeclaration, VariableSection } from '../../syntax/tree.ts'
import { Diagnostics, lazy } from '../model/errors.ts'
import type { DataType, Field, Initial, LatePart, Scope } from '../model/model.ts'
import { isSetUp } from '../model/start-up.ts'
import { constantType } from './constants.ts'
import { evaluateInitial } from './initial-values.ts'
import { takeLateParts } from './late-values.ts'
import { resolveType } from './resolve-type.ts'

const STORED = new Set<VariableSection>(['local', 'input', 'output', 'instance'])

export class DeclaredField implements Field {
  readonly name: string
  readonly section: VariableSection
  readonly initial: () => Initial | undefined
  private readonly declaredType: () => DataType
  private inferredType?: DataType
  private needsSetUp?: boolean
  private readonly late: LatePart[] = []

  constructor(
    readonly declaration: VariableDeclaration,
    readonly scope: Scope,
  ) {
    const { name, section, type, initial } = declaration
    this.name = name.text
    this.section = section
    this.declaredType = lazy(`The type of ${name.text}`, name.span, () =>
      type.kind === 'inferred' && initial?.kind === 'value'
        ? constantType(initial.value, scope)
        : resolveType(type, scope),
    )
    this.initial = lazy(`The value of ${name.text}`, name.span, () => this.evaluate())
  }

  private evaluate(): Initial | undefined {
    const {
      initial,
      name: { text, span },
    } = this.declaration
    const type = this.type()
    if (!initial) return type.initial
    const value = evaluateInitial(initial, type, type.initial, this.scope, this)
    return takeLateParts(value, type, () => name(text, span), this.late) ?? type.initial
  }

  lateParts(): LatePart[] {
    if (this.declaration.initial) this.initial()
    return this.late
  }

  type(): DataType {
    return this.inferredType ?? this.declaredType()
  }

  get hasType(): boolean {
    const { type, initial } = this.declaration
    return this.inferredType !== undefined || type.kind !== 'inferred' || initial !== undefined
  }

  infer(type: DataType): void {
    this.inferredType = type
  }

  get isStored(): boolean {
    return STORED.has(this.section) && !this.declaration.overlays
  }

  get isConstant(): boolean {
    const { constant, address } = this.declaration
    if (!constant || this.section === 'input' || this.section === 'in-out' || address?.area === 'I') return false
    // A fault in its declaration is reported where it is used.
    return !(this.needsSetUp ??= new Diagnostics().attempt(() => isSetUp(this)))
  }
}
