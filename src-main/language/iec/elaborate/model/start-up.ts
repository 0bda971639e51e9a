/** The methods that CODESYS and TwinCAT call on each instance before the first cycle. */
import type { Span } from '../../../../diagnostics/diagnostic.ts'
import { isPath } from '../../syntax/paths.ts'
import type { Argument, Identifier, Initialiser, Method } from '../../syntax/tree.ts'
import { keyOf, storedFields } from './data-types.ts'
import { Diagnostics } from './errors.ts'
import type { Block, Catalogue, DataType, Field, Routine } from './model.ts'

export interface StartUpCall {
  routine: Routine
  self: Block
  phase: 'init' | 'after-init' | 'slot'
  slot?: number
  /** The block or an override lacks the attribute, so a compiler may pass the method over. */
  isDoubtful?: boolean
}

/** Its bases, and then the block. */
function lineage(block: Block): Block[] {
  const base = block.base()
  return base ? [...lineage(base), block] : [block]
}

export function routineOf(block: Block, name: string): Routine | undefined {
  const member = block.members().get(keyOf(name))
  return member?.kind === 'routine' ? member.routine : undefined
}

/** The method of that name in each base, and then the block's own. An empty one does nothing. */
export function inheritedChain(block: Block, name: 'FB_init' | 'FB_exit'): Routine[] {
  const routines = lineage(block).flatMap((each) => routineOf(each, name) ?? [])
  return [...new Set(routines)].filter(({ statements }) => statements.length > 0)
}

/** Those on an instance of the block itself, without its members. */
export function startUpCallsOf(self: Block): StartUpCall[] {
  const calls = inheritedChain(self, 'FB_init').map((routine): StartUpCall => ({ routine, self, phase: 'init' }))
  const methods = lineage(self).flatMap(({ declaration }) => declaration.methods)
  const byName = (list: Method[]): Map<string, Method> => new Map(list.map((each) => [keyOf(each.name.text), each]))
  const latest = byName(methods)
  for (const [name, marked] of byName(methods.filter((each) => each.afterInit || each.initSlot !== undefined))) {
    const routine = routineOf(self, name)
    if (!routine) continue
    const isDoubtful = latest.get(name) !== marked
    if (marked.afterInit)
      calls.push({ routine, self, phase: 'after-init', isDoubtful: isDoubtful || !self.declaration.afterInit })
    if (marked.initSlot !== undefined) calls.push({ routine, self, phase: 'slot', slot: marked.initSlot, isDoubtful })
  }
  return calls
}

/** Those on all instances in a value of the type, as far as it resolves. The types in `seen` are left out. */
export function startUpCallsIn(type: DataType, seen = new Set<DataType>()): StartUpCall[] {
  if (type.kind === 'array') return startUpCallsIn(type.element, seen)
  if ((type.kind !== 'instance' && type.kind !== 'struct') || seen.has(type)) return []
  seen.add(type)
  const all = (): StartUpCall[] => [
    ...startUpCallsAmong(storedFields(type), seen),
    ...(type.kind === 'instance' ? startUpCallsOf(type.block) : []),
  ]
  return new Diagnostics().attempt(all) ?? []
}

export function startUpCallsAmong(fields: Field[], seen = new Set<DataType>()): StartUpCall[] {
  const ignored = new Diagnostics()
  return fields.flatMap((field) => (field.hasType && ignored.attempt(() => startUpCallsIn(field.type(), seen))) || [])
}

/** A block's body needs its members set up. */
export function startUpCallsBy({ kind }: Routine, self: Block): (StartUpCall & { span: Span })[] {
  const fields = kind === 'body' ? (new Diagnostics().attempt(() => storedFields(self.type)) ?? []) : []
  const seen = new Set<DataType>()
  return fields.flatMap((field) =>
    startUpCallsAmong([field], seen).map((call) => ({ ...call, span: field.declaration.span })),
  )
}

/** The blocks of the instances in a value of the type, as far as it resolves. The types in `seen` are left out. */
export function blocksIn(type: DataType, seen = new Set<DataType>()): Block[] {
  if (type.kind === 'array') return blocksIn(type.element, seen)
  if ((type.kind !== 'instance' && type.kind !== 'struct') || seen.has(type)) return []
  seen.add(type)
  const own = type.kind === 'instance' ? [type.block] : []
  const fields = (): Field[] => [...storedFields(type), ...own.flatMap(methodStateOf).map(({ field }) => field)]
  return [...blocksAmong(new Diagnostics().attempt(fields) ?? [], seen), ...own]
}

function blocksAmong(fields: Field[], seen: Set<DataType>): Block[] {
  const ignored = new Diagnostics()
  return fields.flatMap((field) => (field.hasType && ignored.attempt(() => blocksIn(field.type(), seen))) || [])
}

const declaring = new WeakMap<Block, Routine[]>()

/** The routines whose kept variables have code in their declarations, with that code and no other. */
function declarationsOf(block: Block): Routine[] {
  const hasCode = ({ kind, scope }: Routine): boolean =>
    (kind === 'body' ? storedFields(block.type) : [...scope().locals.values()]).some(
      (field) => (kind === 'body' || field.section === 'instance') && field.hasType && hasSetUpCode(field),
    )
  if (!declaring.has(block)) {
    const routines = block.routines().filter((each) => new Diagnostics().attempt(() => hasCode(each)))
    declaring.set(
      block,
      routines.map((each) => ({ ...each, statements: [] })),
    )
  }
  return declaring.get(block)!
}

/** All that runs to set up an instance of each block, but for the set-up of its members. */
export function setUpCallsOf(blocks: Block[]): StartUpCall[] {
  const ignored = new Diagnostics()
  const all = (self: Block): StartUpCall[] => [
    ...declarationsOf(self).map((routine): StartUpCall => ({ routine, self, phase: 'init' })),
    ...startUpCallsOf(self),
  ]
  return blocks.flatMap((self) => (!self.isStandard && ignored.attempt(() => all(self))) || [])
}

/** What sets up the instances in `others`, the globals, and every other variable that no instance keeps. */
export function startUpCallsOutside(
  { globals, blocks }: Catalogue,
  others: Block[],
  seen: Set<DataType>,
): StartUpCall[] {
  const unowned = (block: Block): Field[] =>
    [
      ...[...block.fields().values()].filter(({ isStored }) => !isStored),
      ...block.routines().flatMap((routine) => [...routine.scope().locals.values()]),
    ].filter(({ section }) => section !== 'in-out')
  const ignored = new Diagnostics()
  const fields = [
    ...globals.map(({ field }) => field),
    ...blocks.flatMap((each) => ignored.attempt(() => unowned(each)) ?? []),
  ]
  return setUpCallsOf([...others.flatMap(({ type }) => blocksIn(type, seen)), ...blocksAmong(fields, seen)])
}

/** The VAR_INST of its methods, which are no fields of the block, each with its name in an instance. */
export function methodStateOf(block: Block): { field: Field; label: string }[] {
  const isState = ({ section }: { section: string }): boolean => section === 'instance'
  const hasState = ({ methods, properties }: Block['declaration']): boolean =>
    [...methods, ...properties.flatMap(({ get, set }) => [get, set])].some((each) => each?.variables.some(isState))
  const owners = lineage(block).filter(({ declaration }) => hasState(declaration))
  const routines = owners.flatMap((each) => each.routines().filter((routine) => routine.block === each))
  return routines.flatMap(({ name, scope }) =>
    [...scope().locals.values()]
      .filter(isState)
      .map((field) => ({ field, label: `${name.split('.').at(-1)}.${field.name}` })),
  )
}

/** Those that the block declares itself, in its routines too. */
export function staticsOf(block: Block): Field[] {
  const isStatic = ({ section }: { section: string }): boolean => section === 'static'
  const { declaration } = block
  const accessors = declaration.properties.flatMap(({ get, set }) => [get, set])
  if (![declaration, ...declaration.methods, ...accessors].some((each) => each?.variables.some(isStatic))) return []
  const locals = block.routines().flatMap(({ scope }) => [...scope().locals.values()])
  return [...block.fields().values(), ...locals].filter((each) => isStatic(each) && each.scope.block === block)
}

const needs = new WeakMap<object, boolean>()

/** Whether code runs to set up a value of the type, as far as it resolves. */
export function needsSetUp(type: DataType): boolean {
  if (type.kind === 'array') return needsSetUp(type.element)
  if (type.kind !== 'instance' && type.kind !== 'struct') return false
  const identity = type.kind === 'struct' ? type.fields : type.block
  const hasCode = (block: Block): boolean =>
    startUpCallsOf(block).length > 0 || methodStateOf(block).some(({ field }) => isSetUp(field))
  if (!needs.has(identity)) {
    needs.set(identity, false)
    const found = (): boolean => storedFields(type).some(isSetUp) || (type.kind === 'instance' && hasCode(type.block))
    needs.set(identity, new Diagnostics().attempt(found) === true)
  }
  return needs.get(identity)!
}

function valuesIn(initial: Initialiser | undefined, name?: Identifier): Argument[] {
  if (initial?.kind === 'struct') return initial.fields.flatMap((each) => valuesIn(each.value, each.name))
  if (initial?.kind !== 'value') return initial?.elements.flatMap(({ value }) => valuesIn(value, name)) ?? []
  const { value, span } = initial
  const mayRefer = isPath(value) || value.kind === 'call' || value.kind === 'dereference' || value.kind === 'this'
  return mayRefer ? [{ kind: 'input', name, value, span }] : []
}

/** The variables and addresses in the initial value of an absent type, which its code may keep. */
export function givenToAbsent(field: Field): Argument[] {
  // `isConstant` depends on this function's answer, so the declaration is asked.
  const { initial, constant } = field.declaration
  const isFixed = constant && field.section !== 'input' && field.section !== 'in-out'
  let type = initial && !isFixed ? new Diagnostics().attempt(() => field.type()) : undefined
  while (type?.kind === 'array') type = type.element
  return type?.kind === 'absent' ? valuesIn(initial).filter(({ name }) => name) : []
}

/** Whether its own declaration has code. */
export const hasSetUpCode = (field: Field): boolean =>
  givenToAbsent(field).length > 0 ||
  field.declaration.arguments !== undefined ||
  field.declaration.holdsPath === true ||
  field.lateParts().length > 0

export const isSetUp = (field: Field): boolean => field.hasType && (hasSetUpCode(field) || needsSetUp(field.type()))

const withInitialisers = new WeakMap<Catalogue, boolean>()

/** Whether some FB_init may write a shared variable before an initial value reads it. */
export function hasInitialisers(catalogue: Catalogue): boolean {
  const isInitialiser = ({ name }: Method): boolean => keyOf(name.text) === 'FB_INIT'
  if (!withInitialisers.has(catalogue))
    withInitialisers.set(
      catalogue,
      catalogue.blocks.some(({ declaration }) => declaration.methods.some(isInitialiser)),
    )
  return withInitialisers.get(catalogue)!
}
