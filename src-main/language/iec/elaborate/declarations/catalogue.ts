import { InputError, isBlocking, type Span } from '../../../../diagnostics/diagnostic.ts'
import type { Dialect } from '../../dialects/dialect.ts'
import { DIALECTS } from '../../dialects/dialects.ts'
import { standardDeclaration } from '../../libraries/standard.ts'
import { namesDeclaredBy } from '../../libraries/vendor/library-file.ts'
import { VendorLibraries } from '../../libraries/vendor/vendor-libraries.ts'
import type {
  ConfigurationDeclaration,
  DataBlockDeclaration,
  Declaration,
  GlobalsDeclaration,
  TypeDeclaration,
  VariableDeclaration,
} from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import { lazy } from '../model/errors.ts'
import type { Block, Catalogue, DataType, Field, Global, NamedType, Scope } from '../model/model.ts'
import { DeclaredBlock } from './block.ts'
import { DeclaredField } from './field.ts'
import { dataBlockInitialiser, evaluateInitial } from './initial-values.ts'
import { distance, foldersOf, NameTable } from './name-table.ts'
import { resolveType } from './resolve-type.ts'

/** Libraries whose names qualify the standard blocks in CODESYS and TwinCAT. */
const STANDARD_LIBRARIES = new Set(['STANDARD', 'TC2_STANDARD', 'STANDARD64', '__SYSTEM'])

function requireSound({ diagnostics }: Declaration): void {
  if (diagnostics.some(isBlocking)) throw new InputError(diagnostics.filter(isBlocking))
}

export class DeclaredCatalogue implements Catalogue {
  lacks: string[] = []
  hasImpliedGlobals = false
  readonly blocks: Block[] = []
  readonly globals: Global[] = []
  readonly types: NamedType[] = []
  readonly configurations: ConfigurationDeclaration[] = []
  readonly root: Scope = { catalogue: this, namespace: [], usings: [] }
  readonly standard: DeclaredCatalogue
  readonly isStandard: boolean
  readonly isVendor: boolean
  private readonly vendor: DeclaredCatalogue
  /** A project's name hides a library's, whatever each stands for. */
  private readonly ownNames = new Set<string>()
  private readonly blockTable = new NameTable<() => Block>()
  private readonly typeTable = new NameTable<NamedType>()
  private readonly globalTable = new NameTable<Global>()
  private readonly byNumber = new Map<string, Global>()
  private readonly enumsByMember = new NameTable<NamedType>()
  private readonly prefixes = new NameTable<true>()
  private readonly folders = new Set(STANDARD_LIBRARIES)
  private readonly requested = new Set<string>()
  private readonly taken = new Set<Declaration>()

  constructor(
    declarations: Declaration[],
    readonly dialect: Dialect = DIALECTS.standard,
    private readonly libraries = new VendorLibraries(),
    layer: 'project' | 'vendor' | 'standard' = 'project',
  ) {
    this.isStandard = layer === 'standard'
    this.isVendor = layer === 'vendor'
    this.vendor = layer === 'project' ? new DeclaredCatalogue([], dialect, libraries, 'vendor') : this
    this.standard = this.isVendor
      ? new DeclaredCatalogue([], dialect, undefined, 'standard')
      : (this.vendor.standard ?? this)
    for (const declaration of declarations) {
      if (libraries.supplies(declaration)) continue
      this.add(declaration)
      for (const name of namesDeclaredBy(declaration)) this.ownNames.add(name)
    }
  }

  findBlock(path: string[], scope: Scope, span: Span): Block | undefined {
    return this.find(path, (catalogue, name) => catalogue.blockTable.find(name, scope, span))?.()
  }

  findType(path: string[], scope: Scope, span: Span): DataType | undefined {
    return this.find(path, (catalogue, name) => catalogue.ownType(name, scope, span))
  }

  findGlobal(path: string[], scope: Scope, span: Span): Global | undefined {
    return (
      this.globalTable.find(path, scope, span) ??
      (path.length === 1 ? this.byNumber.get(keyOf(path[0])) : undefined) ??
      this.ofVendor(path, (catalogue, name) => catalogue.globalTable.find(name, scope, span))
    )
  }

  enumsWith(member: string, scope: Scope): NamedType[] {
    const search = (catalogue: DeclaredCatalogue): NamedType[] =>
      catalogue.enumsByMember.candidates([member], scope).map(({ value }) => value)
    return this.ofVendor([member], search) ?? search(this)
  }

  isPrefix(path: string[], scope: Scope): boolean {
    const search = (catalogue: DeclaredCatalogue, name: string[]): boolean =>
      catalogue.prefixes.candidates(name, scope).length > 0
    return search(this, path) || (this.ofVendor(path, search) ?? false)
  }

  isLibrary(path: string[]): boolean {
    return this.folders.has(keyOf(path.join('.'))) || this.libraries.isLibrary(keyOf(path.join('.')))
  }

  newField(declaration: VariableDeclaration, scope: Scope): Field {
    return new DeclaredField(declaration, scope)
  }

  globalFor({ declaration, scope, name }: Field): Global {
    const declared = this.findGlobal([name], scope, declaration.span)
    this.hasImpliedGlobals ||= !declared
    return declared ?? this.addGlobal({ ...declaration, constant: false }, { ...scope, namespace: [] }, () => {})
  }

  /** A project's block hides a library's type. */
  private ownType(path: string[], scope: Scope, span: Span): DataType | undefined {
    const [type] = this.typeTable.candidates(path, scope)
    const [block] = type?.unit ? this.blockTable.candidates(path, scope) : []
    const isNearer = block && distance(scope.unit, block.unit) < distance(scope.unit, type.unit)
    return type && !(isNearer && block.value().kind !== 'program')
      ? this.typeTable.find(path, scope, span)!.type()
      : this.blockTable.find(path, scope, span)?.().type
  }

  private find<T>(
    path: string[],
    search: (catalogue: DeclaredCatalogue, path: string[]) => T | undefined,
  ): T | undefined {
    const own = search(this, path)
    if (own !== undefined) return own
    const bare = path.length === 2 && STANDARD_LIBRARIES.has(keyOf(path[0])) ? path.slice(1) : path
    if (bare.length > 1) return this.ofVendor(path, search)
    this.standard.request(keyOf(bare[0]))
    return search(this.standard, bare) ?? this.ofVendor(path, search)
  }

  private ofVendor<T>(path: string[], search: (catalogue: DeclaredCatalogue, path: string[]) => T): T | undefined {
    const { libraries, vendor } = this
    const first = keyOf(path[0])
    if (this.ownNames.has(first)) return undefined
    const name = path.length > 1 && libraries.isLibrary(first) && !libraries.has(first) ? path.slice(1) : path
    if (!libraries.has(keyOf(name[0])) || (!this.isVendor && libraries.isOutOfReach(first))) return undefined
    for (const declaration of libraries.declarationsOf(keyOf(name[0]))) {
      if (vendor.taken.has(declaration)) continue
      vendor.taken.add(declaration)
      vendor.add(declaration)
    }
    return search(vendor, name)
  }

  private request(key: string): void {
    if (this.requested.has(key)) return
    this.requested.add(key)
    const declaration = standardDeclaration(key, this.dialect.name)
    if (declaration) this.add(declaration)
  }

  private add(declaration: Declaration): void {
    const { namespace, usings, span, unit } = declaration
    const scope: Scope = { catalogue: this, namespace, usings, unit }
    const require = (): void => requireSound(declaration)
    for (const folder of [...foldersOf(span), ...(unit?.namespaces ?? [])]) this.folders.add(folder)
    namespace.forEach((_, index) => this.prefixes.add(namespace.slice(0, index + 1), true, span, unit))
    switch (declaration.kind) {
      case 'pou':
        return this.addBlock(new DeclaredBlock(declaration, scope))
      case 'type':
        return this.addType(declaration, scope)
      case 'data-block':
        return this.addDataBlock(declaration, scope)
      case 'globals':
        if (declaration.name) this.prefixes.add([...namespace, declaration.name.text], true, span, unit)
        for (const each of declaration.variables) {
          this.addGlobal(each, scope, require, declaration)
        }
        return
      case 'configuration':
        this.configurations.push(declaration)
        for (const { globals } of [declaration, ...declaration.resources]) {
          for (const each of globals) this.addGlobal(each, scope, require)
        }
        return
      case 'unsupported':
        return this.blockTable.add(
          [...namespace, declaration.name.text],
          () => {
            throw new InputError(declaration.diagnostics)
          },
          span,
          unit,
        )
    }
  }

  private addBlock(block: Block): void {
    const { namespace, name, synonym, variables, unit } = block.declaration
    this.blocks.push(block)
    for (const text of synonym ? [name.text, synonym] : [name.text])
      this.blockTable.add([...namespace, text], () => block, name.span, unit)
    for (const each of variables) if (each.section === 'global') this.addGlobal(each, block.scope, () => {})
  }

  private addType(declaration: TypeDeclaration, scope: Scope): void {
    const { name, namespace, type: syntax, initial } = declaration
    const type = lazy(`The type ${name.text}`, name.span, (): DataType => {
      requireSound(declaration)
      const resolved = resolveType(syntax, scope, name.text)
      if (!initial) return resolved
      const value = evaluateInitial(initial, resolved, resolved.initial, scope)
      return { ...resolved, initial: value, ...(resolved.kind === 'scalar' && { otherInitial: undefined }) }
    })
    const named = {
      name: [...namespace, name.text].join('.'),
      type,
      qualifiedOnly: declaration.qualifiedOnly,
      span: name.span,
    }
    this.types.push(named)
    this.typeTable.add([...namespace, name.text], named, name.span, scope.unit)
    if (declaration.synonym) this.typeTable.add([declaration.synonym], named, name.span, scope.unit)
    if (syntax.kind !== 'enum') return
    for (const value of syntax.values)
      this.enumsByMember.add([...namespace, value.name.text], named, name.span, scope.unit)
  }

  private addDataBlock(declaration: DataBlockDeclaration, scope: Scope): void {
    const { name, type, retain, mayRetain, published, startsUnknown, span } = declaration
    const initial = dataBlockInitialiser(declaration)
    const isNumbered = /^DB\d+$/i.test(name.text)
    const lacksNumber = !isNumbered && declaration.number === undefined && !declaration.optimised
    const traits = { initial, retain, mayRetain, published, startsUnknown, lacksNumber }
    const global = this.addGlobal({ name, type, span, section: 'global', ...traits }, scope, () =>
      requireSound(declaration),
    )
    // A block that has such a name goes first.
    if (!isNumbered && declaration.number !== undefined) this.byNumber.set(`DB${declaration.number}`, global)
  }

  private addGlobal(
    declaration: VariableDeclaration,
    scope: Scope,
    require: () => void,
    { name: list, qualifiedOnly, qualifier }: Partial<GlobalsDeclaration> = {},
  ): Global {
    const { text, span } = declaration.name
    const path = [...scope.namespace, ...(list ? [list.text] : []), text]
    // Inside a list its own names need no qualifier.
    const inner = list ? { ...scope, namespace: path.slice(0, -1) } : scope
    const isBare = !list || !qualifiedOnly
    const isOutermost = (): boolean =>
      this.globalTable.candidates([...scope.namespace, text], this.root).some(({ value }) => value === global)
    const global: Global = {
      field: this.newField(declaration, inner),
      fullName: (qualifier ? [qualifier, ...path] : path).join('.'),
      // A library's variable must not take the name by which a property knows the application's.
      get unqualified() {
        return isBare && (!scope.unit || isOutermost())
      },
      require,
    }
    this.globals.push(global)
    this.globalTable.add(path, global, span, scope.unit)
    if (list && isBare) this.globalTable.add([...scope.namespace, text], global, span, scope.unit)
    return global
  }
}
