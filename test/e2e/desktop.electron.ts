// `npm run test:electron`. It needs a display, and Electron's binary, which is downloaded on first use.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron } from 'playwright-core'
import { onTestFinished, test } from 'vitest'
import { projectRoot } from '../support/needs.ts'
import { importUpdateAndSave } from './desktop-walk.ts'

test('Electron imports a file, updates it and saves a table', async () => {
  const home = mkdtempSync(join(tmpdir(), 'scanbench-electron-'))
  writeFileSync(join(home, 'workspace.db'), '')
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [projectRoot, `--user-data-dir=${join(home, 'profile')}`],
    env: { ...env, SCANBENCH_HOME: home, SCANBENCH_WORKSPACE: join(home, 'workspace.db') },
  })
  onTestFinished(async () => {
    await app.close()
    rmSync(home, { recursive: true, maxRetries: 5 })
  })

  await importUpdateAndSave(home, {
    page: await app.firstWindow(),
    chooseFromMenu: (label) =>
      app.evaluate(({ Menu }, wanted) => {
        const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu?.items ?? [])
        items.find((item) => item.label === wanted).click()
      }, label),
    answerOpen: (paths) =>
      app.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths })
      }, paths),
    answerSave: (path) =>
      app.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath })
      }, path),
  })
})
