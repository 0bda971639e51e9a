// Operations on a project file, which need no workspace.
import { z } from 'zod'
import { text } from '../../io/shape.ts'
import { checkProject } from '../../project/check-project.ts'
import { loadProject } from '../../project/read-project.ts'
import { jobs, limits, outPath } from '../arguments.ts'
import { operation } from '../operation.ts'

/** A project file or its folder. `text` stands in for the file's, as while it is being edited. */
const projectFile = z.object({ path: outPath.optional(), text: z.string().optional() })

export const check = operation(
  projectFile.extend({
    only: z.array(text).min(1).optional(),
    tools: z.array(text).min(1).optional(),
    limits: limits.extend({ timeoutSeconds: z.number().positive().optional() }).optional(),
    jobs: jobs.optional(),
    certify: z.boolean().optional(),
    reuse: z.boolean().optional(),
    cache: outPath.optional(),
  }),
  async (args, context) => (await checkProject(await loadProject(args), args, context)).report,
)
