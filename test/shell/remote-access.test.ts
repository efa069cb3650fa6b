import { X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { log } from '../../main/base/log'
import { ROUTES } from '../../main/remote/api/routes'
import { generatedIdentity } from '../../main/remote/certificate'
import { MAX_FAILED_LOGINS } from '../../main/remote/failed-logins'
import { MAX_OPEN_FOR_DEVICES, MAX_OPEN_REQUESTS } from '../../main/remote/gate'
import { followSettings } from '../../main/remote/remote-access'
import { keepLog, logFileOf } from '../../main/storage/log-file'
import { curl, openSocket, servePane } from '../support/api'
import { lacks } from '../support/machine'
import { say } from '../support/model-server'
import { openWorkspace } from '../support/pane'

const bearer = (token) => ({ Authorization: `Bearer ${token}` })

/** The status of every route, and of the socket. */
async function walk({ send, pane, address }, { token, headers = {} }) {
  const statuses = { socket: (await openSocket(address, { ...(token && bearer(token)), ...headers })).status }
  for (const { method, path } of [
    ...ROUTES,
    { method: 'GET', path: '/socket' },
    { method: 'OPTIONS', path: '/api/panes' },
  ]) {
    const answer = await send(path.replace(':id', pane.id), { method, token, headers })
    expect([answer.json.error, answer.headers['access-control-allow-origin']]).toEqual([expect.any(String), undefined])
    statuses[`${method} ${path}`] = answer.status
  }
  return statuses
}

function moveClock(ms) {
  const steadyNow = performance.now.bind(performance)
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => steadyNow() + ms)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms, shouldAdvanceTime: true })
  onTestFinished(() => {
    vi.useRealTimers()
    spy.mockRestore()
  })
}

describe.skipIf(lacks('curl'))('the lock', () => {
  test('holds on every route: without a credential, with a wrong one, from a foreign origin and by a foreign name', async () => {
    const context = await servePane()
    const { token, workspace, pane } = context
    const cases = [
      [401, {}],
      [401, { token: 'wrong' }],
      [403, { token, headers: { Origin: 'https://evil.example' } }],
      [403, { token, headers: { Host: 'rebound.example', Origin: 'http://rebound.example' } }],
    ]
    for (const [status, request] of cases) {
      const statuses = Object.entries(await walk(context, request))
      expect([statuses.length, statuses.filter(([, got]) => got !== status)]).toEqual([ROUTES.length + 3, []])
    }
    expect(workspace.panes).toEqual([pane])
  })

  test('lets the page through, compressed and cached, and no other file', async () => {
    const { send } = await servePane()
    const page = await send('/', { token: undefined })
    expect(page.headers['content-security-policy']).toContain("default-src 'none'")
    const [script] = /\/assets\/[^"]+\.js/.exec(page.text)
    const { headers, bytes } = await send(script, { token: undefined, headers: { 'Accept-Encoding': 'gzip' } })
    expect(headers).toMatchObject({ 'cache-control': expect.stringContaining('immutable'), vary: 'Accept-Encoding' })
    expect(gunzipSync(bytes).equals(fs.readFileSync(`dist/renderer${script}`))).toBe(true)
    expect((await send('/assets/..%2f..%2fcli.js')).status).toBe(404)
    expect((await send('/', { headers: { Host: 'rebound.example' } })).status).toBe(403)
  })

  test('pairs one device with a code, once and within five minutes, and stores only a digest', async () => {
    const { post, send, get, address, host } = await servePane()
    const { code, url } = (await post('/api/invitations')).json
    expect([url, (await send('state', { token: code })).status]).toEqual([`${address}/#pair=${code}`, 401])
    const attempts = await Promise.all([1, 2].map(() => send('/api/pair', { token: code, body: { name: 'A\x1b[2J' } })))
    expect(attempts.map(({ status }) => status).sort()).toEqual([201, 401])
    const { token } = attempts.find(({ status }) => status === 201).json
    expect(await get('/api/devices')).toMatchObject([{ name: expect.not.stringContaining('\x1b'), access: 'control' }])
    expect([(await send('state', { token })).status, (await send('/api/devices', { token })).status]).toEqual([
      200, 403,
    ])
    const file = path.join(host.env.PILOTFISH_HOME, 'devices.json')
    expect([fs.readFileSync(file, 'utf8').includes(token), fs.statSync(file).mode & 0o777]).toEqual([false, 0o600])

    const late = (await post('/api/invitations')).json.code
    moveClock(5 * 60_000)
    expect((await send('/api/pair', { token: late, body: {} })).status).toBe(401)
  })

  test('revokes the token that a device had when it pairs again', async () => {
    const { post, pair, send, get } = await servePane()
    const [old, other] = [await pair('control'), await pair('control')]
    const { code } = (await post('/api/invitations')).json
    const { id } = (await send('/api/pair', { token: code, body: { replaces: old.token } })).json
    expect((await get('/api/devices')).map((device) => device.id)).toEqual([other.id, id])
    expect((await send('state', { token: old.token })).status).toBe(401)
  })

  test('lets a view-only device read, and change nothing', async () => {
    const { pair, send, pane, address, screen, follow, run, model, ask } = await servePane()
    model.script(say('Because.'))
    await ask('Why?')
    const { token } = await pair('view')
    const bodies = {
      ...{ chat: { message: 'Hi' }, goal: { goal: 'Go' }, approve: { id: 'x', decision: 'approve' } },
      ...{ restart: { prompt: 'Go' }, input: 'ls\n', resize: { cols: 9, rows: 9 }, ':id': { access: 'control' } },
    }
    for (const { method, path, isForPairing } of ROUTES) {
      if (method === 'GET' || isForPairing) continue
      const body = bodies[path.split('/').at(-1)] ?? {}
      expect([path, (await send(path.replace(':id', pane.id), { method, token, body })).status]).toEqual([path, 403])
    }
    const reads = ['state', 'messages', 'download', 'suggest-reprompt', '/api/logs', '/api/debug', '/api/devices']
    const statuses = await Promise.all(reads.map(async (path) => (await send(path, { token })).status))
    expect(statuses).toEqual([200, 200, 200, 403, 403, 403, 403])

    const { socket, messages } = await openSocket(address, bearer(token))
    socket.send(JSON.stringify({ id: 1, name: 'terminal.input', params: { paneId: pane.id, data: 'ls\r' } }))
    await expect.poll(() => messages.find(({ id }) => id === 1)?.message).toContain('may only watch')
    expect(screen()).toBe('$')
    await pair('control')
    await expect.poll(() => messages.filter(({ event }) => event?.type === 'remote').length).toBeGreaterThan(0)
    expect(JSON.stringify(messages)).not.toContain('Phone')
    const events = follow(token)
    await run('echo $((6*7))')
    await expect.poll(events.text).toContain('42')
  })

  test.for([
    ['revoked', { method: 'DELETE' }, 401],
    ['made view-only', { method: 'PATCH', body: { access: 'view' } }, 403],
  ])('throws a device out as soon as it is %s', async ([, request, status]) => {
    const { pair, send, get, address, follow } = await servePane()
    const { id, token } = await pair('control')
    const [{ closed }, events] = [await openSocket(address, bearer(token)), follow(token)]
    await expect.poll(events.text).toContain('$')
    expect(await get('/api/devices')).toMatchObject([{ isConnected: true }])
    await send(`/api/devices/${id}`, request)
    await Promise.all([closed, events.ended])
    expect((await send('terminal/input', { token, body: 'x' })).status).toBe(status)
  })

  test('reads devices.json as an editor saved it, and lets no device past a broken one', async () => {
    const { pair, send, post, host } = await servePane()
    const { token } = await pair('control')
    const file = path.join(host.env.PILOTFISH_HOME, 'devices.json')
    fs.writeFileSync(file, `\ufeff// Mine\n${fs.readFileSync(file, 'utf8')}`.replaceAll('\n', '\r\n'))
    expect((await send('state', { token })).status).toBe(200)
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"control"', '"View"'))
    expect((await send('/api/devices')).json.error).toMatch(/devices.json, line 6: "access" is wrong.*"view"/)
    fs.writeFileSync(file, '{ "devices": ')
    expect((await send('state', { token })).status).toBe(401)
    expect((await post('/api/invitations')).json.error).toContain('devices.json')
    expect(fs.readFileSync(file, 'utf8')).toBe('{ "devices": ')
  })

  test('makes a guesser wait a minute, but not a device with a real token', async () => {
    const { send, pair } = await servePane({ env: { PILOTFISH_TOKEN: 'short' } })
    const { token } = await pair('control')
    const statusWith = async (token) => (await send('/api/panes', { token })).status
    for (let guess = 0; guess < MAX_FAILED_LOGINS; guess++) expect(await statusWith(`guess${guess}`)).toBe(401)
    expect([await statusWith('more'), await statusWith('short'), await statusWith(token)]).toEqual([429, 429, 200])
    moveClock(60_000)
    expect(await statusWith('short')).toBe(200)
  })

  test('refuses a request past the limit of open ones until one closes, and keeps the last for the owner', async () => {
    const { send, address, token, pair } = await servePane()
    const device = await pair('view')
    const open = (length) => Promise.all(Array.from({ length }, () => openSocket(address, bearer(token))))
    const views = await open(MAX_OPEN_FOR_DEVICES)
    expect([(await send('state', device)).status, (await send('/api/devices')).status]).toEqual([429, 200])
    await open(MAX_OPEN_REQUESTS - MAX_OPEN_FOR_DEVICES)
    expect((await send('state')).json.error).toContain(`${MAX_OPEN_REQUESTS} requests and views are open`)
    expect((await openSocket(address, bearer(token))).status).toBe(429)
    views[0].socket.close()
    await expect.poll(async () => (await send('state')).status).toBe(200)
  })

  test('frees the places of requests that were queued on a connection that closed', async () => {
    const { send, address, token, pane } = await servePane()
    const socket = net.connect(new URL(address).port, '127.0.0.1')
    const head = `Host: localhost\r\nAuthorization: Bearer ${token}\r\n\r\n`
    socket.write(`GET /api/panes/${pane.id}/terminal/events HTTP/1.1\r\n${head}`.repeat(MAX_OPEN_REQUESTS))
    await once(socket, 'data')
    expect((await send('/api/panes')).status).toBe(429)
    socket.destroy()
    await expect.poll(async () => (await send('/api/panes')).status).toBe(200)
    const statuses = []
    while (statuses.length < 3) statuses.push((await openSocket(address, bearer(token))).status)
    expect(statuses).toEqual([101, 101, 101])
  })

  test('keeps tokens, codes and keys out of the log, which rotates', async () => {
    const { send, post, host, token } = await servePane()
    const printed = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
    onTestFinished(() => (log.sendTo(undefined), printed.mockRestore()))
    keepLog(host, true)
    const { code } = (await post('/api/invitations')).json
    const device = (await send('/api/pair', { token: code, body: {} })).json
    await send(`/api/panes/${device.token}/state?token=${token}`, { token: device.token })
    log.error(new Error(`Refused ${token}\nforged entry`))
    const { text } = await send('/api/logs')
    expect(text).toMatch(/Paired the device[^]*GET \/api\/panes\/:id\/state 404[^]*Refused \[hidden\]\n {2}forged/)
    expect([token, code, device.token].filter((secret) => text.includes(secret))).toEqual([])

    for (let entry = 0; entry < 450; entry++) log.info('word '.repeat(1500))
    const folder = path.dirname(logFileOf(host))
    expect(fs.readdirSync(folder).map((name) => fs.statSync(path.join(folder, name)).size <= 1e6)).toEqual([
      true,
      true,
      true,
    ])
  })
})

describe.skipIf(lacks('curl'))('TLS', () => {
  test('uses a generated certificate that persists, and whose fingerprint is the one shown', async () => {
    const { send, access, workspace, host, address, token } = await servePane({ remote: { tls: true } })
    const file = path.join(host.env.PILOTFISH_HOME, 'tls-certificate.pem')
    const { fingerprint256 } = new X509Certificate(fs.readFileSync(file))
    expect((await send('state', { flags: ['--cacert', file] })).status).toBe(200)
    expect((await curl(address.replace('https', 'http'), { token })).status).toBe(0)
    expect(fs.readFileSync(file, 'utf8')).not.toContain('PRIVATE')
    await access.apply()
    await access.apply({ tls: true })
    expect(workspace.reach.state.web.fingerprint).toBe(fingerprint256)
  })

  test("uses the user's certificate, and says what is wrong with one", async () => {
    const { workspace, access, home, host, token } = await servePane()
    const make = (name) => generatedIdentity({ ...host, env: { PILOTFISH_HOME: home.at(name) } }, 'box.example')
    const [own] = await Promise.all([make('own'), make('other')])
    home.append('saved.pem', `\ufeff${own.leaf.toString().replaceAll('\n', '\r\n')}`)
    const startWith = async (certificate, key) => {
      await access.apply({ certificate: home.at(certificate), key: home.at(key) })
      return workspace.reach.state.web
    }
    expect((await startWith('saved.pem', 'other/tls-key.pem')).reason).toContain('is not the key of')
    expect((await startWith('saved.pem', 'saved.pem')).reason).toContain('does not hold a private key')
    expect((await startWith('gone.pem', 'saved.pem')).reason).toContain('gone.pem does not exist')
    const { address, fingerprint } = await startWith('saved.pem', 'own/tls-key.pem')
    const flags = ['--cacert', home.at('own/tls-certificate.pem'), '--connect-to', '::127.0.0.1:']
    const { status } = await curl(`${address.replace('127.0.0.1', 'box.example')}/api/panes`, { token, flags })
    expect([status, fingerprint]).toEqual([200, own.leaf.fingerprint256])
  })
})

test.skipIf(lacks('curl'))(
  'the desktop app serves only while its settings say so, and says why SSH did not start',
  async () => {
    const { workspace } = await openWorkspace()
    const { reach, configuration } = workspace
    onTestFinished(followSettings(workspace))
    expect(reach.state).toMatchObject({ web: { kind: 'off' }, ssh: { kind: 'off' } })
    configuration.update({ 'remote.enabled': true, 'remote.port': 0 })
    await expect.poll(() => reach.state.web).toMatchObject({ kind: 'on', isLocalOnly: true })
    const { web } = reach.state
    configuration.update({ 'remote.ssh': true, 'remote.sshPort': 0 })
    await expect
      .poll(() => reach.state)
      .toMatchObject({ web, ssh: { reason: expect.stringContaining('authorized_keys') } })
    configuration.update({ 'remote.enabled': false })
    await expect.poll(() => reach.state).toMatchObject({ web: { kind: 'off' }, ssh: { kind: 'off' } })
    expect((await curl(web.address)).status).toBe(0)
  },
)

test('the desktop app serves on through a broken settings file, but never with other keys than were meant', async () => {
  const { workspace } = await openWorkspace()
  const { reach, configuration } = workspace
  onTestFinished(followSettings(workspace))
  const save = (rest) => {
    fs.writeFileSync(configuration.ensureFile(), `{ "remote.enabled": true, "remote.port": 0, ${rest}`)
    configuration.read()
  }
  save('}')
  await expect.poll(() => reach.state.web.kind).toBe('on')
  const kinds = []
  reach.onChange(() => kinds.push(reach.state.web.kind))
  save('"half')
  save('"remote.ssh": true, "remote.sshPort": 0, "remote.authorizedKeys": ["phone.pub"] }')
  await expect.poll(() => reach.state.ssh.reason).toContain('"remote.authorizedKeys" in the settings file')
  expect(kinds).toEqual(['failed', 'failed'])
  save('}')
  await expect.poll(() => reach.state.web.kind).toBe('on')
})
