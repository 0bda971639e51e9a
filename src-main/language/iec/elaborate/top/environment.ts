/** The environment: all that acts on the top from outside. It decides for each variable whether it is free, and why. */
import { closest } from 'fastest-levenshtein'
import type { Expression, Statement, Variable } from '../../../../program/program.ts'
import { expressionsOfCode, forEachExpression, rewriteStatements, usageOf } from '../../../../program/walk.ts'
import { keyOf } from '../model/data-types.ts'
import { problem } from '../model/errors.ts'
import { pointerOf } from '../model/pointer-types.ts'
import type { Lowering } from '../values/frame.ts'
import { ancestry, isPeripheralInput, type Cell } from '../values/memory.ts'
import { initialOf } from '../values/places.ts'
import { Commands, isExposed, partRead, type CommandPart } from './commands.ts'
import type { Writer } from './outside-writes.ts'
import type { Outsiders } from './outsiders.ts'
import type { Overlaps } from './overlaps.ts'
import type { Top } from './top.ts'

export const COMMAND = 'is a command: the code reads it and never sets it'
const FROM_A_BUS = { interrupts: false, anyValue: true }
const BY_ITS_TYPE = { interrupts: false, anyValue: false }

interface Surroundings {
  top: Top
  lowering: Lowering
  outsiders: Outsiders
  overlaps: Overlaps
  /** The code as it is written. */
  body: Statement[]
}

/** The keys and addresses of what VAR_ACCESS lets other devices write, without indices. */
function accessPaths({ block, instances, isConfiguration }: Top): string[] {
  const { blocks, configurations } = block.scope.catalogue
  const ofConfigurations = configurations.flatMap(({ writable = [], resources }) =>
    writable.flatMap(({ parts }) => {
      const names = parts.map(keyOf)
      const [first, ...rest] = resources.some(({ name }) => keyOf(name.text) === names[0]) ? names.slice(1) : names
      const inner = resources.flatMap(({ programs }) => programs).find(({ name }) => keyOf(name.text) === first)
      if (!inner) return [[first, ...rest]]
      const isTop = instances.some(({ program }) => program === inner)
      return [isTop && isConfiguration ? [block.name, first, ...rest] : [...inner.type.parts, ...rest]]
    }),
  )
  const ofPous = blocks.flatMap(({ name, declaration: { writable = [] } }) => {
    const running = isConfiguration
      ? instances.filter((each) => each.block?.name === name).map(({ program }) => [block.name, program.name.text])
      : []
    return writable.flatMap(({ parts }) => [parts, ...[[name], ...running].map((owner) => [...owner, ...parts])])
  })
  return [...ofConfigurations, ...ofPous].map((parts) => keyOf(parts.join('.')))
}

/** A name covers the members and elements of its variable. */
function matcher(pattern: string): (cell: Cell) => boolean {
  const literal = pattern
    .replace(/\s|"/g, '')
    .replace(/[^\p{L}\p{N}_*]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`)
  const form = new RegExp(`^${literal.replace(/\*+/g, '.*')}(?:$|[.[])`, 'iu')
  return ({ name, key }) => form.test(name.replace(/\s/g, '')) || (!pattern.startsWith('*') && form.test(key))
}

/** For each variable, the expressions of the code that read one element or bit of it. */
function partReads(body: Statement[]): Map<Variable, Expression[]> {
  const found = new Map<Variable, Expression[]>()
  forEachExpression(expressionsOfCode(body), (expression) => {
    const variable = partRead(expression)?.target.variable
    if (variable && !found.get(variable)?.push(expression)) found.set(variable, [expression])
  })
  return found
}

export class Environment {
  /** The free variables. */
  readonly writers = new Map<Variable, Writer>()
  /** The commands inside variables that are not free. */
  readonly parts: CommandPart[] = []
  private readonly written: Set<Variable>
  private readonly read: Set<Variable>
  private readonly commands: Commands
  private readonly accessible: string[]

  /** Makes an input of each variable that is free, and state of each input that is not. */
  constructor(private readonly around: Surroundings) {
    const { top, lowering } = around
    const body = rewriteStatements([...around.body, ...lowering.standIns.replaced], (each) =>
      each.kind === 'choose' && each.doubtful ? [] : each,
    )
    const cells = new Map(lowering.memory.used.map((cell) => [cell.variable!, cell]))
    const { read, written } = usageOf(body)
    this.written = written
    this.read = new Set([...read, ...lowering.standIns.read])
    this.accessible = accessPaths(top)
    this.commands = new Commands(body, this.read, (variable) => {
      const cell = cells.get(variable)
      const isParameter =
        cell &&
        !variable.dimensions &&
        cell.traits.initialised &&
        !cell.traits.shared &&
        cell.traits.storage === 'state'
      return isParameter ? initialOf(cell, 0) : undefined
    })
    const candidates = [...cells.values()].filter(({ traits }) => traits.storage !== 'temp')
    const chosen = this.choices(candidates)
    const reads = partReads(body)
    for (const cell of candidates) {
      const variable = cell.variable!
      const found = chosen(cell) === 'fixed' ? undefined : this.writerOf(cell)
      const writer = found ?? (chosen(cell) === 'free' ? { reason: 'is named by --free', ...BY_ITS_TYPE } : undefined)
      variable.storage = writer ? 'input' : 'state'
      if (writer) this.writers.set(variable, writer)
      if (writer && cell.traits.storage === 'state') variable.outside = true
      const hasParts = !writer && !chosen(cell) && reads.has(variable) && lowering.settings.environment !== 'closed'
      if (hasParts && !around.overlaps.isShared(variable))
        this.parts.push(...this.commands.partsOf(cell, reads.get(variable)!))
    }
  }

  /** The longer name decides, and `--free` where they are equally long. */
  private choices(cells: Cell[]): (cell: Cell) => 'free' | 'fixed' | undefined {
    const { top, lowering } = this.around
    const rules = (['free', 'fixed'] as const).flatMap((kind) =>
      (lowering.settings[kind] ?? []).map((pattern) => ({ kind, pattern, matches: matcher(pattern) })),
    )
    const idle = rules.find(({ matches }) => !cells.some(matches))
    if (idle) {
      const names = cells.map(({ name }) => name).filter((name) => !name.includes('$'))
      const help =
        names.length > 0
          ? `Did you mean ${closest(idle.pattern, names)}? An array is free or fixed as a whole.`
          : undefined
      throw problem(
        'unknownName',
        `--${idle.kind} ${idle.pattern} names no variable that ${top.block.name} keeps`,
        top.block.declaration.name.span,
        help,
      )
    }
    const length = ({ pattern }: { pattern: string }): number => pattern.replaceAll('*', '').length
    rules.sort((a, b) => length(b) - length(a))
    return (cell) => rules.find(({ matches }) => matches(cell))?.kind
  }

  private writerOf(cell: Cell): Writer | undefined {
    const { outsiders, lowering } = this.around
    const { storage, address, shared, persists } = cell.traits
    const isOpen = lowering.settings.environment !== 'closed'
    if (cell.traits.asynchronous)
      return { reason: 'is an input that a device writes', anyValue: isOpen, interrupts: isOpen }
    if (storage === 'input' && !address)
      return { reason: 'is an input', ...BY_ITS_TYPE, interrupts: outsiders.writerOf(cell)?.interrupts ?? false }
    if (storage === 'input')
      return {
        reason: 'is a hardware input',
        anyValue: isOpen,
        interrupts: isPeripheralInput(address!) || outsiders.isRefreshed(cell),
      }
    if (cell.name.startsWith('$')) return undefined

    // A global that the code never names is free whoever writes it.
    const isIdle = shared && !persists && !cell.traits.preset && !this.read.has(cell.variable!) && !this.isSet(cell)
    const other = isIdle ? undefined : outsiders.writerOf(cell)
    if (isOpen && this.isPublished(cell))
      return { reason: 'is published for writing', ...FROM_A_BUS, interrupts: other?.interrupts ?? false }
    if (other) return { ...other, anyValue: isOpen && other.anyValue }
    const kind = isOpen && address ? FROM_A_BUS : BY_ITS_TYPE
    // An operator may change a global that is only set up, but not an address in it.
    if (!this.isSet(cell) || (lowering.preset.has(ancestry(cell).at(-1)!) && !pointerOf(cell.type))) {
      if (shared && !persists && !cell.traits.preset)
        return { reason: 'is a global that this code does not write', ...kind }
      if (isOpen && isExposed(cell)) return { reason: 'can be written by code that was not exported', ...kind }
      if (isOpen && address?.area === 'M' && !cell.traits.preset)
        return { reason: 'is in memory that no code sets', ...kind }
    }
    const isCovered = this.around.overlaps.isCovered(cell.variable!, this.written)
    return isOpen && !isCovered && this.commands.includes(cell) ? { reason: COMMAND, ...kind } : undefined
  }

  /** Calling an instance counts as writing all of it. */
  private isSet(cell: Cell): boolean {
    const { lowering, overlaps } = this.around
    return (
      this.written.has(cell.variable!) ||
      ancestry(cell).some(({ key }) => lowering.written.has(key)) ||
      overlaps.isCovered(cell.variable!, this.written)
    )
  }

  private isPublished(cell: Cell): boolean {
    const { published, generated, address } = cell.traits
    // Of a standard block, other devices see the inputs.
    if (generated && (cell.field?.section !== 'input' || cell.name.includes('$'))) return false
    const keys = ancestry(cell).map(({ key }) => key.replaceAll('[]', ''))
    const names = [
      ...keys,
      ...(address ? [address.text, keyOf(cell.name), keyOf(`${this.around.top.block.name}.${cell.name}`)] : []),
    ]
    return published === true || names.some((name) => this.accessible.includes(name))
  }
}
