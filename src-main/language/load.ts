/** Turns source files into a program, by the front end of their language. */
import { badInput, InputError, withSourceLines, type SourceFile } from '../diagnostics/diagnostic.ts'
import type { DeclaredProperty, Program } from '../program/program.ts'
import type { ProgramSource } from '../program/task.ts'
import { languageOfFile, type InputLanguage } from './languages.ts'
import type { FrontEnd, Library, Lowerer } from './library.ts'
import { faultsIfNoneRead, isRead, skippedIn } from './unread.ts'

export type { Library, LibraryPou, PouStatus } from './library.ts'

function byLanguage(sources: SourceFile[]): Map<InputLanguage, SourceFile[]> {
  const groups = new Map<InputLanguage, SourceFile[]>()
  for (const source of sources) {
    const language = languageOfFile(source)
    if (!groups.has(language)) groups.set(language, [])
    groups.get(language)!.push(source)
  }
  return groups
}

/** Checks every POU. A fault is a diagnostic of its POU or of the library, and stops nothing else. */
export async function loadLibrary(sources: SourceFile[]): Promise<Library> {
  const parts: Library[] = []
  for (const [language, files] of byLanguage(sources)) parts.push(await (await language.load()).loadLibrary(files))
  const pous = parts.flatMap((part) => part.pous)
  // One pass, so that each file is split into lines once.
  const quoted = withSourceLines(
    [...pous, ...parts].flatMap(({ diagnostics }) => diagnostics),
    sources,
  )
  let taken = 0
  return {
    pous: pous.map((pou) => ({ ...pou, diagnostics: quoted.slice(taken, (taken += pou.diagnostics.length)) })),
    diagnostics: [...faultsIfNoneRead(sources), ...quoted.slice(taken)],
    skipped: [...skippedIn(sources), ...parts.flatMap(({ skipped }) => skipped ?? [])],
  }
}

/** The unit tests in the sources, as properties. It lowers nothing. */
export async function listTests(source: ProgramSource): Promise<DeclaredProperty[]> {
  const [language, other] = byLanguage(source.sources).keys()
  return (language && !other && (await (await language.load()).listTests?.(source))) || []
}

async function lowererOf(frontEnd: FrontEnd, source: ProgramSource): Promise<Lowerer> {
  if (frontEnd.openProgram && !source.test) return frontEnd.openProgram(source)
  const program = await frontEnd.loadProgram(source)
  return () => program
}

/** The top POU and all that it calls. Throws `InputError`. */
export async function loadProgram(source: ProgramSource): Promise<Program> {
  return (await openProgram(source))()
}

/** As `loadProgram`, with the files read once for all that is lowered from them. */
export async function openProgram(source: ProgramSource): Promise<Lowerer> {
  const languages = [...byLanguage(source.sources.filter(isRead)).keys()]
  if (languages.length === 0) throw badInput('LOAD001', 'There is no source file to read')
  if (languages.length > 1) {
    const names = languages.map(({ name }) => name).join(' and ')
    throw badInput('LOAD002', `One program cannot mix ${names}`, { file: source.sources[0].path })
  }
  const frontEnd = await languages[0].load()
  const own = { ...source, sources: byLanguage(source.sources).get(languages[0])! }
  const quoted = (error: unknown): never => {
    throw error instanceof InputError ? new InputError(withSourceLines(error.diagnostics, source.sources)) : error
  }
  const lower = await lowererOf(frontEnd, own).catch(quoted)
  return (focus) => {
    try {
      const program = lower(focus)
      return { ...program, notes: withSourceLines(program.notes, source.sources) }
    } catch (error) {
      return quoted(error)
    }
  }
}
