/** The desktop host: Electron's main process, around one session. */
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { app, dialog } from 'electron'
import { Desktop } from './desktop.ts'
import { completedPath } from './search-path.ts'
import { lockDown, servePage } from './security.ts'

/** From `--workspace FILE`, or from the file that was double-clicked. */
function workspaceArgument(): string | undefined {
  const options = { workspace: { type: 'string' } } as const
  const { values, positionals } = parseArgs({ args: process.argv.slice(1), options, strict: false })
  const path = values.workspace ?? positionals.find((argument) => argument.endsWith('.scanbench'))
  return typeof path === 'string' ? resolve(path) : undefined
}

function run(firstWorkspace: string | undefined): void {
  let desktop: Desktop | undefined

  function show(workspace: string | undefined): void {
    if (!desktop) firstWorkspace = workspace ?? firstWorkspace
    else if (workspace) void desktop.open(workspace)
    desktop?.bringForward()
  }

  process.env.PATH = completedPath(process.env.PATH)
  lockDown()
  // Chromium reorders a second instance's arguments, so that instance sends its workspace as data.
  app.on('second-instance', (_event, _argv, _folder, data) => {
    const { workspace } = (data ?? {}) as { workspace?: unknown }
    show(typeof workspace === 'string' ? workspace : undefined)
  })
  app.on('open-file', (event, path) => {
    event.preventDefault()
    show(path)
  })
  app.on('window-all-closed', () => app.quit())
  // Quitting waits until the verifiers' processes are gone.
  app.once('will-quit', (event) => {
    event.preventDefault()
    void Promise.resolve(desktop?.close()).finally(() => app.exit(0))
  })

  // Not a top-level await: `ready` comes only after this module has been evaluated.
  app
    .whenReady()
    .then(() => {
      servePage()
      desktop = new Desktop()
      return desktop.start(firstWorkspace)
    })
    .catch((error: Error) => {
      dialog.showErrorBox('ScanBench cannot start', error.message)
      app.exit(1)
    })
}

const workspace = workspaceArgument()
if (app.requestSingleInstanceLock({ workspace: workspace ?? null })) run(workspace)
else app.quit()
