import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import writeExcelFile from 'write-excel-file/node'
import { parse } from 'yaml'
import { z } from 'zod'
import { resourcePath } from '../../src-main/io/locations.ts'
import { decodeTable } from '../../src-main/io/table-file.ts'
import { openProject, saveProject, withEdits } from '../../src-main/project/edit.ts'
import { readMatrices } from '../../src-main/project/matrix.ts'
import { loadProject } from '../../src-main/project/read-project.ts'
import { projectSchema } from '../../src-main/project/schema.ts'
import { LATCH, useFolders } from '../api/workbench.ts'

const newFolder = useFolders()
const load = (text) =>
  loadProject({ path: newFolder({ 'latch.st': LATCH, 'scanbench.yml': `files: [latch.st]\n${text}` }) })

test('a further top gets the settings, but not what names variables', async () => {
  const { sections } = await load(
    'top: A\ncycle-time: 20ms\nfixed: x\nassume: y\nrequirements: [{id: 1.10, formula: always z}]\ntops: [B]',
  )
  expect(sections[0].requirements).toMatchObject([{ id: '1.10', assumptions: ['y'], settings: { fixed: ['x'] } }])
  expect(sections[1]).toMatchObject({ top: 'B', assumptions: [] })
  expect(sections[1].settings).toEqual({ cycleTime: { min: 20, max: 20 } })
})

test.each([
  ['checks: [always x]', /scanbench.yml:2:\d+.*"checks" means nothing here/],
  ['requirments: [always x]', /Did you mean "requirements"/],
  ['requirements: [{id: R1, sentence: It stops.}]', /has no formula/],
  ['accepted: [{id: R1}]', /needs a reason/],
  ['matrix: none.csv', /There is no file/],
  ['timeout: soon', /timeout cannot be "soon"/],
])('%s is refused', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message)
})

test('the schema is the shipped one, takes the example and the manual, and refuses a wrong key', () => {
  expect(JSON.parse(readFileSync(resourcePath('scanbench.schema.json'), 'utf8'))).toEqual(projectSchema())
  const fits = (text) => z.fromJSONSchema(projectSchema()).safeParse(parse(text)).success
  const manual = readFileSync(resourcePath('../docs/project-file.md'), 'utf8').match(/^(?:name|files):[^`]*/gm)
  const example = readFileSync(resourcePath('examples/filling-station/scanbench.yml'), 'utf8')
  expect([example, ...manual].map(fits)).toEqual([true, true, true])
  expect(['files: a\nrequirments: []', 'files: a\ndialect: abb', 'files: a\naccepted: [{id: R1}]'].map(fits)).toEqual([
    false,
    false,
    false,
  ])
})

const MATRIX = [
  ['Interlocks of line 2'],
  [],
  ['', '', '', 'Pump off', 'Horn'],
  ['No.', 'Cause', 'Condition', 'NOT Pump', 'A OR B', 'Notes'],
  ['1', 'Stop', 'S1 OR S2', 'x', '', 'see 4.2'],
  ['Levels'],
  ['2', 'Full', 'Level > 90', '3 cycles', 'X (1,5 s)'],
]
const FORMULAS = {
  '1/Pump off': 'always (S1 OR S2) -> NOT Pump',
  '2/Pump off': 'whenever (Level > 90) for 3 cycles then NOT Pump',
  '2/Horn': 'whenever (Level > 90) for T#1.5s then (A OR B)',
}
const csvOf = (rows) => Buffer.from(`\ufeff${rows.map((row) => row.join(';')).join('\r\n')}`)
const xlsxOf = (...sheets) =>
  writeExcelFile(sheets.map((rows) => ({ data: rows.map((row) => row.map((cell) => cell || null)) }))).toBuffer()

async function formulasIn(bytes) {
  const asked = readMatrices(await decodeTable(bytes, 'm')).flatMap((each) => each.asked)
  return Object.fromEntries(asked.map(({ id, formula }) => [id, formula]))
}

test('a matrix reads alike from CSV and from a workbook with a cover sheet', async () => {
  expect(await formulasIn(csvOf(MATRIX))).toEqual(FORMULAS)
  expect(await formulasIn(await xlsxOf([['Revision B']], MATRIX))).toEqual(FORMULAS)
  expect(
    await formulasIn(
      csvOf([
        ['Cause', 'NOT Pump'],
        ['Stop', 'X'],
      ]),
    ),
  ).toEqual({ 'Stop/NOT Pump': 'always Stop -> NOT Pump' })
})

test('effects may be the rows', async () => {
  const rows = [
    ['', '', 'Stop', 'Full'],
    ['Effect', 'Condition', 'S1', 'Level > 90'],
    ['Pump off', 'NOT Pump', 'X', '3 cycles'],
  ]
  expect(await formulasIn(csvOf(rows))).toEqual({
    'Stop/Pump off': 'always S1 -> NOT Pump',
    'Full/Pump off': 'whenever (Level > 90) for 3 cycles then NOT Pump',
  })
})

test.each(['X', '1'])('a column Rev that is marked with %s is an effect', async (mark) => {
  const rows = [
    ['Cause', 'Fwd', 'Rev', 'SIL'],
    ['Left', mark, '', '1'],
    ['Right', '', mark, '2'],
  ]
  expect(Object.values(await formulasIn(csvOf(rows)))).toEqual(['always Left -> Fwd', 'always Right -> Rev'])
})

test('a line break in a cell changes no id and no address', async () => {
  const rows = MATRIX.map((row) => row.map((cell) => cell.replace('Pump off', 'Pump\noff')))
  expect(await formulasIn(await xlsxOf(rows))).toEqual(FORMULAS)
  await expect(formulasIn(await xlsxOf([...rows, ['3', 'Hot', 'Hot', 'L']]))).rejects.toThrow('Cell D8 of')
})

test('no mark is passed over', async () => {
  const withRow = (row) => formulasIn(csvOf([...MATRIX, row]))
  await expect(withRow(['3', 'Hot', 'Hot', 'L'])).rejects.toThrow('Cell D8: "L" is no mark')
  await expect(withRow(['3', 'Hot', '', 'X'])).rejects.toThrow('Cell C8: This cause has marks, but no condition')
  await expect(withRow(['3', 'Hot', 'too hot', 'X'])).rejects.toThrow('"too hot" is no condition')
  await expect(withRow(['3', 'Hot', 'Hot', '', '', '', 'X'])).rejects.toThrow('Cell G4: This effect has marks')
  await expect(
    formulasIn(
      await xlsxOf(MATRIX, [
        ['Why', 'Pump'],
        ['Stop', 'X'],
      ]),
    ),
  ).rejects.toThrow('no column headed')
})

const COMMENTED = `# Line 2
files: [latch.st]
cycle-time: 20ms # measured

requirements:
  # From the risk assessment
  - always Stop -> NOT Motor
  - id: R2 # keep this id
    formula: never Motor
`

test('edits keep comments and spelling', () => {
  const edits = [
    { path: ['cycleTime'], value: '5ms' },
    { path: ['requirements', 0, 'id'], value: 'R1' },
    { path: ['requirements', 1], value: { id: 'R2', formula: '"A b" -> x: y' } },
    { path: ['accepted', '-'], value: { id: 'R2', reason: 'Known' } },
    { path: ['top'] },
  ]
  const text = withEdits(COMMENTED, edits)
  expect(text.match(/# .*/g)).toEqual(COMMENTED.match(/# .*/g))
  expect(parse(text)).toEqual({
    files: ['latch.st'],
    'cycle-time': '5ms',
    requirements: [
      { id: 'R1', formula: 'always Stop -> NOT Motor' },
      { id: 'R2', formula: '"A b" -> x: y' },
    ],
    accepted: [{ id: 'R2', reason: 'Known' }],
  })
})

test('saving keeps line ends, and loses no change from elsewhere', async () => {
  const path = join(
    newFolder({ 'latch.st': LATCH, 'scanbench.yml': COMMENTED.replaceAll('\n', '\r\n') }),
    'scanbench.yml',
  )
  const edits = [{ path: ['top'], value: 'Latch' }]
  const { revision } = await saveProject({ path, revision: (await openProject({ path })).revision, edits })
  expect(readFileSync(path, 'utf8')).toBe(`${COMMENTED}top: Latch\n`.replaceAll('\n', '\r\n'))
  writeFileSync(path, 'files: [')
  await expect(saveProject({ path, revision, edits })).rejects.toThrow('changed since it was opened')
  expect(await openProject({ path })).toMatchObject({ text: 'files: [', diagnostics: [{ code: 'YAML001' }] })
})
