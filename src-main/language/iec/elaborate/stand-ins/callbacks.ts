/** Absent code can call the routines of an instance that it is given, and an absent base its heir's methods. */
import type { Statement } from '../../../../program/program.ts'
import { keyOf, storedFields } from '../model/data-types.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, InstanceType, Routine } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { anyValue } from '../values/absent.ts'
import { newFrame, type Callee, type Frame } from '../values/frame.ts'
import type { Cell } from '../values/memory.ts'
import { offsetConstant, placeOf } from '../values/places.ts'
import { aside, scrambleEverything, scrambleWrittenBy } from './reach.ts'

const IS_SYSTEMS = /\.FB_(?:INIT|EXIT)$/

export function callbacksOf(self: Block, withBody: boolean): Callee[] {
  return (new Diagnostics().attempt(() => self.routines()) ?? [self.body])
    .filter((each) => !IS_SYSTEMS.test(keyOf(each.name)) && (withBody || each.kind !== 'body'))
    .map((routine) => ({ routine, self }))
}

function effectsOf(frame: Frame, cell: Cell, routine: Routine): Statement[] | undefined {
  const { lowering } = frame
  const known = lowering.standIns.callbacks.get(cell) ?? new Map<Routine, Statement[] | undefined>()
  lowering.standIns.callbacks.set(cell, known)
  if (!known.has(routine)) {
    known.set(routine, [])
    const { span } = routine
    const caller = newFrame(lowering, frame.scope)
    const written = [...lowering.written]
    const effects = aside(caller, () => {
      const given = parametersOf(routine, (cell.type as InstanceType).block)
        .filter(({ section }) => section !== 'output' && routine.kind !== 'action')
        .map((field) => ({ field, span, value: () => anyValue(caller, frame.standIn!.standIn!, span) }))
      lowering.walk.invoke(caller, routine, placeOf(cell, offsetConstant(0)), given, span)
    })
    known.set(routine, effects)
    // It may never be called, so what it writes may still be the environment's.
    lowering.written.clear()
    for (const [key, value] of written) lowering.written.set(key, value)
  }
  return known.get(routine)
}

/** Gives any value to all that they write. They are lowered when the walk has ended, so none is in progress. */
export function scrambleAsCalled(frame: Frame, cell: Cell, withBody: boolean): void {
  if (!frame.lowering.standIns.hasEnded) return
  const { block } = cell.type as InstanceType
  const effects = callbacksOf(block, withBody).map(({ routine }) => effectsOf(frame, cell, routine))
  if (effects.includes(undefined)) scrambleEverything(frame)
  else scrambleWrittenBy(frame, (effects as Statement[][]).flat())
}

/** The instances of the user's blocks in a value, but not those inside other instances. */
export function instancesIn(frame: Frame, cell: Cell): Cell[] {
  const { memory } = frame.lowering
  const { type } = cell
  if (type.kind === 'instance') return type.block.isStandard ? [] : [cell]
  if (type.kind === 'array') return instancesIn(frame, memory.element(cell))
  return type.kind === 'struct'
    ? storedFields(type).flatMap((each) => instancesIn(frame, memory.member(cell, each)))
    : []
}
