/** The files that the running command has read, so that none of its outputs can replace one. */
import { AsyncLocalStorage } from 'node:async_hooks'
import { resolve } from 'node:path'

const inputs = new AsyncLocalStorage<Set<string>>()

/** Runs a command or a call. Calls inside it share its inputs. */
export function trackingInputs<Result>(work: () => Result): Result {
  return inputs.run(inputs.getStore() ?? new Set(), work)
}

/** Gives the files that this work alone reads. A server's calls share their inputs, and so do the rounds of `--watch`. */
export async function withFilesNoted<Result>(work: () => Promise<Result>): Promise<[Result, string[]]> {
  const own = new Set<string>()
  const result = await inputs.run(own, work)
  own.forEach(noteInput)
  return [result, [...own]]
}

export function noteInput(path: string): void {
  inputs.getStore()?.add(resolve(path))
}

/** For a file in a folder that was read only to see that it is no input. */
export function dismissInput(path: string): void {
  inputs.getStore()?.delete(resolve(path))
}

export const inputsSoFar = (): string[] => [...(inputs.getStore() ?? [])]
