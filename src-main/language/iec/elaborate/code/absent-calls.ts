/** A call of code that we do not have. It may give any value to its outputs and to each variable that it is passed. */
import { variablesRead } from '../../../../program/walk.ts'
import type * as syntax from '../../syntax/tree.ts'
import { INHERITED } from '../model/absent-names.ts'
import { bitsOf } from '../model/data-types.ts'
import { BOOL } from '../model/elementary.ts'
import { PVOID } from '../model/pointer-types.ts'
import { put } from '../pointers/plumbing.ts'
import { spaceOf } from '../pointers/space.ts'
import { addressOf, cellsBehind } from '../pointers/views.ts'
import { withAbsolute } from '../siemens/spelling.ts'
import { scrambleBehind, scrambleReach } from '../stand-ins/behind.ts'
import { callbacksOf, instancesIn, scrambleAsCalled } from '../stand-ins/callbacks.ts'
import { takesValue } from '../stand-ins/value-parameters.ts'
import { absentMember, absentWhole, emitLate, isAbsent, scrambleViews, viewsIn } from '../values/absent.ts'
import { complement } from '../values/arithmetic.ts'
import { coerce } from '../values/conversions.ts'
import type { Frame } from '../values/frame.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import { scalar, type Operand, type Place } from '../values/operand.ts'
import {
  checkStray,
  forEachPlaceOf,
  freezePlace,
  leavesOf,
  noteMembers,
  noteWrite,
  placeOf,
  scrambleAll,
  targetOf,
  temporary,
} from '../values/places.ts'
import { store } from '../values/store.ts'
import { assignTo } from './assignments.ts'
import { designate, valueOf } from './names.ts'

/** The standard forbids a POU to change its own inputs. Vendors allow it. */
function isProtected({ scope, self, locals }: Frame, { cell }: Place): boolean {
  const isOwnInput = ancestry(cell).some(
    (each) =>
      (each.field?.section === 'input' && each.parent === self?.cell) ||
      [...locals].some(([field, place]) => field.section === 'input' && place.cell === each),
  )
  return cell.traits.constant === true || (isOwnInput && scope.catalogue.dialect.name === 'standard')
}

/** A number that is wide enough may be an address, so the callee gets a copy to reach through. */
export function copyToReach(frame: Frame, operand: Operand): Place[] {
  const type = operand.kind === 'scalar' ? operand.type : operand.kind === 'aggregate' ? operand.place.type : undefined
  if (!type || type.kind === 'string' || type.kind === 'absent') return []
  if (type.kind === 'scalar' && (type.machine.kind !== 'int' || type.tick || bitsOf(type) < 32)) return []
  const place = temporary(frame, type, 'argument')
  store(frame, place, operand)
  return [place]
}

/** An absent instance keeps all that it is given through pointers in one variable, which its later calls reach through. */
function keptFor(frame: Frame, instance: Cell, place: Place): Cell {
  if (!place.cell.traits.indirect || !frame.lowering.inlines) return place.cell
  const holder = spaceOf(frame).lastingCell(`$kept ${instance.name}`, () => temporary(frame, PVOID, 'kept').cell)
  put(frame, targetOf(frame, placeOf(holder)), addressOf(frame, place))
  return holder
}

/** Evaluates the inputs, and gives the places that the callee can reach through them. */
export function passToAbsent(frame: Frame, callee: Place, call: syntax.Call, given: syntax.Argument[]): Place[] {
  const isInstance = callee.cell.traits.storage !== 'temp' && !frame.lowering.standIns.isGlobal(callee.cell)
  const reached = given.flatMap((argument): Place[] => {
    if (argument.kind === 'output') return []
    const written = withAbsolute(frame, argument.value)
    // STEP 7 connects outputs with := too, so a bit stands for its whole word.
    const mayBeOutput = written.kind === 'slice' && frame.scope.catalogue.dialect.name === 'siemens'
    const designated = designate(frame, mayBeOutput ? written.target : written, callee.type)
    if (designated.kind === 'overlay') return designated.overlay.places ?? [designated.overlay.whole()]
    const operand = valueOf(frame, designated, argument.value.span)
    const read =
      operand.kind === 'scalar'
        ? variablesRead([operand.value])
        : operand.kind === 'aggregate' && frame.lowering.inlines
          ? cellsBehind(frame, operand.place)
              .flatMap((whole) => leavesOf(frame, whole))
              .map((cell) => frame.lowering.memory.variable(cell))
          : []
    for (const variable of read) frame.lowering.standIns.read.add(variable)
    const isSimple = operand.kind !== 'aggregate' || isAbsent(operand)
    if (isInstance && argument.name && isSimple && operand.kind !== 'text')
      store(frame, absentMember(frame, callee, argument.name.text), operand)
    const mayRefer =
      designated.kind === 'place' &&
      !isProtected(frame, designated.place) &&
      !takesValue(frame.scope, call, call.arguments.indexOf(argument))
    return mayRefer ? [freezePlace(frame, designated.place)] : copyToReach(frame, operand)
  })
  const { cell } = absentWhole(callee)
  for (const place of isInstance ? reached : []) frame.lowering.standIns.keep(cell, keptFor(frame, cell, place))
  if (frame.lowering.inlines) return reached
  for (const place of reached) {
    noteMembers(frame, place.type)
    if (isInstance) frame.lowering.hidden.kept.push({ instance: cell.key, target: place.cell.key })
  }
  return reached
}

export function takeOutputs(frame: Frame, callee: Place, given: syntax.Argument[]): void {
  for (const argument of given) {
    if (argument.kind !== 'output') continue
    const { name, target, negated, span } = argument
    const value: Operand = { kind: 'aggregate', place: absentMember(frame, callee, name.text), span }
    assignTo(frame, target, () =>
      negated ? complement(frame, scalar(BOOL, coerce(frame, value, BOOL), span), span) : value,
    )
  }
}

/** `reached` are the places that it can reach besides its own instance. An absent global gets its new value when it is next read. */
export function runAbsent(frame: Frame, callee: Place, reached: Place[]): void {
  const { standIns, inlines } = frame.lowering
  const whole = freezePlace(frame, absentWhole(callee))
  const standIn = whole.type.name
  standIns.calls++
  frame.lowering.instances.add(whole.cell.key)
  if (whole.cell.traits.shared) standIns.called.add(whole.cell)
  if (whole.guard) checkStray(frame, whole.guard)
  const heir = whole.cell.field?.name === INHERITED ? whole.cell.parent : undefined
  if (!inlines) {
    scrambleBehind(frame, [])
    for (const place of [whole, ...reached]) noteWrite(frame, place)
    const { lent, callees } = frame.lowering.hidden
    for (const { type } of reached) lent.add(type)
    if (heir?.type.kind === 'instance') callees.push(...callbacksOf(heir.type.block, false))
  }
  emitLate(frame, { standIn, doubtful: true }, (inner) => {
    const isPassed = new Set(reached.map(({ cell }) => cell))
    const earlier = standIns
      .keptBy([whole.cell, ...isPassed])
      .filter((cell) => cell !== whole.cell && !isPassed.has(cell))
    scrambleViews(
      inner,
      whole,
      viewsIn(whole.cell).filter(({ isRead }) => isRead),
    )
    scrambleBehind(inner, [whole.cell])
    if (whole.cell.traits.indirect) scrambleAll(inner, whole)
    for (const place of reached) scrambleReach(inner, place)
    for (const cell of earlier) forEachPlaceOf(inner, cell, (place) => scrambleReach(inner, place))
    for (const cell of [...isPassed, ...earlier].flatMap((each) => instancesIn(inner, each)))
      scrambleAsCalled(inner, cell, true)
    if (heir?.type.kind === 'instance') scrambleAsCalled(inner, heir, false)
  })
}
