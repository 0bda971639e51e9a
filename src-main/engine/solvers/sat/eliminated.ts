import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import { GIVEN } from './clause-store.ts'
import type { Trail } from './trail.ts'

/**
 * The clauses that went with the eliminated variables. They give these their values in a solution, and come back when a
 * later clause or query mentions one (Fazekas, Biere and Scholl, "Incremental Inprocessing in SAT Solving").
 */
export class EliminatedClauses {
  /** Each clause is its size, the literal of its variable, the other literals, and its size again. */
  private stack = new Int32Array(0)
  /** Starts at 1, as `trail.eliminated` holds where the clauses of a variable start. */
  private size = 1
  private restoredSize = 0
  /** By literal, for the eliminated variables. */
  private values: Int8Array | undefined

  constructor(private readonly trail: Trail) {}

  /** Eliminates the variable of `pivot`, whose clauses must be saved in a row. */
  save(pivot: Literal, literals: Int32Array, start: number, size: number): void {
    this.trail.eliminated[pivot >> 1] ||= this.size
    if (this.size + size + 2 > this.stack.length) this.stack = grown(this.stack, 2 * (this.size + size + 2))
    const { stack } = this
    stack[this.size++] = size
    stack[this.size++] = pivot
    for (let at = start; at < start + size; at++) if (literals[at] !== pivot) stack[this.size++] = literals[at]
    stack[this.size++] = size
  }

  /** Without decisions: brings back the clauses of the variable, and of the eliminated ones in those. */
  restore(variable: number): void {
    const { stack } = this
    const { eliminated } = this.trail
    const starts = [eliminated[variable]]
    eliminated[variable] = 0
    for (let at of starts) {
      for (const own = stack[at + 1] >> 1; at < this.size && stack[at + 1] >> 1 === own; at += stack[at] + 2) {
        const clause = Array.from(stack.subarray(at + 1, at + 1 + stack[at]))
        for (const literal of clause) {
          if (eliminated[literal >> 1] !== 0) starts.push(eliminated[literal >> 1])
          eliminated[literal >> 1] = 0
        }
        this.trail.store(clause, GIVEN)
        // The negation marks the clause as restored.
        stack[at + 1] = ~stack[at + 1]
        this.restoredSize += stack[at] + 2
      }
    }
    if (2 * this.restoredSize > this.size) this.compact()
  }

  forgetSolution(): void {
    this.values = undefined
  }

  /** In the solution that the trail holds. */
  value(literal: Literal): boolean {
    return (this.values ??= this.extend())[literal] > 0
  }

  private extend(): Int8Array {
    const { stack } = this
    const values = this.trail.values.slice()
    for (let end = this.size - 1; end > 0; end -= stack[end] + 2) {
      const first = end - stack[end]
      const pivot = stack[first]
      if (pivot < 0) continue
      let at = first + 1
      while (at < end && values[stack[at]] <= 0) at++
      if (at < end && values[pivot] !== 0) continue
      const literal = at < end ? pivot | 1 : pivot
      values[literal] = 1
      values[literal ^ 1] = -1
    }
    return values
  }

  private compact(): void {
    const { stack, size } = this
    const { eliminated } = this.trail
    this.size = 1
    this.restoredSize = 0
    for (let at = 1, next: number; at < size; at = next) {
      next = at + stack[at] + 2
      if (stack[at + 1] < 0) continue
      if (eliminated[stack[at + 1] >> 1] === at) eliminated[stack[at + 1] >> 1] = this.size
      while (at < next) stack[this.size++] = stack[at++]
    }
  }
}
