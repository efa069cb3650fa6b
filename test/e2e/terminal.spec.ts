import { execFileSync } from 'node:child_process'
import { isAlive } from '../support/home'
import { lacks } from '../support/machine'
import { say } from '../support/model-server'
import { expect, test } from './app'

test('a login shell runs in a real terminal, in colour, and follows the size of the pane', async ({ launch }) => {
  const { run, screen, pane, shortcut } = await launch()
  await run(String.raw`shopt -q login_shell && test -t 0 && printf '\e[38;2;255;100;0morange\e[m\n'`)
  await expect(pane.getByText('orange', { exact: true })).toHaveCSS('color', 'rgb(255, 100, 0)')

  const columns = async () => {
    await run('stty size')
    return Number(/(\d+)\n\$$/.exec(await screen())[1])
  }
  const narrow = await columns()
  await shortcut('B')
  await expect.poll(columns).toBeGreaterThan(narrow + 30)
})

test('vim, less and tmux work', async ({ launch }) => {
  test.skip(lacks('vim', 'less', 'tmux'))
  const { page, enter, sees, home, screen, run, statuses } = await launch()
  await enter('vim -u NONE note')
  await sees(/^~\n~/m)
  await expect(statuses).toHaveCount(0)
  await page.keyboard.type('ihéllo')
  await page.keyboard.press('Escape')
  await enter(':wq')
  await sees(/^\$ vim -u NONE note\n\$$/)
  expect(home.read('note')).toBe('héllo\n')

  await enter('seq 500 | less')
  await sees(/^1\n2\n[^]*:$/)
  await page.keyboard.type('G')
  await sees(/500\n\(END\)/)
  await page.keyboard.type('q')
  await sees(/less\n\$$/)

  await enter('tmux -S ~/socket -f /dev/null new "cat"')
  await sees(/\[0\] 0:/)
  await enter('inside')
  await sees(/^inside\ninside\n/)
  await page.keyboard.press('Control+d')
  await sees(/\[exited\]\n\$$/)
  await run('echo back')
  expect(await screen()).toMatch(/\nback\n\$$/)
})

test('copy and paste work, and a paste cannot close its own brackets', async ({ launch }) => {
  const { page, run, pane, shortcut, clipboard, setClipboard, sees, home } = await launch()
  await run('echo marmalade')
  const { x, y } = await pane.locator('.xterm-rows > div').nth(1).boundingBox()
  await page.mouse.dblclick(x + 20, y + 8)
  await shortcut('C')
  await expect.poll(clipboard).toBe('marmalade')

  await setClipboard('echo pasted\x1b[201~\ntouch ran\n')
  await shortcut('V')
  await sees(/\$ echo pasted\[201~\ntouch ran$/)
  expect(home.has('ran')).toBe(false)
})

test('tabs open in the current folder, show what runs, reorder and close', async ({ launch }) => {
  const { page, run, enter, shortcut, tabs, atPrompt, sees, button, home } = await launch({
    files: { 'project/a': '' },
  })
  await run('cd project')
  await shortcut('T')
  await expect(tabs).toHaveText(['project', 'project'])
  await sees(/^\$$/)
  await enter(`sh -c 'echo $$ > ~/pid; pwd; exec sleep 100'`)
  await sees(/home\/project$/)
  await expect(tabs.nth(1).getByRole('img', { name: 'Running' })).toBeVisible()

  await button('New tab').click()
  await atPrompt()
  await run(String.raw`printf '\e]0;named\a'`)
  await expect(tabs).toHaveText(['project', /sleep 100/, 'named'])
  await tabs.nth(2).dragTo(tabs.nth(0))
  await expect(tabs).toHaveText(['named', 'project', /sleep 100/])
  await shortcut('PageDown')
  await expect(tabs).toHaveText(['project', 'named', /sleep 100/])

  await shortcut('W')
  await expect(tabs).toHaveText(['project', /sleep 100/])
  await shortcut('W')
  await page.getByRole('dialog', { name: 'Close this tab?' }).getByRole('button', { name: 'Cancel' }).click()
  expect(isAlive(Number(home.read('pid')))).toBe(true)
  await shortcut('W')
  await page.getByRole('dialog').getByRole('button', { name: 'Close tab' }).click()
  await expect(tabs).toHaveText(['project'])
  await expect.poll(() => isAlive(Number(home.read('pid')))).toBe(false)
  await run('echo still here')
})

for (const shell of ['bash', 'zsh', 'fish']) {
  test(`${shell} shows each command's bounds, status and duration, with no dotfile edited`, async ({ launch }) => {
    test.skip(lacks(shell))
    const { run, pane, statuses, home } = await launch({ shell })
    const dotfiles = () => ['.bashrc', '.zshrc', '.config/fish/config.fish'].map(home.read)
    await run('seq 2')
    await run(`sh -c 'sleep 1; exit 3'`)
    await expect(statuses).toHaveText([/^[\d.]+ m?s$/, /^exit 3 · [\d.]+ s$/])

    const row = await pane.locator('.xterm-rows > div').first().boundingBox()
    const bars = await Promise.all((await pane.locator('.block-bar').all()).map((bar) => bar.boundingBox()))
    expect(bars.map(({ y, height }) => [(y - row.y) / row.height, height / row.height].map(Math.round))).toEqual([
      [0, 3],
      [3, 1],
    ])
    expect(dotfiles().join('')).not.toMatch(/pilotfish/i)
  })
}

test("a command's bounds follow its wrapped output through a resize", async ({ launch }) => {
  const { run, pane, shortcut, screen } = await launch()
  await run('seq -s x 1000 1128; false')
  const rowsOfBar = async () => {
    const [bar, row] = [
      await pane.locator('.block-bar').boundingBox(),
      await pane.locator('.xterm-rows > div').first().boundingBox(),
    ]
    return Math.round(bar.height / row.height)
  }
  const rowsAbovePrompt = async () => (await screen()).split('\n').length - 1
  const narrow = await rowsAbovePrompt()
  await expect.poll(rowsOfBar).toBe(narrow)
  await shortcut('B')
  await expect.poll(rowsAbovePrompt).toBeLessThan(narrow)
  await expect.poll(async () => (await rowsOfBar()) - (await rowsAbovePrompt())).toBe(0)
})

test('a flood can be interrupted, and the other tabs go on', async ({ launch }) => {
  const { page, enter, sees, shortcut, run, atPrompt, tabs } = await launch()
  await enter('yes')
  await sees(/^y\ny\ny\n/)
  await shortcut('T')
  await atPrompt()
  await run('echo alive')
  await tabs.first().click()
  await page.keyboard.press('Control+c')
  await sees(/\n\$$/)
})

test("a shell's environment is the user's own", async ({ launch }) => {
  const npm = { npm_execpath: '/npm-cli.js', npm_package_name: 'pilotfish', INIT_CWD: '/' }
  const { page, run, home, button, model } = await launch({ hasModel: false, env: { ...npm, LANG: '', MINE: 'kept' } })
  await page.getByLabel('Server address').fill(model.url)
  await page.getByLabel('Model', { exact: true }).fill('any')
  await page.getByLabel('API key').fill('stored-secret')
  await page.getByLabel('No, suggest from my history only').check()
  model.script(say('ready'))
  await button('Test and connect').click()
  await expect(page.getByRole('textbox', { name: 'Question' })).toBeVisible()
  await button('New tab').click()
  await expect(page.locator('.terminal-pane[data-active=true] textarea')).toBeFocused()
  await run('env > env.txt')

  await expect.poll(() => home.has('env.txt') && home.read('env.txt')).toContain('MINE=kept')
  const lines = home.read('env.txt').split('\n')
  expect(lines).toEqual(
    expect.arrayContaining(['TERM_PROGRAM=pilotfish', 'TERM=xterm-256color', 'COLORTERM=truecolor']),
  )
  expect(lines).toContainEqual(expect.stringMatching(/^LANG=.*UTF-8$/))
  const names = lines.flatMap((line) => /^\w+(?==)/.exec(line)?.[0] ?? [])
  const expected = /^(HOME|PATH|LANG|SHELL|TMPDIR|MINE|DISPLAY|XAUTHORITY|TERM|TERM_PROGRAM|COLORTERM|PWD|SHLVL|_)$/
  // What the system's own profile exports is the same in any terminal.
  const plain = execFileSync('bash', ['-lc', 'env'], { env: home.env, stdio: 'pipe', encoding: 'utf8' })
  expect(names.filter((name) => !expected.test(name) && !new RegExp(`^${name}=`, 'm').test(plain))).toEqual([])
  expect(lines.join()).not.toMatch(/stored-secret|PILOTFISH/)
})

test('a missing shell and a folder that is gone each say what to do', async ({ launch }) => {
  const { page, pane, button, atPrompt, run, shortcut, tabs } = await launch({
    shell: '/no/such/shell',
    waitForPrompt: false,
  })
  await expect(pane.getByRole('alert')).toContainText('Could not find /no/such/shell')
  await button('Open Settings').click()
  await button('Terminal').click()
  await page.getByLabel('Shell for new tabs').fill('bash')
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
  await button('Start a new shell').click()
  await atPrompt()

  await run('mkdir gone; cd gone; rmdir ../gone')
  await shortcut('T')
  await expect(pane.getByRole('alert')).toContainText('~/gone is gone or cannot be entered, so this tab opened in ~.')
  await expect(tabs).toHaveText(['gone', '~'])
})

test('a reset takes the old statuses with the old rows', async ({ launch }) => {
  const { run, enter, sees, statuses } = await launch()
  await run('false')
  await expect(statuses).toHaveText([/^exit 1/])
  await enter(String.raw`printf '\ec'`)
  await sees(/^\$$/)
  await run('(exit 2)')
  await expect(statuses).toHaveText([/^exit 2/])
})

test('inverse text has the colour of the background in a light theme', async ({ launch }) => {
  const { run, pane } = await launch({ files: { '../pilotfish/settings.jsonc': '{ "theme.mode": "light" }' } })
  await run(String.raw`printf '\e[7m%s\e[m\n' $((6 * 7))`)
  const background = await pane.evaluate((element) => getComputedStyle(element).backgroundColor)
  await expect(pane.locator('.xterm-rows span', { hasText: /^42$/ })).toHaveCSS('color', background)
})
