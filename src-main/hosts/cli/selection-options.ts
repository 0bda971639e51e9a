import { InvalidArgumentError, Option, type Command, type OptionValues } from 'commander'
import { badInput } from '../../diagnostics/diagnostic.ts'
import { FEATURE_FORMS, isNarrowing, readFeature, STRATA, type Selection } from '../../suite/selection.ts'
import { collect, collectNames, seedNumber, wholeNumber } from './options.ts'

function collectFeatures(value: string, before?: string[]): string[] {
  const features = collectNames(value, before)
  if (!features.every(readFeature)) throw new InvalidArgumentError(`It must be ${FEATURE_FORMS}.`)
  return features
}

export function addSelectionOptions(command: Command, seeds = 'the sample'): Command {
  const options = [
    new Option('--task <name>', 'a project, program, property or program/property, with *; may repeat').argParser(
      collect,
    ),
    new Option('--kind <kind>', 'of property; may repeat').argParser(collectNames),
    new Option(
      '--feature <feature>',
      'such as floats, no-timers or "depth>=10"; may repeat, and all must hold',
    ).argParser(collectFeatures),
    new Option('--sample <count>', 'this many of the matching tasks, at random').argParser(wholeNumber),
    new Option('--evenly-by <what>', 'draw the sample from each in turn').choices(STRATA),
    new Option('--seed <number>', `picks ${seeds} (default: 1)`).argParser(seedNumber),
  ]
  for (const option of options) command.addOption(option.helpGroup('Choosing tasks:'))
  return command
}

export function selectionOf({ task, kind, feature, sample, evenlyBy, seed }: OptionValues): Selection | undefined {
  if (evenlyBy && !sample) throw badInput('API002', '--evenly-by needs --sample')
  const selection = { names: task, kinds: kind, features: feature, sample, evenlyBy, seed }
  return isNarrowing(selection) ? selection : undefined
}
