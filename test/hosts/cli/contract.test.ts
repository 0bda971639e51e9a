import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { runCli } from '../../../src-main/hosts/cli/run-cli.ts'
import { WorkerPool } from '../../../src-main/runner/pool.ts'
import { LATCH, LATCH_TASKS, useFolders } from '../../api/workbench.ts'
import { scanbench } from './scanbench.ts'

const newFolder = useFolders()

/** Outlives each command, as workers are slow to start from source. */
const pool = new WorkerPool()
const closePool = pool.close.bind(pool)
pool.close = async () => {}
afterAll(closePool)
afterEach(() => void vi.restoreAllMocks())

const folder = newFolder({
  'latch.st': LATCH,
  'a.task.yml': LATCH_TASKS,
  'asserts.st': LATCH.replace('END_PROGRAM', '//#ASSERT NOT (Motor AND Stop)\nEND_PROGRAM'),
  'broken.st': LATCH.replace('Count + 1', 'Count +'),
  'pointer.st': "PROGRAM P VAR {attribute 'is_connected'} p : BOOL; n : INT; END_VAR n := 1; END_PROGRAM",
  'kept.st': `PROGRAM P VAR RETAIN kept : BOOL; END_VAR VAR lost, command : BOOL; END_VAR
IF command THEN kept := TRUE; lost := TRUE; END_IF; command := FALSE; END_PROGRAM`,
  'properties.txt': 'reachable Motor\n',
  'in.csv': 'start;STOP\n1;0\nfalse;0\n0;TRUE\n',
})

/** Words that start with `@` are paths in the folder. */
async function run(...args: string[]) {
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text)))
  }
  vi.stubEnv('SCANBENCH_WORKSPACE', join(folder, 'w.db'))
  await runCli(
    args.map((arg) => arg.replace(/^@/, `${folder}/`)),
    pool,
  )
  const code = process.exitCode ?? 0
  process.exitCode = undefined
  vi.restoreAllMocks()
  return { code, ...output, json: () => JSON.parse(output.stdout) }
}

test.each([
  [['@asserts.st'], 0, ['true']],
  [['@latch.st', '--property', 'never Motor', '--assume', 'NOT Start', '--cycle-time', '5ms..T#1s'], 0, ['true']],
  [['@latch.st', '--property', 'never Motor', '--properties', '@properties.txt'], 1, ['false', 'true']],
  [['@latch.st', '--property', 'always Count < 30000', '--tool', 'builtin-bounded,builtin'], 1, ['true', 'false']],
  [['@pointer.st', '--property', 'always n = 0'], 3, ['unsupported']],
  [['@pointer.st'], 3, ['unsupported']],
])('check %j exits with %i', async (args, code, verdicts) => {
  const result = await run('check', ...args, '--json', '--jobs', '1')
  expect(result.code).toBe(code)
  expect(result.json().results.map(({ verdict }) => verdict)).toEqual(verdicts)
  expect(Object.keys(result.json().results[0]).slice(0, 6)).toEqual([
    'property',
    'tool',
    'verdict',
    'seconds',
    'cycles',
    'trace',
  ])
})

test('a result says what it assumed, under the settings given', async () => {
  const args = ['check', '@latch.st', '--property', 'whenever Stop then NOT Motor within T#1s', '--assume', 'NOT Start']
  const settings = ['--dialect', 'siemens', '--free', 'Cou*', '--free', 'Motor']
  const [result] = (await run(...args, ...settings, '--json')).json().results
  expect(result).toMatchObject({
    model: { dialect: 'siemens', standIns: [] },
    assumptions: ['NOT Start'],
    dependsOn: [],
  })
  expect(result.model.free.toSorted()).toEqual(['Count', 'Motor', 'Start', 'Stop'])

  const { stdout } = await run(...args, '--show-model')
  expect(stdout).toMatch(/^true: .*at the default cycle time of 10 ms/)
  expect(stdout).toMatch(
    /dialect standard, .*2 variables free.*\nAssumed in every cycle: NOT Start\nFree.*: Start, Stop/,
  )
  expect((await run(...args, '--cycle-time', '10ms')).stdout).not.toContain('default')
  expect((await run('check', '@latch.st', '--property', 'never Motor')).stdout).not.toContain('at the default')
})

test('a trace shows outside writes and restarts', async () => {
  const { stdout } = await run('check', '@kept.st', '--property', 'never kept AND NOT lost')
  expect(stdout).toMatch(/cycle 1 +command is set to TRUE from outside\n +cycle 2 +the PLC restarts warm/)
})

test.each([
  [['check', '@broken.st', '--property', 'always TRUE'], /broken\.st:5:\d+: error/],
  [['check', '@gone.st'], /gone\.st.*no such file/],
  [['check', '@latch.st'], /no property to check/],
  [['check', '@latch.st', '--property', 'always TRUE', '--property', 'always Motr'], /Motr/],
  [['check', '@latch.st', '--tool', 'nonesuch'], /no tool named/],
  [['check', '@latch.st', '--timeout', '-1'], /--timeout.*above 0/],
  [['check', '@latch.st', '--integers', 'big'], /bitvector, modulo or mathematical/],
  [['check'], /no scanbench.yml in this folder/],
  [['simulate'], /missing required argument/],
  [['chekc'], /Did you mean check/],
  [['simulate', '@latch.st'], /--inputs FILE\.csv or --cycles N/],
  [['translate', '@asserts.st', '--to', 'cobol'], /no format "cobol"/],
  [['translate', '@asserts.st', '--to', 'c', '--out', '@latch.st/m.c'], /latch\.st/],
  [['import', '@broken.st'], /broken\.st:5/],
  [['import', '@latch.st', '--workspace', '@in.csv'], /in\.csv.*not a ScanBench workspace/],
  [['bench', '@a.task.yml', '--tool', 'nonesuch'], /no tool named/],
  [['bench', '@broken.st'], /broken\.st:5/],
])('%j is bad input', async (args, message) => {
  const { code, stderr, json } = await run(...args, '--json')
  expect(code).toBe(2)
  expect(stderr).toMatch(message)
  expect(stderr).not.toMatch(/^\s+at /m)
  expect(json()).toBeTypeOf('object')
  expect(existsSync(join(folder, 'w.db'))).toBe(false)
})

test('simulate gives a row for each cycle, as JSON and as a table', async () => {
  const { trace } = (await run('simulate', '@latch.st', '--inputs', '@in.csv', '--json')).json()
  expect(trace.map(({ Motor, Count }) => [Motor, Count])).toEqual([
    [true, 1],
    [true, 2],
    [false, 2],
  ])
  expect((await run('simulate', '@latch.st', '--cycles', '1')).stdout).toBe(
    'cycle  Start  Stop   Motor  Count\n    1  FALSE  FALSE  FALSE  0\n',
  )
})

test('translate writes the model with its companions', async () => {
  const { files } = (await run('translate', '@asserts.st', '--to', 'c', '--out', '@model/m.c', '--json')).json()
  expect(files.length).toBeGreaterThan(1)
  expect(readdirSync(join(folder, 'model'))).toHaveLength(files.length)
  expect(readFileSync(files[0], 'utf8')).toContain('reach_error')
})

test('import lists each POU with its status', async () => {
  const { code, json } = await run('import', '@latch.st', '@pointer.st', '--workspace', '@import.db', '--json')
  expect(code).toBe(0)
  expect(json().pous).toMatchObject([
    { name: 'Latch', file: join(folder, 'latch.st'), language: 'ST', status: 'ok', diagnostics: [] },
    {
      name: 'P',
      status: 'unsupported',
      diagnostics: expect.arrayContaining([expect.objectContaining({ severity: 'unsupported' })]),
    },
  ])
})

test('bench lists runs and scores, writes its files, and refuses to resume with other limits', async () => {
  const shared = ['--workspace', '@bench.db', '--out', '@out', '--json']
  const { experiment, runs, tools } = (await run('bench', '@a.task.yml', '--jobs', '1', ...shared)).json()
  expect(runs).toMatchObject([
    {
      task: 'a',
      property: 'stop_wins',
      tool: 'builtin',
      verdict: 'true',
      expected: 'true',
      seconds: expect.any(Number),
    },
    { task: 'a', property: 'few', verdict: 'false', expected: 'false' },
  ])
  expect(tools).toMatchObject([{ tool: 'builtin', tp: 1, fp: 0, tn: 1, fn: 0, inconclusive: 0, fpr: 0, fnr: 0 }])
  expect(readdirSync(join(folder, 'out')).map((name) => name.split('.').at(-1))).toEqual(
    expect.arrayContaining(['tex', 'csv', 'svg']),
  )
  expect((await run('bench', '--resume', String(experiment), ...shared)).json().runs).toEqual(runs)
  expect(await run('bench', '--resume', String(experiment), '--timeout', '5', ...shared)).toMatchObject({ code: 2 })
})

test('tools lists the built-in verifier as installed, with nothing on PATH', async () => {
  vi.stubEnv('PATH', '')
  const { tools } = (await run('tools', '--json')).json()
  vi.unstubAllEnvs()
  expect(tools).toContainEqual(expect.objectContaining({ id: 'builtin', installed: true, version: expect.any(String) }))
  expect(tools).toContainEqual(expect.objectContaining({ id: 'cbmc', installed: false, version: null }))
})

test('as a process, check prints a readable trace and exits with 1', async () => {
  const { code, stdout } = await scanbench(folder, ['check', 'latch.st', '--property', 'always Count < 1'])
  expect(code).toBe(1)
  expect(stdout).toMatch(/^false: always Count < 1 .*\n.*Trace of 1 cycle.*Start +TRUE.*Count +1\n/s)
})

test.each([
  [['check', '@latch.st', '--top', ' '], '--top must not be empty'],
  [['check', '@latch.st', '--tool', 'builtin,'], '--tool must not be empty'],
  [['mutate', '@', '--count', '20000'], '--count must be at most 10,000'],
  [['bench', '@', '--jobs', '5000'], '--jobs must be at most 1,024'],
  [['api', 'library.get', '{"library": 0}'], 'In the call of library.get, library must be above 0'],
])('a wrong argument is named as the user gave it: %j', async (args, message) => {
  const { code, stderr } = await run(...args)
  expect(code).toBe(2)
  expect(stderr).toContain(`error API002: ${message}\n`)
})
