/**
 * Loops, arrays, strings and floats are cheap in the program and dear in its circuit. Where they weigh much, intervals
 * and simulation get a part of the time first.
 */
import type { Expression, Statement } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import { replay } from '../../program/replay.ts'
import { sliceQuery } from '../../program/slice.ts'
import { sizeOf } from '../../program/variables.ts'
import type { Finding } from '../../program/verdict.ts'
import {
  expressionsOf,
  forEachExpression,
  forEachStatement,
  nestedBodies,
  rewriteProgram,
  statementsOf,
} from '../../program/walk.ts'
import { analyseIntervals, doubtfulAssertions } from '../algorithms/intervals/analyse.ts'
import { walkProgram } from '../algorithms/simulation/program-walker.ts'
import { Limits } from '../core/budget.ts'
import { Random } from '../core/random.ts'

/** All chosen by hand. A weight is about one operation on words; no verdict depends on it. */
const FLOAT_WEIGHT = 300
const UNBOUNDED_LOOP_WEIGHT = 8
/** From here on intervals are tried, and from there on simulation, whose traces need not be the shortest. */
const HEAVY = 3000
const HEAVY_FOR_SIMULATION = 100_000
const SECONDS_PER_WEIGHT = 1e-5
const MOST_PART_OF_TIME = 0.1
const MOST_SECONDS = 1

function ownWeight(statement: Statement): number {
  let weight = 1
  const roots: Expression[] =
    'target' in statement ? [statement.target, ...expressionsOf(statement)] : expressionsOf(statement)
  forEachExpression(roots, (each) => {
    if (each.kind === 'read' && each.offset && each.offset.kind !== 'constant') weight += sizeOf(each.variable)
    if (each.kind === 'apply' && each.type.kind === 'float' && each.operator !== 'ite') weight += FLOAT_WEIGHT
  })
  return weight
}

/** It is counted no further than to `most`. */
function weightOf(statements: Statement[], most: number): number {
  let weight = 0
  for (const statement of statements) {
    if (weight >= most) break
    const passes = statement.kind === 'while' ? (statement.bound ?? UNBOUNDED_LOOP_WEIGHT) : 1
    weight += ownWeight(statement)
    for (const body of nestedBodies(statement)) weight += passes * weightOf(body, (most - weight) / Math.max(passes, 1))
  }
  return weight
}

export const isHeavy = ({ program }: Query): boolean => weightOf(statementsOf(program), HEAVY) >= HEAVY

export const isBulky = ({ program }: Query): boolean =>
  weightOf(statementsOf(program), HEAVY_FOR_SIMULATION) >= HEAVY_FOR_SIMULATION

/** With fewer, the engine copes with them all. Chosen by hand. */
const MANY_ASSERTIONS = 4
const PART_FOR_ASSERTIONS = 0.4

/** The query without the assertions that intervals prove, such as most checks of an index. Nothing if they prove none. */
export function withoutProved(query: Query, limits: Limits): Query | undefined {
  const { program } = query
  let count = 0
  forEachStatement(statementsOf(program), ({ kind }) => void (count += Number(kind === 'assert')))
  if (program.kind !== 'plc' || count < MANY_ASSERTIONS) return undefined
  const timeoutSeconds = PART_FOR_ASSERTIONS * limits.secondsLeft
  const doubtful = doubtfulAssertions(query, { ...limits.budget, timeoutSeconds })
  if (!doubtful || doubtful.size === count) return undefined
  const rest = rewriteProgram(program, (each, original) =>
    each.kind === 'assert' && !doubtful.has(original) ? [] : each,
  )
  return sliceQuery({ ...query, program: rest })
}

/** `sliced` is the part of the query that matters. */
export function beforeUnrolling(query: Query, sliced: Query, limits: Limits): Finding | undefined {
  const { program } = sliced
  if (program.kind !== 'plc') return undefined
  const weight = weightOf(statementsOf(program), HEAVY_FOR_SIMULATION)
  if (weight < HEAVY) return undefined
  const timeoutSeconds = Math.min(weight * SECONDS_PER_WEIGHT, MOST_SECONDS, MOST_PART_OF_TIME * limits.secondsLeft)
  const bounded = analyseIntervals(sliced, { ...limits.budget, timeoutSeconds })
  if (bounded.kind === 'safe') return bounded
  return weight >= HEAVY_FOR_SIMULATION ? simulated(query, sliced, limits, timeoutSeconds) : undefined
}

/** From here on a circuit takes seconds to build, so that simulation is worth a second and longer try. Chosen by hand. */
const HUGE = 1_000_000
const PART_FOR_SECOND_TRY = 0.25
const MOST_SECONDS_FOR_SECOND_TRY = 3
const OTHER_SEED = 0x1b873593

export function simulatedAgain(query: Query, sliced: Query, limits: Limits): Finding | undefined {
  if (weightOf(statementsOf(sliced.program), HUGE) < HUGE) return undefined
  const seconds = Math.min(MOST_SECONDS_FOR_SECOND_TRY, PART_FOR_SECOND_TRY * limits.secondsLeft)
  return simulated(query, sliced, limits, seconds, new Random(OTHER_SEED + (limits.budget.seat?.index ?? 0)))
}

function simulated(
  query: Query,
  sliced: Query,
  limits: Limits,
  timeoutSeconds: number,
  random?: Random,
): Finding | undefined {
  const part = (): Limits => new Limits({ ...limits.budget, timeoutSeconds })
  const witness = sliced.program.actions.length === 1 && walkProgram(sliced, part(), part, random)
  if (!witness) return undefined
  const { end, trace, cycles } = limits.apart('replay', () => replay(query, witness))
  return end === 'violation'
    ? { kind: 'violation', method: 'simulation', witness, replayed: { trace, cycles } }
    : undefined
}
