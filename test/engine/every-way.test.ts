import { expect, test } from 'vitest'
import { violatesEveryWay } from '../../src-main/engine/algorithms/intervals/every-way.ts'
import { isEnvironments } from '../../src-main/program/program.ts'
import { Simulator } from '../../src-main/program/simulator.ts'
import { seeded } from '../support/random.ts'
import { queryOf } from './programs.ts'

const sourceOf = (
  body,
) => `PROGRAM Main VAR u, v : BOOL; i : INT := 1; x : INT := 1; y : INT := 1; a : ARRAY[0..3] OF INT; END_VAR
  __ANY(u, v); ${body} END_PROGRAM`

const programOf = async (body, state, dialect = 'codesys') =>
  (await queryOf(sourceOf(body), `reachable ${state}`, { settings: { dialect } })).program

const arrives = (program) => violatesEveryWay(program, { steps: [{ inputs: new Map() }] }, { timeoutSeconds: 20 })

test.each([
  ['IF u THEN x := 2; ELSE x := 3; END_IF;', 'x >= 2', true],
  ['IF u THEN x := 2; ELSE x := 3; END_IF;', 'x = 3', false],
  ['IF u THEN RETURN; END_IF; x := 5;', 'x = 5', false],
  ['IF u THEN x := 5; RETURN; END_IF; x := 5;', 'x = 5', true],
  ['FOR i := 0 TO 3 DO a[i] := i; IF u THEN EXIT; END_IF; END_FOR;', 'a[0] = 0 AND i <= 4', true],
  ['FOR i := 0 TO 3 DO a[i] := i; IF u THEN EXIT; END_IF; END_FOR;', 'a[3] = 3', false],
  ['IF u THEN y := 4; END_IF; a[y] := 1;', 'TRUE', false],
  ['IF u THEN y := 3; END_IF; a[y] := 1;', 'a[0] = 0', true],
  ['WHILE u DO x := 1; END_WHILE;', 'TRUE', false],
])('after %s it is sure that %s: %s', async (body, state, expected) => {
  expect(arrives(await programOf(body, state))).toBe(expected)
})

test('a way on which the PLC stops leaves it unsure', async () => {
  expect(arrives(await programOf('IF u THEN y := 0; END_IF; x := 4 / y;', 'TRUE', 'standard'))).toBe(false)
  expect(arrives(await programOf('IF u THEN y := 2; END_IF; x := 4 / y;', 'TRUE', 'standard'))).toBe(true)
})

test('on random code, it is sure only of what each choice of the stand-in reaches', async () => {
  const { int, pick, times } = seeded(5)
  const statement = (depth, inLoop) => {
    const kind = int(0, depth > 0 ? 6 : 2)
    const block = (loop = inLoop) => times(1, 2, () => statement(depth - 1, loop)).join(' ')
    if (kind < 2) return `${pick(['x', 'y'])} := ${pick(['x + 1', 'y', '2', '0'])};`
    if (kind === 2) return inLoop ? pick(['EXIT;', 'CONTINUE;']) : pick(['RETURN;', 'y := 3;'])
    if (kind === 3 && !inLoop) return `FOR i := 1 TO 3 DO ${block(true)} END_FOR;`
    return `IF ${pick(['u', 'v', 'x < 2', 'NOT u'])} THEN ${block()} ELSE ${block()} END_IF;`
  }
  let sure = 0
  for (let round = 0; round < 150; round++) {
    const body = times(2, 3, () => statement(3, false)).join(' ')
    const program = await programOf(body, `${pick(['x', 'y'])} ${pick(['<=', '>='])} ${int(1, 3)}`)
    if (!arrives(program)) continue
    sure++
    for (const draws of [
      [false, false],
      [false, true],
      [true, false],
      [true, true],
    ]) {
      const simulator = new Simulator(program, { choose: (each) => (isEnvironments(each) ? undefined : draws.shift()) })
      expect(simulator.step({ inputs: new Map() }).kind, body).toBe('violation')
    }
  }
  expect(sure).toBeGreaterThan(30)
})
