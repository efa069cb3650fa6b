import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { OMISSION } from '../../main/base/text'
import { lacks, SHELLS } from '../support/machine'
import { dialectOf, openPane } from '../support/pane'

for (const shell of SHELLS) {
  describe.skipIf(lacks(shell))(shell, () => {
    test("a command's text, folder, output, status and duration are recorded", async () => {
      const { run, home } = await openPane({ shell })
      const text = `sh -c 'sleep 0.1; echo "a;b\\\\ 日本語"; exit 7'`
      const command = await run(text)
      expect(command).toEqual({
        id: 1,
        by: 'user',
        text,
        cwd: home.folder,
        output: 'a;b\\ 日本語',
        end: { exitCode: 7, durationMs: expect.any(Number) },
      })
      expect(command.end.durationMs).toBeGreaterThan(0)
    })

    test('it is a login shell', async () => {
      const { run } = await openPane({ shell })
      const check = { bash: 'shopt -q login_shell', zsh: '[[ -o login ]]', fish: 'status is-login' }
      expect((await run(check[dialectOf(shell)])).end.exitCode).toBe(0)
    })

    test('the folder follows cd, whatever its name holds', async () => {
      const { run, home, terminal } = await openPane({ shell })
      const folder = home.at('odd ;é\\\n\x1b\x07 name')
      fs.mkdirSync(folder)
      await run('cd odd*')
      expect(terminal.tracker.cwd).toBe(folder)
    })

    test('an empty line and a cancelled line record nothing', async () => {
      const { run, type, atPrompt, terminal, typed, screen } = await openPane({ shell })
      await run('false')
      await run('')
      type('never')
      await expect.poll(typed).toBe('never')
      // A Ctrl-C that comes while the shell is busy with the keys before it is dropped by fish 4, and put off by bash.
      const cancel = () => screen().endsWith('$') || type('\x03')
      await expect.poll(cancel, { interval: 500 }).toBe(true)
      await atPrompt()
      await run('true')
      expect(terminal.log.finished.map(({ text, end }) => [text, end.exitCode])).toEqual([
        ['false', 1],
        ['true', 0],
      ])
    })

    test('output with no last newline is recorded without the mark that the shell adds', async () => {
      const { run } = await openPane({ shell })
      expect((await run('printf 100%%')).output).toBe('100%')
      expect((await run('printf abc')).output).toBe('abc')
    })

    test('a command that is interrupted ends with 130', async () => {
      const { type, screen, state, terminal, pane } = await openPane({ shell })
      type(`sh -c 'echo started; exec sleep 100'\r`)
      await expect.poll(screen).toMatch(/^started/m)
      expect([state(), pane.info.title]).toEqual(['running', `sh -c 'echo started; exec sleep 100'`])
      type('\x03')
      await expect.poll(() => terminal.log.finished[0]?.end.exitCode).toBe(130)
    })

    test('a command that is suspended does not pass for one that succeeded', async () => {
      const { type, screen, terminal } = await openPane({ shell })
      type(`sh -c 'echo started; exec sleep 100'\r`)
      await expect.poll(screen).toMatch(/^started/m)
      type('\x1a')
      await expect.poll(() => terminal.log.finished[0]?.end.exitCode).toBeGreaterThan(128)
    })

    test('a command over two lines is one command', async () => {
      const { run } = await openPane({ shell })
      expect(await run('echo "one\rtwo"')).toMatchObject({ id: 1, text: 'echo "one\ntwo"', output: 'one\ntwo' })
    })

    test('a background job counts as work in progress', async () => {
      const { run, workspace } = await openPane({ shell })
      expect(workspace.workInProgress()).toBe('')
      await run('sleep 100 &')
      expect(workspace.workInProgress()).toBe('a background job')
    })

    test('the nonce is in no environment and in no recorded output', async () => {
      const { run, terminal } = await openPane({ shell })
      const { nonce, pid } = terminal.shell
      expect((await run('echo "<$__pilotfish_nonce>"')).output).toBe('<[hidden]>')
      expect((await run('env')).output).not.toMatch(/\[hidden\]|^PILOTFISH|^ZDOTDIR|^ENV=/m)
      if (process.platform === 'linux') expect(fs.readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toContain(nonce)
    })
  })
}

describe('what is recorded', () => {
  test('output cannot forge a mark', async () => {
    const { run, home, terminal } = await openPane({
      files: { forged: '\x1b]7437;0000;end;0\x07\x1b]7437;0000;prompt;0;/etc\x07\x1b]133;D;0\x07after\n' },
    })
    expect(await run('cat forged; false')).toMatchObject({ output: 'after', end: { exitCode: 1 } })
    expect(terminal.tracker.cwd).toBe(home.folder)
  })

  test('a progress bar is its last state, and a wrapped line is one line', async () => {
    const { run } = await openPane()
    const { output } = await run(String.raw`printf '10%%\r55%%\r\e[32mdone\e[m\n%0200d\n' 1`)
    expect(output).toBe(`done\n${'1'.padStart(200, '0')}`)
  })

  test('output longer than the scrollback keeps its head and its tail', async () => {
    const { run } = await openPane()
    const { output } = await run('seq 60000')
    expect(output.length).toBeLessThanOrEqual(32_000)
    expect(output).toMatch(/^1\n2\n3\n/)
    expect(output).toMatch(/\n59999\n60000$/)
    expect(output.split(OMISSION)).toHaveLength(2)
  })

  test('a command that clears the screen keeps what it printed afterwards', async () => {
    const { run } = await openPane()
    await run('seq 100')
    expect((await run('clear; echo after')).output).toBe('after')
  })

  test("a line kept out of bash's history is still recorded as typed", async () => {
    const { run } = await openPane({ rc: 'HISTCONTROL=ignoreboth:erasedups; HISTTIMEFORMAT="%F "' })
    const lines = ['echo a', 'echo b', 'echo b', ' echo hidden', 'echo a']
    for (const line of lines) expect((await run(line)).text).toBe(line)
  })

  test('a block pasted into bash is one command, also where a line comes twice', async () => {
    const { run, terminal } = await openPane()
    await run('\x1b[200~echo one\recho two\recho two\x1b[201~')
    expect(terminal.log.finished).toMatchObject([{ text: 'echo one\necho two\necho two', output: 'one\ntwo\ntwo' }])
  })
})
