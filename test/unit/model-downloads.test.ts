import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Shelf } from '../../main/llm/built-in/shelf'
import { BUILT_IN_MODELS } from '../../preload/contract/built-in-models'
import { createHome } from '../support/home'

const CONTENT = Buffer.concat([Buffer.from('GGUF'), randomBytes(199_996)])
const HALF = CONTENT.length / 2
const WEIGHTS = {
  ...BUILT_IN_MODELS[0],
  name: 'small',
  title: 'Small',
  bytes: CONTENT.length,
  sha256: createHash('sha256').update(CONTENT).digest('hex'),
}

const whole = (response) => response.end(CONTENT)
const half = (response) =>
  response.writeHead(200, { 'Content-Length': CONTENT.length }).write(CONTENT.subarray(0, HALF))
const rest = (response) =>
  response.writeHead(206, { 'Content-Range': `bytes ${HALF}-${CONTENT.length - 1}/*` }).end(CONTENT.subarray(HALF))

/** A shelf whose hub gives these answers in turn. */
async function shelfWith(answers, weights = WEIGHTS, variables = {}) {
  const home = createHome()
  const requests = []
  const hub = http.createServer(({ url, headers }, response) => {
    requests.push({ url, range: headers.range })
    answers.shift()(response)
  })
  await once(hub.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    hub.close().closeAllConnections()
    home.remove()
  })
  const env = { ...home.env, HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}/`, ...variables }
  const shelf = new Shelf({ env, home: home.folder, platform: process.platform }, [weights])
  const folder = path.join(env.PILOTFISH_HOME, 'models')
  async function stopHalfWay() {
    const pull = shelf.pull('small')
    await expect.poll(() => shelf.stateOf('small')).toEqual({ kind: 'downloading', bytes: HALF })
    await shelf.cancel('small')
    expect([await pull, shelf.stateOf('small')]).toEqual([false, { kind: 'absent', bytes: HALF }])
  }
  return { shelf, hub, requests, folder, stopHalfWay, files: () => fs.readdirSync(folder) }
}

test('nothing is fetched until it is pulled, and then once, from its pinned revision, through a redirect', async () => {
  const { shelf, requests, files } = await shelfWith([
    (response) => response.writeHead(302, { Location: '/cdn' }).end(),
    whole,
  ])
  expect(shelf.describe().states).toEqual({ small: { kind: 'absent', bytes: 0 } })
  expect(() => shelf.locate('small')).toThrow(
    'Small is not downloaded. Get it in Settings, or run: pilotfish model pull small',
  )
  expect(requests).toEqual([])

  expect([...(await Promise.all([shelf.pull('small'), shelf.pull('small')])), await shelf.pull('small')]).toEqual([
    true,
    true,
    true,
  ])
  expect(requests.map(({ url }) => url)).toEqual([
    `/${WEIGHTS.repository}/resolve/${WEIGHTS.revision}/${WEIGHTS.file}`,
    '/cdn',
  ])
  expect(fs.readFileSync(shelf.locate('small')).equals(CONTENT)).toBe(true)
  await shelf.delete('small')
  expect(files()).toEqual([])
})

test.for([
  ['the rest', rest],
  ['the whole file again', whole],
])('a cancelled download resumes, from a server that sends %s', async ([, answer]) => {
  const { shelf, requests, stopHalfWay, files } = await shelfWith([half, answer])
  await stopHalfWay()
  expect(await shelf.pull('small')).toBe(true)
  expect(requests.map(({ range }) => range)).toEqual([undefined, `bytes=${HALF}-`])
  expect(files()).toEqual([WEIGHTS.file])
})

test('a connection that breaks keeps what came, and says that it resumes', async () => {
  const { shelf, hub } = await shelfWith([half, rest])
  const pull = shelf.pull('small')
  await expect.poll(() => shelf.stateOf('small').bytes).toBe(HALF)
  hub.closeAllConnections()
  await expect(pull).rejects.toThrow(/stopped \(the connection was cut\).* it resumes/)
  expect(await shelf.pull('small')).toBe(true)
})

test.for([
  [
    'a login page',
    (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end('Sign in'),
    /sent something other/,
  ],
  ['a refusal', (response) => response.writeHead(403).end(), /answered 403 for Small\. Choose another/],
  ['an outage', (response) => response.writeHead(503).end(), /answered 503 for Small\. Try again later/],
])('%s is named, and does not cost what has come', async ([, answer, message]) => {
  const { shelf, stopHalfWay } = await shelfWith([half, answer])
  await stopHalfWay()
  await expect(shelf.pull('small')).rejects.toThrow(message)
  expect(shelf.stateOf('small')).toEqual({ kind: 'absent', bytes: HALF, problem: expect.stringMatching(message) })
})

test('a file with another digest is never offered', async () => {
  const { shelf, files } = await shelfWith([(response) => response.end(Buffer.from(CONTENT).fill(0, 9, 99))])
  await expect(shelf.pull('small')).rejects.toThrow(/does not match its SHA-256/)
  expect(files()).toEqual([])
})

test.for([
  ['cut short', CONTENT.subarray(0, HALF), { kind: 'absent', problem: expect.stringContaining('is damaged') }],
  ['spoilt within', Buffer.from(CONTENT).fill(0, 9, 99), { kind: 'ready' }],
])('a pull replaces a file that is %s', async ([, damaged, state]) => {
  const { shelf, folder } = await shelfWith([whole])
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(path.join(folder, WEIGHTS.file), damaged)
  expect(shelf.stateOf('small')).toMatchObject(state)
  await shelf.pull('small')
  expect(fs.readFileSync(shelf.locate('small')).equals(CONTENT)).toBe(true)
})

test.for(['mirror', 'ftp://127.0.0.1', 'http://127.0.0.1:99999', 'http://me:hunter2@127.0.0.1'])(
  'the mirror %s is refused, and not repeated',
  async (HF_ENDPOINT) => {
    const { shelf } = await shelfWith([], WEIGHTS, { HF_ENDPOINT })
    await expect(shelf.pull('small')).rejects.toThrow(/^HF_ENDPOINT must be [^@]*$/)
  },
)

test('the disk is checked before anything is asked for', async () => {
  const { shelf, requests } = await shelfWith([], { ...WEIGHTS, bytes: 9e15 })
  await expect(shelf.pull('small')).rejects.toThrow(/Small needs .* of disk, and .* has .*\. Make room/)
  expect(requests).toEqual([])
})

test("another process's download is left alone", async () => {
  const { shelf, folder } = await shelfWith([])
  fs.mkdirSync(folder, { recursive: true })
  fs.symlinkSync(String(process.ppid), path.join(folder, `${WEIGHTS.file}.lock`))
  expect(shelf.stateOf('small')).toEqual({ kind: 'downloading', bytes: 0, isElsewhere: true })
  await expect(shelf.pull('small')).rejects.toThrow(/Another Pilotfish is downloading/)
  await expect(shelf.delete('small')).rejects.toThrow(/Another Pilotfish is downloading/)
})
