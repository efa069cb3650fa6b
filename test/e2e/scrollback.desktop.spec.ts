import { writeFile } from 'node:fs/promises'
import { expect, test } from './app'

test('find counts, steps, tells case and patterns apart, and says what is wrong with one', async ({ launch }) => {
  const { page, run, pane, shortcut, button, sees, clipboard } = await launch({
    files: { log: `日本 Error 404\n${'fine\n'.repeat(200)}error 500\n` },
  })
  await run('cat log')
  await shortcut('F')
  const bar = page.getByRole('search')
  await page.keyboard.type('error')
  await expect(bar).toContainText('2 of 2')
  await page.keyboard.press('Enter')
  await expect(bar).toContainText('1 of 2')
  await sees(/Error 404/)
  await expect(pane.locator('.match[data-current=true]')).toBeVisible()
  await button('Match case').click()
  await expect(bar).toContainText('1 of 1')

  await button('Regular expression').click()
  await bar.getByRole('textbox').fill('(')
  await expect(bar.getByRole('alert')).toHaveText('Not a regular expression: unterminated group')
  await expect(button('Earlier match')).toBeDisabled()
  await bar.getByRole('textbox').fill(String.raw`\d*`)
  await expect(bar).toContainText('2 of 2')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await expect(pane.locator('.match')).toHaveCount(0)
  await shortcut('C')
  await expect.poll(clipboard).toBe('404')

  await shortcut('Alt+K')
  await sees(/^\$$/)
  await shortcut('F')
  await expect(bar).toContainText('No matches')
})

test('commands are jumped to, copied whole and run again, but never over a half-typed line', async ({ launch }) => {
  const { page, run, pane, shortcut, button, sees, clipboard, home } = await launch()
  await run('echo x >> ran')
  await run('seq 9000')
  await shortcut('ArrowUp')
  await sees(/^\$ seq 9000\n1\n/)
  await expect(pane.locator('.chosen-block')).toBeVisible()
  await button("Copy the command's output").click()
  await expect.poll(clipboard).toBe(Array.from({ length: 9000 }, (_, index) => index + 1).join('\n'))
  await shortcut('ArrowUp')
  await shortcut('Alt+C')
  await expect.poll(clipboard).toBe('echo x >> ran')
  await shortcut('Alt+R')
  await sees(/9000\n\$ echo x >> ran\n\$$/)
  expect(home.read('ran')).toBe('x\nx\n')

  await page.keyboard.type('rm ')
  await shortcut('Alt+R')
  await expect(page.getByText('The command line is not empty. Clear it first.')).toBeVisible()
  await sees(/\n\$ rm$/)
})

test('links show their target and open on a modified click, and a path opens in the editor', async ({ launch }) => {
  const { page, run, pane, sees, tabs, model, screen } = await launch({
    files: { 'app/a.ts': '', 'bin/nano': '#!/bin/sh\necho "editing $*"; read line' },
    env: { EDITOR: '~/bin/nano' },
    rc: String.raw`chmod +x ~/bin/nano; link() { printf '\e]8;;%s\a%s\e]8;;\a\n' "$@"; }`,
  })
  await page.evaluate(() => (window.open = (url) => void (window.opened = [...(window.opened ?? []), url])))
  await run('cd app')
  await run(`link ${model.url}/real shown; link 'javascript:1' unsafe; echo ${model.url}/plain; echo 'a.ts:12:3: no'`)
  await run('cd ..')
  const click = async (start, target, modifier = 'ControlOrMeta') => {
    const row = (await screen()).split('\n').findLastIndex((text) => text.startsWith(start))
    const { x, y } = await pane.locator('.xterm-rows > div').nth(row).boundingBox()
    await page.mouse.move(x + 10, y + 8)
    await expect(pane.locator('.pane-note')).toContainText(target)
    await page.keyboard.down(modifier)
    await page.mouse.click(x + 10, y + 8)
    await page.keyboard.up(modifier)
  }
  await click('http', '/plain', 'Shift')
  await click('shown', `${model.url}/real`)
  await click('http', '/plain')
  await click('unsafe', 'javascript:1')
  await expect(pane.locator('.pane-note')).toHaveText('Only web addresses and files are opened')
  expect(await page.evaluate(() => window.opened)).toEqual([`${model.url}/real`, `${model.url}/plain`])

  await click('a.ts', 'app/a.ts:12:3')
  await expect(tabs).toHaveCount(2)
  await sees(/^editing \+12,3 \/.*app\/a\.ts$/)
})

test('the view stays put while a program repaints, and a resize leaves one prompt and its line', async ({ launch }) => {
  const { page, enter, sees, screen, shortcut, home, pane } = await launch({
    rc: String.raw`paint() { printf '\e[2J\e[H\e[3J'; seq -f "$1 %g" 300; }`,
  })
  await enter('mkfifo go; paint old; cat go; paint new')
  await sees(/old 300/)
  await page.keyboard.press('Shift+PageUp')
  await expect.poll(screen).not.toMatch(/old 300/)
  const before = await screen()
  await writeFile(home.at('go'), '')
  await expect.poll(screen).toBe(before.replaceAll('old', 'new'))

  await enter(String.raw`clear; PS1='first ${'-'.repeat(60)}\nsecond $ '`)
  await sees(/^first -+\nsecond \$$/)
  await page.keyboard.type('echo half typed')
  const width = async () => (await pane.locator('.xterm-screen').boundingBox()).width
  for (let toggles = 0; toggles < 10; toggles++) {
    const old = await width()
    await shortcut('B')
    await expect.poll(width, { intervals: [20] }).not.toBe(old)
  }
  await enter('!')
  await sees(/^first -+\nsecond \$ echo half typed!\nhalf typed!\nfirst -+\nsecond \$$/)
})

test('keys scroll to either end, and a selection is copied and not covered by its button', async ({ launch }) => {
  const files = { '../pilotfish/settings.jsonc': '{ "terminal.copyOnSelect": true }' }
  const { page, pane, run, sees, shortcut, clipboard, button } = await launch({ files })
  await run(`printf '%0*d\\n' $COLUMNS 0; seq 100`)
  await shortcut('Home')
  await sees(/^\$ printf/)
  const row = await pane.locator('.xterm-rows > div').nth(1).boundingBox()
  await page.mouse.dblclick(row.x + 20, row.y + 5)
  await expect.poll(clipboard).toMatch(/^0{80,}$/)
  expect((await button('Attach the selection').boundingBox()).y).toBeGreaterThan(row.y + row.height / 2)
  await shortcut('End')
  await sees(/^100\n\$$/m)
})
