/**
 * A second opinion on the front end. Every verifier reads our translation, so a fault there would fool them all.
 * matiec compiles the user's own text, and its program gets the inputs of a trace.
 */
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { looksLikeXml } from '../../io/text.ts'
import type { Expression, Program, Variable } from '../../program/program.ts'
import type { Query } from '../../program/query.ts'
import type { SecondOpinion } from '../../program/second-opinion.ts'
import { Simulator } from '../../program/simulator.ts'
import type { Task } from '../../program/task.ts'
import type { Trace } from '../../program/trace.ts'
import { witnessOf } from '../../program/trace-witness.ts'
import { sameValue, type Value } from '../../program/types.ts'
import { showValue } from '../../program/values.ts'
import { elementName, isInternal, sizeOf } from '../../program/variables.ts'
import { forEachStatement, statementsOf, variablesRead, variablesReadBy } from '../../program/walk.ts'
import type { Witness } from '../../program/witness.ts'
import { prepareTask, programOf } from '../../properties/prepare.ts'
import { locate } from '../../verifiers/discover.ts'
import { inScratchFolder } from '../../verifiers/external.ts'
import { MATIEC } from '../../verifiers/matiec.ts'
import type { Subject } from '../../verifiers/objections.ts'
import { meansOf } from '../../verifiers/prover.ts'
import { Stopwatch } from '../../verifiers/stopwatch.ts'
import type { Output, Scratch } from '../../verifiers/verifier.ts'
import { observedOf } from '../equivalence/product.ts'
import { driverOf, readValues, STEPS_FILE, stepsText, VALUES_FILE, type Generated, type Placed } from './driver.ts'
import { Layout } from './layout.ts'
import { textForMatiec } from './text.ts'

/** Forward references, relaxed types and POUs with no parameters. Pointers stay off, as the program runs natively. */
const OPTIONS = ['-p', '-l', '-i']

/** An index out of range must end the program. Only gcc itself has the first, which checks a struct's last member too. */
const INDEX_CHECKS = ['-fsanitize=bounds-strict', '-fsanitize=bounds']

const notReplayed = (reason: string): SecondOpinion => ({ status: 'not-replayed', reason })

function failureOf({ lines, timedOut, signal, exitCode }: Output): string | undefined {
  if (timedOut) return 'the time limit was reached'
  if (exitCode === 0) return undefined
  const error = lines.find((line) => /error/i.test(line))?.replace(/^.*?error: /i, '')
  return error?.slice(0, 200) ?? (signal ? `it was ended by ${signal}` : `it exited with ${exitCode}`)
}

function obstacleTo({ sources, settings }: Task, program: Program, { steps }: Witness): string | undefined {
  if (program.kind !== 'plc' || sources.some(({ text }) => looksLikeXml(text)))
    return 'it reads only IEC 61131-3 as plain text'
  if (settings.replace?.length || settings.plant || settings.integers === 'mathematical')
    return 'the settings change the program'
  const restarts = steps.some(({ inputs }) => program.restart && inputs.get(program.restart.name) === true)
  return restarts ? 'the trace has a restart' : undefined
}

/** matiec settles such values in its own way, so a difference then shows nothing. */
const hasOpenValues = ({ steps, initial }: Witness): boolean =>
  !!initial?.size || steps.some(({ choices }) => !!choices?.size)

/** Runs the simulator, and holds each of its cycles against matiec's. */
function compare(program: Program, witness: Witness, compared: Placed[], theirs: Map<number, Value[]>): SecondOpinion {
  const simulator = new Simulator(program, { initial: witness.initial })
  const elements = compared.flatMap(({ variable }) =>
    Array.from({ length: sizeOf(variable) }, (_, offset) => ({ variable, offset })),
  )
  let values: Value[] = []
  for (const step of witness.steps) {
    for (let left = step.repeat ?? 1; left > 0; left--) {
      if (simulator.step(step).kind !== 'completed') return notReplayed('the trace ends within a cycle')
      const { cycle } = simulator
      values = theirs.get(cycle) ?? values
      const at = elements.findIndex(
        ({ variable, offset }, at) => !sameValue(simulator.get(variable, offset), values[at]),
      )
      if (at < 0) continue
      if (hasOpenValues(witness))
        return notReplayed('it takes another run, and the trace has values that the model leaves open')
      const { variable, offset } = elements[at]
      const [ours, matiec] = [simulator.get(variable, offset), values[at]].map((each) => showValue(variable.type, each))
      return { status: 'differed', cycle, variable: elementName(variable, offset), ours, matiec }
    }
  }
  return { status: 'agreed', cycles: simulator.cycle, variables: compared.length }
}

async function build(
  job: Scratch,
  library: string,
  driver: (generated: Generated) => string,
): Promise<string | undefined> {
  const configuration = readdirSync(job.folder).filter((name) => name.endsWith('.c') && name !== 'POUS.c')
  const located = (await job.read('LOCATED_VARIABLES.h')) ?? ''
  // No IEC name has a dash, so no resource's file has this one.
  await job.write('the-driver.c', driver({ hasConfiguration: configuration.length > 0, located }))
  let failure: string | undefined
  for (const check of INDEX_CHECKS) {
    const flags = ['-w', '-fwrapv', check, '-fsanitize-undefined-trap-on-error', '-I', join(library, 'C')]
    failure = failureOf(await job.run('gcc', [...flags, '-o', 'replay', 'the-driver.c', ...configuration, '-lm']))
    if (!failure?.includes('bounds-strict')) break
  }
  return failure
}

/** The outputs, and what the property reads. A loop's counter, for one, may differ and not matter. */
function watchedBy({ program: watched }: Query, program: Program): Set<Variable> {
  const monitor = [...watched.startOfCycle, ...watched.endOfCycle]
  const asserted: Expression[] = []
  forEachStatement(statementsOf(watched), (each) => each.kind === 'assert' && asserted.push(each.condition))
  return new Set([...observedOf(program), ...variablesReadBy(monitor), ...variablesRead(asserted)])
}

async function replayIn(
  job: Scratch,
  { task, program, query }: Subject & { task: Task },
  witness: Witness,
): Promise<SecondOpinion> {
  const library = join(dirname(realpathSync(job.pathOf('iec2c'))), 'lib')
  if (!existsSync(join(library, 'ieclib.txt'))) return notReplayed('its folder lib is not beside iec2c')
  await job.write('program.st', await textForMatiec(task))
  const refusal = failureOf(await job.run('iec2c', [...OPTIONS, '-I', library, 'program.st']))
  if (refusal) return notReplayed(`it does not take the program: ${refusal}`)

  const layout = new Layout((await job.read('POUS.h')) ?? '')
  if (!layout.has(program.name)) return notReplayed(`${program.name} is neither a program nor a function block`)
  const declared = program.variables.filter((each) => !isInternal(each) && !each.generated && each.storage !== 'temp')
  const placed = declared.flatMap((variable) => {
    const place = layout.placeOf(program.name, variable.name)
    return place ? [{ ...place, variable }] : []
  })
  const inputs = placed.filter(({ variable }) => variable.storage === 'input')
  const isLost = (each: Variable): boolean =>
    each.storage === 'input' && !isInternal(each) && !inputs.some(({ variable }) => variable === each)
  const lost = [...variablesReadBy(statementsOf(program))].find(isLost)
  if (lost) return notReplayed(`the input ${lost.name} cannot be set in its program`)
  const watched = watchedBy(query, program)
  const compared = placed.filter(({ variable }) => watched.has(variable) && variable.role !== 'input')
  if (compared.length === 0) return notReplayed('none of its outputs can be compared')

  const failure = await build(job, library, (generated) => driverOf(program.name, inputs, compared, generated))
  if (failure) return notReplayed(`its C does not compile: ${failure}`)
  await job.write(STEPS_FILE, stepsText(program, inputs, witness.steps))
  const crash = failureOf(await job.run('./replay', []))
  if (crash) return notReplayed(`its program did not finish: ${crash}`)
  return compare(program, witness, compared, readValues((await job.read(VALUES_FILE)) ?? '', compared))
}

/** For a trace that the simulator has replayed. Nothing if the user has no `iec2c`. */
export async function secondOpinionOn(
  task: Task,
  trace: Trace,
  timeoutSeconds: number,
): Promise<SecondOpinion | undefined> {
  if ('advice' in locate({ ...MATIEC, executables: MATIEC.executables.slice(0, 1) })) return undefined
  if (trace.at(-1)?.$stop) return notReplayed('the trace ends in a run-time error')
  const program = await programOf(task)
  const query = await prepareTask(task)
  const witness = witnessOf(query.program, trace)
  const obstacle = obstacleTo(task, program, witness)
  if (obstacle) return notReplayed(obstacle)
  const request = { task, tool: MATIEC.id, timeoutSeconds }
  const { finding } = await inScratchFolder(MATIEC, request, meansOf(request).secondsLeft, new Stopwatch(), (job) =>
    replayIn(job, { task, program, query }, witness),
  )
  return 'status' in finding ? finding : notReplayed('reason' in finding ? finding.reason : finding.kind)
}
