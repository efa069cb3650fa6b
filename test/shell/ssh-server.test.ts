import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import ssh2 from 'ssh2'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { log } from '../../main/base/log'
import { SSH_LIMITS, startSshServer } from '../../main/remote/ssh-server'
import { dataFolder } from '../../main/storage/folders'
import { lacks } from '../support/machine'
import { command, finish } from '../support/model-server'
import { drive, openPane } from '../support/pane'
import { makeKey, sshClient } from '../support/ssh-client'
import { attachView, contentsOf } from '../support/view'

const DENIED = /Permission denied \(publickey\)/
const NO_TERMINAL = /Use: ssh -t/

async function serve() {
  const context = await openPane()
  const { home, host, workspace } = context
  const authorizedKeys = home.at('authorized')
  const authorize = (text) => fs.writeFileSync(authorizedKeys, text)
  const key = makeKey(home, 'id')
  authorize(key)
  const start = async (port = 0) => {
    const server = await startSshServer(workspace, { host: '127.0.0.1', port, authorizedKeys })
    onTestFinished(() => server.close())
    return server
  }
  const server = await start()
  const ssh = sshClient(home, server.port)
  const attach = async (...args) => {
    const client = ssh.open(...args)
    await expect.poll(client.text).toMatch(/\$$/)
    return client
  }
  const hostKey = path.join(dataFolder(host), 'ssh_host_key')
  return { ...context, key, authorize, authorizedKeys, start, server, ssh, attach, hostKey }
}

describe.skipIf(lacks('ssh'))('a terminal over SSH', () => {
  test('gets the screen so far, types, resizes, and leaves the pane running when it detaches', async () => {
    const { run, attach, terminal } = await serve()
    await run('echo before')
    const client = await attach([], { size: { cols: 90, rows: 20 } })
    client.type('echo 日本語🐠 $(stty size)\r')
    await expect.poll(client.text).toMatch(/^\$ echo before\nbefore\n.*\n日本語🐠 20 90\n\$$/)
    client.resize({ cols: 70, rows: 15 })
    await expect.poll(() => terminal.screen.mirror.size).toEqual({ cols: 70, rows: 15 })
    expect(client.received).not.toMatch(/\x1b\[8;/)
    client.type('~.')
    await client.status
    expect((await run('echo after')).output).toBe('after')
  })

  test('is drawn again when the size comes back from another view', async () => {
    const { workspace, pane, run, attach, terminal } = await serve()
    const client = await attach()
    const wide = attachView(workspace, pane.id)
    wide.send('terminal.resize', { size: { cols: 120, rows: 24 } })
    await run(String.raw`printf '\e[100Gfar\n'`)
    wide.close()
    expect(terminal.screen.mirror.size.cols).toBe(80)
    await expect.poll(client.contents).toEqual(contentsOf(terminal.screen.mirror))
  })

  test('is not sent the scrollback again with that screen', async () => {
    const { run, attach, terminal } = await serve()
    await run('echo early-$((1 + 1)); seq 100')
    const client = await attach()
    terminal.resize({ cols: 120, rows: 24 })
    client.type('echo back\r')
    await expect.poll(client.text).toMatch(/^back$/m)
    await expect.poll(() => client.received.split('\x1b[2J').length).toBe(3)
    expect(client.received.match(/early-2/g)).toHaveLength(1)
  })

  test('approves with Enter and y, so that the Enter of detaching runs nothing', async () => {
    const { attach, pursue, model, pane, home, supervisor } = await serve()
    model.script(command('touch made'), finish())
    const [leaver, stayer] = [await attach(), await attach()]
    const end = pursue('Go', 'first')
    await expect.poll(() => pane.info.staging).toBe('proposed')
    leaver.type('\r')
    await expect.poll(leaver.text).toMatch(/Press y to run it.*\n\$ touch made$/s)
    leaver.type('~.')
    await leaver.status
    expect([supervisor.activity.kind, home.has('made')]).toEqual(['approving', false])
    stayer.type('y')
    await end
    expect(home.has('made')).toBe(true)
  })

  test('a query is answered once, and nothing is typed', async () => {
    const { attach, atPrompt, terminal, home } = await serve()
    home.append('ask', String.raw`IFS= read -rsd R -p $'\e[6n' reply; echo "got $` + '{reply#*[}"')
    const client = await attach()
    client.type('. ./ask\r')
    await expect.poll(client.text).toBe('$ . ./ask\ngot 2;1\n$')
    client.type('true\r')
    await atPrompt(2)
    expect(terminal.log.finished.at(-1).text).toBe('true')
    expect(client.received).not.toContain('\x1b[6n')
  })

  test.for([
    ['the pane closes', ({ workspace, pane }) => workspace.closePane(pane.id), 'The pane has closed.'],
    ['the server stops', ({ server }) => server.close(), 'Pilotfish has stopped offering SSH.'],
  ])('has its modes put back when %s', async ([, end, reason]) => {
    const context = await serve()
    const client = await context.attach()
    client.type(String.raw`printf '\e[?1049;1;1002;2004h\e[?25l'; cat` + '\r')
    await expect.poll(() => client.mirror.isAlternate).toBe(true)
    await end(context)
    expect(await client.status).toBe(0)
    await expect.poll(client.text).toContain(reason)
    const replies = []
    client.mirror.onReply((reply) => replies.push(reply.slice(3, -2)))
    client.mirror.write([1049, 1, 1002, 2004, 25].map((mode) => `\x1b[?${mode}$p`).join(''))
    expect(replies).toEqual(['1049;2', '1;2', '1002;2', '2004;2', '25;1'])
  })

  test('chooses a pane by its id, the start of it or its tab, and otherwise the current one', async () => {
    const { workspace, pane, run, attach, ssh, home } = await serve()
    const second = drive(workspace, workspace.openTab())
    await second.atPrompt()
    await Promise.all([run('echo one'), second.run('echo two')])
    const clients = await Promise.all(
      [[pane.id], [pane.id.slice(0, 8)], ['1'], ['2'], []].map((words) => attach(words)),
    )
    expect(clients.map((client) => client.text().split('\n')[1])).toEqual(['one', 'one', 'one', 'two', 'two'])

    for (const name of ['3', `touch ${home.at('ran')}`]) {
      const { status, output } = await ssh.run([name], { flags: ['-tt'] })
      expect(status).toBe(1)
      expect(output).toMatch(new RegExp(`no pane.*\r\n1 +${pane.id}.*\r\n2 +${second.pane.id}`))
    }
    expect(home.has('ran')).toBe(false)
  })

  test('is all that is offered', async () => {
    const { ssh, server } = await serve()
    expect(await ssh.run()).toEqual({ status: 1, output: expect.stringMatching(NO_TERMINAL) })
    for (const [words, flags, refusal] of [
      [['sftp'], ['-s'], /subsystem request failed/],
      [[], ['-W', `127.0.0.1:${server.port}`], /stdio forwarding failed/],
      [[], ['-N', '-oExitOnForwardFailure=yes', '-R', `0:127.0.0.1:${server.port}`], /port forwarding failed/],
    ])
      expect(await ssh.run(words, { flags })).toEqual({ status: 255, output: expect.stringMatching(refusal) })
  })
})

describe.skipIf(lacks('ssh'))('logging in', () => {
  test('takes each kind of key from an untidy file, which is read again each time', async () => {
    const { home, ssh, key, authorize } = await serve()
    const [ecdsa, rsa] = [makeKey(home, 'ecdsa', ['ecdsa']), makeKey(home, 'rsa', ['rsa', '-b', '2048'])]
    expect((await ssh.run([], { key: 'rsa' })).output).toMatch(DENIED)
    authorize(`\ufeff${ecdsa}\r\n\r\n# ${key}\r\nnonsense\r\n  ${rsa.replace(' ', '\t')} and more\r\n`)
    for (const key of ['ecdsa', 'rsa']) expect((await ssh.run([], { key })).output).toMatch(NO_TERMINAL)
    expect((await ssh.run()).output).toMatch(DENIED)
    expect((await ssh.run([], { key: 'rsa', flags: ['-oPubkeyAcceptedKeyTypes=ssh-rsa'] })).output).toMatch(DENIED)
  })

  test('a key with options is refused, even if another line has it bare, and the log says why', async () => {
    const { ssh, key, authorize } = await serve()
    const lines = []
    log.sendTo({ write: (line) => lines.push(line), isVerbose: false })
    onTestFinished(() => log.sendTo(undefined))
    for (const text of [`command="echo a b" ${key}`, `cert-authority ${key}`, `${key}\nrestrict,pty ${key}`]) {
      authorize(text)
      expect((await ssh.run()).output).toMatch(DENIED)
    }
    expect(lines.join()).toMatch(/Line 1 is skipped: the key has options/)
  })

  test('an authorised public key is no use without its private half', async () => {
    const { home, server, key } = await serve()
    makeKey(home, 'other')
    const other = ssh2.utils.parseKey(fs.readFileSync(home.at('other')))
    const agent = Object.assign(new ssh2.BaseAgent(), {
      getIdentities: (done) => done(null, [key]),
      sign: vi.fn((_key, data, _options, done) => done(null, other.sign(data))),
    })
    const client = new ssh2.Client().connect({ host: '127.0.0.1', port: server.port, username: 'me', agent })
    client.on('error', () => undefined)
    await expect(once(client, 'ready')).rejects.toThrow(/authentication methods failed/)
    expect(agent.sign).toHaveBeenCalledOnce()
  })

  test('an address that fails too often is turned away', async () => {
    const { home, ssh } = await serve()
    makeKey(home, 'other')
    await Promise.all(Array.from({ length: SSH_LIMITS.failedLoginsPerMinute }, () => ssh.run([], { key: 'other' })))
    await expect.poll(async () => (await ssh.run()).output).toMatch(/Connection (closed|reset)/)
  })

  test('connections are limited in number, and in the time that they have to log in', async () => {
    const { server } = await serve()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => vi.useRealTimers())
    const connect = () => net.connect(server.port, '127.0.0.1').resume()
    const sockets = Array.from({ length: SSH_LIMITS.connections }, connect)
    await Promise.all(sockets.map((socket) => once(socket, 'data')))
    const extra = connect()
    await once(extra, 'close')
    expect(extra.bytesRead).toBe(0)
    vi.advanceTimersByTime(SSH_LIMITS.loginMs)
    await Promise.all(sockets.map((socket) => once(socket, 'close')))
  })
})

describe.skipIf(lacks('ssh'))('starting', () => {
  test('the host key is private, lasts, and has the fingerprint that OpenSSH shows', async () => {
    const { home, server, start, ssh, hostKey } = await serve()
    await ssh.run()
    expect(String(execFileSync('ssh-keygen', ['-lf', home.at('known_hosts')]))).toContain(` ${server.fingerprint} `)
    expect(fs.statSync(hostKey).mode & 0o777).toBe(0o600)
    expect((await start()).fingerprint).toBe(server.fingerprint)
  })

  test('a failure names its cause, and a damaged host key is left as it is', async () => {
    const { server, start, key, authorize, authorizedKeys, hostKey } = await serve()
    await expect(start(server.port)).rejects.toThrow(/another program is using it/)
    for (const damaged of [fs.readFileSync(hostKey, 'utf8').slice(0, 200), '', key]) {
      fs.writeFileSync(hostKey, damaged)
      await expect(start()).rejects.toThrow(/ssh_host_key is damaged/)
      expect(fs.readFileSync(hostKey, 'utf8')).toBe(damaged)
    }
    authorize(`from="10.*" ${key}\nssh-ed25519 AAAAbroken`)
    await expect(start()).rejects.toThrow(/holds no key.*Line 1 .*options.*Line 2 .*damaged/)
    fs.rmSync(authorizedKeys)
    await expect(start()).rejects.toThrow(/There is no file at/)
  })
})
