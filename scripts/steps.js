// The steps behind `npm start`, `npm test` and `npm run build`. They run before anything is installed,
// so they use only Node's own modules.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'

export const root = resolve(import.meta.dirname, '..')

const BUILD_INPUTS = ['src-main', 'src-preload', 'src-renderer', 'electron.vite.config.ts', 'package.json']
const BUILD_STAMP = join(root, 'out/sources.sha256')

/** Runs a script under this Node, and ends this process with its exit code if it fails. */
export function runNode(args, env = {}) {
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } })
  if (status !== 0) process.exit(status ?? 1)
}

export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path]
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)))
}

function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'))
}

/** Whether each package that package.json names is there, at the locked version. */
function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json')
  const { packages } = readJson('package-lock.json')
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const folder = `node_modules/${name}`
    const manifest = `${folder}/package.json`
    return existsSync(join(root, manifest)) && readJson(manifest).version === packages[folder]?.version
  })
}

export function installIfNeeded() {
  if (isInstalled()) return
  const npm = process.env.npm_execpath
  if (!npm) {
    console.error('Packages are missing. Run `npm ci` first.')
    process.exit(1)
  }
  console.error('Installing packages.')
  // Every package brings its binaries, so no install script has to run, and no compiler.
  runNode([npm, 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])
  if (Number(process.versions.napi) >= 10) return
  console.error('This older Node needs an older SQLite module. If that has to be compiled, it takes a few minutes.')
  runNode([npm, 'rebuild', 'sqlite-node20'])
}

function hashOfSources() {
  const hash = createHash('sha256')
  for (const file of BUILD_INPUTS.flatMap((input) => filesUnder(join(root, input)))) {
    hash.update(relative(root, file).replaceAll(sep, '/')).update(readFileSync(file))
  }
  return hash.digest('hex')
}

export function build() {
  const hash = hashOfSources()
  console.error('Building ScanBench.')
  for (const stale of [BUILD_STAMP, join(root, 'out/types')]) rmSync(stale, { recursive: true, force: true })
  runNode(['node_modules/electron-vite/bin/electron-vite.js', 'build', '--logLevel', 'warn'], {
    NODE_ENV: 'production',
  })
  runNode(['node_modules/typescript/bin/tsc', '-p', 'scripts/tsconfig.types.json'])
  writeFileSync(BUILD_STAMP, hash)
}

export function isBuildCurrent() {
  return existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === hashOfSources()
}

export function buildIfStale() {
  if (!isBuildCurrent()) build()
}
