import { z } from 'zod'
import { id, text, upload } from '../../io/shape.ts'
import { settings } from '../../program/schemas.ts'
import { changed } from '../../runner/context.ts'
import { libraryDiagnostics, listLibraries, readLibrary, renameLibrary } from '../../store/libraries.ts'
import { listFiles, listSkipped, readFileVersion } from '../../store/library-files.ts'
import { listPous } from '../../store/pous.ts'
import { discard } from '../../store/trash.ts'
import { addSuites } from '../../suite/add-suites.ts'
import { changeFiles as changeLibraryFiles } from '../../suite/library/change-files.ts'
import { importFiles, previewImport } from '../../suite/library/import.ts'
import { selection } from '../arguments.ts'
import { operation } from '../operation.ts'

const files = z.object({ paths: z.array(z.string().min(1)).default([]), uploads: z.array(upload).default([]) })
const suiteFiles = files.extend({
  settings: settings.default({}),
  keepGoing: z.boolean().default(false),
  security: z.boolean().default(false),
})

export const list = operation(z.object({}), async (_args, context) => listLibraries(await context.workspace()))

export const get = operation(z.object({ library: id }), async ({ library }, context) => {
  const workspace = await context.workspace()
  return {
    library: await readLibrary(workspace, library),
    files: await listFiles(workspace, library),
    pous: await listPous(workspace, library),
    skipped: await listSkipped(workspace, library),
    diagnostics: await libraryDiagnostics(workspace, library),
  }
})

export const source = operation(z.object({ file: id }), async ({ file }, context) =>
  readFileVersion(await context.workspace(), file),
)

const imported = files.extend({
  name: text.optional(),
  library: id.optional(),
  onlyNew: z.boolean().default(false),
  keepOthers: z.boolean().default(false),
  recogniseSuites: z.boolean().default(true),
  keepFaulty: z.boolean().default(false),
})

/** What `add` would do. */
export const preview = operation(imported, previewImport)

export const add = operation(imported.extend({ seen: text.optional(), force: z.boolean().default(false) }), importFiles)

export const addSuite = operation(suiteFiles.extend({ selection: selection.optional() }), addSuites)

/** Removes files, and makes earlier versions current. */
export const changeFiles = operation(
  z.object({
    library: id,
    remove: z.array(id).default([]),
    restore: z.array(id).default([]),
    dryRun: z.boolean().default(false),
  }),
  changeLibraryFiles,
)

export const rename = operation(z.object({ library: id, name: text }), async ({ library, name }, context) => {
  await renameLibrary(await context.workspace(), library, name)
  changed(context, 'libraries')
})

export const remove = operation(z.object({ library: id }), async ({ library }, context) => {
  await discard(await context.workspace(), { kind: 'library', id: library })
  changed(context, 'libraries', 'tasks')
})

export const diff = operation(
  z.object({ pou: id, old: z.union([z.object({ files: z.array(id) }), z.object({ library: id })]) }),
  async (args, context) => (await import('../../jobs/library-versions.ts')).diffInLibrary(args, context),
)
