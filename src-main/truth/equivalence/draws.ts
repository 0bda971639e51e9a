/**
 * Two programs that each draw their own values differ even from themselves. Draws are paired by their place in the
 * order of those of one kind and one variable, and a pair becomes one input of both. Any pairing will do for a proof:
 * it gives each run of one program a run of the other.
 */
import { groupBy } from '../../io/group.ts'
import { assign, constant, read } from '../../program/build.ts'
import {
  isEnvironments,
  standInKindOf,
  type Choose,
  type Program,
  type Statement,
  type Variable,
} from '../../program/program.ts'
import { typeKey } from '../../program/types.ts'
import { defaultValue, isInternal } from '../../program/variables.ts'
import { forEachStatement, rewriteProgram, statementsOf } from '../../program/walk.ts'
import { SHARED_DRAW } from './product.ts'

export interface Paired {
  programs: [Program, Program]
  /** The stand-in of each shared input that has one, by the input's name. */
  standIns: Map<string, string>
  /** Whether it leaves no run of either out. */
  isComplete: boolean
}

function drawsOf(program: Program): { draws: Choose[]; inLoops: Set<Statement> } {
  const [draws, inLoops] = [new Array<Choose>(), new Set<Statement>()]
  forEachStatement(statementsOf(program), (statement) => {
    if (statement.kind === 'choose') draws.push(statement)
    if (statement.kind === 'while' && !inLoops.has(statement))
      forEachStatement(statement.body, (each) => inLoops.add(each))
  })
  return { draws, inLoops }
}

function kindOf(draw: Choose): string {
  const { variable } = draw.target
  const { low, high } = variable.domain ?? {}
  const subject = isInternal(variable) ? '' : variable.name
  return JSON.stringify([
    draw.standIn ? standInKindOf(draw.standIn) : draw.site.replace(/\d+$/, ''),
    subject,
    typeKey(variable.type),
    `${low}..${high}`,
  ])
}

/**
 * With `isQuiet`, only stand-ins draw: nothing is written in mid-cycle, and an undefined result is its type's default.
 * A difference is then one of the code. Otherwise every run is kept, and undefined results stay apart, since the two
 * may get them from different operands.
 */
export function withDrawsPaired(before: Program, after: Program, isQuiet: boolean): Paired {
  const sides = [before, after].map(drawsOf)
  const isShared = (draw: Choose, inLoops: Set<Statement>): boolean =>
    isQuiet ? draw.standIn !== undefined : (draw.standIn !== undefined || isEnvironments(draw)) && !inLoops.has(draw)
  const [left, right] = sides.map(({ draws, inLoops }) =>
    groupBy(
      draws.filter((draw) => isShared(draw, inLoops)),
      kindOf,
    ),
  )
  const inputs = new Map<Statement, Variable>()
  const standIns = new Map<string, string>()
  for (const [kind, draws] of left) {
    const others = right.get(kind) ?? []
    // Where the numbers differ, the order says little about which belong together.
    if (isQuiet && others.length !== draws.length) continue
    for (const [at, draw] of draws.slice(0, others.length).entries()) {
      const { type, domain } = draw.target.variable
      const input: Variable = { name: `${SHARED_DRAW}${inputs.size}`, type, domain, storage: 'input', generated: true }
      inputs.set(draw, input).set(others[at], input)
      if (draw.standIn) standIns.set(input.name, draw.standIn)
    }
  }
  const changed = (program: Program): Program => ({
    ...rewriteProgram(program, (each) => {
      if (each.kind !== 'choose' || (!isQuiet && !inputs.has(each))) return each
      const { target } = each
      return assign(
        target,
        inputs.has(each) ? read(inputs.get(each)!) : constant(target.type, defaultValue(target.variable)),
      )
    }),
    variables: [...program.variables, ...new Set(inputs.values())],
  })
  const isExact = sides.every(({ draws, inLoops }) => draws.every((draw) => inputs.has(draw) && !inLoops.has(draw)))
  return { programs: [changed(before), changed(after)], standIns, isComplete: !isQuiet || isExact }
}
