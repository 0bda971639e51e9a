/** Nothing declares whether a parameter of absent code is a VAR_IN_OUT. It is none if any call gives it a mere value. */
import { isPath, templateOf } from '../../syntax/paths.ts'
import type { Call } from '../../syntax/tree.ts'
import { keyOf } from '../model/data-types.ts'
import { Diagnostics } from '../model/errors.ts'
import type { Catalogue, Scope } from '../model/model.ts'

const known = new WeakMap<Catalogue, Set<string>>()

/** The same for each instance of one type. */
function parameterKey({ locals, block }: Scope, { callee, arguments: given }: Call, at: number): string | undefined {
  const [, first, rest] = /^([^.[]+)(.*)$/.exec(keyOf(templateOf(callee) ?? '')) ?? []
  if (!first) return undefined
  const type = (locals?.get(first) ?? block?.fields().get(first))?.declaration.type
  const isOwn = first === 'THIS' || first === 'SUPER' || (type && type.kind !== 'named')
  const owner = isOwn ? `${block?.name}:${first}` : type?.kind === 'named' ? type.name.parts.join('.') : first
  return keyOf(`${owner}${rest}(${given[at].name?.text ?? at}`)
}

function callsIn(code: object): Call[] {
  const parts: object[] = [code]
  const meet = (inner: unknown): unknown => typeof inner === 'object' && inner !== null && parts.push(inner)
  for (const part of parts) {
    if (Array.isArray(part)) part.forEach(meet)
    else for (const key in part) if (key !== 'span') meet(part[key as keyof object])
  }
  return parts.filter((part): part is Call => 'callee' in part)
}

function gather({ blocks }: Catalogue): Set<string> {
  const keys = new Set<string>()
  const ignored = new Diagnostics()
  for (const routine of blocks.flatMap((block) => ignored.attempt(() => block.routines()) ?? [])) {
    const scope = ignored.attempt(routine.scope)
    for (const call of scope ? callsIn(routine.statements) : []) {
      call.arguments.forEach((each, at) => {
        const isValue = 'value' in each && !isPath(each.value) && each.value.kind !== 'dereference'
        if (isValue) keys.add(parameterKey(scope!, call, at) ?? '')
      })
    }
  }
  return keys
}

export function takesValue(scope: Scope, call: Call, at: number): boolean {
  const { catalogue } = scope
  if (!known.has(catalogue)) known.set(catalogue, gather(catalogue))
  const key = parameterKey(scope, call, at)
  return key !== undefined && known.get(catalogue)!.has(key)
}
