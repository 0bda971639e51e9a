/** A call through an interface, a pointer or a reference runs the routine of whichever instance is found there. */
import { isConstant } from '../../../../program/build.ts'
import type { Expression } from '../../../../program/program.ts'
import { keyOf } from '../model/data-types.ts'
import { Diagnostics, problem } from '../model/errors.ts'
import type { Block, InstanceType, Routine } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { emitLate } from '../values/absent.ts'
import {
  collect,
  emitGenerated,
  emitLabelled,
  emitOnlyIf,
  leave,
  newLabel,
  type Callee,
  type Frame,
} from '../values/frame.ts'
import { ancestry } from '../values/memory.ts'
import type { Argument, Place } from '../values/operand.ts'
import { freezePlace, temporary } from '../values/places.ts'
import { conditionOf, missed } from './access.ts'
import { forget, forgetOutside, isOutside } from './outside.ts'
import { plumbing, putNumber, register } from './plumbing.ts'
import { spaceOf } from './space.ts'
import { partOf, viewOf } from './views.ts'
import { BOOL } from '../../../../program/types.ts'

/** The routine that the block runs for a call of this one. */
function overrideOf(routine: Routine, block: Block): Routine | undefined {
  if (routine.kind === 'body') return block.body
  const member = block.members().get(keyOf(routine.name.split('.').at(-1)!))
  return member?.kind === 'property' ? member[routine.result === undefined ? 'set' : 'get'] : member?.routine
}

const heirs = new WeakMap<Block, Block[]>()

/** What a call on an unknown instance of the type may run. */
export function possibleCallees(routine: Routine, { block }: InstanceType): Callee[] {
  const ignored = new Diagnostics()
  if (!heirs.has(block)) {
    const { blocks } = block.scope.catalogue
    heirs.set(
      block,
      blocks.filter(
        (each) => each !== block && each.kind === 'function-block' && ignored.attempt(() => each.isA(block)),
      ),
    )
  }
  return heirs.get(block)!.flatMap((self) => {
    const own = ignored.attempt(() => overrideOf(routine, self))
    return own ? { routine: own, self } : []
  })
}

/** What an instance of the heir runs in place of its base's routines. */
export function overridesOf(heir: Block, base: Block): Callee[] {
  const own = (): (Routine | undefined)[] => base.routines().map((routine) => overrideOf(routine, heir))
  return (new Diagnostics().attempt(own) ?? []).flatMap((routine) =>
    routine && !base.inheritsFrom(routine.block) ? { routine, self: heir } : [],
  )
}

/** An override has parameters of its own, in the same order. */
function argumentsFor(own: Routine, self: Block, declared: Routine, type: InstanceType, given: Argument[]): Argument[] {
  if (own.kind === 'body' || own === declared) return given
  const [from, to] = [parametersOf(declared, type.block), parametersOf(own, self)]
  return given.map((argument) => {
    const { name } = argument.field
    const field = to.find((each) => keyOf(each.name) === keyOf(name)) ?? to[from.indexOf(argument.field)]
    if (!field) throw problem('badCall', `${own.name} has no parameter ${name}`, argument.span)
    return { ...argument, field }
  })
}

export const stoodIn = (routine: Routine): Routine => ({
  ...routine,
  statements: [{ kind: 'stand-in', name: routine.name, span: routine.span }],
})

/** Whether the block runs the routine for a call of its name, and some heir runs another. */
export const isOverridden = (routine: Routine, type: InstanceType): boolean =>
  overrideOf(routine, type.block) === routine && possibleCallees(routine, type).some((each) => each.routine !== routine)

type Run = (routine: Routine, self: Place, given: Argument[]) => void

/** An instance outside may be of any heir, so a stand-in takes the call. It may write what the heirs that we have name. */
export function callOutside(
  frame: Frame,
  routine: Routine,
  type: InstanceType,
  given: Argument[],
  run: Run,
  self = temporary(frame, type, 'outside'),
): void {
  const { name } = routine
  const { lowering } = frame
  run(stoodIn(routine), self, given)
  const callees = [{ routine, self: type.block }, ...possibleCallees(routine, type)]
  const named = new Set(callees.flatMap((callee) => [...lowering.namedBy!(callee)]))
  forgetOutside({ ...frame, standIn: { standIn: name } })
  emitLate(frame, { standIn: name, doubtful: true }, (late) => {
    const shared = lowering.memory.used.filter(({ traits }) => traits.shared && !traits.constant)
    for (const cell of shared) if (ancestry(cell).some(({ key }) => named.has(key))) forget(late, cell)
  })
}

/** Emits `run` for each instance that the place may be. */
export function dispatch(frame: Frame, routine: Routine, instance: Place, given: Argument[], run: Run): void {
  const place = freezePlace(frame, instance)
  const type = place.type as InstanceType
  const view = viewOf(place)
  const space = spaceOf(frame)
  const end = newLabel(frame, 'dispatched')
  const branch = (test: Expression, call: () => void): void => {
    if (isConstant(test, false)) return
    const holds = register(frame, BOOL, 'found')
    plumbing(frame, () => putNumber(frame, holds, test))
    emitOnlyIf(frame, holds, [...collect(frame, call), ...collect(frame, () => emitGenerated(frame, leave(end)))])
  }
  const cases = view.cases.filter(({ place: { cell } }) => !space.objectOf(cell).outside)
  const isChoice = Number(cases.length > 1)
  const chosen: Run = (...call) => {
    frame.lowering.choices += isChoice
    try {
      run(...call)
    } finally {
      frame.lowering.choices -= isChoice
    }
  }
  const body = collect(frame, () => {
    for (const each of cases) {
      const self = partOf(frame, each, place)
      const { block } = self.type as InstanceType
      const own = overrideOf(routine, block)
      branch(conditionOf(frame, each), () => {
        // Which element it is does not depend on where the variables lie.
        const offset = self.offset && register(frame, self.offset.type, 'element')
        if (offset) plumbing(frame, () => putNumber(frame, offset, self.offset!))
        if (own) chosen(own, { ...self, offset }, argumentsFor(own, block, routine, type, given))
        // It inherits the routine from an absent base.
        else callOutside(frame, routine, type, given, run)
      })
    }
    branch(isOutside(frame, view), () => callOutside(frame, routine, type, given, run))
    plumbing(frame, () => missed(frame, view, true))
  })
  emitLabelled(frame, end, body)
}
