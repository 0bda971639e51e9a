/** How the files declare and call a top that is not run by a task itself. */
import type { SourceFile } from '../../../../diagnostics/diagnostic.ts'
import type { Exposure, TypeSyntax } from '../../syntax/tree.ts'
import { countOf, keyOf, storedFields } from '../model/data-types.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Block, DataType, Field, Initial, Routine } from '../model/model.ts'
import { methodStateOf, staticsOf } from '../model/start-up.ts'
import { SELF } from '../values/memory.ts'
import type { Checker } from './checker.ts'
import { instancesOf, type Reach } from './tasks.ts'
import type { Top } from './top.ts'

/** The most that the files declare, counted up to 2. A block with no instance is taken to have one. */
export function instanceCount(block: Block, open = new Set<Block>()): number {
  const { catalogue } = block.scope
  if (block.kind === 'program') return Math.max(1, instancesOf(catalogue).filter((each) => each.block === block).length)
  if (block.kind === 'function' || open.has(block)) return 1
  const ignored = new Diagnostics()
  const within = (type: DataType | undefined, seen: DataType[] = []): number => {
    if (!type || seen.includes(type)) return 0
    if (type.kind === 'instance') return ignored.attempt(() => type.block.inheritsFrom(block)) ? 1 : 0
    if (type.kind === 'array') return Math.min(2, countOf(type.dimensions)) * within(type.element, seen)
    return type.kind === 'struct' ? inFields([...type.fields.values()], [...seen, type]) : 0
  }
  const inFields = (fields: Field[], seen?: DataType[]): number =>
    fields.reduce(
      (sum, field) =>
        sum +
        (field.hasType
          ? within(
              ignored.attempt(() => field.type()),
              seen,
            )
          : 0),
      0,
    )
  let count = inFields(catalogue.globals.map(({ field }) => field))
  for (const owner of catalogue.blocks) {
    const fields = [...(ignored.attempt(() => owner.fields())?.values() ?? [])]
    const ofMethods = ignored.attempt(() => methodStateOf(owner))?.map(({ field }) => field) ?? []
    count += inFields(ignored.attempt(() => staticsOf(owner)) ?? [])
    const own = inFields([...fields.filter(({ isStored }) => isStored), ...ofMethods])
    if (own > 0 && count < 2) count += own * instanceCount(owner, new Set([...open, block]))
  }
  return Math.min(2, Math.max(1, count))
}

/** The variables that are an instance of the block, or hold one. */
function holdersOf(block: Block): Field[] {
  if (block.kind !== 'function-block') return []
  const { globals, blocks } = block.scope.catalogue
  const ignored = new Diagnostics()
  const fieldsIn = (type?: DataType): Field[] => {
    if (type?.kind === 'array') return fieldsIn(type.element)
    return type?.kind === 'struct' || type?.kind === 'instance' ? (ignored.attempt(() => storedFields(type)) ?? []) : []
  }
  const isTop = (type?: DataType): boolean =>
    type?.kind === 'array'
      ? isTop(type.element)
      : type?.kind === 'instance' && ignored.attempt(() => type.block.inheritsFrom(block)) === true
  const known = new Map<Field, boolean>()
  const holders: Field[] = []
  const holds = (field: Field): boolean => {
    if (!known.has(field)) {
      known.set(field, false)
      const type = ignored.attempt(() => field.type())
      known.set(field, isTop(type) || fieldsIn(type).filter(holds).length > 0)
      if (known.get(field)) holders.push(field)
    }
    return known.get(field)!
  }
  for (const field of [...globals.map((each) => each.field), ...blocks.flatMap(({ type }) => fieldsIn(type))])
    holds(field)
  return holders
}

export function namesAny(type: TypeSyntax, names: Set<string>): boolean {
  if (type.kind === 'named') return names.has(keyOf(type.name.parts.at(-1)!))
  if (type.kind === 'struct') return type.fields.some((each) => namesAny(each.type, names))
  return 'element' in type ? namesAny(type.element, names) : 'target' in type && namesAny(type.target, names)
}

/** Resolving every declaration takes long in a large library, so it is done only for a block that some type names. */
function holdersIfNamed({ block }: Top): Field[] {
  const { globals, blocks, types } = block.scope.catalogue
  const name = keyOf(block.declaration.name.text)

  const isDeclared = [
    ...globals.map(({ field }) => field.declaration),
    ...blocks.flatMap(({ declaration }) => declaration.variables),
  ].some(({ type }) => namesAny(type, new Set([name])))
  const isExtended = blocks.some(({ declaration }) =>
    declaration.extends.some(({ parts }) => keyOf(parts.at(-1)!) === name),
  )
  return isDeclared || isExtended || types.length > 0 ? holdersOf(block) : []
}

export function isRetained(top: Top): boolean {
  if (top.isConfiguration) return false
  return (
    top.instances.some(({ program }) => program.retain) ||
    holdersIfNamed(top).some(({ declaration }) => declaration.retain)
  )
}

/** In upper case: the names of the variables that hold an instance of the top. */
export const instanceNames = (top: Top): string[] => holdersIfNamed(top).map(({ name }) => keyOf(name))

/** In upper case: the names of the variables that are an instance of the top, or an array of them. */
export function ownNames(top: Top): string[] {
  const isTop = (type: DataType): boolean =>
    type.kind === 'array' ? isTop(type.element) : type.kind === 'instance' && type.block.inheritsFrom(top.block)
  return holdersIfNamed(top)
    .filter((field) => isTop(field.type()))
    .map(({ name }) => keyOf(name))
}

/** The variables of the block's type, those of functions and methods too. */
function localInstancesOf({ declaration, scope }: Block): Field[] {
  const name = new Set([keyOf(declaration.name.text)])
  const isOfType = ({ type }: { type: TypeSyntax }): boolean => namesAny(type, name)
  const fieldsOf = (owner: Block): Field[] => [
    ...owner.fields().values(),
    ...owner.routines().flatMap((routine) => [...routine.scope().locals.values()]),
  ]
  return scope.catalogue.blocks
    .filter(({ declaration: own }) => [own, ...own.methods].some(({ variables }) => variables.some(isOfType)))
    .flatMap((owner) => new Diagnostics().attempt(() => fieldsOf(owner)) ?? [])
    .filter((field) => isOfType(field.declaration))
}

/** The top's variables to which some instance's declaration gives an initial value. */
export function initialisedByInstances(top: Top): Set<Field> {
  const own = new Set(top.block.fields().values())
  const found = new Set<Field>()
  const visit = (initial: Initial | undefined): void => {
    if (Array.isArray(initial)) initial.forEach(visit)
    if (!(initial instanceof Map)) return
    for (const [field, inner] of initial) {
      if (own.has(field)) found.add(field)
      else visit(inner)
    }
  }
  for (const field of [...holdersIfNamed(top), ...localInstancesOf(top.block)])
    visit(new Diagnostics().attempt(() => field.initial()))
  return found
}

/** Whether one cycle of a task may run the top no time, and more than once. */
export function irregularityOf(
  { block }: Top,
  reach: Reach,
  checker: Checker,
): { maySkip: boolean; mayRepeat: boolean } {
  const found = { maySkip: false, mayRepeat: false }
  if (reach.tasksOf(block).length === 0) return found
  const callers = block.scope.catalogue.blocks
    .filter((each) => each !== block && reach.tasksOf(each).length > 0)
    .flatMap((each) => checker.reportsOf(each))
  const callees = new Set([block.body])
  for (const routine of callees) {
    const instances: string[] = []
    for (const caller of callers) {
      for (const { instance, maySkip, mayRepeat } of caller.calls.filter((call) => call.routine === routine)) {
        const key = instance?.replace(SELF, caller.self.name)
        found.maySkip ||= maySkip === true || key === undefined
        found.mayRepeat ||= mayRepeat === true || instances.includes(key ?? SELF)
        instances.push(key ?? SELF)
        callees.add(caller.routine)
      }
    }
  }
  return found
}

/** The blocks whose code can reach the top's own variables: `all`, or those that hold, are passed or extend an instance. */
export function neighboursOf(top: Top, sources: SourceFile[]): Set<Block> | 'all' {
  const { block } = top
  const isQualifier = ({ declaration }: Block): boolean => {
    const name = keyOf(declaration.name.text)
    return sources.some(({ text }) =>
      keyOf(text)
        .split(name)
        .slice(1)
        .some((after) => /^"?\s*\./.test(after)),
    )
  }
  if (top.isConfiguration) return new Set()
  if (block.kind === 'program')
    return isQualifier(block) || block.declaration.variables.some(({ section }) => section === 'in-out')
      ? 'all'
      : new Set()
  const holders = holdersIfNamed(top)
  const owners = holders.flatMap(({ scope }) => scope.block ?? [])
  if (
    holders.some(({ section }) => section === 'global') ||
    owners.some((each) => each.kind === 'program' && isQualifier(each))
  )
    return 'all'
  const types = new Set([block, ...owners].map(({ declaration }) => keyOf(declaration.name.text)))
  if (holders.length > owners.length) return 'all'
  const isNear = ({ declaration: { variables, methods, extends: bases } }: Block): boolean =>
    bases.length > 0 ||
    [...variables, ...methods.flatMap((each) => each.variables)].some(({ type }) => namesAny(type, types))
  return new Set([...block.scope.catalogue.blocks.filter(isNear), ...owners])
}

/** The methods and setters that pass the test, which is told how each is exposed. */
export function exposed(block: Block, test: (exposure: Exposure) => unknown): Routine[] {
  const members = new Diagnostics().attempt(() => block.members()) ?? []
  return [...members].flatMap(([key, member]) => {
    // A getter may write too.
    const routines = (member.kind === 'routine' ? [member.routine] : [member.get, member.set]).filter(
      (each) => each !== undefined,
    )
    const { methods = [], properties = [] } = routines[0]?.block.declaration ?? {}
    const declared = [...methods, ...properties].find(({ name }) => keyOf(name.text) === key)
    return declared && !/^FB_(?:INIT|REINIT|EXIT)$/.test(key) && test(declared) ? routines : []
  })
}
