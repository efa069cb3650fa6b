import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import type { Duplex } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { getRequestListener } from '@hono/node-server'
import type { Listener } from '../../preload/contract/remote'
import { Failure, messageOf, systemCode } from '../base/failure'
import type { Workspace } from '../workspace/workspace'
import { createApp, refuse } from './app'
import { generatedIdentity, readIdentity, type Identity } from './certificate'
import { Gate } from './gate'
import { listen } from './listen'
import { Refusal, refuseOn } from './refusal'
import { addressOf, planSite, type WebOptions } from './site'
import { acceptSockets, UpgradableRequest } from './socket'

export interface Server {
  listener: Extract<Listener, { kind: 'on' }>
  close(): Promise<void>
}

/** Past this, a new connection is closed unread. */
const MAX_CONNECTIONS = 512
const GREETING_MS = 10_000
const HTTP_OPTIONS = {
  IncomingMessage: UpgradableRequest,
  headersTimeout: GREETING_MS,
  requestTimeout: 60_000,
  connectionsCheckingInterval: 5000,
  // Node's own refusal gives no reason.
  requireHostHeader: false,
}

/** By the code with which Node's parser gave up. */
const UNREADABLE: Record<string, [status: number, reason: string]> = {
  HPE_INVALID_METHOD: [400, 'That is not an HTTP method. Write one in capitals, such as GET.'],
  HPE_HEADER_OVERFLOW: [431, `The address and headers are too large. The limit is ${http.maxHeaderSize} bytes.`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request took too long to arrive. Send it again.'],
}

/** Offers the page, its socket and the API. Throws a Failure that says why it cannot. */
export async function startServer(workspace: Workspace, options: WebOptions): Promise<Server> {
  const { credentials } = workspace.reach
  const site = planSite(options, credentials.ownerToken)
  const own = options.certificate ? readIdentity(options.certificate, options.key) : undefined
  const identity = own ?? (site.hasTls ? await generatedIdentity(workspace.services.host, site.host) : undefined)
  const gate = new Gate(credentials, { ...site, certificate: own?.leaf })

  const answer = getRequestListener(createApp(workspace, gate).fetch, {
    overrideGlobalObjects: false,
    errorHandler: () => refuse(new Refusal(400, 'That request has a malformed address or Host.')),
  })
  const server = createServer(identity).on('request', (request, response) => void answer(request, response))
  server.maxConnections = MAX_CONNECTIONS
  acceptSockets(server, workspace, gate)
  explainUnreadable(server)
  // Node itself would wait for a WebSocket, or for a TLS handshake that never ends.
  const connections = new Set<{ destroy(): void }>()
  server.on('connection', (socket) => connections.add(socket.on('close', () => connections.delete(socket))))

  const port = await listen(server, site)
  return {
    listener: {
      kind: 'on',
      address: site.publicUrl?.origin ?? addressOf(identity ? 'https' : 'http', site.host, port),
      fingerprint: identity?.leaf.fingerprint256,
      isLocalOnly: site.isLoopback && !site.publicUrl,
    },
    async close() {
      // A request may be why it stops, as when it closes the app's last pane, and its answer is about to be written.
      await nextTurn()
      server.close()
      for (const connection of connections) connection.destroy()
      await once(server, 'close')
    },
  }
}

function createServer(identity?: Identity): http.Server {
  if (!identity) return http.createServer(HTTP_OPTIONS)
  try {
    return https.createServer({
      ...HTTP_OPTIONS,
      cert: identity.cert,
      key: identity.key,
      handshakeTimeout: GREETING_MS,
    })
  } catch (error) {
    throw new Failure(`That certificate cannot serve TLS (${messageOf(error)}). Give another.`)
  }
}

/** Node would answer a request that it cannot read with a status alone. */
function explainUnreadable(server: http.Server): void {
  const responses = new WeakMap<Duplex, http.ServerResponse>()
  server.on('request', ({ socket }, response) => responses.set(socket, response))
  server.on('clientError', (error, stream) => {
    const code = systemCode(error) ?? ''
    const last = responses.get(stream)
    const isAnswering = last?.headersSent && !last.writableFinished
    if (isAnswering || !stream.writable || !(code.startsWith('HPE_') || code in UNREADABLE)) stream.destroy()
    else
      refuseOn(stream, new Refusal(...(UNREADABLE[code] ?? [400, `That is not an HTTP request (${error.message}).`])))
  })
}
