import { Cdcl } from '../../../src-main/engine/solvers/sat/cdcl.ts'

/** Every technique runs within a few conflicts. */
export const HASTY = {
  briefWork: 0,
  firstReduction: 3,
  reductionGrowth: 1,
  firstMode: 2,
  stableRestart: 2,
  firstProbing: 2,
  firstElimination: 0.1,
  eliminationWork: 0,
  parts: { vivification: 5, probing: 1 },
}

export function randomClause(random, variables, size = 3) {
  return Array.from({ length: size }, () => random.int(0, 2 * variables - 1))
}

export function solverWith(variables, clauses, pace?) {
  const solver = new Cdcl(pace)
  for (let variable = 0; variable < variables; variable++) solver.newVariable()
  for (const clause of clauses) solver.addClause(clause)
  return solver
}

export const satisfies = (solver, clauses) => clauses.every((clause) => clause.some((literal) => solver.value(literal)))

/** One more pigeon than there are holes. */
export function pigeonhole(holes) {
  const range = (length) => [...Array(length).keys()]
  const sits = (pigeon, hole) => 2 * (pigeon * holes + hole)
  const clauses = range(holes + 1).flatMap((pigeon) => [
    range(holes).map((hole) => sits(pigeon, hole)),
    ...range(pigeon).flatMap((other) => range(holes).map((hole) => [sits(pigeon, hole) ^ 1, sits(other, hole) ^ 1])),
  ])
  return { variables: (holes + 1) * holes, clauses }
}
