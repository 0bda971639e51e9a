import type { BlockInstance } from '../../../../program/program.ts'
import type { Block } from '../model/model.ts'
import type { Cell } from '../values/memory.ts'

const lineageOf = (block: Block | undefined): string[] => (block ? [block.name, ...lineageOf(block.base())] : [])

/** The instances of function blocks that these cells lie in. */
export function instancesIn(cells: Cell[]): BlockInstance[] {
  const around = new Set(cells.filter(({ traits }) => traits.storage !== 'temp'))
  for (const { parent } of around) if (parent) around.add(parent)
  return [...around].flatMap(({ name, type, dimensions }) =>
    type.kind === 'instance' && type.block.kind === 'function-block' && !name.includes('$')
      ? [{ name, blocks: lineageOf(type.block), ...(dimensions.length > 0 && { dimensions }) }]
      : [],
  )
}
