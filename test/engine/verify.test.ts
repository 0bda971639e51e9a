import { describe, expect, test } from 'vitest'
import { certifies, cyclesTo, queryOf, solve } from './programs.ts'

const program = (inputs, variables, body) =>
  `PROGRAM Main VAR_INPUT ${inputs} END_VAR VAR ${variables} END_VAR ${body} END_PROGRAM`

async function expectProof(query, tool = 'builtin') {
  const { kind, certificate } = await solve(tool, query, { certify: true })
  expect(kind).toBe('safe')
  expect(certifies(query, certificate)).toBe(true)
  return certificate
}

describe('a loop without a bound', () => {
  const counting = (most) =>
    program('n : USINT;', 'k : INT;', `k := 0; WHILE k < n AND k < ${most} DO k := k + 1; END_WHILE;`)

  test('is unrolled until no run goes past it', async () => {
    const { unroll } = await expectProof(await queryOf(counting(20), 'always k <= 20'))
    expect(unroll).toBeGreaterThanOrEqual(20)
  })

  test('hides no violation behind its unrolling', async () => {
    const query = await queryOf(counting(60), 'always k < 50')
    expect(cyclesTo(query, await solve('builtin', query))).toBe(1)
  })

  test.each(['builtin', 'builtin-bounded'])('gives %s no proof from its first passes', async (tool) => {
    const text = program('n : INT;', 'k : INT;', 'k := 0; WHILE k < n DO k := k + 1; END_WHILE;')
    // Only a run of 30,000 passes violates it.
    const { kind } = await solve(tool, await queryOf(text, 'never k = 30000'), { timeoutSeconds: 1 })
    expect(['unknown', 'timeout', 'violation']).toContain(kind)
  })

  test('stops the PLC if it never ends, so no cycle ends inside it', async () => {
    const text = program(
      'spin : BOOL;',
      'k : USINT; done : BOOL;',
      'WHILE spin DO k := k + 1; END_WHILE; done := TRUE;',
    )
    const query = await queryOf(text, 'always done OR k > 0')
    expect((await solve('builtin', query)).kind).toBe('safe')
    expect(await solve('builtin-bounded', query)).toMatchObject({ kind: 'unknown', reason: /loop/ })
    expect((await solve('builtin', await queryOf(text, 'no runtime errors'))).kind).toBe('violation')
  })
})

describe('the tools that are unsound by design', () => {
  const late = (cycles) => queryOf(program('go : BOOL;', 'n : INT;', 'n := n + 1;'), `never n = ${cycles}`)

  test.each([
    ['builtin-bounded', 20],
    ['builtin-simulation', 1000],
  ])('%s sees %i cycles and no more', async (tool, bound) => {
    const query = await late(bound)
    expect(cyclesTo(query, await solve(tool, query))).toBe(bound)
    expect(await solve(tool, await late(bound + 1), { certify: true })).toEqual({
      kind: 'safe',
      method: expect.any(String),
      bound,
    })
  })
})

describe('limits', () => {
  const count = () =>
    queryOf(program('go : BOOL;', 'n : INT;', 'IF go AND n < 5 THEN n := n + 1; END_IF;'), 'always n <= 5')

  test('a search that cannot prove runs out of time, and says how far it came', async () => {
    const { kind, bound } = await solve('builtin-bmc', await count(), { timeoutSeconds: 1 })
    expect(['timeout', 'unknown']).toContain(kind)
    expect(bound).toBeGreaterThan(0)
  })

  test('memory over the budget is a verdict', async () => {
    expect(await solve('builtin', await count(), { memoryMb: 1 })).toMatchObject({ kind: 'out-of-memory' })
  })

  test('explicit search declines inputs that it cannot enumerate', async () => {
    const query = await queryOf(program('x : DINT;', 'sum : DINT;', 'sum := sum + x;'), 'always sum <> 1')
    expect(await solve('builtin-explicit', query)).toMatchObject({ kind: 'unknown', reason: /too many/ })
  })

  test('a bit-level tool declines unbounded numbers', async () => {
    const text = program('go : BOOL;', 'n : INT;', 'n := n + 1;')
    const query = await queryOf(text, 'always n > 0', { settings: { integers: 'mathematical' } })
    expect((await solve('builtin-pdr', query)).kind).toBe('unsupported')
  })
})

test('floats are exact: NaN is found, and excluded by an assumption', async () => {
  const text = program('x : REAL;', 'y : REAL;', 'y := x * 0.5; IF y > 10.0 THEN y := 10.0; END_IF;')
  const query = await queryOf(text, 'always y <= 10.0')
  expect(cyclesTo(query, await solve('builtin', query))).toBe(1)
  await expectProof(await queryOf(text, 'always y <= 10.0', { assumptions: ['x = x'] }))
})

test('a proof that does not depend on the arithmetic is certified with it', async () => {
  const body =
    'mean := mean * 0.9 + x / w; IF mean > 5.0 AND s < 3 THEN s := s + 1; END_IF; IF s = 3 THEN s := 0; END_IF;'
  await expectProof(await queryOf(program('x, w : LREAL;', 'mean : LREAL; s : INT;', body), 'always s <> 7'))
})

test('an input that an assumption pins is in the witness', async () => {
  const text = program('go : BOOL; preset : TIME;', 't : TON;', 't(IN := go, PT := preset);')
  const query = await queryOf(text, 'never t.Q', { assumptions: ['preset = T#2s'] })
  expect(cyclesTo(query, await solve('builtin', query))).toBe(201)
})

describe.each(['builtin', 'builtin-explicit', 'builtin-kind', 'builtin-pdr', 'builtin-backward'])('%s', (tool) => {
  const find = ({ program: { variables } }, wanted) => variables.find(({ name }) => name === wanted)

  test('keeps an arbitrary initial value within its domain', async () => {
    const starting = async (property) => {
      const query = await queryOf(
        program('go : BOOL;', 'n : SINT;', 'IF go AND n < 12 THEN n := n + 1; END_IF;'),
        property,
      )
      Object.assign(find(query, 'n'), { initial: 'arbitrary', domain: { low: 3n, high: 9n } })
      return query
    }
    await expectProof(await starting('always n >= 3 AND n <= 12'), tool)
    const query = await starting('never n = 12')
    expect(cyclesTo(query, await solve(tool, query))).toBe(3)
  })

  test('picks among guarded actions', async () => {
    const splitting = async (property) => {
      const body = `IF a < 2 THEN a := a + 1; END_IF; IF a = 2 AND b < 3 THEN b := b + 1; END_IF; IF b = 3 THEN a := 0; b := 0; END_IF;`
      const query = await queryOf(program('go : BOOL;', 'a, b : USINT;', body), property)
      const branches = (statements) =>
        statements.flatMap((each) => (each.kind === 'block' ? branches(each.body) : each))
      const actions = branches(query.program.actions[0].body).map(({ condition, then }, at) => ({
        label: `step${at}`,
        guard: condition,
        body: then,
      }))
      expect(actions).toHaveLength(3)
      return { ...query, program: { ...query.program, actions } }
    }
    await expectProof(await splitting('always b > 0 -> a = 2'), tool)
    const query = await splitting('never b = 3')
    expect(cyclesTo(query, await solve(tool, query))).toBe(5)
  })
})
