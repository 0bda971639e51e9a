/** A block keeps the address of each VAR_IN_OUT, so its methods can use one after the call that set it. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { and, apply, constant, convert, equal, ite } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import type { TypeSyntax } from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import { DINT, LINT } from '../model/elementary.ts'
import type { ArrayType, Bounds, DataType, Field, ScalarType } from '../model/model.ts'
import { ADDRESS, pointerTo } from '../model/pointer-types.ts'
import { rulesOf, type Frame } from '../values/frame.ts'
import type { Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { emitCheck, memberPlace, placeOf, valueAt, write } from '../values/places.ts'
import { sizeIn } from './layout.ts'
import { numberBy } from './packing.ts'
import { advanced, held, NULL, number, register } from './plumbing.ts'
import { spaceOf } from './space.ts'
import { addressOf, dereference } from './views.ts'

const hiddenFields = new WeakMap<Field, Map<string, Field>>()

/** A member of the instance that belongs to the VAR_IN_OUT, and that no code can name. */
function hidden(frame: Frame, self: Place, field: Field, purpose: string, type: DataType): Place {
  if (!hiddenFields.has(field)) hiddenFields.set(field, new Map())
  const known = hiddenFields.get(field)!
  if (!known.has(purpose)) {
    const { span } = field.declaration.name
    const name = { text: `${field.name}$${purpose}`, span }
    const inferred: TypeSyntax = { kind: 'inferred', span }
    const made = field.scope.catalogue.newField(
      { name, section: 'local', type: inferred, generated: true, span },
      field.scope,
    )
    made.infer(type)
    known.set(purpose, made)
  }
  return memberPlace(frame, self, known.get(purpose)!)
}

const isOpen = (type: DataType): type is ArrayType => type.kind === 'array' && type.open === true

const addressIn = (frame: Frame, self: Place, field: Field): Place =>
  hidden(frame, self, field, 'address', pointerTo(field.type()))

const boundIn = (frame: Frame, self: Place, field: Field, end: keyof Bounds, at: number): Place =>
  hidden(frame, self, field, `${end}${at + 1}`, DINT)

export function boundsOf({ bounds, dimensions }: Pick<ArrayType, 'bounds' | 'dimensions'>): Bounds[] {
  return (
    bounds ??
    dimensions.map(({ low, high }) => ({ low: constant(DINT.machine, low), high: constant(DINT.machine, high) }))
  )
}

/** The key of what a use of the VAR_IN_OUT from outside the instance names. */
export const keptKey = ({ key }: Cell, { name }: Field): string => `${key}.${keyOf(`${name}$address`)}`

/** Called with each VAR_IN_OUT that a call of the body sets. */
export function keep(frame: Frame, self: Place, field: Field, place: Place): void {
  if (!frame.lowering.inlines) return
  frame.lowering.given.push({ instance: self.cell, field, target: place.cell })
  if (!spaceOf(frame).kept.has(field)) return
  write(frame, addressIn(frame, self, field), addressOf(frame, place))
  if (!isOpen(field.type()) || place.type.kind !== 'array') return
  boundsOf(place.type).forEach((bounds, at) => {
    for (const end of ['low', 'high'] as const) write(frame, boundIn(frame, self, field, end, at), bounds[end])
  })
}

/** An array whose bounds are values. Its elements are reached by their addresses. */
function openArray(frame: Frame, address: Expression, type: ArrayType, bounds: Bounds[]): Place {
  return dereference(frame, address, { ...type, bounds })
}

/** What the last call of the instance set the VAR_IN_OUT to. Before the first it is null. */
export function keptPlace(frame: Frame, self: Place, field: Field): Place {
  const type = field.type()
  const space = frame.lowering.inlines ? spaceOf(frame) : undefined
  if (!space) frame.lowering.kept.add(field)
  else if (!space.kept.has(field)) {
    space.kept.add(field)
    space.invalidate()
  }
  const read = (place: Place): Expression =>
    space ? held(frame, valueAt(frame, place)) : register(frame, (place.type as ScalarType).machine, 'kept')
  const address = read(addressIn(frame, self, field))
  if (!isOpen(type)) return dereference(frame, address, type)
  const bounds = type.dimensions.map((_, at) => ({
    low: read(boundIn(frame, self, field, 'low', at)),
    high: read(boundIn(frame, self, field, 'high', at)),
  }))
  return openArray(frame, address, type, bounds)
}

/** Neither the first index of an array of the top nor its length is larger. */
const MOST_INDEX = 1_000_000n

/** An `ARRAY[*]` of the top lies outside, and has any bounds in each cycle. */
export function arrayFromOutside(frame: Frame, field: Field): Place {
  const { memory } = frame.lowering
  const type = field.type() as ArrayType
  const input = (purpose: string, of: DataType): Expression => {
    const name = `${field.name}$${purpose}`
    const make = (): Cell => memory.root(name, of, { storage: 'input', generated: true, span: field.declaration.span })
    return valueAt(frame, placeOf(spaceOf(frame).lastingCell(name, make)))
  }
  const bounds = type.dimensions.map((_, at) => {
    const low = input(`low${at + 1}`, { ...DINT, subrange: { low: -MOST_INDEX, high: MOST_INDEX } })
    const more = input(`more${at + 1}`, { ...DINT, subrange: { low: 0n, high: MOST_INDEX } })
    return { low, high: apply('add', [low, more]) }
  })
  const address = input('address', pointerTo(type.element))
  return openArray(frame, ite(equal(address, NULL), number(ADDRESS, 8), address), type, bounds)
}

/** The indices are LINTs. */
export function openElement(frame: Frame, array: Place, indices: Expression[], span: Span): Place {
  const { bounds, element } = array.type as ArrayType
  const wide = bounds!.map(({ low, high }) => [low, high].map((end) => convert(end, LINT.machine)))
  const inside = and(
    ...wide.flatMap(([low, high], at) => [apply('le', [low, indices[at]]), apply('le', [indices[at], high])]),
  )
  const goesOn = rulesOf(frame).errors.index !== 'stops'
  emitCheck(frame, 'index-out-of-range', inside, span, goesOn)
  const offset = wide.reduce<Expression>((outer, [low, high], at) => {
    const count = apply('add', [apply('sub', [high, low]), number(LINT.machine, 1)])
    const own = apply('sub', [indices[at], low])
    return at === 0 ? own : apply('add', [apply('mul', [outer, count]), own])
  }, indices[0])
  const bytes = apply('mul', [offset, numberBy(frame, (packing) => sizeIn(element, packing), LINT.machine)])
  const place = dereference(frame, advanced(addressOf(frame, array), bytes), element)
  return goesOn ? { ...place, guard: { inside: held(frame, inside), strays: true } } : place
}
