import { createHash } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Session } from '../../src-main/api/session.ts'
import { namedOutputs } from '../../src-main/explain/named-outputs.ts'
import { noteInput, trackingInputs } from '../../src-main/io/inputs.ts'
import { documentToPdf } from '../../src-main/reports/dossier/pdf.ts'
import { Pen } from '../../src-main/reports/dossier/pdf-pen.ts'
import { headlineOf, markOf } from '../../src-main/reports/dossier/wording.ts'

const FILES = {
  'press.st': `PROGRAM Press\r
VAR_INPUT Guard, Go, Idle : BOOL; END_VAR VAR_OUTPUT Ram, Lamp, Horn, Fan : BOOL; END_VAR\r
IF Go AND Guard THEN Ram := TRUE; END_IF;\r
Lamp := Ram; Horn := FALSE; Fan := Idle;\r
END_PROGRAM\r
`,
  'scanbench.yml': `name: <b>Press</b>
files: [press.st]
assume: [NOT Idle]
requirements:
  - { id: sound, formula: always Lamp = Ram }
  - { id: guard, sentence: "The ram stops <script>alert(1)</script>", formula: always Ram -> Guard }
  - { id: empty, formula: always Horn -> Fan }
  - { id: open, formula: no overflow }
`,
}

const sha256 = (text) => createHash('sha256').update(text).digest('hex')
const folder = mkdtempSync(join(tmpdir(), 'scanbench-dossier-'))
const session = new Session({ workspace: join(folder, 'w.db') })
const check = (more) => session.call('project.check', { path: folder, cache: join(folder, 'cache'), jobs: 1, ...more })
let html, text

beforeAll(async () => {
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content)
  // As in a server, an earlier call has read another project's file.
  await trackingInputs(() => {
    noteInput(import.meta.filename)
    return check({ dossier: join(folder, 'd.html'), tcunit: join(folder, 'tests') })
  })
  html = readFileSync(join(folder, 'd.html'), 'utf8')
  text = html.replace(/<style>[^]*?<\/style>|<[^>]+>/g, ' ').replace(/\s+/g, ' ')
})

afterAll(async () => {
  await session.close()
  rmSync(folder, { recursive: true })
})

test('the summary has the worst first, and counts as passed only what is proved and says something', () => {
  expect(text).toContain(
    'Of 4 requirements, 1 is violated, 1 is inconclusive, 1 holds only vacuously and 1 has passed.',
  )
  expect(text).toMatch(
    /guard .*✗ violated run replayed open .*\? inconclusive none \(unsupported\) empty .*○ vacuous .* sound .*✓ passed proof re-checked/,
  )
})

test('a violation has its story, its diagram and its line, and a test', () => {
  expect(text).toMatch(/cycle 1 Guard and Go become TRUE cycle 2 Guard becomes FALSE/)
  expect(html).toMatch(/<svg role="img" aria-label="Timing diagram of Guard, Go, Ram"/)
  expect(text).toContain('press.st, line 3 IF Go AND Guard THEN Ram := TRUE; END_IF;')
  expect(readFileSync(join(folder, 'tests/FB_guard_Test.TcPOU'), 'utf8')).toContain('Press.Guard := FALSE;')
})

test('it gives the assumptions, the unconstrained outputs, and hashes of the bytes on disk', () => {
  expect(text).toContain('In every cycle: Idle is off. NOT Idle')
  expect(text).toContain('No passed requirement constrains 2 of 4 outputs: Horn and Fan.')
  const list = Object.entries(FILES).map(([name, content]) => `${sha256(content)}  ${name}\n`)
  expect(text).toContain(`press.st ${sha256(FILES['press.st'])}`)
  expect(text).toContain(`Fingerprint ${sha256(list.join(''))}`)
})

test("the page is self-contained, and the user's text stays text", () => {
  expect(html).not.toMatch(/<script|<b>|\bsrc=|href="[^#]/)
  expect(html).toContain('&lt;script&gt;alert(1)')
})

test('a part of the requirements is called so, and a wrong ending is refused at once', async () => {
  await check({ dossier: join(folder, 'part.html'), only: ['sound'] })
  expect(readFileSync(join(folder, 'part.html'), 'utf8')).toMatch(/Only some of the project/)
  await expect(check({ dossier: join(folder, 'd.docx') })).rejects.toThrow('.html or .pdf')
})

test('nothing but a pass is green', () => {
  const results = ['violated', 'accepted', 'inconclusive'].map((status) => ({ status, warnings: [] }))
  const passed = { status: 'passed', warnings: [] }
  for (const each of results) expect([markOf(each).tone, headlineOf([passed, each]).tone]).not.toContain('good')
  expect(headlineOf([passed, passed])).toEqual({ text: 'Both requirements have passed.', tone: 'good' })
})

test('each bit of a word and each element of an array is an output of its own', async () => {
  const source = `PROGRAM P VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT w : WORD; q : ARRAY[1..2] OF BOOL; END_VAR
    w.0 := a; w.9 := NOT a; q[1] := a; q[2] := a; END_PROGRAM`
  const requirements = ['always w.9 <> q[2]', 'reachable q[1]'].map((property, at) => ({
    id: `R${at + 1}`,
    task: { sources: [{ path: 'p.st', text: source }], settings: {}, assumptions: [], property },
  }))
  expect(await namedOutputs({ requirements, outputs: ['w', 'q[*]'] })).toMatchObject([
    { name: 'w.0', by: [] },
    { name: 'w.9', by: ['R1'] },
    { name: 'q[1]', by: [] },
    { name: 'q[2]', by: ['R1'] },
  ])
})

test('a PDF breaks long names and long cells, and spells out what its font lacks', async () => {
  const style = { font: 'plain', size: 9 }
  const name = 'Line.Station_12.Conveyor.'.repeat(8)
  const lines = new Pen('').lines(name, style, 100)
  expect([lines.join(''), lines.length > 7]).toEqual([name, true])
  expect(new Pen('').lines('阀 Ж', style, 100)).toEqual(['‹9600› Ж'])
  // 130 lines of 12.4 points are more than two pages of 734.
  const rows = [['label', Array.from({ length: 130 }, () => ({ text: 'x' }))]]
  const pdf = await documentToPdf({ title: 't', footer: 'f', blocks: [{ kind: 'table', rows, widths: [1, 1] }] })
  expect(
    Buffer.from(pdf)
      .toString('latin1')
      .match(/\/Type \/Page\b/g),
  ).toHaveLength(3)
})
