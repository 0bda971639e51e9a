/** The atoms of harvested properties: a signal compared with a number, as a formula and in words. */
import { showValue } from '../program/values.ts'
import { RELATION_WORDS } from '../properties/words.ts'
import { isBoolean, type Signal } from './survey.ts'

export type Relation = '=' | '<>' | '<' | '<=' | '>' | '>='

export interface Fact {
  signal: Signal
  relation: Relation
  value: number
  /** It is about the end of the cycle before. */
  isPrevious?: boolean
}

const RELATIONS: Record<Relation, { opposite: Relation; test(a: number, b: number): boolean }> = {
  '=': { opposite: '<>', test: (a, b) => a === b },
  '<>': { opposite: '=', test: (a, b) => a !== b },
  '<': { opposite: '>=', test: (a, b) => a < b },
  '<=': { opposite: '>', test: (a, b) => a <= b },
  '>': { opposite: '<=', test: (a, b) => a > b },
  '>=': { opposite: '<', test: (a, b) => a >= b },
}

export const isOn = (signal: Signal): Fact => ({ signal, relation: '=', value: 1 })

export const equals = (signal: Signal, value: number): Fact => ({ signal, relation: '=', value })

export const previously = (fact: Fact): Fact => ({ ...fact, isPrevious: true })

export function opposite(fact: Fact): Fact {
  if (isBoolean(fact.signal)) return { ...fact, value: 1 - fact.value }
  return { ...fact, relation: RELATIONS[fact.relation].opposite }
}

export const holds = ({ relation, value }: Fact, seen: number): boolean => RELATIONS[relation].test(seen, value)

/** Equal for facts that say the same, as `n < 3` and `n <= 2` do of a whole number. */
export function keyOf(fact: Fact): string {
  const { signal, relation, value, isPrevious } = fact
  if (signal.variable.type.kind === 'int' && relation === '<')
    return keyOf({ ...fact, relation: '<=', value: value - 1 })
  if (signal.variable.type.kind === 'int' && relation === '>')
    return keyOf({ ...fact, relation: '>=', value: value + 1 })
  return `${isPrevious ? '-' : ' '}${signal.name} ${relation} ${value}`
}

function literalOf({ variable: { type } }: Signal, value: number): string {
  if (type.kind === 'float') {
    const text = String(showValue(type, value === 0 ? 0 : value))
    return text.includes('.') ? text : text.replace(/(?=e)|$/, '.0')
  }
  if (type.kind !== 'int') return String(value)
  const member = type.members?.find((each) => each.value === BigInt(value))
  if (member) return /^[\w.]+$/.test(type.name ?? '') ? `${type.name}#${member.name}` : member.name
  return type.meaning === 'time' ? `T#${value}ms` : String(value)
}

export function formulaOf({ signal, relation, value, isPrevious }: Fact): string {
  const name = isPrevious ? `prev(${signal.name})` : signal.name
  if (isBoolean(signal)) return value ? name : `NOT ${name}`
  return `${name} ${relation} ${literalOf(signal, value)}`
}

/** What follows "is": "on", "at most 3". */
export function stateInWords({ signal, relation, value }: Fact): string {
  if (isBoolean(signal)) return value ? 'on' : 'off'
  return RELATION_WORDS[relation] + literalOf(signal, value).replace(/^(?!T#)[\w.]+#/, '')
}

export function wordsOf(fact: Fact): string {
  const { name } = fact.signal
  return fact.isPrevious ? `${name} was ${stateInWords(fact)} a cycle before` : `${name} is ${stateInWords(fact)}`
}
