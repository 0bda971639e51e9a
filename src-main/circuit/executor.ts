import { unsupported } from '../diagnostics/diagnostic.ts'
import {
  MOST_UNCERTAIN_BOUND,
  stopsThePlc,
  type Block,
  type Choose,
  type Expression,
  type If,
  type Statement,
  type Variable,
  type While,
} from '../program/program.ts'
import { DINT } from '../program/types.ts'
import { someStatement } from '../program/walk.ts'
import type { Input } from './circuit.ts'
import type { Netlist } from './netlist.ts'
import type { Node } from './node.ts'
import type { Branch, SymbolicMemory } from './symbolic-memory.ts'

/** Iterations in one step, over all loops. */
export const MAX_UNROLLED = 1_000_000
/** A loop with no bound whose condition is always true may still end by EXIT, or never. */
const MAX_CERTAIN_ITERATIONS = 70_000
const STATEMENTS_BETWEEN_PAUSES = 256

/** A place that paths jump to: the end of a block or of a loop. */
interface Junction {
  mark: number
  arrivals: Branch[]
}

export interface ExecutorSetup {
  netlist: Netlist
  memory: SymbolicMemory
  stopViolates: Expression
  /** How often a loop with no bound is unrolled while it is uncertain whether it goes on. */
  unroll: number
  /** Called now and then. It may throw, to give up. */
  pause?: () => void
}

/** Runs statements on all paths at once. */
export class Executor {
  /** No assumption, assertion or check has failed so far, and no loop was cut off. */
  alive: Node
  cutoff: Node
  /** When each `assert` id fails; a stop that violates has the id `$stop`. */
  readonly violations = new Map<string, Node>()
  readonly choices: Input[] = []

  private readonly netlist: Netlist
  private readonly memory: SymbolicMemory
  private readonly setup: ExecutorSetup
  /** The branch conditions that lead here; false after a `leave`. */
  private guard: Node
  private readonly junctions = new Map<string, Junction>()
  /** How many jumps are on their way to a junction that is still open. */
  private pendingJumps = 0
  private iterations = 0
  private executed = 0
  private readonly sites = new Map<string, { counter: Variable; draws: Node[] }>()

  constructor(setup: ExecutorSetup) {
    this.setup = setup
    this.netlist = setup.netlist
    this.memory = setup.memory
    this.alive = this.guard = this.netlist.true
    this.cutoff = this.netlist.false
  }

  evaluate(root: Expression, done = new Map<Expression, Node>()): Node {
    const visit = (expression: Expression): Node => {
      if (expression.kind === 'constant') return this.netlist.constant(expression.type, expression.value)
      if (expression.kind === 'read')
        return this.memory.read(expression.variable, expression.offset && visit(expression.offset))
      let node = done.get(expression)
      if (!node) {
        node = this.netlist.apply(expression.operator, expression.operands.map(visit), expression.type)
        done.set(expression, node)
      }
      return node
    }
    return visit(root)
  }

  run(statements: Statement[]): void {
    for (const statement of statements) {
      if (this.guard === this.netlist.false) return
      if (++this.executed % STATEMENTS_BETWEEN_PAUSES === 0) this.setup.pause?.()
      this.execute(statement)
    }
  }

  /** Runs statements only where `condition` holds, undoes them, and gives their effect. */
  attempt(condition: Node, statements: Statement[]): Branch {
    const outer = this.guard
    const mark = this.memory.mark()
    this.guard = this.netlist.and(outer, condition)
    this.run(statements)
    const branch = { guard: this.guard, changes: this.memory.undo(mark) }
    this.guard = outer
    return branch
  }

  assume(condition: Node): void {
    const { netlist } = this
    this.alive = netlist.and(this.alive, netlist.or(netlist.not(this.guard), condition))
  }

  private execute(statement: Statement): void {
    switch (statement.kind) {
      case 'assign': {
        const { variable, offset } = statement.target
        return this.memory.write(variable, offset && this.evaluate(offset), this.evaluate(statement.value))
      }
      case 'choose':
        return this.choose(statement)
      case 'if':
        return this.branch(statement)
      case 'while':
        return this.loop(statement)
      case 'block':
        return this.block(statement)
      case 'leave':
        return this.jump(this.junctions.get(statement.label)!, this.netlist.true)
      case 'assume':
        return this.assume(this.evaluate(statement.condition))
      case 'assert':
        return this.endUnless(this.evaluate(statement.condition), statement.id, this.netlist.true)
      case 'check':
        if (stopsThePlc(statement)) this.stopUnless(this.evaluate(statement.condition))
    }
  }

  private stopUnless(condition: Node): void {
    this.endUnless(condition, '$stop', this.evaluate(this.setup.stopViolates))
  }

  private endUnless(condition: Node, id: string, violates: Node): void {
    const { netlist } = this
    const fails = netlist.and(violates, netlist.not(condition), this.guard, this.alive)
    this.violations.set(id, netlist.or(this.violations.get(id) ?? netlist.false, fails))
    this.assume(condition)
  }

  /** The nth draw of a step has an input of its own. Which draw this is depends on the path, inside a loop. */
  private choose({ site, target }: Choose): void {
    const { netlist, memory } = this
    const { variable, offset } = target
    if (!this.sites.has(site)) {
      const counter: Variable = { name: `${site}$draws`, type: DINT, storage: 'temp' }
      memory.declare(counter, [netlist.offset(0)])
      this.sites.set(site, { counter, draws: [] })
    }
    const { counter, draws } = this.sites.get(site)!
    const node = netlist.leaf('input', `${site}$${draws.length}`, variable.type)
    this.choices.push({ node, origin: { kind: 'choice', site, draw: draws.length }, domain: variable.domain })
    draws.push(node)

    const count = memory.read(counter)
    const value =
      count.kind === 'constant'
        ? draws[Number(count.value)]
        : draws.reduce((rest, draw, index) => netlist.ite(netlist.equal(count, netlist.offset(index)), draw, rest))
    memory.write(counter, undefined, netlist.apply('add', [count, netlist.offset(1)]))
    if (variable.domain) this.assume(netlist.within(value, variable.domain))
    memory.write(variable, offset && this.evaluate(offset), value)
  }

  private branch(statement: If): void {
    const { netlist } = this
    const condition = this.evaluate(statement.condition)
    if (condition.kind === 'constant') return this.run(condition.value ? statement.then : statement.otherwise)

    const jumps = this.pendingJumps
    const then = this.attempt(condition, statement.then)
    const otherwise = this.attempt(netlist.not(condition), statement.otherwise)
    if (then.guard === netlist.false) this.memory.merge([], otherwise.changes)
    else if (otherwise.guard === netlist.false) this.memory.merge([], then.changes)
    else this.memory.merge([{ guard: condition, changes: then.changes }], otherwise.changes)
    if (this.pendingJumps !== jumps) this.guard = netlist.or(then.guard, otherwise.guard)
  }

  private jump(junction: Junction, condition: Node): void {
    const { netlist } = this
    const guard = netlist.and(this.guard, condition)
    if (guard === netlist.false) return
    junction.arrivals.push({ guard, changes: this.memory.changesSince(junction.mark) })
    this.pendingJumps++
    this.guard = netlist.and(this.guard, netlist.not(condition))
  }

  /** Runs `body`, then joins the paths that jumped out of it with the one that ran to its end. */
  private joining(body: (junction: Junction) => void): void {
    const outer = this.guard
    const jumps = this.pendingJumps
    const junction: Junction = { mark: this.memory.mark(), arrivals: [] }
    body(junction)
    const { arrivals } = junction
    if (arrivals.length === 0) return
    this.jump(junction, this.netlist.true)
    this.pendingJumps -= arrivals.length
    this.memory.undo(junction.mark)
    this.memory.merge(arrivals.slice(0, -1), arrivals.at(-1)!.changes)
    this.guard = this.pendingJumps === jumps ? outer : this.netlist.any(arrivals.map(({ guard }) => guard))
  }

  private block({ label, body }: Block): void {
    this.joining((junction) => {
      this.junctions.set(label, junction)
      this.run(body)
    })
  }

  private loop(statement: While): void {
    const { netlist } = this
    const { body } = statement
    // A counter that starts anywhere has the bound of its type, which few runs come near.
    const isLoose =
      (statement.bound ?? 0) > MOST_UNCERTAIN_BOUND && this.evaluate(statement.condition).kind !== 'constant'
    const bound = isLoose ? undefined : statement.bound
    const mayChoose = bound === undefined && someStatement(body, ({ kind }) => kind === 'choose')
    this.joining((end) => {
      let uncertain = 0
      let lastMark = this.memory.mark()
      for (let iteration = 0; this.guard !== netlist.false; iteration++) {
        const condition = iteration === bound ? netlist.false : this.evaluate(statement.condition)
        const before = this.guard
        this.jump(end, netlist.not(condition))
        if (this.guard === netlist.false) return

        // An iteration that changes nothing is repeated for ever.
        const isStuck = iteration > 0 && !mayChoose && lastMark === this.memory.mark()
        if (bound === undefined && (isStuck || uncertain >= this.setup.unroll || iteration >= MAX_CERTAIN_ITERATIONS)) {
          if (iteration > 0 && !mayChoose) this.stopUnless(netlist.not(this.memory.unchangedSince(lastMark)))
          this.cutoff = netlist.or(this.cutoff, netlist.and(this.guard, this.alive))
          this.assume(netlist.false)
          this.guard = netlist.false
          return
        }
        if (++this.iterations > MAX_UNROLLED) {
          throw unsupported('CI002', `loops are past the limit of ${MAX_UNROLLED} iterations in a cycle`, {
            span: statement.span,
          })
        }
        lastMark = this.memory.mark()
        this.run(body)
        const counts = (): boolean =>
          [...this.memory.changesSince(lastMark).values()].some(({ kind }) => kind === 'constant')
        if (bound === undefined && (this.guard !== before || condition !== netlist.true || !counts())) uncertain++
      }
    })
  }
}
