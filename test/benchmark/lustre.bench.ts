/**
 * Kind 2's benchmarks: `builtin` beside `spacer` with mathematical numbers, and beside Intrepid's published results
 * with machine numbers. Options: --timeout SECONDS (30), --every N (each Nth file), --only REGEXP.
 */
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { stringify } from 'csv-stringify/sync'
import { isConclusive } from '../../src-main/program/verdict.ts'
import { lustreBenchmarks } from '../language/lustre/benchmarks.ts'
import { startBuilt } from '../hosts/cli/scanbench.ts'
import { lacks, projectRoot } from '../support/needs.ts'

const JOBS = 2
const RESULTS = join(projectRoot, 'benchmark-results')
const { values: options } = parseArgs({
  options: {
    timeout: { type: 'string', default: '30' },
    every: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
  },
})
if (lacks('shared')) process.exit(0)

const all = []
const row = (what, measured, target, met) =>
  console.log(`| ${what} | ${measured} | ${target} | ${met ? 'met' : 'missed'} |`)

async function runOne(benchmark, tool, integers) {
  const args = ['check', benchmark.path, '--tool', tool, '--integers', integers, '--timeout', options.timeout, '--json']
  const { stdout, stderr, code } = await startBuilt(projectRoot, args).ended
  if (code === 2) throw new Error(stderr || stdout)
  const [{ verdict, seconds }] = JSON.parse(stdout).results
  const expected = benchmark.integers === integers ? benchmark.expected : undefined
  return { file: benchmark.file, tool, integers, verdict, expected, seconds }
}

async function runAll(benchmarks, tool, integers) {
  const runs = []
  const queue = benchmarks.entries()
  const work = async () => {
    for (const [index, benchmark] of queue) runs[index] = await runOne(benchmark, tool, integers)
  }
  await Promise.all(Array.from({ length: JOBS }, work))
  all.push(...runs)
  return runs
}

const decided = (runs) => runs.filter(({ verdict }) => isConclusive(verdict))

const files = lustreBenchmarks()
  .filter(({ file }) => new RegExp(options.only).test(file))
  .filter((_, index) => index % Number(options.every) === 0)
const reals = files.filter(({ file }) => file.startsWith('Real_Int/'))
const ours = await runAll(files, 'builtin', 'mathematical')
const machine = await runAll(
  files.filter(({ integers }) => integers === 'bitvector'),
  'builtin',
  'bitvector',
)

console.log(`| at ${options.timeout} s each | measured | target | |\n|---|---|---|---|`)
const labelled = [...ours, ...machine].filter(({ expected }) => expected)
const share = decided(labelled).length / labelled.length
row(
  'labelled files decided, with the numbers that each label assumes',
  `${decided(labelled).length} of ${labelled.length}`,
  '95%',
  share >= 0.95,
)
const wrong = decided(labelled).filter(({ verdict, expected }) => verdict !== expected)
row('wrong verdicts', wrong.map(({ file }) => file).join(', ') || 0, 0, wrong.length === 0)

if (!lacks('z3')) {
  const theirs = await runAll(files, 'spacer', 'mathematical')
  const [count, peer] = [decided(ours).length, decided(theirs).length]
  row('files decided with mathematical numbers', `${count} of ${files.length}`, `spacer: ${peer}`, count >= peer)
  const disputed = ours.filter(
    ({ verdict }, index) =>
      isConclusive(verdict) && isConclusive(theirs[index].verdict) && verdict !== theirs[index].verdict,
  )
  row('verdicts that contradict spacer', disputed.length, 0, disputed.length === 0)
}

const published = reals.filter(({ intrepid }) => /valid$/i.test(intrepid)).length
const realsDecided = decided(machine).filter(({ file }) => file.startsWith('Real_Int/')).length
if (reals.length > 0)
  row(
    '`Real_Int` decided with machine numbers',
    `${realsDecided} of ${reals.length}`,
    `more than Intrepid's ${published}`,
    realsDecided > published,
  )

mkdirSync(RESULTS, { recursive: true })
writeFileSync(join(RESULTS, 'lustre.csv'), stringify(all, { header: true }))
