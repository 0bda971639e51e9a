/** Certifies chosen tasks of one program. They share the answers to its side questions. */
import { isDeepStrictEqual } from 'node:util'
import { InputError } from '../diagnostics/diagnostic.ts'
import { oneStepCertificate } from '../engine/algorithms/one-step.ts'
import { verify } from '../engine/portfolio/verify.ts'
import { columnsOf } from '../program/columns.ts'
import { sliceQuery } from '../program/slice.ts'
import type { ProgramSource } from '../program/task.ts'
import type { Trace } from '../program/trace.ts'
import { verdictOf, type Certificate, type Conclusive } from '../program/verdict.ts'
import { compileQuery, programOf } from '../properties/prepare.ts'
import type { Progress } from '../runner/serve-jobs.ts'
import { checkedMeans, checkEvidence, type Exhibit } from '../truth/certify.ts'
import { evidenceText } from '../truth/evidence-text.ts'
import { objectionTo, sentenceOf, type Subject } from '../verifiers/objections.ts'
import { undecided, type Settled } from './records.ts'

export interface SettleRequest {
  source: ProgramSource
  tasks: { formula: string; trace?: Trace }[]
  /** For each search and each re-check. */
  timeoutSeconds: number
}

/** What is checked is the very text that is written. */
async function checked(subject: Subject, exhibit: Exhibit, seconds: number): Promise<Settled> {
  const { query } = subject
  const free = columnsOf(sliceQuery(query).program).filter(({ variable }) => variable.storage === 'input')
  const file = evidenceText(exhibit, new Set(free.map(({ name }) => name)))
  const check = await checkEvidence(subject, JSON.parse(file), seconds)
  if (check.status !== 'valid') return undecided(check.reason)
  const { trace } = exhibit
  const expected = verdictOf({ kind: trace ? 'violation' : 'safe' }, query) as Conclusive
  return { expected, evidence: trace ? 'replayed' : 'proved', depth: trace?.at(-1)!.$cycle, file }
}

function undecidedByFault(error: unknown): Settled {
  if (error instanceof InputError) return undecided(error.diagnostics[0].message)
  throw error
}

export async function settle(
  { source, tasks, timeoutSeconds }: SettleRequest,
  report: (progress: Progress) => void,
): Promise<Settled[]> {
  // One that stays open is not asked again for each proof.
  let bar: ReturnType<typeof objectionTo> | undefined

  const settleOne = async ({ formula, trace }: SettleRequest['tasks'][number]): Promise<Settled> => {
    const task = { property: formula, assumptions: [], settings: source.settings }
    const program = await programOf({ ...source, ...task })
    const subject = { program, task, query: compileQuery(program, formula, [], source.settings) }
    // It is a run of the whole program, and need not fit the part that a large one is cut to.
    const given =
      trace && (await checked(subject, { trace, tool: 'simulation' }, timeoutSeconds).catch(undecidedByFault))
    if (given?.expected) return given
    const proved = async (certificate: Certificate): Promise<Settled> => {
      const objection = await (bar ??= objectionTo({ kind: 'safe' }, subject, checkedMeans(timeoutSeconds)))
      return objection
        ? undecided(sentenceOf(objection))
        : checked(subject, { certificate, tool: 'builtin' }, timeoutSeconds)
    }
    const sliced = sliceQuery(subject.query)
    const guessed = oneStepCertificate(sliced, timeoutSeconds)
    const atOnce = guessed && (await proved(guessed))
    if (atOnce?.expected) return atOnce
    const finding = await verify(sliced, 'builtin', { timeoutSeconds, certify: true })
    if (finding.kind === 'violation')
      return checked(subject, { trace: finding.replayed!.trace, tool: 'builtin' }, timeoutSeconds)
    if (finding.kind !== 'safe') return undecided(finding.reason)
    if (!finding.certificate) return undecided('the proof came with no invariant')
    return atOnce && isDeepStrictEqual(finding.certificate, guessed) ? atOnce : proved(finding.certificate)
  }

  const results: Settled[] = []
  for (const task of tasks) {
    results.push(await settleOne(task).catch(undecidedByFault))
    report({ label: 'Certifying', done: results.length, total: tasks.length })
  }
  return results
}
