// Whole outputs of real tools that no package has. Each file of recorded/ is named for its tool, version and verdict.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findTool } from '../../src-main/verifiers/catalogue.ts'
import { taskOf, useStandIns } from './stand-ins.ts'

const { printing, script, run } = useStandIns()
const folder = join(import.meta.dirname, 'recorded')
const recorded = (name) => readFileSync(join(folder, name), 'utf8')

const COUNTER = `FUNCTION_BLOCK Counter
VAR_INPUT Go : BOOL; Step : SINT; END_VAR
VAR_OUTPUT Count : SINT; END_VAR
IF Go AND Step < 0 AND Step > -3 AND Count > -5 THEN Count := Count + Step; END_IF;
END_FUNCTION_BLOCK`
const TASKS = { true: taskOf('always Count > -7', COUNTER), false: taskOf('always Count > -6', COUNTER) }

const cases = readdirSync(folder).map((name) => {
  const [, id, version, verdict, exit] = /^(.*)_(.*)_(true|false)_exit(\d+)\.txt$/.exec(name)
  return { name, id, version, verdict, exit: Number(exit) }
})

test.each(cases)('$id $version says $verdict', async ({ name, id, version, verdict, exit }) => {
  const tool = await findTool(id)
  expect(tool.versionsRun).toContain(version)
  for (const { name: executable } of tool.executables) printing(executable, recorded(name), exit)
  const outcome = await run(id, TASKS[verdict])
  expect(outcome.verdict).toBe(verdict)
  if (verdict === 'false' && id !== 'golem') expect([outcome.spurious, outcome.trace.at(-1).Count]).toEqual([false, -6])
})

test('the ABC of Yosys 0.69 proves what simplifying has settled', async () => {
  const undecided = 'All outputs solved or timed out in frame 1.\nProperty UNDECIDED.  Time =     0.02 sec'
  const settled = 'The network has no latches. Running CEC.\nUNSATISFIABLE  Time =     0.02 sec'
  script(
    'berkeley-abc',
    `print(args.join().includes('dprove') ? ${JSON.stringify(settled)} : ${JSON.stringify(undecided)})`,
  )
  expect((await run('abc-pdr', TASKS.true)).verdict).toBe('true')
  printing('berkeley-abc', undecided)
  expect((await run('abc-pdr', TASKS.true)).verdict).toBe('unknown')
})
