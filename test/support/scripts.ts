// Executables that stand in for tools, on every system.
import { rmSync, writeFileSync } from 'node:fs'
import { basename, delimiter, dirname } from 'node:path'

export const isWindows = process.platform === 'win32'

/** Wine keeps no count of a job's CPU time, so a limit on it is refused there. */
export const isWine = isWindows && process.env.WINECONFIGDIR !== undefined

/** Windows knows no `#!`. There the line is read by execa, which looks for the name on PATH. */
const SHEBANG = isWindows ? '#!node' : `#!${process.execPath}`

/** A PATH of these folders, on which a script still finds Node. */
export const pathOf = (...folders) => [...folders, ...(isWindows ? [dirname(process.execPath)] : [])].join(delimiter)

/** The body is JavaScript, with `fs`, `args` and `print` at hand. */
export function writeScript(path, body) {
  const head = "const fs = require('fs'), args = process.argv.slice(2), print = (text) => fs.writeSync(1, text + '\\n')"
  rmSync(`${path}.bat`, { force: true })
  writeFileSync(path, `${SHEBANG}\n${head};\n${body}\n`, { mode: 0o755 })
  return path
}

/** Prints the text, having copied a run's files to `seen` beside it. A shell starts much faster than Node. */
export function writePrinter(path, text, exit = 0) {
  writeFileSync(`${path}.out`, `${text}\n`)
  if (!isWindows) {
    const keep = `case "$PWD" in */scanbench-run-*) cp ./* "\${0%/*}/seen/";; esac`
    writeFileSync(path, `#!/bin/sh\n${keep}\ncat "$0.out"\nexit ${exit}\n`, { mode: 0o755 })
    return path
  }
  const lines = [
    '@echo off',
    'if not "%CD:scanbench-run-=%"=="%CD%" for %%f in (*) do copy /y "%%f" "%~dp0seen" >nul',
    `type "%~dp0${basename(path)}.out"`,
    `exit /b ${exit}`,
  ]
  rmSync(path, { force: true })
  writeFileSync(`${path}.bat`, `${lines.join('\r\n')}\r\n`)
  return `${path}.bat`
}
