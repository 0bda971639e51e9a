import { join } from 'node:path'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { mapInParallel } from '../../src-main/io/parallel.ts'
import { WorkerPool } from '../../src-main/runner/pool.ts'
import { runUnderLimits } from '../../src-main/runner/run-one.ts'
import { isWine } from '../support/scripts.ts'
import { stillRunning } from './stand-in.ts'

const entry = join(import.meta.dirname, 'unruly-worker.ts')
const pool = new WorkerPool(entry)
const task = { sources: [], settings: {}, property: '', assumptions: [] }
const run = (tool: string, limits = {}, signal?: AbortSignal) =>
  runUnderLimits(pool, { task, tool, timeoutSeconds: 50, ...limits }, signal)
const workerPid = async () => Number((await run('answer')).log)

afterAll(() => pool.close())
afterEach(() => void vi.unstubAllEnvs())

test('a worker stays warm, also after a fault of ours, which is the verdict error', async () => {
  const pid = await workerPid()
  expect(await run('throw')).toMatchObject({ verdict: 'error', reason: 'a fault of ours' })
  expect(await workerPid()).toBe(pid)
})

test.each([
  ['spin', { timeoutSeconds: 0.01 }, { verdict: 'timeout', reason: expect.stringContaining('wall time') }],
  ...(isWine
    ? []
    : [['spin', { cpuSeconds: 0.1 }, { verdict: 'timeout', reason: expect.stringContaining('CPU time') }]]),
  ['exit', {}, { verdict: 'error', reason: expect.stringContaining('exit code 7') }],
])('a worker told to %s under %j is killed and replaced', async (tool, limits, expected) => {
  const pid = await workerPid()
  expect(await run(tool, limits)).toMatchObject(expected)
  expect(stillRunning([pid])).toEqual([])
})

test('a worker that has grown large is replaced, but not while workers are kept', async () => {
  const grown = async () => Number((await run('grow')).log)
  expect(await grown()).not.toBe(await workerPid())
  const [first, second] = await pool.keepingWorkers(async () => [await grown(), await workerPid()])
  expect(second).toBe(first)
  expect(stillRunning([first])).toEqual([])
})

test('short-lived objects do not pass a small limit on memory', async () => {
  const { peakMemoryMb } = await run('answer', { memoryMb: 500 })
  expect((await run('churn', { memoryMb: Math.ceil(peakMemoryMb) + 90 })).verdict).toBe('true')
})

test('cancelling kills the worker', async () => {
  const pid = await workerPid()
  const controller = new AbortController()
  const running = run('spin', {}, controller.signal)
  controller.abort()
  await expect(running).rejects.toMatchObject({ name: 'AbortError' })
  expect(stillRunning([pid])).toEqual([])
})

test('a worker that dies of a full heap is out of memory, with no limit set', async () => {
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=48')
  expect(await run('fillHeap')).toMatchObject({ verdict: 'out-of-memory', reason: 'The JavaScript heap is full' })
})

test('after a failure, no more work starts and what has started ends first', async () => {
  const ended: number[] = []
  const mapping = mapInParallel([0, 1, 2, 3], 2, async (item) => {
    if (item === 1) throw new Error('second')
    await new Promise((resolve) => setImmediate(resolve))
    ended.push(item)
  })
  await expect(mapping).rejects.toThrow('second')
  expect(ended).toEqual([0])
})

test('the time of a run that is killed goes to the phase that it was in', async () => {
  const { verdict, seconds, phases } = await run('spinAsTool', { timeoutSeconds: 0.5 })
  expect(verdict).toBe('timeout')
  expect(phases.tool.seconds).toBeGreaterThan(0)
  expect(phases.tool.seconds + phases.translation.seconds).toBeCloseTo(seconds, 3)
})
