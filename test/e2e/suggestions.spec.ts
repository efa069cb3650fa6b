import { say } from '../support/model-server'
import { expect, test } from './app'

/** Where each character's left edge is, for the text of the given elements. */
const placesOf = (locator) =>
  locator.evaluateAll((elements) =>
    elements.flatMap((element) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
      const places = []
      while (walker.nextNode()) {
        for (const { index, 0: character } of walker.currentNode.data.matchAll(/[a-z]/g)) {
          const range = document.createRange()
          range.setStart(walker.currentNode, index)
          range.setEnd(walker.currentNode, index + 1)
          const { left, top, bottom } = range.getBoundingClientRect()
          places.push({ character, left, middle: (top + bottom) / 2 })
        }
      }
      return places
    }),
  )

test('ghost text lies where the text will, with wide characters, emoji, a wrap, zoom and a resize', async ({
  launch,
}) => {
  const { page, electron, run, ghost, pane, statuses, shortcut, screen } = await launch({
    rc: "PS1='🐠 $ '",
    hasModel: false,
  })
  await run(`: s日本語a🐠b❤️c${'x語'.repeat(40)}end`)
  const changes = [() => undefined, () => shortcut('B')]
  if (electron)
    changes.push(() => electron.evaluate(({ webContents }) => webContents.getAllWebContents()[0].setZoomFactor(1.25)))
  for (const change of changes) {
    await change()
    await expect(async () => {
      await page.keyboard.press('Control+U')
      await page.keyboard.type(': s')
      await expect(ghost).toHaveText(/^日本語a.*end$/, { timeout: 2000 })
      const promised = await placesOf(ghost)
      await page.keyboard.press('ArrowRight')
      await expect(ghost).toHaveCount(0)
      await expect.poll(screen).toMatch(/e\n?n\n?d$/)
      const kept = (await placesOf(pane.locator('.xterm-rows'))).slice(-promised.length)
      const offsets = promised.flatMap(({ left, middle }, index) => [
        left - kept[index].left,
        middle - kept[index].middle,
      ])
      expect(Math.max(...offsets.map(Math.abs))).toBeLessThan(1.5)
    }).toPass({ timeout: 15_000 })
  }
  await expect(statuses).toHaveCount(1)
})

test('each key takes its share, a resize keeps it, and composing hides it', async ({ launch }) => {
  const { page, run, ghost, sees, shortcut } = await launch({ hasModel: false })
  await run('echo one two three')
  for (const key of ['End', 'Control+F']) {
    await page.keyboard.type('echo o')
    await expect(ghost).toHaveText('ne two three')
    await page.keyboard.press(key)
    await sees(/\n\$ echo one two three$/)
    await page.keyboard.press('Control+U')
  }
  await page.keyboard.type('echo o')
  await expect(ghost).toHaveText('ne two three')
  await page.keyboard.press('Alt+ArrowRight')
  await expect(ghost).toHaveText(' two three')
  await shortcut('B')
  await expect(ghost).toHaveText(' two three')

  const session = await page.context().newCDPSession(page)
  await session.send('Input.imeSetComposition', { text: 'に', selectionStart: 1, selectionEnd: 1 })
  await expect(ghost).toHaveCount(0)
  await session.send('Input.imeSetComposition', { text: '', selectionStart: 0, selectionEnd: 0 })
  await expect(ghost).toHaveText(' two three')
})

test('the history search is fuzzy, shows folder, status and time, inserts, deletes, and leaves Ctrl-R alone', async ({
  launch,
}) => {
  const { page, run, shortcut, sees } = await launch({
    hasModel: false,
    files: { '.bash_history': 'make imported\n' },
  })
  const options = page.getByRole('row').filter({ has: page.locator('code') })
  await run('ls nowhere-at-all')
  await run('touch made; rm made')
  await shortcut('S')
  await expect(options).toHaveText([/^touch made/, /^ls nowhere/, /^make importedfrom the shell's own history/])
  await page.keyboard.type('nwhrall')
  await expect(options).toHaveText([/^ls nowhere-at-allexit 2 · .*\d:\d\d.* · ~$/])
  await expect(options.locator('mark')).toHaveText([...'nwhrall'])
  await page.keyboard.press('Shift+Delete')
  await expect(options).toHaveCount(0)

  await page.getByRole('combobox', { name: 'Search' }).fill('touch')
  await page.keyboard.press('Enter')
  await sees(/rm made\n\$ touch made; rm made$/)
  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('Control+U')
  await page.keyboard.press('Control+R')
  await sees(/reverse-i-search/)
})

test('a remote provider is asked about before it suggests, and a local one suggests at once', async ({ launch }) => {
  const { page, pane, panel, button, model, ghost } = await launch({ hasModel: false })
  await panel.getByLabel('Server address').fill('https://models.invalid/v1')
  await expect(panel.getByLabel('Yes, and send half-typed lines to models.invalid')).not.toBeChecked()
  await panel.getByLabel('Server address').fill(model.url)
  await expect(panel.getByLabel('Yes, on this computer')).toBeChecked()
  await panel.getByLabel('Model', { exact: true }).fill('small')
  model.script(say('ready'), say('tar xzf site.tgz'))
  await button('Test and connect').click()
  await expect(panel.getByRole('status')).toContainText('small answered')
  await pane.click()
  await page.keyboard.insertText('tar x')
  await expect(ghost).toHaveText('zf site.tgz')
})
