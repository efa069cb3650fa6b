import { describe, expect, test } from 'vitest'
import { version } from '../../package.json'
import { lacks, NEEDS, SHELLS } from '../support/machine'
import { gate, httpError, say } from '../support/model-server'
import { dialectOf, openPane } from '../support/pane'
import { attachView, contentsOf } from '../support/view'

const FIVE = ['one', 'two', 'three', 'four', 'five']
const TWO_LINE_PROMPT = {
  bash: "PS1='\\w\\n> '",
  zsh: "PS1=$'%~\\n> '",
  fish: "function fish_prompt; echo '~'; echo -n '> '; end",
}

describe.each(SHELLS)('an answer in %s', (shell) => {
  const it = test.skipIf(lacks(shell))

  it('has all its lines, and then a whole two-line prompt that still works', async () => {
    const { type, run, model, screen, terminal } = await openPane({
      shell,
      rc: TWO_LINE_PROMPT[dialectOf(shell)],
      size: { cols: 40, rows: 6 },
    })
    model.script(say(...FIVE.map((word) => `${word}\n`)))
    type('Count?\r')
    await expect.poll(() => contentsOf(terminal.screen.mirror).text).toBe(`~\n> Count?\n${FIVE.join('\n')}\n~\n>`)
    await run('echo after')
    expect(screen()).toBe('five\n~\n> echo after\nafter\n~\n>')
  })

  it('streams above a line that is being typed, waits for a command, and loses nothing', async () => {
    const { type, model, screen, atPrompt, terminal, untilRunning } = await openPane({ shell })
    const [first, second] = [gate(), gate()]
    model.script(say('It be', first.wait, 'gins.\nIt goes', second.wait, ' on.'))
    type('Tell me\r')
    await expect.poll(screen).toBe('$ Tell me\nIt be\n$')
    type('head -1')
    first.open()
    await expect.poll(screen).toBe('$ Tell me\nIt begins.\nIt goes\n$ head -1')

    const { promptId } = terminal.tracker
    type('\r')
    await untilRunning()
    second.open()
    type('read\r')
    await atPrompt(promptId)
    await expect.poll(screen).toBe('$ Tell me\nIt begins.\n$ head -1\nread\nread\nIt goes on.\n$')
    expect(terminal.log.finished[0].output).toBe('read\nread')
  })

  it('is cancelled by Ctrl-C, keeps its start, and a job’s output meanwhile is kept too', async () => {
    const { type, run, model, screen, home, assistant } = await openPane({ shell })
    await run("sh -c '(until [ -e go ]; do sleep 0.02; done; echo from the job) &'")
    model.script(say('So far', gate().wait))
    type('Tell me\r')
    await expect.poll(screen).toMatch(/Tell me\nSo far\n\$$/)
    home.append('go', '')
    await expect.poll(screen).toContain('from the job')
    type('\x03')
    await expect.poll(screen).toMatch(/Tell me\nSo far\nStopped\.\n\$ from the job$/)
    expect(assistant.conversation.messages[1]).toMatchObject({ role: 'assistant', text: 'So far' })
  })
})

test.for(['bash', 'zsh', 'fish'])('a question works under starship in %s', async (shell, { skip }) => {
  skip(lacks(shell) || lacks('starship'))
  const init = `${NEEDS.starship.found} init ${shell}`
  const { type, model, screen, run } = await openPane({
    shell,
    rc: shell === 'fish' ? `${init} | source` : `eval "$(${init})"`,
    files: { '.config/starship.toml': 'format = "top\\n❯ "\n' },
  })
  model.script(say('Yes.'))
  type('Is 3 > 2?\r')
  await expect.poll(screen).toBe('\ntop\n❯ Is 3 > 2?\nYes.\n\ntop\n❯')
  expect(await run('echo fine')).toMatchObject({ output: 'fine' })
})

test('prose is wrapped at words, code is coloured and offered, and escapes are dropped', async () => {
  const { type, model, screen, workspace, pane } = await openPane({ size: { cols: 30, rows: 12 } })
  const view = attachView(workspace, pane.id)
  model.script(say('Size and age are **both** tests of `find`:\x1b]0;x\x07\n\n```ba', 'sh\nfind . -name "a b"\n```\n'))
  type('How?\r')
  await expect.poll(screen).toBe('$ How?\nSize and age are both tests\nof find:]0;x\n\nfind . -name "a b"\n$')
  await expect.poll(() => view.snippets).toEqual([['find . -name "a b"', 4]])
  await expect.poll(() => view.text).toContain('\x1b[32m"a b"\x1b[0m')
  await expect.poll(view.contents).toEqual(contentsOf(pane.terminal.screen.mirror))
  view.send('chat.insert')
  await expect.poll(screen).toMatch(/\$ find \. -name "a b"$/)
})

test('with the panel open the answer goes there, and it is one conversation either way', async () => {
  const { model, screen, workspace, pane, answered } = await openPane()
  const view = attachView(workspace, pane.id)
  model.script(say('In the terminal.'), say('In the panel.'))
  view.send('terminal.input', { data: 'First?\r' })
  await answered('In the terminal.')
  view.send('view.setPanel', { isOpen: true })
  view.send('terminal.input', { data: 'Second?\r' })
  await answered('In the panel.')
  await expect.poll(screen).toBe('$ First?\nIn the terminal.\n$ Second?\n$')
  const sent = model.requests[1].body.messages.map(({ content }) => content)
  expect(sent.slice(2)).toEqual([
    'In the terminal.',
    expect.stringMatching(/^<terminal>\nCurrent folder: \S+\n<\/terminal>\n\nSecond\?$/),
  ])
})

test('a failure is one plain message under the question', async () => {
  const { type, model, screen } = await openPane({ size: { cols: 200, rows: 10 } })
  model.script(httpError(500, 'boom'))
  type('Why?\r')
  await expect.poll(screen).toMatch(/^\$ Why\?\n\S+ answered 500 \("boom"\)\. [^\n]+\n\$$/)
})

test('with no model, a question is refused at the prompt and runs nothing', async () => {
  const { type, screen, home } = await openPane({
    env: { OPENAI_BASE_URL: '', OPENAI_API_KEY: '', PILOTFISH_MODEL: '' },
  })
  type('Is 3 > 2?\r')
  await expect.poll(screen).toMatch(/^\$ Is 3 > 2\?\nNo model is set up\.[^$]+\n\$$/)
  expect(home.has('2?')).toBe(false)
})

test('a command that cannot go on the line, or prose in its place, is shown instead', async () => {
  const { type, model, screen, typed } = await openPane()
  const reply = gate()
  model.script(say('No command can do that.'), say(reply.wait, '```\nls -S\n```'))
  type('@make coffee\r')
  await expect.poll(screen).toBe('$ @make coffee\nNo command can do that.\n$')
  type('@list by size\recho mine')
  await expect.poll(typed).toBe('echo mine')
  reply.open()
  await expect.poll(screen).toMatch(/by size\nls -S\n\$ echo mine$/)
})

describe('answered with no request', () => {
  const options = { size: { cols: 200, rows: 60 } }

  test('Help and Status', async () => {
    const { type, screen, model } = await openPane(options)
    type('Help\r')
    await expect.poll(screen).toContain('@list big files puts one command on the line')
    type('Status\r')
    await expect.poll(screen).toContain(`Pilotfish ${version}`)
    for (const fact of [
      'Chat model: scripted at',
      'Budget: 32k tokens',
      'Suggestions: ',
      'Goal: none',
      'Today: 0 tokens, $0',
      'Daily cap: $5',
    ]) {
      expect(screen()).toContain(fact)
    }
    expect(model.requests).toEqual([])
  })

  test('History, which is exactly what the next question is sent with', async () => {
    const { run, pane, assistant, ask, model } = await openPane(options)
    await run('echo DB_PASSWORD=hunter2hunter2')
    model.script(say('One.'), say('Two.'))
    await ask('First?')
    await run('echo second')
    pane.desk.hasPanel = true
    await pane.desk.ask('History')
    const { text } = assistant.conversation.messages.at(-1)
    const shown = Array.from(text.matchAll(/^(`{3,})text\n([^]*?)\n\1$/gm), (match) => match[2])
    await ask('Second?')
    const sent = model.requests[1].body.messages.map(({ content }) => content)
    expect(sent).toEqual([...shown.slice(0, -1), `${shown.at(-1)}\n\nSecond?`])
    expect([sent.length, text.includes('hunter2')]).toEqual([4, false])
  })
})

describe('a failed command', () => {
  test('is explained with its output, even after others have run and been told', async () => {
    const { run, pane, model, ask, answered } = await openPane()
    const { id } = await run('ls nowhere')
    model.script(say('Noted.'), say('It is missing.'))
    await ask('Hello?')
    await run('true')
    await expect(pane.desk.takeOffer('explain')).rejects.toThrow('The last command did not fail.')
    await pane.desk.takeOffer('explain', id)
    await answered('It is missing.')
    expect(model.lastMessage()).toMatch(/<attachment>[^]*No such file[^]*Exit code: 2[^]*Why did `ls nowhere` fail\?$/)
  })

  test('is fixed by a command that is staged and not run', async () => {
    const { run, pane, model, typed, home } = await openPane()
    await run('mkdir a/b')
    model.script(say('```\nmkdir -p a/b\n```'))
    await pane.desk.takeOffer('fix')
    await expect.poll(typed).toBe('mkdir -p a/b')
    expect(home.has('a')).toBe(false)
  })

  test.for(['bash', 'zsh', 'fish'])('that %s did not find can be asked instead', async (shell, { skip }) => {
    skip(lacks(shell))
    const { run, pane, model, answered } = await openPane({ shell })
    await run('how do i list files')
    model.script(say('With ls.'))
    await pane.desk.takeOffer('ask')
    await answered('With ls.')
    expect(model.lastMessage()).toMatch(/\n\nhow do i list files$/)
  })
})

test('Ctrl-C during an answer also abandons a half-typed line', async () => {
  const { type, run, model, screen, typed, untilAsleep } = await openPane()
  model.script(say('So far', gate().wait))
  type('Tell me\rrm x')
  await expect.poll(screen).toBe('$ Tell me\nSo far\n$ rm x')
  // bash puts off a Ctrl-C that comes before it waits for keys again.
  await untilAsleep()
  type('\x03')
  await expect.poll(typed).toBe('')
  expect(await run('echo hi')).toMatchObject({ text: 'echo hi' })
})

test('a question keeps its prompt, also if that is erased at the moment of Enter', async () => {
  const { type, run, model, screen, home } = await openPane()
  await run(String.raw`sh -c '(until [ -e go ]; do sleep 0.02; done; printf "\r\033[K") &'`)
  home.append('go', '')
  await expect.poll(screen).toMatch(/&'$/)
  model.script(say('Yes.'))
  type('Is it there?\r')
  await expect.poll(screen).toMatch(/&'\n\$ Is it there\?\nYes\.\n\$$/)
})

test('a resize leaves no fragment of an answer, and the next one still goes above the whole prompt', async () => {
  const prompt = `${'p'.repeat(39)}$`
  const { type, run, model, screen, terminal } = await openPane({
    rc: `PS1='${prompt}\\n> '`,
    size: { cols: 30, rows: 20 },
  })
  const rest = gate()
  await run('echo out')
  terminal.resize({ cols: 80, rows: 20 })
  model.script(say('a first line that is long and still grow', rest.wait, 'ing'))
  type('Why?\r')
  await expect.poll(screen).toMatch(/\nout\np+\$\n> Why\?\na first .* grow\np+\$\n>$/)
  terminal.resize({ cols: 30, rows: 20 })
  rest.open()
  await expect.poll(screen).toMatch(/Why\?\na first line that is long and still growing\np+\$\n>$/)
})

test.skipIf(lacks('zsh'))(
  'a question works after .zshrc is read again, and after exec zsh -f the tab says that it is plain',
  async () => {
    const { run, type, model, screen, state, pane, ask } = await openPane({ shell: 'zsh', rc: 'precmd_functions=()' })
    await run('source ~/.zshrc')
    await run('source ~/.zshrc')
    model.script(say('Once.'), say('From the screen.'))
    type('Still there?\r')
    await expect.poll(screen).toMatch(/\$ Still there\?\nOnce\.\n\$$/)

    type('exec zsh -f\r')
    await expect.poll(state).toBe('unintegrated')
    await ask('And now?')
    expect([pane.info.state.reason, model.lastMessage()]).toEqual([
      expect.stringContaining('hooks'),
      expect.stringContaining('The screen shows'),
    ])
  },
)

test('a long answer at the end of a full scrollback keeps every line, and the view agrees', async () => {
  const { run, type, model, terminal, workspace, pane, answered } = await openPane()
  const view = attachView(workspace, pane.id)
  const lines = Array.from({ length: 300 }, (_, index) => `line ${index}`)
  await run('seq 11000')
  model.script(say(...lines.map((line) => `${line}\n`)))
  type('Tell all\r')
  await answered(`${lines.join('\n')}\n`)
  await expect
    .poll(() => contentsOf(terminal.screen.mirror).text.split('\n11000\n').at(-1))
    .toBe(`$ Tell all\n${lines.join('\n')}\n$`)
  await expect.poll(view.contents).toEqual(contentsOf(terminal.screen.mirror))
  expect(await run('echo after')).toMatchObject({ output: 'after' })
})
