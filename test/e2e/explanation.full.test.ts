// One sitting, step by step: each test goes on from where the one before it ended.
import { copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lacks, projectRoot } from '../support/needs.ts'
import { poll, useSitting } from './sitting.ts'

describe.skipIf(lacks('chromium'))('two instances of one block, from their trace to their bundles', () => {
  let bench
  let page

  useSitting((opened) => {
    bench = opened
    page = opened.page
  })

  const run = () => page.getByRole('region', { name: 'Run' })
  const line = (text) => run().locator('.cm-line', { hasText: text }).last().innerText()

  test('a trace shows dates and times as such', async () => {
    const suite = join(bench.home, 'plant.task.yml')
    copyFileSync(join(projectRoot, 'test/explain/fixtures/two-instances.st'), join(bench.home, 'plant.st'))
    writeFileSync(suite, 'files: [plant.st]\nproperties: [always Total <= 3]\n')
    const { tasks } = await bench.call('library.addSuite', { paths: [suite] })
    const { id: experiment } = await bench.call('experiment.create', { name: 'Plant', tasks, tools: ['builtin'] })
    await bench.call('experiment.run', { experiment })
    await bench.go('Results')
    await page.getByRole('grid').getByRole('row').last().getByRole('gridcell').last().click()
    await poll(() => run().getByRole('group', { name: 'Timing diagram' }).innerText()).toMatch(
      /T#-600ms[^]*LTIME#1500us[^]*D#2024-02-29[^]*TOD#12:30:00/,
    )
  })

  test('its story ends with the value that breaks the property', async () => {
    await bench.tab('Story')
    await poll(() => run().getByRole('region', { name: 'Story' }).innerText()).toMatch(
      /What has to happen[^]*Total is 4/,
    )
  })

  test('the suspect is shown in the instance that ran it, with a repair that keeps it counting', async () => {
    await bench.tab('Explanation')
    await poll(() => run().getByRole('combobox', { name: 'Instance' }).inputValue()).toBe('Right')
    await poll(() => line('+ 1;')).toContain('N4 := N4 + 1;')
    expect(await run().innerText()).toContain('IF Up AND N < 3 THEN')
    await page.keyboard.press('Escape')
  })

  test('an attack needs something to tamper with', async () => {
    await bench.go('Library')
    await page.getByText('Plant', { exact: true }).first().click()
    await bench.button('Tests…').click()
    await bench.dialog.getByLabel('smallest attack').check()
    await bench.button('Generate').click()
    await bench.dialog.getByText('The attacker has nothing to tamper with').waitFor()
    await bench.button('Cancel', bench.dialog).click()
  })

  test('two bundles and a zip of BenchExec results, chosen together, are three experiments', async () => {
    await bench.call('experiment.create', { name: 'Second', tasks: [1], tools: ['builtin'] })
    await bench.call('experiment.run', { experiment: 2 })
    const saved = await Promise.all([
      ...[1, 2].map((experiment) => bench.call('workspace.exportBundle', { experiment })),
      bench.call('report.export', { subject: { kind: 'benchexec', experiment: 1 } }),
    ])
    await bench.go('Experiments')
    await bench.chooseFiles(
      'Import results',
      saved.map(({ fileName, mediaType, base64 }) => ({
        name: fileName,
        mimeType: mediaType,
        buffer: Buffer.from(base64, 'base64'),
      })),
    )
    await page.getByText('Imported 3 experiments.').waitFor()
    await poll(() => page.getByRole('table', { name: 'Experiments' }).getByRole('link').allInnerTexts()).toEqual([
      'benchexec.zip',
      'Second',
      'Plant',
      'Second',
      'Plant',
    ])
  })
})
