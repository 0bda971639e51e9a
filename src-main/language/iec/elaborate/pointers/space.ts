/**
 * Pointers, references and interfaces, in a program that stays flat. Each variable whose address is taken gets a base
 * in a made-up address space. An access through an address is a case split over the variables that `flow.ts` finds for
 * it, and an error in every other case. Code that comes later can add to those, so the top is lowered again, on the same
 * cells, until none has grown.
 */
import { read, TRUE } from '../../../../program/build.ts'
import type { Expression, Statement, Variable } from '../../../../program/program.ts'
import type { Range } from '../../../../program/types.ts'
import { countOf } from '../model/data-types.ts'
import { elementCount } from '../model/element-count.ts'
import { BOOL } from '../model/elementary.ts'
import { Diagnostics, problem } from '../model/errors.ts'
import type { DataType, Field } from '../model/model.ts'
import { pointerOf, PVOID } from '../model/pointer-types.ts'
import type { Frame } from '../values/frame.ts'
import { ancestry, OUTSIDE, REFERENCE_ENDING, type Cell, type Memory } from '../values/memory.ts'
import { Flow, fromOutside } from './flow.ts'
import { isBit, isBitArray, mostBytes } from './layout.ts'
import { processorAt, type Packing } from './packing.ts'
import { joined, NOWHERE, offset, VAGUE, type Pointee } from './targets.ts'

/** A whole variable, as far as arithmetic on an address can go. In an array of instances there is one for each. */
export interface MemoryObject {
  cell: Cell
  /** Of a fixed address. What lies outside has the address that its pointer starts the cycle with. */
  base?: bigint
  /** From one of them to the next. A power of two. */
  pitch: number
  /** On the heap: the bytes that are allocated in each. */
  lengths?: Cell
  /** Of what lies outside: the pointer, and the copy of it that is its address. */
  outside?: { pointer: Cell; base: Cell }
}

/** Room on either side of a variable, in which a stray address meets no other. Later ones get less, to fit more. */
export const marginAt = (base: bigint): bigint => (base < 1n << 30n ? 1n << 19n : LEAST_MARGIN)

export const LEAST_MARGIN = 1n << 12n

const END_OF_SPACE = 1n << 31n

/** Beyond this, memory outside gives any value at each read. */
const MOST_OUTSIDE_BYTES = 4096

interface Question {
  find: () => Pointee
  answer: Pointee
}

export class Space {
  readonly flow: Flow
  /** The variables that the environment writes, and those that a pointer from outside may lead to. */
  readonly free = new Set<Cell>()
  private readonly exposed = new Set<Cell>()
  /** Those of them whose address has got out, so that a pointer of any type may lead into them. */
  private readonly escaped = new Set<Cell>()
  /** Holds every address that is stored in memory outside. */
  readonly leaked: Cell
  /** Holds those that stand-ins are given, which use them only when they are called. */
  readonly lent: Cell
  /** The VAR_IN_OUTs that are used outside the call that sets them. */
  readonly kept = new Set<Field>()
  /** What works on the model's own addresses, and so shows nothing of the real ones. */
  readonly plumbing = new WeakSet<Statement>()
  isInPlumbing = false
  /** What is left to do once the pass has met all that it uses. */
  afterwards: (() => void)[] = []
  /** The last pass that may be made cannot rely on what is known so far. */
  isLastPass = false
  isStale = false
  private questions: Question[] = []
  /** Which cells the code of this pass would be different for, if they were exposed. */
  private exposures: ((cell: Cell) => boolean)[] = []
  private usesEscaped = false
  private readonly objects = new Map<Cell, MemoryObject>()
  private readonly lasting = new Map<string, Cell>()
  private counts = new Map<string, number>()
  /** By the prefix of a call: whether it runs now. Only for those that shared code has asked about. */
  private readonly running = new Map<string, Cell>()
  private next = 2n * marginAt(0n)

  constructor(
    private readonly memory: Memory,
    readonly packings: Packing[],
  ) {
    this.flow = new Flow(memory, packings, (cell) => this.givenTo(cell))
    this.leaked = memory.root('$leaked', PVOID, { storage: 'temp', generated: true })
    this.lent = { ...this.leaked, name: '$lent' }
  }

  restart(): void {
    this.flow.restart()
    this.questions = []
    this.exposures = []
    this.usesEscaped = false
    this.afterwards = []
    this.counts = new Map()
    this.running.clear()
    this.isStale = false
  }

  /** Asks for another pass, since code that is already lowered has missed something. */
  invalidate(): void {
    this.isStale = true
  }

  get isUsed(): boolean {
    return this.objects.size > 0 || this.questions.length > 0
  }

  /** Whether the code of this pass was lowered with all that is known now. */
  get isStable(): boolean {
    return !this.isStale && this.questions.every(({ find, answer }) => joined(answer, find()) === answer)
  }

  /** Whether some access may go to memory outside. */
  get leadsOutside(): boolean {
    return this.questions.some(({ find }) => find().outside)
  }

  /** Where the address may lead, from the code that is being lowered. */
  ask({ lowering, calls }: Frame, pointee: () => Pointee): Pointee {
    this.flow.follow(lowering.emitted)
    // A routine that its calls share has no one caller.
    const find = lowering.sharesCalls ? pointee : (): Pointee => this.living(pointee(), calls)
    const answer = this.isLastPass ? joined(find(), VAGUE) : find()
    this.questions.push({ find, answer })
    return answer
  }

  expose(cells: Iterable<Cell>, hasEscaped: boolean): void {
    for (const cell of cells) {
      if (ancestry(cell).at(-1)!.call !== undefined || this.objectAround(cell)?.outside) continue
      const isNew = this.exposed.size < this.exposed.add(cell).size
      const isNewlyOut = hasEscaped && this.escaped.size < this.escaped.add(cell).size
      if (this.isStale || !(isNew || isNewlyOut)) continue
      if (isNew && this.exposures.some((matters) => matters(cell))) this.invalidate()
      if (isNewlyOut && this.usesEscaped) this.invalidate()
    }
  }

  exposedAmong(test: (cell: Cell) => boolean): Cell[] {
    this.exposures.push(test)
    return [...this.exposed].filter(test)
  }

  escapedCells(): Cell[] {
    this.usesEscaped = true
    return [...this.escaped]
  }

  /** The object that a cell or an instance around it is, if that has been given addresses. */
  objectAround(cell: Cell): MemoryObject | undefined {
    return this.objects.get(ancestry(cell).at(-1)!)
  }

  /** A cell that is the same in every pass. */
  lastingCell(key: string, make: () => Cell): Cell {
    if (!this.lasting.has(key)) this.lasting.set(key, make())
    return this.lasting.get(key)!
  }

  /** A temporary of the running call that an address may lead to. */
  addressable({ routine, prefix }: Frame, type: DataType): Cell {
    const call = routine ? prefix : ''
    const key = `${call}:${type.name}`
    const count = this.counts.get(key) ?? 0
    this.counts.set(key, count + 1)
    return this.lastingCell(`${key}:${count}`, () => ({ ...this.memory.temporary(type, 'argument'), call }))
  }

  /** The outermost part of a variable that arithmetic on an address in the cell can reach. */
  wholeOf(cell: Cell): Cell {
    const { parent, field } = cell
    if (!parent || parent.type.kind === 'instance' || parent.type.kind === 'absent' || this.objects.has(cell))
      return cell
    // A member with an address of its own lies there.
    if (!cell.key.startsWith(parent.key)) return cell
    const [packing] = this.packings
    return (field ? isBit(field, packing) : isBitArray(parent.type, packing)) ? cell : this.wholeOf(parent)
  }

  objectOf(part: Cell): MemoryObject {
    const cell = this.wholeOf(part)
    const { outside } = this.objectAround(cell) ?? {}
    // The members of an instance outside are reached from its address.
    return outside ? this.objectAround(cell)! : (this.objects.get(cell) ?? this.place(cell))
  }

  /** Gives a whole variable its addresses. */
  place(cell: Cell, lengths?: Cell): MemoryObject {
    const pitch = 2 ** Math.ceil(Math.log2(2 * mostBytes(cell.type, this.packings) + 16))
    const object = { cell, base: this.next, pitch, lengths }
    this.next += BigInt(pitch * countOf(cell.dimensions)) + 2n * marginAt(this.next)
    if (this.next >= END_OF_SPACE)
      throw problem('limit', 'The limit on the memory that pointers lead to (2 GiB) is exceeded', cell.traits.span)
    this.objects.set(cell, object)
    return object
  }

  /** All addresses that have been given out, with their margins. */
  get inUse(): Range {
    return { low: marginAt(0n), high: this.next }
  }

  /** The objects outside that this pass has used. */
  outsideObjects(): MemoryObject[] {
    return [...this.objects.values()].filter(({ outside }) => outside?.base.variable)
  }

  /** Reads as the start of the region, and tells the analysis so. A constant would be folded away. */
  anchor(region: Cell, address: bigint): Expression {
    const cell = this.lastingCell(`${address}:${region.name}`, () => {
      const made = this.memory.temporary(PVOID, 'address', address)
      this.flow.definite.add(made)
      this.flow.add(made, this.startOf(region))
      return made
    })
    return read(this.memory.variable(cell))
  }

  startOf(region: Cell): Pointee {
    return { targets: new Map([[region, this.packings.map(() => offset(0))]]), vague: false }
  }

  noteFree(cell: Cell): void {
    this.free.add(cell)
    this.flow.add(cell, this.givenTo(cell))
  }

  /** Code that calls share cannot tell from its place whether the call that a variable belongs to has ended. */
  isAlive({ lowering, prefix }: Frame, region: Cell): Expression {
    const { call } = ancestry(region).at(-1)!
    if (!call || call === prefix || !lowering.sharesCalls || lowering.simulation) return TRUE
    if (!this.running.has(call)) this.running.set(call, this.memory.temporary(BOOL, 'running'))
    return read(this.memory.variable(this.running.get(call)!))
  }

  /** All code that can run inside a call is lowered when the call is, so none that asks later does. */
  runningFlagOf({ prefix }: Frame): Variable | undefined {
    return this.running.get(prefix)?.variable
  }

  /** A variable of a call that has ended is no longer there. */
  private living(pointee: Pointee, calls: string[]): Pointee {
    const lives = ([region]: [Cell, unknown]): boolean => {
      const { call } = ancestry(region).at(-1)!
      return !call || calls.includes(call)
    }
    const targets = [...pointee.targets].filter(lives)
    return targets.length === pointee.targets.size ? pointee : { ...pointee, targets: new Map(targets), vague: true }
  }

  private givenTo(cell: Cell): Pointee {
    if (cell.traits.storage !== 'input' && !this.free.has(cell)) return NOWHERE
    const own = pointerOf(cell.type) && this.memoryBehind(cell)
    return joined(fromOutside(cell), own ? this.startOf(own) : NOWHERE)
  }

  /** What a free pointer or reference leads to has variables of its own, which properties can name. */
  private memoryBehind(pointer: Cell): Cell | undefined {
    const { kind, target } = pointerOf(pointer.type)!
    const { name, dimensions, traits } = pointer
    if (kind === 'interface' || traits.generated || dimensions.length > 0 || this.objectAround(pointer)?.outside)
      return undefined
    const type = new Diagnostics().attempt(() => {
      elementCount(target(), traits.span!)
      return target().kind !== 'absent' && mostBytes(target(), this.packings) <= MOST_OUTSIDE_BYTES
        ? target()
        : undefined
    })
    return (
      type &&
      this.lastingCell(`^${name}`, () => {
        const shown = kind === 'reference' ? name.replace(REFERENCE_ENDING, '') : `${name}^`
        const root = this.memory.root(shown, type, { storage: 'input', role: 'in-out', span: traits.span })
        const cell = { ...root, key: `${OUTSIDE}${root.key}` }
        const outside = { pointer, base: this.memory.temporary(PVOID, 'outside') }
        this.objects.set(cell, { cell, pitch: 2 * MOST_OUTSIDE_BYTES, outside })
        return cell
      })
    )
  }
}

const spaces = new WeakMap<Memory, Space>()

export function spaceOf(frame: Frame): Space {
  const { memory } = frame.lowering
  if (!spaces.has(memory)) spaces.set(memory, new Space(memory, processorAt(frame).packings))
  return spaces.get(memory)!
}
