import { expect, test } from 'vitest'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { Limits } from '../../src-main/engine/core/budget.ts'
import { certificateOf } from '../../src-main/engine/core/certificate.ts'
import { finishWaiting } from '../../src-main/engine/core/resumable.ts'
import { lengthOf, witnessOf } from '../../src-main/engine/core/run.ts'
import { decide } from '../../src-main/engine/portfolio/decide.ts'
import { racing } from '../../src-main/engine/portfolio/line-ups.ts'
import { linearArithmetic } from '../../src-main/engine/portfolio/linear.ts'
import { replay } from '../../src-main/program/replay.ts'
import { prepareTask } from '../../src-main/properties/prepare.ts'
import { certifies, queryOf } from './programs.ts'

async function onSums(query) {
  const circuit = buildCircuit(query, { unroll: 8 })
  const confirms = (run) => replay(query, witnessOf(circuit, run), { trace: false }).end === 'violation'
  const plan = racing(() => [{ name: 'linear arithmetic', algorithm: linearArithmetic }])
  return finishWaiting(decide(circuit, plan, new Limits({ timeoutSeconds: 25, certify: true }), confirms))
}

async function expectProof(query) {
  const decision = await onSums(query)
  if (decision.kind !== 'safe') return expect.fail(decision.kind)
  expect(certifies(query, certificateOf(decision.invariant.node, decision.invariant.depth, 8))).toBe(true)
}

/** Any amount may be booked, so each account can wrap. */
const books = (type, slip = '') => `PROGRAM Books
  VAR_INPUT amount : ${type}; step : USINT; END_VAR VAR a, b, total : ${type}; balanced, short : BOOL; END_VAR
  CASE step OF
    0: a := a + amount; total := total + amount;
    1: b := b + a - 1; a := 1;
    2: a := a + b; b := 0;
  END_CASE;
  ${slip}
  balanced := a + b = total; short := a + b + 1 = total;
  END_PROGRAM`

test('a stored total equals the sum of accounts that wrap', async () => {
  await expectProof(await queryOf(books('SINT'), 'always balanced'))
  expect((await onSums(await queryOf(books('DINT'), 'always balanced'))).kind).toBe('safe')
})

test('a total that slips where no sample looked is found out', async () => {
  const slip = 'IF amount + b = 123456 THEN total := total + 1; END_IF;'
  const decision = await onSums(await queryOf(books('DINT', slip), 'always balanced'))
  expect(decision.kind === 'violation' && lengthOf(decision.run)).toBe(1)
})

test('a false guess at a total is no violation', async () => {
  const text = books('DINT', 'IF amount + b = 123456 THEN total := total + 2; END_IF;')
  const query = await queryOf(text, 'never balanced AND short')
  expect((await onSums(query)).kind).toBe('safe')
})

const queue = (type) => `PROGRAM Queue
  VAR_INPUT put, take : BOOL; END_VAR VAR head : ${type} := 3; tail : ${type} := 1; waiting : ${type}; END_VAR
  waiting := head - tail;
  IF put AND waiting < 9 THEN head := head + 1; ELSIF take AND waiting > 0 THEN tail := tail + 1; END_IF;
  END_PROGRAM`

test('the difference of two counts stays in its bounds while both wrap', async () => {
  await expectProof(await queryOf(queue('SINT'), 'always waiting <= 9'))
  expect((await onSums(await queryOf(queue('DINT'), 'always waiting <= 9'))).kind).toBe('safe')
  expect((await onSums(await queryOf(queue('DINT'), 'always waiting <= 8'))).kind).toBe('violation')
})

const stock = (condition) => `
  node top(make, ship, lose: bool; order: int8) returns (OK: bool);
  var ordered, open, made, shipped: int8; makes, ships: bool;
  let
    ordered = order -> pre ordered;
    makes = false -> make and pre open >= (int8 1);
    ships = false -> ship and not makes and pre made >= (int8 1);
    open = order -> if makes then pre open - (int8 1) else pre open;
    made = (int8 0) -> if makes then pre made + (int8 1) else if ships or lose and pre made >= (int8 1) then pre made - (int8 1) else pre made;
    shipped = (int8 0) -> if ships then pre shipped + (int8 1) else pre shipped;
    OK = ${condition} => shipped + made <= ordered;
  tel`

const lustre = (text) =>
  prepareTask({ sources: [{ path: 'stock.lus', text }], settings: {}, property: 'always OK', assumptions: [] })

test('counts that only pass on or get lost stay under their total, for the parameters that the property allows', async () => {
  await expectProof(await lustre(stock('ordered >= (int8 0)')))
  expect((await onSums(await lustre(stock('ordered >= (int8 -1)')))).kind).toBe('violation')
})

test('the certificate of a proof on sums also covers the parameters that the property leaves out', async () => {
  const text = `node top(go: bool; first: uint8) returns (OK: bool); var p, q, count: uint8;
    let
      p = first -> pre p; q = first -> pre q;
      count = (uint8 0) -> if go and pre count >= (uint8 1) then pre count + (uint8 1) else pre count;
      OK = p + q < (uint8 9) => count <= q;
    tel`
  await expectProof(await lustre(text))
})
