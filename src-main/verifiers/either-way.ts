/**
 * The model allows more than the PLC does. That is safe for `always`, but a run that only the model has does not make
 * `reachable` true. So the state must be reached however the open points turn out.
 */
import { violatesEveryWay } from '../engine/algorithms/intervals/every-way.ts'
import { apply, assign, constant, equal, FALSE, ite, read, TRUE, when } from '../program/build.ts'
import { elementsOf } from '../program/elements.ts'
import { coneOfQuery } from '../program/influence.ts'
import type { Expression, Statement, Variable } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import { replay } from '../program/replay.ts'
import { BOOL, DINT, type Value } from '../program/types.ts'
import { defaultValue, elementName, initialValue } from '../program/variables.ts'
import { rewriteProgram, someStatement, statementsOf } from '../program/walk.ts'
import { cyclesOf, type Step, type Witness } from '../program/witness.ts'
import { isStrayWrite } from '../properties/side-queries.ts'
import { extremesOf, openPointsOf, withAnswer, type OpenPoints } from './open-points.ts'
import { solve, type Means } from './prover.ts'

/** Each further reading doubles the searches. */
const MOST_READINGS_SEARCHED = 5
/** A longer script is a harder problem than the one that was asked. */
const MOST_SCRIPTED_STEPS = 100
const MOST_SECONDS_ON_INTERVALS = 5

/** The runs that have these answers, and that meet no undefined result and no stray write. */
function onFirmGround(query: Query, { readings, results }: OpenPoints, answers: boolean[]): Query {
  const undefinedResults = new Set<Statement>(results)
  const program = rewriteProgram(query.program, (statement, original) => {
    if (undefinedResults.has(original)) return { kind: 'assume', condition: FALSE }
    return isStrayWrite(statement) ? { kind: 'assume', condition: statement.condition } : statement
  })
  const pins = readings.map(({ variable }, index): Statement => {
    return { kind: 'assume', condition: equal(read(variable), constant(BOOL, answers[index])) }
  })
  return { ...query, program: { ...program, startOfCycle: [...pins, ...program.startOfCycle] } }
}

/** Each undefined result has one of its extremes, so that a run which still gets there is likely not to need it. */
function withExtremes(query: Query, { results }: OpenPoints, index: number): Query {
  const undefinedResults = new Set<Statement>(results)
  const program = rewriteProgram(query.program, (each, original) =>
    each.kind === 'choose' && undefinedResults.has(original)
      ? assign(each.target, constant(each.target.type, extremesOf(each).at(index)!))
      : each,
  )
  return { ...query, program }
}

/** The environment does as in the witness. A violation is a turn of the open points with which that misses the state. */
function scripted(query: Query, { readings, results }: OpenPoints, witness: Witness): Query {
  const cycle: Variable = { name: '$script', type: DINT, storage: 'state', generated: true }
  const isBefore = (end: number): Expression => apply('lt', [read(cycle), constant(DINT, BigInt(end))])
  // A script of one cycle sets all of the state, so that the circuit folds to what the open points decide.
  const isOneCycle = cyclesOf(witness) === 1
  let cycles = 0
  const ends = witness.steps.map(({ repeat = 1 }) => (cycles += repeat))
  const script = (variable: Variable, valueIn: (step: Step) => Value | undefined): Expression =>
    witness.steps
      .map((step): Expression => constant(variable.type, valueIn(step) ?? defaultValue(variable)))
      .reduceRight((later, value, index) => ite(isBefore(ends[index]), value, later))

  const undefinedResults = new Set<Statement>(results)
  const program = rewriteProgram(query.program, (each, original) => {
    if (each.kind === 'assert') return { kind: 'assume', condition: each.condition }
    if (each.kind === 'assume' || isStrayWrite(each))
      return { kind: 'assert', condition: each.condition, id: '$missed', span: each.span }
    if (each.kind !== 'choose' || undefinedResults.has(original)) return each
    return assign(
      each.target,
      script(each.target.variable, ({ choices }) => choices?.get(each.site)?.[0]),
    )
  })
  const set = (variable: Variable, valueOf: (name: string, offset: number) => Expression): Statement[] =>
    elementsOf(variable).map((element, offset) => assign(element, valueOf(elementName(variable, offset), offset)))
  const cone = [...coneOfQuery(query).variables]
  const initial = cone
    .filter((each) => each.initial === 'arbitrary' || (isOneCycle && each.storage === 'state'))
    .filter((variable) => !readings.some((each) => each.variable === variable))
    .flatMap((each) =>
      set(each, (name, offset) => constant(each.type, witness.initial?.get(name) ?? initialValue(each, offset))),
    )
  const inputs = cone
    .filter(({ storage }) => storage === 'input')
    .flatMap((each) => set(each, (name) => script(each, (step) => step.inputs.get(name))))
  const last: Statement[] = [
    assign(cycle, apply('add', [read(cycle), constant(DINT, 1n)])),
    { kind: 'assert', condition: isBefore(cyclesOf(witness)), id: '$missed' },
  ]
  return {
    inverted: false,
    stopViolates: TRUE,
    program: {
      ...program,
      variables: [...program.variables, cycle],
      startOfCycle: [
        ...(isOneCycle ? [assign(cycle, constant(DINT, 0n)), ...initial] : [when(isBefore(1), initial)]),
        ...inputs,
        ...program.startOfCycle,
      ],
      endOfCycle: [...program.endOfCycle, ...last],
    },
  }
}

function allAnswers(count: number): boolean[][] {
  return Array.from({ length: 2 ** count }, (_, bits) =>
    Array.from({ length: count }, (_, at) => (bits >> at) % 2 === 1),
  )
}

/** Whether the state of an inverted query is known to be reached on the real PLC. `witness` reaches it in the model. */
export async function isReachedEitherWay(query: Query, witness: Witness | undefined, means: Means): Promise<boolean> {
  const quick = {
    memoryMb: means.memoryMb,
    timeoutSeconds: Math.min(means.secondsLeft() / 4, MOST_SECONDS_ON_INTERVALS),
  }
  const isShort = witness && query.program.kind === 'plc' && cyclesOf(witness) <= MOST_SCRIPTED_STEPS
  if (isShort && violatesEveryWay(query.program, witness, quick)) return true
  const open = openPointsOf(query)
  const { readings, results } = open
  if (readings.length + results.length === 0 && !someStatement(statementsOf(query.program), isStrayWrite)) return true

  const replays = (answers: boolean[]): boolean => {
    if (!witness) return false
    const answered = readings.reduce((run, reading, index) => withAnswer(run, reading, answers[index]), witness)
    return replay(onFirmGround(query, open, answers), answered, { trace: false }).end === 'violation'
  }
  const unsettled =
    readings.length > MOST_READINGS_SEARCHED ? undefined : allAnswers(readings.length).filter((each) => !replays(each))
  if (unsettled?.length === 0) return true

  const part = { ...means, secondsLeft: () => means.secondsLeft() / 4 }
  const alwaysLeadsThere = async (run?: Witness): Promise<boolean> => {
    if (!run || run.steps.length > MOST_SCRIPTED_STEPS) return false
    const script = scripted(query, open, run)
    const finding = await solve(
      script,
      cyclesOf(run) === 1 ? { ...means, secondsLeft: () => means.secondsLeft() / 2 } : part,
    )
    return finding.kind === 'safe'
  }

  if (await alwaysLeadsThere(witness)) return true
  for (const index of results.length > 0 ? [0, -1] : []) {
    const finding = await solve(withExtremes(query, open, index), { ...part, accepts: undefined })
    if (finding.kind === 'safe') return false
    if (finding.kind === 'violation' && (await alwaysLeadsThere(finding.witness))) return true
  }
  // A PLC keeps its reading, so each may have a run of its own.
  for (const answers of unsettled ?? []) {
    if ((await solve(onFirmGround(query, open, answers), means)).kind !== 'violation') return false
  }
  return unsettled !== undefined
}
