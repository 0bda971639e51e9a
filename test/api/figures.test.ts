// What an experiment's figures are made of: after a cancel, a retry, reuse or an import.
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { describe, expect, test, vi } from 'vitest'
import { openWorkspace } from '../../src-main/store/workspace.ts'
import { writeScript } from '../support/scripts.ts'
import { LATCH, LATCH_TASKS, useFolders, useSessions } from './workbench.ts'

const newFolder = useFolders()
const newSession = useSessions(newFolder)

async function twoTasks() {
  const folder = newFolder({ 'latch.st': LATCH, 'latch.task.yml': LATCH_TASKS })
  const session = newSession()
  const { tasks } = await session.call('library.addSuite', { paths: [folder] })
  const create = async (options = {}) =>
    (await session.call('experiment.create', { tasks, tools: ['builtin'], jobs: 1, ...options })).id
  const run = (experiment, options = {}) => session.call('experiment.run', { experiment, ...options })
  const runOne = (experiment, options = {}) => {
    const controller = new AbortController()
    const onEvent = ({ type }) => type === 'run' && controller.abort()
    return session.call('experiment.run', { experiment, ...options }, { signal: controller.signal, onEvent })
  }
  const verdicts = async (experiment) => (await session.call('experiment.verdicts', { experiment })).tools[0].verdicts
  const exported = async (subject, format?) => {
    const { fileName: name, base64 } = await session.call('report.export', { subject, format })
    return { name, base64 }
  }
  const benchExec = async (experiment) => {
    const { base64 } = await exported({ kind: 'benchexec', experiment })
    return strFromU8(Object.values(unzipSync(Buffer.from(base64, 'base64')))[0])
  }
  const bundle = async (experiment) => {
    const { fileName: name, base64 } = await session.call('workspace.exportBundle', { experiment })
    return { name, base64 }
  }
  return { session, tasks, create, run, runOne, verdicts, exported, benchExec, bundle }
}

describe('a cancelled experiment', () => {
  const ONE_OF_TWO = {
    tools: [{ tn: 1, tp: 0, inconclusive: 0, notRun: 1 }],
    notes: [expect.stringMatching(/not finished.*: 1 of 2/)],
  }

  test('is unfinished in its scores, and after every kind of export and import', async () => {
    const { session, create, runOne, exported, benchExec, bundle } = await twoTasks()
    const experiment = await create()
    await runOne(experiment)
    expect(await session.call('report.scores', { experiment })).toMatchObject(ONE_OF_TWO)
    const { data } = await session.call('report.table', { subject: { kind: 'scores', experiment } })
    expect(data.rows[0][data.header.indexOf('not_run')]).toBe(1)

    const elsewhere = newSession()
    const xml = await benchExec(experiment)
    expect(xml).toContain('error="interrupted"')
    expect(xml).toContain('<column title="status" value="not run"/>')
    // In the form that table-generator 3.36 gives to that file.
    const table = 'tool\t\tb\nrun set\t\tb\nlatch/\t\tstatus\nstop_wins\ttrue\ttrue\nfew\tfalse\tnot run\n'
    const uploads = [
      await exported({ kind: 'verdicts', experiment }, 'csv'),
      await exported({ kind: 'verdicts', experiment }, 'xlsx'),
      { name: 'results.xml', base64: Buffer.from(xml).toString('base64') },
      { name: 'results.table.csv', base64: Buffer.from(table).toString('base64') },
    ]
    for (const upload of uploads) await elsewhere.call('report.importResults', { uploads: [upload] })
    await elsewhere.call('workspace.importBundle', { upload: await bundle(experiment) })
    const imported = await elsewhere.call('experiment.list', {})
    expect(imported.map(({ status }) => status)).toEqual(Array(5).fill('cancelled'))
    for (const { id } of imported)
      expect(await elsewhere.call('report.scores', { experiment: id })).toMatchObject(ONE_OF_TWO)
  })

  test('is compared with another only on the runs that both have', async () => {
    const { session, create, run, runOne } = await twoTasks()
    const [before, after] = [await create(), await create({ reuse: false })]
    await run(before)
    await runOne(after)
    expect((await session.call('report.changes', { before, after })).scores).toMatchObject([
      { tasks: 1, before: { tn: 1, tp: 0 }, after: { tn: 1, inconclusive: 0 } },
    ])
  })
})

test('a retry that is cancelled keeps the timeouts, each run keeps its limits, and resuming goes on with it', async () => {
  const { session, tasks, create, run, runOne, verdicts, benchExec } = await twoTasks()
  const experiment = await create({ limits: { timeoutSeconds: 0.000001 } })
  await run(experiment)
  expect(await runOne(experiment, { retryWith: { timeoutSeconds: 50 } })).toMatchObject({
    status: 'cancelled',
    limits: { timeoutSeconds: 0.000001 },
    retryLimits: { timeoutSeconds: 50 },
  })
  expect(await verdicts(experiment)).toEqual(['true', 'timeout'])
  const cell = { experiment, task: tasks[1], tool: 'builtin' }
  expect(await session.call('experiment.runDetails', cell)).toMatchObject({ earlier: [] })
  const [head, retried, waiting] = (await benchExec(experiment)).split('<run ')
  expect(head).toContain('timelimit="0.000001s"')
  expect(retried).toContain('<column title="timelimit" value="50s"/>')
  expect(waiting).not.toContain('timelimit')

  await run(experiment)
  expect(await session.call('experiment.runDetails', cell)).toMatchObject({
    verdict: 'false',
    limits: { timeoutSeconds: 50 },
    earlier: [{ verdict: 'timeout' }],
  })
})

test('a retry that has nothing to run changes no limits', async () => {
  const { create, run } = await twoTasks()
  const experiment = await create()
  await run(experiment)
  expect(await run(experiment, { retryWith: {} })).toMatchObject({ limits: { timeoutSeconds: 60 }, retryLimits: null })
})

test('an explanation is computed once, also for a later session', async () => {
  const { session, tasks, create, run } = await twoTasks()
  const experiment = await create()
  await run(experiment)
  const { trace } = await session.call('experiment.runDetails', { experiment, task: tasks[1], tool: 'builtin' })
  const first = await session.call('explain.task', { task: tasks[1], trace, repairs: false })
  const work = vi.spyOn(session.pool, 'work')
  const later = newSession(session.workspacePath)
  expect(await later.call('explain.task', { task: tasks[1], trace, repairs: false })).toEqual(first)
  expect(work).not.toHaveBeenCalled()
  work.mockRestore()
})

test('each version of a bundle opens as itself', async () => {
  const { session, tasks, create, run, bundle } = await twoTasks()
  const experiment = await create()
  await run(experiment)
  const first = await bundle(experiment)
  await session.call('truth.set', { task: tasks[0], verdict: 'false' })
  const second = await bundle(experiment)
  const elsewhere = newSession()
  const opened = []
  for (const upload of [first, second, first, second])
    opened.push((await elsewhere.call('workspace.importBundle', { upload })).id)
  expect(opened).toEqual([1, 2, 1, 2])
})

test('reused runs are counted, a tool of the user is never one, and its edit ends resuming', async () => {
  const { session, create, run } = await twoTasks()
  const script = writeScript(join(newFolder(), 'mine'), "print('1.0\\nUNKNOWN')")
  const definition = `{ id: mine, format: c, command: [${JSON.stringify(script)}, "{input}"], verdicts: { true: OK, unknown: UNKNOWN } }`
  await session.call('fleet.add', {
    upload: { name: 'mine.yml', base64: Buffer.from(definition).toString('base64') },
  })
  const tools = ['builtin', 'mine', 'vote:builtin+mine']
  const first = await run(await create({ tools }))
  expect(first).toMatchObject({ done: 6, reused: 0 })
  expect(first.tools[2].version).toBe(`${first.tools[0].version} + 1.0`)
  expect(await run(await create({ tools }))).toMatchObject({ done: 6, reused: 2 })

  const [alone, inTeam] = [await create({ tools: ['mine'] }), await create({ tools: ['vote:builtin+mine'] })]
  appendFileSync(script, "print('OK')\n")
  await expect(run(alone)).rejects.toThrow('the files of mine have changed')
  await expect(run(inTeam)).rejects.toThrow('EXP004')
})

describe('the ranking', () => {
  const entry = async (session, args = {}) => {
    const { tools, criteria } = await session.call('ranking.rank', args)
    return {
      measured: tools.find(({ tool }) => tool === 'cbmc').measured,
      weights: criteria.map(({ weight }) => weight),
    }
  }

  test('marks imported rates, and never puts them in the place of measured ones', async () => {
    const session = newSession()
    const table = (tool, verdict) => [
      join(newFolder({ 'r.csv': `task,expected,${tool}\na,true,${verdict}\n` }), 'r.csv'),
    ]
    await session.call('report.importResults', { paths: table('cbmc', 'true') })
    expect((await entry(session)).measured).toMatchObject([{ fpr: 0, imported: true }])

    // As if cbmc were installed and had made that run.
    const workspace = openWorkspace(session.workspacePath)
    await workspace.updateTable('experiments').set({ executor: 'local' }).execute()
    await workspace.destroy()
    const { experiment } = await session.call('report.importResults', { paths: table('CBMC', 'false') })
    expect((await entry(session)).measured).toMatchObject([{ fpr: 0, imported: false, tasks: 1 }])
    expect((await entry(session, { experiment })).measured).toMatchObject([{ fpr: 1, imported: true }])
  })

  test('keeps its weights in the workspace', async () => {
    const session = newSession()
    await session.call('ranking.setWeights', { weights: { TR1: 0 } })
    await session.call('ranking.setWeights', { weights: { TR2: 9 } })
    expect((await entry(newSession(session.workspacePath))).weights.slice(0, 3)).toEqual([0, 9, 2])
    expect((await entry(newSession())).weights.slice(0, 3)).toEqual([3, 5, 2])
    await session.call('ranking.setWeights', { weights: null })
    expect((await entry(session)).weights.slice(0, 3)).toEqual([3, 5, 2])
  })
})
