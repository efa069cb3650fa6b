import { describe, expect, onTestFinished, test } from 'vitest'
import { enableIntegration } from '../../main/terminal/enable-integration'
import { lacks } from '../support/machine'
import { call, command, finish } from '../support/model-server'
import { openPane } from '../support/pane'
import { startSshServer } from '../support/ssh'
import { connect, startTmux } from './guest-steps'

const PREFIX = '\x02'

describe.skipIf(lacks('tmux', 'sshd'))('tmux and ssh', () => {
  test('no file is written here while another window shows another host', async () => {
    const context = await openPane({ cwd: 'app', files: { 'app/a': '' } })
    const { type, screen, model, pursue, decide, waitForActivity, home, terminal } = context
    const server = await startSshServer('bash', { '.bashrc': "PS1='far$ '\n" })
    onTestFinished(server.close)
    await startTmux(context)
    await expect(enableIntegration(terminal)).rejects.toThrow('already enabled')
    model.script(call('write_file', { path: 'made', content: '' }), finish())
    const end = pursue('Write', 'always')
    await waitForActivity('approving')
    type(`${PREFIX}c`)
    await expect.poll(screen).toMatch(/ 1:[a-z]/)
    type(`${server.command}\r`)
    await expect.poll(screen).toContain('far$')
    await expect.poll(() => terminal.tracker.tmux.isAway).toBe(true)
    await decide({ kind: 'run' })
    await end
    expect(model.toolResults()).toEqual([expect.stringContaining('Go back to its pane of tmux')])
    expect(home.has('app/made')).toBe(false)
    expect(screen()).toMatch(/far\$\n/)
  })

  test('a dropped connection ends the goal, and gives the screen back to the shell here', async () => {
    const context = await openPane()
    const { screen, model, pursue, home, terminal, run } = context
    const server = await connect(context)
    await run('pwd')
    await startTmux(context)
    model.script(command('echo $((1 + 1))nd; sleep 100'), command('touch here'))
    const end = pursue('Wait')
    await expect.poll(screen).toContain('2nd')
    server.drop()
    expect(await end).toEqual({ kind: 'failed' })
    await expect.poll(() => terminal.tracker.readTypedLine()).toEqual({ text: '' })
    expect([(await run('pwd')).output, home.has('here')]).toEqual([home.folder, false])
  })
})
