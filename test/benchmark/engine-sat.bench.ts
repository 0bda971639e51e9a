/**
 * The SAT core beside CaDiCaL, on formulas of bounded model checking from PLC tasks, those of `--harvest` if it is given,
 * and from Kind 2's benchmarks with machine numbers.
 * Each is the first depth of its model at which the core needs ten million propagations. Both solve it from scratch,
 * and both are timed by the CPU time that they take.
 */
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { execaSync } from 'execa'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { coneOfInfluence } from '../../src-main/circuit/cone.ts'
import { Limits } from '../../src-main/engine/core/budget.ts'
import { Problem } from '../../src-main/engine/core/problem.ts'
import { finish } from '../../src-main/engine/core/resumable.ts'
import { Unrolling } from '../../src-main/engine/solvers/sat/unrolling.ts'
import { resourcePath } from '../../src-main/io/locations.ts'
import { sliceQuery } from '../../src-main/program/slice.ts'
import { prepareTask, programOf } from '../../src-main/properties/prepare.ts'
import { lustreBenchmarks } from '../language/lustre/benchmarks.ts'
import { lacks } from '../support/needs.ts'
import { suiteTasks } from '../verifiers/agreement.ts'
import { median, sum, targetTable } from './engine-common.ts'
import { halfOf, harvestedTasks, sampleOf } from './halves.ts'

const LEAST_WORK = 10_000_000
const MOST_DEPTH = 150

const { values } = parseArgs({
  options: {
    harvest: { type: 'string' },
    half: { type: 'string', default: 'report' },
    sample: { type: 'string', default: '20' },
    seconds: { type: 'string', default: '20' },
  },
})
if (lacks('shared') || lacks('cadical')) process.exit(0)
const timeoutSeconds = Number(values.seconds)

async function lustreTask(path) {
  const source = { sources: [{ path, text: readFileSync(path, 'utf8') }], settings: { integers: 'bitvector' as const } }
  const [{ formula: property }] = (await programOf(source)).properties
  return { ...source, property, assumptions: [] }
}

async function modelOf(task) {
  const circuit = coneOfInfluence(buildCircuit(sliceQuery(await prepareTask(task)), { unroll: 8 }))
  return new Problem(circuit, new Limits({ timeoutSeconds }), () => true).model
}

/** The literals that all hold in a violation in the last frame. */
function unrolled(model, depth) {
  const solver = new Unrolling(model, 'initial')
  const before = Array.from({ length: depth }, (_, frame) => solver.at(frame, model.proceeds))
  return { solver, roots: [...before, solver.at(depth, model.bad)] }
}

function solve({ solver, roots }, work) {
  for (const root of roots) solver.addClause([root])
  return finish(solver.solveWithin(work, []), new Limits({ timeoutSeconds }))
}

function hardDepth(model) {
  for (let depth = 1; depth <= MOST_DEPTH; depth = Math.ceil(1.3 * depth)) {
    const answer = solve(unrolled(model, depth), LEAST_WORK)
    if (answer !== false) return answer === undefined ? depth : undefined
  }
  return undefined
}

/** The very clauses that the core gets. */
function dimacs(model, depth) {
  const { solver, roots } = unrolled(model, depth)
  const clauses = [[1]]
  solver['solver'].define = (literals) => clauses.push(literals)
  for (const root of roots) solver.addClause([root])
  const number = (literal) => (literal & 1 ? -1 : 1) * ((literal >> 1) + 1)
  const lines = clauses.map((clause) => `${clause.map(number).join(' ')} 0\n`)
  return `p cnf ${solver['solver']['variables']} ${clauses.length}\n${lines.join('')}`
}

const rows = []

/** Up to half of the sample from these. */
async function compareOn(entries) {
  const before = rows.length
  for (const { name, taskOf } of sampleOf(entries, 0, 1)) {
    if (rows.length - before >= Number(values.sample) / 2) break
    // A program past the limit on circuits gives no formula.
    const model = await modelOf(await taskOf()).catch((error) =>
      error.isUnsupported ? undefined : Promise.reject(error),
    )
    const depth = model && hardDepth(model)
    if (depth === undefined) continue
    const formula = unrolled(model, depth)
    const start = process.cpuUsage()
    const answer = solve(formula, Infinity)
    const ours = sum(Object.values(process.cpuUsage(start))) / 1e6
    const input = dimacs(model, depth)
    const { exitCode, stdout } = execaSync('cadical', ['-n', '-t', values.seconds], { input, reject: false })
    const theirs = Number(/total process time.*?([\d.]+)\s+seconds/.exec(stdout)[1])
    rows.push({ ours, theirs, differs: answer !== undefined && exitCode === (answer ? 20 : 10) })
    const said = answer === undefined ? 'timeout' : answer ? 'sat' : 'unsat'
    console.log(`| ${[name, depth, said, ours.toFixed(2), theirs.toFixed(2)].join(' | ')} |`)
  }
}

console.log('| model | depth | answer | ours, s | CaDiCaL, s |\n|---|--:|---|--:|--:|')
const programs = values.harvest
  ? await harvestedTasks(values.harvest, values.half)
  : await suiteTasks(resourcePath('suite'))
// One task of each program, and none with a shallow violation.
const deep = programs.filter(({ expected, features }) => expected !== 'false' || features?.depth > MOST_DEPTH)
const oneEach = new Map(sampleOf(deep, 0, 1).map((entry) => [entry.name.split(' ')[0], entry]))
await compareOn([...oneEach.values()].map(({ name, task }) => ({ name, taskOf: () => task })))
await compareOn(
  lustreBenchmarks()
    .filter(({ file }) => halfOf(file) === values.half && !file.startsWith('Real'))
    .map(({ file, path }) => ({ name: file, taskOf: () => lustreTask(path) })),
)
const total = sum(rows.map(({ ours }) => ours)) / sum(rows.map(({ theirs }) => theirs))
const differing = rows.filter(({ differs }) => differs).length
console.log(`\nThe median ratio is ${median(rows.map(({ ours, theirs }) => ours / theirs)).toFixed(2)}.\n`)
targetTable([
  [`total time against CaDiCaL, on ${rows.length} formulas`, total.toFixed(2), 2, total <= 2],
  ['answers that differ', differing, 0, differing === 0],
])
