// One sitting, step by step: each test goes on from where the one before it ended.
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lacks } from '../support/needs.ts'
import { poll, useSitting } from './sitting.ts'

const FAULTY = `PROGRAM Press
VAR_INPUT Guard, Go : BOOL; Force : INT; END_VAR VAR_OUTPUT Ram, Horn : BOOL; END_VAR
Ram := Go OR Ram;
Horn := Force > 90;
END_PROGRAM
`
const MENDED = FAULTY.replace('Go OR Ram', '(Go OR Ram) AND Guard')

describe.skipIf(lacks('chromium', 'pdftotext'))("an engineer's project, from its folder to its dossier", () => {
  let bench, page, folder

  useSitting(
    (opened) => ({ page } = bench = opened),
    () => ({ screen: '' }),
  )

  const file = () => join(folder, 'scanbench.yml')
  const headline = () => page.getByRole('status', { name: 'Result of the check' }).innerText()
  const details = () => page.getByRole('region', { name: 'Requirement' }).innerText()

  test('the first screen leads to a new project file', async () => {
    folder = join(bench.home, 'press')
    mkdirSync(folder)
    writeFileSync(join(folder, 'press.st'), FAULTY)
    writeFileSync(join(folder, 'trips.csv'), 'Condition,Horn\nForce > 95,X\n')
    await page.getByRole('heading', { name: 'Compare verifiers' }).waitFor()
    await page.getByRole('link', { name: 'Open my project' }).click()
    await bench.button('press').click()
    await bench.button('Create scanbench.yml here').click()
    await poll(details).toContain('No run-time error can occur.')
  })

  test('a sentence becomes a requirement, beside a comment that was written meanwhile', async () => {
    await bench.button('Add requirement').click()
    const blank = (name) => bench.dialog.getByRole('group', { name })
    const reading = () => bench.dialog.getByRole('region', { name: 'Read back' }).innerText()
    for (const [name, variable] of [
      ['cause', 'Gard'],
      ['effect', 'Ram'],
    ]) {
      await blank(name).getByLabel('Variable').fill(variable)
      await blank(name).getByLabel('State').selectOption('is off')
    }
    await poll(reading).toContain('Did you mean Guard?')
    expect(await bench.button('Add', bench.dialog).isDisabled()).toBe(true)
    await blank('cause').getByLabel('Variable').fill('Guard')
    await poll(reading).toContain('In every cycle: if Guard is off, then Ram is off.')
    // So late that the page has not noticed yet.
    appendFileSync(file(), '# Reviewed in May\n')
    await bench.button('Add', bench.dialog).click()
    await poll(() => readFileSync(file(), 'utf8')).toContain('formula: always NOT Guard -> NOT Ram')
    expect(readFileSync(file(), 'utf8')).toContain('# Reviewed in May')
  })

  test('a check marks the matrix, and tells the violation', async () => {
    await page.getByRole('tab', { name: 'Matrix' }).click()
    await page.getByLabel('File of the matrix').selectOption('trips.csv')
    await bench.button('Use it').click()
    await page.getByRole('table', { name: 'trips.csv' }).waitFor()
    await bench.button('Check').click()
    await poll(headline).toBe('Of 3 requirements, 1 is violated and 2 have passed.')
    expect(await page.getByRole('table', { name: 'trips.csv' }).innerText()).toContain('passed')
    await bench.tab('Requirements')
    await poll(details).toMatch(/Go becomes TRUE[^]*Guard stays FALSE[^]*press\.st, line 3/)
    expect(await bench.barriers()).toEqual([])
  })

  test('a change of a source leaves no result standing, and the dossier is of the new one', async () => {
    writeFileSync(join(folder, 'press.st'), MENDED)
    await poll(headline).toBe('The files have changed since the last check.')
    expect(await page.getByRole('list', { name: 'Requirements' }).innerText()).not.toContain('passed')
    await bench.button('Save the dossier…').click()
    const { path } = await bench.save()
    expect(execFileSync('pdftotext', ['-l', '1', path, '-'], { encoding: 'utf8' })).toContain(
      'All 3 requirements have passed.',
    )
  })

  test('unsaved text and a change on disk are both kept until the person chooses', async () => {
    await bench.tab('Project file')
    await page.getByLabel('Text of the project file').press('Control+Home')
    await page.keyboard.type('# mine\n')
    appendFileSync(file(), '# theirs\n')
    await page.getByText('changed on disk while you were editing').waitFor()
    expect(readFileSync(file(), 'utf8')).not.toContain('# mine')
    await bench.button('Replace it with mine').click()
    await poll(() => readFileSync(file(), 'utf8')).toMatch(/^# mine\n/)
  })

  test('two versions of a library are compared', async () => {
    const uploads = (text) => [{ name: 'press.st', base64: Buffer.from(text).toString('base64') }]
    const { library } = await bench.call('library.add', { uploads: uploads(FAULTY) })
    await bench.call('library.add', { uploads: uploads(MENDED), library: library.id })
    await bench.go('Library')
    await bench.button('Compare versions…').click()
    await bench.button('Compare', bench.dialog).click()
    await poll(() => bench.dialog.innerText()).toMatch(/Ram differs in cycle 1[^]*Proved the same, 1 output\s+Horn/)
  })
})
