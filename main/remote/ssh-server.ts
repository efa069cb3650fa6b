import net from 'node:net'
import path from 'node:path'
import type { AuthContext, Connection } from 'ssh2'
import { explain } from '../base/failure'
import { log } from '../base/log'
import { dataFolder } from '../storage/folders'
import type { Workspace } from '../workspace/workspace'
import { AuthorizedKeys } from './authorized-keys'
import { loadHostKey } from './host-key'
import { listen } from './listen'
import { SshSession } from './ssh-session'

export interface SshServer {
  port: number
  fingerprint: string
  close(): Promise<void>
}

export const SSH_LIMITS = {
  connections: 32,
  sessionsPerConnection: 8,
  loginMs: 30_000,
  bytesBeforeLogin: 256 * 1024,
  /** An agent offers its keys one after another. */
  triesPerConnection: 10,
  failedLoginsPerMinute: 10,
}

/** For a client to be sent its last words, before its connection is cut. */
const FAREWELL_MS = 1000

/** Lets whoever has an authorised key attach a terminal to a pane, and do nothing else. */
export async function startSshServer(
  workspace: Workspace,
  { host, port, authorizedKeys }: { host: string; port: number; authorizedKeys: string },
): Promise<SshServer> {
  const { default: ssh2 } = await import('ssh2')
  const keys = new AuthorizedKeys(authorizedKeys, ssh2.utils)
  const hostKey = loadHostKey(path.join(dataFolder(workspace.services.host), 'ssh_host_key'), ssh2.utils)
  const sockets = new Map<net.Socket, Set<SshSession>>()
  /** An address for each failed login of the last minute. */
  const failures: string[] = []

  const server = net.createServer({ noDelay: true }, (socket) => {
    const address = socket.remoteAddress ?? ''
    if (failures.filter((each) => each === address).length >= SSH_LIMITS.failedLoginsPerMinute)
      return void socket.destroy()
    const sessions = new Set<SshSession>()
    sockets.set(socket, sessions)
    socket.on('close', () => sockets.delete(socket))
    const login = guardLogin(socket, keys, () => {
      log.info(`SSH: a login from ${address} failed.`)
      failures.push(address)
      setTimeout(() => failures.shift(), 60_000).unref()
    })
    // The library does not say which socket a client came by, so each socket gets a server of its own.
    new ssh2.Server({ hostKeys: [hostKey.text], ident: 'Pilotfish' }, (client) => {
      client.on('error', (error) => {
        log.debug(`SSH: the connection from ${address} broke: ${error.message}`)
        socket.destroy()
      })
      client.on('authentication', login)
      offerSessions(client, socket, workspace, sessions)
    }).injectSocket(socket)
  })
  server.maxConnections = SSH_LIMITS.connections

  const givenPort = await listen(server, { host, port }, 'SSH')
  server.on('error', log.error)
  return {
    port: givenPort,
    fingerprint: hostKey.fingerprint,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      for (const [socket, sessions] of sockets) {
        if (sessions.size === 0) socket.destroy()
        for (const session of sessions) session.end('Pilotfish has stopped offering SSH.')
      }
      const cut = setTimeout(() => sockets.forEach((_, socket) => socket.destroy()), FAREWELL_MS)
      await closed
      clearTimeout(cut)
    },
  }
}

/** Holds a connection to the limits until it has logged in, and returns the judge of its tries. */
function guardLogin(socket: net.Socket, keys: AuthorizedKeys, onFailure: () => void): (context: AuthContext) => void {
  let tries = 0
  let isIn = false
  const deadline = setTimeout(() => socket.destroy(), SSH_LIMITS.loginMs)
  socket.on('data', () => !isIn && socket.bytesRead > SSH_LIMITS.bytesBeforeLogin && socket.destroy())
  socket.on('close', () => {
    clearTimeout(deadline)
    if (!isIn && tries > 0) onFailure()
  })
  const admits = (context: AuthContext) => {
    try {
      return context.method === 'publickey' && keys.admits(context)
    } catch (error) {
      log.info(`SSH: ${explain(error)}`)
      return false
    }
  }

  return (context) => {
    // A client begins by asking which methods there are, so the first refusal is not held against it.
    if (tries > SSH_LIMITS.triesPerConnection) return void socket.destroy()
    if (!admits(context)) {
      tries++
      return context.reject(['publickey'])
    }
    if (context.method === 'publickey' && context.signature) {
      isIn = true
      clearTimeout(deadline)
      log.info(`SSH: ${socket.remoteAddress} logged in.`)
    }
    context.accept()
  }
}

/** The library refuses whatever has no listener: forwarding of every kind, sftp and other subsystems. */
function offerSessions(client: Connection, socket: net.Socket, workspace: Workspace, sessions: Set<SshSession>): void {
  client.on('session', (accept, reject) => {
    if (sessions.size >= SSH_LIMITS.sessionsPerConnection) return reject()
    const channel = accept()
    const session = new SshSession(channel, socket, workspace)
    sessions.add(session)
    channel.on('close', () => {
      sessions.delete(session)
      session.dispose()
    })
  })
  socket.on('close', () => sessions.forEach((session) => session.dispose()))
}
