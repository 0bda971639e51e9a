import { homedir } from 'node:os'
import { posix } from 'node:path'

/** Where Homebrew, MacPorts, Cargo and opam put what the manual says to install. */
const PACKAGE_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin', '~/.cargo/bin', '~/.opam/default/bin']

/** An app that Finder starts has only the system's own four folders on PATH, since no shell has set it up. */
export function completedPath(path = '', platform = process.platform): string {
  if (platform !== 'darwin') return path
  const added = PACKAGE_FOLDERS.map((folder) => folder.replace('~', () => homedir()))
  return [...new Set([...path.split(posix.delimiter), ...added])].filter(Boolean).join(posix.delimiter)
}
