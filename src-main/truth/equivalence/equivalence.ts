/** Whether two programs give the same outputs in every cycle for all inputs, or else inputs on which they differ. */
import { builtinTools } from '../../engine/portfolio/tools.ts'
import { TRUE } from '../../program/build.ts'
import { columnsOfVariable } from '../../program/columns.ts'
import type { Program } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import { replay, type Replay } from '../../program/replay.ts'
import type { ProgramSource } from '../../program/task.ts'
import type { Trace, TraceValue } from '../../program/trace.ts'
import type { Finding } from '../../program/verdict.ts'
import type { Witness } from '../../program/witness.ts'
import { compileQuery, programOf } from '../../properties/prepare.ts'
import type { Asked } from '../../properties/side-queries.ts'
import { objectionTo, sentenceOf } from '../../verifiers/objections.ts'
import { meansOf, solve, type Means } from '../../verifiers/prover.ts'
import { checkedMeans } from '../certify.ts'
import {
  mismatchOf,
  nameOn,
  observedOf,
  productOf,
  SAME,
  SIDES,
  STOPPED,
  twinsOf,
  type Compared,
  type SideName,
} from './product.ts'

export interface EquivalenceRequest {
  before: ProgramSource
  after: ProgramSource
  timeoutSeconds: number
  /** Whether any difference will do, so that no time goes into finding the shortest. */
  anyTrace?: boolean
}

export interface Difference {
  status: 'different'
  /** Of both programs, as `nameOn` names their variables. They differ in its last cycle and in none before. */
  trace: Trace
  cycles: number
  /** Whether it is proved that no fewer cycles show a difference. */
  isShortest: boolean
  outputs: ({ name: string } & Record<SideName, TraceValue>)[]
  /** Set if a run-time error stops this side only. */
  stops?: SideName
}

/** `equivalent` rests on an invariant that Z3 has re-checked, and `different` on a run of the simulator. */
export type Equivalence = { status: 'equivalent' } | Difference | { status: 'unknown'; reason: string }

/** Of the time limit. Chosen by hand: the product with twins is nearly always the easier one. */
const TWINS_SHARE = 0.75
/** Of the time that is left once a difference is known. Chosen by hand. */
const SHORTENING_SHARE = 0.5
const PLAINING_SHARE = 0.2

/** A loop that never ends is the one stop that the product cannot confine to its side. */
const queryOf = (program: Program): Query => ({ program, stopViolates: TRUE, inverted: false })

const unknown = (reason: string): Equivalence => ({ status: 'unknown', reason })

const failedAssertion = ({ ending }: Replay): string | undefined =>
  ending.kind === 'violation' && ending.statement.kind === 'assert' ? ending.statement.id : undefined

/** The run must show the difference with no choice drawn: else one program would differ even from itself. */
function differenceOf(query: Query, before: Program, found: Witness, isShortest: boolean): Equivalence {
  const witness = { ...found, steps: found.steps.map((step) => ({ ...step, choices: undefined })) }
  const stopped = new Set<SideName>()
  const replayed = replay(query, witness, {
    observe: (statement) => {
      const name = statement.kind === 'assign' && statement.target.variable.name
      for (const side of SIDES) if (name === nameOn(side, STOPPED)) stopped.add(side)
    },
  })
  const { trace, cycles, ending } = replayed
  const failed = failedAssertion(replayed)
  const about = { status: 'different', trace, cycles, isShortest } as const
  if (failed === SAME.stops) return { ...about, outputs: [], stops: [...stopped][0] }
  if (failed === SAME.runs) return unknown('their models allow different runs')
  if (ending.kind === 'stopped') return unknown(`a run ends with the error ${ending.fault} before they can be compared`)
  if (failed !== SAME.outputs) return unknown('their outputs depend on values that the model leaves open')
  const last = trace.at(-1)!
  const valueOn = (side: SideName, name: string): TraceValue => (last[nameOn(side, name)] ?? last[name]) as TraceValue
  const outputs = observedOf(before)
    .flatMap(columnsOfVariable)
    .map(({ name }) => ({ name, old: valueOn('old', name), new: valueOn('new', name) }))
  return { ...about, outputs: outputs.filter((each) => !Object.is(each.old, each.new)) }
}

/** Why a proof about the model does not hold on the PLC, as where a write can land outside its variable. */
export async function doubtAbout(
  program: Program,
  asked: Omit<Asked, 'property'>,
  means: Means,
): Promise<string | undefined> {
  const task = { ...asked, property: 'always TRUE' }
  const query = compileQuery(program, task.property, task.assumptions, task.settings)
  const objection = await objectionTo({ kind: 'safe' }, { program, task, query }, means)
  return objection && sentenceOf(objection)
}

/** The ids of the assertions that fail at the end of the run. */
function failingAtEnd(query: Query, witness: Witness): Set<string> {
  const assertions = query.program.endOfCycle.filter((each) => each.kind === 'assert')
  let failing: string[] = []
  replay(query, witness, {
    trace: false,
    observe: (statement, simulator) => {
      if (statement === assertions[0])
        failing = assertions.filter(({ condition }) => !simulator.evaluate(condition)).map(({ id }) => id)
    },
  })
  return new Set(failing)
}

/**
 * Guesses that all twins stay equal, and drops those that a run parts, as in Houdini. Up to such a cycle the run is one
 * of the plain product, so a violation that is left holds there too.
 */
async function solveWithTwins(before: Program, after: Program, means: Means): Promise<Finding | undefined> {
  let twins = twinsOf(before, after)
  for (;;) {
    const query = queryOf(productOf(before, after, twins))
    const finding = await solve(query, means)
    if (finding.kind !== 'violation') return finding.kind === 'safe' ? finding : undefined
    const failing = failingAtEnd(query, finding.witness!)
    if (failing.size === 0 || Object.values(SAME).some((id) => failing.has(id))) return finding
    twins = twins.filter(([{ name }]) => !failing.has(name))
  }
}

async function shortestRun(query: Query, { secondsLeft }: Means): Promise<Witness | undefined> {
  const bmc = builtinTools.find(({ id }) => id === 'builtin-bmc')!
  const finding = await bmc.solve(query, { timeoutSeconds: secondsLeft() })
  return finding.kind === 'violation' ? finding.witness : undefined
}

/** The same difference, with each input that it does not need left at its default. */
function plainest(query: Query, witness: Witness, { secondsLeft }: Means): Witness {
  const deadline = secondsLeft() * (1 - PLAINING_SHARE)
  const failed = failedAssertion(replay(query, witness, { trace: false }))
  if (failed === undefined) return witness
  const without = (names: string[]): Witness => ({
    ...witness,
    steps: witness.steps.map((step) => ({
      ...step,
      inputs: new Map([...step.inputs].filter(([name]) => !names.includes(name))),
    })),
  })
  const groups = [[...new Set(witness.steps.flatMap(({ inputs }) => [...inputs.keys()]))]]
  for (const names of groups) {
    if (secondsLeft() < deadline) break
    const plainer = without(names)
    const half = names.length >> 1
    if (failedAssertion(replay(query, plainer, { trace: false })) === failed) witness = plainer
    else if (half > 0) groups.push(names.slice(0, half), names.slice(half))
  }
  return witness
}

/** `equivalent` is about the two models only: see `doubtAbout`. */
export async function comparePrograms(
  before: Compared,
  after: Compared,
  { timeoutSeconds, anyTrace }: Pick<EquivalenceRequest, 'timeoutSeconds' | 'anyTrace'>,
): Promise<Equivalence> {
  const mismatch = mismatchOf(before, after)
  if (mismatch) return unknown(mismatch)
  const means = checkedMeans(timeoutSeconds)
  const query = queryOf(productOf(before, after))
  const finding =
    (await solveWithTwins(before, after, checkedMeans(timeoutSeconds * TWINS_SHARE))) ?? (await solve(query, means))
  if (finding.kind !== 'violation') return finding.kind === 'safe' ? { status: 'equivalent' } : unknown(finding.reason)
  if (anyTrace) return differenceOf(query, before, finding.witness!, false)
  const shortest = await shortestRun(query, meansOf({ timeoutSeconds: means.secondsLeft() * SHORTENING_SHARE }))
  const difference = shortest && differenceOf(query, before, plainest(query, shortest, means), true)
  if (difference?.status === 'different') return difference
  return differenceOf(query, before, plainest(query, finding.witness!, means), false)
}

export async function checkEquivalence(request: EquivalenceRequest): Promise<Equivalence> {
  const [before, after] = [await programOf(request.before), await programOf(request.after)]
  const means = checkedMeans(request.timeoutSeconds)
  const found = await comparePrograms(before, after, request)
  if (found.status !== 'equivalent') return found
  for (const [program, { settings }] of [
    [before, request.before],
    [after, request.after],
  ] as const) {
    const [standIn] = program.model?.standIns ?? []
    if (standIn) return unknown(`what they give to the stand-in for ${standIn} is not compared`)
    const doubt = await doubtAbout(program, { assumptions: [], settings }, means)
    if (doubt) return unknown(doubt)
  }
  return found
}
