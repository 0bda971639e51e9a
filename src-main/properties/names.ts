import { closest, distance } from 'fastest-levenshtein'
import { templateOf } from '../language/iec/syntax/paths.ts'
import type * as syntax from '../language/iec/syntax/tree.ts'
import type { Expression, Program, Variable } from '../program/program.ts'
import { isInternal } from '../program/variables.ts'

/** An alias may stand for one element of the variable, and for one bit of that. */
export type Named = { variable: Variable; offset?: Expression; bit?: number } | { value: Expression }

/** `m[*][*]` and `m[*,*]` are the same. A string is named without its characters' dimension. */
function keyOf({ name, text }: Pick<Variable, 'name' | 'text'>): string {
  const joined = name.replaceAll('][', ',')
  return text ? joined.replace(/\[\*\]$|,\*(?=\]$)/, '') : joined
}

/** An array by the variable of one of its parts. `isWhole` if that is its only part. */
export interface NamedArray {
  variable: Variable
  rank: number
  isWhole: boolean
}

/** What a property can name. The exact spelling wins, since not every language ignores case. */
export class Names {
  private readonly exact = new Map<string, Named>()
  private readonly folded = new Map<string, Named>()
  private readonly prefixes: string[]

  constructor({ name, variables, definitions, aliases = [] }: Program) {
    for (const variable of variables) if (!isInternal(variable)) this.add(keyOf(variable), { variable })
    for (const definition of definitions) this.add(definition.name, { value: definition.value })
    for (const { name, target, bit } of aliases)
      this.add(keyOf({ name }), { variable: target.variable, offset: target.offset, bit })
    // PLCverif calls the top `instance`.
    this.prefixes = [name, name.split('.').at(-1)!, 'instance', 'this'].map((prefix) => `${prefix.toUpperCase()}.`)
  }

  /** Takes a name with a `*` for each index. */
  find(name: string): Named | undefined {
    const key = keyOf({ name })
    const upper = key.toUpperCase()
    const prefix = this.prefixOf(upper)
    return (
      this.exact.get(key) ??
      this.folded.get(upper) ??
      this.folded.get(upper.replace(/\.(?=[^.]*$)/, '#')) ??
      (prefix ? this.folded.get(upper.slice(prefix.length)) : undefined)
    )
  }

  /** What a path names, or else the word or string that it selects a part of. */
  rootOf(path: syntax.Expression): Named | undefined {
    const named = this.find(templateOf(path) ?? '')
    return named ?? (path.kind === 'slice' || path.kind === 'index' ? this.rootOf(path.target) : undefined)
  }

  /** Whether it is a variable, or holds some. */
  isPrefix(name: string): boolean {
    const upper = keyOf({ name }).toUpperCase()
    return [...this.folded.keys()].some((key) => key.startsWith(upper) && /^(?:$|[.[^])/.test(key.slice(upper.length)))
  }

  isString(name: string): boolean {
    const named = this.find(name)
    return named !== undefined && 'variable' in named && named.variable.text === true
  }

  arrayAt(name: string): NamedArray | undefined {
    const upper = name.toUpperCase()
    const starts = [upper, upper.slice(this.prefixOf(upper)?.length)]
    for (const named of this.exact.values()) {
      if (!('variable' in named)) continue
      const own = named.variable.name.toUpperCase()
      const start = starts.find((each) => own.startsWith(`${each}[`))
      const [, stars, rest] = /^\[([*,]+)\](.*)/.exec(start ? own.slice(start.length) : '') ?? []
      if (stars) return { variable: named.variable, rank: stars.split(',').length, isWhole: rest === '' }
    }
    return undefined
  }

  /** The enums that have a member of this name. */
  enumsWith(member: string): string[] {
    const ending = `#${member.toUpperCase()}`
    return [...this.exact.keys()].flatMap((key) =>
      key.toUpperCase().endsWith(ending) ? key.slice(0, -ending.length) : [],
    )
  }

  /** Advice for a name that `find` does not know. */
  advise(name: string): string | undefined {
    const known = [...this.exact.keys()]
    const upper = name.toUpperCase()
    const part = known.find((each) => [`${upper}.`, `${upper}[`].some((start) => each.toUpperCase().startsWith(start)))
    if (part) return `Name one part of it, such as ${part.replaceAll('*', 'i')}`
    const nearest = known.length > 0 ? closest(name, known) : undefined
    return nearest && distance(upper, nearest.toUpperCase()) <= Math.max(2, name.length / 3)
      ? `Did you mean ${nearest}?`
      : undefined
  }

  private prefixOf(upper: string): string | undefined {
    return this.prefixes.find((each) => upper.startsWith(each))
  }

  private add(key: string, named: Named): void {
    if (!this.exact.has(key)) this.exact.set(key, named)
    if (!this.folded.has(key.toUpperCase())) this.folded.set(key.toUpperCase(), named)
  }
}
