import type { Circuit } from '../circuit.ts'
import { coneOfInfluence } from '../cone.ts'
import type { Shape } from './shapes.ts'

/** Each counter may have any value after each frame. That only adds runs, so a proof holds of the original too. */
export function withFreeCounters(circuit: Circuit, counters: Shape[]): Circuit {
  const { netlist, inputs, latches } = circuit
  const values = new Map(
    counters.map(({ latch }) => [latch, netlist.leaf('input', `$any.${latch.node.name}`, latch.node.type)]),
  )
  return coneOfInfluence({
    ...circuit,
    inputs: [...inputs, ...[...values.values()].map((node) => ({ node }))],
    latches: latches.map((latch) => ({ ...latch, next: values.get(latch) ?? latch.next })),
  })
}
