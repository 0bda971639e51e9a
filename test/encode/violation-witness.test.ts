import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { childrenNamed, descendants, parseXml, textOf } from '../../src-main/io/xml.ts'
import { replayWitness, witnessFiles } from '../../src-main/jobs/witness-files.ts'
import { taskOf } from '../verifiers/stand-ins.ts'

const TRACE = [
  { $cycle: 1, Go: true, Step: -3 },
  { $cycle: 3, Go: true, Step: -1 },
]

test('a witness is one path that names each draw by its line, with left-out cycles filled in', async () => {
  const files = Object.fromEntries(
    (await witnessFiles({ task: taskOf(), trace: TRACE })).map(({ name, text }) => [name, text]),
  )
  expect(Object.keys(files).sort()).toEqual([
    'model.c',
    'model.yml',
    'unreach-call.prp',
    'witness.graphml',
    'witness.yml',
  ])
  expect(files['witness.graphml']).toContain(createHash('sha256').update(files['model.c']).digest('hex'))

  const root = parseXml({ path: 'witness.graphml', text: files['witness.graphml'] })
  const lines = files['model.c'].split('\n')
  const steps = descendants(root, 'edge').map((edge) => {
    const [line, assumption = '', from] = childrenNamed(edge, 'data').map(textOf)
    return lines[Number(line) - 1].trim().replace(`${from}()`, assumption.replace('\\result == ', ''))
  })
  expect(steps).toEqual([-3, -3, -1].flatMap((step) => ['EoC = 0;', 'v_Go = 1;', `v_Step = ${step};`]))
  expect(descendants(root, 'node').map((node) => childrenNamed(node, 'data').length)).toEqual([
    1, 0, 0, 0, 0, 0, 0, 0, 0, 1,
  ])
})

test('a trace that is no violation gives no witness', async () => {
  await expect(witnessFiles({ task: taskOf(), trace: TRACE.slice(0, 1) })).rejects.toThrow('does not reproduce')
})

const filesOf = async (task = taskOf(), trace = TRACE) =>
  Object.fromEntries((await witnessFiles({ task, trace })).map(({ name, text }) => [name, text]))
const replayed = (text, task = taskOf()) => replayWitness({ task, source: { path: 'witness', text } })

test('in YAML, a call is located by its closing parenthesis, and the target is the call of reach_error', async () => {
  const files = await filesOf()
  const [{ entry_type, metadata, content }] = parse(files['witness.yml'])
  expect([entry_type, metadata.format_version]).toEqual(['violation_sequence', '2.0'])
  expect(metadata.task.input_file_hashes['model.c']).toBe(createHash('sha256').update(files['model.c']).digest('hex'))
  const lines = files['model.c'].split('\n')
  const steps = content.map(({ segment: [{ waypoint }] }) => {
    const { line, column } = waypoint.location
    return [waypoint.type, lines[line - 1].slice(column - 1, column + 10), waypoint.constraint?.value]
  })
  expect(steps).toEqual([
    ...[-3, -3, -1].flatMap((step) => [
      ['assumption', 'EoC = 0;', '1'],
      ['function_return', ');', '\\result == 1'],
      ['function_return', ');', `\\result == ${step}`],
    ]),
    ['target', 'reach_error', undefined],
  ])
})

describe('reading a witness', () => {
  const stepsOf = ({ trace }) => trace.map(({ Step }) => Step)

  test.each(['witness.graphml', 'witness.yml'])('%s gives back the extremes of each type', async (name) => {
    const text = 'PROGRAM P VAR_INPUT a : LINT; b : ULINT; r : REAL; n : LREAL; END_VAR ; END_PROGRAM'
    const task = taskOf('never a < -9223372036854775807 AND b > 18446744073709551614 AND r < -0.5 AND n <> n', text)
    const row = { a: '-9223372036854775808', b: '18446744073709551615', r: -1.25, n: 'NaN' }
    const files = await filesOf(task, [{ $cycle: 1, ...row }])
    expect(await replayed(files[name], task)).toMatchObject({ confirmed: true, cycles: 1, trace: [row] })
  })

  async function sequence(...waypoints) {
    const lines = (await filesOf())['model.c'].split('\n')
    const content = waypoints.map(([type, start, value, action = 'follow']) => {
      const line = lines.findIndex((each) => each.trim().startsWith(start)) + 1
      return { segment: [{ waypoint: { type, action, constraint: { value }, location: { line } } }] }
    })
    return JSON.stringify([{ entry_type: 'violation_sequence', content }])
  }

  // As create_waypoint in ESBMC a670194df9 writes them: no mark of a cycle.
  test('cycles are told apart where the inputs start over', async () => {
    const cycle = (step) => [
      ['function_return', 'v_Go =', '\\result == 1'],
      ['function_return', 'v_Step =', `\\result == ${step}`],
      ['function_return', 'v_Step =', '\\result == 9', 'avoid'],
    ]
    expect(stepsOf(await replayed(await sequence(...cycle(-4), ...cycle(-5))))).toEqual([-4, -5])
  })

  test('an assumption tells of the statement before it', async () => {
    const text = await sequence(
      ['assumption', 'v_Step =', 'v_Go == (1)'],
      ['assumption', 'scan_cycle();', '( v_Step == -9 )'],
    )
    expect(stepsOf(await replayed(text))).toEqual([-9])
  })

  test('one that leads to no violation is not confirmed', async () => {
    const text = await sequence(
      ['function_return', 'v_Go =', '\\result == 1'],
      ['function_return', 'v_Step =', '\\result == 2'],
    )
    expect(await replayed(text)).toEqual({ confirmed: false })
  })

  test('one about another program is refused', async () => {
    await expect(replayed((await filesOf())['witness.yml'], taskOf('always Count > -8'))).rejects.toThrow('TOOL042')
  })

  test.each([
    ['', /TOOL041.*no entry/],
    ['- entry_type: invariant_set', /TOOL041.*no entry/],
    ['- entry_type: violation_sequence\n  content:\n    - segment: 3', /witness:3:.*TOOL041.*segment/],
    ['<graphml><graph><node id="a"><data key="entry">true</data></node></graph></graphml>', /TOOL041.*no path/],
  ])('%j is bad input', async (text, message) => {
    await expect(replayed(text)).rejects.toThrow(message)
  })
})
