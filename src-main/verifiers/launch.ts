import { execa } from 'execa'
import { CappedBytes } from './capped-bytes.ts'
import { killWithChildren } from './clear-away.ts'
import { hasJobObjects, JobObject } from './job-object.ts'
import type { Output } from './verifier.ts'

// The start holds a long trace, and the end the verdict.
const HEAD_BYTES = 32 * 1024 * 1024
const TAIL_BYTES = 64 * 1024
/** How long a child that outlives the tool may keep its output open. */
const GRACE_MS = 500
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** Windows has no signals. A crash exits with its exception's status, whose top bits are those of an error. */
export function crashOf(exitCode = 0): string | undefined {
  return exitCode >>> 28 === 0xc ? `exception 0x${(exitCode >>> 0).toString(16).toUpperCase()}` : undefined
}

/**
 * Only cmd.exe runs a batch file, and execa would quote every argument for it. CPAchecker's then knows none of its
 * options, as it compares `[%1]==[-heap]`. So arguments in which nothing means anything to cmd.exe go as they are.
 */
export function isPlainBatchCall(path: string, args: string[]): boolean {
  return /^[^%!"]*\.(?:bat|cmd)$/i.test(path) && args.every((each) => /^[\w.:/\\+-]+$/.test(each))
}

/** Runs a command without a shell. Whatever it does, the result is an `Output`. */
export async function launch(
  path: string,
  args: string[],
  { folder, seconds }: { folder: string; seconds: number },
): Promise<Output> {
  // Asked first, so that the tool is in its job before it can start a child.
  const hasJob = hasJobObjects()
  const shell = process.platform === 'win32' && isPlainBatchCall(path, args)
  const child = execa(shell ? `"${path}"` : path, args, {
    shell,
    cwd: folder,
    // Frama-C resolves file names against PWD.
    env: { PWD: folder, TMPDIR: folder, TMP: folder, TEMP: folder },
    stdin: 'ignore',
    buffer: false,
    encoding: 'buffer',
    reject: false,
  })
  const job = hasJob && child.pid !== undefined ? JobObject.around(child.pid) : undefined
  // Kept apart, so that a line of one is never cut by the other.
  const streams = [child.stderr, child.stdout].map((stream) => {
    const bytes = new CappedBytes(HEAD_BYTES, TAIL_BYTES)
    stream.on('data', (chunk: Buffer) => bytes.add(chunk))
    return { stream, bytes }
  })
  let timedOut = false
  let timer = setTimeout(
    () => {
      timedOut = true
      if (job) void job.end()
      else if (child.pid !== undefined) killWithChildren(child.pid)
    },
    Math.min(seconds * 1000, LONGEST_TIMER_MS),
  )
  child.once('exit', () => {
    clearTimeout(timer)
    timer = setTimeout(() => setImmediate(() => streams.forEach(({ stream }) => stream.destroy())), GRACE_MS)
  })
  const { exitCode, signal = crashOf(exitCode), originalMessage } = await child
  clearTimeout(timer)
  await job?.end()
  const lines = streams.flatMap(({ bytes }) => linesOf(bytes.text()))
  if (child.pid === undefined && originalMessage) lines.push(originalMessage)
  return { lines, truncated: streams.some(({ bytes }) => bytes.truncated), exitCode, signal, timedOut }
}

function linesOf(text: string): string[] {
  const trimmed = text.trimEnd()
  return trimmed === '' ? [] : trimmed.split('\n').map((line) => line.trimEnd())
}
