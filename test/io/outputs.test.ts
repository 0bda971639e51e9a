import * as fs from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { inFolder, writeOutputs, writeSet } from '../../src-main/io/outputs.ts'
import { openWorkspace } from '../../src-main/store/workspace.ts'
import { useFolders } from '../api/workbench.ts'

vi.mock('node:fs', { spy: true })
afterEach(() => void vi.resetAllMocks())

const newFolder = useFolders()
const textOf = (...parts) => fs.readFileSync(join(...parts), 'utf8')
const write = (folder, files, writing = {}) =>
  writeOutputs(
    inFolder(
      folder,
      Object.entries<string>(files).map(([name, content]) => ({ name, content })),
    ),
    { command: 'bench', ...writing },
  )

test('a file that the user did not name stays, and nothing else is written, unless forced', () => {
  const folder = newFolder({ b: 'mine' })
  expect(() => write(folder, { a: '1', b: '2' })).toThrow(/b: error IO003[^]*--force/)
  expect([fs.readdirSync(folder), textOf(folder, 'b')]).toEqual([['b'], 'mine'])
  write(folder, { a: '1', b: '2' }, { force: true })
  expect([fs.readdirSync(folder), textOf(folder, 'b')]).toEqual([['a', 'b'], '2'])
})

test("a command replaces its own earlier output, but not another's, nor one that was edited since", () => {
  const folder = newFolder()
  write(folder, { a: '1' })
  write(folder, { a: '2' })
  expect(() => write(folder, { a: '3' }, { command: 'report' })).toThrow('IO003')
  expect(() => write(folder, { a: '3' }, { workspace: 'other.db' })).toThrow('IO003')
  fs.appendFileSync(join(folder, 'a'), ' and my note')
  expect(() => write(folder, { a: '3' })).toThrow('IO003')
  expect(textOf(folder, 'a')).toBe('2 and my note')
})

test.each(['w.db', 'w.db-wal'])('%s of a workspace is never replaced', async (name) => {
  const folder = newFolder()
  await openWorkspace(join(folder, 'w.db')).destroy()
  const output = { path: join(folder, name), content: 'zip', consent: 'named' as const }
  expect(() => writeOutputs([output], { command: 'bundle', force: true })).toThrow('replace this workspace')
  // Windows refuses this while the file is open.
  fs.rmSync(join(folder, 'w.db'))
})

test('a disk that fills up at the last file changes nothing, and the message names the file and the cause', () => {
  const folder = newFolder({ a: 'old' })
  const full = () => {
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' })
  }
  vi.mocked(fs.fsyncSync).mockReturnValueOnce().mockImplementationOnce(full)
  expect(() => write(folder, { a: '1', 'new/b': '2' }, { force: true })).toThrow(/b: error IO001.*The disk is full/)
  expect([fs.readdirSync(folder), textOf(folder, 'a')]).toEqual([['a'], 'old'])
})

test('a partial file that cannot be removed does not hide the cause', () => {
  const failing = (code) => () => {
    throw Object.assign(new Error(code), { code })
  }
  const folder = newFolder()
  vi.mocked(fs.fsyncSync).mockImplementationOnce(failing('ENOSPC'))
  vi.mocked(fs.rmSync).mockImplementationOnce(failing('EBUSY'))
  expect(() => write(folder, { a: '1' })).toThrow(/a: error IO001.*The disk is full/)
})

test('a smaller set takes the rest of the earlier one away, but for edited files and those of others', () => {
  const folder = newFolder({ notes: 'mine' })
  const generate = (...names) =>
    writeSet(
      folder,
      names.map((name) => ({ name, content: name })),
      { command: 'testgen' },
    )
  generate('test-1', 'test-2', 'test-3')
  write(folder, { scores: '1' })
  fs.appendFileSync(join(folder, 'test-3'), ' and my note')
  generate('test-1')
  expect(fs.readdirSync(folder)).toEqual(['notes', 'scores', 'test-1', 'test-3'])
})
