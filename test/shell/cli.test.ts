import { describe, expect, onTestFinished, test } from 'vitest'
import { curl } from '../support/api'
import { CLI, startCli } from '../support/cli'
import { createHome, isAlive } from '../support/home'
import { lacks, NEEDS } from '../support/machine'
import { call, command, finish, httpError, startModelServer } from '../support/model-server'
import { drive, openWorkspace } from '../support/pane'

async function setUp() {
  const home = createHome({ 'sub/a': '' })
  const model = await startModelServer()
  const started = []
  onTestFinished(async () => {
    for (const cli of started) await cli.stop()
    await model.close()
    home.remove()
  })
  const start = (args, { env, node } = {}) => {
    started.push(startCli(args, { env: { ...home.env, ...model.env, ...env }, cwd: home.folder, node }))
    return started.at(-1)
  }
  return { home, model, start }
}

describe('pilotfish goal', () => {
  for (const node of ['this Node', 'Node 24']) {
    test.skipIf(node === 'Node 24' && lacks(node))(`with --auto, runs to the end under ${node}`, async () => {
      const { home, model, start } = await setUp()
      model.script(command('echo made | tee file', 'Making it.'), finish('It is there.'))
      const { done } = start(['goal', '--auto', '--cwd', 'sub', 'make', 'a file'], { node: NEEDS[node]?.found })
      expect(await done).toEqual({
        status: 0,
        stdout: 'Making it.\n$ echo made | tee file\nmade\nGoal reached. It is there.\n',
        stderr: '',
      })
      expect(home.read('sub/file')).toBe('made\n')
    })
  }

  test('with no terminal and no --auto, declines every command', async () => {
    const { home, model, start } = await setUp()
    model.script(command('touch no'), call('user_input', { question: 'Why?' }), finish('Declined.', false))
    expect(await start(['goal', 'go']).done).toMatchObject({ status: 1, stderr: expect.stringContaining('--auto') })
    expect([home.has('no'), model.toolResults()]).toEqual([
      false,
      [expect.stringContaining('declined'), expect.stringContaining('cannot be reached')],
    ])
  })

  test('on a terminal, asks before each command', async () => {
    // The command loses the processor just as it begins to drop what was typed ahead.
    const stall = `const keyboard = require('tty').ReadStream.prototype, { setRawMode } = keyboard
      keyboard.setRawMode = function (isRaw) {
        if (isRaw) process.nextTick(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200))
        return setRawMode.call(this, isRaw) }`
    const { workspace, home, model } = await openWorkspace({ files: { 'stall.js': stall } })
    model.script(command('until [ -e go ]; do sleep 0.05; done; touch yes'), command('touch no'), finish())
    const { type, screen, atPrompt, terminal } = drive(workspace, workspace.openTab())
    await atPrompt()
    type(`PILOTFISH_MODEL=m ${process.execPath} -r ./stall.js ${CLI} goal go\r`)
    await expect.poll(screen).toMatch(/touch yes\n.*\nRun this in ~\? .*$/)
    type('y\r')
    await expect.poll(screen).toMatch(/^\$ until/m)
    // Typed before the next question is asked, so it must not answer it.
    type('y\r')
    await expect.poll(screen).toMatch(/touch yes\ny$/)
    home.append('go', '')
    await expect.poll(screen).toMatch(/touch no\n.*\nRun this in ~\? .*$/)
    type('\r')
    await expect.poll(() => terminal.log.finished[0]?.end.exitCode).toBe(0)
    expect([home.has('yes'), home.has('no')]).toEqual([true, false])
  })

  test('on a terminal, a password goes to the command unseen, and a decline can have a reason', async () => {
    const { workspace, home, model } = await openWorkspace()
    model.script(command(`bash -c 'read -s -p "Password: " word; echo "$word" > got'`), command('touch no'), finish())
    const { type, screen, atPrompt, terminal } = drive(workspace, workspace.openTab())
    await atPrompt()
    type(`PILOTFISH_MODEL=m ${process.execPath} ${CLI} goal go\r`)
    const answer = async (prompt, keys) => {
      await expect.poll(screen).toMatch(prompt)
      type(keys)
    }
    await answer(/REASON\]$/, 'y\r')
    await answer(/\nPassword:$/, 'hunter2\r')
    await answer(/touch no\n[^]*REASON\]$/, 'n too risky\r')
    await expect.poll(() => terminal.log.finished[0]?.end.exitCode).toBe(0)
    expect([home.read('got'), model.toolResults()[1]]).toEqual(['hunter2\n', expect.stringContaining('too risky')])
    expect(screen() + JSON.stringify(model.requests)).not.toContain('hunter2')
  })

  test('with no terminal, looks without asking, interrupts a password prompt, and declines a denied command', async () => {
    const { home, model, start } = await setUp()
    model.script(command('ls'), finish())
    expect(await start(['goal', '--cwd', 'sub', 'look']).done).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\$ ls\na\n/),
    })

    home.append('../pilotfish/settings.jsonc', '{ "agent.deny": ["touch"] }')
    model.script(command(`bash -c 'read -s word; echo > after'`), command('touch no'), finish())
    expect((await start(['goal', '--auto', 'go']).done).status).toBe(0)
    expect(model.toolResults()).toEqual([expect.stringContaining('interrupted'), expect.stringContaining('declined')])
    expect([home.has('after'), home.has('no')]).toEqual([false, false])
  })

  test('--json prints one event a line', async () => {
    const { model, start } = await setUp()
    model.script(command('echo hi'), finish())
    const { stdout } = await start(['goal', '--auto', '--json', '--cwd', 'sub', 'go']).done
    expect(stdout.trimEnd().split('\n').map(JSON.parse)).toMatchObject([
      { type: 'goal', text: 'go' },
      { type: 'reply', calls: [{ name: 'command', arguments: '{"cmd":"echo hi"}' }] },
      { type: 'result', step: { kind: 'ran', command: 'echo hi', exitCode: 0 } },
      { type: 'reply' },
      { type: 'result', step: { kind: 'finished', success: true, summary: 'Done.' } },
    ])
  })

  test('SIGINT ends it with 130, and its command with it', async () => {
    const { home, model, start } = await setUp()
    model.script(command(`sh -c 'echo $$ > pid; exec sleep 100'`))
    const { child, done } = start(['goal', '--auto', 'wait'])
    await expect.poll(() => home.has('pid') && home.read('pid')).toMatch(/\n/)
    child.kill('SIGINT')
    expect([(await done).status, isAlive(Number(home.read('pid')))]).toEqual([130, false])
  })

  test.for([
    [['goal'], {}, /missing required argument/],
    [['goal', ' '], {}, /The goal is empty/],
    [['goal', '--cwd', 'gone', 'go'], {}, /The folder .*gone does not exist/],
    [['goal', '--shell', '/no/shell', 'go'], {}, /Could not find the shell \/no\/shell/],
    [['goal', 'go'], { SHELL: '/no/shell' }, /Could not find \/no\/shell/],
    [['goal', 'go'], { PILOTFISH_MODEL: '' }, /No model is set up/],
    [['goal', 'go'], { OPENAI_BASE_URL: 'localhost:1' }, /OPENAI_BASE_URL must be an address/],
    [['goal', '--cwd', 'sub', 'go'], {}, /answered 401/],
    [['serve', '--port', 'http'], {}, /Give a number/],
    [['serve', '--cert', 'gone.pem'], {}, /gone.pem does not exist/],
    [['--size', 'big'], {}, /such as 120x40/],
  ])('%j %j ends with 2 and one line', async ([args, env, message]) => {
    const { model, start } = await setUp()
    model.script(httpError(401, 'no'))
    const { status, stderr } = await start(args, { env }).done
    expect([status, stderr.trimEnd().split('\n')]).toEqual([2, [expect.stringMatching(message)]])
  })
})

describe('pilotfish serve', () => {
  test.skipIf(lacks('curl'))(
    'prints its token, fingerprint and pairing code, and logs none of the secrets',
    async () => {
      const { start } = await setUp()
      const server = start(['serve', '--tls', '--pair', 'view', '--ssh', '0', '--verbose'], {
        env: { PILOTFISH_TOKEN: 'open/sesame' },
      })
      const { origin, hostname, hash } = new URL(await server.url())
      expect([hostname, hash]).toEqual(['127.0.0.1', '#token=open%2Fsesame'])
      await expect
        .poll(() => server.printed.stdout)
        .toMatch(/fingerprint is (\w\w:){31}[^]*SSH did not start[^]*█[^]*#pair=/)
      const [, code] = /#pair=(\S+)/.exec(server.printed.stdout)
      const send = (path, request) => curl(origin + path, { flags: ['--insecure'], ...request })
      await send('/api/pair', { token: code, body: { name: 'Script' } })
      expect((await send('/api/devices', { token: 'open/sesame' })).json).toMatchObject([{ access: 'view' }])
      await expect.poll(() => server.printed.stderr).toContain('GET /api/devices 200')
      expect(server.printed.stderr).not.toMatch(new RegExp(`sesame|${code}`))
    },
  )

  test('makes a new token each time, and names a port that is taken', async () => {
    const { start } = await setUp()
    const [first, second] = [new URL(await start(['serve']).url()), new URL(await start(['serve']).url())]
    expect(first.hash).toMatch(/^#token=[\w-]{32}$/)
    expect(first.hash).not.toBe(second.hash)
    const { status, stderr } = await start(['serve', '--port', first.port]).done
    expect([status, stderr]).toEqual([2, expect.stringContaining('another program is using it')])
  })

  test('ends its shells when it is ended', async () => {
    const { start, home } = await setUp()
    home.append('.bashrc', 'echo $$ > ~/pid\n')
    const server = start(['serve'])
    await expect.poll(() => home.has('pid') && home.read('pid')).toMatch(/\n/)
    await server.stop()
    expect([(await server.done).status, isAlive(Number(home.read('pid')))]).toEqual([0, false])
  })
})

describe.runIf(process.platform === 'linux')('pilotfish', () => {
  test.for([
    [{}, 'There is no display'],
    [{ DISPLAY: ':0', ELECTRON_OVERRIDE_DIST_PATH: '/nowhere' }, "Electron's binary could not be downloaded"],
  ])('says in one line why it serves the browser view instead (%j)', async ([env, reason]) => {
    const { start } = await setUp()
    const cli = start([], { env })
    const url = await cli.url()
    expect(cli.printed.stdout).toBe(
      `${reason}, so Pilotfish is serving its browser view instead.\nPilotfish is at ${url}\n`,
    )
  })
})
