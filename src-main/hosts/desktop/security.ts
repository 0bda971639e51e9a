// Follows the checklist at https://www.electronjs.org/docs/latest/tutorial/security
import { app, protocol, session } from 'electron'
import { builtPageFolder, readPageFile } from '../page.ts'

const SCHEME = 'scanbench'

/** A scheme of our own has an origin and can send a content policy, which `file:` cannot. */
export const PAGE_URL = `${SCHEME}://app/`

export function isOwnPage(url: string): boolean {
  return url.split('#')[0] === PAGE_URL
}

/** Must be called before the app is ready. */
export function lockDown(): void {
  // Electron would drop the switch, which an AppImage adds where the system allows no sandbox.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox()
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => {
      if (!isOwnPage(event.url)) event.preventDefault()
    })
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}

/** Must be called once the app is ready. */
export function servePage(): void {
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write'
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  protocol.handle(SCHEME, async ({ url }) => {
    const file = url.startsWith(PAGE_URL) ? await readPageFile(builtPageFolder(), new URL(url).pathname) : undefined
    return file
      ? new Response(new Uint8Array(file.body), { headers: file.headers })
      : new Response(null, { status: 404 })
  })
}
