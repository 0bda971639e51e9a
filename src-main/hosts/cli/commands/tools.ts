import type { Command, OptionValues } from 'commander'
import { indent, textTable } from '../../../io/text-table.ts'
import type { Cli } from '../cli.ts'
import { defineToolManagement } from './tool-management.ts'

export function define(command: Command, cli: Cli): void {
  defineToolManagement(command, cli)
  command.option('--advice', 'say how to install each missing tool').action(async (options: OptionValues) => {
    const { tools } = await cli.call('tools.list', {})
    cli.warn((await cli.call('fleet.definitions', {})).diagnostics)
    cli.print({ tools }, () => {
      const missing = tools.filter(({ installed }) => !installed)
      const rows = tools.map(({ id, installed, version, runForReal, versionsRun, description }) => [
        id,
        installed ? (version?.split(' ')[0] ?? 'installed') : 'missing',
        versionsRun?.join(', ') ?? (runForReal ? '' : 'never run'),
        description,
      ])
      const advice = options.advice
        ? missing.map(({ id, advice = '' }) => `${id}\n${indent(advice)}`)
        : missing.slice(0, 1).map(() => 'Add --advice to see how to install the missing tools.')
      return [textTable(['tool', 'version', 'tested with', 'description'], rows), ...advice].join('\n\n')
    })
  })
}
