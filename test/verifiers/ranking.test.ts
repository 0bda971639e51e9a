import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { resourcePath } from '../../src-main/io/locations.ts'
import { rankStability, rankTools } from '../../src-main/reports/charts/tool-ranking.ts'
import { SHIPPED_TOOLS } from '../../src-main/verifiers/catalogue.ts'
import { CRITERIA } from '../../src-main/verifiers/ranking/criteria.ts'
import { loadToolFacts } from '../../src-main/verifiers/ranking/database.ts'
import { entryFor } from '../../src-main/verifiers/ranking/rank.ts'
import { readWeights } from '../../src-main/verifiers/ranking/weights.ts'
import { useFolders, useSessions } from '../api/workbench.ts'

const newFolder = useFolders()
const newSession = useSessions(newFolder)

const having = (tool, facts) => ({
  tool,
  name: tool,
  facts: Object.fromEntries(Object.entries(facts).map(([id, value]) => [id, { value }])),
})

const TOOLS = [
  having('none', { a: null, b: false }),
  having('pair', { a: true, b: true }),
  having('one', { c: true }),
  having('all', { a: true, b: true, c: true }),
]

test('a score is the sum of the weights that a tool meets, and ties share a rank', () => {
  const ranked = rankTools(TOOLS, { a: 0.1, b: 0.2, c: 0.3 })
  expect(ranked.map(({ tool, score, rank }) => [tool, score, rank])).toEqual([
    ['all', 0.6, 1],
    ['one', 0.3, 2],
    ['pair', 0.3, 2],
    ['none', 0, 4],
  ])
  expect(ranked[2].criteria).toEqual({ a: 0.1, b: 0.2, c: 0 })
})

test('a tool that meets more than all others never moves, while a tie breaks either way', () => {
  const weights = { a: 1, b: 1, c: 2 }
  const stability = rankStability(TOOLS, weights)
  expect(stability.all).toEqual({ best: 1, worst: 1, same: 1 })
  expect(stability.one).toMatchObject({ best: 2, worst: 3 })
  expect(stability.one.same).toBeCloseTo(0.5, 1)
  expect(rankStability(TOOLS.toReversed(), weights)).toEqual(stability)
  expect(rankStability(TOOLS, weights, 2)).not.toEqual(stability)
})

test('every external tool has an entry, and every known fact a source', async () => {
  const database = await loadToolFacts()
  const external = SHIPPED_TOOLS.filter(({ family }) => family !== 'builtin')
  expect(external.filter(({ id }) => !entryFor(database, id))).toEqual([])
  const known = database.flatMap(({ facts }) => Object.values(facts)).filter(({ value }) => value !== null)
  expect(known.filter(({ value, source, note }) => typeof value !== 'boolean' || !source || !note)).toEqual([])

  const { tools } = parse(readFileSync(resourcePath('tools', 'features.yml'), 'utf8'))
  const stated = Object.values<{ facts?: object }>(tools).flatMap(({ facts = {} }) => Object.entries(facts))
  expect(stated.filter(([id, fact]) => fact.length !== 3 || !CRITERIA.some((each) => each.id === id))).toEqual([])
  const names = ['cbmc-bounded', 'ESBMC incr', 'cbmcx', 'vote:cbmc+spin']
  expect(names.map((name) => entryFor(database, name)?.tool)).toEqual(['cbmc', 'esbmc-incr', undefined, undefined])
})

test.each([
  ['w.yml', 'tr2: 2.5\nOpen source: 0'],
  ['w.json', '{"weights": {"TR2": "2.5", "open_source": 0}}'],
  ['w.csv', 'Our weights\ncriterion;weight\nReal time;2,5\nopen-source;0'],
  ['w.csv', 'TR2,2.5\nopen-source,0'],
])('weights in %s: %j', (path, text) => {
  expect(readWeights({ path, text })).toEqual({ TR2: 2.5, 'open-source': 0 })
})

test.each([
  ['TR1: 1\nTR9: 1', /w.yml:2[^]*no criterion "TR9"|no criterion "TR9"[^]*w.yml:2/],
  ['TR1: -1', 'cannot be -1'],
  ['TR1: .nan', 'cannot be NaN'],
  ['TR1:', 'cannot be null'],
  ['TR1: 1\nmodular: 2', 'twice'],
  ['', 'not a list of weights'],
])('%j is refused', (text, cause) => {
  expect(() => readWeights({ path: 'w.yml', text })).toThrow(cause)
})

test('ranking needs no workspace, and follows the weights', async () => {
  const session = newSession()
  const { tools, notes } = await session.call('ranking.rank', { weights: { TR2: 1000 } })
  expect(tools.slice(0, 3).map(({ tool }) => tool)).toEqual(['theta', 'eldarica', 'nuxmv'])
  expect(notes.join(' ')).toMatch(/weights are ours.*model-labelled/)
  expect(existsSync(session.workspacePath)).toBe(false)
})

test('measured rates stand beside the score, and table 4 takes the best-ranked tools', async () => {
  const table =
    'task,truth,builtin,spin,cbmc-bounded,brick,cpachecker\na,true,true,true,false,true,true\nb,false,false,false,true,false,false\nc,false,false,false,false,false,false'
  const paths = [join(newFolder({ 'verdicts.csv': table }), 'verdicts.csv')]
  const session = newSession()
  const { experiment } = await session.call('report.importResults', { paths })
  const { tools } = await session.call('ranking.rank', {})
  expect(tools.find(({ tool }) => tool === 'cbmc')?.measured).toMatchObject([
    { tool: 'cbmc-bounded', fpr: 1, fnr: 0.5 },
  ])
  const table4 = JSON.stringify(await session.call('report.table', { subject: { kind: 'table4', experiment } }))
  expect(table4).toMatch(/cpachecker.*cbmc-bounded.*brick/)
  expect(table4).not.toMatch(/builtin|spin/)
})
