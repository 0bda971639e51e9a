/**
 * Tries small edits at the suspects on the simulator. An edit speaks for its statement if it removes the violation
 * from the counterexample and from similar ones, while the runs that were fine stay much as they were.
 */
import { builtinTools } from '../../engine/portfolio/tools.ts'
import { constant, equal, read, TRUE } from '../../program/build.ts'
import type { Expression, Statement, Variable } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import { Simulator } from '../../program/simulator.ts'
import { DINT, type Value } from '../../program/types.ts'
import type { Witness } from '../../program/witness.ts'
import { candidatesAt, withCandidates, type Candidate } from './candidates.ts'
import type { NearbyRuns } from './nearby-runs.ts'
import type { Site, Sites } from './sites.ts'

export interface Trial extends Candidate {
  /** From 0 to about 1. */
  merit: number
}

/** Cycles to simulate in all. */
const WORK = 250_000
/** A violation that an edit only puts off shows within this many more cycles. */
const AFTERMATH = 3
/** The best edits are also model-checked, since few runs cannot show that no violation is left. */
const CHECKS = { count: 8, seconds: 0.15 }
/** What is left of the merit of an edit after which a violation remains. */
const PARTIAL = 0.2

// These weights were tuned on mutants of the bundled suite, under another seed than the benchmark's.
/** Taken off for an edit that changes the outputs in every step of the passing runs. */
const DISTURBANCE = 0.2
/** Left to an edit that cuts code off: `least`, and `ofOne` divided by how much it cuts off. */
const CUTTING_OFF = { least: 0.5, ofOne: 0.3 }
const OPENING_UP = 1.2

const SITE: Variable = { name: '$trialSite', type: DINT, storage: 'state' }
const CHOICE: Variable = { name: '$trialChoice', type: DINT, storage: 'state' }

const numbered = <T>(items: T[]): Map<T, bigint> => new Map(items.map((item, index) => [item, BigInt(index + 1)]))

/** One simulator that holds every candidate behind a switch, so that it is compiled once. */
class Bench {
  work = 0
  /** The statements that have run, and the values that outputs have had, since this was cleared. */
  readonly seen = new Set<Statement | string>()
  private readonly simulator: Simulator
  private readonly start: Value[]
  private readonly outputs: number[]
  private readonly sites: Map<Site, bigint>
  private readonly choices: Map<Candidate, bigint>

  constructor({ program }: Query, sites: Sites, candidates: Candidate[], initial: Witness['initial']) {
    this.sites = numbered([...new Set(candidates.map(({ site }) => site))])
    this.choices = numbered(candidates)
    const is = (variable: Variable, number: bigint): Expression => equal(read(variable), constant(DINT, number))
    const blameable = new Set<Statement>()
    const switched = withCandidates(
      program,
      candidates,
      {
        atSite: (site) => is(SITE, this.sites.get(site)!),
        isChosen: (candidate) => is(CHOICE, this.choices.get(candidate)!),
      },
      (statement, original) => sites.of(original).site && blameable.add(statement),
    )
    this.simulator = new Simulator(
      { ...switched, variables: [...program.variables, SITE, CHOICE] },
      { initial, observe: (statement) => blameable.has(statement) && this.seen.add(statement) },
    )
    this.start = this.simulator.snapshot()
    const outputs = program.variables.filter(({ role }) => role === 'output')
    const shown =
      outputs.length > 0
        ? outputs
        : program.variables.filter(({ storage, generated }) => storage === 'state' && !generated)
    this.outputs = this.simulator.memory.slotsOf(shown)
  }

  /** Whether the run is a violation, and the outputs after each of its steps. */
  run({ steps }: Witness, candidate?: Candidate, aftermath = 0): { fails: boolean; outputs: Value[][] } {
    const { simulator } = this
    const { memory } = simulator
    simulator.restore(this.start)
    if (candidate) {
      memory.values[memory.slotOf(SITE)] = this.sites.get(candidate.site)!
      memory.values[memory.slotOf(CHOICE)] = this.choices.get(candidate)!
      if (candidate.initial) memory.values[memory.slotOf(candidate.initial[0])] = candidate.initial[1]
    }
    const outputs: Value[][] = []
    for (const [index, step] of steps.entries()) {
      for (let left = (step.repeat ?? 1) + (index === steps.length - 1 ? aftermath : 0); left > 0; left--) {
        this.work++
        const { kind } = simulator.step(step)
        if (kind !== 'completed') return { fails: kind !== 'blocked', outputs }
      }
      outputs.push(this.outputs.map((slot) => memory.values[slot]))
      for (const [at, value] of outputs.at(-1)!.entries())
        if (typeof value === 'boolean') this.seen.add(`${at} ${value}`)
    }
    return { fails: false, outputs }
  }
}

/** A run that still fails with the edit, if a short bounded search finds one. */
async function remainingViolation(query: Query, candidate: Candidate): Promise<Witness | undefined> {
  if (candidate.initial) return undefined
  const program = withCandidates(query.program, [candidate], { atSite: () => TRUE, isChosen: () => TRUE })
  const bounded = builtinTools.find(({ id }) => id === 'builtin-bounded')!
  const finding = await bounded.solve({ ...query, program }, { timeoutSeconds: CHECKS.seconds })
  return finding.kind === 'violation' ? finding.witness : undefined
}

/** The edits that remove the violation from the counterexample, best first. Suspects are tried while the work lasts. */
export async function runTrials(
  query: Query,
  sites: Sites,
  suspects: Site[],
  witness: Witness,
  { failing, passing }: NearbyRuns,
): Promise<Trial[]> {
  const candidates = candidatesAt(query.program, sites, suspects)
  const bench = new Bench(query, sites, candidates, witness.initial)
  const expected = passing.map((run) => bench.run(run).outputs)
  for (const run of [witness, ...failing]) bench.run(run)
  const seenBefore = [...bench.seen]
  const steps = Math.max(1, expected.flat().length)

  const meritOf = (candidate: Candidate): number => {
    bench.seen.clear()
    const fixed =
      [witness, ...failing].filter((run) => !bench.run(run, candidate, AFTERMATH).fails).length / (failing.length + 1)
    if (fixed < 1) return PARTIAL * fixed
    let changed = 0
    for (const [index, run] of passing.entries()) {
      const { fails, outputs } = bench.run(run, candidate)
      if (fails) return PARTIAL
      changed += expected[index].filter((values, at) =>
        values.some((value, slot) => value !== outputs[at]?.[slot]),
      ).length
    }
    // Code is written to be run: an edit that cuts some off hides the fault, and one that opens some up undoes one.
    const lost = seenBefore.filter((each) => !bench.seen.has(each)).length
    const gained = bench.seen.size - (seenBefore.length - lost)
    return (
      (1 - DISTURBANCE * Math.sqrt(changed / steps)) *
      (lost > 0 ? CUTTING_OFF.least + CUTTING_OFF.ofOne / lost : 1) *
      (gained > lost ? OPENING_UP : 1)
    )
  }
  const fixing = candidates.filter((candidate) => bench.work < WORK / 2 && !bench.run(witness, candidate).fails)
  const merits = new Map(fixing.map((candidate) => [candidate, bench.work < WORK ? meritOf(candidate) : PARTIAL / 2]))
  const ranked = (): Candidate[] => fixing.toSorted((a, b) => b.prior * merits.get(b)! - a.prior * merits.get(a)!)

  const cleared = new Set<Site>()
  for (let checks = 0; checks < CHECKS.count; checks++) {
    const next = ranked().find((candidate) => !cleared.has(candidate.site) && merits.get(candidate)! > PARTIAL)
    if (!next) break
    const run = await remainingViolation(query, next)
    if (!run) cleared.add(next.site)
    else
      for (const [each, merit] of merits)
        if (merit > PARTIAL && (each === next || bench.run(run, each).fails)) merits.set(each, PARTIAL)
  }
  return ranked().map((candidate) => ({ ...candidate, merit: candidate.prior * merits.get(candidate)! }))
}
