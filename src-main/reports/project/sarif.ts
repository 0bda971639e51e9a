/** SARIF 2.1.0. Each requirement is a rule, and each that needs attention a result: viewers show every result as a finding. */
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import manifest from '../../../package.json' with { type: 'json' }
import { lineSpan, type Span } from '../../diagnostics/diagnostic.ts'
import { isTableName } from '../../io/table-file.ts'
import { isVacuous, type ProjectReport, type RequirementResult } from '../../project/report.ts'
import { detailLines, statusText } from './details.ts'

type Json = Record<string, unknown>

const ROOT = '%SRCROOT%'
const LEVELS = { violated: 'error', accepted: 'error', inconclusive: 'warning', passed: 'note' }

/** In a message, square brackets make a link and braces a placeholder (sections 3.11.5 and 3.11.6). */
const message = (text: string): Json => ({
  text: text.replace(/[{}]/g, '$&$&').replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]'),
})

function locationOf({ file, line, column, endLine, endColumn, element }: Span, root: string): Json {
  const path = relative(root, resolve(file))
  const isInside = !isAbsolute(path) && path.split(sep)[0] !== '..'
  const artifactLocation = isInside
    ? { uri: path.split(sep).map(encodeURIComponent).join('/'), uriBaseId: ROOT }
    : { uri: pathToFileURL(file).href }
  const region = isTableName(file) ? { startLine: line } : { startLine: line, startColumn: column, endLine, endColumn }
  return {
    physicalLocation: { artifactLocation, region },
    logicalLocations: element && [
      {
        name: `${element.unit ?? 'network'} ${element.network}`,
        fullyQualifiedName: `${element.pou}, ${element.unit ?? 'network'} ${element.network}`,
      },
    ],
  }
}

function ruleOf({ id, sentence, reading, formula, status, verdict, evidence }: RequirementResult): Json {
  return {
    id,
    shortDescription: message(sentence),
    fullDescription: message(reading),
    properties: { formula, status, verdict, evidence },
  }
}

function resultOf(result: RequirementResult, ruleIndex: number, fallback: string, root: string): Json[] {
  const { id, sentence, status, warnings, accepted, position, span } = result
  if (status === 'passed' && warnings.length === 0) return []
  const place =
    (status === 'inconclusive' || status === 'passed' ? (span ?? position) : (position ?? span)) ??
    lineSpan(fallback, 1)
  const other = [position, span].find((each) => each && each !== place)
  return [
    {
      ruleId: id,
      ruleIndex,
      level: isVacuous(result) ? 'warning' : LEVELS[status],
      message: message([`${id} is ${statusText(result)}. ${sentence}`, ...detailLines(result)].join('\n')),
      locations: [locationOf(place, root)],
      relatedLocations: other && [
        { id: 1, ...locationOf(other, root), message: message(other === span ? 'The requirement' : 'The code') },
      ],
      partialFingerprints: { 'requirement/v1': id },
      suppressions: accepted ? [{ kind: 'external', status: 'accepted', justification: accepted }] : [],
      properties: { status },
    },
  ]
}

/** Paths are relative to `root`, which a pipeline wants to be the repository's. */
export function toSarif({ results, counts, file, sources }: ProjectReport, root = process.cwd()): string {
  const run = {
    tool: { driver: { name: 'ScanBench', version: manifest.version, rules: results.map(ruleOf) } },
    originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(root + sep).href } },
    columnKind: 'utf16CodeUnits',
    results: results.flatMap((result, index) => resultOf(result, index, file ?? sources[0], root)),
    properties: { counts },
  }
  const $schema = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json'
  return `${JSON.stringify({ $schema, version: '2.1.0', runs: [run] }, null, 2)}\n`
}
