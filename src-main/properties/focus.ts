/** The part of a large program that one property needs. */
import { InputError } from '../diagnostics/diagnostic.ts'
import { coneOfQuery } from '../program/influence.ts'
import type { Program } from '../program/program.ts'
import { partFor } from '../program/slice.ts'
import type { Focus } from '../program/task.ts'
import { compileQuery } from './compile.ts'
import { FormulaText } from './formula.ts'
import { parseFormula } from './parse.ts'
import type { Asked } from './side-queries.ts'

const FOCUSED_FORMS = ['always', 'never', 'reachable', 'whenever', 'ltl', 'no runtime errors']

function unlessFaulty<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

const wordsOf = (texts: string[]): string[] => [...new Set(texts.join(' ').match(/[\p{L}\p{N}_]+/gu))].sort()

/** Nothing for a property that needs the whole program, or that only the program can explain. */
export function focusOf({ property, assumptions, settings: { free = [], fixed = [] } }: Asked): Focus | undefined {
  const form = unlessFaulty(() => parseFormula(new FormulaText(property)).form)
  if (!form || !FOCUSED_FORMS.includes(form)) return undefined
  return { words: wordsOf([property, ...assumptions, ...free, ...fixed]), countsErrors: form === 'no runtime errors' }
}

/** The focus, widened to what other properties name. */
export const focusWith = (focus: Focus, texts: string[]): Focus => ({
  ...focus,
  words: wordsOf([...focus.words, ...texts]),
})

/** Only what can affect the property, a stop of the PLC or its memory. */
export function neededPart(program: Program, { property, assumptions, settings }: Asked, countsErrors = true): Program {
  const query = compileQuery(program, property, assumptions, settings)
  const part = partFor(program, coneOfQuery(query).variables, countsErrors)
  const names = new Set(part.variables.map(({ name }) => name))
  const isKept = (name: string): boolean =>
    names.has(name.replace(/(?<=[[,])-?\d+(?=[\],])/g, '*').replace(/\.\d+$/, ''))
  const model = part.model && {
    ...part.model,
    free: part.model.free.filter(isKept),
    reasons: Object.fromEntries(Object.entries(part.model.reasons).filter(([name]) => isKept(name))),
    fixed: part.model.fixed.filter(isKept),
  }
  return { ...part, model }
}

/** The needed part of a program that was lowered for the focus, unless it lacks something that the property needs. */
export function completePart(program: Program, task: Asked, { countsErrors }: Focus): Program | undefined {
  return unlessFaulty(() => {
    const part = neededPart(program, task, countsErrors)
    if (part.variables.some((each) => program.omitted!.has(each))) return undefined
    // A name may stand in the property without any effect.
    compileQuery(part, task.property, task.assumptions, task.settings)
    return part
  })
}
