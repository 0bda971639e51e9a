import { createRequire } from 'node:module'

/** Microsoft's package carries the schema of SARIF 2.1.0, and the validator that goes with it. */
const require = createRequire(createRequire(import.meta.url).resolve('@microsoft/sarif-multitool-ts'))

export function faultsOfSarif(text: string): unknown[] {
  const ajv = new (require('ajv/dist/2020').default)({ allErrors: true, strict: false, unicodeRegExp: false })
  require('ajv-formats').default(ajv)
  const validate = ajv.compile(require('../assets/sarif-2.1.0.schema.json'))
  return validate(JSON.parse(text)) ? [] : validate.errors
}
