/**
 * What runs before the first cycle, and again after a warm restart: `FB_init`, then the instance's declared initial
 * values, then `call_after_init` and `call_after_global_init_slot`.
 *
 * https://product-help.schneider-electric.com/Machine%20Expert/V2.1/de/SoMProg/SoMProg/D-SE-0083622.html
 * https://infosys.beckhoff.com/content/1033/tc3_plc_intro/2529649291.html
 */
import { assign, not, read, TRUE } from '../../../../program/build.ts'
import type { Read, Statement, Variable } from '../../../../program/program.ts'
import { earlyName, START_UP_LABEL } from '../../../../program/start-up.ts'
import { expressionRewriter, mapExpressions } from '../../../../program/substitute.ts'
import { rewriteStatements, variablesUsedBy } from '../../../../program/walk.ts'
import { forget } from '../code/declared-values.ts'
import { SetUp, type Step } from '../code/set-up.ts'
import { BOOL } from '../model/elementary.ts'
import type { Block, Field } from '../model/model.ts'
import { append, collect, emitGenerated, emitOnlyIf, newFrame, type Frame } from '../values/frame.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import { placeOf } from '../values/places.ts'
import type { Top } from './top.ts'
import { lowerStartUpBlocks } from './start-up-blocks.ts'
import { lowerPrescan } from './prescan.ts'

/** The slots in which globals and POUs get their initial values. What a call writes before that may be lost. */
const GLOBAL_SLOT = 49_990
const POU_SLOT = 50_000

/** When a whole variable is set up. Within one slot, only the variables of one list have an order. */
interface Turn {
  slot: number
  list: unknown
  position: number
}

type TimedStep = Step & { turn: Turn }

const offsetOf = ({ offset }: Place): number => (offset?.kind === 'constant' ? Number(offset.value) : 0)

const rootOf = (cell: Cell): Cell => ancestry(cell).at(-1)!

const rankOf = ({ phase, slot }: Step): number => (phase === 'init' ? -2 : phase === 'after-init' ? -1 : slot!)

const inOrder = (a: TimedStep, b: TimedStep): number =>
  rankOf(a) - rankOf(b) || a.turn.slot - b.turn.slot || a.turn.position - b.turn.position

/** Whether the vendors promise that the first runs before the second. */
function isOrdered(first: TimedStep, second: TimedStep): boolean {
  if (second.phase === 'slot') return second.slot! >= POU_SLOT && rankOf(first) < second.slot!
  if (first.phase !== 'init') return false
  if (first.turn.slot < second.turn.slot) return true
  if (second.phase === 'init') return first.turn.list === second.turn.list
  return ancestry(first.place!.cell).includes(second.place!.cell)
}

/** The variables whose values depend on an order that nobody promises. */
function contested(frame: Frame, steps: TimedStep[]): Set<Variable> {
  const found = new Set(steps.flatMap(({ slot = POU_SLOT, written }) => (slot < POU_SLOT ? [...written] : [])))
  const byVariable = new Map<Variable, TimedStep[]>()
  for (const step of steps)
    for (const variable of step.used) if (!byVariable.get(variable)?.push(step)) byVariable.set(variable, [step])
  for (const cell of frame.lowering.memory.used.filter(({ traits }) => traits.storage !== 'temp')) {
    const variable = cell.variable!
    const users = byVariable.get(variable) ?? []
    // The instances in an array share their variables, but no element.
    const isOwn = ({ place }: Step): boolean => place !== undefined && ancestry(cell).includes(place.cell)
    const areApart = (a: Step, b: Step): boolean =>
      isOwn(a) && a.place!.cell === b.place?.cell && offsetOf(a.place!) !== offsetOf(b.place)
    const clash = (a: TimedStep, b: TimedStep): boolean =>
      (a.written.has(variable) || b.written.has(variable)) && !areApart(a, b) && !isOrdered(a, b)
    if (users.some((a, at) => users.slice(at + 1).some((b) => clash(a, b)))) found.add(variable)
  }
  return new Set([...found].filter(({ storage }) => storage !== 'temp'))
}

function turnOf({ scope, section, declaration }: Field): Turn {
  const position = scope.catalogue.globals.findIndex(({ field }) => field.declaration === declaration)
  if (section === 'static') return { slot: POU_SLOT, list: declaration, position }
  return { slot: declaration.slot ?? GLOBAL_SLOT, list: [declaration.span.file, ...scope.namespace].join(), position }
}

/** Lowers the set-up of all that the top uses. The top's own code must be lowered, since it shows what that is. */
function stepsFor(frame: Frame, top: Top, root: Cell, code: Statement[]): TimedStep[] {
  const { memory, calls, written, preset, standIns } = frame.lowering
  const keys = [...written.keys()]
  const isWritten = ({ key }: Cell): boolean =>
    keys.some((each) => each.startsWith(key) && /^(?:$|[.[])/.test(each.slice(key.length)))
  const isScheduled = (block: Block): boolean => top.instances.some((each) => each.block === block)
  const steps: TimedStep[] = []
  const done = new Set<Cell | Block>()
  const once = (owner: Cell | Block, lower: (setUp: SetUp) => void, field?: Field): void => {
    if (done.has(owner)) return
    done.add(owner)
    const setUp = new SetUp(frame)
    lower(setUp)
    const turn = field ? turnOf(field) : { slot: POU_SLOT, list: owner, position: done.size }
    for (const step of setUp.steps) steps.push({ ...step, turn })
  }
  const others = top.alsoStarted ?? []
  for (const global of others.filter((each) => 'field' in each)) {
    const cell = memory.global(global)
    once(cell, (setUp) => setUp.variable(global.field, placeOf(cell)), global.field)
  }
  for (let count = -1; count < done.size;) {
    count = done.size
    const blocks = new Set([top.block, ...calls.map(({ self }) => self), ...others.filter((each) => 'kind' in each)])
    const programs = [...blocks].filter((each) => each.kind === 'program' && !isScheduled(each))
    for (const cell of [root, ...programs.map((block) => rootOf(memory.program(block)))])
      once(cell, (setUp) => setUp.value(placeOf(cell), cell.initial))
    const waiting = memory.sharedRoots().filter(([, cell]) => cell.traits.setUp && !done.has(cell))
    const roots = new Set(waiting.map(([, cell]) => cell))
    const parts = roots.size > 0 ? memory.used.filter((cell) => roots.has(rootOf(cell))) : []
    const inUse = variablesUsedBy(parts.length > 0 ? [...code, ...steps.flatMap(({ statements }) => statements)] : [])
    const usedRoots = new Set([...parts.filter(({ variable }) => inUse.has(variable!)), ...standIns.called].map(rootOf))
    for (const [field, cell] of waiting) {
      if (!usedRoots.has(cell) && !isWritten(cell)) continue
      if (!cell.traits.persists && !field.declaration.constant && !isWritten(cell)) preset.add(cell)
      once(cell, (setUp) => setUp.variable(field, placeOf(cell)), field)
    }
    for (const self of blocks) {
      const slot = self.declaration.initSlot
      if (slot === undefined || self.kind === 'function-block') continue
      const place = self.kind === 'program' ? placeOf(memory.program(self)) : undefined
      once(self, (setUp) => setUp.call({ routine: self.body, self, phase: 'slot', slot }, place))
    }
  }
  return steps.sort(inOrder)
}

/** `code` is the top's own. */
export function lowerStartUp(own: Frame, top: Top, root: Cell, code: Statement[]): Statement[] {
  const { lowering, scope } = own
  const frame = newFrame(lowering, scope)
  const written = new Set(lowering.written.keys())
  const { interference } = lowering
  // No task runs yet.
  lowering.interference = undefined
  const steps = stepsFor(frame, top, root, code)
  const prescan = [...lowerPrescan(own, top, root), ...lowerStartUpBlocks(own, top)]
  lowering.interference = interference
  // To set an instance up is not to call it, which would count as writing all of it.
  for (const key of lowering.written.keys()) if (!written.has(key)) lowering.written.delete(key)
  if (steps.length === 0) return prescan
  const open = contested(frame, steps)
  return collect(frame, () => {
    for (const { statements, used } of steps) {
      forget(
        frame,
        [...used].filter((variable) => open.has(variable)),
      )
      append(frame, statements)
    }
    forget(frame, open)
    append(frame, prescan)
  })
}

/**
 * The start-up code as a part of the cycle, once it is known what is free. The environment acts between it and the
 * first cycle, so it has its own copy of each free variable.
 */
export function onlyAtStart(frame: Frame, bodies: { isStartUp?: boolean; body: Statement[] }[]): Statement[] {
  const code = bodies.find(({ isStartUp }) => isStartUp)?.body
  if (!code) return []
  const { memory } = frame.lowering
  const used = variablesUsedBy(code)
  const free = memory.used.filter(({ variable }) => variable!.storage === 'input' && used.has(variable!))
  const copies = new Map(
    free.map(({ variable, type, dimensions }) => [
      variable!,
      memory.variable({ ...memory.temporary(type, 'early'), name: earlyName(variable!), dimensions }),
    ]),
  )
  const rewrite = expressionRewriter((each) =>
    each.kind === 'read' && copies.has(each.variable) ? { ...each, variable: copies.get(each.variable)! } : each,
  )
  const moved = rewriteStatements(code, (each) => mapExpressions(each, rewrite, (target) => rewrite(target) as Read))
  const started = read(memory.variable(memory.root('$started', BOOL, { storage: 'state', generated: true })))
  return collect(frame, () => {
    const body = [...collect(frame, () => forget(frame, copies.values())), ...moved]
    emitOnlyIf(frame, not(started), [{ kind: 'block', label: START_UP_LABEL, body }])
    emitGenerated(frame, assign(started, TRUE))
  })
}
