import type { Literal } from '../../../circuit/aig/aig.ts'
import type { Model } from '../../../circuit/reduce/model.ts'
import type { Resumable } from '../../core/resumable.ts'
import type { BitRun } from '../../core/run.ts'
import { broadcast, laneOf, LANES, Lanes, lowestLane } from '../../solvers/simulators/lanes.ts'
import { leapFurthest, leapInputs } from '../../solvers/simulators/leaps.ts'
import { Stimulus } from '../../solvers/simulators/stimulus.ts'
import type { Aim } from './aim.ts'

/** 32 runs that start together. */
interface Episode {
  from?: Landmark
  start: Int32Array
  /** The inputs of each step, and the lanes that they moved on. */
  inputs: Int32Array[]
  moved: number[]
}

/** One lane of an episode, after so many steps. */
interface Position {
  episode: Episode
  lane: number
  steps: number
}

/** A state after a step that gave some gate a value that it never had before. */
interface Landmark extends Position {
  state: Uint8Array
  /** The steps from the initial state. */
  distance: number
}

/** One step in this many waits for as long as only timers and counters move. */
const LEAP_ODDS = 6
/** A pump repeats the last few steps. Each period divides the last. */
const PERIODS = [1, 2, 3, 4, 6, 12]
/** In steps, chosen by hand: how long inputs are held or repeated with no progress, and at most. */
const MIN_PUMP = 24
const MAX_HOLD = 256
const MAX_PUMP = 2 ** 20
/** Repeating goes on until the run is this many times as long as at its last progress. */
const PATIENCE = 2.5
/** For the inputs that one episode records, and for the states of all landmarks. */
const MAX_BYTES = 16 * 2 ** 20
const BYTES_PER_ARRAY = 100
/** Enough for a timer to start, run out and be seen. */
const MOST_IDLE_STEPS = 5

/** The last `count` frames that lead to the position. */
function framesTo(end: Position, count: number): Uint8Array[] {
  const frames: Uint8Array[] = []
  for (let leg: Position | undefined = end; leg; leg = leg.episode.from) {
    const { episode, lane } = leg
    const known = new Map<Int32Array, Uint8Array>()
    for (let step = leg.steps - 1; step >= 0 && frames.length < count; step--) {
      if (((episode.moved[step] >>> lane) & 1) === 0) continue
      const inputs = episode.inputs[step]
      if (!known.has(inputs)) known.set(inputs, laneOf(inputs, lane))
      frames.push(known.get(inputs)!)
    }
  }
  return frames.reverse()
}

function runTo(end: Position): BitRun {
  let first = end
  while (first.episode.from) first = first.episode.from
  return { initial: laneOf(first.episode.start, first.lane), frames: framesTo(end, Infinity) }
}

/** Random simulation that remembers the states at which it covered something new, and can go on from them. */
export class Explorer {
  private readonly lanes: Lanes
  private readonly stimulus: Stimulus
  private readonly leap: number[]
  private readonly landmarks: Landmark[] = []
  /** Literals over the lanes' slots that have never been true. */
  private readonly uncovered: Literal[] = []
  private pumped: Landmark | undefined
  private readonly maxRecordedSteps: number

  /** The `watched` signals count for coverage too. */
  constructor(
    private readonly model: Model,
    watched: Literal[] = [],
  ) {
    this.lanes = new Lanes(model, watched)
    this.stimulus = new Stimulus(model, this.lanes)
    this.leap = leapInputs(model)
    this.maxRecordedSteps = MAX_BYTES / (this.lanes.inputs.byteLength + BYTES_PER_ARRAY)
    const { firstGate, values } = this.lanes
    for (let literal = 2 * firstGate; literal < 2 * values.length; literal++) this.uncovered.push(literal)
  }

  /** Random steps from the start; or, if `guided`, from a landmark, most likely a recent one. Returns a violation. */
  *wander(length: number, guided: boolean): Resumable<BitRun | undefined> {
    const { lanes, stimulus, landmarks, leap } = this
    stimulus.reset()
    const from = guided ? landmarks.at(-1 - stimulus.below(1 + stimulus.below(landmarks.length || 1))) : undefined
    const episode = this.begin(from)
    while (episode.inputs.length < Math.min(length, guided ? this.maxRecordedSteps : Infinity)) {
      this.setLeaps(leap.length > 0 && stimulus.below(LEAP_ODDS) === 0)
      const run = this.step(episode, lanes.inputs.slice())
      if (run) return run
      stimulus.vary(~episode.moved.at(-1)!)
      if (lanes.isDue) yield
    }
    return undefined
  }

  /**
   * From a recent landmark, takes the steps with which the solver covers a new condition, and between them waits or
   * holds the inputs for a while. Returns a violation.
   */
  *advance(aim: Aim): Resumable<BitRun | undefined> {
    const { lanes, stimulus, landmarks, leap } = this
    stimulus.reset()
    const episode = this.begin(
      landmarks.at(-1 - stimulus.below(1 + stimulus.below(1 + stimulus.below(landmarks.length || 1)))),
    )
    broadcast(lanes.state, laneOf(lanes.state, 0))
    episode.start.set(lanes.state)
    for (let idle = 0; idle < MOST_IDLE_STEPS && episode.inputs.length < this.maxRecordedSteps; idle++) {
      const goals = this.uncovered.map((each) => lanes.originalOf(each)).filter((each) => aim.conditions.has(each >> 1))
      const inputs = yield* aim.inputsFor(laneOf(lanes.state, 0), goals)
      if (inputs) broadcast(lanes.inputs, inputs)
      else this.setLeaps(leap.length > 0)
      if (inputs) idle = -1
      const run = this.step(episode, lanes.inputs.slice())
      if (run) return run
      yield
    }
    return undefined
  }

  /** Holds random inputs from the start until no timer runs any more. Returns a violation. */
  *hold(): Resumable<BitRun | undefined> {
    const { lanes, leap } = this
    this.stimulus.reset()
    const episode = this.begin()
    for (let idle = 0; idle < MIN_PUMP && episode.inputs.length < MAX_HOLD; idle++) {
      this.setLeaps(true)
      if (leap.some((index) => lanes.inputs[index] !== 0)) idle = 0
      const run = this.step(episode, lanes.inputs.slice())
      if (run) return run
      if (lanes.isDue) yield
    }
    return undefined
  }

  /**
   * Repeats what led to the newest landmark, which drives a counter on if that moved it. A counter reaches a new bit
   * each time that it doubles, so the pump goes on for about as long again as it has come. Returns a violation.
   */
  *pump(): Resumable<BitRun | undefined> {
    const { lanes, landmarks, leap } = this
    const from = landmarks.at(-1)
    if (!from || from === this.pumped) return undefined
    // Without leaps, the steps share their inputs.
    const most = leap.length > 0 ? this.maxRecordedSteps : MAX_PUMP
    const episode = this.begin(from)
    const pattern = this.patternOf(from)
    const patience = (): number => Math.min(most, MIN_PUMP + PATIENCE * landmarks.at(-1)!.distance - from.distance)
    for (let step = 0; step < patience(); step++) {
      const inputs = pattern[step % pattern.length]
      lanes.inputs.set(inputs)
      this.setLeaps(leap.length > 0)
      const run = this.step(episode, leap.length > 0 ? lanes.inputs.slice() : inputs)
      if (run) return run
      if (lanes.isDue) yield
    }
    this.pumped = landmarks.at(-1)
    return undefined
  }

  /** The first lanes repeat the last steps with each period. The others hold the very last, and toggle or flip one input. */
  private patternOf(landmark: Landmark): Int32Array[] {
    const { inputs } = this.model
    const longest = PERIODS.at(-1)!
    const recent = framesTo(landmark, longest)
    const flags = inputs.flatMap(({ word }, index) => (word.node.type.kind === 'bool' ? index : []))
    const offset = this.stimulus.below(flags.length || 1)
    return Array.from({ length: longest }, (_, step) => {
      const values = new Int32Array(inputs.length)
      for (let lane = 0; lane < LANES; lane++) {
        const period = Math.min(PERIODS[lane] ?? 1, recent.length)
        recent.at((step % period) - period)!.forEach((bit, index) => (values[index] |= bit << lane))
        const toggles = lane >= PERIODS.length && (step % 2 === 0 || lane % 2 === 0) && flags.length > 0
        if (toggles) values[flags[(offset + lane) % flags.length]] ^= 1 << lane
      }
      return values
    })
  }

  private begin(from?: Landmark): Episode {
    if (from) {
      broadcast(this.lanes.state, from.state)
      broadcast(this.lanes.inputs, framesTo(from, 1)[0])
    }
    return { from, start: this.lanes.state.slice(), inputs: [], moved: [] }
  }

  private setLeaps(furthest: boolean): void {
    for (const index of this.leap) this.lanes.inputs[index] = 0
    if (furthest) leapFurthest(this.lanes, this.model, this.leap)
  }

  /** `inputs` is a lasting copy of the lanes' inputs. */
  private step(episode: Episode, inputs: Int32Array): BitRun | undefined {
    const { lanes, model } = this
    lanes.evaluate()
    const bad = lanes.get(model.bad)
    const moved = lanes.get(model.proceeds)
    const steps = episode.inputs.push(inputs)
    episode.moved.push(moved | bad)
    if (bad !== 0) return runTo({ episode, lane: lowestLane(bad), steps })
    lanes.advance(moved)
    this.noteLandmarks(episode, moved)
    return undefined
  }

  private noteLandmarks(episode: Episode, moved: number): void {
    const { uncovered, lanes } = this
    const { values } = lanes
    if (this.landmarks.length * lanes.state.length > MAX_BYTES) this.landmarks.splice(0, this.landmarks.length >> 1)
    let chosen = 0
    for (let at = uncovered.length - 1; at >= 0; at--) {
      const literal = uncovered[at]
      const covering = (values[literal >> 1] ^ -(literal & 1)) & moved
      if (covering === 0) continue
      if ((covering & chosen) === 0) {
        const lane = 31 - Math.clz32(covering)
        const steps = episode.inputs.length
        const distance = steps + (episode.from?.distance ?? 0)
        chosen |= 1 << lane
        this.landmarks.push({ episode, lane, steps, distance, state: laneOf(lanes.state, lane) })
      }
      uncovered[at] = uncovered[uncovered.length - 1]
      uncovered.pop()
    }
  }
}
