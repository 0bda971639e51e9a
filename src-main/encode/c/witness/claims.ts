// What another tool's witness says about a run of our C, and the run of the program that this gives.
import { badInput, type InputError, type SourceFile } from '../../../diagnostics/diagnostic.ts'
import { implementationOf } from '../../../program/operators.ts'
import { DINT, intType, type Type } from '../../../program/types.ts'
import type { Witness } from '../../../program/witness.ts'
import { witnessOfDraws, type Draw } from '../../draws.ts'
import type { CEncoding } from '../encode.ts'

export interface Claim {
  line: number
  /** In C. Only its equations with a constant are read. */
  condition: string
  /** It holds before the line's statement, and not after it. */
  isBefore?: boolean
}

export interface Claims {
  claims: Claim[]
  /** Of the files that the witness is about. */
  hashes: string[]
}

export const notAViolationWitness = ({ path }: SourceFile, cause: string): InputError =>
  badInput('TOOL041', `This is no violation witness: ${cause}`, { file: path })

/** Tools write `x == (5U);`, `x = 5;` or `\result == (-2147483647 - 1)`. */
function equationsIn(condition: string): [name: string, constant: string][] {
  return condition.split(/;|&&/).flatMap((part): [string, string][] => {
    const plain = part.replace(/[\s()]/g, '')
    if (plain === '\\result!=\\result') return [['\\result', 'nan']]
    const [, name, constant] = /^([\\\w[\]]+)==?([^=]+)$/.exec(plain) ?? []
    return name ? [[name === '\\return' ? '\\result' : name, constant.toLowerCase()]] : []
  })
}

function floatOf(text: string): number | undefined {
  const [, sign, special] = /^([+-]?)(nan|inf(?:inity)?)$/.exec(text) ?? []
  if (special) return special === 'nan' ? NaN : sign === '-' ? -Infinity : Infinity
  const [dividend, divisor = 1] = text.split('/').map((part) => Number(part.replace(/[fl]$/, '')))
  return Number.isNaN(dividend) || Number.isNaN(divisor) ? undefined : dividend / divisor
}

function bitsOf(text: string, type: Type): bigint | undefined {
  if (type.kind === 'float') {
    const read = floatOf(text)
    if (read === undefined) return undefined
    const value = type.bits === 32 ? Math.fround(read) : read
    return implementationOf('reinterpret', type, intType(type.bits, false))(value, value, value) as bigint
  }
  if (text === 'true' || text === 'false') return BigInt(text === 'true')
  const [, sign, digits, less] = /^([+-]?)(0x[\da-f]+|\d+)[ul]*(-1)?$/.exec(text) ?? []
  return digits ? (sign === '-' ? -BigInt(digits) : BigInt(digits)) - BigInt(less ? 1 : 0) : undefined
}

/** The draws that the claims tell of, in order. */
function drawsClaimed(claims: Claim[], { text, draws }: CEncoding): { line: number; draw: Draw; bits: bigint }[] {
  const lines = text.split('\n')
  const targetAt = (line: number): string => lines[line - 1].split('=')[0].trim()
  const lastInput = [...draws].findLast(([, { kind }]) => kind === 'input')?.[0]
  const lineBefore = (line: number): number | undefined =>
    lines[line - 1]?.trim() === 'scan_cycle();' ? lastInput : line - 1
  const found: { line: number; draw: Draw; bits: bigint; name?: string }[] = []
  for (const { line: stated, condition, isBefore } of claims) {
    const own = draws.get(stated)
    if (own?.kind === 'cycle') found.push({ line: stated, draw: own, bits: 0n })
    const line = (isBefore ? lineBefore(stated) : stated) ?? 0
    const draw = draws.get(line)
    if (!draw || draw.kind === 'cycle') continue
    for (const [name, constant] of equationsIn(condition)) {
      const bits = bitsOf(constant, draw.kind === 'action' ? DINT : draw.variable.type)
      if (bits === undefined || (name !== '\\result' && name !== targetAt(line))) continue
      // The call's result and then the assignment are one draw.
      const last = found.at(-1)
      if (last?.line === line && last.name === '\\result' && name !== '\\result') found.pop()
      found.push({ line, draw, bits, name })
    }
  }
  return found
}

/** What the claims leave open keeps its default. Only a replay tells whether the result is a violation. */
export function witnessOfClaims(claims: Claim[], encoding: CEncoding): Witness {
  const drawn = drawsClaimed(claims, encoding)
  if (drawn.some(({ draw }) => draw.kind === 'cycle')) return witnessOfDraws(drawn)
  // With no marks, a cycle begins where the draws start over: inputs in the order of their lines, action, choices.
  const place = ({ line, draw }: (typeof drawn)[number]): number =>
    draw.kind === 'input' ? line : draw.kind === 'action' ? Number.MAX_SAFE_INTEGER : Infinity
  const marked = drawn.flatMap((each, index) => {
    if (each.draw.kind === 'initial') return [each]
    const last = drawn[index - 1]
    const begins = !last || last.draw.kind === 'initial' || (each.draw.kind !== 'choice' && place(each) <= place(last))
    return begins ? [{ draw: { kind: 'cycle' } as Draw, bits: 0n }, each] : [each]
  })
  return witnessOfDraws(marked)
}
