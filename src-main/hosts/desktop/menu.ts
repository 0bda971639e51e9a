import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { MenuCommand } from './bridge.ts'

export interface MenuActions {
  send(command: MenuCommand): void
  newWorkspace(): void
  chooseWorkspace(): void
  openWorkspace(path: string): void
}

const SCREENS = ['Library', 'Tools', 'Ranking', 'Experiments', 'Results', 'Charts', 'Compare', 'Cooperation', 'Project']
const SEPARATOR: Item = { type: 'separator' }

export function showMenu({ send, newWorkspace, chooseWorkspace, openWorkspace }: MenuActions, recent: string[]): void {
  const isMac = process.platform === 'darwin'
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => send(command),
  })

  const file: Item[] = [
    { label: 'New Workspace…', accelerator: 'CmdOrCtrl+Shift+N', click: newWorkspace },
    { label: 'Open Workspace…', accelerator: 'CmdOrCtrl+O', click: chooseWorkspace },
    {
      label: 'Open Recent',
      enabled: recent.length > 0,
      // A single ampersand would mark a mnemonic.
      submenu: recent.map((path) => ({ label: path.replaceAll('&', '&&'), click: () => openWorkspace(path) })),
    },
    SEPARATOR,
    item('Import Files…', { type: 'import-files' }, 'CmdOrCtrl+I'),
    item('Import Folder…', { type: 'import-folder' }, 'CmdOrCtrl+Shift+O'),
    item('Import Results…', { type: 'import-results' }),
    item('Add the Bundled Suite', { type: 'add-bundled-suite' }),
    SEPARATOR,
    item('New Experiment', { type: 'go', path: '/experiments/new' }, 'CmdOrCtrl+N'),
    item('Export…', { type: 'export' }, 'CmdOrCtrl+E'),
    SEPARATOR,
    { role: isMac ? 'close' : 'quit' },
  ]
  const edit: Item[] = [
    { role: 'undo' },
    { role: 'redo' },
    SEPARATOR,
    { role: 'cut' },
    { role: 'copy' },
    { role: 'paste' },
    { role: 'selectAll' },
    SEPARATOR,
    item('Search This Screen', { type: 'find' }, 'CmdOrCtrl+K'),
  ]
  const view: Item[] = [
    ...SCREENS.map((name, index) =>
      item(name, { type: 'go', path: `/${name.toLowerCase()}` }, `CmdOrCtrl+${index + 1}`),
    ),
    SEPARATOR,
    {
      label: 'Theme',
      submenu: [
        item('System', { type: 'theme', theme: 'system' }),
        item('Light', { type: 'theme', theme: 'light' }),
        item('Dark', { type: 'theme', theme: 'dark' }),
      ],
    },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
  ]
  const help: Item[] = [item('Keyboard Shortcuts', { type: 'shortcuts' }, 'CmdOrCtrl+/'), { role: 'about' }]

  const menus: Item[] = [
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
    { role: 'windowMenu' },
    { role: 'help', submenu: help },
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus))
}
