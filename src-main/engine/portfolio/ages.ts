/** Proves deadlines that a program measures as `TIME() - start`. */
import type { Circuit } from '../../circuit/circuit.ts'
import { initialStates, substituted } from '../../circuit/cone.ts'
import { withAges } from '../../circuit/reduce/ages.ts'
import { gaveUp, type Outcome } from '../core/algorithm.ts'
import type { Problem } from '../core/problem.ts'
import type { Resumable } from '../core/resumable.ts'
import { decide, outcomeOf, type Entrant, type Plan } from './decide.ts'

/** It only proves, as the others find violations well enough. */
export function onAges(whole: Circuit, plan: Plan): Omit<Entrant, 'share'>[] {
  const aged = withAges(whole)
  if (!aged) return []
  const { netlist } = whole
  function* algorithm({ limits }: Problem): Resumable<Outcome> {
    const decision = yield* decide(aged!.circuit, plan, limits, () => true)
    if (decision.kind !== 'safe') return gaveUp('no proof with ages in place of stamps')
    return outcomeOf(decision, undefined, (invariant) =>
      netlist.or(initialStates(whole), netlist.and(aged!.facts, substituted(netlist, invariant, aged!.meanings))),
    )
  }
  return [{ name: 'ages', algorithm, provesOnly: true }]
}
