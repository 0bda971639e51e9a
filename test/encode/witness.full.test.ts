import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { useFolders } from '../api/workbench.ts'
import { scanbench } from '../hosts/cli/scanbench.ts'
import { lacks } from '../support/needs.ts'
import { taskOf } from '../verifiers/stand-ins.ts'

const newFolder = useFolders()

describe.skipIf(lacks('cbmc'))("CBMC's own witness", () => {
  test('is confirmed by the simulator', async () => {
    const text = taskOf().sources[0].text.replace('IF Go THEN', 'IF Go AND Step < 0 AND Step > -4 THEN')
    const folder = newFolder({ 'counter.st': text })
    const task = ['counter.st', '--property', 'always Count > -9']
    await scanbench(folder, ['translate', ...task, '--to', 'c', '--out', 'model.c'])
    const options = ['--unwind', '3', '--no-standard-checks', '--graphml-witness', join(folder, 'cbmc.graphml')]
    await execa('cbmc', ['model.c', ...options], { cwd: folder, reject: false })

    const { code, stdout } = await scanbench(folder, ['witness', ...task, '--read', 'cbmc.graphml', '--json'])
    expect([code, JSON.parse(stdout).trace.map(({ Count }) => Count)]).toEqual([0, [-3, -6, -9]])
  })
})
