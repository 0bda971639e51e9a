/** Seeded random numbers (xorshift). A library's generator would cost more than the gates that they drive. */
export class Random {
  constructor(private seed = 0x2545f491) {}

  /** 32 of them. */
  bits(): number {
    this.seed ^= this.seed << 13
    this.seed ^= this.seed >>> 17
    this.seed ^= this.seed << 5
    return Math.imul(this.seed, 0x9e3779bb) ^ (this.seed >>> 16)
  }

  below(limit: number): number {
    return (this.bits() >>> 0) % limit
  }

  pick<T>(options: readonly T[]): T {
    return options[this.below(options.length)]
  }
}
