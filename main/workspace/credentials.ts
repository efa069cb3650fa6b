import { createHash, randomBytes, randomUUID } from 'node:crypto'
import type { Access, Device, DeviceAccess } from '../../preload/contract/remote'
import { Emitter, type Event, type Unsubscribe } from '../base/event'
import { explain, Failure, NotFound } from '../base/failure'
import type { Host } from '../base/host'
import { log } from '../base/log'
import { revealInvisible, summarise } from '../base/text'
import { DeviceStore, type StoredDevice } from '../storage/device-store'
import { dataFolder } from '../storage/folders'

export interface Visitor {
  access: Access
  /** Absent for the owner. */
  deviceId?: string
}

const INVITATION_MS = 5 * 60_000
const MAX_DEVICES = 100
const MAX_NAME_CHARS = 60

/** Who may come in from outside: the owner's token, the paired devices' and the one open invitation. */
export class Credentials {
  readonly ownerToken: string
  readonly #store: DeviceStore
  readonly #changed = new Emitter()
  /** By device, how many of its connections are open. */
  readonly #connections = new Map<string, number>()
  #invitation?: { sha256: string; access: DeviceAccess; expiresAt: number }

  /** A device was paired, changed or revoked here, or came or went. */
  readonly onChange: Event<void> = this.#changed.event

  constructor(host: Host) {
    this.ownerToken = host.env.PILOTFISH_TOKEN?.trim() || newSecret()
    this.#store = new DeviceStore(dataFolder(host))
    log.hide(this.ownerToken)
  }

  describe(): { devices: Device[]; problem?: string } {
    const { stored, problem } = this.#read()
    const devices = stored.map(({ tokenSha256: _, ...device }) => ({
      ...device,
      isConnected: this.#connections.has(device.id),
    }))
    return { devices, problem }
  }

  /** Only digests are compared, so the time that this takes says nothing of a token. */
  identify(token: string): Visitor | undefined {
    const digest = sha256(token)
    if (digest === sha256(this.ownerToken)) return { access: 'owner' }
    const device = this.#read().stored.find(({ tokenSha256 }) => tokenSha256 === digest)
    return device && { access: device.access, deviceId: device.id }
  }

  invite(access: DeviceAccess): { code: string; expiresAt: number } {
    if (this.#store.list().length >= MAX_DEVICES)
      throw new Failure(`${MAX_DEVICES} devices are paired, which is the limit. Revoke one first.`)
    const code = newSecret()
    this.#invitation = { sha256: sha256(code), access, expiresAt: Date.now() + INVITATION_MS }
    return { code, expiresAt: this.#invitation.expiresAt }
  }

  withdraw(): void {
    this.#invitation = undefined
  }

  isInvited(code: string): boolean {
    return this.#invitation?.sha256 === sha256(code) && Date.now() < this.#invitation.expiresAt
  }

  /** Uses the invitation up. Undefined if the code is not its. The device whose token is `replaces` is revoked. */
  pair(code: string, givenName: string, replaces = ''): { id: string; token: string } | undefined {
    if (!this.#invitation || !this.isInvited(code)) return undefined
    const [id, token] = [randomUUID(), newSecret()]
    const name = summarise(revealInvisible(givenName), MAX_NAME_CHARS) || 'A device'
    const { access } = this.#invitation
    this.#store.add({ id, name, access, pairedAt: Date.now(), tokenSha256: sha256(token) })
    this.withdraw()
    this.#note(`Paired the device ${id}, with ${access} access.`)
    const former = replaces && this.identify(replaces)?.deviceId
    if (former) this.revoke(former)
    return { id, token }
  }

  setAccess(id: string, access: DeviceAccess): void {
    this.#store.setAccess(this.#known(id), access)
    this.#note(`Gave the device ${id} ${access} access.`)
  }

  revoke(id: string): void {
    this.#store.remove(this.#known(id))
    this.#note(`Revoked the device ${id}.`)
  }

  /** Lists the device as connected until the result is called. */
  noteConnection(id: string): Unsubscribe {
    const count = (change: number) => {
      const open = (this.#connections.get(id) ?? 0) + change
      if (open > 0) this.#connections.set(id, open)
      else this.#connections.delete(id)
      this.#changed.emit()
    }
    count(1)
    return () => count(-1)
  }

  #read(): { stored: StoredDevice[]; problem?: string } {
    try {
      return { stored: this.#store.list() }
    } catch (error) {
      return { stored: [], problem: explain(error) }
    }
  }

  #known(id: string): string {
    if (!this.#store.list().some((device) => device.id === id)) throw new NotFound('That device is not paired.')
    return id
  }

  #note(change: string): void {
    log.info(change)
    this.#changed.emit()
  }
}

function newSecret(): string {
  return randomBytes(24).toString('base64url')
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}
