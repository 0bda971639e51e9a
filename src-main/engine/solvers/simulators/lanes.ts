/**
 * Simulators of circuits, for the algorithms that execute them. This one makes 32 runs at once, one in each bit of a
 * word.
 */
import type { Literal } from '../../../circuit/aig/aig.ts'
import type { Model } from '../../../circuit/reduce/model.ts'
import { compileGates, MAX_COMPILED_SLOTS } from './compile.ts'

type Signals = Pick<Model, 'aig' | 'inputs' | 'latches' | 'bad' | 'proceeds'>

export const LANES = 32
export const ALL_LANES = -1

/** Compiling costs about as much as this many interpreted passes. */
const PASSES_BEFORE_COMPILING = 400
const GATES_BETWEEN_PAUSES = 100_000

export const lowestLane = (mask: number): number => 31 - Math.clz32(mask & -mask)

export function laneOf(values: Int32Array, lane: number): Uint8Array {
  const bits = new Uint8Array(values.length)
  for (let index = 0; index < values.length; index++) bits[index] = (values[index] >>> lane) & 1
  return bits
}

/** Simulates 32 runs of a model at once. Each signal is a word with one bit, or lane, for each run. */
export class Lanes {
  /** In the order of the model's lists. */
  readonly inputs: Int32Array
  readonly state: Int32Array
  /** After `evaluate`: false, the inputs, the latches, then the gates. */
  values: Int32Array
  readonly firstGate: number
  /** Gates evaluated so far. */
  work = 0
  private pausedAt = 0
  private readonly slots: Int32Array
  private readonly operands: Int32Array
  private readonly nextSlots: Int32Array
  private compiled: (() => void) | undefined
  private passes = 0
  /** By slot. */
  private nodes?: Int32Array

  /** `get` can read the model's own signals and those that are `watched`. */
  constructor({ aig, inputs, latches, bad, proceeds }: Signals, watched: Literal[] = []) {
    this.inputs = new Int32Array(inputs.length)
    this.state = new Int32Array(latches.length)
    this.slots = new Int32Array(aig.size)
    let size = 1
    for (const { literal } of [...inputs, ...latches]) this.slots[literal >> 1] = size++
    this.firstGate = size
    const cone = aig.cone([bad, proceeds, ...latches.map(({ next }) => next), ...watched])
    const operands: number[] = []
    for (let node = 1; node < aig.size; node++) {
      if (!cone[node] || !aig.isGate(node)) continue
      operands.push(this.slotOf(aig.left[node]), this.slotOf(aig.right[node]))
      this.slots[node] = size++
    }
    this.operands = Int32Array.from(operands)
    this.nextSlots = Int32Array.from(latches, ({ next }) => this.slotOf(next))
    this.values = new Int32Array(size)
  }

  /** Whether a resumable computation should pause now. */
  get isDue(): boolean {
    if (this.work - this.pausedAt < GATES_BETWEEN_PAUSES) return false
    this.pausedAt = this.work
    return true
  }

  evaluate(): void {
    if (++this.passes === PASSES_BEFORE_COMPILING) this.compile()
    const { values, operands } = this
    values.set(this.inputs, 1)
    values.set(this.state, 1 + this.inputs.length)
    this.work += values.length + 100
    if (this.compiled) return this.compiled()
    for (let at = 0, slot = this.firstGate; at < operands.length; at += 2, slot++) {
      const left = operands[at]
      const right = operands[at + 1]
      values[slot] = (values[left >> 1] ^ -(left & 1)) & (values[right >> 1] ^ -(right & 1))
    }
  }

  get(literal: Literal): number {
    return this.values[this.slots[literal >> 1]] ^ -(literal & 1)
  }

  /** The literal of the model that a literal over the slots stands for. */
  originalOf(literal: Literal): Literal {
    if (!this.nodes) {
      this.nodes = new Int32Array(this.values.length)
      this.slots.forEach((slot, node) => slot > 0 && (this.nodes![slot] = node))
    }
    return 2 * this.nodes[literal >> 1] + (literal & 1)
  }

  /** Moves these lanes to their next state. */
  advance(mask: number): void {
    const { values, state, nextSlots } = this
    for (let index = 0; index < state.length; index++) {
      const slot = nextSlots[index]
      state[index] ^= (state[index] ^ values[slot >> 1] ^ -(slot & 1)) & mask
    }
  }

  private slotOf(literal: Literal): Literal {
    return 2 * this.slots[literal >> 1] + (literal & 1)
  }

  private compile(): void {
    if (this.values.length > MAX_COMPILED_SLOTS) return
    try {
      const { values, evaluate } = compileGates(this.operands, this.firstGate)
      this.values = values
      this.compiled = evaluate
    } catch (error) {
      // WebAssembly reserves gigabytes of address space, which a limit may refuse. Interpreting still works.
      if (!(error instanceof RangeError)) throw error
    }
  }
}

/** Gives every lane the same bits. */
export function broadcast(values: Int32Array, bits: Uint8Array): void {
  for (let index = 0; index < bits.length; index++) values[index] = -bits[index]
}
