/** Takes out of a script all that its violation does not need. The simulator confirms each step. */
import type { Value } from '../../program/types.ts'
import type { Player, Script, Stretch } from './script.ts'

/** Each pass may make room for the next. More than this many rarely gain anything. */
const MOST_PASSES = 4

const without = <T>(entries: Map<string, T>, isDropped: (key: string) => boolean): Map<string, T> =>
  new Map([...entries].filter(([key]) => !isDropped(key)))

/** Offers all the items, and then each half of what is refused. */
function byHalves<T>(items: T[], offer: (some: T[]) => boolean, hasTime: () => boolean): void {
  if (items.length === 0 || !hasTime() || offer(items) || items.length === 1) return
  const half = items.length >> 1
  for (const part of [items.slice(half), items.slice(0, half)]) byHalves(part, offer, hasTime)
}

/** Moves from a value that is accepted towards one that is not. */
function bisect(accepted: bigint, refused: bigint, offer: (value: bigint) => boolean): void {
  for (let [good, bad] = [accepted, refused]; good - bad > 1n || bad - good > 1n;) {
    const middle = (good + bad) / 2n
    if (offer(middle)) good = middle
    else bad = middle
  }
}

class Minimiser {
  gains = 0

  constructor(
    private readonly player: Player,
    public script: Script,
    /** Gives the cycle in which the script fails as it should, if it does. */
    private readonly failsAt: (script: Script) => number | undefined,
    private readonly hasTime: () => boolean,
  ) {}

  /** Stretches keep their places until the step is over, so that it can go on counting them. */
  pass(): void {
    const steps = [this.dropWhole, this.setOnce, this.dropStretches, this.dropSingly, this.shorten, this.simplify]
    for (const step of steps) {
      const before = this.gains
      step.call(this)
      if (this.gains === before) continue
      this.script = this.player.tidied(this.script, this.hasTime() ? this.failsAt(this.script) : undefined)
    }
  }

  private offer(candidate: Script): boolean {
    if (!this.hasTime() || this.failsAt(candidate) === undefined) return false
    this.script = candidate
    this.gains++
    return true
  }

  private keysOf({ sets, choices }: Stretch): string[] {
    return [...sets.keys(), ...choices.keys()]
  }

  private offerWithout(isDropped: (key: string, at: number) => boolean): boolean {
    return this.offer(
      this.script.map(({ cycles, sets, choices }, at) => ({
        cycles,
        sets: without(sets, (key) => isDropped(key, at)),
        choices: without(choices, (key) => isDropped(key, at)),
      })),
    )
  }

  private dropWhole(): void {
    const offer = (keys: string[]): boolean => {
      const dropped = new Set(keys)
      return this.offerWithout((key) => dropped.has(key))
    }
    byHalves([...new Set(this.script.flatMap((each) => this.keysOf(each)))], offer, this.hasTime)
  }

  /** What is set again and again may need only its last value, from the start. */
  private setOnce(): void {
    for (const name of new Set(this.script.flatMap(({ sets }) => [...sets.keys()]))) {
      const setting = this.script.filter(({ sets }) => sets.has(name))
      if (setting.length < 2 || !this.hasTime()) continue
      const [first, ...rest] = this.script.map((each) => ({ ...each, sets: without(each.sets, (key) => key === name) }))
      first.sets.set(name, setting.at(-1)!.sets.get(name)!)
      this.offer([first, ...rest])
    }
  }

  private dropSingly(): void {
    const offer = (items: string[]): boolean => {
      const dropped = new Set(items)
      return this.offerWithout((key, at) => dropped.has(`${at} ${key}`))
    }
    byHalves(
      this.script.flatMap((each, at) => this.keysOf(each).map((key) => `${at} ${key}`)),
      offer,
      this.hasTime,
    )
  }

  /** What a dropped stretch sets is set by the next, unless that sets it itself. Later ones go first. */
  private dropStretches(): void {
    const offer = (places: number[]): boolean => {
      const [from, next] = [places[0], places.at(-1)! + 1]
      const sets = new Map(this.script.slice(from, next + 1).flatMap((each) => [...each.sets]))
      return this.offer(this.script.toSpliced(from, places.length + 1, { ...this.script[next], sets }))
    }
    byHalves([...this.script.keys()].slice(0, -1), offer, this.hasTime)
  }

  private shorten(): void {
    for (let at = this.script.length - 1; at >= 0; at--) {
      const { cycles, sets, choices } = this.script[at]
      if (cycles === 1) continue
      const lasting = (count: bigint): boolean =>
        this.offer(this.script.with(at, { sets, choices, cycles: Number(count) }))
      if (!lasting(1n) && lasting(BigInt(cycles - 1))) bisect(BigInt(cycles - 1), 1n, lasting)
      const waiting = this.script[at].cycles - 1
      const repeats = choices.size > 0 || [...sets.keys()].some((name) => !this.player.elements.get(name)!.isHeld)
      if (waiting === 0 || !repeats) continue
      const quiet = { cycles: waiting, sets: new Map(), choices: new Map() }
      this.offer(this.script.toSpliced(at, 1, { cycles: 1, sets, choices }, quiet))
    }
  }

  /** A number moves towards the one before it, so that it ends at the threshold, or with only the bits that matter. */
  private simplify(): void {
    const held = new Map<string, Value>()
    for (const at of this.script.keys()) {
      for (const name of this.script[at].sets.keys()) {
        const { rest, isHeld, variable } = this.player.elements.get(name)!
        const now = (): Value => this.script[at].sets.get(name)!
        const offer = (value: Value): boolean =>
          this.hasTime() &&
          this.offer(this.script.with(at, { ...this.script[at], sets: new Map(this.script[at].sets).set(name, value) }))
        const before = held.get(name) ?? rest
        if (typeof before === 'bigint' && variable.type.kind === 'int' && !variable.type.members && !variable.text)
          simplifyWhole(now as () => bigint, before, variable.type.bits, offer)
        if (typeof before === 'number') simplifyReal(now() as number, offer)
        if (isHeld) held.set(name, now())
      }
    }
  }
}

function simplifyWhole(now: () => bigint, before: bigint, bits: number, offer: (value: bigint) => boolean): void {
  if (now() === before) return
  if (now() < 0n && before >= 0n) offer(BigInt.asUintN(bits - 1, now()))
  if (now() >= 0n && before >= 0n) {
    for (let mask = 1n << BigInt(bits - 1); mask > 0n; mask >>= 1n)
      if ((now() ^ before) & mask && (now() ^ mask) !== before) offer(now() ^ mask)
  }
  const nearer = now() + (now() > before ? -1n : 1n)
  const isOneBit = ((now() ^ before) & ((now() ^ before) - 1n)) === 0n
  // One bit of a word is as plain as it gets, unless its neighbour does as well, which shows a threshold.
  if (nearer === before || (isOneBit && now() < before) || !offer(nearer)) return
  bisect(nearer, before, offer)
}

/** Whole numbers up to this are exact in a REAL. */
const LARGEST_PLAIN_REAL = 2 ** 24

function simplifyReal(value: number, offer: (value: number) => boolean): void {
  const size = Number.isNaN(value) ? LARGEST_PLAIN_REAL : Math.min(Math.ceil(Math.abs(value)), LARGEST_PLAIN_REAL)
  const sign = value < 0 ? -1 : 1
  const sized = (whole: bigint): boolean => offer(sign * Number(whole))
  if (size === 0) return
  if (Math.abs(value) === size ? size > 1 && sized(BigInt(size - 1)) : sized(BigInt(size)))
    bisect(BigInt(size), 0n, sized)
}

export function minimise(
  player: Player,
  script: Script,
  failsAt: (script: Script) => number | undefined,
  hasTime: () => boolean,
): Script {
  const minimiser = new Minimiser(player, script, failsAt, hasTime)
  for (let passes = 0, gains = -1; passes < MOST_PASSES && gains < minimiser.gains && hasTime(); passes++) {
    gains = minimiser.gains
    minimiser.pass()
  }
  return minimiser.script
}
