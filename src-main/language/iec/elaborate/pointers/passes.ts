/** Lowers a top again and again, until each access has met all that its address can lead to. */
import type { Statement } from '../../../../program/program.ts'
import { forEachStatement } from '../../../../program/walk.ts'
import type { Frame } from '../values/frame.ts'
import { markAddresses, withoutObservations } from './observations.ts'
import { placeOutsideObjects } from './outside.ts'
import { reachOf } from './reach.ts'
import { spaceOf } from './space.ts'
import { completeUnions } from './unions.ts'

/** Each pass follows one more step against the order of the code. Libraries of collections need up to ten. */
const MOST_PASSES = 30

interface Pass {
  frame: Frame
  bodies: { body: Statement[] }[]
}

/** Gives whether the pass can stand. */
function finish({ frame, bodies }: Pass): boolean {
  const space = spaceOf(frame)
  completeUnions(frame)
  if (!space.isUsed) return space.isStable
  for (const work of space.afterwards) work()
  const { emitted } = frame.lowering
  for (const { body } of bodies) forEachStatement(body, (each) => 'target' in each && emitted.push(each))
  space.flow.follow(emitted)
  space.expose(reachOf(frame, [space.leaked, space.lent], false).regions, true)
  return space.isStable
}

/** `lacksCode` gives whether a pass has left out what it needs. */
export function untilStable<T extends Pass>(lower: (earlier?: T) => T, lacksCode: (pass: T) => boolean): T {
  for (let count = 1, pass = lower(); ; count++, pass = lower(pass)) {
    const { frame, bodies } = pass
    const space = spaceOf(frame)
    const isStable = finish(pass) || space.isLastPass
    if (!lacksCode(pass) && isStable) {
      const start = placeOutsideObjects(frame)
      for (const each of space.isUsed ? bodies : []) each.body = [...start, ...withoutObservations(frame, each.body)]
      if (space.isUsed) markAddresses(frame)
      return pass
    }
    space.isLastPass = count >= MOST_PASSES - 1
  }
}
