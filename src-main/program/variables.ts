import type { Program, Variable } from './program.ts'
import { inRange, zeroOf, type Range, type Value } from './types.ts'

export function extentOf({ low, high }: Range): number {
  return Number(high - low) + 1
}

/** The number of elements; 1 for a scalar. */
export function sizeOf({ dimensions }: Variable): number {
  return dimensions ? dimensions.reduce((size, dimension) => size * extentOf(dimension), 1) : 1
}

/** An array's elements are named one after the other. */
let lastSplit = { name: '', parts: [''] }

/** `axes[*].speed` at offset 1 is `axes[2].speed`, if the array starts at 1. */
export function elementName({ name, dimensions }: Pick<Variable, 'name' | 'dimensions'>, offset: number): string {
  if (!dimensions?.length) return name
  if (lastSplit.name !== name) lastSplit = { name, parts: name.split(/(?<=[[,])\*(?=[\],])/) }
  const { parts } = lastSplit
  let text = parts[dimensions.length] ?? ''
  for (let at = dimensions.length - 1, rest = offset; at >= 0; at--) {
    const extent = extentOf(dimensions[at])
    if (at + 1 < parts.length) text = `${parts[at]}${dimensions[at].low + BigInt(rest % extent)}${text}`
    else if (at + 1 === parts.length) text = parts[at]
    rest = Math.floor(rest / extent)
  }
  return text
}

const knownNames = new WeakMap<Variable, string[]>()

/** By offset. A run asks many times, and the same string is far quicker to look up than an equal one. */
export function elementNames(variable: Variable): string[] {
  if (!variable.dimensions) return [variable.name]
  let names = knownNames.get(variable)
  if (!names)
    knownNames.set(variable, (names = Array.from({ length: sizeOf(variable) }, (_, at) => elementName(variable, at))))
  return names
}

/** What a free value is when a witness leaves it out. */
export function defaultValue({ type, domain }: Variable): Value {
  return domain && !inRange(0n, domain) ? domain.low : zeroOf(type)
}

/** The declared initial value of an element; the default value where it is arbitrary. */
export function initialValue(variable: Variable, offset = 0): Value {
  if (variable.initial === 'arbitrary') return defaultValue(variable)
  return variable.initial?.[offset] ?? zeroOf(variable.type)
}

/** The only value of an input whose domain leaves no choice, such as `$elapsed` at a fixed cycle time. */
export function fixedValue({ domain }: Variable): bigint | undefined {
  return domain && domain.low === domain.high ? domain.low : undefined
}

export function isInternal({ name }: Variable): boolean {
  return name.includes('$')
}

/** The inputs that results list. */
export function freeVariables({ variables }: Program): Variable[] {
  return variables.filter((variable) => variable.storage === 'input' && !isInternal(variable))
}
