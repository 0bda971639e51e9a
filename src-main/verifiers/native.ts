import { createRequire } from 'node:module'
import type * as Koffi from 'koffi'

/** Binds functions of a system library on first use. Undefined where Koffi has no binary, or the library is absent. */
export function lazilyBound<Functions>(bind: (koffi: typeof Koffi) => Functions): () => Functions | undefined {
  let bound: { functions?: Functions } | undefined
  return () => {
    try {
      bound ??= { functions: bind(createRequire(import.meta.url)('koffi')) }
    } catch {
      bound = {}
    }
    return bound.functions
  }
}
