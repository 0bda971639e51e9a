import type { Command } from 'commander'
import type { Cli } from './cli.ts'

interface CommandEntry {
  summary: string
  /** Only the command that was asked for is loaded. */
  load(): Promise<{ define(command: Command, cli: Cli): void }>
}

const entry = (summary: string, load: CommandEntry['load']): CommandEntry => ({ summary, load })

export const COMMANDS: Record<string, CommandEntry> = {
  init: entry('write a first project file for a program', () => import('./commands/init.ts')),
  check: entry("verify a project's requirements, or properties of a program", () => import('./commands/check.ts')),
  diff: entry('prove two versions the same, or show how they differ', () => import('./commands/diff.ts')),
  simulate: entry('run a program cycle by cycle', () => import('./commands/simulate.ts')),
  import: entry('import programs into the workspace', () => import('./commands/import.ts')),
  bench: entry('score verifiers on a suite with known answers', () => import('./commands/bench.ts')),
  experiments: entry('list the experiments in the workspace', () => import('./commands/experiments.ts')),
  certify: entry('establish ground truth with checked evidence', () => import('./commands/certify.ts')),
  mutate: entry('inject faults and certify the mutants', () => import('./commands/mutate.ts')),
  harvest: entry('turn a library into a certified suite', () => import('./commands/harvest.ts')),
  cooperate: entry('run a verifier and its validators', () => import('./commands/cooperate.ts')),
  review: entry('list and decide conflicts between tools', () => import('./commands/review.ts')),
  study: entry('certify, mutate, run every tool and write all tables', () => import('./commands/study.ts')),
  explain: entry('find the statements behind a counterexample', () => import('./commands/explain.ts')),
  testgen: entry('make MC/DC or attack tests', () => import('./commands/testgen.ts')),
  score: entry('score tools against the ground truth', () => import('./commands/score.ts')),
  trios: entry('find the best trios and pairs of tools', () => import('./commands/trios.ts')),
  report: entry('write every table and figure of a comparison', () => import('./commands/report.ts')),
  export: entry('export one table, chart or trace', () => import('./commands/export.ts')),
  benchexec: entry('import or export BenchExec results', () => import('./commands/benchexec.ts')),
  tools: entry('list the verifiers, and which are installed', () => import('./commands/tools.ts')),
  rank: entry('rank the verifiers by their weighted features', () => import('./commands/rank.ts')),
  witness: entry('write or replay an SV-COMP violation witness', () => import('./commands/witness.ts')),
  translate: entry("write a task in a verifier's language", () => import('./commands/translate.ts')),
  bundle: entry('export or import a replication bundle', () => import('./commands/bundle.ts')),
  api: entry('call any operation of the workbench', () => import('./commands/api.ts')),
  serve: entry('show the workbench in a browser', () => import('./commands/serve.ts')),
}
