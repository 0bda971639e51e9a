import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { projectRoot } from '../../support/needs.ts'

const { validateConfiguration } = createRequire(import.meta.url)('app-builder-lib/out/util/config/config.js')
const config = parse(readFileSync(join(projectRoot, 'electron-builder.yml'), 'utf8'))
const validate = (candidate) => validateConfiguration(candidate, { isEnabled: false })

test('electron-builder accepts its configuration, and would refuse a misspelt one', async () => {
  await expect(validate(config)).resolves.toBeUndefined()
  await expect(validate({ ...config, asarUnpak: [] })).rejects.toThrow(/asarUnpak/)
})

test('the icon, and the packages that are unpacked from the archive, exist', () => {
  const paths = [config.icon, ...config.asarUnpack.map((pattern) => pattern.replace('/**', ''))]
  expect(paths.filter((path) => !existsSync(join(projectRoot, path)))).toEqual([])
})

test('the fuses are flipped with a new ad-hoc signature, without which Apple Silicon starts nothing', async () => {
  const { PlatformPackager } = createRequire(import.meta.url)('app-builder-lib')
  const forFlipping = await PlatformPackager.prototype.generateFuseConfig(config.electronFuses)
  expect(forFlipping.resetAdHocDarwinSignature).toBe(true)
})

// From a lock file npm does not see a package's own `gypfile: false`, and `npm install` drops it from there.
test('the lock file keeps npm from running node-gyp for a package that brings its binaries', () => {
  const { packages } = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'))
  const compiled = Object.entries<{ gypfile?: boolean; optional?: boolean }>(packages).filter(
    ([folder, { gypfile, optional }]) =>
      gypfile !== false && !optional && existsSync(join(projectRoot, folder, 'binding.gyp')),
  )
  expect(compiled.map(([folder]) => `${folder} needs "gypfile": false`)).toEqual([])
})
