/** Finds, among the clauses of a variable, some that define it as a gate. */
import type { Literal } from '../../../circuit/aig/aig.ts'
import { HEADER } from './clause-store.ts'

/** The clauses of one literal. The first `defining` are part of the definition. */
export interface Side {
  literal: Literal
  clauses: number[]
  defining: number
}

/** The search for a choice is cubic in the clauses. */
const MAX_CHOICE_CLAUSES = 24

function include(side: Side, index: number): void {
  const { clauses } = side
  const clause = clauses[index]
  clauses[index] = clauses[side.defining]
  clauses[side.defining++] = clause
}

/** `output.literal` is the conjunction of one or more literals. */
function findConjunction(arena: Int32Array, marks: Uint8Array, output: Side, negation: Side): boolean {
  const implied = (clause: number): Literal => arena[clause + HEADER] ^ arena[clause + HEADER + 1] ^ negation.literal
  let binaries = 0
  for (const clause of negation.clauses) if (arena[clause] === 2) binaries += marks[implied(clause) ^ 1] = 1
  if (binaries === 0) return false
  let base = -1
  for (let index = 0; base < 0 && index < output.clauses.length; index++) {
    const clause = output.clauses[index]
    let marked = 0
    for (let at = clause + HEADER, end = at + arena[clause]; at < end; at++) marked += marks[arena[at]]
    if (marked === arena[clause] - 1) base = index
  }
  for (const clause of negation.clauses) if (arena[clause] === 2) marks[implied(clause) ^ 1] = 0
  if (base < 0) return false
  include(output, base)
  const [start, end] = [output.clauses[0] + HEADER, output.clauses[0] + HEADER + arena[output.clauses[0]]]
  for (let at = start; at < end; at++) marks[arena[at]] = 1
  for (let index = 0; index < negation.clauses.length; index++) {
    const clause = negation.clauses[index]
    if (arena[clause] === 2 && marks[implied(clause) ^ 1] !== 0) include(negation, index)
  }
  for (let at = start; at < end; at++) marks[arena[at]] = 0
  return true
}

/** The third literal of a clause of three that has the other two; else -1. */
function third(arena: Int32Array, clause: number, a: Literal, b: Literal): Literal {
  if (arena[clause] !== 3) return -1
  const x = arena[clause + HEADER]
  const y = arena[clause + HEADER + 1]
  const z = arena[clause + HEADER + 2]
  return x === b || y === b || z === b ? x ^ y ^ z ^ a ^ b : -1
}

function indexOfClause(arena: Int32Array, { literal, clauses }: Side, b: Literal, c: Literal): number {
  for (let index = 0; index < clauses.length; index++) if (third(arena, clauses[index], literal, b) === c) return index
  return -1
}

/** An if-then-else, or an exclusive or: under each sign of a condition the variable equals another. */
function findChoice(arena: Int32Array, one: Side, other: Side): boolean {
  if (one.clauses.length + other.clauses.length > MAX_CHOICE_CLAUSES) return false
  for (let first = 0; first < one.clauses.length; first++) {
    const clause = one.clauses[first]
    for (let at = clause + HEADER; arena[clause] === 3 && at < clause + HEADER + 3; at++) {
      const condition = arena[at]
      if (condition === one.literal) continue
      const then = third(arena, clause, one.literal, condition)
      if (indexOfClause(arena, other, condition, then ^ 1) < 0) continue
      for (let second = first + 1; second < one.clauses.length; second++) {
        const otherwise = third(arena, one.clauses[second], one.literal, condition ^ 1)
        if (otherwise < 0 || indexOfClause(arena, other, condition ^ 1, otherwise ^ 1) < 0) continue
        include(one, first)
        include(one, second)
        include(other, indexOfClause(arena, other, condition, then ^ 1))
        include(other, indexOfClause(arena, other, condition ^ 1, otherwise ^ 1))
        return true
      }
    }
  }
  return false
}

/** Moves the clauses of a definition to the front of both sides. `marks`, by literal, are clear before and after. */
export function findDefinition(arena: Int32Array, marks: Uint8Array, one: Side, other: Side): boolean {
  one.defining = other.defining = 0
  return (
    findConjunction(arena, marks, one, other) ||
    findConjunction(arena, marks, other, one) ||
    findChoice(arena, one, other)
  )
}
