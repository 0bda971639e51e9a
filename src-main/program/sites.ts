import type { Program } from './program.ts'
import { rewriteProgram, someStatement, statementsOf } from './walk.ts'

/**
 * Code that is put in several places brings its draws to each. They must not share a site: a slice may keep only one,
 * and its witness would then give that draw's value to the other.
 */
export function withUniqueSites(program: Program): Program {
  const sites = new Set<string>()
  const hasTwins = someStatement(
    statementsOf(program),
    (each) => each.kind === 'choose' && sites.size === sites.add(each.site).size,
  )
  if (!hasTwins) return program
  const counts = new Map<string, number>()
  return rewriteProgram(program, (each) => {
    if (each.kind !== 'choose') return each
    const count = (counts.get(each.site) ?? 0) + 1
    counts.set(each.site, count)
    return count === 1 ? each : { ...each, site: `${each.site}$copy${count}` }
  })
}
