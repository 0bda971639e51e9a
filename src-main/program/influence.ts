import { stopsThePlc, type Expression, type Statement, type Variable } from './program.ts'
import type { Query } from './query.ts'
import type { Focus } from './task.ts'
import { expressionsOf, nestedBodies, readsMeeting, statementsOf } from './walk.ts'

export interface Cone {
  variables: Set<Variable>
  statements: Set<Statement>
}

const cones = { withStops: new WeakMap<Query, Cone>(), withoutStops: new WeakMap<Query, Cone>() }

/** All that can influence the answer to a query. */
export function coneOfQuery(query: Query, withStops = true): Cone {
  const { program, stopViolates } = query
  const known = withStops ? cones.withStops : cones.withoutStops
  const cone =
    known.get(query) ??
    coneOf(
      statementsOf(program),
      [stopViolates, ...program.actions.map(({ guard }) => guard)],
      withStops ? mayStop : () => false,
    )
  known.set(query, cone)
  return cone
}

export function mayStop(statement: Statement): boolean {
  return statement.kind === 'check'
    ? stopsThePlc(statement)
    : statement.kind === 'while' && statement.bound === undefined
}

/** Whether the statement can decide a verdict without changing a variable. */
export function mattersTo({ countsErrors }: Pick<Focus, 'countsErrors'>): (statement: Statement) => boolean {
  return (each) =>
    mayStop(each) ||
    (each.kind === 'check' && (countsErrors || each.fault === 'stray-write' || each.fault === 'past-bound'))
}

interface Seeds {
  variables?: Iterable<Variable>
  /** By its label, all that a block which stands for other code reads and writes. */
  summaries?: Map<string, Variable[]>
  /** For a run that is known to meet them. */
  ignoresAssumptions?: boolean
}

/** The statements by number, with what each needs in the cone once it is there itself. Numbers are quicker than keys. */
class Dependences {
  readonly statements: Statement[] = []
  readonly parents: number[] = []
  /** The further places of a shared block. */
  readonly otherParents = new Map<number, number[]>()
  /** The statements that write a variable, or that leave a block. */
  readonly sources = new Map<Variable | string, number[]>()
  readonly roots: number[] = []
  private readonly shared = new Map<Statement, number>()
  private readonly labels = new Set<string>()

  constructor(
    private readonly matters: (statement: Statement) => boolean,
    private readonly seeds: Seeds,
  ) {}

  add(body: Statement[], parent: number): void {
    for (const statement of body) {
      const { kind } = statement
      const known = kind === 'block' && statement.isShared ? this.shared.get(statement) : undefined
      if (known !== undefined) {
        append(this.otherParents, known, parent)
        continue
      }
      const index = this.statements.push(statement) - 1
      this.parents.push(parent)
      if (kind === 'assign' || kind === 'choose') {
        append(this.sources, statement.target.variable, index)
        continue
      }
      if (kind === 'block') {
        this.labels.add(statement.label)
        if (statement.isShared) this.shared.set(statement, index)
        for (const variable of this.seeds.summaries?.get(statement.label) ?? []) append(this.sources, variable, index)
      } else if (kind === 'leave' && this.labels.has(statement.label)) append(this.sources, statement.label, index)
      else if (
        kind === 'assume'
          ? !this.seeds.ignoresAssumptions
          : kind === 'leave' || kind === 'assert' || this.matters(statement)
      )
        this.roots.push(index)
      for (const inner of nestedBodies(statement)) this.add(inner, index)
    }
  }
}

function append<Key>(lists: Map<Key, number[]>, key: Key, index: number): void {
  if (!lists.get(key)?.push(index)) lists.set(key, [index])
}

/** All that can influence the roots, an assertion, an assumption, or a statement that `matters`. */
export function coneOf(body: Statement[], roots: Expression[], matters = mayStop, seeds: Seeds = {}): Cone {
  const dependences = new Dependences(matters, seeds)
  dependences.add(body, -1)
  const { statements, parents, otherParents, sources } = dependences
  const isTaken = new Uint8Array(statements.length)
  const taken: number[] = []
  const take = (index: number): void => {
    if (index >= 0 && !isTaken[index]) isTaken[index] = Math.sign(taken.push(index))
  }
  const variables = new Set<Variable>()
  const meet = (variable: Variable): void => {
    if (variables.size < variables.add(variable).size) sources.get(variable)?.forEach(take)
  }
  const read = readsMeeting(meet)
  dependences.roots.forEach(take)
  roots.forEach(read)
  for (const variable of seeds.variables ?? []) meet(variable)
  for (const index of taken) {
    const statement = statements[index]
    take(parents[index])
    if (statement.kind === 'block') {
      otherParents.get(index)?.forEach(take)
      sources.get(statement.label)?.forEach(take)
      seeds.summaries?.get(statement.label)?.forEach(meet)
    } else expressionsOf(statement).forEach(read)
  }
  return { variables, statements: new Set(taken.map((index) => statements[index])) }
}
