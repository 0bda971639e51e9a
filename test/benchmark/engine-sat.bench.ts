/**
 * The SAT core beside CaDiCaL, on formulas of bounded model checking from Kind 2's benchmarks with machine numbers.
 * Each is the first depth of its model at which the core needs ten million propagations. Both solve it from scratch,
 * and both are timed by the CPU time that they take.
 */
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { execaSync } from 'execa'
import { negate } from '../../src-main/circuit/aig/aig.ts'
import { buildCircuit } from '../../src-main/circuit/build-circuit.ts'
import { coneOfInfluence } from '../../src-main/circuit/cone.ts'
import { Limits } from '../../src-main/engine/core/budget.ts'
import { Problem } from '../../src-main/engine/core/problem.ts'
import { finish } from '../../src-main/engine/core/resumable.ts'
import { Unrolling } from '../../src-main/engine/solvers/sat/unrolling.ts'
import { prepareTask, programOf } from '../../src-main/properties/prepare.ts'
import { lustreBenchmarks } from '../language/lustre/benchmarks.ts'
import { lacks } from '../support/needs.ts'
import { median, sum, targetTable } from './engine-common.ts'
import { halfOf, sampleOf } from './halves.ts'

const LEAST_WORK = 10_000_000
const MOST_DEPTH = 150

const { values } = parseArgs({
  options: {
    half: { type: 'string', default: 'report' },
    sample: { type: 'string', default: '20' },
    seconds: { type: 'string', default: '20' },
  },
})
if (lacks('shared') || lacks('cadical')) process.exit(0)
const timeoutSeconds = Number(values.seconds)

async function modelOf(path) {
  const source = { sources: [{ path, text: readFileSync(path, 'utf8') }], settings: { integers: 'bitvector' as const } }
  const [{ formula: property }] = (await programOf(source)).properties
  const circuit = coneOfInfluence(buildCircuit(await prepareTask({ ...source, property, assumptions: [] })))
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

/** Tseitin's clauses, with node n as variable n + 1. */
function dimacs({ solver: { aig }, roots }) {
  const number = (literal) => (literal & 1 ? -1 : 1) * ((literal >> 1) + 1)
  const clauses = [[1], ...roots.map((root) => [root])]
  aig.cone(roots).forEach((isNeeded, node) => {
    if (!isNeeded || !aig.isGate(node)) return
    const [gate, left, right] = [2 * node, aig.left[node], aig.right[node]]
    clauses.push([negate(gate), left], [negate(gate), right], [gate, negate(left), negate(right)])
  })
  return `p cnf ${aig.size} ${clauses.length}\n${clauses.map((clause) => `${clause.map(number).join(' ')} 0\n`).join('')}`
}

const files = lustreBenchmarks().filter(({ file }) => halfOf(file) === values.half && !file.startsWith('Real'))
const rows = []
console.log('| model | depth | answer | ours, s | CaDiCaL, s |\n|---|--:|---|--:|--:|')
for (const { file, path } of sampleOf(files, 0, 1, ({ file }) => file)) {
  if (rows.length === Number(values.sample)) break
  const model = await modelOf(path)
  const depth = hardDepth(model)
  if (depth === undefined) continue
  const formula = unrolled(model, depth)
  const input = dimacs(formula)
  const start = process.cpuUsage()
  const answer = solve(formula, Infinity)
  const ours = sum(Object.values(process.cpuUsage(start))) / 1e6
  const { exitCode, stdout } = execaSync('cadical', ['-n', '-t', values.seconds], { input, reject: false })
  const seconds = Number(/total process time.*?([\d.]+)\s+seconds/.exec(stdout)[1])
  const theirs = { 10: true, 20: false }[exitCode]
  rows.push({ ours, theirs: seconds, differs: answer !== undefined && theirs !== undefined && answer !== theirs })
  const said = answer === undefined ? 'timeout' : answer ? 'sat' : 'unsat'
  console.log(`| ${[file, depth, said, ours.toFixed(2), seconds.toFixed(2)].join(' | ')} |`)
}
const total = sum(rows.map(({ ours }) => ours)) / sum(rows.map(({ theirs }) => theirs))
const differing = rows.filter(({ differs }) => differs).length
console.log(`\nThe median ratio is ${median(rows.map(({ ours, theirs }) => ours / theirs)).toFixed(2)}.\n`)
targetTable([
  [`total time against CaDiCaL, on ${rows.length} formulas`, total.toFixed(2), 2, total <= 2],
  ['answers that differ', differing, 0, differing === 0],
])
