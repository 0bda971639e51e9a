/** What one walk knows about the code and the values that it has no exact model of. */
import type { Statement, Variable } from '../../../../program/program.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Routine } from '../model/model.ts'
import { ancestry, type Cell, type View } from './memory.ts'

export class StandInRecord {
  /** The absent names that it has met. */
  names = new Set<string>()
  /** Why each place in the project's own code has no exact model. */
  approximated = new Diagnostics()
  /** Whether one of those places may write anything. */
  isUnbounded = false
  /** The areas of addresses in which one of them may write anywhere. */
  readonly areas = new Set<string>()
  /** Counts the absent values that it has evaluated. */
  uses = 0
  /** Counts the calls of absent code. */
  calls = 0
  /** Each view of an absent value, with the name of what is absent. */
  readonly views: [View, string][] = []
  /** The variables that no file declares, by their keys. */
  readonly globals = new Map<string, Cell>()
  /** What each absent value has been given and may still refer to, under its own cell and each that holds it. */
  private readonly kept = new Map<Cell, Set<Cell>>()
  /** The shared absent instances that it has called. */
  readonly called = new Set<Cell>()
  /** What the routines of an instance do, if absent code calls them. */
  readonly callbacks = new Map<Cell, Map<Routine, Statement[] | undefined>>()
  /** The code that was replaced, and what absent code is given to read. Both say what is a command. */
  readonly replaced: Statement[] = []
  readonly read = new Set<Variable>()
  /** Each writes a stand-in's statements again, since what it can reach is known only when the walk has ended. */
  readonly rewrites: (() => void)[] = []
  /** Where calls are shared, so are the statements that give a cell any value. By who does that, and where. */
  readonly forgotten = new Map<Cell, Map<string, Statement>>()
  hasEnded = false

  /** Takes over the cells that the pass before has made. */
  resume({ views, globals }: StandInRecord): void {
    for (const each of views)
      if (each[0].cell.traits.storage !== 'temp' || !each[0].cell.traits.generated) this.views.push(each)
    for (const [key, cell] of globals) this.globals.set(key, cell)
  }

  keep(holder: Cell, given: Cell): void {
    for (const cell of ancestry(holder)) this.kept.set(cell, (this.kept.get(cell) ?? new Set()).add(given))
  }

  /** All that the cells refer to, and what that refers to. */
  keptBy(cells: Cell[]): Cell[] {
    const found = new Set(cells.flatMap((cell) => [...(this.kept.get(cell) ?? [])]))
    for (const cell of found) for (const inner of this.kept.get(cell) ?? []) found.add(inner)
    return [...found]
  }

  meet(name: string): void {
    this.names.add(name)
    this.uses++
  }

  isGlobal({ key }: Cell): boolean {
    return this.globals.has(key.split('.')[0])
  }
}
