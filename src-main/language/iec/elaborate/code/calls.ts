import type { InputError, Span } from '../../../../diagnostics/diagnostic.ts'
import { and, assign, FALSE, isConstant, not, or, TRUE, when } from '../../../../program/build.ts'
import type * as syntax from '../../syntax/tree.ts'
import { standardFunction } from '../functions/functions.ts'
import type { StandardFunction } from '../functions/invocation.ts'
import { absentDefinition } from '../model/absent-names.ts'
import { keyOf } from '../model/data-types.ts'
import { BOOL } from '../model/elementary.ts'
import { Diagnostics, problem } from '../model/errors.ts'
import {
  isLibraryCode,
  type Block,
  type DataType,
  type Field,
  type InstanceType,
  type Routine,
} from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { isReference } from '../model/pointer-types.ts'
import { dispatch, overridesOf, possibleCallees } from '../pointers/dispatch.ts'
import { keep } from '../pointers/kept.ts'
import { isGeneric, markAsGiven } from '../pointers/references.ts'
import { inheritedPart, isOpen as isOpenType } from '../stand-ins/absent-names.ts'
import { absentWhole, keepIn, absentMember, anyValue, isAbsent, seenIn } from '../values/absent.ts'
import { complement } from '../values/arithmetic.ts'
import { condition } from '../values/conversions.ts'
import { collect, emit, emitGenerated, emitOnlyIf, LARGE, newFrame, rulesOf, type Frame } from '../values/frame.ts'
import { inOrder, operandAt } from '../values/in-order.ts'
import { scalar, type Argument, type Operand, type Place, type Reference } from '../values/operand.ts'
import { checkStray, copy, freezePlace, noteCall, noteWrite, targetOf, temporary } from '../values/places.ts'
import { reading, type Question } from '../values/readings.ts'
import { store } from '../values/store.ts'
import { passToAbsent, runAbsent, takeOutputs } from './absent-calls.ts'
import { addressFunction } from './address-functions.ts'
import { findParameter, matchArguments, seenAs } from './arguments.ts'
import { assignTo } from './assignments.ts'
import { beforeExplicitInit } from './explicit-init.ts'
import { callOrOverride, mayBeOfHeir } from './heirs.ts'
import { finishCall, type Output } from './in-outs.ts'
import { bind, enableOutput, fieldOf, isOpen, startAfresh, variablePlace } from './locals.ts'
import { MEMORY_LIBRARIES, memoryFunction } from './memory-functions.ts'
import { designate, fieldOrGlobal, ownMember, qualifier, type Designated } from './names.ts'
import { previous } from './previous.ts'
import { emitCall } from './shared-calls.ts'
import { assigns, assignsInput, variableBehind } from '../siemens/parameters.ts'
import { storedBits } from '../siemens/raw.ts'
import { systemInstruction } from '../siemens/instructions.ts'
import { instanceCalled, passTarget, supplyInOuts, reachAllMemory } from '../siemens/calls.ts'

type Target =
  | { kind: 'routine'; routine: Routine; self?: Place }
  | { kind: 'standard'; lower: StandardFunction }
  /** `self` is an instance of a vendor's block that is called with parameters which we do not know. */
  | { kind: 'absent'; callee: Place; self?: Place }

type Input = Extract<Argument, { value: unknown }>

function blockOf(routine: Routine, self?: Place): Block {
  return self ? (self.type as InstanceType).block : routine.block
}

function callInRequirement(name: string, span: Span): InputError {
  return problem('badCall', `A requirement cannot call ${name}`, span, 'It can call prev and the standard functions')
}

/** A project's own function hides a built-in one, unless it is only declared. */
function builtIn(
  { scope: { catalogue } }: Frame,
  name: string,
  block: Block | undefined,
  library?: string,
): StandardFunction | undefined {
  const isDeclaredOnly = block?.body.statements.every(({ kind }) => kind === 'stand-in')
  const onMemory = !block || isDeclaredOnly ? memoryFunction(name, catalogue.dialect, library) : undefined
  return (
    onMemory ?? (!block || block.isStandard ? (addressFunction(name) ?? standardFunction(name, catalogue)) : undefined)
  )
}

/** A variable hides a function of its name only if it is an instance. */
function namedTarget(frame: Frame, name: string, span: Span): Target | undefined {
  if (frame.requirement && keyOf(name) === 'PREV') return { kind: 'standard', lower: previous }
  if (frame.requirement?.hidden?.includes(keyOf(name))) throw callInRequirement(name, span)
  const { scope } = frame
  const field = fieldOrGlobal(frame, name, span)
  const isCallable = (type: DataType): boolean => type.kind === 'instance' || isReference(type)
  if (field?.hasType && isCallable(field.type()) && keyOf(name) !== frame.routine?.result) return undefined
  if (ownMember(frame, name)) return ownMember(frame, name) as Target
  const block = scope.catalogue.findBlock([name], scope, span)
  const lower = builtIn(frame, name, block)
  if (lower) return { kind: 'standard', lower }
  if (frame.requirement?.lookUp) throw callInRequirement(name, span)
  if (block?.kind === 'function' && (block.isStandard ? isLibraryCode(scope.catalogue) : !scope.catalogue.isStandard))
    return { kind: 'routine', routine: block.body }
  if (field || (block && block.kind !== 'function')) return undefined
  const inherited = inheritedPart(frame, frame.self)
  if (inherited) return { kind: 'absent', callee: absentMember(frame, inherited, name) }
  return { kind: 'absent', callee: anyValue(frame, absentDefinition(name, scope, span, true).name, span).place }
}

/** A standard function may be qualified by the vendor's library. */
function qualifiedStandard(frame: Frame, callee: syntax.Expression): StandardFunction | undefined {
  if (callee.kind !== 'member' || callee.target.kind !== 'name' || fieldOf(frame, callee.target.name)) return undefined
  const { scope } = frame
  const path = [callee.target.name, callee.member.text]
  const lower = builtIn(frame, path[1], scope.catalogue.findBlock(path, scope, callee.span), path[0])
  const isLibrary = (): boolean =>
    MEMORY_LIBRARIES.has(keyOf(path[0])) || qualifier(frame, callee.target).kind === 'prefix'
  return lower && isLibrary() ? lower : undefined
}

function resolveTarget(frame: Frame, callee: syntax.Expression): Target {
  const named = callee.kind === 'name' ? namedTarget(frame, callee.name, callee.span) : undefined
  if (named?.kind === 'routine' || named?.kind === 'standard' || named?.kind === 'absent') return named
  const qualified = qualifiedStandard(frame, callee)
  if (qualified) return { kind: 'standard', lower: qualified }
  const designated = designate(frame, callee)
  if (designated.kind === 'place' && designated.place.type.kind === 'absent')
    return { kind: 'absent', callee: designated.place }
  if (designated.kind === 'routine') return designated
  if (designated.kind === 'base') return { kind: 'routine', routine: designated.block.body, self: designated.self }
  if (designated.kind === 'place' && designated.place.type.kind === 'instance') {
    return { kind: 'routine', routine: designated.place.type.block.body, self: designated.place }
  }
  throw problem('badCall', 'Only a function, a method, an action or an instance of a block can be called', callee.span)
}

/** What cannot be referred to, such as a literal for a VAR_IN_OUT CONSTANT, is passed as a copy. */
function placeToShare(frame: Frame, { field, value, source, span }: Input): Place {
  const designated = source ? designate(frame, source) : { kind: 'value' as const, operand: value(field.type()) }
  if (designated.kind === 'overlay') return designated.overlay.whole()
  const isReadOnly = field.declaration.constant || field.section === 'input' || !source
  if (designated.kind === 'value' && isAbsent(designated.operand)) return designated.operand.place
  if (designated.kind === 'place' && (isReadOnly || !designated.place.cell.traits.constant)) return designated.place
  if (designated.kind !== 'value' || !isReadOnly)
    throw problem('badCall', `${field.name} is a VAR_IN_OUT, so it needs a variable`, span)
  if (designated.operand.kind === 'aggregate') return designated.operand.place
  const place = temporary(frame, field.type(), 'argument')
  store(frame, place, designated.operand)
  return place
}

/** Siemens lets an address such as `MW10` stand for a variable of any type of its size. */
function isUntyped({ scope }: Frame, formal: DataType, { type }: Place): boolean {
  const isOther =
    formal.kind === 'scalar' && formal.family !== 'bits' && type.kind === 'scalar' && type.family === 'bits'
  return isOther && scope.catalogue.dialect.convertsRepresentations && storedBits(formal) === storedBits(type)
}

function pass(frame: Frame, inner: Frame, { field, span }: Input, given: Operand | Reference): void {
  if (given.kind !== 'reference') {
    const place = variablePlace(inner, field, span)
    markAsGiven(frame, place)
    return store(frame, place, given)
  }
  if (
    (field.type().kind === 'absent') !== (given.place.type.kind === 'absent') ||
    isUntyped(frame, field.type(), given.place)
  ) {
    // One side's type is unknown, so the callee works on a copy.
    const [own, original] = [temporary(frame, field.type(), field.name), freezePlace(frame, given.place)]
    store(frame, own, operandAt(frame, original, span))
    if (field.section === 'in-out' && !field.declaration.constant && !original.cell.traits.constant)
      (inner.afterwards ??= []).push(() => store(frame, original, operandAt(frame, own, span)))
    return bind(inner, field, own)
  }
  let place = freezePlace(frame, seenAs(field.type(), given.place, span))
  if (field.section === 'input' && !(place.type.kind === 'array' && place.type.bounds)) {
    const original = place
    place = temporary(frame, original.type, field.name)
    copy(frame, place, original)
  } else if (!frame.lowering.inlines && (!field.declaration.constant || assigns(inner.routine!.statements, field)))
    noteWrite(frame, place)
  const formal = field.type()
  if (!frame.lowering.inlines && formal.kind === 'instance' && place.type.kind === 'instance') {
    const possible = place.cell.traits.indirect ? possibleCallees(place.type.block.body, place.type) : []
    for (const heir of [place.type.block, ...possible.map(({ self }) => self)])
      frame.lowering.hidden.callees.push(...overridesOf(heir, formal.block))
  }
  bind(inner, field, place)
  if (inner.self && !field.scope.locals) keep(frame, inner.self, field, place)
}

/** Gives the places from which a function's structured inputs were copied. */
function passInputs(frame: Frame, inner: Frame, given: Input[]): Map<Field, Place> {
  const inputs = given.filter(({ field, source }) => !passTarget(frame, inner, field, source))
  const originals = new Map<Field, Place>()
  const steps = inputs.map((input) => (): Operand | Reference => {
    const { field, value } = input
    const isShared = (field.section === 'in-out' && !isGeneric(field.type())) || isOpen(field.type())
    return isShared ? { kind: 'reference', place: placeToShare(frame, input) } : value(field.type())
  })
  // An instance's inputs are assigned one after the other, as in `t.IN := a; t.PT := b; t();`.
  if (inner.routine!.kind === 'body') inputs.forEach((input, index) => pass(frame, inner, input, steps[index]()))
  else
    inOrder(frame, steps).forEach((given, index) => {
      if (given.kind === 'aggregate') originals.set(inputs[index].field, given.place)
      pass(frame, inner, inputs[index], given)
    })
  return originals
}

const SETS_ENO: Question = {
  name: 'sets-eno',
  ifTrue: 'the block is compiled with the option to set ENO automatically',
  ifFalse: 'the block is compiled without the option to set ENO automatically',
}

/** Makes errors clear an ENO. */
function clearing(frame: Frame, status: Place, isSet = false): Frame['succeedIf'] {
  const { clearsEno } = rulesOf(frame).errors
  if (clearsEno === 'nothing') return undefined
  return (condition) => {
    if (isConstant(condition, true)) return
    const isKept = clearsEno === 'any-error' && !isSet ? or(condition, not(reading(frame, SETS_ENO))) : condition
    emitGenerated(frame, assign(targetOf(frame, status), and(targetOf(frame, status), isKept)))
  }
}

/** The call of an instance whose index is out of range writes outside its array, and is left out. */
function runGuarded(
  frame: Frame,
  routine: Routine,
  instance: Place,
  given: Argument[],
  span: Span,
  readsEno: boolean,
): Frame {
  const { guard, ...self } = freezePlace(frame, instance)
  let inner!: Frame
  const call = collect(frame, () => (inner = run(frame, routine, self, given, span, readsEno)))
  checkStray(frame, guard!)
  emitOnlyIf(frame, guard!.inside, call)
  return inner
}

/** Gives a frame that holds the result of whichever routine has run. */
function runIndirect(
  frame: Frame,
  routine: Routine,
  instance: Place,
  given: Argument[],
  span: Span,
  readsEno: boolean,
): Frame {
  const common = newFrame(frame.lowering, routine.scope(), routine)
  const result =
    routine.result === undefined ? undefined : variablePlace(common, routine.scope().locals.get(routine.result)!, span)
  const choose = instance.cell.traits.indirect ? dispatch : callOrOverride
  choose(frame, routine, instance, given, (own: Routine, self: Place | undefined, passed: Argument[]) => {
    const inner = run(frame, own, self, passed, span, readsEno, choose === callOrOverride)
    if (result) store(frame, result, resultOf(inner, span)!)
    if (inner.enableOutput) copy(frame, enableOutput(common), inner.enableOutput)
  })
  return common
}

/** Emits a call and gives the frame in which it ran. With `isExact`, no override can take its place. */
function run(
  frame: Frame,
  routine: Routine,
  instance: Place | undefined,
  given: Argument[],
  span: Span,
  readsEno = false,
  isExact = false,
): Frame {
  const { lowering } = frame
  if (instance?.guard) return runGuarded(frame, routine, instance, given, span, readsEno)
  if (frame.requirement && (instance || !routine.block.isStandard)) throw callInRequirement(routine.name, span)
  if (instance?.cell.traits.indirect) {
    if (lowering.inlines) return runIndirect(frame, routine, instance, given, span, readsEno)
    for (const callee of possibleCallees(routine, instance.type as InstanceType))
      lowering.calls.push({ ...callee, span, isPossible: true, maySkip: true })
  }
  if (instance && !isExact && mayBeOfHeir(frame, routine, instance))
    return runIndirect(frame, routine, instance, given, span, readsEno)
  const self = instance && freezePlace(frame, instance)
  const inner = newFrame(lowering, routine.scope(), routine, self)
  if (readsEno && rulesOf(inner).errors.clearsEno === 'any-error')
    inner.succeedIf = clearing(inner, enableOutput(inner))
  const isOwn = self !== undefined && self.cell === frame.self?.cell && instance!.offset === frame.self.offset
  if (isOwn) Object.assign(inner, { activation: frame.activation, self: frame.self })
  const parameters = parametersOf(routine, blockOf(routine, self))
  const isGiven = (field: Field): boolean => given.some((each) => each.field === field && 'value' in each)
  const missing = parameters.filter((field) => field.section === 'in-out' && !isGiven(field))
  const needsAll = !(isOwn && routine.kind !== 'method') && routine.kind !== 'action'
  if (missing.length > 0 && needsAll && !supplyInOuts(frame, inner, missing, span)) {
    throw problem('badCall', `${routine.name} needs a variable for its VAR_IN_OUT ${missing[0].name}`, span)
  }
  const originals = passInputs(
    frame,
    inner,
    given.filter((each) => 'value' in each),
  )
  for (const argument of given) {
    const { field } = argument
    const original = originals.get(field) ?? variableBehind(frame, inner, argument)
    if (!original || !rulesOf(inner).refersToStructures) continue
    originals.set(field, original)
    if (!lowering.inlines && field.section === 'input' && assignsInput(field)) noteWrite(frame, original)
  }
  if (self && !isOwn) noteCall(frame, self, { routine, self: blockOf(routine, self) })
  const inOuts = lowering.inlines ? [] : parameters.filter((field) => field.section === 'in-out' && isGiven(field))
  lowering.calls.push({
    routine,
    self: blockOf(routine, self),
    span,
    instance: instance?.offset ? undefined : (instance?.cell.key ?? ''),
    maySkip: lowering.statements !== frame.body || frame.end?.used,
    mayRepeat: lowering.loopDepth > 0 && !instance?.offset,
    inOuts: new Map(inOuts.map((field) => [field, variablePlace(inner, field, span).cell.key])),
  })
  const runBody = (): void => {
    if (!lowering.inlines) return
    const fields = [...routine.scope().locals.values(), ...(self && !isOwn ? routine.block.fields().values() : [])]
    const startsAfresh = (field: Field): boolean =>
      field.section === 'temp' ||
      (field.scope.locals !== undefined && field.isStored && field.section !== 'instance' && !isGiven(field))
    const lower = (): void => emitCall(frame, inner, span, (callee) => startAfresh(callee, fields.filter(startsAfresh)))
    lowering.isLarge ||= lowering.size >= LARGE
    if (lowering.isLarge && lowering.omitter && !readsEno) lowering.omitter.call(frame, inner, span, lower)
    else lower()
  }
  const passOutput = (output: Output): void => {
    const value = operandAt(frame, variablePlace(inner, output.field, span), output.span)
    assignTo(frame, output.target, () => (output.negated ? complement(frame, value, output.span) : value))
  }
  finishCall(frame, inner, given, { parameters, originals, runBody, passOutput })
  inner.afterwards?.forEach((step) => step())
  return inner
}

function resultOf(inner: Frame, span: Span): Operand | undefined {
  const { result, scope } = inner.routine!
  return result === undefined
    ? undefined
    : operandAt(inner, variablePlace(inner, scope().locals.get(result)!, span), span)
}

export function invoke(
  frame: Frame,
  routine: Routine,
  self: Place | undefined,
  given: Argument[],
  span: Span,
): Operand | undefined {
  return resultOf(run(frame, routine, self, given, span), span)
}

const isControl = ({ name }: syntax.Argument): boolean => name !== undefined && /^ENO?$/i.test(name.text)

function unknownArguments(
  { routine, self }: Target & { kind: 'routine' },
  given: syntax.Argument[],
): syntax.Argument[] {
  const parameters = parametersOf(routine, blockOf(routine, self))
  return given.filter(
    (each, at) => !isControl(each) && !(each.name ? findParameter(parameters, each.name.text) : parameters[at]),
  )
}

function targetOfCall(frame: Frame, call: syntax.Call): Target {
  const lower = systemInstruction(frame, call)
  if (lower) return { kind: 'standard', lower }
  return knowingParameters(frame, resolveTarget(frame, instanceCalled(frame, call.callee)), call)
}

function knowingParameters(frame: Frame, target: Target, call: syntax.Call): Target {
  if (target.kind !== 'routine' || !isOpenType(target.routine.block.type)) return target
  if (unknownArguments(target, call.arguments).length === 0) return target
  return { kind: 'absent', callee: anyValue(frame, target.routine.name, call.span).place, self: target.self }
}

/** CODESYS and B&R only warn of a statement such as `x;`, which reads a variable and does nothing. */
export function isBareValue(frame: Frame, { callee, bare }: syntax.Call): boolean {
  if (!bare || !frame.scope.catalogue.dialect.allowsBareValues) return false
  let designated: Designated | undefined
  collect(frame, () => (designated = new Diagnostics().attempt(() => designate(frame, callee))))
  const kind = designated?.kind === 'place' ? designated.place.type.kind : designated?.kind
  return kind !== undefined && ['scalar', 'string', 'array', 'struct', 'value', 'property'].includes(kind)
}

/** A statement that calls an undeclared name with no argument may run an action, which sees all that its caller does. */
export function isMissingAction(frame: Frame, { callee, arguments: given }: syntax.Call): boolean {
  if (given.length > 0 || callee.kind !== 'name' || !frame.scope.catalogue.dialect.allowsBareValues) return false
  const { name, span } = callee
  return !inheritedPart(frame, frame.self) && namedTarget(frame, name, span)?.kind === 'absent'
}

/**
 * Lowers a call with its EN and ENO (IEC 61131-3, 6.6.1.5). `use` takes the result; it is skipped, like the call and
 * its outputs, when EN is FALSE.
 */
export function lowerCall(
  frame: Frame,
  call: syntax.Call,
  hint: DataType | undefined,
  use: (result?: Operand) => void,
): void {
  const { span } = call
  const target = targetOfCall(frame, call)
  const parameters = target.kind === 'routine' ? parametersOf(target.routine, blockOf(target.routine, target.self)) : []
  const implicit = (name: string): syntax.Argument | undefined =>
    call.arguments.find(
      (each) => !frame.requirement && each.name && keyOf(each.name.text) === name && !findParameter(parameters, name),
    )
  const [enable, enabled] = [implicit('EN'), implicit('ENO')]
  const given = call.arguments.filter((each) => each !== enable && each !== enabled)
  const report = (operand: Operand): void => {
    if (!enabled) return
    const isOutput = enabled.kind === 'output'
    assignTo(frame, isOutput ? enabled.target : enabled.value, () =>
      isOutput && enabled.negated ? complement(frame, operand, span) : operand,
    )
  }
  const perform = (): void => {
    if (target.kind === 'standard') {
      const status = enabled && temporary(frame, BOOL, 'ENO')
      const succeedIf = status && clearing(frame, status, call.setsEno)
      if (succeedIf) emitGenerated(frame, assign(targetOf(frame, status), TRUE))
      use(target.lower(frame, given, span, hint, succeedIf))
      return report(scalar(BOOL, succeedIf ? targetOf(frame, status) : TRUE, span))
    }
    if (target.kind === 'absent') {
      const { callee, self } = target
      if (frame.requirement) throw callInRequirement(callee.type.name, span)
      runAbsent(frame, callee, [...passToAbsent(frame, callee, call, given), ...(self ? [self] : [])])
      reachAllMemory(frame, callee, call)
      takeOutputs(frame, callee, given)
      const result = anyValue(frame, callee.type.name, span)
      keepIn(frame, result.place, absentWhole(callee))
      use(result)
      return enabled && report(seenIn(frame, anyValue(frame, callee.type.name, span), BOOL))
    }
    const { routine, self } = target
    const inherited = routine.kind === 'body' ? inheritedPart(frame, self) : undefined
    const ofBase = inherited ? unknownArguments(target, given) : []
    if (inherited) passToAbsent(frame, inherited, call, ofBase)
    const own = matchArguments(
      frame,
      routine.name,
      parameters,
      given.filter((each) => !ofBase.includes(each)),
    )
    const inner = run(
      frame,
      routine,
      self,
      beforeExplicitInit(frame, call, routine, self, own),
      span,
      enabled !== undefined,
    )
    if (inherited) takeOutputs(frame, inherited, ofBase)
    use(resultOf(inner, span))
    report(inner.enableOutput ? operandAt(frame, inner.enableOutput, span) : scalar(BOOL, TRUE, span))
  }
  if (!enable) return perform()
  if (enable.kind === 'output') throw problem('badCall', 'EN is an input', enable.span)
  const isEnabled = condition(frame, enable.value)
  emit(
    frame,
    when(
      isEnabled,
      collect(frame, perform),
      collect(frame, () => report(scalar(BOOL, FALSE, span))),
    ),
  )
}

export function requireResult(result: Operand | undefined, { span }: syntax.Call): Operand {
  if (!result) throw problem('badCall', 'This call has no result', span)
  return result
}

export function hasEnable(call: syntax.Call): boolean {
  return call.arguments.some(({ name }) => name !== undefined && keyOf(name.text) === 'EN')
}

export function callForValue(frame: Frame, call: syntax.Call, hint?: DataType): Operand {
  const { statements } = frame.lowering
  let value: Operand | undefined
  lowerCall(frame, call, hint, (result) => {
    if (frame.lowering.statements !== statements) {
      throw problem('noModel', 'A call with EN has no value when EN is FALSE; assign its result directly', call.span)
    }
    value = result
  })
  return requireResult(value, call)
}
