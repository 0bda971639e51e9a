/** What a top shares is known once it is lowered, and decides how it is lowered. This goes round until the two agree. */
import type { Variable } from '../../../../program/program.ts'
import type { ProgramSource } from '../../../../program/task.ts'
import { usageOf, type Usage } from '../../../../program/walk.ts'
import { spaceOf } from '../pointers/space.ts'
import type { Callee, Interference } from '../values/frame.ts'
import type { Checker } from './checker.ts'
import { Environment } from './environment.ts'
import { exposeTo, learnFrom, noteEscapes } from './escapes.ts'
import { interferenceOn } from './interference.ts'
import { layoutsOf } from './layouts.ts'
import { lowerTop, type LoweredTop } from './lower-top.ts'
import type { Omissions } from './omissions.ts'
import { Outsiders } from './outsiders.ts'
import { Overlaps } from './overlaps.ts'
import { sharedVariables, type TaskBody } from './schedule.ts'
import { instancesOf, type Reach } from './tasks.ts'
import type { Top } from './top.ts'

interface InEnvironment extends LoweredTop {
  overlaps: Overlaps
  environment: Environment
}

export interface Surrounded extends InEnvironment {
  /** Of the code as it is written. */
  usage: Usage
}

const usageIn = ({ bodies }: LoweredTop): Usage => usageOf(bodies.flatMap(({ body }) => body))

/** The keys of the shared cells that the code uses. */
function sharedInUse({ frame }: LoweredTop, { read, written }: Usage): string[] {
  return frame.lowering.memory.used
    .filter(({ traits, variable }) => traits.shared && (read.has(variable!) || written.has(variable!)))
    .map(({ key }) => key)
}

/** The keys of the cells that can change between two reads: by the environment, and by the top's own tasks. */
class Interrupted {
  readonly overwritten = new Set<string>()
  readonly shared = new Set<string>()

  get size(): number {
    return this.overwritten.size + this.shared.size
  }

  /** Gives whether there are more. */
  addFrom({ frame, bodies, environment }: InEnvironment): boolean {
    const before = this.size
    const betweenTasks: Set<Variable> = sharedVariables(bodies.filter(({ task }) => task) as TaskBody[], frame)
    for (const { key, variable } of frame.lowering.memory.used) {
      if (environment.writers.get(variable!)?.interrupts) this.overwritten.add(key)
      if (betweenTasks.has(variable!)) this.shared.add(key)
    }
    return this.size > before
  }
}

export function surround(
  top: Top,
  checker: Checker,
  reach: Reach,
  source: ProgramSource,
  omissions?: Omissions,
): Surrounded {
  const { block } = top
  const layouts = layoutsOf(block.scope.catalogue.dialect, block.declaration.span.file)
  const isClosed = source.settings.environment === 'closed'
  const outsidersOf = (callees: Callee[], used: string[] = [], absent: string[] = []): Outsiders => {
    const called = new Set(callees.map(({ self }) => self))
    return new Outsiders({ top, checker, reach, called, used, absent, layouts, sources: source.sources, isClosed })
  }

  const within = (each: LoweredTop, outsiders: Outsiders): InEnvironment => {
    noteEscapes(each.frame, top, outsiders)
    outsiders.lend(each.frame.lowering)
    const overlaps = new Overlaps(each.frame, layouts)
    const body = each.bodies.flatMap(({ body }) => body)
    const environment = new Environment({ top, lowering: each.frame.lowering, outsiders, overlaps, body })
    return { ...each, overlaps, environment }
  }
  const interrupted = new Interrupted()
  const interference = (): Interference | undefined =>
    interrupted.size > 0 ? interferenceOn(interrupted.overwritten, interrupted.shared) : undefined

  // What is exposed or interrupted even if the top makes every call that it can is known early, which saves a pass.
  let fewest: Outsiders | undefined
  const anticipate = (pass: LoweredTop): void => {
    const { frame } = pass
    const { leadsOutside } = spaceOf(frame)
    const mayBeInterrupted = !fewest && frame.lowering.isLarge && instancesOf(block.scope.catalogue).length > 1
    if (!leadsOutside && !mayBeInterrupted) return
    const roots = [{ routine: block.body, self: block }, ...frame.lowering.calls]
    fewest ??= outsidersOf(checker.withCallees(roots.map((each) => checker.report(each))))
    if (mayBeInterrupted) interrupted.addFrom(within(pass, fewest))
    else noteEscapes(frame, top, fewest)
    exposeTo(frame, fewest)
  }
  const first = lowerTop(top, checker, source, { anticipate, interference, omissions })
  const { calls, standIns } = first.frame.lowering
  const absent = [...standIns.called].map(({ key }) => key)
  const usage = usageIn(first)
  const outsiders = outsidersOf(calls, [...sharedInUse(first, usage), ...(omissions?.globals() ?? [])], absent)

  const withUsage = (last: InEnvironment): Surrounded => ({
    ...last,
    usage: last.bodies === first.bodies ? usage : usageIn(last),
  })

  for (let current = within(first, outsiders); ;) {
    const hasLearnt = learnFrom(current.frame, current.environment, outsiders)
    const isInterrupted = interrupted.addFrom(current)
    if (!hasLearnt && !isInterrupted) return withUsage(current)
    const { isUsed } = spaceOf(current.frame)
    const earlier = isUsed || (current.frame.lowering.isLarge && omissions?.isPromising()) ? current : undefined
    current = within(lowerTop(top, checker, source, { interference, earlier, omissions }), outsiders)
    // Without pointers, a pass finds nothing that the first has not.
    if (!isUsed) return withUsage(current)
  }
}
