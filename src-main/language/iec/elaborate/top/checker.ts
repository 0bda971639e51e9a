import { isBlocking, type Diagnostic, type InputError } from '../../../../diagnostics/diagnostic.ts'
import { limits, pastLimit } from '../../../../diagnostics/limits.ts'
import { mattersTo } from '../../../../program/influence.ts'
import type { Settings } from '../../../../program/task.ts'
import { someStatement, variablesWritten } from '../../../../program/walk.ts'
import { hasEnding } from '../code/life-cycle.ts'
import { startAfresh, variablePlace } from '../code/locals.ts'
import { newCheck } from '../code/lowering.ts'
import { lowerRoutine, MAX_CALL_DEPTH, tooDeep } from '../code/routines.ts'
import { checkSetUp, checkSetUpAlone, setUpLocal } from '../code/set-up.ts'
import { absentNamesIn } from '../model/absent-names.ts'
import { elementCount } from '../model/element-count.ts'
import { CODES, Diagnostics } from '../model/errors.ts'
import { isLibraryCode, type Block, type Catalogue, type DataType, type Field, type Routine } from '../model/model.ts'
import { pointerOf } from '../model/pointer-types.ts'
import { hasSetUpCode, isSetUp, startUpCallsBy, staticsOf } from '../model/start-up.ts'
import { newFrame, type Callee, type CallSite, type Frame, type Lowering } from '../values/frame.ts'
import { isWithin, MAX_ELEMENTS, SELF, tooManyElements, type Memory } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { placeOf } from '../values/places.ts'

/** What lowering one routine, without its calls, shows. */
export interface Report extends Callee {
  diagnostics: Diagnostic[]
  calls: CallSite[]
  hidden: Lowering['hidden']
  written: Lowering['written']
  instances: Lowering['instances']
  methodsOn: Lowering['methodsOn']
  kept: Lowering['kept']
  usesInOuts: boolean
  /** The keys that its VAR_IN_OUTs have in its code. */
  inOuts: Map<Field, string>
  addresses: Memory['addresses']
  /** The keys of the hardware inputs that it uses. */
  inputs: string[]
  /** The keys of the globals, programs and addresses that it names. */
  named: string[]
  /** The absent names that it meets, the places in it with no exact model, and whether one may write anything. */
  standIns: string[]
  approximated: Diagnostic[]
  isUnbounded: boolean
  areas: string[]
  /** The keys of the whole globals that it names. */
  globals: string[]
  /** Which verdicts it can decide by other means than writing what it is given, or those globals. */
  harm?: 'errors' | 'any-verdict'
  /** Whether its own code writes nothing that outlasts it, but for its VAR_IN_OUTs. */
  onlyReads: boolean
  size: number
}

/** Of a routine with all that it calls. */
interface Closure {
  fault?: Diagnostic
  size: number
  depth: number
}

/** A parse error leaves parts out, and checking the rest would only report its effects. */
function checkDeclarations({ lowering, routine }: Frame, self: Block): boolean {
  const { diagnostics } = lowering
  const scope = diagnostics.attempt(() => (self.members(), self.fields(), routine!.scope()))
  if (!scope) return false
  const fields = [...(routine!.kind === 'body' ? self.fields().values() : []), ...scope.locals.values()]
  for (const field of fields.filter(({ hasType }) => hasType)) {
    diagnostics.attempt(() => {
      elementCount(field.type(), field.declaration.type.span)
      for (const name of absentNamesIn(field.type())) lowering.standIns.meet(name)
      if (field.isStored && !field.scope.locals) field.initial()
    })
  }
  return true
}

/** The variables that start afresh when a routine runs without a caller. */
export function freshFields(routine: Routine): Field[] {
  const fields = [
    ...routine.scope().locals.values(),
    ...(routine.kind === 'body' ? routine.block.fields().values() : []),
  ]
  return fields.filter(
    (field) => field.section === 'temp' || (field.scope.locals && ['local', 'output'].includes(field.section)),
  )
}

/** The variables that only some calls set up: the inputs that a call leaves out, and the block's VAR_TEMP. */
export function setUpBySomeCalls({ routine, self }: Callee): Field[] {
  const inputs = [...routine.scope().locals.values()].filter(({ section }) => section === 'input')
  const ofBlock = routine.kind === 'body' ? [] : [...self.fields().values()]
  return [...inputs, ...ofBlock.filter(({ section }) => section === 'temp')].filter(
    (field) => isSetUp(field) || (field.hasType && hasEnding(field.type())),
  )
}

/** The variables that the routine's declarations have set up once. */
function keptFields({ routine, self }: Callee): Field[] {
  const ofBlock = routine.kind === 'body' ? [...self.fields().values()] : []
  return [
    ...ofBlock.filter(({ isStored, section }) => isStored || section === 'static'),
    ...[...routine.scope().locals.values()].filter(({ section }) => section === 'instance' || section === 'static'),
  ].filter(({ hasType }) => hasType)
}

/** What the declarations of globals, VAR_STATs and structs call, and the addresses that they take. */
export function checkDeclaredCode({ globals, types, blocks }: Catalogue): Pick<Lowering, 'calls' | 'written'> {
  const lowering = newCheck()
  const { diagnostics } = lowering
  const members = types.flatMap(({ type }) => {
    const resolved = diagnostics.attempt(type)
    return resolved?.kind === 'struct' ? [...resolved.fields.values()] : []
  })
  const statics = blocks.flatMap((block) => diagnostics.attempt(() => staticsOf(block)) ?? [])
  for (const field of [...globals.map((each) => each.field), ...statics, ...members])
    diagnostics.attempt(() => hasSetUpCode(field) && checkSetUpAlone(lowering, field))
  return lowering
}

function harmOf({ statements, memory, usesPointers, counters, clock }: Lowering): Report['harm'] {
  const matters = mattersTo({ countsErrors: false })
  const isEntangled =
    memory.programs().length > 0 ||
    memory.sharedRoots().some(([, { traits }]) => traits.setUp) ||
    memory.used.some(({ traits, type }) => traits.asynchronous || pointerOf(type))
  if (usesPointers || counters.length > 0 || clock || isEntangled) return 'any-verdict'
  if (someStatement(statements, (each) => each.kind === 'assert' || each.kind === 'assume' || matters(each)))
    return 'any-verdict'
  return someStatement(statements, ({ kind }) => kind === 'check') ? 'errors' : undefined
}

function onlyReads({ statements, written, methodsOn }: Lowering): boolean {
  return (
    [...written.keys()].every((key) => methodsOn.has(key)) &&
    !someStatement(statements, (each) => 'target' in each && each.target.variable.storage !== 'temp')
  )
}

/** Its callers count what they give for a VAR_IN_OUT CONSTANT as only read. */
function writesConstantInOut({ statements, calls, memory }: Lowering, bound: [Field, Place][]): boolean {
  const constants = bound.filter(([{ section, declaration }]) => section === 'in-out' && declaration.constant)
  if (constants.length === 0) return false
  const written = variablesWritten(statements)
  const keys = [
    ...memory.used.filter(({ variable }) => written.has(variable!)).map(({ key }) => key),
    ...calls.flatMap(({ inOuts }) =>
      [...(inOuts ?? [])].flatMap(([field, key]) => (field.declaration.constant ? [] : key)),
    ),
  ]
  return constants.some(([, { cell }]) => keys.some((key) => isWithin(key, cell.key)))
}

function checkRoutine({ routine, self }: Callee, settings: Settings): Report {
  const lowering = newCheck(settings)
  const { diagnostics, memory } = lowering
  const { span } = self.declaration.name
  let bound: [Field, Place][] = []
  if (checkDeclarations(newFrame(lowering, self.scope, routine), self)) {
    diagnostics.attempt(() => {
      const isFunction = self.kind === 'function'
      if (!isFunction && (diagnostics.attempt(() => elementCount(self.type, span)) ?? 0) > MAX_ELEMENTS)
        throw tooManyElements(span)
      const cell = memory.root(self.name, self.type, { storage: 'state', shared: self.kind === 'program' })
      if (self.kind === 'program') memory.setProgram(self, cell)
      else cell.key = SELF
      const frame = newFrame(lowering, routine.scope(), routine, isFunction ? undefined : placeOf(cell))
      lowerRoutine(frame, () => {
        for (const field of freshFields(routine)) diagnostics.attempt(() => startAfresh(frame, [field]))
        for (const field of diagnostics.attempt(() => setUpBySomeCalls({ routine, self })) ?? [])
          diagnostics.attempt(() => setUpLocal(frame, field, variablePlace(frame, field, field.declaration.span)))
        for (const field of routine.kind === 'body' ? self.fields().values() : []) {
          if (field.section === 'external' || field.declaration.address)
            diagnostics.attempt(() => variablePlace(frame, field, field.declaration.span))
        }
        for (const field of keptFields({ routine, self }))
          diagnostics.attempt(() => hasSetUpCode(field) && checkSetUp(frame, field))
      })
      bound = [...frame.locals, ...frame.activation]
    })
  }
  const { calls, hidden, written, instances, methodsOn, kept, usesInOuts, size } = lowering
  for (const { traits, type } of memory.used) {
    const target = traits.shared && new Diagnostics().attempt(() => pointerOf(type)?.target())
    if (target) hidden.lent.add(target)
  }
  for (const [{ section }, { cell }] of bound)
    if (section === 'input' && lowering.instances.has(cell.key)) hidden.created.add(cell.type)
  const inputs = memory.used.filter(({ traits }) => traits.address?.area === 'I').map(({ key }) => key)
  const named = [...memory.named(), ...written.keys()].filter((key) => !key.startsWith('$'))
  return {
    routine,
    self,
    diagnostics: diagnostics.all,
    calls,
    hidden,
    written,
    instances,
    methodsOn,
    kept,
    usesInOuts,
    inOuts: new Map(bound.flatMap(([field, { cell }]) => (field.section === 'in-out' ? [[field, cell.key]] : []))),
    addresses: memory.addresses,
    inputs,
    named,
    standIns: [...lowering.standIns.names],
    approximated: lowering.standIns.approximated.all,
    isUnbounded: lowering.standIns.isUnbounded,
    areas: [...lowering.standIns.areas],
    globals: memory.sharedRoots().map(([, { key }]) => key),
    harm: harmOf(lowering),
    onlyReads:
      (routine.kind !== 'body' || self.kind === 'function') &&
      onlyReads(lowering) &&
      !writesConstantInOut(lowering, bound),
    size,
  }
}

/** Adds the blocks whose instances lie in the fields. */
function addInstantiated(fields: Iterable<Field>, blocks: Set<Block>, seen = new Set<DataType>()): void {
  const ignored = new Diagnostics()
  for (const field of fields) {
    let type = field.hasType ? ignored.attempt(() => field.type()) : undefined
    while (type?.kind === 'array') type = type.element
    if (type?.kind === 'instance') blocks.add(type.block)
    if (type?.kind === 'struct' && !seen.has(type)) addInstantiated(type.fields.values(), blocks, seen.add(type))
  }
}

/** Checks each routine once for each block that it can run on. */
export class Checker {
  private readonly reports = new Map<Block, Map<Routine, Report>>()
  private readonly closures = new Map<Report, Closure | 'open'>()

  constructor(private readonly settings: Settings = {}) {}

  report(callee: Callee): Report {
    if (!this.reports.has(callee.self)) this.reports.set(callee.self, new Map())
    const known = this.reports.get(callee.self)!
    if (!known.has(callee.routine)) known.set(callee.routine, checkRoutine(callee, this.settings))
    return known.get(callee.routine)!
  }

  /** The body's first. */
  reportsOf(block: Block): Report[] {
    const routines = new Diagnostics().attempt(() => block.routines()) ?? [block.body]
    return routines.map((routine) => this.report({ routine, self: block }))
  }

  /** The user's blocks that it calls, instantiates or extends. */
  usedBy(block: Block): Block[] {
    const ignored = new Diagnostics()
    const used = new Set<Block>()
    for (const { routine, calls } of this.reportsOf(block)) {
      for (const { self } of calls) used.add(self)
      ignored.attempt(() => addInstantiated(routine.scope().locals.values(), used))
    }
    ignored.attempt(() => used.add(block.base() ?? block))
    ignored.attempt(() => addInstantiated(block.fields().values(), used))
    return [...used].filter((each) => each !== block && !isLibraryCode(each.scope.catalogue))
  }

  /** The keys of the globals, programs and addresses that it names, itself or through its calls. */
  namedBy(callee: Callee): Set<string> {
    return new Set(this.withCallees([this.report(callee)]).flatMap(({ named }) => named))
  }

  /** The reports, and those of all that their routines call. */
  withCallees(roots: Report[]): Report[] {
    const reports = new Set(roots)
    for (const { calls } of reports) for (const call of calls) reports.add(this.report(call))
    return [...reports]
  }

  inlinedSize(block: Block): number {
    return this.closure(this.report({ routine: block.body, self: block }), 0).size
  }

  /** The limit that inlining all its calls would exceed, if any. */
  exceededLimit(block: Block): Diagnostic | undefined {
    const { fault } = this.closure(this.report({ routine: block.body, self: block }), 0)
    return fault?.code === CODES.limit ? fault : undefined
  }

  /** Its own, and one for each call of something that cannot be lowered. */
  diagnosticsOf(block: Block): Diagnostic[] {
    const diagnostics = new Diagnostics()
    diagnostics.add(block.declaration.diagnostics)
    for (const report of this.reportsOf(block)) {
      diagnostics.add(report.diagnostics)
      const { fault } = this.closure(report, 0)
      if (fault) diagnostics.add([fault])
    }
    return diagnostics.all
  }

  private closure(report: Report, level: number): Closure {
    const known = this.closures.get(report)
    if (known && known !== 'open') return known
    this.closures.set(report, 'open')
    const closure: Closure = { fault: report.diagnostics.find(isBlocking), size: report.size, depth: 0 }
    const refuse = (error: Error): void => void (closure.fault ??= (error as InputError).diagnostics[0])
    for (const call of [
      ...report.calls.filter(({ isPossible }) => !isPossible),
      ...startUpCallsBy(report.routine, report.self),
    ]) {
      const callee = this.report(call)
      // The bound on recursion keeps its size in check.
      if (this.closures.get(callee) === 'open') continue
      if (level > 10 * MAX_CALL_DEPTH) refuse(tooDeep(call.span))
      else {
        const { fault, size, depth } = this.closure(callee, level + 1)
        const help = `${report.routine.name} needs this through its call of ${call.routine.name} in line ${call.span.line}`
        if (fault) closure.fault ??= callee.self === report.self ? fault : { ...fault, help }
        closure.size += size + 1
        closure.depth = Math.max(closure.depth, depth + 1)
        if (closure.depth > MAX_CALL_DEPTH) refuse(tooDeep(call.span))
        if (closure.size > limits.unrolledStatements) refuse(pastLimit('unrolledStatements', { span: call.span }))
      }
    }
    this.closures.set(report, closure)
    return closure
  }
}
