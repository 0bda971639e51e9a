import { not, read, when } from '../../../../program/build.ts'
import { elementsOf, resetOf } from '../../../../program/elements.ts'
import type { Statement, Variable } from '../../../../program/program.ts'
import { BOOL } from '../../../../program/types.ts'
import { elementName } from '../../../../program/variables.ts'
import { variablesWritten } from '../../../../program/walk.ts'
import { storedFields } from '../model/data-types.ts'
import type { Frame } from '../values/frame.ts'
import { ancestry, type Cell } from '../values/memory.ts'
import { reading, type Question } from '../values/readings.ts'
import { inRetentiveAreas, resetsPastRetained } from './retentive-memory.ts'

/** CODESYS' pages "Retain Variable" and "Preserving Data with Retain Variables" differ on this. */
const KEEPS_INSTANCE: Question = {
  name: 'retains-whole-instance',
  ifTrue: 'a restart keeps a whole instance if one of its variables is RETAIN',
  ifFalse: 'a restart keeps only the RETAIN variables of an instance',
}

/** The variables of the instances that declare a retained one. */
function besideRetained({ lowering, scope }: Frame): Set<Variable> {
  if (!scope.catalogue.dialect.mayRetainInstances) return new Set()
  const retains = ({ type }: Cell): boolean =>
    type.kind === 'instance' &&
    type.block.kind === 'function-block' &&
    storedFields(type).some(({ declaration }) => declaration.retain)
  return new Set(lowering.memory.used.filter((cell) => ancestry(cell).some(retains)).map(({ variable }) => variable!))
}

/** The variables of the data blocks that are not among the files, by the question whether theirs is retained. */
function inUnseenBlocks({ lowering }: Frame, lost: Variable[]): Map<Variable, Question> {
  const wanted = new Set(lost)
  const cells = lowering.memory.used.filter(
    ({ variable, traits }) => traits.mayRetain && traits.retained === undefined && wanted.has(variable!),
  )
  return new Map(
    cells.map((cell) => {
      const { name } = ancestry(cell).at(-1)!
      const sentences = { ifTrue: `${name} is retentive`, ifFalse: `${name} is not retentive` }
      return [cell.variable!, { name: `retains.${name.replace(/[^\p{L}\p{N}]/gu, '_')}`, ...sentences }]
    }),
  )
}

/** What may start with any value, such as the system's clock, may restart with another. */
function restarted(variable: Variable): Statement[] {
  if (variable.initial !== 'arbitrary') return resetOf(variable)
  return elementsOf(variable).map((target, offset) => ({
    kind: 'choose',
    target,
    site: `$restart.${elementName(variable, offset)}`,
  }))
}

/**
 * A warm restart: it gives all state but the retained its initial value. There is none unless some state
 * may outlast it, which `keepsMore` tells of the code that is left out. Even if nothing is lost, a property begins afresh.
 */
export function warmRestart(
  frame: Frame,
  variables: Variable[],
  body: Statement[],
  keepsMore = false,
): { restart: Variable; reset: Statement; temporaries: Variable[] } | undefined {
  const written = variablesWritten(body)
  const changing = variables.filter((variable) => variable.storage === 'state' && written.has(variable))
  const lost = changing.filter(({ retained }) => !retained)
  const open = inRetentiveAreas(frame, lost)
  const unseen = inUnseenBlocks(frame, lost)
  const neighbours = besideRetained(frame)
  const doubtful = lost.filter((each) => neighbours.has(each)).flatMap(restarted)
  if (!keepsMore && lost.length === changing.length && open.size + unseen.size + doubtful.length === 0) return undefined
  const perhaps = doubtful.length > 0 ? [when(not(reading(frame, KEEPS_INSTANCE)), doubtful)] : []
  const restart: Variable = { name: '$restart', type: BOOL, storage: 'input', generated: true }
  const { statements, temporaries } = resetsPastRetained(frame, [...open.values()], restarted)
  return {
    restart,
    temporaries,
    reset: {
      ...when(read(restart), [
        ...lost.filter((each) => !neighbours.has(each) && !open.has(each) && !unseen.has(each)).flatMap(restarted),
        ...[...unseen].map(([variable, question]) => when(not(reading(frame, question)), restarted(variable))),
        ...perhaps,
        ...statements,
      ]),
      generated: true,
    },
  }
}
