/** The files that a person chose. A browser's uploads are laid out in a folder, and from there on are read as paths. */
import { mkdir, mkdtemp, realpath, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join, parse, sep } from 'node:path'
import { badInput, InputError } from '../../diagnostics/diagnostic.ts'
import type { Upload } from '../../io/read-file.ts'
import { hashOf } from '../../store/hash.ts'
import { removeScratch } from '../../verifiers/clear-away.ts'
import { placeOf } from './paths.ts'

export interface ChosenFiles {
  paths: string[]
  uploads: Upload[]
}

export interface Chosen {
  paths: string[]
  /** Equal for the same paths, or for the same uploads. */
  place: string
  /** Takes the temporary folder out of the paths in some data. */
  asChosen<Data>(data: Data): Data
}

export const onDisk = (paths: string[]): Chosen => ({ paths, place: placeOf(paths), asChosen: (data) => data })

/** Gives the paths of what was chosen: the files and folders at the top. */
async function layOut(uploads: Upload[], folder: string): Promise<string[]> {
  const tops = new Set<string>()
  // A browser does not say where single files lay, so a project file among them is given one folder with them all.
  const project = uploads.map(({ name }) => parse(name)).find(({ dir, ext }) => !dir && /^\.plcproj$/i.test(ext))
  for (const { name, base64 } of uploads) {
    const parts = [project?.name ?? '', ...name.split(/[\\/]/)].filter((part) => !['', '.', '..'].includes(part))
    const path = join(folder, ...parts)
    try {
      await mkdir(dirname(path), { recursive: true })
      await writeFile(path, Buffer.from(base64, 'base64'), { flag: 'wx' })
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      const cause = code === 'EEXIST' ? 'Two of the files have this name' : `The upload cannot be kept (${code})`
      throw badInput('FILE001', cause, { file: name })
    }
    tops.add(join(folder, parts[0]))
  }
  return [...tops]
}

export async function withChosen<Result>(
  { paths, uploads }: ChosenFiles,
  work: (chosen: Chosen) => Promise<Result>,
): Promise<Result> {
  if (paths.length + uploads.length === 0) throw badInput('API006', 'There are no files to import')
  if (uploads.length === 0) return work(onDisk(paths))
  if (paths.length > 0) throw badInput('API006', 'Give either paths or uploads')
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'scanbench-upload-')))
  const shorten = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replaceAll(folder + sep, '').replaceAll(folder, '') : value
  const asChosen = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data, shorten))
  try {
    return await work({ paths: await layOut(uploads, folder), place: `upload ${hashOf(uploads)}`, asChosen })
  } catch (error) {
    throw error instanceof InputError ? new InputError(asChosen(error.diagnostics)) : error
  } finally {
    await removeScratch(folder)
  }
}
