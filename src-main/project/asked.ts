/** The project that the arguments of a command stand for: a project file under their options, or a program's files. */
import { basename, resolve } from 'node:path'
import { withPropertyFile, type TaskFiles } from '../suite/read-tasks.ts'
import { mergeSettings } from '../suite/setting-texts.ts'
import { projectAmong } from './find.ts'
import { modelFilesOf, type Project, type Requirement, type Section } from './project.ts'
import { loadProject } from './read-project.ts'

export interface ProjectArguments extends Partial<TaskFiles> {
  /** A project file or its folder. Default: the one that `files` names, or else this folder's. */
  path?: string
  /** Stands in for the file's text, as while it is being edited. */
  text?: string
}

/** Those with that top. If there are none, the first is given it. */
export function sectionsWith(top: string | undefined, sections: Section[]): Section[] {
  if (top === undefined) return sections
  const own = sections.filter((section) => section.top?.toUpperCase() === top.toUpperCase())
  return own.length > 0 ? own : [{ ...sections[0], top }]
}

export async function projectOf({ path, text, ...given }: ProjectArguments): Promise<Project> {
  const { files = [], properties = [], assumptions = [], settings = {}, security = false, propertyFile } = given
  const file = path ?? projectAmong(given)
  const bare = { assumptions: [], settings: {}, requirements: [], matrices: [] }
  const project: Project =
    file === undefined
      ? {
          name: basename(resolve(files[0])),
          files,
          models: [],
          sections: [bare],
          accepted: [],
          inputs: files,
          warnings: [],
        }
      : await loadProject({ path: file, text })
  const listed = await withPropertyFile({
    files,
    top: given.top,
    properties,
    assumptions: [],
    settings: {},
    security,
    propertyFile,
  })
  const under = <Asked extends Section | Requirement>(asked: Asked): Asked => ({
    ...asked,
    assumptions: [...asked.assumptions, ...assumptions],
    settings: mergeSettings(asked.settings, settings),
  })
  const sections = sectionsWith(listed.top, project.sections)
  const [first] = sections
  const instead: Requirement[] = [
    ...properties.map((formula) => ({ name: formula, formula, assumptions: [], settings: listed.settings })),
    ...listed.properties,
  ].map(({ name, ...each }) => ({
    ...each,
    id: name,
    assumptions: [...first.assumptions, ...each.assumptions],
    settings: mergeSettings(first.settings, each.settings),
  }))
  const asked = instead.length > 0 ? [{ ...first, requirements: instead, matrices: [], security: false }] : sections
  return {
    ...project,
    sections: asked.map((section) => ({
      ...under(section),
      requirements: section.requirements.map(under),
      security: section.security || security,
    })),
    // Those of the requirements that are left out would be faults.
    accepted: instead.length > 0 ? [] : project.accepted,
    isPart: sections.length < project.sections.length || (instead.length > 0 && file !== undefined),
    models: [...project.models, ...modelFilesOf(settings)],
    inputs: [...project.inputs, ...modelFilesOf(settings), ...(propertyFile ? [propertyFile] : [])],
    warnings: [...project.warnings, ...listed.warnings],
  }
}
