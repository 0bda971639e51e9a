import { z } from 'zod'
import { listTools } from '../../verifiers/catalogue.ts'
import { discover } from '../../verifiers/discover.ts'
import { fingerprintOf } from '../../verifiers/fingerprint.ts'
import { operation } from '../operation.ts'

export const list = operation(z.object({}), async () => {
  const described = (await listTools()).map(async (tool) => {
    const { id, family, description, sound, givesVerdict, runForReal, versionsRun, format } = tool
    const { fingerprint } = await fingerprintOf(tool)
    return {
      id,
      ...(await discover(tool)),
      fingerprint,
      family,
      description,
      sound,
      givesVerdict,
      runForReal,
      versionsRun,
      format,
    }
  })
  return { tools: await Promise.all(described) }
})
