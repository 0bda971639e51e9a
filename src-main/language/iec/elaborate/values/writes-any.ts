/** Whether code that has just been lowered writes certain variables, without a walk through all that it calls. */
import type { Block, Statement, Variable } from '../../../../program/program.ts'
import { nestedBodies } from '../../../../program/walk.ts'

interface Writes {
  own: Set<Variable>
  shared: Set<Block>
}

const ofShared = new WeakMap<Block, Writes>()

function gather(statements: Statement[], writes: Writes = { own: new Set(), shared: new Set() }): Writes {
  for (const each of statements) {
    if (each.kind === 'assign' || each.kind === 'choose') writes.own.add(each.target.variable)
    else if (each.kind === 'block' && each.isShared) writes.shared.add(each)
    else for (const body of nestedBodies(each)) gather(body, writes)
  }
  return writes
}

/** The sets that together hold what the statements write. */
function* setsOf(statements: Statement[]): Generator<Set<Variable>> {
  const { own, shared } = gather(statements)
  yield own
  for (const block of shared) {
    if (!ofShared.has(block)) ofShared.set(block, gather(block.body))
    const writes = ofShared.get(block)!
    yield writes.own
    for (const inner of writes.shared) shared.add(inner)
  }
}

export function writesAny(statements: Statement[], variables: Variable[]): boolean {
  for (const written of variables.length > 0 ? setsOf(statements) : [])
    if (variables.some((each) => written.has(each))) return true
  return false
}
