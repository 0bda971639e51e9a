// Takes the pictures in docs/images, of the bundled suite: `npm run build && npx tsx test/e2e/screenshots.ts`.
import { join } from 'node:path'
import { projectRoot } from '../support/needs.ts'
import { openWorkbench } from './workbench.ts'

const PROGRAMS = ['SF_EmergencyStop', 'SF_Equivalent', 'SF_ESPE', 'SF_EDM', 'StarDeltaStarter', 'TankOverfill']
const TOOLS = ['builtin', 'builtin-bounded', 'builtin-simulation', 'builtin-intervals', 'cbmc-bounded', 'abc-pdr']

const bench = await openWorkbench({ args: [] })
const { page, call } = bench

async function take(name) {
  await page.mouse.move(0, 0)
  await page.waitForTimeout(1000)
  await bench.settled()
  await page.waitForTimeout(1000)
  // Without the status bar, which shows a path of this machine.
  const clip = { x: 0, y: 0, ...page.viewportSize(), height: (await page.locator('footer').boundingBox()).y }
  await page.screenshot({ path: join(projectRoot, 'docs/images', `${name}.png`), clip })
}

async function takeProject() {
  await bench.go('Start')
  await bench.button('Try the example').click()
  await bench.button('Check').click()
  await page.getByRole('region', { name: 'Suspects' }).getByRole('term').first().waitFor({ timeout: 300_000 })
  await page.locator('header .path').evaluate((path) => (path.textContent = 'scanbench.yml'))
  await take('project')
  await bench.go('Library')
}

try {
  await takeProject()
  const tasks = (await call('property.list')).filter(({ name }) => PROGRAMS.some((program) => name.endsWith(program)))
  const installed = (await call('tools.list')).tools.filter((tool) => tool.installed).map(({ id }) => id)
  const tools = TOOLS.filter((id) => installed.includes(id))
  const plan = { name: 'Six safety programs', tasks: tasks.map(({ id }) => id), tools, limits: { timeoutSeconds: 10 } }
  await call('experiment.run', { experiment: (await call('experiment.create', plan)).id })

  await page.getByRole('searchbox').fill('StarDelta')
  await page.getByRole('treeitem', { name: 'StarDeltaStarter' }).click()
  await page.getByRole('searchbox').fill('')
  await page.getByRole('searchbox').blur()
  await take('library')

  await bench.go('Results')
  await page.getByRole('searchbox').fill('SF_Eq')
  await page.getByRole('row', { name: 'any_lasting' }).locator('.cell.tp').first().click()
  await take('results')

  await bench.go('Compare')
  await take('compare')
  await bench.go('Ranking')
  await take('ranking')
  await page.emulateMedia({ colorScheme: 'dark' })
  await bench.go('Charts')
  await take('charts')
} finally {
  await bench.close()
}
