import { describe, expect, test } from 'vitest'
import { apply, assign, constant, equal, not, read, when } from '../../src-main/program/build.ts'
import { BOOL, INTEGER, intType, REAL, typeKey } from '../../src-main/program/types.ts'
import {
  add,
  check,
  components,
  INT,
  int,
  INTS,
  longLoop,
  operatorQuery,
  queryOf,
  searchLoop,
  timer,
  variable,
} from '../encode/models.ts'
import { lacks } from '../support/needs.ts'
import { solve } from './solve.ts'

const NEEDS = {
  cbmc: ['cbmc'],
  spin: ['spin', 'gcc'],
  'abc-pdr': ['berkeley-abc'],
  'abc-timed': ['berkeley-abc'],
  spacer: ['z3'],
  cvc5: ['cvc5'],
}
const replayed = { kind: 'violation', replay: 'violation' }

/** Violated only by one value in each of an array of inputs of the type. */
function needle(type, values) {
  const x = variable('x[*]', type, 'input', { dimensions: [{ low: -1n, high: BigInt(values.length - 2) }] })
  const body = values.reduce(
    (inner, value, at) => when(equal(read(x, at), constant(type, value)), [inner]),
    check(constant(BOOL, false)),
  )
  return queryOf([x], [body])
}

for (const [tool, needs] of Object.entries(NEEDS)) {
  describe.skipIf(lacks(...needs))(tool, () => {
    test('proves a model with several actions, and refutes its broken twin with a trace that replays', async () => {
      const [safe, broken] = [await solve(tool, components(6)), await solve(tool, components(5))]
      expect(broken).toMatchObject({ ...replayed, cycles: 4 })
      expect(safe.kind).toBe('safe')
    })

    test('an endless loop is a violation exactly where a stop is one', async () => {
      expect(await solve(tool, searchLoop(2, true))).toMatchObject(replayed)
      expect((await solve(tool, searchLoop(2, false))).kind).toBe('safe')
      expect((await solve(tool, searchLoop(1, true))).kind).toBe('safe')
    })

    test('a loop with no bound is followed past its first unwinding', async () => {
      expect(await solve(tool, longLoop(20))).toMatchObject(replayed)
    })

    test('maps negative values and array elements back', async () => {
      expect(await solve(tool, needle(intType(8, true), [-128n, -3n]))).toMatchObject(replayed)
    })

    test('takes a program with no state and no input', async () => {
      const kinds = [true, false].map(
        async (holds) => (await solve(tool, queryOf([], [check(constant(BOOL, holds))]))).kind,
      )
      expect(await Promise.all(kinds)).toEqual(['safe', 'violation'])
    })
  })
}

describe.skipIf(lacks('cbmc'))('CBMC', () => {
  test('bounded success stops at the bound, and says so', async () => {
    expect(await solve('cbmc-bounded', timer(20))).toMatchObject({ ...replayed, cycles: 20 })
    expect(await solve('cbmc-bounded', timer(21))).toMatchObject({ kind: 'safe', bound: 20 })
  })

  test('induction gives no proof for a violation past the first base cases', async () => {
    expect(await solve('cbmc', timer(21))).toMatchObject(replayed)
  })

  test('the step starts outside the domain of a variable too', async () => {
    const x = variable('x', INT, 'state', { domain: { low: 0n, high: 1n } })
    expect(
      await solve('cbmc', queryOf([x], [assign(x, add(read(x), int(1))), check(not(equal(read(x), int(7))))])),
    ).toMatchObject(replayed)
  })

  test('floats are mapped back bit for bit, and a square root is unsupported', async () => {
    expect(await solve('cbmc', needle(REAL, [Math.fround(-0.1), Infinity]))).toMatchObject(replayed)
    const x = variable('x', REAL, 'input')
    expect((await solve('cbmc', queryOf([x], [check(equal(apply('sqrt', [read(x)]), read(x)))]))).kind).toBe(
      'unsupported',
    )
  })
})

describe.skipIf(lacks('frama-c'))('Eva', () => {
  test('proves what needs its states kept apart', async () => {
    expect((await solve('eva', components(6))).kind).toBe('safe')
    expect((await solve('eva-alarms', components(6))).kind).toBe('safe')
  })

  test('a false property is unknown, or an alarm with no trace', async () => {
    expect((await solve('eva', components(5))).kind).toBe('unknown')
    expect(await solve('eva-alarms', components(5))).toMatchObject({ kind: 'violation', replay: undefined })
  })

  test('an endless loop does not hide the violation that it is', async () => {
    expect((await solve('eva', searchLoop(2, true))).kind).toBe('unknown')
  })
})

describe.skipIf(lacks('spin', 'gcc'))('SPIN', () => {
  test('finds a violation far past the default depth, in a variable named run', async () => {
    expect(await solve('spin', timer(30_000))).toMatchObject({ ...replayed, cycles: 30_000 })
  })

  test('running out of memory is no proof', async () => {
    expect((await solve('spin', timer(30_000), { memoryMb: 4 })).kind).toBe('out-of-memory')
  })

  const types = [BOOL, ...INTS.slice(0, 6)]
  test.each([INTS[0], INTS[4], INTS[5]].map((type) => [typeKey(type), type]))(
    'computes each operator on %s as we do',
    async (_, type) => {
      expect((await solve('spin', operatorQuery(type, types).query)).kind).toBe('safe')
    },
  )
})

describe.skipIf(lacks('berkeley-abc'))('ABC', () => {
  test('counts frames from 0 and cycles from 1', async () => {
    expect(await solve('abc-bmc', timer(4))).toMatchObject({ ...replayed, cycles: 4 })
  })

  test('BDD reachability takes a deep violation, one in the first cycle, and a circuit with no state', async () => {
    expect(await solve('abc-bdd', timer(300))).toMatchObject({ ...replayed, cycles: 300 })
    expect(await solve('abc-bdd', timer(1))).toMatchObject({ ...replayed, cycles: 1 })
    expect((await solve('abc-bdd', searchLoop(1, true))).kind).toBe('safe')
  })

  test('bounded model checking that finds nothing is unknown', async () => {
    expect((await solve('abc-bmc', timer(30_000), { seconds: 3 })).kind).toMatch(/unknown|timeout/)
  })

  test.each(['abc-pdr', 'abc-timed'])('%s: a loop that outruns every unrolling gives no proof', async (tool) => {
    expect((await solve(tool, longLoop(300))).kind).toBe('unknown')
  })
})

describe.skipIf(lacks('z3'))('Spacer', () => {
  test.each([
    ['bitvector', needle(INT, [-3n, 7n])],
    ['modulo', components(5)],
  ])('reads a trace back with %s integers and dynamic arrays', async (integers, query) => {
    expect(await solve('spacer', query, { settings: { integers, arrays: 'dynamic' } })).toMatchObject(replayed)
  })

  test('proves what holds only for unbounded integers', async () => {
    const counter = (type) => {
      const x = variable('x', type, 'state')
      return queryOf(
        [x],
        [assign(x, add(read(x), constant(type, 100n))), check(apply('lt', [constant(type, 0n), read(x)]))],
      )
    }
    expect((await solve('spacer', counter(INTEGER))).kind).toBe('safe')
    expect(await solve('spacer', counter(intType(8, true)))).toMatchObject({ ...replayed, cycles: 2 })
  })
})
