// Making a symbolic link takes a privilege on Windows.
import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { trackingInputs } from '../../src-main/io/inputs.ts'
import { writeOutputs } from '../../src-main/io/outputs.ts'
import { readBytes } from '../../src-main/io/read-file.ts'
import { readSources } from '../../src-main/language/read-sources.ts'
import { LATCH, useFolders } from '../api/workbench.ts'

const newFolder = useFolders()
const textOf = (...parts) => readFileSync(join(...parts), 'utf8')

test('an input is never replaced, under any of its names', async () => {
  const folder = newFolder({ 'real/in.csv': 'mine' })
  symlinkSync('real', join(folder, 'link'))
  await trackingInputs(async () => {
    await readBytes(join(folder, 'real/in.csv'))
    const output = { path: join(folder, 'link/in.csv'), content: '', consent: 'named' as const }
    expect(() => writeOutputs([output], { command: 'export', force: true })).toThrow('replace this input')
  })
  expect(textOf(folder, 'real/in.csv')).toBe('mine')
})

test('a named file is replaced through its link, and keeps its permissions', () => {
  const folder = newFolder({ real: 'old' })
  chmodSync(join(folder, 'real'), 0o600)
  symlinkSync('real', join(folder, 'link'))
  writeOutputs([{ path: join(folder, 'link'), content: 'new', consent: 'named' }], { command: 'export' })
  expect([textOf(folder, 'real'), statSync(join(folder, 'real')).mode & 0o777]).toEqual(['new', 0o600])
})

test('a folder that links to itself is read once', async () => {
  const folder = newFolder({ 'latch.st': LATCH })
  symlinkSync(folder, join(folder, 'loop'))
  expect((await readSources([folder])).map(({ text }) => text)).toEqual([LATCH])
})
