// The headers and values are recorded from matiec 6bb2c33 and gcc 12 on x86-64, without their blank and comment lines.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { certify } from '../../src-main/truth/certify.ts'
import { Layout } from '../../src-main/truth/matiec/layout.ts'
import { textForMatiec } from '../../src-main/truth/matiec/text.ts'
import { useFolders, useSessions } from '../api/workbench.ts'
import { taskOf, useStandIns } from '../verifiers/stand-ins.ts'

const newFolder = useFolders()
const newSession = useSessions(newFolder)
const { script, home, seen } = useStandIns()

const MEAN = `PROGRAM Mean
VAR_INPUT a, b : INT; END_VAR
VAR_OUTPUT m : INT; END_VAR
m := (a + b) / 2;
END_PROGRAM`

const MEAN_HEADER = `typedef struct {
  __DECLARE_VAR(INT,A)
  __DECLARE_VAR(INT,B)
  __DECLARE_VAR(INT,M)
} MEAN;`

const trace = [
  { $cycle: 1, a: 4, b: 2 },
  { $cycle: 2, a: 30000, b: 30000 },
]

const quoted = JSON.stringify

function playBack(iec2c = `fs.writeFileSync('POUS.h', ${quoted(MEAN_HEADER)})`) {
  mkdirSync(join(home, 'lib'))
  writeFileSync(join(home, 'lib', 'ieclib.txt'), '')
  script('iec2c', iec2c)
  const keep = `fs.copyFileSync('steps.txt', ${quoted(join(home, 'seen', 'steps.txt'))})`
  const program = script('program', `${keep}; fs.writeFileSync('values.txt', '1 3 \\n2 30000 \\n')`)
  script('gcc', `fs.copyFileSync(${quoted(program)}, 'replay')`)
}

const certified = (settings = {}, asksMatiec = true) =>
  certify({
    task: taskOf('never a = 30000', MEAN, settings),
    given: { trace },
    tools: [],
    timeoutSeconds: 60,
    asksMatiec,
  })

describe('a second opinion', () => {
  test('agrees where the dialect adds in 32 bits, as matiec does', async () => {
    playBack()
    const { truth, warnings } = await certified({ dialect: 'beremiz' })
    expect(seen('steps.txt')).toBe('1 10 4 2\n1 10 30000 30000\n')
    expect([truth?.secondOpinion, warnings]).toEqual([{ status: 'agreed', cycles: 2, variables: 1 }, []])
  })

  test('differs where the sum wraps, and the truth stands with a warning', async () => {
    playBack()
    expect((await certified()).truth).toMatchObject({
      verdict: 'false',
      evidence: 'replayed',
      secondOpinion: { status: 'differed', cycle: 2, variable: 'm', ours: -2768, matiec: 30000 },
      warnings: ['matiec differs on this trace: after cycle 2 it has m = 30000, and the model -2768'],
    })
    expect((await certified({}, false)).truth?.secondOpinion).toBeUndefined()
  })

  test('tells why matiec refuses a program', async () => {
    playBack(`print('a.st:38: error: invalid statement in ST statement.'); process.exit(1)`)
    expect((await certified()).secondOpinion).toEqual({
      status: 'not-replayed',
      reason: 'it does not take the program: invalid statement in ST statement.',
    })
  })

  test('is added to a trace that is on record already', async () => {
    playBack()
    const session = newSession()
    const folder = newFolder({ 'mean.st': MEAN, 'mean.task.yml': 'files: [mean.st]\nproperties: [never a = 30000]\n' })
    const { tasks } = await session.call('library.addSuite', { paths: [folder] })
    await session.call('certification.certify', { tasks, asksMatiec: false })
    const [{ secondOpinion }] = (await session.call('certification.certify', { tasks })).results
    expect(secondOpinion).toBeDefined()
    expect(await session.call('truth.history', { task: tasks[0] })).toMatchObject([{ secondOpinion }])
  })
})

test('matiec gets no pragma, since it would compile one as C, and a CASE that it takes', async () => {
  const text = `PROGRAM P VAR w : WORD; s : STRING; END_VAR // it's {
{attribute 'x'} s := 'a{b} // c';
CASE w OF 16#10, 2#11..8#7: w := 16#FF; END_CASE;
END_PROGRAM`
  expect((await textForMatiec(taskOf('', text))).split('\n').map((line) => line.trim())).toEqual([
    'PROGRAM P VAR w : WORD; s : STRING; END_VAR',
    "s := 'a$7Bb} // c';",
    'CASE WORD_TO_UINT(w) OF 16, 3..7: w := 16#FF; END_CASE;',
    'END_PROGRAM',
    '',
  ])
})

test('variables are found through instances, addresses, externals and arrays', () => {
  const layout = new Layout(`typedef struct {
  __DECLARE_VAR(SINT,N)
} ACC;
__DECLARE_ARRAY_TYPE(__ARRAY_OF_INT_2,INT,[2])
typedef struct {
  __DECLARE_VAR(__ARRAY_OF_INT_2,RAW)
  __DECLARE_LOCATED(BOOL,START)
  __DECLARE_EXTERNAL(REAL,LEVEL)
  ACC A;
  TON T;
  __DECLARE_VAR(MODE,M)
} MAIN;`)
  const names = ['a.n', 'raw[*]', 'start', 'level', 't.Q', 'm', 'a', 'level.x']
  expect(names.map((name) => layout.placeOf('Main', name)?.pointer)).toEqual([
    '((SINT *)&top.A.N.value)',
    '((INT *)&top.RAW.value)',
    '((BOOL *)top.START.value)',
    '((REAL *)top.LEVEL.value)',
    ...new Array(4).fill(undefined),
  ])
})
