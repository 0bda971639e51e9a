/** What code outside the top's call tree can write, and whether it can do so while the top runs. */
import type { SourceFile } from '../../../../diagnostics/diagnostic.ts'
import { groupBy } from '../../../../io/group.ts'
import { looksLikeXml } from '../../../../io/text.ts'
import type { Expression } from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import { ADDRESS_TYPES } from '../model/elementary.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, Field } from '../model/model.ts'
import { startUpCallsOutside } from '../model/start-up.ts'
import { keptKey } from '../pointers/kept.ts'
import type { Lowering } from '../values/frame.ts'
import { ancestry, instanceKey, memberKey, OUTSIDE, POINTED, SELF, TAKEN, type Cell } from '../values/memory.ts'
import { checkDeclaredCode, type Checker, type Report } from './checker.ts'
import { extentIn, overlap, type Layout, type Located } from './layouts.ts'
import { blockAt, canInterrupt, instancesOf, type PlcTask, type Reach } from './tasks.ts'
import type { Top, UnreadCode } from './top.ts'
import { addressesTaken, addressOf, leadsTo, mayCall, mentionsIn, writesAnywhere } from './unlowered.ts'
import { isBroken, mayUseEarlierInOuts, writesOf } from './writes.ts'
import { exposed, instanceCount, instanceNames, neighboursOf } from './uses.ts'

export interface Writer {
  /** Follows the name of the variable. */
  reason: string
  /** Whether it can write between two reads. */
  interrupts: boolean
  /** Whether it can write values outside an enum or a subrange. */
  anyValue: boolean
}

interface Options {
  top: Top
  checker: Checker
  reach: Reach
  /** The blocks that the top calls. */
  called: Set<Block>
  /** The keys of the shared cells that its code uses. */
  used: string[]
  /** The keys of the shared absent instances that it calls. */
  absent: string[]
  layouts: Layout[]
  sources: SourceFile[]
  /** Leaves out the writers that a closed environment does not have. */
  isClosed: boolean
}

function merged(writers: Writer[]): Writer | undefined {
  if (writers.length === 0) return undefined
  const first = writers.find(({ interrupts }) => interrupts) ?? writers[0]
  return { ...first, anyValue: writers.some(({ anyValue }) => anyValue) }
}

export class Outsiders {
  private readonly byKey = new Map<string, Writer[]>()
  private readonly located: { place: Located; writer: Writer }[] = []
  private readonly unlowered: { mentions: Set<string>; writer: Writer; isUnbounded: boolean }[] = []
  private readonly inAreas: { area: string; writer: Writer }[] = []
  /** The files whose text does not show what they write. */
  private readonly unseen: Writer[] = []
  /** Code with no model that names a top block or an instance of it, and so can write the members that it names. */
  private readonly aroundTop: { mentions: Set<string>; writer: Writer }[] = []
  /** What the calls that other devices make write in an instance of a block, by the key below `SELF`. */
  private readonly remote = new Map<Block, Map<string, Writer>>()
  /** The hardware inputs that an interrupting task uses. */
  private readonly refreshed = new Set<string>()
  /** What each call of the top binds its VAR_IN_OUTs to. */
  private readonly bindings: Map<Field, string>[] = []
  /** The keys of what code outside names. */
  private readonly named = new Set<string>()
  /** The keys of what the declarations of globals take the address of. */
  private declared = new Set<string>()
  /** What `followCallsBy` has followed, for callers that cannot interrupt and for those that can. */
  private readonly calledByUnlowered = [new Set<Report>(), new Set<Report>()]
  private lookedAt?: Set<Block> | 'all'
  private readonly neighbours: Set<Block> | 'all'
  /** The paths whose address is taken by code that has no model. */
  private readonly pointedAt: string[][] = []
  /** The variables whose address the top's caller gets. */
  private readonly handedOut = new Set<Cell>()
  /** For each cell whose address the top's code takes, the variables that hold an address which leads to it. */
  private readonly shown = new Map<Cell, Set<Cell>>()
  /** For each cell, the VAR_IN_OUTs that the top's code gives it to. */
  private lent = new Map<Cell, Lowering['given']>()
  /** The blocks whose VAR_IN_OUTs code outside uses through a method or an action. */
  private readonly borrowing = new Set<Block>()
  /** By the keys that it names, the code outside that writes through an address. */
  private readonly pointing = new Map<string, Writer[]>()
  private readonly topKey: string
  private readonly topTasks: PlcTask[]

  constructor(private readonly options: Options) {
    const { top, checker, reach, sources, isClosed } = options
    const { block } = top
    const { catalogue } = block.scope
    this.topKey = keyOf(block.name)
    this.topTasks = top.isConfiguration ? top.instances.map(({ task }) => task) : reach.tasksOf(block)
    this.neighbours = neighboursOf(top, sources)
    for (const code of top.unread ?? []) this.followUnread(code)
    if (isClosed) return

    if (block.kind === 'function-block') {
      const reports = exposed(
        block,
        ({ hidden, afterInit, initSlot }) => !hidden && !afterInit && initSlot === undefined,
      ).map((routine) => checker.report({ routine, self: block }))
      this.follow(reports, (report) => `is written by ${report.routine.name}, which any caller can call`)
      if (catalogue.dialect.name === 'siemens') this.followOwnDataBlock()
    }
    for (const each of catalogue.blocks) this.followRemoteCalls(each)
    for (const { program, parts, block: owner } of top.instances) {
      for (const { path, task } of parts) {
        const key = [this.topKey, ...(top.isConfiguration ? [program.name.text] : []), ...path].map(keyOf).join('.')
        this.add(key, {
          reason: `is run by the task ${task.name}`,
          interrupts: this.interrupts([task]),
          anyValue: true,
        })
        const part = blockAt(owner, path)
        if (part)
          this.follow([checker.report({ routine: part.body, self: part })], () => `is written in the task ${task.name}`)
      }
    }
    this.followConnections()
    this.followCopies()
  }

  /** A block can name its own instance data block, whose members are then its own variables under a second name. */
  private followOwnDataBlock(): void {
    const { top, checker } = this.options
    const instances = new Set(instanceNames(top))
    if (instances.size === 0) return
    const writer = { reason: 'is also named through its data block', interrupts: true, anyValue: true }
    const members = new Set([...top.block.fields().values()].map((field) => memberKey(top.block.name, field)))
    for (const { named, written } of checker.withCallees([
      checker.report({ routine: top.block.body, self: top.block }),
    ])) {
      for (const key of named) if (key.split(/[.[]/).some((part) => instances.has(part))) this.add(key, writer)
      for (const key of written.keys()) if (members.has(key)) this.add(key, writer)
    }
  }

  /** Checking every other POU takes long in a large library, so it waits until one could matter. */
  private lookAround(among: Set<Block> | 'all' = 'all'): void {
    if (this.lookedAt === 'all' || this.lookedAt === among) return
    this.lookedAt = among
    const { top, checker, called, isClosed } = this.options
    const { block } = top
    const { catalogue } = block.scope
    const inside = new Set([block, ...called])
    for (const each of inside) if (each.base()) inside.add(each.base()!)
    const elsewhere = instancesOf(catalogue)
      .filter((each) => !top.instances.includes(each))
      .map((each) => each.block)
    const outside = catalogue.blocks.filter((each) => !inside.has(each) || (each !== block && elsewhere.includes(each)))
    const others = outside.filter((each) => among === 'all' || among.has(each))
    this.follow(
      others.flatMap((each) => checker.reportsOf(each)),
      (report) => `is written by ${report.routine.name}`,
    )
    const derived = isClosed ? [] : others.filter((each) => new Diagnostics().attempt(() => each.inheritsFrom(block)))
    const added = derived
      .flatMap((each) => checker.reportsOf(each))
      .filter(({ routine }) => !block.inheritsFrom(routine.block))
    this.follow(
      added,
      (report) => `is written by ${report.routine.name}, in a block that extends ${block.name}`,
      false,
      true,
    )
    // The rest matters only to shared variables, and to what a VAR_IN_OUT is bound to.
    if (among !== 'all') return void (this.bindings.some(({ size }) => size > 0) && this.lookAround())
    const hasTwin = !isClosed && !top.isConfiguration && instanceCount(block) > 1
    const declared = checkDeclaredCode(catalogue)
    const setUp = startUpCallsOutside(
      catalogue,
      hasTwin ? [block, ...others] : others,
      new Set(hasTwin ? [] : [block.type]),
    )
    this.follow(
      [...setUp, ...declared.calls].map((call) => checker.report(call)),
      (report) => `is written by ${report.routine.name}`,
      true,
    )
    if (hasTwin) {
      this.follow(checker.reportsOf(block), () => `is written by another instance of ${block.name}`, true)
    }
    // Any code can use an address that a global starts with.
    this.declared = new Set(declared.written.keys())
    const [writer] = this.pointerWriters()
    for (const key of writer ? declared.written.keys() : []) if (key.startsWith(TAKEN)) this.add(key, writer)
  }

  /** Whether a hardware input can change between two reads. */
  isRefreshed({ key }: Cell): boolean {
    const { catalogue } = this.options.top.block.scope
    if (!catalogue.dialect.addresses.sharedImage || instancesOf(catalogue).length < 2) return false
    this.lookAround()
    return this.refreshed.has(key)
  }

  handOut(cells: Cell[]): void {
    for (const cell of this.options.isClosed ? [] : cells) this.handedOut.add(cell)
  }

  show(holder: Cell, reached: () => Cell[]): void {
    for (const cell of this.options.isClosed ? [] : reached())
      this.shown.set(cell, (this.shown.get(cell) ?? new Set<Cell>()).add(holder))
  }

  lend(given: Lowering['given']): void {
    if (!this.options.isClosed) this.lent = groupBy(given, ({ target }) => target)
  }

  /** Whether a pointer from outside may lead into the cell, whatever its type. */
  isPointedAt(cell: Cell): boolean {
    return this.declared.has(TAKEN + cell.key) || this.hasAddressOf(cell)
  }

  /** Whether code outside takes the address of the cell itself, or is given it. */
  private hasAddressOf(cell: Cell): boolean {
    const { key, parent, field } = cell
    const ofMember = field && parent?.name === '' ? [memberKey(parent.type.name, field)] : []
    const isTop =
      cell.name === '' && this.byKey.has(TAKEN + instanceKey(cell.type.name)) && this.pointerWriters().length > 0
    if (isTop || this.handedOut.has(cell) || [key, ...ofMember].some((each) => this.byKey.has(TAKEN + each)))
      return true
    return [...(this.shown.get(cell) ?? [])].some((holder) => this.isSeen(holder))
  }

  /** Whether some code outside names the cell, or what it lies in, and writes through pointers. */
  private isSeen(holder: Cell): boolean {
    this.lookAround(holder.traits.shared ? 'all' : this.neighbours)
    const isOfBlock = !holder.traits.shared && this.options.top.block.kind === 'function-block'
    const isNamed = ancestry(holder).some(({ key }) => this.named.has(key))
    return this.pointerWriters().length > 0 && (isOfBlock || isNamed || this.unlowered.length > 0)
  }

  private pointerWriters(): Writer[] {
    return [...(this.byKey.get(POINTED) ?? []), ...this.unlowered.map(({ writer }) => writer)]
  }

  writerOf(cell: Cell): Writer | undefined {
    const own = this.ownWriterOf(cell)
    const borrowers = ancestry(cell)
      .flatMap((each) => this.lent.get(each) ?? [])
      .flatMap((each) => this.borrowers(each))
    return borrowers.length > 0 ? merged([...(own ? [own] : []), ...borrowers]) : own
  }

  /** An instance keeps its VAR_IN_OUT, so code that reaches the instance can write what that stands for. */
  private borrowers({ instance, field }: Lowering['given'][number]): Writer[] {
    if (instance.traits.storage === 'temp' || field.declaration.constant) return []
    this.lookAround(instance.traits.shared ? 'all' : this.neighbours)
    const isCalled = instance.type.kind === 'instance' && this.borrowing.has(instance.type.block)
    const caller = isCalled ? this.ownWriterOf(instance) : undefined
    const writers = [...(caller ? [caller] : []), ...(this.pointing.get(keptKey(instance, field)) ?? [])]
    const reason = `can be written through the VAR_IN_OUT ${instance.name}.${field.name}`
    return writers.map((writer) => ({ ...writer, reason }))
  }

  private ownWriterOf(cell: Cell): Writer | undefined {
    if (cell.key.startsWith(OUTSIDE)) {
      // It may be any variable that a faster task writes.
      if (instancesOf(this.options.top.block.scope.catalogue).length > 1) this.lookAround()
      return [...this.byKey.values(), this.pointerWriters()].flat().find(({ interrupts }) => interrupts)
    }
    this.lookAround(cell.traits.shared || cell.traits.address ? 'all' : this.neighbours)
    const cells = ancestry(cell)
    const found = cells.flatMap((each) => {
      const { key, parent, field, type } = each
      // A call of the top is its cycle, and no outside write.
      const direct = key === this.topKey && !parent && each.name === '' ? [] : (this.byKey.get(key) ?? [])
      const isOfTop = field && parent?.name === '' && this.options.top.block.kind === 'function-block'
      const asMember = isOfTop
        ? [parent.type.name, field.scope.block!.name].flatMap((name) => this.byKey.get(memberKey(name, field)) ?? [])
        : []
      const remote = type.kind === 'instance' ? [...(this.remote.get(type.block) ?? [])] : []
      const called = remote
        .filter(([below]) => cells.some((inner) => inner.key === key + below))
        .map(([, writer]) => writer)
      return [...direct, ...asMember, ...called]
    })
    const { address } = cell.traits
    const root = cells.findLast(({ key }) => key.startsWith('%'))
    if (root && address)
      found.push(
        ...this.located
          .filter(({ place }) => this.mayOverlap(place, { address, cell: root }))
          .map(({ writer }) => writer),
      )
    const path = cells.findLast(({ key }) => !key.startsWith('%')) ? cell.key : keyOf(cell.name)
    const names = path.replaceAll('[]', '').split('.')
    const outermost = keyOf(cells.at(-1)!.name).split('.').at(-1)!
    const words = cell.traits.shared ? outermost.match(/%.*|[\p{L}\p{N}_]+/gu)! : [names.slice(0, 2).join('.')]
    const isReachable = cell.traits.shared || this.options.top.block.kind === 'program'
    for (const { mentions, writer } of isReachable ? this.unlowered : [])
      if (words.every((word) => mentions.has(word))) found.push(writer)
    for (const { mentions, writer } of isReachable ? [] : this.aroundTop) if (mentions.has(names[1])) found.push(writer)
    const isTaken = this.pointedAt.some((taken) => leadsTo(taken, names, cell.traits.shared === true))
    if (
      !this.options.isClosed &&
      !cell.traits.generated &&
      (isTaken || cells.some((each) => this.hasAddressOf(each)))
    ) {
      // The top itself may call an absent instance that other code has given the address.
      const isHandedOn = this.options.absent.some((key) =>
        [...this.named].some((each) => `${each}.`.startsWith(`${key}.`)),
      )
      const interrupts = isHandedOn || this.pointerWriters().some((writer) => writer.interrupts)
      found.unshift({ reason: 'can be written through a pointer', interrupts, anyValue: true })
    }
    const mayLieAnywhere = cell.traits.shared && cells.at(-1)!.type.kind === 'absent'
    for (const { area, writer } of this.inAreas) if (address?.area === area || mayLieAnywhere) found.push(writer)
    if (cell.traits.shared || address)
      for (const { writer, isUnbounded } of this.unlowered) if (isUnbounded) found.push(writer)
    if (this.options.top.block.kind === 'program' && !cell.traits.generated) found.push(...this.unseen)
    if (this.isAliased(cells)) found.push({ reason: 'is bound to a VAR_IN_OUT', interrupts: true, anyValue: false })
    return merged(found)
  }

  /** Whether a call binds a VAR_IN_OUT to what another one, the top's own code or an interrupting task can change. */
  private isAliased(cells: Cell[]): boolean {
    const { isClosed, used } = this.options
    const meet = (a: string, b: string): boolean =>
      [a, b].some((key) =>
        [a, b].every((each) => each === key || each.startsWith(`${key}.`) || each.startsWith(`${key}[`)),
      )
    return (
      !isClosed &&
      this.bindings.some((bound) =>
        [...bound].some(([field, key]) => {
          if (!cells.some((each) => each.field === field))
            return cells[0].traits.shared === true && meet(key, cells[0].key)
          const isChanged = [...this.byKey].some(
            ([written, writers]) => meet(written, key) && writers.some(({ interrupts }) => interrupts),
          )
          return (
            isChanged ||
            used.some((each) => meet(each, key)) ||
            [...bound].some(([other, its]) => other !== field && meet(its, key))
          )
        }),
      )
    )
  }

  private mayOverlap(a: Located, b: Located): boolean {
    return this.options.layouts.some((layout) => overlap(extentIn(a, layout), extentIn(b, layout)))
  }

  private add(key: string, writer: Writer): void {
    this.byKey.set(key, [...(this.byKey.get(key) ?? []), writer])
  }

  /** A top that no task runs may be run by any. */
  private interrupts(tasks: PlcTask[]): boolean {
    if (this.options.isClosed) return false
    return tasks.some((task) => this.topTasks.length === 0 || this.topTasks.some((own) => canInterrupt(task, own)))
  }

  /** Notes what the routines write, and all that they call. With `isTwin` they run on another instance of the top, and with `isDerived` on one of a block that extends it. */
  private follow(
    roots: Report[],
    reasonOf: (report: Report) => string,
    isTwin = false,
    isDerived = false,
    isInterrupting = false,
  ): void {
    const { top, checker, reach, sources } = this.options
    const reports = new Set(roots)
    for (const { calls, self, routine } of reports) {
      for (const call of calls) {
        const isCycle = call.routine === top.block.body && (self !== top.block || routine !== top.block.body)
        if (isCycle && call.inOuts) this.bindings.push(call.inOuts)
        if (!isCycle && !call.self.isStandard) reports.add(checker.report(call))
      }
    }
    const broken = new Map<boolean, Report[]>()
    for (const report of reports) {
      // An override runs in the midst of the top's body.
      const isOverride =
        isDerived &&
        report.routine.block !== top.block &&
        top.block.members().has(keyOf(report.routine.name.split('.').at(-1)!))
      const interrupts = isInterrupting || isOverride || this.interrupts(reach.tasksOf(report.self))
      if (isBroken(report)) broken.set(interrupts, [...(broken.get(interrupts) ?? []), report])
      for (const area of report.areas)
        this.inAreas.push({ area, writer: { reason: reasonOf(report), interrupts, anyValue: true } })
      for (const key of report.named) this.named.add(key)
      for (const call of report.calls)
        if (call.instance !== SELF && mayUseEarlierInOuts(call, checker)) this.borrowing.add(call.self)
      for (const key of report.kept.size > 0 && report.written.has(POINTED) ? report.named : [])
        this.pointing.set(key, [
          ...(this.pointing.get(key) ?? []),
          { reason: reasonOf(report), interrupts, anyValue: true },
        ])
      for (const key of interrupts ? report.inputs : []) this.refreshed.add(key)
      const isOnTop = isDerived ? roots.some(({ self }) => self === report.self) : report.self === top.block && !isTwin
      for (const [key, anyValue] of writesOf(report, checker)) {
        const writer = { reason: reasonOf(report), interrupts, anyValue }
        const isOwn = key.startsWith(`${this.topKey}.`) && report.self === top.block
        if (key.startsWith(SELF) || key.startsWith(TAKEN + SELF)) {
          if (isOnTop)
            this.add(
              key.replace(SELF, () => this.topKey),
              writer,
            )
        } else if (!(isTwin && isOwn)) this.add(key, writer)
        const place =
          key.startsWith('%') &&
          [...report.addresses].find(([root]) => key === root || /^[.[]\D/.test(key.replace(root, '')))
        if (place) this.located.push({ place: place[1], writer })
      }
      // Nothing shows which of its own variables a broken routine of the top writes.
      if (isOnTop && isBroken(report))
        this.freeNamedMembers(report, { reason: reasonOf(report), interrupts, anyValue: true })
    }
    for (const [interrupts, each] of broken) {
      const mentionsOf = (some: Report[]): Set<string> =>
        mentionsIn(
          some.flatMap(({ routine: { block } }) => [block.declaration.span, ...(block.declaration.parts ?? [])]),
          sources,
        )
      const mentions = mentionsOf(each)
      const files = new Set(each.map(({ routine }) => routine.span.file))
      const taken = this.options.isClosed ? [] : addressesTaken(sources.filter(({ path }) => files.has(path)))
      const instances = taken.length > 0 ? instanceNames(top) : []
      // The address of an instance, or of a part of one, is that of the top.
      const ofTop = (path: string[]): string[][] =>
        path.flatMap((name, at) => (instances.includes(name) ? [[this.topKey, ...path.slice(at + 1)]] : []))
      this.pointedAt.push(...taken, ...taken.flatMap(ofTop))
      const writer = { reason: 'is named by code that has no model', interrupts, anyValue: true }
      const isOther = ({ routine }: Report): boolean => !new Diagnostics().attempt(() => top.block.isA(routine.block))
      this.addAroundTop(() => mentionsOf(each.filter(isOther)), writer)
      // Siemens' code reaches memory by computed addresses, and a protected block shows no names.
      const isUnbounded =
        top.block.scope.catalogue.dialect.name === 'siemens' && each.some((report) => report.isUnbounded)
      this.addMentions(mentions, writer, isUnbounded || writesAnywhere(mentions))
    }
  }

  private addMentions(mentions: Set<string>, writer: Writer, isUnbounded = writesAnywhere(mentions)): void {
    this.unlowered.push({ mentions, writer, isUnbounded })
    this.followCallsBy(mentions, writer)
    for (const address of [...mentions].filter((mention) => mention[0] === '%').map(addressOf)) {
      this.located.push({ place: { address, cell: { type: ADDRESS_TYPES[address.size ?? 'X'] } }, writer })
    }
  }

  private addAroundTop(find: () => Set<string>, writer: Writer): void {
    const { top, isClosed } = this.options
    if (isClosed || top.block.kind !== 'function-block') return
    const mentions = find()
    if ([this.topKey, ...instanceNames(top)].some((name) => mentions.has(name)))
      this.aroundTop.push({ mentions, writer })
  }

  /** Code that has no model can call what the top calls, with arguments of its own, and the top's actions and methods. */
  private followCallsBy(mentions: Set<string>, { interrupts }: Writer): void {
    const { top, checker, called } = this.options
    const followed = this.calledByUnlowered[Number(interrupts)]
    const ofTop = checker.reportsOf(top.block).filter(({ routine }) => {
      const name = keyOf(routine.name.split('.').at(-1)!)
      return routine.kind !== 'body' && mentions.has(top.block.kind === 'program' ? `${this.topKey}.${name}` : name)
    })
    const named = [...called].filter((each) => each !== top.block && !each.isStandard && mayCall(mentions, each))
    const reports = [...ofTop, ...named.flatMap((each) => checker.reportsOf(each))].filter(
      (each) => !followed.has(each),
    )
    for (const report of reports) followed.add(report)
    const reason = ({ routine }: Report): string => `is written by ${routine.name}, which code with no model can call`
    this.follow(reports, reason, false, false, interrupts)
  }

  private followUnread({ file, showsNames, interrupts }: UnreadCode): void {
    const mentions = mentionsIn([{ file, line: 1, column: 1, endLine: Infinity, endColumn: 1 }], this.options.sources)
    const reason = `may be written by ${file.split(/[\\/]/).at(-1)}, which was not read`
    const writer = { reason, interrupts, anyValue: true }
    this.addMentions(mentions, writer, !showsNames || writesAnywhere(mentions))
    this.addAroundTop(() => mentions, writer)
    if (!showsNames) this.unseen.push(writer)
  }

  private freeNamedMembers({ routine }: Report, writer: Writer): void {
    const { line, endLine, file } = routine.span
    const text = this.options.sources.find(({ path }) => path === file)?.text ?? ''
    const own = looksLikeXml(text)
      ? text
      : text
          .split('\n')
          .slice(line - 1, endLine)
          .join('\n')
    for (const key of this.options.top.block.fields().keys())
      if (keyOf(own).includes(key)) this.add(`${this.topKey}.${key}`, writer)
  }

  private followRemoteCalls(block: Block): void {
    const { checker } = this.options
    const reports = new Set(
      exposed(block, ({ published }) => published).map((routine) => checker.report({ routine, self: block })),
    )
    if (reports.size === 0) return
    const reason = `is written by ${[...reports][0].routine.name}, which other devices can call`
    this.follow([...reports], () => reason)
    for (const { calls } of reports)
      for (const call of calls) if (call.self === block) reports.add(checker.report(call))
    const keys = [...reports]
      .flatMap((report) => (isBroken(report) ? [SELF] : [...report.written.keys()]))
      .filter((key) => key.startsWith(SELF))
    this.remote.set(
      block,
      new Map(keys.map((key) => [key.slice(SELF.length), { reason, interrupts: false, anyValue: true }])),
    )
  }

  /** A faster task may renew a mapped input while the top runs. */
  private followCopies(): void {
    const { block, instances, isConfiguration } = this.options.top
    for (const { copied = [], resources } of block.scope.catalogue.configurations) {
      for (const { path, priority } of resources.length > 0 ? copied : []) {
        const [first, ...rest] = path.parts
        const inner = resources[0].programs.find(({ name }) => keyOf(name.text) === keyOf(first))
        const isInTop = isConfiguration && instances.some(({ program }) => program === inner)
        const owner = isInTop ? [block.name, first] : (inner?.type.parts ?? [first])
        const interrupts = this.interrupts([{ name: '', resource: resources[0], priority }])
        this.add(keyOf([...owner, ...rest].join('.')), { reason: 'is mapped to an input', interrupts, anyValue: true })
      }
    }
  }

  /** A configuration connects a program's outputs to globals, and may name a variable of the top. */
  private followConnections(): void {
    const { top } = this.options
    const { catalogue } = top.block.scope
    for (const { program, task } of instancesOf(catalogue).filter(
      (each) => !(top.isConfiguration && top.instances.includes(each)),
    )) {
      for (const argument of program.arguments) {
        const target = argument.kind === 'output' ? argument.target : undefined
        const writer = {
          reason: `is connected to ${program.name.text}`,
          interrupts: this.interrupts([task]),
          anyValue: true,
        }
        if (target?.kind === 'address') {
          this.located.push({
            place: { address: target.address, cell: { type: ADDRESS_TYPES[target.address.size ?? 'X'] } },
            writer,
          })
        } else if (target) this.add(keyOf(rootName(target)), writer)
      }
    }
  }
}

function rootName(expression: Expression): string {
  return expression.kind === 'name' ? expression.name : 'target' in expression ? rootName(expression.target) : ''
}
