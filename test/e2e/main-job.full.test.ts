// One sitting, step by step: each test goes on from where the one before it ended.
import { describe, expect, test } from 'vitest'
import { lacks, projectRoot } from '../support/needs.ts'
import { poll, useSitting } from './sitting.ts'

/** The lamp lights in cycle 30, which a checker that stops after 20 cycles cannot see. */
const PROGRAM = `PROGRAM Delay
VAR_INPUT Start : BOOL; END_VAR
VAR_OUTPUT Lamp : BOOL; END_VAR
VAR count : INT; END_VAR
IF NOT Start THEN count := 0; ELSIF count < 30 THEN count := count + 1; END_IF;
Lamp := count = 30;
END_PROGRAM
`
const AWKWARD_NAME = '<script>a_b & 50% \\x =1+1'

describe.skipIf(lacks('chromium'))('the main job in the window', () => {
  let bench
  let page
  const texts = (locator) => locator.allInnerTexts().then((all) => all.map((text) => text.replace(/\s+/g, ' ').trim()))
  const labels = async () => (await texts(page.locator('.cell'))).map((text) => text.split(' ')[0])

  useSitting((opened) => {
    bench = opened
    page = opened.page
  })

  test('an empty workspace says what to do next', async () => {
    await page.getByRole('heading', { name: 'No programs yet' }).waitFor()
    expect(await bench.barriers()).toEqual([])
    await page.keyboard.press('Alt+5')
    await page.getByRole('heading', { name: 'No results yet' }).waitFor()
    await bench.go('Library')
  })

  test('a file with no program is refused with its place and cause', async () => {
    await bench.chooseFiles('Import files', {
      name: 'broken.st',
      mimeType: 'text/plain',
      buffer: Buffer.from('\nPROGRAMM P'),
    })
    await poll(() => bench.dialog.innerText()).toContain('broken.st:2')
    await bench.button('OK').click()
  })

  test('a dropped program is imported and shown', async () => {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([text], 'delay.st'))
      return transfer
    }, PROGRAM)
    await page.dispatchEvent('main', 'drop', { dataTransfer })
    await poll(() => page.getByRole('treeitem', { selected: true }).innerText()).toContain('Delay')
    await poll(() => page.locator('.cm-content').innerText()).toContain('Lamp := count = 30;')
  })

  test('a property is checked as it is typed, and names are completed', async () => {
    await bench.button('Add property').click()
    const formula = bench.dialog.getByRole('textbox', { name: 'Formula' })
    const selected = () => page.evaluate('String(getSelection())')
    await formula.pressSequentially('never Lam')
    await poll(() => bench.dialog.innerText()).toMatch(/error PR\d+/)
    // The list ignores clicks while it is being refreshed.
    await page.locator('.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)').getByText('Lamp').click()
    await poll(() => formula.innerText()).toBe('never Lamp')
    await bench.dialog.getByLabel('Name').fill(AWKWARD_NAME)
    await bench.dialog.getByLabel('Ground truth').selectOption('false')
    await bench.dialog.getByText('well-formed').waitFor()
    expect(await bench.barriers()).toEqual([])
    await bench.button('Add').click()
    await bench.dialog.waitFor({ state: 'detached' })

    await bench.button('Add property').click()
    await bench.dialog.getByLabel('Pattern').selectOption({ label: 'One thing implies another' })
    await poll(selected).not.toBe('')
    await page.keyboard.insertText('Lamp ')
    await page.keyboard.press('Tab')
    await poll(selected).not.toBe('')
    await page.keyboard.insertText('Start ')
    await poll(() => formula.innerText()).toMatch(/^always Lamp\s+-> Start/)
    await bench.dialog.getByLabel('Name').fill('needs_start')
    await bench.dialog.getByLabel('Ground truth').selectOption('true')
    await bench.button('Add').click()
    await poll(() => texts(page.getByRole('table', { name: 'Properties' }).locator('code'))).toEqual([
      'never Lamp',
      'always Lamp -> Start',
    ])
  })

  test('two tools run, and the matrix shows the bounded one’s false negative', async () => {
    await bench.button('Run…').click()
    await bench.chooseTools(['builtin', 'builtin-bounded'])
    expect(await bench.barriers()).toEqual([])
    await bench.button('Start').click()
    await poll(labels).toEqual(['TP', 'FN', 'TN', 'TN'])
    expect(await texts(page.getByRole('rowheader'))).toEqual([`Delay/${AWKWARD_NAME}`, 'Delay/needs_start'])
  })

  test('the matrix is filtered, searched and sorted', async () => {
    await page.getByLabel('Show', { exact: true }).selectOption('Wrong answers')
    await poll(labels).toEqual(['TP', 'FN'])
    await page.getByLabel('Show', { exact: true }).selectOption('All tasks')
    await page.getByRole('searchbox').fill('NEEDS')
    await poll(labels).toEqual(['TN', 'TN'])
    await page.getByRole('searchbox').fill('')
    await bench.button('Property').click()
    await poll(labels).toEqual(['TN', 'TN', 'TP', 'FN'])
  })

  test('the keyboard opens a cell and steps through its trace, with values in the source', async () => {
    await page.getByRole('grid').press('ArrowDown')
    await page.keyboard.press('Enter')
    const run = page.getByRole('region', { name: 'Run' })
    const line = () => run.locator('.cm-line', { hasText: '= 30;' }).innerText()
    await poll(line).toBe('LampTRUE := count30 = 30;')
    await run.getByRole('group', { name: 'Timing diagram' }).press('ArrowLeft')
    await poll(line).toBe('LampFALSE := count29 = 30;')
    expect(await bench.barriers()).toEqual([])

    await bench.tab('Explanation')
    await poll(() => run.locator('.cm-shaded').allInnerTexts()).toContainEqual(
      expect.stringMatching(/^Lamp.*suspect \d/),
    )
    expect(await bench.barriers()).toEqual([])
    await bench.tab('Model')
    await poll(() => run.locator('.cm-content').innerText()).toMatch(/extern|#include/)
    await bench.tab('Details')
    expect(await run.innerText()).toMatch(/Free variables\s+Start/)
    await page.keyboard.press('Escape')
    await run.waitFor({ state: 'detached' })
  })

  test('the chart shows the rates, and a click on a bar filters the matrix', async () => {
    await bench.go('Charts')
    const chart = page.getByRole('region', { name: 'FPR and FNR' })
    const words = () => chart.locator('svg text').allTextContents()
    await poll(words).toEqual(expect.arrayContaining(['builtin', 'builtin-bounded', '0.00', '1.00', '0/2']))
    expect(await bench.barriers()).toEqual([])

    // The only bar with any length is the bounded tool's FNR.
    const bar = await chart
      .getByRole('img')
      .first()
      .evaluate((figure) => {
        const filled = [...figure.querySelectorAll('path[fill^="#"]')].map((path) => path.getBoundingClientRect())
        return filled.sort((a, b) => b.width * b.height - a.width * a.height)[0].toJSON()
      })
    await page.mouse.click(bar.x + bar.width / 10, bar.y + 2)
    await poll(labels).toEqual(['TP', 'FN'])
  })

  test('the export has a preview, and keeps an awkward name as text', async () => {
    await page.keyboard.press('Alt+E')
    await poll(() => bench.dialog.getByRole('group', { name: 'Preview' }).innerText()).toContain('\\toprule')
    expect(await bench.dialog.getByRole('table').innerText()).toContain(AWKWARD_NAME)
    expect(await bench.barriers()).toEqual([])
    await bench.dialog.getByLabel('CSV').check()
    const csv = String((await bench.save()).content)
    expect(csv).toContain(AWKWARD_NAME)
    expect(csv).not.toContain('needs_start')
  })

  test('correcting a truth scores the old runs again', async () => {
    await bench.go('Library')
    await page
      .getByRole('row', { name: /needs_start/ })
      .getByTitle('See or set the ground truth')
      .click()
    await bench.dialog.getByRole('combobox').selectOption('false')
    expect(await bench.barriers()).toEqual([])
    await bench.button('Set truth').click()
    await bench.dialog.waitFor({ state: 'detached' })
    await bench.go('Results')
    await page.getByTitle('Clear the filter').click()
    await poll(labels).toEqual(['FN', 'FN', 'TP', 'FN'])
  })

  test('certifying flags the wrong truth, and mutants become tasks', async () => {
    await bench.go('Library')
    await bench.button('Certify…').click()
    await bench.button('Certify').click()
    await bench.dialog.getByText('2 of 2 certified; 1 against').waitFor()
    expect(await bench.barriers()).toEqual([])
    await bench.button('Done').click()
    await page
      .getByRole('row', { name: /needs_start/ })
      .getByText('contradicted')
      .waitFor()

    await bench.button('Mutate…').click()
    await bench.dialog.getByLabel('Mutants of each').fill('2')
    await bench.button('Mutate').click()
    await bench.dialog.getByText(/of 2 mutants caught/).waitFor()
    await bench.button('Done').click()
    await poll(() => page.getByLabel('Originals or mutants').innerText()).toContain('4 on mutants')
  })

  test('a conflict is queued, and settled by the trace that replays', async () => {
    await bench.go('Cooperation')
    await bench.tab('Review queue')
    await bench.button('Collect this experiment’s conflicts').click()
    await poll(() => page.getByRole('table', { name: 'Review queue' }).innerText()).toContain('false, by replay')
    expect(await bench.barriers()).toEqual([])
  })

  test('tests and their coverage come as tables', async () => {
    await bench.go('Library')
    await bench.button('Tests…').click()
    await bench.button('Generate').click()
    await bench.dialog.getByText(/(\d+) of \1 conditions covered/).waitFor()
    expect(await bench.dialog.getByRole('table').innerText()).toContain('count < 30')
    await bench.button('Done').click()

    await bench.button('Tests…').click()
    await bench.dialog.getByLabel('smallest attack').check()
    await bench.dialog.getByRole('combobox', { name: /^Property/ }).selectOption('needs_start')
    await bench.dialog.getByLabel('Inputs to spoof').fill('Start')
    await bench.button('Generate').click()
    await poll(() => bench.dialog.getByRole('table').innerText()).toContain('spoof Start')
    expect(await bench.barriers()).toEqual([])
    await bench.button('Done').click()
  })

  test('a tool is checked, added and removed', async () => {
    await bench.go('Tools')
    await bench.button('Check builtin').click()
    await page.getByRole('row', { name: /^builtin ok/ }).waitFor()
    await bench.button('Add a tool').click()
    await bench.button('Add').click()
    await page.getByRole('row', { name: /^my-checker missing/ }).waitFor()

    await bench.button('Set up my-checker').click()
    await bench.dialog.getByRole('textbox').fill(`${bench.home}/absent`)
    await bench.button('Save').click()
    await poll(() => bench.dialog.getByRole('alert').innerText()).toContain('absent')
    await bench.button('Cancel').click()
    await bench.button('Remove my-checker').click()
    await bench.button('Remove').click()
    await page.getByRole('row', { name: /^my-checker/ }).waitFor({ state: 'detached' })
  })

  test('a slider ranks the tools again, as the api would', async () => {
    await bench.go('Ranking')
    const { criteria, tools: before } = await bench.call('ranking.rank')
    const weights = Object.fromEntries(criteria.slice(0, -1).map(({ id }) => [id, 0]))
    for (const { label } of criteria.slice(0, -1))
      await page.getByRole('slider', { name: label, exact: true }).fill('0')
    const names = (await bench.call('ranking.rank', { weights })).tools.map(({ name }) => name)
    expect(names).not.toEqual(before.map(({ name }) => name))
    expect(await texts(page.getByTitle('See its facts'))).toEqual(names)
  })

  test('deleting asks first', async () => {
    await bench.go('Experiments')
    await bench.button('Delete Delay').click()
    await bench.dialog.waitFor()
    await page.keyboard.press('Enter')
    await bench.dialog.waitFor({ state: 'detached' })
    expect(await bench.call('experiment.list')).toHaveLength(1)
    await bench.button('Delete Delay').click()
    await bench.button('Delete').click()
    await page.getByRole('heading', { name: 'No experiments yet' }).waitFor()
  })

  test('the deadlock of a component model is drawn as a sequence diagram', async () => {
    const files = [`${projectRoot}/resources/models/bip/philosophers.bip`]
    const { tasks } = await bench.call('certification.addTasks', {
      files,
      top: 'FaultyPhilosophers(3)',
      properties: ['deadlock free'],
    })
    await bench.call('experiment.run', {
      experiment: (await bench.call('experiment.create', { tasks, tools: ['builtin-bmc'] })).id,
    })
    await bench.go('Compare')
    const diagram = page.getByRole('group', { name: 'Sequence diagram' })
    // Each philosopher has taken one fork.
    await poll(() => diagram.locator('path.link').count()).toBe(3)
    expect(await diagram.locator('th span').count()).toBe(6)
    expect(await bench.barriers()).toEqual([])
  })
})
