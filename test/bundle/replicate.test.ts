import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { overridden } from '../../src-main/jobs/experiments.ts'
import { taskHash } from '../../src-main/store/hash.ts'
import { readSuite } from '../../src-main/suite/read-suite.ts'
import { LATCH, LATCH_TASKS, useFolders, useSessions } from '../api/workbench.ts'
import { writeScript } from '../support/scripts.ts'
import { FIXTURES, writeOldWorkspace } from '../store/old-release.ts'

const newFolder = useFolders()
const newSession = useSessions(newFolder)

async function bundleOf(suite, tools, limits = {}) {
  const session = newSession()
  const { tasks } = await session.call('library.addSuite', { paths: [suite] })
  const { id: experiment } = await session.call('experiment.create', { tasks, tools, limits, jobs: 1 })
  await session.call('experiment.run', { experiment })
  const path = join(newFolder(), 'study.zip')
  await session.call('workspace.exportBundle', { experiment, out: path })
  return { path, entries: unzipSync(readFileSync(path)), session, experiment }
}

async function replicated(session, original) {
  const { id: experiment } = await session.call('experiment.replicate', { experiment: original })
  await session.call('experiment.run', { experiment })
  return { experiment, ...(await session.call('experiment.differences', { experiment })) }
}

test('a bundled tool runs only once it is added, and each difference is listed', async () => {
  const folder = newFolder({ 'latch.st': LATCH, 'latch.task.yml': LATCH_TASKS })
  const [script, mark] = [join(folder, 'guess'), join(folder, 'ran')]
  const answer = (word) => writeScript(script, `fs.writeFileSync(${JSON.stringify(mark)}, ''); print('${word} 1.0')`)
  const definition = join(folder, 'guess.yml')
  writeFileSync(
    definition,
    `{ id: guess, command: [./guess, '{input}'], version: ['${folder}/v'], format: aiger, verdicts: { true: ^YES, false: ^NO } }`,
  )
  answer('YES')
  const session = newSession()
  await session.call('fleet.add', { path: definition })
  const { path, entries } = await bundleOf(folder, ['builtin', 'guess'], { repetitions: 2 })
  expect(
    Object.values(entries)
      .map((each) => strFromU8(each))
      .join(),
  ).not.toContain(folder)
  expect(strFromU8(entries['README.md'])).toContain('scanbench tools add bundle/tools/guess.yml')

  await session.call('fleet.remove', { tool: 'guess' })
  rmSync(mark)
  const { id: original } = await session.call('workspace.importBundle', { path })
  const { definitions } = await session.call('experiment.planReplication', { experiment: original })
  expect(definitions).toEqual([{ id: 'guess', text: strFromU8(entries['tools/guess.yml']) }])
  const without = await replicated(session, original)
  expect(without).toMatchObject({ compared: 2, notRepeated: 2, setup: ['Tool guess: 1.0 then, not run now.'] })
  await expect(session.call('experiment.replicate', { experiment: original, tools: ['guess'] })).rejects.toThrow(
    /no tool/,
  )
  expect(existsSync(mark)).toBe(false)

  answer('NO')
  await session.call('fleet.add', { path: definition })
  const { experiment, changes, ...rest } = await replicated(session, original)
  expect(rest).toMatchObject({ compared: 4, notRepeated: 0, setup: [] })
  expect(changes.filter(({ tool }) => tool === 'guess')).toMatchObject([
    { kind: 'regressed', name: 'latch/stop_wins', before: { verdict: 'true' }, after: { verdict: 'false' } },
    { kind: 'improved', name: 'latch/few' },
  ])
  const { repeats, reused } = await session.call('experiment.runDetails', { experiment, task: 1, tool: 'builtin' })
  expect([repeats.length, reused]).toEqual([2, false])
})

test.each([
  ['follows a longer time', { cores: 2, cpuSeconds: 20 }, { timeoutSeconds: 60 }, 120],
  ['follows more cores', { cores: 2, cpuSeconds: 20 }, { cores: 4 }, 40],
  ['comes with the first cores', {}, { cores: 2 }, 20],
  ['stays if the user set it', { cores: 2, cpuSeconds: 15 }, { timeoutSeconds: 60 }, 15],
  ['is the one given', { cores: 2, cpuSeconds: 20 }, { timeoutSeconds: 60, cpuSeconds: 7 }, 7],
  ['is absent without cores', {}, { timeoutSeconds: 60, cores: undefined }, undefined],
])('in a replication or retry, the CPU limit %s', (_what, old, given, cpuSeconds) => {
  expect(overridden({ timeoutSeconds: 10, ...old }, given).cpuSeconds).toBe(cpuSeconds)
})

test("a bundle's task files are the same tasks, with projects, mutants, settings and replacements", async () => {
  const main = `<TcPlcObject><POU Name="Main"><Declaration><![CDATA[PROGRAM Main
VAR n : INT; END_VAR]]></Declaration><Implementation><ST><![CDATA[
n := 1;
]]></ST></Implementation></POU></TcPlcObject>\n`
  const project = (name, text) => ({
    [`${name}/p.plcproj`]: '<Project><ItemGroup><Compile Include="POUs\\Main.TcPOU"/></ItemGroup></Project>',
    [`${name}/POUs/Main.TcPOU`]: text,
    [`${name}.task.yml`]: `{ files: [${name}], top: Main, project: plant, program: Main, properties: [always n = 1] }`,
  })
  const suite = newFolder({
    ...project('first', main),
    ...project('mutant', main.replace('n := 1', 'n := 2')),
    'latch.st': LATCH,
    'my latch.st': LATCH,
    'spaced.task.yml': '{ files: [my latch.st], properties: [never Motor] }',
    'other.st': LATCH.replace('+ 1', '+ 2'),
    'latch.task.yml': `${LATCH_TASKS}cycleTime: 5ms..20ms\nassume: NOT Start\nfree: [Motor]\nreplace: Latch=other.st`,
  })
  const { entries } = await bundleOf(suite, ['builtin-bounded'])
  const tasksIn = async (folder) =>
    (await readSuite(folder)).programs.flatMap(({ name, project, sources, top, properties }) =>
      properties.map(({ formula, settings, assumptions, truth }) => [
        ...[name, project, truth?.verdict],
        taskHash({ sources, top, property: formula, settings, assumptions }),
      ]),
    )
  expect(await tasksIn(join(newFolder(entries), 'tasks'))).toEqual(await tasksIn(suite))
  expect(Object.keys(entries).filter((name) => name.startsWith('projects/'))).toEqual([
    'projects/1.zip',
    'projects/3.diff',
    'projects/4.zip',
  ])
})

test("format 1 has the whole run's costs, and its bundle replicates", async () => {
  const path = join(newFolder(), 'old.db')
  const usage = `UPDATE runs SET seconds = 2, details = json_set(details, '$.cpuSeconds', 1.5, '$.peakMemoryMb', 64)`
  writeOldWorkspace(path, undefined, usage)
  const session = newSession(path)
  const firstOf = async (experiment, measure) => {
    const [column] = (await session.call('experiment.verdicts', { experiment, measure })).tools
    return [column.measure, (column.megabytes ?? column.seconds)[0]]
  }
  expect(await firstOf(1, undefined)).toEqual(['total', 2])
  expect(await firstOf(1, 'total-cpu')).toEqual(['total-cpu', 1.5])
  expect(await firstOf(1, 'total-memory')).toEqual(['total-memory', 64])
  expect(await firstOf(1, 'tool')).toEqual(['tool', null])
  expect((await firstOf(2, undefined))[0]).toBeUndefined()
  await expect(session.call('experiment.replicate', { experiment: 2 })).rejects.toThrow(/no programs/)

  const { id, done } = await session.call('workspace.importBundle', { path: join(FIXTURES, 'format-1.scanbench.zip') })
  expect(await replicated(session, id)).toMatchObject({ compared: done, measure: 'total' })
})
