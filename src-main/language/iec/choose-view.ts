/** Which of a project's applications a POU is listed and checked in. */
import { badInput } from '../../diagnostics/diagnostic.ts'
import type { ProgramSource } from '../../program/task.ts'
import { keyOf } from './elaborate/model/data-types.ts'
import type { Block } from './elaborate/model/model.ts'
import { instancesOf, Reach } from './elaborate/top/tasks.ts'
import { viewOf, type Project, type View } from './project.ts'
import { applicationNamed, isBuiltBy, type Application } from './readers/project/applications.ts'
import { checkerOf, sharedView } from './shared-views.ts'
import type { Declaration, PouDeclaration } from './syntax/tree.ts'

const fullName = ({ namespace, name }: PouDeclaration): string => [...namespace, name.text].join('.')

const pousOf = ({ files }: Project): PouDeclaration[] =>
  files.flatMap(({ declarations }) => declarations.filter((each) => each.kind === 'pou'))

/** A program that no task runs is in no application. */
const isIdle = ({ applications }: Declaration): boolean => applications?.length === 0

/** Those that are no libraries come first, and of them the larger. */
function ranked(project: Project): Application[] {
  const pous = pousOf(project)
  const sizeOf = (application: Application): number => pous.filter((pou) => isBuiltBy(pou, [application])).length
  return project.applications.toSorted((a, b) => Number(!!a.isLibrary) - Number(!!b.isLibrary) || sizeOf(b) - sizeOf(a))
}

/** Together they hold every declaration. */
export function viewsOf(project: Project): View[] {
  const idle = pousOf(project).filter(isIdle)
  const all = ranked(project)
  const homeOf = ({ home }: Declaration): string => home ?? all[0].name
  if (all.length === 0) return [viewOf(project, [], idle)]
  return all.map((each) =>
    viewOf(
      project,
      [each],
      idle.filter((pou) => homeOf(pou) === each.name),
    ),
  )
}

/** A B&R program is a unit of its own, so its application says more. */
function ownerOf({ unit, applications, home, pouKind }: PouDeclaration): string | undefined {
  return unit && (unit.namespaces.length > 0 || pouKind !== 'program') ? unit.name : (home ?? applications?.[0])
}

/** The names by which POUs are listed. One that another unit or application has too gets its own in front. */
export function listedNames(project: Project): (pou: PouDeclaration) => string {
  const namesakes = new Map<string, PouDeclaration[]>()
  for (const pou of pousOf(project)) {
    const key = keyOf(fullName(pou))
    if (!namesakes.get(key)?.push(pou)) namesakes.set(key, [pou])
  }
  return (pou) => {
    const [name, owner, depth] = [fullName(pou), ownerOf(pou), pou.unit?.depth ?? 0]
    const isRival = (other: PouDeclaration): boolean => ownerOf(other) !== owner && (other.unit?.depth ?? 0) <= depth
    return owner && namesakes.get(keyOf(name))?.some(isRival) ? `${owner}.${name}` : name
  }
}

/** A view may hold a copy of a declaration, which shares its name. */
export function blockOf(view: View, { name, span }: PouDeclaration): Block | undefined {
  return view.catalogueAt(span.file).blocks.find(({ declaration }) => declaration.name === name)
}

function isRunIn(view: View, pou: PouDeclaration): boolean {
  const block = blockOf(view, pou)!
  return new Reach(instancesOf(block.scope.catalogue), checkerOf(view)).tasksOf(block).length > 0
}

function pousNamed(name: string, pous: PouDeclaration[], project: Project): PouDeclaration[] {
  const spellings: ((pou: PouDeclaration) => string)[] = [
    listedNames(project),
    fullName,
    (pou) => `${ownerOf(pou)}.${fullName(pou)}`,
    (pou) => pou.name.text,
  ]
  const found = spellings.map((spell) => pous.filter((pou) => keyOf(spell(pou)) === keyOf(name)))
  return found.find(({ length }) => length > 0) ?? []
}

function undecided(message: string, applications: Application[], file: string): Error {
  const names = applications.map(({ name }) => name).join(', ')
  return badInput('LOAD004', `${message}: ${names}`, { file, help: 'Choose one with --application' })
}

/** The view in which to check the top, and the top's name there. */
export function chooseView(project: Project, { sources, top, settings }: ProgramSource): { view: View; top?: string } {
  const [{ path }] = sources
  const all = settings.application
    ? [applicationNamed(settings.application, project.applications, path)]
    : ranked(project)
  const primary = all.filter(({ isLibrary }) => !isLibrary || !!all[0].isLibrary)
  const pous = pousOf(project).filter((pou) => isIdle(pou) || isBuiltBy(pou, all))
  const named = top === undefined ? [] : pousNamed(top, pous, project)
  if (named.length !== 1) {
    const configurations = project.files
      .flatMap(({ declarations }) => declarations)
      .filter((each) => each.kind === 'configuration' && keyOf(each.name.text) === keyOf(top ?? ''))
    const wanted = [...named, ...configurations]
    const having = primary.filter((each) => wanted.length === 0 || wanted.some((one) => isBuiltBy(one, [each])))
    if (having.length > 1 && (top === undefined || wanted.some(({ applications }) => applications)))
      throw undecided(top ? `Several applications have a ${top}` : 'The files hold several applications', having, path)
    return { view: sharedView(project, having.length > 0 ? having : all.slice(0, 1), named.filter(isIdle)), top }
  }
  const [pou] = named
  const building = isIdle(pou)
    ? [...all.filter(({ name }) => name === pou.home), ...all].slice(0, 1)
    : all.filter((each) => isBuiltBy(pou, [each]))
  const running = building.length > 1 ? building.filter((each) => isRunIn(sharedView(project, [each]), pou)) : []
  // What several PLCs run is checked among the writers of them all.
  const preferred = [running.filter((each) => primary.includes(each)), running, building.slice(0, 1)]
  const view = sharedView(project, preferred.find(({ length }) => length > 0) ?? [], [pou])
  return { view, top: blockOf(view, pou)!.name }
}
