import { answer, call, command, delta, finish, stream, usage } from '../support/model-server'
import { expect, test } from './app'
import { auditorOf } from './auditor'
import { invite, openPhone } from './phone'

const rateLimit = answer(429, { error: { message: 'Slow down' } }, { 'retry-after-ms': '1' })

/** Reads a file, and is billed for as long an answer as it was allowed. */
const costlyStep = (step) => (response, body) => {
  const read = { name: 'read_file', arguments: JSON.stringify({ path: 'price.ts' }) }
  return stream(
    delta({ tool_calls: [{ index: 0, id: `costly_${step}`, type: 'function', function: read }] }),
    delta({}, 'tool_calls'),
    usage(100, body.max_tokens ?? body.max_completion_tokens),
    'data: [DONE]\n\n',
  )(response, body)
}

test('two goals are seen through from a paired phone, each approval once, within the cap', async ({ launch }) => {
  const settings = { 'spending.dailyDollars': 0.5, 'model.prices': { scripted: { input: 1, output: 20 } } }
  const desk = await launch({
    files: {
      'billing/price.ts': `const price = 1 // ${'net '.repeat(30)}\n`,
      'website/tries': '',
      '../pilotfish/settings.jsonc': JSON.stringify(settings),
    },
  })
  const { model, home } = desk
  const again = () => command('echo tried >> tries; false')
  model.script(rateLimit, rateLimit, rateLimit, again(), again(), again())
  await desk.run('cd billing')
  await desk.startGoal('Raise the price')
  await expect(desk.button('Retry')).toBeVisible()
  await desk.button('New tab').click()
  await desk.sees(/^\$$/)
  await desk.run('cd ../website')
  await desk.startGoal('Deploy')
  await expect(desk.button('Run')).toBeVisible()

  const link = await invite(desk)
  const { page, panel, button, network, show, overflowing, tooSmall, errors } = await openPhone(desk, link)
  const { faults, check } = auditorOf(page)
  const notice = page.getByRole('status').getByRole('button')
  await expect(notice).toHaveText('1 billing needs you The goal is paused by an error from the provider.')
  expect(page.url()).not.toContain('#')
  await check('Chat', button('Run'))
  expect(await overflowing()).toEqual([])

  const stranger = await openPhone(desk, link)
  await expect(stranger.page.getByRole('alert')).toContainText('This code is used or has expired')
  await stranger.page.reload()
  await expect(stranger.page.getByRole('alert')).toContainText('This device is not paired')
  expect((await stranger.page.request.get(new URL('/api/panes', link).href)).status()).toBe(401)
  await stranger.page.close()

  await button('Run').dblclick()
  await expect(panel.getByText(/^exit 1/)).toHaveCount(1)
  await expect(button('Run')).toBeVisible()
  const approvals = network.sent.filter(({ name }) => name === 'goal.approve')
  network.repeat(approvals[0])
  await expect(page.getByRole('alert')).toContainText('That request is no longer waiting.')
  expect(home.read('website/tries')).toBe('tried\n')
  await button('Dismiss').tap()
  await button('Run').tap()
  await expect(panel.getByText(/^exit 1/)).toHaveCount(2)
  await button('Run').tap()
  await expect(panel).toContainText('The same command call failed 3 times.')
  expect(home.read('website/tries')).toBe('tried\n'.repeat(3))

  model.script(call('edit_file', { path: 'price.ts', old: '1', new: '10' }), ...[1, 2, 3, 4, 5, 6].map(costlyStep))
  await notice.tap()
  await expect(panel.getByRole('region', { name: 'Paused' })).toContainText('Slow down')
  await button('Retry').tap()
  await button('Apply').tap()
  await expect(panel).toContainText('$0.50 leaves no room for this request')
  await expect(button('Undo')).toBeVisible()
  expect(await tooSmall()).toEqual([])
  await show('Changes')
  await expect(page.getByRole('grid')).toContainText('const price = 10')
  expect(await overflowing()).toEqual([])
  await page.getByRole('button', { name: 'Tabs:' }).tap()
  await expect(page.getByRole('dialog')).toContainText(/\$0\.(4\d|50) of \$0\.50 today/)
  await check('Tabs', page.getByRole('dialog'))
  await expect(desk.page.locator('.tab[data-active=true]')).toContainText('website')
  expect([faults, errors]).toEqual([[], []])
})

test('a phone resizes a terminal only by typing in it, and drops what is typed while it is away', async ({
  launch,
}) => {
  const desk = await launch({ rc: 'columns() { echo "$1 $(stty size | cut -d" " -f2)"; }' })
  await desk.run('seq 100; columns desk')
  const [, wide] = /^desk (\d+)$/m.exec(await desk.screen())
  const { page, pane, button, show, sees, enter, screen, network, overflowing, drag, errors } = await openPhone(
    desk,
    await invite(desk),
  )
  await show('Terminal')
  await expect(button('Fit it here')).toBeVisible()
  expect([await screen(), await overflowing()]).toEqual([await desk.screen(), []])

  await drag(-100, 0)
  await expect.poll(() => pane.locator('.terminal-frame').evaluate((frame) => frame.scrollLeft)).toBeGreaterThan(0)
  await drag(0, 300)
  await expect.poll(screen).not.toContain('desk')

  await pane.tap()
  await enter('columns phone')
  await sees(/^phone 4\d$/m)
  await expect(button('Fit it here')).toBeHidden()
  await enter('echo waiting; cat')
  await sees(/^waiting$/m)
  await button('Ctrl').tap()
  await page.keyboard.type('c')
  await sees(/\^C\n\$$/)
  await button('Up').tap()
  await sees(/\^C\n\$ echo waiting; cat$/)
  await button('^C').tap()
  await sees(/\n\$$/)

  await network.cut()
  await expect(page.getByRole('alert')).toContainText('The connection to Pilotfish is lost')
  await enter('touch replayed')
  await desk.button('Close').click()
  await desk.run('columns back')
  network.isCut = false
  await sees(new RegExp(`^back ${wide}$`, 'm'))
  await enter('echo again')
  await sees(/^again$/m)
  expect([desk.home.has('replayed'), errors]).toEqual([false, []])
})

test('an action that uses the terminal brings it into view on a phone', async ({ launch }) => {
  const desk = await launch()
  await desk.run('echo remembered')
  const { page, pane, button, show, sees } = await openPhone(desk, await invite(desk))
  const perform = async (action) => {
    await show('Chat')
    await button('All actions').tap()
    await page.getByRole('option', { name: action }).first().tap()
  }
  await perform('Edit Find')
  await expect(pane.getByRole('search')).toBeVisible()
  await perform('Search the history')
  await page.getByRole('button', { name: /^echo remembered/ }).tap()
  await expect(pane).toBeVisible()
  await sees(/\$ echo remembered$/)
})

test('a view-only device has no controls until it is given them, and a revoked one sees nothing', async ({
  launch,
}) => {
  const desk = await launch()
  desk.model.script(command('touch made', 'First:\n\n```sh\nls\n```'))
  await desk.startGoal('Make it')
  const phone = await openPhone(desk, await invite(desk, { isViewOnly: true }))
  const { page, pane, panel, button, show, sees, enter, errors } = phone
  await expect(panel.getByRole('region', { name: 'Approval' })).toContainText('touch made')
  await expect(page.getByRole('banner')).toContainText('View only')
  await expect(panel.locator('button, textarea')).toHaveText(['Copy'])
  await button('Copy').tap()
  await expect(button('Copied')).toBeVisible()
  await show('Changes')
  await expect(panel.getByRole('combobox')).toBeVisible()
  await show('Terminal')
  await sees(/touch made$/)
  await pane.tap()
  await enter('')
  await page.setViewportSize({ width: 844, height: 390 })
  await expect(page.getByRole('navigation', { name: 'Views' })).toBeVisible()
  expect(await phone.overflowing()).toEqual([])
  await expect(page.getByRole('alert')).toHaveCount(0)
  expect(phone.network.sent.map(({ name }) => name)).not.toContain('terminal.input')

  const device = desk.page.getByRole('group', { name: 'Safari on iPhone' })
  await expect(device).toContainText('Connected')
  await device.getByRole('switch', { name: 'View only' }).click()
  await show('Chat')
  await expect(button('Run')).toBeVisible()
  await page.reload()
  await expect(button('Run')).toBeVisible()

  await device.getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByRole('alert')).toContainText('This device is no longer paired')
  await expect(page.getByText('touch made')).toHaveCount(0)
  const { faults, check } = auditorOf(page)
  await check('Refused', page.getByRole('alert'))
  expect([desk.home.has('made'), faults, errors]).toEqual([false, [], []])
})

test('a phone notices a link that has died in silence, and gets back in past a stalled try and an old token', async ({
  launch,
}) => {
  const desk = await launch()
  const link = await invite(desk)
  const { page, button, show, network, sees, errors } = await openPhone(desk, link)
  await show('Terminal')
  await desk.button('Close').click()
  desk.model.script(command('touch made'), finish())
  await desk.startGoal('Make it')
  await sees(/touch made$/)
  await show('Chat')
  await page.clock.install()
  network.silence(1)
  await button('Run').tap()
  const soon = async (locator) => (await page.clock.runFor(2000), locator.isVisible())
  const lost = page.getByText('The connection to Pilotfish is lost')
  await expect.poll(() => soon(lost)).toBe(true)
  await expect.poll(() => soon(lost), { intervals: [200] }).toBe(false)
  expect(desk.home.has('made')).toBe(false)

  await page.goto('about:blank')
  await page.goto(new URL('/#token=of-an-earlier-server', link).href)
  await button('Run').tap()
  await expect.poll(() => desk.home.has('made')).toBe(true)
  expect(errors).toEqual([])
})
