/** Shortens learnt clauses by propagating the negations of their literals (Luo et al., "learnt clause minimization"). */
import type { Literal } from '../../../circuit/aig/aig.ts'
import { FLAGS, GIVEN, GLUE, HEADER, USEFUL_GLUE, VIVIFIED } from './clause-store.ts'
import type { ConflictAnalysis } from './conflict-analysis.ts'
import type { Trail } from './trail.ts'

interface Candidate {
  clause: number
  /** The most frequent first. */
  literals: Literal[]
}

/** Sorted so that neighbours start alike, and can share decisions. */
function candidatesOf({ clauses, stamps, scope, values }: Trail): Candidate[] {
  const { arena, end } = clauses
  const counts = new Int32Array(values.length)
  const candidates: Candidate[] = []
  for (let clause = 1; clause < end; clause += HEADER + arena[clause]) {
    const glue = arena[clause + GLUE]
    if (glue <= GIVEN || glue > USEFUL_GLUE || arena[clause] === 2 || arena[clause + FLAGS] & VIVIFIED) continue
    const literals = Array.from(clauses.literalsOf(clause))
    if (literals.some((literal) => stamps[literal >> 1] < scope)) continue
    for (const literal of literals) counts[literal]++
    candidates.push({ clause, literals })
  }
  const byCount = (a: Literal, b: Literal): number => counts[b] - counts[a] || a - b
  for (const { literals } of candidates) literals.sort(byCount)
  return candidates.sort(({ literals: a }, { literals: b }) => {
    const at = a.findIndex((literal, index) => literal !== b[index])
    return at < 0 || at === b.length ? a.length - b.length : byCount(a[at], b[at])
  })
}

/** Some of the literals that are a clause too. */
function impliedPart(trail: Trail, analysis: ConflictAnalysis, literals: Literal[]): Literal[] {
  const { values, levelStarts } = trail
  let level = 0
  for (const literal of literals) {
    if (level < levelStarts.length && trail.literals[levelStarts[level]] === (literal ^ 1)) level++
    else if (values[literal] >= 0 || trail.levels[literal >> 1] > level) break
  }
  trail.undo(level)
  const negated = (decisions: Set<Literal>): Literal[] => literals.filter((literal) => decisions.has(literal ^ 1))
  for (const literal of literals) {
    if (values[literal] > 0) return negated(analysis.assumptionsBehind(literal ^ 1))
    if (values[literal] < 0) continue
    trail.decide(literal ^ 1)
    const conflict = trail.propagate()
    if (conflict === 0) continue
    const part = negated(analysis.decisionsBehind(trail.clauses.literalsOf(conflict)))
    trail.undo(levelStarts.length - 1)
    return part
  }
  return literals
}

/** One round of about so much work, on a settled trail. It may be abandoned at any pause. */
export function* vivify(trail: Trail, analysis: ConflictAnalysis, work: number): Generator<void> {
  const { clauses, values, levels } = trail
  const limit = trail.propagations + work
  try {
    for (const { clause, literals } of candidatesOf(trail)) {
      if (trail.contradictory || trail.propagations > limit) return
      clauses.arena[clause + FLAGS] |= VIVIFIED
      if (literals.some((literal) => values[literal] > 0 && levels[literal >> 1] === 0)) continue
      const part = impliedPart(trail, analysis, literals)
      if (part.length < literals.length) {
        trail.undo(0)
        const glue = Math.min(clauses.arena[clause + GLUE], part.length - 1)
        clauses.remove(clause)
        const shorter = trail.store(part, glue)
        if (shorter !== 0) clauses.arena[shorter + FLAGS] |= VIVIFIED
      }
      yield
    }
  } finally {
    trail.undo(0)
  }
}
