import type { Algorithm, Problem } from './problem.ts'

export interface Entrant {
  /** Reported as the method. */
  name: string
  algorithm: Algorithm
  /** As for a `Runner`. */
  share: number
  delayMs: number
}

export type Strategy = (problem: Problem) => Entrant[]

export const entrant = (name: string, algorithm: Algorithm, share = 1, delayMs = 0): Entrant => ({
  name,
  algorithm,
  share,
  delayMs,
})
