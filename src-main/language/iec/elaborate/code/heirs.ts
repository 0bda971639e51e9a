/** The top, and an instance that its caller gives it for a VAR_IN_OUT, may be of any heir that the files have. */
import { not } from '../../../../program/build.ts'
import { keyOf } from '../model/data-types.ts'
import type { Routine } from '../model/model.ts'
import { callOutside, isOverridden, stoodIn } from '../pointers/dispatch.ts'
import { collect, emitOnlyIf, type Frame } from '../values/frame.ts'
import type { Argument, Place } from '../values/operand.ts'
import { reading } from '../values/readings.ts'

export function mayBeOfHeir({ lowering }: Frame, routine: Routine, { cell }: Place): boolean {
  const { inlines, simulation, settings, memory } = lowering
  if (!inlines || simulation || settings.environment === 'closed' || cell.type.kind !== 'instance') return false
  const isGiven = cell.parent !== undefined && cell.parent === memory.top && cell.field?.section === 'in-out'
  return (isGiven || (cell === memory.top && routine.kind === 'method')) && isOverridden(routine, cell.type)
}

/** Emits the call, or a stand-in for an override. What one of the top's own writes is the environment's doing. */
export function callOrOverride(
  frame: Frame,
  routine: Routine,
  instance: Place,
  given: Argument[],
  run: (routine: Routine, self: Place | undefined, given: Argument[]) => void,
): void {
  const { cell, type } = instance
  const who = cell.name || 'the top'
  const isHeir = reading(frame, {
    name: `overrides.${keyOf(`${cell.name}.${routine.name}`).replace(/[^\p{L}\p{N}]/gu, '_')}`,
    ifTrue: `${who} is of an heir that overrides ${routine.name}`,
    ifFalse: `${who} is of no heir that overrides ${routine.name}`,
  })
  const override = (): void =>
    cell.parent && type.kind === 'instance'
      ? callOutside(frame, routine, type, given, run, instance)
      : run(stoodIn(routine), undefined, given)
  emitOnlyIf(
    frame,
    not(isHeir),
    collect(frame, () => run(routine, instance, given)),
  )
  emitOnlyIf(frame, isHeir, collect(frame, override))
}
