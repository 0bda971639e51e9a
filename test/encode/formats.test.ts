import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { FORMATS, translate } from '../../src-main/encode/formats.ts'
import { commentText, Names } from '../../src-main/encode/names.ts'
import { apply, assign, constant, equal, read } from '../../src-main/program/build.ts'
import { INTEGER, intType, REAL, zeroOf } from '../../src-main/program/types.ts'
import { add, check, components, INT, longLoop, queryOf, timer, variable } from './models.ts'

function comparing(type) {
  const x = variable('x', type, 'input')
  return queryOf([x], [check(equal(read(x), constant(type, zeroOf(type))))])
}

async function refusing(query, settings) {
  const refused = []
  for (const format of FORMATS) {
    await translate(query, format, settings).catch((error) => {
      if (!error.isUnsupported) throw error
      refused.push(format)
    })
  }
  return refused
}

test.each([
  ['machine integers', comparing(INT), {}, []],
  ['modulo integers', comparing(INT), { integers: 'modulo' }, ['c', 'promela', 'aiger', 'btor2']],
  ['unbounded integers', comparing(INTEGER), {}, ['c', 'promela', 'aiger', 'btor2']],
  ['64-bit integers', comparing(intType(64, true)), {}, ['promela']],
  ['256-bit integers', comparing(intType(256, true)), {}, ['c', 'promela']],
  ['floats', comparing(REAL), {}, ['promela', 'btor2', 'smv', 'lustre']],
  ['dynamic arrays', components(5), { arrays: 'dynamic' }, ['aiger']],
  ['CTL with no monitor', { ...timer(3), ctl: { kind: 'atom' } }, {}, FORMATS],
])('the formats that cannot express %s say so', async (_, query, settings, formats) => {
  expect(await refusing(query, settings)).toEqual(formats)
})

test.each(['c', 'promela'])('%s takes as many operators in a row as a formula may have', async (format) => {
  const x = variable('x', INT, 'input')
  const tests = Array.from({ length: 2000 }, (_, at) => equal(read(x), constant(INT, BigInt(at))))
  const query = queryOf([x], [check(tests.reduce((any, each) => apply('or', [any, each])))])
  const { content } = await translate(query, format, {})
  expect(String(content).match(/\|\|/g)).toHaveLength(1999)
})

test('C comes with the property file and the task definition that BenchExec takes', async () => {
  const { content, companions } = await translate(timer(3), 'c', {})
  const [property, task] = companions('pump: [1].c')
  expect(content).toContain('EoC = 1;\n    check_property();')
  expect(property.content).toBe('CHECK( init(main()), LTL(G ! call(reach_error())) )\n')
  expect([task.name, parse(task.content)]).toEqual([
    'pump: [1].yml',
    {
      format_version: '2.0',
      input_files: 'pump: [[]1].c',
      properties: [{ property_file: property.name }],
      options: { language: 'C', data_model: 'LP64' },
    },
  ])
})

test.each([
  ['smv', 'INVARSPEC NAME no_cutoff'],
  ['lustre', '--%PROPERTY "no_cutoff" no_cutoff;'],
  ['btor2', ' cutoff\n'],
  ['aiger', 'o1 $cutoff'],
])('%s has a property for a loop that was cut off, only where there is one', async (format, mark) => {
  expect(String((await translate(longLoop(100), format, {})).content)).toContain(mark)
  expect(String((await translate(timer(3), format, {})).content)).not.toContain(mark)
})

test.each(['c', 'promela'])('a shared subexpression does not blow up the %s', async (format) => {
  const x = variable('x', INT, 'state')
  let value = read(x)
  for (let level = 0; level < 40; level++) value = apply('div', [add(value, value), value])
  expect((await translate(queryOf([x], [assign(x, value)]), format, {})).content.length).toBeLessThan(200_000)
})

test("users' names become distinct identifiers", () => {
  const names = new Names('v_')
  const given = ['a.b', 'a_b', 'A_B', 'a_b__2', 'Tür', '温度', '速度', 'a[-1]', 'a[1]', 'x'.repeat(99), 'x'.repeat(98)]
  const mangled = given.map((name) => names.of(name, name))
  expect(mangled.slice(0, 5)).toEqual(['v_a_b', 'v_a_b__2', 'v_A_B__3', 'v_a_b_2', 'v_Tur'])
  expect(new Set(mangled.map((name) => name.toLowerCase())).size).toBe(given.length)
  expect(mangled.filter((name) => !/^v_\w*$/.test(name))).toEqual([])
})

test("users' text cannot leave a comment", () => {
  expect(commentText('a */ b\\\n/*@ c *) %')).toBe('a __ b_____ c _) _')
})
