/** The order in which operands are evaluated. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { apply, assign, convert, equal, not } from '../../../../program/build.ts'
import type { Expression, Statement, Variable } from '../../../../program/program.ts'
import { variablesRead, variablesUsedBy, variablesWritten } from '../../../../program/walk.ts'
import { DINT } from '../model/elementary.ts'
import { collect, emitGenerated, emitOnlyIf, rulesOf, type Frame } from './frame.ts'
import { scalar, type Aggregate, type Operand, type Place, type Reference, type Scalar } from './operand.ts'
import {
  copy,
  copyText,
  freeze,
  freezePlace,
  leavesOf,
  offsetConstant,
  targetOf,
  temporary,
  valueAt,
} from './places.ts'
import { reading } from './readings.ts'
import { asType } from './registers.ts'
import { writesAny } from './writes-any.ts'

export function operandAt(frame: Frame, place: Place, span: Span): Scalar | Aggregate {
  const { type } = place
  if (type.kind !== 'scalar') return { kind: 'aggregate', place, span }
  const operand = scalar(type, valueAt(frame, place), span)
  return type.nominal ? asType(type.nominal, operand) : operand
}

type Evaluated = Operand | Reference

/** Not for what a pointer leads to. */
function variablesOf(frame: Frame, item: Evaluated): Variable[] {
  const readBy = (...parts: (Expression | undefined)[]): Variable[] => [
    ...variablesRead(parts.filter((each) => each !== undefined)),
  ]
  if (item.kind === 'scalar') return readBy(item.value)
  if (item.kind === 'reference') return readBy(item.place.offset, item.place.guard?.inside)
  if (item.kind !== 'aggregate') return []
  return [...readBy(item.place.offset), ...leavesOf(frame, item.place.cell).flatMap(({ variable }) => variable ?? [])]
}

const isPointedAt = (item: Evaluated): boolean => item.kind === 'aggregate' && item.place.cell.traits.indirect === true

function dependsOn(frame: Frame, item: Evaluated, written: Set<Variable>): boolean {
  if (isPointedAt(item)) return [...written].some(({ name }) => !/^[a-z]+\$\d+$/.test(name))
  return variablesOf(frame, item).some((variable) => written.has(variable))
}

function isChangedBy(frame: Frame, item: Evaluated, statements: Statement[]): boolean {
  // Which views of an absent value are read is not known yet.
  if (item.kind === 'aggregate' && item.place.type.kind === 'absent') return true
  if (isPointedAt(item)) return dependsOn(frame, item, variablesWritten(statements))
  return writesAny(statements, variablesOf(frame, item))
}

/** What later writes cannot change. */
export function snapshot<T extends Evaluated>(frame: Frame, item: T): T {
  if (item.kind === 'scalar') {
    const register = item.register && { ...item.register, value: freeze(frame, item.register.value) }
    return { ...item, value: freeze(frame, item.value), register }
  }
  if (item.kind === 'reference') return { ...item, place: freezePlace(frame, item.place) }
  if (item.kind !== 'aggregate') return item
  const place = temporary(frame, item.place.type, 'value')
  if (place.type.kind === 'string') copyText(frame, place, item.place)
  else copy(frame, place, item.place)
  return { ...item, place }
}

/** Whether `others` write what the operand, or the statements that compute it, use. */
function isDisturbed(frame: Frame, item: Evaluated, statements: Statement[], others: Statement[]): boolean {
  if (statements.length === 0 && !isPointedAt(item)) return writesAny(others, variablesOf(frame, item))
  const written = variablesWritten(others)
  if (written.size === 0) return false
  const touched = [...variablesUsedBy(statements)]
  return dependsOn(frame, item, written) || touched.some((variable) => written.has(variable))
}

/** The pairs of operands of which one changes what the other uses. */
function conflicts(frame: Frame, items: Evaluated[], effects: Statement[][]): [number, number][] {
  const disturbs = (a: number, b: number): boolean =>
    effects[a].length > 0 && isDisturbed(frame, items[b], effects[b], effects[a])
  return [...items.keys()].flatMap((later) =>
    [...Array(later).keys()]
      .filter((earlier) => disturbs(earlier, later) || disturbs(later, earlier))
      .map((earlier): [number, number] => [earlier, later]),
  )
}

/** Runs each operand's effects and saves its value in the round that counts the operands that come before it. */
function inAnyOrder(frame: Frame, items: Evaluated[], effects: Statement[][], pairs: [number, number][]): void {
  const site = frame.lowering.memory.internalName('order')
  const place = `in line ${frame.statement?.span.line}, operand`
  const ranks = items.map(() => offsetConstant(0))
  const rivals = [...new Set(pairs.flat())].sort((a, b) => a - b)
  for (const [earlier, later] of rivals.flatMap((b, at) => rivals.slice(0, at).map((a) => [a, b]))) {
    const isSwapped = reading(frame, {
      name: `${site}.${earlier}.${later}`,
      ifTrue: `${place} ${later + 1} is evaluated before operand ${earlier + 1}`,
      ifFalse: `${place} ${earlier + 1} is evaluated before operand ${later + 1}`,
    })
    ranks[earlier] = apply('add', [ranks[earlier], convert(isSwapped, DINT.machine)])
    ranks[later] = apply('add', [ranks[later], convert(not(isSwapped), DINT.machine)])
  }
  const round = targetOf(frame, temporary(frame, DINT, 'round'))
  const body = collect(frame, () => {
    effects.forEach((statements, index) => {
      const saving = collect(frame, () => (items[index] = snapshot(frame, items[index])))
      emitOnlyIf(frame, equal(round, ranks[index]), [...statements, ...saving])
    })
    emitGenerated(frame, assign(round, apply('add', [round, offsetConstant(1)])))
  })
  emitGenerated(frame, assign(round, offsetConstant(0)))
  const condition = apply('lt', [round, offsetConstant(rivals.length)])
  emitGenerated(frame, { kind: 'while', condition, body, bound: rivals.length })
}

/**
 * Evaluates from left to right, or in any order that the dialect allows. Calls become statements ahead of the
 * expression that holds them, so a value is saved if a call to its right changes what it reads. The statements from
 * `start` on belong to the first operand.
 */
export function inOrder<T extends Evaluated[]>(
  frame: Frame,
  steps: { [K in keyof T]: () => T[K] },
  start = frame.lowering.statements.length,
): T {
  const { statements, inlines } = frame.lowering
  const ends: number[] = []
  const items = steps.map((step): Evaluated => {
    const item = step()
    ends.push(statements.length)
    return item
  })
  if (inlines && rulesOf(frame).operators.anyOrder && statements.length > start) {
    const effects = ends.map((end, index) => statements.slice(ends[index - 1] ?? start, end))
    const pairs = items.length > 1 ? conflicts(frame, items, effects) : []
    if (pairs.length > 0) {
      statements.length = start
      inAnyOrder(frame, items, effects, pairs)
      return items as T
    }
  }
  for (let index = items.length - 2; index >= 0; index--) {
    if (ends[index] === statements.length || !isChangedBy(frame, items[index], statements.slice(ends[index]))) continue
    const saving: Statement[] = collect(frame, () => (items[index] = snapshot(frame, items[index])))
    statements.splice(ends[index], 0, ...saving)
  }
  return items as T
}
