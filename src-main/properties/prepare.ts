import { loadProgram } from '../language/load.ts'
import { withMathematicalIntegers } from '../program/mathematical.ts'
import type { Program } from '../program/program.ts'
import type { Query } from '../program/query.ts'
import type { ProgramSource, Task } from '../program/task.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { compileQuery } from './compile.ts'
import { InputError } from '../diagnostics/diagnostic.ts'
import { limits } from '../diagnostics/limits.ts'
import { coneOfQuery } from '../program/influence.ts'
import { partFor } from '../program/slice.ts'
import { statementsOf, unrolledSize } from '../program/walk.ts'

export { compileQuery }

const RECENT_PROGRAMS = 8

/** Most recent first. A worker gets the same program again for each property and tool. */
let recent: { source: ProgramSource; program: Program }[] = []

function sameSource(a: ProgramSource, b: ProgramSource): boolean {
  return (
    a.top === b.top &&
    a.test === b.test &&
    JSON.stringify(a.settings) === JSON.stringify(b.settings) &&
    a.sources.length === b.sources.length &&
    a.sources.every(({ path, text }, index) => path === b.sources[index].path && text === b.sources[index].text)
  )
}

async function build(source: ProgramSource): Promise<Program> {
  let program = await loadProgram(source)
  const { plant } = source.settings
  if (plant && !source.test)
    program = (await import('./plant/plant.ts')).withPlant(program, { path: plant.file, text: plant.text ?? '' })
  return source.settings.integers === 'mathematical' ? withMathematicalIntegers(program) : program
}

/** As `programOf`, but it may be `oversize`. */
export async function wholeProgramOf({
  sources,
  top,
  settings,
  property,
}: ProgramSource & { property?: string }): Promise<Program> {
  const source = {
    sources: sources.map((file) => ({ ...file })),
    top,
    test: asTestFormula(property),
    settings: structuredClone(settings),
  }
  const entry = recent.find((each) => sameSource(each.source, source)) ?? { source, program: await build(source) }
  // A test's program is large, and serves that test alone.
  recent = [entry, ...recent.filter((each) => each !== entry && !each.source.test)].slice(0, RECENT_PROGRAMS)
  const other = entry.program.properties.find(({ name }) => name === property)?.top
  return other === undefined || other === top ? entry.program : wholeProgramOf({ ...source, top: other })
}

/**
 * The program that the sources mean under their settings, or the one that a declared `property` is about. Of one that
 * is too large, it is the part that the property needs. Callers share it, so they must not change it.
 */
export async function programOf(task: ProgramSource & Partial<Task>): Promise<Program> {
  const whole = await wholeProgramOf(task)
  const { property, assumptions = [], settings } = task
  if (!whole.oversize) return whole
  const part =
    property === undefined
      ? whole
      : partFor(whole, coneOfQuery(compileQuery(whole, property, assumptions, settings)).variables)
  if (part === whole || unrolledSize(statementsOf(part)) > limits.unrolledStatements)
    throw new InputError([whole.oversize])
  return part
}

export async function prepareTask(task: Task): Promise<Query> {
  return compileQuery(await programOf(task), task.property, task.assumptions, task.settings)
}
