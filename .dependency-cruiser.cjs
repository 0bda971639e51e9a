// The shape of the source, which `npm run lint` holds. Imports of types count too.

/** In each folder, a subfolder imports only those before it. */
const ORDERS = {
  'src-main': [
    'diagnostics',
    'io',
    'program',
    'language',
    'properties',
    'circuit',
    'encode',
    'engine',
    'scoring',
    'store',
    'verifiers',
    'runner',
    'suite',
    'truth',
    'harvest',
    'project',
    'cooperate',
    'explain',
    'reports',
    'bundle',
    'jobs',
    'api',
    'hosts',
    'public',
  ],
  'src-main/language/iec': ['syntax', 'dialects', 'libraries', 'diagram', 'readers', 'elaborate', 'tcunit'],
  'src-main/engine': ['core', 'solvers', 'algorithms', 'portfolio'],
}

const rule = (name, from, to) => ({ name, severity: 'error', from, to })
const anyOf = (parent, folders) => `^${parent}/(${folders.join('|')})/`

const orderRules = Object.entries(ORDERS).flatMap(([parent, folders]) => [
  ...folders
    .slice(0, -1)
    .map((folder, index) =>
      rule(
        'imports-a-later-folder',
        { path: anyOf(parent, [folder]) },
        { path: anyOf(parent, folders.slice(index + 1)) },
      ),
    ),
  rule('folder-has-no-place-in-the-order', { path: `^${parent}/[^/]+/`, pathNot: anyOf(parent, folders) }, {}),
])

module.exports = {
  forbidden: [
    rule('import-circle', {}, { circular: true }),
    ...orderRules,
    rule('main-imports-the-window', { path: '^src-main/' }, { path: '^src-(renderer|preload)/' }),
    rule('diagram-knows-xml', { path: '^src-main/language/iec/diagram/' }, { path: '^src-main/io/xml' }),
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: 'node_modules', skipAnalysisNotInRules: true },
}
