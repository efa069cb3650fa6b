import { expect } from '@playwright/test'

const MODIFIER = process.platform === 'darwin' ? 'Meta' : 'Control+Shift'

/** What a person can see and do in a window. */
export function userOf({ page, electron }) {
  const pane = page.locator('.terminal-pane[data-active=true]')
  const panel = page.getByRole('complementary', { name: 'Chat' })
  const screen = async () => {
    const rows = await pane.locator('.xterm-rows > div').allTextContents()
    return rows
      .map((row) => row.replaceAll('\u00a0', ' ').trimEnd())
      .join('\n')
      .trimEnd()
  }
  const atPrompt = () => expect.poll(screen).toMatch(/[$#]$/)
  const enter = async (line) => {
    await page.keyboard.type(line)
    await page.keyboard.press('Enter')
  }
  const button = (name) => page.getByRole('button', { name, exact: true })
  const write = async (field, text) => {
    await panel.getByRole('textbox', { name: field }).fill(text)
    await page.keyboard.press('Enter')
  }
  return {
    pane,
    panel,
    screen,
    atPrompt,
    enter,
    button,
    write,
    tabs: page.getByRole('tab'),
    ghost: pane.locator('.ghost'),
    statuses: pane.locator('.block-status'),
    sees: (pattern) => expect.poll(screen).toMatch(pattern),
    shortcut: (key) => page.keyboard.press(`${MODIFIER}+${key}`),
    /** Does what the palette offers first for these words. */
    async choose(words) {
      await page.keyboard.press(`${MODIFIER}+P`)
      await expect(page.getByRole('combobox', { name: 'Command palette' })).toBeFocused()
      await enter(words)
    },
    clipboard: () =>
      electron
        ? electron.evaluate(({ clipboard }) => clipboard.readText())
        : page.evaluate(() => navigator.clipboard.readText()),
    setClipboard: (text) =>
      electron
        ? electron.evaluate(({ clipboard }, value) => clipboard.writeText(value), text)
        : page.evaluate((value) => navigator.clipboard.writeText(value), text),
    /** Enters a line, and waits for a new prompt below it. A half-painted `$ echo $` is not one. */
    async run(line) {
      const before = await screen()
      await enter(line)
      await expect.poll(screen).not.toBe(before)
      await expect.poll(screen).toMatch(/\n(?!.*[$#] ).*[$#]$/)
    },
    async startGoal(text) {
      await page.locator('.tab[data-active=true]').getByRole('button', { name: 'Goal' }).click()
      await expect(panel.getByRole('textbox', { name: 'Goal' })).toBeFocused()
      await enter(text)
    },
  }
}
