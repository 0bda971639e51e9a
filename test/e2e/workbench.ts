// Starts the built `scanbench serve`, and drives its page in Chromium.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { findOnPath, projectRoot } from '../support/needs.ts'

const builtCommand = join(projectRoot, 'bin/scanbench.js')

/** `home` holds the workspace and the user's settings. */
export async function serve(home, { command = builtCommand, args = [] } = {}) {
  const server = spawn(process.execPath, [command, 'serve', '--json', '--port', '0', ...args], {
    cwd: home,
    env: { ...process.env, SCANBENCH_HOME: home, SCANBENCH_WORKSPACE: '' },
  })
  const closed = once(server, 'close')
  let [output, messages] = ['', '']
  server.stderr.on('data', (chunk) => (messages += chunk))
  const { url, port, token } = await new Promise<{ url; port; token }>((resolve, reject) => {
    server.stdout.on('data', (chunk) => (output += chunk).trimEnd().endsWith('}') && resolve(JSON.parse(output)))
    void closed.then(() => reject(new Error(`The server ended: ${output}${messages}`)))
  })

  async function call(name, args = {}) {
    const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(args) }
    const reply = await (await fetch(`http://127.0.0.1:${port}/api/${name}`, request)).json()
    if (!reply.ok) throw new Error(reply.error.message)
    return reply.value
  }

  async function stop() {
    server.kill('SIGINT')
    await closed
  }
  return { url, call, stop }
}

export async function openWorkbench({
  home = mkdtempSync(join(tmpdir(), 'scanbench-page-')),
  args = ['--empty'],
  screen = '#/library',
} = {}) {
  const server = await serve(home, { args })
  const browser = await chromium.launch({
    executablePath: findOnPath('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  })
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, locale: 'en-GB' })
  page.setDefaultTimeout(30_000)

  /** Script errors, and whatever the content policy blocked. */
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await page.goto(server.url + screen)

  const button = (name, within = page) => within.getByRole('button', { name, exact: true })
  const settled = () => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'))

  return {
    home,
    page,
    errors,
    button,
    settled,
    call: server.call,
    dialog: page.getByRole('dialog'),

    /** Another window at the same address. */
    async secondTab() {
      const other = await browser.newPage()
      await other.goto(page.url())
      return other
    },

    async go(screen) {
      await page.getByRole('navigation').getByRole('link', { name: screen }).click()
      await page.getByRole('heading', { level: 1, name: screen, exact: true }).waitFor()
    },

    async tab(name) {
      await page.getByRole('tab', { name }).click()
      await settled()
    },

    /** In the form for a new experiment. */
    async chooseTools(ids) {
      await page.getByRole('checkbox', { name: 'builtin', exact: true }).waitFor()
      const ticked = page.getByRole('group', { name: 'Tools' }).getByRole('checkbox', { checked: true })
      while ((await ticked.count()) > 0) await ticked.first().click()
      for (const id of ids) await page.getByRole('checkbox', { name: id, exact: true }).check()
    },

    async chooseFiles(buttonName, files) {
      const chooser = page.waitForEvent('filechooser')
      await button(buttonName).click()
      await (await chooser).setFiles(files)
    },

    /** Saves from the open export dialog. */
    async save() {
      const download = page.waitForEvent('download')
      await button('Save', page.getByRole('dialog')).click()
      const file = await download
      const path = join(home, file.suggestedFilename())
      await file.saveAs(path)
      await page.getByRole('dialog').waitFor({ state: 'detached' })
      return { path, content: readFileSync(path) }
    },

    /** What axe-core rates serious or critical on the screen as it is. */
    async barriers() {
      await settled()
      if (!(await page.evaluate(() => 'axe' in window))) {
        await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'))
      }
      const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })')
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        )
    },

    async close() {
      await browser.close()
      await server.stop()
      rmSync(home, { recursive: true, force: true })
    },
  }
}
