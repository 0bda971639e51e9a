import { grown, negate, type Aig, type Literal } from '../../../circuit/aig/aig.ts'
import type { Resumable } from '../../core/resumable.ts'
import { Cdcl } from './cdcl.ts'
import type { Pace } from './schedule.ts'

/** In propagations: about a turn of the race. */
const WORK_BETWEEN_PAUSES = 20_000
/** Nested AND gates become one clause of up to this many literals. Chosen by hand. */
const MAX_CONJUNCTION = 32

/** Answers questions about the literals of a graph, which may grow. Gates become clauses when they are first needed. */
export class AigSolver {
  private readonly solver: Cdcl
  /** Each node's solver literal plus one; 0 until it is encoded. */
  private encoded = new Int32Array(256)
  private pausedAt = 0

  constructor(
    readonly aig: Aig,
    pace?: Pace,
  ) {
    this.solver = new Cdcl(pace)
    const constant = this.solver.newVariable()
    this.encoded[0] = constant + 1
    this.solver.addClause([negate(constant)])
  }

  get work(): number {
    return this.solver.work
  }

  addClause(literals: Literal[]): void {
    this.solver.addClause(this.encodeAll(literals))
  }

  /** Adds a clause that is true of the graph anyway, to spare the search from deriving it. */
  addHint(literals: Literal[]): void {
    this.solver.define(this.encodeAll(literals))
  }

  /** Makes every later solution give the literal a value. */
  keepInScope(literal: Literal): void {
    this.addClause([literal, negate(literal)])
  }

  /** Decisions make these literals true, in this order, before anything else is decided. */
  decideFirst(literals: Literal[]): void {
    this.solver.decideFirst(this.encodeAll(literals))
  }

  /** Whether the assumptions can hold together with the clauses, and with `temporary` if given. */
  *solve(assumptions: Literal[], temporary?: Literal[]): Resumable<boolean> {
    return (yield* this.solveWithin(Infinity, assumptions, temporary))!
  }

  /** Undefined if that much work does not settle it. */
  *solveWithin(budget: number, assumptions: Literal[], temporary?: Literal[]): Resumable<boolean | undefined> {
    const { solver } = this
    const limit = solver.work + budget
    if (solver.work - this.pausedAt > WORK_BETWEEN_PAUSES / 4) {
      this.pausedAt = solver.work
      yield
    }
    const slice = Math.min(budget, WORK_BETWEEN_PAUSES)
    let answer = solver.solve(this.encodeAll(assumptions), temporary && this.encodeAll(temporary), slice)
    while (answer === 'paused') {
      if (solver.work >= limit) return undefined
      yield
      answer = solver.resume(slice)
    }
    return answer === 'sat'
  }

  /** In the last solution. Defined for the assumptions and for every leaf that the query could depend on. */
  value(literal: Literal): boolean | undefined {
    const image = this.encoded[literal >> 1]
    return image ? this.solver.value((image - 1) ^ (literal & 1)) : undefined
  }

  /** Whether the last refutation needed this assumption. */
  failed(assumption: Literal): boolean {
    return this.solver.failed(this.imageOf(assumption))
  }

  private imageOf(literal: Literal): Literal {
    return (this.encoded[literal >> 1] - 1) ^ (literal & 1)
  }

  private encodeAll(literals: Literal[]): Literal[] {
    if (this.aig.size > this.encoded.length) this.encoded = grown(this.encoded, 2 * this.aig.size)
    const images: Literal[] = []
    for (const literal of literals) {
      if (this.encoded[literal >> 1] === 0) this.encode(literal >> 1)
      images.push(this.imageOf(literal))
    }
    return images
  }

  private encode(root: number): void {
    const { encoded } = this
    const pending = [root]
    while (pending.length > 0) {
      const node = pending[pending.length - 1]
      if (encoded[node] === 0) {
        const choice = this.asChoice(node)
        const operands = choice ?? this.conjuncts(node)
        const waiting = pending.length
        for (const operand of operands) if (encoded[operand >> 1] === 0) pending.push(operand >> 1)
        if (pending.length > waiting) continue
        for (let index = 0; index < operands.length; index++) operands[index] = this.imageOf(operands[index])
        const gate = this.solver.newVariable(operands)
        encoded[node] = gate + 1
        if (choice) this.defineChoice(gate, operands)
        else if (operands.length > 0) this.defineConjunction(gate, operands)
      }
      pending.pop()
    }
  }

  /** The condition and the two branches, if the node is an if-then-else or an exclusive or. */
  private asChoice(node: number): Literal[] | undefined {
    const { left, right } = this.aig
    if ((left[node] & right[node] & 1) === 0) return undefined
    const a = left[node] >> 1
    const b = right[node] >> 1
    if (left[a] === 0 || left[b] === 0) return undefined
    if (left[a] === (left[b] ^ 1)) return [left[a], right[a] ^ 1, right[b] ^ 1]
    if (left[a] === (right[b] ^ 1)) return [left[a], right[a] ^ 1, left[b] ^ 1]
    if (right[a] === (left[b] ^ 1)) return [right[a], left[a] ^ 1, right[b] ^ 1]
    return right[a] === (right[b] ^ 1) ? [right[a], left[a] ^ 1, left[b] ^ 1] : undefined
  }

  /** Looks through the gates that nothing else reads. Empty for a leaf. */
  private conjuncts(node: number): Literal[] {
    const { left, right, fanout } = this.aig
    if (left[node] === 0) return []
    const operands = [left[node], right[node]]
    for (let index = 0; index < operands.length && operands.length < MAX_CONJUNCTION;) {
      const inner = operands[index] >> 1
      const isPrivate = (operands[index] & 1) === 0 && left[inner] !== 0 && fanout[inner] === 1
      if (isPrivate && this.encoded[inner] === 0 && !this.asChoice(inner)) {
        operands[index] = left[inner]
        operands.push(right[inner])
      } else index++
    }
    return operands
  }

  private defineConjunction(gate: Literal, operands: Literal[]): void {
    const clause = [gate]
    for (const operand of operands) {
      this.solver.define([gate ^ 1, operand])
      clause.push(operand ^ 1)
    }
    this.solver.define(clause)
  }

  private defineChoice(gate: Literal, [condition, then, otherwise]: Literal[]): void {
    const { solver } = this
    solver.define([condition ^ 1, then ^ 1, gate])
    solver.define([condition ^ 1, then, gate ^ 1])
    solver.define([condition, otherwise ^ 1, gate])
    solver.define([condition, otherwise, gate ^ 1])
    if (then === (otherwise ^ 1)) return
    solver.define([then ^ 1, otherwise ^ 1, gate])
    solver.define([then, otherwise, gate ^ 1])
  }
}
