import type { Size } from '../../preload/contract/pane'
import type { StreamBatch, StreamItem, ViewRole } from '../../preload/contract/stream'
import { Answers } from './answers'
import { charsIn, Reader, type Extent } from './reader'

// A lone echo goes out at once, so typing never pays for the batching that a flood needs.
const BATCH_WINDOW_MS = 4
const MAX_BATCH_CHARS = 64_000

// What the controlling view may have waiting. It is also what stands between Ctrl-C and the prompt during a flood.
const PAUSE_ABOVE_CHARS = 256_000
const RESUME_BELOW_CHARS = 128_000

// Any other view never holds the shell back. Past this it is skipped, and then caught up from a snapshot.
const GIVE_UP_ABOVE_CHARS = 4_000_000

// Counted in ticks and not by the clock, so that a pause of our own is not held against a view.
const STALL_SECONDS = 3

/** One view's hold on a pane's output. */
export interface Attachment {
  readonly id: string
  readonly role: ViewRole
  acknowledge(offset: number): void
  /** The view is in use. The pane takes this size, or the last that the view gave. */
  takeControl(size?: Size): void
  /** The size that fits the view. The pane takes it, unless another view with a size has control. */
  offerSize(size: Size): void
  /** Passes on the view's answer to a query, if that query was for this view to answer. */
  reply(data: string): void
  detach(): void
}

/** What the views of a pane do to its program. */
export interface Program {
  setPaused(paused: boolean): void
  resize(size: Size): void
  reply(data: string): void
}

/** Carries a pane's output to its views in batches, and holds the program back when the controlling view lags. */
export class Pump {
  readonly #program: Program
  readonly #snapshot: (extent: Extent) => StreamItem[]
  readonly #answers: Answers
  /** In order of last use. The last one that is neither passive nor stalled has control. */
  #readers: Reader[] = []
  #controller?: Reader
  #pending: StreamItem[] = []
  #pendingChars = 0
  #window?: NodeJS.Timeout
  #ticker?: NodeJS.Timeout
  #paused = false

  /** `snapshot` gives items that rebuild everything pushed so far. */
  constructor(program: Program, snapshot: (extent: Extent) => StreamItem[]) {
    this.#program = program
    this.#snapshot = snapshot
    this.#answers = new Answers((data) => program.reply(data))
  }

  /** Queues an item until the next `flush`, so that an echo and its ghost text arrive together. */
  push(item: StreamItem): void {
    if (this.#readers.length === 0) return
    if (item.kind === 'resize') for (const reader of this.#readers) reader.noteResize(item.size)
    const last = this.#pending.at(-1)
    if (item.kind === 'text' && last?.kind === 'text') last.text += item.text
    else this.#pending.push({ ...item })
    this.#pendingChars += charsIn(item)
  }

  flush(): void {
    if (this.#pending.length === 0 || (this.#window && this.#pendingChars < MAX_BATCH_CHARS)) return
    this.#sendPending()
    clearTimeout(this.#window)
    this.#window = setTimeout(() => {
      this.#window = undefined
      this.flush()
    }, BATCH_WINDOW_MS)
    this.#regulate()
  }

  /** For the middle of a long write, so that views can parse one part while the mirror parses the next. */
  flushIfFull(): void {
    if (this.#pendingChars >= MAX_BATCH_CHARS) this.flush()
  }

  /** The mirror's answer to a query that is about to be pushed. */
  offerReply(data: string): void {
    this.#answers.fromMirror(data)
  }

  /** A new view starts from a snapshot. It has control only if no other can, or once it is used. */
  attach(id: string, deliver: (batch: StreamBatch) => void, role: ViewRole = 'full'): Attachment {
    const reader = new Reader(id, role, deliver)
    this.#readers.unshift(reader)
    this.#regulate()
    const takeControl = (size = reader.size) => {
      reader.size = size
      if (this.#readers.includes(reader)) this.#readers = [...this.#without(reader), reader]
      if (size) {
        this.#program.resize(size)
        reader.noteResize(size)
      }
      this.#regulate()
    }
    return {
      id,
      role,
      acknowledge: (offset) => this.#acknowledge(reader, Math.min(offset, reader.sent)),
      takeControl,
      offerSize: (size) => {
        if (reader === this.#controller || !this.#controller?.size) takeControl(size)
        else reader.size = size
      },
      reply: (data) => this.#answers.fromView(reader, data),
      detach: () => {
        this.#readers = this.#without(reader)
        this.#regulate()
      },
    }
  }

  dispose(): void {
    clearTimeout(this.#window)
    clearTimeout(this.#ticker)
    this.#readers = []
    this.#regulate()
  }

  #without(reader: Reader): Reader[] {
    return this.#readers.filter((other) => other !== reader)
  }

  #acknowledge(reader: Reader, offset: number): void {
    if (offset <= reader.acknowledged) return
    reader.acknowledged = offset
    reader.silentSeconds = 0
    if (reader.lag < RESUME_BELOW_CHARS) reader.isStalled = false
    this.#answers.forgetParsed()
    this.#regulate()
  }

  #sendPending(): void {
    const items = this.#pending
    this.#pending = []
    this.#pendingChars = 0
    if (items.length === 0) return
    for (const reader of this.#readers) {
      if (reader !== this.#controller && reader.lagAfterSnapshot > GIVE_UP_ABOVE_CHARS) reader.needsSnapshot = 'whole'
      if (!reader.needsSnapshot) reader.send(items)
    }
  }

  #regulate(): void {
    this.#passControl()
    for (const reader of this.#readers) {
      const { needsSnapshot: extent, lag } = reader
      if (!extent || lag > 0) continue
      // What is pending is already in the snapshot, so the other views must get it first.
      this.#sendPending()
      reader.needsSnapshot = undefined
      reader.send(this.#snapshot(extent))
    }
    this.#applyBackPressure()
  }

  #passControl(): void {
    const next = this.#readers.findLast(({ role, isStalled }) => role !== 'passive' && !isStalled)
    if (next === this.#controller) return
    // The queries in what is pending are not the next view's to answer.
    this.#sendPending()
    this.#controller = next
    this.#answers.passTo(next?.role === 'full' ? next : undefined)
    if (next?.size) this.#program.resize(next.size)
  }

  #applyBackPressure(): void {
    if (this.#readers.some(isAwaited)) this.#ticker ??= setTimeout(() => this.#tick(), 1000).unref()
    const paused = (this.#controller?.lag ?? 0) > (this.#paused ? RESUME_BELOW_CHARS : PAUSE_ABOVE_CHARS)
    if (paused === this.#paused) return
    this.#paused = paused
    this.#program.setPaused(paused)
  }

  #tick(): void {
    this.#ticker = undefined
    for (const reader of this.#readers.filter(isAwaited)) {
      if (++reader.silentSeconds < STALL_SECONDS) continue
      reader.isStalled = true
      // When it wakes, it must not take the pane from a view that has been used since.
      this.#readers = [reader, ...this.#without(reader)]
    }
    this.#regulate()
  }
}

function isAwaited({ role, isStalled, lag }: Reader): boolean {
  return role !== 'passive' && !isStalled && lag > 0
}
