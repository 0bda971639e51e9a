/**
 * Some PLCs copy a VAR_IN_OUT in before the call and back after it. That differs from a reference only if something
 * else can reach the variable during the call, so every other call keeps the reference.
 */
import { not } from '../../../../program/build.ts'
import type { Expression, Variable } from '../../../../program/program.ts'
import { variablesWritten } from '../../../../program/walk.ts'
import type { OrOpen } from '../../dialects/dialect.ts'
import type * as syntax from '../../syntax/tree.ts'
import { keyOf, sameShape } from '../model/data-types.ts'
import type { Field, InstanceType } from '../model/model.ts'
import { append, collect, emitOnlyIf, rulesOf, type Frame } from '../values/frame.ts'
import { ancestry, areNested, type Cell } from '../values/memory.ts'
import type { Argument, Place } from '../values/operand.ts'
import { copy, freezePlace, leavesOf, temporary } from '../values/places.ts'
import { reading } from '../values/readings.ts'
import { addressesMeet, assignsInput } from '../siemens/parameters.ts'
import { seenAs } from './arguments.ts'
import { bind, variablePlace } from './locals.ts'

interface InOut {
  field: Field
  place: Place
  source?: syntax.Expression
  /** Set for an input or an output that may be a reference: the callee's own variable. */
  filled?: Place
}

export type Output = Extract<Argument, { target: unknown }>

export interface CallSteps {
  /** The callee's parameters, in the order of their declaration. */
  parameters: Field[]
  /** The caller's variables for those of a function's inputs and outputs that may be references. */
  originals: Map<Field, Place>
  runBody: () => void
  passOutput: (output: Output) => void
}

function ruleFor(inner: Frame, { type }: Place): OrOpen<boolean> {
  const { structured, elementaryOfBlocks, elementaryOfFunctions } = rulesOf(inner).copiesInOuts
  if (type.kind === 'instance') return false
  if (type.kind !== 'scalar') return structured
  return inner.routine!.kind === 'body' ? elementaryOfBlocks : elementaryOfFunctions
}

function overlap(a: Place, b: Place): boolean {
  const [x, y] = [a.offset, b.offset]
  if (a.cell === b.cell) return x?.kind !== 'constant' || y?.kind !== 'constant' || x.value === y.value
  return ancestry(a.cell).includes(b.cell) || ancestry(b.cell).includes(a.cell)
}

/** As it is written, without its indices. */
function pathOf(expression?: syntax.Expression): string | undefined {
  if (expression?.kind === 'name') return keyOf(expression.name)
  if (expression?.kind !== 'member' && expression?.kind !== 'index') return undefined
  const outer = pathOf(expression.target)
  return outer && (expression.kind === 'member' ? `${outer}.${keyOf(expression.member.text)}` : `${outer}[]`)
}

function isSharedWithTask({ lowering }: Frame, { key }: Cell): boolean {
  return lowering.interference?.betweenTasks.has(key) === true
}

function isAliased(inner: Frame, own: InOut, inOuts: InOut[], outputs: Output[]): boolean {
  const { lowering, routine, self } = inner
  const { cell } = own.place
  if (inOuts.some(({ place }) => place.cell.traits.indirect)) return true
  const isInput = ({ field, filled }: InOut): boolean => filled !== undefined && field.section === 'input'
  if (inOuts.some((other) => other !== own && !(isInput(own) && isInput(other)) && overlap(own.place, other.place)))
    return true
  if (isInput(own) && assignsInput(own.field)) return true
  if (self && overlap(own.place, self)) return true
  const path = pathOf(own.source)
  if (path && !own.filled && outputs.some(({ target }) => areNested(path, pathOf(target) ?? '$'))) return true
  if (cell.traits.storage === 'temp') return false
  if (lowering.interference && leavesOf(inner, cell).some((leaf) => isSharedWithTask(inner, leaf))) return true
  const named = lowering.namedBy!({
    routine: routine!,
    self: self ? (self.type as InstanceType).block : routine!.block,
  })
  const mayShareMemory = rulesOf(inner).refersToStructures ? addressesMeet : () => true
  return [...named].some(
    (key) => areNested(key, cell.key) || (key[0] === '%' && cell.key[0] === '%' && mayShareMemory(key, cell.key)),
  )
}

function callWithCopies(frame: Frame, inner: Frame, copied: InOut[], outputs: Output[], steps: CallSteps): void {
  const copies = copied.map(({ field, place, filled }) => {
    const own = filled ?? temporary(frame, place.type, field.name)
    if (!filled) copy(frame, own, place)
    bind(inner, field, own)
    return own
  })
  const written = new Set<Variable | undefined>()
  const emitNoting = (work: () => void): void => {
    const statements = collect(frame, work)
    for (const variable of variablesWritten(statements)) written.add(variable)
    append(frame, statements)
  }
  // What is copied back depends on all that the body writes.
  const { omitter } = frame.lowering
  frame.lowering.omitter = undefined
  try {
    emitNoting(steps.runBody)
  } finally {
    frame.lowering.omitter = omitter
  }
  const isWritten = ({ variable }: Cell): boolean => written.has(variable)
  // Copying back what nothing changes would pass it off as a result of the code, which no operator sets.
  const mayDiffer = (original: Cell, own: Cell): boolean =>
    isWritten(own) || isWritten(original) || isSharedWithTask(frame, original)
  for (const parameter of steps.parameters) {
    for (const output of outputs.filter(({ field }) => field === parameter)) emitNoting(() => steps.passOutput(output))
    const at = copied.findIndex(({ field, filled }) => field === parameter && !filled)
    if (at >= 0) emitNoting(() => copy(frame, copied[at].place, copies[at], mayDiffer))
  }
  for (const { field, place } of copied) bind(inner, field, place)
}

function isCopied(inner: Frame, inOuts: InOut[]): Expression {
  const { name } = inner.routine!
  const passing = `${name} is passed ${inOuts.map(({ place }) => place.cell.name).join(' and ')}`
  return reading(inner, {
    name: `copies-in-out.${name}.${inOuts.map(({ place }) => place.cell.name.replace(/[^\p{L}\p{N}]/gu, '_')).join('.')}`,
    ifTrue: `${passing} as a copy`,
    ifFalse: `${passing} by reference`,
  })
}

/** The parameter, if it is or may be a reference. */
function asReference(inner: Frame, argument: Argument, originals: CallSteps['originals']): InOut[] {
  if (!inner.lowering.inlines) return []
  const { field, span } = argument
  const source = 'value' in argument ? argument.source : argument.target
  if (field.section === 'in-out') return [{ field, source, place: variablePlace(inner, field, span) }]
  const place = rulesOf(inner).refersToStructures ? originals.get(field) : undefined
  if (!place || !sameShape(field.type(), place.type)) return []
  return [{ field, source, place: seenAs(field.type(), place, span), filled: variablePlace(inner, field, span) }]
}

/** Emits the callee's body and passes its outputs on. Its VAR_IN_OUT are bound to the caller's places. */
export function finishCall(frame: Frame, inner: Frame, given: Argument[], steps: CallSteps): void {
  const outputs = given.filter((each) => 'target' in each)
  const inOuts = given.flatMap((each) => asReference(inner, each, steps.originals))
  const aliased = inOuts.filter((each) => ruleFor(inner, each.place) && isAliased(inner, each, inOuts, outputs))
  for (const each of aliased.filter(({ filled }) => filled)) {
    each.place = freezePlace(frame, each.place)
    bind(inner, each.field, each.place)
  }
  const open = aliased.filter(({ place }) => ruleFor(inner, place) === 'open')
  const lower = (copied: InOut[], undecided: InOut[][]): void => {
    const [group, ...rest] = undecided.filter(({ length }) => length > 0)
    if (group) {
      const isCopy = isCopied(inner, group)
      emitOnlyIf(
        frame,
        isCopy,
        collect(frame, () => lower([...copied, ...group], rest)),
      )
      // The body is lowered again, and must detect its edges again.
      for (const field of inner.activation.keys()) if (field.declaration.edge) inner.activation.delete(field)
      emitOnlyIf(
        frame,
        not(isCopy),
        collect(frame, () => lower(copied, rest)),
      )
    } else if (copied.length > 0) callWithCopies(frame, inner, copied, outputs, steps)
    else {
      steps.runBody()
      outputs.forEach(steps.passOutput)
    }
  }
  lower(
    aliased.filter((each) => !open.includes(each)),
    [true, false].map((isScalar) => open.filter(({ place }) => (place.type.kind === 'scalar') === isScalar)),
  )
}
