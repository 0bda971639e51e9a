/** Spreads the tasks that are asked for over the tops, in rounds. It depends on nothing but the journal. */
import { tasksIn, type Journal, type TopRecord } from './journal.ts'

/** From each top where no count is given, and the most in one round, which is what an interruption loses. */
export const TASKS_OF_A_TOP = 50
/** Lowering and simulating a top cost as much as certifying about this many tasks, so it is not asked for fewer. */
export const LEAST_OF_A_TOP = 25

/**
 * Empty when the harvest is complete. Tops that have given nothing yet come first. Only a suite that would stay smaller
 * than one top's worth gives up the balance of kinds.
 */
export function nextRound(journal: Journal): Journal['plan'] {
  const having = (status: TopRecord['status']): TopRecord[] => journal.tops.filter((top) => top.status === status)
  if (journal.count === null)
    return [...having('new'), ...having('begun')]
      .map(({ name, tasks }) => ({ top: name, wanted: TASKS_OF_A_TOP - tasks.length, isAnyKind: false }))
      .filter(({ wanted }) => wanted > 0)
  const balanced = [having('new'), having('begun')].find(({ length }) => length > 0)
  const open = balanced ?? having('lopsided')
  let missing = (balanced ? journal.count : Math.min(journal.count, TASKS_OF_A_TOP)) - tasksIn(journal).length
  const share = Math.min(TASKS_OF_A_TOP, Math.max(LEAST_OF_A_TOP, Math.ceil(missing / open.length)))
  return open.flatMap(({ name }) => {
    const wanted = Math.min(share, missing)
    missing -= wanted
    return wanted > 0 ? [{ top: name, wanted, isAnyKind: !balanced }] : []
  })
}
