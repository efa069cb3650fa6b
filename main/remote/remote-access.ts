import path from 'node:path'
import type { Listener } from '../../preload/contract/remote'
import type { Settings } from '../../preload/contract/settings'
import { explain, Failure } from '../base/failure'
import type { Host } from '../base/host'
import { log } from '../base/log'
import { expandHome } from '../base/text'
import type { Workspace } from '../workspace/workspace'
import type { Server } from './server'
import { addressOf, isLoopbackName, listenHostOf, type WebOptions } from './site'

export interface RemoteOptions extends WebOptions {
  /** Without it there is no SSH. */
  sshPort?: number
  authorizedKeys?: string
  /** Why neither server may start. */
  fault?: string
}

type Name = 'web' | 'ssh'

/** With the default in place of a slip in one of these, other keys would get in, or a certificate would go unused. */
const GUARDING = ['remote.certificate', 'remote.key', 'remote.authorizedKeys'] as const

/** Runs the servers that the options ask for, and tells the workspace where each is, or why it is not. */
export class RemoteAccess {
  readonly #workspace: Workspace
  readonly #running: Partial<Record<Name, { wanted: string; server?: Server }>> = {}
  #applying = Promise.resolve()

  constructor(workspace: Workspace) {
    this.#workspace = workspace
  }

  /** With no options, both stop. A server whose own options are the same keeps running, and keeps its views. */
  apply(options?: RemoteOptions): Promise<void> {
    const workspace = this.#workspace
    const { sshPort, authorizedKeys, ...web } = options ?? {}
    const keys = authorizedKeys ?? path.join(workspace.services.host.home, '.ssh', 'authorized_keys')
    // Their code is loaded only when it is wanted, so that start-up pays nothing for it.
    const startWeb = async () => (await import('./server')).startServer(workspace, web)
    const startSsh = async (): Promise<Server> => {
      const host = listenHostOf(web)
      const { startSshServer } = await import('./ssh-server')
      const ssh = await startSshServer(workspace, { host, port: sshPort ?? 0, authorizedKeys: keys })
      const address = addressOf('ssh', host, ssh.port)
      const listener = { kind: 'on', address, fingerprint: ssh.fingerprint, isLocalOnly: isLoopbackName(host) } as const
      return { listener, close: () => ssh.close() }
    }
    return (this.#applying = this.#applying.then(async () => {
      const { host, fault } = web
      const refuse = fault === undefined ? undefined : () => Promise.reject(new Failure(fault))
      await this.#keep('web', options && web, refuse ?? startWeb)
      await this.#keep('ssh', sshPort === undefined ? undefined : [host, sshPort, keys, fault], refuse ?? startSsh)
    }))
  }

  async #keep(name: Name, options: unknown, start: () => Promise<Server>): Promise<void> {
    const wanted = JSON.stringify(options ?? null)
    const { server: old, wanted: had = 'null' } = this.#running[name] ?? {}
    if (wanted === had) return
    this.#running[name] = { wanted }
    await old?.close()
    let listener: Listener = { kind: 'off' }
    try {
      const server = options ? await start() : undefined
      this.#running[name] = { wanted, server }
      listener = server?.listener ?? listener
    } catch (error) {
      listener = { kind: 'failed', reason: explain(error) }
    }
    const where =
      listener.kind === 'on' ? `at ${listener.address}` : listener.kind === 'off' ? 'off' : `off: ${listener.reason}`
    log.info(`${name === 'web' ? 'Web' : 'SSH'} access is ${where}`)
    this.#workspace.reach.report({ [name]: listener })
  }
}

/** Keeps the servers as the settings say until the result is called, which stops them. */
export function followSettings(workspace: Workspace): () => Promise<void> {
  const access = new RemoteAccess(workspace)
  const { configuration, reach, services } = workspace
  const apply = () => {
    const options = optionsIn(configuration.settings(), services.host)
    // While the whole file is broken, as in the middle of an edit, the servers stay as they are.
    if (options && !configuration.canRead('remote.enabled')) return
    const slip = GUARDING.find((key) => !configuration.canRead(key))
    const fault = slip && `"${slip}" in the settings file is not a path. Correct it.`
    void access.apply(options && { ...options, fault })
  }
  reach.report({ followsSettings: true })
  apply()
  const stopFollowing = configuration.onChange(apply)
  return () => {
    stopFollowing()
    return access.apply()
  }
}

function optionsIn(settings: Settings, { home }: Host): RemoteOptions | undefined {
  if (!settings['remote.enabled']) return undefined
  const file = (given: string) => (given ? path.resolve(home, expandHome(given, home)) : undefined)
  return {
    host: settings['remote.host'] || undefined,
    port: settings['remote.port'],
    certificate: file(settings['remote.certificate']),
    key: file(settings['remote.key']),
    behindTunnel: settings['remote.behindTunnel'],
    publicUrl: settings['remote.publicUrl'] || undefined,
    sshPort: settings['remote.ssh'] ? settings['remote.sshPort'] : undefined,
    authorizedKeys: file(settings['remote.authorizedKeys']),
  }
}
