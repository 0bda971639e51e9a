/** Which code lies outside the top's call tree: its own methods, other POUs and instances, and the configuration. */
import type { Expression } from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import { ADDRESS_TYPES } from '../model/elementary.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, DataType } from '../model/model.ts'
import { blocksIn, startUpCallsOutside } from '../model/start-up.ts'
import { callbacksOf } from '../stand-ins/callbacks.ts'
import { memberKey, SELF, TAKEN } from '../values/memory.ts'
import { checkDeclaredCode, type Report } from './checker.ts'
import { blockAt, canInterrupt, instancesOf, type PlcTask } from './tasks.ts'
import { exposed, instanceCount, instanceNames, neighboursOf, ownNames } from './uses.ts'
import { blocksReachedBy, isCycle } from './outside-calls.ts'
import { OutsideWrites, type OutsideOptions, type Writer } from './outside-writes.ts'

export class OutsideCode {
  readonly writes: OutsideWrites
  /** The keys of what the declarations of globals take the address of. */
  declared = new Set<string>()
  readonly neighbours: Set<Block> | 'all'
  private lookedAt?: Set<Block> | 'all'

  constructor(private readonly options: OutsideOptions) {
    const { top, checker, sources, isClosed } = options
    const { block } = top
    const { catalogue } = block.scope
    this.writes = new OutsideWrites(options)
    this.neighbours = neighboursOf(top, sources)
    for (const code of top.unread ?? []) this.writes.followUnread(code)
    if (isClosed) return

    if (block.kind === 'function-block') {
      const reports = exposed(
        block,
        ({ hidden, afterInit, initSlot }) => !hidden && !afterInit && initSlot === undefined,
      ).map((routine) => checker.report({ routine, self: block }))
      this.writes.follow(reports, (report) => `is written by ${report.routine.name}, which any caller can call`)
      this.followOwnInstance()
    }
    for (const each of catalogue.blocks) this.writes.followRemoteCalls(each)
    for (const { program, parts, block: owner } of top.instances) {
      for (const { path, task } of parts) {
        const key = [this.writes.topKey, ...(top.isConfiguration ? [program.name.text] : []), ...path]
          .map(keyOf)
          .join('.')
        this.writes.add(key, {
          reason: `is run by the task ${task.name}`,
          interrupts: this.writes.interrupts([task]),
          anyValue: true,
        })
        const part = blockAt(owner, path)
        if (part)
          this.writes.follow(
            [checker.report({ routine: part.body, self: part })],
            () => `is written in the task ${task.name}`,
          )
      }
    }
    this.followOtherTasks()
    this.followConnections()
    this.followCopies()
  }

  /** Checking every other POU takes long in a large library, so it waits until one could matter. */
  lookAround(among: Set<Block> | 'all' = 'all'): void {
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
    this.writes.follow(
      others.flatMap((each) => checker.reportsOf(each)),
      (report) => `is written by ${report.routine.name}`,
    )
    const isTop = (each: Block): boolean => new Diagnostics().attempt(() => each.inheritsFrom(block)) === true
    const derived = isClosed ? [] : others.filter(isTop)
    const added = derived
      .flatMap((each) => checker.reportsOf(each))
      .filter(({ routine }) => !block.inheritsFrom(routine.block))
    this.writes.follow(
      added,
      (report) => `is written by ${report.routine.name}, in a block that extends ${block.name}`,
      false,
      true,
    )
    const holdsTop = (types: Set<DataType>): boolean => [...types].some((type) => blocksIn(type).some(isTop))
    // The rest matters only to shared variables, to what a VAR_IN_OUT is bound to, and where an address can get to.
    if (among !== 'all')
      return void (
        (this.writes.bindings.some(({ size }) => size > 0) || holdsTop(this.writes.lent)) &&
        this.lookAround()
      )
    // Instances that come and go are many.
    const hasTwin = !isClosed && !top.isConfiguration && (instanceCount(block) > 1 || holdsTop(this.writes.created))
    const declared = checkDeclaredCode(catalogue)
    const setUp = startUpCallsOutside(
      catalogue,
      hasTwin ? [block, ...others] : others,
      new Set(hasTwin ? [] : [block.type]),
    )
    this.writes.follow(
      [...setUp, ...declared.calls].map((call) => checker.report(call)),
      (report) => `is written by ${report.routine.name}`,
      true,
    )
    if (hasTwin) {
      this.writes.follow(checker.reportsOf(block), () => `is written by another instance of ${block.name}`, true)
    }
    // Any code can use an address that a global starts with.
    this.declared = new Set(declared.written.keys())
    const [writer] = this.writes.pointerWriters()
    for (const key of writer ? declared.written.keys() : []) if (key.startsWith(TAKEN)) this.writes.add(key, writer)
  }

  /** Absent code that keeps a value of the type can call the instances in it, whenever other code calls that. */
  followCallbacks(type: DataType, caller: () => Writer | undefined): void {
    const { checker } = this.options
    const blocks = blocksReachedBy(type).filter(({ isStandard }) => !isStandard)
    const writer = blocks.length > 0 ? caller() : undefined
    if (!writer) return
    const reports = blocks.flatMap((each) => callbacksOf(each, true)).map((call) => checker.report(call))
    const reasonOf = ({ routine }: Report): string => `is written by ${routine.name}, which absent code can call`
    this.writes.follow(reports, reasonOf, true, false, writer.interrupts)
  }

  /** A block can name its own instance or data block, whose members are then its own variables under a second name. */
  private followOwnInstance(): void {
    const { top, checker } = this.options
    const { block } = top
    const isSiemens = block.scope.catalogue.dialect.name === 'siemens'
    const instances = new Set(isSiemens ? instanceNames(top) : ownNames(top))
    if (instances.size === 0) return
    const reason = `is also named through its ${isSiemens ? 'data block' : 'instance'}`
    const writer = { reason, interrupts: true, anyValue: true }
    const members = new Set([...block.fields().values()].map((field) => memberKey(block.name, field)))
    const reports = checker.withCallees([checker.report({ routine: block.body, self: block })])
    for (const { named, written } of reports) {
      for (const key of named) if (key.split(/[.[]/).some((part) => instances.has(part))) this.writes.add(key, writer)
      for (const key of written.keys()) if (members.has(key)) this.writes.add(key, writer)
    }
    const again = reports
      .flatMap(({ calls }) => calls)
      .filter(({ self, routine, instance }) => self === block && routine.kind !== 'body' && instance !== SELF)
    const reasonOf = ({ routine }: Report): string =>
      `is written by ${routine.name}, which the top's own calls can reach`
    this.writes.follow(
      again.map((call) => checker.report(call)),
      reasonOf,
      false,
      false,
      true,
    )
  }

  /** If two tasks call the top, one call can run in the midst of another. With one instance, it does so on that. */
  private followOtherTasks(): void {
    const { top, checker, reach } = this.options
    const { block } = top
    if (top.isConfiguration || !mayOverlap(reach.tasksOf(block))) return
    const callsTop = (each: Block): boolean =>
      checker.reportsOf(each).some((report) => report.calls.some((call) => isCycle(call, report, block)))
    const callers = block.scope.catalogue.blocks.filter((each) => reach.tasksOf(each).length > 0 && callsTop(each))
    const tasks = [...top.instances.map(({ task }) => task), ...callers.flatMap((each) => reach.tasksOf(each))]
    if (!mayOverlap(tasks)) return
    const body = checker.report({ routine: block.body, self: block })
    const reason = `is written by a call of ${block.name} in another task`
    this.writes.follow([body], () => reason, instanceCount(block) > 1, false, true)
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
        const interrupts = this.writes.interrupts([{ name: '', resource: resources[0], priority }])
        this.writes.add(keyOf([...owner, ...rest].join('.')), {
          reason: 'is mapped to an input',
          interrupts,
          anyValue: true,
        })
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
          interrupts: this.writes.interrupts([task]),
          anyValue: true,
        }
        if (target?.kind === 'address') {
          this.writes.located.push({
            place: { address: target.address, cell: { type: ADDRESS_TYPES[target.address.size ?? 'X'] } },
            writer,
          })
        } else if (target) this.writes.add(keyOf(rootName(target)), writer)
      }
    }
  }
}

const mayOverlap = (tasks: PlcTask[]): boolean => tasks.some((a) => tasks.some((b) => canInterrupt(a, b)))

function rootName(expression: Expression): string {
  return expression.kind === 'name' ? expression.name : 'target' in expression ? rootName(expression.target) : ''
}
