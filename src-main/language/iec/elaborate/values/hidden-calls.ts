/** What a routine may cause to run, although the check of it meets no such call. */
import type { Block, DataType, Routine } from '../model/model.ts'

export class HiddenCalls {
  /** Such as an override behind a VAR_IN_OUT, or the FB_exit of what it deletes. */
  readonly callees: { routine: Routine; self: Block }[] = []
  /** The types of the values that it may hand to absent code, which can call the instances in them. */
  readonly lent = new Set<DataType>()
  /** The types of the values that it brings into being, for one call or on the heap. */
  readonly created = new Set<DataType>()
}
