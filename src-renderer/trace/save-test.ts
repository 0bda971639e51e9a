import type { ResultOf } from '../../src-main/api/table.ts'
import { saveFile } from '../host/files.ts'
import { useFeedback } from '../stores/feedback.ts'

/** A test that our own runner does not see fail is saved only if the person still wants it. */
export async function saveTest(make: (signal: AbortSignal) => Promise<ResultOf<'dossier.tcunit'>>): Promise<void> {
  const feedback = useFeedback()
  const test = await feedback.attempt('Writing the TcUnit test', make)
  if (!test) return
  if (!test.fails && !(await feedback.confirm({ title: 'Save the test anyway?', detail: test.remark, action: 'Save' })))
    return
  const saved = await feedback.attempt('Saving', () => saveFile(test))
  if (saved) feedback.tell(`Saved ${saved}. ${test.remark}`)
}
