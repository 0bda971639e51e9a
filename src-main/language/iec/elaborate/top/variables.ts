import type { Variable } from '../../../../program/program.ts'
import { hull, sameValue, zeroOf, type IntType, type Range } from '../../../../program/types.ts'
import { sizeOf } from '../../../../program/variables.ts'
import { DAY, LATE_DATE, LATE_DATES } from '../model/elementary.ts'
import type { ScalarType } from '../model/model.ts'
import { ADDRESSES } from '../model/pointer-types.ts'
import { ancestry, MAX_ELEMENTS, tooManyElements, type Cell } from '../values/memory.ts'
import { initialOf, isBlank } from '../values/places.ts'

function domainOf({ subrange, family, machine, tick }: ScalarType): Range | undefined {
  if (family === 'time-of-day') return { low: 0n, high: DAY / tick! - 1n }
  if (machine === LATE_DATE.machine) return LATE_DATES
  const values = family === 'enum' ? (machine as IntType).members!.map(({ value }) => value) : []
  if (values.length === 0) return subrange
  return hull(values)
}

function finish(cell: Cell, takesAnyValue: (variable: Variable) => boolean): Variable {
  const variable = cell.variable!
  const type = cell.type as ScalarType
  const { shared, role, span, generated, initialised, text, retained, uninitialised } = cell.traits
  const isFree = variable.storage === 'input'
  const initial = isBlank(cell) ? [] : Array.from({ length: sizeOf(variable) }, (_, offset) => initialOf(cell, offset))
  const details: Partial<Variable> = {
    // An input keeps its initial value, which is what `prev` reads in the first cycle.
    initial:
      uninitialised && variable.storage === 'state' && !type.stopwatch
        ? 'arbitrary'
        : initial.every((value) => sameValue(value, zeroOf(type.machine)))
          ? undefined
          : initial,
    retained,
    domain: type.pointer ? ADDRESSES : isFree && !takesAnyValue(variable) ? domainOf(type) : undefined,
    role: role ?? (shared ? 'global' : undefined),
    stopwatch: type.stopwatch && (variable.storage === 'state' || variable.outside),
    text,
    initialised,
    generated,
    span,
  }
  return Object.assign(variable, Object.fromEntries(Object.entries(details).filter(([, value]) => value)))
}

/** `takesAnyValue` tells whether a free variable can hold any bit pattern, and not only the values of its type. */
export function finishVariables(cells: Cell[], takesAnyValue = (_variable: Variable): boolean => false): Variable[] {
  let elements = 0
  for (const { variable, traits } of cells) {
    elements += sizeOf(variable!)
    if (elements > MAX_ELEMENTS) throw tooManyElements(traits.span)
  }
  return cells.map((cell) => finish(cell, takesAnyValue))
}

/** Whether it is state whose initial value the files do not show. */
export function startsUnknown(cell: Cell): boolean {
  const isListed = ({ declared, key }: Cell): boolean => {
    const path = cell.key.slice(key.length).replaceAll('[]', '')
    return declared?.startsUnknown?.some((each) => `${path}.`.startsWith(`${each}.`)) === true
  }
  return cell.variable!.storage === 'state' && !cell.name.includes('$') && ancestry(cell).some(isListed)
}
