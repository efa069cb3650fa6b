import os from 'node:os'
import { expect, test } from 'vitest'
import { isOwnHost, isOwnOrigin, planSite } from '../../main/remote/site'

const TOKEN = 'a-token-that-is-long-enough'

test.for([
  [{}, '127.0.0.1', false],
  [{ host: '[::1]' }, '::1', false],
  [{ host: 'localhost', tls: true }, 'localhost', true],
  [{ host: '0.0.0.0' }, '0.0.0.0', true],
  [{ host: '::' }, '::', true],
  [{ host: '127.0.0.1.example.net' }, '127.0.0.1.example.net', true],
  [{ host: '192.168.1.5', publicUrl: 'http://box.example' }, '192.168.1.5', true],
  [{ host: '0.0.0.0', behindTunnel: true }, '0.0.0.0', false],
  [{ host: '0.0.0.0', behindTunnel: true, certificate: 'own.pem' }, '0.0.0.0', true],
])('%j listens on %s, with TLS: %s', ([options, host, hasTls]) => {
  expect(planSite(options, TOKEN)).toMatchObject({ host, hasTls })
})

test.for([
  [{ host: '' }, TOKEN, /not an address/],
  [{ host: '0.0.0.0:80' }, TOKEN, /with no port/],
  [{ key: 'own.key' }, TOKEN, /no certificate/],
  [{ publicUrl: 'box.example' }, TOKEN, /must be like/],
  [{ publicUrl: 'https://box.example/terminal' }, TOKEN, /nothing after the port/],
  [{ host: '0.0.0.0' }, 'short', /too short/],
  [{ publicUrl: 'https://box.example' }, 'short', /too short/],
  [{}, 'pässword', /ASCII/],
])('%j with the token %s is refused', ([options, token, reason]) => {
  expect(() => planSite(options, token)).toThrow(reason)
})

test('beyond loopback the port is the same at every start, so that a phone stays paired', () => {
  const ports = [{}, { host: '0.0.0.0' }, { host: '0.0.0.0', port: 0 }].map((each) => planSite(each, TOKEN).port)
  expect(ports).toEqual([0, 7420, 0])
})

test("answers to loopback's names, the public one, and beyond loopback to the machine's own", () => {
  const hosts = ['localhost:1', '[::1]', 'box.example', '10.0.0.2:7420', `${os.hostname().split('.')[0]}.local`]
  const foreign = ['', 'localhost.evil.example', '127.0.0.1.evil.example', 'evil.example@localhost', 'localhost:1/x']
  const accepted = (options) => [...hosts, ...foreign].filter((host) => isOwnHost(planSite(options, TOKEN), host))
  expect(accepted({})).toEqual(hosts.slice(0, 2))
  expect(accepted({ publicUrl: 'https://Box.example' })).toEqual(hosts.slice(0, 3))
  expect(accepted({ host: '0.0.0.0', publicUrl: 'https://box.example' })).toEqual(hosts)
})

test('takes only its own origin, also where a proxy has rewritten the Host', () => {
  const site = planSite({ tls: true, publicUrl: 'https://box.example' }, TOKEN)
  const origins = ['https://localhost:1', 'https://box.example', 'http://localhost:1', 'https://localhost:2', 'null']
  expect(origins.filter((origin) => isOwnOrigin(site, 'localhost:1', origin))).toEqual(origins.slice(0, 2))
})
