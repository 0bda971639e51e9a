/** The ST of a TcUnit suite that puts the top through a story, and asserts the requirement in each cycle. */
import type { Expression } from '../../language/iec/syntax/tree.ts'
import { columnsOf, showColumn } from '../../program/columns.ts'
import type { Program } from '../../program/program.ts'
import { storyText, type Story } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import { BOOL } from '../../program/types.ts'
import { elementName, fixedValue } from '../../program/variables.ts'
import { readProperty } from '../../properties/compile.ts'
import { FormulaText, type Formula } from '../../properties/formula.ts'
import { parseAssumption } from '../../properties/parse.ts'
import { isDriven, record } from '../story/recording.ts'
import type { ShortestRun } from '../story/shortest-run.ts'
import { noTest, stringLiteral, type Spelling } from './spelling.ts'
import { TermWriter } from './terms.ts'

export interface Pou {
  name: string
  declaration: string
  body: string
}

export interface Suite extends Pou {
  testName: string
  /** That of the task which must run it, where time matters. */
  cycleMs?: number
}

interface Case {
  name: string
  task: Task
  program: Program
  run: ShortestRun
  story: Story
  spelling: Spelling
  /** The expression of an assertion in the source. */
  asserted?: string
}

/** A real task's clock jitters, so a timer may end a little later than in the story. */
const MARGIN = { share: 0.02, cycles: 2 }
const LONGEST_MESSAGE = 200
const USUAL_CYCLE_MS = 10

const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`)
const guarded = (condition: string, lines: string[]): string[] => [`IF ${condition} THEN`, ...indented(lines), 'END_IF']
const commented = (lines: string[]): string[] => lines.map((line) => `// ${line.replace(/\s/g, ' ')}`.trimEnd())
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b))

/** Lines for single cycles, with equal ones in a row under one condition. */
function byCycles(entries: { from: number; to: number; line: string }[]): string[] {
  const joined: typeof entries = []
  for (const entry of entries) {
    const before = joined.findLast(({ line }) => line === entry.line)
    if (before?.to === entry.from - 1) before.to = entry.to
    else joined.push({ ...entry })
  }
  const groups = new Map<string, string[]>()
  for (const { from, to, line } of joined.sort((a, b) => a.from - b.from)) {
    const upper = to === Infinity ? '' : ` AND sbCycle <= ${to}`
    const condition = from === to ? `sbCycle = ${from}` : `sbCycle >= ${from}${upper}`
    if (!groups.get(condition)?.push(line)) groups.set(condition, [line])
  }
  return [...groups].flatMap(([condition, lines]) => guarded(condition, lines))
}

/** An input is assigned in every cycle, as the top may overwrite it. What a plant model did is played back. */
function stimulus({ run, spelling }: Case): { lines: string[]; times: number[] } {
  const { query, elements } = run.player
  const set = new Set(run.script.flatMap(({ sets }) => [...sets.keys()].map((name) => elements.get(name)!.variable)))
  const columns = columnsOf(query.program)
  const inputs = columns.filter(
    (each) =>
      isDriven(each, query.program) ||
      (set.has(each.variable) &&
        !each.variable.outside &&
        !query.program.model?.plant?.choices.includes(each.variable.name)),
  )
  const { timelines, acts, times } = record(run, inputs)
  if (acts.some(({ kind }) => kind === 'restart')) throw noTest('it needs a warm restart, which a test cannot make')
  const writes = acts.filter(({ kind }) => kind === 'write')
  const inside = writes.find(({ line }) => line !== undefined)
  if (inside) throw noTest(`it needs ${inside.name} to be written in the middle of a cycle, which a test cannot do`)

  const held = timelines.flatMap(({ column, changes }) => {
    const rest = showColumn(column, (at) => elements.get(elementName(column.variable, at))!.rest)
    const all = changes.length === 0 || changes[0].cycle === 1 ? changes : [{ cycle: 1, value: rest }, ...changes]
    return all.map(({ cycle, value }, at) => ({
      from: cycle,
      to: (all[at + 1]?.cycle ?? Infinity) - 1,
      line: spelling.assignment(column.name, column.variable, value),
    }))
  })
  const written = writes.map(({ cycle, name, value }) => {
    const variable = columns.find((each) => each.name === name)?.variable ?? { name, type: BOOL, storage: 'state' }
    return { from: cycle, to: cycle, line: spelling.assignment(name, variable, value) }
  })
  return { lines: byCycles([...held, ...written]), times }
}

/** Each sets `sbViolated`. */
function watching(
  formula: Formula,
  source: FormulaText,
  terms: TermWriter,
  spelling: Spelling,
  longest: number,
): string[] {
  const text = (term: Expression): string => terms.text(term, source)
  switch (formula.form) {
    case 'always':
      return [`sbViolated := NOT ${text(formula.term)};`]
    case 'never':
      return [`sbViolated := ${text(formula.term)};`]
    case 'whenever': {
      const [waits, since] = [spelling.declare('Waits', 'BOOL'), spelling.declare('Since', 'LINT')]
      const limit = text(formula.limit)
      const isTime = /#/.test(limit) && !/^\d/.test(limit)
      if (formula.isHeld) {
        const [now, least] = isTime ? ['sbNow', `TIME_TO_LINT(${limit})`] : ['sbCycle', limit]
        return [
          ...guarded(`NOT ${waits}`, [`${since} := ${now};`]),
          `${waits} := ${text(formula.trigger)};`,
          `sbViolated := ${waits} AND ${now} - ${since} >= ${least} AND NOT ${text(formula.response)};`,
        ]
      }
      const [now, most] = isTime ? ['sbNow', `TIME_TO_LINT(${limit}) - ${longest}`] : ['sbCycle', `${limit} - 1`]
      return [
        ...guarded(`NOT ${waits}`, [`${since} := ${now};`]),
        `${waits} := (${waits} OR ${text(formula.trigger)}) AND NOT ${text(formula.response)};`,
        `sbViolated := ${waits} AND ${now} - ${since} > ${most};`,
      ]
    }
    case 'no runtime errors':
      return commented(['The violation is a run-time error in the call above.'])
    default:
      throw noTest('a test can assert always, never, whenever, an assertion and no runtime errors')
  }
}

export function suiteOf(about: Case): Suite {
  const { name, task, program, story, spelling } = about
  const { lines, times } = stimulus(about)
  const last = story.moments.at(-1)!
  const isTimed = last.milliseconds !== undefined
  const gaps = times.slice(2).map((time, at) => time - times[at + 1])
  const fixed = program.elapsed && fixedValue(program.elapsed)
  const cycleMs = fixed === undefined ? gaps.reduce(gcd, USUAL_CYCLE_MS) : Number(fixed)
  const pauses = (isTimed ? gaps : []).flatMap((gap, at) =>
    gap > cycleMs ? { from: at + 1, to: at + 1, line: `sbPause := ${gap / cycleMs - 1};` } : [],
  )
  const end = last.cycle + (isTimed ? MARGIN.cycles + Math.ceil(last.cycle * MARGIN.share) : 0)

  const terms = new TermWriter(program, spelling)
  const { formula, source } = readProperty(program, about.asserted ? `always ${about.asserted}` : task.property)
  const watch = watching(formula, source, terms, spelling, Number(program.elapsed?.domain?.high ?? cycleMs))
  const assumed = task.assumptions.map((each) => {
    const own = new FormulaText(each, 'assumption')
    return terms.text(parseAssumption(own), own)
  })
  const message = stringLiteral(`Violated: ${task.property}`.slice(0, LONGEST_MESSAGE))
  const cycle = [
    'sbCycle := sbCycle + 1;',
    ...terms.updates,
    ...lines,
    ...terms.samples,
    spelling.call,
    ...watch,
    ...(assumed.length > 0
      ? ['// Nothing is asked of a run that breaks an assumption.', `sbIsOver := NOT (${assumed.join(' AND ')});`]
      : []),
    ...byCycles(pauses),
    ...guarded(`sbViolated OR sbIsOver OR sbCycle = ${end}`, [
      `AssertFalse(Condition := sbViolated AND NOT sbIsOver, Message := ${message});`,
      'sbIsOver := TRUE;',
      'TEST_FINISHED();',
    ]),
  ]
  const { parts, ending } = storyText(story)
  const { kind, name: top } = spelling.block
  const heading = [
    `Written by ScanBench from a counterexample to: ${task.property}`,
    'It fails as long as the program has the fault.',
    '',
    ...parts[0].lines.map(({ when, what }) => `${when}: ${what}`),
    ending,
    '',
    ...(isTimed ? [`Run it in a task with a cycle time of ${cycleMs} ms.`] : []),
    ...(kind === 'program' ? [`It calls ${top} itself, from its initial state.`] : []),
    "It sets inputs and runs the code that drives outputs: unlink the I/O, and take the machine's programs out of their tasks.",
  ]
  const variables = ['sbCycle, sbPause, sbNow : LINT', 'sbViolated, sbIsOver : BOOL', ...spelling.declarations]
  const pou = `FB_${name}_Test`
  return {
    name: pou,
    testName: name,
    cycleMs: isTimed ? cycleMs : undefined,
    declaration: [
      ...commented(heading),
      `FUNCTION_BLOCK ${pou} EXTENDS TcUnit.FB_TestSuite`,
      'VAR',
      ...indented(variables.map((each) => `${each};`)),
      'END_VAR',
    ].join('\n'),
    body: [
      `TEST('${name}');`,
      `sbNow := sbNow + ${cycleMs};`,
      'IF sbPause > 0 THEN',
      '    sbPause := sbPause - 1;',
      'ELSIF NOT sbIsOver THEN',
      ...indented(cycle),
      'END_IF',
    ].join('\n'),
  }
}
