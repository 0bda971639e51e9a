/**
 * Checking and lowering are one walk over the syntax tree. To check a routine, it is lowered once with its calls left
 * out; to build a program, each call is lowered in place. So what passes the check can be lowered.
 */
import { InputError, type Diagnostic, type Span } from '../../../../diagnostics/diagnostic.ts'
import { limits, pastLimit } from '../../../../diagnostics/limits.ts'
import { isConstant, not, when } from '../../../../program/build.ts'
import type {
  Block as BlockStatement,
  Choose,
  Expression,
  Reading,
  Statement,
  Variable,
} from '../../../../program/program.ts'
import type { Settings, Simulation } from '../../../../program/task.ts'
import { nestedBodies } from '../../../../program/walk.ts'
import type { Dialect } from '../../dialects/dialect.ts'
import { standard } from '../../dialects/standard.ts'
import type * as syntax from '../../syntax/tree.ts'
import { Diagnostics } from '../model/errors.ts'
import {
  isLibraryCode,
  type Block,
  type DataType,
  type Field,
  type Routine,
  type ScalarType,
  type Scope,
} from '../model/model.ts'
import { HiddenCalls } from './hidden-calls.ts'
import { Memory, type Cell } from './memory.ts'
import type { Aggregate, Argument, Operand, Place } from './operand.ts'
import { StandInRecord } from './stand-in-record.ts'

/** A routine as it runs on an instance of `self`, which may override the methods that it calls. */
export interface Callee {
  routine: Routine
  self: Block
}

export interface CallSite extends Callee {
  span: Span
  /** It is one of those that a call through an interface, a pointer or a reference may run. */
  isPossible?: boolean
  /** The key of its instance, unless an index picks that. */
  instance?: string
  /** Whether a run of the caller may make it no time, and more than once. */
  maySkip?: boolean
  mayRepeat?: boolean
  /** The keys of what its VAR_IN_OUTs stand for. */
  inOuts?: Map<Field, string>
}

export interface Activation extends Callee, Pick<Frame, 'prefix'> {
  instance?: Cell
  /** The walk's `choices` when it began. */
  choices: number
}

const FORECAST_SIZE = 20_000

/** Statements. A smaller program is lowered whole, once for all of its properties. Chosen by hand. */
export const LARGE = 5000

/** Expressions, calls and statements hold each other. The parts of the walk reach back to the whole through this. */
export interface Walk {
  evaluate(frame: Frame, expression: syntax.Expression, hint?: DataType): Operand
  invoke(frame: Frame, routine: Routine, self: Place | undefined, given: Argument[], span: Span): Operand | undefined
  /** A result that is a reference is not followed. */
  callForValue(frame: Frame, call: syntax.Call, hint?: DataType): Operand
  lowerStatements(frame: Frame, statements: syntax.Statement[]): void
  /** Runs what a declaration asks for on a variable of one call. */
  setUp(frame: Frame, field: Field, place: Place): void
  /** Gives an absent place the value of another, or any value. */
  overwriteAbsent(frame: Frame, place: Place, source?: Place): void
  /** For a scalar that is reached through a pointer. Without a value, it gets any. */
  load(frame: Frame, place: Place): Expression
  save(frame: Frame, place: Place, value?: Expression, isAlone?: boolean): void
  /** Copies all of a value at once, if a pointer to it leads only to places of its own type. Gives whether it has. */
  copyByCases(frame: Frame, target: Place, source?: Place): boolean
  spreadInUnion(frame: Frame, place: Place): void
  /** Of an instance that is given for an interface. */
  instanceAddress(frame: Frame, instance: Aggregate, to: ScalarType): Expression
}

/**
 * An assertion, a property or an assumption as it is lowered. Its integer arithmetic is exact, it changes nothing, and
 * what would be a run-time error in code leaves it without a value.
 */
export interface Requirement {
  /** What must hold for it to have a value. */
  conditions: Expression[]
  /** Whether an error to the right of `->` counts only where the left side holds. */
  skipsConsequent: boolean
  isInPrevious?: boolean
  /** As in Lustre: the remainder of a division of `int`s is never negative. */
  dividesAsLustre?: boolean
  /** The program's own functions, in upper case, which hide standard ones. */
  hidden?: string[]
  /** Resolves a path where no declarations are at hand. Gives nothing for a bit or an element of what it can name. */
  lookUp?(frame: Frame, path: syntax.Expression, hint?: DataType): Operand | undefined
  /** The value at the end of the cycle before. */
  previous(value: Expression, span: Span): Expression
  /** A variable that holds what this one held then. */
  shadow(variable: Variable, span: Span): Variable
}

export interface Interference {
  /** Gives the value of a place that others can change between two reads. */
  valueAt(frame: Frame, place: Place): Expression | undefined
  /** The keys of the cells that the top's own tasks share. */
  betweenTasks: Set<string>
}

export interface Omitter {
  /** Calls `lower`, unless the call is left out. */
  call(caller: Frame, call: Frame, span: Span, lower: () => void): void
}

/** The state of one walk. */
export class Lowering {
  diagnostics = new Diagnostics()
  readonly standIns = new StandInRecord()
  /** The statements that the points-to analysis has not seen yet. */
  readonly emitted: Statement[] = []
  /** Of a check: whether it reads through a pointer. */
  usesPointers = false
  /** Of a check: the VAR_IN_OUTs that it uses outside the call that sets them. */
  readonly kept = new Set<Field>()
  /** Of a check: whether it uses a VAR_IN_OUT of its block. */
  usesInOuts = false
  /** Of an inlining: what each call of a body gives its VAR_IN_OUTs, which the instance keeps. */
  readonly given: { instance: Cell; field: Field; target: Cell }[] = []
  readonly calls: CallSite[] = []
  /** Of a check. */
  readonly hidden = new HiddenCalls()
  /** The keys of the cells that it writes, and whether with values outside their types' ranges too. A key stands for every part of its cell. */
  readonly written = new Map<string, boolean>()
  /** Of a check: the keys of the instances that it calls, absent ones too. */
  readonly instances = new Set<string>()
  /** Of a check: those that are in `written` only for these calls of their methods and actions. */
  readonly methodsOn = new Map<string, Callee[]>()
  readonly assertions = new Map<syntax.Statement, string>()
  readonly assertionIds = new Set<string>()
  /** What `prev` saves at the end of each cycle. */
  readonly remembered: { variable: Variable; value: Expression | Variable; span: Span }[] = []
  /** The open questions that it has met, by name. */
  readonly readings = new Map<string, Reading>()
  /** Where a timer is called whose preset counts scans. */
  readonly scanTimers = new Set<Span>()
  /** The shared variables that start-up code sets up, and that the top does not write. */
  readonly preset = new Set<Cell>()
  /** The routines being inlined, outermost first. */
  readonly stack: Activation[] = []
  /** How many of those calls are one of several that an address chooses among. */
  choices = 0
  /** Made by the first use of CODESYS' `TIME()`. */
  clock?: Cell
  /** How far it has run since its first read in this cycle. */
  clockDrift?: Cell
  statements: Statement[] = []
  size = 0
  /** Asked once the program has grown large, so that one past the limit is refused before it is unrolled. */
  forecast?: () => Diagnostic | undefined
  /** About how many statements the program has with each call in place. */
  expectedSize?: () => number
  /** The keys of the globals, programs and addresses that a routine names, itself or through its calls. */
  namedBy?: (callee: Callee) => Set<string>
  interference?: Interference
  omitter?: Omitter
  /** Whether it has met a `__TRY`, inside which any call can matter. */
  catches = false
  /** Of the FOR loops that have a bound only because no call or VAR_IN_OUT in them is seen to write these. */
  readonly counters: Variable[] = []
  /** Ends the walk, where other faults end only their statement. */
  refusal?: InputError
  /** Outside loops, a call's own temporaries still have their initial values. */
  loopDepth = 0
  simulation?: Simulation
  /** Whether a routine is lowered once for each instance, and not for each call. */
  sharesCalls = false
  /** Whether it, or a pass before it, has made a call with `LARGE` statements behind it. */
  isLarge = false
  /** Counts the statements of calls that sharing would not lower again. */
  repeated = 0
  private cells?: Memory

  constructor(
    readonly walk: Walk,
    readonly inlines: boolean,
    readonly settings: Settings = {},
    /** Keeps its internal names apart from those of another walk in the same program. */
    readonly tag = '',
    /** The pass before, whose cells it goes on with. */
    earlier?: Lowering,
  ) {
    if (!earlier) return
    this.isLarge = earlier.isLarge
    this.cells = earlier.memory
    this.cells.restart()
    this.standIns.resume(earlier.standIns)
  }

  /** Made on first use: every initial value has a walk of its own, and most are literals. */
  get memory(): Memory {
    return (this.cells ??= new Memory(this.tag))
  }
}

export interface Label {
  name: string
  used: boolean
}

/** One call of a routine. */
export interface Frame {
  lowering: Lowering
  scope: Scope
  routine?: Routine
  self?: Place
  /** The start of the names of its variables. */
  prefix: string
  /** Those of the calls that it runs in, and its own. */
  calls: string[]
  locals: Map<Field, Place>
  /** The block's VAR_TEMP and VAR_IN_OUT, which the body shares with the actions and methods that it calls. */
  activation: Map<Field, Place>
  enableOutput?: Place
  /** What its caller does when it has ended. */
  afterwards?: (() => void)[]
  /** Clears the ENO that a caller reads, unless the condition holds. */
  succeedIf?: (condition: Expression) => void
  end?: Label
  /** Its variables that hold instances, which end with it. */
  instances?: Place[]
  /** The outermost statements of its routine. */
  body?: Statement[]
  loop?: { exit: Label; next: Label }
  jumps?: Map<string, () => void>
  /** The statement being lowered. */
  statement?: { span: Span; generated?: boolean }
  requirement?: Requirement
  /** While a word is read for one bit of it. */
  onlyBit?: number
  /** Set while the statements of a stand-in are emitted. */
  standIn?: Pick<Choose, 'standIn' | 'doubtful'>
  /** Whether those are emitted again when the walk has ended. */
  isLate?: boolean
  /** Inside an initial value that is computed before the first cycle. */
  atStart?: boolean
}

export function newFrame(lowering: Lowering, scope: Scope, routine?: Routine, self?: Place): Frame {
  const callers = lowering.stack.map((each) => each.prefix)
  const prefix = routine ? lowering.memory.prefixFor(callers.at(-1) ?? '', routine.name, self?.cell.name) : '$'
  return {
    lowering,
    scope,
    routine,
    self,
    prefix,
    calls: [...callers, prefix],
    locals: new Map(),
    activation: new Map(),
  }
}

export function visibleSpan(frame: Frame, span: Span | undefined): Span | undefined {
  return isLibraryCode(frame.scope.catalogue) ? undefined : span
}

/** Whether expressions keep their spans, which only those of the user's own routines need. */
export function isShown({ lowering, routine, scope }: Frame): boolean {
  return lowering.inlines && routine !== undefined && !isLibraryCode(scope.catalogue)
}

export function emit(frame: Frame, statement: Statement): void {
  const { lowering } = frame
  statement.span = visibleSpan(frame, statement.span ?? frame.statement?.span)
  const foreseen = ++lowering.size === FORECAST_SIZE ? lowering.forecast?.() : undefined
  if (foreseen) throw (lowering.refusal = new InputError([foreseen]))
  if (lowering.size > limits.unrolledStatements)
    throw (lowering.refusal ??= pastLimit('unrolledStatements', { span: statement.span }))
  if (frame.statement?.generated && nestedBodies(statement).every((body) => body.every((each) => each.generated))) {
    statement.generated = true
  }
  lowering.statements.push(statement)
  if (lowering.inlines) lowering.emitted.push(statement)
}

/** For bookkeeping that stands for nothing in the source. */
export function emitGenerated(frame: Frame, statement: Statement): void {
  statement.generated = true
  emit(frame, statement)
}

/** The statements that `work` emits, kept out of the current list. */
export function collect({ lowering }: Frame, work: () => void): Statement[] {
  const outer = lowering.statements
  const inner = (lowering.statements = [])
  try {
    work()
    return inner
  } finally {
    lowering.statements = outer
  }
}

/** As `collect`, for statements that may run more than once in a cycle. */
export function collectRepeated(frame: Frame, work: () => void): Statement[] {
  frame.lowering.loopDepth++
  try {
    return collect(frame, work)
  } finally {
    frame.lowering.loopDepth--
  }
}

/** Puts back what `collect` kept out. */
export function append({ lowering }: Frame, statements: Statement[]): void {
  for (const statement of statements) lowering.statements.push(statement)
}

export function newLabel({ lowering }: Frame, purpose: string): Label {
  return { name: lowering.memory.internalName(purpose), used: false }
}

export function leave(label: Label): Statement {
  label.used = true
  return { kind: 'leave', label: label.name }
}

/** Wraps the body in a block only if something leaves it. */
export function emitLabelled(frame: Frame, label: Label, body: Statement[]): void {
  if (label.used) emit(frame, { kind: 'block', label: label.name, body } satisfies BlockStatement)
  else append(frame, body)
}

/** Emits statements that run only if the condition holds. It is no decision of the user's, so coverage must not see one. */
export function emitOnlyIf(frame: Frame, condition: Expression, statements: Statement[]): void {
  if (statements.length === 0 || isConstant(condition, true)) return append(frame, statements)
  const end = newLabel(frame, 'skipped')
  const skip = { ...when(not(condition), [leave(end)]), generated: true }
  emitLabelled(frame, end, [skip, ...statements])
}

/** The dialect whose operators and statements apply. The standard library and requirements mean the same in all. */
export function rulesOf({ scope: { catalogue }, requirement }: Frame): Dialect {
  return catalogue.isStandard || requirement ? standard : catalogue.dialect
}

export function warn(frame: Frame, ...warning: Parameters<Diagnostics['warn']>): void {
  if (!isLibraryCode(frame.scope.catalogue) && !frame.statement?.generated) frame.lowering.diagnostics.warn(...warning)
}
