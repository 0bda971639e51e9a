/** The built-in functions that take a variable or a type, and those on blocks of bytes. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { convert, equal, not } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import { isFinite } from '../../../../program/types.ts'
import type * as syntax from '../../syntax/tree.ts'
import type { StandardFunction } from '../functions/invocation.ts'
import { keyOf } from '../model/data-types.ts'
import { elementCount } from '../model/element-count.ts'
import { BOOL, elementaryType, UDINT } from '../model/elementary.ts'
import { problem } from '../model/errors.ts'
import type { DataType, ScalarType } from '../model/model.ts'
import { ADDRESS, nativeType, pointerTo, PVOID } from '../model/pointer-types.ts'
import { asAddress } from '../pointers/arithmetic.ts'
import { allocate, isAllocated, release } from '../pointers/heap.ts'
import { held, NULL, number } from '../pointers/plumbing.ts'
import { asPointer, attempted } from '../pointers/queries.ts'
import { placeFor } from '../pointers/references.ts'
import { requireRoom } from '../pointers/room.ts'
import { sizeOfType } from '../pointers/sizes.ts'
import { addressOf } from '../pointers/views.ts'
import { anyValue, isAbsent, seenIn } from '../values/absent.ts'
import { collect, type Frame } from '../values/frame.ts'
import { scalar, type Scalar } from '../values/operand.ts'
import { freezePlace, noteInstances, valueAt, write } from '../values/places.ts'
import { evaluate } from '../values/walk.ts'
import { assignTo } from './assignments.ts'
import { designate, designateHolder, fieldOrGlobal, placeOrValue, rawValueOf } from './names.ts'
import { endInstance, noteEndings } from './life-cycle.ts'
import { startInstance } from './set-up.ts'

export function inputsOf(given: syntax.Argument[], least: number, most: number, span: Span): syntax.Expression[] {
  if (given.length < least || given.length > most || given.some(({ kind }) => kind === 'output'))
    throw problem(
      'badCall',
      `This function takes ${least === most ? '' : `${least} or `}${most} ${most === 1 ? 'input' : 'inputs'}`,
      span,
    )
  return given.map((each) => (each as syntax.Argument & { kind: 'input' }).value)
}

function pathOf(expression: syntax.Expression): string[] | undefined {
  if (expression.kind === 'name') return [expression.name]
  const outer = expression.kind === 'member' && pathOf(expression.target)
  return outer ? [...outer, expression.member.text] : undefined
}

function typeNamed({ scope }: Frame, expression: syntax.Expression): DataType | undefined {
  const { span } = expression
  const parts = pathOf(expression)
  const type =
    expression.kind === 'type' ? expression.type : parts && ({ kind: 'named', name: { parts, span }, span } as const)
  return type && scope.catalogue.newField({ name: { text: 'it', span }, section: 'temp', type, span }, scope).type()
}

/** Of a variable or a type. Nothing of it is evaluated. */
export function measuredType(frame: Frame, expression: syntax.Expression): DataType {
  const { span } = expression
  const { catalogue } = frame.scope
  const parts = pathOf(expression)
  const isType =
    parts &&
    !frame.requirement?.lookUp &&
    !fieldOrGlobal(frame, parts[0], span) &&
    (elementaryType(parts.join('.')) ?? nativeType(parts.join('.')) ?? catalogue.findType(parts, frame.scope, span))
  let type = isType || expression.kind === 'type' ? typeNamed(frame, expression) : undefined
  if (!type) collect(frame, () => (type = placeFor(frame, placeOrValue(frame, expression)).type))
  elementCount(type!, span)
  return type!
}

const sizeOf: StandardFunction = (frame, given, span) => {
  const type = measuredType(frame, inputsOf(given, 1, 1, span)[0])
  if (type.kind === 'absent') return anyValue(frame, type.name, span)
  if (type.kind === 'array' && type.bounds)
    throw problem('noModel', 'The size of an array with unknown bounds has no model', span)
  if (type.kind === 'scalar' && !isFinite(type.machine))
    throw problem('badCall', 'An unbounded number has no size', span)
  const size = sizeOfType(frame, type)
  return size.kind === 'constant' ? { kind: 'integer', value: size.value as bigint, span } : scalar(UDINT, size, span)
}

const address: StandardFunction = (frame, given, span) => {
  const place = placeFor(frame, placeOrValue(frame, inputsOf(given, 1, 1, span)[0]))
  if (!frame.lowering.inlines) noteInstances(frame, place.type)
  return scalar(pointerTo(place.type), addressOf(frame, place), span)
}

export const addressIn = (frame: Frame, source: syntax.Expression): Expression =>
  held(frame, asAddress(frame, seenIn(frame, evaluate(frame, source, PVOID), PVOID)), 'pointer')

const isValid: StandardFunction = (frame, given, span) => {
  const [source] = inputsOf(given, 1, 1, span)
  const operand = rawValueOf(frame, designateHolder(frame, source), source.span)
  if (isAbsent(operand)) return anyValue(frame, operand.place.type.name, span)
  if (operand.kind === 'scalar' && operand.type.pointer) return scalar(BOOL, not(equal(operand.value, NULL)), span)
  // A VAR_IN_OUT.
  return scalar(BOOL, not(equal(addressOf(frame, placeFor(frame, placeOrValue(frame, source))), NULL)), span)
}

const queryInterface: StandardFunction = (frame, given, span) => {
  const [source, target] = inputsOf(given, 2, 2, span)
  const from = evaluate(frame, source)
  let found!: Scalar
  assignTo(frame, target, (type) => (found = attempted(frame, from, type)))
  return scalar(BOOL, not(equal(found.value, NULL)), span)
}

/** The PLC does not test the pointer's type. */
const queryPointer: StandardFunction = (frame, given, span) => {
  const [source, target] = inputsOf(given, 2, 2, span)
  const { value } = asPointer(frame, evaluate(frame, source))
  assignTo(frame, target, () => scalar(PVOID, value, span))
  return scalar(BOOL, not(equal(value, NULL)), span)
}

const create: StandardFunction = (frame, given, span) => {
  const [what, count] = inputsOf(given, 1, 2, span)
  const type = typeNamed(frame, what.kind === 'call' ? what.callee : what)
  if (!type) throw problem('badCall', '__NEW takes a type', what.span)
  elementCount(type, span)
  const wanted = count && asAddress(frame, seenIn(frame, evaluate(frame, count), UDINT))
  const made = allocate(frame, type, wanted, (place) =>
    startInstance(frame, place, what.kind === 'call' ? what.arguments : []),
  )
  return scalar(pointerTo(type), made, span)
}

/** It sets the pointer to 0. */
const destroy: StandardFunction = (frame, given, span) => {
  const [source] = inputsOf(given, 1, 1, span)
  const designated = source.kind === 'this' ? undefined : designate(frame, source)
  const place =
    designated?.kind === 'place' && designated.place.type.kind === 'scalar'
      ? freezePlace(frame, designated.place)
      : undefined
  release(frame, place ? held(frame, convert(valueAt(frame, place), ADDRESS)) : addressIn(frame, source), (each) =>
    endInstance(frame, each),
  )
  if (!frame.lowering.inlines) noteEndings(frame, place?.type)
  if (place) write(frame, place, number((place.type as ScalarType).machine, 0))
  return undefined
}

const fills: StandardFunction = (frame, given, span) => {
  const [address, bytes] = inputsOf(given, 2, 2, span).map((each) => addressIn(frame, each))
  requireRoom(frame, address, bytes)
  return undefined
}

const FUNCTIONS: Record<string, StandardFunction> = {
  ADR: address,
  REF: address,
  SIZEOF: sizeOf,
  XSIZEOF: sizeOf,
  __ISVALIDREF: isValid,
  __QUERYINTERFACE: queryInterface,
  __QUERYPOINTER: queryPointer,
  __NEW: create,
  __DELETE: destroy,
  // Ours, for libraries that fill a buffer or ask where an address lies.
  __FILLS: fills,
  __ISALLOCATED: (frame, given, span) =>
    scalar(BOOL, isAllocated(frame, addressIn(frame, inputsOf(given, 1, 1, span)[0])), span),
}

export const addressFunction = (name: string): StandardFunction | undefined =>
  Object.hasOwn(FUNCTIONS, keyOf(name)) ? FUNCTIONS[keyOf(name)] : undefined
