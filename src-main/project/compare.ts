/** Sorts the outputs of two versions of a top into those that differ, those that are proved the same, and the rest. */
import { closest } from 'fastest-levenshtein'
import { badInput, InputError } from '../diagnostics/diagnostic.ts'
import type { Assumed } from '../program/assumed.ts'
import { columnsOfVariable } from '../program/columns.ts'
import { notationsOf, type Notations } from '../program/notations.ts'
import type { Program, Variable } from '../program/program.ts'
import { partFor } from '../program/slice.ts'
import type { ProgramSource } from '../program/task.ts'
import type { TraceRow } from '../program/trace.ts'
import { showValue } from '../program/values.ts'
import { defaultValue, isInternal } from '../program/variables.ts'
import { variablesWritten } from '../program/walk.ts'
import { assumedBy } from '../properties/assumed-by.ts'
import { compileQuery, programOf } from '../properties/prepare.ts'
import { checkedMeans } from '../truth/certify.ts'
import { withDrawsPaired } from '../truth/equivalence/draws.ts'
import { comparePrograms, doubtAbout, type Difference } from '../truth/equivalence/equivalence.ts'
import { isAlike, nameOn, observedOf, SIDES } from '../truth/equivalence/product.ts'
import { meansOf } from '../verifiers/prover.ts'
import { movedIn, provisosOf } from './provisos.ts'
import { areSameCode } from './same-code.ts'
import { unchangedOf, variablesNamed } from './unchanged.ts'

export interface CompareRequest {
  old: ProgramSource
  new: ProgramSource
  assumptions: string[]
  /** Names of variables, each of which covers its members and may hold `*`. Default: all outputs. */
  outputs?: string[]
  timeoutSeconds: number
}

export interface Change extends Omit<Difference, 'status'> {
  /** The columns of the trace that the environment has to set. */
  inputs: string[]
  /** The stand-ins that have to act as in this run, and alike in both versions. */
  dependsOn: string[]
}

export interface Comparison extends Omit<Assumed, 'dependsOn'> {
  top: string
  /** `equivalent` only if each output is proved the same, with no proviso. */
  status: 'equivalent' | 'different' | 'unknown'
  /** Each shows other outputs to differ. */
  differences: Change[]
  same: string[]
  /** The same only if the proviso holds. */
  provisional: string[]
  /** What is taken as given, and is not proved. */
  proviso?: string
  undecided: string[]
  /** Why some are undecided. */
  reason?: string
  /** The outputs that only one version has, or that the two declare differently. */
  added: string[]
  removed: string[]
  retyped: string[]
  notations: Notations
}

type Pair = [Program, Program]

/** Of the time limit. Chosen by hand. */
const SHARES = { unchanged: 0.15, search: 0.6, afterFirstDifference: 0.3 }

function matching(patterns: string[], { variables, aliases = [] }: Program): Map<string, Variable[]> {
  const known = [
    ...variables.map((variable) => ({ name: variable.name, variable })),
    ...aliases.map(({ name, target }) => ({ name, variable: target.variable })),
  ]
  const entries = patterns.map((pattern): [string, Variable[]] => {
    const literal = pattern
      .replace(/\[[^\]]*\]/g, '[*]')
      .replaceAll('"', '')
      .replace(/[.+?^${}()|[\]\\]/g, '\\$&')
    const form = new RegExp(`^${literal.replace(/\*+/g, '.*')}(?:$|[.[])`, 'i')
    return [
      pattern,
      known.filter(({ name, variable }) => form.test(name) && !isInternal(variable)).map(({ variable }) => variable),
    ]
  })
  return new Map(entries)
}

/** For each side. What neither version writes is an input, whatever its role. */
function outputsOf(pair: Pair, patterns?: string[]): Map<string, Variable>[] {
  const written = new Set(
    pair.flatMap((program) => [...variablesWritten(program.actions[0].body)]).map(({ name }) => name),
  )
  const matches = patterns && pair.map((program) => matching(patterns, program))
  const idle = patterns?.find((pattern) => matches!.every((side) => side.get(pattern)!.length === 0))
  if (idle) {
    const help = `Did you mean ${closest(
      idle,
      pair[1].variables.map(({ name }) => name),
    )}?`
    throw badInput('PROJ008', `${pair[1].name} has no variable named ${idle}`, { help })
  }
  const isResult = ({ name, storage }: Variable): boolean => written.has(name) || storage !== 'input'
  const own =
    matches?.map((side) => [...side.values()].flat()) ?? pair.map((program) => observedOf(program).filter(isResult))
  // What has only ceased to be an output, or become one, is still compared.
  const names = new Set(own.flat().map(({ name }) => name))
  return pair.map(
    ({ variables }) => new Map(variables.filter(({ name }) => names.has(name)).map((each) => [each.name, each])),
  )
}

function changeOf({ status: _status, ...difference }: Difference, pair: Pair, standIns: Map<string, string>): Change {
  const { trace } = difference
  const isSet = (name: string, variable: Variable): boolean =>
    trace.some(
      (row: TraceRow) =>
        row[name] !== undefined &&
        row[name] !== (variable.text ? '' : showValue(variable.type, defaultValue(variable))),
    )
  const columns = pair.flatMap(({ variables }) =>
    variables.filter((each) => each.storage === 'input' && !isInternal(each)).flatMap(columnsOfVariable),
  )
  const inputs = columns.flatMap(
    ({ name, variable }) =>
      [name, ...SIDES.map((side) => nameOn(side, name))].find(
        (each) => each in trace[0] && isSet(each, variable) && (each === name || !(name in trace[0])),
      ) ?? [],
  )
  const drawn = trace.flatMap(({ $choices }) => Object.keys($choices?.inputs ?? {}))
  return {
    ...difference,
    inputs: [...new Set(inputs)],
    dependsOn: [...new Set(drawn.flatMap((name) => standIns.get(name) ?? []))],
  }
}

/** What the outputs depend on. An input that both versions have is one input, even if only one of them needs it. */
function partsFor(pair: Pair, names: string[]): Pair {
  const parts = pair.map((program) => partFor(program, new Set(variablesNamed(program, names))))
  const inputs = parts.map(
    ({ variables }) => new Map(variables.filter(({ storage }) => storage === 'input').map((each) => [each.name, each])),
  )
  return parts.map((part, side) => {
    const [own, others] = [inputs[side], inputs[1 - side]]
    const idle = pair[side].variables.filter((each) => {
      const other = own.has(each.name) ? undefined : others.get(each.name)
      return other && each.storage === 'input' && !isInternal(each) && isAlike(each, other)
    })
    return { ...part, variables: [...part.variables, ...idle] }
  }) as Pair
}

type Sorted = Pick<Comparison, 'differences' | 'same' | 'undecided' | 'reason'>

/** Finds a difference, leaves its outputs out, and goes on until the rest is proved the same. */
async function sorted(pair: Pair, names: string[], timeoutSeconds: number): Promise<Sorted> {
  const differences: Change[] = []
  let means = meansOf({ timeoutSeconds })
  for (let open = names; open.length > 0;) {
    const parts = partsFor(pair, open)
    const compare = ([before, after]: Pair, share: number, anyTrace?: boolean): ReturnType<typeof comparePrograms> => {
      const observed = new Set(open)
      return comparePrograms(
        { ...before, observed },
        { ...after, observed },
        { timeoutSeconds: means.secondsLeft() * share, anyTrace },
      )
    }
    const quiet = withDrawsPaired(...parts, true)
    let found = await compare(quiet.programs, quiet.isComplete ? 1 : SHARES.search)
    if (found.status === 'different') {
      differences.push(changeOf(found, parts, quiet.standIns))
      const shown = new Set(found.outputs.map(({ name }) => name))
      const rest = variablesNamed(pair[0], open).filter(
        (each) => !columnsOfVariable(each).some(({ name }) => shown.has(name)),
      )
      if (rest.length === open.length)
        return { differences, same: [], undecided: open, reason: 'only one of them stops' }
      open = rest.map(({ name }) => name)
      means = meansOf({ timeoutSeconds: Math.min(means.secondsLeft(), timeoutSeconds * SHARES.afterFirstDifference) })
      continue
    }
    if (!quiet.isComplete) found = await compare(withDrawsPaired(...parts, false).programs, 1, true)
    if (found.status === 'equivalent') return { differences, same: open, undecided: [] }
    const reason =
      found.status === 'unknown'
        ? found.reason
        : 'they may differ if a variable is written in mid-cycle, or a stand-in is called more often'
    return { differences, same: [], undecided: open, reason }
  }
  return { differences, same: [], undecided: [] }
}

async function compare(request: CompareRequest, loaded: Pair): Promise<Omit<Comparison, 'status'>> {
  const { assumptions, timeoutSeconds, outputs } = request
  const sources = [request.old, request.new]
  const queries = loaded.map((program, side) =>
    compileQuery(program, 'always TRUE', assumptions, sources[side].settings),
  )
  const pair = queries.map(({ program }) => program) as Pair
  const [before, after] = outputsOf(pair, outputs)
  const common = [...before.keys()].filter((name) => after.has(name))
  const retyped = common.filter(
    (name) => !isAlike({ ...before.get(name)!, domain: undefined }, { ...after.get(name)!, domain: undefined }),
  )
  const names = common.filter((name) => !retyped.includes(name))
  const about = {
    top: loaded[1].name,
    model: assumedBy(queries[1], assumptions).model,
    assumptions,
    added: [...after.keys()].filter((name) => !before.has(name)),
    removed: [...before.keys()].filter((name) => !after.has(name)),
    retyped,
    notations: notationsOf(loaded[1]),
  }
  const moved = movedIn(loaded)
  const isSameCode = await areSameCode(request.old, request.new)
  const none = { differences: [], same: [], provisional: [], undecided: [] }
  if (isSameCode && unchangedOf(pair, names, meansOf({ timeoutSeconds })).length === names.length)
    return { ...about, ...none, same: names }
  if (names.length === 0) return { ...about, ...none, reason: 'they have no output in common' }

  const means = checkedMeans(timeoutSeconds)
  const unchanged = new Set(unchangedOf(pair, names, meansOf({ timeoutSeconds: timeoutSeconds * SHARES.unchanged })))
  const found = await sorted(
    pair,
    names.filter((name) => !unchanged.has(name)),
    means.secondsLeft(),
  )
  const alike = [...unchanged, ...found.same]
  if (alike.length === 0) return { ...about, ...none, ...found }
  const { provisos, unaffected } = provisosOf(
    pair,
    alike,
    { moved, isChosen: outputs !== undefined },
    meansOf({ timeoutSeconds: timeoutSeconds * SHARES.unchanged }),
  )
  const doubts = checkedMeans(Math.max(means.secondsLeft(), timeoutSeconds * SHARES.unchanged))
  let doubt: string | undefined
  for (const [side, program] of unaffected.length > 0 ? loaded.entries() : [])
    doubt ??= await doubtAbout(program, { assumptions, settings: sources[side].settings }, doubts)
  const proved = new Set(doubt ? [] : unaffected)
  return {
    ...about,
    ...found,
    same: alike.filter((name) => proved.has(name)),
    provisional: alike.filter((name) => !proved.has(name)),
    proviso: [...provisos, ...(doubt ? [doubt] : [])].join('; ') || undefined,
  }
}

export async function compareVersions(request: CompareRequest): Promise<Comparison> {
  let found: Omit<Comparison, 'status'>
  try {
    const loaded: Pair = [await programOf(request.old), await programOf(request.new)]
    if (loaded.some(({ kind }) => kind !== 'plc'))
      throw badInput('PROJ008', 'Only PLC programs can be compared', { file: request.new.sources[0].path })
    found = await compare(request, loaded)
  } catch (error) {
    if (!(error instanceof InputError && error.isUnsupported)) throw error
    const none = { differences: [], same: [], provisional: [], undecided: [], added: [], removed: [], retyped: [] }
    found = { ...none, notations: {}, top: request.new.top ?? 'The top', reason: error.message }
  }
  const isOpen = found.reason || found.proviso || found.removed.length + found.retyped.length > 0
  return { status: found.differences.length > 0 ? 'different' : isOpen ? 'unknown' : 'equivalent', ...found }
}
