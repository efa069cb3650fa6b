import { describe, expect, test } from 'vitest'
import { completeLine } from '../../main/terminal/line-editor'
import { lacks, SHELLS } from '../support/machine'
import { say } from '../support/model-server'
import { dialectOf, openPane } from '../support/pane'
import { attachView } from '../support/view'

const VI_KEYS = {
  bash: 'set -o vi',
  zsh: 'bindkey -v; KEYTIMEOUT=1',
  fish: 'fish_vi_key_bindings; function fish_mode_prompt; end',
}
const EDITOR_SWITCHES = { bash: ['set +o emacs', 'set -o emacs'], zsh: ['unsetopt zle', 'setopt zle'] }
/** zsh asks for bracketed paste once its prompt is drawn and this hook has returned. */
const HELD_PROMPT = 'zle-line-init() { until [[ -e ~/go ]]; do sleep 0.02; done }; zle -N zle-line-init'

async function openView(options) {
  const pane = await openPane(options)
  const view = attachView(pane.workspace, pane.pane.id)
  return { ...pane, view, insert: (text) => view.request('terminal.insert', { text }) }
}

for (const shell of SHELLS) {
  describe.skipIf(lacks(shell))(shell, () => {
    test('Insert puts several lines on the command line, and runs none', async () => {
      const { insert, terminal, screen, home, run } = await openView({ shell })
      await insert('touch one\r\n\x1b[201~touch two\n')
      await expect.poll(screen).toMatch(/touch one\n\s*\[201~touch two$/)
      expect([home.has('one'), terminal.log.finished]).toEqual([false, []])
      await run('')
      expect(home.has('one')).toBe(true)
    })

    test.for(['insert', 'paste'])('terminal.%s is not taken for keys in vi’s command mode', async (name) => {
      const { view, terminal, type, screen, home } = await openView({ shell, rc: VI_KEYS[dialectOf(shell)] })
      type('%\x1b')
      await expect.poll(() => [screen(), terminal.tracker.hasTypedText]).toEqual(['$ %', false])
      type('x')
      await expect.poll(screen).toBe('$')
      await view.request(`terminal.${name}`, { text: 'a touch one\ntouch two' })
      await expect.poll(screen).toMatch(/^\$ a touch one\n\s*touch two$/)
      expect([home.has('one'), terminal.log.finished]).toEqual([false, []])
    })

    test('Insert neither joins nor replaces a line whose cursor is at its start', async () => {
      const { insert, terminal, type, screen } = await openView({ shell })
      type('echo mine\x01')
      await expect.poll(() => [screen(), terminal.tracker.hasTypedText]).toEqual(['$ echo mine', false])
      await expect(insert('echo mine too')).rejects.toThrow('Clear it first')
      await expect.poll(screen).toBe('$ echo mine')
    })
  })
}

for (const [shell, [off, on]] of Object.entries(EDITOR_SWITCHES)) {
  describe.skipIf(lacks(shell))(`${shell} with its line editor off`, () => {
    test('Insert takes one line and refuses several', async () => {
      const { insert, screen, run } = await openView({ shell, rc: off })
      await expect(insert('echo a\necho b')).rejects.toThrow('Use Copy')
      await insert('echo a')
      await expect.poll(screen).toBe('$ echo a')
      expect((await run('')).output).toBe('a')
    })

    test('a paste arrives with no brackets', async () => {
      const { view, screen } = await openView({ shell, rc: off })
      await view.request('terminal.paste', { text: 'echo a' })
      await expect.poll(screen).toBe('$ echo a')
    })

    test('a line that looks like a question runs as it was typed', async () => {
      const { run, home } = await openView({ shell, rc: off })
      await run('Then what; touch made')
      expect(home.has('made')).toBe(true)
    })

    test('a private line is still kept from the model', async () => {
      const { run, ask, model } = await openView({ shell, rc: off })
      await run(' echo hushed')
      await run('echo aloud')
      model.script(say('Little.'))
      await ask('What happened?')
      expect([...new Set(JSON.stringify(model.requests).match(/hushed|aloud/g))]).toEqual(['aloud'])
    })

    test('the line can be replaced for only as long as the editor is on', async () => {
      const { run, screen, terminal } = await openView({ shell, rc: off })
      await expect(completeLine(terminal, 'echo a')).rejects.toThrow('line editor is off')
      await run(on)
      await completeLine(terminal, 'echo b')
      await expect.poll(screen).toMatch(/\$ echo b$/)
      expect((await run('')).output).toBe('b')
      await run(off)
      await expect(completeLine(terminal, 'echo c')).rejects.toThrow('line editor is off')
    })
  })
}

describe('Insert', () => {
  test.skipIf(lacks('zsh'))('a prompt that has not yet asked for bracketed paste takes several lines', async () => {
    const { insert, terminal, screen, home } = await openView({ shell: 'zsh', rc: HELD_PROMPT })
    expect(terminal.screen.mirror.wantsBracketedPaste).toBe(false)
    const inserted = insert('echo one\necho two')
    home.append('go', '')
    await inserted
    await expect.poll(screen).toBe('$ echo one\necho two')
  })

  test.skipIf(lacks('dash'))('a shell that would run each line takes one line and refuses several', async () => {
    const { insert, screen } = await openView({ shell: 'dash' })
    await expect(insert('echo a\necho b')).rejects.toThrow('Use Copy')
    await insert('echo a\n')
    await expect.poll(screen).toMatch(/echo a/)
    expect(screen()).not.toContain('\n')
  })

  test('a half-typed line is never joined to it, and a prompt sign is left out', async () => {
    const { insert, type, typed } = await openView()
    type('rm -r bui')
    await expect.poll(typed).toBe('rm -r bui')
    await expect(insert('ls')).rejects.toThrow('not empty')
    type('\x15')
    await expect.poll(typed).toBe('')
    await insert('$ ls')
    await expect.poll(typed).toBe('ls')
  })

  test('a half-typed line is not joined to it in a shell without hooks either', async () => {
    const { insert, type, screen, state } = await openView()
    type('clear; command bash\r')
    await expect.poll(() => [state(), screen()]).toEqual(['unintegrated', '$'])
    type('rm -r bui')
    await expect(insert('ls')).rejects.toThrow('Clear it with Ctrl-U')
    type('\x15')
    await insert('ls')
    await expect.poll(screen).toBe('$ ls')
  })

  test('a running program is given nothing', async () => {
    const { insert, type, state } = await openView()
    type('cat\r')
    await expect.poll(state).toBe('running')
    await expect(insert('text')).rejects.toThrow('A program is running')
  })
})
