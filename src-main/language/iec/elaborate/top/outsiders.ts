/** Who outside the top's call tree can write a cell, and whether they can do so while the top runs. */
import { groupBy } from '../../../../io/group.ts'
import { keyOf } from '../model/data-types.ts'
import type { Field } from '../model/model.ts'
import { possibleCallees } from '../pointers/dispatch.ts'
import { keptKey } from '../pointers/kept.ts'
import type { Lowering } from '../values/frame.ts'
import { ancestry, areNested, instanceKey, memberKey, OUTSIDE, TAKEN, type Cell } from '../values/memory.ts'
import { extentIn, overlap, type Located } from './layouts.ts'
import { instancesOf } from './tasks.ts'
import { leadsTo } from './unlowered.ts'
import { OutsideCode } from './outside-code.ts'
import type { OutsideWrites, OutsideOptions, Writer } from './outside-writes.ts'

function merged(writers: Writer[]): Writer | undefined {
  if (writers.length === 0) return undefined
  const first = writers.find(({ interrupts }) => interrupts) ?? writers[0]
  return { ...first, anyValue: writers.some(({ anyValue }) => anyValue) }
}

export class Outsiders {
  private readonly code: OutsideCode
  private readonly writes: OutsideWrites
  /** The variables whose address the top's caller gets. */
  private readonly handedOut = new Set<Cell>()
  /** For each cell whose address the top's code takes, the variables that hold an address which leads to it. */
  private readonly shown = new Map<Cell, Set<Cell>>()
  /** For each cell, the VAR_IN_OUTs that the top's code gives it to. */
  private lent = new Map<Cell, Lowering['given']>()

  /** For each cell, the shared absent instances that the top's code gives it to. */
  private keepers = new Map<Cell, { instance: Cell }[]>()

  constructor(private readonly options: OutsideOptions) {
    this.code = new OutsideCode(options)
    this.writes = this.code.writes
  }

  /** Whether a hardware input can change between two reads. */
  isRefreshed({ key }: Cell): boolean {
    const { catalogue } = this.options.top.block.scope
    if (!catalogue.dialect.addresses.sharedImage || instancesOf(catalogue).length < 2) return false
    this.code.lookAround()
    return this.writes.refreshed.has(key)
  }

  handOut(cells: Cell[]): void {
    for (const cell of this.options.isClosed ? [] : cells) this.handedOut.add(cell)
  }

  show(holder: Cell, reached: () => Cell[]): void {
    for (const cell of this.options.isClosed ? [] : reached())
      this.shown.set(cell, (this.shown.get(cell) ?? new Set<Cell>()).add(holder))
  }

  lend({ given, standIns }: Lowering): void {
    if (this.options.isClosed) return
    this.lent = groupBy(given, ({ target }) => target)
    const kept = [...standIns.called].flatMap((instance) =>
      standIns.keptBy([instance]).map((target) => ({ instance, target })),
    )
    this.keepers = groupBy(kept, ({ target }) => target)
    for (const { instance, target } of kept) this.code.followCallbacks(target.type, () => this.callerOf(instance))
  }

  /** The code outside that calls a shared absent instance. */
  private callerOf({ key }: Cell): Writer | undefined {
    this.code.lookAround()
    return merged(this.writes.byKey.get(key) ?? [])
  }

  /** An instance can write what it has kept whenever other code calls it. */
  private keepersOf(cells: Cell[]): Writer[] {
    const { kept, borrowing, byKey } = this.writes
    const ofTop = cells
      .flatMap((each) => this.keepers.get(each) ?? [])
      .flatMap(({ instance }) => this.callerOf(instance) ?? [])
    const ofOthers = cells
      .flatMap(({ key }) => [...(kept.get(key) ?? [])])
      .flatMap(([instance, block]) => (!block || borrowing.has(block) ? (byKey.get(instance) ?? []) : []))
    return [...ofTop, ...ofOthers].map((writer) => ({
      ...writer,
      reason: 'is kept by an instance that other code calls',
    }))
  }

  /** Whether a pointer from outside may lead into the cell, whatever its type. */
  isPointedAt(cell: Cell): boolean {
    return this.code.declared.has(TAKEN + cell.key) || this.hasAddressOf(cell)
  }

  /** Whether code outside takes the address of the cell itself, or is given it. */
  private hasAddressOf(cell: Cell): boolean {
    const { key, parent, field } = cell
    const ofMember = field && parent?.name === '' ? this.memberKeys(field) : []
    const isTop =
      cell.name === '' &&
      this.writes.byKey.has(TAKEN + instanceKey(cell.type.name)) &&
      this.writes.pointerWriters().length > 0
    if (isTop || this.handedOut.has(cell) || [key, ...ofMember].some((each) => this.writes.byKey.has(TAKEN + each)))
      return true
    return [...(this.shown.get(cell) ?? [])].some((holder) => this.isSeen(holder))
  }

  /** The keys of a variable of the top in an instance of it, or of an heir. */
  private memberKeys(field: Field): string[] {
    const { block } = this.options.top
    const heirs = block.kind === 'function-block' ? possibleCallees(block.body, block.type).map(({ self }) => self) : []
    return [block, field.scope.block ?? block, ...heirs].map(({ name }) => memberKey(name, field))
  }

  /** Whether some code outside names the cell, or what it lies in, and writes through pointers. */
  private isSeen(holder: Cell): boolean {
    this.code.lookAround(holder.traits.shared ? 'all' : this.code.neighbours)
    const isOfBlock = !holder.traits.shared && this.options.top.block.kind === 'function-block'
    const isNamed = ancestry(holder).some(({ key }) => this.writes.named.has(key))
    return this.writes.pointerWriters().length > 0 && (isOfBlock || isNamed || this.writes.unlowered.length > 0)
  }

  writerOf(cell: Cell): Writer | undefined {
    const own = this.ownWriterOf(cell)
    const borrowers = ancestry(cell)
      .flatMap((each) => this.lent.get(each) ?? [])
      .flatMap((each) => this.borrowers(each))
    if (!this.options.isClosed) borrowers.push(...this.keepersOf(ancestry(cell)))
    return borrowers.length > 0 ? merged([...(own ? [own] : []), ...borrowers]) : own
  }

  /** An instance keeps its VAR_IN_OUT, so code that reaches the instance can write what that stands for. */
  private borrowers({ instance, field }: Lowering['given'][number]): Writer[] {
    if (instance.traits.storage === 'temp' || field.declaration.constant) return []
    this.code.lookAround(instance.traits.shared ? 'all' : this.code.neighbours)
    const isCalled = instance.type.kind === 'instance' && this.writes.borrowing.has(instance.type.block)
    const caller = isCalled ? this.ownWriterOf(instance) : undefined
    const writers = [...(caller ? [caller] : []), ...(this.writes.pointing.get(keptKey(instance, field)) ?? [])]
    const reason = `can be written through the VAR_IN_OUT ${instance.name}.${field.name}`
    return writers.map((writer) => ({ ...writer, reason }))
  }

  private ownWriterOf(cell: Cell): Writer | undefined {
    if (cell.key.startsWith(OUTSIDE)) {
      // It may be any variable that a faster task writes.
      if (instancesOf(this.options.top.block.scope.catalogue).length > 1) this.code.lookAround()
      return [...this.writes.byKey.values(), this.writes.pointerWriters()].flat().find(({ interrupts }) => interrupts)
    }
    this.code.lookAround(cell.traits.shared || cell.traits.address ? 'all' : this.code.neighbours)
    const cells = ancestry(cell)
    const found = cells.flatMap((each) => {
      const { key, parent, field, type } = each
      // A call of the top is its cycle, and no outside write.
      const direct = key === this.writes.topKey && !parent && each.name === '' ? [] : (this.writes.byKey.get(key) ?? [])
      const isOfTop = field && parent?.name === '' && this.options.top.block.kind === 'function-block'
      const asMember = isOfTop ? this.memberKeys(field).flatMap((each) => this.writes.byKey.get(each) ?? []) : []
      const remote = type.kind === 'instance' ? [...(this.writes.remote.get(type.block) ?? [])] : []
      const called = remote
        .filter(([below]) => cells.some((inner) => inner.key === key + below))
        .map(([, writer]) => writer)
      return [...direct, ...asMember, ...called]
    })
    const { address } = cell.traits
    const root = cells.findLast(({ key }) => key.startsWith('%'))
    if (root && address)
      found.push(
        ...this.writes.located
          .filter(({ place }) => this.mayOverlap(place, { address, cell: root }))
          .map(({ writer }) => writer),
      )
    const path = cells.findLast(({ key }) => !key.startsWith('%')) ? cell.key : keyOf(cell.name)
    const names = path.replaceAll('[]', '').split('.')
    const outermost = keyOf(cells.at(-1)!.name).split('.').at(-1)!
    const words = cell.traits.shared ? outermost.match(/%.*|[\p{L}\p{N}_]+/gu)! : [names.slice(0, 2).join('.')]
    const isReachable = cell.traits.shared || this.options.top.block.kind === 'program'
    for (const { mentions, writer } of isReachable ? this.writes.unlowered : [])
      if (words.every((word) => mentions.has(word))) found.push(writer)
    for (const { mentions, writer } of isReachable ? [] : this.writes.aroundTop)
      if (mentions.has(names[1])) found.push(writer)
    const isTaken = this.writes.pointedAt.some((taken) => leadsTo(taken, names, cell.traits.shared === true))
    if (
      !this.options.isClosed &&
      !cell.traits.generated &&
      (isTaken || cells.some((each) => this.hasAddressOf(each)))
    ) {
      // The top itself may call an absent instance that other code has given the address.
      const isHandedOn = this.options.absent.some((key) =>
        [...this.writes.named].some((each) => `${each}.`.startsWith(`${key}.`)),
      )
      const interrupts = isHandedOn || this.writes.pointerWriters().some((writer) => writer.interrupts)
      found.unshift({ reason: 'can be written through a pointer', interrupts, anyValue: true })
    }
    const mayLieAnywhere = cell.traits.shared && cells.at(-1)!.type.kind === 'absent'
    for (const { area, writer } of this.writes.inAreas) if (address?.area === area || mayLieAnywhere) found.push(writer)
    if (cell.traits.shared || address)
      for (const { writer, isUnbounded } of this.writes.unlowered) if (isUnbounded) found.push(writer)
    if (this.options.top.block.kind === 'program' && !cell.traits.generated) found.push(...this.writes.unseen)
    if (this.isAliased(cells)) found.push({ reason: 'is bound to a VAR_IN_OUT', interrupts: true, anyValue: false })
    return merged(found)
  }

  /** Whether a call binds a VAR_IN_OUT to what another one, the top's own code or an interrupting task can change. */
  private isAliased(cells: Cell[]): boolean {
    const { isClosed, used } = this.options
    return (
      !isClosed &&
      this.writes.bindings.some((bound) =>
        [...bound].some(([field, key]) => {
          if (!cells.some((each) => each.field === field))
            return cells[0].traits.shared === true && areNested(key, cells[0].key)
          const isChanged = [...this.writes.byKey.keys()].some(
            (written) =>
              areNested(written, key) && this.writes.byKey.get(written)!.some(({ interrupts }) => interrupts),
          )
          return (
            isChanged ||
            used.some((each) => areNested(each, key)) ||
            [...bound].some(([other, its]) => other !== field && areNested(its, key))
          )
        }),
      )
    )
  }

  private mayOverlap(a: Located, b: Located): boolean {
    return this.options.layouts.some((layout) => overlap(extentIn(a, layout), extentIn(b, layout)))
  }
}
