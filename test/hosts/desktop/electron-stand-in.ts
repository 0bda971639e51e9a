// The part of the `electron` module that we use, behaving as Electron's documentation says: the rules about
// `ready`, structured cloning across IPC, one handler for a channel, and the order of events on quitting.
import { EventEmitter } from 'node:events'
import { vi } from 'vitest'

export function cancellable(fields = {}) {
  const event = { ...fields, prevented: false, preventDefault: () => (event.prevented = true) }
  return event
}

export function createElectron({ userData, hasLock = true, switches = [] }) {
  let ready = false
  let becomeReady
  const whenReady = new Promise((resolve) => (becomeReady = resolve)).then(() => (ready = true))
  const needs = (readiness, name, body: (...args) => unknown = () => {}) =>
    vi.fn((...args) => {
      if (ready !== readiness) throw new Error(`${name} must be called ${readiness ? 'after' : 'before'} app is ready`)
      return body(...args)
    })

  const seen = { windows: [], handlers: new Map(), schemes: new Map(), exposed: {}, menu: [] }

  const app = Object.assign(new EventEmitter(), {
    whenReady: () => whenReady,
    getPath: () => userData,
    requestSingleInstanceLock: vi.fn(() => hasLock),
    commandLine: { hasSwitch: (name) => switches.includes(name) },
    // As App::EnableSandbox in Electron's shell/browser/api/electron_api_app.cc.
    enableSandbox: needs(false, 'enableSandbox', () => (switches = switches.filter((name) => name !== 'no-sandbox'))),
    addRecentDocument: vi.fn(),
    exit: vi.fn(),
    quit: vi.fn(() => {
      const event = cancellable()
      app.emit('will-quit', event)
      if (!event.prevented) app.exit(0)
    }),
  })

  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: (channel, ...args) => invokeFrom(seen.windows[0].webContents, channel, ...args),
  })

  async function invokeFrom({ mainFrame, sender }, channel, ...args) {
    const event = { sender, senderFrame: mainFrame }
    return structuredClone(await seen.handlers.get(channel)(event, ...structuredClone(args)))
  }

  class WebContents extends EventEmitter {
    sender = this
    mainFrame = { url: 'about:blank', parent: null }
    setWindowOpenHandler = vi.fn()
    send = (channel, ...args) => ipcRenderer.emit(channel, { sender: ipcRenderer }, ...structuredClone(args))
  }

  class BrowserWindow extends EventEmitter {
    webContents = new WebContents()
    bounds = { x: 10, y: 20, width: 1000, height: 700 }
    destroyed = false
    maximized = false
    minimized = false
    show = vi.fn()
    focus = vi.fn()
    loadURL = vi.fn(async (url) => (this.webContents.mainFrame.url = url))
    maximize = () => (this.maximized = true)
    restore = () => (this.minimized = false)
    isMaximized = () => this.maximized
    isMinimized = () => this.minimized
    isDestroyed = () => this.destroyed
    getNormalBounds = () => this.bounds

    constructor(readonly options) {
      super()
      needs(true, 'new BrowserWindow')()
      seen.windows.push(this)
      app.emit('web-contents-created', {}, this.webContents)
    }

    close() {
      this.emit('close', cancellable())
      this.destroyed = true
      app.emit('window-all-closed')
    }
  }

  const electron = {
    app,
    BrowserWindow,
    ipcRenderer,
    ipcMain: {
      handle(channel, handler) {
        if (seen.handlers.has(channel)) throw new Error(`Attempted to register a second handler for '${channel}'`)
        seen.handlers.set(channel, handler)
      },
    },
    contextBridge: { exposeInMainWorld: (name, api) => (seen.exposed[name] = api) },
    webUtils: { getPathForFile: vi.fn() },
    protocol: {
      registerSchemesAsPrivileged: needs(false, 'registerSchemesAsPrivileged'),
      handle: needs(true, 'protocol.handle', (scheme, handler) => seen.schemes.set(scheme, handler)),
    },
    session: {
      defaultSession: {
        setPermissionRequestHandler: needs(true, 'session'),
        setPermissionCheckHandler: needs(true, 'session'),
      },
    },
    screen: { getAllDisplays: needs(true, 'screen', () => [{ workArea: { x: 0, y: 0, width: 1920, height: 1080 } }]) },
    nativeTheme: { themeSource: 'system', shouldUseDarkColors: false },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: (menu) => (seen.menu = menu) },
    dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showMessageBox: vi.fn(), showErrorBox: vi.fn() },
  }
  return { electron, seen, invokeFrom, becomeReady }
}
