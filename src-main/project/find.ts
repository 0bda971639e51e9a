import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { badInput } from '../diagnostics/diagnostic.ts'
import type { TaskFiles } from '../suite/read-tasks.ts'
import { PROJECT_FILE } from '../io/file-names.ts'

const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path)

/** The project file that these paths mean. A folder that has one means it, unless properties are given. */
export function projectAmong({ files = [], properties = [], propertyFile }: Partial<TaskFiles>): string | undefined {
  if (files.length === 0) return '.'
  if (files.length > 1 && files.some(isYaml))
    throw badInput('API008', 'A project file or a task file comes alone', {
      file: files.find(isYaml),
      help: 'It lists the other files itself.',
    })
  const isBare = files.length === 1 && properties.length === 0 && propertyFile === undefined
  return isYaml(files[0]) || (isBare && existsSync(join(files[0], PROJECT_FILE))) ? files[0] : undefined
}
