/** Proofs and violations behind timers of 30 s, 5 min and 1 h, against SPIN on one plain 30,000-cycle timer. */
import { lacks } from '../support/needs.ts'
import { median, targetTable, timedRun } from './engine-common.ts'
import { timeGaps } from './engine-time-gaps.ts'
import { timerTasks } from './engine-timer-tasks.ts'

const PRESETS = { '30 s': 30_000, '5 min': 300_000, '1 h': 3_600_000 }
const SECONDS = 60
const GAP_SECONDS = 10

if (lacks('spin', 'gcc')) process.exit(0)

const [plain] = timerTasks(PRESETS['5 min'])
const references = []
for (let round = 0; round < 3; round++) references.push(await timedRun(plain.task, 'spin', SECONDS))
if (references.some(({ verdict }) => verdict !== plain.expected))
  throw new Error('SPIN does not find the plain violation')
const spin = median(references.map(({ seconds }) => seconds))
console.log(`SPIN takes ${spin.toFixed(2)} s for the plain timer.\n`)

const rows = []
for (const [label, preset] of Object.entries(PRESETS)) {
  const runs = []
  for (const entry of timerTasks(preset)) runs.push({ ...entry, ...(await timedRun(entry.task, 'builtin', SECONDS)) })
  for (const [kind, expected] of [
    ['proofs', 'true'],
    ['violations', 'false'],
  ]) {
    const group = runs.filter((run) => run.expected === expected).sort((a, b) => b.seconds - a.seconds)
    const inTime = group.filter(({ verdict, seconds }) => verdict === expected && seconds <= 3 * spin)
    const [{ name, seconds }] = group
    const measured = `${inTime.length} of ${group.length}; median ${median(group.map((run) => run.seconds)).toFixed(2)} s, slowest ${seconds.toFixed(2)} s (${name})`
    rows.push([
      `${label}: ${kind} right and in time`,
      measured,
      `each in ${(3 * spin).toFixed(2)} s`,
      inTime.length === group.length,
    ])
  }
}
for (const { name, task, expected } of timeGaps) {
  const { verdict, seconds } = await timedRun(task, 'builtin', GAP_SECONDS)
  rows.push([name, `${verdict} in ${seconds.toFixed(2)} s`, `${expected} in ${GAP_SECONDS} s`, verdict === expected])
}
targetTable(rows)
