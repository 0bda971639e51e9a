import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { CHANNELS } from '../../../src-main/hosts/desktop/bridge.ts'
import { completedPath } from '../../../src-main/hosts/desktop/search-path.ts'
import { cancellable } from './electron-stand-in.ts'
import { launchDesktop, until } from './launch.ts'

let home
let running

const launch = async (options = {}) => (running = await launchDesktop(home, options))

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'scanbench-desktop-'))
  mkdirSync(join(home, 'page'))
  writeFileSync(join(home, 'page', 'index.html'), '<title>ScanBench</title>')
  // An empty file is an empty workspace. A missing one would get the bundled suite, which takes a while.
  writeFileSync(join(home, 'workspace.db'), '')
  vi.stubEnv('SCANBENCH_HOME', home)
  vi.stubEnv('SCANBENCH_WORKSPACE', '')
})

afterEach(async () => {
  await running?.quit?.()
  vi.unstubAllEnvs()
  rmSync(home, { recursive: true })
})

describe('security', () => {
  test('the page is isolated and sandboxed, comes under a content policy, and stays where it is', async () => {
    const { window, app, seen, session } = await launch()
    expect(app.enableSandbox).toHaveBeenCalled()
    expect(window.options.webPreferences).toMatchObject({
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
    })

    const answer = seen.schemes.get('scanbench')
    const page = await answer({ url: window.loadURL.mock.calls[0][0] })
    expect(await page.text()).toBe('<title>ScanBench</title>')
    expect(page.headers.get('content-security-policy')).toContain("default-src 'none'")
    expect((await answer({ url: 'scanbench://app/../workspace.db' })).status).toBe(404)
    expect((await answer({ url: 'scanbench://other/' })).status).toBe(404)

    for (const url of ['https://other.example/', 'file:///program.st', 'scanbench://app.other.example/']) {
      const navigation = cancellable({ url })
      window.webContents.emit('will-navigate', navigation)
      expect(navigation.prevented).toBe(true)
    }
    expect(window.webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' })
    const decision = vi.fn()
    session.defaultSession.setPermissionRequestHandler.mock.calls[0][0](window.webContents, 'media', decision)
    expect(decision).toHaveBeenCalledWith(false)
  })

  test("the AppImage's --no-sandbox, for a system without user namespaces, stays", async () => {
    const { app } = await launch({ switches: ['no-sandbox'] })
    expect(app.commandLine.hasSwitch('no-sandbox')).toBe(true)
  })

  test('every channel checks its sender and its arguments', async () => {
    const { window, seen, invokeFrom } = await launch()
    const { mainFrame, sender } = window.webContents
    const strangers = [
      { sender, mainFrame: { url: 'https://other.example/', parent: null } },
      { sender, mainFrame: { url: mainFrame.url, parent: mainFrame } },
      { sender, mainFrame: null },
      { sender: {}, mainFrame },
    ]
    expect(seen.handlers.size).toBe(5)
    for (const channel of seen.handlers.keys()) {
      for (const stranger of strangers) await expect(invokeFrom(stranger, channel)).rejects.toThrow(/sender/)
      await expect(invokeFrom(window.webContents, channel, { wrong: true })).rejects.toThrow(/invalid|too_small/i)
    }
    const reply = await invokeFrom(window.webContents, CHANNELS.request, 1, 'library.get', { library: 'one' })
    expect(reply).toMatchObject({ ok: false, error: { diagnostics: [{ code: 'API002' }] } })
  })
})

test("started from Finder, it finds Homebrew's tools after the system's", async () => {
  const fromFinder = '/usr/bin:/bin:/usr/sbin:/sbin'
  expect(completedPath(fromFinder, 'darwin')).toMatch(
    /^\/usr\/bin:\/bin:\/usr\/sbin:\/sbin:\/opt\/homebrew\/bin:\/usr\/local\/bin:/,
  )
  expect(completedPath('C:\\Tools;C:\\Windows', 'win32')).toBe('C:\\Tools;C:\\Windows')

  vi.stubEnv('PATH', fromFinder)
  vi.doMock('../../../src-main/hosts/desktop/search-path.ts', () => ({
    completedPath: (path) => completedPath(path, 'darwin'),
  }))
  await launch()
  vi.doUnmock('../../../src-main/hosts/desktop/search-path.ts')
  expect(process.env.PATH).toContain('/opt/homebrew/bin')
})

describe('the bridge', () => {
  test('imports the chosen file, and tells the page', async () => {
    const { bridge, dialog } = await launch()
    const file = join(home, 'lamp.st')
    writeFileSync(file, 'PROGRAM Lamp VAR_OUTPUT lit : BOOL; END_VAR lit := TRUE; END_PROGRAM')
    dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [file] })
    const listener = vi.fn()
    bridge.onEvents(listener)

    const reply = await bridge.request(1, 'library.add', { paths: await bridge.choosePaths('files') })
    expect(reply).toMatchObject({ ok: true, value: { pous: [{ name: 'Lamp', status: 'ok' }] } })
    // With no second argument: the IPC event stays in the preload script.
    await until(() =>
      expect(listener).toHaveBeenCalledWith(expect.arrayContaining([{ type: 'changed', what: 'libraries' }])),
    )
  })

  test('saves only where the person says', async () => {
    const { bridge, dialog } = await launch()
    dialog.showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' })
    expect(await bridge.saveFile('../scores.tex', btoa('table'))).toBeNull()
    expect(dialog.showSaveDialog.mock.calls[0][1].defaultPath).toBe('scores.tex')

    const filePath = join(home, 'chosen.tex')
    dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath })
    expect(await bridge.saveFile('scores.tex', btoa('table'))).toBe(filePath)
    expect(readFileSync(filePath, 'utf8')).toBe('table')
  })

  test('carries the menu’s commands', async () => {
    const { bridge, click } = await launch()
    const listener = vi.fn()
    bridge.onCommand(listener)
    click('Results')
    click('Export…')
    expect(listener.mock.calls).toEqual([[{ type: 'go', path: '/results' }], [{ type: 'export' }]])
  })
})

describe('workspaces', () => {
  test('the first start has the bundled suite ready to run', async () => {
    rmSync(join(home, 'workspace.db'))
    const { bridge } = await launch()
    expect((await bridge.request(1, 'property.list', {})).value.length).toBeGreaterThanOrEqual(10)
  })

  test('a new one is opened, remembered, and left again through Open Recent', async () => {
    const first = await launch()
    const original = await first.workspace()
    const filePath = join(home, 'study.scanbench')
    first.dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath })
    await first.click('New Workspace…')
    expect(await first.workspace()).toBe(filePath)
    expect(first.window.loadURL).toHaveBeenCalledTimes(2)
    await first.quit()

    const second = await launch()
    expect(await second.workspace()).toBe(filePath)
    await second.click(original)
    expect(await second.workspace()).toBe(original)
  })

  test('a file that is no workspace is refused and left as it was', async () => {
    const { dialog, click, workspace } = await launch()
    const original = await workspace()
    const file = join(home, 'notes.txt')
    writeFileSync(file, 'These are notes, and not a database.')
    dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: [file] })
    await click('Open Workspace…')
    expect(dialog.showErrorBox).toHaveBeenCalledWith(expect.any(String), expect.stringContaining('notes.txt'))
    expect(await workspace()).toBe(original)
    expect(readFileSync(file, 'utf8')).toBe('These are notes, and not a database.')
  })
})

describe('the window', () => {
  test('comes back with its place, its size and its theme', async () => {
    const first = await launch()
    first.window.bounds = { x: 300, y: 100, width: 1111, height: 666 }
    first.window.maximize()
    await first.bridge.setTheme('dark')
    await first.quit()

    const { window, nativeTheme } = await launch()
    window.emit('ready-to-show')
    expect(window.options).toMatchObject({ x: 300, y: 100, width: 1111, height: 666 })
    expect([window.maximized, nativeTheme.themeSource]).toEqual([true, 'dark'])
  })

  test.each([
    ['a display that is gone', JSON.stringify({ bounds: { x: 4000, y: 0, width: 1111, height: 666 } })],
    ['a damaged file', '{"bounds":'],
  ])('opens in the usual place after %s', async (_case, saved) => {
    mkdirSync(join(home, 'profile'))
    writeFileSync(join(home, 'profile', 'window.json'), saved)
    const { window } = await launch()
    expect([window.options.x, window.options.width]).toEqual([undefined, 1360])
  })

  test('a second instance quits, and the first shows its workspace', async () => {
    const second = await launch({ hasLock: false })
    await second.app.whenReady()
    expect(second.app.quit).toHaveBeenCalled()
    expect(second.seen.windows).toEqual([])

    const { app, window, workspace } = await launch()
    const wanted = join(home, 'other.scanbench')
    window.minimized = true
    app.emit('second-instance', {}, [], home, { workspace: wanted })
    await until(() => expect(window.loadURL).toHaveBeenCalledTimes(2))
    expect([window.minimized, await workspace(), existsSync(wanted)]).toEqual([false, wanted, true])
  })
})
