import { expect, test } from 'vitest'
import { loadProgram } from '../../../../src-main/language/load.ts'

const namesIn = async (text, top) =>
  (await loadProgram({ sources: [{ path: 'plant.st', text }], top, settings: {} })).variables.map(
    ({ name, type }) => `${name} ${type.kind}`,
  )

test('a top does not see the type that an earlier top gave to a VAR_EXTERNAL which no list declares', async () => {
  const text = `
    FUNCTION_BLOCK Counting VAR_EXTERNAL level : INT; END_VAR level := level + 1; END_FUNCTION_BLOCK
    FUNCTION_BLOCK Switching VAR_EXTERNAL level : BOOL; END_VAR level := NOT level; END_FUNCTION_BLOCK`
  expect(await namesIn(text, 'Counting')).toContain('level int')
  expect(await namesIn(text, 'Switching')).toContain('level bool')
})
