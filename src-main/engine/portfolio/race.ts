/** The one scheduler: it runs computations in turns on one thread. */
import type { Exhaustion, Limits } from '../core/budget.ts'
import { abandon, type Resumable } from '../core/resumable.ts'
import { weightsFor, type Seat } from '../core/seats.ts'

export interface Runner<T> {
  name: string
  steps: Resumable<T>
  /** Its part of the time, relative to the others'. It may change during the race, and 0 retires the runner. */
  share: number
  /** What it will have for most of the race, which decides its seat. */
  usualShare?: number
  /** It starts once a runner with a share of 1 has had this long. */
  delayMs: number
}

/** Longer turns are kinder to the caches, short ones answer easy questions sooner. So they grow with the race. */
const MIN_SLICE_MS = 1
const MAX_SLICE_MS = 25
const SLICE_GROWTH = 1 / 8

/** Goes on until `judge` makes something of a runner's result. Undefined if all have finished before that. */
export function* race<T, Verdict>(
  runners: Runner<T>[],
  limits: Limits,
  judge: (name: string, result: T) => Resumable<Verdict | undefined>,
  seat?: Seat,
): Resumable<Verdict | Exhaustion | undefined> {
  let running = runners.map((runner) => ({ runner, clock: runner.delayMs, weight: 1 }))
  let seats = 1
  try {
    while (running.length > 0) {
      const exhaustion = limits.exhaustion()
      if (exhaustion) return exhaustion
      if (seat && seat.count() !== seats) {
        const weights = weightsFor(
          runners.map(({ usualShare, share }) => usualShare ?? share),
          seat.index,
          (seats = seat.count()),
        )
        for (const each of running) each.weight = weights[runners.indexOf(each.runner)]
      }
      const turn = running.reduce((least, each) => (each.clock < least.clock ? each : least))
      const { name, steps, share } = turn.runner
      const slice = Math.min(MAX_SLICE_MS, MIN_SLICE_MS + SLICE_GROWTH * turn.clock)
      const start = performance.now()
      let step = steps.next()
      while (!step.done && !step.value && turn.runner.share === share && performance.now() - start < slice)
        step = steps.next()
      turn.clock += (performance.now() - start) / (share * turn.weight)
      running = running.filter((each) => each.runner.share > 0 && !(step.done && each === turn))
      const verdict = step.done ? yield* judge(name, step.value) : void (yield step.value)
      if (verdict !== undefined) return verdict
    }
    return undefined
  } finally {
    for (const { steps } of runners) abandon(steps)
  }
}
