/** Declares the top's variables and lowers its code, with every call in place. */
import { InputError, isBlocking } from '../../../../diagnostics/diagnostic.ts'
import type { Statement } from '../../../../program/program.ts'
import type { ProgramSource } from '../../../../program/task.ts'
import { bind, startAfresh, variablePlace } from '../code/locals.ts'
import { newInlining } from '../code/lowering.ts'
import { lowerRoutine } from '../code/routines.ts'
import { keyOf } from '../model/data-types.ts'
import { elementCount } from '../model/element-count.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Field } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { arrayFromOutside } from '../pointers/kept.ts'
import { untilStable } from '../pointers/passes.ts'
import { spaceOf } from '../pointers/space.ts'
import { finishStandIns } from '../stand-ins/finish.ts'
import { collect, newFrame, type Frame, type Interference, type Lowering } from '../values/frame.ts'
import type { Cell, Traits } from '../values/memory.ts'
import { leavesOf, placeOf } from '../values/places.ts'
import { lowered } from '../values/walk.ts'
import { freshFields, type Checker } from './checker.ts'
import { requireOwnAddresses } from './configured-addresses.ts'
import type { Omissions } from './omissions.ts'
import { lowerStartUp } from './start-up.ts'
import type { PlcTask } from './tasks.ts'
import { configuredInitial, type Top } from './top.ts'
import { isRetained } from './uses.ts'

/** Globals that the top never names are included, for properties to name, until they hold this many elements. */
const UNUSED_GLOBAL_ELEMENTS = 2000

function topTraits({ section, scope, declaration, name }: Field): Partial<Traits> {
  if (declaration.address?.area === 'I') return {}
  if (section === 'input' || section === 'in-out') return { storage: 'input', role: section }
  if (section === 'instance') return {}
  const isOutput = section === 'output' || (scope.locals !== undefined && keyOf(name) === scope.block!.body.result)
  return { ...((section === 'temp' || scope.locals) && { storage: 'temp' }), ...(isOutput && { role: 'output' }) }
}

/** Gives every scalar in the cell a variable, so that properties and traces have it even if no code names it. */
function materialise(frame: Frame, cell: Cell, constants: Cell[]): void {
  for (const leaf of leavesOf(frame, cell)) {
    if (leaf.traits.constant && leaf.dimensions.length === 0) constants.push(leaf)
    else frame.lowering.memory.variable(leaf)
  }
}

const hasAnyBounds = ({ declaration: { type } }: Field): boolean => type.kind === 'open-array' && !('isLeast' in type)

function declareTop(frame: Frame, root: Cell, top: Top, declare: (cell: Cell) => void): void {
  const { memory, diagnostics } = frame.lowering
  const fields = [...top.block.fields().values(), ...frame.scope.locals!.values()].filter(
    // One that gets its type from its first use may have had that in an earlier walk, which must not show.
    ({ declaration: { type, initial, overlays } }) => (type.kind !== 'inferred' || initial !== undefined) && !overlays,
  )
  const isOwn = ({ section }: Field): boolean => !['external', 'global', 'static'].includes(section)
  for (const field of [...fields.filter(isOwn), ...fields.filter((each) => !isOwn(each))]) {
    diagnostics.attempt(() => {
      const { span } = field.declaration
      if (!isOwn(field)) return declare(variablePlace(frame, field, span).cell)
      if (hasAnyBounds(field)) return
      const cell = memory.member(root, field)
      if (!field.isStored || field.scope.locals) bind(frame, field, placeOf(cell))
      const instance = top.isConfiguration
        ? top.instances.find(({ program }) => program.name.text === field.name)
        : undefined
      if (instance?.block) {
        const parameters = parametersOf(instance.block.body, instance.block)
        const connected = new Set(
          instance.program.arguments.map(({ name }, at) => keyOf(name?.text ?? parameters[at]?.name ?? '')),
        )
        cell.adjust = (member) =>
          connected.has(keyOf(member.name)) && member.section === 'input' ? {} : topTraits(member)
        if (top.instances.filter(({ block }) => block === instance.block).length === 1)
          memory.setProgram(instance.block, cell)
      }
      declare(cell)
    })
  }
}

/** A fault in a global that the top does not use stops nothing. */
function declareGlobals(frame: Frame, declare: (cell: Cell) => void): void {
  const ignored = new Diagnostics()
  let room = UNUSED_GLOBAL_ELEMENTS
  const { globalList } = frame.scope.block!.declaration
  for (const global of frame.scope.catalogue.globals) {
    if (globalList !== undefined && global.fullName !== `${globalList}.${global.field.name}`) continue
    ignored.attempt(() => {
      const { field } = global
      const size =
        field.isConstant && field.type().kind === 'scalar' ? 0 : elementCount(field.type(), field.declaration.span)
      if (size > room || (field.type().kind === 'instance' && globalList === undefined)) return
      room -= size
      declare(frame.lowering.memory.global(global))
    })
  }
}

export interface LoweredTop {
  frame: Frame
  constants: Cell[]
  /** One for each task of a configuration that has several. Otherwise one, with no task. Start-up code is first. */
  bodies: { task?: PlcTask; isStartUp?: boolean; body: Statement[] }[]
}

/** The routines of a scheduled top are checked anyway, and that saves the pass which would find these. */
function foreseeKept(frame: Frame, { block }: Top, checker: Checker): void {
  for (const { kept } of checker.withCallees([checker.report({ routine: block.body, self: block })]))
    for (const field of kept) spaceOf(frame).kept.add(field)
}

interface PassOptions {
  /** Made anew for each pass. */
  interference?: () => Interference | undefined
  /** The lowering whose cells it goes on with, and what that has learnt. */
  earlier?: LoweredTop
  /** Called with a pass that is to be made again. */
  anticipate?: (pass: LoweredTop) => void
  omissions?: Omissions
}

/** In order of priority, as the configuration's block calls them. */
function taskBodies(frame: Frame, { block, instances }: Top): LoweredTop['bodies'] {
  const ordered = instances.toSorted((a, b) => a.task.priority - b.task.priority)
  return [...new Set(ordered.map(({ task }) => task))].map((task) => ({
    task,
    body: lowered(
      frame,
      block.body.statements.filter((_, index) => ordered[index].task === task),
    ),
  }))
}

function lowerOnce(
  top: Top,
  checker: Checker,
  { sources, settings, simulation }: ProgramSource,
  { interference, omissions }: PassOptions,
  earlier?: Lowering,
): LoweredTop {
  const { block } = top
  const lowering = newInlining(settings, undefined, earlier)
  const { memory, diagnostics } = lowering
  const root = (memory.top ??= {
    ...memory.root('', block.type, { storage: 'state', retained: isRetained(top) }, configuredInitial(top)),
    key: keyOf(block.name),
    adjust: topTraits,
  })
  const frame = newFrame(
    lowering,
    block.body.scope(),
    block.body,
    block.kind === 'function' ? undefined : placeOf(root),
  )
  const constants: Cell[] = []
  lowering.simulation = simulation
  lowering.sharesCalls = simulation !== undefined || earlier?.sharesCalls === true
  lowering.forecast = () => {
    const fault = lowering.sharesCalls ? undefined : checker.exceededLimit(block)
    if (fault && lowering.repeated > lowering.size / 4) lowering.sharesCalls = true
    return lowering.sharesCalls ? undefined : fault
  }
  lowering.expectedSize = () => checker.inlinedSize(block)
  lowering.namedBy = (callee) => checker.namedBy(callee)
  lowering.interference = interference?.()
  lowering.omitter = omissions
  omissions?.restart()
  if (!earlier && !simulation && top.instances.length > 0) foreseeKept(frame, top, checker)
  if (block.kind === 'program') memory.setProgram(block, root)

  diagnostics.add(block.declaration.diagnostics)
  const declare = (cell: Cell): void =>
    void ((lowering.isLarge && omissions?.canSpare(cell)) || materialise(frame, cell, constants))
  declareTop(frame, root, top, declare)
  diagnostics.attempt(() => elementCount(block.type, block.declaration.name.span))
  declareGlobals(frame, declare)
  const whole = (): void =>
    lowerRoutine(frame, () => {
      const open = parametersOf(block.body, block).filter(hasAnyBounds)
      for (const field of open) bind(frame, field, arrayFromOutside(frame, field))
      startAfresh(frame, freshFields(block.body))
    })
  const hasTasks = top.isConfiguration && new Set(top.instances.map(({ task }) => task)).size > 1
  const bodies: LoweredTop['bodies'] =
    diagnostics.attempt(() => (hasTasks ? taskBodies(frame, top) : [{ body: collect(frame, whole) }])) ?? []
  const isSound = !diagnostics.all.some(isBlocking)
  const startUp =
    (isSound &&
      diagnostics.attempt(() =>
        lowerStartUp(
          frame,
          top,
          root,
          bodies.flatMap(({ body }) => body),
        ),
      )) ||
    []
  if (startUp.length > 0) bodies.unshift({ isStartUp: true, body: startUp })
  const renewal = (isSound && diagnostics.attempt(() => finishStandIns(frame))) || []
  for (const each of bodies) each.body = [...renewal, ...each.body]
  for (const { routine } of lowering.calls) diagnostics.add(routine.block.declaration.diagnostics)
  diagnostics.attempt(() => requireOwnAddresses(top, memory.used, sources))
  if (diagnostics.all.some(isBlocking)) throw new InputError(diagnostics.all.filter(isBlocking))
  return { frame, constants, bodies }
}

/** Throws the faults that it finds. */
export function lowerTop(top: Top, checker: Checker, source: ProgramSource, options: PassOptions = {}): LoweredTop {
  const lower = (before = options.earlier): LoweredTop => {
    if (before && before !== options.earlier) options.anticipate?.(before)
    if (before) spaceOf(before.frame).restart()
    return lowerOnce(top, checker, source, options, before?.frame.lowering)
  }
  const lacksCode = ({ frame, bodies }: LoweredTop): boolean =>
    options.omissions?.learnFrom(
      frame,
      bodies.flatMap(({ body }) => body),
    ) === true
  return untilStable(lower, lacksCode)
}
