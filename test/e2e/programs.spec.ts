import { writeFile } from 'node:fs/promises'
import { expect, test } from './app'

const SETTINGS = '../pilotfish/settings.jsonc'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='

/** Prints the next so many bytes that the terminal sends, with their controls spelled out. */
const SHOW_BYTES = 'bytes() { stty raw -echo; printf "ready$2"; got=$(head -c $1 | cat -vE); stty sane; echo " $got"; }'

test('an input method, Shift+Enter, the mouse and pastes reach the program as it expects them', async ({ launch }) => {
  const { page, enter, sees, shortcut, setClipboard, button, pane, electron, home } = await launch({ rc: SHOW_BYTES })
  const session = await page.context().newCDPSession(page)
  await page.keyboard.type('echo ')
  let typed = ''
  for (const [start, syllable] of ['ㅇ안', 'ㄴ녕', 'ㅎ하', 'ㅅ세', 'ㅇ요']) {
    await sees(new RegExp(`^\\$ echo ?${typed}$`))
    typed += syllable
    await session.send('Input.imeSetComposition', { text: start, selectionStart: 1, selectionEnd: 1 })
    await session.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      modifiers: 8,
      windowsVirtualKeyCode: 229,
    })
    await session.send('Input.imeSetComposition', { text: syllable, selectionStart: 1, selectionEnd: 1 })
    await session.send('Input.insertText', { text: syllable })
  }
  await page.keyboard.type(',')
  await page.keyboard.press('Shift+Enter')
  await enter('echo second')
  await sees(/^\$ echo 안녕하세요,\necho second\n안녕하세요,\nsecond\n\$$/)

  await enter(String.raw`clear; bytes 20 '\e[?1000;1006h'; printf '\e[?1000l'`)
  await sees(/^ready$/)
  await page.keyboard.press('Shift+Enter')
  await page.keyboard.press('Enter')
  const { x, y } = await pane.locator('.xterm-screen').boundingBox()
  await page.mouse.click(x + 2, y + 2)
  await sees(/^ready \$\n\^M\^\[\[<0;1;1M\^\[\[<0;1;1m\n\$$/)

  await enter('clear; bytes 3')
  await sees(/^ready$/)
  for (const keys of ['Control+/', 'Control+Shift+Digit6', 'Control+2']) await page.keyboard.press(keys)
  await sees(/^ready \^_\^\^\^@\n\$$/)

  await enter('clear; bytes 6')
  await sees(/^ready$/)
  await setClipboard('a\nb\nc\n')
  await shortcut('V')
  await expect(page.getByRole('dialog', { name: 'Paste 3 lines?' })).toBeVisible()
  await button('Cancel').click()
  await expect(pane.locator('textarea')).toBeFocused()
  await setClipboard('d\ne\nf\n')
  await shortcut('V')
  await button('Paste').click()
  await sees(/^ready d\^Me\^Mf\^M\n\$$/)

  if (!electron) return
  const data = { items: [], files: [home.at('.bashrc'), home.at("it's here")], dragOperationsMask: 1 }
  await writeFile(data.files[1], '')
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + 200, data })
  await expect.poll(() => pane.locator('.xterm-rows').textContent()).toMatch(/\$ \/\S+\.bashrc '\/\S+it'\\''s here'/)
})

test('composed text goes once, and before the next key, on a page too busy for its timers', async ({ launch }) => {
  const { page, pane, enter, sees } = await launch()
  await page.keyboard.type('echo ')
  // One task holds every event, so no timer runs between them.
  const typeAtOnce = (text) =>
    pane.locator('textarea').evaluate((textarea, text) => {
      const press = (key, keyCode) =>
        textarea.dispatchEvent(new KeyboardEvent('keydown', { key, keyCode, bubbles: true, cancelable: true }))
      for (const data of text) {
        if (data === ',') {
          press(',', 188)
          continue
        }
        press('Process', 229)
        textarea.dispatchEvent(new CompositionEvent('compositionstart'))
        textarea.dispatchEvent(new CompositionEvent('compositionupdate', { data }))
        textarea.value += data
        textarea.dispatchEvent(new CompositionEvent('compositionend', { data }))
      }
    }, text)

  await typeAtOnce('네,')
  await sees(/^\$ echo 네,$/)
  await typeAtOnce('안녕,하,')
  await sees(/^\$ echo 네,안녕,하,$/)
  await typeAtOnce('세요')
  await enter(',')
  await sees(/^\$ echo 네,안녕,하,세요,\n네,안녕,하,세요,\n\$$/)
})

test('a program can copy but not read, ring and draw, and a reload repeats none of it', async ({ launch }) => {
  const { page, run, enter, sees, screen, pane, clipboard, setClipboard, statuses } = await launch({ rc: SHOW_BYTES })
  await enter(String.raw`bytes 1 '\e]52;c;w6l0w6k=\a\e]52;c;?\a\a'`)
  await expect.poll(clipboard).toBe('été')
  await expect(pane.locator('.bell-flash')).toBeAttached()
  await page.keyboard.type('x')
  await sees(/ready x\n\$$/)

  const sixel = String.raw`\ePq#1;2;100;0;0${'!40~-'.repeat(12)}\e\\`
  await run(String.raw`seq 50; printf '${sixel}\nsixel\n\e]1337;File=inline=1;height=3:${PIXEL}\a\niterm\n'`)
  await sees(/\n50\n{4,}sixel\n{4}iterm\n\$$/)
  const redRows = () =>
    pane.locator('.xterm-image-layer').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(4, 0, 1, canvas.height)
      return data.filter((value, index) => index % 4 === 0 && value > 240).length
    })
  await expect.poll(redRows).toBeGreaterThan(72 + 40)

  const shown = await screen()
  await setClipboard('mine')
  await page.reload()
  await expect.poll(screen).toBe(shown)
  await expect(statuses).toHaveCount(1)
  await expect(pane.locator('.bell-flash')).toHaveCount(0)
  expect(await clipboard()).toBe('mine')
})

test('a command that ends out of sight is told, and progress survives a reload', async ({ launch }) => {
  const { page, enter, shortcut, home, sees } = await launch({
    files: { [SETTINGS]: '{ "terminal.notifyAfterSeconds": 0.001 }' },
  })
  await enter(String.raw`mkfifo go; printf '\e]9;4;1;40\a'; cat go; false`)
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '40')
  await page.reload()
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '40')

  await page.evaluate(() => {
    window.Notification = Object.assign(
      function (title, { body }) {
        window.notice = `${title}. ${body}`
      },
      { permission: 'granted' },
    )
  })
  await shortcut('T')
  await sees(/^\$$/)
  await writeFile(home.at('go'), '')
  await expect
    .poll(() => page.evaluate(() => window.notice))
    .toMatch(/^A command ended in ~\. Failed with status 1 after .*: mkfifo go/)
  await expect(page.getByRole('progressbar')).toHaveCount(0)
})

test('the font, screen-reader mode and WebGL follow the settings, and a lost context loses nothing', async ({
  launch,
}) => {
  const { page, run, pane, sees, home, ghost } = await launch({ files: { [SETTINGS]: '{}' } })
  const configure = (settings) => writeFile(home.at(SETTINGS), JSON.stringify(settings))
  await run('echo spoken')
  await configure({ 'font.size': 20, 'terminal.screenReader': true })
  await expect(pane.getByRole('listitem').nth(1)).toHaveText('spoken')
  await page.keyboard.type('echo s')
  await expect(ghost).toHaveCSS('font-size', '20px')

  await configure({ 'terminal.renderer': 'webgl' })
  await expect(pane.locator('.xterm-rows')).toHaveCount(0)
  await pane
    .locator('.xterm-screen > canvas:not([class])')
    .evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext())
  await sees(/^\$ echo spoken\nspoken\n\$ echo s$/)
})

test('synchronised updates are painted whole, also when each begins as the last one ends', async ({ launch }) => {
  const draw = String.raw`while :; do printf '\e[2J\e[Hhalf'; sleep 0.02; printf ' whole\e[?2026l\e[?2026h'; done`
  const { enter, screen } = await launch({ files: { draw: String.raw`printf '\e[?2026h'; ${draw}` } })
  await enter('bash draw')
  await expect.poll(screen).toBe('half whole')
})
