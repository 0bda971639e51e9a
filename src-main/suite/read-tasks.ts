import { badInput, InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { readTextFile } from '../io/read-file.ts'
import { readSources } from '../language/read-sources.ts'
import type { Notations } from '../program/notations.ts'
import { textsOfAll, type Settings, type Task } from '../program/task.ts'
import type { Inspected } from './inspect.ts'
import type { SuiteContext } from './jobs.ts'
import { withReplacementsRead } from './replacements.ts'
import { mergeSettings } from './setting-texts.ts'
import type { PropertyFile } from './task-file.ts'

/** A program in files and the properties to ask of it, as `check` takes them. */
export interface TaskFiles {
  files: string[]
  top?: string
  settings: Settings
  properties: string[]
  propertyFile?: string
  /** Adds the generated security checks. */
  security: boolean
  assumptions: string[]
}

export interface NamedTask extends Pick<Inspected, 'name' | 'span' | 'kind' | 'eocForm' | 'model'> {
  task: Task
}

export function distinct(diagnostics: Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((each) => [JSON.stringify(each), each])).values()]
}

export const isFaulty = ({ diagnostics }: Inspected): boolean =>
  diagnostics.some(({ severity }) => severity === 'error')

/** Throws the faults of all of them together. An unsupported property is no fault: it gets that verdict. */
export function requireValid(properties: Inspected[]): void {
  const faults = properties.filter(isFaulty).flatMap(({ diagnostics }) => diagnostics)
  if (faults.length > 0) throw new InputError(distinct(faults))
}

export function noProperties(file: string, help: string): InputError {
  return badInput('API004', 'There is no property to check', { file, help })
}

/** What the file of properties says, under what the arguments say. Its assumptions hold for its own properties only. */
export async function withPropertyFile(args: TaskFiles): Promise<PropertyFile> {
  const { top, assumptions, propertyFile } = args
  const settings = await withReplacementsRead(args.settings)
  if (propertyFile === undefined) return { top, settings, properties: [], warnings: [] }
  const file = await (await import('./task-file.ts')).readTaskProperties(await readTextFile(propertyFile))
  for (const each of [file, ...file.properties]) each.settings = await withReplacementsRead(each.settings)
  return {
    top: top ?? file.top,
    settings: mergeSettings(file.settings, settings),
    properties: file.properties.map(({ truth: _truth, ...property }) => ({
      ...property,
      assumptions: [...property.assumptions, ...assumptions],
      settings: mergeSettings(property.settings, settings),
    })),
    warnings: file.warnings,
  }
}

/** The tasks that arguments like those of `check` stand for, in the order asked. Bad input throws. */
export async function tasksOf(
  args: TaskFiles,
  context: SuiteContext,
): Promise<{ tasks: NamedTask[]; notes: Diagnostic[]; notations?: Notations }> {
  const sources = await readSources(args.files)
  const { top, settings, properties: listed, warnings } = await withPropertyFile(args)
  const { assumptions, security } = args
  const asked = [...args.properties.map((formula) => ({ name: formula, formula, assumptions, settings })), ...listed]
  const together = textsOfAll(asked)
  const { properties, notes, notations } = await context.jobs.inspect({
    sources,
    top,
    together,
    settings,
    assumptions,
    security,
    properties: asked,
  })
  requireValid(properties)
  if (properties.length === 0) {
    throw noProperties(
      args.files[0],
      'Give one, as in --property "always NOT (A AND B)", or write //#ASSERT in the code.',
    )
  }
  const tasks = properties.map(({ name, formula, span, kind, eocForm, model, settings, assumptions }) => ({
    name,
    span,
    kind,
    eocForm,
    model,
    task: { sources, top, together, settings, assumptions, property: formula },
  }))
  return { tasks, notes: [...warnings, ...notes], notations }
}

/** For what is about one property, such as "A model". */
export async function onlyTaskOf(what: string, args: TaskFiles, context: SuiteContext): Promise<Task> {
  const { tasks } = await tasksOf(args, context)
  if (tasks.length === 1) return tasks[0].task
  const help = `Pick one with --property: ${tasks.map(({ name }) => name).join('; ')}`
  throw badInput('API005', `${what} is about one property, and there are ${tasks.length}`, { help })
}
