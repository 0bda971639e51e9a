/** What the proofs of earlier properties found out. These are only guesses for the next, which must prove them again. */
import type { Circuit } from '../../circuit/circuit.ts'
import { nodesUnder } from '../../circuit/cone.ts'
import type { Node } from '../../circuit/node.ts'
import { isFinite, typeKey } from '../../program/types.ts'
import { certificateOf, invariantOf, type InvariantCertificate } from './certificate.ts'

/** Both chosen by hand. Each guess is a condition in a query, and a larger one is a list of states. */
const MOST_LEMMAS = 1000
const MOST_NODES_IN_LEMMA = 200

const keyOf = (leaf: Node): string => `${'name' in leaf && leaf.name} ${typeKey(leaf.type)}`

/** Lemmas are recalled on bits, and those of Z3 may count in unbounded numbers. */
const fitsBits = ({ type, length }: Node): boolean => isFinite(type) && length === undefined

export class Learnt {
  /** By their text, the oldest first. Circuits share no nodes, so they are kept as a certificate is. */
  private readonly lemmas = new Map<string, { written: InvariantCertificate; latches: string[] }>()

  get size(): number {
    return this.lemmas.size
  }

  add(lemmas: Node[]): void {
    for (const lemma of lemmas.slice(0, MOST_LEMMAS)) {
      const nodes = nodesUnder([lemma])
      if (nodes.length > MOST_NODES_IN_LEMMA || !nodes.every(fitsBits)) continue
      const written = certificateOf(lemma, 1, 1)
      const text = written.terms.join('\n')
      this.lemmas.delete(text)
      this.lemmas.set(text, { written, latches: nodes.filter((node) => 'name' in node).map(keyOf) })
      if (this.lemmas.size > MOST_LEMMAS) this.lemmas.delete(this.lemmas.keys().next().value!)
    }
  }

  /** Those that speak only of the given latches, as conditions in their circuit. */
  about(circuit: Circuit): Node[] {
    const present = new Set(circuit.latches.map(({ node }) => keyOf(node)))
    return [...this.lemmas.values()]
      .filter(({ latches }) => latches.every((each) => present.has(each)))
      .map(({ written }) => invariantOf(written, circuit))
  }
}
