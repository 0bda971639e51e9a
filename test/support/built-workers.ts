// A worker starts several times faster from the build than from source.
import { join } from 'node:path'
import { vi } from 'vitest'

vi.mock('../../src-main/runner/entry.ts', async (original) => ({
  ...(await original<object>()),
  workerEntry: () => join(import.meta.dirname, '../../out/main/worker.js'),
}))
