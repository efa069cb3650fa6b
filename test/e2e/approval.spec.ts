import { isAlive } from '../support/home'
import { call, command, finish, gate, httpError, say } from '../support/model-server'
import { expect, test } from './app'

const PROJECT = {
  args: ['--cwd', 'p'],
  files: { 'p/sum.js': 'let a = 1\nlet b = 2\n', 'p/Makefile': 'test:\n\t@echo tested\n' },
}

test('a proposal waits at the prompt, where it is edited and run', async ({ launch }) => {
  const { startGoal, model, sees, pane, enter, home, panel, statuses } = await launch(PROJECT)
  model.script(command('ls'), command('touch one'), finish())
  await startGoal('Make a file')
  await sees(/\n\$ touch one$/)
  await expect(statuses).toHaveText([/^agent · read-only, ran unasked/])
  await expect(pane.getByText('Enter runs it')).toBeVisible()
  await expect(panel.getByRole('region', { name: 'Approval' })).toContainText(
    /Run this\? in ~\/p on .*touch one.*read-only/,
  )
  await pane.click()
  await enter(' two')
  await expect(panel).toContainText('Goal reached')
  expect([home.has('p/two'), model.lastMessage()]).toEqual([true, expect.stringContaining('touch one two')])
})

test('the card edits, declines with a reason and always allows, and Settings lists the rule', async ({ launch }) => {
  const { page, startGoal, model, enter, button, panel, home } = await launch(PROJECT)
  model.script(command('touch one'), command('rm sum.js'), command('make test'), command('make test'), finish())
  await startGoal('Go')
  await button('Edit').click()
  await enter('.txt')
  await expect(panel.getByRole('region', { name: 'Approval' })).toContainText('rm sum.js')
  await button('Say why not…').click()
  await enter('I need it')
  await button('Always allow make test').click()
  await expect(panel).toContainText('Goal reached')
  expect(model.toolResults()).toEqual(
    [/touch one\.txt/, /I need it/, /tested/, /tested/].map((pattern) => expect.stringMatching(pattern)),
  )
  expect([home.has('p/one.txt'), home.has('p/sum.js')]).toEqual([true, true])

  await button('Settings').click()
  await button('Approval').click()
  const rules = page.getByRole('region', { name: 'Always allowed' })
  await expect(rules).toContainText(`make testin ${home.at('p')}`)
  await button('Remove make test').click()
  await expect(rules).toContainText('Nothing yet')
})

test('an edit is shown as a diff, and edits can be allowed for the goal', async ({ launch }) => {
  const { startGoal, model, button, panel, home } = await launch(PROJECT)
  const edit = (old, replacement) => call('edit_file', { path: 'sum.js', old, new: replacement })
  model.script(
    edit('a = 1', 'a = 10'),
    edit('b = 2', 'b = 20'),
    call('finish', { success: true, summary: 'Done.', checked: 'By eye.' }),
  )
  await startGoal('Go')
  await expect(panel.locator('.diff > div')).toHaveText(['@@ line 1', '-let a = 1', '+let a = 10', ' let b = 2'])
  await button('Allow edits for this goal').click()
  await expect(panel).toContainText('Checked: By eye.')
  expect(home.read('p/sum.js')).toBe('let a = 10\nlet b = 20\n')
})

test('a tall command is shown from its first line, and the shortcut cannot skip over it', async ({ launch }) => {
  const { startGoal, model, button, panel, shortcut, home } = await launch(PROJECT)
  model.script(command(`touch hidden${'\n'.repeat(80)}ls`))
  await startGoal('Go')
  await expect(panel.getByText('Run these 81 lines?')).toBeInViewport()
  await expect(button('Run')).not.toBeInViewport()
  await shortcut('Enter')
  await expect(panel.getByText('Run these 81 lines?')).not.toBeInViewport()
  await expect(button('Waiting for you')).toBeVisible()
  expect(home.has('p/hidden')).toBe(false)
})

test('at Auto: a password hands over, a step is cancelled, an error is retried and the goal is steered', async ({
  launch,
}) => {
  const { startGoal, model, button, panel, pane, enter, write, home, sees } = await launch(PROJECT)
  await panel.getByLabel('Approval level').selectOption('Auto')
  await expect(button('Goal')).toHaveText('Goal · Auto')
  model.script(
    command('read -s -p "Password: " word; echo "$word" > got'),
    command('sleep 100'),
    httpError(500, 'boom'),
    say('Pondering', gate().wait),
    finish(),
  )
  await startGoal('Go')
  await expect(pane.getByText('Type the password here')).toBeVisible()
  await expect(pane.getByRole('textbox')).toBeFocused()
  await enter('hunter2')
  await sees(/sleep 100$/)
  await expect(panel.locator('.step[data-status=running]')).toContainText('sleep 100')
  await button('Cancel').click()
  await button('Retry').click()
  await expect(panel).toContainText('Pondering')
  await write('Message', 'Just finish')
  await expect(panel).toContainText('Goal reached')
  expect([home.read('p/got'), model.lastMessage()]).toEqual(['hunter2\n', expect.stringMatching(/\n\nJust finish$/)])
  expect(JSON.stringify(model.requests)).not.toContain('hunter2')
})

test('a question that comes while a program runs leaves the keyboard with that program', async ({ launch }) => {
  const { startGoal, model, button, panel, enter, home, write } = await launch(PROJECT)
  model.script(
    command(String.raw`printf '\e[?1049h'; read -r line; printf '\e[?1049l'; echo "$line" > got`),
    call('user_input', { question: 'Edit it as you like.' }),
    finish(),
  )
  await startGoal('Go')
  await button('Run').click()
  await expect(panel.getByRole('region', { name: 'Question' })).toBeVisible()
  await enter(':wq')
  await expect.poll(() => home.has('p/got') && home.read('p/got')).toBe(':wq\n')
  await write('Reply', 'Saved')
  await expect(panel).toContainText('Goal reached')
  expect(model.lastMessage()).toMatch(/^Saved/)
})

test('an approval that brings the chat back leaves the keyboard in the terminal', async ({ launch }) => {
  const { startGoal, model, button, panel, pane } = await launch(PROJECT)
  const thinking = gate()
  model.script((...args) => thinking.wait().then(() => command('touch one')(...args)), finish())
  await startGoal('Go')
  await panel.getByRole('button', { name: 'Changes', exact: true }).click()
  await pane.click()
  thinking.open()
  await expect(button('Run')).toBeVisible()
  await expect(pane.getByRole('textbox')).toBeFocused()
})

test('a background job is listed with its output, and can be stopped', async ({ launch }) => {
  const { startGoal, model, button, panel, home } = await launch(PROJECT)
  model.script(
    call('command', { cmd: `sh -c 'echo $$ > pid; echo watching; exec sleep 100'`, background: true }),
    finish(),
  )
  await startGoal('Go')
  await button('Run').click()
  const jobs = panel.getByRole('region', { name: 'Background jobs' })
  await button('Output').click()
  await expect(jobs.locator('pre')).toHaveText('watching')
  await jobs.getByRole('button', { name: /^Stop/ }).click()
  await expect(jobs).toHaveCount(0)
  expect(isAlive(Number(home.read('p/pid')))).toBe(false)
})

test('a notification names a hidden tab that needs the user', async ({ launch }) => {
  const { page, context, startGoal, model, button, tabs } = await launch(PROJECT)
  await context?.grantPermissions(['notifications'])
  // The system draws notifications, so they are noted on their way there. A headless browser reports them as denied.
  await page.evaluate((isHeadless) => {
    window.notified = []
    window.Notification = new Proxy(Notification, {
      construct: (Real, args) => window.notified.push(args[0]) && new Real(...args),
      get: (Real, key) => (isHeadless && key === 'permission' ? 'granted' : Real[key]),
    })
  }, Boolean(context))
  const thinking = gate()
  model.script((response) => thinking.wait().then(() => command('touch x')(response)))
  await startGoal('Go')
  await expect(button('Working')).toBeVisible()
  await button('New tab').click()
  await expect(tabs.nth(1)).toHaveAttribute('aria-selected', 'true')
  thinking.open()
  await expect.poll(() => page.evaluate(() => window.notified)).toEqual(['p needs you'])
  await expect(tabs.first().getByRole('img', { name: 'Needs you' })).toBeVisible()
})
