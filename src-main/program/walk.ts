import type { Expression, Program, Statement, Variable } from './program.ts'

export function nestedBodies(statement: Statement): Statement[][] {
  if (statement.kind === 'if') return [statement.then, statement.otherwise]
  return statement.kind === 'while' || statement.kind === 'block' ? [statement.body] : []
}

function isRepeat(statement: Statement, seen: Set<Statement>): boolean {
  return statement.kind === 'block' && statement.isShared === true && seen.size === seen.add(statement).size
}

/** Visits in source order. `generated` is inherited from enclosing statements. */
export function forEachStatement(
  statements: Statement[],
  visit: (statement: Statement, generated: boolean) => void,
  insideGenerated = false,
  seen = new Set<Statement>(),
): void {
  for (const statement of statements) {
    if (isRepeat(statement, seen)) continue
    const generated = insideGenerated || statement.generated === true
    visit(statement, generated)
    if (statement.kind === 'while' || statement.kind === 'block')
      forEachStatement(statement.body, visit, generated, seen)
    if (statement.kind !== 'if') continue
    forEachStatement(statement.then, visit, generated, seen)
    forEachStatement(statement.otherwise, visit, generated, seen)
  }
}

/** The top-level statements of every part of a step. */
export function statementsOf({ startOfCycle, actions, endOfCycle }: Program): Statement[] {
  return [...startOfCycle, ...actions.flatMap(({ body }) => body), ...endOfCycle]
}

export function someStatement(
  statements: Statement[],
  test: (statement: Statement) => boolean,
  seen = new Set<Statement>(),
): boolean {
  return statements.some(
    (each) =>
      !isRepeat(each, seen) && (test(each) || nestedBodies(each).some((body) => someStatement(body, test, seen))),
  )
}

/** What the statement itself evaluates, without its nested statements. */
export function expressionsOf(statement: Statement): Expression[] {
  if (statement.kind === 'block' || statement.kind === 'leave') return []
  if (statement.kind !== 'assign' && statement.kind !== 'choose') return [statement.condition]
  const { offset } = statement.target
  if (statement.kind === 'choose') return offset ? [offset] : []
  return offset ? [offset, statement.value] : [statement.value]
}

export function operandsOf(expression: Expression): Expression[] {
  if (expression.kind === 'apply') return expression.operands
  return expression.kind === 'read' && expression.offset ? [expression.offset] : []
}

/** Visits a shared subtree once. */
export function forEachExpression(roots: Expression[], visit: (expression: Expression) => void): void {
  const seen = new Set(roots)
  for (const expression of seen) {
    visit(expression)
    for (const operand of operandsOf(expression)) seen.add(operand)
  }
}

/**
 * Fills `known` for the root and its first operands, from the far end. A `make` that asks for the results of the operands
 * then recurses no deeper than the nesting, however many operators stand in a row.
 */
export function alongChain<Result>(
  root: Expression,
  known: WeakMap<Expression, Result>,
  make: (expression: Expression) => Result,
): Result {
  const chain: Expression[] = []
  for (let each = root; each.kind === 'apply' && !known.has((each = each.operands[0]));) chain.push(each)
  for (const each of chain.reverse()) known.set(each, make(each))
  const result = make(root)
  known.set(root, result)
  return result
}

/** Makes a result for each part from those of its operands, which `make` asks for, without deep recursion. */
export function foldExpression<Result>(
  root: Expression,
  make: (expression: Expression, resultOf: (operand: Expression) => Result) => Result,
): Result {
  const known = new Map<Expression, Result>()
  const resultOf = (part: Expression): Result =>
    known.get(part) ?? alongChain(part, known, (each) => make(each, resultOf))
  return resultOf(root)
}

/** Most expressions end within this depth. To walk a shared part of one twice costs less than to remember each. */
const SHALLOW = 3

/** Calls `meet` with the variables that expressions read, and may repeat one. A deep shared part is walked once. */
export function readsMeeting(meet: (variable: Variable) => void): (root: Expression) => void {
  const seen = new Set<Expression>()
  const deep: Expression[] = []
  const visit = (expression: Expression, depth: number): void => {
    if (expression.kind === 'constant') return
    if (expression.kind === 'read') {
      meet(expression.variable)
      if (expression.offset) visit(expression.offset, depth + 1)
    } else if (depth < SHALLOW) for (const operand of expression.operands) visit(operand, depth + 1)
    else if (seen.size < seen.add(expression).size) deep.push(expression)
  }
  return (root) => {
    visit(root, 0)
    while (deep.length > 0) for (const operand of operandsOf(deep.pop()!)) visit(operand, SHALLOW)
  }
}

export function variablesRead(roots: Expression[]): Set<Variable> {
  const found = new Set<Variable>()
  roots.forEach(readsMeeting((variable) => found.add(variable)))
  return found
}

export function variablesWritten(statements: Statement[]): Set<Variable> {
  const found = new Set<Variable>()
  forEachStatement(statements, (statement) => {
    if (statement.kind === 'assign' || statement.kind === 'choose') found.add(statement.target.variable)
  })
  return found
}

/** Replaces a statement whose nested statements are already rewritten. */
export type Rewrite = (statement: Statement, original: Statement) => Statement | Statement[]

function withBodiesRewritten(
  statement: Statement,
  rewrite: Rewrite,
  shared: Map<Statement, Statement | Statement[]>,
): Statement {
  if (statement.kind === 'while' || statement.kind === 'block')
    return { ...statement, body: rewriteStatements(statement.body, rewrite, shared) }
  if (statement.kind !== 'if') return statement
  const then = rewriteStatements(statement.then, rewrite, shared)
  return { ...statement, then, otherwise: rewriteStatements(statement.otherwise, rewrite, shared) }
}

export function rewriteStatements(
  statements: Statement[],
  rewrite: Rewrite,
  shared = new Map<Statement, Statement | Statement[]>(),
): Statement[] {
  const rewritten: Statement[] = []
  for (const each of statements) {
    const isShared = each.kind === 'block' && each.isShared
    const result = (isShared && shared.get(each)) || rewrite(withBodiesRewritten(each, rewrite, shared), each)
    if (isShared) shared.set(each, result)
    if (!Array.isArray(result)) rewritten.push(result)
    else for (const part of result) rewritten.push(part)
  }
  return rewritten
}

export function rewriteProgram(program: Program, rewrite: Rewrite): Program {
  return {
    ...program,
    startOfCycle: rewriteStatements(program.startOfCycle, rewrite),
    actions: program.actions.map((action) => ({ ...action, body: rewriteStatements(action.body, rewrite) })),
    endOfCycle: rewriteStatements(program.endOfCycle, rewrite),
  }
}

/** What the statements evaluate, nested ones too. */
export function expressionsOfAll(statements: Statement[]): Expression[] {
  const roots: Expression[] = []
  forEachStatement(statements, (statement) => roots.push(...expressionsOf(statement)))
  return roots
}

/** What the code evaluates. An assertion is no part of the code. */
export function expressionsOfCode(statements: Statement[]): Expression[] {
  const roots: Expression[] = []
  forEachStatement(statements, (statement) => {
    if (statement.kind !== 'assert') roots.push(...expressionsOf(statement))
  })
  return roots
}

export function variablesReadBy(statements: Statement[]): Set<Variable> {
  const found = new Set<Variable>()
  const read = readsMeeting((variable) => found.add(variable))
  forEachStatement(statements, (statement) => statement.kind !== 'assert' && expressionsOf(statement).forEach(read))
  return found
}

export interface Usage {
  read: Set<Variable>
  written: Set<Variable>
}

/** `variablesReadBy` and `variablesWritten` in one walk. */
export function usageOf(statements: Statement[]): Usage {
  const usage: Usage = { read: new Set(), written: new Set() }
  const read = readsMeeting((variable) => usage.read.add(variable))
  forEachStatement(statements, (statement) => {
    if (statement.kind === 'assign' || statement.kind === 'choose') usage.written.add(statement.target.variable)
    if (statement.kind !== 'assert') expressionsOf(statement).forEach(read)
  })
  return usage
}

export const allOf = ({ read, written }: Usage): Set<Variable> => new Set([...read, ...written])

export const variablesUsedBy = (statements: Statement[]): Set<Variable> => allOf(usageOf(statements))

/** The number of statements with each shared block counted wherever it stands. */
export function unrolledSize(statements: Statement[], known = new Map<Statement, number>()): number {
  let size = 0
  for (const each of statements) {
    const own = known.get(each) ?? nestedBodies(each).reduce((sum, body) => sum + unrolledSize(body, known), 1)
    if (each.kind === 'block' && each.isShared) known.set(each, own)
    size += own
  }
  return size
}
