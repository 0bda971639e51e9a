/** TcUnit's tests as properties: lists them, and lowers the program that runs one. */
import { badInput, type Span } from '../../../diagnostics/diagnostic.ts'
import type { DeclaredProperty, Program, Variable } from '../../../program/program.ts'
import type { ProgramSource, Simulation } from '../../../program/task.ts'
import { OTHER_TESTS, TEST_STATE, testFormula } from '../../../program/unit-test.ts'
import type { Dialect } from '../dialects/dialect.ts'
import { DIALECTS } from '../dialects/dialects.ts'
import { rewriteProgram } from '../../../program/walk.ts'
import { keyOf } from '../elaborate/model/data-types.ts'
import type { Block } from '../elaborate/model/model.ts'
import { Checker } from '../elaborate/top/checker.ts'
import { lowerProgram } from '../elaborate/top/program.ts'
import { cycleTimeOf } from '../elaborate/top/tasks.ts'
import { selectTop } from '../elaborate/top/top.ts'
import { projectOf } from '../replace.ts'
import { viewOf, type Project, type View } from '../project.ts'
import { applicationNamed } from '../readers/project/applications.ts'
import { generated } from '../syntax/build.ts'
import type { Declaration, PouDeclaration, Statement } from '../syntax/tree.ts'
import { requireWhole } from '../unread-code.ts'
import { placeAt, replacingRun, RUN_STATE, runOf, withOnly, type Watched } from './harness.ts'
import { calleeOf } from './mentions.ts'
import { withoutTcUnit } from './own-sources.ts'
import { selectionFor, type Selectable } from './selection.ts'
import { Sharers } from './sharers.ts'
import { stepsOf } from './steps.ts'
import { fileOfSuites, runnersOf, suitesOf, type Suite } from './suites.ts'
import { pathsChangedBy, scheduledIn, startedBeside } from './surroundings.ts'

/** The suites of one application. */
interface TestProject extends Selectable {
  view: View
  dialect: Dialect
  declarations: Declaration[]
  scheduled: Block[]
}

interface Test extends Watched {
  formula: string
  span: Span
  project: TestProject
}

function testProjectOf(view: View, project: Project): TestProject {
  const dialect = DIALECTS[project.dialectAt(fileOfSuites(view.declarations)!)]
  const declarations = withoutTcUnit(view.declarations)
  const catalogue = view.catalogueOf(declarations, dialect)
  const suites = suitesOf(catalogue)
  const sharers = new Sharers(declarations)
  const isNamedOutside = ({ name }: Suite): boolean => sharers.isNamed(keyOf(/(\w+)(?:\[[^\]]*\])*$/.exec(name)![1]))
  const steps = suites.flatMap((suite) => stepsOf(suite, sharers, isNamedOutside(suite)))
  const runners = suites.length > 0 ? runnersOf(catalogue) : []
  return { view, dialect, declarations, scheduled: scheduledIn(catalogue), suites, runners, sharers, steps }
}

function testsOf(project: TestProject, suite: Suite, prefix: string): Test[] {
  const found = project.steps.filter((step) => step.suite === suite).flatMap(({ tests }) => tests)
  const enabled = found.filter(({ name = '' }) => !/^disabled_/i.test(name))
  const distinct = [...new Map(enabled.toReversed().map((test) => [keyOf(test.name ?? ''), test])).values()].sort(
    (a, b) => enabled.indexOf(a) - enabled.indexOf(b),
  )
  const listed = distinct.flatMap(({ name }) => name ?? [])
  return distinct.map(({ name, span }) => ({
    formula: testFormula(`${prefix}${suite.name}.${name ?? '*'}`),
    suite,
    name,
    listed,
    span,
    project,
  }))
}

const known = new WeakMap<Project, Map<string | undefined, Test[]>>()

/** A library's suite is run in the library's own application, if it has one. */
function allTests(project: Project, { settings: { application }, sources }: ProgramSource): Test[] {
  const cache = known.get(project) ?? known.set(project, new Map()).get(project)!
  if (cache.has(application)) return cache.get(application)!
  const chosen = application
    ? [applicationNamed(application, project.applications, sources[0].path)]
    : project.applications
  const views = chosen.length > 0 ? chosen.map((each) => viewOf(project, [each])) : [viewOf(project, [])]
  const isOwn = ({ owner }: Suite, { applications }: View): boolean =>
    !project.applications.some(({ name }) => name === owner) || applications.some(({ name }) => name === owner)
  const groups = views
    .filter(({ declarations }) => fileOfSuites(declarations))
    .map((view) => testProjectOf(view, project))
    .map((each) => ({ each, suites: each.suites.filter((suite) => isOwn(suite, each.view)) }))
    .filter(({ suites }) => suites.length > 0)
  const tests = groups.flatMap(({ each, suites }) =>
    suites.flatMap((suite) => testsOf(each, suite, groups.length > 1 ? `${each.view.applications[0].name}.` : '')),
  )
  cache.set(application, tests)
  return tests
}

/** With a top, those that it runs or holds, or those of that suite. */
export async function listTests(source: ProgramSource): Promise<DeclaredProperty[]> {
  const top = source.top && keyOf(source.top).split('.').at(-1)
  const isOfTop = ({ suite, project }: Test): boolean =>
    [
      suite.path.split('.')[0],
      ...[suite.chain[0], ...project.runners.map(({ declaration }) => declaration)].map(({ name }) => name.text),
    ].some((name) => keyOf(name) === top)
  return allTests(await projectOf(source), source)
    .filter((test) => !top || isOfTop(test))
    .map(({ formula, span }) => ({ name: formula, formula, span }))
}

/** Runs the suites of a project in which nothing calls RUN. */
function ownRunner(statements: Statement[], { unit, span }: PouDeclaration): PouDeclaration {
  const parts = { variables: [], methods: [], properties: [], actions: [], extends: [], implements: [] }
  const common = { namespace: [], usings: [], diagnostics: [], unit, span }
  return {
    kind: 'pou',
    pouKind: 'program',
    language: 'ST',
    name: { text: 'TcUnitMain', span },
    body: { kind: 'statements', statements },
    ...parts,
    ...common,
  }
}

interface Harness {
  declarations: Declaration[]
  top: string
  /** The keys of the globals and programs that it uses. */
  inUse: Set<string>
}

function harnessOf(test: Test, { isAlone = false, isBrief = false, isOnlyTask }: Partial<Simulation> = {}): Harness {
  const { declarations, scheduled, suites, runners, sharers } = test.project
  const programs = runners.filter(({ kind }) => kind === 'program')
  const top = programs.find((each) => scheduled.includes(each)) ?? programs.at(-1)
  const isLeftOpen = (key: string): boolean => isAlone && sharers.plainPathOf(key) !== undefined
  const { needed, inUse, isPartial } = selectionFor(test, test.project, isLeftOpen, isBrief)
  const left = test.project.steps.filter((step) => !needed.includes(step))
  const changedByOthers = new Set(left.flatMap((step) => [...step.changed]))
  const open = [...changedByOthers].filter((key) => inUse.has(key)).flatMap((key) => sharers.plainPathOf(key) ?? [])
  const writers = [
    { name: OTHER_TESTS, paths: open },
    ...scheduled
      .filter((each) => !isOnlyTask && each !== top && !runners.includes(each))
      .map((each) => ({ name: each.name, paths: pathsChangedBy(each, sharers, inUse) })),
  ].filter(({ paths }) => paths.length > 0)
  const others = (span: Span): Statement[] =>
    writers.flatMap(({ name, paths }) =>
      generated({ kind: 'stand-in', name, writes: paths.map((path) => placeAt(path, span)), span }),
    )
  const trimmed = withOnly(declarations, suites, needed, others)
  const run = (inSequence: boolean, span: Span): Statement[] => [
    ...others(span),
    ...runOf(test, needed, { inSequence, isPartial }, span),
    ...others(span),
  ]
  if (!top) {
    const runner = ownRunner(run(false, test.span), test.suite.chain[0])
    return { declarations: [...trimmed, runner], top: runner.name.text, inUse }
  }
  const replaced = replacingRun(trimmed, runners, (call) => run(calleeOf(call) !== 'RUN', call.span))
  return { declarations: replaced, top: top.name, inUse }
}

/** Nothing acts on a test from outside, and the last digits of SIN and the like are the simulator's. */
export async function loadTest(source: ProgramSource, formula: string): Promise<Program> {
  const tests = allTests(await projectOf(source), source)
  const test = tests.find((each) => keyOf(each.formula) === keyOf(formula))
  if (!test) {
    const help =
      tests.length > 0
        ? `The first is: ${tests[0].formula}`
        : 'No program or list holds an instance of a block that extends FB_TestSuite.'
    throw badInput('PR030', `There is no ${formula}`, { file: source.sources[0].path, help })
  }
  const { view, dialect, sharers } = test.project
  const { declarations, top: name, inUse } = harnessOf(test, source.simulation)
  const catalogue = view.catalogueOf(declarations, {
    ...dialect,
    functions: { ...dialect.functions, ownMathematics: false },
  })
  const closed = { ...source.settings, environment: 'closed' as const, free: [], fixed: ['*'] }
  const checker = new Checker(closed)
  const top = selectTop(catalogue, checker, name, source.sources)
  requireWhole(view, top, true, checker)
  const given = source.settings.cycleTime
  const cycleTime = given
    ? { ...given, origin: 'setting' as const }
    : cycleTimeOf(top.instances.map(({ task }) => task.interval))
  const alsoStarted = startedBeside(catalogue, sharers, inUse)
  const program = lowerProgram({ ...top, alsoStarted }, checker, { ...source, settings: { ...closed, cycleTime } })
  const variables = new Map(program.variables.map((each): [string, Variable] => [each.name.replace('[*]', ''), each]))
  const state: Program['test'] = Object.fromEntries(
    TEST_STATE.map((field) => [field, variables.get(`${RUN_STATE}.${field}`)]),
  )
  if (!state.finished) throw badInput('PR030', `${name} does not reach its call of TcUnit's RUN`, { span: test.span })
  const isOurs = (name: string): boolean => name.startsWith(`${RUN_STATE}.`)
  for (const variable of program.variables) if (isOurs(variable.name)) variable.name = `$${variable.name}`
  const model = program.model && {
    ...program.model,
    cycleTime,
    fixed: program.model.fixed.filter((name) => !isOurs(name)),
  }
  // A //#ASSERT is a comment to the PLC, and a property of its own here.
  const plain =
    program.properties.length > 0 ? rewriteProgram(program, (each) => (each.kind === 'assert' ? [] : each)) : program
  return { ...plain, model, test: state, properties: [{ name: formula, formula, span: test.span }] }
}
