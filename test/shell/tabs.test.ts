import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { isAlive } from '../support/home'
import { lacks } from '../support/machine'
import { drive, openPane, openWorkspace } from '../support/pane'
import { renamedShell } from '../support/renamed-shell'

describe('opening', () => {
  test("a tab opens beside the current one, in that one's folder", async () => {
    const { workspace, tab, run, home } = await openPane({ files: { 'sub/a': '' } })
    const last = workspace.openTab()
    await run('cd sub')
    const opened = drive(workspace, workspace.openTab({ beside: tab.id }))
    await opened.atPrompt()
    expect((await opened.run('pwd')).output).toBe(home.at('sub'))
    expect(workspace.tabs.all.map(({ id }) => id)).toEqual([tab, opened.tab, last].map(({ id }) => id))
  })

  test('a folder that is gone gives way to the nearest one, and says so', async () => {
    const { workspace, tab, run, home } = await openPane({ files: { 'a/b/c': '' } })
    await run('cd a/b')
    fs.rmSync(home.at('a/b'), { recursive: true })
    const { pane } = drive(workspace, workspace.openTab({ beside: tab.id }))
    expect(pane.info).toMatchObject({
      folder: '~/a',
      notice: '~/a/b is gone or cannot be entered, so this tab opened in ~/a. Use cd to go elsewhere.',
    })
  })

  test('a missing shell says what to do, and the tab starts once Settings name another', async () => {
    const { workspace } = await openWorkspace({ shell: '/no/such/shell' })
    const { pane, atPrompt } = drive(workspace, workspace.openTab())
    expect(pane.info.state).toEqual({
      kind: 'exited',
      reason: 'Could not find /no/such/shell, or it is not a program. Install it, or choose another shell in Settings.',
    })
    workspace.configuration.update({ 'terminal.shell': 'bash' })
    workspace.restartPane(pane.id)
    await atPrompt()
  })

  test.runIf(process.platform === 'linux')(
    "a shell inherits no descriptor, least of all another tab's PTY",
    async () => {
      const { workspace } = await openPane()
      const { run, atPrompt } = drive(workspace, workspace.openTab())
      await atPrompt()
      // The last is the folder that ls is reading.
      expect((await run('ls -m /proc/self/fd')).output).toBe('0, 1, 2, 3')
    },
  )

  test('the branch is shown, also in a worktree', async () => {
    const { run, pane, home } = await openPane()
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: home.folder, env: home.env })
    git('init', '-q', '-b', 'trunk', 'repo')
    git('-C', 'repo', 'commit', '-q', '--allow-empty', '-m', 'first')
    git('-C', 'repo', 'worktree', 'add', '-q', '-b', 'fix/it', '../tree')
    await run('mkdir repo/deep; cd repo/deep')
    await expect.poll(() => pane.info.branch).toBe('trunk')
    await run('cd ~/tree')
    await expect.poll(() => pane.info.branch).toBe('fix/it')
  })
})

describe('a plain shell', () => {
  test.skipIf(lacks('dash'))('still shows its folder and what is running', async () => {
    const { pane, type, workspace } = await openPane({ shell: renamedShell('dash', 'ksh'), files: { 'sub/a': '' } })
    // No output follows the echo, so only a later look finds the change.
    type('sleep 0.3; cd sub; tail -f a\r')
    await expect.poll(() => pane.info).toMatchObject({ folder: '~/sub', title: 'tail' })
    expect(workspace.workInProgress()).toBe('tail')
    type('\x03')
    await expect.poll(() => workspace.workInProgress()).toBe('')
  })
})

describe('ending', () => {
  test('exit closes the tab, whatever the status', async () => {
    const { workspace, type } = await openPane()
    type('false; exit\r')
    await expect.poll(() => workspace.snapshot().state.tabs).toEqual([])
  })

  test('a shell that dies by itself leaves its screen and the reason', async () => {
    const { workspace } = await openWorkspace({ rc: 'echo broken rc; exit 9' })
    const { pane, screen } = drive(workspace, workspace.openTab())
    await expect.poll(() => pane.info.state).toEqual({ kind: 'exited', reason: 'bash ended with status 9.' })
    expect(screen()).toContain('broken rc')
  })

  test('a shell that a failing command ends keeps its tab, so that the error can be read', async () => {
    const { workspace, run, type, state } = await openPane()
    await run('set -e')
    type('ls /nope\r')
    await expect.poll(state).toBe('exited')
    expect(workspace.snapshot().state.tabs).toHaveLength(1)
  })

  test.for(['bash', 'dash'])('in %s, a background job counts for just as long as it runs', async (shell, { skip }) => {
    skip(lacks(shell))
    const { workspace, type, home } = await openPane({ shell })
    type(`sh -c 'until [ -e go ]; do sleep 0.05; done' &\r`)
    await expect.poll(() => workspace.workInProgress()).toBe('a background job')
    home.append('go', '')
    await expect.poll(() => workspace.workInProgress()).toBe('')
  })

  for (const shell of ['bash', 'zsh', 'fish', 'dash']) {
    test.skipIf(lacks(shell))(
      `closing ${shell} leaves no process and no file, even of a job that ignores the hang-up`,
      async () => {
        const { workspace, terminal, type, home } = await openPane({ shell })
        type(`sh -c 'echo $$ > back; exec sleep 100' &\r`)
        await expect.poll(() => home.has('back') && home.read('back')).toMatch(/\d\n/)
        await expect.poll(() => shell === 'dash' || terminal.tracker.jobs === 1).toBe(true)
        type(`sh -c 'trap "" HUP; echo $$ > front; exec sleep 100'\r`)
        await expect.poll(() => home.has('front') && home.read('front')).toMatch(/\d\n/)
        const { pid, mailbox } = terminal.shell
        await workspace.close()
        await expect
          .poll(() => [pid, Number(home.read('back')), Number(home.read('front'))].filter(isAlive))
          .toEqual([])
        expect(fs.existsSync(mailbox.folder)).toBe(false)
      },
    )
  }
})
