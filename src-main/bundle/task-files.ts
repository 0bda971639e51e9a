/** A bundle's tasks as an ordinary suite, for whoever unpacks it. Importing reads none of this. */
import { strToU8 } from 'fflate'
import { stringify } from 'yaml'
import { fileNamer } from '../io/file-names.ts'
import type { Settings } from '../program/task.ts'
import { hashOf } from '../store/hash.ts'
import { settingsAsWritten } from '../suite/setting-texts.ts'
import type { Manifest } from './format.ts'
import { placeSources, type Entries } from './placed-sources.ts'

type Task = Manifest['tasks'][0]

function withReplacementsPlaced(settings: Settings, entries: Entries): Settings {
  const placed = <Named extends { file?: string; text?: string }>(named: Named): Named => {
    const { file = '', text } = named
    if (text === undefined) return named
    const entry = `replacements/${hashOf(text).slice(0, 16)}/${file.replace(/[^\p{L}\p{N}._-]|^\./gu, '_') || 'pou.st'}`
    entries[entry] = strToU8(text)
    return { ...named, file: `../${entry}` }
  }
  return { ...settings, replace: settings.replace?.map(placed), plant: settings.plant && placed(settings.plant) }
}

/** Adds `tasks/NAME.task.yml` for each program, with what it links. `truths` has those that today's model can use. */
export function addTaskFiles(manifest: Manifest, truths: (Task['truths'][0] | undefined)[], entries: Entries): void {
  const programs = new Map<string, number[]>()
  for (const [index, { name, sourceSet, top, modules, project, program }] of manifest.tasks.entries()) {
    const key = JSON.stringify([name, sourceSet, top, modules, project, program])
    if (manifest.sourceSets[sourceSet].length > 0) programs.set(key, [...(programs.get(key) ?? []), index])
  }
  const placed = placeSources(manifest.sourceSets, entries)
  const programName = fileNamer()
  for (const indexes of programs.values()) {
    const { name, sourceSet, top, modules, project, program } = manifest.tasks[indexes[0]]
    const [stem, propertyName] = [programName(name), fileNamer()]
    const properties = indexes.map((index) => {
      const { property, formula, kind, assumptions, settings, features } = manifest.tasks[index]
      const { verdict, tool, trace, certificate } = truths[index] ?? {}
      const evidence = trace || certificate ? `evidence/${stem}/${propertyName(property)}.json` : undefined
      if (evidence) entries[`tasks/${evidence}`] = strToU8(JSON.stringify({ tool, trace, certificate }))
      return {
        ...{ name: property, formula, kind, assume: assumptions.length > 0 ? assumptions : undefined },
        ...settingsAsWritten(withReplacementsPlaced(settings, entries)),
        ...{ features, expected: verdict && verdict === 'true', evidence },
      }
    })
    const ownName = project && program.startsWith(`${project}/`) ? program.slice(project.length + 1) : program
    const taskFile = { name, ...placed[sourceSet], top, modules, project, program: ownName, properties }
    const withoutNulls = (_key: unknown, value: unknown): unknown => value ?? undefined
    entries[`tasks/${stem}.task.yml`] = strToU8(
      stringify(taskFile, withoutNulls, { lineWidth: 0, aliasDuplicateObjects: false }),
    )
  }
}
