/** What a routine may cause to run or be written, although the check of it meets no such call. */
import type { Block, DataType, Routine } from '../model/model.ts'

export class HiddenCalls {
  /** Such as an override behind a VAR_IN_OUT, or the FB_exit of what it deletes. */
  readonly callees: { routine: Routine; self: Block }[] = []
  /** The types of the values that it may hand to absent code, which can call the instances in them. */
  readonly lent = new Set<DataType>()
  /** The keys of what it takes the address of, its own VAR_IN_OUTs too. */
  readonly taken = new Set<string>()
  /** The keys of what it gives to an absent instance to keep, with the key of that. */
  readonly kept: { instance: string; target: string }[] = []
  /** The types of the values that it brings into being, for one call or on the heap. */
  readonly created = new Set<DataType>()
}
