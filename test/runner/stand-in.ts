// A shell script that takes the place of Z3, so that the tool `spacer` does whatever a test needs.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readKernelFile } from '../../src-main/runner/processes.ts'

export const STAND_IN = 'spacer'

/** In the body, `sat` means true, `$HERE` is the home folder, and `note PID` records a process. */
export function installStandIn(home: string, body: string, version = '1.0') {
  const path = join(home, 'stand-in')
  mkdirSync(home, { recursive: true })
  const script = `#!/bin/sh
[ "$1" = --version ] && echo ${version} && exit
HERE='${home}'
note() { echo $1 >> "$HERE/pids"; }
${body}
`
  writeFileSync(path, script, { mode: 0o755 })
  writeFileSync(join(home, 'pids'), '')
  writeFileSync(join(home, 'programs.json'), JSON.stringify({ z3: path }))
}

export function notedPids(home: string): number[] {
  const path = join(home, 'pids')
  return existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean).map(Number) : []
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

const isZombie = (pid: number) => /\) [ZX] /.test(readKernelFile(`/proc/${pid}/stat`))

/** Those of them that are alive. */
export const stillRunning = (pids: number[]): number[] => pids.filter((pid) => !isZombie(pid) && exists(pid))

/** A suite of this many distinct tasks, all true. */
export function manyTasks(count: number) {
  const properties = Array.from(
    { length: count },
    (_, n) => `  - { name: p${n}, formula: "always q + a <= ${n + 2}", expected: true }`,
  )
  return {
    'p.st': 'PROGRAM P VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT q : BOOL; END_VAR q := a; END_PROGRAM',
    'p.task.yml': `files: [p.st]\nproperties:\n${properties.join('\n')}`,
  }
}
