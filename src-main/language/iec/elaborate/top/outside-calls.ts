/** All that some routines outside the top can cause to run. A call of the top's body is its cycle, and is not followed. */
import type { Block, DataType } from '../model/model.ts'
import { Diagnostics } from '../model/errors.ts'
import { pointerOf } from '../model/pointer-types.ts'
import { blocksIn } from '../model/start-up.ts'
import { possibleCallees } from '../pointers/dispatch.ts'
import { callbacksOf } from '../stand-ins/callbacks.ts'
import type { Callee } from '../values/frame.ts'
import { SELF } from '../values/memory.ts'
import type { Checker, Report } from './checker.ts'

export const isCycle = (call: Callee, caller: Callee, top: Block): boolean =>
  call.routine === top.body && (caller.self !== top || caller.routine !== top.body)

/** The blocks whose instances lie in a value of the type, or may lie where it points. */
export function blocksReachedBy(type: DataType): Block[] {
  const target = new Diagnostics().attempt(() => pointerOf(type)?.target()) ?? type
  const heirs = target.kind === 'instance' ? possibleCallees(target.block.body, target).map(({ self }) => self) : []
  if (target.kind === 'instance') return [target.block, ...heirs]
  return blocksIn(target)
}

/** An action of the top that runs on an instance of an heir runs on the top. */
const actionsOnHeirs = ({ calls }: Report, top: Block): Callee[] =>
  calls
    .filter(({ routine, self, instance }) => routine.kind === 'action' && instance !== SELF && self !== top)
    .filter(({ routine, self }) => self.inheritsFrom(top) && top.inheritsFrom(routine.block))
    .map(({ routine }) => ({ routine, self: top }))

/** Gives each routine with its callees. Those in `hidden` are behind a call that no task is seen to make. */
export function callsFrom(
  roots: Report[],
  top: Block,
  checker: Checker,
): Map<Report, { shown: Report[]; hidden: Report[] }> {
  let meetsAbsent: boolean | undefined
  const callbacks = ({ hidden: { lent } }: Report): Callee[] => {
    const blocks = [...lent].flatMap(blocksReachedBy).filter((each) => each !== top && each.kind === 'function-block')
    if (blocks.length > 0) meetsAbsent ??= checker.withCallees(roots).some(({ standIns }) => standIns.length > 0)
    return meetsAbsent ? blocks.flatMap((each) => callbacksOf(each, true)) : []
  }
  const found = new Map<Report, { shown: Report[]; hidden: Report[] }>()
  const reports = new Set(roots)
  for (const report of reports) {
    const [shown, hidden] = [
      report.calls,
      [...report.hidden.callees, ...callbacks(report), ...actionsOnHeirs(report, top)],
    ].map((calls) =>
      calls.filter((call) => !isCycle(call, report, top) && !call.self.isStandard).map((call) => checker.report(call)),
    )
    found.set(report, { shown, hidden })
    for (const each of [...shown, ...hidden]) reports.add(each)
  }
  return found
}
