import { expect, test } from 'vitest'
import { Aig } from '../../../src-main/circuit/aig/aig.ts'
import { finish } from '../../../src-main/engine/core/resumable.ts'
import { AigSolver } from '../../../src-main/engine/solvers/sat/aig-solver.ts'
import { GIVEN, GLUE, HEADER, REMOVED } from '../../../src-main/engine/solvers/sat/clause-store.ts'
import { ConflictAnalysis } from '../../../src-main/engine/solvers/sat/conflict-analysis.ts'
import { Decisions } from '../../../src-main/engine/solvers/sat/decisions.ts'
import { EliminatedClauses } from '../../../src-main/engine/solvers/sat/eliminated.ts'
import { eliminate } from '../../../src-main/engine/solvers/sat/elimination.ts'
import { Probing } from '../../../src-main/engine/solvers/sat/probing.ts'
import { QueryScope } from '../../../src-main/engine/solvers/sat/scope.ts'
import { Trail } from '../../../src-main/engine/solvers/sat/trail.ts'
import { vivify } from '../../../src-main/engine/solvers/sat/vivification.ts'
import { seeded } from '../../support/random.ts'
import { HASTY, pigeonhole, randomClause, satisfies, solverWith } from './formulas.ts'

const VARIABLES = 12
const SEEDS = 150

/** A truth table has one bit for each assignment. */
const ALL = (1n << (1n << BigInt(VARIABLES))) - 1n
const TABLES = Array.from({ length: VARIABLES }, (_, variable) => ALL / ((1n << (1n << BigInt(variable))) + 1n))
const tableOf = (literal) => (literal & 1 ? ALL ^ TABLES[literal >> 1] : TABLES[literal >> 1])
const solutionsOf = (clauses, table = tableOf) =>
  clauses.reduce((all, clause) => all & clause.reduce((any, literal) => any | table(literal), 0n), ALL)
const units = (literals) => literals.map((literal) => [literal])
const countEliminated = (trail) => trail.eliminated.filter((start) => start !== 0).length

function randomFormula(random, count) {
  return Array.from({ length: count }, () => randomClause(random, VARIABLES, random.pick([2, 3, 3, 3, 4, 4])))
}

function trailWith(clauses) {
  const trail = new Trail()
  trail.grow((trail.variables = VARIABLES))
  for (const clause of clauses) trail.store(clause, GIVEN)
  trail.settle()
  return trail
}

function clausesOf({ clauses, literals, size, contradictory }) {
  const found = contradictory ? [[]] : units([...literals.subarray(0, size)])
  for (let clause = 1; clause < clauses.end; clause += HEADER + clauses.arena[clause])
    if (clauses.arena[clause + GLUE] !== REMOVED) found.push([...clauses.literalsOf(clause)])
  return found
}

test('elimination leaves just the solutions of the other variables, and restoring gives back those of all', () => {
  let eliminated = 0
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seeded(seed)
    const [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map((variable) => 2 * variable + random.int(0, 1))
    const conjunction = [[a ^ 1, b], [a ^ 1, c], [a, b ^ 1, c ^ 1]] // prettier-ignore
    const choice = [[d, c, e ^ 1], [d ^ 1, c, e], [d, c ^ 1, f ^ 1], [d ^ 1, c ^ 1, f]] // prettier-ignore
    const clauses = [...conjunction, ...choice, ...randomFormula(random, random.int(5, 40))]
    const trail = trailWith(clauses)
    if (trail.contradictory) continue
    const saved = new EliminatedClauses(trail)
    const frozen = [1, 2, 4, 5, 6, 7, 8].filter(() => random.chance(0.8))
    finish(eliminate(trail, saved, frozen))
    const gone = [...TABLES.keys()].filter((variable) => trail.eliminated[variable] !== 0)
    const projected = gone.reduce((table, variable) => {
      const shift = 1n << BigInt(variable)
      const either = (table | (table >> shift)) & TABLES[variable]
      return either | (either << shift)
    }, solutionsOf(clauses))
    expect(solutionsOf(clausesOf(trail)), `seed ${seed}`).toBe(projected)
    expect(gone.filter((variable) => frozen.includes(variable))).toEqual([])
    for (const variable of gone) if (trail.eliminated[variable] !== 0) saved.restore(variable)
    expect(solutionsOf(clausesOf(trail)), `seed ${seed}`).toBe(solutionsOf(clauses))
    eliminated += gone.length
  }
  expect(eliminated).toBeGreaterThan(2 * SEEDS)
})

test('probing fixes variables, and keeps the solutions', () => {
  let fixed = 0
  for (let seed = 0; seed < SEEDS; seed++) {
    const clauses = randomFormula(seeded(seed), 30)
    const trail = trailWith(clauses)
    const before = trail.size
    finish(new Probing(trail).round(Infinity))
    expect(solutionsOf(clausesOf(trail)), `seed ${seed}`).toBe(solutionsOf(clauses))
    fixed += trail.size - before
  }
  expect(fixed).toBeGreaterThan(SEEDS / 2)
})

test('vivification shortens learnt clauses, and keeps the solutions', () => {
  let dropped = 0
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seeded(seed)
    const trail = trailWith(randomFormula(random, 20))
    for (let count = 0; count < 20; count++) trail.store(randomClause(random, VARIABLES, 5), 3)
    const before = clausesOf(trail)
    const analysis = new ConflictAnalysis(trail, new Decisions(trail, new QueryScope(trail)))
    analysis.grow(VARIABLES)
    finish(vivify(trail, analysis, Infinity))
    expect(solutionsOf(clausesOf(trail)), `seed ${seed}`).toBe(solutionsOf(before))
    dropped += before.flat().length - clausesOf(trail).flat().length
  }
  expect(dropped).toBeGreaterThan(SEEDS)
})

test('incremental queries agree with truth tables while variables come and go, also after one was abandoned', () => {
  let restored = 0
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seeded(seed)
    const clauses = randomFormula(random, 20)
    const solver = solverWith(VARIABLES, clauses, HASTY)
    for (let query = 0; query < 25; query++) {
      const before = countEliminated(solver['trail'])
      clauses.push(...randomFormula(random, 1))
      solver.addClause(clauses.at(-1))
      restored += before - countEliminated(solver['trail'])
      const assumptions = randomClause(random, VARIABLES, random.int(0, 2))
      const temporary = randomFormula(random, random.int(0, 1))
      let answer = solver.solve(assumptions, temporary[0], 1)
      while (answer === 'paused' && random.chance(0.9)) answer = solver.resume(1)
      if (answer === 'sat') expect(satisfies(solver, [...clauses, ...temporary, ...units(assumptions)])).toBe(true)
      const core = units(assumptions.filter((each) => solver.failed(each)))
      if (answer === 'unsat') expect(solutionsOf([...clauses, ...temporary, ...core]), `seed ${seed}`).toBe(0n)
    }
  }
  expect(restored).toBeGreaterThan(SEEDS)
})

test('queries on a growing graph agree with its truth tables, while gates are eliminated and cones differ', () => {
  let eliminated = 0
  for (let seed = 0; seed < SEEDS / 3; seed++) {
    const random = seeded(seed)
    const aig = new Aig()
    const solver = new AigSolver(aig, HASTY)
    const leaves = TABLES.map(() => aig.leaf())
    const tables = [0n, ...TABLES]
    const table = (literal) => {
      while (tables.length <= literal >> 1)
        tables.push(table(aig.left[tables.length]) & table(aig.right[tables.length]))
      return literal & 1 ? ALL ^ tables[literal >> 1] : tables[literal >> 1]
    }
    const signals = [...leaves]
    const pick = () => random.pick(random.chance(0.5) ? signals : signals.slice(-8)) ^ random.int(0, 1)
    const constraints = []
    for (let query = 0; query < 40; query++) {
      signals.push(aig.xor(pick(), pick()), aig.ite(pick(), pick(), pick()), aig.and(pick(), aig.xor(pick(), pick())))
      if (query % 8 === 7) solver.addClause((constraints[constraints.length] = [pick(), pick(), pick()]))
      solver.decideFirst(random.chance(0.2) ? [pick()] : [])
      const assumptions = [pick(), pick(), pick()]
      const temporary = random.chance(0.5) ? [[pick(), pick()]] : []
      const solutions = solutionsOf([...constraints, ...temporary, ...units(assumptions)], table)
      const found = finish(solver.solveWithin(random.pick([20, Infinity, Infinity]), assumptions, temporary[0]))
      if (found !== undefined) expect(found, `seed ${seed}`).toBe(solutions !== 0n)
      if (!found) continue
      const chosen = leaves.flatMap((leaf) => (solver.value(leaf) === undefined ? [] : leaf + +!solver.value(leaf)))
      expect(solutionsOf(units(chosen), table) & ~solutions, `seed ${seed}`).toBe(0n)
    }
    eliminated += countEliminated(solver['solver']['trail'])
  }
  expect(eliminated).toBeGreaterThan(SEEDS)
})

test('a temporary clause that was resolved into others still ends with its query', () => {
  const { variables, clauses } = pigeonhole(5)
  const solver = solverWith(variables, clauses.slice(1), HASTY)
  expect(solver.solve([], clauses[0])).toBe('unsat')
  expect(countEliminated(solver['trail'])).toBeGreaterThan(0)
  expect(solver.solve([])).toBe('sat')
  expect(satisfies(solver, clauses.slice(1))).toBe(true)
})
