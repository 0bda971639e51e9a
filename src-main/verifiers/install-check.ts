import type { Task } from '../program/task.ts'
import { isConclusive, type Conclusive } from '../program/verdict.ts'
import type { RunOutcome } from './run.ts'
import type { Tool } from './verifier.ts'

// A function block in the dialect that PLCverif reads too.
const PROGRAM = `FUNCTION_BLOCK Latch
VAR_INPUT Start : BOOL; Stop : BOOL; END_VAR
VAR_OUTPUT Motor : BOOL; Level : INT; Pump : BOOL; Valve : BOOL; Heater : BOOL; END_VAR
BEGIN
  IF Stop THEN
    Motor := FALSE;
    Level := 0;
  ELSIF Start THEN
    Motor := TRUE;
    IF Level < 5 THEN Level := Level + 1; END_IF;
  END_IF;
  IF Start THEN
    Heater := Valve;
    Valve := Pump;
    Pump := TRUE;
  END_IF;
END_FUNCTION_BLOCK
`

interface KnownTask {
  task: Task
  expected: Conclusive
}

const known = (property: string, expected: Conclusive): KnownTask => ({
  task: { sources: [{ path: 'latch.st', text: PROGRAM }], settings: {}, assumptions: [], property },
  expected,
})

/** So easy that even the configurations that are unsound by design get them right. */
const EASY = [known('always Level <= 5', 'true'), known('always Level < 2', 'false')]

/** A proof that simplifying settles, one that needs an invariant about the pump, and a violation in the sixth cycle. */
const HARDER = [
  known('always Stop -> NOT Motor', 'true'),
  known('always Heater -> Valve', 'true'),
  known('never Level = 5 AND Motor AND NOT Start', 'false'),
]

const canDecide = ({ findsOnly }: Tool, { expected }: Pick<KnownTask, 'expected'>): boolean =>
  findsOnly !== (expected === 'true' ? 'violations' : 'proofs')

export function knownTasksFor(tool: Tool): KnownTask[] {
  return [...EASY, ...HARDER.filter((each) => tool.sound && tool.givesVerdict && canDecide(tool, each))]
}

export interface KnownRun extends Pick<RunOutcome, 'verdict' | 'reason' | 'spurious'> {
  property: string
  expected: Conclusive
  seconds: number
}

export interface Diagnosis {
  /** `weak`: nothing is wrong, but the tool left open a task that it should decide. */
  status: 'ok' | 'weak' | 'broken' | 'missing'
  problem?: string
}

function faultOf({ property, expected, verdict, reason, spurious }: KnownRun): string | undefined {
  if (isConclusive(verdict) && verdict !== expected) return `It says ${verdict} for "${property}", which is ${expected}`
  if (spurious) return `Its counterexample to "${property}" does not replay`
  return verdict === 'error' ? reason : undefined
}

export function diagnose(tool: Tool, runs: KnownRun[]): Diagnosis {
  const problem = runs.map(faultOf).find((fault) => fault !== undefined)
  if (problem) return { status: 'broken', problem }
  const open = runs.filter(
    (run) => canDecide(tool, run) && (tool.givesVerdict ? !isConclusive(run.verdict) : run.verdict !== 'unknown'),
  )
  if (open.length === 0) return { status: 'ok' }
  return { status: 'weak', problem: `It does not decide "${open[0].property}": ${open[0].reason}` }
}
