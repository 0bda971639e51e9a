import { grown } from '../../../circuit/aig/aig.ts'

const NONE = -1
/** A time and a variable share one double, for sorting. */
const VARIABLES = 2 ** 26
const MAX_TIME = 2 ** 27 - 1

/** The variables, by how recently they were made or took part in a conflict (VMTF, after Biere and Fröhlich). */
export class RecencyQueue {
  /** No variable that is more recent than this one is open. -1 if none is. */
  cursor = NONE
  /** Each variable's neighbour in the queue; -1 at the end. */
  older = new Int32Array(0)
  private newer = new Int32Array(0)
  /** 0 for a variable that is not in the queue. */
  times = new Int32Array(0)
  private newest = NONE
  private time = 0
  private keys = new Float64Array(0)

  grow(capacity: number): void {
    this.older = grown(this.older, capacity)
    this.newer = grown(this.newer, capacity)
    this.times = grown(this.times, capacity)
  }

  rewind(): void {
    this.cursor = this.newest
  }

  /** After the variable has lost its value. */
  reopen(variable: number): void {
    if (this.cursor === NONE || this.times[variable] > this.times[this.cursor]) this.cursor = variable
  }

  /** Makes it the most recent, without telling the cursor. */
  push(variable: number): void {
    this.remove(variable)
    if (this.time === MAX_TIME) this.renumber()
    this.older[variable] = this.newest
    this.newer[variable] = NONE
    if (this.newest !== NONE) this.newer[this.newest] = variable
    this.newest = variable
    this.times[variable] = ++this.time
  }

  remove(variable: number): void {
    if (this.times[variable] === 0) return
    const [older, newer] = [this.older[variable], this.newer[variable]]
    if (older !== NONE) this.newer[older] = newer
    if (newer !== NONE) this.older[newer] = older
    else this.newest = older
    if (this.cursor === variable) this.cursor = older
    this.times[variable] = 0
  }

  /** They all have values, and keep their order among themselves. */
  bump(variables: Int32Array, count: number): void {
    if (count > this.keys.length) this.keys = new Float64Array(2 * count)
    const keys = this.keys.subarray(0, count)
    for (let index = 0; index < count; index++)
      keys[index] = this.times[variables[index]] * VARIABLES + variables[index]
    keys.sort()
    for (let index = 0; index < count; index++) this.push(keys[index] & (VARIABLES - 1))
  }

  private renumber(): void {
    const order: number[] = []
    for (let variable = this.newest; variable !== NONE; variable = this.older[variable]) order.push(variable)
    this.time = 0
    for (const variable of order.reverse()) this.times[variable] = ++this.time
  }
}
