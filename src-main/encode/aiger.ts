import { Aig, FALSE, negate, TRUE, type Literal } from '../circuit/aig/aig.ts'
import { bitBlast, valuesOf, type BitCircuit } from '../circuit/aig/bit-blast.ts'
import type { Circuit } from '../circuit/circuit.ts'
import { hasArrays } from '../circuit/cone.ts'
import type { Assignment } from '../circuit/evaluate.ts'
import type { Leaf } from '../circuit/node.ts'
import { witnessOfRun } from '../circuit/witness.ts'
import { unsupported } from '../diagnostics/diagnostic.ts'
import type { Settings } from '../program/task.ts'
import type { Witness } from '../program/witness.ts'
import { commentText } from './names.ts'
import { hasCutoff, refuseUnbounded } from './system.ts'

export interface AigerEncoding {
  bytes: Uint8Array
  inputCount: number
  /** From the value of each input of the file, in each frame. */
  witnessOf(frames: boolean[][]): Witness
}

interface Graph {
  /** Its leaves are the inputs and then the latches, as the binary format numbers them. */
  aig: Aig
  /** With the literal that each stands for in the `BitCircuit`. */
  inputs: { name: string; source: Literal }[]
  latches: { name: string; next: Literal }[]
  outputs: { name: string; literal: Literal }[]
}

/**
 * Not every reader knows the resets and constraints of AIGER 1.9. So latches start at 0, an arbitrary initial value
 * is an input in the first frame, and a latch remembers that the run has ended.
 */
function plainGraph(bits: BitCircuit, withCutoff: boolean): Graph {
  const aig = new Aig()
  const mapped = new Int32Array(bits.aig.size)
  const at = (literal: Literal): Literal => mapped[literal >> 1] ^ (literal & 1)
  const nameOf = ({ word, bit }: { word?: { node: Leaf }; bit: number }): string =>
    `${word?.node.name ?? 'first'}:${bit}`

  const arbitrary = bits.latches.filter(({ initial }) => initial === undefined)
  const inputs = [...bits.inputs, ...arbitrary].map((each) => ({ name: nameOf(each), source: each.literal }))
  for (const { source } of inputs) mapped[source >> 1] = aig.leaf()
  const held = bits.latches.map(() => aig.leaf())
  const [started, ended] = [aig.leaf(), aig.leaf()]
  bits.latches.forEach(({ literal, initial }, index) => {
    const known = initial ? negate(held[index]) : held[index]
    mapped[literal >> 1] = initial === undefined ? aig.ite(started, known, at(literal)) : known
  })

  const used = bits.aig.cone([bits.bad, bits.proceeds, bits.cutoff, ...bits.latches.map(({ next }) => next)])
  for (let node = 1; node < bits.aig.size; node++) {
    if (used[node] && bits.aig.isGate(node)) mapped[node] = aig.and(at(bits.aig.left[node]), at(bits.aig.right[node]))
  }
  const latches = [
    ...bits.latches.map((latch) => ({
      name: `${latch.initial ? 'not ' : ''}${nameOf(latch)}`,
      next: latch.initial ? negate(at(latch.next)) : at(latch.next),
    })),
    { name: '$started', next: arbitrary.length > 0 ? TRUE : FALSE },
    { name: '$ended', next: aig.or(ended, negate(at(bits.proceeds))) },
  ]
  const outputs = (withCutoff ? (['bad', 'cutoff'] as const) : (['bad'] as const)).map((name) => ({
    name: `$${name}`,
    literal: aig.and(negate(ended), at(bits[name])),
  }))
  return { aig, inputs, latches, outputs }
}

function binaryAiger({ aig, inputs, latches, outputs }: Graph, comment: string): Uint8Array {
  const firstGate = 1 + inputs.length + latches.length
  const header = `aig ${aig.size - 1} ${inputs.length} ${latches.length} ${outputs.length} ${aig.size - firstGate}`
  const gates: number[] = []
  for (let node = firstGate; node < aig.size; node++) {
    for (let delta of [2 * node - aig.right[node], aig.right[node] - aig.left[node]]) {
      for (; delta > 0x7f; delta >>>= 7) gates.push((delta & 0x7f) | 0x80)
      gates.push(delta)
    }
  }
  // ABC refuses two signals of one name, so each ends with its number.
  const symbols = Object.entries({ i: inputs, l: latches, o: outputs }).flatMap(([kind, list]) =>
    list.map(({ name }, index) => `${kind}${index} ${commentText(name).replaceAll(' ', '_')}#${kind}${index}`),
  )
  const text = (lines: (string | number)[]): Buffer => Buffer.from(`${lines.join('\n')}\n`)
  return Buffer.concat([
    text([header, ...latches.map(({ next }) => next), ...outputs.map(({ literal }) => literal)]),
    Buffer.from(gates),
    text([...symbols, 'c', comment]),
  ])
}

/** Binary AIGER. Output 0 is a violation; output 1, if there is one, is a loop that ran past its unrolling. */
export function encodeAiger(circuit: Circuit, settings: Settings): AigerEncoding {
  refuseUnbounded(circuit, settings, 'AIGER')
  if (hasArrays(circuit)) {
    throw unsupported('ENC002', 'AIGER has no arrays, which --arrays dynamic needs')
  }
  const bits = bitBlast(circuit)
  const graph = plainGraph(bits, hasCutoff(circuit))
  const positions = new Map(graph.inputs.map(({ source }, index) => [source, index]))
  const assignment = (leaves: { node: Leaf }[], frame: boolean[]): Assignment =>
    new Map(leaves.map(({ node }) => [node, valuesOf(bits, node, (leaf) => frame[positions.get(leaf)!] === true)[0]]))
  const arbitrary = circuit.latches.filter(({ initial }) => !initial)
  return {
    bytes: binaryAiger(graph, `${commentText(circuit.name)}, translated by ScanBench`),
    inputCount: graph.inputs.length,
    witnessOf: (frames) =>
      witnessOfRun(circuit, {
        initial: assignment(arbitrary, frames[0]),
        frames: frames.map((frame) => assignment(circuit.inputs, frame)),
      }),
  }
}
