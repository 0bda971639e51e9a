/**
 * Memory that is none of the top's. What a free pointer leads to at the start of a cycle has variables of its own. All
 * other memory outside gives any value at each read, and a write there may change whatever it overlaps.
 */
import { and, apply, assign, equal, FALSE, not, or } from '../../../../program/build.ts'
import type { Block, Expression, Statement } from '../../../../program/program.ts'
import { countOf } from '../model/data-types.ts'
import { ADDRESS } from '../model/pointer-types.ts'
import { collect, collectRepeated, emitGenerated, newLabel, type Frame } from '../values/frame.ts'
import type { Cell } from '../values/memory.ts'
import { forEachPlaceOf, leavesOf, placeOf, scrambleAll, targetOf } from '../values/places.ts'
import { fromOutside } from './flow.ts'
import { mostBytes } from './layout.ts'
import { baseOf } from './locate.ts'
import { NULL, number, onlyIf, plumbing } from './plumbing.ts'
import { marginAt, spaceOf, type MemoryObject } from './space.ts'
import type { View } from './views.ts'

function extentOf(frame: Frame, { cell, pitch }: MemoryObject): number {
  return (countOf(cell.dimensions) - 1) * pitch + mostBytes(cell.type, spaceOf(frame).packings)
}

export function meet(a: Expression, bytesOfA: Expression, b: Expression, bytesOfB: Expression): Expression {
  return or(apply('lt', [apply('sub', [a, b]), bytesOfB]), apply('lt', [apply('sub', [b, a]), bytesOfA]))
}

function overlaps(frame: Frame, object: MemoryObject, address: Expression, bytes: Expression): Expression {
  return meet(address, bytes, baseOf(frame, object), number(ADDRESS, extentOf(frame, object)))
}

const objectsOf = (frame: Frame, cells: Iterable<Cell>): MemoryObject[] => [
  ...new Set([...cells].map((cell) => spaceOf(frame).objectOf(cell))),
]

/** Whether an address that is in none of the view's targets is one from outside, and has not strayed from them. */
export function isOutside(frame: Frame, { address, leadsOutside, targets }: View): Expression {
  if (!leadsOutside) return FALSE
  const regions = new Set(targets.map(({ region }) => region))
  const own = new Set(regions)
  for (const region of spaceOf(frame).exposedAmong((cell) => own.has(cell))) regions.delete(region)
  const near = objectsOf(frame, regions).flatMap((object) => {
    if (object.base === undefined) return []
    const margin = marginAt(object.base)
    const distance = apply('sub', [address, number(ADDRESS, object.base - margin)])
    return apply('lt', [distance, number(ADDRESS, 2n * margin + BigInt(extentOf(frame, object)))])
  })
  return and(not(equal(address, NULL)), apply('lt', [address, number(ADDRESS, 1n << 63n)]), not(or(...near)))
}

/** Whether the object outside is no other name for a variable that the code can change directly. */
export function isApart(frame: Frame, object: MemoryObject): Expression {
  const bytes = number(ADDRESS, extentOf(frame, object))
  const escaped = objectsOf(frame, spaceOf(frame).escapedCells())
  return not(or(...escaped.map((each) => overlaps(frame, each, baseOf(frame, object), bytes))))
}

/** Gives every element of the cell any value, and any address from outside. */
export function forget(frame: Frame, cell: Cell): void {
  if (cell.traits.constant) return
  const scramble = (): void => {
    forEachPlaceOf(frame, cell, (place) => scrambleAll(frame, place))
    for (const leaf of leavesOf(frame, cell)) spaceOf(frame).flow.add(leaf, fromOutside(leaf))
  }
  const { sharesCalls, standIns } = frame.lowering
  if (!sharesCalls || cell.traits.indirect) return scramble()
  const known = standIns.forgotten.get(cell) ?? standIns.forgotten.set(cell, new Map()).get(cell)!
  const key = JSON.stringify([frame.standIn, frame.isLate, frame.statement?.span])
  if (!known.has(key)) {
    const body = collectRepeated(frame, scramble)
    known.set(key, { kind: 'block', label: newLabel(frame, 'forgotten').name, body, isShared: true })
  }
  emitGenerated(frame, known.get(key)!)
}

/** After code outside has run with an address from there. */
export function forgetOutside(frame: Frame): void {
  forOutsideObjects(frame, (later, { cell }) => forget(later, cell))
  for (const cell of spaceOf(frame).escapedCells()) forget(frame, cell)
}

export function leak(frame: Frame, value: Expression): void {
  const { leaked, flow } = spaceOf(frame)
  if (value.type.kind !== 'int') return
  flow.follow([assign(targetOf(frame, placeOf(leaked)), apply('convert', [value], ADDRESS))])
}

/** Emits what `work` does for the objects outside, of which the rest of the pass may bring more. */
function forOutsideObjects(frame: Frame, work: (frame: Frame, object: MemoryObject) => void): void {
  const space = spaceOf(frame)
  const block: Block = { kind: 'block', label: frame.lowering.memory.internalName('outside'), body: [] }
  const later = { ...frame }
  emitGenerated(frame, block)
  space.afterwards.push(() => {
    block.body = collect(later, () =>
      plumbing(later, () => space.outsideObjects().forEach((each) => work(later, each))),
    )
  })
}

/** After a write to these bytes, which has gone to the object `written` if to any. */
export function disturb(frame: Frame, address: Expression, bytes: Expression, written?: MemoryObject): void {
  const forgetIfMet = (at: Frame, object: MemoryObject, cell = object.cell): void =>
    onlyIf(at, overlaps(at, object, address, bytes), () => forget(at, cell))
  forOutsideObjects(frame, (later, object) => object !== written && forgetIfMet(later, object))
  const space = spaceOf(frame)
  for (const cell of written ? [] : space.escapedCells()) forgetIfMet(frame, space.objectOf(cell), cell)
}

/** Notes where the objects outside lie in this cycle, and gives all their parts variables for properties to name. */
export function placeOutsideObjects(frame: Frame): Statement[] {
  const { memory } = frame.lowering
  return collect(frame, () => {
    for (const { cell, outside } of spaceOf(frame).outsideObjects()) {
      for (const leaf of leavesOf(frame, cell)) memory.variable(leaf)
      emitGenerated(frame, assign(memory.variable(outside!.base), targetOf(frame, placeOf(outside!.pointer))))
    }
  })
}
