/** Inputs that are not read from their task's process image, where that depends on other declarations. */
import type { SourceFile } from '../../../../diagnostics/diagnostic.ts'
import type { Declaration } from '../../syntax/tree.ts'
import { globalsIn, membersOf } from './members.ts'

/** An instance's `TcContextName` covers the inputs inside it. They are declared once, so it does for every instance. */
export function settleContexts(declarations: Declaration[]): void {
  const variables = declarations.flatMap((each) =>
    each.kind === 'pou' ? each.variables : each.kind === 'type' ? membersOf(each.type, []).variables : globalsIn(each),
  )
  const covered = new Set(variables.filter(({ hasContext }) => hasContext))
  for (const variable of covered) {
    if (variable.address?.area === 'I') variable.address = { ...variable.address, peripheral: true }
    for (const member of membersOf(variable.type, declarations).variables) covered.add(member)
  }
}

/** In SCL, and in SimaticML. */
const PERIPHERAL_TAG = /"([^"\n]+)"(?::P\b|[^<>]{0,100}SimpleAccessModifier="Periphery)/gi

/** Siemens' `"Tag":P` is a global of that name, at the tag's terminal. */
export function declarePeripheralTags(declarations: Declaration[], sources: SourceFile[]): void {
  // The whole pattern starts at each quote, of which XML has many.
  const candidates = sources.filter(({ text }) => /":P\b|="Periphery/i.test(text))
  const tags = new Set(
    candidates.flatMap(({ text }) => [...text.matchAll(PERIPHERAL_TAG)].map(([, tag]) => tag.toUpperCase())),
  )
  for (const list of tags.size > 0 ? declarations.filter((each) => each.kind === 'globals') : []) {
    for (const tag of list.variables.filter(({ name, address }) => address && tags.has(name.text.toUpperCase()))) {
      const name = { ...tag.name, text: `${tag.name.text}:P` }
      list.variables.push({ ...tag, name, address: { ...tag.address!, peripheral: true } })
    }
  }
}
