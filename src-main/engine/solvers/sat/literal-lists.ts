import { grown, type Literal } from '../../../circuit/aig/aig.ts'

/** For each literal a list of pairs of numbers, all in one flat array. */
export class LiteralLists {
  items = new Int32Array(2048)
  /** Where the list of a literal starts in `items`, at twice the literal, and where it ends, next to that. */
  bounds = new Int32Array(0)
  private limits = new Int32Array(0)
  private size = 0

  grow(variables: number): void {
    this.bounds = grown(this.bounds, 4 * variables)
    this.limits = grown(this.limits, 2 * variables)
  }

  /** May replace `items`. */
  push(literal: Literal, first: number, second: number): void {
    if (this.bounds[2 * literal + 1] === this.limits[literal]) this.relocate(literal)
    const end = this.bounds[2 * literal + 1]
    this.items[end] = first
    this.items[end + 1] = second
    this.bounds[2 * literal + 1] = end + 2
  }

  /** Empties the lists and puts them side by side, each with room for its count of pairs and half as many more. */
  layOut(counts: Int32Array): void {
    const { bounds, limits } = this
    let size = 0
    for (let literal = 0; literal < counts.length; literal++) {
      bounds[2 * literal] = bounds[2 * literal + 1] = size
      size += 2 * (counts[literal] + ((counts[literal] + 1) >> 1))
      limits[literal] = size
    }
    this.size = size
    if (size > this.items.length) this.items = new Int32Array(size + (size >> 1))
  }

  private relocate(literal: Literal): void {
    const start = this.bounds[2 * literal]
    const length = this.bounds[2 * literal + 1] - start
    const moved = this.size
    this.size += Math.max(8, 2 * length)
    if (this.size > this.items.length) this.items = grown(this.items, 2 * this.size)
    const { items } = this
    for (let index = 0; index < length; index++) items[moved + index] = items[start + index]
    this.bounds[2 * literal] = moved
    this.bounds[2 * literal + 1] = moved + length
    this.limits[literal] = this.size
  }
}
