/** From any tool's counterexample to one in which nothing happens that the violation does not need. */
import { badInput, unsupported } from '../../diagnostics/diagnostic.ts'
import type { Query } from '../../program/query.ts'
import type { Ending } from '../../program/simulator.ts'
import { sliceQuery } from '../../program/slice.ts'
import type { Trace } from '../../program/trace.ts'
import { witnessOf } from '../../program/trace-witness.ts'
import { needsOf } from '../../verifiers/open-points.ts'
import { minimise } from './minimise.ts'
import { Player, type Script } from './script.ts'

export interface ShortestRun {
  /** Of the query's slice. */
  player: Player
  script: Script
  ending: Ending
  isMinimal: boolean
  dependsOn: string[]
}

export function hasStories({ program, ctl }: Query): boolean {
  return program.kind === 'plc' && !program.test && !ctl
}

const statementOf = (ending: Ending): unknown => 'statement' in ending && ending.statement

/** The share of the time for minimising. The rest is for finding out what the result needs. */
const MINIMISING = 0.7

export function shortestRun(query: Query, trace: Trace, seconds: number): ShortestRun {
  if (!hasStories(query)) throw unsupported('EXPL003', 'Only a requirement on a PLC program has a story')
  const given = witnessOf(query.program, trace)
  const player = new Player({ ...sliceQuery(query), inLoop: query.inLoop }, given.initial)
  const start = player.scriptOf(given)
  const { end, ending, cycles } = player.play(start)
  if (end !== 'violation')
    throw badInput('EXPL001', 'The trace is spurious: the simulator does not reproduce it, so it has no story')

  const began = performance.now()
  const secondsLeft = (): number => seconds - (performance.now() - began) / 1000
  const hasTime = (): boolean => secondsLeft() > seconds * (1 - MINIMISING)
  const needs = (script: Script): string[] =>
    query.inverted ? [] : needsOf(query, player.witnessOf(script), secondsLeft)
  const shortest = (isAllowed: (script: Script) => boolean): ShortestRun => {
    const failsAt = (script: Script): number | undefined => {
      const played = player.play(script)
      const isSame = played.end === 'violation' && statementOf(played.ending) === statementOf(ending)
      return isSame && isAllowed(script) ? played.cycles : undefined
    }
    const script = minimise(player, player.tidied(start, cycles), failsAt, hasTime)
    return { player, script, ending, isMinimal: hasTime(), dependsOn: needs(script) }
  }

  const found = shortest(() => true)
  if (found.dependsOn.length === 0 || !hasTime()) return found
  // A shorter run is no gain if it rests on a stand-in that the longer one did without.
  const allowed = needs(start)
  const isWithin = (needed: string[]): boolean => needed.every((each) => allowed.includes(each))
  return isWithin(found.dependsOn) ? found : shortest((script) => isWithin(needs(script)))
}
