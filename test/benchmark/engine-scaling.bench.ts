/** Cold commands on small inputs that are hard for a verifier, against `motor.st`, and on each at a tenth of its size. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { execaNode } from 'execa'
import { resourcePath } from '../../src-main/io/locations.ts'
import { lacks, projectRoot, sharedData } from '../support/needs.ts'
import { draw, pou, project } from '../support/plcopen.ts'
import { median, targetTable } from './engine-common.ts'

const ROUNDS = 3
const MOST_TIMES_MOTOR = 3
const MOST_GROWTH = 12

if (lacks('shared')) process.exit(0)
const folder = mkdtempSync(join(tmpdir(), 'scanbench-scaling-'))
const small = (name) => readFileSync(sharedData('small-faults', name), 'utf8')
const checking = (property) => ['check', '--property', property]

/** Each rung seals itself in. */
function ladder(rungs) {
  const all = Array.from({ length: rungs }, (_, at) => at)
  const body = draw('LD', (drawing) => {
    for (const at of all) {
      const starts = [`go${at}`, `q${at}`].map((name) => drawing.contact(drawing.rail, name))
      drawing.coil(drawing.contact(starts, `stop${at}`, { negated: true }), `q${at}`)
    }
  })
  const names = (...prefixes) => all.flatMap((at) => prefixes.map((prefix) => prefix + at)).join(' ')
  return project(pou(body, { inputs: names('go', 'stop'), outputs: names('q') }))
}

/** The median time of the whole command, and the most memory that a run of it had. */
async function measure(name, text, [command, ...options], expected) {
  const file = join(folder, name)
  writeFileSync(file, text)
  const runs = []
  for (let round = 0; round < ROUNDS; round++) {
    const { stdout, durationMs } = await execaNode(
      join(projectRoot, 'bin/scanbench.js'),
      [command, file, ...options, '--json'],
      {
        nodeOptions: [],
        reject: false,
        maxBuffer: 1e9,
      },
    )
    const { results: [result] = [], cycles } = JSON.parse(stdout)
    const answer = result?.verdict ?? cycles
    if (answer !== expected) throw new Error(`${name} gives ${answer}, not ${expected}`)
    runs.push({ seconds: durationMs / 1000, megabytes: result?.peakMemoryMb ?? 0 })
  }
  return {
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  }
}

const CASES = [
  ['search-loop.st', checking('reachable TRUE'), 'true'],
  ['search-loop.st', checking('always goal <= 12'), 'true'],
  ['unused-strings.st', checking('always q = a'), 'true', (text) => text.replaceAll('100', '10')],
  ['long-string.st', checking('never q'), 'false', (text) => text.replace('32000', '3200')],
  ['shift-register.st', checking('always mx <= 100'), 'true', (text) => text.replaceAll('1000', '100')],
  [
    'ring-buffer.st',
    ['simulate', '--cycles', '10000'],
    10_000,
    (text) => text.replace('9999', '999').replace('10000', '1000'),
  ],
] as const

const growthRow = (what, large, tenth) => {
  const [time, memory] = [large.seconds / tenth.seconds, large.megabytes / tenth.megabytes || undefined]
  const measured = `${time.toFixed(1)} times the time${memory ? `, ${memory.toFixed(1)} times the memory` : ''}`
  return [`${what}, against a tenth of it`, measured, MOST_GROWTH, Math.max(time, memory ?? 0) <= MOST_GROWTH]
}

try {
  const motor = await measure(
    'motor.st',
    readFileSync(resourcePath('examples/motor.st'), 'utf8'),
    checking('reachable TRUE'),
    'true',
  )
  console.log(`A cold check of motor.st takes ${motor.seconds.toFixed(2)} s.\n`)
  const rows = []
  for (const [name, args, expected, shrink] of CASES) {
    const own = await measure(name, small(name), args, expected)
    const ratio = own.seconds / motor.seconds
    rows.push([
      `${name}: ${args.slice(1).join(' ')}`,
      `${ratio.toFixed(1)} times motor.st`,
      MOST_TIMES_MOTOR,
      ratio <= MOST_TIMES_MOTOR,
    ])
    if (shrink) rows.push(growthRow(name, own, await measure(name, shrink(small(name)), args, expected)))
  }
  const rung = (count) => measure('ladder.xml', ladder(count), checking('always stop7 -> NOT q7'), 'true')
  const long = await rung(5000)
  rows.push(growthRow(`one rung of a ladder of 5,000 (${long.seconds.toFixed(1)} s)`, long, await rung(500)))
  targetTable(rows)
} finally {
  rmSync(folder, { recursive: true })
}
