/** References, and the parameters of type ANY, which are given a variable where others are given a value. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { constant, convert } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import type { IntType } from '../../../../program/types.ts'
import type * as syntax from '../../syntax/tree.ts'
import { bitsOf, keyOf } from '../model/data-types.ts'
import { DINT } from '../model/elementary.ts'
import { problem } from '../model/errors.ts'
import type { DataType, Field, ScalarType, StructType } from '../model/model.ts'
import { isReference, pointerOf } from '../model/pointer-types.ts'
import { typed } from '../values/conversions.ts'
import type { Frame } from '../values/frame.ts'
import { operandAt } from '../values/in-order.ts'
import { mismatch, scalar, type Operand, type Place, type Scalar } from '../values/operand.ts'
import { leavesOf, memberPlace, noteInstances, temporary, write } from '../values/places.ts'
import { store } from '../values/store.ts'
import { asString } from '../values/text.ts'
import { isCoded } from './coded-bytes.ts'
import { isPlainData, sizeIn } from './layout.ts'
import { packingsAt } from './packing.ts'
import { anyOf, NULL } from './plumbing.ts'
import { sizeOfType } from './sizes.ts'
import { spaceOf } from './space.ts'
import { VAGUE } from './targets.ts'
import { addressOf, dereference } from './views.ts'

/** What a pointer, a reference or an interface leads to. */
export function pointedAt(frame: Frame, { type, value }: Scalar): Place {
  return dereference(frame, value, type.pointer!.target())
}

/** A reference stands for what it refers to. */
export function followed(frame: Frame, operand: Operand): Operand {
  return operand.kind === 'scalar' && isReference(operand.type)
    ? operandAt(frame, pointedAt(frame, operand), operand.span)
    : operand
}

/** A value that is no variable is put in one. */
export function placeFor(frame: Frame, given: Place | Operand, wanted?: DataType): Place {
  if ('cell' in given) return given
  if (given.kind === 'aggregate') return given.place
  if (given.kind === 'text' && wanted?.kind !== 'string') return asString(frame, given).place
  const place = temporary(frame, wanted ?? typed(frame, given).type, 'argument')
  store(frame, place, given)
  return place
}

/** The value of a reference to a place, or to nothing for a 0. */
export function referenceTo(frame: Frame, type: ScalarType, given: Place | Operand, span: Span): Scalar {
  if ('kind' in given && given.kind === 'integer' && given.value === 0n) return scalar(type, NULL, span)
  const target = type.pointer!.target()
  const place = placeFor(frame, given, target)
  const isInstance = place.type.kind === 'instance' && pointerOf(target)?.kind === 'interface'
  return scalar(
    type,
    addressOf(frame, isInstance ? placeFor(frame, operandAt(frame, place, span), target) : place),
    span,
  )
}

/** An instance, where an interface or a pointer is wanted. */
export function instanceAddress(frame: Frame, operand: Operand & { kind: 'aggregate' }, to: ScalarType): Expression {
  const { type } = operand.place
  const target = to.pointer!.target()
  if (type.kind !== 'instance' || to.pointer!.kind !== 'interface') throw mismatch(operand, to.name)
  if (target.kind === 'instance' && !type.block.isA(target.block) && type.block.hasKnownLineage())
    throw problem('typeMismatch', `${type.name} does not implement ${to.name}`, operand.span)
  return addressOf(frame, operand.place)
}

export const isGeneric = (type: DataType | undefined): type is StructType =>
  type?.kind === 'struct' && type.generic === true

const CLASS_NAMES: Record<string, string> = { DT: 'DATEANDTIME', TOD: 'TIMEOFDAY', CHAR: 'BYTE', WCHAR: 'WORD' }

function classOf(type: DataType): string {
  if (type.kind === 'string') return bitsOf(type.element) === 8 ? 'STRING' : 'WSTRING'
  if (type.kind !== 'scalar') return type.kind === 'array' ? 'ARRAY' : 'USERDEF'
  if (type.pointer) return type.pointer.kind === 'pointer' ? 'POINTER' : 'USERDEF'
  const { bits, signed, name = type.name } = type.machine as IntType
  // An enum is passed as its base type.
  if (type.family === 'enum') return `${signed ? '' : 'U'}${{ 8: 'S', 16: '', 32: 'D', 64: 'L' }[bits]}INT`
  return CLASS_NAMES[keyOf(name)] ?? keyOf(name)
}

/** The class, the address and the size of a variable. One that is such a description already is passed on. */
export function described(frame: Frame, generic: StructType, given: Place | Operand, span: Span): Operand {
  const variable = placeFor(frame, given)
  const { type } = variable
  if (type.kind === 'struct' && type.fields === generic.fields) return { kind: 'aggregate', place: variable, span }
  if (!frame.lowering.inlines) noteInstances(frame, type)
  const place = temporary(frame, generic, 'described')
  markAsGiven(frame, place)
  const [typeClass, address, size] = [...generic.fields.values()].map((field) => memberPlace(frame, place, field))
  const classes = (typeClass.type as ScalarType).machine as IntType
  const found = classes.members!.find(({ name }) => name === `TYPE_${classOf(type)}`)
  const isKnown = found && type.kind !== 'absent' && !(type.kind === 'scalar' && type.native && !type.pointer)
  write(frame, typeClass, isKnown ? constant(classes, found.value) : anyOf(frame, classes))
  write(frame, address, addressOf(frame, variable))
  write(frame, size, convert(sizeOfType(frame, type), DINT.machine))
  return { kind: 'aggregate', place, span }
}

/** Tells the analysis whether a variable of one call gets a value before it is read, or may still be null. */
export function markAsGiven(frame: Frame, { cell }: Place, isGiven = true): void {
  if (!frame.lowering.inlines || cell.traits.storage !== 'temp' || !(pointerOf(cell.type) || isGeneric(cell.type)))
    return
  const { flow } = spaceOf(frame)
  for (const leaf of leavesOf(frame, cell)) {
    if (isGiven) flow.definite.add(leaf)
    else flow.add(leaf, VAGUE)
  }
}

function isAssignedTo({ name, scope }: Field): boolean {
  const rootOf = (path: syntax.Expression): syntax.Expression => ('target' in path ? rootOf(path.target) : path)
  const parts: object[] = [scope.block!.body.statements]
  for (const part of parts)
    for (const [key, inner] of Object.entries(part))
      if (typeof inner === 'object' && inner !== null && key !== 'span') parts.push(inner)
  return (parts as syntax.Statement[]).some((each) => {
    const root = ['assign', 'set', 'reset', 'output'].includes(each.kind) && 'target' in each && rootOf(each.target)
    return root && root.kind === 'name' && keyOf(root.name) === keyOf(name)
  })
}

/** A variable that is declared `AT` another, whose place `placeOfField` gives. */
export function overlayPlace(frame: Frame, field: Field, placeOfField: (other: Field) => Place): Place {
  const { text, span } = field.declaration.overlays!
  const other = field.scope.locals?.get(keyOf(text)) ?? field.scope.block?.fields().get(keyOf(text))
  if (!other || other.declaration.overlays) throw problem('unknownName', `${text} is no variable of this block`, span)
  const [packing] = packingsAt(frame)
  const isOnlyRead = packing.simatic && isCoded(other.type()) && !isAssignedTo(field)
  if (!isPlainData(field.type(), packing) || !(isOnlyRead || isPlainData(other.type(), packing)))
    throw problem('noModel', 'A variable laid over text, a date, an address or an instance has no model', span)
  if (sizeIn(field.type(), packing) > sizeIn(other.type(), packing) + (packing.simatic ? 1 : 0))
    throw problem('badDeclaration', `${field.name} is larger than ${text}`, span)
  return dereference(frame, addressOf(frame, placeOfField(other)), field.type())
}
