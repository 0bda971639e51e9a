import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative, sep } from 'node:path'
import { zipSync } from 'fflate'
import { describe, expect, onTestFinished, test } from 'vitest'
import { limits } from '../../src-main/diagnostics/limits.ts'
import { decodeText } from '../../src-main/io/text.ts'
import { parseFile } from '../../src-main/language/iec/readers/parse-file.ts'
import { readSources, sourcesFromBytes } from '../../src-main/language/read-sources.ts'

describe('decodeText', () => {
  const text = '(* Tür š € *)\nx := 1;\n'

  test.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['CR line ends and Ctrl-Z', Buffer.from(`${text.replaceAll('\n', '\r')}\x1a`)],
    ['decomposed accents', Buffer.from(text.normalize('NFD'))],
    ['UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('(* T\xfcr \x9a \x80 *)\nx := 1;\n', 'latin1')],
  ])('reads %s', (_form, bytes) => {
    expect(decodeText(bytes, 'a.st')).toBe(text)
  })

  test('empties the lines of a Markdown fence', () => {
    expect(decodeText(Buffer.from('```csv\na,b\n```\n'), 'a.csv')).toBe('\na,b\n')
  })

  test('refuses a binary file', () => {
    expect(() => decodeText(Buffer.from([1, 0, 0, 2, 3, 4]), 'a.st')).toThrow('binary file')
  })
})

function folderWith(files) {
  const root = mkdtempSync(join(tmpdir(), 'scanbench-sources-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }
  return root
}

const namesRead = async (root, ...paths) =>
  (await readSources(paths.map((path) => join(root, path)))).map(({ path }) =>
    relative(root, path).replaceAll(sep, '/'),
  )

const code = Buffer.from('PROGRAM P END_PROGRAM')

describe('readSources', () => {
  test('takes the programs of a folder and its zips, each once', async () => {
    const root = folderWith({
      'b.ST': code,
      'Büro/m.lus': '',
      'pack.zip': zipSync({ '../up/c.scl': code, '__MACOSX/c.scl': code, 'notes.txt': code }),
      'pom.xml': '<project><name/></project>',
      'store.db': Buffer.from('SQLite format 3\0\x01'),
      '.git/x.st': code,
    })
    expect(await namesRead(root, 'b.ST', '.')).toEqual([
      'b.ST',
      'Büro/m.lus',
      'pack.zip/up/c.scl',
      'pack.zip/notes.txt',
    ])
  })

  test('one binary file in a folder gets a diagnostic of its own', async () => {
    const sources = await readSources([folderWith({ 'a.st': Buffer.from([1, 0, 0, 2]), 'b.st': code })])
    expect(await Promise.all(sources.map((source) => parseFile(source)))).toMatchObject([
      { diagnostics: [{ code: 'FILE003' }] },
      { diagnostics: [] },
    ])
  })

  test('follows a TwinCAT project, whose paths are written for Windows', async () => {
    const project = (name) => `<Project><ItemGroup><Compile Include="pous\\${name}.TcPOU"/></ItemGroup></Project>`
    const root = folderWith({
      'a.plcproj': project('main'),
      'b.plcproj': project('gone'),
      'POUs/MAIN.TcPOU': '',
      'POUs/Old.TcPOU': '',
    })
    expect(await namesRead(root, 'a.plcproj')).toEqual(['POUs/MAIN.TcPOU', 'a.plcproj'])
    await expect(namesRead(root, 'b.plcproj')).rejects.toThrow('pous\\gone.TcPOU, which does not exist')
  })

  test.each([
    ['absent.st', 'no such file'],
    ['empty', 'no program files'],
    ['broken.zip', 'zip cannot be read'],
    ['huge.st', 'file size (64 MiB)'],
  ])('refuses %s', async (path, cause) => {
    const root = folderWith({ 'empty/notes.txt': '', 'broken.zip': 'PK', 'huge.st': '' })
    truncateSync(join(root, 'huge.st'), limits.fileBytes + 1)
    await expect(namesRead(root, path)).rejects.toThrow(cause)
  })
})

describe('zips', () => {
  function zipDeclaring(size, count) {
    const zip = Buffer.from(
      zipSync(Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.st`, Buffer.alloc(999, 59)]))),
    )
    for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1))
      zip.writeUInt32LE(size, at + 24)
    return zip
  }

  test('expansion is refused from the declared sizes', async () => {
    await expect(sourcesFromBytes('a.zip', zipDeclaring(limits.fileBytes, 5))).rejects.toThrow(
      'zip expansion (256 MiB)',
    )
  })

  test('an entry longer than declared is refused, not cut short', async () => {
    await expect(sourcesFromBytes('a.zip', zipDeclaring(10, 1))).rejects.toThrow('damaged')
  })

  test('a changed byte is noticed', async () => {
    const zip = Buffer.from(zipSync({ 'a.st': code }, { level: 0 }))
    zip.write('Q', zip.indexOf('P END'))
    await expect(sourcesFromBytes('a.zip', zip)).rejects.toThrow('a.st is damaged')
  })

  test('zips nest only so deep', async () => {
    const nested = (depth) => zipSync(depth === 1 ? { 'a.st': code } : { 'in.zip': nested(depth - 1) })
    expect(await sourcesFromBytes('a.zip', nested(3))).toHaveLength(1)
    await expect(sourcesFromBytes('a.zip', nested(4))).rejects.toThrow('zips inside zips (3)')
  })
})
