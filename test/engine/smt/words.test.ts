import { describe, expect, test } from 'vitest'
import { buildCircuit } from '../../../src-main/circuit/build-circuit.ts'
import { coneOfInfluence } from '../../../src-main/circuit/cone.ts'
import { spacer } from '../../../src-main/engine/algorithms/spacer.ts'
import { Limits } from '../../../src-main/engine/core/budget.ts'
import { certificateOf } from '../../../src-main/engine/core/certificate.ts'
import { Peers } from '../../../src-main/engine/core/peers.ts'
import { Problem } from '../../../src-main/engine/core/problem.ts'
import { finishWaiting } from '../../../src-main/engine/core/resumable.ts'
import { witnessOf } from '../../../src-main/engine/core/run.ts'
import { narrowSearch } from '../../../src-main/engine/portfolio/words.ts'
import { replay } from '../../../src-main/program/replay.ts'
import { BOOL } from '../../../src-main/program/types.ts'
import { recheckProof } from '../../../src-main/truth/recheck-proof.ts'
import { lustreQuery, nodeWith } from '../../language/lustre/models.ts'
import { cyclesTo, queryOf, solve } from '../programs.ts'

const MATHEMATICAL = { settings: { integers: 'mathematical' } }

async function expectCheckedProof(query, tool = 'builtin-smt') {
  const finding = await solve(tool, query, { certify: true })
  expect(finding.kind).toBe('safe')
  if (finding.kind === 'safe') expect(await recheckProof(query, finding.certificate, 50)).toEqual({ status: 'valid' })
}

// Each has a property that holds, a twin that does not, and the length of the twin's shortest violation.
describe.each([
  ['a bound', 'x = 0 -> pre x + 2;', 'x: int', 'x <> -1', 'x <> 8', 5],
  [
    'a linear relation',
    'x = 0 -> pre x + i; y = 1 -> pre y + 3 * i;',
    'x, y: int',
    'x = 5 => y = 16',
    'x = 5000 => y = 16',
    2,
  ],
  ['few states', 'x = 1 -> if p then pre x * 7 mod 29 else pre x;', 'x: int', 'x <> 2', 'x <> 24', 4],
  ['rationals', 'x = 0.0 -> (pre x + 1.0) / 2.0;', 'x: real', 'x < 1.0', 'x < 0.9', 5],
  [
    'a flag for assumptions',
    'env = i > 0 and (true -> pre env); x = i -> pre x + i;',
    'env: bool; x: int',
    'env => x <> -3',
    'env => x <> i + 777',
    2,
  ],
  ['a product', 'x = i * i -> pre x + j * j;', 'x: int', 'x >= 0', 'x <> 1369', 1],
])('%s', (_name, equations, locals, holds, fails, cycles) => {
  const query = (property) => lustreQuery(nodeWith(`${equations} ok = ${property};`, locals))

  test('is proved, with a certificate', async () => expectCheckedProof(await query(holds)))

  test('is refuted', async () => {
    const broken = await query(fails)
    expect(cyclesTo(broken, await solve('builtin-smt', broken))).toBe(cycles)
  })
})

test('a violation that needs an irrational number is neither reported nor denied', async () => {
  const query = await lustreQuery(nodeWith('ok = r * r <> 2.0;'))
  expect(['unknown', 'timeout']).toContain((await solve('builtin-smt', query, { timeoutSeconds: 1 })).kind)
})

test('a deep violation is found', async () => {
  const query = await lustreQuery(nodeWith('x = 0 -> if p then pre x + 1 else pre x; ok = x < 3000;', 'x: int'))
  expect(cyclesTo(query, await solve('builtin', query))).toBeGreaterThan(3000)
})

describe('Structured Text', () => {
  const counter =
    'PROGRAM Main VAR_INPUT up : BOOL; END_VAR VAR n : SINT := 125; END_VAR IF up THEN n := n + 1; END_IF; END_PROGRAM'

  test('wraps with machine integers', async () => {
    const query = await queryOf(counter, 'always n > 0')
    expect(cyclesTo(query, await solve('builtin-smt', query))).toBe(3)
  })

  test('does not wrap with mathematical ones', async () => {
    await expectCheckedProof(await queryOf(counter, 'always n > 0', MATHEMATICAL), 'builtin')
  })

  test('a loop is followed past its first unrolling', async () => {
    const text = `PROGRAM Main VAR_INPUT n : SINT; END_VAR VAR k : INT; END_VAR
      k := 0; WHILE k < n DO k := k + 1; END_WHILE; END_PROGRAM`
    const query = await queryOf(text, 'always k <> 20', MATHEMATICAL)
    expect(cyclesTo(query, await solve('builtin', query))).toBe(1)
  })

  test('floats are IEEE 754', async () => {
    const text =
      'PROGRAM Main VAR_INPUT r : REAL; END_VAR VAR m : REAL; END_VAR IF r > m THEN m := r; END_IF; END_PROGRAM'
    await expectCheckedProof(await queryOf(text, 'always m >= 0.0'))
    const query = await queryOf(text, 'always r <= m')
    expect(cyclesTo(query, await solve('builtin-smt', query))).toBe(1)
  })
})

test('only an enabled action fires', async () => {
  const query = await lustreQuery(nodeWith('x = 0 -> pre x + 1; ok = x < 3;', 'x: int'))
  const [action] = query.program.actions
  const idle = { ...action, label: 'idle', guard: { kind: 'constant' as const, type: BOOL, value: false }, body: [] }
  const twoActions = { ...query, program: { ...query.program, actions: [idle, action] } }
  expect(cyclesTo(twoActions, await solve('builtin-smt', twoActions))).toBe(4)
})

describe('one algorithm alone', () => {
  async function runAlone(algorithm, property, confirmsAll = false) {
    const query = await lustreQuery(nodeWith(`x = 0 -> if p then pre x + 30 else pre x; ok = ${property};`, 'x: int'))
    const circuit = coneOfInfluence(buildCircuit(query))
    const confirms = (run) => confirmsAll || replay(query, witnessOf(circuit, run)).end === 'violation'
    const told = []
    const problem = new Problem(circuit, new Limits({ timeoutSeconds: 50 }), confirms)
    const outcome = await finishWaiting(algorithm(problem, new Peers(({ kind }) => told.push(kind))))
    return { query, circuit, outcome, told }
  }

  test("Spacer's invariant becomes a certificate", async () => {
    const { query, circuit, outcome } = await runAlone(spacer, 'x <> -60')
    const invariant = circuit.netlist.all(outcome.proof.lemmas())
    expect(await recheckProof(query, certificateOf(invariant, 1, 1), 50)).toEqual({ status: 'valid' })
  })

  test('Spacer decides a quotient too, with its other arithmetic solver', async () => {
    expect((await runAlone(spacer, 'x div 7 <> -60')).outcome.kind).toBe('proof')
    expect((await runAlone(spacer, 'x div 7 <> 8')).told).toEqual(['refuted'])
  })

  test("Spacer's refutation is no verdict without a trace", async () => {
    const { outcome, told } = await runAlone(spacer, 'x <> 60')
    expect(outcome.kind).toBe('unknown')
    expect(told).toEqual(['refuted'])
  })

  test('narrow integers find a real violation, and none that needs an overflow', async () => {
    expect((await runAlone(narrowSearch, 'x <> 90')).outcome.kind).toBe('violation')
    expect((await runAlone(narrowSearch, 'x >= 0', true)).outcome.kind).toBe('unknown')
  })
})
