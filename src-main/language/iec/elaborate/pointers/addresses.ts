/** The address of a place. */
import { apply, convert, isConstant, ite } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import { countOf } from '../model/data-types.ts'
import type { ArrayType } from '../model/model.ts'
import { ADDRESS } from '../model/pointer-types.ts'
import type { Frame } from '../values/frame.ts'
import { ancestry, TAKEN, type Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { copy, noteWrite, offsetConstant, placeOf } from '../values/places.ts'
import { isBitArray, memberIn, sizeIn } from './layout.ts'
import { baseOf, isFirstMember, startIn } from './locate.ts'
import { numberBy, packingsAt } from './packing.ts'
import { advanced, anyOf, number, plumbing, putNumber, register } from './plumbing.ts'
import { spaceOf } from './space.ts'

/** The offset of what holds an element, and the element's own index. */
function split({ parent }: Cell, offset: Expression): [Expression | undefined, Expression] {
  if (parent!.dimensions.length === 0) return [undefined, offset]
  const count = offsetConstant(countOf((parent!.type as ArrayType).dimensions))
  return [apply('div', [offset, count]), apply('rem', [offset, count])]
}

/** The bytes from the start of `outer` to the place, and the offset of that element of `outer`. */
export function distanceIn(
  frame: Frame,
  outer: Cell,
  { cell, offset }: Place,
): { bytes: Expression; offset?: Expression } {
  if (cell === outer) return { bytes: number(ADDRESS, 0), offset }
  const parent = cell.parent!
  const { field } = cell
  if (parent.type.kind === 'absent') return distanceIn(frame, outer, placeOf(parent, offset))
  const [around, index] = field ? [offset] : split(cell, offset!)
  const found = distanceIn(frame, outer, placeOf(parent, around))
  const own = field
    ? numberBy(frame, (packing) => memberIn(parent.type, field, packing).at, ADDRESS)
    : isBitArray(parent.type, packingsAt(frame)[0])
      ? convert(apply('div', [index!, offsetConstant(8)]), ADDRESS)
      : apply('mul', [convert(index!, ADDRESS), numberBy(frame, (packing) => sizeIn(cell.type, packing), ADDRESS)])
  return { ...found, bytes: isConstant(found.bytes, 0n) ? own : advanced(found.bytes, own) }
}

/** From an element, arithmetic goes on through its array. */
function regionOf(frame: Frame, cell: Cell): Cell {
  return cell.field || spaceOf(frame).wholeOf(cell) === cell ? cell : regionOf(frame, cell.parent!)
}

/** Whether code can still name it, as opposed to a result or a literal. */
function isVariable({ calls, lowering, locals, activation, self }: Frame, cell: Cell): boolean {
  const root = ancestry(cell).at(-1)!
  // A routine that its calls share has no one caller.
  if (root.call !== undefined) return root.call === '' || lowering.sharesCalls || calls.includes(root.call)
  if (root.traits.storage !== 'temp' || !root.traits.generated) return true
  const named = [...locals.values(), ...activation.values(), ...(self ? [self] : [])]
  return !root.traits.constant && named.some((place) => ancestry(place.cell).includes(root))
}

/** A value that is no variable gets one, which lasts as long as the running call. */
function addressable(frame: Frame, place: Place): Place {
  if (isVariable(frame, place.cell)) return place
  const own = placeOf(spaceOf(frame).addressable(frame, place.type))
  copy(frame, own, place)
  return own
}

/** The address of a first member is also that of its struct. */
export function withStruct(region: Cell): Cell {
  return isFirstMember(region) ? withStruct(region.parent!) : region
}

/** Whoever has the address can write there. */
function noteTaken(frame: Frame, cell: Cell): void {
  const place = placeOf(withStruct(regionOf(frame, cell)))
  for (const prefix of cell.traits.indirect ? [''] : ['', TAKEN]) noteWrite(frame, place, undefined, prefix)
}

/** Of a place that is reached through no pointer. */
export function directAddress(frame: Frame, given: Place): Expression {
  if (!frame.lowering.inlines) {
    noteTaken(frame, given.cell)
    frame.lowering.hidden.lent.add(given.type)
    frame.lowering.hidden.taken.add(given.cell.key)
    return register(frame, ADDRESS, 'address')
  }
  const space = spaceOf(frame)
  const place = addressable(frame, given)
  const region = regionOf(frame, place.cell)
  const object = space.objectOf(region)
  const inner = distanceIn(frame, region, place)
  const starts = space.packings.map((packing) => startIn(region, object, packing))
  const isFixed = region.dimensions.length === 0 && !object.outside && starts.every((start) => start === starts[0])
  const computed = (): Expression => {
    const { bytes, offset } = distanceIn(frame, object.cell, placeOf(region, inner.offset))
    const slot = offset ? apply('mul', [convert(offset, ADDRESS), number(ADDRESS, object.pitch)]) : number(ADDRESS, 0)
    const start = register(frame, ADDRESS, 'address')
    plumbing(frame, () => putNumber(frame, start, advanced(advanced(baseOf(frame, object), slot), bytes)))
    space.flow.addTo(start, { ...space.startOf(region), outside: object.outside && 'pointer' })
    return start
  }
  const address = advanced(isFixed ? space.anchor(region, object.base! + BigInt(starts[0])) : computed(), inner.bytes)
  return place.guard ? ite(place.guard.inside, address, anyOf(frame, ADDRESS)) : address
}
