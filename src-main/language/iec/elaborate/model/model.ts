/**
 * What declarations mean: types, fields, blocks and the catalogue of them. Code is lowered against these, and
 * declarations need lowered code for their constants, so `declarations/` implements them after it.
 */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import type { Expression as Computed } from '../../../../program/program.ts'
import type { Range, Type, Value } from '../../../../program/types.ts'
import type { Dialect } from '../../dialects/dialect.ts'
import type {
  ConfigurationDeclaration,
  Expression,
  PouDeclaration,
  PouKind,
  QualifiedName,
  Statement,
  Unit,
  VariableDeclaration,
  VariableSection,
} from '../../syntax/tree.ts'

/** Where a name is looked up: a routine's locals, then its block, then the catalogue. */
export interface Scope {
  catalogue: Catalogue
  namespace: string[]
  usings: QualifiedName[]
  unit?: Unit
  block?: Block
  locals?: Map<string, Field>
}

/** An initial value. What an array or a map leaves out has the initial value of its own declaration. */
export type Initial = Value | (Initial | undefined)[] | Map<Field, Initial>

/** `target` starts with the variable's name. A list or a struct that is given to a property is a constant. */
export type LatePart = { target: Expression; type: DataType } & ({ value: Expression } | { constant: Initial })

interface Named {
  name: string
  initial?: Initial
}

export type Family =
  'bool' | 'integer' | 'bits' | 'real' | 'character' | 'enum' | 'duration' | 'date' | 'time-of-day' | 'date-and-time'

export interface ScalarType extends Named {
  kind: 'scalar'
  family: Family
  /** Two enums are the same type if they share this object. */
  machine: Type
  subrange?: Range
  /** Durations, dates and times: the nanoseconds that 1 stands for. */
  tick?: bigint
  stopwatch?: boolean
  /** Of an enum that may start at its first member, and not at `initial`. */
  otherInitial?: bigint
  /** Of an enum: whether its text is a member's name in CODESYS. Absent if the file does not show that. */
  showsNames?: boolean
  /** Of a library's enum, which may have more members in another version. */
  mayHaveMore?: boolean
  /** Bounds on a computed value, tighter than those of its machine type. */
  reach?: Range
  /** Of a diagram's wire that holds a whole register: the type that the language gives its value. */
  nominal?: ScalarType
  /** It has as many bytes as an address. */
  native?: boolean
  pointer?: Pointer
}

export interface Pointer {
  kind: 'pointer' | 'reference' | 'interface'
  /** Resolved on first use, since a struct may point at its own type. */
  target: () => DataType
}

/** The first and the last index, as DINTs. */
export interface Bounds {
  low: Computed
  high: Computed
}

export interface StringType extends Named {
  kind: 'string'
  /** From 1 to the most characters that it holds. */
  dimensions: [Range]
  element: ScalarType
}

export interface ArrayType extends Named {
  kind: 'array'
  dimensions: Range[]
  element: DataType
  /** `ARRAY[*]`. Each call gives it the argument's dimensions. */
  open?: boolean
  /** Of an `ARRAY[*]` whose dimensions only the run shows. */
  bounds?: Bounds[]
}

export interface StructType extends Named {
  kind: 'struct'
  fields: Map<string, Field>
  /** What it extends. */
  base?: StructType
  union?: boolean
  /** The most bytes that a member is aligned to, if not as in the dialect. */
  packing?: number
  /** ANY, whose parameter is given the description of a variable. */
  generic?: boolean
}

export interface InstanceType extends Named {
  kind: 'instance'
  block: Block
}

/**
 * A type that no file declares, with the name of what is absent. Its parts have the same type. A value of it is seen
 * in each type that its uses call for, and each such view is a variable of its own.
 */
export interface AbsentType extends Named {
  kind: 'absent'
  /** The type of the elements of an array whose bounds are absent. */
  holds?: DataType
}

export type DataType = AbsentType | ScalarType | StringType | ArrayType | StructType | InstanceType

/** Code that can be called: the body of a POU, a method, an action or an accessor. */
export interface Routine {
  name: string
  kind: 'function' | 'body' | 'method' | 'action'
  /** The block that declares it. */
  block: Block
  /** Its `locals` start afresh in each call. */
  scope: () => Scope & Required<Pick<Scope, 'block' | 'locals'>>
  /** The key of the local that holds the result. */
  result?: string
  statements: Statement[]
  span: Span
}

export type Member = { kind: 'routine'; routine: Routine } | { kind: 'property'; get?: Routine; set?: Routine }

export interface Global {
  field: Field
  /** With its namespace and its list. */
  fullName: string
  /** Whether its bare name may be used. */
  unqualified: boolean
  /** Throws if the declaration that holds it is broken. */
  require: () => void
}

export interface NamedType {
  name: string
  type: () => DataType
  qualifiedOnly?: boolean
  span: Span
}

/** A declared variable, parameter or member. Its type and value resolve on first use, so order never matters. */
export interface Field {
  readonly name: string
  readonly section: VariableSection
  readonly declaration: VariableDeclaration
  readonly scope: Scope
  /** False for a wire of a graphical body that nothing has been assigned to yet. */
  readonly hasType: boolean
  /** Whether each instance keeps it from call to call. */
  readonly isStored: boolean
  /** `VAR_INPUT CONSTANT` is a parameter like any other, and what code sets up is a variable. */
  readonly isConstant: boolean
  type(): DataType
  infer(type: DataType): void
  initial(): Initial | undefined
  /** The parts of its initial value that only running code can give, in order. */
  lateParts(): LatePart[]
}

/** A POU with its names resolved. */
export interface Block {
  readonly name: string
  readonly kind: PouKind
  readonly declaration: PouDeclaration
  readonly scope: Scope
  readonly type: InstanceType
  readonly body: Routine
  readonly isStandard: boolean
  base(): Block | undefined
  /** With the inherited ones. A function has none: its variables are the locals of its body. */
  fields(): Map<string, Field>
  /** Methods, actions and properties, with the inherited ones. */
  members(): Map<string, Member>
  /** The body, then every method, action and accessor. */
  routines(): Routine[]
  inheritsFrom(other: Block): boolean
  /** Whether it is the other, extends it or implements it. */
  isA(other: Block): boolean
  /** Whether all that it extends and implements is at hand. */
  hasKnownLineage(): boolean
}

/** Whether it holds code that is not the project's, and so has no file that a span could point into. */
export const isLibraryCode = ({ isStandard, isVendor }: Catalogue): boolean => isStandard || isVendor

/** Everything that is declared at the top level of a set of files. */
export interface Catalogue {
  readonly dialect: Dialect
  /** What the project refers to and was not imported. */
  readonly lacks: string[]
  readonly blocks: Block[]
  readonly globals: Global[]
  /** Whether a VAR_EXTERNAL that no list declares has added one. */
  readonly hasImpliedGlobals: boolean
  readonly types: NamedType[]
  readonly configurations: ConfigurationDeclaration[]
  readonly root: Scope
  /** The standard library. The user's names hide its names, and it never sees theirs. */
  readonly standard: Catalogue
  readonly isStandard: boolean
  /** The libraries of vendors and users, which the project's names hide too. Its declarations may lack members. */
  readonly isVendor: boolean
  findBlock(path: string[], scope: Scope, span: Span): Block | undefined
  findType(path: string[], scope: Scope, span: Span): DataType | undefined
  findGlobal(path: string[], scope: Scope, span: Span): Global | undefined
  enumsWith(member: string, scope: Scope): NamedType[]
  /** Whether the path is a namespace or a list of globals. */
  isPrefix(path: string[], scope: Scope): boolean
  isLibrary(path: string[]): boolean
  /** What a VAR_EXTERNAL stands for. If no file has the global, the first such declaration defines it. */
  globalFor(field: Field): Global
  newField(declaration: VariableDeclaration, scope: Scope): Field
}
