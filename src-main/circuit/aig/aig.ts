/** Twice a node's index, plus 1 if negated. */
export type Literal = number

export const FALSE: Literal = 0
export const TRUE: Literal = 1

const MAX_NODES = 2 ** 25

export function negate(literal: Literal): Literal {
  return literal ^ 1
}

export function grown(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length)
  larger.set(array)
  return larger
}

/** An and-inverter graph with structural hashing. Node 0 is false, and a gate comes after its operands. */
export class Aig {
  size = 1
  /** A gate's operands, with `left < right`. Both are 0 for a leaf. */
  left = new Int32Array(256)
  right = new Int32Array(256)
  /** How many gates read each node. */
  fanout = new Int32Array(256)
  /**
   * For each node, the first two gates that have it on the right. Most nodes have no more, and are read soon after they
   * are made, so this is in the cache where a hash table is not. Further gates are in `table`.
   */
  private readers = new Int32Array(512)
  private table = new Int32Array(256)
  private inTable = 0

  /** Whether the node (a literal shifted right by one) is an AND gate. */
  isGate(node: number): boolean {
    return this.left[node] !== 0
  }

  leaf(): Literal {
    this.reserve()
    return 2 * this.size++
  }

  and(a: Literal, b: Literal): Literal {
    const low = a < b ? a : b
    const high = a < b ? b : a
    if (low === FALSE || low === (high ^ 1)) return FALSE
    if (low === TRUE || low === high) return high
    const absorbed = this.absorb(low, high)
    if (absorbed >= 0) return absorbed
    const p = this.left[low >> 1]
    const q = this.right[low >> 1]
    const isXor = low & high & 1 && this.left[high >> 1] === (p ^ 1) && this.right[high >> 1] === (q ^ 1)
    // An exclusive or has two shapes; `xor` makes the other.
    if (isXor && (p ^ q) & 1) return this.xor(p, q)
    this.reserve()
    const { readers, left, right } = this
    for (let at = high & ~1; at <= (high | 1); at++) {
      const known = readers[at]
      if (known === 0) return 2 * (readers[at] = this.newGate(low, high))
      if (left[known] === low && right[known] === high) return 2 * known
    }
    if (2 * this.inTable >= this.table.length) this.growTable()
    const slot = this.slotOf(low, high)
    if (this.table[slot] === 0) {
      this.table[slot] = this.newGate(low, high)
      this.inTable++
    }
    return 2 * this.table[slot]
  }

  or(a: Literal, b: Literal): Literal {
    return this.and(a ^ 1, b ^ 1) ^ 1
  }

  xor(a: Literal, b: Literal): Literal {
    const x = a & ~1
    const y = b & ~1
    return this.and(this.and(x, y) ^ 1, this.and(x ^ 1, y ^ 1) ^ 1) ^ ((a ^ b) & 1)
  }

  ite(condition: Literal, then: Literal, otherwise: Literal): Literal {
    if (then === otherwise) return then
    if (then === TRUE) return this.or(condition, otherwise)
    if (otherwise === TRUE) return this.or(condition ^ 1, then)
    if (then === (otherwise ^ 1)) return this.xor(condition, otherwise)
    // One form for a choice and its negation, so that they are one gate.
    const flip = then === FALSE || otherwise === FALSE ? 0 : (condition & 1 ? otherwise : then) & 1
    return this.or(this.and(condition, then ^ flip), this.and(condition ^ 1, otherwise ^ flip)) ^ flip
  }

  all(literals: Literal[]): Literal {
    return literals.reduce((result, literal) => this.and(result, literal), TRUE)
  }

  any(literals: Literal[]): Literal {
    return literals.reduce((result, literal) => this.or(result, literal), FALSE)
  }

  /** Marks the nodes that the roots read, the roots included. */
  cone(roots: Literal[]): Uint8Array {
    const marked = new Uint8Array(this.size)
    for (const root of roots) marked[root >> 1] = 1
    for (let node = this.size - 1; node > 0; node--) {
      if (marked[node] && this.left[node] !== 0) marked[this.left[node] >> 1] = marked[this.right[node] >> 1] = 1
    }
    return marked
  }

  /** The conjunction where `high` is a gate that reads `low` itself; else -1. */
  private absorb(low: Literal, high: Literal): Literal {
    const left = this.left[high >> 1]
    const right = this.right[high >> 1]
    if (left === (low ^ 1) || right === (low ^ 1)) return high & 1 ? low : FALSE
    if (left !== low && right !== low) return -1
    return high & 1 ? this.and(low, (left === low ? right : left) ^ 1) : high
  }

  private newGate(low: Literal, high: Literal): number {
    this.left[this.size] = low
    this.right[this.size] = high
    this.fanout[low >> 1]++
    this.fanout[high >> 1]++
    return this.size++
  }

  private growTable(): void {
    const old = this.table
    this.table = new Int32Array(2 * old.length)
    for (let at = 0; at < old.length; at++) {
      const node = old[at]
      if (node !== 0) this.table[this.slotOf(this.left[node], this.right[node])] = node
    }
  }

  private slotOf(low: Literal, high: Literal): number {
    const { table, left, right } = this
    const mask = table.length - 1
    const hash = Math.imul(low, 0x9e3779b1) + Math.imul(high, 0x85ebca6b)
    let slot = (hash ^ (hash >>> 15)) & mask
    while (table[slot] !== 0 && (left[table[slot]] !== low || right[table[slot]] !== high)) slot = (slot + 1) & mask
    return slot
  }

  private reserve(): void {
    if (this.size < this.left.length) return
    if (this.size >= MAX_NODES) throw new RangeError(`The circuit is past the limit of ${MAX_NODES} gates`)
    const capacity = 2 * this.size
    this.left = grown(this.left, capacity)
    this.right = grown(this.right, capacity)
    this.fanout = grown(this.fanout, capacity)
    this.readers = grown(this.readers, 2 * capacity)
  }
}
