/**
 * In a large program, only the calls that a property needs are inlined. A pass leaves out each harmless call that is not
 * known to be needed. Then the cone of influence of the property, and of all that can stop the PLC or corrupt its
 * memory, shows which of them touch a variable that matters, and the next pass has those too.
 */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { coneOf, mattersTo } from '../../../../program/influence.ts'
import type { Statement, Variable } from '../../../../program/program.ts'
import type { Focus } from '../../../../program/task.ts'
import { forEachStatement, variablesUsedBy } from '../../../../program/walk.ts'
import { isTextRoutine } from '../../libraries/text-routines.ts'
import { keyOf } from '../model/data-types.ts'
import { isLibraryCode, type Block, type Field, type InstanceType } from '../model/model.ts'
import { pointerOf } from '../model/pointer-types.ts'
import { spaceOf } from '../pointers/space.ts'
import { emitGenerated, LARGE, newLabel, rulesOf, type Frame, type Lowering, type Omitter } from '../values/frame.ts'
import { ancestry, isWithin, type Cell } from '../values/memory.ts'
import type { Place } from '../values/operand.ts'
import type { Checker, Report } from './checker.ts'
import { isFreedByReading } from './commands.ts'
import { Harmless, type Footprint } from './harmless.ts'
import type { TaskBody, Unseen } from './schedule.ts'

/**
 * Leaving calls out costs a pass, and a lowering for each property. So it must promise to save this part of the program,
 * and this many statements. All chosen by hand.
 */
const LEAST_SAVING = 0.2
const LEAST_SAVED = 2 * LARGE
/** A needed call that is less than this part of a pass is not worth another pass for the calls inside it. */
const WORTH_A_PASS = 0.1
/** From then on, a needed call is lowered with all that it calls. */
const MOST_CAREFUL_PASSES = 2
const MOST_PASSES_FOR_TEXTS = 5

interface Omitted {
  /** The same in each pass. */
  id: string
  /** The same for each instance. */
  site: string
  /** Of the empty block that stands in its place. */
  label: string
  footprint: Footprint
  /** The instance and the VAR_IN_OUTs. */
  cells: Cell[]
  /** The instance, if the call only reads it. It is then not among `cells`. */
  source?: Cell
  /** Of its own variables. */
  prefix: string
}

const lastNames = (name: string): string[] =>
  keyOf(name.replace(/\[[^\]]*\]|["^]|\$address/g, ''))
    .split('.')
    .slice(-2)

/** Whether it has no other name, and no access to it can fail. A call that is given an address is seldom idle. */
function isPlain({ guard, cell: { traits, type } }: Place): boolean {
  return !(guard || traits.indirect || traits.overlaid || traits.address || traits.asynchronous || pointerOf(type))
}

const isTextCall = ({ routine }: Frame): boolean => routine?.block.isStandard === true && isTextRoutine(routine.name)

export class Omissions implements Omitter {
  private readonly harmless: Harmless
  private readonly words: Set<string>
  /** By id: whether the calls inside it are lowered too. */
  private readonly needed = new Map<string, boolean>()
  private readonly neededSites = new Set<string>()
  private readonly met = new Set<string>()
  private omitted: Omitted[] = []
  private noted = new Set<Report>()
  /** The cells that hold an address, as of the last pass. */
  private holders = new Set<Cell>()
  private passes = 0
  /** How many calls are being lowered with all that they call. */
  private depth = 0
  private promises?: boolean
  private hasGivenUp = false

  constructor(
    private readonly checker: Checker,
    private readonly top: Block,
    private readonly focus: Focus,
  ) {
    this.harmless = new Harmless(checker, focus.countsErrors)
    this.words = new Set(focus.words.map(keyOf))
  }

  /** If not, the program is lowered as it is without a focus. */
  isPromising(): boolean {
    const { top, checker, harmless } = this
    return (this.promises ??=
      harmless.sizeIn({ routine: top.body, self: top }) >=
      Math.max(LEAST_SAVED, LEAST_SAVING * checker.inlinedSize(top)))
  }

  restart(): void {
    this.omitted = []
    this.noted = new Set()
  }

  /** Whether the property may name the cell, or a part of it. A miss costs only time: see `Program.omitted`. */
  mayName({ name }: Cell): boolean {
    return lastNames(name).every((each) => each.match(/[\p{L}\p{N}_]+/gu)?.every((word) => this.words.has(word)))
  }

  /** Whether no variable of the cell need be there unless the code uses it. */
  canSpare(cell: Cell): boolean {
    return this.isPromising() && !this.mayName({ ...cell, name: cell.name.split('.').at(-1)! })
  }

  call(caller: Frame, call: Frame, span: Span, lower: () => void): void {
    const { lowering } = caller
    if (!this.isPromising() || this.hasGivenUp) return lower()
    const places = [...(call.self ? [call.self] : []), ...call.locals.values(), ...call.activation.values()]
    // Texts are the bulk of many a needed call, and are seldom needed themselves.
    const isText = this.passes < MOST_PASSES_FOR_TEXTS && isTextCall(call) && !isTextCall(caller)
    const footprint = (this.depth === 0 || isText) && places.every(isPlain) ? this.footprintOf(caller, call) : undefined
    if (!footprint) return lower()
    const owner = call.self?.cell ?? lowering.stack.findLast(({ instance }) => instance)?.instance
    const site = `${call.routine!.name} ${span.file}:${span.line}:${span.column}`
    const id = `${site} ${owner?.name}`
    // One that a needed call has brought is likelier to be needed than to be large.
    const isLikely = footprint.size < WORTH_A_PASS * LARGE || this.neededSites.has(site)
    if (!isText && this.passes > 0 && !this.met.has(id) && isLikely) this.needed.set(id, true)
    this.met.add(id)
    if (this.needed.has(id) || (call.self && this.mayName(call.self.cell))) return this.within(id, lower)

    const label = newLabel(caller, 'omitted').name
    emitGenerated(caller, { kind: 'block', label, body: [] })
    const source = footprint.onlyReads && !call.self?.cell.traits.shared ? call.self?.cell : undefined
    const cells = places.slice(source ? 1 : 0).map(({ cell }) => cell)
    this.omitted.push({ id, site, label, footprint, cells, source, prefix: call.prefix })
    this.note(lowering, footprint, span)
  }

  /** Gives whether the pass has left out a call that is needed. */
  learnFrom(frame: Frame, code: Statement[]): boolean {
    if (this.omitted.length === 0) return false
    const { memory, size, catches, counters } = frame.lowering
    if (catches) {
      this.hasGivenUp = true
      return true
    }
    const space = spaceOf(frame)
    const named = memory.used.filter((cell) => cell.traits.storage !== 'temp' && this.mayName(cell))
    // Code that only copies an address can still let it out.
    const holders = memory.used.filter((cell) => {
      const held = space.isUsed ? space.flow.heldBy(cell) : undefined
      return held && (held.targets.size > 0 || held.outside === 'pointer')
    })
    this.holders = new Set(holders)
    const reaches = this.reaches(memory.used)
    const summaries = new Map([...reaches].map(([{ label }, variables]) => [label, variables]))
    const delicate = new Set([...counters, ...holders.map(({ variable }) => variable)])
    const { variables } = coneOf(code, [], mattersTo(this.focus), {
      variables: named.map(({ variable }) => variable!),
      summaries,
    })
    const found = [...reaches].filter(([, reach]) => reach.some((each) => variables.has(each) || delicate.has(each)))
    const isCareful = ++this.passes <= MOST_CAREFUL_PASSES
    for (const [{ id, site, footprint }] of found) {
      this.needed.set(id, !isCareful || footprint.size < WORTH_A_PASS * size)
      this.neededSites.add(site)
    }
    const sizeOf = (calls: Omitted[]): number => calls.reduce((sum, { footprint }) => sum + footprint.size, 0)
    const saved = sizeOf(this.omitted.filter(({ id }) => !this.needed.has(id)))
    if (found.length > 0 && this.passes === 1) this.hasGivenUp = saved < LEAST_SAVING * (size + sizeOf(this.omitted))
    return found.length > 0
  }

  /** Of the calls that the last pass has left out. */
  mayChangeRetained(): boolean {
    const { globals } = this.top.scope.catalogue
    const isRetained = ({ declaration }: Field): boolean => declaration.retain === true
    const keys = globals.filter(({ field }) => isRetained(field)).map(({ fullName }) => keyOf(fullName))
    const isOfRetained = (written: string): boolean => keys.some((key) => isWithin(written, key))
    return (
      this.omitted.some(({ cells }) => cells.some(({ traits }) => traits.retained || traits.mayRetain)) ||
      [...this.noted].some(
        ({ self, written }) =>
          written.size > 0 && ([...self.fields().values()].some(isRetained) || [...written.keys()].some(isOfRetained)),
      )
    )
  }

  /** What those calls may share with another task. */
  sharing(used: Cell[], tasks: TaskBody[]): Unseen {
    const isShared = ({ traits }: Cell): boolean => traits.shared === true
    const calls = this.omitted.filter(({ cells, footprint }) => footprint.globals.size > 0 || cells.some(isShared))
    const touched = this.touched(used)
    const across = this.acrossTasks(used, tasks)
    const cells = [...used.filter((cell) => isShared(cell) && touched.has(cell.variable!)), ...across.cells]
    return {
      labels: new Set([...calls, ...across.calls].map(({ label }) => label)),
      variables: cells.map(({ variable }) => variable!),
    }
  }

  /** A program's own variable is shared too if another task uses it: the calls on one, and its cells in the code. */
  private acrossTasks(used: Cell[], tasks: TaskBody[]): { calls: Omitted[]; cells: Cell[] } {
    if (this.omitted.length === 0) return { calls: [], cells: [] }
    const givenTo = ({ cells, source }: Omitted): Cell[] => (source ? [source, ...cells] : cells)
    const uses = tasks.map(({ body }) => {
      const labels = new Set<string>()
      forEachStatement(body, (each) => void (each.kind === 'block' && labels.add(each.label)))
      const variables = variablesUsedBy(body)
      return {
        calls: this.omitted.filter(({ label }) => labels.has(label)),
        cells: used.filter(({ variable }) => variables.has(variable!)),
      }
    })
    const found = uses.map((own) => {
      const others = uses.filter((each) => each !== own)
      const given = new Set(others.flatMap(({ calls }) => calls.flatMap(givenTo)))
      const around = new Set([...given, ...others.flatMap(({ cells }) => cells)].flatMap((cell) => ancestry(cell)))
      const isGiven = (cell: Cell): boolean => ancestry(cell).some((each) => given.has(each))
      return {
        calls: own.calls.filter((call) => givenTo(call).some((cell) => around.has(cell) || isGiven(cell))),
        cells: own.cells.filter(isGiven),
      }
    })
    return { calls: found.flatMap(({ calls }) => calls), cells: found.flatMap(({ cells }) => cells) }
  }

  /** The variables that the calls which the last pass has left out read or write. */
  touched(used: Cell[]): Set<Variable> {
    return new Set([...this.reaches(used).values()].flat())
  }

  /** The keys of the globals that those calls name. */
  globals(): string[] {
    return [...this.noted].flatMap(({ globals }) => globals)
  }

  private footprintOf(caller: Frame, call: Frame): Footprint | undefined {
    const { routine, self, succeedIf } = call
    const block = self ? (self.type as InstanceType).block : routine!.block
    // A call on the caller's own instance touches all of that. Siemens' blocks share memory under other names.
    const isApart = call.activation !== caller.activation && (block.isStandard || !rulesOf(call).refersToStructures)
    return isApart && !succeedIf && block.kind !== 'program'
      ? this.harmless.footprintOf({ routine: routine!, self: block })
      : undefined
  }

  private within(id: string, lower: () => void): void {
    const isWhole = Number(this.needed.get(id) === true)
    this.depth += isWhole
    try {
      lower()
    } finally {
      this.depth -= isWhole
    }
  }

  /** What is left out is still the top's own code, and no outsider's. */
  private note({ calls, diagnostics }: Lowering, { reports }: Footprint, span: Span): void {
    for (const report of reports) {
      if (this.noted.size === this.noted.add(report).size) continue
      calls.push({ routine: report.routine, self: report.self, span })
      if (!isLibraryCode(report.routine.block.scope.catalogue)) diagnostics.add(report.diagnostics)
    }
  }

  /** Of an instance that is only read, just the variables for which that alone can matter. */
  private reaches(used: Cell[]): Map<Omitted, Variable[]> {
    const isSensitive = (cell: Cell): boolean => this.holders.has(cell) || isFreedByReading(cell) || this.mayName(cell)
    const sensitive = new Map(this.omitted.map(({ source }): [Cell | undefined, Variable[]] => [source, []]))
    const keysOf = ({ cells, prefix, footprint }: Omitted): (Cell | string)[] => [
      ...cells,
      prefix,
      ...footprint.globals,
    ]
    const inside = new Map(this.omitted.flatMap(keysOf).map((key): [Cell | string, Variable[]] => [key, []]))
    for (const cell of used) {
      if (cell.traits.constant) continue
      const chain = ancestry(cell)
      const { call, key, traits } = chain.at(-1)!
      for (const each of chain) {
        inside.get(each)?.push(cell.variable!)
        if (sensitive.has(each) && isSensitive(cell)) sensitive.get(each)!.push(cell.variable!)
      }
      if (call || traits.storage !== 'temp') inside.get(call ?? key)?.push(cell.variable!)
    }
    return new Map(
      this.omitted.map((each) => [
        each,
        [...keysOf(each).flatMap((key) => inside.get(key)!), ...sensitive.get(each.source)!],
      ]),
    )
  }
}
