/** JUnit's XML, in the part that Ant's schema and Jenkins' both allow. That has no place for a position but the texts. */
import { formatSpan } from '../../diagnostics/diagnostic.ts'
import { groupBy } from '../../io/group.ts'
import { assumedLines, verdictRemark } from '../../program/assumed.ts'
import { countsOf, isVacuous, type ProjectReport, type RequirementResult } from '../../project/report.ts'
import { escapeMarkup } from '../markup.ts'
import { detailLines, statusText } from './details.ts'

const ELEMENTS = { violated: 'failure', inconclusive: 'error', accepted: 'skipped', passed: 'skipped' }

const attributes = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined ? '' : ` ${name}="${escapeMarkup(String(value))}"`))
    .join('')

const textOf = (lines: string[]): string =>
  lines
    .flatMap((line) => line.split('\n'))
    .map(escapeMarkup)
    .join('\n')

function testCase(result: RequirementResult, classname: string): string {
  const { id, sentence, formula, status, verdict, seconds } = result
  const start = `    <testcase${attributes({ name: id === formula ? id : `${id}: ${sentence}`, classname, time: seconds.toFixed(3) })}`
  if (status === 'passed' && !isVacuous(result)) return `${start}/>`
  const element = ELEMENTS[status]
  const opening = `${element}${attributes({ message: statusText(result), type: element === 'skipped' ? undefined : verdict })}`
  return `${start}>\n      <${opening}>${textOf(detailLines(result))}</${element}>\n    </testcase>`
}

/** A test case that passes has no text of its own. */
function remarksOn(result: RequirementResult): string[] {
  const remarks = [verdictRemark(result), ...result.warnings, ...assumedLines(result)]
  return result.status === 'passed' ? remarks.flatMap((line) => (line ? `${result.id}: ${line}` : [])) : []
}

function testSuite(
  results: RequirementResult[],
  name: string,
  id: number,
  project: string,
  timestamp: string,
): string[] {
  const { violated: failures, inconclusive: errors, accepted } = countsOf(results)
  const skipped = accepted + results.filter(isVacuous).length
  const time = results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3)
  const about = {
    name,
    package: project,
    id,
    timestamp,
    hostname: 'localhost',
    tests: results.length,
    failures,
    errors,
    skipped,
    time,
  }
  return [
    `  <testsuite${attributes(about)}>`,
    '    <properties>',
    ...results.flatMap(({ id, position, span }) => {
      const place = position ?? span
      return place ? `      <property${attributes({ name: `position of ${id}`, value: formatSpan(place) })}/>` : []
    }),
    '    </properties>',
    ...results.map((result) => testCase(result, name)),
    `    <system-out>${textOf(results.flatMap(remarksOn))}</system-out>`,
    '    <system-err/>',
    '  </testsuite>',
  ]
}

/** A suite for each top. An inconclusive requirement is an error, and an accepted violation or a vacuous pass is skipped. */
export function toJunit({ name, results }: ProjectReport, now = new Date()): string {
  const timestamp = now.toISOString().slice(0, 19)
  const suites = [...groupBy(results, ({ top }) => top ?? name)].flatMap(([top, own], id) =>
    testSuite(own, top, id, name, timestamp),
  )
  return ['<?xml version="1.0" encoding="UTF-8"?>', '<testsuites>', ...suites, '</testsuites>', ''].join('\n')
}
