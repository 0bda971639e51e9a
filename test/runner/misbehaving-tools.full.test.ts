import { existsSync, readdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { WorkerPool } from '../../src-main/runner/pool.ts'
import { runUnderLimits } from '../../src-main/runner/run-one.ts'
import { LATCH, useFolders } from '../api/workbench.ts'
import { lacks } from '../support/needs.ts'
import { installStandIn, notedPids, STAND_IN, stillRunning } from './stand-in.ts'

useFolders()

const task = {
  sources: [{ path: 'latch.st', text: LATCH }],
  settings: {},
  property: 'never Motor AND Stop',
  assumptions: [],
}
const home = () => process.env.SCANBENCH_HOME!

/** A plain child, one in a session of its own, and one that has also lost its parent. */
const FORKS = `sleep 600 & note $!
setsid sleep 600 & note $!
(setsid sleep 600 >/dev/null 2>&1 & note $!)`

const SPIN = 'while :; do :; done'
const hog = (megabytes: number) =>
  `'${process.execPath}' -e 'globalThis.x = Buffer.alloc(${megabytes}e6, 1); setTimeout(() => {}, 6e5)'`

// `ps` cannot read a process's environment, so there a process that has left both parent and session is lost.
describe.skipIf(lacks('setsid', 'ps')).each(['cgroup', 'proc', 'ps'])('where the runner may use %s', (containment) => {
  const pool = new WorkerPool()
  beforeAll(() => void vi.stubEnv('SCANBENCH_CONTAINMENT', containment))
  afterAll(() => pool.close())

  async function run(body: string, limits = {}, signal?: AbortSignal) {
    installStandIn(home(), `note $$\n${body}`)
    const result = await runUnderLimits(pool, { task, tool: STAND_IN, timeoutSeconds: 100, ...limits }, signal)
    expect(notedPids(home())).not.toEqual([])
    expect(stillRunning(notedPids(home()))).toEqual([])
    return result
  }

  const forks = containment === 'ps' ? 'sleep 600 & note $!' : FORKS

  test("a tool's own CPU time and memory are those of its processes", async () => {
    const work = 'globalThis.x = Buffer.alloc(300e6, 1); while (process.cpuUsage().user < 4e5);'
    const report = 'console.log("used", process.cpuUsage().user + process.cpuUsage().system)'
    const result = await run(`'${process.execPath}' -e '${work}${report}'; echo sat`)
    const toldByItself = Number(/used (\d+)/.exec(result.log)[1]) / 1e6
    expect(result.phases.tool.cpuSeconds).toBeGreaterThan(toldByItself - 0.03)
    expect(result.phases.tool.cpuSeconds + result.phases.checks.cpuSeconds).toBeLessThan(result.cpuSeconds + 0.05)
    expect(result.toolMemoryMb).toBeGreaterThan(280)
    expect(result.toolMemoryMb).toBeLessThan(result.peakMemoryMb - 30)
  })

  test('a tool that answers is measured, and what it leaves behind is killed', async () => {
    const result = await run(`${forks}\necho sat`)
    expect(result.verdict).toBe('true')
    expect(result.containment).toBeOneOf(containment === 'cgroup' ? ['cgroup', 'proc'] : [containment])
    expect(result.peakMemoryMb).toBeGreaterThan(20)
  })

  test('a tool that forks and hangs times out', async () => {
    expect((await run(`trap '' TERM INT\n${forks}\nsleep 600`, { timeoutSeconds: 2 })).verdict).toBe('timeout')
  })

  test('memory is added up over processes that are each below the limit', async () => {
    const result = await run(`for n in 1 2 3; do ${hog(150)} & note $!; done; wait`, { memoryMb: 550 })
    expect(result.verdict).toBe('out-of-memory')
    expect(result.peakMemoryMb).toBeGreaterThan(550)
  })

  if (containment === 'ps') return

  test('CPU time is added up over processes', async () => {
    const result = await run(`for n in 1 2 3; do setsid sh -c '${SPIN}' & note $!; done; wait`, { cpuSeconds: 1 })
    expect(result).toMatchObject({ verdict: 'timeout', reason: expect.stringContaining('CPU time') })
    expect(result.cpuSeconds).toBeGreaterThan(1)
  })

  test('cancelling leaves no process and no temporary file', async () => {
    const controller = new AbortController()
    const running = run(`${FORKS}\ntouch "$HERE/${containment}"\nsleep 600`, {}, controller.signal)
    await vi.waitUntil(() => existsSync(`${home()}/${containment}`), 100_000)
    controller.abort()
    await expect(running).rejects.toMatchObject({ name: 'AbortError' })
    expect(stillRunning(notedPids(home()))).toEqual([])
    expect(readdirSync(tmpdir()).filter((name) => name.startsWith(`scanbench-${process.pid}-`))).toEqual([])
  })

  if (containment === 'proc') return

  test.each([
    ['crashes', 'kill -SEGV $$', 'error'],
    ['prints nonsense', 'echo satisfactory; head -c 300 /dev/urandom', 'error'],
    ['prints nothing', 'exit 0', 'error'],
    ['kills its worker', 'kill -KILL $PPID; sleep 600', 'error'],
  ])('a tool that %s', async (_what, body, verdict) => {
    expect((await run(body)).verdict).toBe(verdict)
  })

  test('a tool that floods its output times out with a short log', async () => {
    const { verdict, log } = await run('exec yes "on and on, and on and on, and on and on"', { timeoutSeconds: 2 })
    expect(verdict).toBe('timeout')
    expect(log.length).toBeLessThan(100_000)
  })
})
