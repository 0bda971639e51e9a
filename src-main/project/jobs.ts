import type { ContextWith } from '../runner/context.ts'
import type { SUITE_JOBS } from '../suite/jobs.ts'
import type { TRUTH_JOBS } from '../truth/jobs.ts'

export const PROJECT_JOBS = {
  async surveyTop() {
    await import('../language/iec/front-end.ts')
    return (await import('./survey.ts')).survey
  },
  findingsIn: async () => (await import('./findings.ts')).findingsIn,
  usableNames: async () => (await import('./findings.ts')).usableNames,
  plantWarnings: async () => (await import('./plant-checks.ts')).plantWarnings,
  compareVersions: async () => (await import('./compare.ts')).compareVersions,
  failureOf: async () => (await import('./survey.ts')).failureOf,
}

export type ProjectContext = ContextWith<typeof SUITE_JOBS & typeof TRUTH_JOBS & typeof PROJECT_JOBS>
