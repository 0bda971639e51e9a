/**
 * The one table of operations, which the window, the server and the command line all call. Each is a schema of its
 * arguments and a delegation.
 */
import type { z } from 'zod'
import type { Operation } from './operation.ts'

/** Each operation that an area's file exports is called as `area.name`. A file loads when it is first called. */
export const areas = {
  program: () => import('./operations/program.ts'),
  project: () => import('./operations/project.ts'),
  dossier: () => import('./operations/dossier.ts'),
  folder: () => import('./operations/folder.ts'),
  library: () => import('./operations/library.ts'),
  property: () => import('./operations/property.ts'),
  truth: () => import('./operations/truth.ts'),
  tools: () => import('./operations/tools.ts'),
  experiment: () => import('./operations/experiment.ts'),
  certification: () => import('./operations/certification.ts'),
  mutation: () => import('./operations/mutation.ts'),
  harvest: () => import('./operations/harvest.ts'),
  review: () => import('./operations/review.ts'),
  explain: () => import('./operations/explain.ts'),
  testgen: () => import('./operations/testgen.ts'),
  fleet: () => import('./operations/fleet.ts'),
  ranking: () => import('./operations/ranking.ts'),
  outline: () => import('./operations/outline.ts'),
  report: () => import('./operations/report.ts'),
  study: () => import('./operations/study.ts'),
  trash: () => import('./operations/trash.ts'),
  workspace: () => import('./operations/workspace.ts'),
}

type Areas = { [Area in keyof typeof areas]: Awaited<ReturnType<(typeof areas)[Area]>> }

export type OperationName = {
  [Area in keyof Areas]: {
    [Name in keyof Areas[Area] & string]: Areas[Area][Name] extends { schema: z.ZodType } ? `${Area}.${Name}` : never
  }[keyof Areas[Area] & string]
}[keyof Areas]

type Named<Name> = Name extends `${infer Area extends keyof Areas}.${infer Key}`
  ? Areas[Area][Key & keyof Areas[Area]]
  : never

export type ArgumentsOf<Name extends OperationName> =
  Named<Name> extends { schema: infer Schema } ? z.input<Schema> : never

export type ResultOf<Name extends OperationName> =
  Named<Name> extends { perform(...args: never[]): Promise<infer Result> } ? Result : never

function isOperation(exported: unknown): exported is Operation {
  return exported instanceof Object && 'perform' in exported
}

export async function findOperation(name: string): Promise<Operation | undefined> {
  const [area, key, ...rest] = name.split('.')
  if (!Object.hasOwn(areas, area) || rest.length > 0) return undefined
  const exported: unknown = Reflect.get(await areas[area as keyof Areas](), key)
  return isOperation(exported) ? exported : undefined
}

/** Each with the names of its arguments. */
export async function listOperations(): Promise<{ name: string; keys: string[] }[]> {
  const listed = Object.entries(areas).map(async ([area, load]) =>
    Object.entries<unknown>(await load()).flatMap(([key, exported]) => {
      if (!isOperation(exported)) return []
      return [{ name: `${area}.${key}`, keys: Object.keys((exported.schema as Partial<z.ZodObject>).shape ?? {}) }]
    }),
  )
  return (await Promise.all(listed)).flat()
}
