/** Builds the flat program of one top POU, in its environment. */
import { TRUE } from '../../../../program/build.ts'
import type { ModelSummary, Program, Statement, Variable } from '../../../../program/program.ts'
import { withUniqueSites } from '../../../../program/sites.ts'
import type { Focus, ProgramSource } from '../../../../program/task.ts'
import { TIME } from '../../../../program/types.ts'
import { isInternal } from '../../../../program/variables.ts'
import { allOf, forEachStatement, usageOf, variablesRead, type Usage } from '../../../../program/walk.ts'
import { rememberPrevious, rememberStartUp } from '../code/previous.ts'
import { keyOf } from '../model/data-types.ts'
import { unionsAtStart } from '../pointers/unions.ts'
import { startEnums } from '../values/enum-defaults.ts'
import { collect, emitGenerated, type Lowering } from '../values/frame.ts'
import { ancestry } from '../values/memory.ts'
import { forEachElement } from '../values/places.ts'
import { aliasesOf } from './aliases.ts'
import type { Checker } from './checker.ts'
import { advanceClock, startOfCycle } from './cycle-start.ts'
import { definitionsOf } from './definitions.ts'
import { COMMAND, type Environment } from './environment.ts'
import { instancesIn } from './instances.ts'
import { mayBeCommanded, mayBeWritten } from './interference.ts'
import { startLibraryState } from './library-state.ts'
import { Omissions } from './omissions.ts'
import type { Writer } from './outside-writes.ts'
import { warmRestart } from './restart.ts'
import { Schedule, tickTime, type TaskBody } from './schedule.ts'
import { onlyAtStart } from './start-up.ts'
import { surround, type Surrounded } from './surround.ts'
import { ANY_CYCLE_TIME, cycleTimeOf, instancesOf, Reach } from './tasks.ts'
import type { Top } from './top.ts'
import { initialisedByInstances, irregularityOf } from './uses.ts'
import { finishVariables, startsUnknown } from './variables.ts'

/** What the top has written may be overwritten before its cycle ends. */
function lastWords({ frame, usage: { written }, environment }: Surrounded): Statement[] {
  const exposed = [...environment.writers].filter(
    ([variable, { interrupts }]) => interrupts && written.has(variable) && !isInternal(variable),
  )
  return collect(frame, () => {
    for (const [variable] of exposed) forEachElement(frame, variable, (element) => mayBeWritten(frame, element))
  })
}

function summaryOf(
  { writers, parts }: Environment,
  variables: Variable[],
  { written, read: wasRead }: Usage,
): Pick<ModelSummary, 'free' | 'reasons' | 'fixed'> {
  const visible = variables.filter((variable) => !isInternal(variable))
  const free = visible.filter(
    (each) => writers.has(each) && (wasRead.has(each) || written.has(each) || each.role !== 'global'),
  )
  const reasonOf = ({ reason, interrupts }: Writer): string =>
    interrupts ? `${reason}, also between two reads` : reason
  return {
    free: [...free, ...parts].map(({ name }) => name),
    reasons: Object.fromEntries([
      ...free.map((variable) => [variable.name, reasonOf(writers.get(variable)!)]),
      ...parts.map(({ name }) => [name, COMMAND]),
    ]),
    fixed: visible
      .filter(
        (each) => each.storage === 'state' && each.initial !== 'arbitrary' && wasRead.has(each) && !written.has(each),
      )
      .map(({ name }) => name),
  }
}

function standInsOf({ standIns }: Lowering, code: Statement[]): string[] {
  const names = new Set(standIns.names)
  forEachStatement(code, (each) => void (each.kind === 'choose' && each.standIn && names.add(each.standIn)))
  return [...names].sort()
}

/** A top that its task calls only now and then waits longer, and one that it calls twice not at all. */
function timeBetweenCycles(top: Top, reach: Reach, checker: Checker): ModelSummary['cycleTime'] {
  if (top.isConfiguration) return tickTime([...new Set(top.instances.map(({ task }) => task))])
  const time = cycleTimeOf(reach.tasksOf(top.block).map(({ interval }) => interval))
  const { maySkip, mayRepeat } = irregularityOf(top, reach, checker)
  if (!maySkip && !mayRepeat) return time
  return { min: mayRepeat ? 0 : time.min, max: maySkip ? ANY_CYCLE_TIME.max : time.max, origin: 'calls' }
}

export function lowerProgram(top: Top, checker: Checker, source: ProgramSource, focus?: Focus): Program {
  const { settings } = source
  const { block } = top
  const { catalogue } = block.scope
  const reach = new Reach(instancesOf(catalogue), checker)
  const cycleTime = settings.cycleTime
    ? { ...settings.cycleTime, origin: 'setting' as const }
    : timeBetweenCycles(top, reach, checker)
  const omissions = focus && new Omissions(checker, block, focus)
  const surrounded = surround(top, checker, reach, { ...source, settings: { ...settings, cycleTime } }, omissions)
  const { frame, constants, overlaps, environment } = surrounded
  const { lowering } = frame
  const { memory } = lowering
  const omitted = lowering.isLarge && omissions?.isPromising() ? omissions.touched(memory.used) : undefined
  const isComputed = (variable: Variable): boolean => !omitted?.has(variable)

  const ending = overlaps.followWrites(lastWords(surrounded))
  const bodies = surrounded.bodies.map((each) => ({ ...each, body: overlaps.followWrites(each.body) }))
  const code = bodies.flatMap(({ body }) => body)
  const usage = bodies.every(({ body }, at) => body === surrounded.bodies[at].body) ? surrounded.usage : usageOf(code)
  const spreading = overlaps.atStart(allOf(surrounded.usage))
  const agreeing = unionsAtStart(frame)
  const ticking = lowering.clock ? advanceClock(frame, lowering.clock) : []
  const commanded = collect(frame, () => environment.parts.forEach((part) => mayBeCommanded(frame, part)))
  const declared = finishVariables(memory.used, (variable) => environment.writers.get(variable)?.anyValue === true)
  const varying = settings.environment === 'closed' ? new Set() : initialisedByInstances(top)
  for (const cell of varying.size > 0 ? memory.used : []) {
    const isOwn = ancestry(cell).some(({ field, parent }) => parent?.name === '' && varying.has(field))
    if (isOwn && cell.variable!.storage === 'state' && !isInternal(cell.variable!)) cell.variable!.initial = 'arbitrary'
  }
  for (const cell of memory.used.filter(startsUnknown)) cell.variable!.initial = 'arbitrary'
  startLibraryState(lowering, catalogue.dialect, code)
  const domain = { low: BigInt(cycleTime.min), high: BigInt(cycleTime.max) }
  const elapsed: Variable = { name: '$elapsed', type: TIME, storage: 'input', domain, generated: true }
  const start = collect(frame, () => {
    startEnums(frame)
    startOfCycle(frame, declared.filter(isComputed), elapsed, code)
    for (const statement of [...ticking, ...commanded, ...spreading, ...agreeing]) emitGenerated(frame, statement)
  })
  const endOfCycle = rememberPrevious(lowering, code)
  const tasks = bodies.filter(({ task }) => task) as TaskBody[]
  const schedule = bodies.at(-1)!.task ? new Schedule(tasks, frame, omissions?.sharing(memory.used, tasks)) : undefined
  const body = [
    ...rememberStartUp(lowering, onlyAtStart(frame, bodies)),
    ...(schedule?.statements() ?? bodies.at(-1)!.body),
    ...ending,
  ]

  const remembered = lowering.remembered.map(({ variable, value }) => {
    const sources = 'storage' in value ? [value] : [...variablesRead([value])]
    return Object.assign(variable, sources.every(({ retained }) => retained) && { retained: true })
  })
  const state = [
    ...declared,
    ...remembered,
    ...finishVariables(memory.used.slice(declared.length)),
    ...(schedule?.variables ?? []),
  ]
  const warm =
    settings.environment === 'closed'
      ? undefined
      : warmRestart(frame, state.filter(isComputed), [...start, ...body, ...endOfCycle], omissions?.mayChangeRetained())
  const aliases = aliasesOf(frame, top)
  const readings = [...lowering.readings.values()]
  const variables = [
    ...state,
    ...readings.map(({ variable }) => variable),
    ...(warm ? [warm.restart, ...warm.temporaries] : []),
    elapsed,
  ]
  return withUniqueSites({
    name: block.name,
    kind: 'plc',
    variables,
    startOfCycle: warm ? [warm.reset, ...start] : start,
    actions: [{ label: 'scan', guard: TRUE, body, span: block.declaration.span }],
    endOfCycle,
    elapsed,
    restart: warm?.restart,
    oversize: lowering.sharesCalls && !lowering.simulation ? checker.exceededLimit(block) : undefined,
    ...(lowering.isLarge && { isLarge: true }),
    ...(omitted && { omitted }),
    readings,
    instances: instancesIn(memory.used),
    functions: catalogue.blocks.filter(({ kind }) => kind === 'function').map(({ name }) => keyOf(name)),
    model: {
      dialect: catalogue.dialect.name,
      cycleTime,
      ...summaryOf(environment, declared, usage),
      restarts: warm !== undefined,
      standIns: standInsOf(lowering, code),
    },
    ...(aliases.length > 0 && { aliases }),
    definitions: definitionsOf(frame, constants, variables),
    properties: [...lowering.assertions].map(([{ span }, id]) => ({ name: id, formula: `assert ${id}`, span })),
    notes: lowering.diagnostics.all,
  })
}
