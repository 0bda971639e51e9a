import { grown, type Literal } from '../../../circuit/aig/aig.ts'
import type { Trail } from './trail.ts'

const ALWAYS = 0x7fffffff

/**
 * The variables that a query can depend on: the cones of its assumptions and of all constraints. Any assignment to
 * these extends to the gates outside, so the search may ignore them (Su et al., "Deeply Optimizing the SAT Solver
 * for the IC3 Algorithm").
 */
export class QueryScope {
  /** The permanent variables, then those of the current query. */
  variables = new Int32Array(0)
  size = 0
  private permanent = 0
  /** Where each variable's operands end in `operands`; they start where those of the one before end. */
  private operandsEnd = new Int32Array(0)
  private readonly operands: number[] = []

  constructor(private readonly trail: Trail) {}

  grow(capacity: number): void {
    this.variables = grown(this.variables, capacity)
    this.operandsEnd = grown(this.operandsEnd, capacity + 1)
  }

  declare(variable: number, operands: Literal[]): void {
    for (const operand of operands) this.operands.push(operand >> 1)
    this.operandsEnd[variable + 1] = this.operands.length
  }

  addForGood(literals: Literal[]): void {
    this.size = this.permanent
    this.add(literals, ALWAYS)
    this.permanent = this.size
  }

  /** Keeps the variables of this query in every later one. */
  keep(): void {
    for (; this.permanent < this.size; this.permanent++) this.trail.stamps[this.variables[this.permanent]] = ALWAYS
  }

  startQuery(): void {
    this.size = this.permanent
    this.trail.scope++
  }

  add(literals: Literal[], stamp = this.trail.scope): void {
    const { variables, operands, operandsEnd } = this
    const { stamps } = this.trail
    let { size } = this
    for (const literal of literals) {
      if (stamps[literal >> 1] >= stamp) continue
      stamps[literal >> 1] = stamp
      variables[size++] = literal >> 1
    }
    for (let index = this.size; index < size; index++) {
      for (let at = operandsEnd[variables[index]], end = operandsEnd[variables[index] + 1]; at < end; at++) {
        if (stamps[operands[at]] >= stamp) continue
        stamps[operands[at]] = stamp
        variables[size++] = operands[at]
      }
    }
    this.size = size
  }
}
