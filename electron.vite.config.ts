import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

const fromRoot = (path: string): string => resolve(import.meta.dirname, path)

/** Pure JavaScript that a command loads at start. One bundled file loads far faster than a package's many. */
const INLINED = [
  '@exodus/bytes',
  'commander',
  'csv-parse',
  'execa',
  'kysely',
  'p-limit',
  'pure-rand',
  'saxes',
  'yaml',
  'zod',
]

export default defineConfig({
  main: {
    build: {
      // The same files run under plain Node, which is older than Electron's.
      target: 'node20',
      externalizeDeps: { exclude: INLINED, include: ['sqlite-node20'] },
      rolldownOptions: {
        input: {
          cli: fromRoot('src-main/hosts/cli/main.ts'),
          worker: fromRoot('src-main/hosts/worker.ts'),
          thread: fromRoot('src-main/engine/portfolio/thread.ts'),
          desktop: fromRoot('src-main/hosts/desktop/main.ts'),
          index: fromRoot('src-main/index.ts'),
        },
        preserveEntrySignatures: 'allow-extension',
        // Flat, so that `../../resources` means the same in the bundle as in src-main/<folder>/.
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { preload: fromRoot('src-preload/preload.ts') },
        // A sandboxed preload script cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: fromRoot('src-renderer'),
    plugins: [vue({ features: { optionsAPI: false } })],
    build: {
      outDir: fromRoot('out/renderer'),
      // The page also runs in the user's own browser.
      target: 'es2023',
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: fromRoot('src-renderer/index.html') },
    },
  },
})
