// What the window hands to people: a project's dossier, and the suspects and the test of one violation.
import { zipSync } from 'fflate'
import { z } from 'zod'
import { id, text } from '../../io/shape.ts'
import { suspectsOf } from '../../jobs/dossier.ts'
import { checkForDossier, testOf } from '../../jobs/hand-over.ts'
import type { JobContext } from '../../jobs/jobs.ts'
import { trace } from '../../program/schemas.ts'
import type { Task } from '../../program/task.ts'
import { surveyProject, unknownId } from '../../project/plan.ts'
import { loadProject } from '../../project/read-project.ts'
import { loadTaskById } from '../../store/tasks.ts'
import { outPath } from '../arguments.ts'
import { operation } from '../operation.ts'

const violation = z.object({ path: outPath, id: text, trace })

const base64Of = (content: string | Uint8Array): string => Buffer.from(content).toString('base64')

async function taskOf({ path, id }: z.output<typeof violation>, context: JobContext): Promise<Task> {
  const { requirements } = await surveyProject(await loadProject({ path }), context)
  const found = requirements.find(({ name }) => name === id)
  if (!found) throw unknownId(id, requirements)
  return found.task
}

/** Checks every requirement anew. */
export const make = operation(
  z.object({ path: outPath, format: z.enum(['html', 'pdf']) }),
  async ({ path, format }, context) => {
    const { report, content } = await checkForDossier(await loadProject({ path }), {}, format, context)
    return { report, name: `dossier.${format}`, base64: base64Of(content) }
  },
)

export const suspects = operation(violation, async (args, context) =>
  suspectsOf(await taskOf(args, context), args.trace, context),
)

/** Of a project's requirement, or of a task in the workspace. */
export const tcunit = operation(z.union([violation, z.object({ task: id, trace })]), async (args, context) => {
  const task = 'task' in args ? await loadTaskById(await context.workspace(), args.task) : await taskOf(args, context)
  const { files, ...rest } = await testOf('id' in args ? args.id : task.property, task, args.trace, context)
  const zip = zipSync(Object.fromEntries(files.map(({ name, content }) => [name, Buffer.from(content)])))
  return { ...rest, name: files[0].name.replace(/TcPOU$/, 'zip'), base64: base64Of(zip) }
})
