// Runs every section, one after another: `npm run benchmark`. For some: `npm run benchmark -- engine,lustre`.
// For one, with its options: `npm run benchmark -- engine --help`.
import { readdirSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { join } from 'node:path'
import { execaNode } from 'execa'

const SUFFIX = '.bench.ts'
const sections = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length))

const [list, ...options] = process.argv.slice(2)
const asked = list?.split(',') ?? sections
const unknown = asked.find((section) => !sections.includes(section))
if (unknown !== undefined) {
  console.error(`There is no section ${unknown}. The sections are: ${sections.join(', ')}`)
  process.exit(2)
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`)
for (const section of asked) {
  console.log(`\n## ${section}\n`)
  const { failed } = await execaNode(join(import.meta.dirname, section + SUFFIX), options, {
    stdio: 'inherit',
    reject: false,
  })
  if (failed) process.exitCode = 1
}
