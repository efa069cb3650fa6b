import { setTimeout as sleep } from 'node:timers/promises'
import { delta, stream } from '../support/model-server'
import { usageOf, withDesktop } from './desktop'
import { percentile } from './timing'

const KEYS = 60
const IDLE_TABS = 50
const IDLE_SECONDS = 30
/** V8 collects what opening the tabs left behind some 30 seconds after it falls idle. */
const SETTLE_SECONDS = 60

/** From a key's own time stamp to the end of the first frame in which the last row with text matches. */
async function msUntilPainted(page, key, pattern) {
  await page.evaluate((source) => {
    const rows = document.querySelector('.terminal-pane[data-active=true] .xterm-rows')
    const lastRow = () => [...rows.children].map((row) => row.textContent.trim()).findLast(Boolean)
    let pressedAt
    const note = (event) => (pressedAt = event.timeStamp)
    window.addEventListener('keydown', note, true)
    window.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!pressedAt || !new RegExp(source).test(lastRow())) return
        observer.disconnect()
        window.removeEventListener('keydown', note, true)
        // xterm draws in an animation frame, and a task that is posted there runs once that frame has been painted.
        const { port1, port2 } = new MessageChannel()
        port1.onmessage = () => resolve(performance.now() - pressedAt)
        port2.postMessage(0)
      })
      observer.observe(rows, { childList: true, subtree: true })
    })
  }, pattern)
  await page.keyboard.press(key)
  return page.evaluate(() => window.painted)
}

function summary(taken) {
  taken.sort((a, b) => a - b)
  return { 'median, ms': percentile(taken, 0.5).toFixed(1), '90th percentile': percentile(taken, 0.9).toFixed(1) }
}

async function echoes({ page, sees }) {
  const taken = []
  while (taken.length < KEYS) {
    // Out of step with the display's frames.
    await sleep(40 + ((taken.length * 7) % 17))
    taken.push(await msUntilPainted(page, 'q', `q{${taken.length + 1}}$`))
  }
  await page.keyboard.press('Control+U')
  await sees(/\$$/)
  return summary(taken)
}

async function interrupts({ page, enter, sees }) {
  const taken = []
  while (taken.length < 11) {
    await enter('yes')
    await sees(/y\ny\n?$/)
    await sleep(1000)
    taken.push(await msUntilPainted(page, 'Control+C', '^\\$$'))
  }
  return summary(taken)
}

const FILES = {
  lines: 'the quick brown fox jumps over the lazy dog, and then it does so again\n'.repeat(100_000),
  redraws: Array.from(
    { length: 100_000 },
    (_, n) => `\x1b[${1 + (n % 40)};${1 + (n % 53)}H\x1b[3${n % 8}mcell ${n}\x1b[K`,
  ).join(''),
}

export function measureTyping() {
  return withDesktop(async (app) => {
    const { page, shortcut, enter, atPrompt, tabs, model, write } = app
    const table = { 'Ctrl-C in yes, to a prompt': await interrupts(app) }
    async function besideTab(begin) {
      await shortcut('T')
      await tabs.nth(1).waitFor()
      await atPrompt()
      await begin()
      await tabs.first().click()
      await sleep(1000)
      const figures = await echoes(app)
      await tabs.nth(1).click()
      await page.keyboard.press('Control+C')
      await sleep(500)
      await enter('exit')
      await tabs.nth(1).waitFor({ state: 'detached' })
      return figures
    }
    await sleep(3000)
    table['Echo, idle'] = await echoes(app)
    for (const name of Object.keys(FILES))
      table[`Echo, beside a flood of ${name}`] = await besideTab(() => enter(`while cat ${name}; do :; done`))

    const words = Array.from({ length: 2000 }, (_, n) => [
      delta({ content: n % 40 ? ' word' : '.\n\nNext' }),
      () => sleep(10),
    ])
    model.script(stream(...words.flat()))
    await write('Question', 'Tell me')
    await app.pane.click()
    table['Echo, as an answer streams'] = await echoes(app)
    return table
  }, FILES)
}

export function measureIdleTabs() {
  return withDesktop(async ({ electron, shortcut, tabs, atPrompt, run }) => {
    await sleep(5000)
    const withOne = await usageOf(electron)
    for (let count = 1; count < IDLE_TABS; count++) {
      await shortcut('T')
      await tabs.nth(count).waitFor({ state: 'attached' })
      await atPrompt()
      await run('seq 20')
    }
    await sleep(SETTLE_SECONDS * 1000)
    const before = await usageOf(electron)
    await sleep(IDLE_SECONDS * 1000)
    const after = await usageOf(electron)
    return {
      [`${IDLE_TABS} idle tabs`]: {
        '% of a core': ((after.cpuMs - before.cpuMs) / IDLE_SECONDS / 10).toFixed(2),
        'MB a tab': ((after.megabytes - withOne.megabytes) / (IDLE_TABS - 1)).toFixed(1),
        'MB with one tab': withOne.megabytes.toFixed(0),
      },
    }
  })
}
