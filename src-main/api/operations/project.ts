// Operations on a project file, which need no workspace.
import { z } from 'zod'
import { text } from '../../io/shape.ts'
import { checkAndHandOver } from '../../jobs/hand-over.ts'
import { loadProject } from '../../project/read-project.ts'
import { force, jobs, limits, outPath } from '../arguments.ts'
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
    dossier: outPath.optional(),
    tcunit: outPath.optional(),
    force,
  }),
  async (args, context) => {
    const { report, written } = await checkAndHandOver(await loadProject(args), args, context)
    return { ...report, written }
  },
)
