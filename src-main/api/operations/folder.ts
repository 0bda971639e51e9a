// Folders on the host's disk, for a window that has no paths of its own.
import { z } from 'zod'
import { copyOfExample, listFolder, stampOf } from '../../jobs/folders.ts'
import { outPath } from '../arguments.ts'
import { operation } from '../operation.ts'

export const list = operation(z.object({ path: outPath.optional() }), ({ path }) => listFolder(path))

export const stamp = operation(z.object({ path: outPath }), ({ path }) => stampOf(path))

export const example = operation(z.object({}), async () => ({ file: copyOfExample() }))
