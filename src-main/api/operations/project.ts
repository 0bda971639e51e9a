// Operations on a project file, which need no workspace.
import { z } from 'zod'
import { id, text, upload } from '../../io/shape.ts'
import { givenFile } from '../../io/read-file.ts'
import { decodeTable } from '../../io/table-file.ts'
import { checkProjectFiles, exportProject } from '../../jobs/project-files.ts'
import { settings } from '../../program/schemas.ts'
import { diffVersions } from '../../project/diff.ts'
import { openProject, saveProject, withEdits } from '../../project/edit.ts'
import { initProject } from '../../project/init.ts'
import { readMatrices } from '../../project/matrix.ts'
import { namesInProject, outlineProject } from '../../project/outline.ts'
import { projectSchema } from '../../project/schema.ts'
import { buildRequirement, PATTERNS } from '../../properties/patterns.ts'
import { assumptionInWords, formulaInWords } from '../../properties/words.ts'
import { force, jobs, limits, outPath, programFiles, sourceFile, taskFiles } from '../arguments.ts'
import { operation } from '../operation.ts'

/** A project file or its folder. */
const path = outPath.optional()

/** `text` stands in for the file's, as while it is being edited. The rest is as for `program.check`, and overrides the file. */
const project = taskFiles.extend({ path, text: z.string().optional(), files: z.array(z.string()).default([]) })

const checked = project.extend({
  only: z.array(text).min(1).optional(),
  tools: z.array(text).min(1).optional(),
  limits: limits.extend({ timeoutSeconds: z.number().positive().optional() }).optional(),
  jobs: jobs.optional(),
  certify: z.boolean().optional(),
  reuse: z.boolean().optional(),
  cache: outPath.optional(),
})

const edits = z.array(
  z.object({ path: z.array(z.union([z.string(), z.int().nonnegative()])).min(1), value: z.json().optional() }),
)

/** `out` is the project file, or its folder. */
export const init = operation(programFiles.extend({ out: outPath.optional(), force }), initProject)

export const open = operation(z.object({ path }), openProject)

export const save = operation(
  z.object({ path, revision: text, text: z.string().optional(), edits: edits.default([]) }),
  saveProject,
)

/** As `save`, but on a text, and it writes nothing. */
export const edit = operation(z.object({ text: z.string(), edits }), async (args) => ({
  text: withEdits(args.text, args.edits),
}))

export const schema = operation(z.object({}), async () => projectSchema())

/** Compiles each requirement and reads it back. It runs no tool. */
export const outline = operation(project, outlineProject)

export const names = operation(project.extend({ each: text.optional() }), namesInProject)

export const check = operation(
  checked.extend({ junit: path, sarif: path, markedMatrix: path, dossier: path, tcunit: path, force }),
  checkProjectFiles,
)

/** Checks, which is quick if nothing has changed, and gives one file. `xlsx` and `csv` are the marked matrix. */
export const file = operation(checked.extend({ format: z.enum(['junit', 'sarif', 'xlsx', 'csv']) }), exportProject)

export const patterns = operation(z.object({}), async () => PATTERNS)

export const build = operation(
  z.object({ pattern: text, values: z.record(z.string(), z.string()).default({}) }),
  async (args) => buildRequirement(args.pattern, args.values),
)

export const readBack = operation(
  z.object({ formula: text, isAssumption: z.boolean().default(false) }),
  async (args) => ({
    reading: (args.isAssumption ? assumptionInWords : formulaInWords)(args.formula),
  }),
)

/** Each sheet of a cause-and-effect matrix, with the requirements that its cells stand for. */
export const matrix = operation(z.object({ path, upload: upload.optional() }), async (args) => {
  const { name, bytes } = await givenFile(args)
  return readMatrices(await decodeTable(bytes, name))
})

/** `files` may be a project file, or a folder that has one. */
const version = z.union([
  z.object({ files: z.array(z.string()).min(1) }),
  z.object({ sources: z.array(sourceFile).min(1) }),
  z.object({ library: id }),
])

export const diff = operation(
  z.object({
    old: version,
    new: version,
    project: path,
    top: text.optional(),
    settings: settings.default({}),
    assumptions: z.array(z.string()).default([]),
    outputs: z.array(text).min(1).optional(),
    timeoutSeconds: z.number().positive().optional(),
  }),
  diffVersions,
)
