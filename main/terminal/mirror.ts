import { ProgressAddon } from '@xterm/addon-progress'
import { SerializeAddon, type ISerializeOptions } from '@xterm/addon-serialize'
import { Terminal, type IBuffer, type IMarker } from '@xterm/headless'
import { limitCounts } from '../../preload/contract/counts'
import { endMarkersAtReset } from '../../preload/contract/markers'
import type { Size } from '../../preload/contract/pane'
import { SCREEN_OPTIONS, type Progress } from '../../preload/contract/stream'
import { UnicodeWidths } from '../../preload/contract/unicode'
import { Emitter, type Event } from '../base/event'
import { UnserialisedModes } from './modes'
import { SavedCursor } from './saved-cursor'

const ENTER_ALTERNATE_SCREEN = '\x1b[?1049h'
/** By their numbers in OSC 9;4. */
const PROGRESS_STATES = [undefined, 'normal', 'error', 'indeterminate', 'paused'] as const

/** A terminal with no display, which holds the truth about a pane's screen. Rows count from the top of the scrollback. */
export class Mirror {
  readonly #terminal: Terminal
  readonly #serializer = new SerializeAddon()
  readonly #modes: UnserialisedModes
  readonly #savedCursor: SavedCursor
  readonly #widths: UnicodeWidths
  readonly #progressed = new Emitter<Progress | null>()
  readonly #replied = new Emitter<string>()
  readonly #titled = new Emitter<string>()

  /** The terminal's answers to a program's queries. */
  readonly onReply: Event<string> = this.#replied.event
  readonly onTitle: Event<string> = this.#titled.event
  readonly onProgress: Event<Progress | null> = this.#progressed.event

  constructor(size: Size) {
    this.#terminal = new Terminal({ ...SCREEN_OPTIONS, ...size, logLevel: 'off' })
    this.#terminal.loadAddon(this.#serializer)
    const progress = new ProgressAddon()
    this.#terminal.loadAddon(progress)
    progress.onChange(({ state: number, value: percent }) => {
      const state = PROGRESS_STATES[number]
      this.#progressed.emit(state ? { state, percent } : null)
    })
    this.#widths = new UnicodeWidths(this.#terminal)
    limitCounts(this.#terminal)
    endMarkersAtReset(this.#terminal)
    this.#modes = new UnserialisedModes(this.#terminal)
    this.#savedCursor = new SavedCursor(this.#terminal)
    this.#terminal.onData((data) => data && this.#replied.emit(data))
    this.#terminal.onTitleChange((title) => this.#titled.emit(title))
  }

  get size(): Size {
    return { cols: this.#terminal.cols, rows: this.#terminal.rows }
  }

  get scrollback(): number {
    return this.#terminal.options.scrollback ?? SCREEN_OPTIONS.scrollback
  }

  set scrollback(rows: number) {
    this.#terminal.options.scrollback = rows
  }

  /** The buffer with the scrollback, even while a full-screen program hides it. */
  get normal(): IBuffer {
    return this.#terminal.buffer.normal
  }

  get active(): IBuffer {
    return this.#terminal.buffer.active
  }

  get isAlternate(): boolean {
    return this.active.type === 'alternate'
  }

  /** No program has set a scroll region. */
  get scrollsWhole(): boolean {
    return !this.#modes.scrollRegion
  }

  /** New text moves what is in its way to the right. */
  get isInserting(): boolean {
    return this.#terminal.modes.insertMode
  }

  get cursorRow(): number {
    return this.normal.baseY + this.normal.cursorY
  }

  get wantsApplicationKeys(): boolean {
    return this.#terminal.modes.applicationCursorKeysMode
  }

  get wantsBracketedPaste(): boolean {
    return this.#terminal.modes.bracketedPasteMode
  }

  /**
   * Parses before it returns. xterm defers a write unless it follows user input, so an empty input goes first.
   * Marks, snapshots and resizes then need no queue: the mirror is always exactly as far as what was sent to views.
   */
  write(text: string): void {
    this.#terminal.input('', true)
    this.#terminal.write(text)
  }

  resize({ cols, rows }: Size): void {
    this.#terminal.resize(cols, rows)
  }

  /** Follows a row of the normal buffer until it is erased or leaves the scrollback. */
  markRow(row: number): IMarker | undefined {
    return this.isAlternate || row < 0 ? undefined : this.#terminal.registerMarker(row - this.cursorRow)
  }

  /** Text that draws rows of the normal buffer again, with their colours. */
  serialiseRows(start: number, end = start): string {
    return this.#serialise({ range: { start, end }, excludeAltBuffer: true, excludeModes: true })
  }

  /** Text that rebuilds the screen, in order: how to measure it, the normal buffer, any alternate screen and the modes. */
  serialise(scrollback?: number): { widths: string; normal: string; rest: string } {
    const normal = this.#serialise({ scrollback, excludeAltBuffer: true, excludeModes: true })
    const screen = this.#serialise({ scrollback: 0, excludeModes: true })
    const modes = this.#serialise({ scrollback: 0 }).slice(screen.length)
    const alternate = this.isAlternate ? `\x1b[0m${screen.slice(screen.indexOf(ENTER_ALTERNATE_SCREEN))}` : ''
    const origin = this.#terminal.modes.originMode ? (this.#modes.scrollRegion?.top ?? 1) : 1
    return {
      widths: this.#widths.serialise(),
      normal: normal + this.#placeCursor(this.normal, 1),
      rest:
        alternate +
        this.#savedCursor.serialise() +
        modes +
        this.#modes.serialise() +
        this.#placeCursor(this.active, origin),
    }
  }

  dispose(): void {
    this.#terminal.dispose()
  }

  /** To wrap an empty row, the add-on fills it and moves no columns to erase it. A terminal takes 0 for 1. */
  #serialise(options: ISerializeOptions): string {
    return this.#serializer.serialize(options).replaceAll('\x1b[A\x1b[0C', '\x1b[A')
  }

  /** A cursor that waits to wrap cannot be addressed, but the text just before it has left it there. */
  #placeCursor({ cursorX, cursorY }: IBuffer, originRow: number): string {
    return cursorX < this.#terminal.cols ? `\x1b[${cursorY + 2 - originRow};${cursorX + 1}H` : ''
  }
}
