/**
 * What an address leads to. Unless that is certain, it is a view: a place with cells of its own, which have no variables
 * and stand for the same parts of whatever is found at run time.
 */
import { isConstant } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import { countOf, fieldsOf, keyOf, sameShape, storedFields } from '../model/data-types.ts'
import type { DataType } from '../model/model.ts'
import { ADDRESS } from '../model/pointer-types.ts'
import type { Frame } from '../values/frame.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { offsetWithin, placeOf } from '../values/places.ts'
import { directAddress, distanceIn } from './addresses.ts'
import { isUnion, sizeIn } from './layout.ts'
import { isCovered, partsAt, regionCase, widened, type Case, type Fits } from './locate.ts'
import { packingsAt } from './packing.ts'
import { advanced, anyOf, firstOf, held, plumbing, put, putNumber, register } from './plumbing.ts'
import { spaceOf } from './space.ts'
import { isExact, VAGUE, type Target } from './targets.ts'

export interface View {
  /** Nothing changes it while the view is in use. */
  address: Expression
  /** The places of the view's type that it may be. */
  cases: Case[]
  /** Where it may lie over something else, and is taken byte by byte. */
  overlaid: Target[]
  /** All of its targets, the cases' too. */
  targets: Target[]
  leadsOutside: boolean
  isCertain: boolean
}

const views = new WeakMap<Cell, View>()

const rootOf = (cell: Cell): Cell => ancestry(cell).at(-1)!

export const viewIn = (cell: Cell): View => views.get(rootOf(cell))!

export const viewOf = ({ cell }: Place): View => viewIn(cell)

/** Whether a place of some type can stand for one of the wanted type, part by part. */
export function standsFor(frame: Frame, wanted: DataType): Fits {
  const hasSize = (type: DataType): boolean =>
    packingsAt(frame).every((packing) => sizeIn(type, packing) === sizeIn(wanted, packing))
  return (type) => {
    if (type.kind !== wanted.kind) return false
    if (type.kind === 'instance' && wanted.kind === 'instance') return type.block.isA(wanted.block)
    if (type.kind === 'struct' && wanted.kind === 'struct') {
      if (storedFields(wanted).every((field) => type.fields.get(keyOf(field.name)) === field)) return true
      if (isUnion(type) || isUnion(wanted) || type.packing !== wanted.packing) return false
    }
    return sameShape(type, wanted) && hasSize(type)
  }
}

/** A pointer from outside may lead to what others can name, if that has its type. */
function exposedTargets(frame: Frame, fits: Fits): Target[] {
  const space = spaceOf(frame)
  const regions = space.exposedAmong(({ type }) => fits(type))
  return regions.map((region) => ({ region, offsets: space.startOf(region).targets.get(region)! }))
}

/** With `isWhole`, all of the type will be read or written, so it may reach past the part whose address was taken. */
export function resolve(frame: Frame, value: Expression, type: DataType, isWhole = false): View {
  const space = spaceOf(frame)
  const { targets: known, outside, vague } = space.ask(frame, () => space.flow.pointeeOf(value))
  const fits = standsFor(frame, type)
  const own = [...known].map(([region, offsets]) => ({ region, offsets }))
  const isOutside = ({ region }: Target): number => Number(space.objectOf(region).outside !== undefined)
  const targets = [
    ...(outside ? exposedTargets(frame, fits) : []),
    ...own.toSorted((a, b) => isOutside(a) - isOutside(b)),
  ]
  const isCertain = !vague && own.length === 1 && own[0].region.dimensions.length === 0 && isExact(own[0].offsets)
  const view: View = {
    address: value,
    cases: [],
    overlaid: [],
    targets,
    leadsOutside: outside !== undefined,
    isCertain,
  }
  const address = register(frame, ADDRESS, 'pointer')
  for (const target of type.kind === 'array' && type.bounds ? [] : targets) {
    const candidates = [() => 1, (packing) => sizeIn(type, packing)] satisfies Parameters<typeof widened>[2][]
    const found = candidates.map((size) => regionCase(frame, widened(frame, target, size), address, () => 1, isCertain))
    const whole = found.find((each) => each && isCovered(frame, each, fits))
    const inside = whole ?? found[0]
    const parts = inside ? partsAt(frame, inside, fits) : []
    view.cases.push(...parts)
    if (!whole && !(frame.lowering.simulation?.isLean && parts.length > 0))
      view.overlaid.push(isWhole ? widened(frame, target, candidates[1]) : target)
  }
  put(frame, address, value)
  return { ...view, address }
}

const placeIfCertain = ({ isCertain, cases: [first] }: View): Place | undefined =>
  isCertain && first && isConstant(first.condition, true) ? first.place : undefined

/** The place of the type at the address. Nothing is checked until it is read or written. */
export function dereference(frame: Frame, address: Expression, type: DataType): Place {
  const view = frame.lowering.inlines
    ? resolve(frame, address, type)
    : { address, cases: [], overlaid: [], targets: [], leadsOutside: false, isCertain: false }
  return placeOfView(frame, view, type)
}

export function placeOfView({ lowering: { memory } }: Frame, view: View, type: DataType): Place {
  const certain = placeIfCertain(view)
  if (certain && !(type.kind === 'array' && type.bounds)) return seenThrough(type, certain)
  const cell = memory.root(memory.internalName('pointed'), type, { storage: 'temp', generated: true, indirect: true })
  views.set(cell, view)
  return placeOf(cell)
}

/** A derived block or struct keeps its own type. */
function seenThrough(type: DataType, place: Place): Place {
  if (type.kind === 'scalar') return { ...place, type }
  return type.kind === 'array' && place.type.kind === 'array'
    ? { ...place, type: { ...place.type, dimensions: type.dimensions } }
    : place
}

/** The part of a case that a part of the view stands for. */
export function partOf(frame: Frame, { place: whole }: Case, { cell, offset }: Place): Place {
  const { memory } = frame.lowering
  const path = ancestry(cell).reverse().slice(1)
  const part = path.reduce((outer, { field }) => {
    const { type } = outer
    if (!field) return memory.element(outer)
    const own = type.kind === 'struct' ? fieldsOf(type).get(keyOf(field.name))! : field
    return memory.member(outer, own)
  }, whole.cell)
  return placeOf(part, offset ? offsetWithin(whole.offset, countOf(cell.dimensions), offset) : whole.offset)
}

/** The bytes from the start of its view to the place. */
export const distanceOf = (frame: Frame, place: Place): Expression => distanceIn(frame, rootOf(place.cell), place).bytes

/** Taking it is no access, so it may be that of a null pointer. */
export function addressOf(frame: Frame, place: Place): Expression {
  if (!place.cell.traits.indirect || !frame.lowering.inlines) return directAddress(frame, place)
  const { address, cases, overlaid, leadsOutside } = viewOf(place)
  if (!place.cell.parent && !place.guard) return address
  const absent = ancestry(place.cell).findLast(({ type }) => type.kind === 'absent')
  if (absent && absent !== place.cell) return addressOf(frame, placeOf(absent, place.offset))
  const result = register(frame, ADDRESS, 'address')
  const part = { ...place, offset: place.offset && held(frame, place.offset) }
  plumbing(frame, () => {
    const sum = advanced(address, distanceOf(frame, part))
    const alternatives = cases.map((each) => ({
      condition: each.condition,
      run: () => put(frame, result, directAddress(frame, partOf(frame, each, part))),
    }))
    firstOf(frame, alternatives, () => (overlaid.length > 0 ? put : putNumber)(frame, result, sum))
    if (place.guard)
      firstOf(frame, [{ condition: place.guard.inside, run: () => {} }], () =>
        putNumber(frame, result, anyOf(frame, ADDRESS)),
      )
  })
  spaceOf(frame).flow.addTo(result, leadsOutside ? { ...VAGUE, outside: 'pointer' } : VAGUE)
  return result
}

/** The cells that a place can be, or lie in. */
export function cellsBehind(frame: Frame, place: Place): Cell[] {
  if (!place.cell.traits.indirect) return [place.cell]
  const { cases, overlaid } = viewOf(place)
  const absent = ancestry(place.cell).findLast(({ type }) => type.kind === 'absent')
  const part = absent ? placeOf(absent, place.offset) : place
  return [...cases.map((each) => partOf(frame, each, part).cell), ...overlaid.map(({ region }) => region)]
}
