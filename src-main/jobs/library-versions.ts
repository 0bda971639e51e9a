/** Compares a POU of a library with its earlier self, or with its namesake in another library. */
import { badInput, type SourceFile } from '../diagnostics/diagnostic.ts'
import { diffVersions, type Diff } from '../project/diff.ts'
import { readFileVersion } from '../store/library-files.ts'
import { listPous, readPou } from '../store/pous.ts'
import { readSourceSet } from '../store/sources.ts'
import type { JobContext } from './jobs.ts'

/** `files` are versions of files, which take the place of the current ones. */
type Earlier = { files: number[] } | { library: number }

export async function diffInLibrary({ pou, old }: { pou: number; old: Earlier }, context: JobContext): Promise<Diff> {
  const workspace = await context.workspace()
  const { name: top, sourceSet } = await readPou(workspace, pou)
  const sources = await readSourceSet(workspace, sourceSet)
  const earlier = async (): Promise<SourceFile[]> => {
    if ('files' in old) {
      const versions = await Promise.all(old.files.map((file) => readFileVersion(workspace, file)))
      return sources.map((source) => versions.find(({ path }) => path === source.path) ?? source)
    }
    const namesake = (await listPous(workspace, old.library)).find(
      ({ name }) => name.toUpperCase() === top.toUpperCase(),
    )
    if (!namesake) throw badInput('API008', `The other library has no POU named ${top}`)
    return readSourceSet(workspace, namesake.sourceSet)
  }
  return diffVersions(
    { old: { sources: await earlier() }, new: { sources }, top, settings: {}, assumptions: [] },
    context,
  )
}
