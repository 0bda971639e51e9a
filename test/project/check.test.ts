import { readFileSync, writeFileSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { resourcePath } from '../../src-main/io/locations.ts'
import { readTableFile } from '../../src-main/io/table-file.ts'
import { nextChange, snapshotOf } from '../../src-main/io/watch.ts'
import { LATCH, useFolders, useSessions } from '../api/workbench.ts'
import { scanbench } from '../hosts/cli/scanbench.ts'
import { faultsOfSarif } from '../support/sarif.ts'

const newFolder = useFolders()
const session = useSessions(newFolder)()
const read = (...parts) => readFileSync(join(...parts), 'utf8')
const statuses = ({ results }) => Object.fromEntries(results.map(({ id, status }) => [id, status]))
const latch = (text, files = {}) => newFolder({ 'latch.st': LATCH, 'scanbench.yml': `files: [.]\n${text}`, ...files })

test("the example's one fault is found, mended and confirmed", async () => {
  const [before, path] = [resourcePath('examples/filling-station'), newFolder()]
  // On Windows, Node 22's cpSync crashes on a path with an umlaut.
  await cp(before, path, { recursive: true })
  const only = ['R1', 'R2', 'R5', 'C3/Heater off', 'C4/Heater off']
  const first = await session.call('project.check', { path, only })
  expect(first.results.filter(({ status }) => status !== 'passed')).toMatchObject([
    { id: 'C3/Heater off', evidence: 'replayed' },
  ])
  const { line } = first.results.find(({ status }) => status === 'violated').position
  expect(read(path, 'station.st').split('\n')[line - 1]).toContain('Heater :=')

  writeFileSync(join(path, 'station.st'), read(path, 'station.st').replace('Heater :=', 'Heater := NOT LevelLow AND'))
  const second = await session.call('project.check', { path, only })
  expect(second.counts).toEqual({ passed: 6, violated: 0, accepted: 0, inconclusive: 0 })
  expect(second.results.filter(({ reused }) => !reused).map(({ id }) => id)).toEqual(['C3/Heater off', 'C4/Heater off'])
  const { tops } = await session.call('project.diff', { old: { files: [before] }, new: { files: [path] } })
  expect(tops).toMatchObject([
    { differences: [{ outputs: [{ name: 'Heater' }] }], same: ['InletCoil', 'DrainCoil', 'Horn'] },
  ])
})

test('a proof is not reused once the program breaks it', async () => {
  const path = latch('requirements: [always Stop -> NOT Motor]')
  const check = async (options) =>
    (await session.call('project.check', { path, cache: join(path, '.cache'), ...options })).results[0]
  expect(await check()).toMatchObject({ status: 'passed', reused: false, evidence: 'claimed' })
  expect(await check()).toMatchObject({ status: 'passed', reused: true })
  expect(await check({ certify: true })).toMatchObject({ reused: false, evidence: 'proved' })
  writeFileSync(join(path, 'latch.st'), LATCH.replace('(Start OR Motor) AND', 'Start OR Motor AND'))
  expect(await check()).toMatchObject({ status: 'violated' })
})

test('each reaches instances in arrays, in other blocks and of derived blocks', async () => {
  const text = `FUNCTION_BLOCK Valve VAR_INPUT Open : BOOL; END_VAR VAR_OUTPUT Coil : BOOL; END_VAR Coil := Open; END_FUNCTION_BLOCK
FUNCTION_BLOCK Stuck EXTENDS Valve Coil := TRUE; END_FUNCTION_BLOCK
FUNCTION_BLOCK Pair VAR_INPUT Open : BOOL; END_VAR VAR v : ARRAY[1..2] OF Valve; END_VAR v[1](Open := Open); v[2](Open := TRUE); END_FUNCTION_BLOCK
PROGRAM Top VAR_INPUT Stop, Coil : BOOL; END_VAR VAR p : Pair; s : Stuck; END_VAR p(Open := NOT Stop); s(); END_PROGRAM`
  const check = (each, formula = 'always Stop -> NOT (Coil)') =>
    session.call('project.check', {
      path: newFolder({
        'a.st': text,
        'scanbench.yml': `files: a.st\ntop: Top\nrequirements: [{id: R, each: ${each}, formula: ${formula}}]`,
      }),
    })
  expect(statuses(await check('valve'))).toEqual({ 'R[p.v[1]]': 'passed', 'R[p.v[2]]': 'violated', 'R[s]': 'violated' })
  await expect(check('Valves')).rejects.toThrow('Did you mean Valve?')
  await expect(check('Valve', 'never Stop')).rejects.toThrow('names no variable of Valve')
})

const MIXED = `matrix: m.csv
requirements:
  - { id: ok, formula: always Stop -> NOT Motor }
  - { id: bad, sentence: '<b> & "c"', formula: never Motor }
  - { id: known, formula: always Count < 2 }
  - { id: empty, formula: never Motor, assume: [Start, NOT Start] }
accepted:
  - { id: known, reason: It counts }
  - { id: empty, reason: Never mind }
  - { id: ok, reason: Long ago }
`

test('every file tells the four outcomes apart', async () => {
  const path = latch(MIXED, { 'm.csv': 'Cause,NOT Motor\nStop,X\nStart,X\nStop AND NOT Stop,X\n' })
  const [junit, sarif, markedMatrix, dossier] = ['r.xml', 'r.sarif', 'r.xlsx', 'r.html'].map((name) => join(path, name))
  const report = await session.call('project.check', { path, junit, sarif, markedMatrix, dossier })
  expect(statuses(report)).toMatchObject({ ok: 'passed', bad: 'violated', known: 'accepted', empty: 'inconclusive' })
  expect(report.notes).toMatchObject([{ code: 'PROJ006', span: { line: 11 } }])

  expect(read(junit)).toContain('tests="7" failures="2" errors="1" skipped="2"')
  expect(read(junit)).toMatch(/name="Stop AND NOT Stop.*\n *<skipped message="passed, but vacuous"/)
  expect(read(junit)).toMatch(/name="bad: &lt;b&gt; &amp; &quot;c&quot;".*\n.*<failure[^/]*[^]*?latch.st:4:1/)
  expect(read(junit)).toMatch(/name="empty.*\n *<error message="inconclusive \(unknown\): vacuous"/)
  expect(read(dossier)).toContain('Warning on Stop AND NOT Stop/NOT Motor: The result is vacuous')
  expect(faultsOfSarif(read(sarif))).toEqual([])
  expect(faultsOfSarif(read(sarif).replace('"level": "error"', '"level": "fatal"'))).not.toEqual([])
  const { results } = JSON.parse(read(sarif)).runs[0]
  expect(results.slice(0, 3)).toMatchObject([
    {
      ruleId: 'bad',
      level: 'error',
      suppressions: [],
      locations: [{ physicalLocation: { region: { startLine: 4 } } }],
    },
    { ruleId: 'known', suppressions: [{ justification: 'It counts' }] },
    { ruleId: 'empty', level: 'warning', suppressions: [] },
  ])
  expect((await readTableFile(markedMatrix)).text).toBe(
    'Cause,NOT Motor\nStop,X: passed\nStart,X: VIOLATED\nStop AND NOT Stop,"X: passed, but vacuous"\n',
  )

  // They now lie among the sources.
  await session.call('project.check', { path, junit, sarif, markedMatrix, only: ['ok'] })
  expect((await readTableFile(markedMatrix)).text).toContain('Stop,X: not checked')
  await expect(session.call('project.check', { path, markedMatrix: join(path, 'm.csv') })).rejects.toThrow(
    'replace this input',
  )
})

test('a cause that never lasts long enough makes a pass vacuous', async () => {
  const path = latch(`requirements:
  - whenever Start AND NOT prev(Start) for 2 cycles then Motor
  - whenever Stop for T#2s then NOT Motor`)
  expect((await session.call('project.check', { path })).results).toMatchObject([
    { status: 'passed', warnings: [expect.stringMatching(/^The result is vacuous: .* never lasts for 2/)] },
    { status: 'passed', warnings: [] },
  ])
})

test('a search that finds nothing is no pass', async () => {
  const path = latch('requirements: [always Count < 30000]')
  const { results } = await session.call('project.check', { path, tools: ['builtin-bounded'] })
  expect(results).toMatchObject([{ status: 'inconclusive', verdict: 'unknown' }])
})

test.each([
  ['requirements: [{id: R, formula: never Motor}, {id: R, formula: never Stop}]', 'Two requirements have the id R'],
  ['requirements: [{id: R1, formula: never Motor}]\naccepted: [{id: R2, reason: x}]', 'No requirement has the id R2'],
  ['requirements: [never Moter]', 'Did you mean Motor?'],
  ['', 'There is no property to check'],
])('bad input: %#', async (text, message) => {
  await expect(session.call('project.check', { path: latch(text) })).rejects.toThrow(message)
})

test('a plant model that cannot be read is one error, and leaves no rejection to end the process', async () => {
  const path = latch('plant: plant.txt\nrequirements: [never Motor]', { 'plant.txt': 'PROGRAM Plant\0 END_PROGRAM' })
  await expect(session.call('project.check', { path })).rejects.toThrow('binary file')
})

test('init writes a file that checks, with examples that compile, and keeps one that is there', async () => {
  const out = newFolder({ 'src/latch.st': LATCH })
  const init = () =>
    session.call('project.init', { files: [join(out, 'src')], out, settings: { cycleTime: { min: 5, max: 5 } } })
  const { text } = await init()
  expect((await session.call('project.check', { path: out })).results).toMatchObject([
    { status: 'passed', model: { cycleTime: { min: 5 } } },
  ])
  const { requirements } = await session.call('project.outline', {
    path: out,
    text: text.replace(/^ {2}# (?=[- ])/gm, '  '),
  })
  expect(requirements.length).toBeGreaterThan(2)
  expect(requirements.flatMap(({ diagnostics }) => diagnostics)).toEqual([])
  await expect(init()).rejects.toThrow('There is a project file here already')
})

test('a watch sees an edit, and not its own output', async () => {
  const folder = newFolder({ 'a.st': '' })
  const look = () => snapshotOf([folder], (path) => path.endsWith('.st'))
  const before = look()
  writeFileSync(join(folder, 'r.xml'), 'x')
  expect(look()).toEqual(before)
  writeFileSync(join(folder, 'b.st'), 'x')
  await expect(nextChange(look, before, new AbortController().signal)).resolves.toBeUndefined()
})

test('the command line sends an engineer to check', async () => {
  const task = 'files: [latch.st]\nproperties: [{name: few, formula: always Count < 3, expected: true}]'
  const folder = latch('requirements: [{id: R, formula: never Motor, assume: FALSE}]', { 'x.task.yml': task })
  expect(await scanbench(folder, ['check'])).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('INCONCLUSIVE  R'),
  })
  expect(await scanbench(folder, ['check', 'x.task.yml'])).toMatchObject({ code: 1 })
  expect(await scanbench(folder, ['bench', 'scanbench.yml'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('run: scanbench check'),
  })
  const { stdout } = await scanbench(folder, ['bench', 'x.task.yml'])
  expect(stdout).toMatch(/evidence contradicts[^]*1 real violation[^]*run: scanbench check x.task.yml/)
  expect(stdout).not.toContain('wrong answer')
})
