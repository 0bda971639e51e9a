// Limits on an external tool, on whichever system runs the tests. The tool is a shell script or a batch file.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { WorkerPool } from '../../src-main/runner/pool.ts'
import { runUnderLimits } from '../../src-main/runner/run-one.ts'
import { launch } from '../../src-main/verifiers/launch.ts'
import { runTool } from '../../src-main/verifiers/run-tool.ts'
import { LATCH, useFolders } from '../api/workbench.ts'
import { isWindows, isWine } from '../support/scripts.ts'
import { notedPids, STAND_IN, stillRunning } from './stand-in.ts'

vi.mock('node:fs/promises', { spy: true })

const newFolder = useFolders()
const task = {
  sources: [{ path: 'l.st', text: LATCH }],
  settings: {},
  property: 'never Motor AND Stop',
  assumptions: [],
}

let home
let pool

beforeEach(() => {
  home = join(newFolder(), 'Prüf stand')
  mkdirSync(home)
  vi.stubEnv('SCANBENCH_HOME', home)
  pool = new WorkerPool()
})
afterEach(async () => {
  await pool.close()
  vi.unstubAllEnvs()
})

/** A launcher that waits for the real tool, as CPAchecker's does. The tool is this JavaScript. */
function install(body) {
  const note = `require('fs').appendFileSync(require('path').join(__dirname, 'pids'), process.pid + '\\n');`
  writeFileSync(join(home, 'tool.cjs'), note + body)
  const launcher = join(home, isWindows ? 'launcher.bat' : 'launcher')
  const text = isWindows
    ? '@node "%~dp0tool.cjs"\r\n'
    : `#!/bin/sh\n'${process.execPath}' "\${0%/*}/tool.cjs"\nexit $?\n`
  writeFileSync(launcher, text, { mode: 0o755 })
  writeFileSync(join(home, 'programs.json'), JSON.stringify({ z3: launcher }))
  return launcher
}

const run = (limits) => runUnderLimits(pool, { task, tool: STAND_IN, timeoutSeconds: 50, ...limits })
const HANG = 'setTimeout(() => {}, 100_000)'

function expectNothingLeft() {
  expect(notedPids(home)).not.toEqual([])
  expect(stillRunning(notedPids(home))).toEqual([])
}

test('cancelling ends the tool behind a launcher, and leaves no temporary file', async () => {
  install(HANG)
  const controller = new AbortController()
  const running = runUnderLimits(pool, { task, tool: STAND_IN, timeoutSeconds: 50 }, controller.signal)
  await vi.waitUntil(() => notedPids(home).length > 0, 40_000)
  controller.abort()
  await expect(running).rejects.toMatchObject({ name: 'AbortError' })
  expectNothingLeft()
  expect(readdirSync(tmpdir()).filter((name) => name.startsWith(`scanbench-${process.pid}-`))).toEqual([])
})

test('the time limit of one command ends the tool behind a launcher', async () => {
  const launcher = install(HANG)
  // The limit doubles until the tool has had the time to start.
  for (let seconds = 1; notedPids(home).length === 0; seconds *= 2) {
    expect((await launch(launcher, [], { folder: home, seconds })).timedOut).toBe(true)
  }
  await vi.waitFor(expectNothingLeft, 10_000)
})

test('memory is measured, and limited', async () => {
  install(`globalThis.x = Buffer.alloc(600e6, 1); ${HANG}`)
  const { verdict, peakMemoryMb, toolMemoryMb } = await run({ memoryMb: 500 })
  expect(verdict).toBe('out-of-memory')
  expect(peakMemoryMb).toBeGreaterThan(500)
  expect(toolMemoryMb).toBeGreaterThan(100)
  expectNothingLeft()
})

test('CPU time is limited, or the limit is refused', async () => {
  install('for (;;);')
  if (isWine) return expect(run({ cpuSeconds: 1.5 })).rejects.toThrow('RUN002')
  const { verdict, reason, cpuSeconds } = await run({ cpuSeconds: 1.5 })
  expect([verdict, reason]).toEqual(['timeout', expect.stringContaining('CPU time')])
  expect(cpuSeconds).toBeGreaterThan(1.5)
  expectNothingLeft()
})

test('where processes cannot be tracked, only wall time can be limited', async () => {
  vi.stubEnv('SCANBENCH_CONTAINMENT', 'none')
  install("console.log('sat')")
  await expect(run({ memoryMb: 500 })).rejects.toThrow(/RUN002.*memory/)
  await expect(run({ cpuSeconds: 50 })).rejects.toThrow(/RUN002.*CPU time/)
  const result = await run({})
  expect(result).toMatchObject({ verdict: 'true', containment: 'none' })
  expect([result.cpuSeconds, result.peakMemoryMb]).toEqual([undefined, undefined])
})

test('a scratch folder that cannot be removed does not fail the run', async () => {
  install(`require('fs').writeFileSync(require('path').join(__dirname, 'folder'), process.cwd()); console.log('sat')`)
  vi.mocked(rm).mockRejectedValueOnce(Object.assign(new Error('resource busy or locked'), { code: 'EBUSY' }))
  expect((await runTool({ task, tool: STAND_IN, timeoutSeconds: 50 })).verdict).toBe('true')
  await rm(readFileSync(join(home, 'folder'), 'utf8'), { recursive: true })
})
