import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, sep } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { familyOf } from '../../src-main/scoring/matrix.ts'
import { findTool, listTools } from '../../src-main/verifiers/catalogue.ts'
import { discover, locate } from '../../src-main/verifiers/discover.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'
import { pathOf, writeScript } from '../support/scripts.ts'

test('each id is unique and tells its family', async () => {
  const tools = await listTools()
  expect(tools.filter(({ id, family }) => familyOf(id) !== family)).toEqual([])
  expect(new Set(tools.map(({ id }) => id)).size).toBe(tools.length)
})

test('a family name means its sound tool, and an unknown name lists the tools', async () => {
  expect((await findTool(' ABC')).id).toBe('abc-pdr')
  await expect(findTool('cmbc')).rejects.toThrow(/no tool named 'cmbc'[^]*cbmc-bounded/)
})

describe('finding an executable', () => {
  let folder
  const install = (name, text) => writeScript(join(folder, name), `print('${text}')`)
  const configure = (text) => writeFileSync(join(folder, 'programs.json'), text)
  const cbmc = async () => discover(await findTool('cbmc'))
  const task = {
    sources: [{ path: 'p.st', text: 'PROGRAM P VAR q : BOOL; END_VAR q := TRUE; END_PROGRAM' }],
    settings: {},
    property: 'always q',
    assumptions: [],
  }

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'scanbench-discover-'))
    for (const name of ['SCANBENCH_HOME', 'TMPDIR', 'TEMP']) vi.stubEnv(name, folder)
    vi.stubEnv('PATH', pathOf(folder))
  })
  afterEach(() => {
    vi.unstubAllEnvs()
    rmSync(folder, { recursive: true })
  })

  test('on PATH, with its version', async () => {
    install('cbmc', '6.6.0 (cbmc-6.6.0)')
    expect(await cbmc()).toEqual({ installed: true, version: '6.6.0', path: join(folder, 'cbmc') })
  })

  test("the user's own path wins, even in a file with a byte-order mark", async () => {
    install('cbmc', '6.6.0')
    install('older cbmc', '5.12')
    configure(`\uFEFF${JSON.stringify({ cbmc: join(folder, 'older cbmc') })}\r\n`)
    expect((await cbmc()).version).toBe('5.12')
  })

  test.each([
    ['utf16le', '\uFEFF'],
    ['latin1', ''],
  ] as const)('the list of paths may be in %s, as Windows PowerShell writes it', async (encoding, mark) => {
    const path = install('für cbmc', '5.12')
    configure(Buffer.from(mark + JSON.stringify({ cbmc: path }), encoding))
    expect(locate(await findTool('cbmc'))).toEqual({ paths: new Map([['cbmc', path]]) })
  })

  test('an entry of PATH may be in quotes', async () => {
    const path = install('cbmc', '6.6.0')
    vi.stubEnv('PATH', `"${folder}"`)
    expect(locate(await findTool('cbmc'))).toEqual({ paths: new Map([['cbmc', path]]) })
  })

  test('a relative entry of PATH is not searched', async () => {
    install('cbmc', '6.6.0')
    vi.stubEnv('PATH', `..${sep}${basename(folder)}`)
    const start = process.cwd()
    process.chdir(folder)
    expect((await cbmc().finally(() => process.chdir(start))).installed).toBe(false)
  })

  test.each(['{ "cbmc": ', '["cbmc"]', '{ "cbmc": "./cbmc" }'])(
    '%j as the list of paths is bad input',
    async (text) => {
      configure(text)
      await expect(cbmc()).rejects.toThrow(/programs\.json: error TOOL002/)
    },
  )

  test('a missing tool gets advice, and its run is an error', async () => {
    const { advice } = await cbmc()
    expect(advice).toMatch(/not on PATH.*apt install cbmc.*programs\.json/)
    expect(await runTool({ task, tool: 'cbmc', timeoutSeconds: 30 })).toMatchObject({
      verdict: 'error',
      reason: advice,
    })
  })

  test('a counterexample that does not replay is recorded as claimed and flagged, and no scratch folder stays', async () => {
    install('abc', 'Output 0 of miter was asserted in frame 0.')
    const outcome = await runTool({ task, tool: 'abc', timeoutSeconds: 30 })
    expect(outcome).toMatchObject({ verdict: 'false', spurious: true, warnings: [expect.stringContaining('spurious')] })
    expect(outcome.commands.map(([path]) => path)).toEqual([join(folder, 'abc')])
    expect(readdirSync(folder)).toEqual(['abc'])
  })
})
