/** The calls of FB_init and FB_exit on one instance. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { FALSE } from '../../../../program/build.ts'
import { generated, invoke, member, name } from '../../syntax/build.ts'
import type * as syntax from '../../syntax/tree.ts'
import { countOf, keyOf, storedFields } from '../model/data-types.ts'
import { BOOL } from '../model/elementary.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, DataType, Field, Routine } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { pointerOf } from '../model/pointer-types.ts'
import { blocksIn, givenToAbsent, inheritedChain, routineOf } from '../model/start-up.ts'
import { forget } from '../pointers/outside.ts'
import type { Frame } from '../values/frame.ts'
import { operandAt, snapshot } from '../values/in-order.ts'
import { scalar, type Argument, type Operand, type Place } from '../values/operand.ts'
import { elementPlace, memberPlace, offsetConstant, temporary } from '../values/places.ts'
import { matchArguments } from './arguments.ts'
import { anyBool } from './declared-values.ts'

/** The arguments by their parameters' names. Each is evaluated once, though the FB_init of every base gets it. */
function argumentsFor(frame: Frame, block: Block, written: syntax.Argument[]): Map<string, Argument> {
  const routine = routineOf(block, 'FB_init')!
  const all = parametersOf(routine, block)
  const parameters = written.length === all.length ? all : [...all.slice(2), ...all.slice(0, 2)]
  const matched = matchArguments(frame, routine.name, parameters, written).map((argument): Argument => {
    if (!('value' in argument)) return argument
    let known: Operand | undefined
    const once = (operand: Operand): Operand => (operand.kind === 'scalar' ? snapshot(frame, operand) : operand)
    return { ...argument, value: (hint) => (known ??= once(argument.value(hint))) }
  })
  return new Map(matched.map((argument) => [keyOf(argument.field.name), argument]))
}

function anyValue(frame: Frame, type: DataType, span: Span): Operand {
  const place = temporary(frame, type, 'argument')
  if (frame.lowering.inlines) forget(frame, place.cell)
  return operandAt(frame, place, span)
}

/** A parameter with no argument has its default in a declared instance, if it has one, and otherwise any value. */
export function initialise(
  frame: Frame,
  place: Place,
  block: Block,
  routines: Routine[],
  written?: syntax.Argument[],
): void {
  const given = argumentsFor(frame, block, written ?? [])
  // bInitRetains is FALSE if the PLC boots with its retained data, as it may at the start of a run too.
  const implicit = [anyBool(frame), FALSE]
  for (const routine of routines) {
    const { span } = routine
    const passed = parametersOf(routine, block).flatMap((field, at): Argument[] => {
      if (at < implicit.length) return [{ field, span, value: () => scalar(BOOL, implicit[at], span) }]
      const argument = given.get(keyOf(field.name))
      if (argument) return [{ ...argument, field }]
      if (field.section === 'output' || (written && field.declaration.initial)) return []
      return [{ field, span, value: () => anyValue(frame, field.type(), span) }]
    })
    frame.lowering.walk.invoke(frame, routine, place, passed, span)
  }
}

/**
 * Arguments for an FB_init that the files do not show make a plain call: a stand-in if the block is absent, else an
 * error. So does an absent type's initial value.
 */
export function passToUnknown(frame: Frame, field: Field): boolean {
  const { name: own, arguments: written, span } = field.declaration
  const initial = givenToAbsent(field)
  const lists = initial.length > 0 ? [...(written ?? []), initial] : written
  let [type, target] = [field.type(), name(own.text, own.span)]
  for (; type.kind === 'array'; type = type.element) {
    const indices = type.dimensions.map(({ low }): syntax.Expression => ({
      kind: 'literal',
      value: { kind: 'integer', value: low },
      span,
    }))
    target = { kind: 'index', target, indices, span }
  }
  if (!lists || (type.kind === 'instance' && routineOf(type.block, 'FB_init'))) return false
  frame.lowering.walk.lowerStatements(
    frame,
    generated(...lists.map((list) => invoke(member(target, 'FB_init'), list, span))),
  )
  return true
}

const endings = new WeakMap<DataType, boolean>()

export function hasEnding(type: DataType): boolean {
  if (type.kind === 'array') return hasEnding(type.element)
  if (type.kind !== 'instance' && type.kind !== 'struct') return false
  if (!endings.has(type)) {
    endings.set(type, false)
    const isOwn = type.kind === 'instance' && inheritedChain(type.block, 'FB_exit').length > 0
    endings.set(type, isOwn || storedFields(type).some((field) => hasEnding(field.type())))
  }
  return endings.get(type)!
}

/** Runs FB_exit: the block's own, each base's, and then its members'. */
export function endInstance(frame: Frame, place: Place): void {
  const { type } = place
  if (!hasEnding(type)) return
  if (type.kind === 'array') {
    for (let at = 0; at < countOf(type.dimensions); at++)
      endInstance(frame, elementPlace(frame, place, offsetConstant(at)))
  }
  for (const routine of type.kind === 'instance' ? inheritedChain(type.block, 'FB_exit').reverse() : [])
    frame.lowering.walk.invoke(
      frame,
      routine,
      place,
      parametersOf(routine, routine.block)
        .slice(0, 1)
        .map((field) => ({ field, span: routine.span, value: () => scalar(BOOL, FALSE, routine.span) })),
      routine.span,
    )
  for (const field of type.kind === 'instance' || type.kind === 'struct' ? storedFields(type) : [])
    if (hasEnding(field.type())) endInstance(frame, memberPlace(frame, place, field))
}

/** Of a check: the FB_exits that deleting what a pointer of the type leads to may run. One to plain data runs none. */
export function noteEndings({ lowering, scope }: Frame, pointer: DataType | undefined): void {
  const target = pointerOf(pointer)?.target()
  if (target && blocksIn(target).length === 0) return
  const ignored = new Diagnostics()
  const declared = target?.kind === 'instance' ? target.block : undefined
  const heirs = scope.catalogue.blocks.filter(
    (each) => !target || (declared && ignored.attempt(() => each.isA(declared))),
  )
  for (const self of [...(target ? [target] : []), ...heirs.map(({ type }) => type)].flatMap((type) => blocksIn(type)))
    for (const routine of ignored.attempt(() => inheritedChain(self, 'FB_exit')) ?? [])
      lowering.hidden.callees.push({ routine, self })
}
