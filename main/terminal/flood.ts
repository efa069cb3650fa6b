import { HeldLines, isFleeting } from './held-lines'
import type { Mirror } from './mirror'
import { isPaint, withoutOverpaint } from './overpaint'

const FRAME_MS = 25
/** Nobody can read a flood, and painting it takes the time that reading it needs. */
const FRAMES_PER_GLIMPSE = 4
/** So much output within a frame is taken for a flood. */
const FLOOD_CHARS = 64_000
/** A flood is over once it would take more frames than this to fill the scrollback, which could then be read. */
const MAX_FRAMES_TO_FILL = 8
const MAX_HELD_CHARS = 32_000_000
const MAX_PEN_CHANGES = 1000
/** If none of it can be left out, it takes about a frame to parse. */
const MAX_PAINT_CHARS = 512_000

/** What may be left out of a flood: `lines` are those that leave the scrollback, and include what is painted over. */
export type Skippable = 'nothing' | 'overpaint' | 'lines'

export interface FloodOutlet {
  write(text: string): void
  /** Some of what was held has been written. */
  onFrame(): void
  setPaused(paused: boolean): void
}

/**
 * Leaves out the lines of a flood that the rest of it will push out of the scrollback. It holds back just enough lines to
 * replace every row, so whatever comes before those need not be parsed, and what is written is always in the program's order.
 * Now and then it shows a screenful from the front of the queue. Once it settles, the screen is as if every byte had been parsed.
 * A flood that paints in place is held for a frame at a time instead, and loses what is painted over within it.
 */
export class Flood {
  readonly #mirror: Mirror
  readonly #outlet: FloodOutlet
  readonly #held = new HeldLines()
  /** Empty while lines are held. */
  #paint = ''
  #frames?: NodeJS.Timeout
  #isViewBehind = false
  /** Of the last output. */
  #couldHold = false
  #isPaused = false
  #frameCount = 0
  #linesInFrame = 0
  #passed = { chars: 0, since: -Infinity }

  constructor(mirror: Mirror, outlet: FloodOutlet) {
    this.#mirror = mirror
    this.#outlet = outlet
  }

  /** `text` must end between two escape sequences. If nothing is skippable, it is written at once. */
  receive(text: string, skippable: Skippable): void {
    const held = this.#held
    const hasRoom = held.chars < MAX_HELD_CHARS && held.penChanges < MAX_PEN_CHANGES
    const mayHold = skippable !== 'nothing' && hasRoom && this.#mirror.scrollsWhole
    const isFlood = mayHold && (!!this.#frames || this.#isViewBehind || this.#isRising(text))
    const isLines = mayHold && !this.#paint && isFleeting(text)
    this.#couldHold = isLines && skippable === 'lines'
    if (isFlood && this.#couldHold) {
      this.#frames ??= setInterval(() => this.#showFrame(), FRAME_MS)
      this.#linesInFrame += held.push(text)
      held.skipAllBut(this.#linesToReplaceAll)
    } else if (isFlood && !isLines && held.chars === 0 && !this.#mirror.isInserting && isPaint(text)) {
      this.#holdPaint(text)
    } else {
      this.settle()
      this.#outlet.write(text)
    }
    this.#regulate()
  }

  /** The program is paused for a view that lags only if its output cannot be held instead. */
  setViewBehind(isBehind: boolean): void {
    this.#isViewBehind = isBehind
    this.#regulate()
  }

  /** Writes all that is held. Call it before anything else changes the screen, or needs it to be exact. */
  settle(): void {
    if (!this.#frames) return
    this.dispose()
    const texts = this.#paint ? [withoutOverpaint(this.#paint, this.#mirror.size)] : this.#held.take()
    this.#paint = ''
    for (const text of texts) this.#outlet.write(text)
    // Whoever only reads would not think to send it on.
    queueMicrotask(() => this.#outlet.onFrame())
  }

  dispose(): void {
    clearInterval(this.#frames)
    this.#frames = undefined
    this.#linesInFrame = this.#frameCount = 0
  }

  /** One to reach a known column, a screenful to reach the last row, and then a new row for each that there is. */
  get #linesToReplaceAll(): number {
    const { size, scrollback } = this.#mirror
    return 1 + size.rows + size.rows + scrollback
  }

  #holdPaint(text: string): void {
    if (!this.#paint || this.#paint.length > MAX_PAINT_CHARS) this.settle()
    this.#frames ??= setInterval(() => this.settle(), FRAME_MS)
    this.#paint += text
  }

  #regulate(): void {
    const isPaused = this.#isViewBehind && !this.#couldHold
    if (isPaused !== this.#isPaused) this.#outlet.setPaused((this.#isPaused = isPaused))
  }

  #isRising({ length }: string): boolean {
    const now = performance.now()
    if (now - this.#passed.since > FRAME_MS) this.#passed = { chars: 0, since: now }
    return (this.#passed.chars += length) > FLOOD_CHARS
  }

  #showFrame(): void {
    if (this.#isViewBehind) return
    if (this.#linesInFrame * MAX_FRAMES_TO_FILL < this.#linesToReplaceAll) return this.settle()
    this.#linesInFrame = 0
    if (++this.#frameCount % FRAMES_PER_GLIMPSE > 0) return
    for (const text of this.#held.take(this.#mirror.size.rows + 1)) this.#outlet.write(text)
    this.#outlet.onFrame()
  }
}
