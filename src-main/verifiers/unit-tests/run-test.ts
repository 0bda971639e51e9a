/**
 * Runs a unit test in the simulator. Nothing acts on it from outside, so one run decides it, unless the run draws values
 * or the vendor leaves a point open. It passes only if it does so whatever those are.
 */
import { InputError } from '../../diagnostics/diagnostic.ts'
import { loadProgram } from '../../language/load.ts'
import type { Program, Reading } from '../../program/program.ts'
import { replay } from '../../program/replay.ts'
import type { Task } from '../../program/task.ts'
import { asTestFormula, OTHER_TESTS } from '../../program/unit-test.ts'
import { compileQuery } from '../../properties/compile.ts'
import type { RunOutcome } from '../run.ts'
import { at, OutOfTime, Runs, stepOf, type Run } from './runs.ts'
import type { Source } from './taint.ts'

/** Larger bounds make a slower program, so they are tried only if the smaller ones cut a test off. */
const BOUNDS = [
  { memoryBound: 32, recursions: 5 },
  { memoryBound: 256, recursions: 16 },
]

const said = ({ reason = 'It passes' }: Run): string => reason

function nameOf(source: Source): string {
  if (!('kind' in source))
    return `the value with which ${source.name.startsWith('$') ? 'the clock' : source.name} starts`
  return source.standIn
    ? `the stand-in for ${source.standIn}`
    : `a value that the vendor does not define${at(source.span)}`
}

function settled(run: Run): Run {
  if (!run.restsOn) return run
  return {
    ...run,
    verdict: 'unknown',
    reason: `It rests on ${nameOf(run.restsOn)}. With the simulator's values: ${said(run)}`,
  }
}

/** Tries each way of answering the open points that its runs come across. */
function underAllReadings(runs: Runs, isLean: boolean): Run {
  const first = settled(runs.run([]))
  if (first.verdict === 'unknown' || (isLean && first.hasMissed)) return first
  const waiting: { turned: Reading[]; decided: Reading[] }[] = []
  const branch = ({ asked }: Run, turned: Reading[], decided: Reading[]): void => {
    const open = asked.filter((each) => !decided.includes(each))
    open.forEach((each, index) =>
      waiting.push({ turned: [...turned, each], decided: [...decided, ...open.slice(0, index + 1)] }),
    )
  }
  branch(first, [], [])
  for (const { turned, decided } of waiting) {
    const other = settled(runs.run(turned))
    if (isLean && other.hasMissed) return other
    if (other.verdict === first.verdict) {
      branch(other, turned, decided)
      continue
    }
    const [ifFalse, ifTrue] = (['ifFalse', 'ifTrue'] as const).map((answer) =>
      turned.map((each) => each[answer]).join(', and '),
    )
    return {
      ...other,
      verdict: 'unknown',
      reason: `It depends on the PLC. If ${ifFalse}: ${said(first)}. If ${ifTrue}: ${said(other)}`,
    }
  }
  return first
}

function outcomeOf(program: Program, { verdict, reason, cycles, restsOn }: Run, task: Task): RunOutcome {
  const dependsOn = restsOn ? [`${nameOf(restsOn)} is as in the simulator`] : []
  const nothing = { warnings: [], freeVariables: [], commands: [], log: '' }
  const outcome = { verdict, reason, method: 'simulation', model: program.model, dependsOn, ...nothing }
  if (verdict !== 'false') return outcome
  const query = compileQuery(program, task.property, [], task.settings)
  const { trace, end } = replay(query, { steps: [{ ...stepOf(program), repeat: cycles }] })
  return { ...outcome, trace, cycles, spurious: end !== 'violation' }
}

/** Tests often share globals that are only scratch space. So a test runs alone first, and with the others if they matter. */
export async function runTest(task: Task, secondsLeft: () => number, isOnlyTask = false): Promise<RunOutcome> {
  const bounds = [...BOUNDS]
  const simulation = { isAlone: true, isBrief: true, isLean: true, isOnlyTask }
  let last: RunOutcome | undefined
  try {
    for (;;) {
      const [{ memoryBound, recursions }] = bounds
      const settings = { ...task.settings, memoryBound: task.settings.memoryBound ?? memoryBound }
      const program = await loadProgram({
        ...task,
        settings,
        test: asTestFormula(task.property),
        simulation: { ...simulation, recursions },
      })
      const runs = new Runs(program, secondsLeft)
      const run = underAllReadings(runs, simulation.isLean)
      if (simulation.isLean && run.hasMissed) {
        simulation.isLean = false
        continue
      }
      last = outcomeOf(program, run, task)
      if (run.lacksTests) simulation.isBrief = false
      else if (simulation.isAlone && run.restsOn && 'kind' in run.restsOn && run.restsOn.standIn === OTHER_TESTS)
        simulation.isAlone = false
      else if (run.isPastBound && bounds.length > 1) bounds.shift()
      else return last
    }
  } catch (error) {
    const isTooLarge = error instanceof InputError && error.diagnostics.some(({ code }) => code === 'LIMIT')
    if (last && (isTooLarge || error instanceof OutOfTime)) return last
    if (!(error instanceof OutOfTime)) throw error
    return {
      verdict: 'timeout',
      reason: 'It was cut off at the time limit',
      warnings: [],
      freeVariables: [],
      commands: [],
      log: '',
    }
  }
}
