import { Simulator } from '../../src-main/program/simulator.ts'
import { rangeOf } from '../../src-main/program/types.ts'
import { verdictOf } from '../../src-main/program/verdict.ts'

function valuesOf({ name, type, domain }) {
  if (type.kind === 'bool') return [false, true]
  const { low, high } = domain ?? rangeOf(type)
  if (high - low > 256n) throw new Error(`${name} has too many values to enumerate`)
  return Array.from({ length: Number(high - low) + 1 }, (_, index) => low + BigInt(index))
}

/** An oracle that shares nothing with the engine: breadth-first search on the simulator, for a few narrow inputs. */
export function enumerate(query) {
  const { program } = query
  const simulator = new Simulator(program)
  const samples = program.variables
    .filter(({ storage }) => storage === 'input')
    .reduce((rows, input) => rows.flatMap((row) => valuesOf(input).map((value) => [...row, [input.name, value]])), [[]])
  const steps = samples.flatMap((row) => program.actions.map((_, action) => ({ inputs: new Map(row), action })))
  const slots = program.variables
    .filter(({ storage }) => storage === 'state')
    .flatMap((each) => simulator.memory.slotsOf([each]))
  const seen = new Set()
  const queue = [{ state: simulator.snapshot(), path: [] }]
  for (const { state, path } of queue) {
    for (const step of steps) {
      simulator.restore(state)
      const { kind } = simulator.step(step)
      if (kind === 'violation' || (kind === 'stopped' && simulator.evaluate(query.stopViolates))) {
        return {
          verdict: verdictOf({ kind: 'violation' }, query),
          witness: { steps: [...path, step] },
          cycles: path.length + 1,
        }
      }
      const key = slots.map((slot) => simulator.memory.values[slot]).join()
      if (kind !== 'completed' || seen.has(key)) continue
      seen.add(key)
      queue.push({ state: simulator.snapshot(), path: [...path, step] })
    }
  }
  return { verdict: verdictOf({ kind: 'safe' }, query) }
}
