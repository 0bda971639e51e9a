import type { Span } from '../../../../diagnostics/diagnostic.ts'
import type { Variable } from '../../../../program/program.ts'
import type { Range } from '../../../../program/types.ts'
import type { Address } from '../../syntax/tree.ts'
import { countOf, keyOf, sameShape } from '../model/data-types.ts'
import { elementCount } from '../model/element-count.ts'
import { problem } from '../model/errors.ts'
import {
  isLibraryCode,
  type ArrayType,
  type Block,
  type DataType,
  type Field,
  type Global,
  type Initial,
  type ScalarType,
  type StringType,
} from '../model/model.ts'
import { isReference } from '../model/pointer-types.ts'
import { isSetUp } from '../model/start-up.ts'

/** What the parts of a variable inherit from it. */
export interface Traits extends Pick<Variable, 'storage' | 'role' | 'generated' | 'span' | 'initialised' | 'text'> {
  constant?: boolean
  /** It stands for what a pointer leads to, and has no variable; see `pointers/views.ts`. */
  indirect?: boolean
  /** It lies in a union. */
  overlaid?: boolean
  /** Other POUs can reach it, so it is free unless only the top's call tree writes it. */
  shared?: boolean
  /** A shared cell that is free only if another POU writes it. */
  persists?: boolean
  retained?: boolean
  /** As in a declaration. */
  mayRetain?: boolean
  asynchronous?: boolean
  isOpen?: boolean
  preset?: boolean
  commandable?: boolean
  published?: boolean
  /** Its characters start as spaces. */
  blank?: boolean
  /** Code gives it its first value. */
  setUp?: boolean
  /** It starts with any value. */
  uninitialised?: boolean
  /** Where it, or the variable that it is a part of, is located. */
  address?: Address
}

/** A variable or a part of one. All elements of an array share one cell; a scalar cell is a `Variable`. */
export interface Cell {
  name: string
  /** The same for the same memory, whichever POU names it. */
  key: string
  type: DataType
  /** Those of the arrays that it lies in, outermost first. */
  dimensions: Range[]
  traits: Traits
  /** Of a whole variable. A part has it from its parent. */
  initial?: Initial
  /** Of a whole variable of one call: the prefix of that call. */
  call?: string
  parent?: Cell
  /** Set for a member of its parent. */
  field?: Field
  /** Of a whole variable or a member. */
  declared?: Field['declaration']
  parts?: Map<Field | 'element', Cell>
  variable?: Variable
  /** Of an absent cell: its members by their keys, and its views by the names of their types. */
  absent?: { members: Map<string, Cell>; views: Map<string, View> }
  /** Gives the traits of a member that its declaration cannot know, such as being an input of the top. */
  adjust?: (field: Field) => Partial<Traits>
}

/** An absent value as its uses in one type see it. */
export interface View {
  cell: Cell
  isRead?: boolean
  isWritten?: boolean
  /** It is assigned to a variable of this type, so it has no values outside it. */
  isBound?: boolean
  /** Where it last got a value: in which list of statements, and after how many calls of absent code. */
  fresh?: { statements: unknown; calls: number }
}

/** Of all variables together. */
export const MAX_ELEMENTS = 4_000_000

const ADDRESS_TRAITS: Record<Address['area'], Partial<Traits>> = {
  I: { storage: 'input', role: 'input', shared: false },
  Q: { role: 'output' },
  M: {},
  T: {},
  C: {},
  DB: { retained: true, uninitialised: true },
}

const CONSTANT: Traits = { constant: true, storage: 'temp', shared: false, role: undefined }
const SHARED: Traits = { storage: 'state', role: 'global', shared: true }

/** It is read from the terminal, and so is no part of the process image. */
export const isPeripheralInput = ({ area, peripheral }: Address): boolean => area === 'I' && peripheral === true

export function addressKey(address: Address): string {
  const { area, size = 'X', path } = address
  return `%${area}${size}${path.join('.')}${isPeripheralInput(address) ? ':P' : ''}`
}

/** A local of a library's block. It is ours, not the vendor's, so no user should see it. */
function isLibrarysOwn({ section, scope }: Field): boolean {
  return section === 'local' && scope.block !== undefined && isLibraryCode(scope.catalogue)
}

function hasPublishedType({ declaration: { type }, scope }: Field): boolean {
  const element = type.kind === 'array' ? type.element : type
  return element.kind === 'named' && scope.catalogue.dialect.publishedTypes?.test(element.name.parts[0]) === true
}

function traitsOf(field: Field, outer: Traits): Traits {
  const { address, initial, generated, name, retain, published } = field.declaration
  const { catalogue } = field.scope
  const traits: Traits = {
    storage: outer.storage,
    role: outer.role,
    constant: outer.constant,
    indirect: outer.indirect,
    overlaid: outer.overlaid,
    shared: outer.shared,
    persists: outer.persists,
    retained: retain ?? outer.retained,
    published: published ?? (hasPublishedType(field) || outer.published),
    address: address ?? outer.address,
    span: isLibraryCode(catalogue) ? outer.span : name.span,
    generated: outer.generated || generated || catalogue.isStandard || isLibrarysOwn(field),
    initialised: outer.initialised || initial !== undefined,
    setUp: outer.setUp || (!catalogue.isStandard && isSetUp(field)),
    uninitialised: outer.uninitialised || field.declaration.uninitialised,
  }
  const { asynchronous, isOpen, preset, commandable, holdsText } = field.declaration
  if (holdsText) traits.text = true
  if (catalogue.dialect.blankCharacters && !traits.address) traits.blank = true
  if (outer.isOpen || isOpen) traits.isOpen = true
  if (outer.mayRetain || field.declaration.mayRetain) traits.mayRetain = true
  if (outer.preset || preset) traits.preset = true
  traits.commandable = outer.commandable === false ? false : (commandable ?? outer.commandable)
  if ((outer.asynchronous || asynchronous) && outer.storage !== 'temp')
    Object.assign(traits, { asynchronous: true, storage: 'input', role: 'input' })
  if (address) Object.assign(traits, ADDRESS_TRAITS[address.area])
  return field.isConstant ? Object.assign(traits, CONSTANT) : traits
}

function newElement(parent: Cell): Cell {
  const { kind, dimensions, element } = parent.type as ArrayType | StringType
  return {
    name: `${parent.name}[${dimensions.map(() => '*').join(',')}]`,
    key: `${parent.key}[]`,
    type: element,
    dimensions: [...parent.dimensions, ...dimensions],
    traits: kind === 'string' ? { ...parent.traits, text: true } : parent.traits,
    parent,
  }
}

/** The initial value of one of the cell's elements. */
export function initialAt({ initial, parent, field, type }: Cell, offset: number): Initial | undefined {
  if (!parent || parent.type.kind === 'absent' || initial !== undefined) return initial
  if (field) return (initialAt(parent, offset) as Map<Field, Initial> | undefined)?.get(field) ?? field.initial()
  const count = countOf((parent.type as ArrayType | StringType).dimensions)
  return (initialAt(parent, Math.floor(offset / count)) as Initial[] | undefined)?.[offset % count] ?? type.initial
}

/** The cell, then all that it is a part of. */
export function ancestry(cell: Cell): Cell[] {
  const chain = [cell]
  for (let { parent } = cell; parent; parent = parent.parent) chain.push(parent)
  return chain
}

/** Whether a key is that of the whole, or of a part of it. */
export const isWithin = (key: string, whole: string): boolean =>
  key.startsWith(whole) && (key.length === whole.length || '.['.includes(key[whole.length]))

/** Whether one key names a part of what the other names. */
export const areNested = (a: string, b: string): boolean => (a.length < b.length ? isWithin(b, a) : isWithin(a, b))

/** The key of the instance on which a function block's routine is checked. */
export const SELF = '$SELF'

/** The key of all instances of a block. */
export const instanceKey = (block: string): string => keyOf(`$INSTANCE.${block}`)

/** The key of all that is written through pointers. */
export const POINTED = '$POINTED'

/** Stands before the key of what a free pointer leads to. */
export const OUTSIDE = '$OUTSIDE '

/** Stands before the key of a cell whose address is taken. */
export const TAKEN = '$ADR '

/** A reference's own variable is internal, since its name stands for what it refers to. */
export const REFERENCE_ENDING = '$address'

const nameFor = (name: string, type: DataType): string => (isReference(type) ? name + REFERENCE_ENDING : name)

/** The key of a block's variable in any instance but that one. */
export const memberKey = (block: string, field: Field): string => keyOf(`$MEMBER.${block}.${field.name}`)

/** The cells of one lowering. They are made on first use, so checking a POU does not flatten its instances. */
export class Memory {
  /** The scalar cells that have a variable, in order of first use. */
  readonly used: Cell[] = []
  /** Further names of cells, such as a second variable at one address. */
  readonly aliases: { name: string; cell: Cell }[] = []
  readonly addresses = new Map<string, { address: Address; cell: Cell }>()
  private readonly roots = new Map<Field | Block, Cell>()
  private readonly names = new Set<string>()
  /** The instance of the top. */
  top?: Cell
  private readonly calls = new Map<string, { prefixes: string[]; made: number }>()
  private readonly locals = new Map<string, Map<Field, Cell>>()
  private readonly aliased = new Set<string>()
  private serial = 0

  constructor(private readonly tag: string) {}

  /** A name that no user can have written. */
  internalName(purpose: string): string {
    return `${purpose}$${this.tag}${++this.serial}`
  }

  /** Forgets the variables and keeps the cells, for another pass over the same code. */
  restart(): void {
    for (const cell of this.used.splice(0)) cell.variable = undefined
    for (const call of this.calls.values()) call.made = 0
  }

  /** The start of the names of a call's variables. It is the same in each pass. */
  prefixFor(caller: string, routine: string, instance = ''): string {
    const key = `${caller} ${routine} ${instance}`
    const call = this.calls.get(key) ?? this.calls.set(key, { prefixes: [], made: 0 }).get(key)!
    return (call.prefixes[call.made++] ??= this.internalName(routine))
  }

  root(name: string, type: DataType, traits: Traits, initial = type.initial): Cell {
    return { name, key: keyOf(name), type, dimensions: [], traits, initial }
  }

  temporary(type: DataType, purpose: string, initial?: Initial): Cell {
    return this.root(this.internalName(purpose), type, { storage: 'temp', generated: true }, initial)
  }

  /** A variable of one call. */
  local(field: Field, prefix: string): Cell {
    const known = this.locals.get(prefix) ?? this.locals.set(prefix, new Map()).get(prefix)!
    if (!known.has(field)) {
      const cell = this.root(
        `${prefix}.${field.name}`,
        field.type(),
        traitsOf(field, { storage: 'temp' }),
        field.initial(),
      )
      known.set(field, this.declared(field, { ...cell, call: prefix }))
    }
    return known.get(field)!
  }

  global({ field, fullName, unqualified, require }: Global): Cell {
    return this.once(field, () => {
      require()
      const name = this.claim(unqualified ? field.name : fullName, fullName, `Global.${fullName}`)
      const cell = this.declared(field, this.shared(name, fullName, field))
      for (const alias of isReference(cell.type) ? [] : [name, fullName]) this.aliases.push({ name: alias, cell })
      return cell
    })
  }

  /** A VAR_STAT, which all instances share. */
  static(field: Field, owner: string): Cell {
    const name = `${owner}.${field.name}`
    return this.once(field, () => this.shared(this.claim(name), name, field, { ...SHARED, persists: true }))
  }

  /** The one instance of a PROGRAM. */
  program(block: Block): Cell {
    return this.once(block, () => {
      const { span } = block.declaration.name
      elementCount(block.type, span)
      const traits: Traits = { storage: 'state', shared: true, span }
      return { ...this.root(this.claim(block.name), block.type, traits), key: keyOf(block.name) }
    })
  }

  /** Makes the block's own name stand for the cell. */
  setProgram(block: Block, cell: Cell): void {
    this.roots.set(block, cell)
  }

  addAlias(name: string, cell: Cell): void {
    if (!this.aliased.has(name)) this.aliases.push({ name, cell })
    this.aliased.add(name)
  }

  address(address: Address, type: DataType, span: Span): Cell {
    const known = this.addresses.get(addressKey(address))
    return (
      known?.cell ??
      this.locate(address, this.root(address.text, type, { ...SHARED, ...ADDRESS_TRAITS[address.area], address, span }))
    )
  }

  /** `label` replaces the field's name in the cell's. */
  member(parent: Cell, field: Field, label = field.name): Cell {
    return parent.parts?.get(field) ?? this.keep(parent, field, this.newMember(parent, field, label))
  }

  element(parent: Cell): Cell {
    return parent.parts?.get('element') ?? this.keep(parent, 'element', newElement(parent))
  }

  /** Of a scalar cell. Its initial values and its domain are filled in when the program is finished. */
  variable(cell: Cell): Variable {
    if (cell.variable) return cell.variable
    const { name, dimensions, traits } = cell
    if (traits.indirect) throw problem('pointer', 'This use of what a pointer leads to has no model')
    const variable: Variable = { name, type: (cell.type as ScalarType).machine, storage: traits.storage }
    if (dimensions.length > 0) variable.dimensions = dimensions
    this.used.push(cell)
    return (cell.variable = variable)
  }

  /** The globals and VAR_STATs that have been asked for. */
  sharedRoots(): [Field, Cell][] {
    return [...this.roots].filter((entry): entry is [Field, Cell] => 'section' in entry[0])
  }

  /** The PROGRAMs that have been asked for. */
  programs(): Block[] {
    return [...this.roots.keys()].filter((each): each is Block => !('section' in each))
  }

  /** The keys of the smallest parts of globals, programs and addresses that have been asked for. */
  named(): string[] {
    const keysOf = ({ key, parts }: Cell): string[] => (parts ? [...parts.values()].flatMap(keysOf) : [key])
    return [...this.roots.values(), ...[...this.addresses.values()].map(({ cell }) => cell)].flatMap(keysOf)
  }

  private shared(name: string, fullName: string, field: Field, traits = SHARED): Cell {
    return {
      ...this.root(nameFor(name, field.type()), field.type(), traitsOf(field, traits), field.initial()),
      key: keyOf(fullName),
    }
  }

  /** Variables at one address are one cell. */
  private declared(field: Field, cell: Cell): Cell {
    const { address, type, name } = (cell.declared = field.declaration)
    if (elementCount(field.type(), type.span) > MAX_ELEMENTS) throw tooManyElements(name.span)

    if (!address || address.path.length === 0) return cell
    // One of another type at the same address is a cell of its own, which overlaps the first.
    const first = this.addresses.get(addressKey(address))?.cell
    const key = addressKey(address) + (first && !sameShape(first.type, cell.type) ? `:${cell.type.name}` : '')
    const known = this.addresses.get(key)?.cell
    if (!known) {
      const inArray = cell.dimensions.length > 0
      return this.locate(address, inArray ? { ...cell, name: address.text, dimensions: [] } : cell, key)
    }

    for (const trait of ['shared', 'retained', 'published'] as const)
      known.traits = { ...known.traits, [trait]: known.traits[trait] || cell.traits[trait] }
    if (field.declaration.initial) known.initial = initialAt(cell, 0)
    this.aliases.push({ name: cell.name, cell: known })
    return known
  }

  private locate(address: Address, cell: Cell, key = addressKey(address)): Cell {
    const located = { ...cell, key }
    this.addresses.set(located.key, { address, cell: located })
    return located
  }

  claim(...names: string[]): string {
    const name = names.find((each) => !this.names.has(keyOf(each))) ?? this.internalName(names[0])
    this.names.add(keyOf(name))
    return name
  }

  private once(owner: Field | Block, make: () => Cell): Cell {
    if (!this.roots.has(owner)) this.roots.set(owner, make())
    return this.roots.get(owner)!
  }

  private newMember(parent: Cell, field: Field, label: string): Cell {
    const own = isLibrarysOwn(field) ? `$${label}` : label
    const name = parent.name === '' ? this.claim(own) : `${parent.name}.${own}`
    const traits = traitsOf(field, parent.traits)
    if (parent.adjust && !field.isConstant) Object.assign(traits, parent.adjust(field))
    if (parent.type.kind === 'struct' && parent.type.union) traits.overlaid = true
    const { dimensions } = parent
    // One value serves every element of an array of instances, so it can be folded whatever the index.
    if (field.isConstant && dimensions.length > 0)
      return this.root(this.internalName(label), field.type(), traits, field.initial())
    return this.declared(field, {
      name: nameFor(name, field.type()),
      key: `${parent.key}.${keyOf(label)}`,
      type: field.type(),
      dimensions,
      traits,
      parent,
      field,
    })
  }

  private keep(parent: Cell, key: Field | 'element', part: Cell): Cell {
    parent.parts ??= new Map()
    parent.parts.set(key, part)
    return part
  }
}

export function tooManyElements(span?: Span): Error {
  const limit = MAX_ELEMENTS.toLocaleString('en-US')
  return problem('limit', `The limit on the elements of all variables together (${limit}) is exceeded`, span)
}
