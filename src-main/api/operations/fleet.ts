// Adding, finding and checking tools, and what they are handed.
import { z } from 'zod'
import { givenFile } from '../../io/read-file.ts'
import { id, text, upload } from '../../io/shape.ts'
import { decodeText } from '../../io/text.ts'
import { replayWitnessFile, writeWitnessFiles } from '../../jobs/on-files.ts'
import { trace } from '../../program/schemas.ts'
import { checkTools } from '../../runner/check-tools.ts'
import { changed } from '../../runner/context.ts'
import { SHIPPED_TOOLS } from '../../verifiers/catalogue.ts'
import { discover } from '../../verifiers/discover.ts'
import { readDefinition } from '../../verifiers/user-tools/definition.ts'
import { idOf, readToolFiles, toolOf } from '../../verifiers/user-tools/folder.ts'
import { addTool, editTool, readToolText, removeTool, setToolPath } from '../../verifiers/user-tools/manage.ts'
import { force, limits, taskFiles } from '../arguments.ts'
import { operation } from '../operation.ts'

export const add = operation(
  z.object({ path: text.optional(), upload: upload.optional(), replace: z.boolean().default(false) }),
  async ({ path, upload, replace }, context) => {
    const { name, bytes } = await givenFile({ path, upload })
    const source = { path: name, text: decodeText(bytes, name) }
    const definition = readDefinition(source, !upload)
    const file = await addTool(definition, source.path, replace)
    changed(context, 'tools')
    return { tool: definition.id, file, command: definition.command, ...(await discover(toolOf(definition))) }
  },
)

export const remove = operation(z.object({ tool: text }), async ({ tool }, context) => {
  const file = await removeTool(tool)
  changed(context, 'tools')
  return { tool, file }
})

/** The user's own tools, and the faults of the files that define none. */
export const definitions = operation(z.object({}), async () => {
  const files = await readToolFiles(SHIPPED_TOOLS)
  return {
    tools: files.flatMap((each) => ('definition' in each ? [{ file: each.file, ...each.definition }] : [])),
    files: files.map((each) => ({ tool: idOf(each), isFaulty: 'fault' in each })),
    diagnostics: files.flatMap((each) => ('fault' in each ? each.fault.diagnostics : [])),
  }
})

export const definition = operation(z.object({ tool: text }), ({ tool }) => readToolText(tool))

export const edit = operation(z.object({ tool: text, text: z.string(), was: z.string() }), async (args, context) => {
  await editTool(args.tool, args.text, args.was)
  changed(context, 'tools')
})

export const setPath = operation(z.object({ tool: text, path: text.nullable() }), async ({ tool, path }, context) => {
  const executable = await setToolPath(tool, path)
  changed(context, 'tools')
  return { executable }
})

export const check = operation(
  z.object({ tools: z.array(text).default([]), timeoutSeconds: z.number().positive().default(30) }),
  checkTools,
)

/** A stored task's trace as an SV-COMP violation witness, with the C that it refers to. */
export const witness = operation(
  z.object({ task: id, trace: trace.refine((rows) => rows.length > 0) }),
  async (args, context) => {
    const { loadTaskById } = await import('../../store/tasks.ts')
    const task = await loadTaskById(await context.workspace(), args.task)
    return { files: await context.jobs.witnessFiles({ task, trace: args.trace }) }
  },
)

/** Checks one property of a program in files, and writes the same files if the tool gives a trace. */
export const writeWitness = operation(
  taskFiles.extend({ tool: text.default('builtin'), limits: limits.prefault({}), out: text, force }),
  writeWitnessFiles,
)

/** Replays another tool's witness, in GraphML or YAML, about the C of one property of a program in files. */
export const readWitness = operation(taskFiles.extend({ witness: text }), replayWitnessFile)
