// The options that several commands share, and their translation into an operation's arguments.
import { InvalidArgumentError, Option, type Command, type OptionValues } from 'commander'
import type { Settings } from '../../program/task.ts'
import type { Limits } from '../../store/records.ts'
import { mergeSettings, SETTING_TEXTS } from '../../suite/setting-texts.ts'

export function collect(value: string, before: string[] = []): string[] {
  return [...before, value]
}

/** `--tool a --tool b` or `--tool a,b`. */
export function collectNames(value: string, before: string[] = []): string[] {
  return [...before, ...value.split(',').map((name) => name.trim())]
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text) || Number(text) === 0)
    throw new InvalidArgumentError('It must be a whole number above 0.')
  return Number(text)
}

export function seedNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of at most 9 digits.')
  return Number(text)
}

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, min: 60, h: 3600 }

export function seconds(text: string): number {
  const [, number, unit = 's'] = /^(\d*\.?\d+)\s*(ms|s|m|min|h)?$/.exec(text) ?? []
  const value = Number(number) * SECONDS_IN[unit]
  if (!(value > 0 && value < 1e9))
    throw new InvalidArgumentError('It must be seconds above 0, or a time such as 30min.')
  return value
}

export function addSettingOptions(command: Command): Command {
  for (const { flag, description, accepts, read } of SETTING_TEXTS) {
    const parse = (text: string, before: Settings = {}): Settings => {
      const setting = read(text.trim())
      if (!setting) throw new InvalidArgumentError(`It must be ${accepts}.`)
      return mergeSettings(before, setting)
    }
    command.addOption(new Option(flag, `${description}; ${accepts}`).argParser(parse).helpGroup('Settings:'))
  }
  return command
}

export function settingsOf(options: OptionValues): Settings {
  return Object.assign({}, ...SETTING_TEXTS.map(({ key }) => options[key]))
}

const FILES = 'the program and its libraries: files, folders or zips'

/** With `takesProject`, the files may be a project file, or none. */
export function addProgramOptions(command: Command, takesProject = false): Command {
  command
    .argument(
      takesProject ? '[files...]' : '<files...>',
      takesProject ? `${FILES}; or a project file or task file (default: scanbench.yml)` : FILES,
    )
    .option('--top <name>', 'the POU to run (default: the one that nothing calls)')
  return addSettingOptions(command)
}

export interface ProgramArguments {
  files: string[]
  top?: string
  settings: Settings
}

export function programArguments(files: string[], options: OptionValues): ProgramArguments {
  return { files, top: options.top, settings: settingsOf(options) }
}

/** For every command that takes its tasks as `check` does. */
export function addTaskOptions(command: Command, takesProject = false): Command {
  return addProgramOptions(command, takesProject)
    .option('--property <formula>', 'such as "always NOT (A AND B)"; may repeat (default: those in the file)', collect)
    .option('--properties <file>', 'a task file, a YAML file of properties, or a text file with one in each line')
    .option('--security', 'add the generated security checks')
    .option('--assume <expression>', 'restricts the inputs; may repeat', collect)
}

export interface TaskArguments extends ProgramArguments {
  properties?: string[]
  propertyFile?: string
  security?: boolean
  assumptions?: string[]
}

export function taskArguments(files: string[], options: OptionValues): TaskArguments {
  const { property: properties, properties: propertyFile, security, assume: assumptions } = options
  return { ...programArguments(files, options), properties, propertyFile, security, assumptions }
}

export function forceOption(): Option {
  return new Option('--force', 'replace files that you did not name; never an input or a workspace')
}

export function addLimitOptions(command: Command): Command {
  return command
    .option('--timeout <seconds>', 'wall time for each run (default: 60)', seconds)
    .option('--cpu-time <seconds>', "CPU time for all of a run's processes together", seconds)
    .option('--memory <MB>', "memory for all of a run's processes together", wholeNumber)
    .option('--cores <number>', 'for each run (default: 1; in check, up to 4 that the other runs leave)', wholeNumber)
    .option('--jobs <number>', 'runs at a time (default: as many as the cores allow)', wholeNumber)
}

export function limitsOf({ timeout, cpuTime, memory, cores, repeat }: OptionValues): Partial<Limits> {
  return {
    timeoutSeconds: timeout,
    cpuSeconds: cpuTime,
    memoryMb: memory,
    ...(cores && { cores }),
    ...(repeat > 1 && { repetitions: repeat }),
  }
}
