/**
 * The code that a declaration stands for. A variable's members are set up in their order, then each FB_init runs, a
 * base's first, and then come the values that the declaration gives.
 *
 * https://infosys.beckhoff.com/content/1031/tc3_plc_intro/5094414603.html
 * https://infosys.beckhoff.com/content/1033/tc3_plc_intro/5482088715.html
 */
import { TRUE } from '../../../../program/build.ts'
import type { Statement, Variable } from '../../../../program/program.ts'
import { allOf, usageOf } from '../../../../program/walk.ts'
import type * as syntax from '../../syntax/tree.ts'
import { countOf, keyOf, storedFields } from '../model/data-types.ts'
import type { Field, Initial, InstanceType, LatePart } from '../model/model.ts'
import { isReference } from '../model/pointer-types.ts'
import {
  hasSetUpCode,
  inheritedChain,
  isSetUp,
  methodStateOf,
  needsSetUp,
  routineOf,
  startUpCallsOf,
  type StartUpCall,
} from '../model/start-up.ts'
import { append, collect, emitOnlyIf, newFrame, type Frame, type Lowering } from '../values/frame.ts'
import { operandAt } from '../values/in-order.ts'
import type { Place } from '../values/operand.ts'
import { elementPlace, memberPlace, offsetConstant, placeOf } from '../values/places.ts'
import { reading, type Question } from '../values/readings.ts'
import { assignTo } from './assignments.ts'
import { beforeItsTurn, withOwnValues, type Bracket } from './declared-values.ts'
import { storeInstancePath } from './instance-path.ts'
import { hasEnding, initialise, passToUnknown } from './life-cycle.ts'
import { bind, variablePlace } from './locals.ts'

const CALLS_HALF_MARKED: Question = {
  name: 'calls-half-marked',
  ifTrue: 'a start-up method is called although its block or its override lacks the attribute',
  ifFalse: 'a start-up method is not called if its block or its override lacks the attribute',
}

/** One piece of start-up code, on one variable. */
export interface Step extends Pick<StartUpCall, 'phase' | 'slot'> {
  place?: Place
  statements: Statement[]
  written: Set<Variable>
  used: Set<Variable>
}

function stepOf(
  statements: Statement[],
  place?: Place,
  { phase, slot }: Pick<Step, 'phase' | 'slot'> = { phase: 'init' },
): Step {
  const usage = usageOf(statements)
  return { phase, slot, place, statements, written: usage.written, used: allOf(usage) }
}

/** The arguments of each instance in a variable, and the frame in which they are written. */
interface Given {
  frame: Frame
  next: () => syntax.Argument[]
}

function givenBy(frame: Frame, { declaration }: Field): Given {
  const { arguments: lists = [] } = declaration
  let count = 0
  return { frame, next: () => lists[lists.length === 1 ? 0 : count++] ?? [] }
}

function lowerLatePart(frame: Frame, part: LatePart): void {
  const { target, type } = part
  if ('constant' in part) {
    const place = placeOf(frame.lowering.memory.temporary(type, 'value', part.constant))
    return assignTo(frame, target, () => operandAt(frame, place, target.span))
  }
  const { value } = part
  const kind = isReference(type) ? 'assign-reference' : 'assign'
  frame.lowering.walk.lowerStatements(frame, [{ kind, target, value, span: value.span, generated: true }])
}

/** The scope of a declaration, in which its own name stands for the place. */
function declaringFrame({ lowering }: Frame, field: Field, place: Place, owner?: Place): Frame {
  const { scope } = field
  const self = owner?.type.kind === 'instance' ? owner : undefined
  const locals = new Map([[keyOf(field.name), field]])
  const frame = newFrame(lowering, { ...scope, locals }, self && scope.block?.body, self)
  frame.statement = { span: field.declaration.span, generated: true }
  bind(frame, field, place)
  return frame
}

/** Gathers the steps for some variables. Those of the phase `init` are in their order. */
export class SetUp {
  readonly steps: Step[] = []

  constructor(private readonly frame: Frame) {}

  /** `owner` is the instance or struct that the variable lies in. */
  variable(field: Field, place: Place, owner?: Place): void {
    const frame = hasSetUpCode(field) ? declaringFrame(this.frame, field, place, owner) : this.frame
    this.declared(frame, field, place)
  }

  declared(frame: Frame, field: Field, place: Place): void {
    const { declaration } = field
    if (declaration.uninitialised) return
    this.value(place, field.initial(), givenBy(frame, field))
    this.add(place, () => {
      passToUnknown(frame, field)
      if (declaration.holdsPath) storeInstancePath(frame, place, declaration.span)
      for (const part of field.lateParts()) lowerLatePart(frame, part)
    })
  }

  /** Without `given` there is no declaration, as for the top. */
  value(place: Place, initial: Initial | undefined, given?: Given): void {
    const start = this.steps.length
    this.parts(place, given)
    if (initial !== undefined && this.steps.length > start)
      this.bracket(start, place, withOwnValues(this.frame, place, initial, this.usedSince(start)))
  }

  call(call: StartUpCall, place?: Place): void {
    const { frame } = this
    const { routine, isDoubtful } = call
    const code = collect(frame, () => frame.lowering.walk.invoke(frame, routine, place, [], routine.span))
    const condition = isDoubtful ? reading(frame, CALLS_HALF_MARKED) : TRUE
    this.steps.push(
      stepOf(
        collect(frame, () => emitOnlyIf(frame, condition, code)),
        place,
        call,
      ),
    )
  }

  /** For a variable that comes into being while the PLC runs, long after the slots. */
  emit(): void {
    for (const wanted of ['init', 'after-init'])
      for (const { phase, statements } of this.steps) if (phase === wanted) append(this.frame, statements)
  }

  private add(place: Place, lower: () => void): void {
    const statements = collect(this.frame, lower)
    if (statements.length > 0) this.steps.push(stepOf(statements, place))
  }

  private usedSince(start: number): Set<Variable> {
    return new Set(this.steps.slice(start).flatMap(({ phase, used }) => (phase === 'init' ? [...used] : [])))
  }

  private bracket(start: number, place: Place, { before, after }: Bracket): void {
    if (before.length === 0) return
    this.steps.splice(start, 0, stepOf(before, place))
    this.steps.push(stepOf(after, place))
  }

  private parts(place: Place, given?: Given): void {
    const { frame } = this
    const { type } = place
    if (!needsSetUp(type)) return
    if (type.kind === 'array') {
      for (let at = 0; at < countOf(type.dimensions); at++)
        this.parts(elementPlace(frame, place, offsetConstant(at)), given)
    }
    if (type.kind === 'struct' || type.kind === 'instance') this.members(place, storedFields(type))
    if (type.kind !== 'instance') return
    const { block } = type
    for (const { field, label } of methodStateOf(block))
      if (isSetUp(field)) this.variable(field, memberPlace(frame, place, field, label), place)
    const routines = inheritedChain(block, 'FB_init')
    if (routines.length > 0)
      this.add(place, () => initialise(given?.frame ?? frame, place, block, routines, given?.next()))
    for (const call of startUpCallsOf(block)) if (call.phase !== 'init') this.call(call, place)
  }

  members(owner: Place, fields: Field[]): void {
    const { frame } = this
    const start = this.steps.length
    const used = new Set<Variable>()
    for (const field of fields) {
      const cell = owner.offset || used.size === 0 ? undefined : owner.cell.parts?.get(field)
      if (cell)
        this.bracket(
          start,
          placeOf(cell),
          beforeItsTurn(frame, cell, (each) => used.has(each)),
        )
      if (!isSetUp(field)) continue
      const own = this.steps.length
      this.variable(field, memberPlace(frame, owner, field), owner)
      for (const variable of this.usedSince(own)) used.add(variable)
    }
  }
}

/** Makes an instance ready for use, as `__NEW` does. */
export function startInstance(frame: Frame, place: Place, written: syntax.Argument[]): void {
  frame.lowering.hidden.created.add(place.type)
  const setUp = new SetUp(frame)
  setUp.value(place, undefined, { frame, next: () => written })
  setUp.emit()
}

export function setUpLocal(frame: Frame, field: Field, place: Place): void {
  if (place.type.kind !== 'scalar' && field.section !== 'input') frame.lowering.hidden.created.add(place.type)
  if (hasEnding(place.type)) (frame.instances ??= []).push(place)
  if (!isSetUp(field)) return
  const setUp = new SetUp(frame)
  setUp.declared(frame, field, place)
  setUp.emit()
}

/** Lowers what is written in the declaration of a block's variable, for its faults, its calls and what it passes on. */
export function checkSetUp(frame: Frame, field: Field): void {
  const lists = passToUnknown(frame, field) ? [] : (field.declaration.arguments ?? [])
  let place = variablePlace(frame, field, field.declaration.span)
  while (lists.length > 0 && place.type.kind === 'array') place = elementPlace(frame, place, offsetConstant(0))
  for (const written of lists) {
    const { block } = place.type as InstanceType
    initialise(frame, place, block, [routineOf(block, 'FB_init')!], written)
    // This call is no part of a cycle. `startUpCallsBy` accounts for it.
    frame.lowering.calls.pop()
  }
  for (const part of field.lateParts()) lowerLatePart(frame, part)
}

/** As `checkSetUp`, for a global or the member of a struct. */
export function checkSetUpAlone(lowering: Lowering, field: Field): void {
  const outer = newFrame(lowering, field.scope)
  const frame = declaringFrame(outer, field, placeOf(lowering.memory.local(field, outer.prefix)))
  checkSetUp(frame, field)
}
