import type { ContextWith } from '../runner/context.ts'

export const EXPLAIN_JOBS = {
  explain: async () => (await import('./explain.ts')).explain,
  story: async () => (await import('./story/story.ts')).tellStory,
  tcunitTest: async () => (await import('./tcunit/export.ts')).exportTest,
  namedOutputs: async () => (await import('./named-outputs.ts')).namedOutputs,
  mcdc: async () => (await import('./mcdc/mcdc.ts')).mcdc,
  attack: async () => (await import('./attack/attack.ts')).attack,
}

export type ExplainContext = ContextWith<typeof EXPLAIN_JOBS>
