// What a person does with files in the desktop app. It runs on a stand-in for Electron, and on Electron itself.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { LATCH } from '../api/workbench.ts'

const PATIENCE_MS = 60_000

const poll = (read) => expect.poll(read, { timeout: PATIENCE_MS })

/** `answerOpen` and `answerSave` set what the system's next dialog gives. */
export async function importUpdateAndSave(folder, { page, chooseFromMenu, answerOpen, answerSave }) {
  page.setDefaultTimeout(PATIENCE_MS)
  const dialog = page.getByRole('dialog')
  const source = () => page.locator('.cm-content').innerText()
  const press = async (name) => {
    await dialog.getByRole('button', { name, exact: true }).click()
    await dialog.waitFor({ state: 'detached' })
  }
  await page.getByRole('navigation').first().waitFor()
  await chooseFromMenu('Library')
  await page.getByRole('button', { name: 'Import files', exact: true }).waitFor()

  const file = join(folder, 'Tür auf.st')
  writeFileSync(file, LATCH)
  await answerOpen([file])
  await chooseFromMenu('Import Files…')
  await poll(source).toContain('AND NOT Stop')

  writeFileSync(file, LATCH.replace('Count + 1', 'Count + 2'))
  await answerOpen([file])
  await chooseFromMenu('Import Files…')
  await press('Update')
  await poll(source).toContain('Count + 2')
  const libraries = await page.evaluate(() => window['scanbench'].request(0, 'library.list', {}))
  expect(libraries.value).toHaveLength(1)

  await chooseFromMenu('Ranking')
  await page.getByRole('table').first().waitFor()
  await chooseFromMenu('Export…')
  await dialog.getByLabel('CSV').check()
  const saved = join(folder, 'Rang für Büro.csv')
  await answerSave(saved)
  await press('Save')
  expect(readFileSync(saved, 'utf8')).toMatch(/CPAchecker/i)
}
