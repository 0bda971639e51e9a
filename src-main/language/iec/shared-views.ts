/** Each top needs to know what all the other code calls and writes. The tops of one project share that work. */
import type { Settings } from '../../program/task.ts'
import { Checker } from './elaborate/top/checker.ts'
import { builtBy, viewOf, type Project, type View } from './project.ts'
import type { Application } from './readers/project/applications.ts'
import type { Declaration } from './syntax/tree.ts'

interface Known {
  applications: Application[]
  /** The declarations that it has although its applications do not build them. */
  added: Declaration[]
  view: View
}

const RECENT_VIEWS = 4

const views = new WeakMap<Project, Known[]>()
const checkers = new WeakMap<View, Map<string, Checker>>()

const areSame = <T>(a: T[], b: T[]): boolean => a.length === b.length && a.every((each, at) => each === b[at])

/** As `viewOf`. */
export function sharedView(project: Project, applications: Application[], extra: Declaration[] = []): View {
  const built = builtBy(project, applications)
  const added = extra.filter((each) => !built.includes(each))
  const known = (views.get(project) ?? []).filter(({ view }) => view.isUnchanged())
  const found = known.find((each) => areSame(each.applications, applications) && areSame(each.added, added)) ?? {
    applications,
    added,
    view: viewOf(project, applications, added),
  }
  views.set(project, [found, ...known.filter((each) => each !== found)].slice(0, RECENT_VIEWS))
  return found.view
}

export function checkerOf(view: View, settings: Settings = {}): Checker {
  const known = checkers.get(view) ?? new Map<string, Checker>()
  const key = JSON.stringify(settings)
  if (!known.has(key)) checkers.set(view, known.set(key, new Checker(settings)))
  return known.get(key)!
}
