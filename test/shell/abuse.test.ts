// `npm run test:soak` runs these at their full size.
import { createCipheriv } from 'node:crypto'
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { waitUntil } from '../../main/base/wait'
import { connect } from '../../main/workspace/connection'
import { openPane } from '../support/pane'
import { attachView, contentsOf } from '../support/view'

const SCALE = process.env.SOAK ? 1 : 0.02
const patience = { timeout: 60_000 + SCALE * 600_000 }
const seededBytes = (count) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, 10), Buffer.alloc(16)).update(Buffer.alloc(count))

async function watched(options) {
  const context = await openPane(options)
  const view = attachView(context.workspace, context.pane.id, { answersQueries: true })
  async function expectRecovery() {
    expect(await context.run('echo alive')).toMatchObject({ text: 'echo alive', output: 'alive', end: { exitCode: 0 } })
    await expect.poll(view.contents).toEqual(contentsOf(context.terminal.screen.mirror))
  }
  return { ...context, view, expectRecovery }
}

describe('a pane recovers', patience, () => {
  test.for([
    ['a line of 50 MB', () => 'x'.repeat(50e6 * SCALE)],
    ['a title that never ends', () => `\x1b]0;${'x'.repeat(5e6)}`],
    ['a picture that never ends', () => `\x1bPq${'~'.repeat(11e6)}`],
    ['parameters that never end', () => `\x1b[${'1;'.repeat(10e6 * SCALE)}`],
    [
      'marks that are forged and never end',
      () => '\x1b]7437;0000;end;7\x07\x1b]133;D;7\x07\x1b]7437;'.repeat(1e6 * SCALE),
    ],
    ['counts of two billion', () => [...'LMSTIZb@PX'].map((final) => `x\x1b[2000000000${final}`).join('')],
  ])('from %s', async ([, make]) => {
    const { home, type, terminal, expectRecovery } = await watched()
    fs.writeFileSync(home.at('f'), make())
    type('cat f; echo; (exit 3)\r')
    await expect.poll(() => terminal.log.finished, patience).toMatchObject([{ end: { exitCode: 3 } }])
    await expect.poll(() => terminal.tracker.isEditing).toBe(true)
    expect(terminal.log.finished[0].output.length).toBeLessThanOrEqual(32_000)
    await expectRecovery()
  })

  test(
    'from 100 MB of random bytes',
    async () => {
      const { home, type, terminal, expectRecovery } = await watched()
      fs.writeFileSync(home.at('f'), seededBytes(100e6 * SCALE))
      // Some of the bytes are queries. Their answers are read here, since any terminal would type them at the prompt.
      const readAnswers = String.raw`printf '\30\ec\e[?7437$p'; until read -rd y r; [[ $r == *7437* ]]; do :; done`
      type(`stty -echo -icanon; cat f; ${readAnswers}; stty echo icanon; (exit 3)\r`)
      await expect.poll(() => terminal.log.finished, patience).toMatchObject([{ end: { exitCode: 3 } }])
      await expect.poll(() => terminal.tracker.isEditing).toBe(true)
      await expectRecovery()
    },
    patience.timeout,
  )

  test('from 1,000 resizes at once, with the last size and its scrollback', async () => {
    const { run, view, terminal, expectRecovery } = await watched()
    await run('seq -f "%g of a line that is long enough to wrap at some widths" 3000')
    for (let n = 0; n < 1000; n++) view.send('terminal.resize', { size: { cols: 30 + (n % 71), rows: 20 + (n % 7) } })
    await expect.poll(() => terminal.screen.mirror.size).toEqual({ cols: 35, rows: 25 })
    expect(await run('stty size')).toMatchObject({ output: '25 35' })
    expect(
      contentsOf(terminal.screen.mirror).text.match(/^\d+ of a line that is long enough to wrap at some widths$/gm),
    ).toHaveLength(3000)
    await expectRecovery()
  })
})

describe('a paste', patience, () => {
  const LINES = `${'echo pasted >> ran;'.repeat(5)}\n`

  test('of 10 MB is refused with the limit, and none of it is typed', async () => {
    const { view, expectRecovery } = await watched()
    await expect(view.request('terminal.paste', { text: 'x'.repeat(10e6) })).rejects.toThrow(
      /limit is 4 million characters/,
    )
    await expectRecovery()
  })

  test('at the limit arrives whole', async () => {
    const { view, type, home, terminal, screen } = await watched()
    const text = seededBytes(2e6).toString('hex')
    type(`stty raw -echo; echo go; head -c ${text.length} > got; stty sane\r`)
    await expect.poll(screen).toMatch(/^go$/m)
    await view.request('terminal.paste', { text })
    await expect.poll(() => terminal.log.finished, patience).toHaveLength(1)
    expect(home.read('got') === text).toBe(true)
  })

  test('that nothing reads is bounded, and Ctrl-C drops it and interrupts', async () => {
    const { view, type, home, untilRunning, terminal, expectRecovery } = await watched()
    type('sleep 600\r')
    await untilRunning()
    const paste = () => view.request('terminal.paste', { text: LINES.repeat(3e6 / LINES.length) })
    for (let n = 0; n < 11; n++) await paste()
    await expect(paste()).rejects.toThrow(/not reading, and 32 MB/)
    type('\x03')
    await expect.poll(() => terminal.log.finished).toMatchObject([{ end: { exitCode: 130 } }])
    await expect.poll(() => terminal.tracker.isEditing).toBe(true)
    await expectRecovery()
    expect(home.has('ran')).toBe(false)
  })
})

test.runIf(process.platform === 'linux')('500 panes that come and go leave nothing behind', patience, async () => {
  const { workspace, home } = await openPane()
  const view = connect(workspace, () => undefined, { access: 'owner' })
  const closed = []
  async function cycle() {
    const tab = workspace.openTab()
    const pane = workspace.pane(tab.paneId)
    const { terminal } = pane
    view.receive({ name: 'terminal.attach', params: { paneId: pane.id, attachment: 'only' } })
    // Not `expect.poll`, which keeps what it was given until the test ends.
    await waitUntil(terminal.onChange, () => terminal.tracker.isEditing)
    pane.type('echo hello\r')
    await waitUntil(terminal.log.onEnd, () => terminal.log.finished.length > 0)
    await workspace.closeTab(tab.id)
    closed.push(new WeakRef(pane), new WeakRef(terminal), new WeakRef(terminal.screen.mirror))
  }
  const held = () => ({
    children: fs.readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8'),
    files: fs.readdirSync(home.env.TMPDIR),
  })
  await cycle()
  await workspace.services.history.untilLoaded()
  const descriptors = () => fs.readdirSync('/proc/self/fd').length
  const [before, descriptorsBefore] = [held(), descriptors()]
  while (closed.length < 3 * 500 * SCALE) await cycle()
  await expect.poll(held).toEqual(before)
  // What the workspace opened at its start may have been closed meanwhile.
  await expect.poll(descriptors).toBeLessThanOrEqual(descriptorsBefore)
  // Any listener or timer that was left would keep its pane in memory.
  await expect.poll(() => (gc(), closed.filter((each) => each.deref()).length)).toBe(0)
})
