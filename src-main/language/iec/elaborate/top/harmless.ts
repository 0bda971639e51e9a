/** Whether a routine, with all that it calls, can matter only through the variables that it is given or names. */
import { isBlocking } from '../../../../diagnostics/diagnostic.ts'
import { isTextRoutine } from '../../libraries/text-routines.ts'
import { isOpen } from '../code/locals.ts'
import type { Block, Field } from '../model/model.ts'
import { parametersOf } from '../model/parameters.ts'
import { startUpCallsBy } from '../model/start-up.ts'
import type { Callee, CallSite } from '../values/frame.ts'
import { POINTED, SELF, TAKEN } from '../values/memory.ts'
import { setUpBySomeCalls, type Checker, type Report } from './checker.ts'
import { mayUseEarlierInOuts } from './writes.ts'

/** Of a routine and all that it calls. */
export interface Footprint {
  reports: Set<Report>
  /** The keys of the whole globals that they name. */
  globals: Set<string>
  /** About how many statements they come to. */
  size: number
  /** Whether they leave the instance as it is. */
  onlyReads: boolean
}

/** What it is given may have other bounds, or be of a derived block, than the check of the routine has seen. */
function mayDiffer(field: Field, { isStandard }: Block): boolean {
  if (!field.hasType) return false
  let inner = field.type()
  if (isOpen(inner)) return true
  while (inner.kind === 'array') inner = inner.element
  return !isStandard && field.section === 'in-out' && (inner.kind === 'instance' || inner.kind === 'string')
}

function isHarmless(report: Report, countsErrors: boolean): boolean {
  const { diagnostics, calls, written, kept, addresses, standIns, approximated, harm } = report
  if (report.self.isStandard && isTextRoutine(report.routine.name)) return true
  return (
    !(harm === 'any-verdict' || (harm === 'errors' && countsErrors)) &&
    kept.size + addresses.size + standIns.length + approximated.length === 0 &&
    !diagnostics.some(isBlocking) &&
    !parametersOf(report.routine, report.self).some((field) => mayDiffer(field, report.self)) &&
    setUpBySomeCalls(report).length + report.hidden.callees.length === 0 &&
    !calls.some(({ isPossible }) => isPossible) &&
    ![...written.keys()].some((key) => key === POINTED || key.startsWith(TAKEN))
  )
}

export class Harmless {
  private readonly known = new Map<Report, Footprint | undefined>()
  private readonly sizes = new Map<Report, number>()

  /** With `countsErrors`, a run-time error matters even if the PLC goes on. */
  constructor(
    private readonly checker: Checker,
    private readonly countsErrors: boolean,
  ) {}

  /** Of a call that is not on the caller's own instance. Nothing if it is not harmless. */
  footprintOf(callee: Callee): Footprint | undefined {
    return mayUseEarlierInOuts(callee, this.checker) ? undefined : this.whileBound(callee)
  }

  /** About how many of the statements that the routine comes to are those of harmless calls. */
  sizeIn(callee: Callee): number {
    const report = this.checker.report(callee)
    if (!this.sizes.has(report)) {
      this.sizes.set(report, 0)
      const own = (call: Callee): number => this.ofCall(call)?.size ?? this.sizeIn(call)
      const calls = [
        ...report.calls.filter(({ isPossible }) => !isPossible),
        ...startUpCallsBy(report.routine, report.self),
      ]
      this.sizes.set(
        report,
        calls.reduce((sum, call) => sum + own(call), 0),
      )
    }
    return this.sizes.get(report)!
  }

  private ofCall(call: Callee & Pick<CallSite, 'instance'>): Footprint | undefined {
    return call.instance === SELF ? this.whileBound(call) : this.footprintOf(call)
  }

  private whileBound(callee: Callee): Footprint | undefined {
    const report = this.checker.report(callee)
    if (!this.known.has(report)) {
      // A call of itself finds this, and recursion can run past its bound.
      this.known.set(report, undefined)
      this.known.set(report, this.find(report))
    }
    return this.known.get(report)
  }

  private find(report: Report): Footprint | undefined {
    if (!isHarmless(report, this.countsErrors)) return undefined
    const all = {
      reports: new Set([report]),
      globals: new Set(report.globals),
      size: report.size,
      onlyReads: report.onlyReads,
    }
    for (const call of report.calls) {
      const inner = this.ofCall(call)
      if (!inner) return undefined
      for (const each of inner.reports) all.reports.add(each)
      for (const key of inner.globals) all.globals.add(key)
      all.size += inner.size
      all.onlyReads &&= inner.onlyReads
    }
    return all
  }
}
