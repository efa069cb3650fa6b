import { command, finish, gate, say } from '../support/model-server'
import { expect, test } from './app'

test('a question is coloured and labelled, flips with one key, and is answered in the open panel', async ({
  launch,
}) => {
  const { page, pane, panel, shortcut, model, sees, home } = await launch()
  const label = pane.locator('.line-hint')
  const colour = () =>
    pane
      .locator('.xterm-rows span', { hasText: /^[I?]/ })
      .first()
      .evaluate((span) => span.style.color)
  await page.keyboard.type('Is 3 > 2?')
  await expect(label).toContainText('Asks the AI')
  await expect.poll(colour).toBe('rgb(94, 211, 198)')
  await shortcut('L')
  await expect(label).toContainText('Runs in the shell')
  await shortcut('L')
  await expect(label).toContainText('Asks the AI')

  model.script(say('It is.'))
  await page.keyboard.press('Enter')
  await expect(panel).toContainText('It is.')
  await sees(/^\$ Is 3 > 2\?\n\$$/)
  await expect(label).toHaveCount(0)
  expect(home.has('2?')).toBe(false)
})

test('with the panel closed, a pasted question is answered in the terminal, where code has Insert and Ctrl-C cancels', async ({
  launch,
}) => {
  const { page, pane, panel, shortcut, setClipboard, enter, model, sees, home } = await launch()
  await shortcut('B')
  await setClipboard('Explain this:\ntouch oops')
  await shortcut('V')
  await sees(/touch oops$/)
  model.script(say('It makes a file, as does:\n```sh\ntouch fine\n```'), say('So far', gate().wait))
  await page.keyboard.press('Enter')
  await pane.getByRole('button', { name: 'Insert' }).click()
  await sees(/^\$ Explain this:\ntouch oops\nIt makes a file, as does:\ntouch fine\n\$ touch fine$/)
  expect([home.has('oops'), home.has('fine')]).toEqual([false, false])

  await page.keyboard.press('Control+U')
  await enter('And more?')
  await sees(/So far\n\$$/)
  await page.keyboard.press('Control+C')
  await sees(/So far\nStopped\.\n\$$/)
  await shortcut('B')
  await expect(panel).toContainText(/It makes a file[^]*So far/)
})

test('a failed command offers Explain and Fix, and one that was not found offers to ask', async ({ launch }) => {
  const { page, run, button, shortcut, panel, model, sees, home } = await launch()
  model.script(say('The parent is missing.'), say('```\nmkdir -p a/b\n```'), say('With ls.'))
  await run('mkdir a/b')
  await button('Explain').click()
  await expect(panel).toContainText('The parent is missing.')
  await expect(button('Fix')).toBeVisible()
  await shortcut('Period')
  await sees(/\$ mkdir -p a\/b$/)
  expect(home.has('a')).toBe(false)

  await page.keyboard.press('Control+U')
  await run('how do i list')
  await button('Ask instead').click()
  await expect(panel).toContainText('With ls.')
  expect(model.lastMessage()).toMatch(/\n\nhow do i list$/)
})

test('a command and a selection are attached, and the Context tab shows what goes and what went', async ({
  launch,
}) => {
  const { page, pane, panel, run, enter, button, model, sees } = await launch()
  await run('echo DB_PASSWORD=hunter2hunter2')
  await run('echo marker')
  const box = await pane.locator('.xterm-screen').boundingBox()
  const row = (await pane.locator('.xterm-rows > div').first().boundingBox()).height
  await page.mouse.move(box.x + 40, box.y + row * 1.5)
  await button('Attach').click()
  await page.mouse.dblclick(box.x + 12, box.y + row * 3.5)
  await button('Attach the selection').click()
  await expect(panel.locator('.attachment')).toHaveText([/Command: echo DB_PASSWORD/, /Selection of one line/])

  await button('Context').click()
  const next = panel.getByRole('region', { name: 'Next request' })
  await expect(next).toContainText('1 secret hidden')
  await expect(next.locator('pre').last()).toContainText(
    /<attachment>[^]*DB_PASSWORD=\[secret:[^]*<attachment>[^]*marker/,
  )
  await pane.click()
  model.script(say('Seen.'))
  await enter('What are these?')
  await sees(/What are these\?\nSeen\./)
  await panel.getByText('As sent').click()
  expect(JSON.parse(await panel.locator('pre').last().textContent())).toEqual(model.requests[0].body)
  await expect(panel.getByLabel('Spending')).toContainText('110 tokens, cost unknown')
  await expect(page.getByRole('contentinfo')).toContainText('Cost unknown: 110 of 5M tokens today')
})

test('!! opens the panel, asks once, and then works without asking', async ({ launch }) => {
  const { enter, shortcut, button, panel, model, home } = await launch()
  model.script(command('touch made'), finish('Made it.'))
  await shortcut('B')
  await enter('!!make a file')
  await button('Start at Auto').click()
  await expect(panel).toContainText('Made it.')
  expect(home.has('made')).toBe(true)
  await expect(panel.getByLabel('Approval level')).toHaveValue('first')
})

test('a private pane says so and refuses, and the question stays in the box', async ({ launch }) => {
  const { page, panel, button, write, model } = await launch()
  await button('Private').click()
  await write('Question', 'Secret?')
  await expect(page.getByRole('alert')).toContainText('This pane is private')
  await expect(panel.getByRole('textbox', { name: 'Question' })).toHaveValue('Secret?')
  expect(model.requests).toEqual([])
})

test('past conversations are searched, exported, reopened and deleted', async ({ launch }) => {
  const { page, electron, panel, button, write, shortcut, model, home } = await launch()
  model.script(say('Use rsync.'), say('Unrelated.'))
  await write('Question', 'How do I copy?')
  await button('New conversation').click()
  await write('Question', 'Something else?')
  await expect(panel.getByRole('log')).toHaveText('Something else?Unrelated.')

  await shortcut('O')
  const rows = page.getByRole('dialog').getByRole('listitem')
  await expect(rows).toHaveCount(2)
  await page.keyboard.type('rsync')
  await expect(rows).toHaveCount(1)
  const file = home.at('exported.md')
  // The desktop app asks where to save with the system's own box, which a test cannot answer.
  await electron?.evaluate(
    ({ session }, to) => session.defaultSession.once('will-download', (_, item) => item.setSavePath(to)),
    file,
  )
  if (!electron) page.once('download', (download) => download.saveAs(file))
  await button('Markdown').click()
  await expect
    .poll(() => home.has('exported.md') && home.read('exported.md'))
    .toMatch(/^# How do I copy\?[^]*Use rsync\.\n$/)

  await rows.getByText('How do I copy?').first().click()
  await expect(panel.getByRole('log')).toHaveText('How do I copy?Use rsync.')
  await expect(page.getByRole('dialog')).toBeHidden()
  await shortcut('O')
  await rows.filter({ hasText: 'How do I copy?' }).getByRole('button', { name: 'Delete' }).click()
  await button('Delete for good').click()
  await expect(rows).toHaveText([/Something else/])
  await expect(panel).not.toContainText('rsync')
})
