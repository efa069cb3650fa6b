import { SECTIONS } from '../../preload/contract/settings'
import { call, command, finish, say } from '../support/model-server'
import { expect, test } from './app'
import { auditorOf } from './auditor'

test('axe finds no serious fault in the terminal, its dialogs or the settings', async ({ launch }) => {
  const settings = { 'terminal.profiles': [{ name: 'Plain', program: 'sh' }], 'agent.deny': ['git push'], slip: 1 }
  const { page, pane, button, tabs, run, atPrompt, shortcut, setClipboard } = await launch({
    hasModel: false,
    rc: "bind 'set enable-bracketed-paste off'",
    files: { '../pilotfish/settings.jsonc': JSON.stringify(settings) },
  })
  const { faults, check, checkDialog } = auditorOf(page)
  await run('ls /nowhere')
  await check('Terminal', pane.locator('.block-status'))
  await shortcut('S')
  await checkDialog('History', page.getByRole('row'))
  await shortcut('P')
  await checkDialog('Command palette')
  await tabs.click({ button: 'right' })
  await checkDialog("A tab's menu", page.getByRole('menu'))
  await setClipboard('one\ntwo')
  await shortcut('V')
  await checkDialog('Paste 2 lines?')
  await shortcut('D')
  await expect(page.locator('.terminal-pane')).toHaveCount(2)
  await atPrompt()
  await shortcut('F')
  await page.getByRole('textbox', { name: 'Find' }).fill('$')
  await check('Splits and find', page.getByRole('search'))

  await button('Settings').click()
  for (const { name } of SECTIONS) {
    await button(name).click()
    for (const summary of await page.getByRole('dialog').locator('summary').all()) await summary.click()
    await check(name, page.getByRole('region', { name, exact: true }))
  }
  expect(faults).toEqual([])
})

test('axe finds no serious fault in the chat, the review or their dialogs', async ({ launch }) => {
  const { page, panel, model, button, run, write, startGoal, shortcut } = await launch({
    files: {
      '.gitconfig': '[user]\nname = Ada\nemail = ada@example.com\n',
      'shop/price.ts': 'const price = 1 // net\n',
    },
  })
  const { faults, check, checkDialog } = auditorOf(page)
  await run('cd shop && git init -q && git add . && git commit -qm "Open the shop"')
  model.script(
    say('See [the manual](https://example.com) and `ls`:\n\n```sh\nls -l "$HOME" # all\n```'),
    command('ls'),
    call('edit_file', { path: 'price.ts', old: '1', new: '10' }),
    finish(),
    say('Raise the price'),
  )
  await write(/./, 'What is here?')
  await expect(panel).toContainText('# all')
  await expect(button('As a goal')).toBeVisible()
  await startGoal('Raise the price')
  await check('Approval', panel.getByRole('region', { name: 'Approval' }))
  await shortcut('Enter')
  await check('Chat', panel.getByText('Goal reached'))
  await button('Restart from here').last().click()
  await checkDialog('Restart', page.getByRole('dialog'))
  await shortcut('O')
  await checkDialog('Past conversations', button('Rename'))
  await button('Review 1 changed file').click()
  await check('Changes', page.getByRole('grid'))
  await button('Open the review large').click()
  await checkDialog('Review', page.getByRole('dialog').getByRole('grid'))
  await button('Undo goal…').click()
  await checkDialog('Undo', button('Undo 1 file'))
  await button('Commit…').click()
  await checkDialog('Commit', button('Draft again'))
  await button('Context').click()
  await check('Context', panel.locator('summary'))
  expect(faults).toEqual([])
})
