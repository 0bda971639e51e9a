import { fileURLToPath } from 'node:url'
import { loaderArguments, runsFromSource } from '../io/locations.ts'

/** The arguments that make Node run a file of ours, which is TypeScript unless it was bundled. */
export function nodeArguments(file: string): string[] {
  if (!file.endsWith('.ts')) return [file]
  return [...loaderArguments(), file]
}

/** The one file that workers, guardians and cluster jobs start from. */
export function workerEntry(): string {
  const path = runsFromSource ? '../hosts/worker.ts' : './worker.js'
  return fileURLToPath(new URL(path, import.meta.url))
}

/** Makes Electron's executable act as Node. */
export const NODE_ENVIRONMENT = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {}
