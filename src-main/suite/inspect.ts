import { InputError, type Diagnostic, type Span } from '../diagnostics/diagnostic.ts'
import { listTests } from '../language/load.ts'
import type { Assumed } from '../program/assumed.ts'
import { columnsOf } from '../program/columns.ts'
import { featuresOf, type Features } from '../program/features.ts'
import { notationsOf, type Notations } from '../program/notations.ts'
import type { DeclaredProperty, Program, Variable } from '../program/program.ts'
import type { ProgramSource, Settings } from '../program/task.ts'
import { typeName } from '../program/types.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { readProperty } from '../properties/compile.ts'
import { eocForm, kindOf } from '../properties/describe.ts'
import { anyProgramOf, prepareTask, programOf, wholeProgramOf } from '../properties/prepare.ts'
import { securityChecks } from '../properties/security.ts'

/** A property as somebody asked for it. */
export interface Asked {
  name: string
  formula: string
  assumptions: string[]
  settings: Settings
  /** Where it is written, if in a file. */
  span?: Span
}

export interface Inspected extends Asked, Pick<Assumed, 'model'> {
  kind?: string
  /** The formula as LTL over statements, with the end of cycle marked. */
  eocForm?: string
  features?: Features
  /** Why it cannot be verified. Empty if it can. */
  diagnostics: Diagnostic[]
}

export interface Inspection {
  /** Absent if the program does not load. */
  top?: string
  /** The program's own warnings. */
  notes: Diagnostic[]
  notations?: Notations
  properties: Inspected[]
}

interface InspectRequest extends ProgramSource {
  /** With none, and no `security`, those that the program declares. */
  properties: Asked[]
  /** Adds the security checks. */
  security?: boolean
  /** For the properties that come from the program. */
  assumptions: string[]
}

/** Stands for the properties of a program that does not load, so that they cannot be listed. */
const UNLISTED = '(those in the file)'

async function attempt<Value>(work: () => Promise<Value>): Promise<{ value?: Value; diagnostics: Diagnostic[] }> {
  try {
    return { value: await work(), diagnostics: [] }
  } catch (error) {
    if (error instanceof InputError) return { diagnostics: error.diagnostics }
    throw error
  }
}

/** Of a large program, each property has a part with variables of its own. */
type WithNotations = Inspected & Pick<Inspection, 'notations'>

async function inspectProperty({ sources, top, together }: ProgramSource, asked: Asked): Promise<WithNotations> {
  const { formula, assumptions, settings, span } = asked
  const task = { sources, top, together, settings, assumptions, property: formula }
  const { value: program, diagnostics: faults } = await attempt(() => programOf(task))
  if (!program) return { ...asked, diagnostics: faults }
  const { value: described, diagnostics } = await attempt(async () => {
    const features = featuresOf(await prepareTask(task))
    const { text } = readProperty(program, formula).source
    return {
      kind: kindOf(text),
      eocForm: eocForm(text),
      model: program.model,
      features,
      ...(program.isLarge && { notations: notationsOf(program) }),
    }
  })
  // The fault's own position is inside the formula's text.
  const place: Diagnostic[] = span ? [{ code: 'SUITE005', severity: 'note', message: 'in this property', span }] : []
  return { ...asked, ...described, diagnostics: diagnostics.length > 0 ? [...diagnostics, ...place] : [] }
}

function ownProperties(program: Program | undefined, request: InspectRequest): Asked[] {
  const { properties, security, assumptions, settings } = request
  if (!security && properties.length > 0) return []
  const found: DeclaredProperty[] = program
    ? security
      ? securityChecks(program)
      : program.properties
    : [{ name: UNLISTED, formula: UNLISTED }]
  return found.map((property) => ({ ...property, assumptions, settings }))
}

async function inspectCode(request: InspectRequest): Promise<Inspection> {
  const [first] = request.security ? [] : request.properties
  const isPlain = first && JSON.stringify(first.settings) === JSON.stringify(request.settings)
  const { value: program, diagnostics } = await attempt(() =>
    isPlain
      ? anyProgramOf({ ...request, property: first.formula, assumptions: first.assumptions })
      : wholeProgramOf(request),
  )
  const properties: WithNotations[] = []
  for (const asked of [...request.properties, ...ownProperties(program, request)]) {
    const sharesFault = !program && JSON.stringify(asked.settings) === JSON.stringify(request.settings)
    properties.push(sharesFault ? { ...asked, diagnostics } : await inspectProperty(request, asked))
  }
  const notations = program && Object.assign(notationsOf(program), ...properties.map((each) => each.notations))
  return {
    top: program?.name,
    notes: program?.notes ?? [],
    notations,
    properties: properties.map(({ notations: _notations, ...property }) => property),
  }
}

/** An assertion in the source, of which a project with tests seldom has any. */
const ASSERTION = /#\s*ASSERT\b/i

/**
 * Compiles each property, to find bad input before any tool runs. Throws none: faults are diagnostics. A unit test is
 * only looked up, since lowering it is most of its run.
 */
export async function inspect(request: InspectRequest): Promise<Inspection> {
  const { properties, security, assumptions, settings, sources, top } = request
  const isTest = ({ formula }: Asked): boolean => asTestFormula(formula) !== undefined
  const wantsOwn = properties.length === 0 && !security
  const tests = wantsOwn || properties.some(isTest) ? ((await attempt(() => listTests(request))).value ?? []) : []
  if (tests.length === 0) return inspectCode(request)
  const all = wantsOwn ? tests.map((test) => ({ ...test, assumptions, settings })) : properties
  const listedAs = ({ formula }: Asked): DeclaredProperty | undefined =>
    tests.find((test) => test.formula.toUpperCase() === asTestFormula(formula)?.toUpperCase())
  const others = all.filter((asked) => !listedAs(asked))
  const hasMore = security || others.length > 0 || (wantsOwn && sources.some(({ text }) => ASSERTION.test(text)))
  const rest = hasMore ? await inspectCode({ ...request, properties: others }) : { top, notes: [], properties: [] }
  const inspected = all.map((asked): Inspected => {
    const test = listedAs(asked)
    return test ? { span: test.span, ...asked, kind: kindOf(test.formula), diagnostics: [] } : rest.properties.shift()!
  })
  return { ...rest, properties: [...inspected, ...rest.properties] }
}

export interface Completion {
  name: string
  type: string
  role: NonNullable<Variable['role']> | 'local' | 'constant'
}

const ELEMENTS_OFFERED = 8

/** What a property of this program can name. */
export async function completions(source: ProgramSource): Promise<Completion[]> {
  const program = await wholeProgramOf(source)
  const columns = columnsOf(program).filter(({ offset, length }) => offset < ELEMENTS_OFFERED * length)
  return [
    ...columns.map(({ name, variable }): Completion => {
      return { name, type: variable.text ? 'STRING' : typeName(variable.type), role: variable.role ?? 'local' }
    }),
    ...program.definitions.map(({ name, value }): Completion => ({
      name,
      type: typeName(value.type),
      role: 'constant',
    })),
  ]
}
