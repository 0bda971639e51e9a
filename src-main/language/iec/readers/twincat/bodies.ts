/** The body of a TwinCAT POU or member, in any language, as ST statements. */
import { InputError, type SourceFile } from '../../../../diagnostics/diagnostic.ts'
import type { Fragment } from '../../../../io/fragment.ts'
import { child, descendants, fragmentOf, textOf, type XmlElement } from '../../../../io/xml.ts'
import { BodyNames, lowerOrApproximate } from '../../diagram/body-names.ts'
import { lowerDrawnChart } from '../../diagram/charts/drawn-chart.ts'
import { chartFlags, namesWord, type ChartSettings } from '../../diagram/charts/flags.ts'
import type { Graph, GraphNode } from '../../diagram/graph.ts'
import { lowerEachNetwork, lowerInEitherOrder, lowerNetworks } from '../../diagram/networks/lower-networks.ts'
import { dissolveJunctions, readAtEachUse } from '../../diagram/networks/networks.ts'
import type { Project } from '../../diagram/project.ts'
import { assign, name, namedType } from '../../syntax/build.ts'
import { attempt, bareCondition, expressionIn } from '../../syntax/embedded.ts'
import { parseStatements } from '../../syntax/parse.ts'
import type { Expression, Identifier, Language, Statement } from '../../syntax/tree.ts'
import { archiveIn, damaged, linesIn, propertyOf, Saved, withoutModel } from './archive.ts'
import { readCfc } from './cfc.ts'
import { readChart, stepNamesIn, type EmbeddedCode } from './chart.ts'
import { languageOfNetworks, readNetworks } from './networks.ts'

export interface BodyContext {
  project: Project
  neighbours: SourceFile[]
  /** The `<POU>`, and the element of the member whose body it is. */
  pou: XmlElement
  owner: XmlElement
  scope: BodyNames
  /** Names the body in spans. */
  path: string
  /** The name that the body of a transition assigns to. */
  result?: string
}

/** ST, or the objects of an editor. */
type Implementation = Fragment | Saved

function implementationOf(owner: XmlElement): Implementation | undefined {
  const holder = child(owner, 'Implementation')
  if (!holder) return undefined
  const [code = holder, second] = holder.children
  if (second) throw withoutModel('A body in two parts', second.span)
  if (code === holder || code.name === 'ST') return fragmentOf(code)
  if (!/^(NWL|CFC|SFC)$/.test(code.name)) throw withoutModel(`A body in the language <${code.name}>`, code.span)
  return archiveIn(code)
}

export function languageOf(owner: XmlElement): Language {
  const code = child(owner, 'Implementation')?.children[0]
  if (!code || code.name === 'ST' || code.name === 'SFC') return code?.name === 'SFC' ? 'SFC' : 'ST'
  const saved = attempt([], () => archiveIn(code))
  return saved ? languageOfNetworks(saved) : 'FBD'
}

export function graphOf(body: Saved, path: string, result?: string): Graph {
  if (body.type === 'NWLImplementationObject') return readNetworks(body, path, result)
  if (body.type === 'CFCImplementationObject') return readCfc(body, path)
  if (body.type === 'SFCImplementationObject') return readChart(body, path)
  throw withoutModel(`A body of the type ${body.type}`, body.span)
}

function chartSettings({ pou, owner, neighbours }: BodyContext): ChartSettings {
  const settings = propertyOf(owner, 'SFCProperty') ?? propertyOf(pou, 'SFCProperty')
  const flags = settings?.member('Flags')?.children ?? []
  const entryOf = (flag: string): Saved | undefined => {
    const xml = flags.find((_, at) => at % 2 === 1 && textOf(flags[at - 1]).trim() === flag)
    return xml && new Saved(xml)
  }
  const isNamedOutside = (word: string): boolean =>
    neighbours.some(({ text }) => new RegExp(`\\.${word}\\b`, 'i').test(text))
  const code = descendants(pou, 'Implementation').map(textOf)
  return {
    settingOf(flag) {
      const entry = entryOf(flag)
      if (!entry || settings!.is('UseDefaults')) return entry?.is('Use') ? 'on' : 'unknown'
      return !entry.is('Use') ? 'off' : entry.is('Declare') ? 'implicit' : 'explicit'
    },
    isNamed: (word) =>
      code.some((text) => namesWord(text, word)) ||
      (entryOf(word.replace('SFC', ''))?.is('Use') === true && isNamedOutside(word)),
    evaluatesAll: !settings?.is('CalcActiveTransOnly'),
    span: owner.span,
  }
}

const codeOf = (body: Implementation): Fragment | undefined =>
  body instanceof Saved ? (body.type === 'STImplementationObject' ? linesIn(body) : undefined) : body

function conditionOf(
  { text, code, body }: EmbeddedCode,
  { span }: GraphNode,
  context: BodyContext,
): { value: Expression; hasState: boolean } {
  const declared = context.pou.children.find(
    (each) => each.name === 'Transition' && each.attributes.Name?.toUpperCase() === text.toUpperCase(),
  )
  const own = declared ? implementationOf(declared) : body
  if (!own) {
    if (!code) throw damaged('This transition has no condition', span)
    return { value: expressionIn({ ...code, element: span.element }), hasState: false }
  }
  const written = codeOf(own)
  const value = written && bareCondition(written, text)
  if (value) return { value, hasState: false }
  if (!declared) addTransition({ text, span }, context, (inner) => lower(own, inner))
  return { value: name(text, span), hasState: true }
}

function lowerChart(body: Saved, nodes: GraphNode[], context: BodyContext): Statement[] {
  const { scope, project, pou, path } = context
  const otherSteps = stepNamesIn(new Saved(pou))
  for (const own of stepNamesIn(body)) otherSteps.splice(otherSteps.indexOf(own), 1)
  return lowerDrawnChart(nodes, {
    scope,
    project,
    otherSteps: new Set(otherSteps),
    flags: (hasTimeouts) => chartFlags(chartSettings(context), scope, project, hasTimeouts),
    name: path.split('.').at(-1)!,
    lowerAction: (embedded) =>
      lower((embedded as EmbeddedCode).body!, { ...context, path: `${path}.${embedded.text}` }),
    lowerCondition: (embedded, node) => conditionOf(embedded, node, context),
    networkOf: () => undefined,
  })
}

function lower(body: Implementation, context: BodyContext): Statement[] {
  const { scope, project, path, owner, result } = context
  const code = codeOf(body)
  if (code) {
    const value = result === undefined ? undefined : bareCondition(code, result)
    if (value) return [assign(name(result!, value.span), value, value.span)]
    const { statements, diagnostics } = parseStatements(code)
    for (const diagnostic of diagnostics) scope.report(diagnostic)
    return statements
  }
  const saved = body as Saved
  const { nodes, diagnostics } = graphOf(saved, path, result)
  if (diagnostics.length > 0) throw new InputError(diagnostics)
  if (saved.type === 'SFCImplementationObject') return lowerChart(saved, nodes, context)
  if (saved.type === 'NWLImplementationObject') return lowerEachNetwork(nodes, scope, project)
  // The compiler passes over an output that is wired to nothing.
  const isIdle = ({ kind, inputs }: GraphNode): boolean => kind === 'outVariable' && inputs[0].links.length === 0
  const logic = readAtEachUse(dissolveJunctions(nodes)).filter((node) => !isIdle(node))
  const isAutomatic = propertyOf(owner, 'CFCProperty')?.is('UseExplicitExecutionOrder') === false
  return isAutomatic ? lowerInEitherOrder(logic, scope, project) : lowerNetworks(logic, scope, project)
}

export function lowerBodyOf(context: BodyContext): Statement[] {
  return lowerOrApproximate(context.scope, context.owner.span, () => {
    const body = implementationOf(context.owner)
    return body ? lower(body, context) : []
  })
}

/** A named transition becomes a read-only property, which its body assigns to as a getter does. */
export function addTransition(identifier: Identifier, outer: BodyContext, read = lowerBodyOf): void {
  const { text, span } = identifier
  const { pou } = outer.scope
  const accessor = { name: text, variables: [] }
  const statements = read({
    ...outer,
    scope: new BodyNames(pou, accessor),
    path: `${outer.path}.${text}`,
    result: text,
  })
  const get = { variables: accessor.variables, body: { kind: 'statements', statements } as const, span }
  pou.properties.push({ name: identifier, type: namedType('BOOL', span), get, span })
}
