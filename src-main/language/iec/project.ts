/** Reads a set of files as a whole, and gives the part of it that some of its applications build. */
import { isDeepStrictEqual } from 'node:util'
import { isBlocking, type Diagnostic, type SourceFile } from '../../diagnostics/diagnostic.ts'
import { looksLikeXml } from '../../io/text.ts'
import { DIALECT_NAMES, type DialectName, type ProgramSource, type Settings } from '../../program/task.ts'
import { isRead, unreadIn } from '../unread.ts'
import type { Dialect } from './dialects/dialect.ts'
import { DIALECTS } from './dialects/dialects.ts'
import { DeclaredCatalogue } from './elaborate/declarations/catalogue.ts'
import type { Catalogue } from './elaborate/model/model.ts'
import { isLibraryFile, parsedFile } from './libraries/vendor/library-file.ts'
import { unreferencedBy, vendorsOf } from './libraries/vendor/shipped.ts'
import { VendorLibraries } from './libraries/vendor/vendor-libraries.ts'
import { parseFile, parseTogether } from './readers/parse-file.ts'
import {
  isBuiltBy,
  withExports,
  withHiddenQualified,
  withParameters,
  type Application,
} from './readers/project/applications.ts'
import { buildSettingsIn, isPlcProject } from './readers/project/build.ts'
import { compilationOf, declaredIn, hasQuestions } from './readers/project/defines.ts'
import { withOperators } from './readers/project/operators.ts'
import { settlePublishing } from './readers/project/publishing.ts'
import { withTasksGathered } from './readers/project/tasks.ts'
import { declarePeripheralTags, settleContexts } from './readers/project/terminals.ts'
import { joinTextExports } from './readers/project/text-exports.ts'
import { unitsIn } from './readers/project/units.ts'
import { isSimaticFile } from './readers/simatic/files.ts'
import { showsStudio } from './readers/studio/files.ts'
import { parseSource } from './syntax/parse.ts'
import type { Compilation } from './syntax/parser/conditions.ts'
import type { Declaration, Membership, ParsedFile, PouDeclaration } from './syntax/tree.ts'
import { filesUsingTcUnit, withoutTcUnit } from './tcunit/own-sources.ts'
import { withRunAsStandIn } from './tcunit/run-stand-in.ts'

export type ReadFile = ParsedFile & Membership & { source: SourceFile; compilation?: Compilation }

export interface Project {
  files: ReadFile[]
  applications: Application[]
  /** That of a file is its own if it shows one. Otherwise it is that of most files that do. */
  dialectAt(file: string): DialectName
}

export interface View {
  applications: Application[]
  files: ReadFile[]
  declarations: Declaration[]
  lacks: string[]
  catalogueAt(file?: string): Catalogue
  /** For other declarations with the same libraries. */
  catalogueOf(declarations: Declaration[], dialect: Dialect): Catalogue
  /** Whether its use so far has left it as a new one would be. */
  isUnchanged(): boolean
}

type ReadingSettings = Pick<Settings, 'dialect' | 'define'>

/** A project file is read for what it says about the others. Alone, it is a fault. */
function codeIn(given: SourceFile[]): SourceFile[] {
  const read = given.filter(isRead)
  return given.every(isPlcProject) ? read : read.filter((source) => !isPlcProject(source))
}

function usualDialect(files: ReadFile[]): DialectName {
  const shown = files.flatMap(({ dialect, source }) => (dialect && !isLibraryFile(source) ? dialect : []))
  const countOf = (name: DialectName): number => shown.filter((each) => each === name).length
  return DIALECT_NAMES.toSorted((a, b) => countOf(b) - countOf(a))[0]
}

/** Whether some of the file's code is in none of its declarations. */
export const isDamaged = ({ diagnostics }: ParsedFile): boolean => diagnostics.some(isBlocking)

async function readAll(given: SourceFile[], { dialect: chosen, define = [] }: ReadingSettings): Promise<Project> {
  const sources = codeIn(given)
  const settingsOf = buildSettingsIn(given)
  const { applications, placementOf } = unitsIn(given)
  const files = new Map<string, ReadFile>()
  const keep = (source: SourceFile, parsed: ParsedFile, compilation?: Compilation): void => {
    const { unit, applications, lacks = [] } = placementOf(source.path) ?? {}
    const note = unreadIn(source)
    const isLacking = note ? note.kind !== 'file' : isDamaged(parsed)
    for (const declaration of unit || applications ? parsed.declarations : [])
      Object.assign(declaration, { unit, applications })
    const missing = [...(parsed.lacks ?? []), ...lacks, ...(isLacking ? [source.path] : [])]
    files.set(source.path, { ...parsed, source, compilation, unit, applications, lacks: missing })
  }
  const read = async (source: SourceFile, dialect?: DialectName, ask?: Compilation['isDeclared']): Promise<void> => {
    const compilation = compilationOf(source, placementOf(source.path), define, ask)
    keep(source, await parseFile(source, dialect, settingsOf(source), compilation), compilation)
  }
  const studio = sources.some(showsStudio)
    ? await (
        await import('./readers/studio/read.ts')
      ).readStudio(given, (each) => compilationOf(each, undefined, define))
    : undefined
  const together = await parseTogether(sources)
  for (const source of sources) {
    const exported = isSimaticFile(source) ? (await import('./readers/simatic/read.ts')).fileFor(source) : undefined
    const parsed = exported ?? studio?.files.get(source) ?? together.get(source)
    if (parsed) keep(source, parsed)
    else await read(source, chosen)
  }
  for (const source of given.filter(unreadIn)) keep(source, { declarations: [], diagnostics: [] })

  const first = [...files.values()]
  const usual = usualDialect(first)
  for (const file of first) {
    const { source, dialect } = file
    // A diagram is lowered as it is read, so one that shows no dialect is read again in that of the other files.
    const isForeign = !chosen && usual !== 'standard' && !dialect && looksLikeXml(source.text)
    if (isForeign || (hasQuestions(source) && dialect !== 'br'))
      await read(source, isForeign ? usual : chosen, declaredIn(first, file))
  }
  joinTextExports([...files.values()])
  const ofSiemens = [...files.values()].filter(({ dialect }) => dialect === 'siemens' || chosen === 'siemens')
  if (ofSiemens.length > 0) (await import('./readers/stl/project.ts')).settleStep7(ofSiemens)
  const siemens = [...files.values()].filter(({ dialect, source }) => dialect === 'siemens' && !isLibraryFile(source))
  const plcs = siemens.length > 0 ? (await import('./readers/simatic/read.ts')).settleProject(siemens) : []
  const declarations = [...files.values()].flatMap((file) => file.declarations)
  settleContexts(declarations)
  declarePeripheralTags(declarations, sources)
  settlePublishing(declarations)
  return {
    files: [...files.values()],
    applications: withExports([...applications, ...(studio?.applications ?? []), ...plcs], [...files.values()]),
    dialectAt: (file) => chosen ?? files.get(file)?.dialect ?? usual,
  }
}

/** The tops of one library are loaded one after the other from the same files, with mutants of them in between. */
const RECENT_PROJECTS = 3
let recent: { key: [SourceFile[], ReadingSettings]; project: Project }[] = []

export async function readProject(sources: SourceFile[], { dialect, define }: ReadingSettings = {}): Promise<Project> {
  const key: [SourceFile[], ReadingSettings] = [sources.map((source) => ({ ...source })), { dialect, define }]
  const entry = recent.find((each) => isDeepStrictEqual(each.key, key)) ?? { key, project: await readAll(...key) }
  recent = [entry, ...recent.filter((each) => each !== entry)].slice(0, RECENT_PROJECTS)
  return entry.project
}

const isLibrary = ({ source }: ReadFile): boolean => isLibraryFile(source)

export function builtBy({ files }: Project, applications: Application[]): Declaration[] {
  return files
    .filter((file) => isBuiltBy(file, applications) && !isLibrary(file))
    .flatMap((file) => file.declarations)
    .filter((each) => isBuiltBy(each, applications))
}

/** What the applications build, and the `extra` declarations. */
export function viewOf(project: Project, applications: Application[], extra: Declaration[] = []): View {
  const files = project.files.filter((file) => isBuiltBy(file, applications))
  const lacks = [...new Set(files.flatMap((file) => file.lacks ?? []))]
  const added = project.files.filter(isLibrary).map(({ source, declarations }) => parsedFile(source, declarations))
  const sources = project.files.map(({ source }) => source)
  const catalogueOf = (declarations: Declaration[], dialect: Dialect): Catalogue =>
    Object.assign(
      new DeclaredCatalogue(
        declarations,
        dialect,
        new VendorLibraries(vendorsOf(dialect.name, sources), added, unreferencedBy(lacks)),
      ),
      { lacks },
    )
  const built = builtBy(project, applications)
  const declarations = withOperators(
    withTasksGathered(withHiddenQualified(withParameters([...new Set([...built, ...extra])], applications))),
    files.flatMap((file) => file.operated ?? []),
  )
  const catalogues: Record<string, Catalogue> = {}
  const usingTcUnit = filesUsingTcUnit(declarations)
  return {
    applications,
    files,
    declarations,
    lacks,
    catalogueAt(file = '') {
      const [name, hasModel] = [project.dialectAt(file), usingTcUnit.has(file)]
      return (catalogues[`${name} ${hasModel}`] ??= withRunAsStandIn(
        hasModel ? withoutTcUnit(declarations) : declarations,
        (each) => catalogueOf(each, DIALECTS[name]),
      ))
    },
    catalogueOf,
    isUnchanged: () => Object.values(catalogues).every(({ hasImpliedGlobals }) => !hasImpliedGlobals),
  }
}

/** The POUs of one file as they are written there, before a project has given them parts from other files. */
export async function pousWrittenIn(
  source: SourceFile,
  { sources, settings }: ProgramSource,
): Promise<PouDeclaration[]> {
  const { files } = await readProject(sources, settings)
  const { dialect, compilation } = files.find((file) => file.source.path === source.path) ?? {}
  const { declarations } =
    dialect === 'br'
      ? parseSource(source, { studio: true })
      : await parseFile(source, settings.dialect, undefined, compilation)
  return declarations.filter((each) => each.kind === 'pou')
}

export const faultsOf = ({ files }: Pick<View, 'files'>): Diagnostic[] => files.flatMap((file) => file.diagnostics)
