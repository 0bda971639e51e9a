/** A counterexample as a TcUnit test in TwinCAT's own files, and what our runner makes of that test. */
import { createHash } from 'node:crypto'
import { InputError, type SourceFile } from '../../diagnostics/diagnostic.ts'
import { STORY_SECONDS } from '../../program/story.ts'
import type { Task } from '../../program/task.ts'
import type { Trace } from '../../program/trace.ts'
import { testFormula } from '../../program/unit-test.ts'
import { prepareTask, programOf } from '../../properties/prepare.ts'
import { meansOf } from '../../verifiers/prover.ts'
import { runTest } from '../../verifiers/unit-tests/run-test.ts'
import { quoter } from '../source-text.ts'
import { shortestRun } from '../story/shortest-run.ts'
import { storyOf } from '../story/story.ts'
import { noTest, spellingFor } from './spelling.ts'
import { suiteOf, type Pou } from './suite.ts'

export interface TestRequest {
  task: Task
  trace: Trace
  /** Of the requirement. */
  name: string
  timeoutSeconds: number
}

export interface ExportedTest {
  /** The suite, and a program that runs it. */
  files: { name: string; content: string }[]
  /** Whether ScanBench's own runner sees the test fail, as it should. */
  fails: boolean
  remark: string
}

const LONGEST_NAME = 40

function identifierOf(name: string): string {
  const plain = name
    .replace(/[^A-Za-z0-9]+/g, '_')
    .slice(0, LONGEST_NAME)
    .replace(/^_|_$/g, '')
  // Two formulas may differ only in their operators, or in their ends.
  return /^[\w -]+$/.test(name) && plain.length === name.length ? plain : `${plain || 'R'}_${hashOf(name).slice(0, 4)}`
}

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex')
const characterData = (text: string): string => `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`

function fileOf({ name, declaration, body }: Pou): ExportedTest['files'][number] {
  const id = hashOf(name).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')
  const lines = [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<TcPlcObject Version="1.1.0.1">',
    `  <POU Name="${name}" Id="{${id}}" SpecialFunc="None">`,
    `    <Declaration>${characterData(declaration)}</Declaration>`,
    '    <Implementation>',
    `      <ST>${characterData(body)}</ST>`,
    '    </Implementation>',
    '  </POU>',
    '</TcPlcObject>',
  ]
  return { name: `${name}.TcPOU`, content: `${lines.join('\n')}\n` }
}

export async function exportTest({ task, trace, name, timeoutSeconds }: TestRequest): Promise<ExportedTest> {
  const [query, program] = [await prepareTask(task), await programOf(task)]
  if (query.inverted) throw noTest('its trace is no violation')
  const spelling = await spellingFor(task, program)
  const run = shortestRun(query, trace, STORY_SECONDS)
  const story = storyOf(run, program, task.property, STORY_SECONDS)
  const span = program.properties.find(({ name, formula }) => [name, formula].includes(task.property))?.span
  const asserted = span && /#ASSERT\s+(.*?)(?:\s*:\s*\w+)?\s*;?\s*(?:\*\))?$/i.exec(quoter(task.sources)(span))?.[1]
  const suite = suiteOf({ name: identifierOf(name), task, program, run, story, spelling, asserted })
  const runner = `PRG_${suite.testName}_Test`
  const instance = `fb_${suite.testName}`
  const files = [
    suite,
    {
      name: runner,
      declaration: `PROGRAM ${runner}\nVAR\n    ${instance} : ${suite.name};\nEND_VAR`,
      body: 'TcUnit.RUN();',
    },
  ].map(fileOf)

  // What the task frees and fixes has no meaning for a test, on which nothing acts.
  const { free: _free, fixed: _fixed, plant: _plant, cycleTime, ...kept } = task.settings
  const settings = { ...kept, cycleTime: suite.cycleMs ? { min: suite.cycleMs, max: suite.cycleMs } : cycleTime }
  const added = files.map(({ name, content }): SourceFile => ({ path: name, text: content }))
  const sources = [...task.sources.filter(({ path }) => !added.some((each) => path.endsWith(each.path))), ...added]
  const property = testFormula(`${instance}.${suite.testName}`)
  const { verdict, reason } = await runTest(
    { sources, settings, property, assumptions: [] },
    meansOf({ timeoutSeconds }).secondsLeft,
    true,
  ).catch((error: unknown) => {
    if (error instanceof InputError) return { verdict: 'error', reason: error.diagnostics[0].message }
    throw error
  })
  const remarks: Record<string, string | undefined> = {
    false: "It fails in ScanBench's own TcUnit runner, as it should.",
    true: "It passes in ScanBench's own TcUnit runner, so it does not show the violation.",
  }
  return {
    files,
    fails: verdict === 'false',
    remark: remarks[verdict] ?? `ScanBench's own TcUnit runner cannot confirm it: ${reason}`,
  }
}
