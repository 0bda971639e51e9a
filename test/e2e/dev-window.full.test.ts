import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { nodeArguments } from '../../src-main/runner/entry.ts'
import { useFolders } from '../api/workbench.ts'
import { findOnPath, lacks, projectRoot } from '../support/needs.ts'

const newFolder = useFolders()

test.skipIf(lacks('chromium'))('the window for developers shows the workspace, with hot reload connected', async () => {
  const script = nodeArguments(join(projectRoot, 'scripts/dev-window.ts'))
  const child = spawn(process.execPath, [...script, '--workspace', join(newFolder(), 'w.db')], {
    cwd: projectRoot,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(async () => {
    child.kill('SIGINT')
    await once(child, 'close')
  })
  const url = await new Promise<string>((resolve) =>
    child.stdout.on('data', (chunk) => /is at (\S+)/.test(String(chunk)) && resolve(String(chunk).match(/http\S+/)[0])),
  )
  const browser = await chromium.launch({ executablePath: findOnPath('chromium'), args: ['--no-sandbox'] })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const said = []
  page.on('console', (message) => said.push(message.text()))
  await page.goto(`${url}#/library`)
  await page.getByText('AnalogVoter').first().waitFor({ timeout: 120_000 })
  expect(said).toContain('[vite] connected.')
})
