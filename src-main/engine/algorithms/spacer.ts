/** Z3's Spacer, on the circuit as Horn clauses. */
import type { Circuit } from '../../circuit/circuit.ts'
import { initialStates, nodesOf } from '../../circuit/cone.ts'
import { operatorOf, type Node } from '../../circuit/node.ts'
import { SmtSystem } from '../../encode/smt/scripts.ts'
import { parseTerms, type Term } from '../../encode/smt/term.ts'
import { INTEGER } from '../../program/types.ts'
import { gaveUp } from '../core/algorithm.ts'
import { awaited, type Resumable } from '../core/resumable.ts'
import { solving, type System } from '../solvers/solver.ts'
import { onZ3 } from '../solvers/z3/backend.ts'
import { readFormula } from '../solvers/z3/read-formula.ts'
import { loadZ3, Z3Session } from '../solvers/z3/session.ts'

/** Each solves problems on which the other diverges. Z3's own reductions would put quantifiers into the invariant. */
const CONFIGURATIONS = ['spacer.global false', 'spacer.global true']
const NO_REDUCTIONS = ['xform.slice false', 'xform.inline_linear false', 'xform.inline_eager false']

/**
 * Z3's older arithmetic solver is Spacer's default. On quotients it can compute for minutes without a look at the clock,
 * and no other method runs meanwhile.
 */
function arithmeticFor(circuit: Circuit): string {
  const divides = nodesOf(circuit).some((node) => ['div', 'rem'].includes(operatorOf(node) ?? ''))
  return `spacer.arith.solver ${divides ? 6 : 2}`
}

function invariantIn(model: string, { netlist, latches }: Circuit): Node | undefined {
  const definition = (parseTerms(model)[0] as Term[]).find((each) => each[1] === 'reachable')
  if (!definition) return undefined
  const [, , parameters, , body] = definition as Term[]
  const names = latches.map(({ node }, index): [Term, Node] => [
    parameters[index][0],
    node.type.kind === 'int' ? netlist.convert(node, INTEGER) : node,
  ])
  return readFormula(netlist, body, new Map(names))
}

/** It cannot pause, so each attempt starts afresh with the facts known by then, and gets longer than the last. */
const FIRST_ATTEMPT_SECONDS = 0.5
const ATTEMPT_GROWTH = 1.7

function attempt(
  z3: Z3Session,
  circuit: Circuit,
  known: Node,
  configuration: string,
  seconds: number,
): Node | 'refuted' | undefined {
  const { netlist, proceeds, bad } = circuit
  const strengthened = { ...circuit, proceeds: netlist.and(known, proceeds), bad: netlist.and(known, bad) }
  const clauses = new SmtSystem(strengthened, 'modulo').horn().replace('(check-sat)', '')
  const options = [configuration, arithmeticFor(circuit), ...NO_REDUCTIONS].map(
    (option) => `(set-option :fp.${option})`,
  )
  try {
    z3.send(options.join('') + clauses)
    const answer = z3.check(seconds)
    return answer === 'unsat' ? 'refuted' : answer === 'sat' ? invariantIn(z3.send('(get-model)'), circuit) : undefined
  } finally {
    z3.close()
  }
}

/** Spacer has been known to err, so its invariant counts only after plain queries have confirmed it. */
function* isInductive(system: System, circuit: Circuit, known: Node, invariant: Node): Resumable<boolean> {
  const { netlist, bad, proceeds } = circuit
  const solver = system.unroll('anywhere')
  const at = (frame: number, ...conditions: Node[]): number =>
    solver.at(frame, system.literalOf(netlist.all(conditions)))
  const fails = netlist.not(invariant)
  const obligations = [
    [at(0, initialStates(circuit), fails)],
    [at(0, known, invariant, bad)],
    [at(0, known, invariant, proceeds), at(1, fails)],
  ]
  for (const terms of obligations) if ((yield* solver.solveWithin(Infinity, terms)) !== false) return false
  return true
}

/** Z3's PDR on Horn clauses. It gives no trace. */
export const spacer = solving(onZ3, function* (system, { circuit, limits }, peers) {
  const api = yield* awaited(loadZ3())
  for (let turn = 0; ; turn++) {
    const known = circuit.netlist.all(peers.facts)
    const seconds = Math.min(limits.secondsLeft, FIRST_ATTEMPT_SECONDS * ATTEMPT_GROWTH ** turn)
    const found = attempt(new Z3Session(api), circuit, known, CONFIGURATIONS[turn % CONFIGURATIONS.length], seconds)
    if (found === 'refuted') {
      peers.tell({ kind: 'refuted' })
      return gaveUp('Spacer found a violation, but gives no trace')
    }
    if (found && (yield* isInductive(system, circuit, known, found)))
      return { kind: 'proof', proof: { depth: 1, lemmas: () => [found] } }
    yield
  }
})
