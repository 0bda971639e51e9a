import { copyFile, mkdtemp, readFile, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { InputError, unsupported } from '../diagnostics/diagnostic.ts'
import { narrowInputs } from '../encode/passes/narrow-inputs.ts'
import { sliceQuery } from '../program/slice.ts'
import type { Query } from '../program/query.ts'
import type { Finding } from '../program/verdict.ts'
import { CappedBytes } from './capped-bytes.ts'
import { removeScratch } from './clear-away.ts'
import { locate } from './discover.ts'
import { launch } from './launch.ts'
import type { RunRequest } from './run.ts'
import type { Stopwatch } from './stopwatch.ts'
import type { Output, Scratch, Tool } from './verifier.ts'

const LOG_HEAD_BYTES = 48 * 1024
const LOG_TAIL_BYTES = 16 * 1024

export interface ExternalRun<Result = Finding> {
  finding: Result | Finding
  commands: string[][]
  log: string
}

/** Gives an adapter a scratch folder and the tool's executables, and records what it runs. */
export async function inScratchFolder<Result = Finding>(
  tool: Tool,
  request: RunRequest,
  secondsLeft: () => number,
  stopwatch: Stopwatch,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<ExternalRun<Result>> {
  const found = locate(tool)
  if ('advice' in found) return { finding: { kind: 'error', reason: found.advice }, commands: [], log: '' }
  const folder = await mkdtemp(join(tmpdir(), 'scanbench-run-'))
  const commands: string[][] = []
  const log = new CappedBytes(LOG_HEAD_BYTES, LOG_TAIL_BYTES)

  const pathOf = (executable: string): string => {
    const path = executable.startsWith('./') ? join(folder, executable) : found.paths.get(executable)
    if (path === undefined) throw new Error(`${executable} is not among the executables of ${tool.id}`)
    return path
  }

  const run = async (executable: string, args: string[], seconds = Infinity): Promise<Output> => {
    const path = pathOf(executable)
    if (secondsLeft() <= 0) return { lines: [], truncated: false, timedOut: true }
    const command = [found.paths.get(executable) ?? executable, ...args]
    commands.push(command)
    const output = await stopwatch.waitingFor(() =>
      launch(path, args, { folder, seconds: Math.min(seconds, secondsLeft()) }),
    )
    log.add(Buffer.from(`$ ${command.join(' ')}\n${output.lines.join('\n')}\n`))
    return output
  }

  const scratch: Scratch = {
    folder,
    memoryMb: request.memoryMb,
    secondsLeft,
    write: (name, content) => writeFile(join(folder, name), content),
    copy: (path) => copyFile(path, join(folder, basename(path))),
    read: (name) => readFile(join(folder, name), 'utf8').catch(() => undefined),
    pathOf,
    run,
    replaying: (work) => stopwatch.during('replay', work),
  }
  try {
    const finding = await work(scratch)
    return { finding, commands, log: log.text() }
  } catch (error) {
    if (!(error instanceof InputError && error.isUnsupported)) throw error
    return { finding: { kind: 'unsupported', reason: error.message }, commands, log: log.text() }
  } finally {
    await removeScratch(folder)
  }
}

export function runExternal(
  tool: Tool,
  query: Query,
  request: RunRequest,
  secondsLeft: () => number,
  stopwatch: Stopwatch,
): Promise<ExternalRun> {
  return inScratchFolder(tool, request, secondsLeft, stopwatch, async (scratch) => {
    if (query.ctl) throw unsupported('ENC001', `${tool.id} cannot check this CTL formula: no monitor expresses it`)
    const { task, witness } = request
    const verifier = await tool.load!()
    const reduced = narrowInputs(sliceQuery(query))
    const finding = await verifier({ ...scratch, task, settings: task.settings, query: reduced.query, witness })
    if (finding.kind !== 'violation' || !finding.witness) return finding
    return { ...finding, witness: reduced.complete(finding.witness) }
  })
}
