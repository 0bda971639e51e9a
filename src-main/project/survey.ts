/** What a worker finds out about one top and its requirements before any is checked, and after one is violated. */
import { InputError, type Diagnostic, type SourceFile, type Span } from '../diagnostics/diagnostic.ts'
import type { Program, Statement, Variable } from '../program/program.ts'
import { replay } from '../program/replay.ts'
import { textsOfAll, type Task } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { witnessOf } from '../program/trace-witness.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { isInternal } from '../program/variables.ts'
import { forEachStatement, someStatement, statementsOf, variablesWritten } from '../program/walk.ts'
import { assumedBy } from '../properties/assumed-by.ts'
import { readProperty } from '../properties/compile.ts'
import { Names } from '../properties/names.ts'
import { prepareTask, programOf, wholeProgramOf } from '../properties/prepare.ts'
import { termsOf } from '../properties/spelling.ts'
import { formulaInWords } from '../properties/words.ts'
import { inspect, type Inspected, type Inspection } from '../suite/inspect.ts'
import { forEachInstance, pathsIn, type Instantiated } from './instances.ts'
import type { Section } from './project.ts'
import type { RequirementResult, TopSummary } from './report.ts'
import { reuseKeyOf } from './reuse-key.ts'

export interface Surveyed
  extends
    Inspected,
    Pick<Instantiated, 'sentence' | 'each'>,
    Pick<RequirementResult, 'reading' | 'named' | 'position'> {
  /** Equal only if the verdict must be. */
  reuseKey?: string
}

export interface Survey extends TopSummary, Pick<Task, 'together'> {
  requirements: Surveyed[]
  notes: Diagnostic[]
}

const AT_A_TIME = 4

function namedBy(program: Program, property: string): Variable[] {
  const names = new Names(program)
  const found = pathsIn(termsOf(readProperty(program, property).formula)).map((path) => names.rootOf(path))
  return [...new Set(found.flatMap((each) => (each && 'variable' in each ? each.variable : [])))]
}

/** The statements that a user has written, by the variable that they assign to. */
function writesIn(program: Program, sources: SourceFile[]): Map<Statement, Variable> {
  const files = new Set(sources.map(({ path }) => path))
  const writes = new Map<Statement, Variable>()
  forEachStatement(statementsOf(program), (each, isGenerated) => {
    if (each.kind === 'assign' && !isGenerated && files.has(each.span?.file ?? ''))
      writes.set(each, each.target.variable)
  })
  return writes
}

/** An effect is named after its cause, so the last name that the code writes is the likeliest subject. */
function positionIn(program: Program, { sources }: Task, named: Variable[]): Span | undefined {
  const lastWrites = new Map([...writesIn(program, sources)].map(([{ span }, variable]) => [variable, span]))
  const subject = named.findLast((each) => lastWrites.has(each))
  return subject ? lastWrites.get(subject) : program.actions[0]?.span
}

function wordsOrFormula(formula: string): string {
  try {
    return formulaInWords(formula)
  } catch (error) {
    if (error instanceof InputError) return formula
    throw error
  }
}

async function described(inspected: Inspected, task: Task): Promise<Surveyed> {
  if (inspected.diagnostics.length > 0 || asTestFormula(task.property))
    return { ...inspected, reading: wordsOrFormula(task.property), named: [] }
  const [program, query] = [await programOf(task), await prepareTask(task)]
  const named = namedBy(program, task.property)
  const { text } = readProperty(program, task.property).source
  return {
    ...inspected,
    model: assumedBy(query, task.assumptions).model,
    reading: formulaInWords(text),
    named: named.map(({ name }) => name),
    position: program.properties.find(({ formula }) => formula === text)?.span ?? positionIn(program, task, named),
    reuseKey: reuseKeyOf(query, task),
  }
}

export function outputsOf(program: Program): string[] {
  const written = variablesWritten(program.actions.flatMap(({ body }) => body))
  const isOutput = (each: Variable): boolean =>
    each.role === 'output' || ((each.role === 'in-out' || each.role === 'global') && written.has(each))
  return program.variables
    .filter((each) => isOutput(each) && !isInternal(each) && !each.generated)
    .map(({ name }) => name)
}

/** The faults of a requirement are its diagnostics. */
export async function survey({ sources, section }: { sources: SourceFile[]; section: Section }): Promise<Survey> {
  const { top, settings, assumptions, security } = section
  const asked: Instantiated[] = []
  for (const { each, ...requirement } of section.requirements) {
    const program = each && (await wholeProgramOf({ sources, top, settings: requirement.settings }))
    asked.push(...(program ? forEachInstance({ ...requirement, each }, program, assumptions) : [requirement]))
  }
  const properties = asked.map(({ id, ...rest }) => ({ name: id, ...rest }))
  const together = textsOfAll(properties)
  const requirements: Surveyed[] = []
  let inspection: Omit<Inspection, 'properties'> = { notes: [] }
  // A few at a time, since only the last parts of a large program are kept. The generated checks come with the last.
  for (let from = 0; from === 0 || from < properties.length; from += AT_A_TIME) {
    const some = {
      properties: properties.slice(from, from + AT_A_TIME),
      security: security && from + AT_A_TIME >= properties.length,
    }
    const found = await inspect({ sources, top, together, settings, assumptions, ...some })
    if (!inspection.notations) inspection = found
    for (const each of found.properties) {
      const task = {
        sources,
        top,
        together,
        settings: each.settings,
        assumptions: each.assumptions,
        property: each.formula,
      }
      requirements.push(await described(each, task))
    }
  }
  const outputs = inspection.notations ? outputsOf(await wholeProgramOf({ sources, top, settings })) : []
  return {
    top: inspection.top ?? top,
    outputs,
    notations: inspection.notations,
    notes: inspection.notes,
    requirements,
    together,
  }
}

export interface Failure {
  /** Where the run fails, or else its last write to what the formula names. */
  position?: Span
  /** It fails inside code that has no exact model. */
  isInStandIn?: boolean
}

export async function failureOf({ task, trace }: { task: Task; trace: Trace }): Promise<Failure> {
  if (asTestFormula(task.property)) return {}
  const [program, query] = [await programOf(task), await prepareTask(task)]
  const writes = writesIn(query.program, task.sources)
  const latest = new Map<Variable | undefined, Span | undefined>()
  const { ending } = replay(query, witnessOf(query.program, trace), {
    trace: false,
    observe: (statement) => void latest.set(writes.get(statement), statement.span),
  })
  const failed = 'statement' in ending ? ending.statement?.span : undefined
  if (task.sources.some(({ path }) => path === failed?.file)) {
    const isInStandIn = someStatement(
      statementsOf(program),
      (each) => each.kind === 'check' && each.fault === 'in-stand-in' && each.span === failed,
    )
    return { position: failed, isInStandIn }
  }
  const subject = namedBy(program, task.property).findLast((each) => latest.has(each))
  return { position: subject && latest.get(subject) }
}
