import { describe, expect, test } from 'vitest'
import { searchTrios } from '../../src-main/cooperate/trios/search.ts'
import { buildChart } from '../../src-main/reports/charts/index.ts'
import { latexMacros } from '../../src-main/reports/macros.ts'
import { plotData } from '../../src-main/reports/plot-data.ts'
import { resultsPage } from '../../src-main/reports/results-page.ts'
import { Study } from '../../src-main/reports/study.ts'
import { toCsv } from '../../src-main/reports/tables/csv.ts'
import { scoreGroups } from '../../src-main/scoring/breakdown.ts'
import { groupedBy } from '../../src-main/scoring/clusters.ts'
import { combine } from '../../src-main/scoring/combine.ts'
import { compareTools } from '../../src-main/scoring/compare.ts'
import { measured, notesOnMeasure } from '../../src-main/scoring/measured.ts'
import { performanceOf } from '../../src-main/scoring/performance.ts'
import { scoreTools } from '../../src-main/scoring/score.ts'
import { matrixOf } from '../reports/samples.ts'

/** Each whole run takes a second more than its tool, whose memory is 100 MiB for each second. */
function timed(truths, tools, times, limits = { timeoutSeconds: 10 }) {
  const matrix = matrixOf(truths, tools)
  for (const column of matrix.tools) {
    const repeats = times[column.id].map((each) => [each].flat())
    column.limits = limits
    column.seconds = repeats.map(([first]) => first + 1)
    column.costs = repeats.map((tool) => ({ tool, total: tool.map((each) => each + 1), memory: [100 * tool[0]] }))
  }
  return matrix
}

const sample = () => timed('ttff-', { a: 'ttotu', b: 'tofot' }, { a: [1, 3, 9, 0.5, 1], b: [2, 9, [4, 8, 5], 9, 1] })

test('PAR-2, the virtual best and the tasks decided alone, worked by hand', () => {
  expect(performanceOf(measured(sample()))).toMatchObject([
    { right: 2, wrong: 1, alone: 1, totalSeconds: 4, medianSeconds: 2, par2: (1 + 3 + 20 + 20) / 4, largestMb: 300 },
    { right: 2, wrong: 0, alone: 1, totalSeconds: 7, par2: (2 + 20 + 5 + 20) / 4, spread: 4 / 5 },
    { tool: 'virtual best', right: 3, wrong: 0, totalSeconds: 9, par2: (1 + 3 + 5 + 20) / 4 },
  ])
  const { rows } = new Study(measured(sample())).table('alone').data
  expect(rows.map((row) => row.slice(0, 4).join())).toEqual([
    'a,task 1,true,true',
    'b,task 2,false,false',
    'b,task 4,true,',
  ])
})

test('without a limit there is no PAR-2', () => {
  expect(scoreTools(matrixOf('t', { a: 't' }, { a: [1] }))[0].par2).toBeNull()
})

test("one run without phases puts every tool on the whole run's time", () => {
  const matrix = sample()
  expect(scoreTools(measured(matrix))[0]).toMatchObject({ measure: 'tool', seconds: 13.5 })
  delete matrix.tools[1].costs[0].tool
  expect(scoreTools(measured(matrix))[0]).toMatchObject({ measure: 'total', seconds: 17.5 })
  expect(notesOnMeasure(measured(matrix))).toEqual([expect.stringContaining('whole run’s wall time')])
  expect(notesOnMeasure(measured(matrix, 'tool'), 'tool')).toEqual([expect.stringContaining('1 of 10')])
})

test.each([
  [undefined, 'the tool’s own wall time', 'timeout of 10 s', 10, 'a,1,1,task 0,tool,10'],
  ['total', 'the whole run’s wall time', 'timeout of 10 s', 10, 'a,1,2,task 0,total,10'],
  ['memory', 'the tool’s own peak memory', 'memory limit of 999 MiB', 999, 'a,1,100,task 0,memory,999'],
])('a plot by %s says so, draws its limit and gives its data', (measure, title, sentence, limit, line) => {
  const given = sample()
  for (const tool of given.tools) tool.limits = { timeoutSeconds: 10, memoryMb: 999 }
  const matrix = measured(given, measure)
  for (const id of ['cactus', 'times']) {
    const { caption, option } = buildChart({ id }, matrix, { theme: 'light', width: 600 })
    expect(caption).toContain(title)
    expect(caption).toContain(sentence)
    expect(option.series.at(-1).data[0].value[1]).toBe(limit)
  }
  expect(toCsv(plotData('cactus', matrix)).split('\n')[1]).toBe(line)
})

test('a task is in each group of features that fits it', () => {
  const matrix = matrixOf('tft', { a: 'ttt' })
  const plain = { floats: false, arrays: false, timers: false, loops: false, standIns: false, stateBits: 1 }
  matrix.tasks[0].features = { ...plain, statements: 99 }
  matrix.tasks[1].features = { ...plain, statements: 100, floats: true, timers: true, depth: 10 }
  expect(scoreGroups(matrix, 'feature').map(({ group, tools: [{ fn }] }) => `${group}: ${fn}`)).toEqual([
    ...['floats: 1', 'timers: 1', 'no such feature: 0', 'under 100 statements: 0', '100 to 999 statements: 1'],
    ...['depth 10 to 99: 1', 'unlabelled: 0'],
  ])
})

describe('tasks that are not independent', () => {
  /** Twelve tasks of four programs in two projects. */
  function clustered(tools) {
    const matrix = matrixOf('t'.repeat(12), tools)
    matrix.tasks.forEach((task, row) => Object.assign(task, { program: `p${row % 4}`, project: `q${row % 2}` }))
    return matrix
  }

  test('count once in a test and in an interval', () => {
    const matrix = clustered({ a: 't'.repeat(12), b: 'u'.repeat(12) })
    const byProject = groupedBy(matrix, 'project')
    expect(compareTools(matrix)).toMatchObject([{ onlyFirst: 12, clusters: 4, p: 2 / 16 }])
    expect(compareTools(byProject)).toMatchObject([{ clusters: 2, p: 2 / 4 }])
    // With no mistake in n trials, Wilson's upper end is z² / (n + z²).
    expect(scoreTools(matrix)[0].fprInterval.high).toBeCloseTo(3.8415 / 7.8415, 4)
    expect(scoreTools(byProject)[0].fprInterval.high).toBeCloseTo(3.8415 / 5.8415, 4)
  })

  test('a trio of external tools is chosen on one project and judged on the other', () => {
    const [all, none, even, odd] = ['tt', 'uu', 'tu', 'ut'].map((pair) => pair.repeat(6))
    const matrix = clustered({ builtin: all, 'abc-timed': all, a: none, b: none, c: none, x: even, y: odd })
    const search = searchTrios(groupedBy(matrix, 'project'), { externalOnly: true })
    expect(search).toMatchObject({ sharingEngine: ['builtin', 'abc-timed'], heldOut: { tn: 0, inconclusive: 12 } })
    expect(search.heldOut.folds.map(({ tools }) => tools.join(''))).toEqual(['aby', 'abx'])
    expect(search.trios[0]).toMatchObject({ tn: 12 })
    expect([search, searchTrios(matrix)].map(({ trios }) => trios.length)).toEqual([10, 35])
  })
})

describe('experiments together', () => {
  const part = (experiment, identities, tools, timeoutSeconds = 10) => {
    const times = Object.fromEntries(Object.keys(tools).map((id) => [id, [...identities].map(() => experiment)]))
    const matrix = timed('t'.repeat(identities.length), tools, times, { timeoutSeconds })
    return { experiment, identities: [...identities], matrix }
  }
  const columnsOf = ({ matrix }) =>
    matrix.tools.map(({ id, verdicts }) => `${id} ${verdicts.map(([first]) => first).join('')}`)

  test('one tool on other tasks is one column, in which the later run counts', () => {
    const together = combine([part(1, 'xy', { a: 'tu' }), part(2, 'zy', { a: 'ff' })])
    expect(columnsOf(together)).toEqual(['a tff'])
    expect(measured(together.matrix).tools[0].seconds).toEqual([1, 2, 2])
    expect(together.notes).toEqual([expect.stringContaining('1, of which 1 had another verdict')])
  })

  test('other tools or limits are columns of their own, on the tasks that all were given', () => {
    const together = combine([part(1, 'xyz', { a: 'tuf', b: 'ttt' }), part(2, 'zy', { a: 'ut' }, 60)])
    expect(columnsOf(together)).toEqual(['a #1 uf', 'b tt', 'a #2 tu'])
    expect(together.notes).toEqual([
      expect.stringContaining('1 of 3'),
      expect.stringContaining('different time limits'),
    ])
    expect(() => combine([part(1, 'x', { a: 't' }), part(2, 'y', { b: 't' })])).toThrow(/No task was given to every/)
  })

  test('other cores are other limits, and other repetitions are not', () => {
    const under = (limits) => {
      const later = part(2, 'x', { a: 'u' })
      later.matrix.tools[0].limits = { timeoutSeconds: 10, ...limits }
      return combine([part(1, 'x', { a: 't' }), later])
    }
    expect(columnsOf(under({ cores: 4 }))).toEqual(['a #1 t', 'a #2 u'])
    for (const limits of [{ cores: 4 }, { memoryMb: 500 }, { cpuSeconds: 5 }])
      expect(under(limits).notes).toEqual([expect.stringContaining('different limits')])
    expect(columnsOf(under({ cores: 1, repetitions: 3 }))).toEqual(['a u'])
    expect(performanceOf(measured(under({ repetitions: 3 }).matrix))[0].unsteady).toBe(0)
  })
})

test('macros give each figure, under keys that differ where the names do', () => {
  const matrix = measured(sample())
  ;[matrix.tools[0].id, matrix.tools[1].id] = ['A_1}', 'a 1']
  const figures = Object.fromEntries(
    [...latexMacros(new Study(matrix)).matchAll(/^\\expandafter\\def\\csname result@(.*)\\endcsname\{(.*)\}$/gm)].map(
      (found) => found.slice(1),
    ),
  )
  expect(figures).toMatchObject({
    ...{ tasks: '5', scored: '4', timeout: '10', 'tool/a-1/fnr-percent': '100.0\\%', 'tool/a-1/par2': '11.0' },
    ...{ 'tool/a-1-2/tp': '1', 'tool/virtual-best/right': '3', 'pair/tools': 'A\\_1\\} + a 1' },
  })
})

test('the page to publish keeps names as text, and has no local path and no link', () => {
  const matrix = measured(sample())
  Object.assign(matrix.tasks[0], { name: '/home/ada/secret/<script>x.st', assumed: '" onclick="alert(1)' })
  const page = resultsPage(new Study(matrix, { title: '</title><b>' }))
  expect(page.match(/<script>/g)).toHaveLength(1)
  expect(page).not.toMatch(/<b>|" onclick|\/home\/ada|src=|href=/)
  expect(page).toContain('>true FN<small>0.500 s</small>')
})
