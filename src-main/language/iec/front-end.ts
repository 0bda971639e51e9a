/** The front end of IEC 61131-3: readers turn files into one syntax tree, which is elaborated into a program. */
import { win32 } from 'node:path'
import { InputError, isBlocking, type Diagnostic, type SourceFile } from '../../diagnostics/diagnostic.ts'
import type { DeclaredProperty, Program } from '../../program/program.ts'
import type { ProgramSource } from '../../program/task.ts'
import { statusOf, type Library, type LibraryPou, type Lowerer } from '../library.ts'
import { blockOf, chooseView, listedNames, viewsOf } from './choose-view.ts'
import { elementCount } from './elaborate/model/element-count.ts'
import { Diagnostics } from './elaborate/model/errors.ts'
import type { Block, Catalogue } from './elaborate/model/model.ts'
import { Checker } from './elaborate/top/checker.ts'
import { lowerProgram } from './elaborate/top/program.ts'
import { selectTop, type Top } from './elaborate/top/top.ts'
import { faultsOf, readProject, type View } from './project.ts'
import type { Declaration, Identifier, PouDeclaration } from './syntax/tree.ts'
import { blockingFaults, damagedFiles, requireSchedule, requireWhole, unreadCodeOf } from './unread-code.ts'
import { projectOf } from './replace.ts'
import { checkerOf } from './shared-views.ts'

/** The faults of types, globals and configurations. */
function otherFaults(catalogue: Catalogue, declarations: Declaration[]): Diagnostic[] {
  const faults = new Diagnostics()
  for (const { kind, diagnostics } of declarations) if (kind !== 'pou') faults.add(diagnostics)
  for (const { type, span } of catalogue.types) faults.attempt(() => elementCount(type(), span))
  for (const { field, require } of catalogue.globals) faults.attempt(() => (require(), field.initial()))
  return faults.all
}

function listed(block: Block, checker: Checker, nameOf: (pou: PouDeclaration) => string): LibraryPou {
  const { language, span, name, namespace } = block.declaration
  const { catalogue, unit } = block.scope
  const found = new Diagnostics()
  found.attempt(() => catalogue.findBlock([...namespace, name.text], { ...catalogue.root, unit }, name.span))
  found.add(checker.diagnosticsOf(block))
  const reached = checker.withCallees(checker.reportsOf(block))
  const approximated = new Diagnostics()
  for (const each of reached) approximated.add(each.approximated)
  return {
    name: nameOf(block.declaration),
    kind: block.kind,
    file: span.file,
    language: block.declaration.writtenIn ?? language,
    status: statusOf(found.all),
    diagnostics: found.all,
    span,
    calls: checker
      .usedBy(block)
      .filter(({ declaration }) => !declaration.external)
      .map((used) => nameOf(used.declaration)),
    standIns: [...new Set(reached.flatMap(({ standIns }) => standIns))].sort(),
    approximated: approximated.all.map(({ message, span }) => ({
      file: span!.file,
      line: span!.line,
      reason: message,
      span: span!,
    })),
  }
}

export async function loadLibrary(sources: SourceFile[]): Promise<Library> {
  const project = await readProject(sources)
  const nameOf = listedNames(project)
  const pous = new Map<Identifier, LibraryPou>()
  const faults = new Diagnostics()
  for (const view of viewsOf(project)) {
    const checker = new Checker()
    for (const { kind, declaration } of view.catalogueAt().blocks) {
      if (kind !== 'interface' && !declaration.external && !pous.has(declaration.name))
        pous.set(declaration.name, listed(blockOf(view, declaration)!, checker, nameOf))
    }
    faults.add(otherFaults(view.catalogueAt(), view.declarations))
  }
  return {
    pous: [...pous.values()],
    diagnostics: [...faultsOf(project), ...faults.all],
    skipped: damagedFiles(project.files),
  }
}

function topIn(view: View, name: string | undefined, checker: Checker, sources: SourceFile[]): Top {
  try {
    const found = selectTop(view.catalogueAt(), checker, name, sources)
    const own = view.catalogueAt(found.block.declaration.span.file)
    return own === view.catalogueAt() ? found : selectTop(own, checker, name, sources)
  } catch (error) {
    // The top may be in the part of a file that could not be read.
    throw damagedFiles(view.files).length > 0 ? new InputError(blockingFaults(view)) : error
  }
}

export async function listTests(source: ProgramSource): Promise<DeclaredProperty[]> {
  if (!source.sources.some(({ text }) => /FB_TestSuite/i.test(text))) return []
  return (await import('./tcunit/tests.ts')).listTests(source)
}

export async function loadProgram(source: ProgramSource): Promise<Program> {
  if (source.test) return (await import('./tcunit/tests.ts')).loadTest(source, source.test)
  return (await openProgram(source))()
}

export async function openProgram(source: ProgramSource): Promise<Lowerer> {
  const { view, top: name } = chooseView(await projectOf(source), source)
  requireSchedule(view)
  const checker = checkerOf(view, source.settings)
  const top = topIn(view, name, checker, source.sources)
  requireWhole(view, top, name !== undefined, checker)
  const unread = unreadCodeOf(view)
  const notes = faultsOf(view).map((each): Diagnostic => (isBlocking(each) ? { ...each, severity: 'warning' } : each))
  return (focus) => {
    const program = lowerProgram({ ...top, unread }, checker, source, focus)
    program.model?.standIns.push(...unread.map(({ file }) => win32.basename(file)))
    return { ...program, notes: [...notes, ...program.notes] }
  }
}
