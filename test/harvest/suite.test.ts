import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse as parseCsv } from 'csv-parse/sync'
import { strToU8, zipSync } from 'fflate'
import { beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { licencesOf } from '../../src-main/harvest/licences.ts'
import { nextRound } from '../../src-main/harvest/plan.ts'
import { readSuite } from '../../src-main/suite/read-suite.ts'
import { useFolders, useSessions } from '../api/workbench.ts'

const newFolder = useFolders()
const newSession = useSessions(newFolder)

const MOTOR = `FUNCTION_BLOCK Motor
VAR_INPUT Start, Stop, Trip, Reset : BOOL; END_VAR
VAR_OUTPUT Run, Fault, Ready : BOOL; END_VAR
IF Trip THEN Fault := TRUE; ELSIF Reset THEN Fault := FALSE; END_IF;
Run := (Start OR Run) AND NOT Stop AND NOT Fault;
Ready := NOT Run AND NOT Fault;
END_FUNCTION_BLOCK
`
const GATE = `FUNCTION_BLOCK Gate
VAR_INPUT a, b : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR
q := a AND b;
END_FUNCTION_BLOCK
`
const PROJECT = {
  '.git/HEAD': '',
  LICENSE: 'Do as you like.\n',
  // As Windows saves it.
  'plc/motor.st': `\ufeff${MOTOR.replaceAll('\n', '\r\n')}`,
  'plc/gate.st': GATE,
  'plc/model.lus': 'node n(a: bool) returns (b: bool); let b = a; tel',
  'plc/broken.st': 'FUNCTION_BLOCK Broken VAR x : BOOL; END_VAR x := y; END_FUNCTION_BLOCK',
}

const read = (...path) => readFileSync(join(...path), 'utf8')
const keysOf = ({ tasks }) => tasks.map(({ top, mutant, formula }) => `${top} ${mutant} ${formula}`)

let session, request, whole
const harvest = (more, options) => session.call('harvest.run', { ...request, ...more }, options)

beforeAll(async () => {
  session = newSession()
  const files = [join(newFolder(PROJECT), 'plc')]
  request = {
    subject: { files },
    out: newFolder(),
    count: 30,
    timeoutSeconds: 30,
    jobs: 1,
    settings: { cycleTime: { min: 5, max: 5 } },
  }
  whole = await harvest()
}, 240_000)

test('the suite can be moved, and all its evidence holds', async () => {
  expect(whole.tally).toMatchObject({ tasks: 30, truths: { undecided: 0 } })
  expect(Math.min(whole.tally.truths.true, whole.tally.truths.false)).toBeGreaterThanOrEqual(9)
  expect(whole.tasks.some(({ mutant, expected }) => mutant && expected === 'false')).toBe(true)
  expect(whole.remarks).toContainEqual({ top: 'Broken', tasks: 0, remark: expect.stringMatching(/\by\b/) })

  const moved = join(newFolder(), 'moved')
  renameSync(request.out, moved)
  try {
    const { tasks, warnings } = await session.call('library.addSuite', { paths: [moved] })
    expect(warnings).toEqual([])
    const { results } = await session.call('certification.certify', { tasks, tools: [], jobs: 1 })
    expect(results.filter((each) => !each.rejected && each.verdict && each.verdict === each.expected)).toHaveLength(30)
    expect(results.flatMap(({ warnings }) => warnings)).toEqual([])
    const stored = await session.call('property.list', {})
    expect(new Set(stored.map(({ program }) => program))).toEqual(new Set(['plc/Motor', 'plc/Gate']))
    expect(stored[0].settings).toEqual(request.settings)
  } finally {
    renameSync(moved, request.out)
  }
}, 120_000)

test('it says what a harvested property is, and has the licence of the repository', () => {
  expect(read(request.out, 'LICENSE')).toBe(PROJECT.LICENSE)
  expect(read(request.out, 'README.md')).toMatch(/what the code does, not what it should do/)
  const { licence, provenance, properties } = parse(read(request.out, 'Gate.task.yml'))
  expect([licence, provenance]).toEqual(['see LICENSE', expect.stringMatching(/seed 1/)])
  expect(properties[0]).toMatchObject({ position: 'sources/gate.st:3', features: { timers: false } })
})

test('an interrupted harvest goes on, and ends as one that was not', async () => {
  const out = newFolder()
  const stop = new AbortController()
  const onEvent = () => readdirSync(out).some((name) => name.endsWith('.task.yml')) && stop.abort()
  await expect(harvest({ out }, { signal: stop.signal, onEvent })).rejects.toThrow(/cancel|abort/i)
  const part = await session.call('harvest.get', { out })
  expect(part.isComplete).toBe(false)
  expect(part.tasks.length).toBeGreaterThan(0)

  const shown = []
  const resumed = await harvest({ out }, { onEvent: ({ done }) => shown.push(done) })
  expect(shown[0]).toBe(part.tasks.length)
  expect(keysOf(resumed)).toEqual(keysOf(whole))
}, 120_000)

test('an undecided task stays, and a longer limit decides it', async () => {
  const small = { out: newFolder(), subject: { ...request.subject, top: 'Gate' }, count: 4 }
  const hurried = await harvest({ ...small, timeoutSeconds: 1e-6 })
  expect(hurried.tally.truths.undecided).toBeGreaterThan(0)
  expect(read(small.out, 'Gate.task.yml')).toMatch(/expected: unknown/)
  const patient = await harvest(small)
  expect(keysOf(patient)).toEqual(keysOf(hurried))
  expect(patient.tally.truths.undecided).toBe(0)
}, 60_000)

test('another harvest is replaced only by force, and then leaves nothing behind', async () => {
  const project = newFolder({ 'gate.st': GATE, 'motor.st': MOTOR })
  // Inside the project, as `harvest . --out suite` has it.
  const out = join(project, 'suite')
  const of = (top, more = {}) => harvest({ out, subject: { files: [project], top }, count: 2, ...more })
  await of('Gate')
  writeFileSync(join(out, 'notes.txt'), 'mine')
  await expect(of('Motor')).rejects.toThrow(/holds a harvest of other sources/)
  await expect(of('Gate', { count: 1 })).rejects.toThrow(/more than 1 task/)
  await of('Motor', { force: true })
  expect((await readSuite(out)).programs.map(({ top }) => top)).toEqual(['Motor'])
  expect(readdirSync(join(out, 'sources'))).toEqual(['gate.st', 'motor.st'])
  expect(read(out, 'notes.txt')).toBe('mine')
  rmSync(join(out, 'Motor.task.yml'))
  await expect(of('Motor')).rejects.toThrow(/has lost Motor.task.yml/)
}, 60_000)

test('starting afresh in a folder that was moved keeps no task of the old sources', async () => {
  const [first, out] = [newFolder(), join(newFolder(), 'moved')]
  const of = (files, more) => harvest({ subject: { files: [newFolder(files)] }, count: 2, ...more })
  await of({ 'a.st': GATE }, { out: first })
  renameSync(first, out)
  await of({ 'a.st': MOTOR }, { out, force: true })
  expect((await readSuite(out)).programs.map(({ top }) => top)).toEqual(['Motor'])
}, 60_000)

test('going on takes a licence that is given late, and notices what was changed in the folder', async () => {
  const [out, project] = [newFolder(), newFolder({ 'gate.st': GATE, 'README.md': 'Free to use.' })]
  const again = (more) => harvest({ out, subject: { files: [project] }, count: 2, ...more })
  const { licence, tasks } = await again()
  expect(licence).toMatch(/^none/)
  await again({ licence: join(project, 'README.md') })
  expect((await again()).licence).toBe('see LICENSE-README.md')
  expect(parse(read(out, 'Gate.task.yml')).licence).toBe('see LICENSE-README.md')
  expect(read(out, 'LICENSE-README.md')).toBe('Free to use.')

  writeFileSync(join(out, 'sources', 'gate.st'), GATE.replace('AND', 'OR'))
  await expect(again({ count: 3 })).rejects.toThrow(/gate\.st.*would replace/s)
  rmSync(join(out, 'evidence', 'Gate', `${tasks[0].name}.json`))
  await expect(again()).rejects.toThrow(/has lost evidence/)
}, 60_000)

test('a POU of a library has the project and the licence of that library', async () => {
  const own = newSession()
  const paths = [newFolder({ 'gate.st': GATE, LICENSE: 'Free.' })]
  await own.call('library.add', { paths, name: 'Yard' })
  const asked = { subject: { pou: 1 }, out: newFolder(), count: 1, timeoutSeconds: 30 }
  expect(await own.call('harvest.run', asked)).toMatchObject({ project: 'Yard', licence: 'see LICENSE' })
}, 60_000)

test.each([
  [['repo-main/', 'repo-main/COPYING', 'repo-main/lib/LICENSE', '__MACOSX/x'], 'COPYING'],
  [['LICENSE.txt', 'lib/LICENSE'], 'LICENSE.txt'],
  [['lib/LICENSE', 'plc/a.st'], 'NOTICE'],
])('a zip with %j, beside a NOTICE, has the licence %s', async (names, licence) => {
  const folder = newFolder({
    'a.zip': zipSync(Object.fromEntries(names.map((name) => [name, strToU8('')]))),
    NOTICE: '',
  })
  expect((await licencesOf([join(folder, 'a.zip')])).map(({ name }) => name)).toEqual([licence])
})

test('with no count, a POU that an earlier count cut short is filled up to 50', () => {
  const top = (name, status, tasks) => ({ name, status, tasks: Array(tasks).fill({}) })
  const tops = [top('a', 'begun', 20), top('b', 'begun', 50), top('c', 'spent', 3), top('d', 'new', 0)]
  expect(nextRound({ count: null, tops }).map(({ top, wanted }) => `${top} ${wanted}`)).toEqual(['d 50', 'a 30'])
})

test.each([
  ['a file of the user’s', { 'README.md': 'mine' }, /would replace this file/],
  ['a damaged record', { 'harvest.json': '{"format": 1' }, /not the record of a harvest/],
])('%s in the folder is left as it is', async (_what, files, message) => {
  const out = newFolder(files)
  await expect(harvest({ out })).rejects.toThrow(message)
  expect(readdirSync(out)).toEqual(Object.keys(files))
})

test.each([
  [{ 'a.lus': 'node n(a: bool) returns (b: bool); let b = a; tel' }, /Only PLC programs/],
  [{ 'a.st': 'PROGRAM P x := 1; END_PROGRAM' }, /a\.st:1/],
  [{ 'a.st': 'PROGRAM P VAR x : BOOL; END_VAR END_PROGRAM' }, /No POU gave a task/],
])('%j is refused', async (files, message) => {
  await expect(harvest({ out: newFolder(), subject: { files: [newFolder(files)] } })).rejects.toThrow(message)
})

test('a whole suite is written as SV-COMP tasks, where a state that is reached is a violation', async () => {
  const suite = newFolder({
    'gate.st': GATE,
    'gate.task.yml': `files: gate.st
properties:
  - { name: holds, formula: always q -> a, expected: true }
  - { name: fails, formula: never q, expected: false }
  - { name: reached, formula: reachable q, expected: true }
  - { name: open, formula: always q }
  - { name: real, formula: always BOOL_TO_REAL(q) < 1.5, expected: true }`,
  })
  const out = newFolder()
  await session.call('program.translateSuite', { path: suite, format: 'c', out })
  const verdictOf = (name) => parse(read(out, 'gate', `${name}.yml`)).properties[0].expected_verdict
  expect(['holds', 'fails', 'reached', 'open'].map(verdictOf)).toEqual([true, false, false, undefined])
  expect(existsSync(join(out, 'gate', 'unreach-call.prp'))).toBe(true)

  const smaller = newFolder({
    'gate.st': GATE,
    'gate.task.yml': '{ files: gate.st, properties: [{ name: holds, formula: never q }] }',
  })
  writeFileSync(join(out, 'gate', 'open.c'), 'edited')
  expect(await session.call('program.translateSuite', { path: smaller, format: 'c', out })).toMatchObject({
    removed: 3,
  })
  expect(readdirSync(join(out, 'gate'))).toEqual(['holds.c', 'holds.yml', 'open.c', 'open.yml', 'unreach-call.prp'])

  const words = await session.call('program.translateSuite', { path: suite, format: 'btor2', out: newFolder() })
  const rows = parseCsv(read(words.table), { columns: true, bom: true })
  expect(rows.map(({ model }) => model)).toEqual(['safe', 'unsafe', 'unsafe', 'unknown', ''])
  expect(rows.at(-1)).toMatchObject({ file: '', remark: expect.stringMatching(/floating-point/) })
}, 60_000)

test.each([
  ['no diff', 'words', /no unified diff/],
  ['about another file', '--- b.st\n+++ b.st\n@@ -1 +1 @@\n-x\n+y\n', /b\.st, which is not among/],
  ['out of date', '--- gate.st\n+++ gate.st\n@@ -3 +3 @@\n-q := a;\n+q := b;\n', /does not fit gate\.st/],
])('a patch that is %s is refused', async (_what, diff, message) => {
  const folder = newFolder({ 'gate.st': GATE, 'm.diff': diff, 'm.task.yml': '{ files: gate.st, patch: m.diff }' })
  await expect(readSuite(folder)).rejects.toThrow(message)
})
