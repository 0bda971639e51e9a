/** Where the variables of a running routine lie. */
import { InputError, isBlocking, type Span } from '../../../../diagnostics/diagnostic.ts'
import { TRUE } from '../../../../program/build.ts'
import { keyOf } from '../model/data-types.ts'
import { BOOL } from '../model/elementary.ts'
import type { DataType, Field } from '../model/model.ts'
import { keptPlace } from '../pointers/kept.ts'
import { markAsGiven, overlayPlace } from '../pointers/references.ts'
import { startUnions } from '../pointers/unions.ts'
import { applyOtherDefaults, hasOpenDefault } from '../values/enum-defaults.ts'
import { rulesOf, type Frame } from '../values/frame.ts'
import type { Place } from '../values/operand.ts'
import { mayHavePersisted } from '../values/persisted.ts'
import { leavesOf, memberPlace, placeOf, reinitialise, scrambleAll, write } from '../values/places.ts'

export function fieldOf({ scope }: Frame, name: string): Field | undefined {
  const key = keyOf(name)
  return scope.locals?.get(key) ?? scope.block?.fields().get(key)
}

export function isOpen(type: DataType): boolean {
  return type.kind === 'array' && type.open === true
}

function placesFor(frame: Frame, field: Field): Map<Field, Place> {
  return field.scope.locals ? frame.locals : frame.activation
}

export function bind(frame: Frame, field: Field, place: Place): void {
  placesFor(frame, field).set(field, place)
}

export function variablePlace(frame: Frame, field: Field, span: Span): Place {
  const { lowering, self } = frame
  const known = placesFor(frame, field).get(field)
  if (known) return known
  // A wire has no type if what drives it is at fault, which has been reported.
  const earlier = field.hasType ? undefined : lowering.diagnostics.all.find(isBlocking)
  if (earlier) throw new InputError([earlier])
  if (field.declaration.overlays) return overlayPlace(frame, field, (other) => variablePlace(frame, other, span))
  const isLocal = field.scope.locals !== undefined
  if (field.section === 'external' || field.section === 'global') {
    return placeOf(lowering.memory.global(frame.scope.catalogue.globalFor(field)))
  }
  if (field.section === 'static')
    return placeOf(lowering.memory.static(field, (isLocal && frame.routine?.name) || field.scope.block!.name))
  if (self && field.section === 'instance') {
    return memberPlace(frame, self, field, `${frame.routine!.name.split('.').at(-1)}.${field.name}`)
  }
  if (self && !isLocal && field.isStored) return memberPlace(frame, self, field)
  const isOfBlock = field.section === 'in-out' && !isLocal
  lowering.usesInOuts ||= isOfBlock
  const isKept = isOfBlock && (lowering.inlines || frame.routine?.kind === 'method')
  if (self && isKept) return keptPlace(frame, self, field)
  const place = placeOf(lowering.memory.local(field, frame.prefix))
  bind(frame, field, place)
  return place
}

function startsDirty(frame: Frame, field: Field): boolean {
  const { declaration, scope, isConstant } = field
  if (declaration.uninitialised) return true
  // It may be the caller's variable, with the value that it had.
  if (field.section === 'output' && field.type().kind !== 'scalar' && rulesOf(frame).refersToStructures) return true
  const isCleared = scope.block?.declaration.optimised || declaration.generated || declaration.initial || isConstant
  return rulesOf(frame).dirtyTemporaries && !isCleared && declaration.section !== 'input'
}

/** Gives variables of one call their initial values, which they still have unless the call is in a loop. */
export function startAfresh(frame: Frame, fields: Field[]): void {
  for (const field of fields) {
    if (!field.hasType || field.declaration.overlays) continue
    const place = variablePlace(frame, field, field.declaration.span)
    if (startsDirty(frame, field)) scrambleAll(frame, place)
    else {
      if (frame.lowering.loopDepth > 0) reinitialise(frame, place)
      if (frame.lowering.inlines) applyOtherDefaults(frame, leavesOf(frame, place.cell).filter(hasOpenDefault))
    }
    if (frame.lowering.inlines) {
      startUnions(frame, place)
      markAsGiven(frame, place, false)
    }
    frame.lowering.walk.setUp(frame, field, place)
    if (field.declaration.mayPersist) mayHavePersisted(frame, place)
  }
}

/** The ENO of a routine that does not declare one. */
export function enableOutput(frame: Frame): Place {
  return (frame.enableOutput ??= placeOf(frame.lowering.memory.temporary(BOOL, 'ENO', true)))
}

export function resetEnableOutput(frame: Frame): void {
  if (frame.enableOutput && frame.lowering.loopDepth > 0) write(frame, frame.enableOutput, TRUE)
}
