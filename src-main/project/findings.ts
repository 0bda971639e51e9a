/** What a worker finds in a program's files for a first project file, and the names that a requirement can use. */
import { InputError, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { loadLibrary, type LibraryPou } from '../language/load.ts'
import type { Skipped } from '../language/unread.ts'
import type { ModelSummary, Program, Variable } from '../program/program.ts'
import type { ProgramSource } from '../program/task.ts'
import { elementName, freeVariables, isInternal } from '../program/variables.ts'
import { someStatement, statementsOf, variablesReadBy } from '../program/walk.ts'
import { wholeProgramOf } from '../properties/prepare.ts'
import { nameInFormula } from '../properties/spelling.ts'
import { completions, type Completion } from '../suite/inspect.ts'
import { outputsOf } from './survey.ts'

export interface Findings {
  top: string
  /** The other POUs that nothing calls. */
  otherTops: string[]
  pous: number
  /** Those that cannot be checked, each with its first fault. */
  faulty: { name: string; fault?: Diagnostic }[]
  skipped: Skipped[]
  model?: ModelSummary
  /** As a formula writes them, the plainest first. An array is there as its first element. */
  inputs: string[]
  outputs: string[]
  /** Those of both that are BOOLs. */
  switches: string[]
  blocks: string[]
  declared: number
  /** Some code has no exact model, and so may always have a run-time error. */
  isApproximated: boolean
}

function sizeOfTree(root: LibraryPou, byName: Map<string, LibraryPou>): number {
  const reached = new Set([root.name])
  for (const name of reached) byName.get(name)?.calls.forEach((callee) => reached.add(callee))
  return reached.size
}

/** Programs come before blocks, and of them one that is named as main, then those that call the most. */
function likelyTops(pous: LibraryPou[]): string[] {
  const called = new Set(pous.flatMap(({ name, calls }) => calls.filter((callee) => callee !== name)))
  const byName = new Map(pous.map((pou) => [pou.name, pou]))
  const usable = pous.filter(({ status }) => status === 'ok')
  const roots = usable.filter(({ name }) => !called.has(name))
  return (roots.length > 0 ? roots : usable)
    .map((pou) => ({
      pou,
      rank: pou.kind === 'program' ? (/main|^plc_prg$|^ob1$/i.test(pou.name) ? 2 : 1) : 0,
      size: sizeOfTree(pou, byName),
    }))
    .sort((a, b) => b.rank - a.rank || b.size - a.size)
    .map(({ pou }) => pou.name)
}

/** So many are lowered at most, in search of one that loads. */
const TOPS_TRIED = 4

async function firstThatLoads(
  source: ProgramSource,
  tops: (string | undefined)[],
): Promise<{ top: string; program: Program }> {
  let fault: unknown
  for (const top of tops.slice(0, TOPS_TRIED)) {
    try {
      const program = await wholeProgramOf({ ...source, top })
      return { top: top ?? program.name, program }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      fault = error
    }
  }
  throw fault
}

const blocksIn = ({ instances = [] }: Program): string[] => [
  ...new Set(instances.flatMap(({ name, blocks }) => (name ? blocks : []))),
]

/** A BOOL that is wired to the plant makes the best example. */
const plainnessOf = ({ type, role, name }: Variable): number =>
  4 * Number(type.kind === 'bool') + 2 * Number(role === 'input' || role === 'output') + Number(!/[.[]/.test(name))

export async function findingsIn(source: ProgramSource): Promise<Findings> {
  const { pous, skipped = [] } = await loadLibrary(source.sources)
  const likely = likelyTops(pous)
  const { top, program } = await firstThatLoads(source, source.top ? [source.top] : [undefined, ...likely])
  const wasRead = variablesReadBy(program.actions.flatMap(({ body }) => body))
  const outputs = new Set(outputsOf(program))
  const isOwn = new Set(pous.map(({ name }) => name))
  const spelt = (variables: Variable[]): string[] =>
    variables
      .filter(({ generated, text }) => !generated && !text)
      .sort((a, b) => plainnessOf(b) - plainnessOf(a))
      .map((variable) => nameInFormula(elementName(variable, 0)))
  return {
    top,
    otherTops: likely.filter((name) => name !== top),
    pous: pous.length,
    faulty: pous
      .filter(({ status }) => status !== 'ok')
      .map(({ name, diagnostics }) => ({ name, fault: diagnostics[0] })),
    skipped,
    model: program.model,
    inputs: spelt(freeVariables(program).filter((each) => wasRead.has(each) && !outputs.has(each.name))),
    outputs: spelt(program.variables.filter(({ name }) => outputs.has(name))),
    switches: spelt(
      program.variables.filter(
        (each) => each.type.kind === 'bool' && (wasRead.has(each) || outputs.has(each.name)) && !isInternal(each),
      ),
    ),
    blocks: blocksIn(program).filter((name) => isOwn.has(name)),
    isApproximated: someStatement(
      statementsOf(program),
      (each) => each.kind === 'check' && each.fault === 'in-stand-in',
    ),
    declared: program.properties.length,
  }
}

export interface UsableNames {
  /** As a formula writes them. */
  names: Completion[]
  /** What `each` can be. */
  blocks: string[]
}

/** With `each`, the block's own names come first, as its code writes them. */
export async function usableNames({ each, ...source }: ProgramSource & { each?: string }): Promise<UsableNames> {
  const program = await wholeProgramOf(source)
  const all = await completions(source)
  const instance = program.instances?.find(
    ({ name, blocks }) => name && blocks.some((block) => block.toUpperCase() === each?.toUpperCase()),
  )
  const prefix = instance && `${elementName(instance, 0)}.`
  const own = prefix
    ? all.filter(({ name }) => name.startsWith(prefix)).map((one) => ({ ...one, name: one.name.slice(prefix.length) }))
    : []
  const names = [...own, ...all].map((one) =>
    one.role === 'constant' ? one : { ...one, name: nameInFormula(one.name) },
  )
  return { names, blocks: blocksIn(program) }
}
