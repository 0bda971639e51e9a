/** What a query leaves open about the PLC itself, as opposed to its environment, and which of it a trace needs. */
import { formatSpan, type Span } from '../diagnostics/diagnostic.ts'
import { coneOfQuery } from '../program/influence.ts'
import { isEnvironments, type Choose, type Program, type Reading, type Statement } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import { replay } from '../program/replay.ts'
import { rangeOf, zeroOf, type Value } from '../program/types.ts'
import { forEachStatement, someStatement, statementsOf } from '../program/walk.ts'
import type { Witness } from '../program/witness.ts'
import { sliceQuery } from '../program/slice.ts'

/** Only those that can affect the answer. */
export interface OpenPoints {
  readings: Reading[]
  /** Where the vendor defines no result, so that the model draws one. */
  results: Choose[]
}

function isUndefinedResult(statement: Statement): statement is Choose {
  return statement.kind === 'choose' && !isEnvironments(statement)
}

export function openPointsOf(query: Query): OpenPoints {
  const { kind, readings = [] } = query.program
  if (kind !== 'plc' || (readings.length === 0 && !someStatement(statementsOf(query.program), isUndefinedResult))) {
    return { readings: [], results: [] }
  }
  const { variables, statements } = coneOfQuery(query)
  return {
    readings: readings.filter(({ variable }) => variables.has(variable)),
    results: [...statements].filter(isUndefinedResult),
  }
}

export function withAnswer(witness: Witness, { variable }: Reading, answer: boolean): Witness {
  return { ...witness, initial: new Map([...(witness.initial ?? []), [variable.name, answer]]) }
}

/** The values that are likeliest to send a run another way. */
export function extremesOf({ target: { type, variable } }: Choose): Value[] {
  if (type.kind === 'bool') return [false, true]
  if (type.kind === 'float') return [0, 1, Infinity, -Infinity, NaN]
  const range = variable.domain ?? (type.kind === 'int' ? rangeOf(type) : undefined)
  return range ? [range.low, (range.low + range.high) / 2n, range.high] : [zeroOf(type)]
}

function withResult(witness: Witness, { site }: Choose, value: Value): Witness {
  const steps = witness.steps.map((step) => {
    const drawn = step.choices?.get(site) ?? []
    const values = Array.from({ length: Math.max(drawn.length, 1) }, () => value)
    return { ...step, choices: new Map([...(step.choices ?? []), [site, values]]) }
  })
  return { ...witness, steps }
}

/** A generated draw may have no place of its own. The statement that uses its value follows it. */
function placesOf(results: Choose[], program: Program): Map<Statement, Span> {
  const [wanted, places] = [new Set<Statement>(results), new Map<Statement, Span>()]
  const waiting: Statement[] = []
  forEachStatement(statementsOf(program), (statement) => {
    if (wanted.delete(statement)) waiting.push(statement)
    if (statement.span && waiting.length > 0) for (const each of waiting.splice(0)) places.set(each, statement.span)
  })
  return places
}

/** The rest of the time is for the verdict, which must not be lost to a slow replay. */
const PART_OF_TIME = 0.5

/** Each costs several replays. A stand-in with more counts as needed. */
const MOST_DRAWS_TRIED = 40

/** Replays a violation with each open point turned the other way. A point that there is no time for counts as needed. */
export function needsOf(whole: Query, witness: Witness, secondsLeft: () => number): string[] {
  const { readings, results } = openPointsOf(whole)
  if (readings.length + results.length === 0) return []
  const query = sliceQuery(whole)
  const reserve = (1 - PART_OF_TIME) * secondsLeft()
  const violates = (other: Witness): boolean =>
    secondsLeft() > reserve && replay(query, other, { trace: false }).end === 'violation'
  const needs = new Set<string>()

  // A trace that needs one of two readings survives each flip alone, so the flips are also tried together.
  let together = witness
  for (const reading of readings) {
    const answer = witness.initial?.get(reading.variable.name) === true
    const flipped = withAnswer(together, reading, !answer)
    if (violates(flipped) && (together === witness || violates(withAnswer(witness, reading, !answer))))
      together = flipped
    else needs.add(answer ? reading.ifTrue : reading.ifFalse)
  }

  const drawn = new Set<Statement>()
  if (results.length > 0) replay(query, witness, { trace: false, observe: (statement) => drawn.add(statement) })
  const used = results.filter((each) => drawn.has(each))
  if (used.length === 0) return [...needs]
  const places = placesOf(used, whole.program)

  for (const result of used) {
    const { standIn } = result
    if (standIn && needs.has(standIn)) continue
    if (standIn && used.filter((each) => each.standIn === standIn).length > MOST_DRAWS_TRIED) {
      needs.add(standIn)
      continue
    }
    if (extremesOf(result).every((value) => violates(withResult(witness, result, value)))) continue
    const at = places.has(result) ? ` at ${formatSpan(places.get(result)!)}` : ''
    needs.add(standIn ?? `the undefined result${at} has the value that the trace gives it`)
  }
  return [...needs]
}
