/**
 * A plant model: Structured Text that runs before each cycle, reads what the last one left, and drives inputs. Its own
 * inputs are its free choices. Like an assumption it rules runs out, so every verdict names it.
 */
import { badInput, InputError, withSourceLines, type SourceFile } from '../../diagnostics/diagnostic.ts'
import { assign, generated, not, read, TRUE, when } from '../../program/build.ts'
import {
  isEnvironments,
  SITES,
  stopsThePlc,
  type Choose,
  type Program,
  type Read,
  type Statement,
  type Variable,
} from '../../program/program.ts'
import { expressionRewriter, mapExpressions } from '../../program/substitute.ts'
import { BOOL } from '../../program/types.ts'
import { freeVariables } from '../../program/variables.ts'
import { rewriteStatements, statementsOf, variablesWritten } from '../../program/walk.ts'
import type { Link } from './links.ts'
import { lowerPlant } from './lower.ts'
import { wireOf, type Wire } from './wires.ts'

const LABEL = '$plant'

/** What the user's code assigns to, as opposed to the environment's generated writes. */
function writtenByCode({ actions }: Program): Set<Variable> {
  const body = rewriteStatements(actions[0].body, (each) => (outsideWriteIn(each) ? [] : each))
  return variablesWritten(body)
}

/** The draw, if this is one of the environment's writes within a cycle. */
function outsideWriteIn(statement: Statement): Choose | undefined {
  const [first] = statement.kind === 'if' ? statement.then : []
  return first?.kind === 'choose' && isEnvironments(first) && first.site.startsWith('$write') ? first : undefined
}

/** The plant's variables under names of their own. A link starts as its variable does. */
function renamed(plant: Program, links: Link[], program: Program): Map<Variable, Variable> {
  const taken = new Set(program.variables.map(({ name }) => name.toUpperCase()))
  const entries = plant.variables.map((variable): [Variable, Variable] => {
    if (variable === plant.elapsed) return [variable, program.elapsed!]
    const { role: _role, ...rest } = variable
    const link = links.find(({ name }) => name === variable.name.replace(/\[[*,]+\]$/, ''))
    const own = { ...rest, name: `${plant.name}${link ? '$' : ''}.${variable.name}`, generated: true }
    if (taken.has(own.name.toUpperCase()))
      throw badInput('PROJ005', `The program has a variable named ${own.name} too`, {
        span: variable.span,
        help: "Rename the plant model's PROGRAM.",
      })
    return [variable, link ? { ...own, initial: link.target.initial } : own]
  })
  return new Map(entries)
}

/** After a run-time error the plant drives nothing any more, so that the error hides no run of the program. */
function codeOf(plant: Program, own: Map<Variable, Variable>, failed: Variable): Statement[] {
  const rename = expressionRewriter((each) =>
    each.kind === 'read' ? { ...each, variable: own.get(each.variable)! } : each,
  )
  return rewriteStatements(statementsOf(plant), (original) => {
    const each = mapExpressions(original, rename, (target) => rename(target) as Read)
    if (each.kind === 'assert') return []
    if (each.kind === 'choose') return { ...each, site: `${each.site}${LABEL}` }
    if (each.kind === 'leave') return { ...each, label: `${LABEL}.${each.label}` }
    if (each.kind === 'block') return { ...each, label: `${LABEL}.${each.label}`, call: undefined }
    if (each.kind !== 'check' || !stopsThePlc(each)) return each
    return [
      { ...each, goesOn: true },
      when(not(each.condition), [assign(failed, TRUE), { kind: 'leave', label: LABEL }]),
    ]
  })
}

/** A driven input holds still while the program runs, even on a PLC whose inputs change in mid-cycle. */
function heldStill(
  body: Statement[],
  wires: Wire[],
  unlessFailed: (working: Statement[], broken?: Statement[]) => Statement[],
): Statement[] {
  return rewriteStatements(body, (statement) => {
    const draw = outsideWriteIn(statement)
    const written = draw && variablesWritten([statement])
    const wire = written && wires.find(({ target }) => written.has(target))
    if (!wire) return statement
    const part = draw.site.slice(SITES.parts.length).split('$')[0]
    if (wire.isWhollyDriven || wire.driven.includes(part)) return unlessFailed([], [statement])
    return wire.remember.length > 0 ? statement : [statement, ...unlessFailed(wire.drive)]
  })
}

function join(program: Program, source: SourceFile): Program {
  const { plant, links } = lowerPlant(source, program)
  const own = renamed(plant, links, program)
  const failed: Variable = { name: `${LABEL}.failed`, type: BOOL, storage: 'state', generated: true }
  const code = codeOf(plant, own, failed)
  const [byPlant, byCode] = [variablesWritten(code), writtenByCode(program)]
  const wires = links.map((link) => {
    const local = [...own].find(([{ name }]) => name.replace(/\[[*,]+\]$/, '') === link.name)![1]
    return wireOf(link, local, { byPlant: byPlant.has(local), byCode: byCode.has(link.target) })
  })
  const driving = wires.filter(({ driven }) => driven.length > 0)
  if (driving.length === 0) {
    const help = "Assign to the program's inputs by their own names, and do not declare them again."
    throw badInput('PROJ005', `The plant model drives no input of ${program.name}`, { file: source.path, help })
  }
  const unlessFailed = (working: Statement[], broken: Statement[] = []): Statement[] =>
    generated(byPlant.has(failed) ? [when(read(failed), broken, working)] : working)
  const drive = unlessFailed(driving.flatMap((wire) => wire.drive))
  const step = unlessFailed([...wires.flatMap(({ sense }) => sense), { kind: 'block', label: LABEL, body: code }])

  const whole = driving.filter(({ isWhollyDriven }) => isWhollyDriven).map(({ target }) => target)
  for (const variable of whole) delete variable.outside
  const model = program.model!
  return {
    ...program,
    variables: [...program.variables, ...[...own.values()].filter((each) => each !== program.elapsed), failed],
    // Overlapping addresses are copied at the start of a cycle, in either direction.
    startOfCycle: [...step, ...drive, ...program.startOfCycle, ...drive],
    actions: program.actions.map((action) => ({ ...action, body: heldStill(action.body, driving, unlessFailed) })),
    endOfCycle: [...program.endOfCycle, ...generated(wires.flatMap(({ remember }) => remember))],
    readings: [
      ...(program.readings ?? []),
      ...plant.readings!.map((each) => ({ ...each, variable: own.get(each.variable)! })),
    ],
    model: {
      ...model,
      free: model.free.filter((name) => !whole.some((each) => each.name === name)),
      standIns: [...model.standIns, ...plant.model!.standIns],
      plant: {
        file: source.path,
        drives: driving.flatMap(({ driven }) => driven),
        choices: freeVariables(plant).map((each) => own.get(each)!.name),
      },
    },
  }
}

/** Takes a program that nobody else has yet. */
export function withPlant(program: Program, source: SourceFile): Program {
  if (program.kind !== 'plc')
    throw badInput('PROJ005', 'Only a PLC program can have a plant model', { file: source.path })
  try {
    return join(program, source)
  } catch (error) {
    throw error instanceof InputError ? new InputError(withSourceLines(error.diagnostics, [source])) : error
  }
}
