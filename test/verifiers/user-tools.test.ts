import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Session } from '../../src-main/api/session.ts'
import { installedTools } from '../../src-main/runner/installed-tools.ts'
import { findTool, listTools } from '../../src-main/verifiers/catalogue.ts'
import { readDefinition } from '../../src-main/verifiers/user-tools/definition.ts'
import { addTool, editTool, readToolText, removeTool, setToolPath } from '../../src-main/verifiers/user-tools/manage.ts'
import { taskOf, useStandIns } from './stand-ins.ts'

const { printing, seen, run, home } = useStandIns()

const MINE = `id: mine
command: [prover, --limit, 1.10, {input}, "a b; $(c)"]
format: c
verdicts:
  true: ^SAFE$
  false: { pattern: ^UNSAFE$, exit: 10 }
  unknown: [bound reached, { exit: 42 }]
`

const read = (text) => readDefinition({ path: '/tools/mine.yml', text })
const add = (text = MINE, replace = false) => addTool(read(text), 'mine.yml', replace)

test('arguments stay as they are written, and a relative program is beside the file', () => {
  expect(read(MINE).command).toEqual(['prover', '--limit', '1.10', '{input}', 'a b; $(c)'])
  expect(read(MINE.replace('prover', 'bin/prover')).command[0]).toBe(resolve('/tools/bin/prover'))
})

test.each([
  [/\[prover.*/, 'prover {input}', 2, 'list of arguments'],
  ['{input}', 'model.c', 2, 'No argument holds {input}'],
  ['{input}', '{inptu}', 2, 'Unknown placeholder'],
  ['format: c', 'format: java', 3, 'cannot be "java"'],
  ['id: mine', 'id: ../mine', 1, 'cannot name a tool'],
  ['^SAFE$', '(SAFE', 5, 'Invalid regular expression'],
  ['^SAFE$', '.*', 5, 'matches an empty line'],
  ['^SAFE$', '0', 5, 'ambiguous'],
  ['unknown:', 'unknwon:', 7, 'Unknown key'],
])('%s as %s is refused in line %i', (from, to, line, cause) => {
  expect(() => read(MINE.replace(from, () => to))).toThrow(cause)
  expect(() => read(MINE.replace(from, () => to))).toThrow(`mine.yml:${line}:`)
})

describe("a user's tool", () => {
  test.each([
    ['SAFE', 0, 'true'],
    ['SAFE', 1, 'error'],
    ['UNSAFE', 10, 'false'],
    ['UNSAFE', 0, 'error'],
    ['bound reached\nSAFE', 0, 'unknown'],
    ['', 42, 'unknown'],
    ['nonsense', 0, 'error'],
  ])('prints %j and exits with %i: %s', async (text, exit, verdict) => {
    await add()
    printing('prover', text, exit)
    const outcome = await run('mine')
    expect(outcome.verdict).toBe(verdict)
    expect(outcome.commands[0].slice(1)).toEqual(['--limit', '1.10', 'model.c', 'a b; $(c)'])
    expect(seen('model.c')).toContain('reach_error')
  })

  test('on SMT-LIB it is bounded, whatever its file says', async () => {
    await add(`${MINE.replace('format: c', 'format: smt2')}sound: true`)
    printing('prover', 'SAFE')
    expect((await findTool('mine')).sound).toBe(false)
    expect(await run('mine')).toMatchObject({ verdict: 'true', bound: 20 })
    expect(seen('model.smt2')).toContain('check-sat')
  })

  test('a changed pattern changes its fingerprint', async () => {
    printing('prover', '1.0')
    await add()
    const [before] = await installedTools(['mine'])
    await expect(add()).rejects.toThrow('already have')
    await add(MINE.replace('^SAFE$', '^OK$'), true)
    const [after] = await installedTools(['mine'])
    expect(after.version).toBe('1.0')
    expect(after.fingerprint).not.toBe(before.fingerprint)
  })

  test('is edited with its comments, but not into a fault, another tool, or over a later edit', async () => {
    await add()
    await add(MINE.replace('mine', 'other'))
    const { text } = await readToolText('mine')
    await expect(editTool('mine', 'id: mine', text)).rejects.toThrow('The tool has no format')
    await expect(editTool('mine', MINE.replace('mine', 'other'), text)).rejects.toThrow('already have')
    await editTool('mine', `# A note\n${MINE}`, text)
    await expect(editTool('mine', MINE, text)).rejects.toThrow('has changed since')
    expect((await readToolText('mine')).text).toBe(`# A note\n${MINE}`)
    await expect(readToolText('spin')).rejects.toThrow('comes with ScanBench')
  })

  test.each(['cbmc', 'abc', 'all'])('cannot take the name %s', async (id) => {
    await expect(add(MINE.replace('mine', id))).rejects.toThrow('is taken')
  })

  test('a faulty file stops only its own tool, and can be removed', async () => {
    await add()
    writeFileSync(join(home, 'tools', 'faulty.yml'), 'id: faulty')
    expect((await listTools()).at(-1)?.id).toBe('mine')
    await expect(findTool('faulty')).rejects.toThrow('The tool has no format')
    await removeTool('faulty')
    await removeTool('Mine')
    await expect(findTool('mine')).rejects.toThrow('no tool named')
    await expect(removeTool('spin')).rejects.toThrow('comes with ScanBench')
  })

  test('a path is set by tool or by executable, and keeps the others', async () => {
    const path = printing('elsewhere')
    await setToolPath('esbmc-kind', path)
    await setToolPath('divine-svc', path)
    await expect(setToolPath('spin', home)).rejects.toThrow('not an executable')
    await expect(setToolPath('builtin', path)).rejects.toThrow('built in')
    const paths = () => JSON.parse(readFileSync(join(home, 'programs.json'), 'utf8'))
    expect(paths()).toEqual({ esbmc: path, 'divine-svc': path })
    await setToolPath('esbmc', null)
    expect(paths()).toEqual({ 'divine-svc': path })
  })

  test('a C task needs the data model and the property to reach the tool', async () => {
    const task = (model, body) =>
      taskOf(
        `${model}: CHECK( init(main()), LTL(G ! call(reach_error())) )`,
        `void reach_error() {${body}}`,
        {},
        '-t.c',
      )
    await add()
    printing('prover', 'SAFE')
    expect((await run('mine', task('LP64', 'assert(0);'))).verdict).toBe('true')
    expect((await run('mine', task('ILP32', 'assert(0);'))).verdict).toBe('unsupported')
    expect((await run('mine', task('LP64', ''))).verdict).toBe('unsupported')
    await add(MINE.replace('{input}', '{input}, {property}, "--{bits}"'), true)
    const { commands } = await run('mine', task('ILP32', ''))
    expect(commands[0].slice(3, 6)).toEqual(['task.c', 'unreach-call.prp', '--32'])
  })

  test('the check catches a broken install, and a suite defines no tool', async () => {
    const session = new Session({ workspace: join(home, 'workspace.db') })
    try {
      await session.call('fleet.add', { upload: { name: 'mine.yml', base64: btoa(MINE) } })
      printing('prover', 'SAFE')
      printing('brick', 'error while loading shared libraries', 127)
      printing('symbiotic', 'RESULT: unknown')
      const { tools } = await session.call('fleet.check', { tools: ['builtin', 'mine', 'brick', 'symbiotic', 'theta'] })
      expect(tools.map(({ status }) => status)).toEqual(['ok', 'broken', 'broken', 'weak', 'missing'])
      expect(tools[1].problem).toContain('says true')

      const suite = join(home, 'suite')
      mkdirSync(join(suite, 'tools'), { recursive: true })
      writeFileSync(join(suite, 'tools', 'theirs.yml'), MINE.replace('mine', 'theirs'))
      writeFileSync(join(suite, 'p.st'), taskOf().sources[0].text)
      writeFileSync(join(suite, 'p.task.yml'), 'files: p.st\nproperties: [always Go]')
      await session.call('library.addSuite', { paths: [suite] })
      await expect(findTool('theirs')).rejects.toThrow('no tool named')
    } finally {
      await session.close()
    }
  })
})
