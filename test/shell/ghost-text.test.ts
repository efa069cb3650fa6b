import { execFileSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { evidentFix } from '../../main/suggest/corrections'
import { Workspace } from '../../main/workspace/workspace'
import { KEYS, paneAfter } from '../support/ghost'
import { lacks, NEEDS, SHELLS } from '../support/machine'
import { command, finish, say } from '../support/model-server'
import { dialectOf, drive } from '../support/pane'

const NO_OWN_GHOST = { fish: 'set fish_autosuggestion_enabled 0' }

describe.each(SHELLS)('in %s', (shell) => {
  const it = test.skipIf(lacks(shell))
  const rc = NO_OWN_GHOST[dialectOf(shell)]

  it('Right, End and Ctrl-F take the line and Alt-Right a word, and none runs it', async () => {
    const { after, press, shows, terminal } = await paneAfter(['echo zq-old', 'echo zq-new 日本 end'], { shell, rc })
    for (const key of [KEYS.right, KEYS.end, KEYS.ctrlF]) {
      await after('\x15echo zq', 'echo zq[-new 日本 end]')
      press(key)
      await shows('echo zq-new 日本 end')
    }
    await after('\x15echo zq', 'echo zq[-new 日本 end]')
    press(KEYS.altRight)
    await shows('echo zq-new[ 日本 end]')
    press(KEYS.altRight)
    await shows('echo zq-new 日本[ end]')
    await after('\x15echo zq-o', 'echo zq-o[ld]')
    expect(terminal.log.finished).toEqual([])
  })

  it('Tab stays the shell’s, whatever the ghost text says', async () => {
    const { after, press, shows } = await paneAfter(['touch Mango; rm Mango'], { shell, rc, files: { Makefile: '' } })
    await after('touch Ma', 'touch Ma[ngo; rm Mango]')
    press('\t')
    await shows('touch Makefile ')
  })

  it('it is right after history recall, completion, a paste and a wrap', async () => {
    const long = `echo ${'zq'.repeat(50)}`
    const { after, run, type, terminal, view } = await paneAfter(['true one two', 'cat notes -n', `${long} end`], {
      shell,
      rc: shell === 'zsh' ? 'HISTSIZE=9' : rc,
      files: { notes: '' },
      env: { fish_history: 'own' },
    })
    await run('true one')
    await after(KEYS.up, 'true one[ two]')
    await after('\x15cat not\t', 'cat notes [-n]')
    await after(`\x15${terminal.asPaste('true one t')}`, 'true one t[wo]')
    type(`\x15${long}`)
    await expect.poll(() => view.ghost?.text).toBe(' end')
  })

  it('with vi’s keys it hides in command mode, and is taken as text afterwards', async () => {
    const vi = {
      bash: 'set -o vi',
      zsh: 'bindkey -v',
      fish: `${rc}; fish_vi_key_bindings; function fish_mode_prompt; end`,
    }
    const { after, press, shows } = await paneAfter(['echo add dx'], { shell, rc: vi[dialectOf(shell)] })
    await after('echo a', 'echo a[dd dx]')
    await after('\x1b', 'echo ')
    await after('A', 'echo a[dd dx]')
    press(KEYS.right)
    await shows('echo add dx')
  })

  it('a mistyped name is mended on the next prompt, and is never offered itself', async () => {
    const { run, after, shows, press } = await paneAfter([], { shell, rc })
    await run('gti --version')
    await shows('[git --version]')
    await after('gt', 'gt')
    await after('\x15', '[git --version]')
    press('\t')
    await shows('git --version')
  })
})

describe('beside the shell’s own suggestion', () => {
  test.for([
    ['zsh', () => `source ${NEEDS['zsh-autosuggestions'].found}; RPROMPT='%*'; HISTSIZE=9`],
    ['fish', () => 'function fish_right_prompt; date +%T; end'],
    ['fish 4', () => 'function fish_right_prompt; date +%T; end'],
  ])('in %s there is one ghost, and neither theirs nor a clock is read as input', async ([shell, rc], { skip }) => {
    skip(lacks(shell, 'zsh-autosuggestions'))
    const { run, type, view, after, press, terminal } = await paneAfter([], {
      shell,
      rc: rc(),
      env: { fish_history: 'own' },
    })
    await run('git --version')
    type('gi')
    await expect.poll(() => view.contents().text).toMatch(/\n\$ git --version +\d+:\d\d:\d\d$/)
    expect([view.ghost, terminal.tracker.readTypedLine()]).toEqual([null, undefined])
    expect(await run('')).toMatchObject({ text: 'gi' })

    await after('\x15true x --vers', 'true x --vers[ion]')
    press(KEYS.right)
    expect(await run('')).toMatchObject({ text: 'true x --version' })
  })
})

test.skipIf(lacks('zsh'))('it stops short of a right-hand prompt', async () => {
  const { after, view } = await paneAfter(['echo something'], { shell: 'zsh', rc: "RPROMPT='12:00'" })
  await after('echo s', 'echo s[omething]')
  expect(view.ghost.room).toBe(65)
})

test('typing through it keeps it in every batch, even where a fresh guess would differ', async () => {
  const { after, view, workspace } = await paneAfter(['echo alphabet'])
  await after('echo a', 'echo a[lphabet]')
  for (let times = 0; times < 9; times++)
    workspace.services.history.add({ kind: 'command', text: 'echo alps', session: 'other' })
  view.ghosts.length = 0
  await after('l', 'echo al[phabet]')
  await after('p', 'echo alp[habet]')
  expect(view.ghosts).toEqual(['phabet', 'habet'])
})

test('keys that have not been echoed yet count when it is taken, or turn Right back into a plain key', async () => {
  const { after, press, type, shows, run } = await paneAfter(['echo alphabet'])
  await after('echo a', 'echo a[lphabet]')
  type('lp')
  press(KEYS.right)
  await shows('echo alphabet')
  await after('\x15echo a', 'echo a[lphabet]')
  type('x')
  press(KEYS.right)
  expect((await run('')).text).toBe('echo ax')
})

test('after keys and a Backspace in one burst, it is taken from where the line really ends', async () => {
  const { after, press, shows } = await paneAfter(['echo alphabet'], { rc: 'bind -x \'"\\C-t": sleep 0.1\'' })
  await after('echo alp\x14\x7f', 'echo al[phabet]')
  press(KEYS.right)
  await shows('echo alphabet')
})

test('it is hidden inside the line, at a password prompt and in a full-screen program', async () => {
  const { after, type, view, terminal } = await paneAfter(['echo alphabet'])
  await after('echo a', 'echo a[lphabet]')
  await after(KEYS.left, 'echo ')
  type("\x05\x15read -s -p '$ '; printf '\\e[?1049h$ echo a'; read\r")
  await expect.poll(() => terminal.log.readOutput()).toBe('$')
  // The view is a batch behind, and the ghost text of the line before may still be on its way.
  await expect.poll(() => view.contents().text).toMatch(/read\n\$$/)
  view.ghosts.length = 0
  type('echo a\r')
  await expect.poll(() => view.contents().text.trim()).toBe('$ echo a')
  expect([view.ghost, view.ghosts]).toEqual([null, []])
})

test('Tab takes it in a question, and anywhere when the setting says so', async () => {
  const { after, press, shows, type, model, answered, workspace } = await paneAfter(['echo alphabet'])
  model.script(say('So.'))
  type('Why is the disk full?\r')
  await answered('So.')
  await after('Why is', 'Why is[ the disk full?]')
  press('\t')
  await shows('Why is the disk full?')
  workspace.configuration.update({ 'suggest.tabAccepts': true })
  await after('\x15echo a', 'echo a[lphabet]')
  press('\t')
  await shows('echo alphabet')
  workspace.configuration.update({ 'suggest.enabled': false })
  await after('\x15echo a', 'echo a')
})

test('it knows the files, branches, scripts and targets that are there now, and no path that is gone', async () => {
  const files = {
    'package.json': '{"scripts":{"typecheck":"tsc"}}',
    Makefile: 'deploy:\n',
    'src/my notes.md': '',
    'old.txt': '',
  }
  const { after, run, home } = await paneAfter(['cat old.txt'], { files })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: home.folder, env: home.env })
  git('init', '-qb', 'trunk')
  git('commit', '-qm', 'First', '--allow-empty')
  git('branch', 'topic/new')
  await after('cat ol', 'cat ol[d.txt]')
  await run('\x15mv old.txt other.txt')
  await after('cat o', 'cat o[ther.txt]')
  await after('\x15npm run t', 'npm run t[ypecheck]')
  await after('\x15make d', 'make d[eploy]')
  await after('\x15git switch to', 'git switch to[pic/new]')
  await after('\x15wc src/m', 'wc src/m[y\\ notes.md]')
})

test("a goal's proposal gets no ghost text", async () => {
  const { model, pursue, assistant, line, shows, decide } = await paneAfter(['touch made later'])
  model.script(command('touch made'), finish())
  const end = pursue('Go', 'first')
  await expect.poll(() => assistant.agent.stage.isShowing && line()).toMatch(/^touch made/)
  await shows('touch made')
  await decide({ kind: 'decline' })
  await end
})

test('after git’s complaint it offers what git proposes', async () => {
  const { run, shows } = await paneAfter([
    'git init -qb topic r && cd r',
    'git -c user.name=a -c user.email=a@b commit -qm 1 --allow-empty',
    'git remote add origin ../none',
  ])
  await run('cd ~/r')
  await run('git stauts -s')
  await shows('[git status -s]')
  await run('git push')
  await shows('[git push --set-upstream origin topic]')
})

describe('the history', () => {
  const found = async (workspace, query = '') =>
    (await workspace.services.history.search(query)).map(({ text }) => text)

  test('keeps no private line, secret or command of the agent’s', async () => {
    const { model, pursue, workspace } = await paneAfter([
      'echo kept',
      'hunter2x',
      ' echo private',
      'export API_TOKEN=abc123def456ghi',
    ])
    model.script(command('echo agent'), finish())
    await pursue('Go')
    expect(await found(workspace)).toEqual(['echo kept'])
  })

  test('outlives a quit, and reaches another process at its next prompt', async () => {
    const { workspace, host, home, run } = await paneAfter(['echo from before'])
    const other = new Workspace(host, { cwd: home.folder })
    const tab = drive(other, other.openTab())
    await tab.atPrompt()
    await other.services.history.untilLoaded()
    expect(other.services.history.commands.predict('echo f').line).toBe('echo from before')
    await tab.run('echo later on')
    await other.close()
    await run('')
    expect(workspace.services.history.commands.predict('echo l').line).toBe('echo later on')
  })

  test('a deleted entry is neither found nor offered, nor are its words', async () => {
    const { after, view, workspace } = await paneAfter(['echo embarrassing', 'echo fine'])
    await after('echo em', 'echo em[barrassing]')
    view.send('history.delete', { text: 'echo embarrassing' })
    await after('', 'echo em')
    await after('\x15true em', 'true em')
    expect(await found(workspace)).toEqual(['echo fine'])
  })

  test.for([
    ['bash', 'HISTFILE=~/elsewhere', '#1700000000\necho 你好世界\n'],
    [
      'zsh',
      '',
      Buffer.from(': 1700000000:0;echo \xe4\xbd\x83\x80\xe5\xa5\xbd\xe4\xb8\x83\xb6\xe7\x83\xb5\x83\xac\n', 'latin1'),
    ],
  ])('begins with what %s had saved', async ([shell, rc, saved], { skip }) => {
    skip(lacks(shell))
    const { after } = await paneAfter([], { shell, rc, files: { [rc ? 'elsewhere' : '.zsh_history']: saved } })
    await after('ech', 'ech[o 你好世界]')
  })
})

test.for([
  ['zsh', 'autoload -Uz url-quote-magic; zle -N self-insert url-quote-magic', 'echo http://x.test/a; echo done'],
  ['fish', 'set fish_autosuggestion_enabled 0; abbr -a --position anywhere L "| less"', 'echo hello L b'],
])('what %s takes is what was shown, whatever its keys would make of it', async ([shell, rc, text], { skip }) => {
  skip(lacks(shell))
  const { after, press, shows, workspace } = await paneAfter([], { shell, rc })
  workspace.services.history.add({ kind: 'command', text, session: 'other' })
  await after('echo h', `echo h[${text.slice(6)}]`)
  press(KEYS.right)
  await shows(text)
})

test('a name with a space is completed, and is not offered once it is gone', async () => {
  const { after, run } = await paneAfter(['cat old\\ file.txt', 'wc "old file.txt"'], {
    files: { 'old file.txt': '', 'My Docs/a': '' },
  })
  await after('cd My\\ D', 'cd My\\ D[ocs/]')
  await after('\x15wc "o', 'wc "o[ld file.txt"]')
  await run('\x15rm ./*.txt')
  await after('cat old', 'cat old')
  await after('\x15wc "o', 'wc "o')
})

test('a tool that is not installed is never mended into one that destroys', async () => {
  for (const text of ['rg TODO notes.txt', 'fd x', 'mr x', 'kil 1']) {
    const failed = { text, exitCode: 127, output: `bash: ${text.split(' ')[0]}: command not found` }
    expect(await evidentFix(failed, async () => ['rm', 'cd', 'kill'])).toBeUndefined()
  }
})

test('there is none inside bash’s history search', async () => {
  const { after, type, view } = await paneAfter(['echo one two'])
  await after('echo o', 'echo o[ne two]')
  type('\x12')
  await expect.poll(() => view.contents().text).toContain('reverse-i-search')
  expect(view.ghost).toBeNull()
})
