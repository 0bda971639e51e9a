import { describe, expect, test } from 'vitest'
import { check, configuration, every, program, verdict } from './programs.ts'

const G = 'VAR_GLOBAL g : BOOL; a, b : INT; END_VAR\n'
const twoTasks = (main, other) => configuration({ M: main, O: other }, ['m WITH M : Main', 'o WITH O : Other'])

describe('the cycle time', () => {
  const WAIT =
    `FUNCTION_BLOCK Wait VAR t : TON; n : INT; END_VAR t(IN := TRUE, PT := T#100ms); IF NOT t.Q THEN n := n + 1; END_IF; END_FUNCTION_BLOCK\n` +
    program('w : Wait;', 'w();')

  test.each([
    ['no task', '', { min: 10, max: 10, origin: 'default' }, 'true'],
    [
      'a fast task',
      configuration({ T: every(2, 1) }, ['m WITH T : Main']),
      { min: 2, max: 2, origin: 'task' },
      'false',
    ],
    [
      'only the task that reaches the top',
      program('', '', 'Other') + twoTasks(every(20, 5), every(1, 1)),
      { min: 20, max: 20 },
      'true',
    ],
    ['a program in no task', configuration({}, ['m : Main']), { min: 0, origin: 'free-running' }, 'false'],
    [
      'an event',
      G + configuration({ T: 'SINGLE := g, PRIORITY := 1' }, ['m WITH T : Main']),
      { origin: 'free-running' },
      'false',
    ],
  ])('with %s', async (_case, more, cycleTime, expected) => {
    expect(await check(WAIT + more, 'always n <= 10', { top: 'Wait' })).toMatchObject({
      verdict: expected,
      model: { cycleTime },
    })
  })
})

test('a timer that counts scans does so whatever the cycle time', async () => {
  const from = (id, pin) =>
    `<connectionPointIn><connection refLocalId="${id}" ${pin ? `formalParameter="${pin}"` : ''}/></connectionPointIn>`
  const value = (id, text) =>
    `<inVariable localId="${id}"><connectionPointOut/><expression>${text}</expression></inVariable>`
  const text = `<project><types><pous><pou name="Main" pouType="program"><interface><localVars>
    <variable name="t"><type><derived name="TON"/></type></variable>
    <variable name="n"><type><INT/></type><initialValue><simpleValue value="3"/></initialValue></variable></localVars></interface>
    <body><FBD>${value(1, 'TRUE')}${value(2, 'n')}<block localId="3" typeName="TON" instanceName="t"><inputVariables>
    <variable formalParameter="IN">${from(1)}</variable><variable formalParameter="PT">${from(2)}</variable></inputVariables></block></FBD></body></pou></pous></types>
    <instances><configurations><configuration name="C"><resource name="R"><pouInstance name="m" typeName="Main"/></resource></configuration></configurations></instances></project>`
  const within = (cycles) => verdict(text, `whenever TRUE then t.Q within ${cycles}`, { path: 'main.xml' })
  expect([await within(2), await within(3)]).toEqual(['false', 'true'])
})

describe('between two reads', () => {
  const TWICE = G + program('odd : BOOL;', '\nodd := g AND NOT g;') + program('', 'g := NOT g;', 'Other')

  test('a task of higher priority can write', async () => {
    const { trace } = await check(TWICE + twoTasks(every(50, 5), every(1, 0)), 'never odd', { top: 'Main' })
    expect(trace[0].$writes).toContainEqual({ name: 'g', value: false, line: 3 })
  })

  test.each([
    ['lower priority', twoTasks(every(50, 0), every(1, 5))],
    ['the same priority', twoTasks(every(50, 5), every(1, 5))],
    ['the same task', configuration({ M: every(10, 1) }, ['m WITH M : Main', 'o WITH M : Other'])],
  ])('a program of %s cannot', async (_case, tasks) => {
    expect(await verdict(TWICE + tasks, 'never odd', { top: 'Main' })).toBe('true')
  })

  test('an index that was checked does not change', async () => {
    const text =
      G + program('x : ARRAY[0..1] OF INT := [1, 1]; y : INT;', 'y := x[a];') + program('', 'a := a + 1;', 'Other')
    expect(await verdict(text + twoTasks(every(50, 5), every(1, 0)), 'always y = 1', { top: 'Main' })).toBe('true')
  })

  test('in CODESYS an interrupting task refreshes the inputs that it uses', async () => {
    const twice = (used, dialect) =>
      verdict(
        program('odd : BOOL;', 'odd := %IX0.0 AND NOT %IX0.0;') +
          program('x : BOOL;', `x := ${used};`, 'Other') +
          twoTasks(every(50, 5), every(1, 0)),
        'never odd',
        { top: 'Main', dialect },
      )
    expect([
      await twice('%IX0.0', 'codesys'),
      await twice('%IX0.1', 'codesys'),
      await twice('%IX0.0', 'siemens'),
    ]).toEqual(['false', 'true', 'true'])
  })

  test('a terminal can change, and the process image cannot', async () => {
    const twice = (address) =>
      verdict(program('same : BOOL;', `same := ${address} = ${address};`), 'always same', { path: 'main.scl' })
    expect([await twice('%IW64:P'), await twice('%IW64')]).toEqual(['false', 'true'])
  })
})

describe('a configuration with several tasks', () => {
  const decide = (slow, fast, property, tasks = twoTasks(every(30, 5), every(10, 1))) =>
    verdict(G + program('x, y, n : INT;', slow) + program('torn : BOOL; k : INT;', fast, 'Other') + tasks, property, {
      top: 'Cfg',
    })

  test('runs each at its rate', async () => {
    const counts = ['IF n < 4 THEN n := n + 1; END_IF;', 'IF k < 12 THEN k := k + 1; END_IF;']
    expect(await decide(...counts, 'always 3 * m.n <= o.k + 2 AND o.k <= 3 * m.n + 2')).toBe('true')
    expect(await decide(...counts, 'always o.k <= 3 * m.n + 1')).toBe('false')
  })

  test('lets the fast one run between two reads of the slow one, and no more than time allows', async () => {
    const race = ['x := a; y := a;', 'IF a < 20 THEN a := a + 1; END_IF;']
    expect(await decide(...race, 'always m.y - m.x <= 1')).toBe('false')
    expect(await decide(...race, 'always m.y - m.x <= 2 AND m.y >= m.x')).toBe('true')
    expect(await decide(...race, 'always m.x = m.y', twoTasks(every(30, 5), every(10, 5)))).toBe('true')
  })

  test('lets the fast one see half of what the slow one writes, inside a loop and a branch too', async () => {
    const slow = 'FOR x := 1 TO 2 DO IF n < 6 THEN n := n + 1; a := n; b := n; END_IF; END_FOR;'
    expect(await decide(slow, 'torn := a <> b;', 'never o.torn')).toBe('false')
    expect(await decide(slow, 'torn := a - b > 1 OR b > a;', 'never o.torn')).toBe('true')
    expect(await decide(slow, 'torn := a <> b;', 'always m.n MOD 2 = 0')).toBe('true')
    expect(await decide(slow, 'torn := a <> b;', 'never o.torn', twoTasks(every(30, 1), every(10, 5)))).toBe('true')
  })

  test('lets the fast one see the last write of the slow one before that has ended', async () => {
    const race = ['a := 1; x := 1;', 'k := a;', 'always o.k = 1 -> m.x = 1']
    expect(await decide(...race)).toBe('false')
    expect(await decide(...race, twoTasks(every(30, 1), every(10, 5)))).toBe('true')
  })

  test('in CODESYS lets the fast one renew an input that both use', async () => {
    const twice = (used, dialect) => {
      const programs =
        program('odd : BOOL;', 'odd := %IX0.0 AND NOT %IX0.0;') + program('x : BOOL;', `x := ${used};`, 'Other')
      return verdict(programs + twoTasks(every(30, 5), every(10, 1)), 'never m.odd', { top: 'Cfg', dialect })
    }
    expect(await twice('%IX0.0', 'codesys')).toBe('false')
    expect([await twice('%IX0.1', 'codesys'), await twice('%IX0.0', 'standard')]).toEqual(['true', 'true'])
  })

  test('runs a task on an event at any time', async () => {
    const tasks = twoTasks(every(30, 5), 'SINGLE := g, PRIORITY := 1')
    expect(await decide('x := a; y := a;', 'a := 1;', 'always m.x = m.y', tasks)).toBe('false')
    expect(await decide('x := a; y := a;', 'a := 1;', 'always m.x <= m.y', tasks)).toBe('true')
  })
})

test("CODESYS' TIME() runs on inside a cycle, for no longer than that lasts", async () => {
  const text = program('first, gap : TIME;', 'first := TIME(); gap := TIME() - first;')
  const decide = (property) => verdict(text, property, { dialect: 'codesys' })
  expect([await decide('always gap = T#0ms'), await decide('always gap <= T#10ms')]).toEqual(['false', 'true'])
})
