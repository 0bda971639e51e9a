import { basename } from 'node:path'
import { readTextFile } from '../io/read-file.ts'
import type { Settings } from '../program/task.ts'

async function withText<Named extends { file?: string; text?: string }>(named: Named): Promise<Named> {
  if (named.file === undefined || named.text !== undefined) return named
  return { ...named, file: basename(named.file), text: (await readTextFile(named.file)).text }
}

/** Reads the files that replace POUs, and the plant model. Their text is then part of the task, and their folder is not. */
export async function withReplacementsRead(settings: Settings): Promise<Settings> {
  const { replace, plant } = settings
  return {
    ...settings,
    ...(replace && { replace: await Promise.all(replace.map(withText)) }),
    ...(plant && { plant: await withText(plant) }),
  }
}
