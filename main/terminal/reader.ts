import type { Size } from '../../preload/contract/pane'
import type { StreamBatch, StreamItem, ViewRole } from '../../preload/contract/stream'

/** What an item costs beside its text, so that a view which is sent only small ones is bounded too. */
const ITEM_OVERHEAD_CHARS = 200

/** A snapshot of the `screen` leaves out the scrollback, for a terminal that keeps the one that it has. */
export type Extent = 'whole' | 'screen'

/** One view's place in a pane's output. */
export class Reader {
  readonly role: ViewRole
  readonly #id: string
  readonly #deliver: (batch: StreamBatch) => void
  #snapshotEnd = 0
  sent = 0
  acknowledged = 0
  needsSnapshot?: Extent = 'whole'
  /** For how many seconds it has had output waiting, and acknowledged none. */
  silentSeconds = 0
  isStalled = false
  /** The last that it asked for. */
  size?: Size
  #isMisdrawn = false

  constructor(id: string, role: ViewRole, deliver: (batch: StreamBatch) => void) {
    this.#id = id
    this.role = role
    this.#deliver = deliver
  }

  get lag(): number {
    return this.sent - this.acknowledged
  }

  /** A large snapshot must not itself be the reason for the next one. */
  get lagAfterSnapshot(): number {
    return this.sent - Math.max(this.acknowledged, this.#snapshotEnd)
  }

  /** A plain terminal cannot take the pane's size. What it drew meanwhile is wrong, and is replaced once they agree. */
  noteResize({ cols, rows }: Size): void {
    if (this.role !== 'plain' || !this.size) return
    const fits = cols === this.size.cols && rows === this.size.rows
    if (fits && this.#isMisdrawn) this.needsSnapshot ??= 'screen'
    this.#isMisdrawn = !fits
  }

  send(items: StreamItem[]): void {
    for (const item of items) this.sent += charsIn(item) + ITEM_OVERHEAD_CHARS
    if (items[0]?.kind === 'reset') this.#snapshotEnd = this.sent
    this.#deliver({ attachment: this.#id, items, offset: this.sent })
  }
}

export function charsIn(item: StreamItem): number {
  if (item.kind === 'image') return item.image.sequence.length
  if (item.kind === 'snippet') return item.code.length
  if (item.kind === 'edge') return item.command.text.length
  return item.kind === 'text' ? item.text.length : 0
}
