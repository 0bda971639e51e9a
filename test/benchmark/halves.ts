import { createHash } from 'node:crypto'

const hashOf = (text) => createHash('sha256').update(text).digest()

/** By the name alone, so that no one chooses, and a longer list leaves the others where they are. */
export const halfOf = (name) => (hashOf(name.replace(/_\d$/, ''))[0] % 2 === 0 ? 'tune' : 'report')

/** The same for each seed, whatever the order of the items. */
export function sampleOf(items, count, seed, nameOf = ({ name }) => name) {
  const keyed = items.map((item) => ({ item, key: hashOf(`${seed} ${nameOf(item)}`).toString('hex') }))
  return keyed
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .slice(0, count || undefined)
    .map(({ item }) => item)
}
