/** Follows routines outside the top, and notes what they can write and whether they can do so while the top runs. */
import type { SourceFile } from '../../../../diagnostics/diagnostic.ts'
import { looksLikeXml } from '../../../../io/text.ts'
import { keyOf } from '../model/data-types.ts'
import { ADDRESS_TYPES } from '../model/elementary.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, DataType, Field } from '../model/model.ts'
import type { CallSite } from '../values/frame.ts'
import { isWithin, POINTED, SELF, TAKEN } from '../values/memory.ts'
import type { Checker, Report } from './checker.ts'
import type { Layout, Located } from './layouts.ts'
import { callsFrom, isCycle } from './outside-calls.ts'
import { canInterrupt, type PlcTask, type Reach } from './tasks.ts'
import type { Top, UnreadCode } from './top.ts'
import { addressesTaken, addressOf, mayCall, mentionsIn, writesAnywhere } from './unlowered.ts'
import { isBroken, mayUseEarlierInOuts, takenByCallees, writesOf } from './writes.ts'
import { exposed, instanceNames } from './uses.ts'

export interface Writer {
  /** Follows the name of the variable. */
  reason: string
  /** Whether it can write between two reads. */
  interrupts: boolean
  /** Whether it can write values outside an enum or a subrange. */
  anyValue: boolean
}

export interface OutsideOptions {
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

export class OutsideWrites {
  readonly byKey = new Map<string, Writer[]>()
  readonly located: { place: Located; writer: Writer }[] = []
  readonly unlowered: { mentions: Set<string>; writer: Writer; isUnbounded: boolean }[] = []
  readonly inAreas: { area: string; writer: Writer }[] = []
  /** The files whose text does not show what they write. */
  readonly unseen: Writer[] = []
  /** Code with no model that names a top block or an instance of it, and so can write the members that it names. */
  readonly aroundTop: { mentions: Set<string>; writer: Writer }[] = []
  /** What the calls that other devices make write in an instance of a block, by the key below `SELF`. */
  readonly remote = new Map<Block, Map<string, Writer>>()
  /** The hardware inputs that an interrupting task uses. */
  readonly refreshed = new Set<string>()
  /** What each call of the top binds its VAR_IN_OUTs to. */
  readonly bindings: Map<Field, string>[] = []
  /** The keys of what code outside names. */
  readonly named = new Set<string>()
  /** The paths whose address is taken by code that has no model. */
  readonly pointedAt: string[][] = []
  /** The blocks whose VAR_IN_OUTs code outside uses through a method or an action. */
  readonly borrowing = new Set<Block>()
  /** By the keys that it names, the code outside that writes through an address. */
  readonly pointing = new Map<string, Writer[]>()
  /** The types of the values that code outside brings into being. */
  readonly created = new Set<DataType>()
  /** The types of the values that it takes the address of, or may hand to absent code. */
  readonly lent = new Set<DataType>()
  /** By the key of what it gives to instances to keep: their keys, and their blocks unless they are absent. */
  readonly kept = new Map<string, Map<string, Block | undefined>>()
  readonly topKey: string
  /** What `followCallsBy` has followed, for callers that cannot interrupt and for those that can. */
  private readonly calledByUnlowered = [new Set<Report>(), new Set<Report>()]
  private readonly topTasks: PlcTask[]

  constructor(private readonly options: OutsideOptions) {
    const { top, reach } = options
    this.topKey = keyOf(top.block.name)
    this.topTasks = top.isConfiguration ? top.instances.map(({ task }) => task) : reach.tasksOf(top.block)
  }

  add(key: string, writer: Writer): void {
    this.byKey.set(key, [...(this.byKey.get(key) ?? []), writer])
  }

  /** A top that no task runs may be run by any. */
  interrupts(tasks: PlcTask[]): boolean {
    if (this.options.isClosed) return false
    return tasks.some((task) => this.topTasks.length === 0 || this.topTasks.some((own) => canInterrupt(task, own)))
  }

  /** Notes what the routines write, and all that they call. With `isTwin` they run on another instance of the top, and with `isDerived` on one of a block that extends it. */
  follow(
    roots: Report[],
    reasonOf: (report: Report) => string,
    isTwin = false,
    isDerived = false,
    isInterrupting = false,
  ): void {
    const { top, checker, reach, sources } = this.options
    const callees = callsFrom(roots, top.block, checker)
    const reports = [...callees.keys()]
    const isInFasterTask = ({ self }: Report): boolean => this.interrupts(reach.tasksOf(self))
    const givesToFasterTask = ({ hidden: { kept } }: Report): boolean =>
      kept.some(
        ({ instance }) =>
          !instance.startsWith(SELF) && reports.some((each) => each.instances.has(instance) && isInFasterTask(each)),
      )
    // An override runs in the midst of the top's body.
    const isOverride = ({ routine }: Report): boolean =>
      isDerived && routine.block !== top.block && top.block.members().has(keyOf(routine.name.split('.').at(-1)!))
    const calledBack = new Set([
      ...reports.filter(isOverride),
      ...[...callees].flatMap(([report, { hidden }]) =>
        hidden.length > 0 && (isInFasterTask(report) || givesToFasterTask(report)) ? hidden : [],
      ),
    ])
    for (const report of calledBack) {
      const { shown, hidden } = callees.get(report)!
      for (const each of [...shown, ...hidden]) calledBack.add(each)
    }
    const broken = new Map<boolean, Report[]>()
    for (const report of reports) {
      const interrupts = isInterrupting || calledBack.has(report) || isInFasterTask(report)
      if (isBroken(report)) broken.set(interrupts, [...(broken.get(interrupts) ?? []), report])
      for (const area of report.areas)
        this.inAreas.push({ area, writer: { reason: reasonOf(report), interrupts, anyValue: true } })
      for (const key of report.named) this.named.add(key)
      for (const type of report.hidden.created) this.created.add(type)
      for (const type of report.hidden.lent) this.lent.add(type)
      for (const { target, instance } of report.hidden.kept) this.keep(target, instance)
      for (const call of report.calls) {
        if (isCycle(call, report, top.block)) this.bind(call)
        for (const [field, target] of call.inOuts ?? [])
          if (call.instance && !field.scope.locals && !field.declaration.constant)
            this.keep(target, call.instance, call.self)
        if (call.instance !== SELF && mayUseEarlierInOuts(call, checker)) this.borrowing.add(call.self)
      }
      for (const key of report.kept.size > 0 && report.written.has(POINTED) ? report.named : [])
        this.pointing.set(key, [
          ...(this.pointing.get(key) ?? []),
          { reason: reasonOf(report), interrupts, anyValue: true },
        ])
      for (const key of interrupts ? report.inputs : []) this.refreshed.add(key)
      const isOnTop = isDerived ? roots.some(({ self }) => self === report.self) : report.self === top.block && !isTwin
      for (const [key, anyValue] of [...writesOf(report, checker), ...takenByCallees(report, checker)]) {
        const writer = { reason: reasonOf(report), interrupts, anyValue }
        const isOwn = key.startsWith(`${this.topKey}.`) && report.self === top.block
        if (key === SELF) {
          // The top's own key stands for a call of it.
          for (const name of isOnTop ? top.block.fields().keys() : []) this.add(`${this.topKey}.${name}`, writer)
        } else if (key.startsWith(SELF) || key.startsWith(TAKEN + SELF)) {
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

  followUnread({ file, showsNames, interrupts }: UnreadCode): void {
    const mentions = mentionsIn([{ file, line: 1, column: 1, endLine: Infinity, endColumn: 1 }], this.options.sources)
    const reason = `may be written by ${file.split(/[\\/]/).at(-1)}, which was not read`
    const writer = { reason, interrupts, anyValue: true }
    this.addMentions(mentions, writer, !showsNames || writesAnywhere(mentions))
    this.addAroundTop(() => mentions, writer)
    if (!showsNames) this.unseen.push(writer)
  }

  followRemoteCalls(block: Block): void {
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

  pointerWriters(): Writer[] {
    return [...(this.byKey.get(POINTED) ?? []), ...this.unlowered.map(({ writer }) => writer)]
  }

  private keep(target: string, instance: string, block?: Block): void {
    this.kept.set(target, (this.kept.get(target) ?? new Map<string, Block | undefined>()).set(instance, block))
  }

  /** A VAR_IN_OUT that is bound to a part of the instance itself is a second name of that. */
  private bind({ instance, inOuts }: CallSite): void {
    if (!inOuts) return
    this.bindings.push(inOuts)
    const writer = { reason: 'is bound to a VAR_IN_OUT', interrupts: true, anyValue: false }
    for (const [{ name }, key] of inOuts) {
      if (!instance || !isWithin(key, instance) || this.options.isClosed) continue
      for (const below of [key.slice(instance.length), `.${keyOf(name)}`]) this.add(this.topKey + below, writer)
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
}
