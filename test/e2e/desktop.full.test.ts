// The built page in Chromium, talking to the real preload script and desktop host. Only `electron` is stood in for.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { launchDesktop } from '../hosts/desktop/launch.ts'
import { findOnPath, lacks, projectRoot } from '../support/needs.ts'
import { importUpdateAndSave } from './desktop-walk.ts'

/** Chromium knows no scheme of ours, so this address is answered for it without any network. */
const ORIGIN = 'https://app.invalid/'

async function connect(page, { bridge, seen }) {
  await page.route('**/*', async (route) => {
    const answer = await seen.schemes.get('scanbench')({
      url: route.request().url().replace(ORIGIN, 'scanbench://app/'),
    })
    const body = Buffer.from(await answer.arrayBuffer())
    await route.fulfill({ status: answer.status, headers: Object.fromEntries(answer.headers), body })
  })
  await page.exposeFunction('overBridge', (name, args) => bridge[name](...args))
  await page.addInitScript(`window.heard = {}
    window.scanbench = Object.fromEntries(${JSON.stringify(Object.keys(bridge))}.map((name) => [name,
      name.startsWith('on') ? (listener) => (heard[name] = listener) : (...args) => overBridge(name, args)]))`)
  for (const name of ['onEvents', 'onCommand']) {
    bridge[name]((message) => page.evaluate(`heard.${name}?.(${JSON.stringify(message)})`).catch(() => {}))
  }
  await page.goto(ORIGIN)
}

describe.skipIf(lacks('chromium'))('the desktop app', () => {
  test('imports a file, updates it and saves a table, through its menu and dialogs', async () => {
    const home = mkdtempSync(join(tmpdir(), 'scanbench-desktop-'))
    writeFileSync(join(home, 'workspace.db'), '')
    vi.stubEnv('SCANBENCH_HOME', home)
    vi.stubEnv('SCANBENCH_WORKSPACE', '')
    const desktop = await launchDesktop(home, { pageFolder: join(projectRoot, 'out/renderer') })
    const browser = await chromium.launch({ executablePath: findOnPath('chromium'), args: ['--disable-gpu'] })
    onTestFinished(async () => {
      await browser.close()
      await desktop.quit()
      rmSync(home, { recursive: true })
    })
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 } })
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await connect(page, desktop)

    await importUpdateAndSave(home, {
      page,
      chooseFromMenu: desktop.click,
      answerOpen: (filePaths) => desktop.dialog.showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths }),
      answerSave: (filePath) => desktop.dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath }),
    })
    expect(errors).toEqual([])
  })
})
