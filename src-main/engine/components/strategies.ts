import { entrant, type Entrant, type Strategy } from '../entrant.ts'
import type { Problem } from '../problem.ts'
import { macroStepBmc, temporalInduction, type Techniques } from './macro/induction.ts'
import { actionSearch, actionWalk } from './searches.ts'
import { symbolicSearch } from './symbolic/search.ts'
import type { COMPONENT_TOOLS } from './tools.ts'

function using(techniques: Techniques): Strategy {
  const name = techniques.macroSteps ? 'macro-step induction' : 'temporal induction'
  return () => [entrant(name, (problem) => temporalInduction(problem, techniques))]
}

export const COMPONENT_STRATEGIES: Record<keyof typeof COMPONENT_TOOLS, Strategy> = {
  'builtin-std': using({}),
  'builtin-mco': using({ macroSteps: true }),
  'builtin-mco-plus': using({ macroSteps: true, incremental: true }),
  'builtin-mco-plus-plus': using({ macroSteps: true, incremental: true, transitionsFirst: true }),
  'builtin-std-incremental': using({ incremental: true }),
  'builtin-std-transitions': using({ transitionsFirst: true }),
}

/** The general algorithms see the choice of an action as just another input, so they get less of the time. */
const GENERAL_SHARE = 0.4
const GENERAL_DELAY_MS = 30

/** Adds the searches that know about actions, if there are several. */
export function withComponentSearches({ circuit }: Problem, general: Entrant[]): Entrant[] {
  if (!circuit.actions) return general
  return [
    entrant('macro steps', macroStepBmc, 3),
    entrant('action search', actionSearch, 1.5, 5),
    entrant('random walk', actionWalk, 0.4, 60),
    entrant('decision diagrams', symbolicSearch, 1.5, 25),
    ...general.map((each) => ({
      ...each,
      share: each.share * GENERAL_SHARE,
      delayMs: each.delayMs + GENERAL_DELAY_MS,
    })),
  ]
}
