import { describe, expect, test, vi } from 'vitest'
import { RC_FILE } from '../support/home'
import { lacks, NEEDS } from '../support/machine'
import { command, finish, say } from '../support/model-server'
import { dialectOf, drive, openPane, openWorkspace } from '../support/pane'

const starship = (dialect) =>
  dialect === 'fish'
    ? `${NEEDS.starship.found} init fish | source`
    : `eval "$(${NEEDS.starship.found} init ${dialect})"`

/** Shows the status of the command and of each part of its pipeline, and nothing that varies between two runs. */
const STARSHIP_CONFIG = `format = "$status$line_break$character"\n[status]\ndisabled = false\npipestatus = true\n`

const SETUPS = [
  { shell: 'bash', name: 'an array of hooks', rc: 'a() { echo "s=$? p=${PIPESTATUS[*]} $_"; }; PROMPT_COMMAND=(a a)' },
  { shell: 'bash', name: 'a hook that rewrites the prompt', rc: `PROMPT_COMMAND='PS1="[$?] ";'` },
  { shell: 'bash 5.0', name: 'a hook that rewrites the prompt', rc: `PROMPT_COMMAND='PS1="[$?] " # a comment'` },
  { shell: 'bash', name: 'a prompt that shows the status', rc: `PS1='\\W $? > '; PS0='<go>\\n'` },
  { shell: 'bash', name: 'an ERR trap', rc: `trap 'echo "failed $?"' ERR` },
  ...['bash', 'bash 5.0'].map((shell) => ({
    shell,
    name: 'a DEBUG trap that announces each command',
    rc: `PROMPT_COMMAND='armed=1'\ntrap '[[ -n $armed && $BASH_COMMAND != armed=1 ]] && { armed=; echo "> $BASH_COMMAND"; }; :' DEBUG`,
  })),
  { shell: 'bash', name: 'strict options and vi keys', rc: 'set -u -o noclobber -o vi; shopt -u promptvars' },
  { shell: 'bash', name: 'starship', needs: ['starship'], rc: starship('bash') },
  {
    shell: 'zsh',
    name: 'precmd and preexec hooks',
    rc: 'precmd() { print "s=$? p=$pipestatus" }; preexec() { print "> $1" }',
  },
  {
    shell: 'zsh',
    name: 'a hook that rewrites a two-line prompt',
    rc: `rewrite() { PS1="[$?] %~"$'\\n> '; RPROMPT='%?' }; precmd_functions=(rewrite)`,
  },
  {
    shell: 'zsh',
    name: 'strict options and vi keys',
    rc: 'setopt no_unset ksh_arrays sh_word_split warn_create_global; bindkey -v',
  },
  {
    shell: 'zsh',
    name: 'a theme that keeps its hook last',
    rc: `theme() { PS1="$? > "; precmd_functions=(\${precmd_functions:#theme} theme) }; precmd_functions+=(theme)`,
  },
  { shell: 'zsh', name: 'the options of sh', rc: 'emulate sh' },
  { shell: 'zsh', name: 'a prompt that ends in %', rc: `PS1='zsh%'` },
  { shell: 'zsh', name: 'starship', needs: ['starship'], rc: starship('zsh') },
  {
    shell: 'zsh',
    name: 'powerlevel9k',
    needs: ['powerlevel9k'],
    rc: `POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(status); source ${NEEDS.powerlevel9k.found}`,
  },
  {
    shell: 'zsh',
    name: 'autosuggestions and syntax highlighting',
    needs: ['zsh-autosuggestions', 'zsh-syntax-highlighting'],
    rc: `source ${NEEDS['zsh-autosuggestions'].found}; source ${NEEDS['zsh-syntax-highlighting'].found}`,
  },
  ...['fish', 'fish 4'].flatMap((shell) => [
    {
      shell,
      name: 'a two-line prompt with the status',
      rc: `function fish_prompt; echo "[$status $pipestatus]"; echo '> '; end`,
    },
    { shell, name: 'vi keys', rc: 'fish_vi_key_bindings' },
    { shell, name: 'starship', needs: ['starship'], rc: starship('fish') },
  ]),
]

const LINES = [`sh -c 'exit 7'`, `sh -c 'exit 3' | true`, 'echo fine', 'touch done']

for (const { shell, name, rc, needs = [] } of SETUPS) {
  describe.skipIf(lacks(shell, ...needs))(`${shell} with ${name}`, () => {
    const files = { '.config/starship.toml': STARSHIP_CONFIG, '.bash_profile': '. ~/.bashrc; : ""\n' }

    test('shows what the plain shell shows, and its statuses are recorded', async () => {
      const { workspace, run, screen, terminal } = await openPane({ shell, rc, files })
      // The same shell with no hooks must pass through the same screens. Both are read afresh each time, because a
      // right-hand prompt is drawn after the mark that ends the left one.
      const plain = drive(workspace, workspace.openTab({ command: [NEEDS[shell].found, '-l'] }))
      const untilAlike = () =>
        vi.waitFor(() => expect(plain.screen()).toBe(screen()), { timeout: 20_000, interval: 15 })
      await untilAlike()
      for (const line of LINES) {
        await run(line)
        plain.type(`${line}\r`)
        await untilAlike()
      }
      expect(terminal.log.finished.map(({ text, end }) => [text, end.exitCode])).toEqual(
        LINES.map((line, index) => [line, index === 0 ? 7 : 0]),
      )
    })

    test('the typed line is read, and the agent sees its command end', async () => {
      const { type, typed, pursue, model, home, screen } = await openPane({ shell, rc, files })
      type('zq x')
      await expect.poll(typed).toBe('zq x')
      model.script(command('pwd; sh -c "exit 4"'), finish())
      await pursue('Where am I?')
      expect(model.toolResults()).toEqual([expect.stringContaining(home.folder)])
      expect(model.toolResults()).toEqual([expect.stringContaining('Exit code: 4')])
      await expect.poll(typed).toBe('zq x')
      expect(screen()).toContain('pwd; sh -c "exit 4"')
    })
  })
}

for (const shell of ['bash', 'zsh', 'fish', 'fish 4']) {
  describe.skipIf(lacks(shell))(`${shell} reloaded`, () => {
    test('sourcing the rc file twice keeps the hooks, exactly once', async () => {
      const dialect = dialectOf(shell)
      const rc = { bash: 'PROMPT_COMMAND=true', zsh: 'precmd_functions=(); preexec_functions=()', fish: '' }[dialect]
      const { run, terminal, type, typed } = await openPane({ shell, rc })
      const source = `source ~/${RC_FILE[dialect]}`
      for (const line of [source, source, 'false']) await run(line)
      expect(terminal.log.finished.map(({ text, end }) => [text, end.exitCode])).toEqual([
        [source, 0],
        [source, 0],
        ['false', 1],
      ])
      expect(terminal.tracker.promptId).toBe(4)
      type('zq')
      await expect.poll(typed).toBe('zq')
    })

    test('a shell that an alias starts with exec has the hooks', async () => {
      const { run } = await openPane({ shell, rc: `alias reload='exec ${NEEDS[shell].found}'` })
      await run('reload')
      expect(await run('false')).toMatchObject({ text: 'false', end: { exitCode: 1 } })
    })

    test('a shell that a function starts shows that integration is off, and chat sees the screen', async () => {
      const exec = `exec ${NEEDS[shell].found}`
      const rc = shell.startsWith('fish') ? `function reload; ${exec}; end` : `reload() { ${exec}; }`
      const { type, state, screen, ask, model, pane } = await openPane({ shell, rc })
      type('reload\r')
      await expect.poll(state).toBe('unintegrated')
      await expect.poll(screen).toMatch(/\n\$$/)
      type('echo in$HOME-side\r')
      await expect.poll(screen).toContain('home-side')
      model.script(say('Yes.'))
      await ask('What happened?')
      expect(model.lastMessage()).toMatch(/The screen shows:[^]*home-side/)
      await expect.poll(() => pane.info.state.program).toBeUndefined()
    })
  })
}

describe('start-up files', () => {
  test('bash has the options and variables of a plain login shell', async () => {
    const report = (file) =>
      `{ shopt; set -o; declare -p HISTFILE MAILCHECK ENV; echo $0 $first; } >${file} 2>&1; touch ${file}.done`
    const files = { '.bash_profile': 'first=profile\n', '.profile': 'first=wrong\n' }
    const { run, workspace, home } = await openPane({ files, env: { ENV: '/their/env' } })
    await run(report('ours'))
    drive(workspace, workspace.openTab({ command: [NEEDS.bash.found, '-l'] })).type(`${report('plain')}\r`)
    await expect.poll(() => home.has('plain.done')).toBe(true)
    expect(home.read('ours')).toBe(home.read('plain'))
  })

  test.skipIf(lacks('zsh'))("zsh reads each of the user's files once, in order, from their own ZDOTDIR", async () => {
    const names = ['.zshenv', '.zprofile', '.zshrc', '.zlogin']
    const files = Object.fromEntries(names.map((name) => [`config/${name}`, `order+=" ${name}"\n`]))
    const { workspace, host, home } = await openWorkspace({ shell: 'zsh', files })
    host.env.ZDOTDIR = home.at('config')
    const { run, atPrompt } = drive(workspace, workspace.openTab())
    await atPrompt()
    expect((await run('echo $order $ZDOTDIR')).output).toBe(` ${names.join(' ')} ${home.at('config')}`)
  })

  test.skipIf(lacks('dash'))(
    "an exported prompt shows no trace of the hooks in a child shell, and nor does bash's trace",
    async () => {
      const { run, type, screen } = await openPane({ rc: 'export PS1' })
      await run('set -x')
      type('dash\r')
      await expect.poll(screen).toBe('$ set -x\n$ dash\n+ dash\n$')
    },
  )

  test('the hooks outlast a file that replaces them, and a command that does shows that integration is off', async () => {
    const { run, type, state } = await openPane({ rc: 'PROMPT_COMMAND=(true true)' })
    expect((await run('source ~/.bashrc; false')).end.exitCode).toBe(1)
    type('PROMPT_COMMAND=(true true)\r')
    await expect.poll(state).toBe('unintegrated')
  })

  test('a nested shell with options is plain, and leaving it brings the integration back', async () => {
    const { type, state, run, atPrompt, screen } = await openPane()
    type('bash --norc\r')
    await expect.poll(state).toBe('unintegrated')
    await expect.poll(screen).toMatch(/bash-[\d.]+[$#]$/)
    type('exit 3\r')
    await atPrompt(1)
    expect((await run('false')).end.exitCode).toBe(1)
  })
})
