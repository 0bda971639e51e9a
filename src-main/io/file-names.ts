import { extname } from 'node:path'

export const extensionOf = (path: string): string => extname(path).toLowerCase()

/** Version control, dependencies, and what macOS and TwinCAT leave beside the sources. */
export function isClutter(name: string): boolean {
  return /^\.[^.]/.test(name) || ['__MACOSX', 'node_modules', '_Boot', '_CompileInfo', '_Libraries'].includes(name)
}

const fileName = (name: string): string => name.replace(/[^\p{L}\p{N}_~-]+/gu, '_').slice(0, 100)

/** Gives each name a file name of its own, also where the file system ignores case. */
export function fileNamer(): (name: string) => string {
  const taken = new Set<string>()
  return (name) => {
    let unique = fileName(name)
    for (let number = 2; taken.has(unique.toLowerCase()); number++) unique = `${fileName(name)}_${number}`
    taken.add(unique.toLowerCase())
    return unique
  }
}

export const PROJECT_FILE = 'scanbench.yml'

export const isTaskFile = (path: string): boolean => /\.task\.ya?ml$/i.test(path)

/** By its name, `scanbench.yml` or such as `line2.scanbench.yml`. */
export const isProjectFile = (path: string): boolean => /(?:^|[\\/.])scanbench\.ya?ml$/i.test(path)
