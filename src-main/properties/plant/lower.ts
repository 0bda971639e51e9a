/** Lowers a plant model as a program of its own, in the standard's meaning whatever the PLC's dialect. */
import { badInput, InputError, isBlocking, type SourceFile } from '../../diagnostics/diagnostic.ts'
import { DIALECTS } from '../../language/iec/dialects/dialects.ts'
import { DeclaredCatalogue } from '../../language/iec/elaborate/declarations/catalogue.ts'
import { Checker } from '../../language/iec/elaborate/top/checker.ts'
import { lowerProgram } from '../../language/iec/elaborate/top/program.ts'
import { selectTop } from '../../language/iec/elaborate/top/top.ts'
import { parseSource } from '../../language/iec/syntax/parse.ts'
import type { Declaration, PouDeclaration, TypeSyntax } from '../../language/iec/syntax/tree.ts'
import type { Program } from '../../program/program.ts'
import { forEachStatement, statementsOf } from '../../program/walk.ts'
import { Linker, type Link } from './links.ts'

const membersOf = (type: TypeSyntax): string[] => (type.kind === 'enum' ? type.values.map(({ name }) => name.text) : [])

function namesIn(top: PouDeclaration, declarations: Declaration[]): Set<string> {
  const variables = [top, ...declarations.filter((each) => each.kind === 'globals')].flatMap((each) => each.variables)
  const typed = [...variables, ...declarations.filter((each) => each.kind === 'type')]
  return new Set(typed.flatMap(({ name, type }) => [name.text, ...membersOf(type)]).map((name) => name.toUpperCase()))
}

export function lowerPlant(source: SourceFile, program: Program): { plant: Program; links: Link[] } {
  // The names of these PLCs may need double quotes.
  const siemens = ['siemens', 'logix'].includes(program.model!.dialect)
  const { declarations, diagnostics } = parseSource(source, { siemens })
  const faults = [...diagnostics, ...declarations.flatMap((each) => each.diagnostics)].filter(isBlocking)
  if (faults.length > 0) throw new InputError(faults)
  const [top, second] = declarations
    .filter((each) => each.kind === 'pou')
    .filter(({ pouKind }) => pouKind === 'program')
  if (!top || second || top.body.kind !== 'statements') {
    throw badInput('PROJ005', 'A plant model is one PROGRAM in Structured Text, with any blocks that it uses', {
      file: source.path,
      span: second?.name.span,
    })
  }
  const linker = new Linker(program, namesIn(top, declarations))
  const catalogue = new DeclaredCatalogue(
    declarations.map((each) => (each === top ? linker.linked(top) : each)),
    DIALECTS.standard,
  )
  const settings = { environment: 'closed' as const, cycleTime: program.model!.cycleTime }
  const checker = new Checker(settings)
  const plant = lowerProgram(selectTop(catalogue, checker, top.name.text, [source]), checker, {
    sources: [source],
    settings,
  })
  forEachStatement(statementsOf(plant), (each) => {
    if (each.kind !== 'while' || each.bound !== undefined) return
    const help = 'Use FOR with constant limits.'
    throw badInput('PROJ005', 'A loop of a plant model must be sure to end', {
      span: each.span,
      file: source.path,
      help,
    })
  })
  return { plant, links: [...linker.links.values()] }
}
