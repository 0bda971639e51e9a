// Version 1.0 of the format: an automaton in GraphML.
import type { SourceFile } from '../../../diagnostics/diagnostic.ts'
import { childrenNamed, descendants, parseXml, textOf, type XmlElement } from '../../../io/xml.ts'
import type { Query } from '../../../program/query.ts'
import type { Witness } from '../../../program/witness.ts'
import { PROPERTY_FILE } from '../../formats.ts'
import type { CEncoding } from '../encode.ts'
import { cTypeOf } from '../types.ts'
import { notAViolationWitness, type Claim, type Claims } from './claims.ts'
import { creationTime, hashOfProgram, resultIs, visitsOf, type Visit } from './visits.ts'

const KEYS = {
  graph: [
    ...['witness-type', 'sourcecodelang', 'producer', 'specification'],
    ...['programfile', 'programhash', 'architecture', 'creationtime'],
  ],
  node: ['entry', 'violation'],
  edge: ['startline', 'assumption', 'assumption.resultfunction'],
}

function data(key: string, value: string | number | boolean): string {
  return `<data key="${key}">${String(value).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</data>`
}

function guardsOf({ line, drawn }: Visit): string {
  if (!drawn) return data('startline', line)
  const from = `__VERIFIER_nondet_${cTypeOf(drawn.type).nondet}`
  return data('startline', line) + data('assumption', resultIs(drawn)) + data('assumption.resultfunction', from)
}

function declaration(owner: string, key: string): string {
  const type = owner === 'node' ? 'boolean' : key === 'startline' ? 'int' : 'string'
  const fallback = owner === 'node' ? '<default>false</default>' : ''
  return `  <key id="${key}" for="${owner}" attr.name="${key}" attr.type="${type}">${fallback}</key>`
}

/** One path with an edge for each cycle and each free value. `encoding` is that of `query`, saved as `fileName`. */
export function graphmlWitness(query: Query, witness: Witness, encoding: CEncoding, fileName: string): string {
  const visits = visitsOf(query, witness, encoding)
  const about = {
    'witness-type': 'violation_witness',
    sourcecodelang: 'C',
    producer: 'ScanBench',
    specification: PROPERTY_FILE.content.trim(),
    programfile: fileName,
    programhash: hashOfProgram(encoding),
    architecture: '64bit',
    creationtime: creationTime(),
  }
  return [
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">',
    ...Object.entries(KEYS).flatMap(([owner, keys]) => keys.map((key) => declaration(owner, key))),
    '  <graph edgedefault="directed">',
    ...Object.entries(about).map(([key, value]) => `    ${data(key, value)}`),
    `    <node id="q0">${data('entry', true)}</node>`,
    ...visits.flatMap((visit, index) => [
      `    <node id="q${index + 1}">${index + 1 === visits.length ? data('violation', true) : ''}</node>`,
      `    <edge source="q${index}" target="q${index + 1}">${guardsOf(visit)}</edge>`,
    ]),
    '  </graph>',
    '</graphml>',
    '',
  ].join('\n')
}

const dataOf = (element: XmlElement | undefined): Record<string, string | undefined> =>
  Object.fromEntries(childrenNamed(element, 'data').map((each) => [each.attributes.key, textOf(each).trim()]))

/** Along a shortest path from the entry to a violation. */
export function graphmlClaims(source: SourceFile): Claims {
  const [graph] = descendants(parseXml(source), 'graph')
  const about = dataOf(graph)
  const marked = (key: string): (string | undefined)[] =>
    childrenNamed(graph, 'node').flatMap((node) => (dataOf(node)[key] === 'true' ? [node.attributes.id] : []))
  const leaving = new Map<string | undefined, XmlElement[]>()
  for (const edge of childrenNamed(graph, 'edge')) {
    const edges = leaving.get(edge.attributes.source) ?? []
    leaving.set(edge.attributes.source, edges)
    edges.push(edge)
  }
  // A map is iterated in order, with what is added meanwhile.
  const reachedBy = new Map<string | undefined, XmlElement | undefined>(
    marked('entry').map((node) => [node, undefined]),
  )
  for (const [node] of reachedBy) {
    for (const edge of leaving.get(node) ?? []) {
      if (!reachedBy.has(edge.attributes.target)) reachedBy.set(edge.attributes.target, edge)
    }
  }
  const end = marked('violation').find((node) => reachedBy.has(node))
  if (end === undefined) throw notAViolationWitness(source, 'no path leads from its entry to a violation')
  const claims: Claim[] = []
  for (let edge = reachedBy.get(end); edge; edge = reachedBy.get(edge.attributes.source)) {
    const { startline, assumption = '' } = dataOf(edge)
    claims.push({ line: Number(startline), condition: assumption })
  }
  return { claims: claims.reverse(), hashes: about.programhash ? [about.programhash] : [] }
}
