import type { Cell } from '../store/records.ts'
import { readRun } from '../store/runs.ts'
import { currentTruth, isStatement, recordTruth } from '../store/truths.ts'
import type { Workspace } from '../store/workspace.ts'

/** The statement stays the truth until a person corrects it. */
export async function holdAgainstTruth(workspace: Workspace, cell: Cell): Promise<boolean> {
  const [run, stated] = [await readRun(workspace, cell), await currentTruth(workspace, cell.task)]
  if (!stated || !isStatement(stated) || stated.verdict !== 'true') return false
  if (run?.verdict !== 'false' || !run.trace || run.spurious !== false) return false
  const { trace, model, dependsOn } = run
  await recordTruth(workspace, cell.task, {
    verdict: 'false',
    evidence: 'replayed',
    tool: cell.tool,
    trace,
    model,
    dependsOn,
  })
  return true
}
