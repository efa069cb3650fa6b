import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { bracketed } from '../../main/terminal/keys'
import { lacks, SHELLS } from '../support/machine'
import { call, command, finish, gate, say, untilHangUp } from '../support/model-server'
import { dialectOf, openPane } from '../support/pane'
import { attachView } from '../support/view'

const UP = '\x1b[A'
const DOWN = '\x1b[B'
const TOOL = '#!/bin/sh\necho "ran $*"\n'

/** A pane whose shell knows `Rscript` from PATH, an alias `G`, a function `Deploy` and a script in `Documents`. */
async function openWithNames(shell, options = {}) {
  const rc =
    dialectOf(shell) === 'fish'
      ? 'set PATH ~/bin $PATH; alias G "echo ran G"; function Deploy; echo ran Deploy; end'
      : 'PATH=~/bin:$PATH; alias G="echo ran G"; Deploy() { echo ran Deploy; }'
  const pane = await openPane({ shell, rc, files: { 'bin/Rscript': TOOL, 'Documents/run.sh': TOOL }, ...options })
  for (const name of ['bin/Rscript', 'Documents/run.sh']) fs.chmodSync(pane.home.at(name), 0o755)
  return pane
}

describe.each(SHELLS)('in %s', (shell) => {
  const it = test.skipIf(lacks(shell))

  it('assignments, paths and names that the shell knows stay commands', async () => {
    const { run, model } = await openWithNames(shell)
    for (const [line, output] of [
      ['FOO=1 printenv FOO', '1'],
      ['Rscript a.R', 'ran a.R'],
      ['G', 'ran G'],
      ['G|cat', 'ran G'],
      ['Deploy the thing', 'ran Deploy'],
      ['Documents/run.sh now', 'ran now'],
    ]) {
      expect(await run(line)).toMatchObject({ text: line, output })
    }
    await run(dialectOf(shell) === 'fish' ? 'alias Late "echo ran late"' : 'alias Late="echo ran late"')
    expect(await run('Late again')).toMatchObject({ output: 'ran late again' })
    expect(model.requests).toEqual([])
  })

  it('a question never reaches the parser, however it arrives', async () => {
    const { type, model, home, terminal, answered, screen } = await openPane({ shell })
    const ways = [
      () => type('Is 3 > 2?\r'),
      () => Array.from('Is 3 > 2?\r', type),
      () => type(`${bracketed('Is 3 > 2?')}\r`),
      () => type('rm -rf\x15Is 3 > 2?\r'),
      () => type('s 3 > 2?\x01I\r'),
    ]
    for (const [index, way] of ways.entries()) {
      model.script(say(`Yes ${index}.`))
      way()
      await answered(`Yes ${index}.`)
      expect(model.lastMessage()).toMatch(/\n\nIs 3 > 2\?$/)
    }
    expect([home.has('2?'), terminal.log.finished]).toEqual([false, []])
    await expect.poll(screen).toBe(`${ways.map((_, index) => `$ Is 3 > 2?\nYes ${index}.\n`).join('')}$`)
  })

  it('a question typed ahead is asked once the prompt is back, and the keys around it keep their order', async () => {
    const { type, model, home, terminal, answered, untilRunning, typed } = await openPane({ shell })
    model.script(say('First.'), say('Second.'))
    type('true\rIs 3 > 2?\r')
    await answered('First.')

    type("sh -c 'until [ -e go ]; do sleep 0.02; done'\r")
    await untilRunning()
    type('echo one\rIs 4 > 3?\recho two\recho half')
    await expect.poll(terminal.readScreen.bind(terminal)).toContain('echo half')
    home.append('go', '')
    await answered('Second.')
    await expect.poll(typed).toBe('echo half')
    expect(terminal.log.finished.slice(2).map(({ text }) => text)).toEqual(['echo one', 'echo two'])
    expect([home.has('2?'), home.has('3?')]).toEqual([false, false])
  })

  it('nor does one that is edited, yanked, taller than the window or run by another key', async () => {
    const { type, model, home, terminal, answered, screen, run } = await openPane({ shell })
    const tall = terminal.asPaste(`Explain:\n${'echo line\n'.repeat(40)}touch oops.`)
    const ways = [
      [tall, /oops\.$/, '\x7f', /(?<!\.)$/, '\r'],
      ['Is 3 > oops\x15', /\$$/, '\x19\r'],
      ['Is 3 > oops', /oops$/, '\x0f'],
    ]
    for (const [index, way] of ways.entries()) {
      model.script(say(`Yes ${index}.`))
      for (const step of way) await (typeof step === 'string' ? type(step) : expect.poll(screen).toMatch(step))
      await answered(`Yes ${index}.`)
      await expect.poll(screen).toMatch(new RegExp(`Yes ${index}\\.\\n\\$$`))
    }
    await run('echo b')
    expect([home.has('oops'), terminal.log.finished.length]).toEqual([false, 1])
    expect(screen()).toMatch(/\n\$ echo b\nb\n\$$/)
  })

  it('with vi’s keys, a question from command mode leaves the next line in insert mode', async () => {
    const rc = { bash: 'set -o vi', zsh: 'bindkey -v', fish: 'fish_vi_key_bindings; function fish_mode_prompt; end' }
    const { type, model, answered, run, terminal, typed } = await openPane({ shell, rc: rc[dialectOf(shell)] })
    const { normal } = terminal.screen.mirror
    model.script(say('One.'), say('Two.'))
    type('Is 3 > 2?\x1b')
    await expect.poll(() => normal.getLine(0).translateToString(false, 0, normal.cursorX)).toBe('$ Is 3 > 2')
    type('\r')
    await answered('One.')
    type('Is 4 > 3?')
    await expect.poll(typed).toBe('Is 4 > 3?')
    type('\x1b\r')
    await answered('Two.')
    expect(await run('echo hi')).toMatchObject({ text: 'echo hi' })
  })

  it('a paste during a command comes back as one paste, and what was typed unseen is not asked', async () => {
    // Each has a shell of its own, since fish can miss a Ctrl-C that would clear a line which it has only just drawn.
    const during = async (script, keys, until) => {
      const { type, model, home, terminal, state, screen, atPrompt } = await openPane({ shell })
      const { promptId } = terminal.tracker
      type(`sh -c '${script}; echo ready; until [ -e go ]; do sleep 0.02; done; stty echo'\r`)
      await expect.poll(() => terminal.log.readOutput()).toBe('ready')
      type(keys(terminal))
      await terminal.input.lease(async () => undefined)
      await terminal.input.lease(async () => undefined)
      home.append('go', '')
      await atPrompt(promptId)
      await expect.poll(screen).toMatch(until)
      expect([state(), model.requests, home.has('oops')]).toEqual(['prompt', [], false])
    }
    await during(
      ':',
      (terminal) => terminal.asPaste('Explain this:\ntouch oops\nplease'),
      /\$ Explain this:\n *touch oops\n *please$/,
    )
    await during('stty -echo', () => 'Hunter2\r', /\$ Hunter2$/)
  })

  it('while a program runs, nothing is diverted', async () => {
    const { type, model, home, untilRunning, atPrompt, terminal } = await openPane({ shell })
    const { promptId } = terminal.tracker
    type('cat > got\r')
    await untilRunning()
    type('SELECT 1;\r!fix the tests\r?\r\x04')
    await atPrompt(promptId)
    expect([home.read('got'), model.requests]).toEqual(['SELECT 1;\n!fix the tests\n?\n', []])
  })

  it('a paste is routed as one unit, and only at Enter', async () => {
    const { type, terminal, model, home, answered, screen } = await openPane({ shell })
    type(terminal.asPaste('Explain this:\ntouch oops'))
    await expect.poll(screen).toContain('touch oops')
    expect(model.requests).toEqual([])
    model.script(say('It makes a file.'))
    type('\r')
    await answered('It makes a file.')
    expect(model.lastMessage()).toMatch(/Explain this:\ntouch oops$/)
    await expect.poll(screen).toBe('$ Explain this:\ntouch oops\nIt makes a file.\n$')

    type(`${terminal.asPaste('FOO=1 printenv FOO >one\nprintenv HOME >two')}\r`)
    await expect.poll(() => home.has('two')).toBe(true)
    expect([home.has('oops'), home.read('one'), model.requests.length]).toEqual([false, '1\n', 1])
  })

  it('a question can be asked in any script', async () => {
    const { type, model, answered, pane } = await openPane({ shell })
    const cases = [
      ['Почему ошибка', 'Почему ошибка'],
      ['？为什么失败了', '为什么失败了'],
      ['? why not', 'why not'],
    ]
    for (const [line, sent] of cases) {
      model.script(say(sent))
      type(`${line}\r`)
      await answered(sent)
      expect(model.lastMessage().split('\n').at(-1)).toBe(sent)
    }
    model.script(say('Flipped.'))
    type('为什么失败了')
    pane.desk.router.flip()
    type('\r')
    await answered('Flipped.')
  })

  it('the line is labelled before Enter, and one key flips it', async () => {
    const { type, workspace, pane, run, model } = await openWithNames(shell)
    const view = attachView(workspace, pane.id, { answersQueries: true })
    const labelled = async (line) => {
      type(`\x15${line}`)
      await expect.poll(() => view.contents().text).toMatch(new RegExp(`\\$ ${line.replace('?', '\\?')}$`))
      return view.label
    }
    expect(await labelled('Why so?')).toEqual({ destination: 'ask', spans: [{ rowsDown: 0, col: 2, width: 7 }] })
    expect(await labelled('true x')).toBeNull()
    for (const [line, destination] of Object.entries({
      'Rscript a.R': 'shell',
      '!fix the tests': 'goal',
      '!!fix the tests': 'auto-goal',
      '@list big files': 'command',
      Status: 'report',
      'Nosuch thing': 'ask',
    })) {
      expect([line, (await labelled(line)).destination]).toEqual([line, destination])
    }
    view.send('terminal.flip')
    await expect.poll(() => view.label.destination).toBe('shell')
    expect(await run('')).toMatchObject({ text: 'Nosuch thing', end: { exitCode: 127 } })
    expect((await labelled('Why so?')).destination).toBe('ask')
    expect(model.requests).toEqual([])
  })

  it("Up brings questions back, and then the shell's own history, which never holds one", async () => {
    const { type, run, model, answered, typed, terminal, screen } = await openPane({ shell })
    await run('echo before')
    for (const question of ['Is it one?', 'Is it two?']) {
      model.script(say(`${question.length}${question}`))
      type(`${question}\r`)
      await answered(`${question.length}${question}`)
      // A scripted answer can be over before the shell has erased the question.
      await expect.poll(typed).toBe('')
    }
    const lastRow = () => screen().split('\n').at(-1)
    for (const [key, line] of [
      [UP, 'Is it two?'],
      [UP, 'Is it one?'],
      [DOWN, 'Is it two?'],
      [UP, 'Is it one?'],
      [UP, 'echo before'],
    ]) {
      type(key)
      await expect.poll(lastRow).toBe(`$ ${line}`)
    }
    await run('')
    expect((await run('history')).output).not.toContain('Is it')

    type('Is it o')
    await expect.poll(typed).toBe('Is it o')
    model.script(say('Again.'))
    type(UP)
    type('\r')
    await answered('Again.')
    expect([model.lastMessage().split('\n').at(-1), terminal.log.finished.length]).toEqual(['Is it one?', 3])
  })

  it('@ puts one command on the line, which runs only at Enter and is then the user’s own', async () => {
    const { type, run, model, typed, home } = await openPane({ shell })
    model.script(say('```sh\ntouch "big file"\n```'))
    type('@make a big file\r')
    await expect.poll(typed).toBe('touch "big file"')
    expect([home.has('big file'), model.requests[0].body.tools]).toEqual([false, undefined])
    expect(model.lastMessage()).toMatch(new RegExp(`exactly one command[^]*${dialectOf(shell)}[^]*make a big file$`))
    expect(await run('2')).toMatchObject({ text: 'touch "big file"2', by: 'user' })
  })

  it('@ does not wait for a model that goes on after the command', async () => {
    const { type, model, typed, assistant } = await openPane({ shell })
    model.script(say('```sh\ntouch "by size"\n```\n\nThis lists', untilHangUp))
    type('@list by size\r')
    await expect.poll(typed).toBe('touch "by size"')
    expect(assistant.conversation.messages.at(-1).text.trim()).toBe('```sh\ntouch "by size"\n```')
  })

  it('"yes" answers the agent’s question, and does not run yes', async () => {
    const { type, model, waitForActivity, terminal, steps } = await openPane({ shell })
    model.script(call('user_input', { question: 'Go on?' }), finish())
    type('!tidy this up\r')
    await waitForActivity('asking')
    type('yes\r')
    await waitForActivity('idle')
    expect([steps()[0], terminal.log.finished]).toEqual([{ kind: 'asked', question: 'Go on?', answer: 'yes' }, []])
    expect(model.requests[0].body.messages[1].content).toMatch(/\n\ntidy this up$/)
  })
})

test.for(['bash', 'zsh'])('history expansion stays with %s', async (shell, { skip }) => {
  skip(lacks(shell))
  const { run, model } = await openPane({ shell, rc: shell === 'zsh' ? 'HISTSIZE=100' : '', files: { f: 'x\n' } })
  await run('echo one')
  for (const [line, output] of [
    ['!!', 'one'],
    ['!! | cat', 'one'],
    ['!1', 'one'],
    ['echo echo', 'echo'],
    ['!$ two', 'two'],
    ['!ec', 'two'],
    ['!ec | cat', 'two'],
    ['env !!', 'two'],
  ]) {
    expect([line, (await run(line)).output.split('\n').at(-1)]).toEqual([line, output])
  }
  expect(await run('! grep -q x f')).toMatchObject({ end: { exitCode: 1 } })
  expect((await run('fc -l -4')).output).toContain('env echo two | cat')
  expect(model.requests).toEqual([])
})

test.for([
  ['bash', 'shopt -s autocd', 'Documents'],
  ['zsh', 'setopt autocd', 'Documents'],
  ['zsh', 'setopt autocd; cdpath=(~/Documents)', 'Inner'],
  ['zsh', 'set -e; alias G=true', 'G'],
  ['zsh', 'setopt err_return; alias G=true', 'G'],
  ['zsh', 'alias -s md=cat', 'README.md'],
  ['fish', 'abbr -a Gs "echo status"', 'Gs'],
])('%s with "%s" runs %s', async ([shell, rc, line], { skip }) => {
  skip(lacks(shell))
  const { run } = await openPane({ shell, rc, files: { 'Documents/Inner/a': '', 'README.md': 'read me' } })
  expect(await run(line)).toMatchObject({ end: { exitCode: 0 } })
})

test.for(['bash', 'bash 5.0', 'zsh'])(
  'in %s, Enter in a search for a capital runs the command',
  async (shell, { skip }) => {
    skip(lacks(shell))
    const { run, terminal } = await openPane({ shell, rc: shell === 'zsh' ? 'HISTSIZE=100; bindkey -e' : '' })
    await run('echo Makefile')
    await run('\x12Make')
    expect(terminal.log.finished.map(({ output }) => output)).toEqual(['Makefile', 'Makefile'])
  },
)

test('Enter in zsh’s menu of completions only picks', async () => {
  const rc = "autoload -Uz compinit; compinit -u -D; zstyle ':completion:*' menu select"
  const { type, screen, typed, terminal } = await openPane({ shell: 'zsh', rc, files: { Make1: '', Make2: '' } })
  type('cat x\x7fMake\t\t')
  await expect.poll(screen).toMatch(/cat Make1\nMake1 +Make2/)
  type('\r')
  await expect.poll(typed).toBe('cat Make1 ')
  expect(terminal.log.finished).toEqual([])
})

test('a line inside a here-document is the command’s', async () => {
  const { run, model } = await openPane()
  expect(await run('cat <<E\rHello there\rE')).toMatchObject({ output: 'Hello there' })
  expect(model.requests).toEqual([])
})

test('with routing switched off, every line is the shell’s and none is labelled', async () => {
  const { run, type, typed, workspace, pane, model } = await openPane({ settings: { 'prompt.routing': false } })
  const view = attachView(workspace, pane.id)
  type('Why so')
  await expect.poll(typed).toBe('Why so')
  expect(view.label).toBeNull()
  expect(await run('')).toMatchObject({ end: { exitCode: 127 } })
  expect(model.requests).toEqual([])
})

describe('a goal from the prompt', () => {
  test('with !! is confirmed the first time only, and runs at Auto for that goal alone', async () => {
    const { type, model, waitForActivity, supervisor, assistant, home, steps } = await openPane()
    type('!!make a file\r')
    assistant.cancelCall((await waitForActivity('confirming')).id)
    await waitForActivity('idle')
    expect([model.requests, assistant.level]).toEqual([[], 'first'])

    model.script(command('touch one'), finish(), command('touch two'), finish())
    type('!!make a file\r')
    supervisor.confirm((await waitForActivity('confirming')).id)
    await waitForActivity('idle')
    expect([home.has('one'), assistant.level]).toEqual([true, 'first'])
    type('!!make another\r')
    await expect.poll(() => steps().length).toBe(4)
    expect(home.has('two')).toBe(true)
  })

  test('is steered by a question, also one typed in place of a proposed command', async () => {
    const { type, model, waitForActivity, typed, home, terminal } = await openPane()
    const thinking = gate()
    model.script(say('Hm', thinking.wait), command('touch proposed'), finish())
    type('!make a file\r')
    await expect.poll(() => model.requests.length).toBe(1)
    type('Use touch\r')
    await expect.poll(typed).toBe('touch proposed')
    expect(model.lastMessage()).toMatch(/Use touch$/)

    Array.from('\x15Not > there\r', type)
    await waitForActivity('idle')
    expect(model.lastMessage()).toMatch(/Not > there$/)
    expect([home.has('there'), home.has('proposed'), terminal.log.finished]).toEqual([false, false, []])
  })
})
