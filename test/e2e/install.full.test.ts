// Installs the package as a user would, outside the checkout, and uses it there.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { lacks, projectRoot } from '../support/needs.ts'
import { serve } from './workbench.ts'

const SUITE = {
  'latch.st': 'PROGRAM Latch VAR_INPUT on : BOOL; END_VAR VAR lit : BOOL; END_VAR lit := lit OR on; END_PROGRAM',
  'latch.task.yml': `files: [latch.st]
properties:
  - { name: follows, formula: "always on -> lit", expected: true }
  - { name: dark, formula: "never lit", expected: false }`,
}

describe.skipIf(lacks('npm', 'git', 'tar'))('installed outside the checkout', () => {
  let folder
  let env

  /** On Node 20, SQLite takes minutes to compile. Its installer is given the checkout's binary instead. */
  async function offerCompiledSqlite() {
    const sqlite = join(projectRoot, 'node_modules/sqlite-node20')
    const binary = 'build/Release/better_sqlite3.node'
    if (!existsSync(join(sqlite, binary))) return {}
    const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'))
    const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`
    await execa('tar', ['-czf', join(folder, name), '-C', sqlite, binary])
    return { npm_config_better_sqlite3_local_prebuilds: folder }
  }

  async function packed() {
    const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: projectRoot })
    return join(folder, stdout.trim().split('\n').at(-1))
  }

  /** A repository of the files as they are now, with nothing built. */
  async function gitUrl() {
    const repository = join(folder, 'repository')
    const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
      cwd: projectRoot,
    })
    for (const file of stdout.split('\0').filter((name) => name && existsSync(join(projectRoot, name)))) {
      cpSync(join(projectRoot, file), join(repository, file))
    }
    const git = (...args) =>
      execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], { cwd: repository })
    await git('init')
    await git('add', '.')
    await git('commit', '--no-gpg-sign', '-m', 'Snapshot')
    return `git+${pathToFileURL(repository)}`
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'scanbench-install-'))
    // As on a machine with no Python and no compiler, node-gyp fails at once.
    const noTools = { NODE_GYP_FORCE_PYTHON: join(folder, 'no-python'), CC: 'false', CXX: 'false' }
    env = { ...noTools, ...(await offerCompiledSqlite()), npm_config_prefer_offline: 'true', npm_config_audit: 'false' }
  })
  afterAll(() => rmSync(folder, { recursive: true, force: true }))

  // Side by side, as much of the time goes to waiting for the registry.
  test.concurrent.each([
    ['npm pack', packed],
    ['a git URL', gitUrl],
  ])('from %s, with no compiler, check, bench and serve work', async (name, source) => {
    const home = join(folder, `user of ${name}`)
    mkdirSync(join(home, 'suite'), { recursive: true })
    writeFileSync(join(home, 'package.json'), '{ "private": true }')
    for (const [file, text] of Object.entries(SUITE)) writeFileSync(join(home, 'suite', file), text)
    await execa('npm', ['install', await source()], { cwd: home, env })

    const command = join(home, 'node_modules/.bin/scanbench')
    const check = ['check', 'suite/latch.st', '--property', 'always on -> lit', '--property', 'never lit', '--json']
    const checked = await execa(command, check, { cwd: home, env: { SCANBENCH_HOME: home }, reject: false })
    expect(JSON.parse(checked.stdout).results.map(({ verdict }) => verdict)).toEqual(['true', 'false'])

    const args = ['bench', 'suite', '--tool', 'builtin', '--out', 'tables', '--workspace', 'bench.db', '--json']
    const { stdout } = await execa(command, args, { cwd: home, env: { SCANBENCH_HOME: home } })
    expect(JSON.parse(stdout).tools).toMatchObject([{ tool: 'builtin', tp: 1, tn: 1, fp: 0, fn: 0, inconclusive: 0 }])

    const script = "import { loadProgram } from 'scanbench'; console.log(typeof loadProgram)"
    expect((await execa('node', ['--input-type=module', '-e', script], { cwd: home })).stdout).toBe('function')
    expect(existsSync(join(home, 'node_modules/scanbench/out/types/index.d.ts'))).toBe(true)

    const server = await serve(home, { command })
    try {
      const html = await (await fetch(server.url)).text()
      const code = await fetch(new URL(html.match(/src="(.*?\.js)"/)[1], server.url))
      expect([code.status, (await code.text()).includes('ScanBench')]).toEqual([200, true])
      expect((await server.call('property.list')).length).toBeGreaterThanOrEqual(10)
      // A figure needs the font and the WebAssembly renderer, which are found among the dependencies.
      const ranking = [{ tool: 'builtin', criteria: { proofs: 1 } }]
      const figure = await server.call('report.export', { subject: { kind: 'ranking', ranking }, format: 'png' })
      expect(atob(figure.base64).slice(1, 4)).toBe('PNG')
    } finally {
      await server.stop()
    }
  })
})
