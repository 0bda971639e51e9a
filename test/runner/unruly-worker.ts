// A worker whose own code misbehaves, in the way that the request's tool names.
import { serveJobs } from '../../src-main/runner/serve-jobs.ts'

const outcome = { verdict: 'true', warnings: [], freeVariables: [], commands: [], log: String(process.pid) }

const behaviours = {
  answer: () => outcome,
  grow: () => ((globalThis.kept = Buffer.alloc(400e6, 1)), outcome),
  churn() {
    const recent = new Array(50_000)
    for (let at = 0; at < 12e6; at++) recent[at % recent.length] = { at, half: at + 0.5 }
    return outcome
  },
  spin() {
    for (;;);
  },
  spinAsTool: (stopwatch) => stopwatch.during('tool', behaviours.spin),
  throw() {
    throw new TypeError('a fault of ours')
  },
  exit: () => process.exit(7),
  fillHeap() {
    for (const hoard = []; ;) hoard.push(new Array(100_000).fill(hoard.length))
  },
}

serveJobs({ run: async () => (request, _report, stopwatch) => behaviours[request.tool](stopwatch) }, process.argv[3])
