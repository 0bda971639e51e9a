import { MILLISECOND } from '../language/iec/elaborate/model/elementary.ts'
import { quantityOf } from '../language/iec/elaborate/values/exact.ts'
import type * as syntax from '../language/iec/syntax/tree.ts'
import { and, apply, assign, constant, ite, not, or, read } from '../program/build.ts'
import type { Expression } from '../program/program.ts'
import { BOOL, rangeOf, TIME, typeHolding } from '../program/types.ts'
import { fixedValue } from '../program/variables.ts'
import type { TermCompiler } from './conditions.ts'
import type { Formula } from './formula.ts'
import type { Monitor } from './monitor.ts'

/** Longer waits are measured in time where the cycle time is fixed, since the engine can leap over time. */
const MOST_COUNTED_CYCLES = 32n

function limitOf(term: syntax.Expression, terms: TermCompiler): { amount: bigint; isTime: boolean } {
  const operand = terms.operand(term)
  const { value } = quantityOf(operand)
  const { family, tick } = operand.kind === 'scalar' ? operand.type : {}
  const isTime = family === 'duration' && tick === MILLISECOND
  const amount = value.kind === 'constant' && typeof value.value === 'bigint' ? value.value : -1n
  if (amount < 0n || amount >= rangeOf(TIME).high || (tick && !isTime)) {
    throw terms.source.error('PR016', 'The limit must be a constant: a number of cycles or a TIME, not negative', term)
  }
  return { amount, isTime }
}

/** Both forms of `whenever`. Only the oldest unanswered trigger matters. Gives the condition that one is pending. */
export function watchResponse(
  formula: Formula & { form: 'whenever' },
  monitor: Monitor,
  terms: TermCompiler,
): Expression {
  const trigger = terms.condition(formula.trigger)
  const response = terms.condition(formula.response)
  const { amount, isTime } = limitOf(formula.limit, terms)
  const { elapsed } = monitor.program
  if (isTime && !elapsed)
    throw terms.source.error('PR016', 'This model has no clock: give a number of steps', formula.limit)

  const cycleTime = elapsed && fixedValue(elapsed)
  const asTime = cycleTime && amount > MOST_COUNTED_CYCLES ? amount * cycleTime : undefined
  const milliseconds = isTime ? amount : asTime && asTime < rangeOf(TIME).high ? asTime : undefined

  // `waited` is negative while nothing is pending.
  const waited =
    milliseconds === undefined
      ? monitor.declare('waited', typeHolding({ low: -1n, high: amount }), 'state', { initial: [-1n] })
      : monitor.stopwatch(elapsed!)
  const number = (value: bigint): Expression => constant(waited.type, value)
  const isPending = apply('le', [number(0n), read(waited)])
  const goneOn = milliseconds === undefined ? apply('add', [read(waited), number(1n)]) : read(waited)
  if (formula.isHeld) {
    // Here `waited` is how long the trigger has held. A count stays at the limit, and a stopwatch saturates.
    const isDue = apply('le', [number(milliseconds ?? amount), read(waited)])
    const counted = milliseconds === undefined ? ite(isDue, read(waited), goneOn) : goneOn
    const owes = monitor.declare('owes', BOOL, 'state')
    monitor.atEnd.push(
      assign(waited, ite(trigger.holds, ite(isPending, counted, number(0n)), number(-1n))),
      assign(owes, and(trigger.holds, not(response.holds))),
      monitor.assertion(trigger.defined, response.defined, not(and(isDue, read(owes)))),
    )
    return read(owes)
  }
  const waits = monitor.declare('waits', BOOL, 'temp')
  // The next EoC can be as late as the longest cycle time.
  const longest = milliseconds === undefined ? amount - 1n : milliseconds - elapsed!.domain!.high

  monitor.atEnd.push(
    assign(waits, and(or(isPending, trigger.holds), not(response.holds))),
    assign(waited, ite(read(waits), ite(isPending, goneOn, number(0n)), number(-1n))),
    monitor.assertion(
      trigger.defined,
      response.defined,
      or(not(read(waits)), apply('le', [read(waited), number(longest)])),
    ),
  )
  return isPending
}
