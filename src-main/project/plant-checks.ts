/** A plant model that keeps an input at one value makes requirements true for no good reason, as a wrong assumption does. */
import { columnsOf } from '../program/columns.ts'
import type { Task } from '../program/task.ts'
import { forEachStatement } from '../program/walk.ts'
import { compileQuery, programOf } from '../properties/prepare.ts'
import { nameInFormula } from '../properties/spelling.ts'
import { meansOf, solve } from '../verifiers/prover.ts'

/** A warning for each driven BOOL or bit that is proved to keep one value, and for a run-time error in the model. */
export async function plantWarnings({
  task,
  timeoutSeconds,
}: {
  task: Task
  timeoutSeconds: number
}): Promise<string[]> {
  const program = await programOf(task)
  const { file, drives } = program.model!.plant!
  const types = new Map(columnsOf(program).map(({ name, variable }) => [name, variable.type.kind]))
  const questions = drives
    .filter((name) => (types.get(name) ?? 'bool') === 'bool')
    .flatMap((name) => [
      { formula: `never ${nameInFormula(name)}`, warnsIf: 'safe', warning: `The plant model never turns ${name} on` },
      { formula: `always ${nameInFormula(name)}`, warnsIf: 'safe', warning: `The plant model never turns ${name} off` },
    ])
  const lines = new Set<number>()
  forEachStatement(
    program.startOfCycle,
    ({ kind, span }) => kind === 'check' && span?.file === file && lines.add(span.line),
  )
  for (const line of lines) {
    const warning = `The plant model can fail in line ${line}, and then drives nothing`
    questions.push({ formula: `no runtime errors at ${file}:${line}`, warnsIf: 'violation', warning })
  }
  const { secondsLeft } = meansOf({ timeoutSeconds })
  const warnings: string[] = []
  for (const [index, { formula, warnsIf, warning }] of questions.entries()) {
    const share = meansOf({ timeoutSeconds: secondsLeft() / Math.min(2, questions.length - index) })
    const finding = await solve(compileQuery(program, formula, task.assumptions, task.settings), share)
    if (finding.kind === warnsIf) warnings.push(warning)
  }
  return warnings
}
