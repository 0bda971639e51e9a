import type { Statement } from '../../../../program/program.ts'
import { collect, type Frame } from '../values/frame.ts'
import { forEachPlaceOf, scrambleAll } from '../values/places.ts'

/**
 * Completes each stand-in, now that the walk has ended. Gives the statements that start a cycle: an absent value may
 * be mapped to hardware or be written by other code, so what the code reads of it does not last.
 */
export function finishStandIns(frame: Frame): Statement[] {
  const { standIns, memory } = frame.lowering
  standIns.hasEnded = true
  const known = memory.used.length
  const progress = (): string =>
    [
      standIns.views.filter(([{ isRead }]) => isRead),
      standIns.views,
      standIns.rewrites,
      memory.used.slice(known).filter(({ traits }) => !traits.generated || traits.storage !== 'temp'),
    ]
      .map(({ length }) => length)
      .join()
  for (let before = ''; before !== progress();) {
    before = progress()
    standIns.forgotten.clear()
    for (const rewrite of standIns.rewrites) rewrite()
  }
  return collect(frame, () => {
    for (const [{ cell, isRead }, standIn] of standIns.views) {
      if (!isRead || cell.traits.storage === 'input' || (cell.traits.generated && cell.traits.storage === 'temp'))
        continue
      const inner = { ...frame, standIn: { standIn } }
      forEachPlaceOf(inner, cell, (place) => scrambleAll(inner, place))
    }
  })
}
