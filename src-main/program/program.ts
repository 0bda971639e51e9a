/** The first intermediate form: a flat, typed program, to which every language is lowered. */
import type { Diagnostic, Span } from '../diagnostics/diagnostic.ts'
import type { Operator } from './operators.ts'
import type { DialectName } from './task.ts'
import type { Range, Type, Value } from './types.ts'
import type { TestState } from './unit-test.ts'

/**
 * The first intermediate form. It is flat: calls are inlined, and each field of a struct or an instance is a
 * variable of its own. One step (a scan cycle) does this:
 *
 * 1. each `input` takes any value of its domain, and each `temp` its initial value;
 * 2. one action whose guard holds is picked; with none there is no step;
 * 3. `startOfCycle`, the action's body and `endOfCycle` run in that order, which reaches the end of cycle (EoC).
 *
 * Nothing sees the state before step 1. A component model shows its initial state through a first action, `init`.
 */
export interface Program {
  name: string
  kind: 'plc' | 'dataflow' | 'components'
  variables: Variable[]
  /** Generated code only. */
  startOfCycle: Statement[]
  actions: Action[]
  /** Generated code only. */
  endOfCycle: Statement[]
  /** Component models: where this holds, having no enabled action is not a deadlock. */
  terminated?: Expression
  /**
   * PLC programs: the `input` named `$elapsed`, the milliseconds since the cycle before, whose domain is the cycle
   * time. Front ends read it only to advance `stopwatch` variables.
   */
  elapsed?: Variable
  /** PLC programs with retained variables: the `input` that starts this cycle with a warm restart. */
  restart?: Variable
  /** PLC programs: what the model takes the PLC and its surroundings to be. */
  model?: ModelSummary
  /** Set if it runs one unit test, and nothing acts on it from outside. */
  test?: Partial<Record<TestState, Variable>>
  /** Set if it would be past a limit with each call in place. Only a part of it can then be run or verified. */
  oversize?: Diagnostic
  /** Whether a focus can make it smaller. */
  isLarge?: boolean
  /** Set if calls were left out for a focus: what they read or write. Only a part without these can be run or verified. */
  omitted?: Set<Variable>
  /** The questions about the PLC that the model leaves open. */
  readings?: Reading[]
  /** What a property can name besides variables: constants, enum members (`Red` and `Colour#Red`), macros, places. */
  definitions: { name: string; value: Expression }[]
  /** Second names, which properties, traces and tables of inputs take like those of variables. */
  aliases?: Alias[]
  /** PLC programs: the instances of function blocks that it keeps. */
  instances?: BlockInstance[]
  /** PLC programs: the names of the user's functions, in upper case. A property cannot call them. */
  functions?: string[]
  /** Requirements written in the source. An `assert` statement with the id `a` has the formula `assert a`. */
  properties: DeclaredProperty[]
  /** The source's own warnings and notes. */
  notes: Diagnostic[]
}

/** Named as a variable is. The top's own name is empty. */
export interface BlockInstance extends Pick<Variable, 'name' | 'dimensions'> {
  /** Its block, then those that this extends. */
  blocks: string[]
}

/** Stands for a variable, or for one element of it if the target has an offset, which is a constant. */
export interface Alias {
  name: string
  target: Read
  /** It is only this bit of the target. */
  bit?: number
}

/** What a verdict assumes. Plain data, which goes wherever the verdict goes. */
export interface ModelSummary {
  dialect: DialectName
  /** Milliseconds. `origin` is `default` if neither the files nor the user give one. */
  cycleTime: { min: number; max: number; origin: 'task' | 'calls' | 'free-running' | 'setting' | 'default' }
  /** The variables that the environment can write, of those that the code uses. */
  free: string[]
  /** Why, for each of them. */
  reasons: Record<string, string>
  /** Those that the code reads and that nothing writes, so that they keep their initial values. */
  fixed: string[]
  /** Whether a warm restart can come between two cycles. */
  restarts: boolean
  standIns: string[]
  /** The plant model: the inputs that it drives, which are then not free, and its own free choices. */
  plant?: { file: string; drives: string[]; choices: string[] }
}

/** A point on which the vendor is silent, or the target decides. The model allows both answers. */
export interface Reading {
  /** A bool `state` with an arbitrary initial value, which nothing writes. */
  variable: Variable
  /** Each ends the sentence "This trace needs that …". */
  ifTrue: string
  ifFalse: string
}

export interface DeclaredProperty {
  name: string
  formula: string
  /** Set if it is about another top. Its formula is then its name. */
  top?: string
  /** Why it cannot be checked. Its formula is then its name. */
  unsupported?: Diagnostic
  span?: Span
}

export interface Action {
  /** Shown in traces. Several actions may share one. */
  label: string
  /** What each `*` in the label stands for, read at the EoC. */
  values?: Expression[]
  /** Reads only `state` variables. */
  guard: Expression
  body: Statement[]
  /** The components or processes that take part, for sequence diagrams and fairness. */
  participants?: string[]
  span?: Span
}

/** Compared by identity. */
export interface Variable {
  /**
   * Unique, and as a property writes it: `Timer1.Q`. An array has a `*` for each dimension: `m[*,*]`, `axes[*].speed`.
   * A name with a `$` in it is internal: it is kept out of traces, and no property can name it.
   */
  name: string
  /** Of each element, for an array. */
  type: Type
  /** Present for an array. Elements are addressed by one offset from 0, in row-major order. */
  dimensions?: Range[]
  /** Statements may assign to all three. Only `state` carries over to the next step. */
  storage: 'input' | 'state' | 'temp'
  /** A value for each element. Absent means zero. `arbitrary` is for `state` only. */
  initial?: Value[] | 'arbitrary'
  /** Restricts free values only: an input's, an arbitrary initial one, or a `choose` of this variable. */
  domain?: Range
  /** What it is to the top POU, or to the plant (`%I` is an input, `%Q` an output). Absent for the rest. */
  role?: 'input' | 'output' | 'in-out' | 'global'
  /** A TIME that generated code advances by `$elapsed` at the start of each cycle, saturating, unless it is negative. */
  stopwatch?: boolean
  /** An `input` that stands for memory which the environment can write, and may as well leave as it is. */
  outside?: boolean
  /** It may hold one of the addresses that the model makes up, or a part of one. */
  holdsAddress?: boolean
  /** A warm restart leaves it as it is. */
  retained?: boolean
  /** The last dimension holds a string's characters, ended by 0. Traces show the string. */
  text?: boolean
  /** Whether the declaration gives an initial value, as opposed to relying on the type's default. */
  initialised?: boolean
  /** Not declared by the user: a monitor's, a standard block's or a temporary. */
  generated?: boolean
  span?: Span
}

/** Free of side effects, and total: front ends put a `check` before anything that can fail. Subtrees may be shared. */
export type Expression = Constant | Read | Apply

export interface Constant {
  kind: 'constant'
  type: Type
  value: Value
  span?: Span
}

export interface Read {
  kind: 'read'
  type: Type
  variable: Variable
  /** For an array: an `int` or `integer` that preceding checks keep within the array. */
  offset?: Expression
  span?: Span
}

export interface Apply {
  kind: 'apply'
  type: Type
  operator: Operator
  operands: Expression[]
  span?: Span
}

interface Located {
  span?: Span
  /** Not written by the user, so never blamed, mutated or counted as coverage. Covers nested statements too. */
  generated?: boolean
}

export interface Assign extends Located {
  kind: 'assign'
  target: Read
  /** Has the target's type. */
  value: Expression
}

/** Gives the target any value of its domain. */
export interface Choose extends Located {
  kind: 'choose'
  target: Read
  /** Unique in the program. A witness lists a site's values in the order that a step draws them. */
  site: string
  /** The absent or approximated code that gives the value. */
  standIn?: string
  /** That code need not write it at all, so the variable may still be the environment's. */
  doubtful?: boolean
}

/** How the sites start at which the environment acts within a cycle. Other sites stand for undefined values. */
export const SITES = { interrupts: '$write?', writes: '$write.', parts: '$write:', schedules: '$task.', heap: '$heap.' }

/** Without the place by which the stand-in for a single statement is named, since an edit may move that. */
export const standInKindOf = (name: string): string =>
  name.replace(/^the code at .*/s, 'statements with no exact model')

export const isEnvironments = ({ site }: Choose): boolean =>
  Object.values(SITES).some((start) => site.startsWith(start))

export interface If extends Located {
  kind: 'if'
  condition: Expression
  then: Statement[]
  otherwise: Statement[]
}

/** Never ending is the run-time error `endless-loop`. */
export interface While extends Located {
  kind: 'while'
  condition: Expression
  body: Statement[]
  /** The most times that the body can start, where that is certain, whatever the state. */
  bound?: number
}

/** A loop with a larger bound, which may not even start, is unrolled like one with none. */
export const MOST_UNCERTAIN_BOUND = 4096

/** A scope that `leave` jumps to the end of: RETURN, EXIT, CONTINUE and forward jumps. */
export interface Block extends Located {
  kind: 'block'
  /** Unique in the program. */
  label: string
  body: Statement[]
  /** Set when this is an inlined call. No `leave` inside it targets a block outside it. */
  call?: { pou: string; instance?: string }
  /** It stands in several places of a program that is only simulated. A walk takes it once. */
  isShared?: boolean
  /** It runs before the first scan, as Logix' prescan does. */
  isStartUp?: boolean
}

export interface Leave extends Located {
  kind: 'leave'
  label: string
}

/** A run in which this fails does not exist from here on. */
export interface Assume extends Located {
  kind: 'assume'
  condition: Expression
}

/** A run in which this fails is a violation, and ends here. */
export interface Assert extends Located {
  kind: 'assert'
  condition: Expression
  id: string
}

/** `stray-write` lands outside its variable, on a PLC that does not check. After one, the model shows too little. */
export type Fault =
  | 'division-by-zero'
  | 'division-overflow'
  | 'index-out-of-range'
  | 'endless-loop'
  | 'outside-subrange'
  | 'conversion-out-of-range'
  | 'negative-operand'
  | 'missing-parameter'
  | 'stray-write'
  | 'invalid-pointer'
  /** No error of the PLC's: the run needs more recursion or heap than the model has, and an `assume` ends it. */
  | 'past-bound'
  | 'in-stand-in'

/** A run-time error if the condition fails. One that stops the PLC leaves the cycle without an EoC. */
export interface Check extends Located {
  kind: 'check'
  condition: Expression
  fault: Fault
  /** This PLC does not stop here. The code that follows gives the result. */
  goesOn?: boolean
}

export type Statement = Assign | Choose | If | While | Block | Leave | Assume | Assert | Check

export function stopsThePlc({ fault, goesOn }: Check): boolean {
  return !goesOn && fault !== 'outside-subrange' && fault !== 'stray-write'
}
