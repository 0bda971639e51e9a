/** Makes one requirement for each instance of a block, out of one that is written in the block's own names. */
import { closest } from 'fastest-levenshtein'
import { badInput } from '../diagnostics/diagnostic.ts'
import { isPath, rootOfPath, subexpressionsOf, templateOf } from '../language/iec/syntax/paths.ts'
import type { Expression } from '../language/iec/syntax/tree.ts'
import type { BlockInstance, Program } from '../program/program.ts'
import { elementName, extentOf } from '../program/variables.ts'
import { FormulaText } from '../properties/formula.ts'
import { Names } from '../properties/names.ts'
import { parseAssumption, parseFormula } from '../properties/parse.ts'
import { nameInFormula, termsOf } from '../properties/spelling.ts'
import type { Requirement } from './project.ts'
import type { RequirementResult } from './report.ts'

export type Instantiated = Omit<Requirement, 'each'> & Pick<RequirementResult, 'each'>

/** Every path in the terms, those inside indices too. */
export function pathsIn(terms: Expression[]): Expression[] {
  return terms.flatMap((term) => [...(isPath(term) ? [term] : []), ...pathsIn(subexpressionsOf(term))])
}

/** Puts the instance before each name that is one of its own. As in the block's code, its names hide the others. */
function qualified(
  source: FormulaText,
  terms: Expression[],
  instance: string,
  isOwn: (name: string) => boolean,
): string {
  const lines = source.text.split('\n')
  const roots = new Set(pathsIn(terms).map(rootOfPath))
  const places = [...roots].filter((root) => root.kind === 'name' && isOwn(root.name)).map(({ span }) => span)
  for (const { line, column } of places.sort((a, b) => b.line - a.line || b.column - a.column)) {
    const text = lines[line - 1]
    // The span has the brackets around the name, and Siemens' # before it.
    lines[line - 1] =
      text.slice(0, column - 1) + text.slice(column - 1).replace(/^([\s(]*)#?/, (_, open) => `${open}${instance}.`)
  }
  return lines.join('\n')
}

function about(requirement: Requirement, template: string, instance: string, names: Names): Partial<Requirement> {
  const isOwn = (name: string): boolean => names.isPrefix(`${template}.${name}`)
  const written = nameInFormula(instance)
  const source = new FormulaText(requirement.formula)
  const formula = parseFormula(source)
  const terms = termsOf(formula)
  const namesOwn = pathsIn(terms).some((path) => isOwn(templateOf(rootOfPath(path)) ?? ''))
  if (!namesOwn && formula.form !== 'variable') {
    throw badInput('PROJ004', `${requirement.id} names no variable of ${requirement.each}`, {
      span: requirement.span,
      help: "With each, write the block's variables as its own code does, with no instance before them.",
    })
  }
  return {
    formula:
      formula.form === 'variable'
        ? `${formula.check} ${template}.${formula.name}`
        : qualified(source, terms, written, isOwn),
    assumptions: requirement.assumptions.map((text) => {
      const assumption = new FormulaText(text, 'assumption')
      return qualified(assumption, [parseAssumption(assumption)], written, isOwn)
    }),
  }
}

function elementsOf(instance: BlockInstance): string[] {
  const size = instance.dimensions?.reduce((product, each) => product * extentOf(each), 1) ?? 1
  return Array.from({ length: size }, (_, offset) => elementName(instance, offset))
}

/** `shared` are the assumptions of the whole top, which are in the top's names. */
export function forEachInstance(requirement: Requirement, program: Program, shared: string[]): Instantiated[] {
  const { id, each: block = '', span } = requirement
  const wanted = block.replaceAll('"', '').toUpperCase()
  const isWanted = (name: string): boolean => name.toUpperCase() === wanted || name.toUpperCase().endsWith(`.${wanted}`)
  const instances = program.instances?.filter(({ blocks }) => blocks.some(isWanted)) ?? []
  if (instances.length === 0) {
    const blocks = program.instances?.flatMap(({ blocks }) => blocks) ?? []
    const help = blocks.length > 0 ? `Did you mean ${closest(block, blocks)}?` : undefined
    throw badInput('PROJ004', `${program.name} has no instance of ${block}`, { span, help })
  }
  const names = new Names(program)
  const own = { ...requirement, assumptions: requirement.assumptions.filter((each) => !shared.includes(each)) }
  return instances.flatMap((template) =>
    elementsOf(template).map((name): Instantiated => {
      const instance = name || program.name
      const { formula, assumptions } = { ...own, ...(name && about(own, template.name, name, names)) }
      return {
        ...requirement,
        id: `${id}[${instance}]`,
        formula,
        assumptions: [...shared, ...assumptions],
        each: { id, block, instance },
      }
    }),
  )
}
