import { defineConfig } from 'vitest/config'
import { isBuildCurrent } from './scripts/steps.js'

// Tests named *.full.test.ts need a verifier, a compiler, a browser or ../shared.
const full = 'test/**/*.full.test.ts'
// These only compute, so they share their modules. Loading those takes longer than most of the tests.
const pure = 'test/{circuit,encode,engine,language,program,properties}/**/!(vendors).test.ts'
// Starting a process takes several times longer on Windows.
const timeout = process.platform === 'win32' ? 180_000 : 60_000
const quick = { testTimeout: timeout, hookTimeout: timeout }
// Other processes start from the build if it is of these very sources.
const built = isBuildCurrent() && { env: { BUILD_IS_CURRENT: '1' }, setupFiles: ['test/support/built-workers.ts'] }

export default defineConfig({
  test: {
    maxWorkers: 2,
    coverage: { include: ['src-main/**/*.ts'], reporter: ['text-summary', 'html'] },
    projects: [
      {
        test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: [full, pure], ...quick, ...built },
      },
      { test: { name: 'quick-pure', include: [pure], exclude: [full], isolate: false, ...quick } },
      { test: { name: 'full', include: [full], testTimeout: 600_000, hookTimeout: 300_000, ...built } },
      { test: { name: 'electron', include: ['test/**/*.electron.ts'], testTimeout: 600_000 } },
    ],
  },
})
