/**
 * A call of FB_init in the code. CODESYS' help says that the method is added to the code that gives an instance its
 * initial values, but not whether such a call runs that too.
 *
 * https://help.codesys.com/api-content/2/codesys/3.5.12.0/en/_cds_method_fb_init_fb_reinit/
 */
import type * as syntax from '../../syntax/tree.ts'
import { keyOf, storedFields } from '../model/data-types.ts'
import type { InstanceType, Routine } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { isReference } from '../model/pointer-types.ts'
import { blocksIn, inheritedChain, setUpCallsOf } from '../model/start-up.ts'
import { dispatch, possibleCallees } from '../pointers/dispatch.ts'
import { collect, emitOnlyIf, type Frame } from '../values/frame.ts'
import { snapshot } from '../values/in-order.ts'
import type { Argument, Place } from '../values/operand.ts'
import { copy, memberPlace, noteMembers, noteWrite, temporary } from '../values/places.ts'
import { reading, type Question } from '../values/readings.ts'
import { SetUp } from './set-up.ts'

const RESETS: Question = {
  name: 'explicit-init-resets',
  ifTrue: 'a call of FB_init gives the instance its initial values again',
  ifFalse: "a call of FB_init runs only the method's own code",
}

/** It may read the instance, so it is evaluated first. */
function evaluated(frame: Frame, argument: Argument): Argument {
  const type = argument.field.type()
  if (!('value' in argument) || argument.field.section !== 'input' || type.kind !== 'scalar' || isReference(type))
    return argument
  const operand = argument.value(type)
  const value = operand.kind === 'scalar' ? snapshot(frame, operand) : operand
  return { ...argument, value: () => value }
}

function setUpAgain(frame: Frame, routine: Routine, self: Place, given: Argument[]): void {
  const type = self.type as InstanceType
  const fields = storedFields(type).filter((each) => !each.isConstant && !each.declaration.uninitialised)
  const fresh = temporary(frame, type, 'initial')
  for (const field of fields) copy(frame, memberPlace(frame, self, field), memberPlace(frame, fresh, field))
  const setUp = new SetUp(frame)
  setUp.members(self, fields)
  setUp.emit()
  for (const base of inheritedChain(type.block, 'FB_init').slice(0, -1)) {
    const passed = parametersOf(base, type.block).flatMap((field) =>
      given.filter((each) => keyOf(each.field.name) === keyOf(field.name)).map((each) => ({ ...each, field })),
    )
    frame.lowering.walk.invoke(frame, base, self, passed, routine.span)
  }
}

const isInit = (routine?: Routine): boolean => keyOf(routine?.name ?? '').endsWith('.FB_INIT')

/** Of a check. An FB_init that calls its base's does no more than whatever has called it. */
function noteSetUpAgain(frame: Frame, self: Place): void {
  if (isInit(frame.routine) && self.cell === frame.self?.cell) return
  const type = self.type as InstanceType
  const heirs = self.cell.traits.indirect ? possibleCallees(type.block.body, type).map((each) => each.self.type) : []
  noteWrite(frame, self)
  if (self.cell !== frame.self?.cell) for (const each of [type, ...heirs]) noteMembers(frame, each)
  frame.lowering.hidden.callees.push(...setUpCallsOf([type, ...heirs].flatMap((each) => blocksIn(each))))
}

/** Emits what may run before the routine, if that is an FB_init. Gives the arguments to call it with. */
export function beforeExplicitInit(
  frame: Frame,
  { callee }: syntax.Call,
  routine: Routine,
  self: Place | undefined,
  given: Argument[],
): Argument[] {
  if (!self || !isInit(routine)) return given
  if (!frame.lowering.inlines) {
    noteSetUpAgain(frame, self)
    return given
  }
  const isOfBase = callee.kind === 'member' && callee.target.kind === 'super'
  const known = given.map((each) => evaluated(frame, each))
  const reset = collect(frame, () =>
    self.cell.traits.indirect
      ? dispatch(frame, routine, self, known, (own, found, passed) => setUpAgain(frame, own, found, passed))
      : setUpAgain(frame, routine, isOfBase ? { ...self, type: routine.block.type } : self, known),
  )
  emitOnlyIf(frame, reading(frame, RESETS), reset)
  return known
}
