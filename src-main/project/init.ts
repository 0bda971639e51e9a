/** Writes a first project file from what the import finds. */
import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { stringify } from 'yaml'
import { badInput, type Diagnostic } from '../diagnostics/diagnostic.ts'
import { writeOutputs, type OutRequest } from '../io/outputs.ts'
import { count, firstNames } from '../io/text-table.ts'
import { readSources } from '../language/read-sources.ts'
import { assumedLines } from '../program/assumed.ts'
import type { Settings } from '../program/task.ts'
import { libraryName } from '../suite/library/paths.ts'
import { withReplacementsRead } from '../suite/replacements.ts'
import { settingsAsWritten } from '../suite/setting-texts.ts'
import type { Findings } from './findings.ts'
import type { ProjectContext } from './jobs.ts'
import { withoutModels } from './plan.ts'
import { PROJECT_FILE } from '../io/file-names.ts'
import { modelFilesOf } from './project.ts'
import { SCHEMA_FILE, schemaText } from './schema.ts'

export interface InitRequest extends OutRequest {
  files: string[]
  top?: string
  settings: Settings
}

export interface Initialised extends Findings {
  file: string
  text: string
  notes: Diagnostic[]
}

const NAMES_SHOWN = 12
const COMMENT_WIDTH = 110

const some = (names: string[]): string => firstNames(names, NAMES_SHOWN)

const yaml = (value: unknown): string[] => stringify(value, { lineWidth: 0 }).trimEnd().split('\n')

/** A line break in a name from the files must not end the comment. */
const commented = (lines: string[], indent = ''): string[] =>
  lines.map((line) => `${indent}# ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')}`)

const remark = (text: string): string[] =>
  commented(text.match(new RegExp(`\\S.{0,${COMMENT_WIDTH}}(?=\\s|$)|\\S+`, 'gs')) ?? [])

const listed = (label: string, names: string[]): string[] =>
  names.length > 0 ? remark(`${label}: ${some(names)}`) : []

function examplesOf({ inputs, outputs, switches, blocks }: Findings): string[] {
  const isSwitch = new Set(switches)
  const [input = 'Stop'] = inputs.filter((name) => isSwitch.has(name))
  const [output = 'Motor', other = input] = outputs.filter((name) => isSwitch.has(name))
  const examples = [
    { id: 'R2', sentence: 'Your own words.', formula: `always ${input} -> NOT ${output}` },
    { id: 'R3', formula: `never ${output} AND ${other}` },
    { id: 'R4', formula: `whenever ${input} then ${output} within T#2s` },
    ...blocks.slice(0, 1).map((each) => ({ id: 'R5', each, formula: 'always Fault -> NOT Output' })),
  ]
  return commented(['Forms to start from:', ...yaml(examples)], '  ')
}

function textOf(head: Record<string, unknown>, findings: Findings): string {
  const { model, otherTops, inputs, outputs, blocks, declared, isApproximated } = findings
  const lacksTime = model && !['task', 'setting'].includes(model.cycleTime.origin)
  const lines = [
    `# yaml-language-server: $schema=${SCHEMA_FILE}`,
    ...yaml(head),
    ...(lacksTime ? ['# The files give no fixed cycle time. A deadline needs the real one:', '# cycleTime: 10ms'] : []),
    '',
    ...assumedLines({ model: model && { ...model, standIns: [] } }).flatMap(remark),
    ...listed('Stood in for', model?.standIns.map((name) => name.replace(/^(the code at ).*[\\/]/, '$1')) ?? []),
    ...listed('Inputs', inputs),
    ...listed('Outputs', outputs),
    ...listed('Blocks with instances', blocks),
    '',
    ...commented([
      'free: []    # what an operator or a device can write too',
      'fixed: []   # what nothing outside writes',
    ]),
    ...commented(['assume: []  # conditions that hold in every cycle', 'plant: plant.st', 'matrix: interlocks.xlsx']),
    '',
    'requirements:',
    ...(isApproximated ? commented(['"no runtime errors" would fail at the code that is stood in for.'], '  ') : []),
    '  - id: R1',
    `    formula: ${isApproximated ? 'no division by zero' : 'no runtime errors'}`,
    ...examplesOf(findings),
    ...(otherTops.length + declared > 0 ? [''] : []),
    ...listed('Other tops', otherTops),
    ...(declared > 0
      ? remark(`The source has ${count(declared, 'assertion')}. A top with no requirements has these checked.`)
      : []),
    ...(otherTops.length > 0
      ? commented(yaml({ tops: [{ top: otherTops[0], requirements: ['no runtime errors'] }] }))
      : []),
  ]
  return `${lines.join('\n')}\n`
}

function notesOn({ faulty, skipped }: Findings): Diagnostic[] {
  const warning = (message: string, help: string): Diagnostic => ({
    code: 'PROJ011',
    severity: 'warning',
    message,
    help,
  })
  const help = '"scanbench import" gives the reason for each.'
  return [
    ...(faulty.length > 0
      ? [warning(`${count(faulty.length, 'POU')} cannot be checked: ${some(faulty.map(({ name }) => name))}`, help)]
      : []),
    ...(skipped.length > 0
      ? [
          warning(
            `${count(skipped.length, 'file')} may hold code, and could not be read: ${some(skipped.map(({ file }) => basename(file)))}`,
            help,
          ),
        ]
      : []),
  ]
}

export async function initProject(
  { files, top, settings, out = '.', force }: InitRequest,
  context: ProjectContext,
): Promise<Initialised> {
  const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? !/\.ya?ml$/i.test(out)
  const file = isFolder ? join(out, PROJECT_FILE) : out
  if (existsSync(file) && !force)
    throw badInput('PROJ007', 'There is a project file here already', {
      file,
      help: 'Edit it, or add --force to start afresh.',
    })
  const sources = withoutModels(await readSources(files), modelFilesOf(settings))
  const findings = await context.jobs.findingsIn({ sources, top, settings: await withReplacementsRead(settings) })

  const folder = dirname(resolve(file))
  const near = (path: string): string => relative(folder, resolve(path)).replaceAll(sep, '/') || '.'
  const moved = <Named extends { file?: string }>(named: Named): Named =>
    named.file ? { ...named, file: near(named.file) } : named
  const written = settingsAsWritten({
    ...settings,
    replace: settings.replace?.map(moved),
    plant: settings.plant && moved(settings.plant),
  })
  const text = textOf({ name: libraryName(files), files: files.map(near), top: findings.top, ...written }, findings)
  const outputs = [
    { path: file, content: text },
    { path: join(dirname(file), SCHEMA_FILE), content: schemaText() },
  ]
  writeOutputs(outputs, { command: 'init', force })
  return { ...findings, file, text, notes: notesOn(findings) }
}
