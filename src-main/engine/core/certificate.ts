import type { Circuit } from '../../circuit/circuit.ts'
import { nodesUnder } from '../../circuit/cone.ts'
import type { Netlist } from '../../circuit/netlist.ts'
import { operatorOf, type Node } from '../../circuit/node.ts'
import { badInput } from '../../diagnostics/diagnostic.ts'
import { implementationOf, type Operator } from '../../program/operators.ts'
import { formatRational, rational } from '../../program/rational.ts'
import {
  BOOL,
  inRange,
  INTEGER,
  intType,
  LREAL,
  rangeOf,
  RATIONAL,
  REAL,
  typeKey,
  type Type,
  type Value,
} from '../../program/types.ts'
import type { Certificate } from '../../program/verdict.ts'

/**
 * A statement about the latches of `buildCircuit(query, { unroll })`. With k for `depth` and "safe" for neither `bad`
 * nor `cutoff`, it proves the query if
 *
 * - base: in each of the first k frames of any run from an initial state, the invariant holds and the frame is safe;
 * - step: after any k frames in a row that satisfy the invariant and `proceeds`, the next satisfies it and is safe.
 */
export type InvariantCertificate = {
  kind: 'invariant'
  depth: number
  unroll: number
  /** Each refers to earlier ones by their number, counted from 1; a minus sign negates. The last is the invariant. */
  terms: string[]
}

const MAX_DEPTH = 1000
const MAX_BITS = 1024
const NAMED_TYPES = new Map<string, Type>([BOOL, INTEGER, RATIONAL, REAL, LREAL].map((type) => [typeKey(type), type]))
const UNARY = new Set(['not', 'neg', 'abs', 'sqrt', 'round', 'convert', 'reinterpret'])

const isNegation = (node: Node): boolean => operatorOf(node) === 'not' && node.type.kind === 'bool'

function showValue(value: Value): string {
  return typeof value === 'object' ? formatRational(value) : Object.is(value, -0) ? '-0' : String(value)
}

export function certificateOf(invariant: Node, depth: number, unroll: number): InvariantCertificate {
  const nodes = nodesUnder([invariant])
  const readers = new Map<Node, Node[]>(nodes.map((node) => [node, []]))
  for (const node of nodes) for (const operand of node.operands) readers.get(operand)!.push(node)
  // A chain of one associative operator is written as one term.
  const isInner = (node: Node): boolean => {
    const [reader, ...others] = readers.get(node)!
    return (
      ['and', 'or'].includes(operatorOf(node) ?? '') &&
      reader &&
      others.length === 0 &&
      operatorOf(reader) === operatorOf(node)
    )
  }
  const terms: string[] = []
  const references = new Map<Node, string>()
  const termOf = (node: Node, operands: string): string => {
    if ('name' in node) return `latch ${node.name}`
    if (node.kind === 'constant') return `${typeKey(node.type)} ${showValue(node.value)}`
    if (node.kind !== 'apply') throw new Error('A certificate cannot speak of whole arrays')
    const isCast = node.operator === 'convert' || node.operator === 'reinterpret'
    return `${node.operator} ${operands}${isCast ? ` ${typeKey(node.type)}` : ''}`
  }
  for (const node of nodes) {
    const operands = node.operands.map((operand) => references.get(operand)).join(' ')
    if (isInner(node)) references.set(node, operands)
    else if (isNegation(node) && node !== invariant) references.set(node, `-${operands}`)
    else references.set(node, String(terms.push(termOf(node, operands))))
  }
  return { kind: 'invariant', depth, unroll, terms }
}

function malformed(cause: string): Error {
  return badInput('EN002', `the certificate is malformed: ${cause}`)
}

/** Checks the form of a certificate that may have come from a file. Throws `InputError`. */
export function readCertificate({ kind, depth, unroll, terms }: Certificate): InvariantCertificate {
  const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 1
  if (kind !== 'invariant') throw malformed(`its kind is ${JSON.stringify(kind)}, not "invariant"`)
  if (!isCount(depth) || depth > MAX_DEPTH) throw malformed(`depth must be a whole number from 1 to ${MAX_DEPTH}`)
  if (!isCount(unroll)) throw malformed('unroll must be a whole number from 1')
  if (!Array.isArray(terms) || !terms.every((term) => typeof term === 'string'))
    throw malformed('terms must be a list of strings')
  return { kind, depth, unroll, terms }
}

function parseType(text: string): Type | undefined {
  const [, sign, bits] = /^([su])([1-9]\d*)$/.exec(text) ?? []
  return Number(bits) <= MAX_BITS ? intType(Number(bits), sign === 's') : NAMED_TYPES.get(text)
}

function parseValue(type: Type, text: string): Value {
  if (type.kind === 'bool' && (text === 'true' || text === 'false')) return text === 'true'
  if (type.kind === 'float' && showValue(Number(text)) === text)
    return type.bits === 32 ? Math.fround(Number(text)) : Number(text)
  const [, whole, denominator] = /^(-?\d+)(?:\/([1-9]\d*))?$/.exec(text) ?? []
  if (whole && type.kind === 'rational') return rational(BigInt(whole), BigInt(denominator ?? 1))
  if (
    whole &&
    !denominator &&
    (type.kind === 'integer' || (type.kind === 'int' && inRange(BigInt(whole), rangeOf(type))))
  ) {
    return BigInt(whole)
  }
  throw new Error(`${text} is no value of that type`)
}

function parseOperation(netlist: Netlist, operator: Operator, words: string[], earlier: Node[]): Node {
  const type = operator === 'convert' || operator === 'reinterpret' ? parseType(words.pop() ?? '') : undefined
  const operands = words.map((word) => {
    const operand = earlier[Math.abs(Number(word)) - 1]
    if (!operand) throw new Error(`${word} is no earlier term`)
    return word.startsWith('-') ? netlist.not(operand) : operand
  })
  const isChain = (operator === 'and' || operator === 'or') && operands.length > 2
  const arity = operator === 'ite' ? 3 : UNARY.has(operator) ? 1 : 2
  if (!isChain && operands.length !== arity) throw new Error(`it needs ${arity} operands`)
  if (operator in Object.prototype) throw new Error('there is no such operator')
  implementationOf(operator, operands[0].type, type ?? operands[0].type)
  return isChain ? operands.reduce((a, b) => netlist.apply(operator, [a, b])) : netlist.apply(operator, operands, type)
}

/** The certificate's invariant as a bool over the circuit's latches. Throws `InputError` if it cannot be read so. */
export function invariantOf(certificate: Certificate, { netlist, latches }: Circuit): Node {
  const byName = new Map(latches.map(({ node }) => [node.name, node]))
  const parse = (term: string): Node => {
    const [head, ...words] = term.split(' ')
    const type = parseType(head)
    if (type) return netlist.constant(type, parseValue(type, words.join(' ')))
    if (head !== 'latch') return parseOperation(netlist, head as Operator, words, nodes)
    const latch = byName.get(words.join(' '))
    if (!latch || latch.length !== undefined) throw new Error('the program has no such state variable')
    return latch
  }
  const nodes: Node[] = []
  for (const term of readCertificate(certificate).terms) {
    try {
      nodes.push(parse(term))
    } catch (error) {
      throw malformed(`term ${nodes.length + 1}, ${JSON.stringify(term)}: ${(error as Error).message}`)
    }
  }
  if (nodes.at(-1)?.type.kind !== 'bool') throw malformed('its last term must be a bool')
  return nodes.at(-1)!
}
