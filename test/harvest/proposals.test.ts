import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { isSafeByConstants } from '../../src-main/circuit/reduce/constants.ts'
import { Chance } from '../../src-main/harvest/chance.ts'
import { explore } from '../../src-main/harvest/explore.ts'
import { nextRound } from '../../src-main/harvest/plan.ts'
import { propose } from '../../src-main/harvest/propose.ts'
import { Ground } from '../../src-main/harvest/proposers/ground.ts'
import { settle } from '../../src-main/harvest/settle.ts'
import { shortlist } from '../../src-main/harvest/shortlist.ts'
import { surveyOf } from '../../src-main/harvest/survey.ts'
import { groupBy } from '../../src-main/io/group.ts'
import { resourcePath } from '../../src-main/io/locations.ts'
import { prepareTask, programOf } from '../../src-main/properties/prepare.ts'

const DOOR = readFileSync(resourcePath('examples', 'door.st'), 'utf8')

const sourceOf = (text, top = 'P') => ({ sources: [{ path: 'p.st', text }], top, settings: {} })
const program = (variables, body) => sourceOf(`PROGRAM P\n${variables}\n${body}\nEND_PROGRAM`)
const proposed = (source, more = {}) =>
  propose({ source, seed: 1, earlier: [], wanted: 50, mutants: 0, timeoutSeconds: 20, ...more })

/** Every candidate that is worth taking, by its formula. */
async function candidatesOf(source) {
  const lowered = await programOf(source)
  const survey = surveyOf(lowered, new Chance(1))
  const samples = explore(lowered, survey.signals, survey, new Chance(2))
  const listed = shortlist(new Ground(survey, samples, new Chance(3)), { vacuous: 0, duplicate: 0, constant: 0 })
  return new Map(
    listed.map((each) => [each.candidate.formula, { ...each.candidate, ...each, line: each.candidate.span.line }]),
  )
}

describe('a door', async () => {
  const found = await candidatesOf(sourceOf(DOOR, 'Door'))
  const lineOf = (text) => DOOR.split('\n').findIndex((line) => line.includes(text)) + 1

  test.each([
    ['interlock', 'always AtTop -> NOT Up', 'While AtTop is on, Up is off.', 'Up := '],
    ['range', 'always Reversals <= 3', 'Reversals is always at most 3.', 'Reversals := 0'],
    [
      'latch',
      'always prev(Alarm) AND NOT Reset -> Alarm',
      'Once Alarm is on, it stays on until Reset is on.',
      'Alarm := FALSE',
    ],
    [
      'order',
      'always State = Phase#Closing AND prev(State) <> Phase#Closing -> prev(State) = Phase#Open',
      'State enters Closing only from Open.',
      '    Closing:',
    ],
    [
      'deadline',
      'whenever Watchdog.IN then Watchdog.Q OR NOT Watchdog.IN within T#8000ms',
      'If Watchdog.IN is on and stays so, Watchdog.Q is on within 8000 ms.',
      'Watchdog(IN',
    ],
  ])('has the %s %s', (kind, formula, sentence, code) => {
    expect(found.get(formula)).toMatchObject({ kind, sentence, guess: 'true', line: lineOf(code) })
  })

  test('never goes up and down at once', () => {
    expect(found.get('never Up AND Down') ?? found.get('never Down AND Up')).toMatchObject({
      kind: 'exclusion',
      guess: 'true',
    })
  })

  test.each(['Opening', 'Open', 'Closing', 'Fault'])('is asked whether it gets to %s', (state) => {
    const [reachable, never] = ['reachable', 'never'].map((form) => found.get(`${form} State = Phase#${state}`))
    expect([reachable?.guess, never?.guess].filter(Boolean)).toEqual([reachable ? 'true' : 'false'])
  })

  test('has near misses, and one of them needs the wait of 8 s', () => {
    const same = ['always Reversals < 3', 'always Reversals <= 2']
    expect(same.filter((formula) => found.has(formula))).toHaveLength(1)
    expect(
      found.get('whenever Watchdog.IN then Watchdog.Q OR NOT Watchdog.IN within T#7990ms').hit.cycle,
    ).toBeGreaterThan(799)
  })
})

test('the steps of a chart are reached in their order', async () => {
  const found = await candidatesOf(
    program(
      'VAR_INPUT go, full, empty : BOOL; END_VAR',
      `INITIAL_STEP Idle: END_STEP STEP Fill: END_STEP STEP Drain: END_STEP
       TRANSITION FROM Idle TO Fill := go; END_TRANSITION
       TRANSITION FROM Fill TO Drain := full; END_TRANSITION
       TRANSITION FROM Drain TO Idle := empty; END_TRANSITION`,
    ),
  )
  expect(found.get('always Drain.X AND NOT prev(Drain.X) -> prev(Fill.X)')).toMatchObject({
    guess: 'true',
    sentence: 'The chart enters Drain only from Fill.',
  })
  expect(found.has('reachable Drain.X') || found.has('never Drain.X')).toBe(true)
})

test('a line that can fail is asked about, unless no run gets there', async () => {
  const found = await candidatesOf(
    program(
      'VAR_INPUT a, b : INT; END_VAR VAR_OUTPUT x, y, z : INT; END_VAR',
      'IF b > 0 THEN x := a / b; END_IF;\ny := b / a;\nIF a > 5 AND a < 3 THEN z := 1 / b; END_IF;',
    ),
  )
  expect([3, 4, 5].map((line) => found.get(`no runtime errors at p.st:${line}`)?.guess)).toEqual([
    'true',
    'false',
    undefined,
  ])
})

test.each([
  ['a variable that only a constant one can set', 'never b', true],
  ['one that an input can set', 'never c', false],
  ['one that is set a cycle later', 'never d', false],
  ['what holds for a deeper reason', 'always d -> c', false],
])('constant propagation on %s', async (_what, property, expected) => {
  const source = program(
    'VAR_INPUT i : BOOL; END_VAR VAR a, b, c, d : BOOL; END_VAR',
    'b := b OR (a AND i); a := b AND i; d := c; c := c OR i;',
  )
  expect(isSafeByConstants(buildCircuit(await prepareTask({ ...source, property, assumptions: [] })))).toBe(expected)
})

test('what constants decide is dropped', async () => {
  const source = program(
    'VAR_INPUT i, j : BOOL; END_VAR VAR_OUTPUT dead, a, b : BOOL; END_VAR VAR off : BOOL; END_VAR',
    'dead := dead OR (off AND i); off := dead AND j; a := i AND j; b := b XOR a;',
  )
  const { proposals, dropped } = await proposed(source)
  expect(proposals.length).toBeGreaterThan(3)
  expect(proposals.filter(({ formula }) => formula.includes('dead'))).toEqual([])
  expect(dropped.constant).toBeGreaterThan(0)
})

test('a seed repeats, another gives other tasks, and more can be asked for', async () => {
  const door = sourceOf(DOOR, 'Door')
  const keysOf = ({ proposals }) => proposals.map(({ mutant, formula }) => `${mutant} ${formula}`)
  const first = await proposed(door, { mutants: 2 })
  expect(keysOf(await proposed(door, { mutants: 2 }))).toEqual(keysOf(first))
  expect(keysOf(await proposed(door, { seed: 2 }))).not.toEqual(keysOf(first))
  const more = await proposed(door, { earlier: first.proposals, wanted: 10 })
  expect(new Set([...keysOf(first), ...keysOf(more)]).size).toBe(60)
  const kinds = groupBy(first.proposals, ({ kind }) => kind)
  for (const ofKind of kinds.values()) expect(ofKind.length).toBeLessThanOrEqual(15)
})

test('a guess is no truth', async () => {
  const source = program(
    'VAR_INPUT key : DINT; END_VAR VAR_OUTPUT open, first : BOOL; started : BOOL; n : INT; END_VAR',
    'open := key * 7 + 3 = 864192; first := NOT started; started := TRUE; IF n < 9 THEN n := n + 1; END_IF;',
  )
  const tasks = [
    { formula: 'never open' },
    // It cannot fail in a cycle that follows another.
    { formula: 'never first' },
    { formula: 'always n <= 9', trace: [{ $cycle: 1, key: 0 }] },
    { formula: 'reachable n = 9' },
    { formula: 'reachable n = 9', trace: [{ $cycle: 1, $choices: { sites: { elsewhere: [true] } } }] },
  ]
  const results = await settle({ source, tasks, timeoutSeconds: 30 }, () => {})
  expect(results.map(({ expected, evidence, depth }) => [expected, evidence, depth])).toEqual([
    ['false', 'replayed', 1],
    ['false', 'replayed', 1],
    ['true', 'proved', undefined],
    ['true', 'replayed', 9],
    ['true', 'replayed', 9],
  ])
})

test('nothing is proved of a program that can write outside a variable', async () => {
  const text = `PROGRAM P
VAR_INPUT i : INT; a, b : BOOL; END_VAR VAR_OUTPUT x : BOOL; END_VAR VAR t : ARRAY[0..3] OF INT; END_VAR
t[i] := 1; x := a AND b;
END_PROGRAM`
  const source = { ...sourceOf(text), settings: { dialect: 'codesys' } }
  const { proposals, remark } = await proposed(source)
  expect(remark).toMatch(/can land outside its variable/)
  expect(new Set(proposals.map(({ guess }) => guess))).toEqual(new Set(['false']))
  const [result] = await settle({ source, tasks: [{ formula: 'always x -> a' }], timeoutSeconds: 30 }, () => {})
  expect(result).toMatchObject({ expected: null, shortfall: expect.stringMatching(/outside its variable/) })
})

test.each([
  [null, ['new', 'spent', 'new'], 0, [50, 50]],
  [60, ['new', 'new', 'new', 'new'], 0, [25, 25, 10]],
  [500, ['new', 'new'], 0, [50, 50]],
  [70, ['begun', 'spent', 'begun'], 20, [10]],
  [90, ['spent'], 20, []],
  [90, ['lopsided', 'spent'], 20, [10]],
  [90, ['lopsided'], 60, []],
])('a count of %s is spread over tops that are %j', (count, statuses, each, expected) => {
  const tops = statuses.map((status, index) => ({ name: `T${index}`, status, tasks: Array.from({ length: each }) }))
  expect(nextRound({ count, tops }).map(({ wanted }) => wanted)).toEqual(expected)
})
