/** Guesses which latches only store a sum of others. */
import type { Circuit } from '../../../circuit/circuit.ts'
import { substituted } from '../../../circuit/cone.ts'
import type { Assignment } from '../../../circuit/evaluate.ts'
import type { Netlist } from '../../../circuit/netlist.ts'
import type { Leaf, Node } from '../../../circuit/node.ts'
import { modularLatches, type StoredSum } from '../../../circuit/reduce/stored-sums.ts'
import { magnitude } from '../../../circuit/reduce/strides.ts'
import { sameType, wrap, type IntType } from '../../../program/types.ts'
import type { Resumable } from '../../core/resumable.ts'
import { sampleStates } from '../simulation/word-walker.ts'
import { affineEquations } from './linear.ts'

/** All chosen by hand. A sample that leaves so many bits of each number unused has likely not wrapped. */
const SPARE_BITS = 3
const MAX_RELATED = 40
/** Larger ones are accidents of too few samples. */
const MAX_FACTOR = 16n

/** By each number that starts and moves just as an earlier one does, that one. */
function copiesOf({ netlist, latches }: Circuit): Map<Node, Node> {
  const copies = new Map<Node, Node>()
  const originals = new Map<string, Node>()
  const selves: Node[] = []
  for (const { node, next, initial } of latches.filter(({ node }) => node.type.kind === 'int')) {
    if (!selves.some(({ type }) => sameType(type, node.type))) selves.push(netlist.leaf('latch', '$self', node.type))
    const self = selves.find(({ type }) => sameType(type, node.type))!
    const key = `${substituted(netlist, next, new Map([[node, self]])).id} ${initial?.id}`
    if (originals.has(key)) copies.set(node, originals.get(key)!)
    else if (initial || next !== node) originals.set(key, node)
  }
  return copies
}

/** The equations that hold in all samples as the machine counts, each solved for the first word in it. */
function solvedEquations(netlist: Netlist, words: Node[], samples: Assignment[]): StoredSum[] {
  const type = words[0].type as IntType
  const constant = (value: bigint): Node => netlist.constant(type, wrap(value, type))
  const points = samples.map((sample) => words.map((word) => sample.get(word as Leaf) as bigint))
  const isSmall = (value: bigint): boolean => magnitude(value) < 2 ** (type.bits - SPARE_BITS)
  const unwrapped = points.filter((point) => point.every(isSmall))
  return affineEquations(unwrapped, words.length).flatMap((row) => {
    const [own, ...others] = words.map((word, at) => ({ word, factor: row[at] })).filter(({ factor }) => factor !== 0n)
    const holdsAt = (point: bigint[]): boolean =>
      wrap(
        point.reduce((sum, value, at) => sum + row[at] * value, row[words.length]),
        type,
      ) === 0n
    if (others.length === 0 || others.some(({ factor }) => magnitude(factor) > MAX_FACTOR)) return []
    if (magnitude(own.factor) !== 1n || !points.every(holdsAt)) return []
    const sum = others.reduce(
      (total, { word, factor }) => {
        const term = netlist.apply('mul', [word, constant(magnitude(factor))])
        return netlist.apply(factor * own.factor > 0n ? 'sub' : 'add', [total, term])
      },
      constant(-row[words.length] * own.factor),
    )
    return { latch: own.word, sum }
  })
}

/** Copies, and the latches that held a sum of others in every sampled state and whose order nothing asks about. */
export function* guessStoredSums(circuit: Circuit): Resumable<StoredSum[]> {
  const { netlist, latches } = circuit
  const copies = copiesOf(circuit)
  const modular = new Set(modularLatches(circuit))
  for (const [copy, original] of copies) if (!modular.delete(copy)) modular.delete(original)
  const samples = modular.size > 0 ? yield* sampleStates(circuit) : []
  const words = [...new Set([...[...modular].reverse(), ...latches.map(({ node }): Node => node)])]
  const sums = [...modular]
    .filter((word, index, all) => all.findIndex(({ type }) => sameType(type, word.type)) === index)
    .map(({ type }) => words.filter((word) => sameType(word.type, type) && !copies.has(word)))
    .flatMap((family) => solvedEquations(netlist, family.slice(0, MAX_RELATED), samples))
    .filter(({ latch }) => modular.has(latch))
  const sumOf = (original: Node): Node => sums.find(({ latch }) => latch === original)?.sum ?? original
  return [...sums, ...[...copies].map(([latch, original]) => ({ latch, sum: sumOf(original) }))]
}
