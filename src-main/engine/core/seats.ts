/** Several threads on one query. Each runs the whole line-up, and gives most of its time to its own part of it. */

export interface Seat {
  /** From 0. */
  index: number
  /** The threads that are at work now. */
  count(): number
  /** Called often. It gives a reason to stop once another thread has the answer. */
  poll?(): { kind: 'timeout'; reason: string } | undefined
}

export const isFurther = (seat?: Seat): boolean => seat !== undefined && seat.index > 0

/** What another seat's algorithm keeps of its share, since its facts may help this seat's. Chosen by hand. */
const PART_FOR_OTHERS = 0.05

/** Deals the shares out, the largest first, each to the seat that has least. Gives the factor for each. */
export function weightsFor(shares: number[], index: number, count: number): number[] {
  const loads = new Array<number>(count).fill(0)
  const weights = shares.map(() => PART_FOR_OTHERS)
  for (const at of [...shares.keys()].sort((a, b) => shares[b] - shares[a] || a - b)) {
    const seat = loads.indexOf(Math.min(...loads))
    loads[seat] += shares[at]
    if (seat === index) weights[at] = 1
  }
  return weights
}
