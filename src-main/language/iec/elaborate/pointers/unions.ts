/** Each member of a union has variables of its own, which properties can name. A write to one is copied into the others. */
import { assign, convert, not, TRUE } from '../../../../program/build.ts'
import type { Statement } from '../../../../program/program.ts'
import { intType, sameValue, zeroOf } from '../../../../program/types.ts'
import { countOf, storedFields } from '../model/data-types.ts'
import { BOOL } from '../model/elementary.ts'
import type { DataType, ScalarType, StructType } from '../model/model.ts'
import { collect, emitGenerated, type Frame } from '../values/frame.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { forEachPlaceOf, initialOf, isBlank, leavesOf, placeOf, scramble, targetOf, write } from '../values/places.ts'
import { distanceIn } from './addresses.ts'
import { bitOf, bitsOfValue, hasSameBytes, readBytes, reinterpreted, withBit, writeBytes } from './bytes.ts'
import { hasKnownBytes, isUnion, mostBytes, sizeIn } from './layout.ts'
import { innerCases, isCovered, partsAt, type Case } from './locate.ts'
import { forget } from './outside.ts'
import { BYTES, packingsAt } from './packing.ts'
import { bySize, held, onlyIf, plumbing } from './plumbing.ts'
import { isExact, offsetOf } from './targets.ts'

function holdsUnion(type: DataType): boolean {
  if (type.kind === 'array') return holdsUnion(type.element)
  return type.kind === 'struct' && (isUnion(type) || storedFields(type).some((field) => holdsUnion(field.type())))
}

/** `member` is the one of its union that the place lies in. */
function copyToSiblings(frame: Frame, place: Place, member: Cell): void {
  const packings = packingsAt(frame)
  const union = member.parent!
  const type = place.cell.type as ScalarType
  if (
    ancestry(place.cell)
      .slice(0, ancestry(place.cell).indexOf(union) + 1)
      .some((each) => !hasKnownBytes(each.type, packings[0]))
  ) {
    for (const sibling of membersOf(frame, union)) if (sibling !== member) forget(frame, sibling)
    return
  }
  const { bytes, offset } = distanceIn(frame, union, place)
  const offsets = packings.map((packing) => offsetOf(bytes, packing))
  const position = { offsets, value: isExact(offsets) ? undefined : held(frame, convert(bytes, BYTES)) }
  const at: Case = { place: placeOf(union, offset), position, condition: TRUE }
  const value = targetOf(frame, place)
  const skipped = new Set([member])
  const bit = bitOf(frame, place)
  if (bit) return writeBytes(frame, at, held(frame, withBit(readBytes(frame, at, 1, skipped), bit, value)), skipped)
  const fits = (other: DataType): boolean => hasSameBytes(frame, type, other)
  for (const sibling of innerCases(frame, at)) {
    if (skipped.has(sibling.place.cell) || holdsUnion(sibling.place.type) || !isCovered(frame, sibling, fits)) continue
    skipped.add(sibling.place.cell)
    for (const { place: part, condition } of partsAt(frame, sibling, fits))
      onlyIf(frame, condition, () =>
        write(frame, part, reinterpreted(frame, value, (part.type as ScalarType).machine), true),
      )
  }
  if (membersOf(frame, union).every((each) => skipped.has(each))) return
  const bits = bitsOfValue(frame, value)
  bySize(
    frame,
    (packing) => sizeIn(type, packing),
    (size) => writeBytes(frame, at, convert(bits, intType(8 * size, false)), skipped),
  )
}

const membersOf = ({ lowering }: Frame, union: Cell): Cell[] =>
  storedFields(union.type as StructType).map((field) => lowering.memory.member(union, field))

/** After a scalar in a union has been written. */
export function spreadInUnion(frame: Frame, place: Place): void {
  const members = ancestry(place.cell).filter(({ parent }) => parent && isUnion(parent.type))
  plumbing(frame, () => members.forEach((member) => copyToSiblings(frame, place, member)))
}

const outermostUnion = (cell: Cell): Cell => ancestry(cell).findLast(({ type }) => isUnion(type))!

const unionsAmong = (cells: Cell[]): Set<Cell> =>
  new Set(cells.filter(({ traits }) => traits.overlaid).map(outermostUnion))

/** Gives every member variables, before it is decided which are free. */
export function completeUnions(frame: Frame): void {
  const { memory } = frame.lowering
  for (const union of unionsAmong(memory.used)) for (const leaf of leavesOf(frame, union)) memory.variable(leaf)
}

function spreadAll(frame: Frame, leaves: Cell[]): void {
  for (const leaf of leaves) forEachPlaceOf(frame, leaf, (place) => spreadInUnion(frame, place))
}

function isInitialised(leaf: Cell): boolean {
  if (isBlank(leaf)) return false
  const zero = zeroOf((leaf.type as ScalarType).machine)
  return Array.from({ length: countOf(leaf.dimensions) }).some((_, at) => !sameValue(initialOf(leaf, at), zero))
}

/** For a variable of one call, which has just got its initial value. */
export function startUnions(frame: Frame, { cell }: Place): void {
  if (!holdsUnion(cell.type)) return
  spreadAll(
    frame,
    leavesOf(frame, cell).filter((leaf) => leaf.traits.overlaid && isInitialised(leaf)),
  )
}

/** Makes the members agree on their initial values, and on what the environment has written. */
export function unionsAtStart(frame: Frame): Statement[] {
  const { memory } = frame.lowering
  const size = ({ type }: Cell): number => mostBytes(type, packingsAt(frame))
  const isFree = ({ variable }: Cell): boolean => variable!.storage === 'input'
  const hasAllValues = ({ type }: Cell): boolean =>
    (type as ScalarType).family !== 'bool' && (type as ScalarType).family !== 'enum'
  return collect(frame, () => {
    for (const union of unionsAmong(memory.used.filter(({ traits }) => traits.storage !== 'temp'))) {
      const leaves = leavesOf(frame, union)
      if (leaves.some(isFree)) {
        for (const leaf of leaves)
          if (!isFree(leaf)) forEachPlaceOf(frame, leaf, (place) => scramble(frame, place, true))
        const members = membersOf(frame, union).filter((each) => leavesOf(frame, each).some(hasAllValues))
        const [largest] = members.toSorted((a, b) => size(b) - size(a))
        spreadAll(frame, largest ? leavesOf(frame, largest).filter(hasAllValues) : [])
      } else if (leaves.some(isInitialised)) {
        const traits = { storage: 'state', generated: true, retained: union.traits.retained } as const
        const started = targetOf(frame, placeOf(memory.root(memory.internalName('$started'), BOOL, traits)))
        onlyIf(frame, not(started), () => spreadAll(frame, leaves.filter(isInitialised)))
        emitGenerated(frame, assign(started, TRUE))
      }
    }
  })
}
