/**
 * A configuration with several tasks as one cycle. A cycle is one tick of the scheduler: the tasks that are due run in
 * order of priority. One that others can interrupt may stop before any access to shared memory and before its end, and
 * go on in a later tick. It ends before it is due again.
 */
import {
  and,
  apply,
  assign,
  constant,
  equal,
  generated,
  ite,
  not,
  or,
  read,
  TRUE,
  when,
} from '../../../../program/build.ts'
import { copyOf } from '../../../../program/elements.ts'
import {
  SITES,
  type Expression,
  type ModelSummary,
  type Statement,
  type Variable,
} from '../../../../program/program.ts'
import { expressionRewriter, mapExpressions } from '../../../../program/substitute.ts'
import { BOOL, DINT } from '../../../../program/types.ts'
import { isInternal } from '../../../../program/variables.ts'
import {
  expressionsOf,
  nestedBodies,
  rewriteStatements,
  someStatement,
  usageOf,
  variablesRead,
  variablesWritten,
} from '../../../../program/walk.ts'
import type { Frame } from '../values/frame.ts'
import { canInterrupt, cycleTimeOf, type PlcTask } from './tasks.ts'

export interface TaskBody {
  task: PlcTask
  body: Statement[]
}

/** The calls that are left out and may use shared memory, and the shared variables that they use. */
export interface Unseen {
  labels: Set<string>
  variables: Variable[]
}

const MICROSECONDS = 1000

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b))
const number = (value: number): Expression => constant(DINT, BigInt(value))

/** In milliseconds. There is none unless all tasks are periodic, on one clock. */
function tickOf(tasks: PlcTask[]): number | undefined {
  if (tasks.some(({ interval, resource }) => !interval || resource !== tasks[0].resource)) return undefined
  return tasks.map(({ interval }) => Math.round(interval! * MICROSECONDS)).reduce(gcd) / MICROSECONDS
}

/** With no tick, any task may be due in any cycle. */
export function tickTime(tasks: PlcTask[]): ModelSummary['cycleTime'] {
  return cycleTimeOf(tasks.length === 0 ? [] : [tickOf(tasks)])
}

/** Those that one task writes and another uses. Where all have one process image, a task writes the inputs that it reads. */
export function sharedVariables(bodies: TaskBody[], { lowering, scope }: Frame): Set<Variable> {
  const cells = scope.catalogue.dialect.addresses.sharedImage && bodies.length > 1 ? lowering.memory.used : []
  const image = cells.filter(({ traits }) => traits.address?.area === 'I').map(({ variable }) => variable!)
  const uses = bodies.map(({ body }) => usageOf(body))
  const isShared = (variable: Variable): boolean =>
    uses.filter(({ written, read }) => written.has(variable) || read.has(variable)).length > 1
  return new Set([...uses.flatMap(({ written }) => [...written]), ...image].filter(isShared))
}

/** Lets a body stop at numbered points, and go on from there: while `at` is not 0, it skips ahead to that point. */
class Suspension {
  private points = 0
  private readonly isRunning: Expression

  constructor(
    private readonly at: Variable,
    private readonly stops: Variable,
    private readonly mayStop: Expression,
    private readonly shared: Set<Variable>,
    private readonly unseen: Set<string>,
  ) {
    this.isRunning = equal(read(at), number(0))
  }

  point(): Statement[] {
    const own = number(++this.points)
    const { at, stops } = this
    const draw: Statement = { kind: 'choose', target: read(stops), site: `${stops.name}${this.points}` }
    const stop = when(and(read(stops), this.mayStop), [assign(at, own), { kind: 'leave', label: at.name }])
    return generated([when(equal(read(at), own), [assign(at, number(0))]), when(this.isRunning, [draw, stop])])
  }

  resumable(statements: Statement[]): Statement[] {
    const result: Statement[] = []
    let plain: Statement[] | undefined
    for (const statement of statements) {
      if (this.accesses(statement)) {
        result.push(...this.point())
        plain = undefined
      }
      if (nestedBodies(statement).some((body) => someStatement(body, (each) => this.accesses(each)))) {
        result.push(this.entered(statement))
        plain = undefined
      } else if (plain) plain.push(statement)
      else result.push(when(this.isRunning, (plain = [statement])))
    }
    return result
  }

  private accesses(statement: Statement): boolean {
    if (statement.kind === 'block') return this.unseen.has(statement.label)
    if ('target' in statement && this.shared.has(statement.target.variable)) return true
    return [...variablesRead(expressionsOf(statement))].some((variable) => this.shared.has(variable))
  }

  /** A statement with points inside. */
  private entered(statement: Statement): Statement {
    const first = this.points + 1
    const inner = this.resumable(nestedBodies(statement)[0])
    const position = read(this.at)
    const isInside = and(apply('le', [number(first), position]), apply('le', [position, number(this.points)]))
    if (statement.kind === 'block') return { ...statement, body: inner }
    if (statement.kind !== 'if' && statement.kind !== 'while') return statement
    const condition = ite(this.isRunning, statement.condition, isInside)
    if (statement.kind === 'if')
      return { ...statement, condition, then: inner, otherwise: this.resumable(statement.otherwise) }
    return { ...statement, condition, body: inner }
  }
}

export class Schedule {
  /** The scheduler's own. */
  readonly variables: Variable[] = []
  private readonly tick?: number
  private readonly shared: Set<Variable>

  /** The bodies are in order of priority, and their variables are finished. */
  constructor(
    private readonly bodies: TaskBody[],
    frame: Frame,
    private readonly unseen: Unseen = { labels: new Set(), variables: [] },
  ) {
    this.tick = tickOf(bodies.map(({ task }) => task))
    this.shared = new Set([...sharedVariables(bodies, frame), ...unseen.variables])
  }

  statements(): Statement[] {
    return this.bodies.flatMap((each, index) => this.turnOf(each, `${SITES.schedules}${index}.${each.task.name}`))
  }

  private declare(name: string, like: Pick<Variable, 'type' | 'storage' | 'dimensions'>): Variable {
    const { type, storage, dimensions } = like
    this.variables.push({ name, type, storage, ...(dimensions && { dimensions }), generated: true })
    return this.variables.at(-1)!
  }

  private turnOf({ task, body }: TaskBody, name: string): Statement[] {
    const ticks = this.tick && Math.round(task.interval! / this.tick)
    if (ticks === 1) return body
    const isDue = this.declare(`${name}.due`, { type: BOOL, storage: 'temp' })
    let release: Statement[] = [{ kind: 'choose', target: read(isDue), site: isDue.name }]
    let hasTime: Expression = TRUE
    if (ticks) {
      const left = read(this.declare(`${name}.left`, { type: DINT, storage: 'state' }))
      hasTime = not(equal(left, number(0)))
      release = [
        assign(isDue, not(hasTime)),
        assign(left, ite(hasTime, apply('sub', [left, number(1)]), number(ticks - 1))),
      ]
    }
    const others = this.bodies.map((each) => each.task).filter((other) => other !== task)
    const isInterrupted = others.some((other) => canInterrupt(other, task))
    // One that is never interrupted may still have to wait for another of its own priority.
    if (!isInterrupted && others.every(({ priority }) => priority > task.priority))
      return [...generated(release), when(read(isDue), body)]

    const at = this.declare(`${name}.at`, { type: DINT, storage: 'state' })
    const stops = this.declare(`${name}.stops`, { type: BOOL, storage: 'temp' })
    const suspension = new Suspension(at, stops, hasTime, this.shared, this.unseen.labels)
    const start = suspension.point()
    const rest = isInterrupted ? this.apart(body, name, suspension) : body
    const isStopped = not(equal(read(at), number(0)))
    return [
      ...generated(release),
      when(or(read(isDue), isStopped), [{ kind: 'block', label: at.name, body: [...start, ...rest] }]),
    ]
  }

  /** A property sees the task's own variables as of its last end, so it works on copies. Its temporaries outlast a tick. */
  private apart(body: Statement[], name: string, suspension: Suspension): Statement[] {
    const written = [...variablesWritten(body)].filter((variable) => !this.shared.has(variable))
    const visible = written.filter((variable) => variable.storage === 'state' && !isInternal(variable))
    const temporaries = written.filter(({ storage }) => storage === 'temp')
    const copies = new Map(
      [...visible, ...temporaries].map((each) => [
        each,
        this.declare(`${name}.${each.name}`, { ...each, storage: 'state' }),
      ]),
    )
    const rewrite = expressionRewriter((each) =>
      each.kind === 'read' && copies.has(each.variable) ? { ...each, variable: copies.get(each.variable)! } : each,
    )
    const moved = rewriteStatements(body, (statement) =>
      mapExpressions(statement, rewrite, (target) => rewrite(target) as typeof target),
    )
    const taking = generated([...copies].flatMap(([variable, copy]) => copyOf(variable, copy)))
    const giving = [...copies].flatMap(([variable, copy]) => (isInternal(variable) ? [] : copyOf(copy, variable)))
    const running = suspension.resumable([...taking, ...moved])
    // Others can see its last shared write before it has ended.
    return giving.length === 0 ? running : [...running, ...suspension.point(), ...generated(giving)]
  }
}
