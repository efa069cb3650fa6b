import { createHash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { z } from 'zod'
import { messageOf } from '../base/failure'
import type { Host } from '../base/host'
import { parseJson } from '../base/json'
import { log } from '../base/log'
import { dataFolder } from '../storage/folders'

/** An app that takes longer is stuck, and the user is better off with another. */
const PATIENCE_MS = 5000
const MAX_MESSAGE_CHARS = 20_000
/** The system cuts a longer path short, and the socket would be in some folder above. */
const MAX_SOCKET_PATH_BYTES = 100
const OPENED = 'opened\n'

/** It names a folder and nothing to run, so the socket grants no more than a new tab. */
const ringSchema = z.object({ version: z.literal(1), cwd: z.string().min(1) })

/** Asks the running desktop app for a tab in a folder. False if there is none that did so. */
export function ringRunningApp(host: Host, cwd: string): Promise<boolean> {
  const address = addressOf(host)
  if (!address) return Promise.resolve(false)
  return new Promise((resolve) => {
    const socket = net.connect(address).setEncoding('utf8')
    socket.setTimeout(PATIENCE_MS, () => socket.destroy())
    socket.on('data', (answer: string) => resolve(answer === OPENED))
    socket.on('error', () => undefined).on('close', () => resolve(false))
    socket.write(`${JSON.stringify({ version: 1, cwd })}\n`)
  })
}

/** Takes later launches' requests, unless another app does already. Returns what stops it. */
export async function answerLaunches(host: Host, openTab: (cwd: string) => void): Promise<() => void> {
  const address = addressOf(host)
  const server = net.createServer((socket) => {
    let received = ''
    socket.setTimeout(PATIENCE_MS, () => socket.destroy()).on('error', () => undefined)
    socket.setEncoding('utf8').on('data', (text: string) => {
      received += text
      if (!received.endsWith('\n') && received.length < MAX_MESSAGE_CHARS) return
      const ring = ringSchema.safeParse(parseJson(received)).data
      if (ring) openTab(ring.cwd)
      socket.end(ring ? OPENED : '', () => socket.destroy())
    })
  })
  try {
    if (!address || (await isAnswered(address))) return () => undefined
    if (host.platform !== 'win32') {
      fs.mkdirSync(path.dirname(address), { recursive: true, mode: 0o700 })
      fs.rmSync(address, { force: true })
    }
    await once(server.listen(address), 'listening')
  } catch (error) {
    log.error(`A second launch will open a second app: ${messageOf(error)}`)
  }
  return () => void server.close()
}

function isAnswered(address: string): Promise<boolean> {
  const socket = net.connect(address)
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  )
}

function addressOf(host: Host): string | undefined {
  const file = path.join(dataFolder(host), 'run', 'app')
  if (host.platform === 'win32') return `\\\\.\\pipe\\pilotfish-${createHash('sha256').update(file).digest('hex')}`
  return Buffer.byteLength(file) <= MAX_SOCKET_PATH_BYTES ? file : undefined
}
