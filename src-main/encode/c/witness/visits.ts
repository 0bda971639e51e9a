/**
 * SV-COMP's violation witnesses (https://github.com/sosy-lab/sv-witnesses), about our C. This file has what both
 * versions of the format tell: the lines at which a run takes its free values.
 */
import { createHash } from 'node:crypto'
import { unsupported } from '../../../diagnostics/diagnostic.ts'
import type { Query } from '../../../program/query.ts'
import { Simulator } from '../../../program/simulator.ts'
import { DINT, type Type, type Value } from '../../../program/types.ts'
import { defaultValue } from '../../../program/variables.ts'
import type { Step, Witness } from '../../../program/witness.ts'
import type { Draw } from '../../draws.ts'
import type { CEncoding } from '../encode.ts'
import { literal } from '../types.ts'

const MOST_EDGES = 500_000

/** A line of the C that the run passes, with the value that it draws there. */
export interface Visit {
  line: number
  drawn?: { type: Type; value: Value }
}

/** The line of each `choose` site. A site that stands in several lines is left for the validator to fill in. */
function linesOfSites(draws: [number, Draw][]): Map<string, number | undefined> {
  const lines = new Map<string, number | undefined>()
  for (const [line, draw] of draws) {
    if (draw.kind === 'choice') lines.set(draw.key, lines.has(draw.key) ? undefined : line)
  }
  return lines
}

function startOfCycle(draws: [number, Draw][], step: Step): Visit[] {
  const visits = (kind: Draw['kind']): Visit[] =>
    draws
      .filter(([, draw]) => draw.kind === kind)
      .map(([line, draw]) => {
        if (draw.kind === 'cycle') return { line }
        if (draw.kind === 'action') return { line, drawn: { type: DINT, value: BigInt(step.action ?? 0) } }
        return {
          line,
          drawn: { type: draw.variable.type, value: step.inputs.get(draw.key) ?? defaultValue(draw.variable) },
        }
      })
  return [...visits('cycle'), ...visits('input'), ...visits('action')]
}

/** The simulator tells in which order a cycle makes its choices, and where the run ends. */
export function visitsOf({ program }: Query, { initial, steps }: Witness, encoding: CEncoding): Visit[] {
  const draws = [...encoding.draws]
  const visits = draws.flatMap(([line, draw]): Visit[] => {
    if (draw.kind !== 'initial') return []
    return [{ line, drawn: { type: draw.variable.type, value: initial?.get(draw.key) ?? defaultValue(draw.variable) } }]
  })
  const sites = linesOfSites(draws)
  let choices = new Map<string, Value[]>()
  const simulator = new Simulator(program, {
    initial,
    observe(statement) {
      if (statement.kind !== 'choose') return
      const { site, target } = statement
      const value = choices.get(site)?.shift() ?? defaultValue(target.variable)
      const line = sites.get(site)
      if (line !== undefined) visits.push({ line, drawn: { type: target.type, value } })
    },
  })
  for (const step of steps) {
    const start = startOfCycle(draws, step)
    for (let left = step.repeat ?? 1; left > 0; left--) {
      if (visits.length > MOST_EDGES) throw unsupported('ENC010', `The witness would have over ${MOST_EDGES} edges`)
      for (const visit of start) visits.push(visit)
      choices = structuredClone(step.choices ?? new Map())
      if (simulator.step(step).kind !== 'completed') return visits
    }
  }
  return visits
}

export function resultIs({ type, value }: NonNullable<Visit['drawn']>): string {
  return Number.isNaN(value) ? '\\result != \\result' : `\\result == ${literal(type, value).text}`
}

export const hashOfProgram = ({ text }: CEncoding): string => createHash('sha256').update(text).digest('hex')

export const creationTime = (): string => new Date().toISOString().replace(/\.\d+Z$/, 'Z')
