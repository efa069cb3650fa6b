import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { lacks } from '../support/machine'
import { call, command, finish } from '../support/model-server'
import { openPane } from '../support/pane'
import { attachView } from '../support/view'

const RUN = { kind: 'run' }
const inProject = (options = {}) =>
  openPane({ ...options, cwd: 'p', files: { 'p/f': 'x\n', 'p/other/a': '', ...options.files } })

for (const shell of ['bash', 'zsh', 'fish', 'fish 4']) {
  describe.skipIf(lacks(shell))(`approval in ${shell}`, () => {
    test('a proposal is staged at the prompt, where Enter runs it', async () => {
      const { pursue, model, pane, screen, type, home, terminal } = await inProject({ shell })
      model.script(command('echo "a!b" > made'), finish())
      const end = pursue('Go', 'first')
      await expect.poll(() => [pane.info.staging !== 'none', screen()]).toEqual([true, '$ echo "a!b" > made'])
      type('\r')
      type('\r')
      await end
      expect([home.read('p/made'), model.toolResults()]).toEqual(['a!b\n', ['No output.\nExit code: 0']])
      expect(terminal.log.finished).toMatchObject([{ by: 'agent' }])
    })

    test('an Enter that was pressed for one proposal, and comes late, does not run the next', async () => {
      const { pursue, model, pane, workspace, decide, home, terminal, atPrompt, supervisor } = await inProject({
        shell,
      })
      const view = attachView(workspace, pane.id, { answersQueries: true })
      model.script(command('touch first'), command('touch unseen'))
      void pursue('Go', 'first')
      await expect.poll(() => pane.info.stagedId).toBeDefined()
      const { stagedId } = pane.info
      await decide(RUN)
      await expect.poll(() => pane.info.stagedId).toBe(stagedId + 1)
      const { promptId } = terminal.tracker
      view.send('terminal.input', { data: '\r', stagedId })
      await atPrompt(promptId)
      expect([supervisor.activity.proposal.command, home.has('p/unseen')]).toEqual(['touch unseen', false])
    })

    test('it can be edited there, and the model learns what really ran', async () => {
      const { pursue, model, pane, type, home } = await inProject({ shell })
      model.script(command('touch one'), finish())
      const end = pursue('Go', 'first')
      await expect.poll(() => pane.info.staging !== 'none').toBe(true)
      for (const key of '\x7f\x7f\x7ftwo\r') type(key)
      await end
      expect([home.has('p/one'), home.has('p/two')]).toEqual([false, true])
      expect(model.toolResults()).toEqual([
        expect.stringMatching(/The user changed the command[^]*touch two[^]*Exit code: 0/),
      ])
    })

    test('what is typed behind it does not run with it from the card, and stays on the line', async () => {
      const { pursue, model, pane, type, decide, typed, terminal } = await inProject({ shell })
      model.script(command('touch one'), finish())
      const end = pursue('Go', 'first')
      await expect.poll(() => pane.info.staging).toBe('proposed')
      type('zq mine')
      await decide(RUN)
      await end
      expect(terminal.log.finished.map(({ text }) => text)).toEqual(['touch one'])
      await expect.poll(typed).toBe('zq mine')
    })

    test('declining takes it off the prompt, and the model gets the reason', async () => {
      const { pursue, model, pane, screen, decide, home } = await inProject({ shell })
      model.script(command('touch no'), finish())
      const end = pursue('Go', 'first')
      await expect.poll(() => pane.info.staging !== 'none').toBe(true)
      await decide({ kind: 'decline', reason: 'Not there' })
      await end
      await expect.poll(screen).toBe('$')
      expect([home.has('p/no'), model.toolResults()]).toEqual([false, [expect.stringMatching(/declined.*Not there/)]])
    })

    test.for(['insert', 'command'])(
      'a half-typed line in vi %s mode is never joined to it, and comes back',
      async (mode) => {
        const rc = { bash: 'set -o vi', zsh: 'bindkey -v; KEYTIMEOUT=1' }[shell] ?? 'fish_vi_key_bindings'
        const { pursue, model, type, typed, decide, screen, terminal, pane } = await inProject({ shell, rc })
        type('echo mine x')
        await expect.poll(typed).toBe('echo mine x')
        if (mode === 'command') type('\x1b')
        await expect.poll(typed).toBe(mode === 'command' ? undefined : 'echo mine x')
        model.script(command('echo theirs > made'), finish())
        const end = pursue('Go', 'first')
        await decide(RUN)
        await end
        expect(terminal.log.finished.map(({ text }) => text)).toEqual(['echo theirs > made'])
        await expect.poll(screen).toMatch(/\$ echo mine x$/)
        expect(pane.info.staging).toBe('none')
      },
    )

    test('by default only what is read-only runs unasked, and no alias can change it', async () => {
      const { pursue, model, decide, home, terminal } = await inProject({
        shell,
        rc: "alias grep='touch aliased; grep'",
      })
      const risky = ['cat f; touch y', 'grep $(touch y) f', 'cat f > y', 'cat ../.bashrc']
      model.script(command('cat f | grep x'), ...risky.map((text) => command(text)), finish())
      const end = pursue('Go', 'first')
      for (const text of risky)
        expect(await decide({ kind: 'decline' })).toMatchObject({
          command: text,
          folder: '~/p',
          reason: expect.stringMatching(/\w\.$/),
        })
      await end
      expect(terminal.log.finished).toMatchObject([
        { text: 'cat f | grep x', output: 'x', note: 'read-only, ran unasked' },
      ])
      expect([home.has('p/aliased'), home.has('p/y')]).toEqual([false, false])
    })
  })
}

describe('levels and rules', () => {
  test('Ask always asks even to look', async () => {
    const { pursue, model, decide } = await inProject()
    model.script(command('pwd'), call('read_file', { path: 'f' }), finish())
    const end = pursue('Go', 'always')
    expect([(await decide(RUN)).kind, (await decide(RUN)).kind]).toEqual(['command', 'read'])
    await end
  })

  test("Auto still asks for the user's deny rules", async () => {
    const { pursue, model, decide, home } = await inProject({ settings: { 'agent.deny': ['touch no'] } })
    model.script(command('touch yes'), command('true && touch no'), finish())
    const end = pursue('Go', 'auto')
    expect((await decide({ kind: 'decline' })).command).toBe('true && touch no')
    await end
    expect([home.has('p/yes'), home.has('p/no')]).toEqual([true, false])
  })

  test('while the deny rules cannot be read, everything is asked', async () => {
    const { pursue, model, decide, workspace } = await inProject()
    fs.writeFileSync(workspace.configuration.read().file, '{ "agent.deny": ["touch" }')
    model.script(command('touch no'), finish())
    const end = pursue('Go', 'auto')
    expect((await decide({ kind: 'decline' })).command).toBe('touch no')
    await end
  })

  test('Always allow adds a narrow rule for this project, which then runs unasked', async () => {
    const { pursue, model, decide, home, workspace, terminal } = await inProject({
      files: { 'p/Makefile': 'test:\n\t@echo tested\n' },
    })
    model.script(command('make test'), command('make test'), finish())
    const end = pursue('Go', 'first')
    await decide({ kind: 'always' })
    await end
    expect(workspace.configuration.read().settings['agent.allow']).toEqual({ [home.at('p')]: ['make test'] })
    expect(terminal.log.finished.map(({ output, note }) => [output, note])).toEqual([
      ['tested', undefined],
      ['tested', 'always allowed'],
    ])
  })

  test('a read-only command keeps its guards in the background', async () => {
    const { pursue, model } = await inProject({ files: { 'p/.env': 'TOKEN=secret\n', 'p/code': 'TOKEN\n' } })
    model.script(call('command', { cmd: 'grep -r TOKEN .', background: true }), finish())
    await pursue('Go', 'first')
    expect(model.lastMessage()).toBe('Output:\n```\n./code:TOKEN\n```\nExit code: 0')
  })

  test('the home folder is no project, so nothing there runs unasked', async () => {
    const { pursue, model, decide } = await openPane()
    model.script(command('ls'), finish())
    const end = pursue('Go', 'first')
    expect((await decide(RUN)).command).toBe('ls')
    await end
  })
})

describe('an approval', () => {
  test('ends when the shell runs the staged line by some other key, so that it cannot run twice', async () => {
    const { pursue, model, pane, type, home } = await inProject()
    model.script(command('echo x >> n'), finish())
    const end = pursue('Go', 'first')
    await expect.poll(() => pane.info.staging).toBe('proposed')
    type('\x0f')
    await end
    await expect.poll(() => home.has('p/n') && home.read('p/n')).toBe('x\n')
    expect(model.lastMessage()).toContain('I ran that line myself')
  })

  test('counts once, so a repeated one does not run the next command', async () => {
    const { pursue, model, supervisor, waitForActivity, home, type, pane, screen } = await inProject()
    model.script(command('true'), command('touch no'))
    const end = pursue('Go', 'always')
    const { id } = await waitForActivity('approving')
    supervisor.decide(id, RUN)
    expect(() => supervisor.decide(id, RUN)).toThrow('no longer waiting')
    await expect.poll(() => [pane.info.staging !== 'none', screen()]).toEqual([true, '$ true\n$ touch no'])
    expect(() => supervisor.decide(id, RUN)).toThrow('no longer waiting')
    type('\x03')
    expect(await end).toEqual({ kind: 'stopped' })
    await expect.poll(screen).toBe('$ true\n$')
    expect(home.has('p/no')).toBe(false)
  })

  /** Has a proposal wait on its card alone, by keeping the user's command line busy. */
  async function proposeWhileTyping(context, typing, cmd) {
    context.type(typing)
    await expect.poll(context.typed).toBe(typing)
    context.model.script(command(cmd), finish())
    const end = context.pursue('Go', 'first')
    await context.waitForActivity('approving')
    return { end }
  }

  test('is for the folder that it showed', async () => {
    const context = await inProject()
    const { end } = await proposeWhileTyping(context, 'cd other', 'rm a')
    await context.run('')
    await context.decide(RUN)
    await end
    expect(context.model.toolResults()).toEqual([expect.stringContaining('The folder changed')])
    expect(context.home.has('p/other/a')).toBe(true)
  })

  test("types nothing into the user's own running program, even one whose Enter is still on its way", async () => {
    const context = await inProject()
    const { end } = await proposeWhileTyping(context, 'cat', 'touch no')
    context.type('\r')
    context.supervisor.decide(context.supervisor.activity.id, RUN)
    await end
    expect(context.model.toolResults()).toEqual([expect.stringContaining('The shell is busy with "cat"')])
    expect(context.screen()).toBe('$ cat')
  })

  test('spells out invisible characters, on the card and on the screen', async () => {
    const { pursue, model, decide, screen } = await inProject()
    model.script(command(": '\x1b[2K\u202e'"), finish())
    const end = pursue('Go', 'always')
    const shown = (await decide(RUN)).command
    expect(shown).toBe(": '‹U+001B›[2K‹U+202E›'")
    await end
    expect(screen()).toContain(shown)
  })
})

describe('a file edit', () => {
  const write = (path, content = 'new\n') => call('write_file', { path, content })

  test('is shown as a diff, and "allow edits" covers the project but nothing that links out of it', async () => {
    const { pursue, model, decide, home } = await inProject({ files: { 'outside/a': '' } })
    fs.symlinkSync(home.at('outside'), home.at('p/link'))
    fs.symlinkSync(home.at('outside/dangling'), home.at('p/dangling'))
    model.script(
      write('f'),
      write('deep/er/g'),
      write('link/h'),
      write('dangling'),
      write('link/../i'),
      write('.git/hooks/j'),
      finish(),
    )
    const end = pursue('Go', 'first')
    expect(await decide({ kind: 'always' })).toMatchObject({
      path: 'f',
      canAllowAll: true,
      diff: { added: 1, removed: 1, lines: ['@@ line 1', '-x', '+new'] },
    })
    for (const path of ['~/outside/h', '~/outside/dangling', '~/i', '.git/hooks/j']) {
      expect(await decide({ kind: 'decline' })).toMatchObject({ path, canAllowAll: false })
    }
    await end
    expect([home.read('p/f'), home.read('p/deep/er/g'), fs.readdirSync(home.at('outside'))]).toEqual([
      'new\n',
      'new\n',
      ['a'],
    ])
  })

  test("is refused while the agent's own ssh is in front", async () => {
    const { pursue, model, home } = await inProject({ rc: 'ssh() { cat; }', settings: { 'agent.quietSeconds': 0.1 } })
    model.script(command('ssh elsewhere'), write('f'), finish())
    await pursue('Go')
    expect([home.read('p/f'), model.lastMessage()]).toEqual(['x\n', expect.stringContaining('another shell')])
  })

  test('is refused if the file changes while it waits', async () => {
    const { pursue, model, decide, waitForActivity, home } = await inProject()
    model.script(write('f'), finish())
    const end = pursue('Go', 'first')
    await waitForActivity('approving')
    home.append('p/f', 'mine\n')
    await decide(RUN)
    await end
    expect([home.read('p/f'), model.toolResults()]).toEqual(['x\nmine\n', [expect.stringContaining('changed while')]])
  })

  test.skipIf(lacks('tmux'))(
    'is refused while the user is in tmux or another shell, where a goal does not start either',
    async () => {
      const { pursue, model, type, state, waitForActivity, supervisor, home, assistant, pane } = await inProject()
      model.script(call('user_input', { question: 'Ready?' }), write('f'), finish())
      const end = pursue('Go')
      const { id } = await waitForActivity('asking')
      pane.desk.router.flip()
      type('tmux -S ~/socket -f /dev/null new "sleep 20" \\; set destroy-unattached on\r')
      await expect.poll(state).toBe('running')
      supervisor.answer(id, 'yes')
      await end
      expect([home.read('p/f'), model.toolResults()[1]]).toEqual(['x\n', expect.stringContaining('another shell')])
      expect(await pursue('Again')).toEqual({ kind: 'failed' })
      expect(assistant.conversation.messages.at(-1).text).toContain('The shell is busy with "tmux')
    },
  )
})
