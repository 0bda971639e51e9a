import { spawnSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { lacks } from '../../support/needs.ts'
import { seeded } from '../../support/random.ts'
import { HASTY, randomClause, satisfies, solverWith } from './formulas.ts'

const ANSWERS = { 10: 'sat', 20: 'unsat' }

function cadical(variables, clauses) {
  const number = (literal) => (literal & 1 ? -1 : 1) * ((literal >> 1) + 1)
  const input = [
    `p cnf ${variables} ${clauses.length}`,
    ...clauses.map((clause) => `${clause.map(number).join(' ')} 0`),
  ].join('\n')
  return ANSWERS[spawnSync('cadical', ['-q', '-n'], { input }).status]
}

describe.skipIf(lacks('cadical'))('against CaDiCaL', () => {
  test('on random formulas at the threshold, alone and under assumptions', () => {
    const answers = []
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed)
      const variables = 60 + 3 * seed
      const clauses = Array.from({ length: Math.round(4.15 * variables) }, () => randomClause(random, variables))
      const solver = solverWith(variables, clauses, seed < 20 ? HASTY : undefined)
      for (const assumptions of [randomClause(random, variables), [], randomClause(random, variables, 1)]) {
        const asked = [...clauses, ...assumptions.map((literal) => [literal])]
        answers.push(solver.solve(assumptions))
        expect(answers.at(-1), `seed ${seed}`).toBe(cadical(variables, asked))
        if (answers.at(-1) === 'sat') expect(satisfies(solver, asked)).toBe(true)
      }
    }
    expect(new Set(answers)).toEqual(new Set(['sat', 'unsat']))
  })
})
