/**
 * A function gets a pointer to a structured input or output. On an S7-300 or S7-400 it also gets one to an elementary
 * operand in I, Q or M. So such a parameter may be the caller's variable, as an in-out is.
 */
import type * as syntax from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import type { Field } from '../model/model.ts'
import { rulesOf, type Frame } from '../values/frame.ts'
import type { Argument, Place } from '../values/operand.ts'
import { peeking, variableIn } from './system-calls.ts'

function rootOf(target: syntax.Expression): string | undefined {
  if (target.kind === 'name') return target.scope === 'global' ? undefined : keyOf(target.name)
  return 'target' in target ? rootOf(target.target) : undefined
}

function addTargets(node: unknown, found: Set<string | undefined>): typeof found {
  if (typeof node !== 'object' || node === null) return found
  const { kind, target } = node as { kind?: string; target: syntax.Expression }
  if (kind === 'assign' || kind === 'set' || kind === 'reset' || kind === 'output') found.add(rootOf(target))
  for (const [key, part] of Object.entries(node)) if (key !== 'span') addTargets(part, found)
  return found
}

const assigned = new WeakMap<object, Set<string | undefined>>()

/** Whether the syntax tree has an assignment to the variable, or to a part of it. */
export function assigns(code: object, { name }: Field): boolean {
  if (!assigned.has(code)) assigned.set(code, addTargets(code, new Set()))
  return assigned.get(code)!.has(keyOf(name))
}

/** The compiler only warns of that. */
export const assignsInput = (field: Field): boolean => assigns(field.scope.block!.declaration.body, field)

const BITS: Record<string, number | undefined> = { X: 1, B: 8, W: 16, D: 32, L: 64 }

/** Of two cells' keys. One that is not a plain address may lie anywhere in its area. */
export function addressesMeet(a: string, b: string): boolean {
  const [one, other] = [a, b].map((key) => {
    const [, size, byte, bit = 0] = /^%[IQM]([XBWDL])(\d+)(?:\.(\d))?$/.exec(key) ?? []
    const start = 8 * Number(byte) + Number(bit)
    return size ? { start, end: start + BITS[size]! } : { start: -Infinity, end: Infinity }
  })
  return a[1] === b[1] && one.start < other.end && other.start < one.end
}

/** The caller's variable, if the callee may work on it and not on a copy. */
export function variableBehind(frame: Frame, inner: Frame, argument: Argument): Place | undefined {
  const { field } = argument
  const { kind, declaration, scope } = inner.routine!.block
  if (!rulesOf(inner).refersToStructures || kind !== 'function' || scope.catalogue.isVendor) return undefined
  const source = 'value' in argument ? argument.source : !argument.negated && argument.target
  const isElementary = field.type().kind === 'scalar'
  if (!source || field.section === 'in-out' || (isElementary && declaration.optimised)) return undefined
  // An index could have effects, and is no address anyway.
  if (isElementary && source.kind !== 'name' && source.kind !== 'address') return undefined
  const place = peeking(frame, () => variableIn(frame, source))
  if (!place || place.cell.traits.constant || (isElementary && !place.cell.traits.address)) return undefined
  return place.cell.traits.address?.area === 'DB' ? undefined : variableIn(frame, source)
}
