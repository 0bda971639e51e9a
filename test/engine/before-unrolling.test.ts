import { expect, test } from 'vitest'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { analyseIntervals } from '../../src-main/engine/algorithms/intervals/analyse.ts'
import { applyToIntervals } from '../../src-main/engine/algorithms/intervals/arithmetic.ts'
import { contains, join, pointInterval } from '../../src-main/engine/algorithms/intervals/interval.ts'
import { Random } from '../../src-main/engine/core/random.ts'
import { verify } from '../../src-main/engine/portfolio/verify.ts'
import { withoutBulk } from '../../src-main/program/bulk.ts'
import { withLastPasses } from '../../src-main/program/long-loops.ts'
import { implementationOf } from '../../src-main/program/operators.ts'
import { replay } from '../../src-main/program/replay.ts'
import { BOOL, intType, LREAL, REAL } from '../../src-main/program/types.ts'
import { queryFrom } from '../properties/support.ts'

const decide = async (text, property, tool = 'builtin') =>
  verify(await queryFrom(text, property), tool, { timeoutSeconds: 120 })

const WINDOW = `VAR_INPUT level : DINT; END_VAR VAR last : ARRAY[0..1999] OF DINT; k : DINT; peak : DINT; END_VAR
  FOR k := 0 TO 1998 DO last[k] := last[k + 1]; END_FOR; last[1999] := MIN(MAX(level, -5), 70);
  peak := 0; FOR k := 0 TO 1999 DO peak := MAX(peak, last[k]); END_FOR;`

test('one interval bounds all elements of an array', async () => {
  expect(await decide(WINDOW, 'always peak <= 70')).toMatchObject({ kind: 'safe', method: 'intervals' })
  const { kind, replayed } = await decide(WINDOW, 'always peak < 70')
  expect([kind, replayed.cycles]).toEqual(['violation', 1])
})

test('a long text is simulated, and its trace has no cycle to spare', async () => {
  const text = `VAR_INPUT log, other : BOOL; END_VAR VAR s : STRING(20000); n : INT; END_VAR
    IF log THEN s := CONCAT(s, 'abc'); END_IF; n := LEN(s);`
  const { method, replayed } = await decide(text, 'always n < 10 OR other')
  expect(method).toBe('simulation')
  expect(replayed.trace.map(({ n }) => n)).toEqual([3, 6, 9, 12])
})

test.each([
  ['always found <= 9', 'safe'],
  ['always found <> 7', 'violation'],
])('a loop that starts anywhere is unrolled only as far as runs go: %s', async (property, kind) => {
  const text = `VAR_INPUT start : INT; free : ARRAY[0..9] OF BOOL; END_VAR VAR k, found : INT; END_VAR
    FOR k := start TO 9 DO IF free[k] THEN found := k; EXIT; END_IF; END_FOR;`
  expect((await decide(text, property, 'builtin-kind')).kind).toBe(kind)
})

test.each([
  ['a scaled integer', 'y := INT_TO_REAL(raw) * 0.5 + 10.0;', 'safe'],
  ['a clamp that NaN passes', 'y := x; IF y > 5.0 THEN y := 5.0; END_IF;', 'violation'],
  ['a clamp that NaN does not pass', 'y := 5.0; IF x < 5.0 THEN y := x; END_IF;', 'safe'],
  ['a quotient by what may be zero', 'y := 1.0 / INT_TO_REAL(raw);', 'violation'],
])('intervals of floats: %s', async (_case, body, kind) => {
  const query = await queryFrom(
    `VAR_INPUT raw : INT; x : REAL; END_VAR VAR y : REAL; END_VAR ${body}`,
    'always y <= 20000.0',
  )
  expect(analyseIntervals(query, { timeoutSeconds: 30 }).kind).toBe(kind)
})

test('the interval of an operation on floats holds its result', () => {
  const numbers = [0, -0, 1, -1, 0.1, -2.5, 127.5, 128, -129, 3e38, -3e38, 1e-45, Infinity, -Infinity, NaN].map(
    Math.fround,
  )
  const operations = [
    ...['add', 'sub', 'mul', 'div', 'neg', 'abs', 'sqrt', 'round'].map((operator) => [operator, REAL]),
    ...['eq', 'lt', 'le'].map((operator) => [operator, BOOL]),
    ...[LREAL, BOOL, intType(8, true)].map((type) => ['convert', type]),
  ]
  const random = new Random()
  const missed = []
  for (let round = 0; round < 20_000; round++) {
    const [operator, type] = random.pick(operations)
    const values = [random.pick(numbers), random.pick(numbers)]
    const around = (value) => {
      const others = [random.pick(numbers), random.pick(numbers)].filter((each) => !Number.isNaN(each))
      const interval = [Number.isNaN(value) ? 1 : value, ...others].map(pointInterval).reduce(join)
      return { ...interval, nan: Number.isNaN(value) }
    }
    const isBinary = ['add', 'sub', 'mul', 'div', 'eq', 'lt', 'le'].includes(operator)
    const intervals = values.slice(0, isBinary ? 2 : 1).map(around)
    const interval = applyToIntervals({ operator, type, operands: [{ type: REAL }] }, intervals)
    const result = implementationOf(operator, REAL, type)(...values)
    const isHeld = Number.isNaN(result) ? interval.nan : contains(interval, pointInterval(result))
    if (!isHeld) missed.push(`${operator} of ${values} is ${result}`)
  }
  expect(missed).toEqual([])
})

test('a long trace has a large array in its first and last rows only', async () => {
  const { program } = await queryFrom(
    'VAR z : ARRAY[0..2999] OF INT; i : INT; END_VAR z[i] := i + 1; i := i + 1;',
    'always TRUE',
  )
  const { trace } = replay(program, { steps: [{ inputs: new Map(), repeat: 1000 }] })
  expect([0, 500, 999].map((row) => [trace[row].i, trace[row]['z[0]']])).toEqual([
    [1, 1],
    [501, undefined],
    [1000, 1],
  ])
})

const LOG = `VAR_INPUT fault : BOOL; code : INT; END_VAR VAR lines : ARRAY[0..199] OF STRING; head, tail : INT; full : BOOL; END_VAR
  IF fault THEN lines[head] := CONCAT(lines[tail], 'x'); head := (head + 1) MOD 200; END_IF;
  IF LEN(lines[tail]) > 0 THEN full := TRUE; tail := head; END_IF;`

test('a proof that does not depend on what texts hold does not spell them out', async () => {
  const query = await queryFrom(LOG, 'always tail = head OR tail = prev(tail)')
  expect(withoutBulk(query).program.variables.filter(({ text }) => text)).toEqual([])
  expect((await verify(query, 'builtin', { timeoutSeconds: 120 })).kind).toBe('safe')
})

test('what the texts do hold still decides a violation', async () => {
  const { kind, replayed } = await decide(LOG, 'never full')
  expect([kind, replayed.trace.at(-1).full]).toEqual(['violation', true])
})

// The loop makes up to 32,767 passes. The verdicts are by hand.
const LONG_LOOP = `VAR_INPUT n : INT; go : BOOL; END_VAR VAR k, last, cycles : INT; busy, was : BOOL; END_VAR
  busy := FALSE; was := FALSE; k := 0;
  WHILE k < n DO was := busy; busy := go; last := k; k := k + 1; END_WHILE;
  IF cycles < 30 THEN cycles := cycles + 1; END_IF;`

test.each([
  ['always busy -> go', 'safe'],
  ['always n > 0 -> k = last + 1', 'safe'],
  ['never was', 'violation'],
  ['never k = 20', 'violation'],
  ['never busy AND cycles = 25', 'violation'],
])('a loop that is too long to unroll: %s', async (property, kind) => {
  expect((await decide(LONG_LOOP, property)).kind).toBe(kind)
})

test.each([
  ['an earlier pass', 'always NOT was'],
  ['the number of passes', 'always k <= 20000'],
])('the last pass of a loop proves nothing that depends on %s', async (_case, property) => {
  const abstract = withLastPasses(await queryFrom(LONG_LOOP, property))
  const circuit = buildCircuit(abstract)
  expect(circuit.cutoff).toBe(circuit.netlist.false)
  expect((await verify(abstract, 'builtin-bmc', { timeoutSeconds: 120 })).kind).toBe('violation')
})

test('a loop that may never end is kept where that is an error', async () => {
  expect(withLastPasses(await queryFrom(LONG_LOOP, 'no runtime errors'))).toBeUndefined()
})
