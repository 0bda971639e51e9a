/** What a routine writes. Of an instance whose methods it calls, that is no more than those methods write. */
import { isBlocking } from '../../../../diagnostics/diagnostic.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Field } from '../model/model.ts'
import { isOpen } from '../stand-ins/absent-names.ts'
import type { Callee, CallSite } from '../values/frame.ts'
import { isWithin, POINTED, SELF, TAKEN } from '../values/memory.ts'
import type { Checker, Report } from './checker.ts'

/** A key, and whether it may get values outside its type's range. */
type Write = [key: string, anyValue: boolean]

/** Methods that call methods of members go no deeper than instances nest, unless the code is at fault. */
const MOST_NESTING = 20

export const isBroken = ({ diagnostics, isUnbounded }: Report): boolean => isUnbounded || diagnostics.some(isBlocking)

/** The routines that run on the one instance. */
function onItself(callees: Callee[], checker: Checker): Set<Report> {
  const reports = new Set(callees.map((callee) => checker.report(callee)))
  for (const { calls } of reports)
    for (const call of calls) if (call.instance === SELF) reports.add(checker.report(call))
  return reports
}

/** Outside a call of the body, each VAR_IN_OUT stands for what the last such call has given it. */
export function mayUseEarlierInOuts(callee: Callee, checker: Checker): boolean {
  const { routine, self } = callee
  const fields = routine.kind === 'body' ? [] : (new Diagnostics().attempt(() => [...self.fields().values()]) ?? [])
  const hasInOuts = fields.some(({ section }) => section === 'in-out')
  return hasInOuts && [...onItself([callee], checker)].some(({ usesInOuts }) => usesInOuts)
}

/** Whether the routines may write their instance by a route that their own code does not show. */
function mayWriteUnseen(own: Set<Report>, callees: Callee[], checker: Checker): boolean {
  const [{ self }] = callees
  const all = checker.withCallees([...own])
  if (isOpen(self.type) || all.some((each) => isBroken(each) || each.kept.size > 0)) return true
  const entries = [...callees, ...all.flatMap(({ calls }) => calls.filter(({ instance }) => instance !== SELF))]
  if (entries.some((each) => mayUseEarlierInOuts(each, checker))) return true
  if (!all.some(({ written }) => written.has(POINTED))) return false
  // A member may still refer to what another routine has passed to it.
  const others = checker.reportsOf(self).filter((each) => !own.has(each))
  const called = [...own].flatMap(({ instances }) => [...instances])
  const meet = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`)
  return others.some(
    (each) => isBroken(each) || [...each.instances].some((key) => called.some((its) => meet(key, its))),
  )
}

export function writesOf({ written, methodsOn }: Report, checker: Checker, nesting = 0): Write[] {
  return [...written].flatMap(([key, anyValue]): Write[] => {
    const callees = nesting < MOST_NESTING ? methodsOn.get(key) : undefined
    const own = callees && onItself(callees, checker)
    if (!own || mayWriteUnseen(own, callees, checker)) return [[key, anyValue]]
    return [...own]
      .flatMap((each) => writesOf(each, checker, nesting + 1))
      .filter(([inner]) => inner.startsWith(SELF))
      .map(([inner, isAny]) => [key + inner.slice(SELF.length), isAny])
  })
}

const taking = new WeakMap<Report, Map<Field, boolean>>()

/** Whether the routine, or one that it passes the VAR_IN_OUT on to, takes the address of that. */
function takesAddress(callee: Callee, field: Field, checker: Checker): boolean {
  const report = checker.report(callee)
  const known = taking.get(report) ?? taking.set(report, new Map()).get(report)!
  if (known.has(field)) return known.get(field)!
  known.set(field, false)
  const own = report.inOuts.get(field)
  const isOwn = (key: string): boolean => own !== undefined && isWithin(key, own)
  const isPassedOn = (call: CallSite): boolean =>
    (call.instance === SELF && !field.scope.locals && takesAddress(call, field, checker)) ||
    [...(call.inOuts ?? [])].some(([inner, key]) => isOwn(key) && takesAddress(call, inner, checker))
  known.set(field, [...report.hidden.taken].some(isOwn) || report.calls.some(isPassedOn))
  return known.get(field)!
}

/** What it gives for a VAR_IN_OUT whose address is then taken. */
export function takenByCallees({ calls, inOuts }: Report, checker: Checker): Write[] {
  const isOwn = (key: string): boolean => [...inOuts.values()].some((own) => isWithin(key, own))
  return calls.flatMap((call) =>
    [...(call.self.isStandard ? [] : (call.inOuts ?? []))]
      .filter(([field, key]) => !isOwn(key) && takesAddress(call, field, checker))
      .map(([, key]): Write => [TAKEN + key, true]),
  )
}
