// Where each further thread of `builtin` starts.
import { workerData } from 'node:worker_threads'
import type { News, Order } from './threads.ts'
import { verify } from './verify.ts'

const { query, budget, index, count, port } = workerData as Order
const tell = (news: News): void => port.postMessage(news)
let hasBegun = false

function seats(): number {
  if (!hasBegun) tell('ready')
  hasBegun = true
  return count
}

void verify(query, 'builtin', { ...budget, seat: { index, count: seats } }).then(
  // The first seat replays a violation on the whole program.
  (finding) => tell(finding.kind === 'violation' ? { ...finding, replayed: undefined } : finding),
  (error: Error) => tell({ kind: 'error', reason: error.message }),
)
