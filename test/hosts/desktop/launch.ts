import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { createElectron } from './electron-stand-in.ts'

export const until = (condition) => vi.waitFor(condition, { timeout: 50_000, interval: 10 })

/** Runs the real main and preload code against a stand-in for Electron. */
export async function launchDesktop(home, { hasLock = true, switches = [], pageFolder = join(home, 'page') } = {}) {
  const { electron, seen, invokeFrom, becomeReady } = createElectron({
    userData: join(home, 'profile'),
    hasLock,
    switches,
  })
  vi.resetModules()
  vi.doMock('electron', () => electron)
  vi.doMock('../../../src-main/hosts/page.ts', async (original) => ({
    ...(await original<object>()),
    builtPageFolder: () => pageFolder,
  }))
  await import('../../../src-main/hosts/desktop/main.ts')
  // As in Electron, only once the entry module has been evaluated.
  becomeReady()
  if (!hasLock) return { ...electron, seen }

  await until(() => expect(seen.windows[0]?.loadURL).toHaveBeenCalled())
  await import('../../../src-preload/preload.ts')
  const [window] = seen.windows
  const bridge = seen.exposed['scanbench']
  const items = (menu) => menu.flatMap((item) => [item, ...items(item.submenu ?? [])])
  const click = (label) =>
    items(seen.menu)
      .find((item) => item.label === label)
      .click()
  const workspace = async () => (await bridge.request(1, 'workspace.info', {})).value.path
  async function quit() {
    if (!window.isDestroyed()) window.close()
    await until(() => expect(electron.app.exit).toHaveBeenCalledWith(0))
  }
  return { ...electron, seen, invokeFrom, window, bridge, click, workspace, quit }
}
