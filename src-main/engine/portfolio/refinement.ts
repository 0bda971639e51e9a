/** Abstraction with refinement (Clarke and others), so that the cost of a proof follows what it needs. */
import type { Circuit } from '../../circuit/circuit.ts'
import { nodesOf } from '../../circuit/cone.ts'
import { gatesOfAll } from '../../circuit/gates.ts'
import type { Node } from '../../circuit/node.ts'
import { Localisation } from '../../circuit/reduce/localisation.ts'
import { gaveUp, type Algorithm, type Outcome } from '../core/algorithm.ts'
import type { Problem } from '../core/problem.ts'
import { unless, type Resumable } from '../core/resumable.ts'
import { lengthOf, type Run } from '../core/run.ts'
import { decide, outcomeOf, type Plan } from './decide.ts'

/** All chosen by hand. An abstraction with more of the gates saves too little. */
const MOST_PART_OF_GATES = 0.7
const MOST_GATES = 5_000_000
/** A longer run is not followed on words. */
const MOST_CYCLES_FOLLOWED = 100
/** After this many rounds, each also takes in all the control state that is in sight. */
const CAREFUL_ROUNDS = 3
/** An abstraction that is undecided for so long gives way to a finer one, which gets longer. */
const FIRST_ROUND_MS = 400
const ROUND_GROWTH = 2

const isControl = ({ kind, type }: Node): boolean => kind === 'latch' && type.kind !== 'float'

function spelledOut({ initial, frames, repeats }: Run): Pick<Run, 'initial' | 'frames'> {
  return { initial, frames: frames.flatMap((frame, at) => Array.from({ length: repeats[at] }, () => frame)) }
}

/** `plan` decides each abstraction. What one run of the algorithm has learnt serves the next. */
export function refinementOf(whole: Circuit, plan: Plan): Algorithm {
  const localisation = new Localisation(whole)
  const mostGates = Math.min(MOST_GATES, MOST_PART_OF_GATES * gatesOfAll(nodesOf(whole)))
  let rounds = 0
  let allowed = FIRST_ROUND_MS
  return function* ({ limits, confirms }: Problem): Resumable<Outcome> {
    for (;;) {
      const freed = localisation.abstraction()
      if (!freed || gatesOfAll(nodesOf(freed.circuit)) > mostGates) return gaveUp('no small abstraction is enough')
      yield
      const decision = yield* unless(
        (ms) => ms > allowed,
        decide(freed.circuit, plan, limits, () => true),
      )
      if (!decision) allowed *= ROUND_GROWTH
      if (decision?.kind === 'safe' || (decision?.kind === 'violation' && confirms(decision.run, true)))
        return outcomeOf(decision)
      const run = decision?.kind === 'violation' && lengthOf(decision.run) <= MOST_CYCLES_FOLLOWED && decision.run
      const isRefined = run && localisation.refine(freed, spelledOut(run))
      const isWidened = (++rounds > CAREFUL_ROUNDS || !isRefined) && localisation.widen(freed, isControl)
      if (!isRefined && !isWidened && !localisation.widen(freed)) return gaveUp('no abstraction is left to try')
    }
  }
}
