/**
 * `builtin` beside its peers on tasks that it was not tuned on. Projects and models fall into two halves by their names.
 *
 *     npm run benchmark -- engine-unseen --harvest OUT --lustre FMCAD08/Int32
 *
 * OUT is the `--out` of the section `harvest`. `--half tune` runs the half that tuning may look at.
 */
import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { globSync } from 'tinyglobby'
import { mapInParallel } from '../../src-main/io/parallel.ts'
import { loadLibrary } from '../../src-main/language/load.ts'
import { isConclusive } from '../../src-main/program/verdict.ts'
import { programOf } from '../../src-main/properties/prepare.ts'
import { WorkerPool } from '../../src-main/runner/pool.ts'
import { runUnderLimits } from '../../src-main/runner/run-one.ts'
import { findTool } from '../../src-main/verifiers/catalogue.ts'
import { discover } from '../../src-main/verifiers/discover.ts'
import { projectRoot } from '../support/needs.ts'
import { sum, targetTable } from './engine-common.ts'
import { halfOf, harvestedTasks, sampleOf } from './halves.ts'

const TOP_MEMORY_MB = 1024

const { values } = parseArgs({
  options: {
    harvest: { type: 'string' },
    lustre: { type: 'string' },
    half: { type: 'string', default: 'report' },
    sample: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    seconds: { type: 'string', default: '10' },
    tool: { type: 'string', multiple: true, default: ['abc-pdr', 'abc-timed', 'cbmc'] },
  },
})
const limits = { timeoutSeconds: Number(values.seconds), memoryMb: 2048 }
const sampled = (items) =>
  sampleOf(items, Number(values.sample), values.seed).sort((a, b) => (a.name < b.name ? -1 : 1))
const share = (part, whole) => `${part.length} of ${whole.length}`

const tally = (names) =>
  [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} ${name}`).join(', ')
const causeOf = ({ verdict, reason }) => (/outside its variable/.test(reason) ? 'for a write that may stray' : verdict)

/** Each tool has workers of its own, so each pays for reading the sources and for warming up. */
async function runAll(entries, tool, cores = 1, jobs = availableParallelism()) {
  console.error(`${tool} runs on ${entries.length} tasks`)
  const pool = new WorkerPool(join(projectRoot, 'out/main/worker.js'))
  const run = async (entry) => [entry, await runUnderLimits(pool, { task: entry.task, tool, cores, ...limits })]
  const running = () => mapInParallel(entries, jobs, run)
  return new Map(await pool.keepingWorkers(running).finally(() => pool.close()))
}

/** The tasks whose top is a PROGRAM that nothing calls. */
async function ofTopPrograms(entries) {
  const tops = new Map()
  for (const { project, task } of entries) {
    if (tops.has(project)) continue
    const { pous } = await loadLibrary(task.sources)
    const called = new Set(pous.flatMap(({ calls }) => calls))
    tops.set(
      project,
      new Set(pous.filter(({ kind, name }) => kind === 'program' && !called.has(name)).map(({ name }) => name)),
    )
  }
  return entries.filter(({ project, task }) => tops.get(project).has(task.top))
}

function compare(entries, ours, peer, theirs) {
  const both = entries.filter((entry) => [ours, theirs].every((runs) => isConclusive(runs.get(entry).verdict)))
  const ratio = (some, timeOf) =>
    sum(some.map((each) => timeOf(ours.get(each)))) / sum(some.map((each) => timeOf(theirs.get(each))))
  const whole = (some) => ratio(some, ({ seconds }) => seconds)
  const floats = both.filter(({ features }) => features?.floats)
  const own = ratio(both, ({ phases }) => phases.tool.seconds)
  const decided = entries.filter((entry) => isConclusive(theirs.get(entry).verdict))
  console.log(
    `| ${[peer, decided.length, both.length, whole(both).toFixed(2), own.toFixed(2), floats.length, whole(floats).toFixed(2)].join(' | ')} |`,
  )
  return { all: whole(both), floats: whole(floats) }
}

async function onHarvest(root) {
  const entries = sampled(await harvestedTasks(root, values.half))
  const states = await Promise.all(values.tool.map(async (id) => discover(await findTool(id))))
  const peers = new Map()
  const ours = await runAll(entries, 'builtin')
  for (const id of values.tool.filter((_, at) => states[at].installed)) peers.set(id, await runAll(entries, id))
  const decides = (runs) => (entry) => isConclusive(runs.get(entry).verdict)
  const decided = entries.filter(decides(ours))
  console.log(
    `\`builtin\` decides ${share(decided, entries)} tasks from ${new Set(entries.map(({ project }) => project)).size} projects.\n`,
  )
  console.log(
    "| peer | decides | both decide | `builtin`'s whole runs | its own time | with floats | whole runs there |\n|---|--:|--:|--:|--:|--:|--:|",
  )
  const ratios = [...peers].map(([peer, runs]) => compare(entries, ours, peer, runs))
  const worst = (key) => Math.max(...ratios.map((each) => each[key]).filter(Number.isFinite))

  const byPeers = entries.filter((entry) => [...peers.values()].some((runs) => decides(runs)(entry)))
  const byNone = entries.filter((entry) => !byPeers.includes(entry))
  const [kept, gained] = [byPeers, byNone].map((some) => some.filter(decides(ours)))
  const contradicts = (entry, verdict) => isConclusive(verdict) && verdict !== ours.get(entry).verdict
  const wrong = decided.filter((entry) =>
    entry.expected
      ? contradicts(entry, entry.expected)
      : [...peers.values()].some((runs) => contradicts(entry, runs.get(entry).verdict)),
  )
  const slow = decided.filter((entry) => ours.get(entry).seconds > 1)
  // One at a time for both, since two runs slow each other.
  const timeOn = async (cores) =>
    sum([...(await runAll(slow, 'builtin', cores, 1)).values()].map(({ seconds }) => seconds))
  const speedUp = (await timeOn(2)) / (await timeOn(1))
  const tops = await ofTopPrograms(entries)
  const inTime = tops.filter((entry) => decides(ours)(entry) && ours.get(entry).peakMemoryMb <= TOP_MEMORY_MB)
  console.log()
  const againstPeers = [
    ['of what a peer decides', share(kept, byPeers), '99%', kept.length >= 0.99 * byPeers.length],
    ['of what none does', share(gained, byNone), 'half', 2 * gained.length >= byNone.length],
    ['whole runs against the closest peer', worst('all').toFixed(2), 0.33, worst('all') <= 1 / 3],
    ['the same on tasks with floats', worst('floats').toFixed(2), 0.5, worst('floats') <= 0.5],
  ]
  targetTable([
    ...(peers.size > 0 ? againstPeers : []),
    ['wrong verdicts', wrong.map(({ name }) => name).join(', ') || 0, 0, wrong.length === 0],
    [`two cores against one, on the ${slow.length} tasks over a second`, speedUp.toFixed(2), 'under 1', speedUp < 1],
    ['properties of top programs decided in 1 GB', share(inTime, tops), '90%', inTime.length >= 0.9 * tops.length],
  ])
  const open = entries.filter((each) => !decided.includes(each))
  const translating = (some) => sum(some.map((each) => ours.get(each).phases.translation.seconds))
  const inAll = sum(decided.map((each) => ours.get(each).seconds))
  console.log(
    `\nTranslation is ${Math.round((100 * translating(decided)) / inAll)}% of \`builtin\`'s time where it decides.`,
  )
  console.log(`Left open: ${tally(open.map((each) => causeOf(ours.get(each))))}.`)
  console.log(`By project: ${tally(open.map(({ project }) => project))}.`)
  if (values.half === 'tune') console.log(open.map(({ name }) => name).join('\n'))
}

async function onLustre(root) {
  const files = globSync('**/*.lus', { cwd: root }).filter((name) => halfOf(name) === values.half)
  const entries = []
  for (const { name } of sampled(files.map((name) => ({ name })))) {
    const source = { sources: [{ path: name, text: readFileSync(join(root, name), 'utf8') }], settings: {} }
    const [{ formula: property }] = (await programOf(source)).properties
    entries.push({ name, task: { ...source, property, assumptions: [] } })
  }
  const decided = [...(await runAll(entries, 'builtin')).values()].filter(({ verdict }) => isConclusive(verdict))
  console.log()
  targetTable([['Lustre models decided', share(decided, entries), '90%', decided.length >= 0.9 * entries.length]])
}

if (!values.harvest && !values.lustre)
  console.log('Skipped: name a harvest with --harvest, or a folder of models with --lustre.')
if (values.harvest) await onHarvest(values.harvest)
if (values.lustre) await onLustre(values.lustre)
