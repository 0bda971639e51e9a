import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { readSuite } from '../../src-main/suite/read-suite.ts'

const hashOf = (text) => createHash('sha256').update(text).digest()

/** By the name alone, so that no one chooses, and a longer list leaves the others where they are. `x_2` is a twin of `x`. */
export const halfOf = (name) => (hashOf(name.replace(/_\d$/, ''))[0] % 2 === 0 ? 'tune' : 'report')

/** The same for each seed, whatever the order of the items. */
export function sampleOf(items, count, seed, nameOf = ({ name }) => name) {
  const keyed = items.map((item) => ({ item, key: hashOf(`${seed} ${nameOf(item)}`).toString('hex') }))
  return keyed
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .slice(0, count || undefined)
    .map(({ item }) => item)
}

/** `root` holds a suite for each project. */
export async function harvestedTasks(root, half) {
  const projects = readdirSync(root).filter((name) => halfOf(name) === half)
  const files = projects.flatMap((name) => globSync('*.task.yml', { cwd: join(root, name), absolute: true }))
  const entries = []
  for (const file of files.sort())
    for (const { name, sources, top, properties } of (await readSuite(file)).programs)
      for (const { name: own, formula, settings = {}, truth, features } of properties) {
        const task = { sources, top, property: formula, assumptions: [], settings }
        entries.push({ name: `${name} ${own}`, project: name.split('/')[0], task, expected: truth?.verdict, features })
      }
  return entries
}
