/** A circuit as SMT-LIB scripts. */
import type { Circuit } from '../../circuit/circuit.ts'
import { nodesUnder } from '../../circuit/cone.ts'
import type { Assignment } from '../../circuit/evaluate.ts'
import type { Leaf, Node } from '../../circuit/node.ts'
import { witnessOfRun } from '../../circuit/witness.ts'
import type { Value } from '../../program/types.ts'
import type { Witness } from '../../program/witness.ts'
import { commentText } from '../names.ts'
import { hasCutoff, nodeNames } from '../system.ts'
import { SmtPrinter, type Representation } from './printer.ts'
import { allOf, parseTerms, showTerm, type Term } from './term.ts'
import { valueOfTerm } from './values.ts'

interface Predicate {
  parameters: Term[]
  body: string
}

const call = (name: string, args: string[]): Term => (args.length === 0 ? name : [name, ...args])

/** A circuit as the predicates `initial`, `step` and `fails`, and the scripts that use them. */
export class SmtSystem {
  private readonly printer: SmtPrinter
  private readonly nameOf: (node: Node) => string
  private readonly latches: Leaf[]
  private readonly inputs: Leaf[]

  constructor(
    private readonly circuit: Circuit,
    integers: Representation,
  ) {
    this.printer = new SmtPrinter(integers)
    this.nameOf = nodeNames(circuit)
    this.latches = circuit.latches.map(({ node }) => node)
    this.inputs = circuit.inputs.map(({ node }) => node)
  }

  /** Satisfiable exactly if no run fails. In the form of CHC-COMP, which has no `define-fun`. */
  horn(): string {
    const { initial, step, fails } = this.predicates()
    const rule = ({ parameters, body }: Predicate, premises: Term[], head: Term): string => {
      const implication = ['=>', allOf([...premises, `\n${body}`]), head]
      return showTerm(['assert', parameters.length > 0 ? ['forall', parameters, implication] : implication])
    }
    const reached = call('reachable', this.names(this.latches))
    return this.script('sat means that there is no violation, and unsat that there is one', [
      '(set-logic HORN)',
      showTerm(['declare-fun', 'reachable', this.latches.map((latch) => this.printer.sort(latch)), 'Bool']),
      rule(initial, [], reached),
      rule(step, [reached], call('reachable', this.names(this.latches, '.next'))),
      rule(fails, [reached], 'false'),
      '(check-sat)',
    ])
  }

  /**
   * Asks for that many good cycles through distinct states, as a shortest failing run has them: `forward` from the
   * start, or `backward` from a cycle that fails. If this and `bounded(cycles)` are both unsatisfiable, no run fails.
   */
  inductionStep(cycles: number, direction: 'forward' | 'backward'): string {
    const lines = ['(set-logic ALL)', ...this.definitions()]
    const frames = Array.from({ length: cycles + 1 }, (_, cycle) => {
      const leaves = [...this.latches, ...this.inputs]
      for (const each of this.sorted(leaves, `.${cycle}`)) lines.push(showTerm(['declare-const', ...each]))
      return { state: this.names(this.latches, `.${cycle}`), all: this.names(leaves, `.${cycle}`) }
    })
    const assert = (term: Term): void => void lines.push(showTerm(['assert', term]))
    for (const latch of this.latches) assert(this.printer.inRange(latch, `${this.nameOf(latch)}.0`))
    frames.forEach(({ state, all }, cycle) => {
      for (const earlier of frames.slice(0, cycle))
        assert(['not', allOf(state.map((name, at) => ['=', name, earlier.state[at]]))])
      if (cycle === cycles)
        return assert(direction === 'forward' ? call('initial', frames[0].state) : call('fails', all))
      assert(['not', call('fails', all)])
      assert(call('step', [...all, ...frames[cycle + 1].state]))
    })
    return this.script(`the step of a ${cycles}-induction`, [...lines, '(check-sat)'])
  }

  /** Satisfiable exactly if a run fails within that many cycles. `witnessOf` reads the values that it asks for. */
  bounded(cycles: number, askValues = false): string {
    const lines = ['(set-option :produce-models true)', '(set-logic ALL)', ...this.definitions()]
    const declare = (leaves: Leaf[], cycle: number): string[] => {
      for (const each of this.sorted(leaves, `.${cycle}`)) lines.push(showTerm(['declare-const', ...each]))
      return this.names(leaves, `.${cycle}`)
    }
    let state = declare(this.latches, 0)
    lines.push(showTerm(['assert', call('initial', state)]), '(declare-const done.0 Bool)', '(assert (not done.0))')
    for (let cycle = 1; cycle <= cycles; cycle++) {
      const now = [...state, ...declare(this.inputs, cycle)]
      state = declare(this.latches, cycle)
      const done = `done.${cycle}`
      lines.push(
        `(declare-const ${done} Bool)`,
        showTerm(['assert', ['=', done, ['or', `done.${cycle - 1}`, call('fails', now)]]]),
        showTerm(['assert', ['or', done, call('step', [...now, ...state])]]),
      )
    }
    lines.push(`(assert done.${cycles})`, '(check-sat)')
    for (let cycle = 0; askValues && cycle <= cycles; cycle++) {
      const terms = this.freeIn(cycle).flatMap((leaf) => this.printer.elements(leaf, `${this.nameOf(leaf)}.${cycle}`))
      lines.push(showTerm(['get-value', [`done.${cycle}`, ...terms]]))
    }
    return this.script(`sat means a violation within ${cycles} cycles; unsat says nothing of later ones`, lines)
  }

  /** From the solver's whole answer to `bounded`. */
  witnessOf(answer: string): Witness | undefined {
    const [status, ...lists] = parseTerms(answer)
    if (status !== 'sat') return undefined
    const assignments: Assignment[] = []
    for (const [cycle, list] of lists.entries()) {
      if (typeof list === 'string') return undefined
      const [done, ...terms] = list.map((pair) => pair[1])
      const assignment: Assignment = new Map()
      for (const leaf of this.freeIn(cycle)) {
        const values = terms.splice(0, leaf.length ?? 1).map((term) => valueOfTerm(term, leaf.type))
        if (values.length === 0 || values.includes(undefined)) return undefined
        assignment.set(leaf, leaf.length === undefined ? values[0]! : (values as Value[]))
      }
      assignments.push(assignment)
      if (done === 'true') return witnessOfRun(this.circuit, { initial: assignments[0], frames: assignments.slice(1) })
    }
    return undefined
  }

  private freeIn(cycle: number): Leaf[] {
    return cycle > 0 ? this.inputs : this.circuit.latches.filter(({ initial }) => !initial).map(({ node }) => node)
  }

  private names(leaves: Leaf[], suffix = ''): string[] {
    return leaves.map((leaf) => this.nameOf(leaf) + suffix)
  }

  private sorted(leaves: Leaf[], suffix = ''): Term[][] {
    return leaves.map((leaf) => [this.nameOf(leaf) + suffix, this.printer.sort(leaf)])
  }

  private reference(node: Node): Term {
    return node.kind === 'constant' ? this.printer.constant(node.type, node.value) : this.nameOf(node)
  }

  private predicate(parameters: Term[], roots: Node[], body: Term[]): Predicate {
    const bindings = nodesUnder(roots).flatMap((node) => {
      if ('name' in node || node.kind === 'constant') return []
      const operands = node.operands.map((operand) => this.reference(operand))
      return `  (let ((${this.nameOf(node)} ${showTerm(this.printer.term(node, operands))}))`
    })
    const end = `  ${showTerm(allOf(body))}${')'.repeat(bindings.length)}`
    return { parameters, body: [...bindings, end].join('\n') }
  }

  private definitions(): string[] {
    return Object.entries(this.predicates()).map(
      ([name, { parameters, body }]) => `(define-fun ${name} ${showTerm(parameters)} Bool\n${body})`,
    )
  }

  private predicates(): Record<'initial' | 'step' | 'fails', Predicate> {
    const { latches, bad, cutoff, proceeds, netlist } = this.circuit
    const [state, inputs] = [this.sorted(this.latches), this.sorted(this.inputs)]
    const allowed = this.inputs.map((input) => this.printer.inRange(input, this.nameOf(input)))
    const starts = latches.map(({ node, initial, domain }) =>
      initial
        ? ['=', this.nameOf(node), this.reference(initial)]
        : this.printer.inRange(node, this.nameOf(node), domain),
    )
    const moves = latches.map(({ node, next }) => ['=', `${this.nameOf(node)}.next`, this.reference(next)])
    const fails = netlist.or(bad, cutoff)
    return {
      initial: this.predicate(
        state,
        latches.flatMap(({ initial }) => initial ?? []),
        starts,
      ),
      step: this.predicate(
        [...state, ...inputs, ...this.sorted(this.latches, '.next')],
        [proceeds, ...latches.map(({ next }) => next)],
        [...allowed, this.reference(proceeds), ...moves],
      ),
      fails: this.predicate([...state, ...inputs], [fails], [...allowed, this.reference(fails)]),
    }
  }

  private script(meaning: string, lines: string[]): string {
    const cutoff = hasCutoff(this.circuit) ? ['; A loop that runs past its unrolling counts as a violation too.'] : []
    const title = `; ${commentText(this.circuit.name)}, translated by ScanBench: ${meaning}.`
    return `${[title, ...cutoff, ...lines].join('\n')}\n`
  }
}
