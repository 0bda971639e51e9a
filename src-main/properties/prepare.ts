/** From a task to its program and its query. Keeps the recent ones, as a worker gets the same again for each tool. */
import { InputError } from '../diagnostics/diagnostic.ts'
import { limits } from '../diagnostics/limits.ts'
import type { Lowerer } from '../language/library.ts'
import { openProgram } from '../language/load.ts'
import { withMathematicalIntegers } from '../program/mathematical.ts'
import type { Program } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import type { Focus, ProgramSource, Task } from '../program/task.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { statementsOf, unrolledSize } from '../program/walk.ts'
import { compileQuery } from './compile.ts'
import { completePart, focusOf, focusWith, neededPart } from './focus.ts'
import type { Asked } from './side-queries.ts'

export { compileQuery }

const RECENT_PROGRAMS = 8
const RECENT_PARTS = 8

const fits = (program: Program): boolean => unrolledSize(statementsOf(program)) <= limits.unrolledStatements

type Adapt = (program: Program) => Program

async function adaptationFor({ settings: { plant, integers }, test }: ProgramSource): Promise<Adapt | undefined> {
  const numbers = integers === 'mathematical' ? withMathematicalIntegers : undefined
  if (!plant || test) return numbers
  const { withPlant } = await import('./plant/plant.ts')
  return (program) => {
    const driven = withPlant(program, { path: plant.file, text: plant.text ?? '' })
    return numbers?.(driven) ?? driven
  }
}

/** All that has been lowered from one source. */
class Lowered {
  private known?: Program
  /** By property and assumptions, the oldest first. */
  private readonly parts = new Map<string, Program | undefined>()
  /** By `countsErrors`: the latest lowering for several properties. It has no program if that failed. */
  private readonly shared = new Map<boolean, { key: string; program?: Program }>()
  /** By `countsErrors`: the focuses that give the whole program. */
  private readonly fruitless = new Set<boolean>()

  constructor(
    readonly source: ProgramSource,
    private lowerer: Lowerer | undefined,
    /** What the settings change in a whole program. */
    private readonly adapt?: Adapt,
  ) {}

  whole(): Program {
    return (this.known ??= this.lower())
  }

  /** Nothing if the whole program must serve. */
  part(task: Asked, together?: string[]): Program | undefined {
    const focus = this.lowerer && !this.adapt && focusOf(task)
    if (!focus || this.fruitless.has(focus.countsErrors)) return undefined
    const key = JSON.stringify([task.property, task.assumptions, together])
    if (!this.parts.has(key)) {
      const shared = together && this.partOf(this.sharedBy(focusWith(focus, together)), task, focus)
      this.parts.set(key, shared ?? this.partOf(this.lowerFor(focus), task, focus))
    }
    if (this.parts.size > RECENT_PARTS) this.parts.delete(this.parts.keys().next().value!)
    return this.parts.get(key)
  }

  private partOf(program: Program | undefined, task: Asked, focus: Focus): Program | undefined {
    const part = program && completePart(program, task, focus)
    return part && !(program.oversize && !fits(part)) ? part : undefined
  }

  private sharedBy(focus: Focus): Program | undefined {
    const key = focus.words.join()
    if (this.shared.get(focus.countsErrors)?.key !== key)
      this.shared.set(focus.countsErrors, { key, program: this.lowerFor(focus) })
    return this.shared.get(focus.countsErrors)!.program
  }

  /** Nothing if no call can be left out. */
  private lowerFor(focus: Focus): Program | undefined {
    if (this.fruitless.has(focus.countsErrors)) return undefined
    try {
      const program = this.lower(focus)
      if (program.omitted) return program
      this.known ??= program
      this.fruitless.add(focus.countsErrors)
    } catch (error) {
      // The whole program gives the full message, or has the variable that a setting names.
      if (!(error instanceof InputError)) throw error
    }
    return undefined
  }

  private lower(focus?: Focus): Program {
    const program = this.lowerer!(focus)
    if (!program.isLarge) this.lowerer = undefined
    return this.adapt?.(program) ?? program
  }
}

/** Most recent first. */
let recent: Lowered[] = []

function sameSource(a: ProgramSource, b: ProgramSource): boolean {
  return (
    a.top === b.top &&
    a.test === b.test &&
    JSON.stringify(a.settings) === JSON.stringify(b.settings) &&
    a.sources.length === b.sources.length &&
    a.sources.every(({ path, text }, index) => path === b.sources[index].path && text === b.sources[index].text)
  )
}

type Subject = ProgramSource & Partial<Task>

async function loweredFrom({ sources, top, settings, property }: Subject): Promise<Lowered> {
  const source = {
    sources: sources.map((file) => ({ ...file })),
    top,
    test: asTestFormula(property),
    settings: structuredClone(settings),
  }
  const entry =
    recent.find((each) => sameSource(each.source, source)) ??
    new Lowered(source, await openProgram(source), await adaptationFor(source))
  // A test's program is large, and serves that test alone.
  recent = [entry, ...recent.filter((each) => each !== entry && !each.source.test)].slice(0, RECENT_PROGRAMS)
  return entry
}

/** As `programOf`, but with all of its code, so it may be `oversize`. */
export async function wholeProgramOf(subject: Subject): Promise<Program> {
  const program = (await loweredFrom(subject)).whole()
  const other = program.properties.find(({ name }) => name === subject.property)?.top
  if (other === undefined || other === subject.top) return program
  return wholeProgramOf({ ...subject, top: other, property: undefined })
}

function askedBy({ property, assumptions = [], settings }: Subject): Asked | undefined {
  return property === undefined ? undefined : { property, assumptions, settings }
}

/** As `programOf`, but it may be `oversize`. */
export async function anyProgramOf(subject: Subject): Promise<Program> {
  const asked = askedBy(subject)
  return (asked && (await loweredFrom(subject)).part(asked, subject.together)) ?? wholeProgramOf(subject)
}

/**
 * The program that the sources mean under their settings, or the one that a declared `property` is about. Of a large
 * one, it is the part that the property needs. Callers share it, so they must not change it.
 */
export async function programOf(subject: Subject): Promise<Program> {
  const program = await anyProgramOf(subject)
  if (!program.oversize) return program
  const asked = askedBy(subject)
  const part = asked && neededPart(program, asked)
  if (!part || !fits(part)) throw new InputError([program.oversize])
  return part
}

/** The latest of each large program, whose cone is slow to find. A check inspects, runs and explains the same query. */
const queries = new WeakMap<Program, { key: string; query: Query }>()

export async function prepareTask(task: Task): Promise<Query> {
  const program = await programOf(task)
  const key = JSON.stringify([task.property, task.assumptions])
  const known = queries.get(program)
  if (known?.key === key) return known.query
  const query = compileQuery(program, task.property, task.assumptions, task.settings)
  if (program.isLarge) queries.set(program, { key, query })
  return query
}
