import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { afterAll, beforeAll, beforeEach, vi } from 'vitest'
import { runTool } from '../../src-main/verifiers/run-tool.ts'
import { writePrinter, writeScript } from '../support/scripts.ts'

const COUNTER = `FUNCTION_BLOCK Counter
VAR_INPUT Go : BOOL; Step : INT; END_VAR
VAR_OUTPUT Count : INT; END_VAR
IF Go THEN Count := Count + Step; END_IF;
END_FUNCTION_BLOCK`

export const taskOf = (property = 'always Count > -7', text = COUNTER, settings = {}, path = 'counter.st') => ({
  sources: [{ path, text }],
  settings,
  assumptions: [],
  property,
})

/** Call it at the top of a test file. Each test starts with no tools of the user's and no stand-ins on PATH. */
export function useStandIns() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'scanbench-stand-ins-')))
  const home = join(root, 'home')
  beforeAll(() => {
    vi.stubEnv('SCANBENCH_HOME', home)
    vi.stubEnv('PATH', `${home}${delimiter}${process.env.PATH}`)
  })
  beforeEach(() => {
    rmSync(home, { recursive: true, force: true })
    mkdirSync(join(home, 'seen'), { recursive: true })
  })
  afterAll(() => {
    vi.unstubAllEnvs()
    rmSync(root, { recursive: true })
  })

  return {
    home,
    /** An executable in JavaScript. */
    script: (name, body) => writeScript(join(home, name), body),
    /** An executable that keeps the files that it is given, prints the text and exits. */
    printing: (name, text = '', exit = 0) => writePrinter(join(home, name), text, exit),
    seen: (name) => (existsSync(join(home, 'seen', name)) ? readFileSync(join(home, 'seen', name), 'utf8') : undefined),
    run: (tool, task = taskOf(), more = {}) => runTool({ tool, task, timeoutSeconds: 600, ...more }),
  }
}
