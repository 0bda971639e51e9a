// Where each further thread of `builtin` starts. It takes one order after the other.
import { workerData } from 'node:worker_threads'
import type { Finding } from '../../program/verdict.ts'
import type { Exhaustion } from '../core/budget.ts'
import { STATES, type Line, type News, type Order } from './threads.ts'
import { verify } from './verify.ts'

const { port, state } = workerData as Line

const poll = (): (Exhaustion & { kind: 'timeout' }) | undefined =>
  Atomics.load(state, 0) === STATES.working ? undefined : { kind: 'timeout', reason: 'the run is over' }

port.on('message', async ({ id, query, budget, index, count }: Order) => {
  const tell = (finding?: Finding): void => port.postMessage({ id, finding } satisfies News)
  let hasBegun = false
  const seats = (): number => {
    if (!hasBegun) tell()
    hasBegun = true
    return count
  }
  await verify(query, 'builtin', { ...budget, seat: { index, count: seats, poll } }).then(
    // The first seat replays a violation on the whole program.
    (finding) => tell(finding.kind === 'violation' ? { ...finding, replayed: undefined } : finding),
    (error: Error) => tell({ kind: 'error', reason: error.message }),
  )
  Atomics.store(state, 0, STATES.idle)
})
