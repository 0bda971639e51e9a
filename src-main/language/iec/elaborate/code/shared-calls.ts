/**
 * Inlining multiplies: a routine that calls another ten times, and is called ten times, makes a hundred copies. A
 * program that is only simulated, or that is large, is not made a tree. There a routine is lowered once for each instance, binding of
 * its in-outs and depth of recursion, and every call emits that same block, between copies of its inputs and of its results.
 */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import type { Block as BlockStatement, Expression, Read } from '../../../../program/program.ts'
import { keyOf } from '../model/data-types.ts'
import { DINT } from '../model/elementary.ts'
import { isLibraryCode, type Field, type Routine } from '../model/model.ts'
import { ADDRESS } from '../model/pointer-types.ts'
import { put, register } from '../pointers/plumbing.ts'
import { markAsGiven } from '../pointers/references.ts'
import { spaceOf } from '../pointers/space.ts'
import { addressOf, dereference } from '../pointers/views.ts'
import { collectRepeated, emit, newFrame, newLabel, type Frame, type Lowering } from '../values/frame.ts'
import type { Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { copy, placeOf, targetOf, temporary } from '../values/places.ts'
import { bind, isOpen, variablePlace } from './locals.ts'
import { inline } from './routines.ts'

interface Shared {
  /** What a call must have in common with it, compared by identity. */
  key: unknown[]
  frame: Frame
  /** For each place that the call gives, where its offset goes, or its address if a pointer leads to it. */
  locators: (Read | undefined)[]
  block?: BlockStatement
}

const walks = new WeakMap<Lowering, Map<Routine, Map<Cell | undefined, Shared[]>>>()

/** Those of the routine that are lowered so far, and that have the same first place bound. */
function sharedOf(lowering: Lowering, routine: Routine, bound: Bound): Shared[] {
  const routines = walks.get(lowering) ?? walks.set(lowering, new Map()).get(lowering)!
  const byCell = routines.get(routine) ?? routines.set(routine, new Map()).get(routine)!
  const first = bound.find(([, { cell }]) => !cell.traits.indirect)?.[1].cell
  return byCell.get(first) ?? byCell.set(first, []).get(first)!
}

const isCopiedIn = (field: Field): boolean => field.section === 'input' && !isOpen(field.type())

const locationOf = (frame: Frame, place: Place): Expression =>
  place.cell.traits.indirect ? addressOf(frame, place) : place.offset!

/** Whether the body shares more with its methods than the instance. */
function hasActivation({ scope }: Frame): boolean {
  const fields = [...scope.block!.fields().values()]
  return fields.some(({ section, declaration }) => section === 'temp' || section === 'in-out' || declaration.edge)
}

type Bound = [Field | undefined, Place][]

/** Its variables are the same in each pass over the code, so that what is known of their pointers stays. */
function newShared(caller: Frame, call: Frame, bound: Bound, key: unknown[]): Shared {
  const { lowering } = caller
  const places = bound.map(([, { cell }]) => (cell.traits.indirect ? '^' : cell.name))
  const prefix = lowering.memory.prefixFor('', call.routine!.name, `shared ${places}`)
  const frame: Frame = { ...newFrame(lowering, call.scope), routine: call.routine, prefix, calls: [prefix] }
  if (call.activation === caller.activation && hasActivation(call)) frame.activation = call.activation
  const locators = bound.map(([, { cell, offset }], at) => {
    if (!cell.traits.indirect) return offset && register(caller, DINT.machine, 'offset')
    const make = (): Cell => temporary(caller, { ...DINT, machine: ADDRESS }, 'pointer').cell
    const place = placeOf(spaceOf(caller).lastingCell(`${prefix} ${at}`, make))
    markAsGiven(caller, place)
    return targetOf(caller, place)
  })
  return { key, frame, locators }
}

function lowerShared(
  caller: Frame,
  { frame, locators }: Shared,
  bound: Bound,
  span: Span,
  start: (inner: Frame) => void,
): BlockStatement {
  const body = collectRepeated(caller, () => {
    bound.forEach(([field, place], at) => {
      const own = place.cell.traits.indirect
        ? dereference(caller, locators[at]!, place.type)
        : { ...place, offset: locators[at] }
      if (field) bind(frame, field, own)
      else frame.self = own
    })
    inline(caller, frame, span, () => start(frame))
  })
  return { kind: 'block', label: newLabel(caller, 'shared').name, body, isShared: true }
}

/** Past this many statements that sharing would save, the calls that follow are shared. Chosen by hand. */
const MOST_REPEATED = 30_000

/** From here on, the share of repeated statements so far is taken for that of the whole program. */
const FAIR_SAMPLE = 5000

function repeatsTooMuch({ repeated, size, expectedSize }: Lowering): boolean {
  if (repeated < FAIR_SAMPLE) return false
  return (repeated / size) * Math.max(size, expectedSize?.() ?? 0) > MOST_REPEATED
}

const inlined = new WeakMap<Lowering, Map<Routine, Set<string>>>()

function inlineCounted(caller: Frame, call: Frame, bound: Bound, span: Span, start: (inner: Frame) => void): void {
  const { lowering } = caller
  const routines = inlined.get(lowering) ?? inlined.set(lowering, new Map()).get(lowering)!
  const known = routines.get(call.routine!) ?? routines.set(call.routine!, new Set()).get(call.routine!)!
  const isRepeat = known.size === known.add(bound.map(([, { cell }]) => cell.name).join()).size
  const { size, repeated } = lowering
  inline(caller, call, span, () => start(call))
  if (isRepeat) lowering.repeated = repeated + lowering.size - size
  if (!caller.standIn && repeatsTooMuch(lowering)) lowering.sharesCalls = true
}

/** As `inline`. `start` takes the frame in which the routine runs. */
export function emitCall(caller: Frame, call: Frame, span: Span, start: (inner: Frame) => void): void {
  const { lowering } = caller
  const routine = call.routine!
  const isOwn = call.activation === caller.activation
  const bound: Bound = [
    ...(call.self ? [[undefined, call.self] as [undefined, Place]] : []),
    ...[...call.locals, ...(isOwn ? [] : call.activation)].filter(([field]) => !isCopiedIn(field)),
  ]
  // A library's faults are reported at each call, so it keeps its copies.
  const isApart =
    routine.block.scope.catalogue.isVendor ||
    call.succeedIf ||
    bound.some(([, place]) => place.guard || (place.cell.traits.indirect && isOpen(place.type)))
  // No other call has the same temporary.
  const isSingular = bound.some(([field, { cell }]) => field && cell.traits.generated && !cell.traits.indirect)
  if (isApart || ((!lowering.sharesCalls || isSingular) && isLibraryCode(routine.block.scope.catalogue)))
    return inline(caller, call, span, () => start(call))
  if (!lowering.sharesCalls) return inlineCounted(caller, call, bound, span, start)

  const inputs = [...call.locals.keys()].filter(isCopiedIn)
  const key = [
    lowering.diagnostics,
    isOwn && hasActivation(call) && call.activation,
    isOwn,
    lowering.stack.filter((each) => each.routine === routine).length,
    ...bound.flatMap(([field, { cell, type }]) => [field, cell.traits.indirect ? type : cell, type.name]),
    ...[...call.scope.locals!.values()].map((field) => inputs.includes(field)),
  ]
  const known = sharedOf(lowering, routine, bound)
  const isSame = (each: Shared): boolean =>
    each.key.length === key.length && each.key.every((part, at) => part === key[at])
  const shared = known.find(isSame) ?? newShared(caller, call, bound, key)
  const { frame, locators } = shared
  locators.forEach((locator, at) => locator && put(caller, locator, locationOf(caller, bound[at][1])))
  for (const field of inputs) {
    const place = variablePlace(frame, field, span)
    markAsGiven(caller, place)
    copy(caller, place, call.locals.get(field)!)
  }
  if (!shared.block) {
    shared.block = lowerShared(caller, shared, bound, span, start)
    // Only now, so that no routine can reach itself, whose variables are in use.
    known.push(shared)
  }
  emit(caller, { kind: 'block', label: newLabel(caller, 'call').name, body: [shared.block], span })
  for (const field of call.scope.locals!.values()) {
    if (field.hasType && (field.section === 'output' || keyOf(field.name) === routine.result))
      copy(caller, variablePlace(call, field, span), variablePlace(frame, field, span))
  }
  Object.assign(call, { afterwards: frame.afterwards, enableOutput: frame.enableOutput })
}
