// PLCverif reads the program's own text, under its own semantics. Only the property is translated.
import { join } from 'node:path'
import type * as syntax from '../../language/iec/syntax/tree.ts'
import type { Program } from '../../program/program.ts'
import type { Task } from '../../program/task.ts'
import type { Finding } from '../../program/verdict.ts'
import { isNegation, type FormulaText } from '../../properties/formula.ts'
import { programOf } from '../../properties/prepare.ts'
import { BOUND_REACHED, GAVE_UP, TIMED_OUT, wholeSeconds } from '../patterns.ts'
import { noVerdict, type Verifier } from '../verifier.ts'
import { invariantFor, refusalBy, variableNamedBy } from './own-text.ts'

const CASE = 'task'

const TOOL = 'PLCverif'

const FAILED: Finding = { kind: 'error', reason: 'PLCverif reports an error; see the log' }

/** Arithmetic is refused because it is exact in our properties, and would overflow in PLCverif's. */
function expression(term: syntax.Expression, source: FormulaText, program: Program): string {
  const inner = (operand: syntax.Expression): string => expression(operand, source, program)
  const text = source.slice(term)
  if (term.kind === 'literal' && term.value.kind !== 'string') return text
  if (term.kind === 'unary' && term.operator === '-' && term.operand.kind === 'literal')
    return `-${inner(term.operand)}`
  if (term.kind === 'unary' && term.operator === '+') return inner(term.operand)
  if (isNegation(term)) return `(NOT ${inner(term.operand)})`
  const variable = variableNamedBy(term, program)
  if (variable) return `instance.${variable.name}`
  if (term.kind === 'binary' && !['+', '-', '*', '/', 'MOD', '**', 'AND_THEN', 'OR_ELSE'].includes(term.operator)) {
    const [left, right] = [term.left, term.right].map(inner)
    if (term.operator === '->') return `((NOT ${left}) OR ${right})`
    return `(${left} ${term.operator === '<->' ? '=' : term.operator} ${right})`
  }
  throw refusalBy(TOOL, `"${text}": only logic and comparisons of variables and literals`)
}

function invariantOf(task: Task, program: Program): string {
  if (task.sources.some(({ path }) => !/\.(?:st|scl)$/i.test(path)))
    throw refusalBy(TOOL, 'other files than *.st and *.scl')
  const { term, source, isNegated } = invariantFor(TOOL, task, program)
  return `${isNegated ? 'NOT ' : ''}${expression(term, source, program)}`
}

/** Reads the HTML report. With a bounded back end, `Satisfied` holds only up to an unwinding. */
export function readPlcverifReport(html: string): Finding | undefined {
  const field = (label: string): string | undefined =>
    new RegExp(`>${label}:</td>\\s*<td[^>]*>(?:<b>)?([^<]*)`).exec(html)?.[1].trim().toLowerCase()
  const result = field('Result')
  if (result === 'satisfied') {
    if (!/^nusmv(?!.*bmc)/.test(field('Verification backend') ?? '')) return BOUND_REACHED
    // After an error in its log, the model may lack a part of the program.
    return /<td[^>]*>Error<\/td>/.test(html) ? FAILED : { kind: 'safe' }
  }
  if (result === 'violated') return { kind: 'violation' }
  if (result === 'error') return FAILED
  return result === 'timeout' ? TIMED_OUT : result === 'unknown' ? GAVE_UP : undefined
}

export const plcverif: Verifier = async (job) => {
  const program = await programOf(job.task)
  const invariant = invariantOf(job.task, program)
  await job.write('program.scl', job.task.sources.map(({ text }) => text).join('\n'))
  // It resolves a relative path against its own folder.
  const output = await job.run('plcverif-cli', [
    ...[`-id=${CASE}`, '-job=verif', '-lf=step7', `-lf.entry=${program.name}`],
    ...[`-sourcefiles.0=${join(job.folder, 'program.scl')}`, `-output=${job.folder}`, '-job.reporters.0=html'],
    ...['-job.backend=nusmv', `-job.backend.binary_path=${job.pathOf('nuXmv')}`],
    ...[`-job.backend.timeout=${wholeSeconds(job)}`, '-job.req=pattern', '-job.req.pattern_id=pattern-invariant'],
    `-job.req.pattern_params.1="${invariant}"`,
  ])
  if (output.timedOut || output.signal) return noVerdict(output)
  const finding = readPlcverifReport((await job.read(`${CASE}.report.html`)) ?? '')
  return !finding || (finding.kind === 'safe' && output.exitCode !== 0) ? noVerdict(output) : finding
}
