/** The copies between a link of the plant model and the program's variable. */
import { badInput } from '../../diagnostics/diagnostic.ts'
import { apply, assign, constant, convert } from '../../program/build.ts'
import { elementsOf } from '../../program/elements.ts'
import type { Expression, Read, Statement, Variable } from '../../program/program.ts'
import { wrap, type IntType } from '../../program/types.ts'
import { elementName, sizeOf } from '../../program/variables.ts'
import type { Link, Use } from './links.ts'

/** Some bits of an element, or all of it. */
type Part = number[] | 'all'

export interface Wire {
  target: Variable
  /** The names of the elements and bits that the plant drives. */
  driven: string[]
  isWhollyDriven: boolean
  /** Before the plant runs. */
  sense: Statement[]
  drive: Statement[]
  /** At the end of the program's cycle. */
  remember: Statement[]
}

function partsOf(target: Variable, uses: Use[]): Map<number, Part> {
  const parts = new Map<number, Part>()
  for (const { offset, bit } of uses) {
    for (const at of offset === undefined ? Array.from({ length: sizeOf(target) }, (_, each) => each) : [offset]) {
      const before = parts.get(at) ?? []
      parts.set(at, before === 'all' || bit === undefined ? 'all' : [...new Set([...before, bit])])
    }
  }
  return parts
}

/** A dialect's TIME and DATE may be wider than the standard's. */
const copy = (to: Read, from: Read): Statement => assign(to, convert(from, to.type))

/** `to` gets these bits of `masked`, and the others of `rest`. */
function merged(to: Read, masked: Read, rest: Read, bits: number[]): Statement {
  const mask = bits.reduce((sum, bit) => sum | (1n << BigInt(bit)), 0n)
  const only = (value: Read, kept: bigint): Expression =>
    apply('and', [value, constant(to.type, wrap(kept, to.type as IntType))])
  return assign(to, apply('or', [only(masked, mask), only(rest, ~mask)]))
}

/** `local` is state, so what the plant does not assign in a cycle stays as it was. */
export function wireOf({ target, uses }: Link, local: Variable, written: { byPlant: boolean; byCode: boolean }): Wire {
  const assigned = uses.filter(({ isWrite }) => isWrite)
  // With no assignment, it was written as a VAR_IN_OUT.
  const writes = assigned.length === 0 && written.byPlant ? uses : assigned
  if (writes.length > 0 && target.storage !== 'input') {
    throw badInput('PROJ005', `A plant model drives only what is free, and ${target.name} is not`, {
      span: writes[0].span,
      help: `If something outside the program writes it, list it under free.`,
    })
  }
  const [outer, inner, driven] = [elementsOf(target), elementsOf(local), partsOf(target, writes)]
  const used = [...partsOf(target, uses).keys()]
  // What the code leaves in a free or temporary variable is gone when the next cycle starts.
  const isLost = written.byCode && target.storage !== 'state' && target.role !== 'input'
  return {
    target,
    driven: [...driven].flatMap(([at, part]) =>
      part === 'all' ? elementName(target, at) : part.map((bit) => `${elementName(target, at)}.${bit}`),
    ),
    isWhollyDriven: outer.every((_, at) => driven.get(at) === 'all'),
    sense: (isLost ? [] : used).flatMap((at) => {
      const part = driven.get(at)
      return part === 'all' ? [] : part ? merged(inner[at], inner[at], outer[at], part) : copy(inner[at], outer[at])
    }),
    drive: [...driven].map(([at, part]) =>
      part === 'all' ? copy(outer[at], inner[at]) : merged(outer[at], inner[at], outer[at], part),
    ),
    remember: (isLost ? used : []).map((at) => copy(inner[at], outer[at])),
  }
}
