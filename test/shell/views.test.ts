import { describe, expect, test } from 'vitest'
import { lacks } from '../support/machine'
import { openPane } from '../support/pane'
import { attachView, contentsOf } from '../support/view'

/** A backspace, which does nothing in the first column, keeps a line from being skipped. */
const unskippable = (count) => `seq -f $'\\b%.0f' ${count}`

describe('output', () => {
  test('a stalled view does not hold back lines that only scroll, and then gets the last of them', async () => {
    const { workspace, pane, terminal, type, home, atPrompt } = await openPane()
    const view = attachView(workspace, pane.id)
    view.isStalled = true
    type('seq 2000000; touch done\r')
    // A view that is quite silent is given up after some seconds, and then nothing would be held for it.
    let offset = 0
    const crawl = () => view.send('terminal.acknowledge', { attachment: 'only', offset: ++offset })
    await expect.poll(() => home.has('done') || void crawl()).toBe(true)
    view.resume()
    await atPrompt(1)
    await expect.poll(view.contents).toEqual(contentsOf(terminal.screen.mirror))
    expect([view.resets, view.text.length < 2_000_000]).toEqual([1, true])
  })

  test('a stalled view holds any other output back, and then gets every byte', async () => {
    const { workspace, pane, terminal, type, home, atPrompt } = await openPane()
    const view = attachView(workspace, pane.id)
    const pauses = []
    const { shell } = terminal
    const setPaused = shell.setPaused.bind(shell)
    shell.setPaused = (paused) => setPaused(paused) ?? pauses.push(paused)

    view.isStalled = true
    type(`${unskippable(300_000)}; touch done\r`)
    await expect.poll(() => pauses).toEqual([true])
    expect(view.text.length).toBeLessThan(600_000)
    expect(home.has('done')).toBe(false)

    view.resume()
    await atPrompt(1)
    await expect.poll(() => view.text.endsWith('$ ')).toBe(true)
    const numbers = view.text.match(/(?<=\x08)\d+(?=\r$)/gm).map(Number)
    expect([numbers.length, numbers.findIndex((number, index) => number !== index + 1)]).toEqual([300_000, -1])
  })

  test('a stalled view that is not in control holds nothing back, and is caught up from a snapshot', async () => {
    const { workspace, pane, terminal, run } = await openPane()
    const [active, idle] = [attachView(workspace, pane.id), attachView(workspace, pane.id)]
    idle.isStalled = true
    await run(unskippable(600_000))
    idle.resume()
    await expect.poll(idle.contents).toEqual(contentsOf(terminal.screen.mirror))
    await expect.poll(active.contents).toEqual(idle.contents())
    expect([active.resets, idle.resets]).toEqual([1, 2])
  })

  test('closing a stalled view lets the program go on', async () => {
    const { workspace, pane, type, atPrompt, terminal } = await openPane()
    const view = attachView(workspace, pane.id)
    view.isStalled = true
    type(`${unskippable(200_000)}\r`)
    await expect.poll(() => view.text.length).toBeGreaterThan(100_000)
    view.close()
    await atPrompt(1)
    expect(terminal.log.finished[0].output).toMatch(/200000$/)
  })

  test('no mark reaches a view', async () => {
    const { workspace, pane, run } = await openPane()
    const view = attachView(workspace, pane.id)
    await run('echo one')
    await expect.poll(() => view.contents().text).toBe('$ echo one\none\n$')
    expect(view.text).not.toContain('7437')
  })
})

describe('a view that comes late', () => {
  test('gets the same screen and the same command bounds as one that was there', async () => {
    const { workspace, pane, run, terminal } = await openPane()
    const early = attachView(workspace, pane.id)
    for (const line of ['seq 30', 'false', String.raw`printf '\e[31m日本語\e[m\n'`]) await run(line)
    const late = attachView(workspace, pane.id)
    expect(late.contents()).toEqual(contentsOf(terminal.screen.mirror))
    expect(late.edges.map(([, edge, row]) => `${edge} ${row}`).join()).toBe(
      'first 0,last 30,first 31,last 31,first 32,last 33',
    )
    await expect.poll(() => early.edges).toEqual(late.edges)
  })

  test('can join in the middle of a flood', async () => {
    const { workspace, pane, type, screen, atPrompt, terminal } = await openPane()
    type(String.raw`for i in $(seq 30000); do printf '\e[3%dm%s\e[m\n' $((i % 8)) line$i; done` + '\r')
    await expect.poll(screen, { interval: 1 }).toMatch(/^line\d+/m)
    const view = attachView(workspace, pane.id)
    await atPrompt(1)
    await expect.poll(view.contents).toEqual(contentsOf(terminal.screen.mirror))
  })

  test.skipIf(lacks('vim'))('gets a full-screen program, and the screen under it', async () => {
    const { workspace, pane, type, screen, terminal, atPrompt } = await openPane({ files: { file: 'in the file\n' } })
    type('vim -u NONE -c "set mouse=a ttymouse=sgr" file\r')
    await expect.poll(screen).toContain('in the file')
    const view = attachView(workspace, pane.id)
    expect(view.mirror.isAlternate).toBe(true)
    await expect.poll(view.contents).toEqual(contentsOf(terminal.screen.mirror))
    await expect.poll(() => view.text).toMatch(/\x1b\[\?1006/)
    type(':q\r')
    await atPrompt(1)
    await expect.poll(() => view.contents().text).toBe('$ vim -u NONE -c "set mouse=a ttymouse=sgr" file\n$')
  })
})

describe('control', () => {
  // As a prompt, the query goes out only once echo is off, so even the quickest answer is not shown.
  const QUERY = String.raw`IFS= read -rsd R -p $'\e[6n' reply; echo "got $` + `{reply#*[}"`

  test('with no view, the mirror answers queries', async () => {
    const { run } = await openPane()
    expect((await run(QUERY)).output).toBe('got 2;1')
  })

  test('the view last used sets the size, and it alone answers queries', async () => {
    const { workspace, pane, run, type, state, atPrompt, terminal } = await openPane()
    const [first, second] = [attachView(workspace, pane.id), attachView(workspace, pane.id)]
    second.send('terminal.resize', { size: { cols: 100, rows: 30 } })
    expect((await run('stty size')).output).toBe('30 100')
    expect(first.mirror.size).toEqual({ cols: 100, rows: 30 })

    type(`${QUERY}\r`)
    await expect.poll(state).toBe('running')
    first.send('terminal.reply', { data: '\x1b[1;1R' })
    second.send('terminal.reply', { data: '\x1b[9;9R' })
    await atPrompt(2)
    expect(terminal.log.finished.at(-1).output).toMatch(/got 9;9$/)
  })
})

describe('the contract', () => {
  test.for([
    ['text', /is not a request/],
    [{ name: 'constructor', params: {} }, /"constructor" is not a request/],
    [{ name: 'terminal.input', params: { paneId: 'a', data: 7 } }, /^data: .*expected string/],
    [{ name: 'terminal.resize', params: { paneId: 'a', size: { cols: 1e9, rows: 5 } } }, /^cols: /],
    [{ name: 'chat.ask', params: { paneId: 'gone', text: 'Why?' } }, /That tab has been closed/],
    [{ name: 'chat.ask', params: { paneId: 'a', text: 'x'.repeat(1_000_001) } }, /^That message is too long/],
  ])('a wrong request gets a failure that names the cause (%#)', async ([request, reason]) => {
    const { workspace, pane } = await openPane()
    const view = attachView(workspace, pane.id)
    view.receive(request)
    expect(view.messages.at(-1)).toMatchObject({ type: 'failure', message: expect.stringMatching(reason) })
  })

  test('events follow the snapshot without a gap', async () => {
    const { workspace, pane, run } = await openPane()
    const view = attachView(workspace, pane.id)
    await run('cd /')
    await expect.poll(() => view.messages.at(-1).event?.pane.folder).toBe('/')
    const [snapshot, ...events] = view.messages
    expect(events.map(({ number }) => number)).toEqual(events.map((_, index) => snapshot.number + index + 1))
  })
})
