/** Which requirements name each output. A word that the code writes bit by bit has an output for each bit. */
import { aliasColumnsOf, columnsOfVariable, type Column } from '../program/columns.ts'
import type { Program, Statement, Variable } from '../program/program.ts'
import type { Task } from '../program/task.ts'
import { asTestFormula } from '../program/unit-test.ts'
import { forEachStatement, statementsOf } from '../program/walk.ts'
import { readProperty } from '../properties/compile.ts'
import { wholeProgramOf } from '../properties/prepare.ts'
import { bitWritten } from './localise/bits.ts'
import { namedColumns } from './story/bearing.ts'

export interface NamedOutput {
  name: string
  /** The ids of the requirements. */
  by: string[]
  /** It is not declared as an output, and only written. */
  isGlobal?: boolean
}

interface Request {
  /** All of one top. */
  requirements: { id: string; task: Task }[]
  /** The names of its output variables. */
  outputs: string[]
}

/** Past this many elements, an array that nothing names is listed as one. */
const MOST_ELEMENTS = 8

function partsOf(variable: Variable, writes: Statement[]): Column[] {
  const columns = columnsOfVariable(variable)
  const parts = writes.flatMap((each) => {
    if (each.kind !== 'assign' && each.kind !== 'choose') return []
    const { offset } = each.target
    const bit = bitWritten(each)?.mask.toString(2).length
    const written = offset?.kind === 'constant' && !variable.text ? [columns[Number(offset.value)]] : columns
    return written.map((column) => (bit ? { ...column, name: `${column.name}.${bit - 1}`, bit: bit - 1 } : column))
  })
  const distinct = [...new Map(parts.map((each) => [each.name, each])).values()]
  return distinct.length > 0 ? distinct.sort((a, b) => a.offset - b.offset || (a.bit ?? -1) - (b.bit ?? -1)) : columns
}

/** That a state can be reached, or that no error occurs, does not limit what an output does. */
function constrainedBy(program: Program, property: string): Column[] {
  const { formula } = readProperty(program, property)
  if (formula.form === 'reachable') return []
  let assertion: Statement | undefined
  if (formula.form === 'assert')
    forEachStatement(
      statementsOf(program),
      (each) => each.kind === 'assert' && each.id === formula.id && (assertion = each),
    )
  return namedColumns(program, property, assertion)
}

const samePlace = (a: Column, b: Column): boolean => a.variable.name === b.variable.name && a.offset === b.offset

export async function namedOutputs({ requirements, outputs }: Request): Promise<NamedOutput[]> {
  const asked = requirements.filter(({ task }) => !asTestFormula(task.property))
  if (asked.length === 0) return outputs.map((name) => ({ name, by: [] }))
  const named: { id: string; columns: Column[] }[] = []
  for (const { id, task } of asked)
    named.push({ id, columns: constrainedBy(await wholeProgramOf(task), task.property) })

  const program = await wholeProgramOf(asked[0].task)
  const aliases = aliasColumnsOf(program)
  const writes = new Map<Variable, Statement[]>(
    program.variables.filter(({ name }) => outputs.includes(name)).map((each) => [each, []]),
  )
  forEachStatement(
    program.actions.flatMap(({ body }) => body),
    (each) => 'target' in each && writes.get(each.target.variable)?.push(each),
  )
  return [...writes].flatMap(([variable, own]) => {
    const parts = partsOf(variable, own).map((part) => {
      const covers = (each: Column): boolean =>
        samePlace(each, part) && (each.bit === undefined || each.bit === part.bit)
      const alias = aliases.find((each) => samePlace(each, part) && each.bit === part.bit)
      return {
        name: alias ? `${alias.name} (${part.name})` : part.name,
        by: named.filter(({ columns }) => columns.some(covers)).map(({ id }) => id),
      }
    })
    const isPlain =
      parts.length > MOST_ELEMENTS && parts.every(({ name, by }) => by.length === 0 && !name.endsWith(')'))
    return (isPlain ? [{ name: variable.name, by: [] }] : parts).map((each) => ({
      ...each,
      isGlobal: variable.role === 'global',
    }))
  })
}
