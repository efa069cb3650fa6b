import {
  SOCKET_PATH,
  SOCKET_PROTOCOL,
  TOKEN_PROTOCOL_PREFIX,
  type MainMessage,
  type ViewMessage,
} from '../../preload/contract/wire'
import { fallBackToDevice, type Refusal } from './credential'

export interface LineListener {
  receive: (message: MainMessage) => void
  /** With a refusal, the link is lost for good. */
  onLoss: (refusal?: Refusal) => void
  /** Sends anything that main answers. */
  ping: () => void
}

const RETRY_MS = 1000
/** A socket that slept, or whose network changed, can look open for minutes after it has died. So a quiet one is checked. */
const QUIET_MS = 15_000
/** Sooner, when the user has just done something. */
const QUIET_AFTER_SENDING_MS = 1000
/** A long message on a slow link looks like silence too, so each silence doubles the patience for the next few minutes. */
const PATIENCE_MS = 5000
const MAX_DOUBLINGS = 3
const FORGET_SILENCE_MS = 180_000

/** What the line's one timer waits for. */
type Wait = 'retry' | 'quiet' | 'quiet-after-sending' | 'answer'

/** A WebSocket to main, which notices its own death and reconnects. */
export class SocketLine {
  readonly #token: string
  readonly #refusal: Refusal
  readonly #listener: LineListener
  #socket?: WebSocket
  #wait?: Wait
  #timer?: number
  /** When the line was last given up for its silence, oldest first. */
  #silences: number[] = []

  constructor(token: string, refusal: Refusal, listener: LineListener) {
    this.#token = token
    this.#refusal = refusal
    this.#listener = listener
    this.#dial()
  }

  send(message: ViewMessage): void {
    if (this.#socket?.readyState !== WebSocket.OPEN) return
    this.#socket.send(JSON.stringify(message))
    if (this.#wait === 'quiet') this.#waitFor('quiet-after-sending', QUIET_AFTER_SENDING_MS, () => this.check())
  }

  /** Tries again at once if the line is down, and otherwise makes it prove that it is up. */
  check(): void {
    if (this.#wait === 'retry') return this.#dial()
    if (!this.#socket || this.#wait === 'answer') return
    this.#expectAnswer()
    this.#listener.ping()
  }

  #dial(): void {
    const hex = Array.from(new TextEncoder().encode(this.#token), (byte) => byte.toString(16).padStart(2, '0')).join('')
    const address = location.origin.replace(/^http/, 'ws') + SOCKET_PATH
    this.#socket = new WebSocket(address, [SOCKET_PROTOCOL, TOKEN_PROTOCOL_PREFIX + hex])
    this.#socket.onclose = () => this.#hangUp()
    this.#socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.#waitFor('quiet', QUIET_MS, () => this.check())
      this.#listener.receive(JSON.parse(data) as MainMessage)
    }
    this.#expectAnswer()
  }

  #expectAnswer(): void {
    const recent = this.#silences.filter((at) => performance.now() - at < FORGET_SILENCE_MS).slice(-MAX_DOUBLINGS)
    const unsent = this.#socket?.bufferedAmount ?? 0
    this.#waitFor('answer', PATIENCE_MS * 2 ** recent.length, () => {
      // A paste that is still leaving shows that the line works.
      if ((this.#socket?.bufferedAmount ?? 0) < unsent) return this.#expectAnswer()
      this.#silences = [...recent, performance.now()]
      void this.#hangUp()
    })
  }

  async #hangUp(): Promise<void> {
    clearTimeout(this.#timer)
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close()
    this.#socket = this.#wait = undefined
    this.#listener.onLoss()
    // A browser hides why a WebSocket failed.
    const probe = await fetch(SOCKET_PATH, {
      headers: { Authorization: `Bearer ${this.#token}` },
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(() => undefined)
    if (probe?.status !== 401) this.#waitFor('retry', RETRY_MS, () => this.#dial())
    else if (fallBackToDevice()) location.reload()
    else this.#listener.onLoss(this.#refusal)
  }

  #waitFor(wait: Wait, ms: number, then: () => void): void {
    clearTimeout(this.#timer)
    this.#wait = wait
    this.#timer = window.setTimeout(then, ms)
  }
}
