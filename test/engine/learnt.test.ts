import { expect, test } from 'vitest'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { recall } from '../../src-main/engine/algorithms/invariants/recall.ts'
import { Limits } from '../../src-main/engine/core/budget.ts'
import { certificateOf, invariantOf } from '../../src-main/engine/core/certificate.ts'
import { Learnt } from '../../src-main/engine/core/learnt.ts'
import { Peers } from '../../src-main/engine/core/peers.ts'
import { Problem } from '../../src-main/engine/core/problem.ts'
import { finish } from '../../src-main/engine/core/resumable.ts'
import { certifies, cyclesTo, queryOf, solve } from './programs.ts'

const counter = (top, type = 'INT') => `PROGRAM Main VAR_INPUT up : BOOL; END_VAR VAR n : ${type}; END_VAR
  IF up AND n < ${top} THEN n := n + 1; END_IF; END_PROGRAM`

const atMost = (limit) => ['latch n', `s16 ${limit}`, 'le 1 2']

async function learntFrom(...lemmas) {
  const circuit = buildCircuit(await queryOf(counter(40), 'always n <= 40'))
  const learnt = new Learnt()
  learnt.add(lemmas.map((terms) => invariantOf({ kind: 'invariant', depth: 1, unroll: 1, terms }, circuit)))
  return learnt
}

async function recalled(text, learnt) {
  const limits = new Limits({ timeoutSeconds: 50, learnt })
  const problem = new Problem(buildCircuit(await queryOf(text, 'never n = 1000')), limits, () => true)
  const peers = new Peers()
  finish(recall(problem, peers), limits)
  return peers.facts.map((fact) => certificateOf(fact, 1, 1).terms.toSorted())
}

test('of what was learnt, only what still holds becomes a fact', async () => {
  const learnt = await learntFrom(atMost(40), atMost(60))
  expect(await recalled(counter(50), learnt)).toEqual([atMost(60).toSorted()])
  expect(await recalled(counter(50, 'DINT'), learnt)).toEqual([])
})

test('a lemma that counts in unbounded numbers is not recalled on bits', async () => {
  const learnt = await learntFrom(['latch n', 'convert 1 integer', 'integer 70', 'le 2 3'], atMost(60))
  expect(await recalled(counter(50), learnt)).toEqual([atMost(60).toSorted()])
})

test('an invariant of the program before a change hides no violation, and a proof keeps its certificate', async () => {
  const learnt = await learntFrom(atMost(40), atMost(60))
  const broken = await queryOf(counter(50), 'always n <= 40')
  expect(cyclesTo(broken, await solve('builtin', broken, { learnt }))).toBeGreaterThanOrEqual(41)
  const sound = await queryOf(counter(50), 'never n = 1000')
  expect(certifies(sound, (await solve('builtin', sound, { learnt, certify: true })).certificate)).toBe(true)
})
