import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { CappedBytes } from '../../src-main/verifiers/capped-bytes.ts'
import { sendKill } from '../../src-main/verifiers/clear-away.ts'
import { crashOf, isPlainBatchCall, launch } from '../../src-main/verifiers/launch.ts'
import { noVerdict } from '../../src-main/verifiers/verifier.ts'
import { isWindows } from '../support/scripts.ts'

const node = (script, seconds = 50, ...args) =>
  launch(process.execPath, ['-e', script, ...args], { folder: tmpdir(), seconds })

test('arguments reach the tool as they are, with no shell', async () => {
  const { lines } = await node('console.log(process.argv[1])', 50, '$(echo a); *')
  expect(lines).toEqual(['$(echo a); *'])
})

test("a launcher knows its options, also one that compares them as CPAchecker's batch file does", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'scanbench R+D für '))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const launcher = join(folder, isWindows ? 'cpa.bat' : 'cpa')
  const text = isWindows ? '@if [%1]==[-heap] echo heap %2\r\n' : '#!/bin/sh\n[ "$1" = -heap ] && echo heap $2\n'
  writeFileSync(launcher, text, { mode: 0o755 })
  expect((await launch(launcher, ['-heap', '700M'], { folder, seconds: 50 })).lines).toEqual(['heap 700M'])
})

test('whatever cmd.exe would read in a call of a batch file is left for execa to escape', () => {
  const isPlain = (argument) => isPlainBatchCall('C:\\Program Files\\cpa.bat', ['-spec', argument])
  const marked = [...' &|<>^%!"()=,;*\n'].map((mark) => `a${mark}b`)
  expect(['model.c', '', ...marked].filter(isPlain)).toEqual(['model.c'])
  expect(['%TEMP%.bat', 'cpa.exe'].filter((path) => isPlainBatchCall(path, []))).toEqual([])
})

test('bytes that are not UTF-8 stop nothing, and both streams are read', async () => {
  const output = await node(
    'process.stderr.write(Buffer.from([65, 0x9a, 0, 13, 10])); console.log("sat"); process.exitCode = 3',
  )
  expect(output).toMatchObject({ lines: ['A\uFFFD\uFFFD', 'sat'], exitCode: 3, timedOut: false })
})

test('a tool that hangs is killed at its limit', async () => {
  expect(noVerdict(await node('setInterval(() => {}, 1000)', 0.2)).kind).toBe('timeout')
})

test('a crash is told from an exit, on Windows by its status', async () => {
  // STATUS_ACCESS_VIOLATION of ntstatus.h, and Pono's `return -1`.
  expect([0xc0000005, 0xffffffff, 1].map(crashOf)).toEqual(['exception 0xC0000005', undefined, undefined])
  const { signal } = await node(isWindows ? 'process.exit(0xc0000005 | 0)' : 'process.kill(process.pid, "SIGKILL")')
  expect(signal).toBe(isWindows ? 'exception 0xC0000005' : 'SIGKILL')
})

test('a child that keeps the output open does not hold up the result', async () => {
  const child = `require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 100000)'], { stdio: 'inherit' })`
  const { lines, timedOut } = await node(`console.log(${child}.pid); process.exit()`)
  sendKill(Number(lines[0]))
  expect(timedOut).toBe(false)
})

test('a file that cannot be started is an error with the cause', async () => {
  const finding = noVerdict(await launch('/no/such/tool', [], { folder: tmpdir(), seconds: 5 }))
  expect(finding).toEqual({
    kind: 'error',
    reason: expect.stringMatching(isWindows ? /no.such.tool|cannot find/ : /ENOENT/),
  })
})

test('of a flood, the start and the end are kept', () => {
  const bytes = new CappedBytes(4, 3)
  for (const chunk of ['abc', 'defgh', 'ij', 'k']) bytes.add(Buffer.from(chunk))
  expect([bytes.truncated, bytes.text()]).toEqual([true, 'abcd\n[4 bytes left out]\nijk'])
})
