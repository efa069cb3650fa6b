import { devices, expect } from '@playwright/test'
import { userOf } from './user'

/** Has the owner show a pairing code, and returns its link. The dialog stays open. */
export async function invite({ page, button }, { isViewOnly = false } = {}) {
  const dialog = page.getByRole('dialog', { name: 'Remote access' })
  if (!(await dialog.isVisible())) await page.getByTitle('Remote access, and its devices').click()
  if (isViewOnly) await dialog.getByRole('radio', { name: 'To view only' }).check()
  await button('Pair a device').click()
  await expect(dialog.getByRole('img', { name: /QR code/ })).toBeVisible()
  return dialog.getByText('#pair=').textContent()
}

/**
 * Opens an address on a phone of its own, with what a page lacks when it comes over plain HTTP. Its socket passes through
 * `network`, which notes what is sent, and can repeat that, be cut, or fall silent for some connections.
 */
export async function openPhone(owner, url) {
  const browser = owner.context.browser()
  const viewport = { width: 390, height: 844 }
  const context = await browser.newContext({
    ...devices['iPhone 14'],
    viewport,
    deviceScaleFactor: 1,
    colorScheme: 'dark',
  })
  await context.addInitScript(() => {
    delete Crypto.prototype.randomUUID
    delete Navigator.prototype.clipboard
    delete window.Notification
    Object.defineProperty(window, 'isSecureContext', { value: false })
  })
  const errors = []
  const network = { sent: [], isCut: false, repeat: undefined, cut: undefined, silence: undefined }
  let silentDials = 0
  await context.routeWebSocket(/./, (socket) => {
    if (network.isCut) return socket.close()
    if (silentDials-- > 0) return
    const server = socket.connectToServer()
    let isSilent = false
    server.onMessage((text) => isSilent || socket.send(text))
    socket.onMessage((text) => {
      network.sent.push(JSON.parse(text))
      if (!isSilent) server.send(text)
    })
    network.silence = (dials) => void ([isSilent, silentDials] = [true, dials])
    network.repeat = (message) => server.send(JSON.stringify(message))
    network.cut = () => {
      network.isCut = true
      return Promise.all([server.close(), socket.close()])
    }
  })
  const page = await context.newPage()
  page.on('pageerror', (error) => errors.push(error.message))
  await page.goto(url)
  const show = (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).tap()
  /** Whatever reaches beyond the screen's sides. */
  const overflowing = () =>
    page
      .locator('html, .phone, .chat-panel, .chat-scroll, .diff-grid, dialog')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => `${each.tagName}.${each.className}`),
      )
  /** The names of the buttons that are too low for a finger. */
  const tooSmall = () =>
    page
      .getByRole('button')
      .evaluateAll((all) => all.filter((each) => each.offsetHeight < 32).map((each) => each.title || each.textContent))
  const drag = async (right, down) => {
    const session = await context.newCDPSession(page)
    const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
    const at = (step) => [{ x: 200 + (right * step) / 5, y: 200 + (down * step) / 5 }]
    await touch('touchStart', at(0))
    for (const step of [1, 2, 3, 4, 5]) await touch('touchMove', at(step))
    // A finger that lifted would leave the page gliding, and the next tap would only stop that.
    await touch('touchCancel', [])
  }
  return { ...userOf({ page }), page, errors, network, show, overflowing, tooSmall, drag }
}
