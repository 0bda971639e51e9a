/** The JSON Schema of a project file, for editors. It has the usual spelling of each key; the reader takes more. */
import { z } from 'zod'
import { settings } from '../program/schemas.ts'
import { SETTING_TEXTS } from '../suite/setting-texts.ts'

export const SCHEMA_FILE = 'scanbench.schema.json'

type Schema = Record<string, unknown>

const TEXT = { type: ['string', 'number'] }

const text = (description: string): Schema => ({ description, ...TEXT })

/** A key may be left empty, and one value counts as a list of one. */
const listOf = (description: string, items: Schema = TEXT): Schema => ({
  description,
  anyOf: [{ type: 'array', items }, items, { type: 'null' }],
})

const mapping = (properties: Record<string, Schema>, required: string[]): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
})

function settingSchemas(): Record<string, Schema> {
  const entries = SETTING_TEXTS.map(({ key, description: usage, accepts, repeats }) => {
    const description = `${usage[0].toUpperCase()}${usage.slice(1).replace('; may repeat', '')}: ${accepts}.`
    const shape = settings.shape[key].unwrap()
    if (shape instanceof z.ZodEnum) return [key, { description, enum: shape.options }]
    if (shape instanceof z.ZodBoolean) return [key, { description, type: ['boolean', 'string'] }]
    return [key, repeats ? listOf(description) : text(description)]
  })
  return Object.fromEntries(entries)
}

export function projectSchema(): Schema {
  const settingKeys = settingSchemas()
  const referred = Object.fromEntries(Object.keys(settingKeys).map((key) => [key, { $ref: `#/definitions/${key}` }]))
  const assumed = {
    assume: listOf('Conditions that are taken to hold in every cycle.'),
    ...referred,
    settings: {
      description: 'The same settings, as a group.',
      type: 'object',
      properties: referred,
      additionalProperties: false,
    },
  }
  const requirement = mapping(
    {
      id: text('Names it in reports. Default: its formula.'),
      sentence: text('The requirement in your own words. Default: its formula, read back.'),
      formula: {
        description: 'What is checked.',
        type: 'string',
        examples: [
          'always Cause -> Effect',
          'never A AND B',
          'whenever A then B within T#2s',
          'whenever A for T#2s then B',
          'reachable A',
          'no runtime errors',
        ],
      },
      each: text(
        "A function block. The formula names the block's variables, and is checked for every instance in the top.",
      ),
      name: text('The same as id.'),
      description: text('The same as sentence.'),
      ...assumed,
    },
    ['formula'],
  )
  const requirements = listOf('Each is a formula, or has one.', {
    anyOf: [{ type: 'string' }, { $ref: '#/definitions/requirement' }],
  })
  const ofTop = {
    top: text('The POU to run. Default: the one that nothing calls.'),
    requirements,
    properties: { ...requirements, description: 'The same as requirements.' },
    matrix: listOf('Cause-and-effect matrices, as XLSX or CSV.'),
    security: { description: 'Adds the generated security checks.', type: ['boolean', 'string'] },
    ...assumed,
  }
  const acceptance = mapping(
    { id: text('Of one requirement, one instance or one cell.'), reason: text('Why it may stay.') },
    ['id', 'reason'],
  )
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'ScanBench project file',
    ...mapping(
      {
        name: text('For reports. Default: the name of its folder.'),
        description: text('For reports.'),
        files: listOf('Files, folders or zips, relative to this file.'),
        patch: text('A unified diff that is applied to the files as they are read.'),
        ...ofTop,
        tops: listOf('Further tops, each with requirements of its own.', {
          anyOf: [{ type: 'string' }, mapping(ofTop, ['top'])],
        }),
        accepted: listOf('Known violations, which then do not fail the check.', acceptance),
        timeout: text('For each requirement: seconds, or a time such as 5min. Default: 60.'),
      },
      ['files'],
    ),
    definitions: { ...settingKeys, requirement },
  }
}

export const schemaText = (): string => `${JSON.stringify(projectSchema(), null, 2)}\n`
