import type { Span } from '../../../../diagnostics/diagnostic.ts'
import {
  and,
  apply,
  assign,
  constant,
  convert,
  equal,
  FALSE,
  isConstant,
  ite,
  read,
  TRUE,
  when,
} from '../../../../program/build.ts'
import type { Expression, Fault, Read, Variable } from '../../../../program/program.ts'
import {
  DINT as OFFSET,
  inRange,
  rangeOf,
  sameValue,
  zeroOf,
  type IntType,
  type Range,
  type Value,
} from '../../../../program/types.ts'
import { sizeOf } from '../../../../program/variables.ts'
import { isTextRoutine } from '../../libraries/text-routines.ts'
import { countOf, storedFields } from '../model/data-types.ts'
import { DINT } from '../model/elementary.ts'
import type { ArrayType, DataType, Field, ScalarType, StringType } from '../model/model.ts'
import { blocksIn, hasInitialisers } from '../model/start-up.ts'
import {
  collect,
  emit,
  emitGenerated,
  emitLabelled,
  emitOnlyIf,
  leave,
  newLabel,
  warn,
  type Callee,
  type Frame,
} from './frame.ts'
import { ancestry, initialAt, instanceKey, memberKey, POINTED, SELF, TAKEN, type Cell } from './memory.ts'
import type { Guard, Place } from './operand.ts'

/** Longer copies are loops. */
const MAX_UNROLLED = 16

export function offsetConstant(value: number | bigint): Expression {
  return constant(OFFSET, BigInt(value))
}

/** The offset of element `inner` in group `outer`, where each group has `count` elements. */
export function offsetWithin(outer: Expression | undefined, count: number, inner: Expression): Expression {
  if (!outer || isConstant(outer, 0n)) return inner
  const start = count === 1 ? outer : apply('mul', [outer, offsetConstant(count)])
  return isConstant(inner, 0n) ? start : apply('add', [start, inner])
}

export function placeOf(cell: Cell, offset?: Expression, guard?: Guard): Place {
  return { cell, type: cell.type, offset: cell.dimensions.length > 0 ? offset : undefined, guard }
}

export function temporary(frame: Frame, type: DataType, purpose: string): Place {
  return placeOf(frame.lowering.memory.temporary(type, purpose))
}

export function memberPlace(frame: Frame, { cell, offset, guard }: Place, field: Field, label?: string): Place {
  return placeOf(frame.lowering.memory.member(cell, field, label), offset, guard)
}

export function elementPlace(frame: Frame, { cell, offset, guard }: Place, inner: Expression): Place {
  const count = countOf((cell.type as ArrayType | StringType).dimensions)
  return placeOf(frame.lowering.memory.element(cell), offsetWithin(offset, count, inner), guard)
}

/** Of a scalar place. */
export function targetOf(frame: Frame, { cell, offset }: Place): Read {
  return read(frame.lowering.memory.variable(cell), offset)
}

const SPACE = 32n

/** What a scalar starts with if neither it nor its type has an initial value. */
export function blankOf({ type, traits }: Cell): Value {
  const { family, machine } = type as ScalarType
  return family === 'character' && traits.blank && !traits.text ? SPACE : zeroOf(machine)
}

export function initialOf(cell: Cell, offset: number): Value {
  return (initialAt(cell, offset) as Value | undefined) ?? blankOf(cell)
}

/** Whether every element is known to start as 0, without a look at each. */
export const isBlank = (cell: Cell): boolean =>
  cell.dimensions.length > 0 &&
  !cell.traits.blank &&
  ancestry(cell).every(
    ({ initial, field, type }) => initial === undefined && type.initial === undefined && field?.initial() === undefined,
  )

/** Whether the cell has its initial value whenever it is read. */
export function isKnown({ atStart, scope }: Frame, { traits }: Cell): boolean {
  if (traits.constant || !atStart) return traits.constant === true
  const mayBeSet = traits.setUp || traits.uninitialised || (traits.shared && hasInitialisers(scope.catalogue))
  return traits.role !== 'input' && !mayBeSet
}

/** Gives a scalar place any value. */
export function scramble(frame: Frame, place: Place, isAlone = false): void {
  const { indirect, overlaid } = place.cell.traits
  if (indirect) return frame.lowering.walk.save(frame, place, undefined, isAlone)
  emitGenerated(frame, {
    kind: 'choose',
    target: targetOf(frame, place),
    site: frame.lowering.memory.internalName('any'),
    ...frame.standIn,
  })
  if (overlaid && !isAlone) frame.lowering.walk.spreadInUnion(frame, place)
}

/** The value where the condition holds, and any other where it does not. */
export function anyUnless(frame: Frame, condition: Expression, value: Expression): Expression {
  if (isConstant(condition, true)) return value
  const place = temporary(frame, { ...DINT, machine: value.type }, 'any')
  emitGenerated(
    frame,
    when(
      condition,
      [assign(targetOf(frame, place), value)],
      collect(frame, () => scramble(frame, place)),
    ),
  )
  return targetOf(frame, place)
}

/** Of a scalar place. A constant gives its value. */
export function valueAt(frame: Frame, place: Place): Expression {
  if (place.guard) return anyUnless(frame, place.guard.inside, valueAt(frame, { ...place, guard: undefined }))
  const { cell, offset } = place
  if (cell.traits.indirect) return frame.lowering.walk.load(frame, place)
  const fresh = frame.requirement ? undefined : frame.lowering.interference?.valueAt(frame, place)
  if (fresh) return fresh
  if (!isKnown(frame, cell) || (offset && offset.kind !== 'constant')) return targetOf(frame, place)
  return constant((cell.type as ScalarType).machine, initialOf(cell, offset ? Number(offset.value) : 0))
}

/** Without a value, the place may get any. */
export function noteWrite({ lowering }: Frame, { cell }: Place, value?: Expression, prefix = ''): void {
  const { storage, indirect } = cell.traits
  const isGone = storage === 'temp' && !indirect
  // A VAR_IN_OUT may stand for any instance of its block.
  if (isGone && (lowering.inlines || !cell.parent || ancestry(cell).at(-1)!.declared?.section !== 'in-out')) return
  const { subrange, machine } = cell.type as ScalarType
  const known = value?.kind === 'constant' ? (value.value as bigint) : undefined
  const members = (machine as IntType | undefined)?.members
  const isStray =
    known === undefined ||
    (members ? members.every((each) => each.value !== known) : !subrange || !inRange(known, subrange))
  const note = (key: string): void => {
    lowering.written.set(prefix + key, isStray || lowering.written.get(prefix + key) === true)
    lowering.methodsOn.delete(key)
  }
  if (!isGone) note(indirect ? POINTED : cell.key)
  if (lowering.inlines) return
  for (const { parent, field } of ancestry(cell)) {
    if (!isGone && parent?.type.kind === 'struct' && parent.type.union) note(parent.key)
    if (field && parent?.type.kind === 'instance' && parent.key !== SELF)
      note(memberKey(indirect || isGone ? field.scope.block!.name : parent.type.name, field))
  }
}

/** Of a check: that all members of the instances in a value of the type may be written. */
export function noteMembers({ lowering }: Frame, type: DataType): void {
  for (const block of blocksIn(type).filter(({ isStandard }) => !isStandard))
    for (const field of storedFields(block.type)) lowering.written.set(memberKey(block.name, field), true)
}

/** A pointer of any type can write into an instance whose address is taken, and into those inside it. */
export function noteInstances(frame: Frame, type: DataType): void {
  if (type.kind === 'array') return noteInstances(frame, type.element)
  if (type.kind !== 'struct' && type.kind !== 'instance') return
  for (let block = type.kind === 'instance' ? type.block : undefined; block; block = block.base())
    frame.lowering.written.set(TAKEN + instanceKey(block.name), true)
  for (const field of storedFields(type)) noteInstances(frame, field.type())
}

export function checkStray(frame: Frame, { inside, strays }: Guard): void {
  if (strays) emit(frame, { kind: 'check', fault: 'stray-write', condition: inside })
}

/** With `isAlone`, the other members of a union are left as they are. */
export function write(frame: Frame, place: Place, value: Expression, isAlone = false): void {
  const { walk, inlines } = frame.lowering
  const { guard, cell } = place
  if (guard) checkStray(frame, guard)
  if (cell.traits.indirect)
    return emitOnlyIf(
      frame,
      guard?.inside ?? TRUE,
      collect(frame, () => walk.save(frame, place, value, isAlone)),
    )
  if (cell.traits.overlaid && !isAlone && inlines) {
    const fixed = freezePlace(frame, place)
    write(frame, fixed, value, true)
    return walk.spreadInUnion(frame, fixed)
  }
  // The security checks know a write that may miss by its one `target` on both sides.
  const target = targetOf(frame, place)
  const kept = place.guard ? ite(place.guard.inside, value, target) : value
  noteWrite(frame, place, kept)
  emit(frame, assign(target, kept))
}

/** Calling an instance counts as writing all of it. Where only its methods are called, a check keeps which. */
export function noteCall(frame: Frame, instance: Place, callee: Callee): void {
  const { inlines, written, instances, methodsOn } = frame.lowering
  const { key, traits } = instance.cell
  const earlier = written.has(key) ? methodsOn.get(key) : []
  noteWrite(frame, instance)
  if (inlines || traits.indirect) return
  instances.add(key)
  if (earlier && callee.routine.kind !== 'body' && callee.self.kind === 'function-block')
    methodsOn.set(key, [...earlier, callee])
}

/** A value that later writes cannot change. */
export function freeze(frame: Frame, value: Expression): Expression {
  if (value.kind === 'constant') return value
  const copy = targetOf(frame, temporary(frame, { ...DINT, machine: value.type }, 'value'))
  emitGenerated(frame, assign(copy, value))
  return copy
}

export function freezePlace(frame: Frame, place: Place): Place {
  const guard = place.guard && { ...place.guard, inside: freeze(frame, place.guard.inside) }
  return place.offset ? { ...place, offset: freeze(frame, place.offset), guard } : place
}

export function withinRange(value: Expression, { low, high }: Range): Expression {
  if (value.kind === 'constant') return inRange(value.value as bigint, { low, high }) ? TRUE : FALSE
  const possible = value.type.kind === 'int' ? rangeOf(value.type) : { low: low - 1n, high: high + 1n }
  if (low > high || low > possible.high || high < possible.low) return FALSE
  if (low === high) return apply('eq', [value, constant(value.type, low)])
  return and(
    ...(low > possible.low ? [apply('le', [constant(value.type, low), value])] : []),
    ...(high < possible.high ? [apply('le', [value, constant(value.type, high)])] : []),
  )
}

const ALWAYS_FAILS: Partial<Record<Fault, string>> = {
  'division-by-zero': 'This always divides by zero',
  'division-overflow': 'This quotient never fits in its type',
  'index-out-of-range': 'This index is always out of range',
  'conversion-out-of-range': 'This number never fits in its integer type',
  'negative-operand': 'This operand is always negative',
  'missing-parameter': 'This RET has no JSR that it fits',
  'outside-subrange': 'This value is always outside the subrange',
}

export function emitCheck(frame: Frame, fault: Fault, condition: Expression, span?: Span, goesOn = false): void {
  // The standard library divides by zero only where it wants an infinity.
  if (isConstant(condition, true) || (fault === 'division-by-zero' && frame.scope.catalogue.isStandard)) return
  // Its string routines stay inside their strings. A check would tie them to every property.
  if (fault === 'index-out-of-range' && frame.scope.catalogue.isStandard && isTextRoutine(frame.routine?.name ?? ''))
    return
  if (isConstant(condition, false)) warn(frame, 'alwaysFails', ALWAYS_FAILS[fault]!, span ?? frame.statement?.span)
  if (frame.requirement) frame.requirement.conditions.push(condition)
  else emit(frame, { kind: 'check', fault, condition, span, ...(goesOn && { goesOn }) })
}

/** The scalar and the absent cells of a value, in the order of their declaration. */
function smallestParts(frame: Frame, cell: Cell): Cell[] {
  const { memory } = frame.lowering
  const { type } = cell
  if (type.kind === 'scalar' || type.kind === 'absent') return [cell]
  if ('element' in type) return smallestParts(frame, memory.element(cell))
  return storedFields(type).flatMap((field) => smallestParts(frame, memory.member(cell, field)))
}

export function leavesOf(frame: Frame, cell: Cell): Cell[] {
  return smallestParts(frame, cell).filter(({ type }) => type.kind !== 'absent')
}

/** Gives each absent part of a value that of the source, or any value. */
export function overwriteAbsentParts(frame: Frame, place: Place, source?: Place): void {
  const partsOf = ({ cell }: Place): Cell[] => smallestParts(frame, cell).filter(({ type }) => type.kind === 'absent')
  const parts = partsOf(place)
  const sources = source && parts.length > 0 ? partsOf(source) : []
  parts.forEach((part, at) =>
    forEachIndex(frame, countWithin(part, place.cell), (index) =>
      frame.lowering.walk.overwriteAbsent(
        frame,
        leafPlace(part, place, index),
        source && leafPlace(sources[at], source, index),
      ),
    ),
  )
}

/** How many of the leaf's elements lie in one value of the whole. */
function countWithin(leaf: Cell, whole: Cell): number {
  return countOf(leaf.dimensions.slice(whole.dimensions.length))
}

function leafPlace(leaf: Cell, whole: Place, index: Expression): Place {
  return placeOf(leaf, offsetWithin(whole.offset, countWithin(leaf, whole.cell), index), whole.guard)
}

/** Emits `body` for each index from 0 to `count - 1`. */
export function forEachIndex(frame: Frame, count: number, body: (index: Expression) => void, asLoop = false): void {
  // Only a verifier gains from constant indices.
  if (count <= (asLoop ? 1 : frame.lowering.simulation ? 3 : MAX_UNROLLED)) {
    for (let index = 0; index < count; index++) body(offsetConstant(index))
    return
  }
  const index = targetOf(frame, temporary(frame, DINT, 'index'))
  emitGenerated(frame, assign(index, offsetConstant(0)))
  const statements = collect(frame, () => {
    body(index)
    emit(frame, assign(index, apply('add', [index, offsetConstant(1)])))
  })
  emitGenerated(frame, {
    kind: 'while',
    condition: apply('lt', [index, offsetConstant(count)]),
    body: statements,
    bound: count,
  })
}

/** Emits `body` for the cell in each element of the arrays that it lies in. */
export function forEachPlaceOf(frame: Frame, cell: Cell, body: (place: Place) => void): void {
  forEachIndex(frame, countOf(cell.dimensions), (index) => body(placeOf(cell, index)))
}

/** The two places have the same shape. `isCopied` picks among their scalar cells. */
export function copy(frame: Frame, target: Place, source: Place, isCopied?: (to: Cell, from: Cell) => boolean): void {
  const [to, from] = [freezePlace(frame, target), freezePlace(frame, source)]
  if (!isCopied && frame.lowering.walk.copyByCases(frame, to, from)) return
  const sources = leavesOf(frame, from.cell)
  overwriteAbsentParts(frame, to, from)
  leavesOf(frame, to.cell).forEach((leaf, at) => {
    if (leaf.traits.constant || isCopied?.(leaf, sources[at]) === false) return
    const { subrange } = leaf.type as ScalarType
    forEachIndex(frame, countWithin(leaf, to.cell), (index) => {
      const value = valueAt(frame, leafPlace(sources[at], from, index))
      if (subrange && sources[at].type !== leaf.type) emitCheck(frame, 'outside-subrange', withinRange(value, subrange))
      write(frame, leafPlace(leaf, to, index), value, !to.cell.traits.overlaid)
    })
  })
}

/** Copies what fits. Behind a pointer, the variable may end right after the text does. */
export function copyText(frame: Frame, target: Place, source: Place): void {
  const [room, length] = [target, source].map(({ type }) => countOf((type as StringType).dimensions))
  const { machine } = (target.type as StringType).element
  const [count, zero] = [Math.min(room, length), constant(machine, 0n)]
  const end = newLabel(frame, 'copied')
  const stopsAtEnd = target.cell.traits.indirect || source.cell.traits.indirect
  const copying = collect(frame, () => {
    forEachIndex(
      frame,
      count,
      (index) => {
        const character = convert(valueAt(frame, elementPlace(frame, source, index)), machine)
        write(frame, elementPlace(frame, target, index), character)
        if (stopsAtEnd) emitGenerated(frame, when(equal(character, zero), [leave(end)]))
      },
      stopsAtEnd,
    )
    if (count < room) write(frame, elementPlace(frame, target, offsetConstant(count)), zero)
  })
  emitLabelled(frame, end, copying)
}

/** Gives a whole variable its initial value again. */
export function reinitialise(frame: Frame, place: Place): void {
  overwriteAbsentParts(frame, place)
  for (const leaf of leavesOf(frame, place.cell)) {
    if (leaf.traits.constant || leaf.traits.storage !== 'temp') continue
    const count = countOf(leaf.dimensions)
    const set = (index: Expression, value: Value): void =>
      emitGenerated(
        frame,
        assign(targetOf(frame, placeOf(leaf, index)), constant((leaf.type as ScalarType).machine, value)),
      )
    const last = initialOf(leaf, count - 1)
    forEachIndex(frame, count, (index) => set(index, last))
    for (let offset = 0; offset < count - 1; offset++) {
      if (!sameValue(initialOf(leaf, offset), last)) set(offsetConstant(offset), initialOf(leaf, offset))
    }
  }
}

/** Gives every part of a variable any value. */
export function scrambleAll(frame: Frame, place: Place): void {
  if (frame.lowering.walk.copyByCases(frame, place)) return
  overwriteAbsentParts(frame, place)
  forEachPart(frame, place, (part) => scramble(frame, part, !place.cell.traits.overlaid))
}

/** Emits `body` for each scalar in the place that is no constant. */
export function forEachPart(frame: Frame, place: Place, body: (part: Place) => void): void {
  for (const leaf of leavesOf(frame, place.cell).filter(({ traits }) => !traits.constant))
    forEachIndex(frame, countWithin(leaf, place.cell), (index) => body(leafPlace(leaf, place, index)))
}

/** Emits `body` for the variable, or for each of its elements. */
export function forEachElement(frame: Frame, variable: Variable, body: (element: Read) => void): void {
  forEachIndex(frame, sizeOf(variable), (index) => body(read(variable, variable.dimensions && index)))
}
