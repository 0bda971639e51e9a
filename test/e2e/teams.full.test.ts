// One sitting, step by step: each test goes on from where the one before it ended.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lacks } from '../support/needs.ts'
import { poll, useSitting } from './sitting.ts'

/** Intervals cannot tell that the two counts stay equal, and so raise a false alarm. */
const FILES = {
  'twins.st': `PROGRAM Twins
VAR_INPUT Pulse : BOOL; END_VAR
VAR_OUTPUT a, b : INT; END_VAR
IF Pulse THEN a := a + 1; b := b + 1; END_IF;
END_PROGRAM
`,
  'twins.task.yml': `files: [twins.st]
properties:
  - { name: equal, formula: "always a = b" }
`,
}

describe.skipIf(lacks('chromium'))('teams and long experiments in the window', () => {
  let bench
  let page

  useSitting((opened) => {
    bench = opened
    page = opened.page
  })

  async function newExperiment(tools) {
    await bench.go('Experiments')
    await page.getByRole('link', { name: 'New experiment' }).click()
    await bench.chooseTools(tools)
  }

  test('a folder is imported with its tasks', async () => {
    const folder = join(bench.home, 'plant')
    mkdirSync(folder)
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text)
    await bench.chooseFiles('Import folder', folder)
    await poll(() => page.getByRole('table', { name: 'Properties' }).innerText()).toContain('always a = b')
  })

  test('a team that splits without a trace waits for a person, whose decision becomes the truth', async () => {
    await newExperiment([])
    await bench.button('Add a team…').click()
    const members = { Verifier: 'builtin-intervals', 'First validator': 'builtin', 'Second validator': 'builtin-kind' }
    for (const [role, tool] of Object.entries(members))
      await bench.dialog.getByRole('combobox', { name: role }).selectOption(tool)
    expect(await bench.barriers()).toEqual([])
    await bench.button('Add team').click()
    await bench.button('Start').click()
    await poll(async () => (await bench.call('experiment.list')).map(({ status }) => status)).toEqual(['finished'])

    await bench.go('Cooperation')
    await bench.tab('Review queue')
    const queue = page.getByRole('table', { name: 'Review queue' })
    await poll(() => queue.innerText()).toMatch(/builtin, builtin-kind\s+builtin-intervals\s+waiting/)
    await queue.getByRole('button', { name: /equal/ }).click()
    await bench.dialog.getByLabel('Reason').fill('Both count the same pulses')
    expect(await bench.barriers()).toEqual([])
    await bench.button('Decide').click()
    await poll(() => queue.innerText()).toMatch(/true, by person\s+Both count the same pulses/)
    expect(await bench.call('property.list')).toMatchObject([{ expected: 'true' }])
  })

  test('an experiment is cancelled and resumed', async () => {
    // Simulation never ends on a property that holds.
    await newExperiment(['builtin-guided'])
    await bench.button('Start').click()
    await page.getByRole('heading', { level: 1, name: 'Results' }).waitFor()
    await bench.go('Experiments')
    const row = page.getByRole('row', { name: /builtin-guided/ })
    for (const [action, status] of [
      ['Cancel', 'cancelled'],
      ['Resume', 'running'],
      ['Cancel', 'cancelled'],
    ]) {
      await bench.button(action, row).click()
      await poll(() => row.innerText()).toContain(status)
    }
  })
})
