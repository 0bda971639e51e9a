import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import globals from 'globals'
import typescript from 'typescript-eslint'

const noElectron = { regex: '^electron$', message: 'Only hosts/desktop and src-preload import Electron.' }

const restrictImports = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] })

const FS_READS = '^(access|close|constants|createReadStream|exists|fstat|lstat|opendir|read|realpath|stat|watch)'

/** Beside io/, only those write that keep scratch folders, the workspace, or the user's list of tools. */
const MAY_WRITE = [
  'io/**',
  'runner/**',
  'store/workspace.ts',
  'suite/library/chosen-files.ts',
  'verifiers/clear-away.ts',
  'verifiers/external.ts',
  'verifiers/user-tools/manage.ts',
  'hosts/desktop/preferences.ts',
]

const noWriting = [
  `ImportDeclaration[importKind='value'][source.value=/^(node:)?fs/] > :not(Literal, [importKind='type'], [imported.name=/${FS_READS}/])`,
  'ImportExpression[source.value=/^(node:)?fs/]',
  'ImportDeclaration[source.value=/write-file/] > [imported.name="writeWhole"]',
].map((selector) => ({ selector, message: 'Write files with writeOutputs of io/outputs.ts.' }))

export default typescript.config(
  { ignores: ['out/', 'dist/', 'coverage/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/essential'],
  { languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  {
    files: ['src-*/**/*.{ts,vue}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['src-main/**'], ignores: ['src-main/hosts/desktop/**'], rules: restrictImports(noElectron) },
  {
    files: ['src-main/**'],
    ignores: MAY_WRITE.map((path) => `src-main/${path}`),
    rules: { 'no-restricted-syntax': ['error', ...noWriting] },
  },
  {
    files: ['src-renderer/**'],
    languageOptions: { globals: globals.browser },
    rules: restrictImports(noElectron, {
      regex: '^node:|src-main/(?!reports/charts/)',
      allowTypeImports: true,
      message: 'The renderer imports only types and the Node-free chart options.',
    }),
  },
)
